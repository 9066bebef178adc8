"""Lemmas to synsets, their relations and counts, and texts as arrays of lexicon entries."""

from .languages import language_code
from .store import Lexicon, load_lexicon

__all__ = ["Lexicon", "language_code", "load_lexicon"]
