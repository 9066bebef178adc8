"""Multilingual sense intersection, as in section 4.1 of Bonansinga (2019)."""

import numpy as np

from ..arrays import Array, best, changes, pick, totals
from ..errors import MsiError
from ..lexicon.store import COUNT
from ..lexicon.text import WEAK
from ..registry import methods
from .calibration import lead, rank_by_rule
from .lesk import lesk_overlaps
from .mfs import most_frequent
from .options import Edges, Options
from .protocol import Problem, Ranking

_ALL, _SHARED, _ATTESTED, _BY_LOT = range(4)


@methods.register("msi")
class SenseIntersection:
    """Keeps the senses that the linked words share, and lets frequency decide among those.

    With `tie_break="lesk"`, a sense whose Lesk overlap is ahead by `lesk_margin` comes before
    frequency. With `abstain`, frequency never decides. `seed` fixes the choice where nothing does.
    """

    uses_links = True

    def __init__(
        self,
        *,
        abstain: bool = False,
        tie_break: str = "frequency",
        lesk_margin: float = 7.0,
        seed: int = 0,
    ) -> None:
        if tie_break not in ("frequency", "lesk"):
            raise MsiError(f"msi's option tie_break is {tie_break!r}. Give frequency or lesk.")
        if not lesk_margin >= 0:
            raise MsiError(f"msi's option lesk_margin is {lesk_margin}. Give a number from 0 up.")
        self.abstain, self.tie_break = abstain, tie_break
        self.lesk_margin, self.seed = lesk_margin, seed

    def __call__(self, problem: Problem) -> Ranking:
        options = problem.options.take(problem.options.listed)
        overlap, narrowed = intersect(problem, options, shown_edges(problem))
        # The user's counts, where they have the lemma, stand in for SemCor's.
        counts = np.where(options.total(options.seen) > 0, options.seen, options.senses[:, COUNT])
        is_attested = overlap & (counts > 0)
        left, attested, counted = (
            totals(options.target, values, options.size)
            for values in (overlap, is_attested, counts > 0)
        )
        first, has_first = most_frequent(options), (counted > 0) | problem.english
        # The first rule that applies gives the outcome, and says among which rows to choose.
        rules = [
            (left == 0, "no_sense", _ALL),
            (~narrowed & (has_first | (left == 1)), "mfs", _ALL),
            (left == 1, "disambiguated_by_msi", _SHARED),
            (attested == 1, "mfs_in_overlap", _ATTESTED),
            (attested > 1, "rmfs_within_overlap", _ATTESTED),
            (has_first & pick(overlap, first, False), "mfs_in_overlap", _ALL),
            (has_first, "mfs", _ALL),
            (left > 1, "random_in_overlap", _BY_LOT),
        ]
        conditions, outcomes, ways = zip(*rules, strict=True)
        rule = np.array(conditions).argmax(axis=0)
        outcome, way, choice = np.array(outcomes, object)[rule], np.array(ways)[rule], first
        for kind, rows in ((_SHARED, overlap), (_ATTESTED, is_attested), (_BY_LOT, overlap)):
            if np.count_nonzero(own := way == kind):
                rows = (rows & own[options.target]).nonzero()[0]
                values = self._lots(problem, options) if kind == _BY_LOT else options.seen
                choice[own] = rows[best(options.target[rows], values[rows], options.size)[own]]
        by_lesk = np.zeros(options.size, bool)
        if self.tie_break == "lesk" and (left > 1).any():
            overlaps = lesk_overlaps(problem, options, overlap)
            leader = best(options.target, overlaps, options.size)
            margin = np.where(outcome == "random_in_overlap", 0, self.lesk_margin)
            by_lesk = lead(options, overlaps, leader)[1] > margin
            choice[by_lesk], outcome[by_lesk] = leader[by_lesk], "rmfs_within_overlap"
        ranking = rank_by_rule(problem, options, choice, outcome)
        # The confidence is fitted on the thesis's outcomes, so these two get their names last.
        ranking.outcome[by_lesk] = "lesk_in_overlap"
        abstains = (left > 1) & ~by_lesk & self.abstain
        ranking.choice[abstains], ranking.outcome[abstains] = -1, "abstained"
        return ranking

    def _lots(self, problem: Problem, options: Options) -> Array:
        """A random number for each row, from the seed, the synset and the word's place alone."""
        text = problem.text
        place = text.heads - text.document.searchsorted(text.document[text.heads])
        lots = (place[options.target] << 20 | options.synset).astype(np.uint64)
        for _ in range(2):
            lots = (lots + np.uint64(self.seed % 2**64)) * np.uint64(0x9E3779B97F4A7C15)
            lots ^= lots >> np.uint64(32)
        return (lots >> np.uint64(12)).astype(float)


def shown_edges(problem: Problem) -> Edges:
    """An intersection has no use for degrees of belief: a link that is shown counts in full."""
    shown = problem.links.take(problem.links.grade > WEAK)
    return problem.edges(shown._replace(probability=np.ones(len(shown.source))))


def intersect(problem: Problem, options: Options, edges: Edges) -> tuple[Array, Array]:
    """Which rows are left, and for which targets some translation had a say.

    The translations come one at a time, in their given order. One that would leave nothing is
    skipped.
    """
    overlap, narrowed = np.ones(len(options.target), bool), np.zeros(options.size, bool)
    document = problem.text.document[problem.text.heads[edges.target]]
    number = changes(edges.source << 32 | document).cumsum()
    turn = number - number[edges.source.searchsorted(edges.source)]
    for now in range(int(turn.max(initial=-1)) + 1):
        edge, rows = options.rows_of(edges.source[turn == now])
        shared = np.zeros(len(overlap), bool)
        shared[rows[options.row_of(edges.target[turn == now][edge], options.synset[rows]) >= 0]] = (
            True
        )
        some = totals(options.target, shared & overlap, options.size) > 0
        overlap &= shared | ~some[options.target]
        narrowed |= some
    return overlap, narrowed
