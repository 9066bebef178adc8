"""Sentence pairs as blocks of cells, one cell for each pair of words.

Pairs of like size share a block, so that one matrix product serves hundreds of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, changes, offsets, ranges

LONGEST_SIDE = 200
GRID_CELLS = 24_000_000
_BLOCK_CELLS = 250_000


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
    result: Array = cut[(cut[:, 1] > cut[:, 0]) & (cut[:, 3] > cut[:, 2])]
    return result


def portions(beads: Array) -> list[Array]:
    """Runs of pairs that fit one grid each."""
    cells = ((beads[:, 1] - beads[:, 0]) * (beads[:, 3] - beads[:, 2])).cumsum()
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
        starts = offsets(np.array([rows.size * columns.shape[1] for rows, columns in sides]))
        # A cell's key and place share 64 bits, so that a plain sort, which is several times as
        # fast as an argsort, brings equal pairs together.
        present, local = np.unique(units, return_inverse=True)
        place_bits, unit_bits = int(starts[-1]).bit_length(), len(present).bit_length()
        assert place_bits + 2 * unit_bits <= 64
        padding = 2**unit_bits - 1
        codes = np.append(local, padding).astype(np.uint64)
        keys = np.arange(starts[-1], dtype=np.uint64)
        for (rows, columns), start, end in zip(sides, starts, starts[1:], strict=False):
            cells = keys[start:end].reshape(*rows.shape, -1)
            high = np.where(rows < 0, padding << unit_bits | padding, codes[rows] << unit_bits)
            low = np.where(columns < 0, padding << unit_bits | padding, codes[columns])
            cells |= (high << place_bits)[:, :, None]
            cells |= (low << place_bits)[:, None, :]
        keys.sort()
        places = keys.astype(np.uint32) & np.uint32(2**place_bits - 1)
        keys >>= place_bits
        is_new = changes(keys)
        distinct = keys[is_new].astype(np.int64)
        del keys
        pairs = np.empty(len(places), np.int32)
        pairs[places] = is_new.cumsum(dtype=np.int32) - 1
        distinct = distinct[distinct & padding != padding]
        blocks = [
            Block(rows, columns, pairs[start:end].reshape(*rows.shape, -1))
            for (rows, columns), start, end in zip(sides, starts, starts[1:], strict=False)
        ]
        return cls(blocks, present[distinct >> unit_bits], present[distinct & padding])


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
