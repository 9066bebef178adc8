"""What the lexicon knows about one word, given whatever a tagger has said of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import starmap
from operator import itemgetter
from typing import Any

import numpy as np

from ..arrays import Array, unpack_strings
from ..memo import CACHED_WORDS
from .closed_class import UPOS_KINDS, Kind, function_words, kind_of
from .morphology import Analysis, analyses, compound_parts
from .spelling import lookup_key, normalise
from .store import (
    COUNT,
    DERIVED,
    LEMMA,
    MAIN,
    NO_SENSES,
    POS,
    ROW,
    SENSE,
    SOURCE,
    SYNSET,
    Lexicon,
    Row,
    Wordnet,
)

_POS_OF_KIND = {Kind.NOUN: 0, Kind.VERB: 1, Kind.ADJ: 2, Kind.ADV: 3, Kind.NAME: 0}
_NO_COUNTS = (0, 0, 0, 0)
_ACRONYMS = frozenset({"US", "IT", "UN", "EU", "AI", "WHO"})  # no pronouns or articles

_OPEN, _COLUMNS = Kind.OPEN, NO_SENSES.shape[1]
_synset, _entry = itemgetter(SYNSET), itemgetter(LEMMA, POS)


@dataclass(slots=True, eq=False)
class Word:
    """A word type. Entries are shared, so never change one; freezing would triple their cost."""

    lang: str
    text: str  # as written
    form: str  # normalised
    lemma: str  # for people to read
    kind: Kind
    tagged: bool  # a tagger gave the kind
    pos: int  # index of the POS that its senses were narrowed to, or -1
    capital: bool
    meanings: int  # bits of `closed_class.MEANING`
    pos_counts: Sequence[int]  # how often SemCor has the form as noun, verb, adjective, adverb
    table: bytes  # its senses, the most frequent first, each a `SENSE`
    listed: int  # how many of them, from the top, count as the wordnet's own
    related: tuple[int, ...]  # synsets of any POS and of a compound's parts, as clues to meaning
    closed: bool = False  # the user chose the candidates, so none may be added
    seen: tuple[float, ...] = ()  # the count of each sense in the user's corpus, if it has any
    # What other modules work out from it, through `memo.Attached`.
    phrase_keys: Any = field(default=None, init=False, repr=False)
    traits: Any = field(default=None, init=False, repr=False)
    description: Any = field(default=None, init=False, repr=False)
    options: Any = field(default=None, init=False, repr=False)
    option_records: Any = field(default=None, init=False, repr=False)
    record: Any = field(default=None, init=False, repr=False)

    @property
    def senses(self) -> Array:
        """As a table of senses."""
        return senses_of(self.table)

    @property
    def rows(self) -> list[Row]:
        return [*SENSE.iter_unpack(self.table)]

    def column(self, column: int) -> Sequence[int]:
        return memoryview(self.table).cast("i")[column::_COLUMNS]

    @property
    def candidates(self) -> list[int]:
        return [*self.column(SYNSET)[: self.listed]]

    @property
    def language_lemma(self) -> str:
        """What the forms of one lemma share."""
        return f"{self.lang} {self.lemma.lower()}"


def senses_of(table: bytes) -> Array:
    return np.frombuffer(table, np.int32).reshape(-1, _COLUMNS)


@lru_cache(CACHED_WORDS)
def look_up(lexicon: Lexicon, lang: str, text: str, lemma: str = "", upos: str = "") -> Word:
    """The entry for a token. `lemma` and `upos` may be empty, and the POS may be wrong.

    >>> from spacy_msi.lexicon import load_lexicon
    >>> look_up(load_lexicon(), "it", "sedette").lemma
    'sedere'
    """
    wordnet, form = lexicon.wordnet(lang), normalise(text)
    meanings = 0 if text in _ACRONYMS else function_words(lang).get(form, 0)
    tagged = upos in UPOS_KINDS
    kind = UPOS_KINDS[upos] if tagged else _untagged_kind(form, meanings)
    pos = _POS_OF_KIND.get(kind, -1)
    rows = wordnet.rows(normalise(lemma)) if lemma else []
    fitting = [row for row in rows if row[POS] == pos]
    is_settled = tagged and (fitting or (rows and pos < 0))
    if not is_settled and kind != Kind.PUNCT:
        guesses = analyses(text, wordnet)
        # A lemma with no POS may be our own earlier guess, and must not change the result.
        is_guess = rows and lookup_key(normalise(lemma)) in [lookup_key(one) for one, _ in guesses]
        if is_guess or pos >= 0 or not rows:
            rows = _rows(wordnet, guesses) + ([] if is_guess else rows)
        lemma = lemma or _fallback_lemma(text, kind, guesses)
        fitting = [row for row in rows if row[POS] == pos]
    related = rows
    if not rows and (parts := compound_parts(normalise(lemma), wordnet)):
        related = _rows(wordnet, [(part, None) for part in parts])
        rows = [_borrowed(row) for row in wordnet.rows(parts[0])]
        fitting = [row for row in rows if row[POS] == pos]
    counts = _form_counts(lexicon).get(form, _NO_COUNTS) if lang == "en" else None
    if len(rows := fitting or rows) > 1:
        rows = _by_frequency(rows, counts, one_lemma=bool(fitting))
    if rows and rows[0][ROW] >= 0 and kind <= _OPEN:
        lemma = wordnet.spellings[rows[0][ROW]]
    return Word(
        lang=lang,
        text=text,
        form=form,
        lemma=lemma or text,
        kind=kind,
        tagged=tagged,
        pos=pos if fitting or not rows else -1,
        capital=text[:1].isupper(),
        meanings=meanings,
        pos_counts=counts or _NO_COUNTS,
        table=b"".join(starmap(SENSE.pack, rows)),
        listed=sum([row[SOURCE] & MAIN for row in rows]) or len(rows),
        related=tuple({*map(_synset, related)}),
    )


def restrict(word: Word, synsets: Sequence[int], lexicon: Lexicon) -> Word:
    """The same word with exactly these candidates."""
    known = {row[SYNSET]: row for row in word.rows}
    rows = [row for synset, row in known.items() if synset in synsets]
    added = (synset for synset in dict.fromkeys(synsets) if synset not in known)
    rows += [_borrowed((synset, int(lexicon.pos[synset]), 0, 0, 0)) for synset in added]
    return replace(word, table=b"".join(starmap(SENSE.pack, rows)), listed=len(rows), closed=True)


def unlisted_senses(lexicon: Lexicon, synsets: Array) -> Array:
    """A table of senses that only a translation or the user's corpus suggests."""
    senses = np.zeros((len(synsets), _COLUMNS), np.int32)
    senses[:, SYNSET], senses[:, POS] = synsets, lexicon.pos[synsets]
    senses[:, COUNT], senses[:, LEMMA:] = lexicon.counts[synsets], -1
    return senses


def _borrowed(row: Row) -> Row:
    """A sense that no wordnet lists for this word."""
    return (*row[:SOURCE], DERIVED, *row[SOURCE + 1 : LEMMA], -1, -1)


def _untagged_kind(form: str, meanings: int) -> Kind:
    if meanings:
        return kind_of(meanings)
    if form.isalpha() or any(map(str.isalpha, form)):
        return Kind.OPEN
    return Kind.NUM if any(map(str.isdigit, form)) else Kind.PUNCT


def _fallback_lemma(text: str, kind: Kind, guesses: list[Analysis]) -> str:
    """The lemma of a word that gets none from its senses."""
    if kind == Kind.AUX:
        return next((one for one, pos in guesses if one in ("be", "have", "do")), guesses[0][0])
    return text if kind <= Kind.OPEN and guesses[0][0] == normalise(text) else guesses[0][0]


def _rows(wordnet: Wordnet, readings: list[Analysis]) -> list[Row]:
    return [
        row
        for lemma, pos in readings
        for row in wordnet.rows(lemma)
        if pos is None or row[POS] == pos
    ]


def _by_frequency(rows: list[Row], pos_counts: Sequence[int] | None, one_lemma: bool) -> list[Row]:
    """Each synset once. English follows WordNet's order within the likeliest POS and lemma."""
    entries = {*map(_entry, rows)}
    if pos_counts is None:
        rows = sorted(rows, key=lambda row: (not row[SOURCE] & MAIN, -row[COUNT]))
    elif len(entries) > 1:
        weight = dict.fromkeys(entries, 0)
        for row in rows:
            weight[_entry(row)] += row[COUNT]
        rows = sorted(rows, key=lambda row: (-pos_counts[row[POS]], -weight[_entry(row)]))
    if len({*map(_synset, rows)}) < len(rows):
        unique: dict[int, Row] = {}
        rows = [row for row in rows if unique.setdefault(row[SYNSET], row) is row]
    if one_lemma and len(entries) > 1:
        return [row for row in rows if row[LEMMA] == rows[0][LEMMA]]
    return rows


@cache
def _form_counts(lexicon: Lexicon) -> dict[str, tuple[int, ...]]:
    counts = zip(*lexicon.semcor["form_pos"].T.tolist(), strict=True)
    return dict(zip(unpack_strings(lexicon.semcor["forms"]), counts, strict=True))
