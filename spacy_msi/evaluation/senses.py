"""Sense scores for a corpus, by language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import CorpusError
from ..pipeline.parallel import Parallel
from ..pipeline.scoring import SenseScore, gold_targets

Row = dict[str, Any]


def has_gold_senses(parallels: Iterable[Parallel]) -> bool:
    return any(any(gold_targets(doc)) for one in parallels for doc in one.docs.values())


def score_senses(gold: Sequence[Parallel], predicted: Iterable[Parallel]) -> list[Row]:
    """A row for each language that has gold senses, in percent but for the calibration error."""
    scores: dict[str, SenseScore] = defaultdict(SenseScore)
    answers = list(predicted)
    if len(answers) != len(gold):
        raise CorpusError(
            f"The gold corpus has {len(gold)} documents and the predictions have {len(answers)}. "
            "Score the annotation of the same corpus."
        )
    for truth, answer in zip(gold, answers, strict=True):
        for lang, doc in truth.docs.items():
            if (
                lang in answer.docs
                and doc is not answer.docs[lang]
                and doc.text != answer.docs[lang].text
            ):
                raise CorpusError(
                    f"The predictions are for another text than {doc.text[:40]!r}. "
                    "Score the annotation of the same corpus."
                )
            scores[lang].add(doc, answer.docs.get(lang, doc[:0].as_doc()))
    return [
        {"language": lang, "targets": score.targets}
        | {
            name: round(value, 3) if name == "ece" else round(100 * value, 1)
            for name, value in score.figures().items()
        }
        for lang, score in scores.items()
        if score.targets
    ]
