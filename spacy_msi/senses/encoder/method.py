"""The `encoder` method."""

import shlex
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np

from ...arrays import Array, changes, find, load_arrays
from ...errors import MsiError
from ...lexicon.store import DATA, Lexicon
from ...registry import methods
from ..evidence import Evidence, Features
from ..joint import Joint
from ..protocol import Problem
from .transformer import DEFAULT_MODEL, Encoder, encode, require_extra

_load = cache(load_arrays)


class EncoderEvidence(Evidence):
    def __init__(self, problem: Problem, encoder: Encoder, path: Path) -> None:
        super().__init__(problem)
        self._encoder, self._arrays = encoder, _load(path)

    @cached_property
    def _scores(self) -> Array:
        """Per option: learned log odds, the cosine with its known uses, and whether it has any."""
        from .head import whiten
        from .parts import target_vectors

        arrays, options, text = self._arrays, self.options, self.text
        scores = np.zeros((3, len(options.target)))
        targets = np.unique(options.target)
        # Document by document, since a transformer's last digits depend on its batch.
        for own in np.split(targets, changes(text.document[text.heads[targets]]).nonzero()[0][1:]):
            words = whiten(
                target_vectors(self._encoder, text, own), arrays["mean"], arrays["whitening"]
            )
            word, rows = options.rows_of(own)
            mapped = words @ arrays["word_map"] + arrays["word_bias"]
            scores[0, rows] = np.einsum(
                "ij,ij->i", mapped[word], arrays["senses"][options.synset[rows]]
            )
            found, at = find(arrays["seen"], options.synset[rows])
            scores[1, rows[found]] = np.einsum(
                "ij,ij->i", words[word[found]], arrays["centroids"][at]
            )
            scores[2, rows[found]] = 1
        return scores

    def encoder(self) -> Features:
        options = self.options
        learned, cosine, is_seen = self._scores
        relative = learned - options.peak(learned)
        odds = np.exp(relative) * (options.prior + 0.01)
        posterior = odds / options.total(odds)
        return [
            np.maximum(relative, -12) / 3,
            posterior,
            np.log(posterior + 1e-3) / 3,
            3 * cosine,
            5 * (cosine - options.peak(cosine)) * is_seen,
            is_seen,
        ]

    def fixed(self) -> dict[str, Features]:
        return super().fixed() | {"encoder": self.encoder()}


@methods.register("encoder")
class JointWithEncoder(Joint):
    """`model` is the Hugging Face name or the folder of a transformer that has been prepared."""

    name = "encoder"

    def __init__(self, *, model: str = DEFAULT_MODEL) -> None:
        require_extra()
        super().__init__()
        self.model = model

    def evidence(self, problem: Problem) -> Evidence:
        return EncoderEvidence(
            problem, partial(encode, self.model), self.check(problem.text.lexicon)
        )

    def check(self, lexicon: Lexicon) -> Path:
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
