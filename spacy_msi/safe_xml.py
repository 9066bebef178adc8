"""The one way in which XML files are parsed.

No DTD or external entity is ever fetched. libxml2 refuses nesting past 256 levels, a text or an
attribute past 10 MB, and entities that expand to over five times the input.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

from .errors import CorpusError
from .reading import iter_blocks

_SETTINGS: dict[str, Any] = {"resolve_entities": "internal", "no_network": True, "load_dtd": False}
_OWN_SETTINGS: dict[str, Any] = {"resolve_entities": False, "huge_tree": True}
_STAGE = 4  # blocks: their tree stays in the processor's cache
LARGEST_ELEMENT = 2**22


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = (error.msg or "it is empty").partition(", line ")[0].partition(", use XML_")[0]
        remedy = "Correct it there."
        if "not defined" in cause:
            remedy = "Write out the text that it stands for: external entities are never read."
        raise CorpusError(
            f"{path}, line {error.lineno or 1}: malformed XML: {cause.strip(' .')}. {remedy}"
        ) from None


def parse_xml(path: Path) -> Element:
    """The root of a whole file."""
    parser = etree.XMLParser(**_SETTINGS)
    with _explained(path):
        for block in iter_blocks(path, whole=True):
            parser.feed(block)
        return parser.close()


def growing_file(path: Path, tag: str) -> Iterator[tuple[Element, bool]]:
    """The root, named `tag`, after each part of a file, and whether that was the last.

    The caller takes out what it has dealt with, so that the tree stays small.
    """
    blocks = iter_blocks(path, guarded=True)
    with _explained(path):
        yield from growing(iter(lambda: b"".join(islice(blocks, _STAGE)), b""), tag, **_SETTINGS)


def growing(blocks: Iterable[bytes], tag: str, **settings: Any) -> Iterator[tuple[Element, bool]]:
    """Without settings, as for `parse_own`."""
    # Only the root's start is of use, and naming it spares an event for every other element.
    parser = etree.XMLPullParser(["start"], tag=tag, **settings or _OWN_SETTINGS)
    root = None
    for block in blocks:
        parser.feed(block)
        for _, element in parser.read_events():
            root = element if root is None else root
        if isinstance(root, Element):
            yield root, False
    yield parser.close(), True


def parse_own(markup: str | bytes) -> Element:
    """A part of a file that has been parsed before, or markup that we made. It may be large."""
    return etree.fromstring(markup, etree.XMLParser(**_OWN_SETTINGS))


def _events(path: Path, parser: etree.XMLPullParser) -> Iterator[Element]:
    unfinished, line = 0, 1
    with _explained(path):
        for block in iter_blocks(path):
            parser.feed(block)
            unfinished += len(block)
            for _, element in parser.read_events():
                assert isinstance(element, Element)
                unfinished, line = 0, element.sourceline or line
                yield element
            if unfinished > LARGEST_ELEMENT:
                raise CorpusError(
                    f"{path}, after line {line}: one entry takes over {LARGEST_ELEMENT >> 20} MB, "
                    "which is the limit. Split it."
                )
        parser.close()
        yield from (one for _, one in parser.read_events() if isinstance(one, Element))


def root_tag(path: Path) -> str:
    """The name of the root element, without its namespace."""
    root = next(_events(path, etree.XMLPullParser(["start"], **_SETTINGS)))
    return str(root.tag).rpartition("}")[2]


def iter_elements(path: Path, *tags: str) -> Iterator[Element]:
    """Each element of these names, once it is whole. What came before it is then forgotten."""
    for element in _events(path, etree.XMLPullParser(tag=tags, **_SETTINGS)):
        yield element
        forget(element)


def forget(element: Element) -> None:
    """Free an element's content and all that came before it, while a file is being parsed."""
    element.clear()
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent
