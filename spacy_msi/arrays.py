"""Ragged arrays, joins and stored arrays in NumPy."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import check_version

Array = NDArray[Any]
Matrix = Any  # SciPy's csr_array
FORMAT_VERSION = 1
FEW = 512  # items for which the number of NumPy's calls counts, and not their work
_DENSE = 2**14  # cells that take less time to multiply than a sparse matrix takes to make
_CACHED = 2**16  # items that fit the processor's cache


def offsets(counts: Array) -> Array:
    """Where each run starts, and where the last one ends.

    >>> offsets(np.array([2, 0, 3])).tolist()
    [0, 2, 2, 5]
    """
    result = np.zeros(len(counts) + 1, np.int64)
    counts.cumsum(out=result[1:])
    return result


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every value of several ranges, after the number of the range that it is in.

    >>> [a.tolist() for a in ranges(np.array([5, 1]), np.array([7, 2]))]
    [[0, 0, 1], [5, 6, 1]]
    """
    counts = ends - starts
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (ends - counts.cumsum())[owner]


def join(left: Array, right: Array) -> tuple[Array, Array]:
    """All index pairs `(i, j)` with `left[i] == right[j]`, in order of `i`, then `j`."""
    order = right.argsort(kind="stable")
    # Searching in order keeps to the cache, which more than pays for the sort.
    keys, wanted = right[order], left.argsort()
    bounds = np.empty((2, len(left)), np.int64)
    bounds[:, wanted] = keys.searchsorted(left[wanted]), keys.searchsorted(left[wanted], "right")
    owner, at = ranges(*bounds)
    return owner, order[at]


def find(keys: Array, wanted: Array) -> tuple[Array, Array]:
    """The indices of those `wanted` that are among the sorted `keys`, and their places there."""
    if not len(keys):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    at = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    found = (keys[at] == wanted).nonzero()[0]
    return found, at[found]


def get(keys: Array, values: Array, wanted: Array) -> Array:
    """The value of each wanted key, and zero for those that the sorted `keys` lack."""
    result = np.zeros((len(wanted), *values.shape[1:]), values.dtype)
    found, at = find(keys, wanted)
    result[found] = values[at]
    return result


def number(keys: Array) -> tuple[Array, Array]:
    """The distinct keys in order, and each key's number among them. It overwrites `keys`.

    The keys are 64-bit and not negative. Where each leaves room for its own place, one plain sort
    does the work of `np.unique`, several times as fast and in a third of the memory.
    """
    bits = len(keys).bit_length()
    if len(keys) <= FEW or int(keys.max()).bit_length() + bits > 63:
        first, numbers = representatives(keys)
        return keys[first], numbers
    starts = range(0, len(keys), _CACHED)
    for start in starts:
        part = keys[start : start + _CACHED]
        part <<= bits
        part |= np.arange(start, start + len(part))
    keys.sort()
    numbers = np.empty(len(keys), np.int32 if bits > 20 else np.int64)
    found, done, last = [keys[:0]], 0, -1
    for start in starts:
        part = keys[start : start + _CACHED]
        values = part >> bits
        is_new = changes(values)
        is_new[0] = values[0] != last
        numbers[part & 2**bits - 1] = is_new.cumsum(dtype=numbers.dtype) + (done - 1)
        found.append(values[is_new])
        done, last = done + len(found[-1]), values[-1]
    return np.concatenate(found), numbers


def labels(keys: Array) -> Array:
    """For each key a number below their count, which equal keys share. It overwrites `keys`."""
    if len(keys) > FEW:
        return number(keys)[1].astype(np.int64, copy=False)
    ordered = keys.copy()
    ordered.sort()
    return ordered.searchsorted(keys)


def firsts(keys: Sequence[Hashable]) -> Array:
    """For each key, where its first equal is.

    >>> firsts("abac").tolist()
    [0, 1, 0, 3]
    """
    seen: dict[Hashable, int] = {}
    return np.fromiter(map(seen.setdefault, keys, count()), np.int64, len(keys))


def pick(values: Array, at: Array, default: float = 0) -> Array:
    """`values[at]`, with a default where `at` is -1."""
    return np.concatenate([values, (default,)])[at]


def representatives(keys: Array) -> tuple[Array, Array]:
    """Where one of each distinct key is, in their order, and for each key which it equals."""
    order = keys.argsort()
    is_new, which = changes(keys[order]), np.empty(len(keys), np.int64)
    which[order] = is_new.cumsum() - 1
    return order[is_new], which


def neighbours(groups: Array, reach: int) -> Iterator[tuple[int, Array, Array]]:
    """For each step to either side: where it leads from each item, and whether within its group."""
    for step in [*range(-reach, 0), *range(1, reach + 1)]:
        there = np.arange(len(groups)) + step
        other = there.clip(0, len(groups) - 1)
        yield step, other, (there == other) & (groups[other] == groups)


def changes(keys: Array) -> Array:
    """True where a run of equal keys starts."""
    result = np.empty(len(keys), bool)
    result[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=result[1:])
    return result


def distinct(keys: Array) -> Array:
    """Like `np.unique`, whose hash table is many times slower than a sort when most keys differ."""
    keys = np.sort(keys)
    return keys[changes(keys)]


def totals(groups: Array, values: Array, size: int) -> Array:
    """The sum of the values in each of `size` groups."""
    return np.bincount(groups, values, size).astype(float, copy=False)


def group_sums(groups: Array, values: Array) -> Array:
    """For each item, the sum of its group."""
    return totals(groups, values, 0)[groups]


def maxima(groups: Array, values: Array, size: int, floor: float = 0.0) -> Array:
    """The largest value in each of `size` groups, or `floor` if that is larger."""
    result = np.empty(size, values.dtype)
    result.fill(floor)
    np.maximum.at(result, groups, values)
    return result


def best(groups: Array, values: Array, size: int) -> Array:
    """The index of each group's largest value: the first of equals, and -1 in an empty group."""
    values = values.astype(float, copy=False)
    winners = (values == maxima(groups, values, size, -np.inf)[groups]).nonzero()[0][::-1]
    result = np.full(size, -1)
    result[groups[winners]] = winners
    return result


def matrix(content: object, shape: tuple[int, int] | None = None) -> Matrix:
    """SciPy is imported only here, since that takes as long as all the rest of starting up."""
    from scipy.sparse import csr_array

    return csr_array(content, shape)


def summing(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> Matrix:
    """A matrix that adds up vectors. `rows` is sorted.

    Weights and vectors must be whole numbers. Their sums are exact, so it does not matter to the
    result that a small matrix is dense.
    """
    if shape[0] * shape[1] <= _DENSE:
        cells = np.bincount(rows * shape[1] + columns, weights, shape[0] * shape[1])
        return cells.astype(np.float32).reshape(shape)
    kept = weights.nonzero()[0]
    starts = offsets(np.bincount(rows[kept], minlength=shape[0]))
    return matrix((weights[kept].astype(np.float32), columns[kept], starts), shape)


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings without line breaks, as one array of bytes."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


def save_arrays(path: Path, arrays: Mapping[str, Array], version: int = FORMAT_VERSION) -> None:
    """Write a versioned `.npz` file. Equal arrays give equal bytes."""
    content: dict[str, Any] = {"version": np.array(version), **arrays}
    np.savez_compressed(path, **content)


def load_arrays(path: Path, version: int = FORMAT_VERSION) -> dict[str, Array]:
    with np.load(path) as file:
        arrays = dict(file)
    check_version(arrays.pop("version", None), version, str(path))
    return arrays
