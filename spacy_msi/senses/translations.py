"""The evidence of a word's translations."""

from functools import cached_property

import numpy as np

from ..arrays import Array, group_sums, labels, pick, totals
from ..lexicon.store import POS, SOURCE, WIKTIONARY
from ..lexicon.vectors import add_rows
from .context import Space
from .options import Edges, Features, Options
from .protocol import Problem

_BORROWED_FROM_ENGLISH, _BORROWED_FROM_OTHERS = 16, 3


def open_options(problem: Problem, edges: Edges) -> Options:
    """Add the senses of a word's translations: only WordNet itself is near complete."""
    options, text = problem.options, problem.text
    if not len(edges.source):
        return options
    pos = text.per_word(lambda word: word.pos)[text.targets]
    is_open = ~text.per_word(lambda word: word.closed, bool)[text.targets] & ~problem.english
    needed = np.where(text.sizes[edges.target] > 1, 0.55, 0.2)
    source, other = (one[is_open[edges.source] & (edges.weight > needed)] for one in edges[:2])
    edge, rows = options.rows_of(other)
    target, other = source[edge], other[edge]
    limit = np.where(problem.english[other], _BORROWED_FROM_ENGLISH, _BORROWED_FROM_OTHERS)
    wanted = (rows - options.starts[other] < limit) & options.listed[rows]
    wanted &= (pos[target] < 0) | (pos[target] == options.senses[rows, POS])
    target, rows = target[wanted], rows[wanted]
    first = np.unique(target << 32 | options.synset[rows], return_index=True)[1]
    first = first[options.row_of(target[first], options.synset[rows[first]]) < 0]
    if not len(first):
        return options
    return options.with_unlisted(text.lexicon, target[first], options.synset[rows[first]])


def _synonyms(problem: Problem, languages: Array, synsets: Array) -> Array:
    """How many lemmas each language has for each synset."""
    lexicon, counts = problem.text.lexicon, np.zeros(len(synsets))
    for at, lang in enumerate(problem.text.languages):
        own = (languages == at).nonzero()[0]
        counts[own] = lexicon.wordnet(lang).synset_sizes[synsets[own]]
    return counts


class Votes:
    """A vote is an option with a word that is linked to its target.

    English and the other languages are tallied apart, each as something between sum and mean.
    """

    def __init__(self, problem: Problem, space: Space, edges: Edges) -> None:
        self.problem, self.space, self.options, self.edges = problem, space, space.options, edges
        options = space.options
        self._silence = np.zeros((20, len(options.target)), np.float32)
        if len(edges.source):
            edge, self._rows = options.rows_of(edges.source)
            self._voter = edges.target[edge]
            self._theirs = options.row_of(self._voter, options.synset[self._rows])  # or -1
            self._side = edges.source * 2 + ~problem.english[edges.target]  # per edge
            self._share = edges.weight / np.sqrt(
                np.maximum(group_sums(self._side, edges.weight), 1)
            )
            self._slot = self._rows + len(options.target) * (self._side & 1)[edge]
            self._weight = self._share[edge]

    def _tally(self, *votes: Array) -> Array:
        size = len(self.options.target)
        sums = [totals(self._slot, self._weight * vote, 2 * size) for vote in votes]
        return np.concatenate(sums).reshape(-1, size)

    @cached_property
    def _listings(self) -> Features:
        """A word with many senses has a weak vote, and a gap in a wordnet is no veto."""
        options, voter = self.options, self._voter
        sources = options.senses[:, SOURCE]
        source = pick(sources, self._theirs)
        senses = totals(options.target, sources > 0, options.size)[voter]
        lemmas = _synonyms(self.problem, self.problem.language[voter], options.synset[self._rows])
        tallies = self._tally(
            senses > 0,
            source > 0,
            source & WIKTIONARY > 0,
            (source > 0) / np.sqrt(np.maximum(senses, 1)),
            pick(np.sqrt(options.prior), self._theirs),
            (source == 0) & (senses > 0) & (lemmas > 0),
        )
        return np.concatenate([tallies, options.below_peak(tallies[2:4])], dtype=np.float32)

    def linked(self, beliefs: Array, vectors: Array) -> Features:
        """What the linked words' lists have, what those words believe of the same synset, and how
        close their meanings are. `vectors` has each target's meaning."""
        if not len(self.edges.source):
            return self._silence
        shared, order = pick(beliefs, self._theirs), self._side.argsort(kind="stable")
        size, others = self.options.size, self.edges.target[order]
        linked = add_rows(self._side[order], vectors, 2 * size, others, self._share[order])
        closeness = self.space.cosines(np.rint(linked, out=linked).reshape(size, 2, -1))
        found = self._tally(shared, np.sqrt(shared)), 2 * self.options.below_peak(closeness)
        return np.concatenate([self._listings, *found], dtype=np.float32)

    @cached_property
    def _same_synset(self) -> tuple[Array, Array]:
        """Per option: a label for its synset in its passage, and one for that in its language."""
        options, problem = self.options, self.problem
        passage = problem.sentence_passage[problem.sentence]
        every = labels(passage[options.target] << 17 | options.synset)
        return every, labels(every * len(problem.text.languages) + problem.language[options.target])

    def passage(self, beliefs: Array) -> Features:
        """Whether the synset is anywhere in the sentence's translations, linked or not."""
        if not len(self.problem.beads):
            return self._silence[:2]
        every, own = self._same_synset
        found = [
            np.log1p(np.maximum(group_sums(every, values) - group_sums(own, values), 0))
            for values in (self.options.senses[:, SOURCE] > 0, beliefs)
        ]
        return np.array(found, np.float32)
