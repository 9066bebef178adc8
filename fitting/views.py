"""The dev sets as the methods will meet text: in many or few languages, tagged or bare."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np
from spacy.attrs import LEMMA, POS, TAG

from spacy_msi.arrays import (
    Array,
    join,
    load_arrays,
    offsets,
    pack_strings,
    save_arrays,
    unpack_strings,
)
from spacy_msi.formats import read_corpus
from spacy_msi.lexicon import load_lexicon
from spacy_msi.lexicon.store import MAIN, WIKTIONARY
from spacy_msi.pipeline import records
from spacy_msi.pipeline.batch import Batch
from spacy_msi.pipeline.disambiguator import Disambiguator
from spacy_msi.pipeline.parallel import Parallel
from spacy_msi.pipeline.training import Answers
from spacy_msi.senses import Problem

FOLDS = 4
NO_CANDIDATE = "00001740-n"  # "entity", which no name has
# By set: the languages to keep (all if empty), whether tags are hidden, and the weight of a case.
# MPC is large, and its projected labels flatter translations, so its cases weigh less.
VIEWS = {
    "semeval2015-dev": [
        ("", False, 1.5), ("", True, 0.7), ("en it", False, 0.5), ("en es", False, 0.5),
        ("it es", False, 0.4), ("it", False, 0.5), ("es", False, 0.5), ("it", True, 0.2),
        ("es", True, 0.2),
    ],
    "elexis-dev": [
        ("", False, 0.7), ("", True, 0.3), ("en it es pt", False, 0.4), ("en nl", False, 0.2),
        ("en sl", True, 0.2), ("en", False, 1.0), ("en", True, 0.4),
    ],
    "mpc-dev": [("", False, 0.12), ("en it", True, 0.02), ("en", False, 0.2), ("en", True, 0.05)],
}  # fmt: skip


def restricted(parallel: Parallel, langs: Sequence[str], bare: bool = False) -> Parallel:
    """A copy with only some languages and, if `bare`, without lemmas and tags."""
    docs = {lang: doc.copy() for lang, doc in parallel.docs.items() if lang in (langs or [lang])}
    for doc in docs.values() if bare else ():
        doc.from_array([LEMMA, POS, TAG], np.zeros((len(doc), 3), np.uint64))
        for tokens, target in records.read_targets(doc):
            records.add([doc[at] for at in tokens], records.TARGETS, target._replace(lemma="")[1:])
    links = {pair: rows for pair, rows in parallel.sentence_links.items() if {*pair} <= {*docs}}
    return Parallel(docs, links)


@dataclass
class View:
    name: str
    weight: float
    batch: Batch
    problem: Problem
    answers: Answers
    fold: Array  # per target

    @classmethod
    def of(
        cls, name: str, parallels: list[Parallel], weight: float, lexicon: str | None, learn: bool
    ) -> "View":
        component = Disambiguator(method="msi", lexicon=lexicon)
        if learn:
            component.aligner.learn_and_link(parallels, lambda _: None)
        batch, problem = component.prepare(parallels)
        numbers = np.repeat(np.arange(len(parallels)), [len(one.docs) for one in parallels])
        fold = numbers[batch.text.document[batch.text.heads]] % FOLDS
        return cls(name, weight, batch, problem, Answers.of(batch), fold)


def mark_names(corpus: list[Parallel]) -> None:
    """SemCor gives "Baker" and "Orioles" no sense. That teaches doubt about names."""
    lexicon = load_lexicon()
    for token in (token for one in corpus for token in one.docs["en"] if token.pos_ == "PROPN"):
        synsets = map(lexicon.known, lexicon.synsets(token.text))
        if not token._.gold_senses and not lexicon.is_name[list(synsets)].any():
            token._.gold_senses = [NO_CANDIDATE]


def wiktionary_only(lexicon: str, folder: Path) -> str:
    """A lexicon whose Italian and Spanish are as small as German, which has no dev set."""
    shutil.copytree(lexicon, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(folder.name))
    for path in (folder / "it.npz", folder / "es.npz"):
        arrays = load_arrays(path)
        kept = arrays["sources"] & WIKTIONARY > 0
        sizes = np.add.reduceat(kept.astype(int), offsets(arrays["sizes"])[:-1])
        arrays["sources"][:] = MAIN | WIKTIONARY
        small = {name: arrays[name][kept] for name in ("synsets", "ranks", "sources")}
        for name, rows in (("keys", sizes > 0), ("spellings", kept)):
            small[name] = pack_strings(compress(unpack_strings(arrays[name]), rows))
        save_arrays(path, small | {"sizes": sizes[sizes > 0]})
    return str(folder)


def views(data: Path, lexicon: str) -> Iterator[View]:
    small = wiktionary_only(lexicon, Path(lexicon) / "wiktionary-only")
    for name, variants in VIEWS.items():
        corpus = read_corpus(data / "gold" / f"{name}.xml.gz")
        if name == "mpc-dev":
            mark_names(corpus)
        for langs, bare, weight in variants:
            parallels = [restricted(one, langs.split(), bare) for one in corpus]
            label = f"{name} {langs or 'all'}{' bare' * bare}"
            view = View.of(label, parallels, weight, lexicon, learn=len(langs.split()) != 2)
            yield view
            if name == "semeval2015-dev" and langs in ("", "en it", "es"):
                parallels = [restricted(one, langs.split(), bare) for one in corpus]
                yield View.of(f"{label} small", parallels, weight / 2, small, learn=True)
            if label == "elexis-dev all":
                # Seven more languages, some with wordnets as small as those that have no dev set.
                yield replace(
                    view, name="elexis-dev projected", weight=0.3, answers=projected(view)
                )


def projected(view: View) -> Answers:
    """Model-labelled senses for the translations: the English ones, carried over sure links."""
    problem, answers = view.problem, view.answers
    edges = problem.edges(problem.links)
    pos = problem.text.per_word(lambda word: word.pos)[problem.text.targets]
    at, edge = join(answers.targets, edges.source)
    target, synsets = edges.target[edge], answers.synsets[at]
    kept = (edges.weight[edge] > 0.8) & (pos[target] == problem.text.lexicon.pos[synsets])
    return Answers(np.bincount(target[kept], minlength=len(pos)) > 0, target[kept], synsets[kept])
