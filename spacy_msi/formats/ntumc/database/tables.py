"""NTUMC's tables, and the XML attribute that each column stands for."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

USER = "spacy-msi"  # the `usrname` of our tags and links. Any other tag is a person's.
AUTOMATIC = "automatic"

_EDITS = {"comment": "comment", "usrname": "last_changed_by"}
_LINK = {"ltype": "ltype", "conf": "conf", **_EDITS}
ATTRIBUTES = {
    "meta": {"title": "title", "license": "license", "version": "version"},
    "corpus": {"corpus": "collection", "title": "collection_title", "genre": "genre"},
    "doc": {"doc": "doc", "title": "title", "subtitle": "subtitle", "url": "url"},
    "sent": {"sent": "sent", "pid": "pid", **_EDITS},
    "word": {"word": "surface_form", "lemma": "lemma", "pos": "pos", "cfrom": "cfrom", "cto": "cto"}
    | _EDITS,
    "concept": {"clemma": "clemma", "tag": "synset_tag", **_EDITS},
    "chunks": {"comment": "comment", "username": "last_changed_by"},
    "slink": _LINK,
    "wlink": _LINK,
    "clink": _LINK,
}
CONCEPT_TAGS = {"ntag": "ne", "tags": "candidates"}  # columns that are Tags, with their categories


class LinkTable(NamedTuple):
    name: str
    letter: str  # in ids: eng-s1w0
    attribute: str
    ends: tuple[str, ...]


LINKS = {
    "SentAlignment": LinkTable("slink", "", "sid", ("fsid", "tsid")),
    "WordAlignment": LinkTable("wlink", "w", "wid", ("fsid", "fwid", "tsid", "twid")),
    "ConceptAlignment": LinkTable("clink", "c", "cid", ("fsid", "fcid", "tsid", "tcid")),
}


class _Table(NamedTuple):
    """Columns are TEXT, INTEGER if marked #, and FLOAT if marked ~."""

    columns: str
    key: str = ""
    parents: str = ""  # column:table
    log: str = ""  # the table that holds its history
    logged: str = ""  # the changes that a trigger puts there
    indexed: str = ""


_ALL = "UPDATE INSERT DELETE"
_LINK_COLUMNS = "ltype ~conf comment usrname"
_LANGUAGE = {
    "meta": _Table("title license lang version master"),
    "corpus": _Table("#corpusID corpus title language", "corpusID"),
    "doc": _Table("#docid doc title url subtitle #corpusID", "docid", "corpusID:corpus"),
    "sent": _Table("#sid #docID pid sent comment usrname", "sid", "docID:doc", "sent_log", _ALL),
    "stype": _Table("#sid stype comment", "", "sid:sent"),
    "word": _Table(
        "#sid #wid word pos lemma #cfrom #cto comment usrname", "sid wid", "sid:sent",
        "word_log", _ALL, "sid",
    ),
    "concept": _Table(
        "#sid #cid clemma tag tags comment ntag usrname", "sid cid", "sid:sent",
        "concept_log", _ALL, "cid sid clemma",
    ),
    "cwl": _Table("#sid #wid #cid usrname", "", "", "cwl_log", _ALL, "sid cid"),
    "sentiment": _Table(
        "#sid #cid ~score username", "sid cid", "sid:sent", "sentiment_log", "INSERT DELETE"
    ),
    "chunks": _Table("#sid #xid ~score comment username", "sid xid", "sid:sent", "chunk_log"),
    "xwl": _Table("#sid #wid #xid username", "sid wid xid", "sid:sent", "xwl_log"),
    "error": _Table("#sid #eid label comment username", "sid eid", "sid:sent", "error_log"),
    "ewl": _Table("#sid #wid #eid username", "sid wid eid", "sid:sent", "ewl_log"),
}  # fmt: skip
_PAIR = {
    "meta": _Table("fcorpus flang tcorpus tlang comment"),
    "slink": _Table(f"#slid #fsid #tsid {_LINK_COLUMNS}", "slid", "", "slink_log", "INSERT DELETE"),
    "clink": _Table(f"#clid #fsid #fcid #tsid #tcid {_LINK_COLUMNS}", "clid"),
    "wlink": _Table(f"#wlid #fsid #fwid #tsid #twid {_LINK_COLUMNS}", "wlid"),
}


def create_tables(connection: sqlite3.Connection, is_pair: bool) -> None:
    for name, table in (_PAIR if is_pair else _LANGUAGE).items():
        for statement in _statements(name, table):
            connection.execute(statement)


def _statements(name: str, table: _Table) -> Iterator[str]:
    types = {
        one.lstrip("#~"): {"#": "INTEGER", "~": "FLOAT"}.get(one[0], "TEXT")
        for one in table.columns.split()
    }
    ends = next((link.ends for link in LINKS.values() if link.name == name), ())
    parts = [f"{column} {kind}{' NOT NULL' * (column in ends)}" for column, kind in types.items()]
    parts += [f"PRIMARY KEY ({table.key.replace(' ', ', ')})"] * bool(table.key)
    parts += [f"UNIQUE ({', '.join(ends)}) ON CONFLICT IGNORE"] * bool(ends)
    for column, parent in (one.split(":") for one in table.parents.split()):
        parts.append(f"FOREIGN KEY ({column}) REFERENCES {parent} ({column})")
    yield f"CREATE TABLE {name} ({', '.join(parts)})"
    for column in table.indexed.split():
        yield f"CREATE INDEX {name}_{column} ON {name} ({column})"
    logged = list(types)[bool(ends) :]
    if table.log:
        both = (f"{one}_{when} {types[one]}" for one in logged for when in ("new", "old"))
        yield f"CREATE TABLE {table.log} ({', '.join(both)}, date_update DATE)"
    for change in table.logged.split():
        whens = {"INSERT": ["new"], "DELETE": ["old"]}.get(change, ["new", "old"])
        columns = ", ".join(f"{one}_{when}" for one in logged for when in whens)
        values = ", ".join(f"{when}.{one}" for one in logged for when in whens)
        yield (
            f"CREATE TRIGGER {change.lower()}_{table.log} AFTER {change} ON {name} BEGIN INSERT "
            f"INTO {table.log} ({columns}, date_update) VALUES ({values}, DATETIME('NOW')); END"
        )


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """`mode` is SQLite's: ro, rw or rwc. No transaction begins by itself."""
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, isolation_level=None, check_same_thread=False, uri=True)
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def columns_of(connection: sqlite3.Connection) -> dict[str, set[str]]:
    """Of each table. Databases of different years differ in these. A view might never end."""
    query = (
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table' AND t.rootpage > 0"
    )
    found: dict[str, set[str]] = {}
    for table, column in connection.execute(query):
        found.setdefault(table.lower(), set()).add(column.lower())
    return found
