"""`msi_upos_mapper`: Universal POS tags from a tagger's own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from ..errors import MsiError
from .component import Component
from .parallel import Parallel
from .records import language_of
from .tagsets import TAGSETS, UPOS, tables_for, to_upos


class UposMapper(Component):
    """Sets `token.pos` from `token.tag`. A tag that no table has leaves the POS as it was.

    `table` is the user's own, and is tried first: a dict, or the path of a JSON file.
    """

    def __init__(
        self,
        *,
        tagset: str = "auto",
        table: Mapping[str, str] | str | None = None,
        overwrite: bool = False,
    ) -> None:
        self.tagset = tagset.lower().removesuffix("-east")
        if self.tagset not in (names := ["auto", "treetagger", *TAGSETS]):
            raise MsiError(f"Unknown tagset {tagset!r}. Use one of: {', '.join(names)}.")
        self.overwrite = overwrite
        self._path = table if isinstance(table, str) else None
        # A file is read when first needed: a saved pipeline has the table and may lack the file.
        self._table = None if isinstance(table, str) else _checked(table or {})

    @property
    def table(self) -> dict[str, str]:
        if self._table is None:
            try:
                self._table = _checked(
                    srsly.json_loads(Path(self._path or "").read_text("utf-8-sig"))
                )
            except (OSError, ValueError) as error:
                raise MsiError(f"Cannot use the tag table {self._path}: {error}") from None
        return self._table

    def annotate(self, parallels: list[Parallel]) -> None:
        for parallel in parallels:
            for doc in parallel.docs.values():
                self.set_upos(doc)

    def set_upos(self, doc: Doc) -> None:
        tables = [self.table, *tables_for(self.tagset, language_of(doc))]
        tags, at = np.unique(doc.to_array(TAG), return_inverse=True)
        names = [doc.vocab.strings[tag] for tag in tags.tolist()]
        found = [next(filter(None, (to_upos(name, one) for one in tables)), "") for name in names]
        new, old = np.array([IDS[upos] for upos in found], np.uint64)[at], doc.to_array(POS)
        merged: Any = np.where((new > 0) & (self.overwrite | (old == 0)), new, old)
        doc.from_array([POS], merged)

    def state(self) -> dict[str, Any]:
        return {"table": self.table}

    def restore(self, state: dict[str, Any]) -> None:
        self._table = state["table"]


def _checked(table: Any) -> dict[str, str]:
    if not isinstance(table, Mapping) or not all(str(upos) in UPOS for upos in table.values()):
        raise MsiError(
            f'A tag table looks like {{"NOM": "NOUN"}}, with values from: {" ".join(sorted(UPOS))}.'
        )
    return dict(table)
