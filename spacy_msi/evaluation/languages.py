"""What each translation contributes: a method's score with only some of the languages."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from ..alignment.bridge import chained_beads, chained_links
from ..pipeline.parallel import Parallel
from .tables import Row

NONE = "none"
# The F1 of a language when a method sees it with just these translations.
Score = Callable[[str, Sequence[str]], float]


def contributions(lang: str, others: Sequence[str], score: Score) -> Iterator[Row]:
    """Each translation as the only one, added to those before it, and taken away from all."""
    alone, full = score(lang, []), score(lang, others)
    yield {"translation": NONE, "f1_only": alone, "f1_so_far": alone}
    for at, other in enumerate(others):
        only, without = score(lang, [other]), score(lang, [*others[:at], *others[at + 1 :]])
        yield {
            "translation": other,
            "f1_only": only,
            "f1_so_far": score(lang, others[: at + 1]),
            "gain_as_only": round(only - alone, 1),
            "gain_as_last": round(full - without, 1),
        }


def restricted(parallel: Parallel, langs: Collection[str]) -> Parallel:
    """The same Docs, in these languages only, and the links that were found with all of them.

    Where the first language goes, the links that led through it are joined up.
    """
    part = Parallel({lang: doc for lang, doc in parallel.docs.items() if lang in langs})
    part.sentence_links = {k: v for k, v in parallel.sentence_links.items() if {*k} <= {*langs}}
    part.word_links = {k: v for k, v in parallel.word_links.items() if {*k} <= {*langs}}
    kept = list(part.docs)
    needed = [(kept[0], lang) for lang in kept[1:]]
    for pair in needed + list(pairwise(kept[1:])) if parallel.first not in langs else ():
        spokes = [(parallel.first, lang) for lang in pair]
        if pair not in part.sentence_links and {*spokes} <= {*parallel.sentence_links}:
            beads = chained_beads(*(parallel.sentence_links[one] for one in spokes))
            part.sentence_links[pair] = beads
        if pair not in parallel.given and {*spokes} <= {*parallel.word_links}:
            part.word_links[pair] = chained_links(*(parallel.word_links[one] for one in spokes))
    return part
