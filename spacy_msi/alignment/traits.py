"""What the aligners need to know of each word type, as arrays."""

import re
import struct
import zlib
from array import array
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from anyascii import anyascii

from ..arrays import Array, number, offsets, ranges
from ..lexicon.closed_class import Kind
from ..lexicon.store import POS, SYNSET
from ..lexicon.text import Text
from ..lexicon.words import Word
from ..memo import Attached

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
# A word's traits as bytes, since joining those is many times as fast as an array from tuples.
_RECORD = struct.Struct("=12Q")
_RECORDS = Attached[tuple[bytes, bytes]]("traits")


def _record(word: Word) -> tuple[bytes, bytes]:
    """The traits of a word, and its synsets with the most frequent first."""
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
    is_content = word.kind <= Kind.OPEN or word.kind == Kind.NUM
    main = [*word.column(SYNSET)[:MAIN_SENSES]] if is_content else []
    related = word.related if is_content or word.kind == Kind.AUX else ()
    synsets = main + [synset for synset in related if synset not in main]
    return _RECORD.pack(
        zlib.crc32(stem.encode()),
        zlib.crc32(plain.encode()),
        zlib.crc32((plain[:4] if word.kind <= Kind.OPEN else plain).encode()),
        len(plain),
        bits & _HALF,
        bits >> 64,
        word.meanings,
        max(word.kind - Kind.OPEN, 0),
        word.capital,
        sum({1 << pos for pos in word.column(POS)[:2]}),
        len(main),
        len(synsets),
    ), array("i", synsets).tobytes()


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
        size, units = len(text.words), text.tokens
        word_of = owners = lenders = np.arange(size)
        phrases = np.full(len(units), -1)
        if len(text.members) > len(text.targets):
            inside = np.append(text.sizes > 1, False)[text.token_target].nonzero()[0]
            phrases[inside] = text.token_target[inside]
            pairs, at = number(units[inside] * size + text.targets[phrases[inside]])
            units = units.copy()
            units[inside] = size + at
            # A part of a multiword has the multiword's synsets as well as its own.
            word_of = np.append(word_of, pairs // size)
            owners = np.append(owners, np.arange(size, len(word_of)).repeat(2))
            lenders = np.append(lenders, np.stack(np.divmod(pairs, size), axis=1))
        records = _RECORDS.get(text.words, partial(map, _record))
        table = np.frombuffer(b"".join([one[0] for one in records]), np.uint64).reshape(-1, 12).T
        stem, plain, opening, length, low, high, meanings, *small = table[:-2].take(word_of, 1)
        main_counts, counts = table[-2:].astype(np.int64)
        starts = offsets(counts)
        lender, rows = ranges(starts[lenders], starts[lenders + 1])
        synsets = np.frombuffer(b"".join([one[1] for one in records]), np.intc)[rows]
        is_main = rows < (starts[:-1] + main_counts)[lenders][lender]
        group, capital, parts = (column.astype(np.uint8) for column in small)
        low, high = (bits * ((length > 3) & (group < GROUPS - 1)) for bits in (low, high))
        pair_count = np.maximum(np.bitwise_count(low) + np.bitwise_count(high), 1).astype(np.uint16)
        return cls(
            units, stem, plain.astype(np.uint32), opening, length.astype(np.int32),
            (low, high, pair_count), meanings, group, capital, parts,
            owners[lender], synsets.astype(np.int64), is_main, phrases,
        )  # fmt: skip
