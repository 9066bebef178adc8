"""Synset vectors from the wordnet graph, with edges from the glosses and from SemCor.

Each synset is described by the lemmas of its gloss, its own lemmas and those around it in SemCor,
and by those of its related synsets. The leading singular vectors of that matrix are then spread
once more along gloss edges and relations. All of it is in double precision and then rounded
coarsely, so that different machines reach the same bytes.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array as Matrix

from ...arrays import Array
from ..store import COUNT, LEMMA, RANK, SYNSET, Lexicon
from ..text import Text
from ..vectors import DIMENSIONS, STORED_LENGTH
from .tagged import Tagged

_WINDOW = 6  # content words on each side


def derive_vectors(
    lexicon: Lexicon, semcor: Tagged, definitions: Tagged, examples: Tagged
) -> dict[str, Array]:
    senses = lexicon.wordnet("en").senses
    size, lemmas = len(lexicon.ids), int(senses[-1, LEMMA]) + 1

    def matrix(rows: Array, columns: Array, width: int = lemmas) -> Matrix:
        known = columns >= 0
        return Matrix((np.ones(known.sum()), (rows[known], columns[known])), (size, width))

    defining, showing = (
        matrix(one.about[one.text.sentence[one.text.heads]], _lemmas(one.text))
        for one in (definitions, examples)
    )
    uses = ((defining + showing) > 0).sum(axis=0) + np.bincount(senses[:, LEMMA], senses[:, COUNT])
    rarity = sparse.diags_array(np.log(size / (uses + 3)) ** 2 / 8)
    around = matrix(*_neighbours(semcor)).log1p() @ rarity
    relations = matrix(*lexicon.neighbours(np.arange(size)), size)
    relations = ((relations + relations.T) > 0).astype(float)
    relations = _shares(relations @ sparse.diags_array((relations.sum(axis=1) + 1) ** -0.5))

    described = _unit((defining + showing + matrix(senses[:, SYNSET], senses[:, LEMMA])) @ rarity)
    described = described + 1.3 * _unit(around, slack=30)
    vectors = _rows_to_unit(_singular_vectors(_unit(described + 1.5 * (relations @ described))))
    weights = senses[:, COUNT] + 2 / senses[:, RANK]
    meanings = _shares(Matrix((weights, (senses[:, LEMMA], senses[:, SYNSET])), (lemmas, size)))
    glossed = _shares((defining + 0.5 * showing) @ rarity) @ (meanings @ vectors)
    vectors = _rows_to_unit(vectors + 1.5 * glossed)
    vectors = _rows_to_unit(vectors + relations @ vectors)
    vectors = _rows_to_unit(vectors - vectors.mean(axis=0))
    return {"vectors": np.rint(vectors * STORED_LENGTH).astype(np.int8)}


def _lemmas(text: Text) -> Array:
    """Per target: its likeliest lemma, or -1."""
    return text.per_word(lambda word: word.senses[0, LEMMA] if len(word.senses) else -1)[
        text.targets
    ]


def _neighbours(corpus: Tagged) -> tuple[Array, Array]:
    """Each tagged sense with each lemma near it in its sentence."""
    sentence, lemmas = corpus.text.sentence[corpus.text.heads], _lemmas(corpus.text)
    steps = np.delete(np.arange(-_WINDOW, _WINDOW + 1), _WINDOW)
    others = (corpus.targets[:, None] + steps) % len(sentence)
    near = sentence[others] == sentence[corpus.targets, None]
    return corpus.synsets[near.nonzero()[0]], lemmas[others[near]]


def _shares(matrix: Matrix) -> Matrix:
    return Matrix(sparse.diags_array(1 / (matrix.sum(axis=1) + 1e-9)) @ matrix)


def _unit(matrix: Matrix, slack: float = 1e-9) -> Matrix:
    """Rows of length one. With `slack`, a row that rests on little stays shorter."""
    return Matrix(sparse.diags_array((matrix.power(2).sum(axis=1) + slack**2) ** -0.5) @ matrix)


def _rows_to_unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _singular_vectors(matrix: Matrix) -> Array:
    """By subspace iteration from a fixed start, without the first vector, which is frequency."""
    # RandomState, because NumPy promises that its stream never changes.
    basis = matrix @ (
        np.random.RandomState(0).random_sample((matrix.shape[1], DIMENSIONS + 24)) - 0.5
    )
    for _ in range(3):
        values, axes = np.linalg.eigh(basis.T @ basis)
        spanning = basis @ (axes / np.sqrt(values))
        basis = matrix @ (matrix.T @ spanning)
    squares, axes = np.linalg.eigh(spanning.T @ basis)
    vectors = (spanning @ (axes * squares**0.25))[:, ::-1][:, 1 : DIMENSIONS + 1]
    return vectors * np.sign((vectors**3).sum(axis=0))
