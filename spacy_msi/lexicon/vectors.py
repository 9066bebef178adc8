"""Vectors of meaning for synsets, and sums and products of such vectors.

A vector's items are whole numbers. Their sums and products are then exact in any order, so that no
result depends on what else is in the batch.
"""

from functools import cache

import numpy as np

from ..arrays import Array, changes, load_arrays
from .store import Lexicon

LENGTH = 100  # of a unit vector
STORED_LENGTH = 20  # coarser, since the file's size grows with it
_CHUNK = 1024
_SUMMED = 128


@cache
def _table(lexicon: Lexicon) -> Array:
    return load_arrays(lexicon.folder / "vectors.npz")["vectors"] * np.int8(LENGTH // STORED_LENGTH)


def synset_vectors(lexicon: Lexicon, synsets: Array) -> Array:
    return _table(lexicon)[synsets].astype(np.float32)


def add_rows(groups: Array, vectors: Array, size: int, weights: Array | int = 1) -> Array:
    """The sum of the vectors in each group. `groups` is sorted, and weights are whole numbers.

    As small matrix products, which are several times as fast as `np.add.reduceat`.
    """
    is_new = changes(groups)
    ranks = is_new.cumsum() - 1
    sums = np.zeros((int(is_new.sum()), vectors.shape[1]))
    weights = np.broadcast_to(weights, len(groups))
    columns = np.arange(_SUMMED)
    for start in range(0, len(groups), _SUMMED):
        part = slice(start, start + _SUMMED)
        own = ranks[part] - ranks[start]
        picks = np.zeros((own[-1] + 1, len(own)), np.float32)
        picks[own, columns[: len(own)]] = weights[part]
        sums[ranks[start] : ranks[start] + len(picks)] += picks @ vectors[part]
    result = np.zeros((size, vectors.shape[1]), np.float32)
    result[groups[is_new]] = sums
    return result


def unit_rows(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    result: Array = np.rint(vectors * (LENGTH / np.maximum(lengths, 1))[:, None])
    return result


def dot_rows(left: Array, i: Array, right: Array, j: Array) -> Array:
    """The cosine of unit vectors `left[i]` and `right[j]`, a few at a time to stay in the cache."""
    result = np.empty(len(i), np.float32)
    for start in range(0, len(i), _CHUNK):
        part = slice(start, start + _CHUNK)
        np.einsum("ij,ij->i", left.take(i[part], 0), right.take(j[part], 0), out=result[part])
    return result / LENGTH**2
