"""What the aligners need to know of each word type, as arrays."""

import re
import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from anyascii import anyascii

from ..arrays import Array
from ..lexicon.closed_class import Kind
from ..lexicon.store import POS, SYNSET
from ..lexicon.text import Text
from ..lexicon.words import CACHED_WORDS, Word

STEM_LENGTH = 5
MAIN_SENSES = 3
# Letters that languages spell one sound with: "physical" and "fisico", "nation" and "nazione".
_SOUNDS = str.maketrans("ykqzwxj", "icctvsi", "h-' .,")
_MARKS = str.maketrans(
    {**dict.fromkeys("“”„«»「」『』‘`", '"'), "、": ",", "。": ".", "–": "-", "—": "-"}
)
_DOUBLES = re.compile(r"(\D)(?=\1)")
_HALF = 2**64 - 1
GROUPS = 9  # content words, then each kind of function word, numbers and punctuation


class _Spelling(NamedTuple):
    stem: int
    plain: int
    opening: int
    length: int
    low_bits: int
    high_bits: int
    meanings: int
    group: int
    capital: int
    parts_of_speech: int


@lru_cache(CACHED_WORDS)
def _spelling(word: Word) -> _Spelling:
    if word.kind == Kind.PUNCT:
        stem = plain = word.form.translate(_MARKS).replace("''", '"').replace('""', '"')
    else:
        plain = word.form if word.form.isascii() else anyascii(word.form).lower()
        plain = _DOUBLES.sub("", plain.replace("ph", "f").translate(_SOUNDS)) or word.form
        stem = word.lemma.lower()[:STEM_LENGTH] if word.kind <= Kind.OPEN else word.form
    # The letter pairs of the word's start, as a set of 128 bits.
    bits, previous = 0, 0
    for letter in plain[:10].encode():
        bits |= 1 << (previous * 29 + letter) % 127
        previous = letter
    return _Spelling(
        zlib.crc32(stem.encode()),
        zlib.crc32(plain.encode()),
        zlib.crc32((plain[:4] if word.kind <= Kind.OPEN else plain).encode()),
        len(plain),
        bits & _HALF,
        bits >> 64,
        word.meanings,
        max(word.kind - Kind.OPEN, 0),
        word.capital,
        sum(1 << pos for pos in set(word.senses[:2, POS].tolist())),
    )


@dataclass
class Traits:
    """One item per *unit*: a word type, either alone or as a part of a certain multiword."""

    units: Array  # per token
    stem: Array  # hash of what statistics are counted on
    plain: Array  # hash of the form in simplified Latin letters
    opening: Array  # hash of that form's first letters
    length: Array
    letter_pairs: tuple[Array, Array, Array]  # two halves of a set of bits, and how many are set
    meanings: Array
    group: Array
    capital: Array
    parts_of_speech: Array  # bits
    synset_owners: Array  # with `synsets`: every synset of every unit
    synsets: Array
    is_main: Array  # with `synsets`: among the unit's most frequent
    phrases: Array  # per token: the multiword target that it is in, or -1

    @cached_property
    def is_known(self) -> Array:
        return np.bincount(self.synset_owners[self.is_main], minlength=len(self.stem)) > 0

    @classmethod
    def of(cls, text: Text) -> "Traits":
        in_phrase = np.append(np.diff(text.member_starts) > 1, False)[text.token_target]
        phrases = np.where(in_phrase, text.token_target, -1)
        size = len(text.words)
        keys = text.tokens[in_phrase] * size + text.targets[phrases[in_phrase]]
        pairs, at = np.unique(keys, return_inverse=True)
        units = text.tokens.copy()
        units[in_phrase] = size + at
        word_of = np.append(np.arange(size), pairs // max(size, 1))
        table = np.array([_spelling(word) for word in text.words], np.uint64)
        table = table.reshape(-1, len(_Spelling._fields))[word_of].T.copy()
        stem, plain, opening, length, low, high, meanings, *small = table
        meanings_of = [_meanings(word) for word in text.words]
        for own, phrase in zip(
            *(part.tolist() for part in np.divmod(pairs, max(size, 1))), strict=True
        ):
            (a, a_rest), (b, b_rest) = meanings_of[own], meanings_of[phrase]
            meanings_of.append((b + a, b_rest + a_rest))
        sizes = np.array([[len(main), len(rest)] for main, rest in meanings_of], np.int64).ravel()
        halves = np.arange(len(sizes)).repeat(sizes)
        synsets = np.fromiter(chain.from_iterable(chain.from_iterable(meanings_of)), np.int64)
        group, capital, parts = (column.astype(np.uint8) for column in small)
        low, high = (bits * ((length > 3) & (group < GROUPS - 1)) for bits in (low, high))
        pair_count = np.maximum(np.bitwise_count(low) + np.bitwise_count(high), 1).astype(np.uint16)
        return cls(
            units, stem, plain, opening, length.astype(np.int32), (low, high, pair_count),
            meanings, group, capital, parts, halves // 2, synsets, halves % 2 == 0, phrases,
        )  # fmt: skip


@lru_cache(CACHED_WORDS)
def _meanings(word: Word) -> tuple[list[int], list[int]]:
    """A word's most frequent synsets, and its others."""
    if word.kind > Kind.OPEN and word.kind != Kind.NUM:
        return [], list(word.related) if word.kind == Kind.AUX else []
    main = word.senses[:MAIN_SENSES, SYNSET].tolist()
    return main, [synset for synset in word.related if synset not in main]
