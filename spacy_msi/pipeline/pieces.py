"""Long documents in pieces. A method needs kilobytes for each word, and a book has millions."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

import numpy as np

from ..arrays import Array, changes, find, offsets, ranges, totals
from ..lexicon.text import Links, Text
from ..senses import Problem
from .batch import Batch

PIECE_TOKENS = 50_000  # in all languages together


def pieces(batch: Batch, problem: Problem) -> Iterator[tuple[Batch, Problem]]:
    """A sentence stays with its translations, and the cuts depend on its document alone."""
    if batch.starts[-1] <= PIECE_TOKENS or all(one.size <= PIECE_TOKENS for one in batch.parallels):
        yield batch, problem
        return
    text, links, beads = batch.text, problem.links, problem.beads
    piece = _piece_numbers(batch, problem)[text.sentence]
    groups = (
        _grouped(piece[one], piece.max(initial=0) + 1)
        for one in (slice(None), text.heads, links.source, beads[:, 0])
    )
    for tokens, targets, own_links, own_beads in zip(*groups, strict=True):
        part = copy(batch)
        part.text, part.kept = _select(text, tokens, targets), batch.kept[tokens]
        inside, ends = find(tokens, links.target[own_links])
        kept = links.take(own_links[inside])
        rows = tokens.searchsorted(beads[own_beads])
        yield (
            part,
            replace(
                problem,
                text=part.text,
                links=Links(tokens.searchsorted(kept.source), ends, *kept[2:]),
                beads=rows[(rows[:, 1] > rows[:, 0]) & (rows[:, 3] > rows[:, 2])],
                known=problem.known and problem.known.take(targets),
            ),
        )


def _piece_numbers(batch: Batch, problem: Problem) -> Array:
    """Per sentence."""
    starts, passage = batch.text.sentence_starts, problem.sentence_passage
    counts = [len(parallel.docs) for parallel in batch.parallels]
    parallel = np.arange(len(counts)).repeat(counts)[batch.text.document[starts[:-1]]]
    sizes = np.bincount(passage, np.diff(starts), len(passage)).astype(int)
    whole = totals(parallel, sizes, len(counts)).astype(int)
    before = offsets(sizes)[:-1] - offsets(whole)[parallel]
    parts = -(-whole // PIECE_TOKENS)
    return (before * parts[parallel] // whole[parallel])[passage]


def _grouped(numbers: Array, count: int) -> list[Array]:
    return np.split(
        numbers.argsort(kind="stable"), np.bincount(numbers, minlength=count).cumsum()[:-1]
    )


def _select(text: Text, tokens: Array, targets: Array) -> Text:
    owner, at = ranges(text.member_starts[targets], text.member_starts[targets + 1])
    inside, members = find(tokens, text.members[at])
    used, words = np.unique(
        np.append(text.tokens[tokens], text.targets[targets]), return_inverse=True
    )
    return Text(
        text.lexicon,
        [text.words[word] for word in used.tolist()],
        words[: len(tokens)],
        changes(text.sentence[tokens]).cumsum() - 1,
        text.document[tokens],
        words[len(tokens) :],
        offsets(np.bincount(owner[inside], minlength=len(targets))),
        members,
    )
