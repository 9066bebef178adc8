"""What people need to read a sense: its synonyms and its gloss."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ..arrays import Array, offsets
from ..errors import MsiError
from ..lexicon import Lexicon
from ..lexicon.builder.sources import POS_FILES, find_corpus
from ..lexicon.graph import Graph
from ..lexicon.sense_ids import synset_id
from ..lexicon.store import COUNT, MAIN, RANK, ROW, SOURCE, SYNSET, Wordnet
from ..lexicon.words import look_up
from .passages import Data, Passage, words

MOST_COLLOCATIONS = 24


def describe(lexicon: Lexicon, synsets: Iterable[str], langs: Iterable[str]) -> dict[str, Data]:
    """Each synset's gloss, and its lemmas in these languages and in English."""
    langs = list(dict.fromkeys([*langs, "en"]))
    return {
        synset: {
            "gloss": gloss(synset),
            "lemmas": {lang: found for lang in langs if (found := synonyms(lexicon, index, lang))},
        }
        for synset in dict.fromkeys(synsets)
        if (index := lexicon.index(synset)) is not None
    }


def synonyms(lexicon: Lexicon, synset: int, lang: str) -> list[str]:
    """From all of a language's word lists, those of its own wordnet and the usual ones first."""
    wordnet = lexicon.wordnet(lang)
    rows, starts = _by_synset(wordnet)
    own = rows[starts[synset] : starts[synset + 1]].tolist()
    return list(dict.fromkeys(map(wordnet.spellings.__getitem__, own)))


@cache
def _by_synset(wordnet: Wordnet) -> tuple[Array, Array]:
    senses = wordnet.senses.T
    rows = np.lexsort((senses[RANK], -senses[COUNT], senses[SOURCE] & MAIN == 0, senses[SYNSET]))
    return senses[ROW][rows], offsets(wordnet.synset_sizes)


def gloss(synset: str) -> str:
    """The definition without its examples, or "" if NLTK's data is not there."""
    data, start = gloss_files().get(synset[-1], b""), int(synset[:8])
    line = data[start : data.find(b"\n", start)].decode()
    return line.partition("|")[2].partition('; "')[0].strip("; \r")


@cache
def gloss_files() -> dict[str, bytes]:
    """An id is an offset into one of these. NLTK's reader would take seconds more to load."""
    try:
        folder = find_corpus("wordnet")
    except MsiError:
        return {}
    return {letter: (folder / f"data.{name}").read_bytes() for letter, name in POS_FILES.items()}


def add_candidates(lexicon: Lexicon, passage: Passage) -> set[str]:
    """Complete the words' candidates, and say which no word list has. Returns all of them.

    A corpus file keeps only the chosen one, so there they are the word's senses in the lexicon.
    """
    every = set()
    for text in passage:
        for members, form, lemma in words(text):
            token = text["tokens"][members[0]]
            given = [*filter(None, [token.get("sense")]), *token.get("gold", ())]
            if not given:
                continue
            upos = "" if members[1:] else token.get("upos", "")
            word = look_up(lexicon, text["lang"], form, lemma, upos)
            known = token.get("candidates", ())
            if len(known) < 2 and "probabilities" not in token:
                known = [lexicon.ids[at] for at in word.senses[:, SYNSET]]
            candidates = list(dict.fromkeys([*known, *given]))
            untagged = look_up(lexicon, text["lang"], form)
            listed = {lexicon.ids[at] for at in (*word.related, *untagged.related)}
            fields = {"candidates": candidates}
            unlisted = [one for one in candidates if one not in listed]
            if unlisted and text["lang"] in lexicon.languages:
                fields["unlisted"] = unlisted
            for at in members:
                text["tokens"][at] |= fields
            every.update(candidates)
    return every


def picture(lexicon: Lexicon, passages: list[Passage]) -> Data:
    """All that picture.js needs to draw some passages."""
    synsets = {one for passage in passages for one in add_candidates(lexicon, passage)}
    langs = [text["lang"] for passage in passages for text in passage]
    return {"passages": passages, "synsets": describe(lexicon, sorted(synsets), langs)}


def entries(
    lexicon: Lexicon, graph: Graph | None, query: str, langs: list[str], pos: str | None
) -> list[Data]:
    """The senses of a word of the first language, or the one that an id names."""
    lang, synset = langs[0], synset_id(query)
    if synset:
        lemmas = {synset: _name(lexicon, lexicon.known(synset), lang)["lemma"]}
    else:
        wordnet, word = lexicon.wordnet(lang), look_up(lexicon, lang, query.strip())
        lemmas = {
            lexicon.ids[sense[SYNSET]]: wordnet.spellings[sense[ROW]]
            if sense[ROW] >= 0
            else word.lemma
            for sense in word.rows
        }
    found = describe(lexicon, [one for one in lemmas if pos in (None, one[-1])], langs)
    for one, entry in found.items():
        others = graph.collocations(lexicon.known(one))[:MOST_COLLOCATIONS] if graph else []
        collocations = [_name(lexicon, other, lang) for other in others]
        entry |= {"synset": one, "lemma": lemmas[one], "collocations": collocations}
    return list(found.values())


def _name(lexicon: Lexicon, synset: int, lang: str) -> Data:
    """By its first lemma in a language or, where that has none, in English."""
    lang = lang if lexicon.wordnet(lang).synset_sizes[synset] else "en"
    return {
        "synset": lexicon.ids[synset],
        "lemma": synonyms(lexicon, synset, lang)[0],
        "lang": lang,
    }
