"""What a third language says of a link."""

import numpy as np

from ..arrays import Array, get, join, maxima, number, offsets, ranges, totals
from ..lexicon.text import Links
from ..network import logit, sigmoid

CONFIRMED, CONTRADICTED = 1.2, 1.0  # in log odds
_TOKENS_AT_ONCE = 200_000


def chained_beads(to_a: Array, to_b: Array) -> Array:
    """Sentence links between two languages, from those that each has with a third."""
    to_b = to_b[to_b[:, 0].argsort(kind="stable")]
    at = np.minimum(to_b[:, 0].searchsorted(to_a[:, 0]), len(to_b) - 1)
    if not len(to_b):
        return to_b
    same = (to_a[:, :2] == to_b[at, :2]).all(axis=1)
    return np.hstack([to_a[same, 2:], to_b[at[same], 2:]])


def chained_links(to_a: Links, to_b: Links) -> Links:
    """Word links between two languages, from those that a third has with each."""
    i, j = join(to_a.source, to_b.source)
    keys, at = np.unique(to_a.target[i] << 32 | to_b.target[j], return_inverse=True)
    return Links(
        *np.divmod(keys, 2**32),
        maxima(at, to_a.probability[i] * to_b.probability[j], len(keys)),
        maxima(at, np.minimum(to_a.grade[i], to_b.grade[j]), len(keys)),
    )


def confirm(links: Links, language: Array) -> Array:
    """New probabilities: higher where two steps through another language lead to the same word,
    and lower where they lead elsewhere. `language` is per token."""
    strong = links.take(links.probability > 0.2)
    steps = Links.join([strong, strong.flipped()])
    steps = steps.take(steps.source.argsort(kind="stable"))
    starts = offsets(np.bincount(steps.source, minlength=len(language)))
    support, reached = np.zeros(len(links.source)), np.zeros(len(links.source))
    for low in range(0, len(language), _TOKENS_AT_ONCE):
        first = steps.take(slice(*starts[[low, min(low + _TOKENS_AT_ONCE, len(language))]]))
        at, second = ranges(starts[first.target], starts[first.target + 1])
        start, end = first.source[at], steps.target[second]
        weight = first.probability[at] * steps.probability[second]
        to_word, to_language = (_sums(start << 32 | goal, weight) for goal in (end, language[end]))
        for own, other in (links[:2], links[1::-1]):
            part = (own // _TOKENS_AT_ONCE == low // _TOKENS_AT_ONCE).nonzero()[0]
            support[part] += get(*to_word, own[part] << 32 | other[part]) / 2
            reached[part] += get(*to_language, own[part] << 32 | language[other[part]]) / 2
    shift = CONFIRMED * np.minimum(support, 1) - CONTRADICTED * np.clip(reached - 2 * support, 0, 1)
    return np.where(shift == 0, links.probability, sigmoid(logit(links.probability) + shift))


def _sums(keys: Array, weights: Array) -> tuple[Array, Array]:
    distinct, at = number(keys)
    return distinct, totals(at, weights, len(distinct))
