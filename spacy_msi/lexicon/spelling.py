"""One spelling for a lemma, applied to wordnets and to texts alike."""

import unicodedata

_LETTERS = str.maketrans({"_": " ", "’": "'", "ʼ": "'", "‐": "-", "‑": "-", "ş": "ș", "ţ": "ț",
                          "\xa0": " ", "\xad": None, "ß": "ss", "œ": "oe"})  # fmt: skip
_BREAKS = str.maketrans({"-": " ", "'": " ", "+": None})


def normalise(text: str) -> str:
    """Fold the differences that never tell two words apart.

    >>> normalise("Hot_Dog"), normalise("Citta\u0300"), normalise("şi")
    ('hot dog', 'città', 'și')
    """
    if text.isascii():
        return text.lower().replace("_", " ")
    return unicodedata.normalize("NFKC", text).lower().translate(_LETTERS)


def lookup_key(normal: str) -> str:
    """Also fold the places where tokenisers disagree, so that tokens join into a lemma.

    >>> lookup_key("well-known"), lookup_key("colpo d'occhio"), lookup_key("移行+する")
    ('well known', 'colpo d occhio', '移行する')
    """
    if normal.isalnum():
        return normal
    return " ".join(normal.translate(_BREAKS).split())
