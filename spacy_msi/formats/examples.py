"""Any corpus as spaCy's training examples."""

from collections.abc import Callable, Iterator
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import CorpusError
from ..pipeline import records
from ..pipeline.parallel import Parallel
from .corpus import read_corpus


def example_reader(paths: list[str], tokenized: bool) -> Callable[[Language], Iterator[Example]]:
    """Unlike spaCy's reader, it keeps tags and translations on the predicted side."""

    @cache
    def stored() -> list[tuple[bytes, bytes]]:
        if not paths:
            raise CorpusError("No corpus was given. Pass --paths.train FILE and --paths.dev FILE.")
        pairs = []
        for parallel in read_corpus(*paths, tokenized=tokenized):
            reference = parallel.pack().to_bytes()
            pairs.append((_blind(parallel).pack().to_bytes(), reference))
        return pairs

    def examples(nlp: Language) -> Iterator[Example]:
        for pair in stored():
            yield Example(*(Doc(nlp.vocab).from_bytes(data) for data in pair))

    return examples


def _blind(parallel: Parallel) -> Parallel:
    parallel.drop_links_from_gold()
    for doc in parallel.docs.values():
        records.clear(doc, records.SENSES)
        for tokens, target in records.read_targets(doc):
            records.add([doc[at] for at in tokens], records.TARGETS, target._replace(gold=())[1:])
    return parallel
