"""From a batch's arrays to the records and lemmas of its Docs."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress, islice, pairwise, repeat
from typing import Any

import numpy as np
from spacy.attrs import IDX, LEMMA

from ..arrays import Array, changes, pick
from ..lexicon import Lexicon
from ..lexicon.store import ROW
from ..memo import Memo
from ..senses import Ranking
from ..senses.options import Options
from . import records
from .batch import Batch


def store(
    batch: Batch, name: str, columns: Iterable[Iterable[Any]], wanted: Array | None = None
) -> None:
    """Store each wanted target's fields on its tokens, as `records.add` would one by one."""
    text, words = batch.text, batch.text.words
    sizes = text.sizes if wanted is None else text.sizes * wanted
    entries, is_alone = [*zip(repeat((0,)), *columns)], sizes == 1
    heads = text.heads[is_alone]
    keys = zip(repeat("._."), repeat(name), batch.column(IDX, heads).tolist(), repeat(None))
    stamps = [words[word].text for word in text.tokens[heads].tolist()]
    values = zip(stamps, compress(entries, is_alone.tolist()), strict=True)
    items: Iterator[Any] = zip(keys, values, strict=True)
    for doc, count in zip(batch.docs, np.bincount(text.document[heads]).tolist(), strict=False):
        doc.user_data.update(islice(items, count))
    if len(heads) == len(sizes):
        return
    offsets, tokens = batch.column(IDX, text.members), text.tokens[text.members]
    for at in (sizes > 1).nonzero()[0].tolist():
        own = slice(*text.member_starts[at : at + 2].tolist())
        stamps = [words[word].text for word in tokens[own].tolist()]
        data = batch.docs[text.document[text.heads[at]]].user_data
        records.add_at(data, offsets[own].tolist(), stamps, name, entries[at][1:])


def fill_lemmas(batch: Batch, chosen: list[str] | None = None) -> None:
    """Give each token that has no lemma its word's, or the one `chosen` for it as a target."""
    text, column = batch.text, batch.column(LEMMA)
    if np.count_nonzero(column) == len(column):
        return
    lemmas = text.per_word(lambda word: word.lemma, object)[text.tokens]
    if chosen is not None:
        is_alone = text.sizes == 1
        lemmas[text.heads[is_alone]] = np.fromiter(chosen, object, len(chosen))[is_alone]
    missing = (column == 0).nonzero()[0]
    tokens, values, document = (
        batch.to_doc(missing),
        lemmas[missing].tolist(),
        text.document[missing],
    )
    for start, end in pairwise([*changes(document).nonzero()[0].tolist(), len(missing)]):
        doc = batch.docs[document[start]]
        column = doc.to_array(LEMMA)
        hashes = map(doc.vocab.strings.add, values[start:end])
        column[tokens[start:end]] = np.fromiter(hashes, np.uint64, end - start)
        doc.from_array([LEMMA], column)


def store_ranking(batch: Batch, ranking: Ranking, min_confidence: float) -> None:
    options, choice, outcome = ranking.options, ranking.choice, ranking.outcome
    confidence = np.rint(pick(ranking.probability, choice) * 1e4) / 1e4
    rows = pick(options.senses[:, ROW], choice, -1)
    lemmas = _lemmas(batch, rows)
    if min_confidence:
        abstains = (confidence < min_confidence) & (choice >= 0)
        choice, confidence = np.where(abstains, -1, choice), confidence * ~abstains
        outcome, rows = np.where(abstains, "abstained", outcome), np.where(abstains, -1, rows)
    senses, outcomes = _ids(batch.lexicon)[pick(options.synset, choice, -1)], outcome.tolist()
    columns = (
        lemmas,
        senses.tolist(),
        confidence.tolist(),
        outcomes,
        (rows >= 0).tolist(),
        _candidates(options, batch.lexicon),
    )
    store(batch, records.SENSES, columns, outcome != "source" if "source" in outcomes else None)
    fill_lemmas(batch, lemmas)


@cache
def _ids(lexicon: Lexicon) -> Array:
    """With an empty one at -1."""
    return np.array([*lexicon.ids, ""], object)


@cache
def _candidate_lists(lexicon: Lexicon) -> Memo[bytes, tuple[str, ...]]:
    return Memo()


def _candidates(options: Options, lexicon: Lexicon) -> list[tuple[str, ...]]:
    """Each target's ids. Equal lists are one object, which saves time and a corpus's memory."""

    def lists(new: list[bytes]) -> list[tuple[str, ...]]:
        ids = iter(_ids(lexicon)[np.frombuffer(b"".join(new), np.int32)].tolist())
        return [tuple(islice(ids, len(one) // 4)) for one in new]

    data, bounds = options.synset.astype(np.int32).tobytes(), (options.starts * 4).tolist()
    return _candidate_lists(lexicon).get([data[a:b] for a, b in pairwise(bounds)], lists)


def chosen_lemmas(batch: Batch, ranking: Ranking) -> list[str]:
    """Each target's lemma under its chosen sense: "saw" may turn out to be "see"."""
    return _lemmas(batch, pick(ranking.options.senses[:, ROW], ranking.choice, -1))


def _lemmas(batch: Batch, rows: Array) -> list[str]:
    words = map(batch.text.words.__getitem__, batch.text.targets.tolist())
    spellings = {lang: batch.lexicon.wordnet(lang).spellings for lang in {*batch.langs}}
    return [
        word.lemma if row < 0 else spellings[word.lang][row]
        for word, row in zip(words, rows.tolist(), strict=True)
    ]
