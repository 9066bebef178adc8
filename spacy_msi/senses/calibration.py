"""Confidence for the methods that choose by rule: how often such a choice was right."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..arrays import Array
from ..network import Network, sigmoid
from .options import Options
from .protocol import Problem, Ranking
from .weights import bundled

OUTCOMES = (
    "no_sense",
    "mfs",
    "disambiguated_by_msi",
    "mfs_in_overlap",
    "rmfs_within_overlap",
    "random_in_overlap",
)


@dataclass
class Decision:
    """A method's answer before it has a confidence."""

    problem: Problem
    options: Options
    choice: Array
    outcome: Array
    clues: Sequence[Array]  # per target: what the method knows of how sure its choice is
    weights: Array  # per option: how the others share what the choice leaves
    evidence: dict[str, Array] = field(default_factory=dict)
    ceiling: Array | float = 1.0  # per target: a factor on its confidence

    def features(self) -> Array:
        """A column for each target that has a choice."""
        problem, options = self.problem, self.options
        targets = (self.choice >= 0).nonzero()[0]
        share = (options.prior / (options.total(options.prior) + 1e-12))[self.choice[targets]]
        size = options.sizes[targets]
        tagged = problem.text.per_word(lambda word: word.pos >= 0)[problem.text.targets[targets]]
        general = [share, np.log(size), size == 1, problem.english[targets], tagged]
        return np.array([*general, *(clue[targets] for clue in self.clues)], float)

    def ranking(self, network: str) -> Ranking:
        """With the confidence that the bundled weights of this name give."""
        options, chosen = self.options, self.choice >= 0
        confidence = np.zeros(options.size)
        confidence[chosen] = sigmoid(_network(network)(self.features()))
        confidence *= self.ceiling
        rest = self.weights.copy()
        rest[self.choice[chosen]] = 0
        probability = rest / (options.total(rest) + 0.05) * (1 - confidence[options.target])
        probability[self.choice[chosen]] = confidence[chosen]
        return Ranking(options, probability, self.choice, self.outcome, self.evidence)


@cache
def _network(name: str) -> Network:
    return Network.from_arrays(bundled(name), "0")


def by_rule(problem: Problem, options: Options, choice: Array, outcome: Array) -> Decision:
    """For `mfs` and `msi`, whose outcomes say how sure they are."""
    clues = [outcome == name for name in OUTCOMES[1:]]
    return Decision(problem, options, choice, outcome, clues, options.prior)


def rank_by_rule(problem: Problem, options: Options, choice: Array, outcome: Array) -> Ranking:
    return by_rule(problem, options, choice, outcome).ranking("rules")


def lead(options: Options, shares: Array, choice: Array) -> list[Array]:
    """Two clues: the share of each choice, and how far it is ahead of the next best."""
    own, others = np.append(shares, 0)[choice], shares.copy()
    others[choice[choice >= 0]] = 0
    return [own, own - np.append(options.peak(others), 0)[choice]]
