"""Confidence for the methods that choose by rule: how often such a choice was right."""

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


def rule_features(problem: Problem, options: Options, choice: Array, outcome: Array) -> Array:
    """A column for each target that has a choice."""
    targets = (choice >= 0).nonzero()[0]
    rows = choice[targets]
    share = (options.prior / options.total(options.prior))[rows]
    size = np.diff(options.starts)[targets]
    tagged = problem.text.per_word(lambda word: word.pos >= 0)[problem.text.targets[targets]]
    kinds = [outcome[targets] == name for name in OUTCOMES[1:]]
    return np.array(
        [share, np.log(size), size == 1, problem.english[targets], tagged, *kinds], float
    )


def rank_by_rule(problem: Problem, options: Options, choice: Array, outcome: Array) -> Ranking:
    """The choice gets its confidence, and the other options share the rest by their frequency."""
    features = rule_features(problem, options, choice, outcome)
    confidence = np.zeros(options.size)
    confidence[choice >= 0] = sigmoid(Network.from_arrays(bundled("rules"), "0")(features))
    rest = options.prior.copy()
    rest[choice[choice >= 0]] = 0
    probability = rest / (options.total(rest) + 0.05) * (1 - confidence[options.target])
    probability[choice[choice >= 0]] = confidence[choice >= 0]
    return Ranking(options, probability, choice, outcome)
