"""Sense accuracy: python -m benchmarks.senses DATA LEXICON [--only PART] [--method NAME]...

LEXICON is built without MPC's texts. The test sets are blinded, annotated by the command and scored
by DATA/../tools/score.py.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from fitting.senses import KINDS, accuracies, cross_validate, fit_passes, gather
from fitting.views import View, restricted, views
from spacy_msi.cli.console import print_table
from spacy_msi.formats import read_corpus
from spacy_msi.pipeline.disambiguator import Disambiguator
from spacy_msi.pipeline.scoring import SenseScore
from spacy_msi.senses.evidence import Evidence

from .measure import OURS, run

TEST_SETS = ("english-all-test", "semeval2013-test", "mpc-test")
ELEXIS_LANGUAGES = "en it es pt nl sl bg da".split()


def test_sets(data: Path, lexicon: str, methods: list[str]) -> None:
    scorer, rows = [sys.executable, data.parent / "tools" / "score.py"], []
    with tempfile.TemporaryDirectory() as scratch:
        blind, tagged = Path(scratch, "blind.xml"), Path(scratch, "tagged.xml")
        for name in TEST_SETS:
            gold = data / "gold" / f"{name}.xml.gz"
            run(*scorer, "blind", gold, blind)
            for method in methods:
                held_out = ["--lexicon", lexicon] * name.startswith("mpc")
                seconds = run(
                    *OURS, "annotate", blind, "-o", tagged, "-m", method, *held_out
                ).seconds
                for line in run(*scorer, "score", gold, tagged).output.splitlines():
                    rows.append(
                        {"set": name, "method": method, **json.loads(line), "seconds": seconds}
                    )
    print_table(rows)


def thresholds(data: Path) -> None:
    corpus, component = read_corpus(data / "gold" / "semeval2013-test.xml.gz"), Disambiguator()
    component.aligner.learn(corpus)
    scores: dict[str, SenseScore] = {}
    for parallel in component.stream(corpus):
        for lang, doc in parallel.docs.items():
            scores.setdefault(lang, SenseScore()).add(doc, doc)
    rows = []
    for least in (0.5, 0.6, 0.7, 0.8, 0.9):
        rows.append({"precision / recall at": str(least)})
        for lang, score in scores.items():
            right = np.array(score.right)[np.array(score.confidences) >= least]
            rows[-1][lang] = f"{100 * right.mean():.0f} / {100 * right.sum() / score.targets:.0f}"
    print_table(rows)


def language_curve(data: Path, lexicon: str, methods: list[str]) -> None:
    """English on elexis-dev, cross-validated, as its translations are added one by one."""
    corpus = read_corpus(data / "gold" / "elexis-dev.xml.gz")
    rows = []
    for method in methods:
        counts = range(1, 9) if method == "joint" else [1, 8]
        seen = [
            View.of(
                str(n), [restricted(one, ELEXIS_LANGUAGES[:n]) for one in corpus], 0, lexicon, True
            )
            for n in counts
        ]
        seen += views(data, lexicon)
        evidence = gather(seen, method)
        results = zip(counts, seen, evidence, cross_validate(seen, evidence), strict=False)
        rows.append(
            {"languages": method} | {str(n): accuracies(*rest)["en"][0] for n, *rest in results}
        )
    print_table(rows)


def ablation(data: Path, lexicon: str) -> None:
    """`joint`, fitted again on the dev sets without one kind of evidence."""
    tests = [
        View.of(name, read_corpus(data / "gold" / f"{name}.xml.gz"), 0, None, learn=True)
        for name in TEST_SETS[:2]
    ]
    seen = [*tests, *views(data, lexicon)]
    evidence = [Evidence(view.problem) for view in seen]
    rows = []
    for kind in ["nothing", *KINDS]:
        beliefs = fit_passes(seen, evidence, hidden=[kind])[1]
        everything, parallel = map(accuracies, tests, evidence, beliefs)
        rows.append(
            {"without": kind, "ALL": everything["en"][0]} | {k: v[0] for k, v in parallel.items()}
        )
    print_table(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("lexicon")
    parser.add_argument("--only", choices=["tests", "thresholds", "curve", "ablation"])
    parser.add_argument("--method", action="append")
    args = parser.parse_args()
    chosen = args.method or ["mfs", "msi", "joint"]
    if args.only in (None, "tests"):
        test_sets(args.data, args.lexicon, chosen)
    if args.only in (None, "thresholds"):
        thresholds(args.data)
    if args.only in (None, "curve"):
        language_curve(
            args.data, args.lexicon, [one for one in chosen if one not in ("mfs", "msi")]
        )
    if args.only in (None, "ablation"):
        ablation(args.data, args.lexicon)
