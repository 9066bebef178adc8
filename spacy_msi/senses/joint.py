"""The default method: all the evidence weighed together, in two passes."""

from collections.abc import Callable, Iterator
from importlib import import_module

import numpy as np

from ..arrays import Array, best, totals
from ..lexicon import Lexicon
from ..lexicon.graph import load_graph
from ..lexicon.store import COUNT
from ..lexicon.syntagnet import read_syntagnet
from ..registry import methods
from .evidence import Evidence
from .options import EQUAL_AT, Features, Options
from .protocol import Problem, Ranking
from .ranker import Cases, Ranker, softmax, stack
from .weights import bundled

Odds = dict[str, Array]  # by kind of evidence: each option's log odds

PASSES = 2
_TRAINING_BATCH = 64
_OWN_COUNTS_WEIGHT = 0.7


@methods.register("joint")
class Joint:
    """A translation is a vote, and never a veto. The second pass sees what the first believed.

    `syntagnet` is a file of sense pairs, which a last step weighs.
    """

    uses_links = True
    name = "joint"

    def __init__(self, *, syntagnet: str | None = None) -> None:
        self.syntagnet = read_syntagnet(syntagnet)
        self.restore(bundled(self.name))
        import_module("scipy.sparse")  # now, so that the first long text does not wait for it

    def check(self, lexicon: Lexicon) -> None:
        load_graph(lexicon, self.syntagnet)

    def evidence(self, problem: Problem) -> Evidence:
        return Evidence(problem, self.syntagnet)

    def passes(
        self, evidence: Evidence, known: Odds
    ) -> Iterator[tuple[dict[str, Features], Odds, Array]]:
        """For each pass: its features, its log odds with the `known` ones, and its beliefs."""
        beliefs = evidence.options.prior
        for ranker in self.rankers:
            features = evidence.gather(beliefs, ranker.kinds)
            odds, beliefs = weigh(ranker, features, evidence.options, known)
            yield features, odds, beliefs

    def update(
        self,
        problem: Problem,
        cases_of: Callable[[Options, Array, Array | float], Cases],
        rate: float,
    ) -> float:
        """One round of training from the present weights. Returns the loss before it."""
        if not len(problem.options.target):
            return 0.0
        evidence = self.evidence(problem)
        known = _own_counts(evidence)
        passes = list(self.passes(evidence, known))
        for ranker, (features, _, _) in zip(self.rankers, passes, strict=True):
            cases = cases_of(evidence.options, stack(features), sum(known.values(), 0.0))
            if steps := -(-len(cases.sizes) // _TRAINING_BATCH):
                ranker.fit(cases.steps(_TRAINING_BATCH), steps, rate=rate)
        owner = np.arange(len(cases.sizes)).repeat(cases.sizes)
        beliefs = cases_of(evidence.options, passes[-1][2][None], 0.0).features[:, 0]
        return float(-np.log(np.bincount(owner, beliefs * cases.right) + 0.01).sum())

    def state(self) -> dict[str, Array]:
        parts = (ranker.to_arrays(str(at)) for at, ranker in enumerate(self.rankers))
        return {key: one for part in parts for key, one in part.items()}

    def restore(self, arrays: dict[str, Array]) -> None:
        self.rankers = [Ranker.from_arrays(arrays, str(at)) for at in range(PASSES)]

    def __call__(self, problem: Problem) -> Ranking:
        options, odds, beliefs = problem.options, Odds(), np.zeros(0)
        if len(options.target):
            evidence = self.evidence(problem)
            options = evidence.options
            *_, (_, odds, beliefs) = self.passes(evidence, _own_counts(evidence))
            if self.syntagnet:
                ranker = Ranker.from_arrays(bundled("syntagnet"), "0")
                odds, beliefs = weigh(ranker, evidence.gather(beliefs, ranker.kinds), options, odds)
        choice = best(options.target, beliefs, options.size)
        outcome = np.array(["no_sense", self.name], object).take(choice + 1, mode="clip")
        return Ranking(options, beliefs, choice, outcome, odds)


def weigh(
    ranker: Ranker, features: dict[str, Features], options: Options, known: Odds
) -> tuple[Odds, Array]:
    """The ranker's log odds with the `known` ones, and the probabilities that they all give."""
    found = ranker.log_odds(features)
    scores = sum(known.values(), np.add.reduce(found))
    odds = dict(zip(ranker.kinds, found, strict=True)) | known
    return odds, softmax(scores, options.target, options.size)


def _own_counts(evidence: Evidence) -> Odds:
    """How far the user's corpus moves each option from the lexicon's prior, in log odds.

    It counts for less against many uses in SemCor, and for half where a translation has a say.
    """
    options, edges = evidence.options, evidence.edges
    if not np.count_nonzero(options.seen):
        return {}
    english = evidence.problem.english[options.target]
    prior, uses = (
        options.prior + 0.02,
        EQUAL_AT + english * options.total(options.senses[:, COUNT]),
    )
    updated = (options.seen + uses * prior) / (options.total(options.seen) + uses)
    linked = np.minimum(totals(edges.source, edges.weight, options.size), 1)[options.target]
    return {"own counts": _OWN_COUNTS_WEIGHT * np.log(updated / prior) / (1 + linked)}
