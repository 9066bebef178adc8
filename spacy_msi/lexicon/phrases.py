"""Multiwords: runs of tokens that a wordnet lists as one lemma, like "hot dog" and "took off"."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, count
from operator import itemgetter, not_
from typing import NamedTuple

from ..arrays import unpack_strings
from ..memo import CACHED_WORDS, Attached
from .closed_class import MEANING, Kind
from .spelling import lookup_key, normalise
from .store import LEMMA, POS, UPOS_OF_LETTER, Lexicon, Wordnet
from .words import Word, look_up

LONGEST_PHRASE = 9
_UPOS = tuple(UPOS_OF_LETTER.values())
_NOMINAL = (Kind.NOUN, Kind.NAME, Kind.OPEN)
_NOTHING = frozenset[str]()
_JOINERS = ("-", "'")
_JOINER = " "  # stands for them among the followers, since it opens no key
_INFLECTED = frozenset(kind for kind in Kind if kind <= Kind.OPEN or kind == Kind.AUX)


class _Match(NamedTuple):
    prefixes: tuple[str, ...]  # readings that a longer multiword may continue
    phrase: Word | None
    nominal: Word | None  # the same, where the first word cannot be a verb


# A word's keys: that of its form, then those of its lemmas. Then how each of them begins, and how
# the rest of a multiword may begin after this word.
_Keys = tuple[tuple[str, ...], tuple[str, ...], frozenset[str]]
_KEYS = Attached[_Keys]("phrase_keys")


def find_phrases(
    lexicon: Lexicon, entries: list[Word], breaks: bytearray
) -> Iterator[tuple[int, int, Word]]:
    """The start, end and entry of each multiword, leftmost and longest first.

    `entries` has each token's, and `breaks` is set for each that can share no multiword with the
    one before it, and for the end.
    """
    keys = _KEYS.get(entries, lambda new: [_keys(lexicon.wordnet(one.lang), one) for one in new])
    hopeless = map(frozenset.isdisjoint, map(itemgetter(2), keys), map(itemgetter(1), keys[1:]))
    done = 0
    for start in compress(count(), map(not_, hopeless)):
        if start < done:
            continue
        run: tuple[Word, ...] = (entries[start],)
        no_verb = run[0].pos < 0 and entries[start - 1].kind == Kind.DET and not breaks[start]
        found = None
        for end in range(start + 1, start + LONGEST_PHRASE):
            if breaks[end]:
                break
            run += (entries[end],)
            match = _match(lexicon, run)
            if phrase := match.nominal if no_verb else match.phrase:
                found = (start, end + 1, phrase)
            if not match.prefixes:
                break
        if found:
            done = found[1]
            yield found


def particle_verb(lexicon: Lexicon, verb: Word, particle: Word) -> Word | None:
    """The entry for a verb and a particle that stands apart: "took it off", "hört auf"."""
    wordnet = lexicon.wordnet(verb.lang)
    for lemma in (f"{verb.lemma} {particle.form}", f"{particle.form}{verb.lemma}"):
        if any(row[POS] == 1 for row in wordnet.rows(normalise(lemma))):
            return look_up(lexicon, verb.lang, lemma, lemma, "VERB")
    return None


def _keys(wordnet: Wordnet, word: Word) -> _Keys:
    spellings = [lookup_key(word.form)]
    if word.kind in _INFLECTED:
        for at in sorted({*word.column(LEMMA)}):
            if at >= 0:
                spellings.append(wordnet.keys[at])
        if not word.listed or word.kind == Kind.AUX:
            spellings.append(lookup_key(normalise(word.lemma)))
    keys, followers = (*dict.fromkeys(filter(None, spellings)),), _NOTHING
    for key in keys:
        if found := _followers(wordnet, key):
            followers = followers | found if followers else found
    openings = (_JOINER,) if word.form in _JOINERS else tuple(_openings(keys, 0, wordnet))
    return keys, openings, followers


def _openings(keys: Iterable[str], start: int, wordnet: Wordnet) -> list[str]:
    """The word or letter that each key has from `start` on."""
    if wordnet.separator:
        return [key[start:].partition(" ")[0] for key in keys]
    return [key[start : start + 1] for key in keys]


@lru_cache(CACHED_WORDS)
def _followers(wordnet: Wordnet, key: str) -> frozenset[str]:
    prefix = key + wordnet.separator
    longer = wordnet.completions(prefix)
    return frozenset([_JOINER, *_openings(longer, len(prefix), wordnet)]) if longer else _NOTHING


@lru_cache(CACHED_WORDS)
def _match(lexicon: Lexicon, run: tuple[Word, ...]) -> _Match:
    wordnet = lexicon.wordnet(run[0].lang)
    (first, _, _), (ends, _, _) = _KEYS.of(run[0]), _KEYS.of(run[-1])
    before = _match(lexicon, run[:-1]).prefixes if run[2:] else first
    if run[-1].form in _JOINERS:
        is_dash = len(run) == 3 and run[1].form in _JOINERS
        return _Match(() if is_dash else before, None, None)
    readings = [prefix + wordnet.separator + end for prefix in before for end in ends]
    begun = {one: key for one in readings if (key := wordnet.next_key(one)).startswith(one)}
    whole = [reading for reading, key in begun.items() if reading == key]
    phrase = _entry(lexicon, run, whole, verbs=True) if whole else None
    may_be_verb = phrase and phrase.pos in (-1, 1)
    return _Match(
        tuple(begun), phrase, _entry(lexicon, run, whole, verbs=False) if may_be_verb else phrase
    )


def _entry(lexicon: Lexicon, run: Sequence[Word], readings: list[str], verbs: bool) -> Word | None:
    wordnet = lexicon.wordnet(run[0].lang)
    parts = [word for word in run if word.form not in _JOINERS]
    as_written = wordnet.separator.join(lookup_key(word.form) for word in parts)
    for key in readings:
        if wordnet.lang == "en" and key in _literal(lexicon):
            continue
        lemma = key.replace(" ", "-") if len(run) == 2 * len(parts) - 1 else key
        listed = {row[POS] for row in wordnet.rows(lemma)}
        fits = {pos for pos in listed if _fits(parts, pos, key == as_written, wordnet)}
        if fits := fits if verbs else fits - {1}:
            upos = "" if fits == listed and len(fits) > 1 else _UPOS[min(fits)]
            return look_up(
                lexicon, wordnet.lang, lemma.title() if run[0].capital else lemma, lemma, upos
            )
    return None


def _fits(parts: Sequence[Word], pos: int, as_written: bool, wordnet: Wordnet) -> bool:
    """Whether these words can be a multiword of that POS."""
    first, last = parts[0], parts[-1]
    if all(word.kind > Kind.OPEN for word in parts) or last.kind in (Kind.DET, Kind.CONJ):
        return False
    if not wordnet.separator:
        light_verb = pos == 1 and last.meanings & MEANING["do"]
        return (first.kind <= Kind.OPEN and not first.meanings) and bool(
            last.kind <= Kind.OPEN or light_verb or pos > 1
        )
    if pos == 1:
        seldom_a_verb = first.pos_counts[1] < 0.2 * sum(first.pos_counts)
        return first.kind in (Kind.VERB, Kind.AUX) or (
            first.kind == Kind.OPEN and not seldom_a_verb
        )
    if first.kind == Kind.VERB and (not as_written or last.kind > Kind.OPEN):
        return False
    if pos == 0:
        bare = first.kind in (Kind.DET, Kind.ADP, Kind.AUX) or Kind.OPEN < last.kind < Kind.NUM
        return any(word.kind in _NOMINAL for word in parts) and not bare
    return as_written or wordnet.lang != "en"


@cache
def _literal(lexicon: Lexicon) -> frozenset[str]:
    return frozenset(unpack_strings(lexicon.semcor["literal"]))
