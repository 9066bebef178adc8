"""Pharaoh word links: a line for each sentence link, `i-j` if sure and `ipj` if possible."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from ..arrays import Array, offsets, ranges
from ..errors import CorpusError
from ..lexicon.text import POSSIBLE, SURE, WEAK
from ..pipeline.docs import layout_mask
from ..pipeline.parallel import Parallel
from ..registry import writers
from .files import Options, Output, read_lines
from .text import write_by_pair

_LINK = re.compile(r"([0-9]{1,9})([-p?])([0-9]{1,9})", re.IGNORECASE)


def _numbering(parallel: Parallel, lang: str) -> tuple[list[Array], Array]:
    """Each side's tokens that are words, and the sentence links as ranges of those."""
    rows = parallel.sentence_links[parallel.first, lang]
    masks = [~layout_mask(parallel.docs[one]) for one in (parallel.first, lang)]
    spans = offsets(masks[0])[rows[:, :2]], offsets(masks[1])[rows[:, 2:]]
    return [mask.nonzero()[0] for mask in masks], np.hstack(spans)


def read_links(path: Path, parallels: Sequence[Parallel], lang: str, options: Options) -> None:
    """Give a corpus the links between its first language and `lang`."""
    parallels = [one for one in parallels if (one.first, lang) in one.sentence_links]
    lines = read_lines(path)
    count = sum(len(one.sentence_links[one.first, lang]) for one in parallels)
    if len(lines) < count or any(line.strip() for line in lines[count:]):
        raise CorpusError(
            f"{path} has {len(lines):,} lines, and the text has {count:,} sentence pairs. "
            "Give one line of links for each pair, and an empty line where there are none."
        )
    numbered = enumerate(lines, 1)
    for parallel in parallels:
        words, spans = _numbering(parallel, lang)
        links = [
            (words[0][a + i], words[1][b + j], 1.0 if grade == SURE else 0.5, grade)
            for (a, a_end, b, b_end), (number, line) in zip(spans.tolist(), numbered, strict=False)
            for i, j, grade in _parse(line, a_end - a, b_end - b, f"{path}, line {number}", options)
        ]
        # Of a link that is listed twice, the sure one counts.
        parallel.give_links((parallel.first, lang), sorted(links, key=lambda link: link[3]))


def _parse(
    line: str, height: int, width: int, where: str, options: Options
) -> Iterator[tuple[int, int, int]]:
    for link in line.split():
        match = _LINK.fullmatch(link)
        if not match:
            raise CorpusError(f"{where}: {link[:40]!r} is no link. Write 3-4, or 3p4 if possible.")
        i, j = int(match[1]) - options.one_based, int(match[3]) - options.one_based
        if not (0 <= i < height and 0 <= j < width):
            raise CorpusError(
                f"{where}: the link {link} is outside its sentences, which have {height} and "
                f"{width} tokens. Check the order of the languages, --tokenized and --one-based."
            )
        yield i, j, SURE if match[2] == "-" else POSSIBLE


def _lines(parallel: Parallel, lang: str) -> list[str]:
    words, spans = _numbering(parallel, lang)
    if (parallel.first, lang) not in parallel.word_links:
        raise CorpusError("This corpus has no word links. Use `spacy-msi align`, which finds them.")
    links = parallel.word_links[parallel.first, lang]
    links = links.take(links.grade > WEAK)
    source, target = words[0].searchsorted(links.source), words[1].searchsorted(links.target)
    line, at = ranges(source.searchsorted(spans[:, 0]), source.searchsorted(spans[:, 1]))
    inside = (target[at] >= spans[line, 2]) & (target[at] < spans[line, 3])
    line, at = line[inside], at[inside]
    columns = source[at] - spans[line, 0], links.grade[at], target[at] - spans[line, 2]
    texts = [f"{i}{' p-'[g]}{j}" for i, g, j in zip(*(c.tolist() for c in columns), strict=True)]
    bounds = offsets(np.bincount(line, minlength=len(spans))).tolist()
    return [" ".join(texts[start:end]) for start, end in pairwise(bounds)]


@writers.register("pharaoh")
def write_links(parallels: Iterable[Parallel], output: Output) -> None:
    write_by_pair(parallels, output, _lines)
