"""What `evaluate` does with one corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..evaluation.links import score_links, take_gold_links
from ..evaluation.senses import Row, has_gold_senses, score_senses
from ..formats import Corpus, Options
from ..formats.files import Source, extension
from ..pipeline.disambiguator import Disambiguator
from ..pipeline.parallel import Parallel
from .console import progress
from .steps import link

BASELINE = "mfs"


@dataclass
class Scores:
    senses: list[Row] = field(default_factory=list)
    links: list[Row] = field(default_factory=list)

    def add(self, other: "Scores", label: Row) -> None:
        self.senses += [label | row for row in other.senses]
        self.links += [label | row for row in other.links]


def score_file(corpus: Corpus, predicted: Path, options: Options) -> Scores:
    """Score an annotated corpus, or Pharaoh links on the gold corpus's own text."""
    gold = corpus.read(options)
    is_links = extension(predicted) == "pharaoh"
    found = Corpus(corpus.sources, [Source(predicted)]) if is_links else Corpus.find([predicted])
    answers = found.read(Options(options.tokenized))
    senses = (
        []
        if is_links
        else [{"method": predicted.name} | row for row in score_senses(gold, answers)]
    )
    has_links = len(gold) == len(answers) and any(one.word_links for one in answers)
    return Scores(senses, score_links(take_gold_links(gold), answers) if has_links else [])


def score_methods(
    parallels: list[Parallel],
    components: Mapping[str, Disambiguator],
    *,
    use_links: bool,
    learn: bool,
    notes: list[str],
) -> Scores:
    if sum(parallel.drop_links_from_gold() for parallel in parallels):
        notes.append("Links made from shared senses give the answers away, and were left out.")
    gold_links = [{} for _ in parallels] if use_links else take_gold_links(parallels)
    running = components if has_gold_senses(parallels) else {}
    if any(gold_links) or any(one.method.uses_links for one in running.values()):
        link(components[BASELINE].aligner, parallels, learn)
    rows: list[Row] = []
    for name, component in running.items():
        with progress(f"Running {name}", sum(one.size for one in parallels)) as advance:
            for parallel in component.stream(parallels):
                advance(parallel.size)
        rows += [{"method": name} | row for row in score_senses(parallels, parallels)]
    baseline = {row["language"]: row["f1"] for row in rows if row["method"] == BASELINE}
    for row in rows:
        row["vs_mfs"] = round(row["f1"] - baseline[row["language"]], 1)
    rows.sort(key=lambda row: list(baseline).index(row["language"]))
    return Scores(rows, score_links(gold_links, parallels))
