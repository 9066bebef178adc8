"""Large corpora, as ratios in one run: python -m benchmarks.scale DATA PEERS_PYTHON [--tokens N]

It needs NLTK's comtrans and europarl_raw, and a quiet machine with two cores or more.
"""

import argparse
import filecmp
import os
import re
import shutil
import tempfile
from collections import Counter
from itertools import count, islice
from pathlib import Path

from fitting.gold_links import Line, other_set, write_bitext
from spacy_msi.cli.console import print_table
from spacy_msi.lexicon.builder.sources import find_corpus

from .measure import OURS, Run, fastest, run
from .word_links import PEERS, comtrans, error_rate

PAIRS = 30_000
COMMANDS = {"annotate": "out.xml", "align": "out.pharaoh", "convert": "out.jsonl"}
STORED = ("xml", "db", "spacy")
EUROPARL = {
    "en": "english", "fr": "french", "es": "spanish", "it": "italian", "de": "german",
    "pt": "portuguese", "nl": "dutch", "sv": "swedish", "da": "danish", "fi": "finnish",
    "el": "greek",
}  # fmt: skip


def grown(tokens: int) -> list[Line]:
    """comtrans over and over. Each copy respells the words that occur once, so that the
    vocabulary keeps growing, a little faster than that of real text."""
    lines = comtrans()
    counts = Counter(word for line in lines for side in line[:2] for word in side.split())

    def copies():
        for copy in count():
            ending = "aeioustn"[copy % 8] * -(-copy // 8)
            for line in lines:
                sides = ([w + ending * (counts[w] == 1) for w in one.split()] for one in line[:2])
                yield Line(*map(" ".join, sides), "")

    return list(islice(copies(), round(tokens * len(lines) / counts.total())))


def write_texts(lines: list[Line], folder: Path) -> list[Path]:
    files = [folder / "in.en", folder / "in.fr"]
    for at, file in enumerate(files):
        file.write_text("".join(f"{line[at]}\n" for line in lines), "utf-8")
    return files


def row(what: str, ours: float, other: float, target: str) -> dict[str, object]:
    ratio = f"{ours / other:.2f}"
    return {"ratio of": what, "this": ours, "that": other, "ratio": ratio, "target": target}


def beside_peers(peers: str, folder: Path):
    lines = comtrans()
    files, bitext = write_texts(lines[:PAIRS], folder), write_bitext(lines[:PAIRS], folder / "in")
    ours = run(*OURS, "annotate", *files, "-o", folder / "out.xml")
    theirs = run(peers, PEERS, "eflomal-alone", bitext, os.devnull)
    yield row("annotate to eflomal, s", ours.seconds, theirs.seconds, "< 1, aim 0.5")
    write_bitext(lines, bitext)
    ours = fastest(2, *OURS, "align", f"en,fr={bitext}", "-o", folder / "out.pharaoh")
    theirs = fastest(2, peers, PEERS, "fast_align", bitext, folder / "out.pharaoh")
    yield row("fast_align to align, s", theirs.seconds, ours.seconds, ">= 2")


def growth(command: str, tokens: int, folder: Path):
    """Memory is that of a single process, since the number of workers is the user's choice."""

    def measure(files: list[Path], jobs: int) -> Run:
        output = folder / str(jobs) / COMMANDS[command]
        return run(*OURS, command, *files, "-o", output, "--jobs", jobs)

    small = measure(write_texts(grown(tokens // 10), folder), 1)
    files = write_texts(grown(tokens), folder)
    large, two = measure(files, 1), measure(files, 2)
    assert filecmp.cmp(*(folder / jobs / COMMANDS[command] for jobs in "12"), shallow=False)
    name = f"{command}, {tokens:,} tokens"
    yield row(f"{name} to a tenth, s", large.seconds, small.seconds, "<= 11")
    yield row(f"{name} to a tenth, MB", large.megabytes, small.megabytes, "<= 1.5")
    yield row(f"{name}, one job to two, s", large.seconds, two.seconds, ">= 1.6")


def stored(kind: str, tokens: int, folder: Path):
    """Formats that have to wait on disk: our own output is written, and then read again."""
    runs = []
    for size in (tokens // 10, tokens):
        own = folder / f"{size}.{kind}"
        written = run(*OURS, "convert", *write_texts(grown(size), folder), "-o", own, "--jobs", 1)
        again = folder / f"again.{size}.{kind}"
        runs.append((written, run(*OURS, "convert", own, "-o", again, "--jobs", 1)))
        for path in (own, again):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for step, small, large in zip(("text to", f"{kind} to"), *runs, strict=True):
        name = f"{step} {kind}, {tokens:,} tokens"
        yield row(f"{name} to a tenth, s", large.seconds, small.seconds, "<= 11")
        yield row(f"{name} to a tenth, MB", large.megabytes, small.megabytes, "<= 1.5")


def languages(folder: Path) -> None:
    """Two sittings of Europarl as documents, in more and more languages."""
    for lang, name in EUROPARL.items():
        sittings = sorted((find_corpus("europarl_raw") / name).glob("ep-00-01-1[78].*"))
        (folder / f"ep.{lang}").write_bytes(b"\n".join(one.read_bytes() for one in sittings))
    rows = []
    for size in (2, 5, len(EUROPARL)):
        files = [folder / f"ep.{lang}" for lang in islice(EUROPARL, size)]
        output = folder / "out.jsonl"
        done = run(*OURS, "annotate", *files, "--documents", "-o", output, "--jobs", 1)
        words = sum(int(one.replace(",", "")) for one in re.findall(r"([\d,]+) words", done.output))
        rows.append(
            {
                "languages": size,
                "tokens": words,
                "seconds": done.seconds,
                "µs a token": done.seconds / words * 1e6,
                "MB": done.megabytes,
            }
        )
    print_table(rows)


def samples(data: Path, folder: Path) -> None:
    """The error rate on English-French test sentences that follow comtrans, by size of sample."""
    gold, output = other_set(data, "enfr"), folder / "out.pharaoh"
    bitext, rows = write_bitext(comtrans() + gold, folder / "in"), []
    for name, lang in (("with a wordnet", "fr"), ("without", "qaa")):
        rows.append({"--sample": name})
        for words in (0, 80_000, 300_000, 1_000_000):
            run(*OURS, "align", f"en,{lang}={bitext}", "-o", output, "--sample", words)
            output.write_text("".join(output.read_text().splitlines(True)[-len(gold) :]))
            rows[-1][f"{words:,}"] = error_rate(gold, output)
    print_table(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("peers")
    parser.add_argument("--tokens", type=int, default=2_000_000, help="the larger input")
    steps = ["peers", *COMMANDS, *STORED, "languages", "samples"]
    parser.add_argument("--only", choices=steps, nargs="+", default=steps[:3])
    args = parser.parse_args()
    os.environ.pop("OMP_NUM_THREADS", None)  # the peers get all the cores too
    with tempfile.TemporaryDirectory() as scratch:
        found = [*beside_peers(args.peers, Path(scratch))] if "peers" in args.only else []
        for name in filter(COMMANDS.get, args.only):
            found += growth(name, args.tokens, Path(scratch))
        for name in filter(STORED.__contains__, args.only):
            found += stored(name, args.tokens, Path(scratch))
        if found:
            print_table(found)
        if "languages" in args.only:
            languages(Path(scratch))
        if "samples" in args.only:
            samples(args.data, Path(scratch))
