"""What NTUMC's DTD of 2026 allows."""

import re
from typing import NamedTuple

from ...pipeline.tagsets import UPOS
from ...safe_xml import Element

PREDICTION = "msi_annotation"
NOT_LISTED = "not listed for this lemma"
FROM_GOLD = "from shared sense tags"
POSSIBLE_LINK = "possible"
CHOICES = {
    "upos": UPOS,
    "type": frozenset({"manual", "automatic"}),
    "linguality": frozenset({"multilingual", "monolingual"}),
    "genre": frozenset("essay fiction lexical news online tourism".split()),
}


class Rule(NamedTuple):
    children: list[str]
    id: str
    references: list[str]
    required: list[str]
    allowed: frozenset[str]


def _rule(children: str, id: str, references: str, required: str, optional: str) -> Rule:
    allowed = frozenset(f"{id} {references} {required} {optional}".split())
    return Rule(children.split(), id, references.split(), required.split(), allowed)


_EDITS = "comment last_changed_by last_changed"
_LINK = "type ltype conf comment last_changed_by"
LINK_ORDER = ["DocAlignment", "SentAlignment", "WordAlignment", "ConceptAlignment"]
RULES = {
    "Corpus": _rule("Document Alignment", "corpusID", "", "title linguality", "license version"),
    "Document": _rule(
        "Sentence",
        "docID",
        "",
        "doc language title",
        "subtitle url collection collection_title genre",
    ),
    "Sentence": _rule("Word Concept Chunk Tag", "sid", "", "sent", f"pid {_EDITS}"),
    "Word": _rule("Tag", "wid", "", "surface_form", f"lemma upos pos cfrom cto {_EDITS}"),
    "Concept": _rule("Tag", "cid", "wid", "clemma", f"synset_tag {_EDITS}"),
    "Chunk": _rule("Tag", "chid", "wid", "", _EDITS),
    "Tag": _rule("", "", "", "category value", f"confidence {_EDITS}"),
    "Alignment": _rule(" ".join(LINK_ORDER), "", "", "", ""),
    "DocAlignment": _rule("", "", "docID", "", ""),
    "SentAlignment": _rule("", "", "sid_from sid_to", "", _LINK),
    "WordAlignment": _rule("", "", "wid_from wid_to", "", _LINK),
    "ConceptAlignment": _rule("", "", "cid_from cid_to", "", _LINK),
}
_LETTERS = "A-Za-z_:\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
_NOT_IN_NAME = re.compile(f"[^-.0-9{_LETTERS}]")
_NAME = re.compile(f"[{_LETTERS}][-.0-9{_LETTERS}]*")


def declarations() -> str:
    """The rules as a DTD for parts of a file, in which ids and references are mere text."""
    lines = []
    for tag, rule in RULES.items():
        content = f"({', '.join(f'{child}*' for child in rule.children)})"
        content = content.replace(" Alignment*", " Alignment?")
        lines.append(f"<!ELEMENT {tag} {content if rule.children else 'EMPTY'}>")
        for name in rule.allowed:
            kind = f"({'|'.join(CHOICES[name])})" if name in CHOICES else "CDATA"
            need = "#REQUIRED" if name in rule.required else "#IMPLIED"
            lines.append(f"<!ATTLIST {tag} {name} {kind} {need}>")
    return "\n".join(lines)


def link_ends(link: Element) -> list[str]:
    return [one for name in RULES[str(link.tag)].references for one in link.get(name, "").split()]


def xml_name(text: str) -> str:
    """The nearest string that can be an id."""
    if _NAME.fullmatch(text):
        return text
    name = _NOT_IN_NAME.sub("_", text)
    return name if _NAME.fullmatch(name) else f"_{name}"


def unique_id(wanted: str, taken: set[str]) -> str:
    name, number = wanted, 1
    while name in taken:
        # A counter that starts at the size of the set does not probe again for each duplicate.
        name, number = f"{wanted}.{len(taken) + number}", number + 1
    taken.add(name)
    return name
