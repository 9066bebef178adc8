"""`msi_candidates`: lemmas, multiwords and candidate senses."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from ..lexicon import load_lexicon
from . import records
from .batch import Batch
from .component import Component
from .parallel import Parallel
from .storing import fill_lemmas, store


class CandidateFinder(Component):
    """Sets `token._.synset_candidates`, and `token.lemma` where there is none."""

    def __init__(
        self, *, multiwords: bool = True, lexicon: str | None = None, wordnets: Sequence[str] = ()
    ) -> None:
        self.multiwords = multiwords
        self.lexicon = load_lexicon(lexicon, wordnets)

    def annotate(self, parallels: list[Parallel]) -> None:
        given = []
        for parallel in parallels:
            for lang, doc in parallel.docs.items():
                self.lexicon.require(lang)
                kept = [(at, target) for at, target in records.read_targets(doc) if target.given]
                given.append({tuple(tokens): target for tokens, target in kept})
                records.clear(doc, records.TARGETS)
                records.clear(doc, records.SENSES)
                for tokens, target in kept:
                    records.add([doc[at] for at in tokens], records.TARGETS, target[1:])
        batch = Batch(parallels, self.lexicon, multiwords=self.multiwords)
        text, ids = batch.text, self.lexicon.ids
        entries = [
            (word.lemma, tuple(ids[at] for at in word.candidates), False, ()) for word in text.words
        ]
        fields: list[Sequence[Any]] = [entries[word] for word in text.targets.tolist()]
        for at, (number, members) in enumerate(batch.places() if any(given) else ()):
            if own := given[number].get(members):
                fields[at] = (own.lemma or fields[at][0], fields[at][1], True, own.gold)
        store(batch, records.TARGETS, [map(itemgetter(at), fields) for at in range(4)])
        fill_lemmas(batch)
