"""What a method is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Array, find, firsts, join, maxima, ranges, totals
from ..lexicon.text import Links, Text
from ..lexicon.words import Word
from .frequencies import Frequencies
from .options import Edges, Options

_WEAKEST = 0.1
_PASSED_ON = 8


class Known(NamedTuple):
    """The senses of the side that `projection` carries them from."""

    side: Array  # per target: whether it is on that side
    target: Array  # with `synset` and `confidence`: each sense
    synset: Array
    confidence: Array

    def take(self, targets: Array) -> "Known":
        """For some sorted targets, numbered anew."""
        rows, at = find(targets, self.target)
        return Known(self.side[targets], at, self.synset[rows], self.confidence[rows])


@dataclass
class Problem:
    """A Text and how its documents translate each other. Only `projection` is given any senses."""

    text: Text
    links: Links  # between tokens, each in one direction
    beads: Array  # sentence links as token ranges; the first side is the document's first language
    frequencies: Frequencies = field(default_factory=Frequencies)
    known: Known | None = None

    @cached_property
    def words(self) -> list[Word]:
        """Per target: its entry, with the user's counts."""
        text, words = self.text, self.text.words
        if self.frequencies.counts:
            words = [self.frequencies.counted(word, text.lexicon) for word in words]
        return [*map(words.__getitem__, text.targets.tolist())]

    @cached_property
    def sentence(self) -> Array:
        """Per target."""
        return self.text.sentence[self.text.heads]

    @cached_property
    def options(self) -> Options:
        """Every sense that any word list has for each target."""
        return Options.of(self.words)

    @cached_property
    def language(self) -> Array:
        """Per target: index in `text.languages`."""
        return self.text.word_lang[self.text.targets]

    @cached_property
    def english(self) -> Array:
        """Per target."""
        return np.array([lang == "en" for lang in self.text.languages], bool)[self.language]

    @cached_property
    def lemma(self) -> Array:
        """Per target: a number for its lemma in its language."""
        text = self.text
        return firsts([word.language_lemma for word in text.words])[text.targets]

    @cached_property
    def sentence_passage(self) -> Array:
        """Per sentence: a number that it shares with its translations."""
        sentence = self.text.sentence
        numbers = np.arange(len(self.text.sentence_starts) - 1)
        for side in (self.beads[:, :2], self.beads[:, 2:]):
            bead, own = ranges(sentence[side[:, 0]], sentence[side[:, 1] - 1] + 1)
            numbers[own] = numbers[sentence[self.beads[bead, 0]]]
        return numbers

    def edges(self, links: Links) -> Edges:
        """Links between targets, in both directions, directly or through a third language."""
        text = self.text
        if not len(links.source):
            return Edges(links.source, links.target, links.probability)
        links = Links.join([links, links.flipped()])
        link, own = join(links.source, text.members)
        at, other = join(links.target[link], text.members)
        # A word that is linked to half of a multiword translates only half of it.
        keys, pair = np.unique(text.owners[own[at]] << 32 | text.owners[other], return_inverse=True)
        source, target = np.divmod(keys, 2**32)
        sizes = text.sizes
        shares = totals(pair, links.probability[link[at]], len(keys)) / np.maximum(
            sizes[source], sizes[target]
        )
        direct = self._merged(source, target, np.minimum(shares, 1))
        # A word passes on its strongest links only, or work would grow with the pairs of languages.
        order = np.lexsort((-direct.weight.round(6), direct.source))
        strong = order[
            np.arange(len(order)) - direct.source.searchsorted(direct.source) < _PASSED_ON
        ]
        first, second = join(direct.target, direct.source[strong])
        second = strong[second]
        source, target = direct.source[first], direct.target[second]
        chained = (
            direct.weight[first]
            * direct.weight[second]
            * (self.language[source] != self.language[target])
        )
        return self._merged(*map(np.append, direct, (source, target, 0.9 * chained)))

    def _merged(self, source: Array, target: Array, weight: Array) -> Edges:
        kept = weight >= _WEAKEST
        keys, at = np.unique((source << 32 | target)[kept], return_inverse=True)
        return Edges(*np.divmod(keys, 2**32), maxima(at, weight[kept], len(keys)))


@dataclass
class Ranking:
    """A method's answer."""

    options: Options  # what it considered
    probability: Array  # per option
    choice: Array  # per target: an option, or -1
    outcome: Array  # per target: a string that says how the choice was made
    evidence: dict[str, Array] = field(default_factory=dict)  # by kind: each option's log odds


class Method(Protocol):
    """One that needs only sentence links sets `uses_translations`. One with a `check(lexicon)`
    is asked at the start, and raises if it cannot work.
    """

    uses_links: bool

    def __call__(self, problem: Problem) -> Ranking: ...
