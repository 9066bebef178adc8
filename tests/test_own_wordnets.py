import gzip
import pickle
import shutil
import unicodedata
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_msi.errors import MsiError
from spacy_msi.evaluation.missing import _english_lemmas
from spacy_msi.lexicon import load_lexicon
from spacy_msi.lexicon.sense_ids import sense_name
from spacy_msi.lexicon.store import LEMMA
from spacy_msi.web.inventory import synonyms

from .helpers import DATA, LENDER, RIVERSIDE, annotation, pipeline, translated

bundled = load_lexicon()
DOG = "02084071-n"
TAB = f"# Mine\tita\thttps://example.org\tCC BY\n{RIVERSIDE}\tita:lemma\tripà\n{RIVERSIDE}\tita:def\t0\tterra\n{RIVERSIDE}\tita:count\tripà\t3\n{LENDER}\tita:lemma\tcasa_del_denaro\n"
ZULU = f"{DOG}\tzul:lemma\tinja\n{RIVERSIDE}\tzul:lemma\tusebe\n"


def lmf(body, lang="it", head=""):
    return f'{head}<LexicalResource><Lexicon id="x" language="{lang}">\n{body}</Lexicon></LexicalResource>'


def entry(lemma, *synsets, more=""):
    senses = "".join(f'<Sense id="s" synset="{one}"/>' for one in synsets)
    return (
        f'<LexicalEntry id="{lemma}"><Lemma writtenForm="{lemma}"/>{more}{senses}</LexicalEntry>\n'
    )


ENTRIES = entry("ripà", "a") + entry("casa del denaro", "b")
ILIS = '<Synset id="a" ili="i85041"/><Synset id="b" ili="i81364"/>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    data = text if isinstance(text, bytes) else text.encode()
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return name


SAME = {
    "tab": ("a.tab", TAB),
    "as Windows saves it": ("A.TSV", "\ufeff" + TAB.replace("\n", "\t\r\n\r\n")),
    "decomposed, gzipped": ("a.tab.gz", unicodedata.normalize("NFD", TAB)),
    "language in the header": ("a.tab", TAB.replace("ita:", "")),
    "quoted, other ids": ("a.tab", '"bank.n.01"\t"ITA:Lemma"\t"ripà"\n# a note\ni81364\tit:lemma\tcasa del denaro'),
    "LMF": ("a.xml", lmf(ENTRIES + ILIS, head='<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">')),
    "LMF in UTF-16": ("a.XML.gz", lmf(ENTRIES + ILIS, "ita").encode("utf-16")),
    "LMF without ILIs": ("a.xml", lmf(entry("ripà", f"ita-10-{RIVERSIDE}") + entry("casa del denaro", f"x-{LENDER}"))),
    "LMF extension": ("a.xml", lmf(entry("ripà") + entry("casa del denaro", "b") + ILIS + '</Lexicon><Lexicon language="it">'
        f'<ExternalLexicalEntry id="ripà"><Sense synset="omw-en-{RIVERSIDE}"/></ExternalLexicalEntry>')),
}  # fmt: skip


@pytest.mark.parametrize(("name", "text"), SAME.values(), ids=SAME)
def test_one_wordnet_in_many_forms(name, text):
    [own] = load_lexicon(wordnets=[write(name, text)]).own
    found = {
        (one, unicodedata.normalize("NFC", lemma).replace("_", " "))
        for one, lemma in own.unpack().senses
    }
    assert (own.lang, own.note) == ("it", "")
    assert found == {(RIVERSIDE, "ripà"), (LENDER, "casa del denaro")}


def test_adding_replacing_and_a_new_language():
    both = write("a.tab", TAB + ZULU)
    added, replaced = (load_lexicon(wordnets=[name]) for name in (both, f"replace:ita={both}"))
    assert added.lemmas(RIVERSIDE, "it") == ["banchina", "ripà", "riva"]
    assert added.synsets("Casa del denaro", "it") == [LENDER]
    assert added.synsets("inja", "zu") == [DOG]
    assert replaced.wordnet("it").keys == ["casa del denaro", "ripà"]
    assert replaced.languages == bundled.languages
    assert bundled.lemmas(RIVERSIDE, "it") == ["banchina", "riva"]


def test_an_edited_file_is_read_again():
    assert load_lexicon(wordnets=[write("a.tab", ZULU)]).synsets("umgodoyi", "zu") == []
    write("a.tab", f"{ZULU}{DOG}\tzul:lemma\tumgodoyi\n")
    assert load_lexicon(wordnets=["a.tab"]).synsets("umgodoyi", "zu") == [DOG]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([DOG, LENDER, RIVERSIDE]), st.text("abé", min_size=1, max_size=2)
        ),
        min_size=1,
    )
)
def test_a_new_language_has_exactly_its_pairs(tmp_path_factory, pairs):
    path = tmp_path_factory.mktemp("own") / "a.tab"
    path.write_text("".join(f"{one}\tlemma\t{lemma}\n" for one, lemma in pairs), "utf-8")
    lexicon = load_lexicon(wordnets=[f"zu={path}"])
    wordnet = lexicon.wordnet("zu")
    assert {(one, key) for key in wordnet.keys for one in lexicon.synsets(key, "zu")} == set(pairs)
    assert all(wordnet.keys[row[LEMMA]] == key for key in wordnet.keys for row in wordnet.rows(key))


def test_adding_to_english_changes_only_the_new_words(nlp):
    own = pipeline(
        "disambiguator",
        wordnets=[write("a.tab", f"{DOG}\teng:lemma\tdoggo\n{DOG}\teng:lemma\tbank\n")],
    )
    assert own("My doggo barks.")[1]._.sense == DOG
    lexicon = own.get_pipe("msi_disambiguator").lexicon
    assert lexicon.synsets("bank", pos="n") == [*bundled.synsets("bank", pos="n"), DOG]
    assert lexicon.sense_keys(DOG) == bundled.sense_keys(DOG)
    text = "The children played a long game, and took off their shoes."
    assert annotation(own(text)) == annotation(nlp(text))


def test_tagging_a_new_language_by_its_listed_forms():
    body = entry("inja", "a", more='<Form writtenForm="izinja"/>') + entry("x", "new")
    name = write(
        "a.xml",
        lmf(
            f'{body}<Synset id="a" ili="{sense_name(DOG, "ili")}"/><Synset id="new" ili="in"/>',
            "zu",
        ),
    )
    nlp = pipeline("disambiguator", wordnets=[name])
    word = nlp(translated(nlp, "The dogs bark.", zu="Izinja ziyakhonkotha."))._.translations["zu"][
        0
    ]
    assert (word._.sense, word._.sense_lemma, word._.sense_listed) == (DOG, "inja", True)
    assert "1 of 2 senses in 'zu'" in load_lexicon(wordnets=[name]).own[0].note


def test_a_saved_pipeline_needs_no_file():
    nlp = pipeline("disambiguator", lang="it", wordnets=[f"replace:{write('a.tab', TAB)}"])
    nlp.add_pipe("msi_candidates", config={"wordnets": ["replace:a.tab"]}, first=True)
    expected = annotation(nlp("La ripà del fiume"))
    assert [one[1] for one in expected] == ["", RIVERSIDE, "", ""]
    nlp.to_disk("saved")
    pickled = pickle.dumps(nlp.get_pipe("msi_disambiguator").lexicon)
    Path("a.tab").unlink()
    shutil.move("saved", "moved")
    spacy.load("moved").to_disk("again")
    assert annotation(spacy.load("again")("La ripà del fiume")) == expected
    assert len(pickled) < 500
    assert pickle.loads(pickled).synsets("ripà", "it") == [RIVERSIDE]


def test_loading_keeps_a_wordnet_that_was_not_saved():
    pipeline("disambiguator", wordnets=[write("a.tab", ZULU), write("none.tab", "# a")]).to_disk(
        "saved"
    )
    Path("none.tab").unlink()
    write("a.tab", "no longer a wordnet")
    config = {"components.msi_disambiguator.wordnets": ["a.tab", "none.tab", write("b.tab", TAB)]}
    lexicon = spacy.load("saved", config=config).get_pipe("msi_disambiguator").lexicon
    assert [one.lang for one in lexicon.own] == ["zu", "it"]


@pytest.mark.parametrize("method", ["mfs", "msi", "joint", "projection", "syntagrank", "eurosense"])
def test_every_method_works_with_tiny_wordnets(method):
    name = write("a.tab", f"{ZULU}{DOG}\teng:lemma\tdoggo\n{RIVERSIDE}\teng:lemma\tbank\n")
    nlp = pipeline("disambiguator", method=method, wordnets=[f"replace:{name}"])
    doc = nlp(translated(nlp, "A doggo sat on the bank.", zu="Inja yahlala usebe."))
    assert [one._.sense for one in doc if one._.sense] == [DOG, RIVERSIDE]
    assert doc._.translations["zu"][0]._.sense == DOG


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD = {
    "no file": ("b.tab", "", "no wordnet file"),
    "empty": ("a.tab", "", "lists no lemmas"),
    "commas": ("a.tab", f"# a\n{DOG},ita:lemma,cane", "line 2: this is no row"),
    "columns swapped": ("a.tab", f"cane\tita:lemma\t{DOG}", "line 1: this is no row"),
    "no language": ("a.tab", f"{DOG}\tlemma\tcane", "does not say its language"),
    "bad language": ("a.tab", f"{DOG}\titalian:lemma\tcane", "line 1: Unknown language"),
    "another language": ("fr=a.tab", TAB, "no lemmas in 'fr'. It has: it"),
    "another release": ("a.tab", "09236472-n\tita:lemma\triva", "Link the wordnet to WordNet 3.0"),
    "replace with nothing": ("replace:a.tab", "# nothing", "can replace no wordnet"),
    "Latin-1": ("a.tab", TAB.encode("latin-1"), "line 2: this is not UTF-8"),
    "gzip bomb": ("a.tab.gz", "\n" * 2**24, "unpacks to over"),
    "not LMF": ("a.xml", "<Corpus/>", "lists no senses"),
    "cut short": ("a.xml", lmf(ENTRIES)[:-30], "line 3"),
    "no lemma": ("a.xml", lmf(entry("", "a")), "line 2: the entry"),
    "external entity": ("a.xml", lmf(entry("x", "a", more="&e;"), head='<!DOCTYPE a [<!ENTITY e SYSTEM "a.xml">]>'), "line 2: .* Entity"),
    "entity bomb": ("a.xml", lmf(entry("&e9;", "a"), head=f'<!DOCTYPE a [<!ENTITY e0 "x">{BOMB}]>'), "amplification"),
    "deep": ("a.xml", lmf("<a>" * 1000), "depth"),
}  # fmt: skip


@pytest.mark.parametrize(("name", "text", "message"), BAD.values(), ids=BAD)
def test_bad_wordnets(name, text, message):
    write("a" + "".join(Path(name).suffixes), text)
    with pytest.raises(MsiError, match=message):
        load_lexicon(wordnets=[name]).require("it")


def test_a_file_of_comments_adds_nothing():
    assert load_lexicon(wordnets=[write("a.tab", "# No lemma is missing.\n")]).own == []


@pytest.mark.shared_data
def test_real_wordnets():
    names = (
        DATA / "formats" / "omw" / "wn-data-swe.tab",
        DATA / "formats" / "wn-lmf" / "mini-lmf-1.0.xml",
    )
    lexicon = load_lexicon(wordnets=[f"replace:{name}" for name in names])
    assert [own.lang for own in lexicon.own] == ["sv", "en", "es"]
    assert all(
        lexicon.synsets(key, "sv") == bundled.synsets(key, "sv")
        for key in lexicon.wordnet("sv").keys
    )
    assert len(lexicon.wordnet("sv").senses) > 6800
    assert lexicon.synsets("ejemplo", "es") == lexicon.synsets("example") == ["05820620-n"]


def test_added_lemmas_leave_the_names_of_other_synsets_alone():
    tab = f"{DOG}\teng:lemma\taaa dog\n{DOG}\tita:lemma\taaa cane\n"
    lexicon, lender = load_lexicon(None, [write("more.tab", tab)]), bundled.known(LENDER)
    for lang, added in (("en", "aaa dog"), ("it", "aaa cane")):
        assert synonyms(lexicon, lender, lang) == synonyms(bundled, lender, lang)
        assert added in synonyms(lexicon, lexicon.known(DOG), lang)
    assert _english_lemmas(lexicon, {LENDER}) == _english_lemmas(bundled, {LENDER})
