"""The names of a WordNet 3.0 synset: offsets, sense keys, NLTK's names and ILI numbers."""

import re
from functools import cache, lru_cache
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from ..arrays import Array, load_arrays, offsets, unpack_strings
from ..errors import MsiError
from .spelling import normalise
from .store import DATA, RANK, ROW, SYNSET, load_lexicon

STYLES = ("offset", "key", "nltk", "ili")
_CACHED = 2**18

# "b" is BalkaNet's letter for adverbs. A BabelNet id looks like an offset, and is none.
_OFFSET = re.compile(r"(?!bn:)(?P<prefix>.*[-:_])??(?P<offset>\d{8})[-_.]?(?P<pos>[nvarsb])")
_POS_FIRST = re.compile(r"(?P<prefix>(?:wn:)?)(?P<pos>[nvars])[#-]?(?P<offset>\d{8})")
_ANY_RELEASE = re.compile(r"(p?wn[-:_])?")
# The Japanese wordnet puts its own release number before WordNet 3.0's offsets.
_RELEASE_30 = re.compile(r"([a-z]{2,7}[-_]?3\.?0|jpn-1\.?1|omw-(?!en\d)[a-z]+(-[a-z]+)?)[-:_]")
_KEY = re.compile(r"(?P<lemma>[^%]+)%(?P<ending>[1-5]:\d\d:\d\d:[^:]*:\d*)")
_NLTK_NAME = re.compile(r"(?P<lemma>.+)\.(?P<pos>[nvars])\.(?P<number>\d{1,3})")
_ILI = re.compile(r"(?:ili:|https?://\S+/)?i(?P<number>[1-9]\d{0,8})")


class Offset(NamedTuple):
    """An offset as we spell it, and what its prefix says of the WordNet that it belongs to."""

    id: str
    is_30: bool
    is_other: bool


def parse_offset(name: str) -> Offset | None:
    """An offset in any of the usual spellings, whether or not there is such a synset.

    >>> parse_offset("ENG30-00003553-s"), parse_offset("bn:00008363n")
    (Offset(id='00003553-a', is_30=True, is_other=False), None)
    """
    name = name.strip().lower()
    match = _OFFSET.fullmatch(name) or _POS_FIRST.fullmatch(name)
    if not match:
        return None
    prefix, pos = match["prefix"] or "", {"s": "a", "b": "r"}.get(match["pos"], match["pos"])
    is_30 = bool(_RELEASE_30.fullmatch(prefix))
    # MultiWordNet's "n#06800223" is an offset of WordNet 1.6.
    is_other = "#" in name or not (is_30 or _ANY_RELEASE.fullmatch(prefix))
    return Offset(f"{match['offset']}-{pos}", is_30, is_other)


def looks_like_id(name: str) -> bool:
    """Whether this is shaped like a name in some WordNet, unlike a tag such as "loc"."""
    shapes = _OFFSET, _POS_FIRST, _KEY, _NLTK_NAME, _ILI
    return any(shape.fullmatch(name.strip().lower()) for shape in shapes)


@lru_cache(_CACHED)
def synset_id(name: str) -> str | None:
    """The id of the synset that goes by this name, or None if WordNet 3.0 has none.

    >>> {synset_id(name) for name in ("wn:09213565n", "bank%1:17:01::", "bank.n.01", "i85041")}
    {'09213565-n'}
    """
    lexicon, name = load_lexicon(), name.strip().lower()
    index = None
    if offset := parse_offset(name):
        index = None if offset.is_other else lexicon.index(offset.id)
    elif match := _ILI.fullmatch(name):
        number = int(match["number"])
        index = _ili_order()[number - 1] if number <= len(lexicon.ids) else None
    elif match := _KEY.fullmatch(name):
        index = _english().by_key(match["lemma"], match["ending"])
    elif match := _NLTK_NAME.fullmatch(name):
        index = _english().by_name(match["lemma"], match["pos"], int(match["number"]))
    return None if index is None else lexicon.ids[index]


@lru_cache(_CACHED)
def sense_name(synset: str, style: str, lemma: str = "") -> str:
    """A synset's name in one of `STYLES`. What names no synset comes back as it is.

    A key names an English lemma too: `lemma` if the synset has it, or else the synset's first.

    >>> [sense_name("08420278-n", style, "bank") for style in STYLES]
    ['08420278-n', 'bank%1:14:00::', 'depository_financial_institution.n.01', 'i81364']
    """
    check_style(style)
    found = synset_id(synset)
    if found is None or style == "offset":
        return found or synset
    index = load_lexicon().known(found)
    if style == "ili":
        return f"i{_ili_numbers()[index]}"
    return _english().key(index, lemma) if style == "key" else _english().name(index)


def check_style(style: str) -> None:
    if style not in STYLES:
        raise MsiError(f"Unknown kind of sense id {style!r}. Use one of: {', '.join(STYLES)}.")


@cache
def _ili_order() -> Array:
    """The index was seeded with WordNet 3.0's adjectives, adverbs, verbs and nouns, by offset."""
    return np.array([3, 2, 0, 1])[load_lexicon().pos].argsort(kind="stable")


@cache
def _ili_numbers() -> Array:
    return _ili_order().argsort() + 1


class _English:
    """Princeton's own senses, each a row of the bundled English wordnet."""

    def __init__(self) -> None:
        self.wordnet = load_lexicon().wordnet("en")
        self.endings = unpack_strings(self.wordnet.arrays["key_endings"])
        self.synsets = self.wordnet.senses[:, SYNSET]
        self._by_synset = self.synsets.argsort(kind="stable")
        self._starts = offsets(self.wordnet.synset_sizes)
        self._heads = load_arrays(DATA / "heads.npz")["heads"]

    def key(self, synset: int, lemma: str) -> str:
        own = (row for row in self._rows(lemma) if self.synsets[row] == synset)
        row = next(own, self._head(synset))
        return f"{self._lemma(row)}%{self.endings[row]}"

    def by_key(self, lemma: str, ending: str) -> int | None:
        # Corpora differ on whether a satellite is a 5 or a 3, and on marks such as "(p)".
        wanted = re.sub(r"^5|\((a|p|ip)\)", lambda match: "3" * (match[0] == "5"), ending)
        for row in self._exact_rows(lemma):
            if re.sub("^5", "3", self.endings[row]) == wanted:
                return int(self.synsets[row])
        return None

    def name(self, synset: int) -> str:
        row = self._head(synset)
        lemma, number = self._lemma(row), self.wordnet.senses[row, RANK]
        pos = "nvars"[int(self.endings[row][0]) - 1]
        if pos == "s" and self._satellites(lemma)[number - 1 : number] != [row]:
            pos = "a"  # NLTK's releases disagree on its number as "s", and all read it as "a".
        return f"{lemma}.{pos}.{number:02}"

    def by_name(self, lemma: str, pos: str, number: int) -> int | None:
        digits = {"n": "1", "v": "2", "a": "35", "r": "4", "s": "5"}[pos]
        rows = [
            row
            for row in self._exact_rows(lemma)
            if self.endings[row][0] in digits and self.wordnet.senses[row, RANK] == number
        ]
        if pos == "s" and number:
            apart = self._satellites(lemma)[number - 1 : number]
            rows = apart + rows if _nltk_counts_satellites_apart() else rows + apart
        return int(self.synsets[rows[0]]) if rows else None

    def _head(self, synset: int) -> int:
        return int(self._by_synset[self._starts[synset] + self._heads[synset]])

    def _lemma(self, row: int) -> str:
        return self.wordnet.spellings[row].lower().replace(" ", "_")

    def _rows(self, lemma: str) -> list[int]:
        return [row[ROW] for row in self.wordnet.rows(normalise(lemma))]

    def _exact_rows(self, lemma: str) -> list[int]:
        return [row for row in self._rows(lemma) if self._lemma(row) == lemma.replace(" ", "_")]

    def _satellites(self, lemma: str) -> list[int]:
        return [row for row in self._exact_rows(lemma) if self.endings[row][0] == "5"]


_english = cache(_English)


@cache
def _nltk_counts_satellites_apart() -> bool:
    """Before 3.9.2, the number in "good.s.06" counted all the lemma's adjective senses."""
    return [int(part) for part in re.findall(r"\d+", version("nltk"))[:3]] >= [3, 9, 2]
