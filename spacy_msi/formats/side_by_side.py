"""Corpora in one language each, which translate each other document by document."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import CorpusError
from ..pipeline.docs import Columns
from ..pipeline.parallel import Parallel
from .cutting import in_passages
from .parts import Loose, Part
from .view import View


def side_by_side(
    corpora: list[tuple[Path, Iterator[Part]]], langs: Sequence[str]
) -> Iterator[Part]:
    rests = [parts for _, parts in corpora]
    for number, row in enumerate(zip_longest(*rests), 1):
        for (path, _), part, lang in zip(corpora, row, langs, strict=True):
            if part is None or part.langs != (lang,):
                raise CorpusError(
                    f"The files have unequal numbers of documents: {path} has {number - 1} in "
                    f"{lang!r}, and another has more. They pair in order."
                )
        for parts in _cut_alike(row, rests):
            makers = dict.fromkeys(langs) | {part.langs[0]: part.make for part in parts}
            yield Part(
                partial(_merged, makers, parts is row),
                tuple(makers),
                sum(part.size for part in parts),
            )


def _cut_alike(row: Sequence[Part], rests: list[Iterator[Part]]) -> Iterator[Sequence[Part]]:
    """A cut by count holds only where the sentences have the same ids."""
    loose = {part.langs[0]: part.loose for part in row if part.loose}
    first = row[0].loose
    is_paired = first and first.ids and all(one.loose and one.loose.ids == first.ids for one in row)
    if not any(one.goes_on for one in loose.values()) or (
        is_paired and all(one.goes_on for one in loose.values())
    ):
        yield row
        return
    sides = {
        part.langs[0]: _items(part.loose, rest)
        for part, rest in zip(row, rests, strict=True)
        if part.loose
    }
    if len(loose) < len(row):  # one cannot be cut, so none is
        whole = {lang: loose[lang].part([item for _, item in one]) for lang, one in sides.items()}
        yield [whole.get(part.langs[0], part) for part in row]
        return
    for passage in in_passages(sides, lambda item: item[0]):
        yield [loose[lang].part([item for _, item in one]) for lang, one in passage.items()]


def _items(loose: Loose | None, rest: Iterator[Part]) -> Iterator[tuple[str, Any]]:
    """All that is left of a document, each item after its text."""
    while loose:
        yield from zip(map(loose.text, loose.items), loose.items, strict=True)
        loose = next(rest).loose if loose.goes_on else None


def _merged(makers: dict[str, Callable[[], Parallel] | None], is_by_count: bool) -> Parallel:
    """Sentences pair if they have the same ids throughout. Others are left to the aligner."""
    parallel = Parallel(
        {
            lang: make().docs[lang] if make else Columns().to_doc(lang)
            for lang, make in makers.items()
        }
    )
    first, *others = map(View, parallel.docs.values())
    is_slice = any(view.kept("ntumc_skipped") for view in (first, *others))
    if is_by_count and is_slice and any(len(view) != len(first) for view in others):
        raise CorpusError(
            "A long NTUMC Document was cut when it became a DocBin, and its translation has "
            "more or fewer sentences, so the pieces do not match. Give the NTUMC files themselves."
        )
    for lang, view in zip(list(parallel.docs)[1:], others, strict=True):
        if first.kept("ids") and first.kept("ids") == view.kept("ids"):
            spans = [list(one.sentences()) for one in (first, view)]
            parallel.sentence_links[parallel.first, lang] = np.hstack(spans)
    return parallel
