"""The methods that choose senses, on arrays. Importing a method's module registers it."""

from . import joint, mfs, msi
from .encoder import method as _encoder  # noqa: F401
from .protocol import Method, Problem, Ranking

__all__ = ["Method", "Problem", "Ranking", "joint", "mfs", "msi"]
