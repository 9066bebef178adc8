"""The evidence of SyntagNet: whether a sense is paired with those of the words beside it."""

import numpy as np

from ..arrays import Array, Matrix, matrix, number
from .options import Features, Options
from .protocol import Problem

_WINDOW = 4  # content words on each side


def pair_features(problem: Problem, options: Options, beliefs: Array, pairs: Matrix) -> Features:
    synsets, at = number(options.synset.copy())
    among, sentence = pairs[synsets][:, synsets], problem.sentence
    # Per word and synset: how surely the word has a sense that is paired with it, and if it may.
    partners = [
        matrix((weights, at, options.starts), (options.size, len(synsets))) @ among
        for weights in (beliefs * (beliefs > 0.03), np.ones(len(at)))
    ]
    for one in partners:
        one.sort_indices()
    found = np.zeros((2, 2, len(at)))
    for step in [*range(-_WINDOW, 0), *range(1, _WINDOW + 1)]:
        there = np.arange(options.size) + step
        other = there.clip(0, options.size - 1)
        beside = ((there == other) & (sentence[other] == sentence))[options.target]
        for row, one in zip(found[int(abs(step) > 1)], partners, strict=True):
            row += np.minimum(one[other[options.target], at], 1) * beside
    strengths = np.sqrt(found.reshape(4, -1))
    degree = np.log1p(np.diff(pairs.indptr)[options.synset]) / 3
    features = [
        np.log(beliefs + 1e-3) / 3,
        *strengths,
        *(one - options.total(one * beliefs) for one in strengths),
        degree,
        options.below_peak(degree),
    ]
    return np.array(features, np.float32)
