"""Writes NTUMC XML. What was read from such a file goes back unchanged, with our work added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from lxml import etree
from spacy.tokens import Doc

from ...lexicon.languages import three_letter_code
from ...pipeline.docs import distinct_words
from ...pipeline.parallel import Parallel, source_of
from ...registry import writers
from ..files import Output, unzipped
from ..view import View, document_name
from . import markup
from .markup import Ids
from .reader import FROM_FILE, OWN_PARSER, concepts_by_tokens, word_form
from .schema import LINK_ORDER, PREDICTION, Element, repair, unique_id, xml_name

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'


@writers.register("xml")
def write_ntumc(parallels: Iterable[Parallel], output: Output) -> None:
    rest = _noting_losses(parallels, output)
    first = next(rest)
    read_from_xml = any("ntumc_file" in source_of(doc) for doc in first.docs.values())
    with output.open() as file:
        file.write(_DECLARATION)
        if read_from_xml:
            _Rewriter([first, *rest]).write(file)
        else:
            _write_new(chain([first], rest), unzipped(output.path).stem, file)


def _noting_losses(parallels: Iterable[Parallel], output: Output) -> Iterator[Parallel]:
    for parallel in parallels:
        words = (word for doc in parallel.docs.values() for word in distinct_words(doc))
        if not output.notes and markup.FORBIDDEN.search("".join(words)):
            output.notes.append(
                "XML cannot hold control characters, so each was written as U+FFFD."
            )
        yield parallel


def _write_new(parallels: Iterable[Parallel], title: str, file: IO[bytes]) -> None:
    documents: dict[str, list[bytes]] = {}
    links: list[list[bytes]] = [[], [], []]
    counts: dict[str, int] = defaultdict(int)
    known: set[tuple[str, str]] = set()
    langs: set[str] = set()
    number, previous = 0, None
    for at, parallel in enumerate(parallels):
        # The Docs that a long file was cut into make one Document again.
        name = document_name(parallel, at)
        number, previous = number + ((name, *parallel.docs) != previous), (name, *parallel.docs)
        ids = {}
        for lang, doc in parallel.docs.items():
            doc_id = f"{three_letter_code(lang)}-d{number}"
            ids[lang] = Ids(View(doc), [doc_id])
            parts = documents.setdefault(
                doc_id, [markup.open_document(doc_id, name, lang).encode()]
            )
            parts.append(markup.sentences(ids[lang], counts[doc_id] + 1).encode())
            counts[doc_id] += len(ids[lang].sentences)
        for kind, text in zip(links, markup.links(parallel, ids, known), strict=True):
            kind.append(text.encode())
        known.add((ids[parallel.first].documents[0], doc_id))
        langs.update(ids)
    linguality = "multilingual" if len(langs) > 1 else "monolingual"
    head = f'corpusID="corpus" title="{markup.escape(title)}" linguality="{linguality}"'
    file.write(f"<Corpus {head}>\n".encode())
    for parts in documents.values():
        file.writelines([*parts, b"  </Document>\n"])
    if any(links[0]):
        file.writelines([b"  <Alignment>\n", *chain(*links), b"  </Alignment>\n"])
    file.write(b"</Corpus>\n")


def _parse(text: str | bytes) -> Element:
    return etree.fromstring(text, OWN_PARSER)


class _Rewriter:
    """Puts the files that a corpus came from together again, as one tree."""

    def __init__(self, parallels: list[Parallel]) -> None:
        self.parallels = parallels
        self.views = {doc: View(doc) for one in parallels for doc in one.docs.values()}
        self.documents = {doc: self._stored_documents(doc) for doc in self.views}
        self.taken: set[str] = set()
        self.root, *others = self._files()
        self.alignment = self.root.find("Alignment")
        for other in others:
            self._place(other.findall("Document"))
            self._add_links(other.findall("Alignment/*"))

    def _stored_documents(self, doc: Doc) -> dict[int, Element]:
        """A Doc's Documents by their places; none if its tokens are no longer theirs."""
        found = {place: _parse(xml) for place, xml in source_of(doc).get("ntumc_documents", ())}
        view = self.views[doc]
        forms = [word_form(word) for one in found.values() for word in one.iter("Word")]
        count = sum(len(one.findall("Sentence")) for one in found.values())
        tokens = [view.columns.words[at] for at in view.words(0, len(doc))]
        return found if (forms, count) == (tokens, len(view)) else {}

    def _files(self) -> list[Element]:
        frames: dict[str, Element] = {}
        placed: dict[str, list[tuple[int, Element]]] = defaultdict(list)
        for doc, documents in self.documents.items():
            source = source_of(doc)
            if "ntumc_file" in source:
                placed[source["ntumc_file"]] += documents.items()
            if "ntumc_frame" in source:
                frames[source["ntumc_file"]] = _parse(source["ntumc_frame"])
        roots = []
        for file, found in placed.items():
            root = frames.get(file, _parse('<Corpus corpusID="corpus" title=""/>'))
            gaps = root.findall("Document")
            for place, document in sorted(found, key=lambda item: item[0]):
                (gaps[place].addprevious if gaps else root.append)(document)
            for gap in gaps:
                root.remove(gap)
            repair(root, self.taken)
            roots.append(root)
        return roots

    def _place(self, documents: list[Element]) -> None:
        for document in documents:
            (self.root.append if self.alignment is None else self.alignment.addprevious)(document)

    def _add_links(self, links: list[Element]) -> None:
        if links and self.alignment is None:
            self.alignment = etree.SubElement(self.root, "Alignment")
        if links and self.alignment is not None:
            self.alignment.extend(links)

    def write(self, file: IO[bytes]) -> None:
        known: set[tuple[str, str]] = set()
        for link in self.root.iterfind("Alignment/*"):
            ends = [
                one for name, value in link.items() if "id" in name.lower() for one in value.split()
            ]
            known.update((a, b) for a in ends for b in ends)
        for number, parallel in enumerate(self.parallels):
            name = document_name(parallel, number)
            ids = {lang: self._document(doc, lang, name) for lang, doc in parallel.docs.items()}
            self._add_links(list(_parse(f"<a>{''.join(markup.links(parallel, ids, known))}</a>")))
        if self.alignment is not None:
            ranks = [LINK_ORDER.index(str(link.tag)) for link in self.alignment.iterfind("*")]
            if ranks != sorted(ranks):
                links = self.alignment.findall("*")
                self.alignment.extend(sorted(links, key=lambda one: LINK_ORDER.index(str(one.tag))))
        if len({lang for parallel in self.parallels for lang in parallel.docs}) > 1:
            self.root.set("linguality", "multilingual")
        etree.indent(self.root)
        self.root.getroottree().write(file, encoding="utf-8")
        file.write(b"\n")

    def _document(self, doc: Doc, lang: str, name: str) -> Ids:
        view, documents = self.views[doc], list(self.documents[doc].values())
        if not documents:
            doc_id = unique_id(xml_name(f"{three_letter_code(lang)}.{len(self.taken)}"), self.taken)
            ids = Ids(view, [doc_id])
            text = markup.open_document(doc_id, name, lang) + markup.sentences(ids, 1)
            self._place([_parse(f"{text}</Document>")])
            return ids
        sentences = [one for document in documents for one in document.iterfind("Sentence")]
        wids = [word.get("wid", "") for one in sentences for word in one.iterfind("Word")]
        ids = Ids(
            view,
            [document.get("docID", "") for document in documents],
            [sentence.get("sid", "") for sentence in sentences],
            dict(zip(view.words(0, len(doc)), wids, strict=True)),
        )
        self._add_senses(sentences, ids)
        return ids

    def _add_senses(self, sentences: list[Element], ids: Ids) -> None:
        existing = concepts_by_tokens(sentences, {wid: at for at, wid in ids.words.items()})
        for concept in ids.view.concepts:
            elements = existing.get(concept.tokens)
            if not elements:
                at = ids.view.sentence_of[concept.tokens[0]]
                cid = unique_id(f"{ids.words.get(concept.tokens[0], '')}.msi", self.taken)
                for text in markup.concept_elements(concept, cid, ids):
                    next(sentences[at].iterchildren("Word", "Concept", reversed=True)).addnext(
                        _parse(text)
                    )
                continue
            old = [
                tag
                for one in elements
                for tag in one.iterfind("Tag")
                if tag.get("category") == PREDICTION
            ]
            sense = concept.sense
            if old and sense and sense.outcome == FROM_FILE:
                continue
            for tag in old:
                tag.getparent().remove(tag)
            if sense:
                elements[0].append(_parse(markup.tag_element(sense)))
