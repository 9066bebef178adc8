"""What the lexicon knows about one word, given whatever a tagger has said of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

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
    SOURCE,
    SYNSET,
    Lexicon,
    Wordnet,
)

_POS_OF_KIND = {Kind.NOUN: 0, Kind.VERB: 1, Kind.ADJ: 2, Kind.ADV: 3, Kind.NAME: 0}
_NO_COUNTS = (0, 0, 0, 0)
_ACRONYMS = frozenset({"US", "IT", "UN", "EU", "AI", "WHO"})  # no pronouns or articles

Row = list[int]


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
    senses: Array  # a table of senses, the most frequent first
    listed: int  # how many of them, from the top, count as the wordnet's own
    related: tuple[int, ...]  # synsets of any POS and of a compound's parts, as clues to meaning
    closed: bool = False  # the user chose the candidates, so none may be added
    seen: tuple[float, ...] = ()  # the count of each sense in the user's corpus, if it has any

    @property
    def candidates(self) -> list[int]:
        return self.senses[: self.listed, SYNSET].tolist()


@lru_cache(CACHED_WORDS)
def look_up(lexicon: Lexicon, lang: str, text: str, lemma: str = "", upos: str = "") -> Word:
    """The entry for a token. `lemma` and `upos` may be empty, and the POS may be wrong.

    >>> from spacy_msi.lexicon import load_lexicon
    >>> look_up(load_lexicon(), "it", "sedette").lemma
    'sedere'
    """
    wordnet, form = lexicon.wordnet(lang), normalise(text)
    meanings = 0 if text in _ACRONYMS else function_words(lang).get(form, 0)
    kind = UPOS_KINDS[upos] if upos in UPOS_KINDS else _untagged_kind(form, meanings)
    pos = _POS_OF_KIND.get(kind, -1)
    rows = _rows(wordnet, [(normalise(lemma), None)]) if lemma else []
    is_settled = upos in UPOS_KINDS and any(pos in (-1, row[POS]) for row in rows)
    if kind != Kind.PUNCT and not is_settled:
        guesses = analyses(text, wordnet)
        # A lemma with no POS may be our own earlier guess, and must not change the result.
        is_guess = lookup_key(normalise(lemma)) in (lookup_key(one) for one, _ in guesses)
        rows = (
            _rows(wordnet, guesses) + rows * (not is_guess)
            if is_guess or pos >= 0 or not rows
            else rows
        )
        lemma = lemma or _fallback_lemma(text, kind, guesses)
    related = {row[SYNSET] for row in rows}
    if not rows and (parts := compound_parts(normalise(lemma), wordnet)):
        related = {row[SYNSET] for row in _rows(wordnet, [(part, None) for part in parts])}
        rows = [_borrowed(row) for row in wordnet.lookup(parts[0]).tolist()]
    fitting = [row for row in rows if row[POS] == pos]
    counts = _form_counts(lexicon).get(form, _NO_COUNTS) if lang == "en" else None
    rows = _by_frequency(fitting or rows, counts)
    if fitting:
        rows = [row for row in rows if row[LEMMA] == rows[0][LEMMA]]
    if rows and rows[0][ROW] >= 0 and kind <= Kind.OPEN:
        lemma = wordnet.spelling(rows[0][ROW])
    return Word(
        lang=lang,
        text=text,
        form=form,
        lemma=lemma or text,
        kind=kind,
        tagged=upos in UPOS_KINDS,
        pos=pos if fitting or not rows else -1,
        capital=text[:1].isupper(),
        meanings=meanings,
        pos_counts=counts or _NO_COUNTS,
        senses=np.array(rows, np.int32) if rows else NO_SENSES,
        listed=sum(row[SOURCE] & MAIN for row in rows) or len(rows),
        related=tuple(sorted(related)),
    )


def restrict(word: Word, synsets: Sequence[int], lexicon: Lexicon) -> Word:
    """The same word with exactly these candidates."""
    known = {row[SYNSET]: row for row in word.senses.tolist()}
    rows = [row for synset, row in known.items() if synset in synsets]
    added = (synset for synset in dict.fromkeys(synsets) if synset not in known)
    rows += [_borrowed([synset, lexicon.pos[synset], 0, 0, 0]) for synset in added]
    senses = np.array(rows, np.int32).reshape(-1, NO_SENSES.shape[1])
    return replace(word, senses=senses, listed=len(rows), closed=True)


def unlisted_senses(lexicon: Lexicon, synsets: Array) -> Array:
    """A table of senses that only a translation or the user's corpus suggests."""
    senses = np.zeros((len(synsets), NO_SENSES.shape[1]), np.int32)
    senses[:, SYNSET], senses[:, POS] = synsets, lexicon.pos[synsets]
    senses[:, COUNT], senses[:, LEMMA:] = lexicon.counts[synsets], -1
    return senses


def _borrowed(row: Row) -> Row:
    """A sense that no wordnet lists for this word."""
    return [*row[:SOURCE], DERIVED, *row[SOURCE + 1 : LEMMA], -1, -1]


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
        for row in wordnet.lookup(lemma).tolist()
        if pos is None or row[POS] == pos
    ]


def _by_frequency(rows: list[Row], pos_counts: Sequence[int] | None) -> list[Row]:
    """Each synset once. English follows WordNet's order within the likeliest POS and lemma."""
    if len(rows) < 2:
        return rows
    if pos_counts is None:
        rows = sorted(rows, key=lambda row: (not row[SOURCE] & MAIN, -row[COUNT]))
    else:
        weight: dict[tuple[int, int], int] = {}
        for row in rows:
            weight[row[LEMMA], row[POS]] = weight.get((row[LEMMA], row[POS]), 0) + row[COUNT]
        if len(weight) > 1:
            rows = sorted(rows, key=lambda r: (-pos_counts[r[POS]], -weight[r[LEMMA], r[POS]]))
    unique: dict[int, Row] = {}
    for row in rows:
        unique.setdefault(row[SYNSET], row)
    return list(unique.values())


@cache
def _form_counts(lexicon: Lexicon) -> dict[str, list[int]]:
    forms = unpack_strings(lexicon.semcor["forms"])
    return dict(zip(forms, lexicon.semcor["form_pos"].tolist(), strict=True))
