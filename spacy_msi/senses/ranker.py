"""From evidence to probabilities.

Each hidden unit of the network sees one kind of evidence and the situation. An option's log odds
are therefore a plain sum over the kinds, which is what an explanation shows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, maxima, offsets, ranges, totals
from ..network import Gradient, Network
from .evidence import Features

SITUATION = "situation"
UNITS = 12  # for each kind of evidence
_CHUNK = 4096


def stack(evidence: Mapping[str, Features]) -> Array:
    return np.array([feature for features in evidence.values() for feature in features], np.float32)


def new_network(evidence: Mapping[str, Features], seed: int = 0) -> Network:
    kinds = np.array([kind for kind, features in evidence.items() for _ in features])
    seen = [(kinds == kind) | (kinds == SITUATION) for kind in evidence if kind != SITUATION]
    return Network.random(np.repeat(seen, UNITS, axis=0), seed)


def log_odds(network: Network, features: Array) -> Array:
    """By kind of evidence and option."""
    weights = network.output.reshape(-1, 1, UNITS)
    result = np.empty((len(weights), features.shape[1]))
    for start in range(0, features.shape[1], _CHUNK):
        units = network.units(features[:, start : start + _CHUNK].astype(float))
        result[:, start : start + _CHUNK] = (weights @ units.reshape(len(weights), UNITS, -1))[:, 0]
    return result


def softmax(scores: Array, target: Array, size: int) -> Array:
    """Probabilities beside that of "none of these", whose score is zero."""
    top = maxima(target, scores, size)
    odds = np.exp(scores - top[target])
    return odds / (totals(target, odds, size) + np.exp(-top))[target]


@dataclass
class Cases:
    """Targets with known senses, to learn from."""

    features: Array  # by option and feature
    sizes: Array  # options per case
    right: Array  # per option
    offset: Array  # per option: log odds from outside the network
    weight: Array  # per case

    @classmethod
    def join(cls, parts: Sequence["Cases"]) -> "Cases":
        columns = (
            (part.features, part.sizes, part.right, part.offset, part.weight) for part in parts
        )
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    @cached_property
    def starts(self) -> Array:
        return offsets(self.sizes)

    def step(self, cases: Array) -> tuple[Array, Gradient]:
        """The features of some cases, and the gradient of the loss of missing all right senses."""
        owner, rows = ranges(self.starts[cases], self.starts[cases + 1])

        def gradient(scores: Array) -> Array:
            probability = softmax(scores + self.offset[rows], owner, len(cases))
            right = probability * self.right[rows]
            result: Array = probability - right / (totals(owner, right, len(cases)) + 1e-30)[owner]
            return result / len(cases)

        return self.features[rows].T.astype(float), gradient

    def steps(self, size: int, seed: int = 0) -> Iterator[tuple[Array, Gradient]]:
        """Endless batches, with each case drawn in proportion to its weight."""
        random, bounds = np.random.default_rng(seed), self.weight.cumsum()
        while True:
            yield self.step(bounds.searchsorted(random.random(size) * bounds[-1]))
