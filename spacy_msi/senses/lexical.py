"""What `joint` knows of a sense from its word alone. It is worked out once for each word."""

import numpy as np

from ..arrays import Array, group_sums, totals
from ..lexicon.closed_class import Kind
from ..lexicon.collocations import sense_hashes
from ..lexicon.store import (
    COUNT,
    DERIVED,
    MAIN,
    OTHER,
    POS,
    RANK,
    ROW,
    SOURCE,
    WIKTIONARY,
    Lexicon,
)
from ..lexicon.vectors import DIMENSIONS
from ..lexicon.words import Word
from ..memo import Tables
from .context import Space
from .options import Options
from .protocol import Problem

# The features that depend on the place in the text. Here they are as for a word that opens no
# sentence and stands alone.
LINKED, BARE = 10, 12  # of the situation
NAMED, NAMED_NAME, MULTIWORD = 17, 19, 20  # of frequency

_ROW = np.dtype(
    [
        ("situation", np.float32, 13),
        ("frequency", np.float32, 25),
        ("hashes", np.uint32, 3),
        ("by_capital", bool),  # whether only a capital makes it NAMED
        ("is_rivalled", bool),  # whether it is English and not its word's only sense
    ],
    align=True,
)
_WORD = np.dtype(
    [
        ("lemma", np.int64),  # a hash, of use only for telling which are equal
        ("telling", np.float32),  # its weight in a context
        ("meaning", np.int8, DIMENSIONS),  # its senses' vectors, blended by their frequency
    ],
    align=True,
)
_TABLES, _WORDS = Tables("option_records", _ROW), Tables("record", _WORD)


def word_records(problem: Problem) -> Array:
    """A record for each target."""

    def compute(new: list[Word]) -> tuple[Array, Array]:
        options, records = Options.of(new), np.zeros(len(new), _WORD)
        records["lemma"] = [hash(word.language_lemma) for word in new]
        # A frequent word says little of the topic.
        uses = totals(options.target, options.senses[:, COUNT] * options.prior, len(new))
        records["telling"] = np.maximum(np.rint(8.4 - np.log1p(uses)), 1)
        records["meaning"] = Space(problem.text.lexicon, options).blend(options.prior)
        return records, np.ones(len(new), int)

    return _WORDS.get(problem.words, compute)[0]


def option_records(problem: Problem, options: Options) -> Array:
    """A record for each option. `options` may have more than the problem's own."""
    lexicon, words, own = problem.text.lexicon, problem.words, problem.options

    def compute(new: list[Word]) -> tuple[Array, Array]:
        found = Options.of(new)
        return _records(lexicon, new, found), found.sizes

    if options is own:
        return _TABLES.get(words, compute)[0]
    records, is_changed = np.empty(len(options.target), _ROW), options.sizes > own.sizes
    changed, same = is_changed.nonzero()[0], (~is_changed).nonzero()[0].tolist()
    records[~is_changed[options.target]] = _TABLES.get([words[at] for at in same], compute)[0]
    records[is_changed[options.target]] = _records(
        lexicon, [words[at] for at in changed.tolist()], options.of_targets(changed)
    )
    return records


def _records(lexicon: Lexicon, words: list[Word], options: Options) -> Array:
    """`options` has a target for each word."""
    records, synset, prior = np.zeros(len(options.target), _ROW), options.synset, options.prior
    if not len(records):
        return records
    pos, source, rank, count, row = options.senses.T[[POS, SOURCE, RANK, COUNT, ROW]]
    langs = {lang: at for at, lang in enumerate(dict.fromkeys([word.lang for word in words]))}
    traits = [(langs[w.lang], w.kind, w.pos < 0, w.capital and w.lang != "de") for w in words]
    lang, kind, untagged, capital = np.array(traits, np.int8).take(options.target, 0).T
    english, sizes, synonyms = lang == langs.get("en", -1), *np.empty((2, len(lang)))
    for name, at in langs.items():
        wordnet, rows = lexicon.wordnet(name), (lang == at).nonzero()[0]
        sizes[rows], synonyms[rows] = len(wordnet.senses), wordnet.synset_sizes[synset[rows]]
    is_own = source > 0
    own = options.total(is_own)  # how many senses the word lists give its word
    records["situation"][:, :BARE] = np.array(
        [
            english,
            *(pos == one for one in (1, 2, 3)),
            np.log1p(own) / 2,
            own == 0,
            ~is_own,
            untagged,
            np.log1p(options.total(count * is_own)) / 5,
            np.sqrt(prior),
            np.zeros(len(pos)),  # LINKED
            np.log(sizes / 50_000 + 0.1) / 2,
        ],
        np.float32,
    ).T
    counts, is_name, space = (
        lexicon.counts[synset],
        lexicon.is_name[synset],
        Space(lexicon, options),
    )
    spread = np.log1p(lexicon.spread.take(synset, 0).T, dtype=float) / 2
    named = (capital > 0) | (kind == Kind.NAME)
    records["frequency"] = np.array(
        [
            np.log(prior + 0.002) / 3,
            np.log1p(count) / 3,
            np.log1p(counts) / 3,
            np.sqrt((counts + 0.5) / options.total(counts + 0.5)),
            (rank > 0) / np.maximum(rank, 1),
            1 / lexicon.best_rank[synset],
            *(source & bit > 0 for bit in (MAIN, WIKTIONARY, OTHER, DERIVED)),
            options.total(source & WIKTIONARY) > 0,
            *spread,
            options.below_peak(spread[1]),
            np.log1p(lexicon.degree[synset], dtype=float) / 2,
            np.log1p(synonyms),
            np.log1p(lexicon.wordnet("en").synset_sizes[synset]),
            named,  # NAMED
            is_name,
            named & is_name,  # NAMED_NAME
            np.zeros(len(pos)),  # MULTIWORD
            kind == pos,
            kind <= Kind.ADV,
            group_sums(options.target * 4 + pos, prior),
            # A sense far from all the word's others is often an error in its wordnet.
            space.cosines(space.blend(is_own / np.sqrt(np.maximum(own, 1)))),
        ],
        np.float32,
    ).T
    records["hashes"] = sense_hashes(lexicon, row, synset)
    records["by_capital"] = named & (kind != Kind.NAME)
    records["is_rivalled"] = english & (options.sizes > 1)[options.target]
    return records
