"""What a corpus teaches about two languages: which stems are linked, and how far words move."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..arrays import Array, get, totals
from .hmm import default_jumps

# Languages that put the verb last, so that their words move far against those of the others.
_VERB_LAST = frozenset("bn eu fa hi hy ja ka ko te tr ur".split())
_NEAR, _FAR = 0.006, 0.08  # the weight of a long jump, within and across those groups
PRIOR_WEIGHT = 2.0  # in occurrences
DISCOUNT = 0.6
_RAREST = 0.3


def has_free_order(a: str, b: str) -> bool:
    """Whether words move so far between two languages that a link's neighbours say little of it."""
    return (a in _VERB_LAST) != (b in _VERB_LAST)


@dataclass(frozen=True)
class Counts:
    """Counts under sorted keys."""

    keys: Array = field(default_factory=lambda: np.zeros(0, np.uint64))
    values: Array = field(default_factory=lambda: np.zeros(0, np.float32))

    def __getitem__(self, keys: Array) -> Array:
        return get(self.keys, self.values, keys)

    def plus(self, keys: Array, values: Array) -> "Counts":
        kept = values >= _RAREST
        merged, at = np.unique(np.append(self.keys, keys[kept]), return_inverse=True)
        summed = totals(at, np.append(self.values, values[kept]), len(merged))
        return Counts(merged, summed.astype(np.float32))


@dataclass(frozen=True)
class Statistics:
    jumps: Array  # by direction and length
    links: Counts = field(default_factory=Counts)  # by the two stems' hashes in one key
    sources: Counts = field(default_factory=Counts)
    targets: Counts = field(default_factory=Counts)

    @classmethod
    def untrained(cls, a: str, b: str) -> "Statistics":
        spread = _FAR if has_free_order(a, b) else _NEAR
        return cls(np.array([default_jumps(spread)] * 2))

    def with_jumps(self, usage: Array) -> "Statistics":
        """Move the weights towards the jumps that were taken, by more for more of them.

        None falls below its default: left alone, EM makes the order ever stricter, and then misses
        the words that do move.
        """
        jumps = self.jumps * (usage[:, 0] + 30) / (usage[:, 1] + 30)
        jumps /= jumps.max(axis=1, keepdims=True)
        return replace(self, jumps=np.maximum(jumps, default_jumps(_NEAR)))

    def to_state(self) -> dict[str, Any]:
        return {name: one if name == "jumps" else vars(one) for name, one in vars(self).items()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Statistics":
        counts = (Counts(**state[name]) for name in ("links", "sources", "targets"))
        return cls(state["jumps"], *counts)


def link_ratios(
    prior: Array, links: Array, stems: list[Array], a: Array, b: Array, size: float
) -> Array:
    """How much likelier two words are together than apart: the prior, until counts outweigh it.

    `stems` has the counts of each side's stems, which `a` and `b` index. The discount takes out
    most of what a sentence says for its own links, so that a rare word cannot claim whatever
    stands opposite it.
    """
    source, target = (1 / (np.maximum(one - 1, 0) + PRIOR_WEIGHT) for one in stems)
    ratios: Array = np.maximum(
        ((PRIOR_WEIGHT * source) ** 0.3)[a], ((PRIOR_WEIGHT * target) ** 0.3)[b]
    )
    ratios *= prior
    seen = (links > DISCOUNT).nonzero()[0]
    ratios[seen] += (links[seen] - DISCOUNT) * size * source[a[seen]] * target[b[seen]]
    return ratios
