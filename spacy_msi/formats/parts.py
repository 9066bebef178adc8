"""A corpus as pieces of work that can go to other processes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import srsly
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..pipeline import records
from ..pipeline.parallel import Parallel
from .files import Options, Source

# Lines are cut into Docs of at most these sizes. Context does not reach across a cut.
DOC_LINES = 1000
DOC_CHARACTERS = 600_000
SPACY_WORDNET = "wordnet"  # its extension

T = TypeVar("T")


@dataclass(frozen=True)
class Loose:
    """What a Part in one language was made of, so that its document can be cut in other places."""

    items: Sequence[Any]  # its sentences
    text: Callable[[Any], str]
    part: Callable[[Sequence[Any]], "Part"]  # makes one of any run of the document's items
    ids: Sequence[str]
    goes_on: bool  # whether the next Part is of the same document


@dataclass(frozen=True)
class Part:
    """One Parallel that is still to be made. It pickles, opens no file, and is cheap to get."""

    make: Callable[[], Parallel]
    langs: tuple[str, ...]
    size: int  # roughly, the characters of text in all its languages
    lines: int | None = None  # for line-aligned text, how many
    blank_end: int = 0  # and how many of the last are blank
    loose: Loose | None = None  # only on its way from a reader to the corpus

    def __call__(self) -> Parallel:
        return self.make()

    @classmethod
    def of(cls, found: "Parallel | Part") -> "Part":
        if isinstance(found, Part):
            return found
        size = sum(doc[-1].idx + len(doc[-1]) for doc in found.docs.values() if len(doc))
        return cls(_Ready(found), tuple(found.docs), size)


@dataclass(frozen=True)
class _Ready:
    parallel: Parallel

    def __call__(self) -> Parallel:
        return self.parallel

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled Doc would take its whole Vocab along.
        return _Frozen, (freeze(self.parallel),)


@dataclass(frozen=True)
class _Frozen:
    data: bytes

    def __call__(self) -> Parallel:
        return thaw(self.data)


@contextmanager
def storable(parallel: Parallel) -> Iterator[Doc]:
    """The packed Doc, for a while without spacy-wordnet's objects, which msgpack cannot hold."""
    doc = parallel.pack()
    aside = {key: doc.user_data.pop(key) for key in records.keys(doc, SPACY_WORDNET)}
    try:
        yield doc
    finally:
        doc.user_data.update(aside)


def freeze(parallel: Parallel) -> bytes:
    with storable(parallel) as doc:
        fields = doc.to_dict()
        # spaCy lists them from a set, in another order on each run.
        return srsly.msgpack_dumps(fields | {"strings": sorted(fields["strings"])})


def thaw(data: bytes) -> Parallel:
    return Parallel.unpack(Doc(Vocab()).from_bytes(data))


@dataclass(frozen=True)
class JointReader:
    """A reader for a format whose files belong together, so that it takes them all at once."""

    read: Callable[[Sequence[Source], Options], Iterable[Part]]

    def __call__(self, source: Source, options: Options) -> Iterable[Part]:
        return self.read([source], options)


def runs(items: Iterable[T], size: Callable[[T], int]) -> Iterator[tuple[list[T], int]]:
    """Consecutive lines, as many as make a Doc, with their number of characters."""
    run: list[T] = []
    total = 0
    for item in items:
        run.append(item)
        total += size(item)
        if len(run) == DOC_LINES or total >= DOC_CHARACTERS:
            yield run, total
            run, total = [], 0
    if run:
        yield run, total
