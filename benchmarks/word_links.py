"""Word links beside eflomal and fast_align: python -m benchmarks.word_links DATA PEERS_PYTHON"""

import argparse
import re
import tempfile
from pathlib import Path

from fitting.gold_links import OTHER_SETS, Line, other_set, write_bitext, xl_wa
from spacy_msi.cli.console import print_table
from spacy_msi.lexicon.builder.sources import find_corpus
from spacy_msi.lexicon.closed_class import function_words
from spacy_msi.lexicon.spelling import normalise

from .measure import OURS, fastest, run

PEERS = Path(__file__).with_name("peer_aligners.py")


def links_of(lines: list[str], marks: str = "-p") -> set[tuple[int, int, int]]:
    return {
        (at, int(i), int(j))
        for at, line in enumerate(lines)
        for i, j in re.findall(rf"(\d+)[{marks}](\d+)", line)
    }


def error_rate(gold: list[Line], output: Path) -> float:
    found = links_of(output.read_text().split("\n")[: len(gold)])
    sure, possible = (links_of([line.links for line in gold], marks) for marks in ("-", "-p"))
    return 100 - 100 * (len(found & sure) + len(found & possible)) / (len(found) + len(sure))


def commands(peers: str, langs: tuple[str, str], bitext: Path, output: Path) -> dict[str, list]:
    return {
        "spacy-msi": [*OURS, "align", f"{','.join(langs)}={bitext}", "-o", output],
        **{name: [peers, PEERS, name, bitext, output] for name in ("eflomal", "fast_align")},
    }


def sets(data: Path):
    for lang in ("it", "es"):
        test, more = (
            xl_wa(data, lang, "test"),
            xl_wa(data, lang, "dev") + xl_wa(data, lang, "train"),
        )
        yield f"XL-WA {lang}, with its train and dev text", ("en", lang), test, more
        yield f"XL-WA {lang}, test part alone", ("en", lang), test, []
        yield f"XL-WA {lang}, with its text, no wordnet", ("en", "qaa"), test, more
    for name, langs in OTHER_SETS.items():
        yield "-".join(langs), langs, other_set(data, name), []


def quality(data: Path, peers: str, folder: Path) -> None:
    rows, output = [], folder / "out.pharaoh"
    for name, langs, gold, more in sets(data):
        rows.append({"AER": name})
        for tool, command in commands(
            peers, langs, write_bitext(gold + more, folder / "in"), output
        ).items():
            run(*command)
            rows[-1][tool] = error_rate(gold, output)
    print_table(rows)


def content_curve(data: Path, folder: Path) -> None:
    """Links whose two words both have a letter or digit and are no function words."""
    rows, output = [], folder / "out.pharaoh"
    for threshold in (0.2, 0.5, 0.7, 0.8, 0.9, 0.95):
        rows.append({"content words, threshold": str(threshold)})
        for lang in ("it", "es"):
            gold = xl_wa(data, lang, "test")
            bitext = write_bitext(
                gold + xl_wa(data, lang, "dev") + xl_wa(data, lang, "train"), folder / "in"
            )
            run(*OURS, "align", f"en,{lang}={bitext}", "-o", output, "--threshold", threshold)
            content = [
                [
                    [
                        normalise(word) not in function_words(one) and any(map(str.isalnum, word))
                        for word in side.split(" ")
                    ]
                    for side, one in zip(line, ("en", lang), strict=False)
                ]
                for line in gold
            ]
            found, right = (
                {
                    (at, i, j)
                    for at, i, j in links_of(lines)
                    if content[at][0][i] and content[at][1][j]
                }
                for lines in (
                    output.read_text().split("\n")[: len(gold)],
                    [line.links for line in gold],
                )
            )
            rows[-1][f"{lang} precision"] = 100 * len(found & right) / len(found)
            rows[-1][f"{lang} recall"] = 100 * len(found & right) / len(right)
    print_table(rows)


def comtrans() -> list[Line]:
    lines = (find_corpus("comtrans") / "alignment-en-fr.txt").read_text("latin-1").split("\n")
    return list(map(Line, lines[0::3], lines[1::3], lines[2::3]))


def speed(peers: str, folder: Path) -> None:
    rows = []
    for size in (1000, None):
        lines = comtrans()[:size]
        bitext = write_bitext(lines, folder / "in")
        for tool, command in commands(peers, ("en", "fr"), bitext, folder / "out.pharaoh").items():
            seconds, megabytes, _ = fastest(1 if tool == "eflomal" else 3, *command)
            rows.append(
                {"comtrans pairs": len(lines), "tool": tool, "seconds": seconds, "MB": megabytes}
            )
    print_table(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("peers")
    parser.add_argument("--only", choices=["quality", "curve", "speed"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.only in (None, "quality"):
            quality(args.data, args.peers, Path(scratch))
        if args.only in (None, "curve"):
            content_curve(args.data, Path(scratch))
        if args.only in (None, "speed"):
            speed(args.peers, Path(scratch))
