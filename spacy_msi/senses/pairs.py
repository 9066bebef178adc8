"""The evidence of SyntagNet: whether a sense is paired with those of the words beside it."""

import numpy as np

from ..arrays import Array, Matrix, matrix, neighbours, number
from .options import Features, Options
from .protocol import Problem

_WINDOW = 4  # content words on each side


def pair_features(problem: Problem, options: Options, beliefs: Array, pairs: Matrix) -> Features:
    synsets, at = number(options.synset.copy())
    among = pairs[synsets][:, synsets]
    # Per word and synset: how surely the word has a sense that is paired with it, and if it may.
    partners = [
        matrix((weights, at, options.starts), (options.size, len(synsets))) @ among
        for weights in (beliefs * (beliefs > 0.03), np.ones(len(at)))
    ]
    for one in partners:
        one.sort_indices()
    found = np.zeros((2, 2, len(at)))
    for step, other, is_near in neighbours(problem.sentence, _WINDOW):
        beside = is_near[options.target]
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
