"""Lemma-synset pairs that a corpus attests and a wordnet lacks."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import nlargest

import numpy as np
from spacy.tokens import Doc

from ..lexicon import Lexicon
from ..lexicon.languages import three_letter_code
from ..lexicon.spelling import lookup_key, normalise
from ..lexicon.store import COUNT, MAIN, OTHER, ROW, SOURCE, SYNSET, WIKTIONARY
from ..pipeline.attested import GOLD, uses
from ..pipeline.docs import sentence_bounds
from ..pipeline.parallel import Parallel
from .tables import Row

FORMAT_VERSION = 1
EXAMPLES = 3
_STRETCH = 2000  # tokens; within one, a method repeats itself, and that is no new evidence
_CONTEXT = 10  # tokens on each side of an example's word
_NAMESAKE = 0.5  # a lone "Campbell" is seldom the one Campbell that WordNet has
_PERSONS = 18  # the supersense noun.person
_LISTS = {WIKTIONARY: "wiktionary", OTHER: "other list"}
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_FORMULA = tuple('=+-@"')  # a spreadsheet would not take such a cell for text


@dataclass
class _Pair:
    spellings: Counter[str] = field(default_factory=Counter)
    tagged: int = 0
    # By document and stretch: the surest use, as its confidence and tokens.
    best: dict[tuple[int, int], tuple[float, list[int]]] = field(default_factory=dict)


def missing_pairs(parallels: Sequence[Parallel], lexicon: Lexicon, least: float) -> list[Row]:
    """By language and then by score: the chance that at least one of the examples is right.

    A word's gold senses count if it has any, and its predicted sense if not.
    """
    langs = dict.fromkeys(lang for parallel in parallels for lang in parallel.docs)
    return [
        {"language": lang, "rank": rank} | row
        for lang in langs
        if lang in lexicon.languages
        for rank, row in enumerate(_ranked(parallels, lang, lexicon, least), 1)
    ]


def _ranked(parallels: Sequence[Parallel], lang: str, lexicon: Lexicon, least: float) -> list[Row]:
    @cache
    def sources(lemma: str) -> dict[str, int]:
        rows = [(row[SYNSET], row[SOURCE]) for row in lexicon.wordnet(lang).rows(normalise(lemma))]
        found = defaultdict[str, int](int)
        for synset, source in rows:
            found[lexicon.ids[synset]] |= source
        return found

    docs = [parallel.docs[lang] for parallel in parallels if lang in parallel.docs]
    pairs: dict[tuple[str, str], _Pair] = defaultdict(_Pair)
    for at, doc in enumerate(docs):
        for use, synset in ((one, sense) for one in uses(doc) for sense in one.senses):
            if sources(use.lemma)[synset] & MAIN:
                continue
            lemma = _plain(use.lemma.replace("_", " ")).strip()
            tokens, confidence, is_gold = use.tokens, use.confidence, use.outcome == GOLD
            if (key := lookup_key(normalise(lemma))) and not lemma.startswith(_FORMULA):
                pair = pairs[key, synset]
                pair.spellings[lemma] += 1
                pair.tagged += is_gold
                if not is_gold and " " not in key and _is_person(lexicon, synset):
                    confidence *= _NAMESAKE
                place = at, tokens[0] // _STRETCH
                pair.best[place] = max(pair.best.get(place, (-1.0, [])), (confidence, tokens))
    bounds = cache(lambda at: sentence_bounds(docs[at]).tolist())
    english = _english_lemmas(lexicon, {synset for _, synset in pairs})
    rows = []
    for (_, synset), pair in pairs.items():
        surest = nlargest(EXAMPLES, pair.best.items(), key=lambda item: item[1][0])
        score = round(1 - math.prod(1 - confidence for _, (confidence, _) in surest), 4)
        lemma = min(pair.spellings, key=lambda one: (-pair.spellings[one], not one.islower()))
        if score >= least and synset in english:
            lists = (name for bit, name in _LISTS.items() if sources(lemma)[synset] & bit)
            rows.append(
                {"lemma": lemma, "synset": synset, "english": english[synset], "score": score}
                | {"uses": pair.spellings.total(), "tagged": pair.tagged}
                | {"also_in": ", ".join(lists)}
                | {"examples": [_example(docs[at], bounds(at), t) for (at, _), (_, t) in surest]}
            )
    return sorted(rows, key=lambda row: (-row["score"], -row["uses"], row["lemma"], row["synset"]))


def _is_person(lexicon: Lexicon, synset: str) -> bool:
    at = lexicon.index(synset)
    return at is not None and bool(lexicon.is_name[at] and lexicon.supersense[at] == _PERSONS)


def _english_lemmas(lexicon: Lexicon, synsets: set[str]) -> dict[str, str]:
    """The three most frequent of each synset, which say what it means."""
    english, found = lexicon.wordnet("en"), defaultdict(list)
    wanted = [at for one in synsets if (at := lexicon.index(one)) is not None]
    senses = english.senses[np.isin(english.senses[:, SYNSET], wanted)]
    for sense in senses[np.argsort(-senses[:, COUNT], kind="stable")].tolist():
        found[lexicon.ids[sense[SYNSET]]].append(english.spellings[sense[ROW]])
    return {synset: ", ".join(lemmas[:3]) for synset, lemmas in found.items()}


def _example(doc: Doc, bounds: list[int], tokens: list[int]) -> dict[str, str]:
    """The word in its sentence, or in the nearest part of it."""
    first, last = tokens[0], tokens[-1] + 1
    opens, stops = bounds[bisect_right(bounds, first) - 1], bounds[bisect_right(bounds, last - 1)]
    start, end = max(opens, first - _CONTEXT), min(stops, last + _CONTEXT)
    before = "… " * (start > opens) + _plain(doc[start:first].text_with_ws).lstrip()
    after = _plain(doc[last - 1].whitespace_ + doc[last:end].text).rstrip() + " …" * (end < stops)
    return {"before": before, "word": _plain(doc[first:last].text), "after": after}


def _plain(text: str) -> str:
    """On one line, with no tab and nothing that a terminal would obey."""
    return _BLANKS.sub(" ", text)


def omw_tab(rows: Sequence[Row]) -> str:
    """The pairs as an Open Multilingual Wordnet tab file, with a header for each language."""
    lines, version = [], f"# spacy-msi missing lemmas, format {FORMAT_VERSION}"
    for lang in dict.fromkeys(row["language"] for row in rows):
        code = three_letter_code(lang)
        lines.append(f"{version}\t{code}\t-\tthe corpus's licence")
        for row in (one for one in rows if one["language"] == lang):
            synset, counts = row["synset"], f"uses {row['uses']}; tagged {row['tagged']}"
            lines.append(f"# {row['rank']}. score {row['score']}; {counts}; {row['english']}")
            lines.append(f"{synset}\t{code}:lemma\t{row['lemma']}")
            for at, example in enumerate(row["examples"]):
                text = "".join(example.values())
                lines.append(
                    f"{synset}\t{code}:exe\t{at}\t{'… ' * text.startswith(_FORMULA)}{text}"
                )
    return "".join(f"{line}\n" for line in lines or [version])
