"""WordNet senses for spaCy, from the words' translations.

spaCy imports this package whenever it builds a pipeline, so it imports nothing of weight.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from .lexicon import Lexicon

__version__ = "0.1.2"
__all__ = ["render"]


def render(docs: "Doc | Iterable[Doc]", *, lexicon: "Lexicon | None" = None) -> str:
    """Annotated Docs with their translations and links, as an HTML page that needs nothing else.

    A notebook shows the result as it is. `lexicon` is the component's, if that has its own.
    """
    from .web import export

    return export.render(docs, lexicon)
