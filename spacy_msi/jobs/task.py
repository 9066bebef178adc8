"""What is done to one batch, in whichever process gets it."""

import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import srsly

from .. import senses
from ..alignment.statistics import Statistics
from ..lexicon.text import WEAK
from ..lexicon.words import look_up
from ..pipeline import records
from ..pipeline.aligner import Aligner
from ..pipeline.disambiguator import Disambiguator
from ..pipeline.docs import layout_mask, sentence_bounds
from ..pipeline.parallel import Pair, Parallel
from ..pipeline.sense_names import name_senses

# By language or pair of languages, how many there are of each thing.
Counts = dict[str, Counter[str]]
_PLAIN = (str, int, float, tuple, Path)


@dataclass
class Task:
    """Both steps take a batch from the spool, and give bytes that `unpack` reads."""

    component: Aligner | Disambiguator | None
    aligner: Aligner | None
    render: Callable[[Parallel], bytes]
    sense_ids: str | None
    count_senses: bool
    code: tuple[str, bytes] | None  # the name and content of the user's file
    compress: bool = False

    def settings(self) -> list[object]:
        """Its plain values and its component's, which may have been set after the config was."""
        parts = getattr(self.component, "method", None), getattr(self.aligner, "words", None)
        owners = (
            getattr(one, "__dict__", {}) for one in (self, self.component, self.aligner, *parts)
        )
        return [{key: one for key, one in own.items() if isinstance(one, _PLAIN)} for own in owners]

    def may_use_torch(self) -> bool:
        """spaCy imports PyTorch wherever it is installed, which says nothing of our own methods."""
        if not isinstance(self.component, Disambiguator):
            return False
        is_plain = type(self.component.method).__module__.rpartition(".")[0] == senses.__name__
        return "torch" in sys.modules and not is_plain

    def load(self, langs: Iterable[str]) -> None:
        """Load each language's wordnet and lemmatiser, by looking a word up."""
        if self.aligner:
            for lang in langs:
                look_up(self.aligner.lexicon, lang, "wordnet")

    def study(self, batch: bytes) -> bytes:
        """The aligner's lessons, for `read_lessons`."""
        assert self.aligner
        lessons = self.aligner.lessons(self._read(batch))
        return self._pack([(*pair, one.to_state()) for pair, one in lessons.items()])

    def finish(self, batch: bytes) -> bytes:
        """The rendered documents, their counts, and the sense frequencies if they are wanted."""
        parallels, component, found = self._read(batch), self.component, {}
        if isinstance(component, Disambiguator) and component.method.uses_links:
            for one in parallels:  # the disambiguator would keep an earlier aligner's links
                one.word_links = {p: links for p, links in one.word_links.items() if p in one.given}
        elif self.aligner and component is not self.aligner:
            self.aligner.link_sentences(parallels)
        if component:
            parallels = list(component.stream(parallels))
        if self.count_senses and isinstance(component, Disambiguator):
            found = component.sense_counts(parallels).counts
        counts = _count(parallels)
        rendered = [*map(self.render, name_senses(parallels, self.sense_ids))]
        return self._pack([rendered, counts, {key: [*one.items()] for key, one in found.items()}])

    def _read(self, batch: bytes) -> list[Parallel]:
        if self.code:
            run_code(*self.code)
        return [part() for part in srsly.pickle_loads(batch)]

    def _pack(self, value: Any) -> bytes:
        data = srsly.msgpack_dumps(value)
        return zlib.compress(data, 1) if self.compress else data

    def unpack(self, data: memoryview) -> Any:
        return srsly.msgpack_loads(zlib.decompress(data) if self.compress else data)

    def read_lessons(self, data: memoryview) -> dict[Pair, Statistics]:
        return {(a, b): Statistics.from_state(one) for a, b, one in self.unpack(data)}


@cache
def run_code(name: str, source: bytes) -> None:
    """Once in each process. A cluster's workers may not have the file."""
    exec(compile(source, name, "exec"), {"__name__": "spacy_msi_user_code", "__file__": name})


def _count(parallels: Iterable[Parallel]) -> dict[str, dict[str, int]]:
    counts: Counts = {}
    for parallel in parallels:
        for lang, doc in parallel.docs.items():
            counts.setdefault(lang, Counter()).update(
                sentences=len(sentence_bounds(doc)) - 1,
                words=int((~layout_mask(doc)).sum()),
                senses=sum(bool(one[2]) for one in records.first_entries(doc, records.SENSES)),
            )
        for (a, b), links in parallel.word_links.items():
            if (a, b) in parallel.sentence_links or a == parallel.first:
                found = {"sentence links": len(parallel.sentence_links.get((a, b), ()))}
                found["word links"] = int((links.grade > WEAK).sum())
                counts.setdefault(f"{a}-{b}", Counter()).update(found)
    return {name: dict(one) for name, one in counts.items()}
