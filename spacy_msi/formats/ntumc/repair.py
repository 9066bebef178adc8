"""Makes elements valid against NTUMC's DTD, and says what was wrong with them."""

from collections import Counter
from io import StringIO

from lxml import etree

from ...safe_xml import Element
from .names import Found
from .schema import CHOICES, LINK_ORDER, RULES, declarations, xml_name

_SPACES = " \t\r\n"


class Repair:
    def __init__(self) -> None:
        # By kind of fault: in the plural, with what was done about them.
        self.counts: Counter[str] = Counter()
        self._dtd = etree.DTD(StringIO(declarations()))
        self._furthest = 0  # the latest kind of link in the file so far
        self._are_links_sorted = True

    def fault(self, element: Element, kind: str, message: str) -> None:
        self.counts[kind] += 1

    def mend(self, top: Element) -> None:
        """All but ids and references, which need the whole file."""
        pending = [] if self._dtd.validate(top) else [top]
        while pending:
            element = pending.pop()
            self.attributes(element)
            self.text(element)
            if len(element):
                pending += reversed(self._sorted_children(element))

    def follow(self, holder: Element) -> None:
        """Mended links must not belong before the last ones that came from their file."""
        if kinds := [LINK_ORDER.index(str(link.tag)) for link in holder.iterchildren("*")]:
            if kinds[0] < self._furthest:
                self._out_of_order(holder)
            self._furthest = kinds[-1]

    def fill(self, document: Element, sid: str) -> None:
        self.fault(document, "empty Documents, given an empty Sentence", "has no Sentence")
        etree.SubElement(document, "Sentence", sid=sid, sent="")

    def text(self, element: Element) -> None:
        if (text := element.text) and (text.strip(_SPACES) or not _children(element)):
            self._stray(element, text)
            element.text = None

    def _stray(self, element: Element, text: str) -> None:
        if text.strip():
            self.fault(element, "stray texts, dropped", f"has the text {text.strip()[:40]!r} by it")

    def rename(self, element: Element, new: str) -> None:
        old = element.get(name := RULES[str(element.tag)].id, "")
        element.set(name, new)
        cause = "is already in use" if xml_name(old) == old else "is no XML name"
        message = f"has the id {old!r}, which {cause}" if old else f"has no {name}"
        self.fault(element, "missing, malformed or duplicate ids, renamed", message)

    def attributes(self, element: Element) -> None:
        rule, attributes = RULES[str(element.tag)], dict(element.items())
        for name, value in attributes.items():
            if name in rule.allowed and (name not in CHOICES or value in CHOICES[name]):
                continue
            message = f"may not have {name}={value[:40]!r}"
            spellings = {value.strip().upper(), value.strip().lower()}
            if name in rule.allowed and (right := CHOICES[name] & spellings):
                element.set(name, min(right))
                self.fault(element, f"{name} values in another letter case, corrected", message)
            else:
                del element.attrib[name]
                kind = f"{name} attributes on {element.tag!s} that the DTD forbids, dropped"
                self.fault(element, kind, message)
        for name in rule.required:
            if name not in attributes:
                element.set(name, _default(element, name))
                self.fault(element, f"missing {name} attributes, filled in", f"has no {name}")

    def _sorted_children(self, element: Element) -> list[Element]:
        for extra in element.findall("Alignment")[1:] if element.tag == "Corpus" else ():
            self.fault(extra, "further Alignment blocks, merged", "may stand only once")
            element.findall("Alignment")[0].extend(extra)
            element.remove(extra)
        children, ranks, allowed = [], [], _children(element)
        for child in list(element):
            if (tail := child.tail) and tail.strip(_SPACES):
                self._stray(child if isinstance(child.tag, str) else element, tail)
                child.tail = None
            if (tag := child.tag) in allowed:
                children.append(child)
                ranks.append(allowed.index(tag))
            elif isinstance(tag, str) or not allowed:
                message = f"may not stand in <{element.tag!s}>"
                self.fault(child, "elements that the DTD forbids, dropped", message)
                element.remove(child)
        if ranks != sorted(ranks):
            children.sort(key=lambda child: allowed.index(str(child.tag)))
            self._out_of_order(element)
            element.extend(children)
        return children

    def _out_of_order(self, element: Element) -> None:
        if element.tag == "Alignment":  # which comes in parts, and counts once
            if not self._are_links_sorted:
                return
            self._are_links_sorted = False
        message = f"must have its children in the order {', '.join(_children(element))}"
        self.fault(element, "elements with children out of order, sorted", message)

    def references(self, element: Element, found: Found, file: str) -> list[Element]:
        """Returns what is left of a link: itself, nothing, or one for each id that it is from."""
        names, is_link = RULES[str(element.tag)].references, element.tag in LINK_ORDER
        # The DTD lets a reference name any id. Only the links that we use need the right kind.
        others = [] if element.tag in LINK_ORDER[:-1] else [rule.id for rule in RULES.values()]
        for name in names:
            old, kinds = element.get(name, "").split(), [name.partition("_")[0], *others]
            new = []
            for one in old:
                keys = ((one, file + kind) for kind in kinds)
                if known := next(filter(None, map(found.get, keys)), None):
                    new.append(known[0])
                else:
                    message = f"refers to {one!r}, and there is no such {kinds[0]}"
                    self.fault(element, "references to nothing, dropped", message)
            if is_link and not old:
                self.fault(element, "links without an end, dropped", f"has no {name}")
            if not new:
                element.attrib.pop(name, "")
            elif new != old:
                element.set(name, " ".join(new))
        if not all(map(element.get, names)):
            return []
        if not names[1:] or len(starts := element.get(names[0], "").split()) == 1:
            return [element]
        # The DTD has room for one id on this side.
        self.fault(element, "links from several ids, split", f"has several ids in {names[0]}")
        return [etree.Element(element.tag, {**element.attrib, names[0]: one}) for one in starts]


def _children(element: Element) -> list[str]:
    return RULES[str(element.tag)].children


def _default(element: Element, name: str) -> str:
    if name == "linguality":
        langs = {document.get("language") for document in element.iterfind("Document")}
        return "multilingual" if len(langs) > 1 else "monolingual"
    if name == "sent":
        return " ".join(word.get("surface_form", "") for word in element.iterfind("Word"))
    return element.get({"surface_form": "lemma", "doc": "docID"}.get(name, name), "")
