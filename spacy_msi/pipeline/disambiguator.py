"""`msi_disambiguator`: a sense for each content word."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..arrays import Array
from ..errors import MsiError
from ..lexicon import Lexicon, load_lexicon
from ..lexicon.text import NO_LINKS, Links
from ..senses import Method, Problem, Ranking
from ..senses.choice import make_method
from ..senses.frequencies import Frequencies
from ..senses.joint import Joint
from ..senses.projection import Projection
from . import records
from .aligner import Aligner
from .batch import Batch
from .component import batches
from .explanation import Explanation, explain
from .learner import Learner, references
from .parallel import Parallel
from .pieces import pieces
from .scoring import score_examples
from .source_side import fill_pos, has_gold, is_tagged, known_senses, source_side
from .storing import chosen_lemmas, store_ranking
from .training import Answers, count_beliefs

_LEARNING_RATE = 0.001
_NO_BEADS = np.zeros((0, 4), np.int64)


class Disambiguator(Learner):
    """Does the work of the other components too, with their defaults, where they have not run."""

    def __init__(
        self,
        name: str = "msi_disambiguator",
        *,
        method: str = "joint",
        min_confidence: float = 0.0,
        options: Mapping[str, Any] | None = None,
        lexicon: str | None = None,
        wordnets: Sequence[str] = (),
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise MsiError(f"min_confidence is {min_confidence}. Give a probability from 0 to 1.")
        self.method: Method = make_method(method, options or {})
        self.name = name
        self.min_confidence = min_confidence
        self.lexicon = load_lexicon(lexicon, wordnets)
        self.aligner = Aligner(lexicon=lexicon, wordnets=wordnets)
        self.frequencies = Frequencies()
        self.observe: Callable[[Batch, Ranking], object] | None = None  # sees every ranking
        self._trained: dict[str, dict[str, Array]] = {}  # weights, by method
        if check := getattr(self.method, "check", None):
            check(self.lexicon)

    def use_lexicon(self, lexicon: Lexicon) -> None:
        self.lexicon = self.aligner.lexicon = lexicon

    def require_wordnets(self, parallels: Iterable[Parallel]) -> None:
        for lang in {lang: None for parallel in parallels for lang in parallel.docs}:
            self.lexicon.require(lang)

    def source_language(self, parallel: Parallel) -> str | None:
        """The language whose gold senses the method reads in this document, if there is one."""
        if not isinstance(self.method, Projection):
            return None
        lang = source_side(parallel, self.method.source)
        return lang if has_gold(parallel.docs[lang]) else None

    def _sources(self, parallels: list[Parallel]) -> list[str]:
        """For `projection`, each document's source side, which `joint` tags if nobody has."""
        if not isinstance(self.method, Projection):
            return []
        sides = [source_side(one, self.method.source) for one in parallels]
        if bare := [a for a, b in zip(parallels, sides, strict=True) if not is_tagged(a.docs[b])]:
            self._tagger().annotate(bare)
        return sides

    def _tagger(self) -> "Disambiguator":
        tagger = copy(self)
        tagger.method, tagger.observe = Joint(), None
        tagger._restore_weights()
        return tagger

    def prepare(self, parallels: list[Parallel]) -> tuple[Batch, Problem]:
        self.require_wordnets(parallels)
        sources = self._sources(parallels)
        batch = Batch(parallels, self.lexicon)
        links, beads = NO_LINKS, _NO_BEADS
        if len(batch.docs) > len(parallels):
            links, beads = self._links(batch), self._beads(batch)
        known = known_senses(batch, sources) if sources else None
        return batch, Problem(batch.text, links, beads, self.frequencies, known)

    def _links(self, batch: Batch) -> Links:
        if not self.method.uses_links:
            return NO_LINKS
        self.aligner.link(batch, again=False)
        parallels = enumerate(batch.parallels)
        return Links.join(
            [batch.word_links(at, pair) for at, one in parallels for pair in one.word_links]
        )

    def _beads(self, batch: Batch) -> Array:
        beads = [_NO_BEADS]
        if getattr(self.method, "uses_translations", self.method.uses_links):
            self.aligner.link_sentences(batch.parallels)
            for at, parallel in enumerate(batch.parallels):
                pairs = [pair for pair in parallel.sentence_links if pair[0] == parallel.first]
                beads += [batch.beads(at, pair) for pair in pairs]
        rows = np.concatenate(beads)
        return rows[(rows[:, 1] > rows[:, 0]) & (rows[:, 3] > rows[:, 2])]

    def annotate(self, parallels: list[Parallel]) -> None:
        batch, problem = self.prepare(parallels)
        # The side that senses are carried from keeps its own.
        kept = (
            set(batch.text.document[batch.text.heads[problem.known.side]]) if problem.known else ()
        )
        changed = [doc for at, doc in enumerate(batch.docs) if at not in kept]
        for doc in changed:
            records.clear(doc, records.SENSES)
        for part, own in pieces(batch, problem):
            ranking = self.method(own)
            if self.observe:
                self.observe(part, ranking)
            store_ranking(part, ranking, self.min_confidence)
        for doc in changed if problem.known else ():
            fill_pos(doc)

    def explain(self, token: Token) -> Explanation:
        """A word's candidates, and what spoke for each. The Doc is left as it is."""
        found = self._explain(token.doc, token.i)
        if not found:
            raise MsiError(
                f"{token.text!r} is no content word here, so it has no senses to explain."
            )
        return max(found, key=lambda one: len(one.tokens))

    def explain_all(self, doc: Doc) -> list[Explanation]:
        return self._explain(doc, None)

    def _explain(self, doc: Doc, token: int | None) -> list[Explanation]:
        if not len(doc):
            return []
        found, own = [], doc[:].as_doc()
        own.user_data = dict(doc.user_data)  # not a deep copy, which other plugins' objects refuse
        parallel = Parallel.unpack(own)
        if (
            isinstance(self.method, Projection)
            and source_side(parallel, self.method.source) == parallel.first
        ):
            return self._tagger()._explain(doc, token)
        for batch, problem in pieces(*self.prepare([parallel])):
            if token is None or token in batch.kept:
                ranking = self.method(problem)
                found += explain(batch, problem, ranking, chosen_lemmas(batch, ranking), token)
        return found

    def learn_anew(self, corpus: Iterable[Parallel]) -> None:
        """Word links and sense frequencies."""
        parallels, self.frequencies = list(corpus), Frequencies()
        self.aligner.learn_anew(parallels)
        self.count_senses(parallels)

    def count_senses(self, parallels: Iterable[Parallel]) -> None:
        self.frequencies = self.frequencies.plus(self.sense_counts(parallels))

    def sense_counts(self, parallels: Iterable[Parallel]) -> Frequencies:
        """Gold senses, and estimates where a language has none."""
        found = Frequencies()
        for part in batches(parallels, self.batch_tokens):
            whole, problem = self.prepare(part)
            answers, text = Answers.of(whole), whole.text
            answers.count(text, found)
            tagged = text.document[text.heads[answers.known]]
            for _, own in pieces(whole, problem):
                untagged = ~np.isin(own.text.document[own.text.heads], tagged)
                if len(own.links.source) and untagged.any():
                    count_beliefs(own, self.method(own), untagged, found)
        return found

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Fit the weights of `joint` or `encoder` to the examples' gold senses."""
        losses = {} if losses is None else losses
        loss, parallels = 0.0, list(references(examples))
        if isinstance(self.method, Joint) and parallels:
            for batch, problem in pieces(*self.prepare(parallels)):
                answers, own = Answers.of(batch), Frequencies()
                # A word must not find its own answer among the counts.
                answers.count(batch.text, own)
                blind = replace(problem, frequencies=self.frequencies.plus(own, -1))
                loss += self.method.update(blind, answers.cases, _LEARNING_RATE)
            self._trained[self.method.name] = self.method.state()
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_examples(examples)

    def state(self) -> dict[str, Any]:
        counts = {key: list(senses.items()) for key, senses in self.frequencies.counts.items()}
        return {"aligner": self.aligner.state(), "counts": counts, "weights": self._trained}

    def restore(self, state: dict[str, Any]) -> None:
        self.aligner.restore(state["aligner"])
        self.frequencies = Frequencies({key: dict(pairs) for key, pairs in state["counts"].items()})
        self._trained = dict(state["weights"])
        self._restore_weights()

    def _restore_weights(self) -> None:
        if isinstance(self.method, Joint) and self.method.name in self._trained:
            self.method.restore(self._trained[self.method.name])
