"""The evidence that `joint` weighs, by kind. Each kind is features with a value for each option."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, totals
from ..lexicon.closed_class import Kind
from ..lexicon.collocations import collocation_scores
from ..lexicon.graph import load_graph
from ..lexicon.syntagnet import SyntagNet
from .context import Space, Surroundings
from .lexical import BARE, LINKED, MULTIWORD, NAMED, NAMED_NAME, option_records, word_records
from .options import Features
from .pairs import pair_features
from .protocol import Problem
from .translations import Votes, open_options

SITUATION = "situation"
_FEWEST_BARE, _SHORT_DOCUMENT = 50, 100  # tokens


class Evidence:
    """`fixed` is the same on every pass. The other kinds follow what the last one believed.

    The situation says what kind of case this is. Every other kind is weighed in the light of it.
    """

    def __init__(self, problem: Problem, syntagnet: SyntagNet | None = None) -> None:
        self.problem, self.text, self.syntagnet = problem, problem.text, syntagnet
        self.edges = problem.edges(problem.links)
        self.options = options = open_options(problem, self.edges)
        self.space, records = Space(self.text.lexicon, options), option_records(problem, options)
        self.votes = Votes(problem, self.space, self.edges)
        words = word_records(problem)
        self.surroundings = Surroundings(problem, self.space, words["lemma"], words["telling"])
        self._usual = words["meaning"].astype(np.float32)
        # Per option: whether its document is short and none of its targets has a link.
        document = self.text.document[self.text.heads]
        is_short = np.bincount(self.text.document) <= _SHORT_DOCUMENT
        is_short[document[self.edges.source]] = False
        self.is_short: Array = is_short[document][options.target]
        self.fixed = {
            SITUATION: self._situation(records),
            "frequency": self._frequency(records),
            "collocations": self._collocations(records),
        }

    def gather(self, beliefs: Array, kinds: Sequence[str]) -> dict[str, Features]:
        """The situation, and these kinds. "syntagnet" is a step of its own, and comes alone."""
        found = self.fixed.copy()
        if "syntagnet" in kinds:
            pairs = load_graph(self.text.lexicon, self.syntagnet).pairs
            found["syntagnet"] = pair_features(self.problem, self.options, beliefs, pairs)
        else:
            vectors = self._usual if beliefs is self.options.prior else self.space.blend(beliefs)
            around = self.surroundings.features(beliefs, vectors)
            found["sentence"], found["topic"] = around[:4], around[4:]
            found["translations"] = self.votes.linked(beliefs, vectors)
            found["translated sentence"] = self.votes.passage(beliefs)
        return {kind: found[kind] for kind in (SITUATION, *kinds)}

    def _situation(self, records: Array) -> Features:
        features, text, options = records["situation"].T.copy(), self.text, self.options
        if len(self.edges.source):
            linked = totals(self.edges.source, self.edges.weight, options.size)
            features[LINKED] = np.log1p(linked)[options.target]
        if len(text.tokens) > _FEWEST_BARE:
            # Some corpora give only their content words.
            words = np.bincount(text.document)
            function_words = totals(text.document, text.kinds[text.tokens] > Kind.OPEN, len(words))
            bare = (function_words < 0.1 * words) & (words > _FEWEST_BARE)
            features[BARE] = bare[text.document[text.heads]][options.target]
        return features

    def _frequency(self, records: Array) -> Features:
        features, text, target = records["frequency"].T.copy(), self.text, self.options.target
        opens = text.opens[text.heads][target]
        misleading = (records["by_capital"] & opens).nonzero()[0]
        features[NAMED, misleading] = features[NAMED_NAME, misleading] = 0
        if len(text.members) > len(text.targets):
            features[MULTIWORD] = (text.sizes > 1)[target]
        return features

    def _collocations(self, records: Array) -> Features:
        options, prior = self.options, self.options.prior
        scores = np.zeros((4, len(prior)))
        if len(rows := records["is_rivalled"].nonzero()[0]):
            hashes = records["hashes"].take(rows, 0)
            scores[:3, rows] = collocation_scores(self.text, options.target[rows], hashes)
        odds = scores[3] = np.exp(scores[0] + scores[1] + scores[2])
        means = options.total(scores * prior)
        scores -= means
        scores[3] = odds * prior / (means[3] + 1e-9) - prior
        return scores.astype(np.float32)
