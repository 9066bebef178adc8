"""Where sentences start in text that nobody has split."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Array

_STOPS = ".!?。！？؟۔।…"
_WORD, _COMMA, _CLOSER, _STOP = b"w,)."
_ROLES = {
    **dict.fromkeys(["...", "…"], _WORD),
    **dict.fromkeys(",;、と", _COMMA),
    **dict.fromkeys([*"\"'”’»)]」』）", "''"], _CLOSER),
}
_ENDING = re.compile(rb"\.[.)]*(w?)")


def is_stop(form: str) -> bool:
    return not form.strip(_STOPS)


def sentence_openings(forms: Sequence[str], tokens: Array, first: Array | bool = False) -> Array:
    """True for each token that follows a full stop and any closing quotes and brackets.

    `first` marks where documents start, so that one which opens with a quote hears no earlier stop.

    >>> sentence_openings(["Go", "!", ")"], np.array([0, 1, 2, 0, 1])).nonzero()[0].tolist()
    [3]
    """
    by_form = [_ROLES.get(form, _WORD if form.strip(_STOPS) else _STOP) for form in forms]
    roles = np.frombuffer(bytes(by_form), np.uint8)[tokens]
    roles[first] = _COMMA
    opens = np.zeros(len(tokens), bool)
    for ending in _ENDING.finditer(roles.tobytes(), 1):
        opens[ending.end() - 1] = bool(ending[1])
    return opens
