"""Remembering what is worked out for many words at once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, filterfalse, pairwise, repeat
from operator import attrgetter, is_
from typing import Any, Generic, TypeVar

import numpy as np

from .arrays import Array, offsets

CACHED_WORDS = 80_000

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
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


class Attached(Generic[V]):
    """A memo in an attribute of each object, at first None: it lasts as long as its object."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.of: Callable[[Any], V] = attrgetter(name)  # for one that `get` has seen

    def get(self, items: Sequence[T], compute: Callable[[list[T]], Iterable[V]]) -> list[V]:
        found = [*map(self.of, items)]
        if None not in found:
            return found
        new = [*dict.fromkeys(compress(items, map(is_, found, repeat(None))))]
        for one, value in zip(new, compute(new), strict=True):
            setattr(one, self._name, value)
        return [*map(self.of, items)]


class Tables:
    """Some rows for each object, attached as bytes, which join far faster than arrays do."""

    def __init__(self, name: str, row: np.dtype[Any]) -> None:
        self._row, self._parts = row, Attached[bytes](name)

    def get(
        self, items: Sequence[T], compute: Callable[[list[T]], tuple[Array, Array]]
    ) -> tuple[Array, list[bytes]]:
        """All the rows, and each item's. `compute` gives the rows of new ones, and their counts."""

        def split(new: list[T]) -> list[bytes]:
            rows, sizes = compute(new)
            data, bounds = rows.tobytes(), offsets(sizes * self._row.itemsize).tolist()
            return [data[start:end] for start, end in pairwise(bounds)]

        parts = self._parts.get(items, split)
        return np.frombuffer(bytearray().join(parts), self._row), parts
