"""What a third language says of a link."""

import numpy as np

from ..arrays import Array, get, join, totals
from ..lexicon.text import Links
from ..network import logit, sigmoid

CONFIRMED, CONTRADICTED = 1.5, 1.0  # in log odds


def chained_beads(to_a: Array, to_b: Array) -> Array:
    """Sentence links between two languages, from those that each has with a third."""
    to_b = to_b[to_b[:, 0].argsort(kind="stable")]
    at = np.minimum(to_b[:, 0].searchsorted(to_a[:, 0]), len(to_b) - 1)
    if not len(to_b):
        return to_b
    same = (to_a[:, :2] == to_b[at, :2]).all(axis=1)
    return np.hstack([to_a[same, 2:], to_b[at[same], 2:]])


def confirm(links: Links, language: Array) -> Array:
    """New probabilities: higher where two steps through another language lead to the same word,
    and lower where they lead elsewhere. `language` is per token."""
    size, languages = len(language), int(language.max(initial=0)) + 1
    strong = links.take(links.probability > 0.2)
    both = Links.join([strong, strong.flipped()])
    first, second = join(both.target, both.source)
    start, end = both.source[first], both.target[second]
    weight = both.probability[first] * both.probability[second]
    keys, at = np.unique(start * size + end, return_inverse=True)
    support = get(keys, totals(at, weight, len(keys)), links.source * size + links.target)
    keys, at = np.unique(start * languages + language[end], return_inverse=True)
    reached = totals(at, weight, len(keys))
    elsewhere = sum(
        get(keys, reached, own * languages + language[other]) - support
        for own, other in (links[:2], links[1::-1])
    )
    shift = CONFIRMED * np.minimum(support, 1) - CONTRADICTED * np.clip(
        elsewhere / 2 - support, 0, 1
    )
    return np.where(shift == 0, links.probability, sigmoid(logit(links.probability) + shift))
