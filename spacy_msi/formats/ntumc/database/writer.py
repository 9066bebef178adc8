"""Writes a folder of databases, or adds to one, all at once or not at all."""

import secrets
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from typing import IO, Any

from lxml import etree

from ....errors import CorpusError
from ....lexicon import language_code
from ....lexicon.languages import three_letter_code
from ....reading import unzipped
from ....registry import writers
from ....safe_xml import Element, forget
from ...files import pair_in_name
from ...output import Output
from ...spool import Spool
from ...writing import Writer
from ..renderer import render
from ..schema import link_ends
from ..sql import explained, temporary_database
from ..writer import HOLDS, write_xml
from .load import Language
from .rows import Table, Tables, values
from .tables import AUTOMATIC, LINKS, USER, connect, create_tables

_REMEDY = "Nothing was changed. Check that these are NTUMC's databases, and that none is in use."
_TURNED = {"<": {"ltype": ">"}, ">": {"ltype": "<"}}  # hyponym and hypernym
# Where each id of the XML went, on disk, since links come last.
_PLACES = "CREATE TABLE place (name PRIMARY KEY, lang, sid, number) WITHOUT ROWID"


def _join(rendered: Iterable[Sequence[Any]], output: Output) -> None:
    if output.is_zipped:
        raise CorpusError(f"SQLite cannot use a gzipped database. Write {unzipped(output.path)}.")
    with ExitStack() as stack, explained(output.path, _REMEDY):
        xml = stack.enter_context(output.temporary())
        write_xml(rendered, output, spool := Spool(xml, is_zipped=False))
        spool.flush()
        folder = _Folder(output, stack)
        folder.load(xml)
        folder.commit()


class _Folder:
    def __init__(self, output: Output, stack: ExitStack) -> None:
        self.output, self.stack = output, stack
        # As on input, a pair's database stands for those beside it too.
        is_pair = output.path.is_file() and pair_in_name(output.path)
        self.path = output.path.parent if is_pair else output.path
        self.new = output.folder() / f".{secrets.token_hex(8)}.part"
        self.new.mkdir()
        stack.callback(shutil.rmtree, self.new, ignore_errors=True)
        self.places = stack.enter_context(temporary_database())
        self.places.execute(_PLACES)
        self.old = {path.name for path in self.path.glob("*.db")}
        self.connections: dict[str, sqlite3.Connection] = {}
        self.languages: dict[str, Language] = {}
        self.pairs: dict[tuple[str, str], Tables] = {}
        self.left_out: Counter[str] = Counter()

    def _has_pair(self, a: str, b: str) -> bool:
        return (a, b) in self.pairs or f"{a}-{b}.db" in self.old

    def _open(self, name: str, meta: dict[str, Any]) -> sqlite3.Connection:
        path = self.path if self.path.is_file() else self.path / f"{name}.db"
        if path == self.path and self.connections:
            raise CorpusError(f"{path} can hold one language. Give the name of a folder instead.")
        connection = connect(path, "rw") if path.is_file() else connect(self.new / path.name, "rwc")
        self.connections[name] = self.stack.enter_context(closing(connection))
        # With the lock taken now, no reader can make one commit fail after another has been made.
        connection.execute("BEGIN EXCLUSIVE")
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            create_tables(connection, is_pair="flang" in meta)
        if not connection.execute("SELECT 1 FROM meta").fetchone():
            Table(connection, "meta", self.left_out).insert([meta])
        elif "lang" in meta:
            found = connection.execute("SELECT lang FROM meta").fetchone()[0] or path.stem
            if language_code(str(found)) != language_code(name):
                raise CorpusError(f"{path} is in {found}, and the text is in {name}. {_REMEDY}")
        self.output.written.append(path)
        return connection

    def load(self, xml: IO[bytes]) -> None:
        xml.seek(0)
        document, language = None, None
        tags = ["Sentence", *LINKS]
        for _, element in etree.iterparse(xml, tag=tags, resolve_entities=False, huge_tree=True):
            if element.tag != "Sentence":
                self._add_link(element)
            else:
                if language is None or element.getparent() is not document:
                    document = element.getparent()
                    language = self._language(document)
                    language.open_document(document)
                found = ((name, language.code, *place) for name, place in language.add(element))
                self.places.executemany("INSERT INTO place VALUES (?, ?, ?, ?)", found)
            forget(element)

    def _language(self, document: Element) -> Language:
        code = three_letter_code(language_code(document.get("language", "")))
        if code not in self.languages:
            meta = values("meta", document.getroottree().getroot()) | {"lang": code}
            self.languages[code] = Language(self._open(code, meta), code, self.left_out)
        return self.languages[code]

    def _add_link(self, link: Element) -> None:
        table, query = LINKS[str(link.tag)], "SELECT lang, sid, number FROM place WHERE name = ?"
        first, *others = (self.places.execute(query, [one]).fetchone() for one in link_ends(link))
        row = values(table.name, link)
        if link.get("type") == AUTOMATIC:
            row = {"ltype": AUTOMATIC, "usrname": USER} | row
        for other in others:
            if not (first and other) or first[0] == other[0]:
                self.left_out["links within a language or to what has no row"] += 1
                continue
            a, b, own = first, other, row
            if not self._has_pair(a[0], b[0]) and self._has_pair(b[0], a[0]):
                a, b, own = b, a, row | _TURNED.get(row.get("ltype", ""), {})
            ends = (a[1], b[1]) if len(table.ends) == 2 else (*a[1:], *b[1:])
            keys = dict(zip(table.ends, ends, strict=True))
            self._pair(a[0], b[0])[table.name].insert([keys | own])

    def _pair(self, a: str, b: str) -> Tables:
        if (a, b) not in self.pairs:
            meta = {"fcorpus": f"{a}.db", "flang": a, "tcorpus": f"{b}.db", "tlang": b}
            self.pairs[a, b] = Tables(self._open(f"{a}-{b}", meta), self.left_out)
        return self.pairs[a, b]

    def commit(self) -> None:
        for connection in self.connections.values():
            connection.execute("COMMIT")
            connection.close()
        output, is_copy = self.output, any(self.new.iterdir())
        if self.path.exists():
            for path in sorted(self.new.iterdir()):
                path.replace(self.path / path.name)
        else:
            self.new.replace(self.path)
        if kept := sum(language.concepts.kept for language in self.languages.values()):
            output.notes.append(f"{kept:,} targets have a person's tag, which stays as it is.")
        if is_copy and any(path.suffix == ".db" for path in output.inputs):
            output.notes.append("The history and the error tables of a database are not copied.")
        if listed := "; ".join(f"{count:,} {what}" for what, count in (+self.left_out).items()):
            output.notes.append(f"NTUMC's tables have no place for these: {listed}.")


writers.register("db", func=Writer(render, _join, HOLDS))
