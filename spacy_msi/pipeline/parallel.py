"""A document with its translations, and how they are stored on the first Doc."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc

from ..arrays import Array
from ..errors import MsiError
from ..lexicon import language_code
from ..lexicon.text import SURE, WEAK, Links
from . import factories, records  # noqa: F401  (a Doc that we make has our attributes)
from .docs import Columns, strings, tokenise

_KEY: Any = records.key("msi_parallel", None)
SOURCE = "msi_source"
_LINK_TYPES = ("<i4", "<i4", "<f8", "i1")
_FLAGS = ("given", "guessed", "from_gold")

Pair = tuple[str, str]


@dataclass
class Parallel:
    """One document in one or more languages. Every other language is linked to the first.

    Links are by token number, for pairs of languages in the order of `docs`. A sentence link is a
    row of two token ranges: start, end, start, end.
    """

    docs: dict[str, Doc]
    sentence_links: dict[Pair, Array] = field(default_factory=dict)
    word_links: dict[Pair, Links] = field(default_factory=dict)
    given: set[Pair] = field(default_factory=set)  # the word links that came with the input
    guessed: set[Pair] = field(default_factory=set)  # the sentence links that did not
    from_gold: set[Pair] = field(default_factory=set)  # the word links made from gold senses

    @property
    def first(self) -> str:
        return next(iter(self.docs))

    @property
    def size(self) -> int:
        return sum(map(len, self.docs.values()))

    def give_links(self, pair: Pair, rows: Iterable[Sequence[float]]) -> None:
        """Set word links that the aligner must leave alone."""
        order = list(self.docs)
        if order.index(pair[0]) > order.index(pair[1]):
            pair, rows = (pair[1], pair[0]), [(j, i, *rest) for i, j, *rest in rows]
        self.word_links[pair] = link_table(rows)
        self.given.add(pair)

    def drop_links_from_gold(self) -> int:
        """They give the answers away. Returns for how many pairs of languages there were any."""
        pairs, self.from_gold = self.from_gold, set()
        self.word_links = {pair: one for pair, one in self.word_links.items() if pair not in pairs}
        self.given -= pairs
        return len(pairs)

    def links_from(self, lang: str) -> dict[str, Links]:
        """The links that are shown from one language to each of those that it is aligned with."""
        return {
            b if a == lang else a: (links if a == lang else links.flipped()).take(
                links.grade > WEAK
            )
            for (a, b), links in self.word_links.items()
            if lang in (a, b)
        }

    @classmethod
    def unpack(cls, doc: Doc) -> "Parallel":
        lang = records.language_of(doc)
        stored = doc.user_data.get(_KEY)
        if not stored:
            return cls({lang: doc})
        parallel = cls({lang: doc} | {one["lang"]: _unpack_doc(one) for one in stored["docs"]})
        # Links are stored by character, since the first Doc may have been retokenised.
        starts = {name: one.to_array(IDX).astype(np.int64) for name, one in parallel.docs.items()}
        for a, b, data in stored["sentences"]:
            chars = np.frombuffer(data, "<i4").reshape(-1, 4)
            sides = starts[a].searchsorted(chars[:, :2]), starts[b].searchsorted(chars[:, 2:])
            parallel.sentence_links[a, b] = np.hstack(sides)
        for a, b, *data in stored["words"]:
            source, target, probability, grade = map(np.frombuffer, data, _LINK_TYPES)
            source = starts[a].searchsorted(source, "right") - 1
            target = starts[b].searchsorted(target, "right") - 1
            parallel.word_links[a, b] = Links(source, target, probability, grade)
        for name in _FLAGS:
            getattr(parallel, name).update(map(tuple, stored[name]))
        return parallel

    def pack(self) -> Doc:
        """The first Doc, holding everything else."""
        doc = self.docs[self.first]
        records.set_language(doc, self.first)
        if len(self.docs) == 1 and _KEY not in doc.user_data:
            return doc
        starts = {
            lang: np.append(one.to_array(IDX), 2**31 - 1).astype("<i4")
            for lang, one in self.docs.items()
        }
        doc.user_data[_KEY] = {
            "docs": [_pack_doc(lang, one) for lang, one in self.docs.items() if one is not doc],
            "sentences": [
                (a, b, _range_bytes(rows, starts[a], starts[b]))
                for (a, b), rows in self.sentence_links.items()
            ],
            "words": [
                (a, b, *_link_bytes(links, starts[a], starts[b]))
                for (a, b), links in self.word_links.items()
            ],
            **{name: sorted(getattr(self, name)) for name in _FLAGS},
        }
        self.show_links(self.first)
        return doc

    def show_links(self, lang: str) -> None:
        """Write one language's links on its tokens, for `token._.links`."""
        doc = self.docs[lang]
        records.clear(doc, records.LINKS)
        found: dict[int, list[tuple[str, int, str, float]]] = {}
        for other, links in self.links_from(lang).items():
            texts = strings(self.docs[other], self.docs[other].to_array(ORTH)[links.target])
            for i, j, p, text in zip(*(c.tolist() for c in links[:3]), texts, strict=True):
                found.setdefault(i, []).append((other, j, text, p))
        for i, values in found.items():
            records.put(doc[i], records.LINKS, values)


def link_table(rows: Iterable[Sequence[float]]) -> Links:
    """Sorted links from rows of (i, j[, probability[, grade]]). Of repeats the last counts."""
    whole = {(row[0], row[1]): (*row, *(1.0, SURE)[len(row) - 2 :]) for row in rows}
    table = np.array(sorted(whole.values()), float).reshape(-1, 4).T
    source, target = table[:2].astype(np.int64)
    return Links(source, target, table[2], table[3].astype(np.int8))


def with_translations(doc: Doc, translations: Mapping[str, str | Doc]) -> Parallel:
    if not isinstance(translations, Mapping):
        raise MsiError('Translations go by language, as in {"it": "Si sedette sulla riva."}.')
    docs = {records.language_of(doc): doc}
    for name, translation in translations.items():
        lang = language_code(name)
        if lang in docs:
            raise MsiError(f"There is already a text in {lang!r}. Give each language once.")
        if isinstance(translation, str):
            docs[lang] = tokenise(translation, lang).to_doc(lang)
        elif isinstance(translation, Doc):
            docs[lang] = translation if translation is not doc else doc.copy()
        else:
            kind = type(translation).__name__
            raise MsiError(f"The translation into {name!r} is a {kind}. Give a string or a Doc.")
    return Parallel(docs)


def _range_bytes(rows: Array, source_starts: Array, target_starts: Array) -> bytes:
    return np.hstack([source_starts[rows[:, :2]], target_starts[rows[:, 2:]]]).tobytes()


def _link_bytes(links: Links, source_starts: Array, target_starts: Array) -> list[bytes]:
    columns = source_starts[links.source], target_starts[links.target], *links[2:]
    return [one.astype(kind).tobytes() for one, kind in zip(columns, _LINK_TYPES, strict=True)]


def _pack_doc(lang: str, doc: Doc) -> dict[str, Any]:
    names = records.TARGETS, records.SENSES, SOURCE
    ours = [(key, doc.user_data[key]) for name in names for key in records.keys(doc, name)]
    return {"lang": lang, "columns": vars(Columns.of(doc)), "records": ours}


def _unpack_doc(stored: Mapping[str, Any]) -> Doc:
    columns = Columns(**{name: list(values) for name, values in stored["columns"].items()})
    doc = columns.to_doc(stored["lang"])
    doc.user_data.update((records.key(*key[1:3]), value) for key, value in stored["records"])
    return doc


def source_of(doc: Doc) -> dict[str, Any]:
    """What a reader kept of the file that a Doc came from, so that a writer can give it back."""
    return dict(doc.user_data.get(records.key(SOURCE, None), {}))


def keep_source(doc: Doc, **items: Any) -> None:
    doc.user_data[records.key(SOURCE, None)] = source_of(doc) | items
