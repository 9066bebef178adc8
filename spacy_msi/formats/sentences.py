"""Sentences as readers find them, in plain values, and the Docs that are made of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..lexicon.sense_ids import synset_id
from ..pipeline import records
from ..pipeline.docs import Columns, is_layout, split_text
from ..pipeline.parallel import Pair, Parallel, keep_source
from .cutting import loose_parts
from .parts import Part, runs

FROM_FILE = "imported"  # the outcome of a sense that was read, not chosen

Word = tuple[str, str, str, str]  # form, lemma, UPOS, tag
Answer = tuple[str, float, str, bool]  # sense, confidence, outcome, listed
# The numbers of its words in the sentence; its lemma; its right senses, or None if the corpus does
# not give it as a target; and our sense for it.
Target = tuple[Sequence[int], str, Sequence[str] | None, Answer | None]
# The languages; a word's number among each one's words in the group; probability, grade, from gold.
Link = tuple[str, str, int, int, float, int, bool]


class Sentence(NamedTuple):
    text: str
    words: Sequence[Word] | None = None  # None: the text is still to be split
    targets: Sequence[Target] = ()
    original: str | None = None  # what the corpus gives as the text, if the words do not spell it
    id: str = ""
    kept: Any = None  # what a writer of the same format needs to give the sentence back


class Group(NamedTuple):
    """Sentences that translate each other, by language."""

    sides: Mapping[str, Sequence[Sentence]]
    links: Sequence[Link] = ()

    @property
    def size(self) -> int:
        return sum(len(one.text) for side in self.sides.values() for one in side)


class Origin(NamedTuple):
    """Where groups come from."""

    name: str  # of the document
    format: str = ""  # the one whose writer understands `Sentence.kept`
    tokenized: bool = False
    before: Mapping[str, int] = {}  # the document's earlier sentences


def answer(sense: str, confidence: float, listed: bool, outcome: str = FROM_FILE) -> Answer:
    """A sense that we chose earlier. Unlike a gold one, it is never from an older WordNet."""
    return synset_id(sense) or sense, confidence, outcome, listed


def probability(text: Any, default: float) -> float:
    try:
        value = float(default if text in (None, "") else text)
    except (ValueError, OverflowError):
        return default
    return value if 0 <= value <= 1 else default


def word_form(text: str) -> str:
    """spaCy has no empty tokens, and one of spaces would count as layout."""
    return "_" if is_layout(text) else text


def tokens_sentence(words: Sequence[Word], targets: Sequence[Target], **more: Any) -> Sentence:
    """For a format that keeps no spacing."""
    return Sentence(" ".join([word[0] for word in words]), words, targets, **more)


def document_parts(
    groups: Iterable[Group], origin: Origin, order: Sequence[str] = ()
) -> Iterator[Part]:
    """A document, cut into Docs. Languages go by `order`, or else the most translated first."""
    before: Counter[str] = Counter()
    for run, size in runs(groups, lambda group: group.size):
        translated = Counter(lang for one in run if len(one.sides) > 1 for lang in one.sides)
        present = dict.fromkeys(lang for group in run for lang in group.sides)
        langs = [lang for lang in order if lang in present]
        langs = langs or sorted(present, key=lambda lang: -translated[lang])
        make = partial(build, run, langs, origin._replace(before=dict(before)))
        yield Part(make, tuple(langs), size)
        before.update(lang for one in run for lang, side in one.sides.items() for _ in side)


def text_parts(sentences: Iterable[Sentence], lang: str, origin: Origin) -> Iterator[Part]:
    """A document in one language."""

    def part(run: Sequence[tuple[int, Sentence]]) -> Part:
        return whole_part(
            {lang: [one for _, one in run]}, origin._replace(before={lang: run[0][0]})
        )

    return loose_parts(enumerate(sentences), lambda one: one[1].text, part, lambda one: one[1].id)


def whole_part(sides: Mapping[str, Sequence[Sentence]], origin: Origin) -> Part:
    """A document in one Doc for each language, with no links between them."""
    return Part(partial(_unlinked, sides, origin), tuple(sides), Group(sides).size)


def _unlinked(sides: Mapping[str, Sequence[Sentence]], origin: Origin) -> Parallel:
    return Parallel({lang: Made(side, lang, origin).doc for lang, side in sides.items()})


def build(groups: Sequence[Group], langs: Sequence[str], origin: Origin) -> Parallel:
    """Each group is linked from the earliest of `langs` that it has."""
    made = {
        lang: Made([one for group in groups for one in group.sides.get(lang, ())], lang, origin)
        for lang in langs
    }
    parallel = Parallel({lang: one.doc for lang, one in made.items()})
    # Even with no link at all, a pair counts as linked: its sentences have no counterparts.
    rows: dict[Pair, list[tuple[int, ...]]] = {(langs[0], lang): [] for lang in langs[1:]}
    links: dict[Pair, list[tuple[float, ...]]] = defaultdict(list)
    done = dict.fromkeys(langs, 0)
    for group in groups:
        spans, words = {}, {}
        for lang in langs:
            if side := group.sides.get(lang):
                start = done[lang]
                done[lang] = end = start + len(side)
                spans[lang] = made[lang].bounds[start], made[lang].bounds[end]
                if group.links:
                    words[lang] = [at for one in range(start, end) for at in made[lang].words(one)]
        first, *others = spans
        for lang in others:
            rows.setdefault((first, lang), []).append(spans[first] + spans[lang])
        for a, b, i, j, p, grade, from_gold in group.links:
            if langs.index(a) > langs.index(b):
                a, b, i, j = b, a, j, i
            links[a, b].append((words[a][i], words[b][j], p, grade))
            if from_gold:
                parallel.from_gold.add((a, b))
    for pair, found in rows.items():
        parallel.sentence_links[pair] = np.array(found, np.int64).reshape(-1, 4)
    for pair, given in links.items():
        parallel.give_links(pair, given)
    return parallel


class Made:
    """The Doc of some sentences, and where each is in it."""

    def __init__(self, sentences: Sequence[Sentence], lang: str, origin: Origin) -> None:
        self._columns = columns = Columns()
        self._counts = [None if one.words is None else len(one.words) for one in sentences]
        originals = []
        for at, (text, words, _, original, *_) in enumerate(sentences):
            if words is None:
                own = split_text(text, lang, origin.tokenized)
            else:
                own, is_spelled = Columns.placed(text, words)
                if original is None and text and not is_spelled:
                    original = text
            columns.add_sentence(own)
            if original is not None:
                originals.append((at, original))
        self.bounds = [*columns.sentence_starts, len(columns.words)]
        self.doc: Doc = columns.to_doc(lang)
        self.add_targets(
            [
                ([tokens[member] for member in members], lemma, gold, found)
                for at, sentence in enumerate(sentences)
                if sentence.targets and (tokens := self.words(at))
                for members, lemma, gold, found in sentence.targets
            ]
        )
        kept = [one.kept for one in sentences]
        items = {
            "name": origin.name,
            "before": origin.before.get(lang, 0),
            "originals": originals,
            "ids": [one.id for one in sentences] * any(one.id for one in sentences),
            origin.format: kept * any(kept),
        }
        # What goes by sentence or by word holds only while the Doc keeps this shape.
        shape = [len(sentences), len(self.doc)]
        keep_source(self.doc, shape=shape, **{key: one for key, one in items.items() if one})

    def words(self, sentence: int) -> Sequence[int]:
        """The tokens that are a sentence's words."""
        start, end = self.bounds[sentence], self.bounds[sentence + 1] - 1
        if end - start == self._counts[sentence]:
            return range(start, end)
        forms = self._columns.words[start:end]
        return [at for at, form in enumerate(forms, start) if not is_layout(form)]

    def add_targets(self, targets: Sequence[Target]) -> None:
        """Here the members of each are tokens of the Doc."""
        given = [
            (at, (lemma, None, True, tuple(gold)))
            for at, lemma, gold, _ in targets
            if gold is not None
        ]
        chosen = [(at, (lemma, *found, found[:1])) for at, lemma, _, found in targets if found]
        for name, items in ((records.TARGETS, given), (records.SENSES, chosen)):
            if items:
                records.add_all(self.doc, name, items)
