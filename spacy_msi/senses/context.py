"""The evidence of the sentence and the topic, from the synsets' vectors."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import FEW, Array, Matrix, firsts, labels, number, offsets, summing
from ..lexicon import Lexicon
from ..lexicon.vectors import dot_rows, synset_vectors, unit_rows
from .options import Features, Options
from .protocol import Problem

TOPIC_SENTENCES = 80
_FEW_TARGETS = 40
_STEPS = np.array([-2, -1, 1, 2])
# A target has three contexts: its nearest words, its sentence without itself, and its topic
# without its lemma. These are their terms, with the context and the weight of each.
_CONTEXT = np.array([0, 0, 0, 0, 1, 1, 2, 2])
_WEIGHT = np.array([1, 2, 2, 1, 1, -1, 1, -1], np.float32)


class Space:
    """The options' vectors."""

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        self.options, synsets = options, options.synset
        self._row: Array = np.arange(len(synsets))
        if len(synsets) > FEW:
            synsets, self._row = number(synsets.copy())
        self._vectors = synset_vectors(lexicon, synsets)

    def blend(self, weights: Array) -> Array:
        """For each target, the vectors of its weightier options as one."""
        options, shape = self.options, (self.options.size, len(self._vectors))
        sums = summing(options.target, self._row, np.rint(weights * 8.0), shape)
        return unit_rows(sums @ self._vectors)

    def cosines(self, contexts: Array) -> Array:
        """Each option's closeness to its target's contexts, of which there may be several."""
        return dot_rows(self._vectors, self._row, contexts, self.options.target).T


class _Layout(NamedTuple):
    """Sums come in two steps: for each target, lemma, sentence and topic, and then each context."""

    pools: Matrix
    contexts: Matrix
    # Per target: numbers for its lemma and its topic, with room for a synset; and their targets.
    groups: Array
    sizes: Array


def _layout(places: Array) -> _Layout:
    """From each target's lemma (a number below that of the targets), sentence and topic."""
    lemma, sentence, topic = places
    size, own = len(lemma), np.arange(len(lemma))
    sentences = 2 * size + int(sentence[-1]) + 1
    count = sentences + int(topic[-1]) + 1
    pools = np.array([sentence + 2 * size, own, topic + sentences, lemma + size]).T
    near = own[:, None] + _STEPS
    is_near = np.concatenate([sentence, (-1, -1)]).take(near, mode="wrap") == sentence[:, None]
    terms, weights = np.concatenate([near % size, pools], 1), _WEIGHT[None].repeat(size, 0)
    weights[:, :4] *= is_near
    rows, groups = own[:, None] * 3 + _CONTEXT, pools[:, :1:-1].T
    return _Layout(
        summing(own.repeat(4), pools.ravel(), np.ones(4 * size), (size, count)).T,
        summing(rows.ravel(), terms.ravel(), weights.ravel(), (3 * size, count)),
        groups << 17,
        np.bincount(groups.ravel())[groups],
    )


@lru_cache(256)
def _short_layout(places: bytes) -> _Layout:
    """Most sentences of one length have the same."""
    return _layout(np.frombuffer(places, np.int64).reshape(3, -1))


class Surroundings:
    """Which targets make up each one's contexts. It stays the same from pass to pass."""

    def __init__(self, problem: Problem, space: Space, lemmas: Array, telling: Array) -> None:
        """For each target, `lemmas` has a hash of its lemma, and `telling` its weight."""
        self.space, self._telling, target = space, telling[:, None], space.options.target
        topic = _topics(problem)
        places = np.array([firsts((lemmas ^ topic).tolist()), problem.sentence, topic])
        layout = _short_layout(places.tobytes()) if len(topic) < _FEW_TARGETS else _layout(places)
        self._pools, self._contexts = layout.pools, layout.contexts
        self._same = labels((layout.groups.take(target, 1) | space.options.synset).ravel())
        self._uses, topics = layout.sizes.take(target, 1).astype(float)
        self._constant = np.empty((10, len(target)), np.float32)
        self._constant[6] = np.log1p(topics) / 5.0
        self._constant[8] = np.log(self._uses) / 2.0
        self._others = self._uses - 0.5

    def features(self, beliefs: Array, vectors: Array) -> Features:
        """Closeness to the three contexts, each as it is and below the best; then how long the
        topic is, and what this lemma and all others mean elsewhere in it."""
        contexts = unit_rows(self._contexts @ (self._pools @ (vectors * self._telling)))
        found = self.space.cosines(contexts.reshape(len(vectors), 3, -1))
        features = self._constant.copy()
        features[0:6:2] = found + found
        features[1:6:2] = 3 * self.space.options.below_peak(found)
        sums = np.bincount(self._same, np.concatenate([beliefs, beliefs]))[self._same]
        same_lemma, same_topic = sums[: len(beliefs)], sums[len(beliefs) :]
        features[7] = (same_lemma - self._uses * beliefs) / self._others
        features[9] = np.log1p(same_topic - same_lemma)
        return features


def _topics(problem: Problem) -> Array:
    """Per target: its stretch of its document."""
    text = problem.text
    if text.sentence[-1] < TOPIC_SENTENCES:
        return text.document[text.heads]
    document = text.document[text.sentence_starts[:-1]]
    sizes = np.bincount(document)
    parts = -(-sizes // TOPIC_SENTENCES)
    place = np.arange(len(document)) - offsets(sizes)[document]
    return (offsets(parts)[document] + place * parts[document] // sizes[document])[problem.sentence]
