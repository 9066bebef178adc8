"""Reads NTUMC XML. Each Doc keeps its part of the file, so that the writer can give it back."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from lxml import etree
from spacy.tokens import Doc

from ...arrays import Array
from ...errors import CorpusError, LanguageError
from ...lexicon import language_code
from ...lexicon.text import POSSIBLE, SURE
from ...pipeline import records
from ...pipeline.docs import Columns, is_layout, tokenise
from ...pipeline.parallel import Pair, Parallel, keep_source
from ...registry import readers
from ..files import Options, Source, read_bytes
from ..view import merge_groups
from .schema import FROM_GOLD, NOT_LISTED, POSSIBLE_LINK, PREDICTION, Element, repair, unique_id

PARSER = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
# Own parts of a file may be large: the limits have already been applied to the file.
OWN_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)
FROM_FILE = "imported"  # the outcome of a sense that was read, not chosen


@dataclass
class _Side:
    """The Documents of one language that belong together, as they become one Doc."""

    documents: list[Element] = field(default_factory=list)
    tokens: dict[str, int] = field(default_factory=dict)  # by word id
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)  # by sentence id


@readers.register("xml")
def read_ntumc(source: Source, options: Options) -> list[Parallel]:
    data = read_bytes(source.path)
    root = _parse(data, source)
    langs = {document: _language(document, source) for document in root.iterfind("Document")}
    taken: set[str] = set()
    if faults := repair(root, taken):
        listed = "; ".join(f"{count:,} {fault}" for fault, count in faults.items())
        options.notes.append(f"{source.path} breaks the NTUMC DTD and was repaired: {listed}.")
    for document, lang in langs.items():
        _add_words(document, lang, taken, options)
    owner = {
        element.get(name, ""): document
        for document in langs
        for tag, name in (("Document", "docID"), ("Sentence", "sid"), ("Word", "wid"))
        for element in document.iter(tag)
    }
    sides: dict[Element, tuple[Parallel, _Side]] = {}
    parallels = []
    for documents in _groups(root, langs, owner):
        group: dict[str, _Side] = defaultdict(_Side)
        for document in documents:
            group[langs[document]].documents.append(document)
        parallel = Parallel({lang: _make_doc(side, lang) for lang, side in group.items()})
        sides |= {document: (parallel, group[langs[document]]) for document in documents}
        parallels.append(parallel)
    _Linker(root, langs, owner, sides).link()
    _keep(root, langs, sides, hashlib.sha256(data).hexdigest()[:16])
    return parallels


def _parse(data: bytes, source: Source) -> Element:
    try:
        root = etree.fromstring(data, PARSER)
    except etree.XMLSyntaxError as error:
        raise CorpusError(
            f"{source.path}, line {error.lineno}: malformed XML: {error.msg}. Correct it there."
        ) from None
    if root.tag != "Corpus" or root.find("Document") is None:
        raise CorpusError(
            f"{source.path} is not an NTUMC corpus. Its root is <{root.tag!s}>, and must be "
            "<Corpus> with <Document> elements in it."
        )
    return root


def _language(document: Element, source: Source) -> str:
    where = f"{source.path}, line {document.sourceline}"
    name = document.get("language") or next(iter(source.langs), "")
    if not name:
        raise CorpusError(f'{where}: the Document has no language. Add one, as in language="eng".')
    document.set("language", name)
    try:
        return language_code(name)
    except LanguageError as error:
        raise LanguageError(f"{where}: {error}") from None


def _add_words(document: Element, lang: str, taken: set[str], options: Options) -> None:
    """Tokenise the sentences that have only their text."""
    for sentence in document.iterfind("Sentence"):
        text = sentence.get("sent", "")
        if sentence.find("Word") is not None or not text.strip():
            continue
        columns = Columns.split(text) if options.tokenized else tokenise(text, lang)
        words: list[Element] = []
        end = 0
        for at, form in enumerate(columns.words):
            if not is_layout(form):
                start = text.index(form, end)
                end = start + len(form)
                wid = unique_id(f"{sentence.get('sid')}w{len(words)}", taken)
                word = etree.Element(
                    "Word", wid=wid, surface_form=form, cfrom=str(start), cto=str(end)
                )
                for name, column in (("lemma", columns.lemmas), ("upos", columns.upos)):
                    if column and column[at] not in ("", "SPACE"):
                        word.set(name, column[at])
                words.append(word)
        sentence[:0] = words


def _ids(link: Element) -> list[str]:
    names = ("docID", "sid_from", "sid_to", "wid_from", "wid_to")
    return [one for name in names for one in link.get(name, "").split()]


def _groups(
    root: Element, langs: dict[Element, str], owner: dict[str, Element]
) -> Iterator[list[Element]]:
    """The Documents that translate each other, with the most linked language first."""
    group_of = {document: [document] for document in langs}
    partners: dict[str, set[str]] = defaultdict(set)

    for link in root.iterfind("Alignment/*"):
        linked = [owner[one] for one in _ids(link)]
        merge_groups(group_of, linked)
        if link.tag == "SentAlignment":
            for document in linked:
                partners[langs[document]].update(langs[other] for other in linked)
    # Documents with no links at all go together by name, or else by being all that there is.
    by_name = defaultdict(list)
    for document in langs:
        if len(group_of[document]) == 1:
            by_name[document.get("doc")].append(document)
    for documents in [*by_name.values(), list(langs)]:
        if len({langs[document] for document in documents}) == len(documents):
            merge_groups(group_of, documents)
    position = {document: at for at, document in enumerate(langs)}
    for group in {id(group): group for group in group_of.values()}.values():
        yield sorted(group, key=lambda one: (-len(partners[langs[one]]), position[one]))


def word_form(word: Element) -> str:
    """A Word's token. spaCy has no empty tokens, and one of spaces would count as layout."""
    form = word.get("surface_form", "")
    return "_" if is_layout(form) else form


def _make_doc(side: _Side, lang: str) -> Doc:
    columns = Columns()
    sentences = [one for document in side.documents for one in document.iterfind("Sentence")]
    for sentence in sentences:
        words = sentence.findall("Word")
        fields = [
            (word_form(word), word.get("lemma", ""), word.get("upos", ""), word.get("pos", ""))
            for word in words
        ]
        own, start = Columns.placed(sentence.get("sent", ""), fields), len(columns.words)
        tokens = (at for at, form in enumerate(own.words, start) if not is_layout(form))
        side.tokens.update(zip((word.get("wid", "") for word in words), tokens, strict=True))
        columns.add_sentence(own)
        side.spans[sentence.get("sid", "")] = start, len(columns.words)
    doc = columns.to_doc(lang)
    for tokens_, concepts in concepts_by_tokens(sentences, side.tokens).items():
        _add_target(doc, tokens_, concepts)
    return doc


def concepts_by_tokens(
    sentences: list[Element], tokens: dict[str, int]
) -> dict[tuple[int, ...], list[Element]]:
    """Concepts on the same words are one target with several right senses."""
    found = defaultdict(list)
    for sentence in sentences:
        for concept in sentence.iterfind("Concept"):
            members = {tokens[wid] for wid in concept.get("wid", "").split() if wid in tokens}
            if members:
                found[tuple(sorted(members))].append(concept)
    return found


def _add_target(doc: Doc, tokens: tuple[int, ...], concepts: list[Element]) -> None:
    members, lemma = [doc[at] for at in tokens], concepts[0].get("clemma", "")
    gold = tuple(dict.fromkeys(filter(None, (one.get("synset_tag") for one in concepts))))
    records.add(members, records.TARGETS, (lemma, None, True, gold))
    for tag in (tag for concept in concepts for tag in concept.iterfind("Tag")):
        if tag.get("category") == PREDICTION and (sense := tag.get("value")):
            confidence = _probability(tag.get("confidence"), 0.0)
            listed = tag.get("comment") != NOT_LISTED
            records.add(
                members, records.SENSES, (lemma, sense, confidence, FROM_FILE, listed, (sense,))
            )


def _probability(text: str | None, default: float) -> float:
    try:
        value = float(text or default)
    except ValueError:
        return default
    return value if 0 <= value <= 1 else default


@dataclass
class _Linker:
    root: Element
    langs: dict[Element, str]
    owner: dict[str, Element]
    sides: dict[Element, tuple[Parallel, _Side]]

    def link(self) -> None:
        for parallel, pair, found in self._by_pair("SentAlignment"):
            rows = [(*self._side(a).spans[a], *self._side(b).spans[b]) for a, b, _ in found]
            parallel.sentence_links[pair] = _merged(rows)
        for parallel, pair, found in self._by_pair("WordAlignment"):
            links = [
                (
                    self._side(a).tokens[a],
                    self._side(b).tokens[b],
                    _probability(link.get("conf"), 1.0),
                    POSSIBLE if link.get("ltype") == POSSIBLE_LINK else SURE,
                )
                for a, b, link in found
            ]
            parallel.give_links(pair, links)
            if any(link.get("comment") == FROM_GOLD for *_, link in found):
                parallel.from_gold.add(pair)

    def _side(self, name: str) -> _Side:
        return self.sides[self.owner[name]][1]

    def _by_pair(self, tag: str) -> list[tuple[Parallel, Pair, list[tuple[str, str, Element]]]]:
        """Links between two ids each, turned to follow the order of their document's languages."""
        found: dict[tuple[int, Pair], tuple[Parallel, Pair, list[tuple[str, str, Element]]]] = {}
        for link in self.root.iterfind(f"Alignment/{tag}"):
            source, *targets = _ids(link)
            parallel = self.sides[self.owner[source]][0]
            order = list(parallel.docs)
            for target in targets:
                a, b = sorted(
                    (source, target), key=lambda one: order.index(self.langs[self.owner[one]])
                )
                pair = self.langs[self.owner[a]], self.langs[self.owner[b]]
                if pair[0] != pair[1]:
                    found.setdefault((id(parallel), pair), (parallel, pair, []))[2].append(
                        (a, b, link)
                    )
        return list(found.values())


def _merged(rows: Sequence[tuple[int, ...]]) -> Array:
    """Links of single sentences as links of ranges: those that share a sentence become one."""
    for _ in range(2):
        merged: list[tuple[int, ...]] = []
        for row in sorted(rows):
            if merged and row[0] < (last := merged[-1])[1]:
                merged[-1] = (
                    last[0],
                    max(last[1], row[1]),
                    min(last[2], row[2]),
                    max(last[3], row[3]),
                )
            else:
                merged.append(row)
        rows = [(*row[2:], *row[:2]) for row in merged]
    return np.array(sorted(rows), np.int64)


def _keep(
    root: Element,
    langs: dict[Element, str],
    sides: dict[Element, tuple[Parallel, _Side]],
    file: str,
) -> None:
    """Each Doc keeps its Documents with their places, and the first keeps the rest of the file."""
    parts: dict[Doc, list[tuple[int, bytes]]] = defaultdict(list)
    for place, (document, lang) in enumerate(langs.items()):
        doc = sides[document][0].docs[lang]
        parts[doc].append((place, etree.tostring(document, encoding="utf-8", with_tail=False)))
        keep_source(doc, name=document.get("doc"), ntumc_file=file, ntumc_documents=parts[doc])
        document.clear(keep_tail=True)
    keep_source(next(iter(parts)), ntumc_frame=etree.tostring(root.getroottree(), encoding="utf-8"))
