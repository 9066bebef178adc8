"""The evidence of the sentence and the topic, from the synsets' vectors."""

import numpy as np

from ..arrays import FEW, Array, labels, number, offsets, summing
from ..lexicon import Lexicon
from ..lexicon.vectors import dot_rows, synset_vectors, unit_rows
from .options import Features, Options
from .protocol import Problem

TOPIC_SENTENCES = 80
_STEPS = np.array([-2, -1, 1, 2])
# A target has three contexts: its nearest words, its sentence without itself, and its topic
# without its lemma. These are their terms, with the context and the weight of each.
_CONTEXT = np.array([0, 0, 0, 0, 1, 1, 2, 2])
_WEIGHT = np.array([1, 2, 2, 1, 1, -1, 1, -1], np.float32)


class Space:
    """The options' vectors."""

    def __init__(self, lexicon: Lexicon, options: Options) -> None:
        self.options, synsets = options, options.synset
        synsets, self._row = (
            number(synsets.copy()) if len(synsets) > FEW else (synsets, np.arange(len(synsets)))
        )
        self._vectors = synset_vectors(lexicon, synsets)

    def blend(self, weights: Array) -> Array:
        """For each target, the vectors of its weightier options as one."""
        options, shape = self.options, (self.options.size, len(self._vectors))
        sums = summing(options.target, self._row, np.rint(weights * 8.0), shape)
        return unit_rows(sums @ self._vectors)

    def cosines(self, contexts: Array) -> Array:
        """Each option's closeness to its target's contexts, of which there may be several."""
        return dot_rows(self._vectors, self._row, contexts, self.options.target).T


class Surroundings:
    """Which targets make up each one's contexts. It stays the same from pass to pass."""

    def __init__(self, problem: Problem, space: Space, telling: Array) -> None:
        """`telling` has, for each option, its target's weight in a context."""
        self.space, options = space, space.options
        size, target, sentence = options.size, options.target, problem.sentence
        topic, own = _topics(problem), np.arange(size)
        group = labels(topic << 32 | problem.lemma)
        # Sums come in two steps. First for each target, lemma in a topic, sentence and topic.
        sentences = 2 * size + int(sentence[-1]) + 1
        count = sentences + int(topic[-1]) + 1
        pools = np.array([own, group + size, sentence + 2 * size, topic + sentences])
        weights = np.zeros((4, size), np.float32)
        weights[:, target] = telling
        self._pools = summing(own.repeat(4), pools.T.ravel(), weights.T.ravel(), (size, count)).T
        near = own[:, None] + _STEPS
        terms = np.concatenate([near % size, pools.take((2, 0, 3, 1), 0).T], 1)
        weights = _WEIGHT[None].repeat(size, 0)
        weights[:, :4] *= (
            np.concatenate([sentence, (-1, -1)]).take(near, mode="wrap") == sentence[:, None]
        )
        rows = own[:, None] * 3 + _CONTEXT
        self._contexts = summing(rows.ravel(), terms.ravel(), weights.ravel(), (3 * size, count))

        group, topic = group[target], topic[target]
        self._same_lemma = labels(group << 17 | options.synset)
        self._same_topic = labels(topic << 17 | options.synset)
        self._uses = np.bincount(pools[1] - size)[group]
        self._constant = np.empty((10, len(target)), np.float32)
        self._constant[6] = np.log1p(np.bincount(pools[3] - sentences))[topic] / 5
        self._constant[8] = np.log(self._uses) / 2
        self._others = self._uses - 0.5

    def features(self, beliefs: Array, vectors: Array) -> Features:
        """Closeness to the three contexts, each as it is and below the best; then how long the
        topic is, and what this lemma and all others mean elsewhere in it."""
        contexts = unit_rows(self._contexts @ (self._pools @ vectors))
        found = self.space.cosines(contexts.reshape(len(vectors), 3, -1))
        features = self._constant.copy()
        features[0:6:2] = found + found
        features[1:6:2] = 3 * self.space.options.below_peak(found)
        same_lemma = np.bincount(self._same_lemma, beliefs)[self._same_lemma]
        same_topic = np.bincount(self._same_topic, beliefs)[self._same_topic]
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
