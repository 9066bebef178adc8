"""What NTUMC's DTD of 2026 allows, and the repair of a tree that breaks it."""

import re
from collections import Counter
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from ...pipeline.tagsets import UPOS

PREDICTION = "msi_annotation"
NOT_LISTED = "not listed for this lemma"
FROM_GOLD = "from shared sense tags"
POSSIBLE_LINK = "possible"


class _Rule(NamedTuple):
    children: list[str]
    id: str
    references: list[str]
    required: list[str]
    allowed: frozenset[str]


def _rule(children: str, id: str, references: str, required: str, optional: str) -> _Rule:
    allowed = frozenset(f"{id} {references} {required} {optional}".split())
    return _Rule(children.split(), id, references.split(), required.split(), allowed)


_EDITS = "comment last_changed_by last_changed"
_LINK = "type ltype conf comment last_changed_by"
LINK_ORDER = ["DocAlignment", "SentAlignment", "WordAlignment", "ConceptAlignment"]
_RULES = {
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
_CHOICES = {
    "upos": UPOS,
    "type": frozenset({"manual", "automatic"}),
    "linguality": frozenset({"multilingual", "monolingual"}),
    "genre": frozenset("essay fiction lexical news online tourism".split()),
}
_LETTERS = "A-Za-z_:\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
_NOT_IN_NAME = re.compile(f"[^-.0-9{_LETTERS}]")
_NAME = re.compile(f"[{_LETTERS}][-.0-9{_LETTERS}]*")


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


def repair(root: Element, taken: set[str]) -> Counter[str]:
    """Make a tree valid, with no id that is already `taken`. Returns how often each fault arose."""
    faults: Counter[str] = Counter()
    # By id attribute and old id. Where an id was reused, a link means its first bearer.
    renamed: dict[tuple[str, str], str] = {}
    referring = []
    pending = [root]
    while pending:
        element = pending.pop()
        rule = _RULES[str(element.tag)]
        _repair_attributes(element, rule, faults)
        if rule.id:
            old = element.get(rule.id, "")
            new = unique_id(xml_name(old or str(element.tag)), taken)
            renamed.setdefault((rule.id, old), new)
            if new != old:
                element.set(rule.id, new)
                faults["missing, malformed or duplicate ids, renamed"] += 1
        if rule.references:
            referring.append(element)
        if element.text and (element.text.strip() or not rule.children):
            faults["stray texts, dropped"] += bool(element.text.strip())
            element.text = None
        if len(element) or element.tag == "Document":
            pending += reversed(_repair_children(element, rule, faults))
    _repair_references(referring, renamed, faults)
    return +faults


def _repair_attributes(element: Element, rule: _Rule, faults: Counter[str]) -> None:
    for name, value in element.items():
        if name in _CHOICES and value not in _CHOICES[name]:
            spellings = _CHOICES[name] & {value.strip().upper(), value.strip().lower()}
            if spellings and name in rule.allowed:
                element.set(name, min(spellings))
                continue
        elif name in rule.allowed:
            continue
        del element.attrib[name]
        faults[f"{name} attributes on {element.tag!s} that the DTD forbids, dropped"] += 1
    for name in rule.required:
        if element.get(name) is None:
            element.set(name, _default(element, name))
            faults[f"missing {name} attributes, filled in"] += 1


def _default(element: Element, name: str) -> str:
    if name == "linguality":
        langs = {document.get("language") for document in element.iterfind("Document")}
        return "multilingual" if len(langs) > 1 else "monolingual"
    if name == "sent":
        return " ".join(word.get("surface_form", "") for word in element.iterfind("Word"))
    return element.get({"surface_form": "lemma", "doc": "docID"}.get(name, name), "")


def _repair_children(element: Element, rule: _Rule, faults: Counter[str]) -> list[Element]:
    for extra in element.findall("Alignment")[1:] if element.tag == "Corpus" else ():
        element.findall("Alignment")[0].extend(extra)
        element.remove(extra)
    if element.tag == "Document" and element.find("Sentence") is None:
        etree.SubElement(element, "Sentence", sid="empty", sent="")
    children = []
    for child in list(element):
        if child.tail and child.tail.strip():
            child.tail = None
            faults["stray texts, dropped"] += 1
        if child.tag in rule.children:
            children.append(child)
        elif child.tag is not etree.Comment or not rule.children:
            element.remove(child)
            faults["elements that the DTD forbids, dropped"] += 1
    ordered = sorted(children, key=lambda child: rule.children.index(str(child.tag)))
    if ordered != children:
        element.extend(ordered)
    return ordered


def _repair_references(
    elements: list[Element], renamed: dict[tuple[str, str], str], faults: Counter[str]
) -> None:
    for element in elements:
        parent, whole = element.getparent(), True
        assert parent is not None
        for name in _RULES[str(element.tag)].references:
            old = element.get(name, "").split()
            keys = [(name.partition("_")[0], one) for one in old]
            new = [renamed[key] for key in keys if key in renamed]
            faults["references to nothing, dropped"] += len(old) - len(new)
            whole = whole and bool(new)
            if not new:
                element.attrib.pop(name, "")
            elif new != old:
                element.set(name, " ".join(new))
        if parent.tag != "Alignment":
            continue
        for name in _RULES[str(element.tag)].references[:-1] if whole else ():
            # The DTD has room for one id on this side, so several become a link each.
            first, *others = element.get(name, "").split()
            for other in reversed(others):
                element.addnext(etree.Element(element.tag, {**element.attrib, name: other}))
            element.set(name, first)
        if not whole:
            parent.remove(element)
