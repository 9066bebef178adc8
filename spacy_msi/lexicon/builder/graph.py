"""The edges that WordNet's relations lack: from the glosses, and from SemCor."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array as Matrix

from ...arrays import Array, distinct, find, ranges, totals
from ..collocations import collocation_scores, sense_hashes
from ..graph import pack_matrix
from ..store import ROW, SYNSET
from ..vectors import dot_rows, synset_vectors
from .collocations import candidate_table
from .tagged import Tagged

# Log odds for a gloss word's sense: per unit of cosine with the glossed synset, and for a relation.
_CLOSENESS, _RELATED = 16, 5
_LEAST = 0.7  # the probability that makes an edge
_WINDOW = 3


def derive_graph(semcor: Tagged, definitions: Tagged) -> dict[str, Array]:
    size = len(semcor.text.lexicon.ids)
    arrays: dict[str, Array] = {}
    for name, (a, b) in ("glosses", _gloss_edges(definitions)), ("pairs", _pairs(semcor)):
        arrays |= pack_matrix(
            name, Matrix((np.ones((a != b).sum()), (a[a != b], b[a != b])), (size, size))
        )
    return arrays


def _gloss_edges(definitions: Tagged) -> tuple[Array, Array]:
    """Each synset with those senses of its definition's words that are fairly sure."""
    text, lexicon = definitions.text, definitions.text.lexicon
    size = len(text.targets)
    unknown = replace(definitions, targets=np.arange(size), synsets=np.full(size, -1))
    sizes, senses, _, prior = candidate_table(
        unknown, np.ones(size, bool), lexicon.semcor["senses"]
    )
    target, synset = np.arange(size).repeat(sizes), senses[:, SYNSET].astype(np.int64)
    about = definitions.about[text.sentence[text.heads]][target]

    every = np.arange(len(lexicon.ids))
    vectors, (a, b) = synset_vectors(lexicon, every), lexicon.neighbours(every)
    related = distinct(
        np.concatenate([a << 32 | b, b.astype(np.int64) << 32 | a, every << 32 | every])
    )
    odds = collocation_scores(text, target, sense_hashes(lexicon, senses[:, ROW], synset)).sum(
        axis=0
    )
    odds += _CLOSENESS * dot_rows(vectors, synset, vectors, about).astype(float)
    odds[find(related, about << 32 | synset)[0]] += _RELATED

    odds = np.exp(odds) * prior
    probability = (odds / totals(target, odds, size)[target]).round(6)
    chosen = (probability > _LEAST).nonzero()[0]
    return about[chosen], synset[chosen]


def _pairs(semcor: Tagged) -> tuple[Array, Array]:
    """A noun with a noun, verb or adjective up to three words away; the lower synset first."""
    text, synsets = semcor.text, semcor.synsets
    places, pos = text.heads[semcor.targets], text.lexicon.pos[synsets]
    first, second = ranges(
        np.arange(len(places)) + 1, places.searchsorted(places + _WINDOW, "right")
    )
    kept = (text.sentence[places[first]] == text.sentence[places[second]]) & (
        pos[first] * pos[second] == 0
    )
    kept &= np.maximum(pos[first], pos[second]) < 3
    a, b = synsets[first[kept]], synsets[second[kept]]
    return np.minimum(a, b), np.maximum(a, b)
