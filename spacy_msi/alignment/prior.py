"""What the lexicon and the spelling say of a pair of words, before any corpus is seen."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, find, join
from ..lexicon import Lexicon
from ..lexicon.vectors import add_rows, dot_rows, synset_vectors, unit_rows
from .traits import GROUPS, Traits

# Derivations, pertainyms, similar adjectives, hypernyms, verb groups, "see also", attributes.
_NEAR = "+ \\ & @ $ ^ = <"
UNKNOWN, UNRELATED, NEIGHBOURS, SHARED, BOTH_MAIN, SAME_FUNCTION = range(6)
IDENTICAL = 5
_DIMENSIONS = 64  # the leading ones of the synset vectors
_LIKENESS_STEPS = np.searchsorted([30, 42, 55, 70], np.arange(101), "right").astype(np.uint8)
_CLOSENESS_STEPS = [0.1, 0.2, 0.35, 0.5, 0.7]
TABLE_SIZES = (GROUPS * GROUPS, 6 * 3, 6 * 3, 7 * 2, 9)


class Meanings(NamedTuple):
    vectors: Array  # from `unit_vectors`
    related: list[tuple[int, Array]]  # from `related_pairs`


class Clues(NamedTuple):
    """Small codes, one per pair of words."""

    groups: Array  # their two word classes
    lexicon: Array  # UNKNOWN to SAME_FUNCTION
    likeness: Array  # of spelling: 0 to IDENTICAL
    closeness: Array  # of meaning: 0 if unknown, else 1 to 6
    agreement: Array  # of POS and of capitals

    def table_rows(self, short: Array) -> list[Array]:
        """Each pair's row in each table of weights. Clues that say the same thing share one."""
        alike = (self.likeness > 1).astype(np.uint8) + (self.likeness > 3)
        related = self.lexicon >= SHARED
        return [
            self.groups,
            self.lexicon * 3 + alike,
            self.likeness * 3 + short,
            self.closeness * 2 + related,
            self.agreement,
        ]


def table_rows(traits: Traits, a: Array, b: Array, clues: Clues) -> list[Array]:
    group = np.maximum(traits.group[a], traits.group[b])
    return clues.table_rows(np.where(group >= GROUPS - 2, 2, group > 0).astype(np.uint8))


def log_prior(rows: list[Array], weights: Array) -> Array:
    """The log of how much likelier than chance it is that the words translate each other."""
    tables = np.split(weights.astype(np.float32), np.cumsum(TABLE_SIZES)[:-1])
    total = tables[0][rows[0]]
    for table, row in zip(tables[1:], rows[1:], strict=True):
        total += table[row]
    return total


def unit_vectors(lexicon: Lexicon, traits: Traits) -> Array:
    """A vector of meaning for each unit, from its most frequent senses."""
    main = traits.is_main
    vectors = synset_vectors(lexicon, traits.synsets[main], _DIMENSIONS)
    return unit_rows(add_rows(traits.synset_owners[main], vectors, len(traits.stem)))


def find_clues(traits: Traits, meanings: Meanings, a: Array, b: Array) -> Clues:
    """The clues for pairs of units, which are sorted and distinct."""
    vectors, known = meanings.vectors, traits.is_known
    group_a, group_b = traits.group[a], traits.group[b]
    both_known = known[a] & known[b]
    level = both_known.astype(np.uint8)
    keys = a << 32 | b
    for code, pairs in meanings.related:
        level[find(keys, pairs[slice(*pairs.searchsorted([keys[0], keys[-1] + 1]))])[1]] = code
    function = ((group_a > 0) | (group_b > 0)).nonzero()[0]
    level[function[traits.meanings[a[function]] & traits.meanings[b[function]] > 0]] = SAME_FUNCTION

    closeness = np.zeros(len(a), np.uint8)
    at = both_known.nonzero()[0]
    closeness[at] = 1 + np.searchsorted(_CLOSENESS_STEPS, dot_rows(vectors, a[at], vectors, b[at]))
    same_pos = traits.parts_of_speech[a] & traits.parts_of_speech[b] > 0
    agreement = (
        both_known * (1 + same_pos.astype(np.uint8)) * 3 + traits.capital[a] + traits.capital[b]
    )
    groups = np.minimum(group_a, group_b) * GROUPS + np.maximum(group_a, group_b)
    return Clues(groups, level, _likeness(traits, a, b), closeness, agreement)


def _likeness(traits: Traits, a: Array, b: Array) -> Array:
    """Dice's coefficient of the letter pairs, in steps. Short words are alike only if identical."""
    low, high, counts = traits.letter_pairs
    shared = np.bitwise_count(low[a] & low[b]) + np.bitwise_count(high[a] & high[b])
    likeness: Array = _LIKENESS_STEPS[shared * np.uint16(200) // (counts[a] + counts[b])]
    likeness[traits.plain[a] == traits.plain[b]] = IDENTICAL
    return likeness


def related_pairs(
    lexicon: Lexicon, traits: Traits, sources: Array, targets: Array
) -> list[tuple[int, Array]]:
    """For each level of relation, the weakest first, the sorted keys of the pairs that reach it.

    `sources` and `targets` say which units each side has. A synset that is rare for both words
    says next to nothing, and is not looked for.
    """

    def senses(present: Array, main: bool) -> tuple[Array, Array]:
        rows = present[traits.synset_owners] & (traits.is_main == main)
        return traits.synset_owners[rows], traits.synsets[rows]

    def near(units: Array, synsets: Array) -> tuple[Array, Array]:
        owner, neighbours = lexicon.neighbours(synsets, _NEAR)
        return units[owner], neighbours

    def keys(*joins: tuple[tuple[Array, Array], tuple[Array, Array]]) -> Array:
        found = [(own[0], other[0], *join(own[1], other[1])) for own, other in joins]
        return np.sort(np.concatenate([a[i] << 32 | b[j] for a, b, i, j in found]))

    a, b = senses(sources, True), senses(targets, True)
    return [
        (NEIGHBOURS, keys((near(*a), b), (a, near(*b)))),
        (SHARED, keys((a, senses(targets, False)), (senses(sources, False), b))),
        (BOTH_MAIN, keys((a, b))),
    ]
