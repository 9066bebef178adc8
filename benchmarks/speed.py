"""The component beside its peers: python -m benchmarks.speed DATA PEERS_PYTHON

All read the same one-sentence Docs, tagged by en_core_web_sm. Rates are in tokens a second.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_msi.cli.console import print_table
from spacy_msi.reading import read_lines

from .measure import OURS, run
from .word_links import comtrans

WORKER = Path(__file__).with_name("component_worker.py")
PEERS = ("spacy-wordnet", "nltk-lesk")
METHODS = ("joint", "msi", "mfs", "syntagrank", "eurosense")
_COSTS = ("start-up ms", "seconds", "MB")


def components(
    data: Path, peers: str, folder: Path, methods: Sequence[str] = METHODS
) -> Iterator[dict]:
    """The best of three runs, taken in turns, for `joint`, `msi` and their peer; else one run."""
    tagger = spacy.load("en_core_web_sm", disable=["parser", "ner"])
    texts = {
        "PUD": read_lines(data / "raw" / "pud.en"),
        "comtrans": [line.source for line in comtrans()[:10_000]],
    }
    for name, lines in texts.items():
        DocBin(docs=tagger.pipe(lines)).to_disk(folder / "tagged.spacy")
        runs = {}
        for tool in [*PEERS, *methods, *[PEERS[0], *METHODS[:2]] * 2]:
            command = (
                peers if tool in PEERS else sys.executable,
                WORKER,
                tool,
                folder / "tagged.spacy",
            )
            piped, single = run(*command, "pipe"), run(*command, "single")
            figures = (json.loads(done.output.splitlines()[-1]) for done in (piped, single))
            runs.setdefault(tool, []).append(
                {"MB": piped.megabytes, **next(figures), **next(figures)}
            )
        for tool, found in runs.items():
            best = {
                key: (min if key in _COSTS else max)(one[key] for one in found) for key in found[0]
            }
            yield {"job": "nlp.pipe", "input": name, "tool": tool, **best}


def start_up() -> Iterator[dict]:
    blank = "import spacy, time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
    ours = "import spacy_msi.pipeline.factories, spacy_msi.plugin"
    seconds = {
        "import spacy": lambda: run(sys.executable, "-c", "import spacy").seconds,
        "spacy-msi --help": lambda: run(*OURS, "--help").seconds,
        "spacy.blank, with the plugin": lambda: float(
            run(sys.executable, "-c", blank.format("spacy.blank('en')")).output
        ),
        "the plugin's share of that": lambda: float(
            run(sys.executable, "-c", blank.format(ours)).output
        ),
    }
    for name, measure in seconds.items():
        yield {"start-up": name, "ms": 1000 * min(measure() for _ in range(5))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("peers")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table([*components(args.data, args.peers, Path(scratch), METHODS[:2])])
    print_table([*start_up()])
