"""A ledger as parts: Documents that translate each other, cut where no link crosses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, groupby
from operator import attrgetter
from typing import NamedTuple

from ...lexicon import language_code
from ...pipeline.parallel import Pair
from ..cutting import in_passages, loose_parts
from ..parts import Part, runs
from ..view import merge_groups
from .documents import Bundle, Side
from .ledger import Document, Ledger
from .links import Join
from .names import SENTENCE_BITS


class _Sentence(NamedTuple):
    lang: str
    number: int  # among those of its language in its group
    place: int
    text: str
    markup: bytes
    ties: list[int]  # the places that it must stay with


_Bead = list[_Sentence]  # Sentences that no cut may part


def slices(ledger: Ledger, frame: bytes, tokenized: bool, pair_lone: bool) -> Iterator[Part]:
    """With `pair_lone`, Documents that are each the only one in their language go together."""
    ledger.digest.update(frame + ledger.links.digest.digest())
    file = _File(ledger, ledger.digest.hexdigest()[:16], frame, tokenized)
    langs = [language_code(one.attributes["language"]) for one in ledger.documents]
    joins = defaultdict(list)
    for join in ledger.links.joins:
        joins[join.a].append(join)
    for numbers in _groups(ledger, langs, pair_lone):
        own = [join for number in numbers for join in joins[number]]
        yield from _Group(file, {number: langs[number] for number in numbers}, own).parts()


def _groups(ledger: Ledger, langs: list[str], pair_lone: bool) -> Iterator[list[int]]:
    """The Documents that translate each other, with the most linked language first."""
    group_of = {number: [number] for number in range(len(langs))}
    partners: dict[str, set[str]] = defaultdict(set)
    for join in ledger.links.joins:
        merge_groups(group_of, [join.a, join.b])
        if join.tag == "SentAlignment":
            for number in (join.a, join.b):
                partners[langs[number]].update((langs[join.a], langs[join.b]))
    # Documents with no links at all go together by name, or else by being all that there is.
    by_name = defaultdict(list)
    for number, document in enumerate(ledger.documents):
        if len(group_of[number]) == 1:
            by_name[document.attributes["doc"]].append(number)
    for numbers in [*by_name.values(), list(group_of) if pair_lone else []]:
        if len({langs[number] for number in numbers}) == len(numbers):
            merge_groups(group_of, numbers)
    for group in {id(group): group for group in group_of.values()}.values():
        yield sorted(group, key=lambda number: (-len(partners[langs[number]]), number))


@dataclass
class _File:
    ledger: Ledger
    name: str
    frame: bytes
    tokenized: bool


class _Group:
    def __init__(self, file: _File, langs: dict[int, str], joins: list[Join]) -> None:
        self.file, self.ledger, self.langs = file, file.ledger, langs
        self.order = list(dict.fromkeys(langs.values()))
        self.names = {
            lang: file.ledger.documents[at].attributes["doc"] for at, lang in langs.items()
        }
        # The pairs of languages that have links of a kind, and whether any are from gold senses.
        self.pairs: dict[str, dict[Pair, bool]] = defaultdict(dict)
        for join in joins:
            a, b = sorted((langs[join.a], langs[join.b]), key=self.order.index)
            if a != b:
                self.pairs[join.tag][a, b] = self.pairs[join.tag].get((a, b)) or join.is_from_gold

    def parts(self) -> Iterator[Part]:
        group_of = {lang: [lang] for lang in self.order}
        for pair in (*self.pairs["SentAlignment"], *self.pairs["WordAlignment"]):
            merge_groups(group_of, pair)
        linked = {id(group_of[lang]): group_of[lang] for lang in self.order}.values()
        beads = {
            langs[0]: self._beads(langs)
            for langs in (sorted(one, key=self.order.index) for one in linked)
        }

        def text(bead: _Bead) -> str:
            return " ".join([one.text for one in bead if one.lang in beads])

        if len(self.order) == 1:
            return loose_parts(beads[self.order[0]], text, self._part)
        if len(beads) > 1:
            return (self._part([*chain(*one.values())]) for one in in_passages(beads, text))
        found = runs(beads[self.order[0]], lambda bead: sum(len(one.text) for one in bead))
        return (self._part(run) for run, _ in found)

    def _sentences(self, lang: str) -> Iterator[_Sentence]:
        numbers = count()
        for document in (
            self.ledger.documents[at] for at, one in self.langs.items() if one == lang
        ):
            ties = self.ledger.links.ties(*document.places)
            tie = next(ties, None)
            for place, text, markup in self.ledger.sentences(document):
                others = []
                while tie and tie[0] <= place:
                    others.append(tie[1])
                    tie = next(ties, None)
                yield _Sentence(lang, next(numbers), place, text, markup, others)

    def _beads(self, langs: list[str]) -> Iterator[_Bead]:
        sides = {lang: self._sentences(lang) for lang in langs}
        if any((langs[0], lang) not in self.pairs["SentAlignment"] for lang in langs[1:]):
            # The aligner will look for a sentence's translation, and ties do not say where it is.
            yield [*chain(*sides.values())]
            return
        heads = {lang: next(side) for lang, side in sides.items()}
        while heads:
            # One without ties goes first, so that a long stretch of such need not wait in one bead.
            first = min(heads.values(), key=lambda one: bool(one.ties))
            bead, reach = [], {first.lang: first.place}
            while due := [one for one in heads.values() if one.place <= reach.get(one.lang, 0)]:
                for one in due:
                    bead.append(one)
                    for place in one.ties:
                        if lang := self.langs.get(place >> SENTENCE_BITS):
                            reach[lang] = max(reach.get(lang, 0), place)
                    if following := next(sides[one.lang], None):
                        heads[one.lang] = following
                    else:
                        del heads[one.lang]
            yield bead

    def _part(self, beads: Sequence[_Bead]) -> Part:
        """It has all the group's languages, though some may have no Sentence here."""
        found = sorted(chain(*beads), key=lambda one: (self.order.index(one.lang), one.place))
        sides, spans = {lang: Side(self.names[lang], [], 0, 0) for lang in self.order}, []
        for lang, own in groupby(found, attrgetter("lang")):
            sentences = list(own)
            skipped = sentences[0].place % 2**SENTENCE_BITS - 1
            sides[lang] = side = Side(self.names[lang], [], skipped, sentences[0].number)
            for document, run in self._by_document(sentences):
                markup = b"".join(
                    [document.opening(), *(one.markup for one in run), b"</Document>"]
                )
                side.documents.append((document.number, markup))
                # Links between Documents start before the first Sentence.
                is_first = run[0].place == document.start + 1
                spans.append((run[0].place - is_first, run[-1].place))
        bundle = Bundle(
            self.file.name,
            self.file.tokenized,
            self.file.frame if any(start == 0 for start, _ in spans) else b"",
            sides,
            self.ledger.links.starting_in(spans),
            list(self.pairs["SentAlignment"]),
            self.pairs["WordAlignment"],
        )
        return Part(bundle, tuple(sides), sum(len(one.text) for one in found))

    def _by_document(self, found: Iterable[_Sentence]) -> Iterator[tuple[Document, _Bead]]:
        for number, run in groupby(found, lambda one: one.place >> SENTENCE_BITS):
            yield self.ledger.documents[number], list(run)
