"""Puts the NTUMC files that were read together again, with what is new, as one valid corpus."""

import pickle
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import IO

from lxml import etree

from ...safe_xml import Element, growing, parse_own
from ..spool import Spool
from ..view import merge_groups
from .ledger import Document, Ledger
from .names import SENTENCE_BITS
from .reader import growing_children
from .renderer import Stored
from .schema import RULES, link_ends

_NO_FRAME = b'<Corpus corpusID="corpus" title=""/>'
_LAST = 2**62  # the number of links that no file had


@dataclass
class _File:
    """What has come back of one input."""

    prefix: str
    frame: bytes = b""
    documents: dict[int, Document] = field(default_factory=dict)  # by their number there
    seen: set[tuple[int, int]] = field(default_factory=set)  # where each slice starts
    linked: set[tuple[str, str]] = field(default_factory=set)  # by the links in its frame


class Rejoin:
    """Links wait in `waiting` until every id is known."""

    def __init__(self, ledger: Ledger, waiting: IO[bytes]) -> None:
        self._ledger, self._waiting, self._pieces = ledger, waiting, 0
        self._files: list[_File] = []
        self._latest: dict[str, int] = {}  # by name: its place in `_files`
        self._translations: list[list[int]] = []  # the Documents of each slice, by number

    def _new_file(self) -> _File:
        self._files.append(_File(f"{len(self._files)}/"))
        return self._files[-1]

    def add(self, pieces: list[Stored], new_links: bytes) -> None:
        for piece in pieces:
            skipped = [piece.skipped, *[0] * len(piece.documents)]
            starts = [
                (number, at) for (number, _), at in zip(piece.documents, skipped, strict=False)
            ]
            # A slice that is there already means that the same file was read twice.
            latest = self._latest.get(piece.file)
            if latest is None or not self._files[latest].seen.isdisjoint(starts):
                latest = self._latest[piece.file] = len(self._files)
                self._new_file()
            file = self._files[latest]
            file.seen.update(starts)
            file.frame = file.frame or piece.frame
            for (number, before), (_, markup) in zip(starts, piece.documents, strict=True):
                holder = parse_own(markup)
                if number not in file.documents:
                    file.documents[number] = self._ledger.open(holder, file.prefix)
                self._ledger.add_sentences(file.documents[number], holder, before)
        places = {piece.file: self._latest[piece.file] for piece in pieces}
        old_links = [(piece.file, *run) for piece in pieces for run in piece.links]
        pickle.dump((places, old_links, new_links), self._waiting)
        self._pieces += 1

    def add_corpus(self, blocks: Iterable[bytes]) -> None:
        """The Documents that came from no file, and the links among them."""
        file, before = self._new_file(), len(self._ledger.documents)
        for element, is_whole in growing_children(growing(blocks, "Corpus")):
            self._ledger.take(element, is_whole, file.prefix)
        file.documents.update(enumerate(self._ledger.documents[before:]))

    def write(self, spool: Spool) -> None:
        roots = [parse_own(file.frame or _NO_FRAME) for file in self._files]
        self._ledger.claim(roots[:1], [(roots[0].get("corpusID", ""), "0/corpusID", 0)])
        self._ledger.finish()
        for file, root in zip(self._files, roots, strict=True):
            if (alignment := root.find("Alignment")) is not None and alignment.findall("*"):
                file.linked.update(_pairs(alignment))  # in format 1, a frame has its file's links
                self._ledger.take(alignment, True, file.prefix)
        self._ledger.finish()
        self._waiting.seek(0)
        for _ in range(self._pieces):
            self._add_links(*pickle.load(self._waiting))
        self._align_documents()
        for data in self._markup(roots[0]):
            spool.write(data)

    def _add_links(
        self, places: dict[str, int], old: list[tuple[str, int, bytes]], new: bytes
    ) -> None:
        """An id in a new link stands as "FILE/ID", or alone if it is in a new Document."""
        files = {name: self._files[at] for name, at in places.items()} | {"": self._files[-1]}
        known: set[tuple[str, str, str]] = set()
        for name, number, markup in old:
            holder = _block(markup)
            known.update((name, *pair) for pair in _pairs(holder))
            self._ledger.links.add(holder, files[name].prefix, number=number)
        links = []
        for link in _block(new):
            (name, _, a), *_, (other, _, b) = [one.rpartition("/") for one in link_ends(link)]
            if name != other or not ((name, a, b) in known or (a, b) in files[name].linked):
                links.append(link)
        found = self._ledger.names.find(
            one.rpartition("/")[2] for link in links for one in link_ends(link)
        )
        for link in links:
            for attribute in RULES[str(link.tag)].references:
                kind = attribute.partition("_")[0]
                ends = [one.rpartition("/") for one in link.get(attribute, "").split()]
                now = [found[id, files[name].prefix + kind] for name, _, id in ends]
                link.set(attribute, " ".join([id for id, _ in now]))
            if link.tag == "DocAlignment":
                self._translations.append([place >> SENTENCE_BITS for _, place in now])
        links = [link for link in links if link.tag != "DocAlignment"]
        self._ledger.links.append(links, self._files[-1].prefix, _LAST)

    def _align_documents(self) -> None:
        """One link for each set of Documents that slices had together, unless a file links them."""
        documents = self._ledger.documents
        old, new = ({at: [at] for at in range(len(documents))} for _ in range(2))
        for join in self._ledger.links.joins:
            if join.tag == "DocAlignment":
                merge_groups(old, [join.a, join.b])
        for numbers in self._translations:
            merge_groups(new, numbers)
        groups: dict[int, list[int]] = {}
        for at in dict.fromkeys(chain(*self._translations)):
            groups.setdefault(id(new[at]), []).append(at)
        links = [
            etree.Element(
                "DocAlignment", docID=" ".join(documents[at].attributes["docID"] for at in group)
            )
            for group in groups.values()
            if any(old[at] is not old[group[0]] for at in group)
        ]
        self._ledger.links.append(links, self._files[-1].prefix, _LAST)

    def _markup(self, root: Element) -> Iterator[bytes]:
        """The first file's frame, filled with the Documents of all files, and the links."""
        gaps, alignment = root.findall("Document"), root.find("Alignment")
        if alignment is None and self._ledger.links:
            alignment = etree.SubElement(root, "Alignment")
        mark, documents = secrets.token_hex(16), []
        for file in self._files:
            for number, document in sorted(file.documents.items()):
                before = gaps[number] if gaps and file is self._files[0] else alignment
                (root.append if before is None else before.addprevious)(etree.Comment(mark))
                documents.append(document)
        for gap in gaps:
            root.remove(gap)
        if alignment is not None and self._ledger.links:
            alignment.insert(0, etree.Comment(mark))
        is_multilingual = len({one.attributes["language"] for one in documents}) > 1
        if is_multilingual or not root.get("linguality"):
            root.set("linguality", "multilingual" if is_multilingual else "monolingual")
        etree.indent(root)
        texts = etree.tostring(root.getroottree(), encoding="utf-8").split(
            f"<!--{mark}-->".encode()
        )
        for text, document in zip(texts, documents, strict=False):
            yield text + document.opening()
            yield from (markup for _, _, markup in self._ledger.sentences(document))
            yield b"  </Document>"
        if texts[len(documents) + 1 :]:
            yield texts[-2].rstrip(b" ")
            yield from self._ledger.links.in_order()
            texts[-1] = texts[-1].removeprefix(b"\n")
        yield texts[-1] + b"\n"


def _block(links: bytes) -> Element:
    return parse_own(b"<Alignment>%b</Alignment>" % links)


def _pairs(links: Element) -> Iterator[tuple[str, str]]:
    """The ids of the sentences and words that some links join, both ways round."""
    for link in links.iterchildren("SentAlignment", "WordAlignment"):
        first, *others = link_ends(link)
        for other in others:
            yield from ((first, other), (other, first))
