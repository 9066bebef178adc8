"""The rows of one database as NTUMC markup."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from ....pipeline.tagsets import UPOS
from ...xml_text import escape
from ..schema import NOT_LISTED, PREDICTION
from .tables import ATTRIBUTES, AUTOMATIC, CONCEPT_TAGS, LINKS, USER, columns_of, connect

# The schema has no column for our confidence, so it stands in the comment of a tag of ours.
# So does the sense, by which a correction shows even if it left the `usrname` as it was.
OUR_COMMENT = re.compile(rf"(?:sense=(.+); )?confidence=([0-9.e-]+)(; {NOT_LISTED})?")
# The tables that go by sentence: the columns that order them there, and the others.
_BY_SENTENCE = {
    "sent": ([], ["docID", *ATTRIBUTES["sent"]]),
    "word": (["wid"], [*ATTRIBUTES["word"]]),
    "concept": (["cid"], [*ATTRIBUTES["concept"], *CONCEPT_TAGS]),
    "cwl": (["cid", "wid"], []),
    "sentiment": (["cid"], ["score", "username"]),
    "chunks": (["xid"], ["score", *ATTRIBUTES["chunks"]]),
    "xwl": (["xid", "wid"], []),
    "stype": ([], ["stype", "comment"]),
}

Row = dict[str, Any]


def is_ours(concept: Row) -> bool:
    """Whether a concept's tag is as we wrote it."""
    if concept.get("usrname") != USER:
        return False
    comment = OUR_COMMENT.fullmatch(str(concept.get("comment")))
    return not (comment and comment[1] and concept.get("tag")) or comment[1] == concept["tag"]


def document_number(docid: object) -> int:
    return docid if type(docid) is int else 0


def _text(value: object) -> str:
    if isinstance(value, bytes):
        value = value.decode()
    return escape(value) if isinstance(value, str) else str(value)


def attributes(table: str, row: Mapping[str, Any], required: str = "") -> str:
    return "".join(
        [
            f' {name}="{"" if value is None else _text(value)}"'
            for column, name in ATTRIBUTES[table].items()
            if (value := row.get(column)) not in (None, "") or column in required.split()
        ]
    )


def _tag(category: str, value: object, **more: object) -> str:
    if value in (None, ""):
        return ""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    rest = "".join(f' {name}="{_text(one)}"' for name, one in more.items() if one)
    return f'<Tag category="{category}" value="{_text(value)}"{rest}/>'


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.connection = connect(path, "ro")
        self.columns = columns_of(self.connection)
        self.meta = next(
            self.rows("meta", [], "lang flang tlang title license version".split()), {}
        )
        self.described = attributes("meta", self.meta, "title")

    def rows(self, table: str, keys: list[str], others: list[str]) -> Iterator[Row]:
        """In the order of their keys, which are whole numbers. A missing column is NULL."""
        if table not in self.columns:
            return iter(())
        names = keys + [one for one in others if one.lower() in self.columns[table]]
        where = " AND ".join([f"typeof({key}) = 'integer'" for key in keys]) or "1"
        query = f"SELECT {', '.join(names) or 'NULL'} FROM {table} WHERE {where}"
        found = self.connection.execute(f"{query} ORDER BY {', '.join(keys) or 'NULL'}")
        return (dict(zip(names, row, strict=False)) for row in found)

    def documents(self) -> Iterator[tuple[int, str]]:
        """The number and the attributes of each that has a sentence."""
        collections = {
            row["corpusID"]: attributes("corpus", row)
            for row in self.rows("corpus", ["corpusID"], [*ATTRIBUTES["corpus"]])
        }
        described = {
            row["docid"]: attributes("doc", row, "doc title")
            + collections.get(row.get("corpusID"), "")
            for row in self.rows("doc", ["docid"], ["corpusID", *ATTRIBUTES["doc"]])
        }
        sentences = self.rows("sent", ["sid"], ["docID"])
        for number in sorted({document_number(row.get("docID")) for row in sentences}):
            yield number, described.get(number, f' doc="{number}" title=""')

    def sentences(self, lang: str) -> Iterator[tuple[int, str]]:
        """Each one's document and markup."""

        def by_sentence(table: str) -> Iterator[tuple[int, str, list[Row]]]:
            keys, others = _BY_SENTENCE[table]
            found = groupby(self.rows(table, ["sid", *keys], others), itemgetter("sid"))
            return ((sid, table, list(rows)) for sid, rows in found)

        merged = heapq.merge(*map(by_sentence, _BY_SENTENCE), key=itemgetter(0))
        for sid, found in groupby(merged, itemgetter(0)):
            rows = defaultdict(list, {table: own for _, table, own in found})
            for row in rows["sent"][:1]:
                yield document_number(row.get("docID")), _sentence(f"{lang}-s{sid}", rows)

    def links(self, a: str, b: str) -> Iterator[str]:
        for tag, table in LINKS.items():
            for row in self.rows(table.name, [*table.ends], [*ATTRIBUTES[table.name]]):
                ends = [
                    f"{lang}-s{row[f'{side}sid']}{table.letter}"
                    f"{row[side + table.attribute] if table.letter else ''}"
                    for lang, side in ((a, "f"), (b, "t"))
                ]
                ours = [
                    row.pop(column)
                    for column, value in (("ltype", AUTOMATIC), ("usrname", USER))
                    if row.get(column) == value
                ]
                rest = f' type="{AUTOMATIC}"' * bool(ours) + attributes(table.name, row)
                text = f'{table.attribute}_from="{ends[0]}" {table.attribute}_to="{ends[1]}"{rest}'
                yield f"<{tag} {text}/>"


def _sentence(sid: str, rows: dict[str, list[Row]]) -> str:
    def members(table: str, key: str) -> dict[int, str]:
        return {
            number: ' wid="{}"'.format(
                " ".join(dict.fromkeys(f"{sid}w{one['wid']}" for one in own))
            )
            for number, own in groupby(rows[table], itemgetter(key))
        }

    parts = [f'<Sentence sid="{sid}"{attributes("sent", rows["sent"][0], "sent")}>']
    for row in rows["word"]:
        upos = f' upos="{row["pos"]}"' if row.get("pos") in UPOS else ""
        parts.append(f'<Word wid="{sid}w{row["wid"]}"{attributes("word", row, "word")}{upos}/>')
    words, sentiments = members("cwl", "cid"), {row["cid"]: row for row in rows["sentiment"]}
    for row in rows["concept"]:
        tags = [_tag(category, row.get(column)) for column, category in CONCEPT_TAGS.items()]
        if felt := sentiments.get(row["cid"]):
            tags.append(_tag("sentiment", felt.get("score"), last_changed_by=felt.get("username")))
        if is_ours(row):
            tags.append(_prediction(row))
        head = f'cid="{sid}c{row["cid"]}"{words.get(row["cid"], "")}'
        parts.append(
            f"<Concept {head}{attributes('concept', row, 'clemma')}>{''.join(tags)}</Concept>"
        )
    words = members("xwl", "xid")
    for row in rows["chunks"]:
        head = f'chid="{sid}x{row["xid"]}"{words.get(row["xid"], "")}{attributes("chunks", row)}'
        parts.append(f"<Chunk {head}>{_tag('sentiment', row.get('score'))}</Chunk>")
    parts += [_tag("stype", row.get("stype"), comment=row.get("comment")) for row in rows["stype"]]
    return f"{''.join(parts)}</Sentence>"


def _prediction(row: Row) -> str:
    """Takes what is ours out of a concept's row."""
    del row["usrname"]
    more = {}
    if ours := OUR_COMMENT.fullmatch(str(row.get("comment"))):
        del row["comment"]
        more = {"confidence": ours[2], "comment": ours[3] and NOT_LISTED}
    return _tag(PREDICTION, row.pop("tag", None), **more)
