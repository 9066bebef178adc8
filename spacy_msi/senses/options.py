"""The candidate senses of all targets, as one table."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Array, find, group_sums, offsets, ranges, totals
from ..lexicon.store import COUNT, NO_SENSES, POS, RANK, SENSE, SYNSET, Lexicon
from ..lexicon.words import Word, senses_of, unlisted_senses
from ..memo import Tables

# The user's counts weigh as much as a prior without counts once a lemma was seen this often.
EQUAL_AT = 3.0

Features = Array  # in single precision: a row for each feature, with a value for every option

_ROW = np.dtype(
    [("prior", float), ("seen", float), ("senses", np.int32, NO_SENSES.shape[1]), ("listed", bool)],
    align=True,
)
_TABLES = Tables("options", _ROW)


class Edges(NamedTuple):
    """Links between targets, sorted by source."""

    source: Array
    target: Array
    weight: Array


@dataclass
class Options:
    """A row for each candidate, in order of target and then of frequency."""

    size: int  # the number of targets
    target: Array
    senses: Array  # a table of senses; SOURCE is 0 for one that only a translation suggests
    listed: Array  # in the language's own wordnet or, if that lacks the word, in another list
    seen: Array  # its count in the user's corpus
    prior: Array  # its share of the word's uses, by the lexicon's counts

    def __post_init__(self) -> None:
        self.synset: Array = self.senses[:, SYNSET].astype(np.int64)
        self.sizes: Array = np.bincount(self.target, minlength=self.size)
        self.starts: Array = offsets(self.sizes)

    @classmethod
    def of(cls, words: list[Word]) -> "Options":
        """With a target for each word."""
        rows, parts = _TABLES.get(words, _rows)
        sizes = [len(part) // _ROW.itemsize for part in parts]
        target, prior = np.arange(len(words)).repeat(sizes), rows["prior"].copy()
        return cls(len(words), target, rows["senses"], rows["listed"], rows["seen"], prior)

    @cached_property
    def frequency(self) -> Array:
        """The prior, moved by the user's counts."""
        return (self.seen + EQUAL_AT * self.prior) / (self.total(self.seen) + EQUAL_AT)

    @cached_property
    def _sorted(self) -> tuple[Array, Array]:
        keys = self.target << 32 | self.synset
        order = keys.argsort()
        return keys[order], order

    def row_of(self, targets: Array, synsets: Array) -> Array:
        """The row that has each synset for each target, or -1."""
        found, at = find(self._sorted[0], targets << 32 | synsets)
        rows = np.full(len(targets), -1)
        rows[found] = self._sorted[1][at]
        return rows

    def rows_of(self, targets: Array) -> tuple[Array, Array]:
        """All rows of these targets, each after its place in `targets`."""
        return ranges(self.starts[targets], self.starts[targets + 1])

    def take(self, rows: Array) -> "Options":
        """`rows` are numbers, or a mask."""
        if rows.dtype == bool and len(rows := rows.nonzero()[0]) == len(self.target):
            return self
        columns = self.target, self.senses, self.listed, self.seen, self.prior
        return Options(self.size, *(column.take(rows, 0) for column in columns))

    def of_targets(self, targets: Array) -> "Options":
        """With only these targets, numbered anew."""
        owner, rows = self.rows_of(targets)
        columns = self.senses, self.listed, self.seen, self.prior
        return Options(len(targets), owner, *(column.take(rows, 0) for column in columns))

    def with_unlisted(self, lexicon: Lexicon, targets: Array, synsets: Array) -> "Options":
        """These options and more, which no list has for their words."""
        nothing = np.zeros(len(targets))
        old = self.target, self.senses, self.listed, self.seen, self.prior
        new = targets, unlisted_senses(lexicon, synsets), nothing > 0, nothing, nothing
        columns = [np.concatenate(pair) for pair in zip(old, new, strict=True)]
        order = columns[0].argsort(kind="stable")
        return Options(self.size, *(column.take(order, 0) for column in columns))

    def total(self, values: Array) -> Array:
        """For each row, the sum over its target's rows. `values` may have several such series."""
        if getattr(values, "ndim", 1) > 1:
            return self._reduced(np.add, values)
        return totals(self.target, values, self.size)[self.target]

    def peak(self, values: Array) -> Array:
        """For each row, the largest value of its target's rows."""
        return self._reduced(np.maximum, values)

    def below_peak(self, values: Array) -> Array:
        return values - self.peak(values)

    def _reduced(self, operation: np.ufunc, values: Array) -> Array:
        if not len(self.target):
            return values
        # An empty target gets a wrong value, which no row asks for.
        starts = self.starts[: self.target[-1] + 1]
        return operation.reduceat(values, starts, -1).take(self.target, -1)


def _rows(words: list[Word]) -> tuple[Array, Array]:
    tables = [word.table for word in words]
    sizes = np.array([*map(len, tables)]) // SENSE.size
    owner, place = ranges(np.zeros_like(sizes), sizes)
    rows = np.zeros(len(owner), _ROW)
    rows["senses"] = senses = senses_of(b"".join(tables))
    if any([word.seen for word in words]):  # noqa: C419
        rows["seen"] = [*chain(*(word.seen or [0] * len(word.senses) for word in words))]
    listed = np.array([word.listed for word in words])
    rows["listed"] = (place < listed[owner]) | (rows["seen"] >= 1)
    rows["prior"] = _prior(words, owner, senses, rows["listed"])
    return rows, sizes


def _prior(words: list[Word], word: Array, senses: Array, listed: Array) -> Array:
    """Smoothed counts. An English form's POS is as likely as SemCor says, and ranks break ties."""
    rank = senses[:, RANK]
    weight = np.where(
        rank > 0, senses[:, COUNT] + 2 / np.maximum(rank, 1), (senses[:, COUNT] + 1.0) ** 0.7
    )
    weight *= np.where(listed, 1, 0.5)
    classes = word * 4 + senses[:, POS]
    pos_counts = np.fromiter(chain.from_iterable([one.pos_counts for one in words]), float)
    within = weight / group_sums(classes, weight)
    weight = weight / group_sums(word, weight) + within * pos_counts[classes]
    return weight / group_sums(word, weight)
