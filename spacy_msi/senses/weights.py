"""The fitted weights that come with the package."""

from functools import cache
from pathlib import Path

from ..arrays import Array, load_arrays

FOLDER = Path(__file__).parent / "data"


@cache
def bundled(name: str) -> dict[str, Array]:
    return load_arrays(FOLDER / f"{name}.npz")
