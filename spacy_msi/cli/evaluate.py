"""`evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import CorpusError
from . import options as o
from .console import note, print_table, progress

if TYPE_CHECKING:
    from ..evaluation.senses import Row
    from ..pipeline.disambiguator import Disambiguator
    from ..pipeline.parallel import Parallel

BASELINE = "mfs"


def evaluate(
    gold: Annotated[
        list[str],
        Argument(
            metavar="GOLD...",
            help="A corpus with gold senses or links. A folder is scored file by file.",
        ),
    ],
    methods: Annotated[
        list[str] | None,
        Option(
            "--method", "-m", help="A method to score beside mfs; joint if none. May be repeated."
        ),
    ] = None,
    predicted: Annotated[
        Path | None,
        Option(metavar="FILE", help="Score this annotated corpus or these links, and run nothing."),
    ] = None,
    use_links: Annotated[
        bool,
        Option(
            "--use-links", help="Give the gold word links to the methods, and do not score links."
        ),
    ] = False,
    min_confidence: o.MinConfidence = 0.0,
    tokenized: o.Tokenized = False,
    links: o.LinkFiles = None,
    one_based: o.OneBased = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write the scores as JSON.")
    ] = None,
    load: o.Load = None,
    model: o.Model = None,
    lexicon: o.LexiconPath = None,
    code: o.Code = None,
) -> None:
    """Score senses per language, and word links per pair of languages."""
    from ..formats import Corpus, Options
    from ..formats.files import Output
    from . import steps

    steps.import_code(code)
    corpus = Corpus.find(gold, links or ())
    other = (
        Corpus.find([predicted]) if predicted and "pharaoh" not in predicted.name.lower() else None
    )
    file = Output(output, [*corpus.paths, *filter(None, [predicted])]) if output else None
    components = {
        name: steps.make_disambiguator(
            name,
            min_confidence * (name != BASELINE or methods == [name]),
            model if name == "encoder" else None,
            lexicon,
            load,
        )[1]
        for name in dict.fromkeys([BASELINE, *(methods or ["joint"])])
    }
    options = Options(tokenized, one_based=one_based)
    results: dict[str, list[Row]] = {"senses": [], "links": []}
    parts = [corpus] if predicted else corpus.one_by_one()
    for part in parts:
        parallels = part.read(options)
        if predicted:
            answers = (other or Corpus(part.sources, Corpus.find(gold, [predicted]).links)).read(
                Options(tokenized)
            )
            found = _compare(parallels, answers, predicted.name)
        else:
            found = _run(parallels, components, use_links, learn=not load, notes=options.notes)
        for kind, rows in zip(results, found, strict=True):
            results[kind] += [
                {"corpus": part.paths[0].name} | row if parts[1:] else row for row in rows
            ]
    if not any(results.values()):
        raise CorpusError(
            f"{', '.join(gold)} has no gold senses and no gold links. Senses go in a Concept's "
            "synset_tag; links in WordAlignment elements or, for text, in --links FILE."
        )
    note(dict.fromkeys(options.notes))
    for at, rows in enumerate(filter(None, results.values())):
        print(end="\n" * at)
        print_table(rows)
    if file:
        with file, file.open() as stream:
            stream.write(f"{json.dumps(results, indent=2)}\n".encode())


def _compare(
    gold: "list[Parallel]", answers: "list[Parallel]", name: str
) -> "tuple[list[Row], list[Row]]":
    from ..evaluation.links import score_links, take_gold_links
    from ..evaluation.senses import score_senses

    senses = [{"method": name} | row for row in score_senses(gold, answers)]
    return senses, score_links(take_gold_links(gold), answers)


def _run(
    parallels: "list[Parallel]",
    components: "dict[str, Disambiguator]",
    use_links: bool,
    learn: bool,
    notes: list[str],
) -> "tuple[list[Row], list[Row]]":
    from ..evaluation.links import score_links, take_gold_links
    from ..evaluation.senses import has_gold_senses, score_senses
    from .steps import link

    if sum(parallel.drop_links_from_gold() for parallel in parallels):
        notes.append(
            "Links that were made from shared senses give the answers away, and were left out."
        )
    gold_links = [{} for _ in parallels] if use_links else take_gold_links(parallels)
    has_senses = has_gold_senses(parallels)
    if any(gold_links) or (
        has_senses and any(one.method.uses_links for one in components.values())
    ):
        link(components[BASELINE].aligner, parallels, learn)
    rows: list[Row] = []
    for name, component in components.items() if has_senses else ():
        with progress(f"Running {name}", sum(one.size for one in parallels)) as advance:
            for parallel in component.stream(parallels):
                advance(parallel.size)
        rows += [{"method": name} | row for row in score_senses(parallels, parallels)]
    baseline = {row["language"]: float(row["f1"]) for row in rows if row["method"] == BASELINE}
    for row in rows:
        row["vs_mfs"] = round(float(row["f1"]) - baseline[row["language"]], 1)
    rows.sort(key=lambda row: list(baseline).index(row["language"]))
    return rows, score_links(gold_links, parallels)
