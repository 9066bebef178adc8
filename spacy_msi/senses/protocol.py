"""What a method is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from ..arrays import Array, join, maxima, ranges, totals
from ..lexicon.text import Links, Text
from .frequencies import Frequencies
from .options import Edges, Options

_WEAKEST = 0.1


@dataclass
class Problem:
    """A Text and how its documents translate each other. It holds no gold sense."""

    text: Text
    links: Links  # between tokens, each in one direction
    beads: Array  # sentence links as token ranges; the first side is the document's first language
    frequencies: Frequencies = field(default_factory=Frequencies)

    @cached_property
    def options(self) -> Options:
        """Every sense that any word list has for each target."""
        return Options.of(self.text, self.frequencies)

    @cached_property
    def language(self) -> Array:
        """Per target: index in `text.languages`."""
        return self.text.word_lang[self.text.targets]

    @cached_property
    def english(self) -> Array:
        """Per target."""
        return np.array([lang == "en" for lang in self.text.languages], bool)[self.language]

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
        links = Links.join([links, links.flipped()])
        link, own = join(links.source, text.members)
        at, other = join(links.target[link], text.members)
        # A word that is linked to half of a multiword translates only half of it.
        keys, pair = np.unique(text.owners[own[at]] << 32 | text.owners[other], return_inverse=True)
        source, target = np.divmod(keys, 2**32)
        sizes = np.diff(text.member_starts)
        shares = totals(pair, links.probability[link[at]], len(keys)) / np.maximum(
            sizes[source], sizes[target]
        )
        direct = self._merged(source, target, np.minimum(shares, 1))
        first, second = join(direct.target, direct.source)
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
    uses_links: bool

    def __call__(self, problem: Problem) -> Ranking: ...
