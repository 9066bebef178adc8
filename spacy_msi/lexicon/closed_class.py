"""Word classes, and the function words of each language.

`function_words/` lists those words under the English word that they stand for. The lists keep
"He" from being helium in untagged text, and tell the aligner which function words correspond.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from pathlib import Path

from .spelling import normalise

_LISTS = Path(__file__).parent / "function_words"


class Kind(IntEnum):
    """A coarse word class. The first four are WordNet's, in the order of its POS letters."""

    NOUN = 0
    VERB = 1
    ADJ = 2
    ADV = 3
    NAME = 4
    OPEN = 5  # a content word whose class nobody has given
    DET = 6
    PRON = 7
    ADP = 8
    CONJ = 9
    AUX = 10
    PART = 11
    NUM = 12
    PUNCT = 13


_MEANINGS = {
    Kind.ADP: "of to in on at for with from by about between without under against after before "
    "during through until as than since beside",
    Kind.DET: "the a this all some my your his our their",
    Kind.AUX: "be have do will can must",
    Kind.CONJ: "and or but that if because when although where how",
    Kind.PRON: "i you he we they self who someone",
    Kind.PART: "not there particle",
}
_KINDS = {name: kind for kind, names in _MEANINGS.items() for name in names.split()}
MEANING = {name: 1 << bit for bit, name in enumerate(_KINDS)}
_KIND_OF_BIT = list(_KINDS.values())

UPOS_KINDS = {
    "NOUN": Kind.NOUN, "VERB": Kind.VERB, "ADJ": Kind.ADJ, "ADV": Kind.ADV, "PROPN": Kind.NAME,
    "DET": Kind.DET, "PRON": Kind.PRON, "ADP": Kind.ADP, "CCONJ": Kind.CONJ, "SCONJ": Kind.CONJ,
    "CONJ": Kind.CONJ, "AUX": Kind.AUX, "PART": Kind.PART, "INTJ": Kind.PART, "NUM": Kind.NUM,
    "PUNCT": Kind.PUNCT, "SYM": Kind.PUNCT, "SPACE": Kind.PUNCT,
}  # fmt: skip


def kind_of(meanings: int) -> Kind:
    """The class of a function word. "della" is both "of" and "the": the lowest bit decides."""
    return _KIND_OF_BIT[(meanings & -meanings).bit_length() - 1]


@cache
def function_words(lang: str) -> dict[str, int]:
    """Each function word with its `MEANING` bits.

    A language with no list of ours takes spaCy's short stop words: its long ones are often nouns
    and verbs.
    """
    file = _LISTS / f"{lang}.txt"
    if not file.is_file():
        return dict.fromkeys(_short_stop_words(lang), MEANING["particle"])
    words: dict[str, int] = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        name, _, forms = line.partition(":")
        for form in normalise(forms).split():
            words[form] = words.get(form, 0) | MEANING[name]
    return words


def _short_stop_words(lang: str) -> list[str]:
    from spacy.util import get_lang_class

    try:
        stop_words = get_lang_class(lang).Defaults.stop_words
    except ImportError:
        return []
    return [normalise(word) for word in stop_words if len(word) <= 4]


def guess_language(words: Iterable[str]) -> str | None:
    """The language whose function words make up most of a sample, if any clearly does."""
    forms = [normalise(word) for word in words]
    # Many words of a wrong language's list turn up too, but few different ones.
    scores = {
        file.stem: (sum(form in known for form in forms), len(known.keys() & set(forms)))
        for file in sorted(_LISTS.glob("*.txt"))
        if (known := function_words(file.stem))
    }
    lang = max(scores, key=lambda code: scores[code][0] * scores[code][1])
    return lang if scores[lang][0] > 0.18 * len(forms) else None
