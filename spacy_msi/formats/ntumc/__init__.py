"""NTU Multilingual Corpus XML."""

from .reader import read_ntumc
from .writer import write_ntumc

__all__ = ["read_ntumc", "write_ntumc"]
