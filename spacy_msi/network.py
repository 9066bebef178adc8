"""A small network with one hidden layer, which weighs the evidence for a link or a sense."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from .arrays import Array

# Takes the scores of a batch's rows, and gives the gradient of the loss for each.
Gradient = Callable[[Array], Array]


@dataclass
class Network:
    """`features` has a row for each feature and a column for each case. Zero weights stay zero."""

    hidden: Array  # units by features
    bias: Array
    output: Array

    @classmethod
    def random(cls, connected: Array, seed: int = 0) -> "Network":
        """`connected[unit, feature]` says which weights exist."""
        rng = np.random.default_rng(seed)
        scale = 1 / np.sqrt(connected.sum(axis=1, keepdims=True))
        hidden = rng.normal(size=connected.shape) * scale * connected
        return cls(hidden, np.full(len(hidden), 0.1), rng.normal(size=len(hidden)) * 0.05)

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], name: str) -> "Network":
        return cls(*(arrays[f"{name}.{part}"] for part in ("hidden", "bias", "output")))

    def to_arrays(self, name: str) -> dict[str, Array]:
        return {f"{name}.{part}": array for part, array in vars(self).items()}

    def units(self, features: Array) -> Array:
        # In the weights' double precision: BLAS rounds differently for each shape, and single
        # precision would let a result depend on the size of its batch.
        units: Array = self.hidden @ features
        units += self.bias[:, None]
        return np.maximum(units, 0, out=units)

    def __call__(self, features: Array) -> Array:
        return self.output @ self.units(features)

    def fit(
        self, steps: Iterable[tuple[Array, Gradient]], count: int, rate: float, decay: float = 0.0
    ) -> None:
        """Adam for `count` steps, with a rate that falls to zero."""
        connected = self.hidden != 0
        weights = [self.hidden.copy(), self.bias.copy(), self.output.copy()]
        self.hidden, self.bias, self.output = weights
        means, squares = ([np.zeros_like(one) for one in weights] for _ in range(2))
        for step, (features, gradient) in zip(range(1, count + 1), steps, strict=False):
            units = self.units(features)
            outer = gradient(self.output @ units)
            inner = np.outer(self.output, outer) * (units > 0)
            slopes = inner @ features.T * connected, inner.sum(axis=1), units @ outer
            size = rate * (1 - step / (count + 1)) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
            for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                slope = slope + decay * weight
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weight -= size * mean / (np.sqrt(square) + 1e-8)


def sigmoid(values: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(values / 2)


def logit(probabilities: Array) -> Array:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4)
    return np.log(clipped / (1 - clipped))
