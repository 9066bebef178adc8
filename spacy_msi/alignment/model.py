"""The statistical model on one grid: two HMMs, one for each direction, trained to agree."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from ..arrays import Array, number, ranges
from ..lexicon import Lexicon
from ..threads import in_threads, together
from .grid import Block, Grid, cell_counts
from .hmm import jump_usage, posteriors
from .prior import Clues, Meanings, find_clues, log_prior, related_pairs, table_rows
from .statistics import Statistics, link_ratios
from .traits import Traits

MOST_ROUNDS = 5
_ENOUGH_CELLS = 6_000_000  # a corpus this large needs only one round
_PAIRS_AT_ONCE = 100_000
_STEP_CELLS = 1_000_000


class Model:
    """The pairs of words in some sentences, with their clues and their prior."""

    def __init__(
        self,
        lexicon: Lexicon,
        traits: Traits,
        vectors: Callable[[], Array],
        beads: Array,
        weights: Array,
    ) -> None:
        self.traits = traits
        self._cells = int(cell_counts(beads).sum())
        self.is_large = self._cells > _STEP_CELLS // 2
        self.grid, meanings = together(
            partial(Grid.of, beads, traits.units),
            partial(self._meanings, lexicon, vectors, beads),
            self.is_large,
        )
        together(partial(self._weigh, meanings, weights), self._index_stems, self.is_large)

    def _meanings(self, lexicon: Lexicon, vectors: Callable[[], Array], beads: Array) -> Meanings:
        units = (self.traits.units[ranges(beads[:, at], beads[:, at + 1])[1]] for at in (0, 2))
        sides = (np.bincount(one, minlength=len(self.traits.stem)) > 0 for one in units)
        return Meanings(vectors(), related_pairs(lexicon, self.traits, *sides))

    def _weigh(self, meanings: Meanings, weights: Array) -> None:
        def weigh(start: int) -> tuple[Array, ...]:
            a, b = (one[start : start + _PAIRS_AT_ONCE] for one in (self.grid.a, self.grid.b))
            clues = find_clues(self.traits, meanings, a, b)
            return np.exp(log_prior(table_rows(self.traits, a, b, clues), weights)), *clues

        parts = in_threads(weigh, range(0, len(self.grid.a), _PAIRS_AT_ONCE), self.is_large)
        self.prior, *clues = map(np.concatenate, zip(*parts, strict=True))
        self.clues = Clues(*clues)

    def _index_stems(self) -> None:
        self._stems, self._stem_of = np.unique(self.traits.stem, return_inverse=True)
        self._a, self._b = (
            self._stem_of.astype(np.int32)[one] for one in (self.grid.a, self.grid.b)
        )
        pairs, self._pair_of = number(self._a * np.int64(len(self._stems)) + self._b)
        first, second = np.divmod(pairs, len(self._stems))
        self._keys = self._stems[first] << np.uint64(32) | self._stems[second]

    def counts(self, statistics: Statistics) -> list[Array]:
        """The counts of this grid's pairs of stems, source stems and target stems."""
        stems = self._stems
        return [statistics.links[self._keys], statistics.sources[stems], statistics.targets[stems]]

    def pair_counts(self, counts: list[Array], pairs: Array) -> list[Array]:
        """Those counts for some pairs of words."""
        places = self._pair_of, self._a, self._b
        return [count[place[pairs]] for count, place in zip(counts, places, strict=True)]

    def ratios(self, counts: list[Array], size: float) -> Array:
        """For each pair of words, and a zero for padding."""
        links = counts[0][self._pair_of]
        return np.append(
            link_ratios(self.prior, links, counts[1:], self._a, self._b, size), np.float32(0)
        )

    def learn(self, earlier: Statistics) -> Statistics:
        """Incremental EM: each step replaces the counts of some blocks, the short ones first."""
        steps = _steps(self.grid.blocks)
        rounds = min(-(-_ENOUGH_CELLS // self._cells), MOST_ROUNDS)
        base = self.counts(earlier)
        own = [np.zeros_like(one) for one in base]
        latest: dict[int, tuple[Array, Array]] = {}
        statistics = earlier
        for at, blocks in [*enumerate(steps)] * rounds:
            counts = [one + other for one, other in zip(base, own, strict=True)]
            ratios = self.ratios(counts, float(earlier.sources.values.sum() + own[1].sum()))
            found = in_threads(
                partial(self._expect, ratios, statistics.jumps), blocks, self.is_large
            )
            pairs, weights = (np.concatenate([one[part] for one in found]) for part in (0, 1))
            np.add.at(own[0], pairs, weights)
            if at in latest:
                np.subtract.at(own[0], *latest[at])
            else:
                own[1] += self._stem_counts(block.rows for block in blocks)
                own[2] += self._stem_counts(block.columns for block in blocks)
            latest[at] = pairs, weights
            statistics = statistics.with_jumps(np.sum([one[2] for one in found], axis=0))
        return Statistics(
            statistics.jumps,
            earlier.links.plus(self._keys, own[0]),
            earlier.sources.plus(self._stems, own[1]),
            earlier.targets.plus(self._stems, own[2]),
        )

    def _stem_counts(self, sides: Iterable[Array]) -> Array:
        tokens = np.concatenate([side[side >= 0] for side in sides])
        return np.bincount(self._stem_of[self.traits.units[tokens]], minlength=len(self._stems))

    def _expect(self, ratios: Array, jumps: Array, block: Block) -> tuple[Array, Array, Array]:
        forward, backward = both_ways(block, ratios, jumps)
        agreed = np.multiply(forward, backward, order="C").ravel()
        cells = (agreed > 0.005).nonzero()[0]
        pair, i, j = np.unravel_index(cells[agreed[cells] > 0.3], forward.shape)
        usage = [
            jump_usage(pair, j, i, (block.rows >= 0).sum(axis=1), jumps[0]),
            jump_usage(pair, i, j, (block.columns >= 0).sum(axis=1), jumps[1]),
        ]
        return self._pair_of[block.pairs.ravel()[cells]], np.sqrt(agreed[cells]), np.array(usage)


def both_ways(block: Block, ratios: Array, jumps: Array) -> tuple[Array, Array]:
    """Each cell's probability as its column's choice and as its row's."""
    cells, rows, columns = ratios[block.pairs], block.rows >= 0, block.columns >= 0
    forward = posteriors(np.ascontiguousarray(cells.transpose(2, 0, 1)), rows, columns, jumps[0])
    backward = posteriors(np.ascontiguousarray(cells.transpose(1, 0, 2)), columns, rows, jumps[1])
    return forward.transpose(1, 2, 0), backward.transpose(1, 0, 2)


def _steps(blocks: list[Block]) -> list[list[Block]]:
    """Runs of blocks that grow, since early counts change the most."""
    steps: list[list[Block]] = [[]]
    done, limit = 0, _STEP_CELLS
    for block in blocks:
        if done >= limit:
            steps.append([])
            limit = done * 2
        steps[-1].append(block)
        done += block.pairs.size
    return steps
