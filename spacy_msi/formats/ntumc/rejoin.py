"""Puts the NTUMC files that were read together again, with what is new, as one valid corpus."""

import pickle
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from lxml import etree

from ...safe_xml import Element, growing, parse_own
from ..spool import Spool
from .ledger import Document, Ledger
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
    linked: set[tuple[str, str]] = field(default_factory=set)  # ids, beside a slice's own links


class Rejoin:
    """Links wait in `waiting` until every id is known."""

    def __init__(self, ledger: Ledger, waiting: IO[bytes]) -> None:
        self._ledger, self._waiting, self._pieces = ledger, waiting, 0
        self._files: list[_File] = []
        self._latest: dict[str, int] = {}  # by name: its place in `_files`

    def _new_file(self) -> _File:
        self._files.append(_File(f"{len(self._files)}/"))
        return self._files[-1]

    def add(self, pieces: list[Stored], new_links: bytes) -> None:
        for piece in pieces:
            starts = {
                (number, piece.skipped * (not at)) for at, (number, _) in enumerate(piece.documents)
            }
            # A slice that is there already means that the same file was read twice.
            at = self._latest.get(piece.file)
            if at is None or self._files[at].seen & starts:
                at = self._latest[piece.file] = len(self._files)
                self._new_file()
            file = self._files[at]
            file.seen |= starts
            file.frame = file.frame or piece.frame
            for _, markup in piece.links:
                if b"<DocAlignment" in markup:
                    file.linked.update(_pairs(_block(markup).iterchildren("DocAlignment")))
            for at, (number, markup) in enumerate(piece.documents):
                holder = parse_own(markup)
                if number not in file.documents:
                    file.documents[number] = self._ledger.open(holder, file.prefix)
                self._ledger.add_sentences(file.documents[number], holder, piece.skipped * (not at))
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
            ends = link_ends(link)
            (name, _, a), (other, _, b) = (ends[at].rpartition("/") for at in (0, -1))
            if name == other:
                is_known = (name, a, b) in known or (a, b) in files[name].linked
            else:
                is_known = (ends[0], ends[-1]) in files[name].linked
            if not is_known:
                links.append(link)
                if link.tag == "DocAlignment":  # each slice of its Documents brings it
                    files[name].linked.add((a, b) if name == other else (ends[0], ends[-1]))
        self._add_new(links, {name: file.prefix for name, file in files.items()})

    def _add_new(self, links: list[Element], prefixes: dict[str, str]) -> None:
        found = self._ledger.names.find(
            one.rpartition("/")[2] for link in links for one in link_ends(link)
        )
        for link in links:
            for attribute in RULES[str(link.tag)].references:
                kind = attribute.partition("_")[0]
                ends = (one.rpartition("/") for one in link.get(attribute, "").split())
                link.set(
                    attribute,
                    " ".join([found[id, prefixes[name] + kind][0] for name, _, id in ends]),
                )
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


def _pairs(links: Iterable[Element]) -> Iterator[tuple[str, str]]:
    """The ids that some links join, both ways round."""
    for link in links:
        if link.tag in RULES:
            first, *others = ends = link_ends(link) or [""]
            for a in ends if link.tag == "DocAlignment" else [first]:
                for b in others:
                    yield from ((a, b), (b, a))
