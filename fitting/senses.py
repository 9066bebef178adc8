"""Fits the methods' weights on the dev sets: python -m fitting.senses DATA LEXICON

LEXICON must be built without MPC's texts, whose English is SemCor. Each set is seen with all its
languages, with two and with one, and both tagged and bare. With --check, the sets are scored by
cross-validation over their documents, and nothing is written.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_msi.arrays import (
    Array,
    best,
    save_arrays,
)
from spacy_msi.lexicon.syntagnet import SyntagNet, read_syntagnet
from spacy_msi.network import Network
from spacy_msi.senses.encoder.method import EncoderEvidence
from spacy_msi.senses.encoder.parts import sentence_words
from spacy_msi.senses.encoder.prepare import vectors_path
from spacy_msi.senses.encoder.transformer import DEFAULT_MODEL, encode
from spacy_msi.senses.evidence import Evidence
from spacy_msi.senses.joint import PASSES, Joint, passes
from spacy_msi.senses.ranker import Cases, Ranker, stack
from spacy_msi.senses.weights import FOLDER

from .views import FOLDS, View, views

STEPS = 5000
KINDS = ["frequency", "collocations", "translations", "translated sentence", "sentence", "topic"]


def gather(seen: Sequence[View], method: str, syntagnet: SyntagNet | None = None) -> list[Evidence]:
    if method != "encoder":
        return [Evidence(view.problem, syntagnet) for view in seen]
    path = vectors_path(DEFAULT_MODEL, seen[0].batch.lexicon)
    # The views share their sentences, so each is encoded once.
    texts = [view.problem.text for view in seen]
    sentences = list(
        {tuple(words): 0 for text in texts for words in sentence_words(text, 0, len(text.tokens))}
    )
    ends = np.cumsum([len(words) for words in sentences])
    vectors = dict(
        zip(sentences, np.split(encode(DEFAULT_MODEL, sentences), ends[:-1]), strict=True)
    )

    def encoder(wanted: Sequence[Sequence[str]]) -> Array:
        return np.concatenate([vectors[tuple(words)] for words in wanted])

    return [EncoderEvidence(view.problem, encoder, path) for view in seen]


def fit_ranker(
    seen: Sequence[View],
    evidence: Sequence[Evidence],
    beliefs: Sequence[Array],
    kinds: Sequence[str],
    known: Sequence[Array | float],
    held_out: int = -1,
) -> Ranker:
    """One pass, on top of `known` log odds."""
    features = [one.gather(belief, kinds) for one, belief in zip(evidence, beliefs, strict=True)]
    parts = [
        view.answers.cases(one.options, stack(own), odds, view.weight * (view.fold != held_out))
        for view, one, own, odds in zip(seen, evidence, features, known, strict=True)
    ]
    ranker = Ranker.random(features[0])
    ranker.fit(Cases.join(parts).steps(256), STEPS, rate=0.008, decay=3e-4)
    return ranker


def fit_passes(
    seen: Sequence[View],
    evidence: Sequence[Evidence],
    held_out: int = -1,
    hidden: Sequence[str] = (),
) -> tuple[list[Ranker], list[Array]]:
    """Each pass's ranker, and the last beliefs. `hidden` names kinds of evidence to do without."""
    rankers, beliefs = [], [one.options.prior for one in evidence]
    kinds = [kind for kind in KINDS if kind not in hidden]
    kinds += ["encoder"] * isinstance(evidence[0], EncoderEvidence)
    for _ in range(PASSES):
        rankers.append(fit_ranker(seen, evidence, beliefs, kinds, [0.0] * len(seen), held_out))
        beliefs = [passes(rankers, one, {}).beliefs for one in evidence]
    return rankers, beliefs


def fit_syntagnet(seen: Sequence[View], evidence: Sequence[Evidence]) -> Ranker:
    """The step that follows the bundled passes where there is a SyntagNet."""
    last = [passes(Joint().rankers, one, {}) for one in evidence]
    beliefs, odds = [one.beliefs for one in last], [one.odds.sum(axis=0) for one in last]
    return fit_ranker(seen, evidence, beliefs, ["syntagnet"], odds)


def cross_validate(
    seen: Sequence[View], evidence: Sequence[Evidence], hidden: Sequence[str] = ()
) -> list[Array]:
    """Each option's probability under weights that never saw its document."""
    result = [np.zeros(len(one.options.target)) for one in evidence]
    for fold in range(FOLDS):
        beliefs = fit_passes(seen, evidence, fold, hidden)[1]
        for view, one, belief, kept in zip(seen, evidence, beliefs, result, strict=True):
            rows = view.fold[one.options.target] == fold
            kept[rows] = belief[rows]
    return result


def accuracies(view: View, evidence: Evidence, beliefs: Array) -> dict[str, tuple[float, float]]:
    """Per language, in percent: the targets that are right, and the mean confidence."""
    options = evidence.options
    choice = best(options.target, beliefs, options.size)
    right, confidence = (
        np.append(one, 0)[choice] for one in (view.answers.right(options), beliefs)
    )
    return {
        lang: (
            round(100 * float(right[own].mean()), 1),
            round(100 * float(confidence[own].mean()), 1),
        )
        for at, lang in enumerate(view.problem.text.languages)
        if (own := view.answers.known & (view.problem.language == at)).any()
    }


def save(name: str, networks: Sequence[Network | Ranker]) -> None:
    parts = [network.to_arrays(str(at)) for at, network in enumerate(networks)]
    save_arrays(
        FOLDER / f"{name}.npz", {key: array for part in parts for key, array in part.items()}
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("lexicon")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--method", choices=["joint", "syntagnet", "encoder"], default="joint")
    args = parser.parse_args()
    loaded = list(views(args.data, args.lexicon))
    pairs = None
    if args.method == "syntagnet":
        pairs = read_syntagnet(str(next((args.data / "syntagnet").glob("SYNTAGNET*"))))
    gathered = gather(loaded, args.method, pairs)
    if args.check:
        for result in zip(loaded, gathered, cross_validate(loaded, gathered), strict=True):
            print(f"{result[0].name:32}", accuracies(*result))
    elif args.method == "syntagnet":
        save("syntagnet", [fit_syntagnet(loaded, gathered)])
    else:
        save(args.method, fit_passes(loaded, gathered)[0])
