"""Hostile and broken files get one clear error."""

import gzip
import re
import zlib
from pathlib import Path

import pytest
import srsly

from .helpers import DATA
from .test_formats import BROKEN

BODIES = {
    "a.xml": '<Corpus><Document language="en"><Sentence sent="x">{}</Sentence></Document></Corpus>',
    "a.tmx": '<tmx><body><tu><tuv xml:lang="en"><seg>{}</seg></tuv></tu></body></tmx>',
    "a.naf": '<NAF xml:lang="en"><text><wf id="a">{}</wf></text></NAF>',
    "a.data.xml": '<corpus lang="en"><text><sentence><wf>{}</wf></sentence></text></corpus>',
}
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
HOSTILE = {
    "external entity": ('<!ENTITY x SYSTEM "secret.txt">', "&x;", "never read"),
    "external declarations": ('<!ENTITY % x SYSTEM "secret.dtd">%x;', "&y;", "never read"),
    "laughs": (f'<!ENTITY e0 "ha">{LAUGHS}', "&e9;", "amplification"),
    "one large entity, often": (f'<!ENTITY x "{"a" * 50_000}">', "&x;" * 50_000, "amplification"),
    "nesting": ("", "<hi>" * 300 + "</hi>" * 300, "depth"),
    "a long text": ("", "a" * 10_100_000, "too long|4 MB"),
}


@pytest.mark.parametrize("name", BODIES)
@pytest.mark.parametrize(("declarations", "content", "message"), HOSTILE.values(), ids=HOSTILE)
def test_hostile_xml(cli, name, declarations, content, message):
    Path("secret.txt").write_text("SECRET")
    Path("secret.dtd").write_text('<!ENTITY y "SECRET">')
    Path(name).write_text(f"<!DOCTYPE a [{declarations}]>{BODIES[name].format(content)}")
    error = cli.error("convert", name, "-o", "out.jsonl")
    assert (
        re.search(message, error)
        and re.search(f"{name}, (after )?line 1", error)
        and "SECRET" not in error
    )


def test_semcor_knows_no_entities(cli):
    Path("secret.txt").write_text("SECRET")
    body = "<contextfile><context><s><wf>&x;</wf></s></context></contextfile>"
    Path("a.xml").write_text(f'<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt">]>{body}')
    assert "SECRET" not in cli.error("convert", "a.xml", "-o", "out.jsonl")


TOO_LARGE = {
    "a.xml.gz": (
        lambda: gzip.compress(b"<Corpus>") + gzip.compress(b"<a/>" * 2**18) * 2000,
        "100 times",
    ),
    "a.tmx.gz": (lambda: gzip.compress(b"<tmx><tu>" + (b"<a/>" + b" " * 999) * 5000, 1), "4 MB"),
    "a.spacy": (
        lambda: zlib.compress(srsly.msgpack_dumps({"tokens": bytes(2**27 + 1)}), 1),
        "limit",
    ),
    "a.en.json": (lambda: b"[" * 100_000, "nested too deeply"),
    "a.jsonl": (lambda: b"[" * 100_000, "line 1"),
    "a.en.conllu": (lambda: b"#\n" * 100_001, "100,000 lines"),
    "a.tsv": (lambda: b"en\tit\n" + b"a" * 1_000_001, "line 2"),
}


@pytest.mark.parametrize(
    ("name", "make", "message"), [(a, *b) for a, b in TOO_LARGE.items()], ids=TOO_LARGE
)
def test_what_is_past_a_limit_is_refused(cli, name, make, message):
    Path(name).write_bytes(make())
    assert message in cli.error("convert", name, "-o", "out.xml")


@pytest.mark.parametrize("change", [{"strings": []}, {"span_groups": [b"\x01"]}])
def test_a_docbin_that_is_wrong_inside(cli, pair, change):
    cli("annotate", *pair, "-o", "a.spacy")
    fields = srsly.msgpack_loads(zlib.decompress(Path("a.spacy").read_bytes()))
    Path("a.spacy").write_bytes(zlib.compress(srsly.msgpack_dumps(fields | change)))
    assert "not a whole DocBin" in cli.error("convert", "a.spacy", "-o", "out.xml")


def test_validate_lists_faults_with_their_lines(cli, capsys, pair):
    more = '<Word wid="x" surface_form="a" cfrom="0" cto="9"/><Concept cid="y" clemma="" synset_tag="99999999-n"/>'
    Path("in.xml").write_text(BROKEN.replace("<Note/>\n", f"<Note/>\n{more}"), "utf-8")
    assert "faults in in.xml" in cli.error("validate", "in.xml")
    lines = capsys.readouterr().out.splitlines()
    assert {
        "in.xml, line 3: <Sentence> has the id '1', which is no XML name",
        "in.xml, line 4: <Note> may not stand in <Sentence>",
        "in.xml, line 5: <Word> x is 'a', which is not the text from 0 to 9",
        "in.xml, line 5: <Concept> y has the sense '99999999-n', which WordNet 3.0 lacks",
        "in.xml, line 6: <WordAlignment> refers to 'gone', and there is no such wid",
    } <= set(lines)
    cli("annotate", *pair, "-o", "out.xml")
    cli("convert", "out.xml", "-o", "out.db")
    assert all("no faults" in cli("validate", *one).err for one in (["out.xml"], ["out.db"], pair))


@pytest.mark.shared_data
def test_validate_finds_the_faults_of_the_thesis_corpus(cli, capsys):
    cli.error("validate", DATA / "thesis/examples/MPC.xml.gz")
    assert capsys.readouterr().out.count("already in use") == 543
    for name in ("ntumc/2026/corpus_example.xml", "omw/wn-data-swe.tab", "wn-lmf/mini-lmf-1.0.xml"):
        assert "no faults" in cli("validate", DATA / "formats" / name).err
    assert "--wordnet" in cli.error("convert", DATA / "formats/omw/wn-data-swe.tab", "-o", "a.xml")
