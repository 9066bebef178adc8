"""The most frequent sense: the baseline."""

import numpy as np

from ..arrays import Array, best
from ..registry import methods
from .calibration import rank_by_rule
from .options import Options
from .protocol import Problem, Ranking


def most_frequent(options: Options) -> Array:
    """Each target's most frequent row: by the user's counts, then in the lexicon's order."""
    return best(options.target, options.seen, options.size)


@methods.register("mfs")
class MostFrequentSense:
    """WordNet's first sense for English; elsewhere the synset that SemCor has most often."""

    uses_links = False

    def __call__(self, problem: Problem) -> Ranking:
        options = problem.options.take(problem.options.listed)
        choice = most_frequent(options)
        return rank_by_rule(problem, options, choice, np.where(choice >= 0, "mfs", "no_sense"))
