"""Corpus files to and from parallel Docs. One module reads and writes each format."""

from . import docbin, jsonl, ntumc, pharaoh, text
from .corpus import Corpus, read_corpus, write_corpus
from .files import Options

__all__ = ["Corpus", "Options", "read_corpus", "write_corpus"]
__all__ += ["docbin", "jsonl", "ntumc", "pharaoh", "text"]
