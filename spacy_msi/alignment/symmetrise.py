"""The classic ways to join the two directions' links (Koehn, Och and Marcu, 2003)."""

import numpy as np

from ..arrays import Array

HEURISTICS = ("intersection", "union", "grow-diag-final", "grow-diag-final-and")
_AROUND = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def symmetrise(
    name: str, source: Array, target: Array, forward: Array, backward: Array, pair: Array
) -> Array:
    """Which cells are links. They are sorted, and `pair` is the sentence pair that each is in."""
    if name == "union":
        return np.logical_or(forward, backward)
    chosen: Array = forward & backward
    if name == "intersection":
        return chosen
    cells = list(zip(source.tolist(), target.tolist(), pair.tolist(), strict=True))
    links = {cells[at] for at in chosen.nonzero()[0]}
    rows, columns = {cell[0] for cell in links}, {cell[1] for cell in links}

    def add(at: int) -> None:
        chosen[at] = True
        links.add(cells[at])
        rows.add(cells[at][0])
        columns.add(cells[at][1])

    waiting, count = (forward ^ backward).nonzero()[0].tolist(), -1
    while count != len(links):
        count = len(links)
        waiting = [at for at in waiting if cells[at][0] not in rows or cells[at][1] not in columns]
        for at in waiting:
            i, j, own = cells[at]
            is_free = i not in rows or j not in columns
            if is_free and any((i + di, j + dj, own) in links for di, dj in _AROUND):
                add(at)
    needed = all if name.endswith("-and") else any
    for direction in (forward, backward):
        for at in waiting:
            if direction[at] and needed((cells[at][0] not in rows, cells[at][1] not in columns)):
                add(at)
    return chosen
