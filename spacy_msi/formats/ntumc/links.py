"""The links of a ledger, and which Sentences and Documents they hold together."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from operator import itemgetter
from typing import NamedTuple

from ...safe_xml import Element
from .markup import entries, lines
from .names import SENTENCE_BITS, Names
from .repair import Repair
from .schema import FROM_GOLD, LINK_ORDER, RULES

# A row of `link` has links that follow each other and start in one Sentence. `number` is its place
# among those of its file.
_TABLES = """
CREATE TABLE link (kind, file, number, place, markup);
CREATE INDEX by_place ON link (place);
CREATE TABLE tie (place, other, PRIMARY KEY (place, other)) WITHOUT ROWID;
"""
_KINDS = {tag: kind for kind, tag in enumerate(LINK_ORDER)}
# The attributes of each kind of link, with the id attribute that they refer to.
_ENDS = [[(name, name.partition("_")[0]) for name in RULES[tag].references] for tag in LINK_ORDER]
_DOCUMENTS, _CONCEPTS = 0, 3

_Entry = tuple[Element, list[Element]]


class Join(NamedTuple):
    tag: str
    is_from_gold: bool
    a: int  # the numbers of two Documents
    b: int


class Links:
    def __init__(self, connection: sqlite3.Connection, names: Names, repair: Repair) -> None:
        connection.executescript(_TABLES)
        self._connection, self._names, self._repair = connection, names, repair
        self.joins: dict[Join, None] = {}
        self.digest = hashlib.sha256()
        self._numbers = count()
        self._waiting: list[tuple[_Entry, str, int]] = []  # links to what may be yet to come

    def add(
        self, holder: Element, file: str = "", may_wait: bool = False, number: int | None = None
    ) -> None:
        """Links from an XML file `may_wait`. `number` is for those that a ledger has had before."""
        self._repair.mend(holder)
        if may_wait:
            self._repair.follow(holder)
        self._add(entries(holder), file, may_wait, number)

    def append(self, links: list[Element], file: str, number: int) -> None:
        """Links that we made, whose ids are as they are now."""
        runs = groupby(links, lambda link: _KINDS[str(link.tag)])
        self._insert([(kind, file, number, 0, lines(list(run))) for kind, run in runs])

    def _insert(self, rows: list[tuple[int, str, int, int, bytes]]) -> None:
        self._connection.executemany("INSERT INTO link VALUES (?, ?, ?, ?, ?)", rows)

    def finish(self) -> None:
        for entry, file, number in self._waiting:
            self._add([entry], file, False, number)
        self._waiting = []

    def _add(self, given: list[_Entry], file: str, may_wait: bool, number: int | None) -> None:
        rows = []
        for key, own in groupby(self._resolved(given, file, may_wait), itemgetter(0)):
            run = [entry for _, entry in own]
            if key is None:
                for entry in run:
                    entry[0].makeelement("Alignment").extend(entry[1])  # lets go of the others
                    self._waiting.append((entry, file, next(self._numbers)))
                continue
            markup = lines([node for _, nodes in run for node in nodes])
            self.digest.update(markup)
            at = next(self._numbers) if number is None else number
            rows.append((key[0], file, at, key[1], markup))
        self._insert(rows)

    def _resolved(
        self, given: list[_Entry], file: str, may_wait: bool
    ) -> Iterator[tuple[tuple[int, int] | None, _Entry]]:
        """Each link that is left, after its kind and its first place; or None if it has to wait."""
        kinds = [_KINDS[str(link.tag)] for link, _ in given]
        ends = [
            [
                [(one, file + scope) for one in link.get(name, "").split()]
                for name, scope in _ENDS[kind]
            ]
            for (link, _), kind in zip(given, kinds, strict=True)
        ]
        found = self._names.find(one for sides in ends for side in sides for one, _ in side)
        held: dict[tuple[int, bool, int, int], None] = {}
        for (link, nodes), kind, sides in zip(given, kinds, ends, strict=True):
            named = sides[0] + sides[1] if sides[1:] else sides[0]
            known = [one for one in map(found.get, named) if one]
            if may_wait and len(known) < len(named):
                yield None, (link, nodes)
                continue
            is_plain = all(sides) and (len(sides[0]) == 1 or kind == _DOCUMENTS)
            if not is_plain or [one for one, _ in known] != [one for one, _ in named]:
                links = self._repair.references(link, found, file)
                nodes = [one for node in nodes for one in (links if node is link else [node])]
                known = known if links else []
            place, is_from_gold = known[0][1] if known else 0, link.get("comment") == FROM_GOLD
            for _, other in known[1:] if kind != _CONCEPTS else ():
                held[kind, is_from_gold, place, other] = None
            yield (kind, place), (link, nodes)
        self.tie((a, b) for kind, _, a, b in held if kind != _DOCUMENTS)
        for kind, is_from_gold, a, b in held:
            join = Join(LINK_ORDER[kind], is_from_gold, a >> SENTENCE_BITS, b >> SENTENCE_BITS)
            self.joins[join] = None

    def tie(self, pairs: Iterable[tuple[int, int]]) -> None:
        """No cut may part the Sentences at these places."""
        rows = sorted({pair for a, b in pairs if a != b for pair in ((a, b), (b, a))})
        self._connection.executemany("INSERT OR IGNORE INTO tie VALUES (?, ?)", rows)

    def ties(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        query = "SELECT * FROM tie WHERE place BETWEEN ? AND ? ORDER BY place"
        return self._connection.execute(query, (first, last))

    def starting_in(self, spans: Iterable[tuple[int, int]]) -> list[tuple[int, bytes]]:
        """The links from some ranges of places: each run of them after its number."""
        query = "SELECT number, rowid, markup FROM link WHERE place BETWEEN ? AND ?"
        rows = sorted(row for span in spans for row in self._connection.execute(query, span))
        runs: list[tuple[int, list[bytes]]] = []
        for at, (number, _, markup) in enumerate(rows):
            if not at or number > rows[at - 1][0] + 1:
                runs.append((number, []))
            runs[-1][1].append(markup)
        return [(number, b"".join(markups)) for number, markups in runs]

    def in_order(self) -> Iterator[bytes]:
        """By kind, as the DTD asks, and then as their files had them."""
        query = "SELECT markup FROM link ORDER BY kind, CAST(file AS INTEGER), number, rowid"
        return (markup for (markup,) in self._connection.execute(query))

    def __bool__(self) -> bool:
        return bool(self._connection.execute("SELECT 1 FROM link").fetchone())
