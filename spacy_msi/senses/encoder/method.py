"""The `encoder` method."""

import shlex
from functools import cache, partial
from pathlib import Path

import numpy as np

from ...arrays import Array, changes, find, totals
from ...errors import MsiError
from ...lexicon.store import DATA, Lexicon
from ...lexicon.syntagnet import SyntagNet
from ...lexicon.vectors import LENGTH, add_rows, dot_rows
from ...registry import methods
from ..evidence import Evidence
from ..joint import Joint
from ..options import Features
from ..protocol import Problem
from .head import in_sense_space, load_head, whiten
from .transformer import DEFAULT_MODEL, Encoder, encode, require_extra

_load = cache(load_head)


class EncoderEvidence(Evidence):
    def __init__(
        self, problem: Problem, encoder: Encoder, path: Path, syntagnet: SyntagNet | None = None
    ) -> None:
        super().__init__(problem, syntagnet)
        self._encoder, self._arrays = encoder, _load(path)
        self.fixed["encoder"] = self._fit()

    def _read(self) -> tuple[Array, Array, Array]:
        """Per target its vector; per option the cosine with its known uses, and if it has any."""
        from .parts import target_vectors

        arrays, options, text = self._arrays, self.options, self.text
        vectors = np.zeros((options.size, len(arrays["word_bias"])), np.float32)
        cosines, is_seen = np.zeros((2, len(options.target)))
        # Document by document, since a transformer's last digits depend on its batch.
        starts = changes(text.document[text.heads]).nonzero()[0]
        for own in np.split(np.arange(options.size), starts[1:]):
            words = whiten(
                target_vectors(self._encoder, text, own), arrays["mean"], arrays["whitening"]
            )
            vectors[own] = in_sense_space(words, arrays)
            word, rows = options.rows_of(own)
            found, at = find(arrays["seen"], options.synset[rows])
            cosines[rows[found]] = np.einsum(
                "ij,ij->i", words[word[found]], arrays["centroids"][at]
            )
            is_seen[rows[found]] = 1
        return vectors, cosines, is_seen

    def _fit(self) -> Features:
        """How well each sense fits the word in its context, and the linked words in theirs."""
        options, edges = self.options, self.edges
        vectors, cosine, is_seen = self._read()
        synsets, at = np.unique(options.synset, return_inverse=True)
        senses = self._arrays["senses"][synsets].astype(np.float32)

        def fit(words: Array) -> Array:
            odds = dot_rows(senses, at, words, options.target).astype(float) * LENGTH**2
            return np.maximum(odds - options.peak(odds), -12)

        fits = [fit(vectors)]
        for from_english in (True, False):
            weights = edges.weight * (self.problem.english[edges.target] == from_english)
            weights /= np.maximum(totals(edges.source, weights, options.size), 1)[edges.source]
            fits.append(fit(add_rows(edges.source, vectors, options.size, edges.target, weights)))
        odds = [np.exp(one) * (options.prior + 0.01) for one in (fits[0], sum(fits) / 2)]
        own, joint = (one / options.total(one) for one in odds)
        features = [
            *(one / 3 for one in fits),
            own,
            np.log(own + 1e-3) / 3,
            joint,
            3 * cosine,
            5 * (cosine - options.peak(cosine)) * is_seen,
            is_seen,
        ]
        return np.array(features, np.float32)


@methods.register("encoder")
class JointWithEncoder(Joint):
    """`model` is the Hugging Face name or the folder of a transformer that has been prepared."""

    name = "encoder"

    def __init__(self, *, model: str = DEFAULT_MODEL, syntagnet: str | None = None) -> None:
        require_extra()
        super().__init__(syntagnet=syntagnet)
        self.model = model

    def evidence(self, problem: Problem) -> Evidence:
        return EncoderEvidence(
            problem,
            partial(encode, self.model),
            self._vectors(problem.text.lexicon),
            self.syntagnet,
        )

    def check(self, lexicon: Lexicon) -> None:
        super().check(lexicon)
        self._vectors(lexicon)

    def _vectors(self, lexicon: Lexicon) -> Path:
        from .prepare import vectors_path

        path = vectors_path(self.model, lexicon)
        if not path.exists():
            command = "spacy-msi prepare encoder"
            command += "" if self.model == DEFAULT_MODEL else f" --model {shlex.quote(self.model)}"
            command += (
                "" if lexicon.folder == DATA else f" --lexicon {shlex.quote(str(lexicon.folder))}"
            )
            raise MsiError(
                f"The sense vectors for {self.model} have not been built. Run: {command}"
            )
        return path
