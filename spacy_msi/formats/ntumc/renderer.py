"""A Parallel as pieces of NTUMC XML. What was read from NTUMC goes back, with our work added."""

from dataclasses import replace
from typing import NamedTuple

from lxml import etree

from ...lexicon.languages import three_letter_code
from ...lexicon.sense_ids import sense_name
from ...pipeline.parallel import Parallel, source_of
from ...safe_xml import Element, parse_own
from ..sentences import FROM_FILE, word_form
from ..view import View, views_of
from ..writing import DOCUMENT_NUMBER, Notes, encode
from ..xml_text import note_forbidden
from . import markup
from .documents import concepts_by_tokens, ids_in, predictions
from .markup import Ids
from .schema import unique_id


class Stored(NamedTuple):
    """A Doc's slice of a file, as in a `Bundle`."""

    file: str
    frame: bytes
    documents: list[tuple[int, bytes]]
    skipped: int
    links: list[tuple[int, bytes]]


class Rendered(NamedTuple):
    name: str  # empty if the document has none
    # Sentences that need a new Document: language, the Document's earlier ones, how many, markup.
    new: list[tuple[str, int, int, bytes]]
    stored: list[Stored]
    # Document, sentence and word links. An id in a file stands as "FILE/ID", since files may clash.
    links: list[bytes]


def render(parallel: Parallel, notes: Notes) -> Rendered:
    name = str(source_of(parallel.docs[parallel.first]).get("name") or "")
    found, ids, files = Rendered(name, [], [], []), {}, {}
    is_slice = any("ntumc_file" in source_of(doc) for doc in parallel.docs.values())
    for lang, view in views_of(parallel).items():
        source = source_of(view.doc)
        documents = _stored_documents(view)
        if is_slice and not len(view.doc):  # its Sentences are all in other slices
            ids[lang] = Ids(view, [])
        elif documents:
            files[lang] = source["ntumc_file"]
            ids[lang] = _annotate(list(documents.values()), view, lang, f"{files[lang]}/")
        else:
            note_forbidden(view.originals, notes)
            notes["{} documents have other words than they were read with, and got new ids."] += (
                "ntumc_file" in source
            )
            before = view.kept("before") or 0
            ids[lang] = Ids(view, [new_document_id(lang)])
            text = encode(markup.sentences(ids[lang], before + 1))
            found.new.append((lang, before, len(ids[lang].sentences), text))
        if "ntumc_file" in source:
            own = [(at, etree.tostring(one, encoding="utf-8")) for at, one in documents.items()]
            found.stored.append(
                Stored(
                    source["ntumc_file"],
                    source.get("ntumc_frame", b""),
                    own,
                    source.get("ntumc_skipped", 0),
                    source.get("ntumc_links", []),
                )
            )
    sentence_links = {
        (a, b): rows
        for (a, b), rows in parallel.sentence_links.items()
        if (a, b) in parallel.guessed or files.get(a, a) != files.get(b, b)  # or the file has them
    }
    found.links.extend(
        map(encode, markup.links(replace(parallel, sentence_links=sentence_links), ids))
    )
    return found


def new_document_id(lang: str) -> str:
    return f"{three_letter_code(lang)}-d{DOCUMENT_NUMBER}"


def _stored_documents(view: View) -> dict[int, Element]:
    """A Doc's Documents by their places; none if its tokens are no longer theirs."""
    found = {at: parse_own(xml) for at, xml in source_of(view.doc).get("ntumc_documents", ())}
    if not found:
        return {}
    forms = [
        word_form(form)
        for one in found.values()
        for form in one.xpath("Sentence/Word/@surface_form", smart_strings=False)
    ]
    count = sum(len(one.findall("Sentence")) for one in found.values())
    tokens = [view.columns.words[at] for at in view.words(0, len(view.doc))]
    return found if (forms, count) == (tokens, len(view)) else {}


def _annotate(documents: list[Element], view: View, lang: str, prefix: str) -> Ids:
    """Put our senses in. Returns the ids for links, each with the prefix."""
    sentences = [one for document in documents for one in document.iterchildren("Sentence")]
    wids = [wid for one in documents for wid in one.xpath("*/Word/@wid", smart_strings=False)]
    words = dict(zip(view.words(0, len(view.doc)), wids, strict=True))
    if style := source_of(view.doc).get("sense_ids"):
        for document in documents:
            _respell(document, style, lang)
    _add_senses(documents, sentences, Ids(view, [], [], words))
    return Ids(
        view,
        [prefix + document.get("docID", "") for document in documents],
        [prefix + sentence.get("sid", "") for sentence in sentences],
        {at: prefix + wid for at, wid in words.items()},
    )


def _respell(document: Element, style: str, lang: str) -> None:
    for concept in document.iter("Concept"):
        lemma = concept.get("clemma", "") if lang == "en" else ""
        for element, name in [
            (concept, "synset_tag"),
            *((t, "value") for t in predictions(concept)),
        ]:
            if sense := element.get(name):
                element.set(name, sense_name(sense, style, lemma))


def _add_senses(documents: list[Element], sentences: list[Element], ids: Ids) -> None:
    existing = concepts_by_tokens(sentences, {wid: at for at, wid in ids.words.items()})
    taken: set[str] = set()
    tags: dict[Element, str] = {}
    concepts: dict[Element, list[str]] = {}
    for concept in ids.view.concepts:
        if elements := existing.get(concept.tokens):
            old = [(one, tag) for one in elements for tag in predictions(one)]
            if not (old and concept.sense and concept.sense.outcome == FROM_FILE):
                for element, tag in old:
                    element.remove(tag)
                if concept.sense:
                    tags[elements[0]] = markup.tag_element(concept.sense)
        elif concept.tokens[0] in ids.words:
            taken = taken or set().union(*map(ids_in, documents))
            cid = unique_id(f"{ids.words[concept.tokens[0]]}.msi", taken)
            sentence = sentences[ids.view.sentence_of[concept.tokens[0]]]
            concepts.setdefault(sentence, []).append(markup.concept_elements(concept, cid, ids))
    for element, tag in zip(tags, list(parse_own(f"<a>{''.join(tags.values())}</a>")), strict=True):
        element.append(tag)
    for sentence, texts in concepts.items():
        at = sentence.index(next(sentence.iterchildren("Word", "Concept", reversed=True))) + 1
        sentence[at:at] = list(parse_own(f"<a>{''.join(texts)}</a>"))
