"""Docs as NTUMC markup. Strings, because a tree of a large corpus takes a kilobyte an element."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...lexicon.languages import three_letter_code
from ...lexicon.text import POSSIBLE, WEAK
from ...pipeline.parallel import Parallel
from ...pipeline.records import Sense
from ..view import Concept, View
from .schema import FROM_GOLD, NOT_LISTED, POSSIBLE_LINK, PREDICTION

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    char: f"&#{ord(char)};" for char in "\t\n\r"
}
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')


def escape(text: str) -> str:
    """An attribute's value. XML cannot hold control characters, so each becomes U+FFFD."""
    return _SPECIAL.sub(lambda match: _ESCAPES.get(match[0], "\ufffd"), text)


@dataclass
class Ids:
    """The ids that a Doc has in the file."""

    view: View
    documents: list[str]
    sentences: list[str] = field(default_factory=list)
    words: dict[int, str] = field(default_factory=dict)  # by token


def open_document(name: str, title: str, lang: str) -> str:
    title = escape(title)
    language = three_letter_code(lang)
    return f'  <Document docID="{name}" doc="{title}" language="{language}" title="{title}">\n'


def sentences(ids: Ids, first_number: int) -> str:
    """The Sentence elements of a Doc, numbered from `first_number`. Fills in `ids`."""
    view = ids.view
    bodies: list[list[str]] = []
    for number, (start, end) in enumerate(
        view.sentences() if len(view) else [(0, 0)], first_number
    ):
        sid = f"{ids.documents[0]}-s{number}"
        ids.sentences.append(sid)
        bodies.append([f'    <Sentence sid="{sid}" sent="{escape(view.text(start, end))}">\n'])
        for at, token in enumerate(view.words(start, end)):
            ids.words[token] = f"{sid}w{at}"
            bodies[-1].append(_word(view, token, ids.words[token], view.offsets[start]))
    for number, concept in enumerate(view.concepts):
        at = view.sentence_of[concept.tokens[0]]
        bodies[at] += concept_elements(concept, f"{ids.sentences[at]}c{number}", ids)
    return "".join(["".join(body) + "    </Sentence>\n" for body in bodies])


def _word(view: View, token: int, wid: str, sentence_offset: int) -> str:
    form, start = view.columns.words[token], view.offsets[token] - sentence_offset
    lemma, upos, tag = view.lemmas[token], view.upos[token], view.tags[token]
    return (
        f'      <Word wid="{wid}" surface_form="{escape(form)}"'
        + (f' lemma="{escape(lemma)}"' if lemma else "")
        + (f' upos="{upos}"' if upos else "")
        + (f' pos="{escape(tag)}"' if tag else "")
        + f' cfrom="{start}" cto="{start + len(form)}"/>\n'
    )


def concept_elements(concept: Concept, cid: str, ids: Ids) -> Iterator[str]:
    """A Concept for each right sense, or one with none. The first holds the prediction."""
    wids = " ".join([ids.words[token] for token in concept.tokens if token in ids.words])
    for at, gold in enumerate(concept.gold or [""] if wids else ()):
        head = f'      <Concept cid="{cid}{f"g{at}" if at else ""}" wid="{wids}"'
        head += f' clemma="{escape(concept.lemma)}"' + (
            f' synset_tag="{escape(gold)}"' if gold else ""
        )
        if concept.sense and not at:
            yield f"{head}>\n        {tag_element(concept.sense)}\n      </Concept>\n"
        else:
            yield f"{head}/>\n"


def tag_element(sense: Sense) -> str:
    comment = "" if sense.listed else f' comment="{NOT_LISTED}"'
    value = f'value="{escape(sense.sense)}" confidence="{sense.confidence}"'
    return f'<Tag category="{PREDICTION}" {value}{comment}/>'


def links(
    parallel: Parallel, ids: dict[str, Ids], known: set[tuple[str, str]]
) -> tuple[str, str, str]:
    """The document, sentence and word links, but for those between ids that are `known` pairs."""
    names = [name for one in ids.values() for name in one.documents]
    if len(ids) == 1:
        return "", "", ""
    documents = (
        "" if (names[0], names[-1]) in known else f'    <DocAlignment docID="{" ".join(names)}"/>\n'
    )
    sentence_links, word_links = [], []
    for (a, b), rows in parallel.sentence_links.items():
        kind = "automatic" if (a, b) in parallel.guessed else "manual"
        for row in rows.tolist():
            sources = [ids[a].sentences[at] for at in ids[a].view.sentences_in(*row[:2])]
            targets = [ids[b].sentences[at] for at in ids[b].view.sentences_in(*row[2:])]
            if targets and not any((one, other) in known for one in sources for other in targets):
                to = f'sid_to="{" ".join(targets)}" type="{kind}"'
                sentence_links += [
                    f'    <SentAlignment sid_from="{one}" {to}/>\n' for one in sources
                ]
    for (a, b), found in parallel.word_links.items():
        sources_, targets_ = ids[a].words, ids[b].words
        for i, j, p, grade in zip(
            *(c.tolist() for c in found.take(found.grade > WEAK)), strict=True
        ):
            if i in sources_ and j in targets_ and (sources_[i], targets_[j]) not in known:
                kind = f' ltype="{POSSIBLE_LINK}"' if grade == POSSIBLE else ""
                kind += f' comment="{FROM_GOLD}"' if (a, b) in parallel.from_gold else ""
                ends = f'wid_from="{sources_[i]}" wid_to="{targets_[j]}"'
                word_links.append(
                    f'    <WordAlignment {ends} type="automatic"{kind} conf="{p}"/>\n'
                )
    return documents, "".join(sentence_links), "".join(word_links)
