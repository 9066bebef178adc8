"""Sentence pairs as blocks of cells, one cell for each pair of words.

Pairs of like size share a block, so that one matrix product serves hundreds of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from ..arrays import Array, changes, number, offsets, ranges
from ..threads import in_threads

LONGEST_SIDE = 200
GRID_CELLS = 24_000_000
_RUN_CELLS = 2_000_000
_BLOCK_CELLS = 600_000


def cut_long(beads: Array) -> Array:
    """Drop the pairs with an empty side, and cut long ones along their diagonal.

    The work grows with the cube of a pair's length, so this keeps it linear.
    """
    sizes = beads[:, [1, 3]] - beads[:, [0, 2]]
    pieces = -(-sizes.max(axis=1) // LONGEST_SIDE) * (sizes.min(axis=1) > 0)
    owner, piece = ranges(np.zeros_like(pieces), pieces)
    steps = np.stack([piece, piece + 1] * 2, axis=1)
    cut = (
        beads[owner][:, [0, 0, 2, 2]] + sizes[owner][:, [0, 0, 1, 1]] * steps // pieces[owner, None]
    )
    return cut[(cut[:, 1] > cut[:, 0]) & (cut[:, 3] > cut[:, 2])]


def cell_counts(beads: Array) -> Array:
    return (beads[:, 1] - beads[:, 0]) * (beads[:, 3] - beads[:, 2])


def portions(beads: Array) -> list[Array]:
    """Runs of pairs that fit one grid each."""
    cells = cell_counts(beads).cumsum()
    return np.split(beads, changes(cells // GRID_CELLS).nonzero()[0][1:]) if len(beads) else []


@dataclass
class Block:
    """Padding has token -1, and a pair number one past the last."""

    rows: Array  # tokens, by sentence pair and source position
    columns: Array  # tokens, by sentence pair and target position
    pairs: Array  # by sentence pair, source position and target position


@dataclass
class Grid:
    """`a` and `b` list the distinct pairs of units, sorted. The blocks go from short to long."""

    blocks: list[Block]
    a: Array
    b: Array

    @classmethod
    def of(cls, beads: Array, units: Array) -> "Grid":
        sides = [(_tokens(part[:, :2]), _tokens(part[:, 2:])) for part in _like_sized(beads)]
        bits = int(units.max() + 1).bit_length()
        cells = np.array([rows.size * columns.shape[1] for rows, columns in sides])
        # Pairs are numbered within runs of blocks first, which takes less memory and time.
        bounds = [*changes(offsets(cells)[:-1] // _RUN_CELLS).nonzero()[0], len(sides)]
        runs = [sides[start:end] for start, end in pairwise(bounds)]
        numbered = in_threads(partial(_number_pairs, units, bits), runs, len(runs) > 1)
        distinct, numbers = number(np.concatenate([keys for keys, _ in numbered]))
        blocks, done = [], 0
        for keys, own_blocks in numbered:
            own = numbers[done : done + len(keys)].astype(np.int32)
            for block in own_blocks:
                block.pairs[:] = own.take(block.pairs)
            blocks += own_blocks
            done += len(keys)
        distinct = distinct[: distinct.searchsorted(4**bits - 1)]
        return cls(blocks, distinct >> bits, distinct & 2**bits - 1)


def _number_pairs(
    units: Array, bits: int, sides: list[tuple[Array, Array]]
) -> tuple[Array, list[Block]]:
    """The distinct keys of some blocks' cells, and the blocks. Padding has the largest key."""
    starts = offsets(np.array([rows.size * columns.shape[1] for rows, columns in sides]))
    keys = np.empty(starts[-1], np.int64)
    for (rows, columns), (start, end) in zip(sides, pairwise(starts), strict=True):
        high = np.where(rows < 0, 4**bits - 1, units[rows] << bits)
        low = np.where(columns < 0, 4**bits - 1, units[columns])
        np.bitwise_or(high[:, :, None], low[:, None], out=keys[start:end].reshape(*rows.shape, -1))
    distinct, pairs = number(keys)
    parts = np.split(pairs.astype(np.int32, copy=False), starts[1:-1])
    return distinct, [
        Block(rows, columns, part.reshape(*rows.shape, -1))
        for (rows, columns), part in zip(sides, parts, strict=True)
    ]


def _tokens(spans: Array) -> Array:
    tokens = spans[:, :1] + np.arange((spans[:, 1] - spans[:, 0]).max())
    return np.where(tokens < spans[:, 1:], tokens, -1)


def _like_sized(beads: Array) -> Iterator[Array]:
    heights, widths = beads[:, 1] - beads[:, 0], beads[:, 3] - beads[:, 2]
    # A small corpus gets few blocks, since each block costs a fixed time.
    step = 0.12 if len(beads) > 5000 else 0.4
    classes = (np.log(heights + 4) / step).astype(int) * 100 + (
        np.log(widths + 4) / step / 2
    ).astype(int)
    order = classes.argsort(kind="stable")
    for group in np.split(order, changes(classes[order]).nonzero()[0][1:]):
        cells = len(group) * heights[group].max() * widths[group].max()
        yield from np.array_split(beads[group], min(-(-cells // _BLOCK_CELLS), len(group)))
