"""JSON Lines: an object for each sentence. Sentences that translate each other share a `group`."""

import json
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import Any

import numpy as np

from ..errors import CorpusError, MsiError, check_version
from ..lexicon import language_code
from ..lexicon.text import POSSIBLE, SURE, WEAK
from ..pipeline import records
from ..pipeline.docs import Columns, sentence_bounds, sentences_to_doc, tokenise
from ..pipeline.parallel import Parallel, keep_source
from ..pipeline.tagsets import UPOS
from ..registry import readers, writers
from .files import Options, Output, Source, read_lines
from .text import DOC_LINES
from .view import View, document_name, sentence_groups

FORMAT_VERSION = 1
Row = dict[str, Any]


@writers.register("jsonl")
def write_jsonl(parallels: Iterable[Parallel], output: Output) -> None:
    group_numbers = count()
    with output.open() as file:
        for number, parallel in enumerate(parallels):
            head = {"version": FORMAT_VERSION, "document": document_name(parallel, number)}
            for rows in _groups(parallel):
                shared = head | {"group": next(group_numbers)}
                lines = (json.dumps(shared | row, ensure_ascii=False) for row in rows)
                # Readers that split on any Unicode line break must not split an object.
                file.writelines(f"{line.translate(_BREAKS)}\n".encode() for line in lines)


_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _groups(parallel: Parallel) -> Iterator[list[Row]]:
    views = {lang: View(doc) for lang, doc in parallel.docs.items()}
    tokens = {lang: _tokens(view) for lang, view in views.items()}
    groups = sentence_groups(parallel, views)
    words = {lang: [view.words(*span) for span in view.sentences()] for lang, view in views.items()}
    place = {
        (lang, token): (number, at)
        for number, group in enumerate(groups)
        for lang, sentences in group.items()
        for at, token in enumerate(token for one in sentences for token in words[lang][one])
    }
    for (a, b), links in parallel.word_links.items():
        for i, j, p, grade in zip(
            *(c.tolist() for c in links.take(links.grade > WEAK)), strict=True
        ):
            if (a, i) in place and place[a, i][0] == place.get((b, j), [None])[0]:
                link = {"lang": b, "i": place[b, j][1], "probability": p}
                tokens[a][i].setdefault("links", []).append(link)
                link |= {"possible": True} if grade == POSSIBLE else {}
                link |= {"from_gold": True} if (a, b) in parallel.from_gold else {}
    for group in groups:
        yield [
            {
                "lang": lang,
                "text": views[lang].text(*views[lang].bounds[at : at + 2]),
                "tokens": [tokens[lang][token] for token in words[lang][at]],
            }
            for lang, sentences in group.items()
            for at in sentences
        ]


def _tokens(view: View) -> list[Row]:
    tokens: list[Row] = []
    for at, word in enumerate(view.columns.words):
        start = view.offsets[at] - view.offsets[view.bounds[view.sentence_of[at]]]
        token = {"text": word, "start": start, "end": start + len(word), "lemma": view.lemmas[at]}
        tokens.append(token | {"upos": view.upos[at], "sense": "", "confidence": 0.0})
        if view.tags[at]:
            tokens[at]["tag"] = view.tags[at]
    # Where targets overlap, the longest is written last, and stays.
    for concept in sorted(view.concepts, key=lambda one: len(one.tokens)):
        fields: Row = {"gold": concept.gold} if concept.gold else {}
        if sense := concept.sense:
            fields |= {"sense": sense.sense, "confidence": sense.confidence}
            fields |= {"outcome": sense.outcome} if sense.outcome else {}
            fields |= {} if sense.listed else {"listed": False}
        if len(concept.tokens) > 1:
            first = view.words_before[view.bounds[view.sentence_of[concept.tokens[0]]]]
            members = (view.words_before[list(concept.tokens)] - first).tolist()
            fields["multiword"] = {"lemma": concept.lemma, "tokens": members}
        for at in concept.tokens:
            tokens[at] |= fields
    return tokens


@readers.register("jsonl")
def read_jsonl(source: Source, options: Options) -> list[Parallel]:
    reader = _Reader(source, options)
    try:
        return list(reader.parallels())
    except (KeyError, TypeError, IndexError, AttributeError, ValueError, RecursionError) as error:
        cause = f"the field {error} is missing" if isinstance(error, KeyError) else str(error)
        remedy = "" if isinstance(error, MsiError) else _REMEDY
        raise CorpusError(f"{source.path}, line {reader.line}: {cause}{remedy}") from None


_REMEDY = '. Each line must be an object like {"lang": "en", "text": "...", "group": 1}.'


class _Reader:
    """Keeps the number of the line in hand, for the message if that line is wrong."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source = source
        self.options = options
        self.line = 0

    def parallels(self) -> Iterator[Parallel]:
        documents: dict[str, dict[Any, list[Row]]] = {}
        for self.line, line in enumerate(read_lines(self.source.path), 1):  # noqa: B020
            if line.strip():
                row = json.loads(line)
                check_version(row.get("version", FORMAT_VERSION), FORMAT_VERSION, "this sentence")
                lang = (
                    self.source.langs[0] if self.source.langs and "lang" not in row else row["lang"]
                )
                row |= {"lang": language_code(lang), "line": self.line}
                row["columns"] = self._columns(row)
                groups = documents.setdefault(str(row.get("document", "")), {})
                groups.setdefault(row.get("group", ("alone", self.line)), []).append(row)
        for name, groups in documents.items():
            listed = list(groups.values())
            for start in range(0, len(listed), DOC_LINES):
                parallel = self._parallel(listed[start : start + DOC_LINES])
                keep_source(parallel.docs[parallel.first], name=name)
                yield parallel

    def _columns(self, row: Row) -> Columns:
        if not isinstance(row["text"], str):
            raise ValueError("the field 'text' is no string")
        row["text"].encode()  # refuses half of a surrogate pair
        if "tokens" not in row:
            split = self.options.tokenized
            return Columns.split(row["text"]) if split else tokenise(row["text"], row["lang"])
        fields = [
            [token["text"], *(token.get(name) or "" for name in ("lemma", "upos", "tag"))]
            for token in row["tokens"]
        ]
        for text, lemma, upos, tag in fields:
            (text + lemma + tag).encode()
            if not text.strip(" \r\n") or (upos and upos not in UPOS):
                raise ValueError(f"the token {text!r} is empty or has an unknown upos")
        return Columns.placed(row["text"], fields)

    def _parallel(self, groups: list[list[Row]]) -> Parallel:
        rows = [row for group in groups for row in group]
        langs = sorted(dict.fromkeys(row["lang"] for row in rows), key=_rarity(groups))
        docs = {}
        for lang in langs:
            own = [row for row in rows if row["lang"] == lang]
            docs[lang] = doc = sentences_to_doc((row["columns"] for row in own), lang)
            view, bounds = View(doc), sentence_bounds(doc).tolist()
            for row, start, end in zip(own, bounds, bounds[1:], strict=False):
                row |= {"span": (start, end), "words": view.words(start, end)}
                self.line = row["line"]
                for at, token in enumerate(row.get("tokens", ())):
                    _restore(doc, row["words"], at, token)
        parallel = Parallel(docs)
        self._link(parallel, groups)
        return parallel

    def _link(self, parallel: Parallel, groups: list[list[Row]]) -> None:
        beads: dict[str, list[tuple[int, ...]]] = {}
        links: dict[tuple[str, str], list[tuple[float, ...]]] = {}
        for group in groups:
            ordered = sorted(group, key=lambda row: row["lang"])
            sides = {lang: list(rows) for lang, rows in groupby(ordered, lambda row: row["lang"])}
            spans = {
                lang: (rows[0]["span"][0], rows[-1]["span"][1]) for lang, rows in sides.items()
            }
            for lang in spans.keys() - {parallel.first} if parallel.first in spans else ():
                beads.setdefault(lang, []).append((*spans[parallel.first], *spans[lang]))
            words = {
                lang: [at for row in rows for at in row["words"]] for lang, rows in sides.items()
            }
            for row in group:
                self.line = row["line"]
                for at, token in zip(row["words"], row.get("tokens", ()), strict=False):
                    for link in token.get("links", ()):
                        other, p = language_code(link["lang"]), float(link.get("probability", 1))
                        grade = POSSIBLE if link.get("possible") else SURE
                        found = (at, words[other][link["i"]], p, grade)
                        links.setdefault((row["lang"], other), []).append(found)
                        if link.get("from_gold"):
                            parallel.from_gold.add((row["lang"], other))
        for lang in parallel.docs:
            if lang in beads:
                parallel.sentence_links[parallel.first, lang] = np.array(beads[lang])
        for pair, rows in links.items():
            parallel.give_links(pair, rows)


def _rarity(groups: list[list[Row]]) -> Any:
    """Sorts first the language that the most groups with a translation have."""
    present = [langs for group in groups if len(langs := {row["lang"] for row in group}) > 1]
    return lambda lang: -sum(lang in langs for langs in present)


def _restore(doc: Any, words: list[int], at: int, token: Row) -> None:
    multiword = token.get("multiword") or {"lemma": token.get("lemma") or "", "tokens": [at]}
    members = [doc[words[member]] for member in sorted(multiword["tokens"])]
    lemma, sense = str(multiword["lemma"]), str(token.get("sense") or "")
    if gold := token.get("gold"):
        senses = (gold,) if isinstance(gold, str) else tuple(map(str, gold))
        records.add(members, records.TARGETS, (lemma, None, True, senses))
    if sense:
        confidence, outcome = float(token.get("confidence") or 0), str(token.get("outcome", ""))
        fields = lemma, sense, confidence, outcome, bool(token.get("listed", True)), (sense,)
        records.add(members, records.SENSES, fields)
