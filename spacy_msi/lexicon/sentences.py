"""Where sentences start in text that nobody has split."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array

_STOPS = ".!?。！？؟۔।…"
_CLOSERS = frozenset([*"\"'”’»)]」』）", "''"])


def is_stop(form: str) -> bool:
    return not form.strip(_STOPS)


def sentence_openings(forms: Sequence[str], tokens: Array) -> Array:
    """True for each token that follows a full stop and any closing quotes and brackets.

    >>> sentence_openings(["Go", "!", ")"], np.array([0, 1, 2, 0, 1])).nonzero()[0].tolist()
    [3]
    """
    stop = np.array([is_stop(form) and form not in ("...", "…") for form in forms], bool)[tokens]
    closer = np.array([form in _CLOSERS for form in forms], bool)[tokens]
    comma = np.array([form in (",", ";", "、", "と") for form in forms], bool)[tokens]
    trailing = stop | closer
    last_word = np.maximum.accumulate(np.where(trailing, 0, np.arange(len(tokens))))
    stops = stop.cumsum()
    opens = np.zeros(len(tokens), bool)
    opens[1:] = (stops - stops[last_word] > 0)[:-1]
    return opens & ~trailing & ~comma
