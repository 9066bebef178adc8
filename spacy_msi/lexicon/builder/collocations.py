"""Learns the collocation weights: logistic regression on top of sense frequency."""

import numpy as np

from ...arrays import Array, offsets, ranges, totals
from ..collocations import TABLE_BITS, WEIGHT_STEP, contexts, sense_hashes, slots
from ..store import POS, RANK, ROW, SYNSET
from .tagged import Tagged

_ROUNDS = 3
_BATCH = 512
_RATE, _SLACK = 0.065, 0.3  # of AdaGrad
_KEPT = 700_000


def learn_collocations(semcor: Tagged, examples: Tagged) -> dict[str, Array]:
    lexicon = semcor.text.lexicon
    parts = _cases(semcor, counted=True), _cases(examples, counted=False)
    context, sizes, senses, right, prior = map(np.concatenate, zip(*parts, strict=True))
    starts = offsets(sizes)
    weights, squares = np.zeros(2**TABLE_BITS), np.full(2**TABLE_BITS, _SLACK)
    random = np.random.RandomState(0)
    for _ in range(_ROUNDS):
        for cases in np.array_split(random.permutation(len(sizes)), len(sizes) // _BATCH):
            owner, rows = ranges(starts[cases], starts[cases + 1])
            hashes = sense_hashes(lexicon, senses[rows, ROW], senses[rows, SYNSET])
            places = slots(context[cases][owner], hashes).astype(np.intp)
            odds = np.exp(weights[places].sum(axis=1)) * prior[rows]
            errors = odds / totals(owner, odds, len(cases))[owner] - right[rows]
            telling = np.abs(errors) > 0.02
            places, errors = places[telling].ravel(), errors[telling].repeat(places.shape[1])
            np.add.at(squares, places, errors**2)
            np.subtract.at(weights, places, _RATE * errors / np.sqrt(squares[places]))
    # The weights that are large and well supported.
    merit = np.round(np.abs(weights) * np.sqrt(squares), 6)
    kept = (merit > np.partition(merit, -_KEPT)[-_KEPT]).nonzero()[0]
    steps = np.rint(weights[kept] / WEIGHT_STEP).clip(-127, 127)
    return {"gaps": np.diff(kept, prepend=0).astype("<u2"), "weights": steps.astype(np.int8)}


def _cases(corpus: Tagged, counted: bool) -> tuple[Array, ...]:
    text = corpus.text
    ambiguous = text.per_word(lambda word: len(word.senses))[text.targets[corpus.targets]] > 1
    counts = text.lexicon.semcor["senses"] if counted else None
    return contexts(text, corpus.targets[ambiguous]), *candidate_table(corpus, ambiguous, counts)


def candidate_table(corpus: Tagged, kept: Array, counts: Array | None) -> tuple[Array, ...]:
    """Each kept case's number of candidates, and each candidate's sense, truth and prior.

    `counts` has one for each English sense, unless the corpus does not follow their frequency.
    """
    text, targets, synsets = corpus.text, corpus.targets[kept], corpus.synsets[kept]
    sizes = text.per_word(lambda word: len(word.senses))
    words, starts = text.targets[targets], offsets(sizes)
    owner, rows = ranges(starts[words], starts[words + 1])
    senses = np.concatenate([word.senses for word in text.words])[rows]
    right = senses[:, SYNSET] == synsets[owner]
    # A case must not count towards its own prior. Examples are written for rare senses too.
    weight = (
        np.maximum(counts[senses[:, ROW]] - right, 0) + 2 / senses[:, RANK]
        if counts is not None
        else senses[:, RANK] ** -0.3
    )
    classes = owner * 4 + senses[:, POS]
    as_pos = np.array([word.pos_counts for word in text.words])[words[owner], senses[:, POS]] + 0.5
    prior = weight / totals(classes, weight, 4 * len(words))[classes] * as_pos
    return sizes[words], senses, right, prior / totals(owner, prior, len(words))[owner]
