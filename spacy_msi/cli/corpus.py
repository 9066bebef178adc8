"""`annotate`, `align` and `convert`."""

from typing import Annotated

from typer import Option

from . import options as o


def annotate(
    inputs: o.Inputs,
    output: o.OutputPath,
    method: o.Method = "joint",
    min_confidence: o.MinConfidence = 0.0,
    tokenized: o.Tokenized = False,
    documents: o.Documents = False,
    links: o.LinkFiles = None,
    one_based: o.OneBased = False,
    load: o.Load = None,
    save: o.Save = None,
    model: o.Model = None,
    lexicon: o.LexiconPath = None,
    code: o.Code = None,
) -> None:
    """Give each content word a WordNet sense, with its translations as evidence."""
    from ..formats import Options
    from . import steps

    job = steps.Job(inputs, output, Options(tokenized, documents, one_based), links, code)
    steps.check_save(save)
    nlp, component = steps.make_disambiguator(method, min_confidence, model, lexicon, load)
    parallels = job.read()
    component.require_wordnets(parallels)
    if component.method.uses_links:
        steps.link(component.aligner, parallels, learn=not load)
    else:
        component.aligner.link_sentences(parallels)
    job.write("Annotating", component.stream(parallels), sum(one.size for one in parallels))
    if save:
        component.count_senses(parallels)
        steps.save_pipeline(nlp, save, parallels[0].first)


def align(
    inputs: o.Inputs,
    output: o.OutputPath,
    tokenized: o.Tokenized = False,
    documents: o.Documents = False,
    symmetrisation: Annotated[
        str,
        Option(
            "--symmetrisation",
            "--symmetrization",
            help="probability, intersection, union, grow-diag-final or grow-diag-final-and.",
        ),
    ] = "probability",
    threshold: Annotated[float, Option(help="The probability that makes a link sure.")] = 0.5,
    possible: Annotated[
        bool, Option("--possible", help="Also write links above half the threshold, as ipj.")
    ] = False,
    method: Annotated[
        str,
        Option(
            "--method", "-m", help="statistical, or shared-senses for text tagged on both sides."
        ),
    ] = "statistical",
    load: o.Load = None,
    save: o.Save = None,
    lexicon: o.LexiconPath = None,
    code: o.Code = None,
) -> None:
    """Link the words of translations, and their sentences where those are not yet linked."""
    from ..errors import CorpusError
    from ..formats import Options
    from ..pipeline.aligner import Aligner
    from . import steps

    job = steps.Job(inputs, output, Options(tokenized, documents), code=code)
    steps.check_save(save)
    config = {"symmetrisation": symmetrisation, "threshold": threshold, "possible": possible}
    nlp = steps.make_pipeline(load, msi_aligner=config | {"method": method, "lexicon": lexicon})
    aligner = nlp.get_pipe("msi_aligner")
    assert isinstance(aligner, Aligner)
    parallels = job.read()
    if all(len(one.docs) == 1 for one in parallels):
        raise CorpusError("There is only one language, so nothing to align. Add a translation.")
    steps.link(aligner, parallels, learn=not load)
    job.write("Writing", parallels, sum(one.size for one in parallels))
    steps.save_pipeline(nlp, save, parallels[0].first)


def convert(
    inputs: o.Inputs,
    output: o.OutputPath,
    tokenized: o.Tokenized = False,
    documents: o.Documents = False,
    links: o.LinkFiles = None,
    one_based: o.OneBased = False,
    code: o.Code = None,
) -> None:
    """Write a corpus in another format."""
    from ..formats import Options
    from ..pipeline.aligner import Aligner
    from . import steps

    job = steps.Job(inputs, output, Options(tokenized, documents, one_based), links, code)
    parallels = job.read()
    if documents:
        Aligner().link_sentences(parallels)
    job.write("Writing", parallels, sum(one.size for one in parallels))
