"""What the components share: batching, and saving."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from operator import attrgetter
from pathlib import Path
from typing import Any, Self, TypeVar

import srsly
from spacy.tokens import Doc

from ..arrays import Array, pack_strings
from ..errors import check_version
from ..lexicon import Lexicon
from ..threads import one_blas_thread
from .parallel import Parallel

FORMAT_VERSION = 2
_STATE_FILE = "state.msgpack"

T = TypeVar("T")


def batches(
    items: Iterable[T],
    tokens: int,
    count: int | None = None,
    size_of: Callable[[T], int] = attrgetter("size"),
) -> Iterator[list[T]]:
    """Whole documents, until there are that many tokens or `count` documents."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= tokens or len(batch) == count:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _CollectorPaused:
    """A batch makes a few tuples for each word, and they would set off full collections."""

    def __enter__(self) -> None:
        self._was_on = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_on:
            gc.enable()


def _name_kinds(weights: dict[str, dict[str, Array]]) -> None:
    """From format 1, in which both passes weighed the same kinds of evidence and named none."""
    for method, arrays in weights.items():
        kinds = ["frequency", "collocations", "translations", *["encoder"] * (method == "encoder")]
        kinds += ["translated sentence", "sentence", "topic"]
        arrays["0.kinds"] = arrays["1.kinds"] = pack_strings(kinds)


class Component:
    """A spaCy component that works on documents together with their translations."""

    batch_tokens = 30_000
    lexicon: Lexicon

    def use_lexicon(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def annotate(self, parallels: list[Parallel]) -> None:
        raise NotImplementedError

    def state(self) -> dict[str, Any]:
        """What was learned, as msgpack can hold it."""
        return {}

    def restore(self, state: dict[str, Any]) -> None:
        """Take back a `state`."""

    def stream(self, parallels: Iterable[Parallel]) -> Iterator[Parallel]:
        for batch in batches(parallels, self.batch_tokens):
            with _CollectorPaused():
                self._run(batch)
            yield from batch

    def _run(self, batch: list[Parallel]) -> None:
        # BLAS starts no threads for a few words, and asking it not to would take a while.
        with one_blas_thread() if batch[1:] or batch[0].size > 100 else nullcontext():
            self.annotate(batch)

    def __call__(self, doc: Doc) -> Doc:
        with _CollectorPaused():
            self._run([parallel := Parallel.unpack(doc)])
            return parallel.pack()

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        # A third, which leaves room for translations, and keeps a batch's arrays small without.
        for docs in batches(stream, self.batch_tokens // 3, batch_size, len):
            with _CollectorPaused():
                for batch in batches(map(Parallel.unpack, docs), self.batch_tokens):
                    self._run(batch)
                    for parallel in batch:
                        parallel.pack()
            yield from docs

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        # A user's wordnets go along, so that the pipeline works where their files are not.
        own = self.lexicon.saved() if hasattr(self, "lexicon") else []
        return srsly.msgpack_dumps({"version": FORMAT_VERSION, "wordnets": own, **self.state()})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        state = srsly.msgpack_loads(data)
        check_version(version := state.pop("version"), FORMAT_VERSION, "The saved component")
        if version == 1:
            _name_kinds(state.get("weights", {}))
        if wordnets := state.pop("wordnets", None):
            self.use_lexicon(self.lexicon.with_saved(wordnets))
        self.restore(state)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _STATE_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, _STATE_FILE).read_bytes())
