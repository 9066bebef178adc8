"""The statistical model on one grid: two HMMs, one for each direction, trained to agree."""

from collections.abc import Iterable
from functools import partial
from operator import call

import numpy as np

from ..arrays import Array
from ..lexicon import Lexicon
from ..threads import in_threads
from .grid import Block, Grid
from .hmm import jump_usage, posteriors
from .prior import find_clues, log_prior, table_rows
from .statistics import Statistics, link_ratios
from .traits import Traits

MOST_ROUNDS = 5
_ENOUGH_CELLS = 6_000_000  # a corpus this large needs only one round
_STEP_CELLS = 1_000_000


class Model:
    """The pairs of words in some sentences, with their clues and their prior."""

    def __init__(
        self, lexicon: Lexicon, traits: Traits, vectors: Array, beads: Array, weights: Array
    ) -> None:
        self.traits = traits
        self.grid = Grid.of(beads, traits.units)
        self._cells = sum(block.pairs.size for block in self.grid.blocks)
        self.is_large = self._cells > _STEP_CELLS // 2
        jobs = [partial(self._weigh, lexicon, vectors, weights), self._index_stems]
        in_threads(call, jobs, self.is_large)

    def _weigh(self, lexicon: Lexicon, vectors: Array, weights: Array) -> None:
        a, b = self.grid.a, self.grid.b
        self.clues = find_clues(lexicon, self.traits, vectors, a, b)
        self.prior = np.exp(log_prior(table_rows(self.traits, a, b, self.clues), weights))

    def _index_stems(self) -> None:
        self._stems, self._stem_of = np.unique(self.traits.stem, return_inverse=True)
        self._a, self._b = self._stem_of[self.grid.a], self._stem_of[self.grid.b]
        pairs, self._pair_of = np.unique(self._a * len(self._stems) + self._b, return_inverse=True)
        first, second = np.divmod(pairs, len(self._stems))
        self._keys = self._stems[first] << np.uint64(32) | self._stems[second]

    def counts(self, statistics: Statistics) -> list[Array]:
        """The counts of this grid's pairs of stems, source stems and target stems."""
        stems = self._stems
        return [statistics.links[self._keys], statistics.sources[stems], statistics.targets[stems]]

    def spread(self, counts: list[Array]) -> list[Array]:
        """Those counts for each pair of words."""
        return [counts[0][self._pair_of], counts[1][self._a], counts[2][self._b]]

    def ratios(self, counts: list[Array], size: float) -> Array:
        """For each pair of words, and a zero for padding."""
        return np.append(link_ratios(self.prior, *self.spread(counts), size), np.float32(0))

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
