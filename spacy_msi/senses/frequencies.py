"""Sense frequencies from a user's own corpus."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from ..lexicon.spelling import lookup_key, normalise
from ..lexicon.store import SYNSET, Lexicon
from ..lexicon.words import Word, unlisted_senses
from ..memo import CACHED_WORDS


@dataclass
class Frequencies:
    """By language and lemma, the count of each synset. Counts from untagged text are fractions."""

    counts: dict[str, dict[int, float]] = field(default_factory=dict)

    def add(self, lang: str, lemma: str, synset: int, count: float) -> None:
        senses = self.counts.setdefault(_key(lang, lemma), {})
        senses[synset] = senses.get(synset, 0.0) + count

    def plus(self, other: "Frequencies", factor: float = 1) -> "Frequencies":
        counts = dict(self.counts)
        for key, added in other.counts.items():
            own = counts.get(key, {})
            summed = {at: own.get(at, 0) + factor * added.get(at, 0) for at in own | added}
            counts[key] = {at: count for at, count in summed.items() if count > 1e-6}
        return Frequencies(counts)

    def of(self, word: Word) -> dict[int, float]:
        return self.counts.get(_key(word.lang, word.lemma), {})

    def counted(self, word: Word, lexicon: Lexicon) -> Word:
        """The same word with its counts, and with the senses that only the user's corpus has."""
        counts = self.of(word)
        return _counted(word, lexicon, tuple(counts.items())) if counts else word


@lru_cache(CACHED_WORDS)
def _counted(word: Word, lexicon: Lexicon, pairs: tuple[tuple[int, float], ...]) -> Word:
    known, counts = word.senses[:, SYNSET].tolist(), dict(pairs)
    new = [
        synset
        for synset, count in pairs
        if count >= 1 and synset not in known and word.pos in (-1, lexicon.pos[synset])
        if not word.closed
    ]
    table = word.table + unlisted_senses(lexicon, np.array(new, int)).tobytes()
    return replace(word, table=table, seen=tuple([counts.get(one, 0.0) for one in known + new]))


def _key(lang: str, lemma: str) -> str:
    return f"{lang} {lookup_key(normalise(lemma))}"
