"""Joins pieces of NTUMC XML, which wait on disk until the last has come."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import Any

from ...errors import CorpusError
from ...reading import unzipped
from ...registry import writers
from ..contents import holding
from ..output import Output
from ..spool import Spool
from ..writing import DOCUMENT_NUMBER, Writer, encode, fill
from ..xml_text import DECLARATION, escape
from . import markup
from .ledger import Ledger
from .rejoin import Rejoin
from .renderer import Rendered, Stored, new_document_id, render
from .repair import Repair
from .sql import temporary_database

HOLDS = holding("senses gold lemmas upos tags word_links sentence_links originals ntumc")


class _Pieces:
    def __init__(self, output: Output, stack: ExitStack) -> None:
        self._output, self._stack = output, stack
        self.title = unzipped(output.path).stem
        self.body = self._spool()  # the new Documents that are whole
        self.links = [self._spool() for _ in range(3)]
        self.langs: set[str] = set()  # of the new Documents
        self.files: Rejoin | None = None
        # The Documents that are open, by language, with their numbers of sentences so far.
        self._texts: dict[str, Spool] = {}
        self._counts: dict[str, int] = {}
        self._name, self._number = "", 0

    def _spool(self) -> Spool:
        return self._stack.enter_context(self._output.spool())

    def _rejoin(self) -> Rejoin:
        ledger = Ledger(self._stack.enter_context(temporary_database()), Repair())
        return Rejoin(ledger, self._stack.enter_context(self._output.temporary()))

    def add(self, piece: Rendered, at: int) -> None:
        name = piece.name or f"d{at}"
        # The Docs that a long document was cut into make one Document again.
        goes_on = (name, [one[0] for one in piece.new]) == (self._name, list(self._counts)) and all(
            0 < self._counts[lang] <= before for lang, before, *_ in piece.new
        )
        if piece.new and not goes_on:
            self._close_documents(self.body)
            self._name, self._number = name, self._number + 1
        for lang, before, count, text in piece.new:
            if lang not in self._texts:
                self._texts[lang] = self._spool()
            if not goes_on:
                text = encode(markup.open_document(new_document_id(lang), name, lang)) + text
            self._texts[lang].write(fill(text, DOCUMENT_NUMBER, self._number))
            self._counts[lang] = before + count
            self.langs.add(lang)
        links = [fill(text, DOCUMENT_NUMBER, self._number) for text in piece.links]
        if piece.stored:
            self.files = self.files or self._rejoin()
            self.files.add([Stored(*one) for one in piece.stored], b"".join(links))
        else:
            for spool, text in list(zip(self.links, links, strict=True))[goes_on:]:
                spool.write(text)

    def _close_documents(self, file: Spool) -> None:
        for lang in self._counts:
            self._texts[lang].move_to(file)
            file.write(b"  </Document>\n")
        self._counts = {}

    def _write_new(self, file: Spool) -> None:
        """The Corpus of all that did not come from a file."""
        linguality = "multilingual" if len(self.langs) > 1 else "monolingual"
        head = f'corpusID="corpus" title="{escape(self.title)}" linguality="{linguality}"'
        file.write(f"<Corpus {head}>\n".encode(errors="replace"))
        self.body.move_to(file)
        self._close_documents(file)
        if any(self.links):
            file.write(b"  <Alignment>\n")
            for spool in self.links:
                spool.move_to(file)
            file.write(b"  </Alignment>\n")
        file.write(b"</Corpus>\n")

    def write(self, file: Spool) -> None:
        if not self.files:
            self._write_new(file)
            return
        if self.langs:
            self._write_new(spool := self._spool())
            self.files.add_corpus(spool.blocks())
        self.files.write(file)


def write_xml(rendered: Iterable[Sequence[Any]], output: Output, file: Spool) -> None:
    with ExitStack() as stack:
        pieces = _Pieces(output, stack)
        for at, piece in enumerate(rendered, 1):
            pieces.add(Rendered(*piece), at)
        if not (pieces.files or pieces.langs):
            raise CorpusError(f"There is no document to write, and {output.path} needs one.")
        file.write(DECLARATION)
        pieces.write(file)


def _join(rendered: Iterable[Sequence[Any]], output: Output) -> None:
    with output.open_spool() as file:
        write_xml(rendered, output, file)


writers.register("xml", func=Writer(render, _join, HOLDS))
