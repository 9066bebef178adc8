"""The default method: all the evidence weighed together, in two passes."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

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
from .ranker import Cases, Ranker, log_odds, softmax, stack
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
        self._outcomes = np.array(["no_sense", self.name], object)
        import_module("scipy.sparse")  # now, so that the first long text does not wait for it

    def check(self, lexicon: Lexicon) -> None:
        load_graph(lexicon, self.syntagnet)

    def evidence(self, problem: Problem) -> Evidence:
        return Evidence(problem, self.syntagnet)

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
        found = passes(self.rankers, evidence, known)
        for ranker, features in zip(self.rankers, found.features, strict=True):
            cases = cases_of(evidence.options, stack(features), sum(known.values(), 0.0))
            if steps := -(-len(cases.sizes) // _TRAINING_BATCH):
                ranker.fit(cases.steps(_TRAINING_BATCH), steps, rate=rate)
        owner = np.arange(len(cases.sizes)).repeat(cases.sizes)
        beliefs = cases_of(evidence.options, found.beliefs[None], 0.0).features[:, 0]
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
            options, known = evidence.options, _own_counts(evidence)
            _, found, beliefs = passes(self.rankers, evidence, known)
            odds = dict(zip(self.rankers[-1].kinds, found, strict=True)) | known
            if self.syntagnet:
                ranker = _syntagnet_ranker()
                odds["syntagnet"] = log_odds([ranker], evidence.gather(beliefs, ranker.kinds))[0, 0]
                beliefs = probabilities(options, np.zeros(len(beliefs)), odds)
        choice = best(options.target, beliefs, options.size)
        outcome = self._outcomes.take(choice + 1, mode="clip")
        return Ranking(options, beliefs, choice, outcome, odds)


@cache
def _syntagnet_ranker() -> Ranker:
    return Ranker.from_arrays(bundled("syntagnet"), "0")


class Passes(NamedTuple):
    features: list[dict[str, Features]]  # what each ranker weighed
    odds: Array  # by kind of evidence and option
    beliefs: Array


def passes(rankers: Sequence[Ranker], evidence: Evidence, known: Odds) -> Passes:
    """Beliefs also count the `known` log odds.

    In a short text without linked targets, a word gains nothing from hearing what the others first
    believed. There each ranker weighs the same evidence, and their mean counts.
    """
    options, is_short = evidence.options, evidence.is_short
    features = [evidence.gather(options.prior, rankers[0].kinds)] * len(rankers)
    if np.count_nonzero(is_short) == len(is_short):
        odds = np.add.reduce(log_odds(rankers, features[0])) / len(rankers)
    else:
        found = [*log_odds(rankers[:1], features[0])]
        for at, ranker in enumerate(rankers[1:], 1):
            beliefs = probabilities(options, np.add.reduce(found[-1]), known)
            features[at] = evidence.gather(np.where(is_short, options.prior, beliefs), ranker.kinds)
            found += [*log_odds([ranker], features[at])]
        odds = (
            np.where(is_short, sum(found) / len(found), found[-1]) if is_short.any() else found[-1]
        )
    return Passes(features, odds, probabilities(options, np.add.reduce(odds), known))


def probabilities(options: Options, scores: Array, known: Odds) -> Array:
    return softmax(sum(known.values(), scores), options.target, options.size)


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
