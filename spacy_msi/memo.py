"""Remembering what is worked out for many words at once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import filterfalse, pairwise
from typing import Any, Generic, TypeVar

import numpy as np

from .arrays import Array, offsets

CACHED_WORDS = 80_000

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Memo(Generic[K, V]):
    """It forgets everything when it is full, so that memory does not grow with a corpus."""

    def __init__(self) -> None:
        self._known: dict[K, V] = {}

    def get(self, keys: Sequence[K], compute: Callable[[list[K]], Iterable[V]]) -> list[V]:
        """The value of each key. `compute` gives those of the new ones.

        >>> Memo().get("aba", lambda new: map(str.upper, new))
        ['A', 'B', 'A']
        """
        known = self._known
        try:
            return [*map(known.__getitem__, keys)]
        except KeyError:
            if len(known) > CACHED_WORDS:
                known = self._known = {}  # not emptied, since another thread may be reading it
        new = [*dict.fromkeys(filterfalse(known.__contains__, keys))]
        known.update(zip(new, compute(new), strict=True))
        return [*map(known.__getitem__, keys)]


class Tables(Generic[K]):
    """Some rows for each key, kept as bytes: joining those is far faster than joining arrays."""

    def __init__(self, row: np.dtype[Any]) -> None:
        self.row, self._memo = row, Memo[K, bytes]()

    def get(
        self, keys: Sequence[K], compute: Callable[[list[K]], tuple[Array, Array]]
    ) -> tuple[Array, list[bytes]]:
        """All the rows, and each key's. `compute` gives the rows of new keys, and their counts."""

        def split(new: list[K]) -> list[bytes]:
            rows, sizes = compute(new)
            data, bounds = rows.tobytes(), offsets(sizes * self.row.itemsize).tolist()
            return [data[start:end] for start, end in pairwise(bounds)]

        parts = self._memo.get(keys, split)
        return np.frombuffer(b"".join(parts), self.row), parts
