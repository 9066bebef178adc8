"""SyntagRank: word-to-word Personalized PageRank, with SyntagNet where the user supplies it."""

import numpy as np

from ..arrays import Array, best, matrix, neighbours
from ..lexicon import Lexicon
from ..lexicon.graph import Graph, load_graph
from ..lexicon.syntagnet import read_syntagnet
from ..registry import methods
from .calibration import Decision, lead
from .protocol import Problem, Ranking
from .walks import Walker, walker

TOLERANCE = 3e-4
WINDOW = 20  # content words on each side
_OTHER_SENTENCE = 0.25  # the weight of a word beyond the target's sentence
# Powers of a sense's frequency, and of its degree, which PageRank alone would favour too much.
_FREQUENCY, _DEGREE = 0.8, -0.4


@methods.register("syntagrank")
class SyntagRank:
    """Each word takes the sense that walks from the words around it reach most often.

    `syntagnet` is a file of sense pairs to add to the graph.
    """

    uses_links = False

    def __init__(self, *, syntagnet: str | None = None) -> None:
        self.syntagnet = read_syntagnet(syntagnet)

    def check(self, lexicon: Lexicon) -> Graph:
        return load_graph(lexicon, self.syntagnet)

    def __call__(self, problem: Problem) -> Ranking:
        return self.decide(problem).ranking("syntagrank")

    def decide(self, problem: Problem) -> Decision:
        options, walks = problem.options, walker(self.check(problem.text.lexicon))
        ranks = _context_ranks(problem, walks)
        pagerank = np.log(ranks + 1e-12) + _DEGREE * np.log(walks.degree[options.synset])
        evidence = {
            "frequency": _FREQUENCY * np.log(options.frequency),
            "pagerank": pagerank * (options.total(ranks) > 0),  # a lone word has no walks
        }
        odds = np.exp(evidence["frequency"] + evidence["pagerank"])
        shares = odds / options.total(odds)
        choice = best(options.target, shares.round(9), options.size)
        outcome = np.where(choice >= 0, "syntagrank", "no_sense")
        return Decision(
            problem, options, choice, outcome, lead(options, shares, choice), shares, evidence
        )


def _context_ranks(problem: Problem, walks: Walker) -> Array:
    """Each option's PageRank from the words around its target.

    PageRank is linear in where it starts, so one vector for each word serves all its contexts.
    """
    text, options = problem.text, problem.options
    _, first, word = np.unique(text.targets, return_index=True, return_inverse=True)
    owner, rows = options.rows_of(first)
    places = owner.astype(np.int32), options.synset[rows].astype(np.int32)
    starts = matrix((options.frequency[rows], places), (len(first), len(walks.degree)))
    ranks = walks.ranks(starts, TOLERANCE)
    # What was too little to push would spread over the whole graph.
    unpushed = starts.sum(axis=1) - ranks.sum(axis=1)
    background = walks.degree[options.synset] / walks.degree.sum()
    document, sentence, lemma = text.document[text.heads], problem.sentence, problem.lemma
    result = np.zeros(len(options.target))
    for step, other, is_near in neighbours(document, WINDOW) if len(options.target) else ():
        weight = np.where(sentence[other] == sentence, 1, _OTHER_SENTENCE) / abs(step) ** 0.5
        weight *= is_near & (lemma[other] != lemma)
        source = word[other][options.target]
        reached = ranks[source, options.synset] + unpushed[source] * background
        result += reached * weight[options.target]
    return result
