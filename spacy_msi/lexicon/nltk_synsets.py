"""NLTK's `Synset` objects, which bring the glosses and examples that the lexicon leaves out."""

from functools import cache
from typing import Any

from ..errors import MsiError


def nltk_synset(synset: str) -> Any:
    offset, _, pos = synset.partition("-")
    return _wordnet().synset_from_pos_and_offset(pos, int(offset))


@cache
def _wordnet() -> Any:
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError:
        raise MsiError(
            "Synset objects and glosses come from NLTK's WordNet data, which is missing. "
            "Run: python -m nltk.downloader wordnet omw-1.4"
        ) from None
    return wordnet
