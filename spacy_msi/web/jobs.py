"""The requests that need the component: each as a document, and the document as its reply."""

from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX

from ..errors import LanguageError, MsiError
from ..pipeline import records
from ..pipeline.disambiguator import Disambiguator
from ..pipeline.docs import Columns, tokenise
from ..pipeline.parallel import Parallel
from ..pipeline.pieces import pieces
from ..pipeline.tagsets import TAGSETS, tables_for, to_upos
from ..senses.projection import Projection
from .passages import Passage, passages, to_json, whole

# Where the first universal tagset, of twelve tags, differs from today's.
_OLD_UNIVERSAL = {"CONJ": "CCONJ", "PRT": "PART"}
_TOKEN = '{"senseID":"%s","position":{"charOffsetBegin":%d,"charOffsetEnd":%d}}'

Chosen = tuple[int, int, int, str]  # a target's first token, its start and end, and its sense


class TextError(MsiError):
    """Its arguments are the message and the request's field that is at fault."""


class Sentence(NamedTuple):
    lang: str
    text: str

    @property
    def size(self) -> int:
        return len(self.text)

    def parallel(self) -> Parallel:
        return _parallel({self.lang: self.text})

    def reply(self, senses: list[Chosen]) -> bytes:
        # Ids, numbers and a language's code need no escaping, and this is the busiest reply.
        tokens = ",".join([_TOKEN % (sense, start, end) for _, start, end, sense in senses])
        return f'{{"language":"{self.lang.upper()}","tokens":[{tokens}]}}'.encode()


class Tokens(NamedTuple):
    lang: str
    words: list[tuple[str, str, str]]  # form, lemma and tag
    targets: dict[int, str]  # the client's id for each word that is to get a sense

    @property
    def size(self) -> int:
        return sum(len(form) + len(lemma) + 1 for form, lemma, _ in self.words)

    def parallel(self) -> Parallel:
        tables = [_OLD_UNIVERSAL, TAGSETS["penn"], *tables_for("auto", self.lang)]
        upos = {}
        for tag in {tag for *_, tag in self.words}:
            found = (to_upos(one, table) for one in (tag, tag.upper()) for table in tables)
            upos[tag] = next(filter(None, found), "")
        columns = Columns(
            words=[form for form, _, _ in self.words],
            spaces=[True] * len(self.words),
            lemmas=[lemma for _, lemma, _ in self.words],
            upos=[upos[tag] for *_, tag in self.words],
        )
        doc = columns.to_doc(self.lang)
        for at in self.targets:
            records.put(
                doc[at], records.TARGETS, [records.Target((0,), doc[at].lemma_, None, True)]
            )
        return Parallel({self.lang: doc})

    def reply(self, senses: list[Chosen]) -> bytes:
        ids = self.targets
        return _json(
            {"result": [{"id": ids[at], "synset": one} for at, *_, one in senses if at in ids]}
        )


class Translated(NamedTuple):
    texts: dict[str, str]  # by language, the original first

    @property
    def size(self) -> int:
        return sum(map(len, self.texts.values()))

    def parallel(self) -> Parallel:
        return _parallel(self.texts)

    def reply(self, parallel: Parallel, component: Disambiguator) -> Any:
        empty = {"lemma": "", "upos": "", "sense": "", "confidence": 0.0, "links": []}
        texts = whole(parallel)
        for text in texts:
            text["text"] = self.texts[text["lang"]]
            for token in text["tokens"]:
                token |= empty | token
                token.pop("candidates", None)
        return _json({"texts": texts})


class Explained(Translated):
    def reply(self, parallel: Parallel, component: Disambiguator) -> list[Passage]:
        # A Doc keeps only the probability of the chosen sense, so the method runs once more.
        beliefs = {}
        for batch, problem in pieces(*component.prepare([self.parallel()])):
            ranking = component.method(problem)
            ids = [component.lexicon.ids[at] for at in ranking.options.synset]
            shares, starts = ranking.probability.round(4).tolist(), ranking.options.starts
            for at, (doc, tokens) in enumerate(batch.places()):
                rows = range(starts[at], starts[at + 1])
                beliefs[batch.langs[doc], tokens] = {ids[row]: shares[row] for row in rows}
        return list(passages(parallel, beliefs))


Job = Sentence | Tokens | Translated


def replies(jobs: list[Job], component: Disambiguator) -> list[Any]:
    plain = [job.parallel() for job in jobs if not isinstance(job, Translated)]
    senses = iter(_chosen(plain, component))
    annotated = component.stream([job.parallel() for job in jobs if isinstance(job, Translated)])
    return [
        job.reply(next(annotated), component)
        if isinstance(job, Translated)
        else job.reply(next(senses))
        for job in jobs
    ]


def _chosen(parallels: list[Parallel], component: Disambiguator) -> list[list[Chosen]]:
    """For texts without translations. SyntagRank's replies need nothing stored on the Docs."""
    found: list[list[Chosen]] = [[] for _ in parallels]
    ids = component.lexicon.ids
    if parallels and isinstance(component.method, Projection):
        component = component._tagger()  # a lone text is the side that senses are carried from
    for batch, problem in pieces(*component.prepare(parallels)) if parallels else ():
        text, ranking = batch.text, component.method(problem)
        confidence = np.append(ranking.probability, -1)[ranking.choice].round(4)
        kept = confidence >= component.min_confidence
        first, last = text.heads[kept], text.members[text.member_starts[1:] - 1][kept]
        lengths = text.per_word(lambda word: len(word.text))[text.tokens[last]]
        starts, lasts = (batch.column(IDX, one).view(np.int64) for one in (first, last))
        places = batch.to_doc(first), starts, lasts + lengths
        columns = text.document[first], *places, ranking.options.synset[ranking.choice[kept]]
        for doc, at, start, end, synset in zip(*(one.tolist() for one in columns), strict=True):
            found[doc].append((at, start, end, _prefixed(ids[synset])))
    return found


def _parallel(texts: dict[str, str]) -> Parallel:
    docs = {}
    for lang, text in texts.items():
        try:
            # A space for a file's byte order mark keeps the client's offsets.
            spaced = f" {text[1:]}" if text.startswith("\ufeff") else text
            docs[lang] = tokenise(spaced, lang).to_doc(lang)
        except LanguageError as error:
            raise TextError(str(error), ["translations", lang] if docs else ["lang"]) from None
    return Parallel(docs)


def _prefixed(synset: str) -> str:
    """An id as SyntagRank writes it.

    >>> _prefixed("02604760-v")
    'wn:02604760v'
    """
    return f"wn:{synset[:-2]}{synset[-1]}"


def _json(value: object) -> bytes:
    return to_json(value).encode()
