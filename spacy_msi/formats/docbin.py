"""spaCy's DocBin. Each Doc holds its translations, exactly as it does in a pipeline."""

import zlib
from collections.abc import Iterable

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..errors import CorpusError
from ..pipeline import records
from ..pipeline.parallel import Parallel
from ..registry import readers, writers
from .files import Options, Output, Source, read_bytes


@readers.register("spacy")
def read_docbin(source: Source, options: Options) -> list[Parallel]:
    data = read_bytes(source.path)
    try:
        docs = list(DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError, zlib.error):
        raise CorpusError(f"{source.path} is not a whole DocBin. Save it again.") from None
    for doc in docs:
        if not records.stored_language(doc):
            if not source.langs:
                raise CorpusError(
                    f"{source.path} does not say what language it is in. Write en={source.path}."
                )
            records.set_language(doc, source.langs[0])
    return [Parallel.unpack(doc) for doc in docs]


@writers.register("spacy")
def write_docbin(parallels: Iterable[Parallel], output: Output) -> None:
    docs = DocBin(store_user_data=True, docs=(parallel.pack() for parallel in parallels))
    with output.open() as file:
        file.write(docs.to_bytes())
