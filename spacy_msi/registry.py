"""Methods, readers and writers by name. Each registry is also an attribute of `spacy.registry`."""

from typing import Any

import catalogue
from spacy.util import registry

from .errors import MsiError

methods = catalogue.create("spacy", "msi_methods", entry_points=True)
readers = catalogue.create("spacy", "msi_readers", entry_points=True)
writers = catalogue.create("spacy", "msi_writers", entry_points=True)

for _registry in (methods, readers, writers):
    setattr(registry, _registry.namespace[-1], _registry)


def look_up(where: catalogue.Registry, name: str, what: str) -> Any:
    if name not in where:
        raise MsiError(
            f"Unknown {what} {name!r}. Use one of: {', '.join(sorted(where.get_all()))}."
        )
    return where.get(name)
