"""Long NTUMC documents are read in slices and written whole again."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from spacy_msi.formats import read_corpus, write_corpus
from spacy_msi.formats.view import View

from .helpers import SAMPLE_TEXT
from .test_databases import dump
from .test_formats import canonical, sentences
from .test_passages import book


def make_small(patch):
    patch.setattr("spacy_msi.formats.parts.DOC_LINES", 2)
    patch.setattr("spacy_msi.formats.cutting.TEXT_SENTENCES", 3)
    patch.setattr("spacy_msi.reading._BLOCK", 30)


@pytest.fixture
def small(monkeypatch):
    make_small(monkeypatch)


def sentence(name, text=None, more=""):
    """Without a text, its one word is its own id, so that a link shows where it leads."""
    word = "" if text else f'<Word wid="{name}w" surface_form="{name}"/>'
    return f'<Sentence sid="{name}" sent="{text or name}">{word}{more}</Sentence>'


def document(name, lang, body):
    return f'<Document docID="{name}" doc="x" language="{lang}" title="">{"".join(body)}</Document>'


def corpus(*parts):
    return f'<Corpus corpusID="c" title="" linguality="multilingual">{"".join(parts)}</Corpus>'


def word_pairs(parallels):
    return sorted(
        tuple(sorted((one.docs[a][i].text, one.docs[b][j].text)))
        for one in parallels
        for (a, b), links in one.word_links.items()
        for i, j in zip(links.source, links.target, strict=True)
    )


comments = st.sampled_from(["", "", "<!-- a -->", "<?b c?>"])


@st.composite
def linked_corpora(draw):
    """Two English Documents and two translations, with links that mostly keep their order."""
    names, parts = {}, []
    for name, lang in (("a", "eng"), ("i", "ita"), ("b", "eng"), ("s", "spa")):
        own = [f"{name}{at}" for at in range(draw(st.integers(1, 7)))]
        names.setdefault(lang, []).extend(own)
        body = [draw(comments) + sentence(one) for one in own]
        parts += [document(name, lang, [*body, draw(comments)]), draw(comments)]
    near = st.tuples(st.sampled_from(["ita", "spa"]), st.integers(0, 13), st.integers(-1, 1))
    pairs = {
        (names["eng"][at % len(names["eng"])], names[lang][(at + step) % len(names[lang])]): None
        for lang, at, step in draw(st.lists(near, max_size=12))
    }
    links = ['<DocAlignment docID="a b i s"/>']
    links += [f'<SentAlignment sid_from="{a}" sid_to="{b}"/>{draw(comments)}' for a, b in pairs]
    links += [f'<WordAlignment wid_from="{b}w" wid_to="{a}w"/>' for a, b in pairs]
    return corpus(*parts, "<Alignment>", *links, "</Alignment>"), names, sorted(pairs)


@given(linked_corpora(), st.randoms())
def test_slices_lose_nothing_in_any_order(tmp_path_factory, found, random):
    (text, names, pairs), folder = found, tmp_path_factory.mktemp("slices")
    (folder / "in.xml").write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        make_small(patch)
        parallels = read_corpus(folder / "in.xml")
    assert word_pairs(parallels) == pairs
    assert sentences([one for one in parallels if "en" in one.docs], "en") == names["eng"]
    random.shuffle(parallels)
    write_corpus(parallels, folder / "mid.spacy")
    write_corpus(read_corpus(folder / "mid.spacy"), folder / "out.xml")
    assert canonical(folder / "out.xml") == canonical(folder / "in.xml")


@pytest.mark.parametrize("name", ["a.xml", "a.db"])
def test_our_own_output_comes_back_in_the_same_docs(cli, small, name):
    files = SAMPLE_TEXT["en"], SAMPLE_TEXT["it"]
    cli("annotate", *files, "-o", name)
    assert [sentences([one], "it") for one in read_corpus(name)] == [
        sentences([one], "it") for one in read_corpus(*files)
    ]
    cli("convert", name, "-o", "b.xml")
    cli("convert", "b.xml", "-o", "c.xml")
    assert Path("b.xml").read_bytes() == Path("c.xml").read_bytes()
    assert len(etree.parse("c.xml").findall("Document")) == 2


def test_a_database_that_is_read_in_slices_is_added_to_in_place(cli, small):
    cli("annotate", SAMPLE_TEXT["en"], SAMPLE_TEXT["it"], "-o", "a.db")
    before = dump("a.db")
    cli("convert", "a.db", "-o", "a.db")
    assert dump("a.db") == before


def test_a_slice_without_links_gets_none_where_the_file_has_some(cli, small):
    sides = [
        document(x, lang, [sentence(f"{x}{at}") for at in range(6)])
        for x, lang in (("a", "eng"), ("b", "ita"))
    ]
    links = [f'<SentAlignment sid_from="a{at}" sid_to="b{at}"/>' for at in range(6)]
    links.append('<WordAlignment wid_from="a0w" wid_to="b0w"/>')
    text = corpus(*sides, "<Alignment>", *links, "</Alignment>")
    Path("in.xml").write_text(text)
    assert [one.given for one in read_corpus("in.xml")] == [{("en", "it")}] * 3


def test_word_links_alone_do_not_say_where_to_cut(cli, small):
    sides = [
        document(x, lang, [sentence(f"{x}{at}") for at in range(6)])
        for x, lang in (("a", "eng"), ("b", "ita"))
    ]
    links = '<Alignment><WordAlignment wid_from="a0w" wid_to="b0w"/></Alignment>'
    Path("in.xml").write_text(corpus(*sides, links))
    assert [one.size for one in read_corpus("in.xml")] == [24]


@pytest.mark.parametrize(
    "name",
    [
        "out.xml",
        "out.data.xml",
        "out.tmx",
        "out.conllu",
        "out.jsonl",
        "out.tsv",
        "out.txt",
        "out.db",
        "out.spacy",
    ],
)
def test_a_slice_that_lacks_a_language_is_of_the_same_document(cli, small, name):
    sizes = {"eng": 4, "ita": 8, "spa": 1}
    sides = [
        document(x, x, [sentence(f"{x}{at}") for at in range(size)]) for x, size in sizes.items()
    ]
    links = [f'<SentAlignment sid_from="eng{at}" sid_to="ita{at + 4}"/>' for at in range(4)]
    links.append('<SentAlignment sid_from="eng0" sid_to="spa0"/>')
    Path("in.xml").write_text(corpus(*sides, "<Alignment>", *links, "</Alignment>"))
    assert {tuple(one.docs) for one in read_corpus("in.xml")} == {("en", "it", "es")}
    cli("annotate", "in.xml", "-o", name)
    written = [path for path in Path().glob("out.*") if ".key." not in path.name]
    back = read_corpus(*sorted(written))
    for lang, code in {"en": "eng", "it": "ita", "es": "spa"}.items():
        found = filter(None, sentences([one for one in back if lang in one.docs], lang))
        assert sorted(found) == [f"{code}{at}" for at in range(sizes[code])]
    if name == "out.xml":
        assert etree.parse(name).xpath("//DocAlignment/@docID") == ["eng ita spa"]


def test_further_alignment_blocks_are_merged(cli):
    sides = document("a", "eng", [sentence("a0")]), document("b", "ita", [sentence("b0")])
    links = '<WordAlignment wid_from="a0w" wid_to="b0w"/>', '<DocAlignment docID="a b"/>'
    Path("in.xml").write_text(corpus(*sides, *(f"<Alignment>{one}</Alignment>" for one in links)))
    assert "1 further Alignment" in cli("convert", "in.xml", "-o", "out.xml").err
    (block,) = etree.parse("out.xml").findall("Alignment")
    assert [link.tag for link in block] == ["DocAlignment", "WordAlignment"]


def test_references_may_come_before_what_they_name(cli, small):
    far = '<Concept cid="c1" wid="a1w a4w" clemma="x"/>'
    english = [sentence(f"a{at}", more=far * (at == 1)) for at in range(6)]
    links = '<Alignment><WordAlignment wid_from="a5w" wid_to="b0w"/></Alignment>'
    Path("in.xml").write_text(
        corpus(links, document("a", "eng", english), document("b", "ita", [sentence("b0")]))
    )
    assert "out of order" in cli("convert", "in.xml", "-o", "out.xml").err
    parallels = read_corpus("out.xml")
    assert word_pairs(parallels) == [("a5", "b0")]
    (concept,) = (one for part in parallels for one in View(part.docs["en"]).concepts)
    assert len(concept.tokens) == 2


def test_a_concept_means_the_word_of_its_own_sentence(cli):
    body = '<Word wid="w" surface_form="{0}"/><Concept cid="c" wid="w" clemma="{0}"/>'
    own = [f'<Sentence sid="{one}" sent="{one}">{body.format(one)}</Sentence>' for one in "xy"]
    Path("in.xml").write_text(corpus(document("a", "eng", own)))
    view = View(read_corpus("in.xml")[0].docs["en"])
    assert [(view.doc[one.tokens[0]].text, one.lemma) for one in view.concepts] == [
        ("x", "x"),
        ("y", "y"),
    ]


def test_files_with_the_same_ids_keep_their_own_links(cli, small):
    cli("align", SAMPLE_TEXT["en"], SAMPLE_TEXT["it"], "-o", "a.xml")
    cli("align", SAMPLE_TEXT["en"], SAMPLE_TEXT["es"], "-o", "b.xml")
    cli("convert", "a.xml", "b.xml", "a.xml", "-o", "out.xml")
    assert word_pairs(read_corpus("out.xml")) == word_pairs(read_corpus("a.xml", "b.xml", "a.xml"))


@pytest.mark.parametrize("inputs", [["en.xml", "it.xml"], ["both.xml"], ["en.xml", "it.spacy"]])
def test_unlinked_translations_are_cut_where_they_match(cli, monkeypatch, inputs):
    """The Italian has a sentence for each two, so a cut by count would part translations."""
    english, italian = book("en")[:500], book("it")[:500]
    italian = [f"{a} {b}" for a, b in zip(italian[::2], italian[1::2], strict=True)]
    documents = {
        lang: document(lang, lang, [sentence(f"{lang}{at}", one) for at, one in enumerate(lines)])
        for lang, lines in {"en": english, "it": italian}.items()
    }
    for name, text in (documents | {"both": "".join(documents.values())}).items():
        Path(f"{name}.xml").write_text(corpus(text), "utf-8")
    cli("convert", "it.xml", "-o", "it.spacy")
    monkeypatch.setattr("spacy_msi.formats.cutting.TEXT_SENTENCES", 100)
    monkeypatch.setattr("spacy_msi.pipeline.passages.PASSAGE", 16_000)
    monkeypatch.setattr("spacy_msi.pipeline.passages._SHORTEST", 8_000)
    parallels = read_corpus(*inputs)
    counts = [[len(View(doc)) for doc in one.docs.values()] for one in parallels]
    assert (len(counts) > 1) == ("it.spacy" not in inputs)
    assert all(a == 2 * b for a, b in counts), counts
    assert (sentences(parallels, "en"), sentences(parallels, "it")) == (english, italian)


def test_a_translation_that_starts_late_leaves_the_first_slices_empty(cli, monkeypatch):
    for lang, lines in {"en": book("en"), "it": book("it")[400:]}.items():
        own = [sentence(f"{lang}{at}", one) for at, one in enumerate(lines)]
        Path(f"{lang}.xml").write_text(corpus(document(lang, lang, own)), "utf-8")
    monkeypatch.setattr("spacy_msi.formats.cutting.TEXT_SENTENCES", 100)
    monkeypatch.setattr("spacy_msi.pipeline.passages.PASSAGE", 0)
    monkeypatch.setattr("spacy_msi.pipeline.passages._SHORTEST", 8_000)
    assert len(read_corpus("en.xml", "it.xml")[0].docs["it"]) == 0
    cli("align", "en.xml", "it.xml", "-o", "out.xml")
    tree = etree.parse("out.xml")
    assert [len(one) for one in tree.iterfind("Document")] == [900, 500]
    links = {(one.get("sid_from"), one.get("sid_to")) for one in tree.iter("SentAlignment")}
    assert len(links & {(f"en{400 + at}", f"it{at}") for at in range(500)}) > 490


def test_docbins_that_were_cut_apart_are_not_paired_by_count(cli, small):
    for lang, size in {"en": 4, "it": 6}.items():
        own = [sentence(f"{lang}{at}") for at in range(size)]
        Path(f"{lang}.xml").write_text(corpus(document(lang, lang, own)))
        cli("convert", f"{lang}.xml", "-o", f"{lang}.spacy")
    assert "NTUMC files themselves" in cli.error("convert", "en.spacy", "it.spacy", "-o", "a.xml")
    cli("convert", "en.xml", "it.xml", "-o", "a.xml")


def test_faults_far_down_a_file_have_their_lines(cli, capsys):
    far = '\n<Concept cid="c" wid="gone" clemma=""/>\n'
    text = corpus("\n" * 70_000, document("a", "eng", ["\n", sentence("s", more=far)]))
    Path("in.xml").write_text(text)
    cli.error("validate", "in.xml")
    assert "line 7000" in capsys.readouterr().out
