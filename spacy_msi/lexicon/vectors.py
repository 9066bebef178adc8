"""Vectors of meaning for synsets, and sums and products of such vectors.

A vector's items are whole numbers. Their sums and products are then exact in any order, so that no
result depends on what else is in the batch.
"""

from functools import cache

import numpy as np

from ..arrays import Array, load_arrays, matrix, offsets
from .store import Lexicon

DIMENSIONS = 128
LENGTH = 100  # of a unit vector
STORED_LENGTH = 20  # coarser, since the file's size grows with it
_CHUNK = 256


@cache
def _table(lexicon: Lexicon) -> Array:
    table = load_arrays(lexicon.folder / "vectors.npz")["vectors"]
    table *= LENGTH // STORED_LENGTH
    return table


def synset_vectors(lexicon: Lexicon, synsets: Array, dimensions: int | None = None) -> Array:
    return _table(lexicon).take(synsets, 0)[:, :dimensions].astype(np.float32)


def add_rows(
    groups: Array,
    vectors: Array,
    size: int,
    rows: Array | None = None,
    weights: Array | None = None,
) -> Array:
    """The sum of the vectors in each group, or of `vectors[rows] * weights`. `groups` is sorted."""
    rows = np.arange(len(groups)) if rows is None else rows
    weights = np.ones(len(rows), np.float32) if weights is None else weights.astype(np.float32)
    starts = offsets(np.bincount(groups, minlength=size))
    return matrix((weights, rows, starts), (size, len(vectors))) @ vectors


def unit_rows(vectors: Array) -> Array:
    """It overwrites `vectors`."""
    vectors *= (LENGTH / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1))[..., None]
    return np.rint(vectors, out=vectors)


def dot_rows(left: Array, i: Array, right: Array, j: Array) -> Array:
    """The cosine of unit vectors `left[i]` and `right[j]`, a few at a time to stay in the cache.

    `right` may have several vectors in each row.
    """
    result = np.empty((len(i), *right.shape[1:-1]), np.float32)
    left = left[:, None] if right.ndim > 2 else left
    for start in range(0, len(i), _CHUNK):
        part = slice(start, start + _CHUNK)
        np.vecdot(left.take(i[part], 0), right.take(j[part], 0), out=result[part])
    return result / LENGTH**2
