"""Vectors of meaning for synsets, and sums and products of such vectors.

A vector's items are whole numbers. Their sums and products are then exact in any order, so that no
result depends on what else is in the batch.
"""

from functools import cache

import numpy as np

from ..arrays import Array, load_arrays, ranges
from .store import Lexicon

LENGTH = 100  # of a unit vector
STORED_LENGTH = 20  # coarser, since the file's size grows with it
_CHUNK = 256


@cache
def _table(lexicon: Lexicon) -> Array:
    table = load_arrays(lexicon.folder / "vectors.npz")["vectors"]
    table *= LENGTH // STORED_LENGTH
    return table


def synset_vectors(lexicon: Lexicon, synsets: Array, dimensions: int | None = None) -> Array:
    return _table(lexicon)[synsets, :dimensions].astype(np.float32)


def add_rows(groups: Array, vectors: Array, size: int) -> Array:
    """The sum of the vectors in each group. `groups` is sorted.

    Rows are added in pairs until one is left, which is several times as fast as `np.add.reduceat`,
    and rounds the same way whatever other groups there are.
    """
    result = np.zeros((size, vectors.shape[1]), np.float32)
    counts = np.bincount(groups, minlength=size)
    owners = counts.nonzero()[0]
    counts = counts[owners]
    while len(owners):
        starts, done = counts.cumsum() - counts, counts == 1
        result[owners[done]] = vectors[starts[done]]
        owners, starts, counts = owners[~done], starts[~done], counts[~done]
        group, pair = ranges(np.zeros_like(counts), (counts + 1) // 2)
        left = starts[group] + 2 * pair
        right = vectors.take(left + 1, 0, mode="clip")
        right[2 * pair + 1 == counts[group]] = 0
        right += vectors.take(left, 0)
        vectors, counts = right, (counts + 1) // 2
    return result


def unit_rows(vectors: Array) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    result: Array = vectors * (LENGTH / np.maximum(lengths, 1))[:, None]
    return np.rint(result, out=result)


def dot_rows(left: Array, i: Array, right: Array, j: Array) -> Array:
    """The cosine of unit vectors `left[i]` and `right[j]`, a few at a time to stay in the cache."""
    result = np.empty(len(i), np.float32)
    for start in range(0, len(i), _CHUNK):
        part = slice(start, start + _CHUNK)
        np.einsum("ij,ij->i", left.take(i[part], 0), right.take(j[part], 0), out=result[part])
    return result / LENGTH**2
