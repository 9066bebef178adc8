"""An NTUMC corpus in a temporary database, repaired as it comes in.

Links come last and may name any word, so neither reading nor writing can be done with a sentence
before the file has ended.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from lxml import etree

from ...safe_xml import Element
from .links import Links
from .markup import entries, lines
from .names import SENTENCE_BITS, Found, Named, Names
from .repair import Repair
from .schema import RULES

_TABLE = "CREATE TABLE sentence (place INTEGER PRIMARY KEY, text, markup)"
_FURTHEST_LINE = 2**16 - 1  # libxml2 then gives the line of the first child
_IN_SENTENCE = [(tag, RULES[tag].id) for tag in ("Sentence", "Word", "Concept", "Chunk")]


@dataclass(slots=True)
class Document:
    file: str
    start: int  # the place before its first Sentence
    attributes: dict[str, str]
    size: int = 0  # in Sentences

    @property
    def number(self) -> int:
        return self.start >> SENTENCE_BITS

    @property
    def places(self) -> tuple[int, int]:
        return self.start, self.start + 2**SENTENCE_BITS - 1

    def opening(self) -> bytes:
        empty = etree.tostring(etree.Element("Document", self.attributes), encoding="utf-8")
        return empty.removesuffix(b"/>") + b">\n"


class Ledger:
    """Where it holds several files, `file` is a prefix like "2/" that keeps their ids apart.

    `check` sees the repaired Sentences, some at a time.
    """

    def __init__(
        self,
        connection: sqlite3.Connection,
        repair: Repair,
        check: Callable[[Element], object] | None = None,
    ) -> None:
        connection.execute(_TABLE)
        self.connection, self.repair, self._check = connection, repair, check
        self.names = Names(connection)
        self.links = Links(connection, self.names, repair)
        self.documents: list[Document] = []
        self.digest = hashlib.sha256()
        self._open: Element | None = None
        self._waiting: list[Callable[[], None]] = []  # Sentences that name a word of another

    def take(self, parent: Element, is_whole: bool, file: str = "") -> None:
        """What has been parsed of a Document or an Alignment block, which leaves the tree."""
        is_document = parent.tag == "Document"
        if is_document and parent is not self._open:
            self._open = parent
            self.open(parent, file)
        # The last element may be unfinished, and the comments after it need one to go with.
        last = None if is_whole else next(parent.iterchildren("*", reversed=True), None)
        if last is None and not is_whole:
            return
        self.repair.text(parent)
        is_empty = is_document and not self.documents[-1].size and parent.find("Sentence") is None
        if is_whole and is_empty:
            self.repair.fill(parent, f"empty{len(self.documents)}")
        holder = parent.makeelement(parent.tag, parent.attrib if is_document else {})
        holder.sourceline = _FURTHEST_LINE
        holder.extend(parent[: None if last is None else parent.index(last)])
        if is_document:
            self.add_sentences(self.documents[-1], holder, self.documents[-1].size)
        else:
            self.links.add(holder, file, may_wait=True)
        if holder.find("*") is None:
            parent[:0] = list(holder)

    def open(self, element: Element, file: str = "") -> Document:
        start = len(self.documents) << SENTENCE_BITS
        self.repair.attributes(element)
        self.claim([element], [(element.get("docID", ""), f"{file}docID", start)])
        self.documents.append(document := Document(file, start, dict(element.items())))
        self.digest.update(document.opening())
        return document

    def claim(self, elements: list[Element], named: list[Named]) -> dict[Named, str]:
        """Returns the id that the first bearer of each name in a Sentence has now."""
        ids = [old for old, _, _ in named]
        for at, new in self.names.claim(named).items():
            self.repair.rename(elements[at], new)
            ids[at] = new
        return dict(zip(reversed(named), reversed(ids), strict=True))

    def add_sentences(self, document: Document, holder: Element, before: int) -> None:
        """Those of a Document that follow `before` others."""
        self.repair.mend(holder)
        first, file = document.start + before + 1, document.file
        elements: list[Element] = []
        named: list[Named] = []
        for place, sentence in enumerate(holder.iterchildren("Sentence"), first):
            document.size += 1
            for tag, name in _IN_SENTENCE:
                found, scope = list(sentence.iter(tag)), file + name
                elements += found
                named += [(one.get(name, ""), scope, place) for one in found]
        own, scope = self.claim(elements, named), f"{file}wid"
        if self._check:
            self._check(holder)
        for place, (sentence, nodes) in enumerate(entries(holder), first):
            referring = [
                one
                for one in sentence.iterchildren("Concept", "Chunk")
                if (wid := one.get("wid")) is not None and own.get((wid, scope, place)) != wid
            ]
            # Many files number the words of each Sentence anew, so its own come first.
            ids = [wid for one in referring for wid in one.get("wid", "").split()]
            near = {
                (wid, scope): (new, place) for wid in ids if (new := own.get((wid, scope, place)))
            }
            far = [wid for wid in ids if (wid, scope) not in near]
            store = partial(self._store, place, sentence, nodes, file, referring, near, far)
            if far:
                holder.makeelement("Document").extend(nodes)  # lets go of the other Sentences
                self._waiting.append(store)
            else:
                store()

    def _store(
        self,
        place: int,
        sentence: Element,
        nodes: list[Element],
        file: str,
        referring: list[Element],
        found: Found,
        far: list[str],
    ) -> None:
        if far:
            others = self.names.find(far)
            self.links.tie(
                (place, at) for (_, scope), (_, at) in others.items() if scope == f"{file}wid"
            )
            found = others | found
        for element in referring:
            self.repair.references(element, found, file)
        etree.indent(sentence, level=2)
        row = place, sentence.get("sent", ""), lines(nodes)
        self.digest.update(row[2])
        self.connection.execute("INSERT INTO sentence VALUES (?, ?, ?)", row)

    def finish(self) -> None:
        """No more ids are to come."""
        while self._waiting:
            self._waiting.pop()()
        self.links.finish()

    def sentences(self, document: Document) -> Iterator[tuple[int, str, bytes]]:
        """Each one's place, text and markup."""
        query = "SELECT * FROM sentence WHERE place BETWEEN ? AND ? ORDER BY place"
        return self.connection.execute(query, document.places)
