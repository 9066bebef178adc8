import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from .helpers import LENDER, RIVERSIDE, SAMPLE, SAMPLE_TEXT, read_jsonl, sample_docs

BAD_INPUT = {
    "unequal lines": ("a.en short.it -o out.xml", r"a.en has 3, short.it has 1.*--documents"),
    "unknown language": ("a.en qq=a.it -o out.xml", "Unknown language 'qq'"),
    "no language": ("a.en notes.txt -o out.xml", "it=notes.txt"),
    "language twice": ("a.en eng=a.it -o out.xml", "both 'en'"),
    "no wordnet": ("a.en zu=a.it -o out.xml", "no wordnet for 'zu'"),
    "unknown method": ("a.en a.it -o out.xml --method best", "Unknown method 'best'.*joint"),
    "malformed XML": ("bad.xml -o out.xml", "bad.xml, line 2: malformed XML"),
    "other XML": ("page.xml -o out.xml", "not an NTUMC corpus"),
    "missing file": ("a.en gone.it -o out.xml", "no such file or folder: gone.it"),
    "overwrites an input": ("bad.xml -o ./bad.xml", "would overwrite an input"),
    "overwrites through a link": ("bad.xml -o link.xml", "would overwrite an input"),
    "unknown output": ("a.en a.it -o out.doc", "Use one of: .*xml"),
    "output under a file": ("a.en a.it -o a.en/out.xml", "a.en"),
    "not UTF-8": ("a.en latin.it -o out.xml", "latin.it, line 3.*UTF-8"),
    "not gzip": ("a.en plain.it.gz -o out.xml", "not a whole gzip"),
    "not a DocBin": ("cut.spacy -o out.xml", "not a whole DocBin"),
    "empty": ("empty.en -o out.xml", "no text"),
    "too long": ("long.en -o out.xml", "long.en, line 1.*limit"),
    "confidence": ("a.en -o out.xml --min-confidence 90", "from 0 to 1"),
    "no pipeline": ("a.en -o out.xml --load .", "no saved pipeline"),
    "saves over a folder": ("a.en -o out.xml --save .", "already exists"),
}


@pytest.mark.parametrize(("arguments", "message"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input(cli, pair, arguments, message):
    files = {
        "short.it": b"Una riga.\n", "notes.txt": b"a\nb\nc\n", "bad.xml": b"<Corpus>\n<a></Corpus>",
        "page.xml": b"<html/>", "latin.it": b"a\n\ncitt\xe0\n", "plain.it.gz": b"a\n", "cut.spacy": b"x",
        "empty.en": b"", "long.en": b"a" * 1_000_001, "out.xml": b"old",
    }  # fmt: skip
    for name, content in files.items():
        Path(name).write_bytes(content)
    Path("link.xml").symlink_to("bad.xml")
    assert re.search(message, cli.error("annotate", *arguments.split()))


def test_the_installed_command_is_the_same_under_any_hash_seed(tmp_path):
    command = [
        Path(sys.executable).with_name("spacy-msi"),
        "annotate",
        *SAMPLE_TEXT.values(),
        "-o",
        "out.xml",
    ]
    outputs = set()
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed, "NLTK_DATA": ""}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )
        outputs.add((tmp_path / "out.xml").read_bytes())
    assert len(outputs) == 1
    assert "fr: 16 sentences" in done.stderr


def test_an_empty_line_keeps_later_lines_paired(cli, pair):
    Path("a.it").write_text("\nRiga in più.\nLa banca rifiutò un prestito.\n", "utf-8")
    cli("annotate", *pair, "-o", "out.jsonl")
    english = read_jsonl("out.jsonl")[4]
    assert (english["tokens"][1]["sense"], english["tokens"][1]["links"][0]["i"]) == (LENDER, 1)


def test_a_docbin_from_a_pipeline_and_for_one(cli, nlp):
    DocBin(docs=sample_docs(nlp, "it"), store_user_data=True).to_disk("in.spacy")
    cli("annotate", "in.spacy", "-o", "out.spacy")
    doc = next(DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab))
    assert doc[5]._.sense == doc._.translations["it"][4]._.sense == RIVERSIDE


def test_a_plain_docbin_needs_its_language(cli, nlp):
    DocBin(docs=[nlp.make_doc("The bank refused a loan.")]).to_disk("docs.spacy")
    assert "en=docs.spacy" in cli.error("annotate", "docs.spacy", "-o", "out.jsonl")
    cli("annotate", "en=docs.spacy", "-o", "out.jsonl")
    assert read_jsonl("out.jsonl")[0]["tokens"][1]["sense"] == LENDER


def test_evaluate_beats_the_baseline_and_scores_a_file_alike(cli):
    table = cli("evaluate", SAMPLE, "-m", "msi", "-m", "joint", "-o", "run.json").out
    rows = json.loads(Path("run.json").read_text())["senses"]
    assert len(rows) == len(table.splitlines()) - 1 == 12
    assert all(row["vs_mfs"] > 0 for row in rows if row["method"] == "joint")
    cli("annotate", SAMPLE, "-o", "tagged.xml")
    cli("evaluate", SAMPLE, "--predicted", "tagged.xml", "-o", "file.json")
    from_file = json.loads(Path("file.json").read_text())["senses"]
    figures = [(row["f1"], row["ece"]) for row in rows if row["method"] == "joint"]
    assert [(row["f1"], row["ece"]) for row in from_file] == figures


def test_evaluate_without_gold(cli, pair):
    assert "no gold senses and no gold links" in cli.error("evaluate", *pair)


def test_explain(cli):
    arguments = "explain", "He sat on the bank.", "bank", "-t", "it=Si sedette sulla riva."
    assert cli(*arguments).out.splitlines()[2].startswith(RIVERSIDE)
    assert (
        json.loads(cli(*arguments, "--json").out)[0]["candidates"][0]["evidence"]["translations"]
        > 0
    )
    assert "sat, bank" in cli.error("explain", "He sat on the bank.", "He")
