"""Docs to one `Text`, and token numbers between the two."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import Literal

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LEMMA, ORTH, POS, SENT_START, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..arrays import Array, changes, offsets, representatives
from ..lexicon import Lexicon
from ..lexicon.closed_class import Kind
from ..lexicon.phrases import particle_verb
from ..lexicon.sentences import sentence_openings
from ..lexicon.store import UPOS_OF_LETTER
from ..lexicon.text import Links, Text, Unit, make_text
from ..lexicon.words import Word, look_up, restrict
from ..memo import Memo
from . import records
from .parallel import Pair, Parallel
from .upos_mapper import UposMapper

_COLUMNS = [ORTH, LEMMA, POS, TAG, SENT_START, DEP, IDX]
_ROWS = {attribute: at for at, attribute in enumerate(_COLUMNS)}
_KEY_FACTORS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
_PARTICLES = [np.uint64(get_string_id(label)) for label in ("prt", "compound:prt", "svp")]


@cache
def _entries(lexicon: Lexicon) -> Memo[int, Word | Literal[False]]:
    """By a hash of the language and spaCy's attributes, which spares fetching their strings."""
    return Memo()


_language_key = cache(get_string_id)


class Batch:
    """Some documents and their translations as a `Text`, which leaves out spaces and line ends.

    A *position* counts the tokens of all `docs`, end to end; `kept` has those of the Text's tokens.
    """

    def __init__(
        self, parallels: Sequence[Parallel], lexicon: Lexicon, *, multiwords: bool = True
    ) -> None:
        self.parallels = parallels
        self.lexicon = lexicon
        self.docs = [doc for parallel in parallels for doc in parallel.docs.values()]
        self.langs = [lang for parallel in parallels for lang in parallel.docs]
        sizes = [*map(len, self.docs)]
        self.starts = np.array([0, *accumulate(sizes)])
        self._doc_at = np.arange(len(sizes)).repeat(sizes)
        self._table = self._read_table()
        words, tokens = self._look_up()
        self.kept = self._all_kept = (tokens >= 0).nonzero()[0]  # a piece narrows only `kept`
        tokens, document = tokens[self.kept], self._doc_at[self.kept]
        units = [*self._stored_units(words, tokens)]
        if multiwords:
            units += self._particle_verbs(words, tokens, units)
        sentence = self._sentences(words, tokens, document)
        self.text: Text = make_text(
            lexicon, words, tokens, sentence, document, units=units, multiwords=multiwords
        )

    @cached_property
    def _numbers(self) -> Array:
        """Per position, and for the end: how many of the Text's tokens are before it."""
        return offsets(np.bincount(self._all_kept, minlength=len(self._doc_at)))

    @cached_property
    def _first_docs(self) -> list[int]:
        return [0, *accumulate(len(parallel.docs) for parallel in self.parallels)]

    def _read_table(self) -> Array:
        table = np.concatenate([doc.to_array(_COLUMNS) for doc in self.docs]).T
        tags, upos = table[_ROWS[TAG]], table[_ROWS[POS]]
        if np.count_nonzero(upos) < len(upos) and np.count_nonzero(tags):
            for at in set(self._doc_at[(tags > 0) & (upos == 0)].tolist()):
                UposMapper().set_upos(self.docs[at])
                upos[self.starts[at] : self.starts[at + 1]] = self.docs[at].to_array(POS)
        return table

    def _look_up(self) -> tuple[list[Word], Array]:
        """The word types, and each position's type: -1 for layout."""
        keys = _KEY_FACTORS.dot(self._table[:3])
        keys += np.array([*map(_language_key, self.langs)], np.uint64)[self._doc_at]
        first, types = representatives(keys)
        wanted = keys[first].tolist()

        def entries(new: list[int]) -> Iterator[Word | Literal[False]]:
            places = first[keys[first].searchsorted(np.array(new, np.uint64))]
            strings = [doc.vocab.strings for doc in self.docs]
            columns = self._doc_at[places].tolist(), *self._table[:3, places].tolist()
            for doc, *ids in zip(*columns, strict=True):
                text, lemma, upos = map(strings[doc].__getitem__, ids)
                yield not text.isspace() and look_up(
                    self.lexicon, self.langs[doc], text, lemma, upos
                )

        found = _entries(self.lexicon).get(wanted, entries)
        words = [word for word in found if word]
        if len(words) < len(found):
            is_word = np.fromiter(map(bool, found), bool, len(found))
            types = np.where(is_word, is_word.cumsum() - 1, -1)[types]
        return words, types

    def _sentences(self, words: list[Word], tokens: Array, document: Array) -> Array:
        flags, opens = self._table[_ROWS[SENT_START]], changes(document)
        marked = flags[1:].nonzero()[0] + 1
        marked = marked[self._doc_at[marked] == self._doc_at[marked - 1]] if len(marked) else marked
        if not len(marked):
            opens |= sentence_openings([word.form for word in words], tokens, opens)
            return opens.cumsum() - 1
        is_split = np.bincount(self._doc_at[marked], minlength=len(self.docs)) > 0
        if not is_split.all():
            found = sentence_openings([word.form for word in words], tokens, opens)
            opens |= found & ~is_split[document]
        return (opens | changes((flags == 1).cumsum()[self.kept])).cumsum() - 1

    def _stored_units(self, words: list[Word], tokens: Array) -> Iterator[Unit]:
        """The targets that the corpus, the user or `msi_candidates` has marked."""
        for doc, lang, start in zip(self.docs, self.langs, self.starts.tolist(), strict=False):
            for members, target in records.read_targets(doc) if doc.user_data else ():
                members = [at for at in members if not doc[at].text.isspace()]
                if members:
                    numbers = [int(self._numbers[start + at]) for at in members]
                    own = words[tokens[numbers[0]]]
                    yield numbers, self._entry(doc, lang, members, target, own)

    def _entry(
        self, doc: Doc, lang: str, members: list[int], target: records.Target, own: Word
    ) -> Word:
        lexicon, token = self.lexicon, doc[members[0]]
        letters = {synset[-1] for synset in target.candidates or ()}
        upos = UPOS_OF_LETTER[letters.pop()] if len(letters) == 1 else ""
        if members[1:]:
            lemma = target.lemma or " ".join(doc[at].text for at in members)
            word = look_up(lexicon, lang, lemma.title() if own.capital else lemma, lemma, upos)
        elif own.kind > Kind.OPEN:
            upos = upos or ("VERB" if own.kind == Kind.AUX else "")
            word = look_up(lexicon, lang, token.text, target.lemma or token.lemma_, upos)
        elif target.given and target.lemma:
            word = look_up(lexicon, lang, token.text, target.lemma, token.pos_)
        else:
            word = own
        if target.candidates is None:
            return word
        wanted = [lexicon.known(synset) for synset in target.candidates]
        return word if wanted == word.candidates else restrict(word, wanted, lexicon)

    def _particle_verbs(self, words: list[Word], tokens: Array, units: list[Unit]) -> list[Unit]:
        """Verbs whose particle a parser has found some way off."""
        labels = self._table[_ROWS[DEP]]
        if not np.count_nonzero(labels):
            return []
        heads = np.concatenate([doc.to_array(HEAD) for doc in self.docs]).view(np.int64)
        found: list[Unit] = []
        is_particle = (
            (labels == _PARTICLES[0]) | (labels == _PARTICLES[1]) | (labels == _PARTICLES[2])
        )
        taken = {at for members, _ in units for at in members}
        for position in (is_particle & (heads < -1)).nonzero()[0]:
            members = self._numbers[[position + heads[position], position]].tolist()
            verb = particle_verb(self.lexicon, words[tokens[members[0]]], words[tokens[members[1]]])
            if verb and taken.isdisjoint(members):
                found.append((members, verb))
                taken.update(members)
        return found

    def column(self, attribute: int, tokens: Array | slice = slice(None)) -> Array:
        """A spaCy attribute as it was read, for some or all tokens of the Text."""
        return self._table[_ROWS[attribute]][self.kept[tokens]]

    def doc_number(self, parallel: int, lang: str) -> int:
        return self._first_docs[parallel] + list(self.parallels[parallel].docs).index(lang)

    def to_text(self, parallel: int, lang: str, tokens: Array) -> Array:
        """Token numbers of a Doc as those of the Text. Layout goes to the next word."""
        return self._numbers[self.starts[self.doc_number(parallel, lang)] + tokens]

    def to_doc(self, tokens: Array) -> Array:
        """Token numbers of the Text as those of their Docs."""
        return self.kept[tokens] - self.starts[self.text.document[tokens]]

    def places(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Each target's Doc, and its tokens there."""
        text = self.text
        tokens, starts = self.to_doc(text.members).tolist(), text.member_starts.tolist()
        for at, doc in enumerate(text.document[text.heads].tolist()):
            yield doc, tuple(tokens[starts[at] : starts[at + 1]])

    def sentence_starts(self, parallel: int, lang: str) -> Array:
        """The first token of each sentence of a Doc, and the end of the last, in the Text."""
        doc, starts = self.doc_number(parallel, lang), self.text.sentence_starts
        first, last = starts.searchsorted(self._numbers[self.starts[doc : doc + 2]])
        return starts[first : last + 1]

    def doc_ranges(self, beads: Array) -> Array:
        """Sentence links in the Text's numbers as those of their Docs."""
        ends = np.array([0, 1, 0, 1])
        return self.to_doc(beads - ends) + ends

    def beads(self, parallel: int, pair: Pair) -> Array:
        """A pair's sentence links in the Text's numbers."""
        rows = self.parallels[parallel].sentence_links[pair]
        sides = (
            self.to_text(parallel, pair[0], rows[:, :2]),
            self.to_text(parallel, pair[1], rows[:, 2:]),
        )
        return np.hstack(sides)

    def word_links(self, parallel: int, pair: Pair) -> Links:
        """A pair's word links in the Text's numbers, without any on layout."""
        links = self.parallels[parallel].word_links[pair]
        source, target = (self.to_text(parallel, pair[at], links[at]) for at in (0, 1))
        after = [self.to_text(parallel, pair[at], links[at] + 1) for at in (0, 1)]
        return Links(source, target, *links[2:]).take((after[0] > source) & (after[1] > target))
