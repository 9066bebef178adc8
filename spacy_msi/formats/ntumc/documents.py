"""Documents that translate each other, as Docs. Each Doc keeps its part of the file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from lxml import etree

from ...arrays import Array
from ...lexicon.sense_ids import synset_id
from ...lexicon.text import POSSIBLE, SURE
from ...pipeline.docs import is_layout, split_text
from ...pipeline.parallel import Pair, Parallel, keep_source
from ...safe_xml import Element, parse_own
from ..sentences import Made, Origin, Sentence, Target, answer, probability, word_form
from .schema import NOT_LISTED, POSSIBLE_LINK, PREDICTION, link_ends, unique_id


class Side(NamedTuple):
    """The Sentences of one language."""

    name: str
    documents: list[tuple[int, bytes]]  # each one's number in the file, and its markup
    skipped: int  # the first Document's Sentences that earlier slices have
    before: int  # and those of all this language's Documents in their group


@dataclass
class Bundle:
    """A slice of a file, which pickles. Called, it makes the Parallel."""

    file: str  # tells the files of a corpus apart
    tokenized: bool
    frame: bytes  # for the first slice, the file with its Documents and links taken out
    sides: dict[str, Side]
    links: list[tuple[int, bytes]]  # each run of them after its number in the file
    # The pairs that have links, if only in other slices. Word links may be from gold senses.
    sentence_pairs: list[Pair]
    word_pairs: dict[Pair, bool]

    def __call__(self) -> Parallel:
        parallel = Parallel({}, from_gold={pair for pair, one in self.word_pairs.items() if one})
        tokens: dict[str, tuple[str, int]] = {}  # by word id
        spans: dict[str, tuple[str, tuple[int, int]]] = {}  # by sentence id
        for lang, (name, stored, skipped, before) in self.sides.items():
            documents = [parse_own(markup) for _, markup in stored]
            if any([_add_words(one, lang, self.tokenized) for one in documents]):  # noqa: C419
                markups = (etree.tostring(one, encoding="utf-8") for one in documents)
                stored = [(place, new) for (place, _), new in zip(stored, markups, strict=True)]
            origin = Origin(name, before={lang: before})
            parallel.docs[lang] = doc = _make(documents, lang, origin, tokens, spans).doc
            keep_source(doc, ntumc_file=self.file, ntumc_documents=stored, ntumc_skipped=skipped)
        keep_source(parallel.docs[parallel.first], ntumc_frame=self.frame, ntumc_links=self.links)
        links = parse_own(b"<a>%b</a>" % b"".join([markup for _, markup in self.links]))
        of_sentences, of_words = map(links.iterchildren, ("SentAlignment", "WordAlignment"))
        for pair, found in self._by_pair(of_sentences, spans, self.sentence_pairs).items():
            parallel.sentence_links[pair] = _merged([a + b for a, b, _ in found])
        for pair, found in self._by_pair(of_words, tokens, self.word_pairs).items():
            parallel.give_links(pair, [(a, b, *_weight(link)) for a, b, link in found])
        return parallel

    def _by_pair(
        self, links: Iterable[Element], ends: Mapping[str, tuple[str, Any]], pairs: Iterable[Pair]
    ) -> dict[Pair, list[tuple[Any, Any, Element]]]:
        """As links between two ends each, turned to follow the order of the languages."""
        found: dict[Pair, list[Any]] = defaultdict(list, {pair: [] for pair in pairs})
        rank = {lang: at for at, lang in enumerate(self.sides)}
        for link in links:
            (lang, first), *others = map(ends.__getitem__, link_ends(link))
            for other_lang, other in others:
                if rank[lang] < rank[other_lang]:
                    found[lang, other_lang].append((first, other, link))
                elif lang != other_lang:
                    found[other_lang, lang].append((other, first, link))
        return found


def _weight(link: Element) -> tuple[float, int]:
    return probability(link.get("conf"), 1.0), POSSIBLE if link.get(
        "ltype"
    ) == POSSIBLE_LINK else SURE


def ids_in(document: Element) -> set[str]:
    names = "docID", "sid", "wid", "cid", "chid"
    return {one for name in names for one in document.xpath(f".//@{name}", smart_strings=False)}


def _add_words(document: Element, lang: str, tokenized: bool) -> bool:
    """Tokenise the sentences that have only their text. Returns whether there were any."""
    bare = document.xpath("Sentence[not(Word) and normalize-space(@sent)]")
    taken = ids_in(document) if bare else set()
    for sentence in bare:
        text = sentence.get("sent", "")
        columns = split_text(text, lang, tokenized)
        words: list[Element] = []
        end = 0
        for at, form in enumerate(columns.words):
            if not is_layout(form):
                start = text.index(form, end)
                end = start + len(form)
                wid = unique_id(f"{sentence.get('sid')}w{len(words)}", taken)
                word = etree.Element(
                    "Word", wid=wid, surface_form=form, cfrom=str(start), cto=str(end)
                )
                for name, column in (("lemma", columns.lemmas), ("upos", columns.upos)):
                    if column and column[at] not in ("", "SPACE"):
                        word.set(name, column[at])
                words.append(word)
        sentence[:0] = words
    return bool(bare)


def _make(
    documents: list[Element],
    lang: str,
    origin: Origin,
    tokens: dict[str, tuple[str, int]],
    spans: dict[str, tuple[str, tuple[int, int]]],
) -> Made:
    """Adds to `tokens` and `spans` where its words and sentences are."""
    elements = [one for document in documents for one in document.iterchildren("Sentence")]
    sentences, wids = [], []
    for element in elements:
        words = [dict(word.items()) for word in element.iterchildren("Word")]
        fields = [
            (word_form(w["surface_form"]), w.get("lemma", ""), w.get("upos", ""), w.get("pos", ""))
            for w in words
        ]
        sentences.append(Sentence(element.get("sent", ""), fields))
        wids.append([word["wid"] for word in words])
    made = Made(sentences, lang, origin)
    own: dict[str, int] = {}
    for at, element in enumerate(elements):
        own.update(zip(wids[at], made.words(at), strict=True))
        spans[element.get("sid", "")] = lang, (made.bounds[at], made.bounds[at + 1])
    made.add_targets([_target(*found) for found in concepts_by_tokens(elements, own).items()])
    tokens.update((wid, (lang, token)) for wid, token in own.items())
    return made


def concepts_by_tokens(
    sentences: list[Element], tokens: dict[str, int]
) -> dict[tuple[int, ...], list[Element]]:
    """Concepts on the same words are one target with several right senses."""
    found = defaultdict(list)
    for sentence in sentences:
        for concept in sentence.iterchildren("Concept"):
            members = {tokens[wid] for wid in concept.get("wid", "").split() if wid in tokens}
            if members:
                found[tuple(sorted(members))].append(concept)
    return found


def predictions(concept: Element) -> list[Element]:
    return [tag for tag in concept if tag.get("category") == PREDICTION] if len(concept) else []


def is_gold(concept: Element) -> bool:
    """The thesis's program gave its answers as Concepts of their own, with a synset_tag."""
    return not ("_msi_" in concept.get("cid", "") and predictions(concept))


def _target(tokens: tuple[int, ...], concepts: list[Element]) -> Target:
    gold: dict[str, None] = {}
    found = None
    for concept in concepts:
        if (name := concept.get("synset_tag")) and is_gold(concept):
            gold[synset_id(name) or name] = None
        for tag in predictions(concept):
            if sense := tag.get("value"):
                confidence = probability(tag.get("confidence"), 0.0)
                found = answer(sense, confidence, tag.get("comment") != NOT_LISTED)
    return tokens, concepts[0].get("clemma", ""), tuple(gold), found


def _merged(rows: Sequence[tuple[int, ...]]) -> Array:
    """Links of single sentences as links of ranges: those that share a sentence become one."""
    for _ in range(2):
        merged: list[tuple[int, ...]] = []
        for row in sorted(rows):
            if merged and row[0] < (last := merged[-1])[1]:
                merged[-1] = (
                    last[0],
                    max(last[1], row[1]),
                    min(last[2], row[2]),
                    max(last[3], row[3]),
                )
            else:
                merged.append(row)
        rows = [(*row[2:], *row[:2]) for row in merged]
    return np.array(sorted(rows), np.int64).reshape(-1, 4)
