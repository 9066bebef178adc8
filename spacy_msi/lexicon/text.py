"""Texts as arrays of lexicon entries: what the aligners and the methods work on."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from ..arrays import Array, changes
from .closed_class import MEANING, Kind
from .phrases import find_phrases
from .store import Lexicon
from .words import Word, look_up

# The tokens of a target, and its entry.
Unit = tuple[Sequence[int], Word]

WEAK, POSSIBLE, SURE = range(3)

_OPEN = np.uint8(Kind.OPEN)
_AUXILIARY_BY_ARTICLE = re.compile(
    rb"%c(?:(?=%c)|(?<=%c%c))" % (Kind.AUX, Kind.DET, Kind.DET, Kind.AUX)
)


class Links(NamedTuple):
    """Word links. A `WEAK` one is not shown, but still counts as evidence for senses."""

    source: Array
    target: Array
    probability: Array
    grade: Array

    def take(self, which: Array | slice) -> "Links":
        return Links(*(column[which] for column in self))

    def flipped(self) -> "Links":
        return Links(self.target, self.source, self.probability, self.grade)

    @classmethod
    def join(cls, parts: Sequence["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(NO_LINKS, *parts, strict=True)))


NO_LINKS = Links(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0), np.zeros(0, np.int8))


@dataclass
class Text:
    """Documents in any languages, end to end. A target is what gets one sense."""

    lexicon: Lexicon
    words: list[Word]
    tokens: Array  # per token: index in `words`
    sentence: Array  # per token, rising
    document: Array  # per token, rising
    targets: Array  # per target: index in `words`; in order of their first tokens
    member_starts: Array  # per target and one more: where its tokens are in `members`
    members: Array

    def __post_init__(self) -> None:
        starts = self.member_starts[:-1]
        self.heads: Array = self.members[starts]  # per target: its first token
        self.sizes: Array = self.member_starts[1:] - starts  # and how many tokens it has
        self.opens: Array = changes(self.sentence)  # per token: whether it is a sentence's first

    def per_word(self, value: Callable[[Word], object], dtype: type = np.int64) -> Array:
        return np.fromiter(map(value, self.words), dtype, len(self.words))

    @cached_property
    def languages(self) -> list[str]:
        return sorted({word.lang for word in self.words})

    @cached_property
    def word_lang(self) -> Array:
        """Per word: index in `languages`."""
        index = {lang: at for at, lang in enumerate(self.languages)}
        return self.per_word(lambda word: index[word.lang])

    @cached_property
    def kinds(self) -> Array:
        """Per word."""
        return self.per_word(lambda word: word.kind)

    @cached_property
    def sentence_starts(self) -> Array:
        """The first token of each sentence, and the end of the last."""
        return np.append(self.opens.nonzero()[0], len(self.tokens))

    @cached_property
    def owners(self) -> Array:
        """Per item of `members`: its target."""
        return np.arange(len(self.targets)).repeat(self.sizes)

    @cached_property
    def token_target(self) -> Array:
        """Per token: the longest target that it is in, or -1."""
        order = self.sizes[self.owners].argsort(kind="stable")
        result = np.full(len(self.tokens), -1)
        result[self.members[order]] = self.owners[order]
        return result


def make_text(
    lexicon: Lexicon,
    words: list[Word],
    tokens: Array,
    sentence: Array,
    document: Array,
    *,
    units: Sequence[Unit] = (),
    multiwords: bool = True,
    copulas: bool = True,
) -> Text:
    """Find the targets: the given `units`, then multiwords, then the other content words."""
    entries = [*map(words.__getitem__, tokens.tolist())]
    kinds = np.frombuffer(bytes([word.kind for word in words]), np.uint8)[tokens]
    units, taken = [*units], {token for members, _ in units for token in members}
    opens = changes(sentence).tobytes() + b"\1"
    if multiwords:
        breaks = bytearray(opens)
        for token in taken:
            breaks[token] = breaks[token + 1] = True
        found = find_phrases(lexicon, entries, breaks)
        phrases = [(range(start, end), phrase) for start, end, phrase in found]
        units += phrases
        taken.update(*(members for members, _ in phrases))
    for match in _AUXILIARY_BY_ARTICLE.finditer(kinds.tobytes()):
        at = match.start()
        if at not in taken and (word := _lexical_use(lexicon, entries, at, opens, copulas)):
            units.append(([at], word))
    is_single = kinds <= _OPEN
    if not units:
        singles = is_single.nonzero()[0]
        starts = np.arange(len(singles) + 1)
        return Text(lexicon, words, tokens, sentence, document, tokens[singles], starts, singles)
    is_single[[*taken]] = False
    singles = is_single.nonzero()[0]
    index = dict(zip(words, count()))
    added = list(dict.fromkeys([word for _, word in units if word not in index]))
    index.update(zip(added, count(len(words))))
    # A row for each target's token: the target's first token, its number, its word and the token.
    rows = np.concatenate(
        [
            [singles, singles, tokens[singles], singles],
            np.array(
                [
                    (members[0], len(tokens) + at, index[word], token)
                    for at, (members, word) in enumerate(units)
                    for token in members
                ]
            ).T,
        ],
        1,
    )
    _, numbers, entry, members = rows.take(rows[0].argsort(kind="stable"), 1)
    starts = np.concatenate([changes(numbers).nonzero()[0], (len(numbers),)])
    words, targets = [*words, *added], entry[starts[:-1]]
    return Text(lexicon, words, tokens, sentence, document, targets, starts, members)


def _lexical_use(
    lexicon: Lexicon, entries: list[Word], at: int, opens: bytes, copulas: bool
) -> Word | None:
    """An untagged auxiliary that is a content word here: "a can", "have a dog", "it is a dog"."""
    word, before = entries[at], entries[at - 1]
    if word.tagged:
        return None
    is_inside = not opens[at]
    after_det = is_inside and before.kind == Kind.DET
    before_det = not opens[at + 1] and entries[at + 1].kind == Kind.DET
    if not (after_det or before_det):
        return None
    # In many languages an object pronoun looks like the definite article.
    articles = MEANING["a"] | MEANING["the"] * (word.lang == "en")
    # At the start of a sentence "be" may be an auxiliary: "Is the man coming?"
    is_copula = copulas and word.meanings & MEANING["be"] and is_inside and before_det
    if is_inside and before.meanings & articles:
        return look_up(lexicon, word.lang, word.form, "", "NOUN")
    if is_copula or (word.meanings & MEANING["have"] and not after_det):
        return look_up(lexicon, word.lang, word.form, "", "VERB")
    return None
