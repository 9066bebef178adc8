"""Senses carried over word links from a tagged text, as in MultiSemCor."""

import numpy as np

from ..arrays import Array, best, group_sums, join, totals
from ..lexicon import language_code
from ..lexicon.store import POS
from ..registry import methods
from .calibration import Decision
from .protocol import Known, Problem, Ranking

_SURE = 0.6  # the link that it takes to give a word a sense which no list has for it
_PART = 0.25  # the link that makes a word a part of a phrase


@methods.register("projection")
class Projection:
    """`source` is the language whose senses are carried; by default the first that has any."""

    uses_links = True

    def __init__(self, *, source: str | None = None) -> None:
        self.source = source and language_code(source)

    def __call__(self, problem: Problem) -> Ranking:
        return self.decide(problem).ranking("projection")

    def decide(self, problem: Problem) -> Decision:
        known, lexicon = problem.known, problem.text.lexicon
        assert known is not None
        origin, outcome, clues = _carried(problem, known)
        targets = (origin >= 0).nonzero()[0]
        synsets = known.synset[origin[targets]]
        new = problem.options.row_of(targets, synsets) < 0
        options = problem.options.with_unlisted(lexicon, targets[new], synsets[new])
        choice = np.full(options.size, -1)
        choice[targets] = options.row_of(targets, synsets)
        # A carried sense is no surer than it was at its source.
        ceiling = np.append(known.confidence, 1)[origin]
        return Decision(problem, options, choice, outcome, clues, options.prior, ceiling=ceiling)


def _carried(problem: Problem, known: Known) -> tuple[Array, Array, list[Array]]:
    """Per target: the known sense that it takes or -1, its outcome, and how sure that is."""
    text, options = problem.text, problem.options
    edges = problem.edges(problem.links)
    origin, edge = join(known.target, edges.source)
    target, weight, synset = edges.target[edge], edges.weight[edge], known.synset[origin]
    listed = options.row_of(target, synset) >= 0

    pos = text.lexicon.pos[synset]
    has_pos = (
        totals(options.target * 4 + options.senses[:, POS], options.prior, 4 * options.size) > 0
    )
    given = text.per_word(lambda word: word.pos)[text.targets[target]]
    unknown = options.sizes[target] == 0
    same_pos = has_pos[target * 4 + pos] | (unknown & ((given < 0) | (given == pos)))
    # One word that is translated by several, none of which has its sense: a lexical gap.
    phrase = origin * len(text.languages) + problem.language[target]
    parts, units = (group_sums(phrase, one) for one in (weight > _PART, listed))
    is_free = (parts > 1) & (weight > _PART) & (units == 0)
    closed = text.per_word(lambda word: word.closed, bool)[text.targets[target]]
    fits = listed | (same_pos & (weight > _SURE) & ~is_free & (units == 0) & ~closed)

    winner = best(target, (2 * fits + weight + 0.5 * listed).round(9), options.size)
    fit, free, linked, alike = (
        np.append(one, False)[winner] for one in (fits, is_free, weight > _SURE, same_pos)
    )
    rules = {
        "source": known.side,
        "projected": fit,
        "free_phrase": free | (linked & alike),
        "other_pos": linked,
    }
    outcome = np.select(list(rules.values()), list(rules), "unlinked")
    rivals = np.log(np.maximum(totals(target, fits, options.size), 1))
    clues = [*(np.append(one, 0)[winner] for one in (weight, listed, unknown)), rivals]
    return np.where(outcome == "projected", np.append(origin, -1)[winner], -1), outcome, clues
