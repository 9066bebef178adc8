"""The entry point for the corpus reader. spaCy imports it often, so it imports little."""

from typing import Any

from spacy.util import registry


@registry.readers("spacy_msi.Corpus.v1")
def make_corpus(path: str | list[str] | None, tokenized: bool = False) -> Any:
    """`path` is a corpus or, as a list or joined by commas, one file for each language."""
    from .formats.examples import example_reader

    return example_reader(path.split(",") if isinstance(path, str) else path or [], tokenized)
