"""What is stored on a token, in `Doc.user_data`.

spaCy moves only per-token extension values along with `Span.as_doc` and `Doc.from_docs`, and after
`retokenize` it leaves them on a token that they were not made for. So each value is stamped with
its token's text, `(text, entry, ...)`, and counts only while the stamp fits. All of it is plain
msgpack, which `DocBin` and `n_process` need.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Token

from ..errors import check_version
from ..lexicon import language_code

FORMAT_VERSION = 2
TARGETS, SENSES, LINKS = "msi_targets", "msi_senses", "msi_links"
_HEADER = "msi"


class Target(NamedTuple):
    """One or more words that get one sense."""

    members: Sequence[int]  # where its tokens start, in characters from this token
    lemma: str
    candidates: Sequence[str] | None  # None: still to be looked up
    given: bool = False  # from the corpus or the user, so that no component replaces it
    gold: Sequence[str] = ()


class Sense(NamedTuple):
    """The answer for a target. `sense` is empty where there is none."""

    members: Sequence[int]
    lemma: str
    sense: str
    confidence: float
    outcome: str
    listed: bool
    candidates: Sequence[str]


class Link(NamedTuple):
    """A token's counterpart: token number `i` of the translation into `lang`."""

    lang: str
    i: int
    text: str
    probability: float


def key(name: str, offset: int | None) -> Any:
    """As spaCy writes an extension's key, though its annotations say that keys are strings."""
    return ("._.", name, offset, None)


def entries(token: Token, name: str) -> Sequence[Any]:
    record = token.doc.user_data.get(key(name, token.idx))
    return record[1:] if record and record[0] == token.text else ()


def put(token: Token, name: str, values: Iterable[Sequence[Any]]) -> None:
    token.doc.user_data[key(name, token.idx)] = (token.text, *map(tuple, values))


def add(tokens: Sequence[Token], name: str, fields: Sequence[Any]) -> None:
    """Store a Target's or Sense's fields, without `members`, on each of its tokens."""
    offsets, texts = [token.idx for token in tokens], [token.text for token in tokens]
    add_at(tokens[0].doc.user_data, offsets, texts, name, fields)


def add_at(
    data: dict[Any, Any], offsets: list[int], texts: list[str], name: str, fields: Sequence[Any]
) -> None:
    """`add`, for the tokens of a Doc with this `user_data` that start at these characters."""
    for offset, text in zip(offsets, texts, strict=True):
        members = tuple([other - offset for other in offsets])
        found = [(members, *fields)]
        if (record := data.get(stored := key(name, offset))) and record[0] == text:
            found[:0] = [tuple(entry) for entry in record[1:] if tuple(entry[0]) != members]
            # The longest comes first, and is the one that the extensions show.
            found.sort(key=lambda entry: -len(entry[0]))
        data[stored] = (text, *found)


def add_all(doc: Doc, name: str, items: Iterable[tuple[Sequence[int], Sequence[Any]]]) -> None:
    """`add` for many targets, each with the numbers of its tokens."""
    data, text_of = doc.user_data, doc.vocab.strings
    offsets, orths = doc.to_array(IDX).tolist(), doc.to_array(ORTH).tolist()
    for numbers, fields in items:
        if len(numbers) == 1 and (stored := key(name, offsets[numbers[0]])) not in data:
            data[stored] = (text_of[orths[numbers[0]]], ((0,), *fields))
        else:
            add([doc[at] for at in numbers], name, fields)


def read(doc: Doc, name: str) -> Iterator[tuple[list[int], Sequence[Any]]]:
    """Each Target or Sense that is still whole, once, with the numbers of its tokens."""
    data, text_of = doc.user_data, doc.vocab.strings
    found = {stored[2]: data[stored] for stored in keys(doc, name) if stored[3] is None}
    if not found:
        return
    orths = doc.to_array(ORTH).tolist()
    numbers = {
        offset: number
        for number, offset in enumerate(doc.to_array(IDX).tolist())
        if (record := found.get(offset)) and record[0] == text_of[orths[number]]
    }
    for offset, number in numbers.items():
        for entry in found[offset][1:]:
            members = entry[0]
            if len(members) == 1:
                yield [number], entry
            elif members[0] == 0 and all(offset + step in numbers for step in members):
                yield [numbers[offset + step] for step in members], entry


def first_entries(doc: Doc, name: str) -> Iterator[Sequence[Any]]:
    """Each entry once, without a look at the tokens: enough for counting."""
    records = (doc.user_data[stored] for stored in keys(doc, name))
    return (entry for record in records for entry in record[1:] if entry[0][0] == 0)


def read_targets(doc: Doc) -> list[tuple[list[int], Target]]:
    return [(tokens, Target(*entry)) for tokens, entry in read(doc, TARGETS)]


def read_senses(doc: Doc) -> list[tuple[list[int], Sense]]:
    return [(tokens, Sense(*entry)) for tokens, entry in read(doc, SENSES)]


def clear(doc: Doc, name: str) -> None:
    for stored in keys(doc, name):
        del doc.user_data[stored]


def keys(doc: Doc, name: str) -> list[Any]:
    stored: Iterable[Any] = doc.user_data
    return [one for one in stored if type(one) is tuple and len(one) == 4 and one[1] == name]


def set_language(doc: Doc, lang: str) -> None:
    """A DocBin keeps no language, so it goes beside the format version."""
    doc.user_data[key(_HEADER, 0)] = (FORMAT_VERSION, lang)


def stored_language(doc: Doc) -> str | None:
    header = doc.user_data.get(key(_HEADER, 0))
    if header is None:
        return None
    check_version(header[0], FORMAT_VERSION, "This Doc's annotation")
    return str(header[1])


def language_of(doc: Doc) -> str:
    return stored_language(doc) or language_code(doc.lang_ or "und")
