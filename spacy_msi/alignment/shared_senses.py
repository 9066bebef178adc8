"""Word links from sense tags on both sides, as in section 3.3.2 of Bonansinga (2019).

These links give the answers away, so no evaluation may use them.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..lexicon import Lexicon

_FARTHEST = 4


def link_by_senses(
    lexicon: Lexicon, sources: Sequence[Sequence[int]], targets: Sequence[Sequence[int]]
) -> list[tuple[int, int, float]]:
    """One-to-one links within a sentence pair, as two indices and the senses' path similarity.

    Each word is given as its synsets. Words with the same sense pair first, in order. Of the rest,
    those pair that have the same POS and the shortest path between their senses.
    """
    options = sorted(
        (distance, i, j)
        for i, own in enumerate(sources)
        for j, other in enumerate(targets)
        if (distance := min(_distance(lexicon, a, b) for a in own for b in other)) <= _FARTHEST
    )
    links, taken = [], set()
    for distance, i, j in options:
        if (0, i) not in taken and (1, j) not in taken:
            taken |= {(0, i), (1, j)}
            links.append((i, j, round(1 / (1 + distance), 3)))
    return links


def _distance(lexicon: Lexicon, a: int, b: int) -> float:
    if lexicon.pos[a] != lexicon.pos[b]:
        return np.inf
    own, other = _ancestors(lexicon, a), _ancestors(lexicon, b)
    return min((own[shared] + other[shared] for shared in own.keys() & other), default=np.inf)


@lru_cache(50_000)
def _ancestors(lexicon: Lexicon, synset: int) -> dict[int, int]:
    """Steps to each hypernym or, for an adjective, to each similar one."""
    steps, frontier = {synset: 0}, [synset]
    for step in range(1, 2 if lexicon.pos[synset] == 2 else _FARTHEST + 1):
        above = lexicon.neighbours(np.array(frontier, np.int64), "@ @i &")[1].tolist()
        frontier = [one for one in above if steps.setdefault(one, step) == step]
    return steps
