"""What the words around an English word say of its sense, as learned from SemCor.

A feature joins something in the context (the word before, the next noun's supersense, ...) with the
sense, its synset or its supersense. Its hash is the place of its weight in one table.
"""

import zlib
from functools import cache, lru_cache

import numpy as np

from ..arrays import Array, load_arrays
from .closed_class import Kind, kind_of
from .store import POS, SYNSET, Lexicon
from .text import Text
from .words import CACHED_WORDS, Word

TABLE_BITS = 24
WEIGHT_STEP = 0.025
_MIX = np.uint32(0x9E3779B1)
_CHUNK = 8192
_GENERAL = 15  # the first contexts, which are joined with the synset and the supersense too


@lru_cache(CACHED_WORDS)
def _describe(word: Word) -> tuple[int, int, int, int]:
    """Form, lemma, class and main synset. The class ignores tags, so bare text fares alike."""
    kind: int = word.kind
    if word.meanings:
        kind = kind_of(word.meanings)
    elif any(word.pos_counts):
        kind = max(range(4), key=word.pos_counts.__getitem__)
    elif kind < Kind.NUM:
        kind = int(word.senses[0, POS]) if len(word.senses) else Kind.NAME
    synset = int(word.senses[0, SYNSET]) if len(word.senses) else -1
    return zlib.crc32(word.form.encode()), zlib.crc32(word.lemma.lower().encode()), kind, synset


def contexts(text: Text, targets: Array) -> Array:
    """A row of hashes for each of the `targets`."""
    table = np.array([*map(_describe, text.words), (0, 0, Kind.PUNCT, -1)], np.int64)
    supersenses = np.append(text.lexicon.supersense, 99)[table[:, 3]]
    form, lemma, kind, supersense = np.array([*table.T[:3], supersenses]).astype(np.uint32)
    first, last = text.heads[targets], text.members[text.member_starts[targets + 1] - 1]
    tokens, sentence = np.append(text.tokens, len(text.words)), np.append(text.sentence, -1)
    own_sentence = sentence[first]

    def word_at(places: Array) -> Array:
        places = np.minimum(np.maximum(places, -1), len(text.tokens))
        return np.where(sentence[places] == own_sentence, tokens[places], len(text.words))

    def nearest(wanted: Array, steps: int) -> Array:
        """The `steps`-th word of a wanted kind after the target; before it if negative."""
        places = np.concatenate([[-1] * 4, wanted[text.tokens].nonzero()[0], [len(tokens)] * 4])
        at = (
            places.searchsorted(last, "right") + steps - 1
            if steps > 0
            else places.searchsorted(first) + steps
        )
        return word_at(places[at])

    before, before2, after, after2 = map(word_at, (first - 1, first - 2, last + 1, last + 2))
    content, nominal = kind <= Kind.NAME, (kind == Kind.NOUN) | (kind == Kind.NAME)
    earlier, later = nearest(content, -1), nearest(content, 1)
    subject, object_ = nearest(nominal, -1), nearest(nominal, 1)
    local = [
        form[before], form[after], kind[before], kind[after],
        kind[before] * 16 + kind[after], kind[after] * 16 + kind[after2],
        kind[before2] * 16 + kind[before], supersense[subject], supersense[object_],
        lemma[earlier], lemma[later], lemma[object_], lemma[nearest(kind == Kind.VERB, -1)],
        form[nearest(kind >= Kind.ADP, 1)], form[after] * _MIX + supersense[object_],
        form[before2], form[after2], form[before] * _MIX + form[after],
        form[before2] * _MIX + form[before], form[after] * _MIX + form[after2],
        form[text.targets[targets]], lemma[subject],
    ]  # fmt: skip
    bag = [lemma[nearest(content, steps)] for steps in (-4, -3, -2, -1, 1, 2, 3, 4)]
    salts = np.minimum(np.arange(len(local) + len(bag)), len(local)).astype(np.uint32) + 1
    return _scramble(np.stack([*local, *bag], axis=1) + salts * _MIX)


def _scramble(values: Array) -> Array:
    values = values.astype(np.uint32) * np.uint32(0x85EBCA6B)
    values ^= values >> 15
    values *= np.uint32(0xC2B2AE35)
    return values ^ values >> 13


def slots(lexicon: Lexicon, context: Array, senses: Array, synsets: Array) -> list[Array]:
    """The places of candidates' weights: those for the sense, the synset and the supersense."""
    classes = senses, synsets + 2**20, lexicon.supersense[synsets].astype(int) + 2**21
    widths = context.shape[1], _GENERAL, _GENERAL
    return [
        (context[:, :width] ^ _scramble(one + 1)[:, None]) >> 32 - TABLE_BITS
        for one, width in zip(classes, widths, strict=True)
    ]


def collocation_scores(text: Text, targets: Array, senses: Array, synsets: Array) -> Array:
    """Three log odds for each candidate. `targets` is sorted; `senses` are rows of the wordnet."""
    distinct, at = np.unique(targets, return_inverse=True)
    context, weights = contexts(text, distinct), _weights(text.lexicon)
    scores = np.empty((3, len(targets)))
    for start in range(0, len(targets), _CHUNK):
        part = slice(start, start + _CHUNK)
        for row, places in enumerate(
            slots(text.lexicon, context[at[part]], senses[part], synsets[part])
        ):
            scores[row, part] = np.einsum("ij->i", weights.take(places), dtype=np.int16)
    return scores * WEIGHT_STEP


@cache
def _weights(lexicon: Lexicon) -> Array:
    arrays = load_arrays(lexicon.folder / "collocations.npz")
    table = np.zeros(2**TABLE_BITS, np.int8)
    table[arrays["gaps"].cumsum()] = arrays["weights"]
    return table
