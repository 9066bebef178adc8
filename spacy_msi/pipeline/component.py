"""What the components share: batching, and saving."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.tokens import Doc

from ..arrays import Array, pack_strings
from ..errors import check_version
from ..lexicon import Lexicon
from ..threads import one_blas_thread
from .parallel import Parallel

FORMAT_VERSION = 2
_STATE_FILE = "state.msgpack"


def batches(
    parallels: Iterable[Parallel], tokens: int, count: int | None = None
) -> Iterator[list[Parallel]]:
    """Whole documents, until there are that many tokens or `count` documents."""
    batch: list[Parallel] = []
    size = 0
    for parallel in parallels:
        batch.append(parallel)
        size += parallel.size
        if size >= tokens or len(batch) == count:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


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

    def stream(self, parallels: Iterable[Parallel], count: int | None = None) -> Iterator[Parallel]:
        for batch in batches(parallels, self.batch_tokens, count):
            self._run(batch)
            yield from batch

    def _run(self, batch: list[Parallel]) -> None:
        # A batch makes a few tuples for each word, and they would set off full collections.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            # BLAS starts no threads for a few words, and asking it not to would take a while.
            with one_blas_thread() if batch[1:] or batch[0].size > 100 else nullcontext():
                self.annotate(batch)
        finally:
            if was_collecting:
                gc.enable()

    def __call__(self, doc: Doc) -> Doc:
        self._run([parallel := Parallel.unpack(doc)])
        return parallel.pack()

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return map(Parallel.pack, self.stream(map(Parallel.unpack, stream), batch_size))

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
