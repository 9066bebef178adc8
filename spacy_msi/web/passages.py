"""Sentences with their translations as plain data, for the API, the picture and the index."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..alignment.bridge import chained_links
from ..formats.view import View, sentence_groups, views_of
from ..lexicon.sense_ids import synset_id
from ..lexicon.sentences import sentence_openings
from ..pipeline.parallel import Parallel

# The fields are those of `schemas.ExplainedText`, without the empty ones.
Data = dict[str, Any]
Passage = list[Data]
# By language and token numbers, the probability of each of a target's candidates.
Beliefs = Mapping[tuple[str, tuple[int, ...]], Mapping[str, float]]
_Links = dict[tuple[str, str], dict[int, dict[int, float]]]

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def passages(parallel: Parallel, beliefs: Beliefs | None = None) -> Iterator[Passage]:
    """Each group of sentences that translate each other, as a text per language."""
    views = {lang: _in_sentences(doc) for lang, doc in parallel.docs.items()}
    layout = _Layout(parallel, views, beliefs or {})
    for group in sentence_groups(parallel, views):
        spans = {lang: _spans(views[lang], sentences) for lang, sentences in group.items()}
        if passage := [text for text in layout.passage(spans) if text["tokens"]]:
            yield passage


def whole(parallel: Parallel) -> Passage:
    """The whole document as one passage."""
    spans = {lang: [[0, len(doc)]] for lang, doc in parallel.docs.items()}
    return _Layout(parallel, views_of(parallel), {}).passage(spans)


def _in_sentences(doc: Doc) -> View:
    """Text that nobody has split is split where the components do."""
    view = View(doc)
    if not doc.has_annotation("SENT_START"):
        words = np.array(view.words(0, len(doc)), int)
        starts = words[sentence_openings(view.columns.words, words)]
        view.bounds = [0, *starts.tolist(), len(doc)]
    return view


def _spans(view: View, sentences: list[int]) -> list[list[int]]:
    """Their ranges of tokens, with those that touch as one."""
    spans: list[list[int]] = []
    for at in sentences:
        start = spans.pop()[0] if spans and spans[-1][1] == view.bounds[at] else view.bounds[at]
        spans.append([start, view.bounds[at + 1]])
    return spans


class _Layout:
    def __init__(self, parallel: Parallel, views: dict[str, View], beliefs: Beliefs) -> None:
        self.views, self.beliefs, self.links = views, beliefs, _links(parallel)

    def passage(self, spans: dict[str, list[list[int]]]) -> Passage:
        texts, places = {}, {}
        for lang, own in spans.items():
            texts[lang], places[lang] = self._text(lang, own)
        for lang, text in texts.items():
            for at, place in places[lang].items():
                token = text["tokens"][place]
                token |= self._senses(lang, at, places[lang])
                if links := [
                    {"lang": other, "i": places[other][j], "probability": probability}
                    for other in texts
                    if other != lang
                    for j, probability in self.links[lang, other].get(at, {}).items()
                    if j in places[other]
                ]:
                    token["links"] = links
        return list(texts.values())

    def _text(self, lang: str, spans: list[list[int]]) -> tuple[Data, dict[int, int]]:
        """Some ranges of tokens as one text, and the place in it of each of their words."""
        view, text, tokens, places = self.views[lang], "", list[Data](), dict[int, int]()
        for start, end in spans:
            text += " " * bool(text)
            for at in view.words(start, end):
                form, offset = view.columns.words[at], view.offsets[at] - view.offsets[start]
                places[at] = len(tokens)
                offset += len(text)
                token = {"text": form, "start": offset, "end": offset + len(form)}
                tags = ("lemma", view.lemmas[at]), ("upos", view.upos[at])
                tokens.append(token | {name: tag for name, tag in tags if tag})
            text += view.text(start, end)
        return {"lang": lang, "text": text, "tokens": tokens}, places

    def _senses(self, lang: str, at: int, places: dict[int, int]) -> Data:
        concept = self.views[lang].concept_of.get(at)
        if not concept:
            return {}
        gold = [*filter(None, map(synset_id, concept.gold))]  # without tags such as "loc"
        fields: Data = {"gold": gold} if gold else {}
        members = [places[one] for one in concept.tokens if one in places]
        if members[1:]:
            fields["multiword"] = {"lemma": concept.lemma, "tokens": members}
        elif concept.lemma:
            fields["lemma"] = concept.lemma
        if (sense := concept.sense) and (synset := synset_id(sense.sense)):
            fields |= {"sense": synset, "confidence": sense.confidence}
            fields["candidates"] = sense.candidates
            if beliefs := self.beliefs.get((lang, concept.tokens)):
                fields["probabilities"] = [beliefs.get(one, 0.0) for one in sense.candidates]
        return fields


def _links(parallel: Parallel) -> _Links:
    """Links both ways. Two translations that were not aligned are linked through the original."""
    shown = {lang: parallel.links_from(lang) for lang in parallel.docs}
    first, *others = parallel.docs
    for a, b in permutations(others, 2):
        if b not in shown[a] and shown[first].keys() >= {a, b}:
            links = chained_links(shown[first][a], shown[first][b])
            shown[a][b] = links._replace(probability=links.probability.round(4))
    found: _Links = defaultdict(dict)
    for lang, own in shown.items():
        for other, links in own.items():
            for i, j, probability in zip(*(one.tolist() for one in links[:3]), strict=True):
                found[lang, other].setdefault(i, {})[j] = probability
    return found


def words(text: Data) -> Iterator[tuple[list[int], str, str]]:
    """A text's words, with each multiword as one: its tokens' places, its form and its lemma."""
    tokens = text["tokens"]
    for at, token in enumerate(tokens):
        multiword = token.get("multiword")
        if not multiword:
            yield [at], token["text"], token.get("lemma", "")
            continue
        # Another multiword may have taken some of its tokens.
        members = [one for one in multiword["tokens"] if tokens[one]["multiword"] == multiword]
        if members[0] == at:
            yield members, _form(text, multiword["tokens"]), multiword["lemma"]


def _form(text: Data, members: list[int]) -> str:
    tokens = [text["tokens"][at] for at in members]
    if members[-1] - members[0] < len(members):
        return text["text"][tokens[0]["start"] : tokens[-1]["end"]]
    return " ".join(token["text"] for token in tokens)
