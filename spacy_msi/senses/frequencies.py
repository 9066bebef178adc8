"""Sense frequencies from a user's own corpus."""

from dataclasses import dataclass, field

from ..lexicon.spelling import lookup_key, normalise
from ..lexicon.words import Word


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


def _key(lang: str, lemma: str) -> str:
    return f"{lang} {lookup_key(normalise(lemma))}"
