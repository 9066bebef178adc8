"""Docs as NTUMC markup. Strings, because a tree of a large corpus takes a kilobyte an element."""

from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree

from ...lexicon.languages import three_letter_code
from ...lexicon.text import POSSIBLE, SURE, WEAK
from ...pipeline.parallel import Parallel
from ...pipeline.records import Sense
from ...safe_xml import Element
from ..view import Concept, View
from ..xml_text import escape, escape_all
from .schema import FROM_GOLD, NOT_LISTED, POSSIBLE_LINK, PREDICTION

_escaped_sense = lru_cache(2**17)(escape)
_decimal = lru_cache(2**14, typed=True)(str)  # probabilities are rounded, so they repeat


@dataclass
class Ids:
    """The ids that a Doc has in the file."""

    view: View
    documents: list[str]
    sentences: list[str] = field(default_factory=list)
    words: dict[int, str] = field(default_factory=dict)  # by token


def entries(holder: Element) -> list[tuple[Element, list[Element]]]:
    """Each child element, and that among the comments that go with it."""
    found, nodes = [], []
    for node in holder:
        nodes.append(node)
        if isinstance(node.tag, str):
            found.append((node, nodes))
            nodes = []
    if found:
        found[-1][1].extend(nodes)
    return found


def lines(nodes: list[Element]) -> bytes:
    """Sentences, links or comments, as they stand in a file."""
    texts = (etree.tostring(node, encoding="utf-8", with_tail=False) for node in nodes)
    return b"".join([b"    %b\n" % text for text in texts])


def open_document(name: str, title: str, lang: str) -> str:
    title = escape(title)
    language = three_letter_code(lang)
    return f'  <Document docID="{name}" doc="{title}" language="{language}" title="{title}">\n'


def sentences(ids: Ids, first_number: int) -> str:
    """The Sentence elements of a Doc, numbered from `first_number`. Fills in `ids`."""
    view = ids.view
    forms, offsets = view.columns.words, view.offsets
    escaped, rest = escape_all(forms), [""] * len(forms)
    for name, column in (("lemma", view.lemmas), ("upos", view.upos), ("pos", view.tags)):
        if any(column):
            table = {one: f' {name}="{escape(one)}"' if one else "" for one in set(column)}
            rest = list(map(str.__add__, rest, map(table.__getitem__, column)))
    bodies: list[list[str]] = []
    for at, words in enumerate(view.sentence_words):
        sid, base = f"{ids.documents[0]}-s{first_number + at}", offsets[view.bounds[at]]
        wids = [f"{sid}w{number}" for number in range(len(words))]
        ids.sentences.append(sid)
        ids.words.update(zip(words, wids, strict=True))
        is_placed = view.originals[at] == view.texts[at]
        bodies.append([f'    <Sentence sid="{sid}" sent="{escape(view.originals[at])}">\n'])
        bodies[-1] += [
            f'      <Word wid="{wid}" surface_form="{escaped[i]}"{rest[i]}'
            f' cfrom="{(start := offsets[i] - base)}" cto="{start + len(forms[i])}"/>\n'
            if is_placed
            else f'      <Word wid="{wid}" surface_form="{escaped[i]}"{rest[i]}/>\n'
            for i, wid in zip(words, wids, strict=True)
        ]
    if not bodies:  # the DTD asks for a Sentence
        ids.sentences.append(f"{ids.documents[0]}-s{first_number}")
        bodies.append([f'    <Sentence sid="{ids.sentences[0]}" sent="">\n'])
    numbers = [0] * len(bodies)
    for concept in view.concepts:
        at = view.sentence_of[concept.tokens[0]]
        bodies[at].append(concept_elements(concept, f"{ids.sentences[at]}c{numbers[at]}", ids))
        numbers[at] += 1
    return "".join(["".join(body) + "    </Sentence>\n" for body in bodies])


def concept_elements(concept: Concept, cid: str, ids: Ids) -> str:
    """A Concept for each right sense, or one with none. The first holds the prediction."""
    if not (wids := " ".join(filter(None, map(ids.words.get, concept.tokens)))):
        return ""
    shared = f'wid="{wids}" clemma="{escape(concept.lemma)}"'
    end = f">\n        {tag_element(concept.sense)}\n      </Concept>" if concept.sense else "/>"
    if not concept.gold:
        return f'      <Concept cid="{cid}" {shared}{end}\n'
    return "".join(
        f'      <Concept cid="{cid}{f"g{at}" * bool(at)}" {shared} '
        f'synset_tag="{_escaped_sense(gold)}"{"/>" if at else end}\n'
        for at, gold in enumerate(concept.gold)
    )


def tag_element(sense: Sense) -> str:
    comment = "" if sense.listed else f' comment="{NOT_LISTED}"'
    return (
        f'<Tag category="{PREDICTION}" value="{_escaped_sense(sense.sense)}" '
        f'confidence="{_decimal(sense.confidence)}"{comment}/>'
    )


def links(parallel: Parallel, ids: dict[str, Ids]) -> tuple[str, str, str]:
    """The document, sentence and word links."""
    if len(ids) == 1:
        return "", "", ""
    names = [name for one in ids.values() for name in one.documents]
    documents = f'    <DocAlignment docID="{" ".join(names)}"/>\n' if names[1:] else ""
    sentence_links, word_links = [], []
    for (a, b), rows in parallel.sentence_links.items():
        kind = "automatic" if (a, b) in parallel.guessed else "manual"
        for row in rows.tolist():
            sources = [ids[a].sentences[at] for at in ids[a].view.sentences_in(*row[:2])]
            targets = [ids[b].sentences[at] for at in ids[b].view.sentences_in(*row[2:])]
            if targets:
                to = f'sid_to="{" ".join(targets)}" type="{kind}"'
                sentence_links += [
                    f'    <SentAlignment sid_from="{one}" {to}/>\n' for one in sources
                ]
    for (a, b), found in parallel.word_links.items():
        froms, tos = ids[a].words, ids[b].words
        comment = f' comment="{FROM_GOLD}"' if (a, b) in parallel.from_gold else ""
        kinds = {SURE: comment, POSSIBLE: f' ltype="{POSSIBLE_LINK}"{comment}'}
        columns = (column.tolist() for column in found.take(found.grade > WEAK))
        word_links += [
            f'    <WordAlignment wid_from="{froms[i]}" wid_to="{tos[j]}" type="automatic"'
            f'{kinds[grade]} conf="{_decimal(p)}"/>\n'
            for i, j, p, grade in zip(*columns, strict=True)
            if i in froms and j in tos
        ]
    return documents, "".join(sentence_links), "".join(word_links)
