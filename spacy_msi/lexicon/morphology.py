"""The lemmas that a form may have, without a tagger."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from ..arrays import unpack_strings
from .spelling import normalise
from .store import POS_LETTERS, Wordnet

# A lemma, and the POS that the form has under it (None for any).
Analysis = tuple[str, int | None]

# Regular inflections, by language and POS: the lemma's ending, then those of its forms. simplemma
# gives a form only one lemma, so it misses "lavoro" as a verb, and it lacks rarer forms.
_ENDINGS = {
    "en": {
        0: ": s, s: ses, x: xes, z: zes, ch: ches, sh: shes, man: men, y: ies, f: ves",
        1: ": s es ed ing, y: ies, e: es ed ing",
        2: ": er est, e: er est",
    },
    "it": {
        0: "o: i, a: e, e: i, io: i, co: chi, ca: che, go: ghi, ga: ghe",
        1: "are: o a ano ato ata ati ate ava ò arono ando ante anti, "
        "ere: e ono uto uta uti ute eva ette ettero endo, "
        "ire: e ono ito ita iti ite iva ì endo isce",
        2: "o: a i e, e: i, io: i, co: chi che",
    },
    "es": {
        0: ": s es, ón: ones, z: ces",
        1: "ar: o a an ado ada ados adas aba ó aron ando, "
        "er: e en ido ida idos idas ió ieron iendo, "
        "ir: e en ido ida idos idas ió ieron iendo",
        2: ": s es, o: a as",
    },
    "pt": {
        0: ": s es, ão: ões",
        1: "ar: o a am ado ada ados adas ava ou aram ando, er: e em ido ida idos idas eu endo, "
        "ir: e em ido ida idos idas iu indo",
        2: ": s, o: a as",
    },
    "fr": {
        0: ": s x, al: aux",
        1: "er: e es ent é ée és ées ait ant, ir: i ie is ies it, re: u ue us ues",
        2: ": s e es, al: aux, if: ive ives, eux: euse euses",
    },
}
_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs"}
_SMALL_DICTIONARIES = frozenset({"ca", "es", "fr", "it", "pt", "ro"})
_COMPOUNDING = frozenset({"af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "sv"})
_SHORTEST_PART = 3
LONGEST_WORD = 100


def analyses(text: str, wordnet: Wordnet) -> list[Analysis]:
    """What a form may be an inflection of, the form itself included."""
    found = _by_rule(text, wordnet)
    listed = wordnet.forms.get(normalise(text), ()) if wordnet.forms else ()
    return found + [(lemma, None) for lemma in listed if (lemma, None) not in found]


def _by_rule(text: str, wordnet: Wordnet) -> list[Analysis]:
    form = normalise(text)
    if len(form) > LONGEST_WORD or not form.strip():
        return [(form, None)]
    regular = _regular(form, wordnet.lang)
    if wordnet.lang == "en":
        irregular = _irregular_forms(wordnet).get(form, [])
        settled = {pos for _, pos in irregular}
        others = [*irregular, *(one for one in regular if one[1] not in settled)]
        return [(form, None), *(one for one in dict.fromkeys(others) if one[0] != form)]
    if wordnet.lang == "ja":
        return [(form, None), *_japanese(form)]
    lemmatise = _lemmatiser(wordnet.lang)
    # Case tells German nouns from verbs, but a capital may also just open the sentence.
    spellings = [form.capitalize(), form] if text[:1].isupper() else [form]
    lemmas = dict.fromkeys([*(normalise(lemmatise(spelling)) for spelling in spellings), form])
    return [*((lemma, None) for lemma in lemmas), *(one for one in regular if one[0] not in lemmas)]


def _japanese(form: str) -> list[Analysis]:
    """For text that Sudachi has not seen: a stem with each ending of a verb or an adjective."""
    stems = dict.fromkeys([form, form[:-1] if "ぁ" <= form[-1] <= "ん" else form])
    endings = [*((ending, 1) for ending in "うくぐすつぬぶむる"), ("する", 1), ("い", 2)]
    guesses = ((stem + ending, pos) for stem in stems if stem for ending, pos in endings)
    return [guess for guess in guesses if guess[0] != form]


def _regular(form: str, lang: str) -> list[Analysis]:
    rules, shortest_stem = _rules(lang), 2 if lang == "en" else 3
    return [
        (form[:cut] + ending, pos)
        for cut in range(max(len(form) - 6, shortest_stem), len(form) - form.endswith("ss"))
        for pos, ending in rules.get(form[cut:], ())
    ]


@cache
def _rules(lang: str) -> dict[str, list[tuple[int, str]]]:
    rules = defaultdict(list)
    for pos, table in _ENDINGS.get(lang, {}).items():
        for rule in table.split(","):
            ending, _, forms = rule.partition(":")
            for form in forms.split():
                rules[form].append((pos, ending.strip()))
    return dict(rules)


@cache
def _irregular_forms(wordnet: Wordnet) -> dict[str, list[Analysis]]:
    forms: dict[str, list[Analysis]] = defaultdict(list)
    for line in unpack_strings(wordnet.arrays["irregular"]):
        letter, form, *lemmas = line.split()
        forms[normalise(form)] += [(normalise(one), POS_LETTERS.index(letter)) for one in lemmas]
    return dict(forms)


@cache
def _lemmatiser(lang: str) -> Callable[[str], str]:
    from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

    code = _SIMPLEMMA_CODES.get(lang, lang)
    if code not in SUPPORTED_LANGUAGES:
        return str
    # A factory each: simplemma's shared one holds eight languages, and would keep reloading.
    # As a plain dictionary, which is faster, Finnish alone would take 330 MB.
    factory = DefaultDictionaryFactory if code in _SMALL_DICTIONARIES else StreamDictionaryFactory
    strategy = DefaultStrategy(dictionary_factory=factory())
    return lambda form: strategy.get_lemma(form, code) or form


def compound_parts(lemma: str, wordnet: Wordnet) -> list[str]:
    """The known parts of a word that the wordnet lacks, its head first.

    >>> from spacy_msi.lexicon import load_lexicon
    >>> compound_parts("klimakonferenz", load_lexicon().wordnet("de"))
    ['konferenz', 'klima']
    """
    if wordnet.lang not in _COMPOUNDING or len(lemma) > LONGEST_WORD:
        return []
    for cut in range(_SHORTEST_PART, len(lemma) - _SHORTEST_PART):
        if wordnet.rows(lemma[cut:]):
            # The first part may end in a linking element, as in "Arbeit-s-markt".
            stems = (lemma[:end] for end in range(cut, max(cut - 3, _SHORTEST_PART - 1), -1))
            known = [stem for stem in stems if wordnet.rows(stem)]
            if known or len(lemma) - cut > 4:
                return [lemma[cut:], *known[:1]]
    return []
