"""From evidence to probabilities.

Each hidden unit of the network sees one kind of evidence and the situation. An option's log odds
are therefore a plain sum over the kinds, which is what an explanation shows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, offsets, pack_strings, ranges, totals, unpack_strings
from ..network import Gradient, Network
from .evidence import SITUATION
from .options import Features

UNITS = 12  # for each kind of evidence
_CHUNK = 2048
_LARGEST_SCORE = 600.0  # a sum of such odds does not overflow
_FEATURE_STEPS, _WEIGHT_STEPS = 2**8, 2**10  # in 1


def stack(evidence: Mapping[str, Features]) -> Array:
    return np.concatenate([*evidence.values()])


@dataclass
class Ranker:
    """A network, and the kinds of evidence that it weighs in the light of the situation."""

    kinds: list[str]
    network: Network

    @classmethod
    def random(cls, evidence: Mapping[str, Features]) -> "Ranker":
        owners = np.array([kind for kind, features in evidence.items() for _ in features])
        kinds = [kind for kind in evidence if kind != SITUATION]
        seen = [(owners == kind) | (owners == SITUATION) for kind in kinds]
        return cls(kinds, Network.random(np.repeat(seen, UNITS, axis=0)))

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], name: str) -> "Ranker":
        return cls(unpack_strings(arrays[f"{name}.kinds"]), Network.from_arrays(arrays, name))

    def to_arrays(self, name: str) -> dict[str, Array]:
        return {f"{name}.kinds": pack_strings(self.kinds), **self.network.to_arrays(name)}

    def fit(self, steps: Iterator[tuple[Array, Gradient]], count: int, **settings: float) -> None:
        self.network.fit(steps, count, **settings)
        vars(self).pop("rounded", None)

    @cached_property
    def rounded(self) -> tuple[Array, Array, Array]:
        """The weights, the biases, and the units' signs by kind of evidence."""
        network = self.network
        scale = np.abs(network.output)[:, None] * _WEIGHT_STEPS
        hidden = np.rint(network.hidden * scale).astype(np.float32)
        bias = np.rint(network.bias[:, None] * scale * _FEATURE_STEPS).astype(np.float32)
        # A power of two scales whole numbers without rounding them.
        signs = np.eye(len(self.kinds)).repeat(UNITS, 1) * np.sign(network.output)
        return hidden, bias, (signs / (_FEATURE_STEPS * _WEIGHT_STEPS)).astype(np.float32)


def log_odds(rankers: Sequence[Ranker], evidence: Mapping[str, Features]) -> Array:
    """By ranker, kind of evidence and option. The rankers weigh the same kinds.

    Features and weights are rounded to whole numbers, whose sums single precision holds exactly.
    BLAS rounds differently for each shape, so a result would else depend on its batch.
    """
    size = evidence[SITUATION].shape[1]
    result = np.empty((len(rankers), len(evidence) - 1, size))
    for start in range(0, size, _CHUNK):
        part = slice(start, start + _CHUNK)
        features = np.concatenate([one[:, part] for one in evidence.values()])
        features *= _FEATURE_STEPS
        np.rint(features, out=features)
        for at, ranker in enumerate(rankers):
            hidden, bias, signs = ranker.rounded
            units = hidden.dot(features)
            units += bias
            result[at, :, part] = signs.dot(np.maximum(units, 0, out=units))
    return result


def softmax(scores: Array, target: Array, size: int) -> Array:
    """Probabilities beside that of "none of these", whose score is zero."""
    odds = np.exp(np.minimum(scores, _LARGEST_SCORE))
    return odds / (totals(target, odds, size) + 1.0)[target]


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
