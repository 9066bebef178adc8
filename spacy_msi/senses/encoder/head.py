"""Sense vectors in the space of words in context, learned with the transformer left frozen.

One linear map takes a word's vector into that space and another takes a synset's gloss, with the
glosses of its related synsets, so that senses which SemCor never has get a vector too.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Array, offsets, ranges
from ...lexicon import Lexicon
from ...lexicon.vectors import add_rows, synset_vectors
from .transformer import device

DIMENSIONS = 256
ROUNDS = 4
_BATCH = 512
_RATE, _DECAY, _SCALE = 0.005, 0.05, 4
# The log prior of the other words' candidates, which serve as further wrong answers.
_OTHERS = -5


@dataclass
class Cases:
    """Words with a known sense."""

    vectors: Array
    synsets: Array
    sizes: Array  # with `candidates` and `prior`: each word's senses
    candidates: Array
    prior: Array


def whitening(vectors: Array, size: int) -> tuple[Array, Array]:
    """A mean and a matrix that even out the axes, a few of which would decide any cosine."""
    sample = vectors[:: max(len(vectors) // 50_000, 1)].astype(float)
    values, axes = np.linalg.eigh(np.cov(sample.T))
    matrix = (axes / np.sqrt(values + 0.1 * values.mean()))[:, ::-1][:, :size]
    return sample.mean(axis=0).astype(np.float32), matrix.astype(np.float32)


def whiten(vectors: Array, mean: Array, matrix: Array) -> Array:
    return unit((vectors.astype(np.float32) - mean) @ matrix)


def unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)


def _descriptions(lexicon: Lexicon, glosses: Array) -> Array:
    size = len(glosses)
    own = [whiten(glosses[:, at], *whitening(glosses[:, at], 384)) for at in (0, 1)]
    source, target = lexicon.neighbours(np.arange(size))
    related = unit(add_rows(source, (own[1][:, :256])[target], size))
    graph = unit(synset_vectors(lexicon, np.arange(size)))
    return np.hstack(
        [*own, related, graph, 0.5 * np.eye(45, dtype=np.float32)[lexicon.supersense[:size]]]
    )


def learn_head(
    lexicon: Lexicon, cases: Cases, glosses: Array, advance: Callable[[int], object]
) -> dict[str, Array]:
    import torch

    torch.manual_seed(0)
    mean, matrix = whitening(cases.vectors, cases.vectors.shape[1])
    words = whiten(cases.vectors, mean, matrix)
    seen, own = np.unique(cases.synsets, return_inverse=True)
    order = own.argsort(kind="stable")
    centroids = unit(add_rows(own[order], words[order], len(seen)))

    def tensor(array: Array) -> torch.Tensor:
        return torch.from_numpy(array).to(device())

    inputs, described = tensor(words), tensor(_descriptions(lexicon, glosses))
    word_map = torch.nn.Linear(words.shape[1], DIMENSIONS).to(device())
    sense_map = torch.nn.Linear(described.shape[1], DIMENSIONS, bias=False).to(device())
    optimiser = torch.optim.AdamW(
        [*word_map.parameters(), *sense_map.parameters()], _RATE, weight_decay=_DECAY
    )
    ambiguous, starts = (cases.sizes > 1).nonzero()[0], offsets(cases.sizes)
    steps = -(-len(ambiguous) // _BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, ROUNDS * steps)
    random = np.random.default_rng(0)
    for _ in range(ROUNDS):
        for batch in np.array_split(random.permutation(ambiguous), steps):
            owner, rows = ranges(starts[batch], starts[batch + 1])
            synsets, column = np.unique(cases.candidates[rows], return_inverse=True)
            prior = np.full((len(batch), len(synsets)), _OTHERS, np.float32)
            prior[owner, column] = cases.prior[rows]
            senses = sense_map(described[tensor(synsets)])
            scores = _SCALE * word_map(inputs[tensor(batch)]) @ senses.T + tensor(prior)
            right = tensor(synsets.searchsorted(cases.synsets[batch]))
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(scores, right).backward()
            optimiser.step()
            schedule.step()
        advance(1)
    with torch.no_grad():
        learned = {
            "senses": sense_map(described).half(),
            "word_map": _SCALE * word_map.weight.T,
            "word_bias": _SCALE * word_map.bias,
        }
    arrays = {name: one.cpu().numpy() for name, one in learned.items()}
    return arrays | {
        "mean": mean,
        "whitening": matrix,
        "seen": seen,
        "centroids": centroids.astype(np.float16),
    }
