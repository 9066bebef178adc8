"""Cutting a long document into parts, where no links say which sentences belong together."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from ..pipeline.passages import passages
from .parts import Loose, Part

TEXT_SENTENCES = 5000

T = TypeVar("T")


def loose_parts(
    items: Iterable[T],
    text: Callable[[T], str],
    part: Callable[[Sequence[T]], Part],
    name: Callable[[T], str] = lambda _: "",
) -> Iterator[Part]:
    """A document in one language, cut by count. Beside a translation, it may be cut anew."""
    rest = iter(items)
    run = list(islice(rest, TEXT_SENTENCES))
    while run:
        following = list(islice(rest, TEXT_SENTENCES))
        loose = Loose(run, text, part, list(filter(None, map(name, run))), bool(following))
        yield replace(part(run), loose=loose)
        run = following


def in_passages(
    sides: Mapping[str, Iterable[T]], text: Callable[[T], str]
) -> Iterator[dict[str, list[T]]]:
    """Runs of each language's items that translate each other. A short document comes whole."""
    drawn: dict[str, deque[tuple[T, int]]] = {lang: deque() for lang in sides}

    def paragraphs(lang: str) -> Iterator[str]:
        for item in sides[lang]:
            drawn[lang].append((item, _letters(paragraph := text(item))))
            yield paragraph

    owed = dict.fromkeys(sides, 0)
    for passage in passages({lang: paragraphs(lang) for lang in sides}):
        found: dict[str, list[T]] = {}
        for lang, lines in passage.items():
            # A cut inside an item moves to its nearer end.
            owed[lang] += sum(map(_letters, lines))
            while drawn[lang] and drawn[lang][0][1] <= 2 * owed[lang]:
                item, size = drawn[lang].popleft()
                found.setdefault(lang, []).append(item)
                owed[lang] -= size
        if found:
            yield found


def _letters(text: str) -> int:
    return len("".join(text.split()))
