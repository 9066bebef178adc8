"""From the two directions' beliefs to one probability for each link.

Neither direction can link several words to one of the other side in a way that the other direction
confirms. A small network therefore looks at each cell together with the cells around it.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .grid import Block
from .model import Model, both_ways
from .prior import IDENTICAL, NEIGHBOURS, SAME_FUNCTION, SHARED
from .traits import GROUPS

_BORDER = 2


class Cells(NamedTuple):
    """The cells of a block that may be links."""

    source: Array
    target: Array
    features: Array
    forward: Array  # whether the target word chooses this source word
    backward: Array


def pair_features(model: Model, counts: list[Array], ratios: Array, pairs: Array) -> list[Array]:
    clues = model.clues
    level, likeness = clues.lexicon[pairs], clues.likeness[pairs]
    links, source, target = model.pair_counts(counts, pairs)
    return [
        np.log(ratios[pairs]) / 4,
        np.log(model.prior[pairs]) / 3,
        level == NEIGHBOURS,
        (level >= SHARED) & (level < SAME_FUNCTION),
        level == SAME_FUNCTION,
        likeness / IDENTICAL,
        clues.closeness[pairs] / 6,
        np.log1p(links) / 3,
        np.maximum(links - 1, 0) / (np.maximum(source, target) + 1),
        np.maximum(links - 1, 0) / (np.minimum(source, target) + 1),
    ]


def describe(model: Model, block: Block, counts: list[Array], ratios: Array, jumps: Array) -> Cells:
    forward, backward = both_ways(block, ratios, jumps)
    count, height, width = forward.shape
    framed = np.zeros((count, height + 2 * _BORDER, width + 2 * _BORDER))
    agreed = framed[:, _BORDER:-_BORDER, _BORDER:-_BORDER]
    np.sqrt(forward * backward, out=agreed)
    row_sums, column_sums = agreed.sum(axis=2), agreed.sum(axis=1)
    # A word without a link of its own may join that of a neighbour: "del paese" for "country".
    strong = framed > 0.4
    inner = slice(_BORDER, -_BORDER)
    beside = strong[:, inner, 1:-3] | strong[:, inner, 3:-1]
    above = strong[:, 1:-3, inner] | strong[:, 3:-1, inner]
    wanted = forward + backward > 0.1
    wanted |= beside & ((column_sums < 0.7) & (block.columns >= 0))[:, None, :]
    wanted |= above & ((row_sums < 0.7) & (block.rows >= 0))[:, :, None]
    pair, i, j = np.unravel_index(wanted.ravel().nonzero()[0], wanted.shape)

    stride = framed.shape[2]
    centre = (pair * framed.shape[1] + i + _BORDER) * stride + j + _BORDER
    around = framed.ravel()
    source, target = block.rows[pair, i], block.columns[pair, j]
    mine, theirs = forward[pair, i, j], backward[pair, i, j]
    phrases = model.traits.phrases
    features = [
        around[centre],
        around[centre - stride - 1],
        around[centre + stride + 1],
        around[centre - stride + 1] + around[centre + stride - 1],
        *pair_features(model, counts, ratios, block.pairs[pair, i, j]),
    ]
    for tokens, sums, at, step, own, totals in (
        (block.rows, row_sums, i, stride, theirs, (backward.sum(axis=2), forward.sum(axis=2))),
        (block.columns, column_sums, j, 1, mine, (forward.sum(axis=1), backward.sum(axis=1))),
    ):
        place = pair * (tokens.shape[1] + 2) + at + 1
        real = tokens >= 0
        groups = _frame(
            np.where(real, model.traits.group[model.traits.units[tokens]], GROUPS - 1), GROUPS - 1
        )
        joined = _frame(np.where(real, phrases[tokens], -1), -1)
        sums = _frame(np.where(real, sums, 1), 1)
        group, phrase = groups[place], joined[place]
        before, after = around[centre - step], around[centre + step]
        features += [
            own,
            sums[place] - features[0],
            sums[place - 1],
            sums[place + 1],
            totals[0][pair, at] - own,
            np.minimum(totals[1][pair, at], 3),
            before,
            after,
            around[centre - 2 * step],
            around[centre + 2 * step],
            (phrase >= 0)
            * (before * (joined[place - 1] == phrase) + after * (joined[place + 1] == phrase)),
            groups[place - 1] == 0,
            groups[place + 1] == 0,
            *(group == one for one in (0, 1, 2, 3, 5, 8)),
        ]
    chooses = (
        (forward.argmax(axis=1)[pair, j] == i) & (mine > 1 - forward.sum(axis=1)[pair, j]),
        (backward.argmax(axis=2)[pair, i] == j) & (theirs > 1 - backward.sum(axis=2)[pair, i]),
    )
    return Cells(source, target, np.array(features, float), *chooses)


def _frame(values: Array, fill: int) -> Array:
    framed = np.full((len(values), values.shape[1] + 2), fill, values.dtype)
    framed[:, 1:-1] = values
    return framed.ravel()
