"""The ids of a corpus, on disk: which are taken, and what each name in a reference stands for."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from operator import length_hint

from .schema import xml_name

# A *place* is the number of a Document and that of a Sentence in it, from 1, as one integer.
SENTENCE_BITS = 32
_TABLES = """
CREATE TABLE name (id PRIMARY KEY, scope, place) WITHOUT ROWID;
CREATE TABLE renamed (old, scope, new, place, PRIMARY KEY (old, scope)) WITHOUT ROWID;
"""
_FIND = """
SELECT old, scope, new, place FROM json_each(?1) CROSS JOIN renamed ON old = value UNION ALL
SELECT name.id, scope, name.id, place FROM json_each(?1) CROSS JOIN name ON name.id = value
"""

# An id as it was written, its scope (the file and the attribute) and the place of its sentence.
Named = tuple[str, str, int]
# By id as it was written and scope: the id that it has now, and its place.
Found = dict[tuple[str, str], tuple[str, int]]


class Names:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._renamed = connection, 0
        connection.executescript(_TABLES)

    def claim(self, named: list[Named]) -> dict[int, str]:
        """A new id for each that is taken or is no XML name, by its number in `named`."""
        refused = {at for at, (old, _, _) in enumerate(named) if xml_name(old) != old}
        numbers = [at for at in range(len(named)) if at not in refused]
        rest = iter(numbers)
        while length_hint(rest):
            try:
                self._insert(map(named.__getitem__, rest))
            except sqlite3.IntegrityError:
                # It stopped at the last that it drew, and the next round goes on after that.
                refused.add(numbers[-1 - length_hint(rest)])
        return {at: self._rename(*named[at]) for at in sorted(refused)}

    def _insert(self, named: Iterable[Named]) -> None:
        self._connection.executemany("INSERT INTO name VALUES (?, ?, ?)", named)

    def _rename(self, old: str, scope: str, place: int) -> str:
        new = wanted = xml_name(old or scope.rpartition("/")[2])
        while True:
            with suppress(sqlite3.IntegrityError):
                self._insert([(new, "", place)])  # in no scope, since no reference means it
                break
            self._renamed += 1
            new = f"{wanted}.r{self._renamed}"
        row = old, scope, new, place
        self._connection.execute("INSERT OR IGNORE INTO renamed VALUES (?, ?, ?, ?)", row)
        return new

    def find(self, ids: Iterable[str]) -> Found:
        """In every scope. Where an id was reused, it means its first bearer."""
        rows = self._connection.execute(_FIND, [json.dumps(list(dict.fromkeys(ids)))])
        return {(old, scope): (new, place) for old, scope, new, place in rows}
