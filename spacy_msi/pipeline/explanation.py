"""Why a word got its sense."""

from dataclasses import dataclass

import numpy as np

from ..lexicon.store import ROW
from ..senses import Problem, Ranking
from .batch import Batch


@dataclass(frozen=True, slots=True)
class Candidate:
    synset: str
    probability: float
    lemmas: list[str]  # its English synonyms
    listed: bool  # a word list has it for this word
    shared_by: list[str]  # the languages whose linked words have it too
    evidence: dict[str, float]  # log odds by kind, against the mean of the candidates


@dataclass(frozen=True, slots=True)
class Explanation:
    """Candidates come likeliest first. What their probabilities leave is for "none of these"."""

    text: str
    tokens: list[int]
    lemma: str
    sense: str
    translations: dict[str, str]  # the linked words
    candidates: list[Candidate]


def explain(
    batch: Batch, problem: Problem, ranking: Ranking, lemmas: list[str], token: int | None
) -> list[Explanation]:
    """For the targets of the batch's first Doc, or those that have a certain token."""
    text, options, lexicon = batch.text, ranking.options, batch.lexicon
    edges = problem.edges(problem.links)
    explanations = []
    for target, (doc, tokens) in enumerate(batch.places()):
        if doc or (token is not None and token not in tokens):
            continue
        start, end = options.starts[target : target + 2]
        edge = slice(*edges.source.searchsorted([target, target + 1]))
        linked = [
            text.words[word] for word in text.targets[edges.target[edge][edges.weight[edge] > 0.4]]
        ]
        evidence = {
            kind: odds[start:end] - odds[start:end].mean()
            for kind, odds in ranking.evidence.items()
            if end > start
        }
        candidates = [
            Candidate(
                synset=(synset := lexicon.ids[options.synset[row]]),
                probability=round(float(ranking.probability[row]), 4),
                lemmas=lexicon.lemmas(synset),
                listed=bool(options.senses[row, ROW] >= 0),
                shared_by=list(
                    {word.lang: 0 for word in linked if options.synset[row] in word.related}
                ),
                evidence={
                    kind: round(float(odds[row - start]), 3) for kind, odds in evidence.items()
                },
            )
            for row in start + np.argsort(-ranking.probability[start:end], kind="stable")
        ]
        choice = ranking.choice[target]
        explanations.append(
            Explanation(
                text=" ".join(batch.docs[0][at].text for at in tokens),
                tokens=list(tokens),
                lemma=lemmas[target],
                sense=lexicon.ids[options.synset[choice]] if choice >= 0 else "",
                translations={
                    one.lang: " ".join(word.text for word in linked if word.lang == one.lang)
                    for one in linked
                },
                candidates=candidates,
            )
        )
    return explanations
