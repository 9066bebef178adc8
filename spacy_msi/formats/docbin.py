"""spaCy's DocBin. Each Doc holds its translations, exactly as it does in a pipeline."""

import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from typing import Any

import numpy as np
import srsly
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from srsly.msgpack.exceptions import UnpackException

from ..errors import CorpusError, MsiError
from ..pipeline import records
from ..pipeline.docs import Columns
from ..pipeline.parallel import Parallel
from ..registry import readers, writers
from .docbin_columns import BYTES, LISTS, items, join_columns, split_columns
from .files import Options, Source, language_of
from .json_rows import MISSHAPEN
from .output import Output
from .parts import SPACY_WORDNET, storable
from .writing import Notes, Writer

_MOST_BYTES = 2**32 - 1  # in one value of msgpack


@readers.register("spacy")
def read_docbin(source: Source, options: Options) -> Iterator[Parallel]:
    try:
        for doc in _docs(source):
            Columns.of(doc)  # fails if a string is missing, which spaCy would notice only later
            if not records.stored_language(doc):
                records.set_language(doc, language_of(source, None))
            parallel = Parallel.unpack(doc)
            if options.sense_id.is_mapping:
                _move_senses(parallel, options)
            yield parallel
    except MsiError:
        raise
    except (*MISSHAPEN, OverflowError, AssertionError, zlib.error, UnpackException):
        raise CorpusError(f"{source.path} is not a whole DocBin. Save it again.") from None


def _docs(source: Source) -> Iterator[Doc]:
    """Each comes from a DocBin of its own."""
    with ExitStack() as stack:
        files = {name: stack.enter_context(tempfile.TemporaryFile()) for name in BYTES + LISTS}
        one, vocab = DocBin(store_user_data=True), Vocab()
        one.attrs = split_columns(source.path, files, vocab.strings.add)["attrs"]
        lists = map(items, map(files.__getitem__, LISTS), ({}, {}, b"", None))
        lengths = np.frombuffer(files["lengths"].read(), np.int32)
        for size, *fields in zip(map(int, lengths), *lists, strict=False):
            tokens = np.frombuffer(files["tokens"].read(8 * size * len(one.attrs)), np.uint64)
            one.tokens = [tokens.reshape(size, len(one.attrs))]
            one.spaces = [np.frombuffer(files["spaces"].read(size), bool).reshape(size, 1)]
            one.cats, one.flags, one.span_groups, one.user_data = (
                [copy(field)] for field in fields
            )
            yield from one.get_docs(vocab)


def _move_senses(parallel: Parallel, options: Options) -> None:
    for doc in parallel.docs.values():
        for tokens, target in records.read_targets(doc):
            moved = target._replace(gold=options.gold(target.gold))
            records.add([doc[at] for at in tokens], records.TARGETS, moved[1:])


def _render(parallel: Parallel, notes: Notes) -> list[Any]:
    """A Doc's strings, and its part of each column."""
    notes["spacy-wordnet's objects cannot be stored. Run its annotator again after loading."] += (
        bool(records.keys(parallel.docs[parallel.first], SPACY_WORDNET))
    )
    with storable(parallel) as doc:
        one = DocBin(store_user_data=True, docs=[doc])
    arrays = one.tokens[0], one.spaces[0], np.int32(len(doc))
    fields = (srsly.msgpack_dumps(getattr(one, name)[0]) for name in LISTS)
    return [sorted(one.strings), *(array.tobytes() for array in arrays), *fields]


def _join(rendered: Iterable[Sequence[Any]], output: Output) -> None:
    with ExitStack() as stack:
        files = {name: stack.enter_context(output.temporary()) for name in BYTES + LISTS}
        strings: set[str] = set()
        for own, *parts in rendered:
            strings.update(own)
            for file, part in zip(files.values(), parts, strict=True):
                file.write(part)
            if files["tokens"].tell() > _MOST_BYTES:
                raise CorpusError(
                    f"{output.path} would have more than the 40 million tokens that a DocBin can "
                    "hold in its first language. Choose another format, such as .jsonl."
                )
        empty = DocBin()
        values = {"version": empty.version, "attrs": empty.attrs, "strings": sorted(strings)}
        with output.open() as file:
            join_columns(values, files, files["lengths"].tell() // 4, file)


writers.register("spacy", func=Writer(_render, _join))
