import gzip
import unicodedata
from pathlib import Path

import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import etree
from spacy.tokens import DocBin

from spacy_msi.errors import CorpusError
from spacy_msi.formats import read_corpus, write_corpus
from spacy_msi.formats.view import View
from spacy_msi.pipeline.docs import tokenise

from .helpers import DATA, LENDER, RIVERSIDE, SAMPLE, read_jsonl

RICH = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE Corpus SYSTEM "ntumc.dtd">
<!-- before -->
<Corpus corpusID="c" title="A &amp; B" linguality="multilingual" license="MIT">
  <Document docID="di" doc="x" language="ita" title="" genre="news">
    <Sentence sid="i1" sent="La riva"><Word wid="i1a" surface_form="La"/><Word wid="i1b" surface_form="riva"/></Sentence>
    <Sentence sid="i2" sent=""/>
  </Document>
  <!-- between -->
  <Document docID="de" doc="x" language="eng" title="T" url="u">
    <Sentence sid="e1" sent="He took  it off the bank" pid="3">
      <Word wid="w0" surface_form="He" pos="PRP" cfrom="0" cto="2"><Tag category="k" value="v"/></Word>
      <Word wid="w1" surface_form="took" lemma="take"/><Word wid="w2" surface_form="it"/>
      <Word wid="w3" surface_form="off"/><Word wid="w4" surface_form="the" comment="a&#10;b"/>
      <Word wid="w5" surface_form="bank" upos="NOUN"/><Word wid="w6" surface_form=""/>
      <Concept cid="c1" wid="w1 w3" clemma="take off" synset_tag="x"/>
      <Concept cid="c2" wid="w1" clemma="take"/>
      <Concept cid="c3" wid="w5" clemma="bank" synset_tag="09213565-n"><Tag category="sentiment" value="3"/></Concept>
      <Concept cid="c4" wid="w5" clemma="bank" synset_tag="09213434-n"><Tag category="msi_annotation" value="08420278-n"/></Concept>
      <Concept cid="c5" clemma="orphan"/>
      <Chunk chid="h1" wid="w4 w5"/><Tag category="stype" value="p"/>
    </Sentence>
  </Document>
  <Alignment>
    <DocAlignment docID="de di"/>
    <SentAlignment sid_from="e1" sid_to="i1 i2" conf="0.9"/>
    <WordAlignment wid_from="w5" wid_to="i1b" type="manual"/>
    <ConceptAlignment cid_from="c3" cid_to="c4" ltype="~"/>
  </Alignment>
</Corpus>"""


def canonical(path):
    tree = etree.parse(path, etree.XMLParser(remove_blank_text=True))
    return etree.tostring(tree, method="c14n"), tree.docinfo.doctype


def predictions(path):
    tags = etree.parse(path).iterfind(".//Tag[@category='msi_annotation']")
    return [(tag.getparent().get("wid"), tag.get("value")) for tag in tags]


def test_ntumc_to_docbin_and_back_loses_nothing(cli):
    Path("in.xml").write_text(RICH, "utf-8")
    cli("convert", "in.xml", "-o", "mid.spacy")
    cli("convert", "mid.spacy", "-o", "out.xml")
    assert canonical("out.xml") == canonical("in.xml")


def test_annotating_ntumc_only_adds_to_it(cli):
    Path("in.xml").write_text(RICH, "utf-8")
    cli("annotate", "in.xml", "-o", "out.xml")
    found = predictions("out.xml")
    assert [wid for wid, _ in found] == ["i1b", "w1 w3", "w1", "w5"]
    assert found[-1][1] == RIVERSIDE
    before, after = (
        [
            (one.tag, one.items())
            for one in etree.parse(name).iter("*")
            if one.get("category") != "msi_annotation"
        ]
        for name in ("in.xml", "out.xml")
    )
    assert [one for one in after if one in before] == before
    assert [tag for tag, items in after if (tag, items) not in before] == ["Concept"]


def test_gold_senses_do_not_change_a_prediction(cli):
    tree = etree.parse(SAMPLE)
    for concept in tree.iter("Concept"):
        concept.set("synset_tag", LENDER)
    tree.write("wrong.xml")
    cli("annotate", "wrong.xml", "-o", "a.xml")
    cli("annotate", SAMPLE, "-o", "b.xml")
    assert predictions("a.xml") == predictions("b.xml")


BROKEN = """<Corpus language="multilingual">
<Document doc="a" language="EN"><Sentence sid="1" sent="The bank refused a loan."/></Document>
<Document doc="a" language="it-IT">text<Sentence sid="1">
<Concept cid="w" wid="w gone"/><Word wid="w" surface_form="banca" upos="noun" colour="red"/><Note/>
</Sentence></Document>
<Alignment><WordAlignment wid_from="gone" wid_to="w"/></Alignment></Corpus>"""


def test_a_broken_corpus_is_read_with_one_summary(cli):
    Path("in.xml").write_text(BROKEN, "utf-8")
    messages = cli("annotate", "in.xml", "-o", "out.xml").err
    assert messages.count("repaired") == 1 and "2 references to nothing" in messages
    assert dict(predictions("out.xml"))["_1w1"] == LENDER
    assert "repaired" not in cli("convert", "out.xml", "-o", "again.xml").err


@pytest.mark.shared_data
def test_every_xml_that_is_written_is_valid(cli, pair):
    dtd = etree.DTD(DATA / "formats" / "ntumc" / "2026" / "ntumc.dtd")
    Path("folder").mkdir()
    for name, text in {"a": RICH, "b": RICH + " ", "c": BROKEN, "d": RICH}.items():
        Path("folder", f"{name}.xml").write_text(text, "utf-8")
    cli("convert", *pair, "-o", "folder/e.jsonl")
    real = [*DATA.glob("formats/ntumc/*/*.xml"), *DATA.glob("thesis/examples/*")]
    for inputs in [
        pair,
        ["folder"],
        ["folder/e.jsonl", "folder/a.xml"],
        [SAMPLE],
        *([path] for path in real),
    ]:
        cli("annotate", *inputs, "-o", "out.xml")
        assert dtd.validate(etree.parse("out.xml")), (inputs, dtd.error_log)


def test_entities_are_not_fetched(cli):
    Path("secret.txt").write_text("SECRET")
    head = '<!DOCTYPE Corpus [<!ENTITY x SYSTEM "secret.txt">]>'
    Path("in.xml").write_text(head + BROKEN.replace("text<", "&x;<"))
    message = cli.error("convert", "in.xml", "-o", "out.xml")
    assert "in.xml, line 3" in message and "SECRET" not in message


def sentences(parallels, lang):
    views = [View(parallel.docs[lang]) for parallel in parallels]
    return [view.text(*span) for view in views for span in view.sentences()]


letters = st.characters(
    codec="utf-8", exclude_categories=["Cc"], exclude_characters="\ufeff\ufffe\uffff"
)
line = st.text(letters | st.sampled_from(' \t<&"\u2028\u3000\x85'), max_size=15)


@pytest.mark.parametrize("name", ["out.xml", "out.jsonl", "out.spacy", "out.xml.gz"])
@given(pairs=st.lists(st.tuples(line, line), min_size=1, max_size=4), tokenized=st.booleans())
@example(pairs=[("", " "), (" a  b ", "c")], tokenized=True)
def test_any_text_keeps_its_lines(tmp_path_factory, name, pairs, tokenized):
    folder = tmp_path_factory.mktemp("text")
    for lang, lines in zip(("en", "it"), zip(*pairs, strict=True), strict=True):
        (folder / f"a.{lang}").write_text("".join(f"{one}\n" for one in lines), "utf-8")
    write_corpus(read_corpus(folder, tokenized=tokenized), folder / name)
    back = read_corpus(folder / name)
    assert list(zip(sentences(back, "en"), sentences(back, "it"), strict=True)) == pairs
    assert len(back[0].sentence_links["en", "it"]) == len(pairs)


def test_control_characters_break_neither_pairing_nor_xml(cli):
    Path("a.en").write_text("one\x0c\x00two\u2028three\nbank\n", "utf-8")
    Path("a.it").write_text("uno\nriva\n", "utf-8")
    assert "U+FFFD" in cli("annotate", "a.en", "a.it", "-o", "out.xml").err
    assert sentences(read_corpus("out.xml"), "en") == ["one\ufffd\ufffdtwo\u2028three", "bank"]


SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines at the end": lambda text: (text + "\n \n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(cli, pair, save):
    Path("b.IT.gz").write_bytes(gzip.compress(save(Path("a.it").read_text("utf-8"))))
    cli("annotate", *pair, "-o", "clean.jsonl")
    cli("annotate", "a.en", "b.IT.gz", "-o", "other.jsonl")
    clean, other = (
        [[(one["sense"], one["confidence"]) for one in row["tokens"]] for row in read_jsonl(name)]
        for name in ("clean.jsonl", "other.jsonl")
    )
    assert other == clean


def test_jsonl_holds_senses_offsets_and_links(cli, pair):
    cli("annotate", *pair, "-o", "out.jsonl")
    rows = read_jsonl("out.jsonl")
    assert [(row["group"], row["lang"]) for row in rows] == [
        (n, lang) for n in range(3) for lang in ("en", "it")
    ]
    assert all(
        row["text"][t["start"] : t["end"]] == t["text"] for row in rows for t in row["tokens"]
    )
    bank = rows[0]["tokens"][4]
    assert (bank["lemma"], bank["upos"], bank["sense"], bank["links"][0]["i"]) == (
        "bank",
        "NOUN",
        RIVERSIDE,
        3,
    )
    cli("convert", "out.jsonl", "-o", "again.jsonl")
    assert read_jsonl("again.jsonl") == rows


def test_jsonl_keeps_gold_senses_and_multiwords(cli):
    cli("convert", SAMPLE, "-o", "sample.jsonl")
    assert cli("evaluate", "sample.jsonl").out == cli("evaluate", SAMPLE).out


@pytest.mark.parametrize(
    "bad",
    [
        "{",
        "[]",
        '{"text": "x"}',
        '{"lang": "en", "text": 3}',
        '{"lang": "en", "text": "x", "tokens": [{}]}',
    ],
)
def test_bad_jsonl_names_its_line(cli, bad):
    Path("corpus.jsonl").write_text(f'{{"lang": "en", "text": "fine"}}\n{bad}\n')
    assert "corpus.jsonl, line 2" in cli.error("convert", "corpus.jsonl", "-o", "out.xml")


def test_a_failed_write_leaves_the_old_output(cli, pair):
    def failing():
        yield from read_corpus(*pair)
        raise CorpusError("stop")

    Path("out.jsonl").write_text("old")
    with pytest.raises(CorpusError):
        write_corpus(failing(), "out.jsonl")
    assert sorted(path.name for path in Path().iterdir()) == [*pair, "out.jsonl"]
    assert Path("out.jsonl").read_text() == "old"


def test_a_very_long_run_is_cut_and_kept_whole():
    text = "a " + "(" * 1200 + "x" * 700 + " b"
    doc = tokenise(text, "en").to_doc("en")
    assert doc.text == text and max(map(len, doc)) <= 500


def test_docbins_are_spacys_own(cli, nlp):
    docs = [nlp.make_doc(text) for text in ("A dog barks.", "", "The bank " * 3000)]
    docs[0].cats, docs[0].spans["x"], docs[2].user_data["mine"] = {"a": 0.5}, [docs[0][:2]], 1
    DocBin(store_user_data=True, docs=docs).to_disk("in.spacy")
    cli("convert", "en=in.spacy", "-o", "out.spacy")
    first, empty, last = DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    assert [first.text, empty.text, last.text] == [doc.text for doc in docs]
    assert (first.cats, first.spans["x"][0].text, last.user_data["mine"]) == (
        {"a": 0.5},
        "A dog",
        1,
    )
    whole = Path("out.spacy").read_bytes()
    for size in (0, 10, len(whole) // 2, len(whole) - 1):
        Path("cut.spacy").write_bytes(whole[:size])
        assert "not a whole DocBin" in cli.error("convert", "cut.spacy", "-o", "cut.xml")
