"""What is particular to each format, on small files."""

import csv
import json
import random
import unicodedata
from pathlib import Path

import pytest
from lxml import etree

from spacy_msi.formats import Corpus, Options, read_corpus
from spacy_msi.formats.view import View, sentence_groups, views_of

from .helpers import DATA, LENDER, RIVERSIDE, SAMPLE, read_jsonl


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def table(*inputs, **options):
    """The sentences that translate each other."""
    return [
        {
            lang: " ".join(views[lang].originals[at] for at in side)
            for lang, side in group.items()
            if side
        }
        for parallel in read_corpus(*inputs, **options)
        for views in [views_of(parallel)]
        for group in sentence_groups(parallel, views)
    ]


def gold(*inputs):
    views = (View(doc) for parallel in read_corpus(*inputs) for doc in parallel.docs.values())
    return [
        (" ".join(view.columns.words[at] for at in one.tokens), one.lemma, *one.gold)
        for view in views
        for one in view.concepts
    ]


TMX = """<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="EN-us" segtype="sentence"><note>mine</note></header><body>
<tu tuid="1"><prop type="x-job">7</prop>
<tuv xml:lang="it-IT"><seg>La <hi>banca</hi> rifiutò un prestito.</seg></tuv>
<tuv xml:lang="en-US"><seg>The <bpt i="1">&lt;b title="<sub>no</sub>"></bpt>bank<ept i="1">&lt;/b></ept> refused<!-- c --> a loan.</seg></tuv></tu>
<tu><tuv xml:lang="de"><seg>Das Ufer</seg></tuv><tuv xml:lang="it"><seg>La riva</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Alone</seg></tuv><tuv xml:lang="en-GB"><seg>Lonely</seg></tuv></tu>
</body></tmx>"""
UNITS = [
    {"en": "The bank refused a loan.", "it": "La banca rifiutò un prestito."},
    {"it": "La riva", "de": "Das Ufer"},
    {"en": "Alone"},
]


def test_tmx_has_any_languages_in_any_order_and_keeps_its_markup(cli):
    assert table(write("a.tmx", TMX, "utf-16")) == UNITS
    assert "1 variants were not read" in cli("annotate", "a.tmx", "-o", "b.tmx").err
    cli("convert", "b.tmx", "-o", "b.jsonl")
    assert read_jsonl("b.jsonl")[0]["tokens"][1]["sense"] == LENDER and table("b.tmx") == UNITS
    trees = [etree.parse(name) for name in ("a.tmx", "b.tmx")]
    for ours in trees[1].xpath("//prop[starts-with(@type, 'x-msi')]"):
        ours.getparent().remove(ours)
    before, after = (
        [etree.tostring(one, with_tail=False) for one in tree.iter("header", "tu")]
        for tree in trees
    )
    assert after == before
    write("c.tmx", Path("b.tmx").read_text("utf-8").replace("<seg>La riva", "<seg>Le rive"))
    assert "1 units changed" in cli("convert", "c.tmx", "-o", "c.xml").err


PAIRS = [{"en": 'He said "no", twice', "it": "Disse di no"}, {"en": "The bank", "it": ""}]
TSV = {
    "plain": 'en\tit\nHe said "no", twice\tDisse di no\nThe bank\t\n',
    "from a spreadsheet": '\ufeffEN \tit-IT\t\r\n"He said ""no"", twice"\tDisse di no\t\r\n\t\t\r\nThe bank\r\n',
    "all quoted": '"eng"\t"ita"\n"He said ""no"", twice"\t"Disse di no"\n"The bank"\t""\n',
    "a title": 'Report\n\nSource\tTarget\nen\tit\nHe said "no", twice\tDisse di no\nThe bank\t\n',
    "other columns": 'id\ten\turl\tit\n1\tHe said "no", twice\tx\tDisse di no\n2\tThe bank\tx\t\n',
}


@pytest.mark.parametrize("text", TSV.values(), ids=TSV)
def test_tsv_with_a_header_of_languages(cli, text):
    assert table(write("a.tsv", text)) == PAIRS


def test_tsv_keeps_quotes_that_are_text_and_reads_links(cli):
    assert table(write("a.tsv", 'en\tit\n"No."\t"No."\n')) == [{"en": '"No."', "it": '"No."'}]
    cli("convert", "en,it=" + write("b.tsv", "the bank .\tla riva .\t0-0 1p1\n"), "-o", "b.pharaoh")
    assert Path("b.pharaoh").read_text() == "0-0 1p1\n"
    assert table("en,it=" + write("d.tsv", "no\tsi\n")) == [{"en": "no", "it": "si"}]
    assert len(table(write("e.tsv", "No\tNon\nthe bank\tla rive\n"))) == 2
    write("c.tsv", "en\tit\na\tb\nc\td\te\n")
    assert "c.tsv, line 3: it has 3 columns" in cli.error("convert", "c.tsv", "-o", "c.xml")


def test_the_table_of_words_is_safe_in_a_spreadsheet(cli):
    write("=a.en", "the bank =1+1 @A1 -2 +3 \t=4 \" a\tb '=5\n")
    cli("annotate", "./=a.en", "--tokenized", "-o", "out.tsv")
    with Path("out.tsv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, dialect="excel-tab"))
    assert (rows[1]["lemma"], rows[1]["sense"][-2:]) == ("bank", "-n") and len(rows) == 10
    assert 0 < float(rows[1]["confidence"]) < 1
    assert not [one for row in rows for one in row.values() if one.lstrip()[:1] in [*"=+-@"]]
    assert table("out.tsv") == table("./=a.en", tokenized=True)
    head, *lines = Path("out.tsv").read_text("utf-8").splitlines(keepends=True)
    write("sorted.tsv", "".join([head, *lines[::-1]]))
    assert "line 2: this should be word 1" in cli.error("convert", "sorted.tsv", "-o", "a.xml")


def conllu(text):
    return "\n".join(
        line if line.startswith("#") or not line else "\t".join([*line.split(), *"_" * 9][:10])
        for line in text.split("\n")
    )


ITALIAN = conllu("""# newdoc id = d
# sent_id = b
# a free comment
# text = Sulla riva_
1-2 Sulla
1 Su su ADP E _ 3 case
2 la il DET RD Gender=Fem 3 det
3 riva riva NOUN S _ 0 root 0:root SpaceAfter=No|Gloss=bank
3.1 era essere AUX
4 _

# sent_id = only
1 Solo

# sent_id = a
1 Banca banca NOUN

""")
ENGLISH = conllu("# sent_id = a\n1 Bank\n\n# sent_id = b\n1 On\n2 the\n3 bank\n\n")


def test_conllu_is_paired_by_id_and_changes_only_in_misc(cli):
    files = write("it_x-ud-test.conllu", ITALIAN), write("x.en.conllu", ENGLISH)
    assert table(*files) == [
        {"it": "Sulla riva_", "en": "On the bank"},
        {"it": "Solo"},
        {"it": "Banca", "en": "Bank"},
    ]
    assert {"it": "Solo"} in table(*files[::-1]) and len(table(*files[::-1])) == 3
    cli("convert", *files, "-o", "same.conllu")
    assert Path("same.it.conllu").read_text() == ITALIAN
    assert "1 sent_ids are not in all" in cli("annotate", *files, "-o", "out.conllu").err
    lines = Path("out.it.conllu").read_text().split("\n")
    assert f"\tSpaceAfter=No|Gloss=bank|Sense={RIVERSIDE}|SenseConfidence=0." in lines[7]
    assert [one.split("\t")[:9] for one in lines] == [
        one.split("\t")[:9] for one in ITALIAN.split("\n")
    ]
    cli("annotate", "out.it.conllu", "out.en.conllu", "-o", "again.conllu")
    assert Path("again.it.conllu").read_text().split("\n") == lines


def test_conllu_has_no_word_of_white_space(cli):
    lines = ["\tthe \t bank\xa0of\u2028it ", "", "a\x0cb"]
    write("a.en", "\n".join(lines))
    assert "1 sentences were left out" in cli("convert", "a.en", "-o", "out.conllu").err
    rows = [
        one.split("\t") for one in Path("out.conllu").read_text().splitlines() if one[:1].isdigit()
    ]
    assert [row[1] for row in rows] == ["the", "bank", "of", "it", "a", "b"]
    assert {len(row) for row in rows} == {10}
    assert table("out.conllu") == [{"en": line} for line in lines if line]


BAD_CONLLU = {
    "spaces for tabs": ("1 a _ _ _ _ _ _ _ _\n", "line 1: it has 1 columns"),
    "no blank line": (conllu("1 a\n1 b\n"), "line 2: its ID is '1', and should be 2"),
    "other ids": (conllu("# sent_id = z\n1 a\n"), "share no sent_id"),
    "no ids": (conllu("1 a\n"), "has no sent_id"),
    "a word too far": (conllu("1 a _ _ _ _ _ _ _ Sense=x|SenseWords=1,2"), "line 1: SenseWords"),
}


@pytest.mark.parametrize(("text", "message"), BAD_CONLLU.values(), ids=BAD_CONLLU)
def test_bad_conllu(cli, text, message):
    files = [write("a.it.conllu", text), *[write("a.en.conllu", ENGLISH)] * ("sent_id" in message)]
    assert message in cli.error("convert", *files, "-o", "out.xml")


SEMCOR = """<contextfile concordance=brown>
<context filename=br-z99 paras=yes><p pnum=1><s snum=1>
<wf cmd=ignore pos=DT>A&P</wf>
<wf cmd=done pos=NN lemma=bank wnsn=1;2 lexsn=1:17:01::;1:14:00::>banks</wf>
<punc>.</punc>
</s></p></context></contextfile>"""
KAF = """<KAF xml:lang="en"><text><wf wid="a" sent="1.0"/><wf wid="b" sent="1.0">river</wf>
<wf wid="c" sent="1.0">banks</wf><wf wid="d" sent="2">bank</wf></text><terms>
<term tid="t,1" lemma="riverbank" pos="N"><span><target id="b"/><target id="c"/></span><externalReferences>
<externalRef reference="eng-30-riverbank-n"><externalRef reference="eng-30-09213565-n"/></externalRef></externalReferences></term>
<term tid="t2" lemma="bank" pos="N"><span><target id="d"/></span><externalReferences><externalRef reference="bn:00008363n"/>
<externalRef reference="ili-30-09213565-n" confidence="0.2"/><externalRef reference="bank%1:14:00::" confidence="0.8"/>
</externalReferences></term></terms><deps/></KAF>"""
RAGANATO = """<corpus lang="en" source="x"><text id="d7"><sentence id="d7.s1">
<wf lemma="the" pos="DET">The</wf><instance id="mine" lemma="bank" pos="NOUN">banks</instance>
<wf lemma="loan" pos="NOUN">loan</wf><wf lemma="." pos=".">.</wf></sentence></text></corpus>"""


def test_semcor_kaf_and_raganato_give_their_senses(cli):
    both = [("banks", "bank", RIVERSIDE, LENDER)]
    assert gold(write("br-a01", SEMCOR)) == both and table("br-a01") == [{"en": "A&P banks ."}]
    assert "lacks its </contextfile>" in cli.error(
        "convert", write("a.xml", SEMCOR[:-5]), "-o", "b.xml"
    )
    assert gold(write("k.xml", KAF)) == [
        ("river banks", "riverbank", RIVERSIDE),
        ("bank", "bank", LENDER),
    ]
    assert "not read: deps" in cli("convert", "k.xml", "-o", "b.xml").err
    write("r.gold.key.txt", "other bank%1:14:00::\r\nmine bank%1:17:01:: bank%1:14:00::\r\n\r\n")
    assert gold(write("r.data.xml", RAGANATO)) == both


def test_raganato_output_keeps_ids_and_has_a_key_for_each_instance(cli):
    write("r.gold.key.txt", "mine bank%1:17:01::\n")
    cli("annotate", write("r.data.xml", RAGANATO), "-o", "out.data.xml")
    ids = etree.parse("out.data.xml").xpath("text[@id='d7']/sentence/instance/@id")
    keys, own = (
        dict(map(str.split, Path(f"out.{name}.key.txt").read_text().splitlines()))
        for name in ("gold", "msi")
    )
    assert list(keys) == list(own) == ids == ["mine", "d7.s1.m001"]
    assert (keys["mine"], own["mine"]) == ("bank%1:17:01::", "bank%1:14:00::")
    assert keys[ids[1]] == own[ids[1]] and own[ids[1]].startswith("loan%1:")
    assert "would overwrite" in cli.error("convert", "r.data.xml", "-o", "r.gold.key.txt")


def test_raganato_files_in_two_languages_pair_again(cli):
    cli("convert", SAMPLE, "-o", "out.data.xml")
    assert set() < set(gold("out.it.data.xml")) < set(gold(SAMPLE))
    assert len(table("out.en.data.xml", "out.it.data.xml")) == len(table(SAMPLE))


def test_our_own_answers_in_a_raganato_key_are_no_gold_senses(cli, pair):
    cli("annotate", "a.en", "-o", "o.data.xml")
    assert not any(row[2:] for row in gold("o.data.xml"))
    first, *rest = Path("o.gold.key.txt").read_text().splitlines(keepends=True)
    write("o.gold.key.txt", "".join([f"{first.split()[0]} {LENDER}\n", *rest]))
    assert [row[2:] for row in gold("o.data.xml") if row[2:]] == [(LENDER,)]
    Path("o.msi.key.txt").unlink()
    assert all(row[2:] for row in gold("o.data.xml"))


def test_raganato_corpora_with_the_same_ids_keep_their_own_keys(cli, monkeypatch):
    monkeypatch.setattr("spacy_msi.formats.cutting.TEXT_SENTENCES", 1)
    word = (
        '<sentence id="d0.s{0}"><instance id="d0.s{0}.t0" lemma="bank">bank</instance></sentence>'
    )
    for name, key, sense in (("a", "gold.key.TXT", RIVERSIDE), ("b", "GOLD.KEY.TXT", LENDER)):
        text = f'<text id="d0">{word.format(0)}{word.format(1)}</text>'
        write(f"{name}.data.xml", f'<corpus lang="en">{text}</corpus>')
        write(f"{name}.{key}", f"d0.s0.t0 {sense}\nd0.s1.t0 {sense}\n")
    cli("convert", "a.data.xml", "b.data.xml", "-o", "o.data.xml")
    assert etree.parse("o.data.xml").xpath("//text/@id") == ["d0", "c2.d0"]
    assert Path("o.gold.key.txt").read_text().splitlines()[1:3] == [
        "d0.s1.t0 bank%1:17:01::",
        "c2.d0.s0.t0 bank%1:14:00::",
    ]


def test_a_raganato_instance_reaches_over_white_space(cli):
    cli("annotate", write("a.en", "He ate a hot  dog.\n"), "-o", "o.data.xml")
    assert etree.parse("o.data.xml").xpath("//instance/text()") == ["ate", "hot  dog"]


def test_a_no_break_space_does_not_break_a_multiword(cli):
    cli("annotate", write("a.en", "He ate a hot\xa0dog.\n"), "-o", "o.jsonl")
    assert [one["sense"] for one in read_jsonl("o.jsonl")[0]["tokens"][3:6]] == [
        "07697537-n",
        "",
        "07697537-n",
    ]


NO_CORPUS = {
    "another corpus root": ("en=a.xml", "<corpus><sentence><word/></sentence></corpus>", "no <wf>"),
    "a wordnet": ("it=a.tab", f"{LENDER}\tlemma\tbanca\n", "--wordnet"),
    "a spreadsheet": ("a.csv", "en,it\nbank,banca\n", "tab-separated"),
}


@pytest.mark.parametrize(("name", "text", "message"), NO_CORPUS.values(), ids=NO_CORPUS)
def test_what_only_looks_like_a_corpus_is_refused(cli, name, text, message):
    write(name.rpartition("=")[2], text)
    assert message in cli.error("convert", name, "-o", "o.jsonl")


def test_a_wordnet_is_validated_as_one(cli):
    assert "no faults" in cli("validate", "it=" + write("a.tab", f"{LENDER}\tlemma\tx\n")).err
    assert "1 fault" in cli.error("validate", "it=" + write("b.tab", "some text\n"))


def test_a_stray_database_does_not_hide_a_folders_texts(cli):
    write("f/a.en", "bank\n"), write("f/a.it", "banca\n"), write("f/Thumbs.db", "pictures")
    assert table("f") == [{"en": "bank", "it": "banca"}]


HEADERS = {
    "names": ("a.tsv", "English\tItalian\nbank\tbanca\n"),
    "numbered rows": ("a.tsv", "no\ten\tit\n1\tbank\tbanca\n"),
    "ids": ("a.tsv", "sid\ten\tit\ns1\tbank\tbanca\n"),
    "roles": ("en,it=a.tsv", "Source\tTarget\nbank\tbanca\n"),
    "chosen columns": ("en,it=a.tsv", "id\ten\tit\nfirst\tbank\tbanca\n"),
}


@pytest.mark.parametrize(("name", "text"), HEADERS.values(), ids=HEADERS)
def test_a_tsv_header_is_no_text_and_an_id_no_language(cli, name, text):
    write("a.tsv", text)
    assert table(name) == [{"en": "bank", "it": "banca"}]


def test_a_tmx_code_for_a_break_separates_words(cli):
    segment = 'a<ph>&lt;br/></ph>b<ph type="lb"/>c<ph>&lt;b></ph>d'
    write("a.tmx", f'<tmx><body><tu><tuv lang="en"><seg>{segment}</seg></tuv></tu></body></tmx>')
    assert table("a.tmx") == [{"en": "a b cd"}]


@pytest.mark.parametrize("scores", [(0.7, 0.3), (12.5, 3), (-1, -4)])
def test_the_best_score_in_naf_wins_on_any_scale(cli, scores):
    references = "".join(
        f'<externalRef reference="ili-30-{sense}" confidence="{score}"/>'
        for sense, score in zip((LENDER, RIVERSIDE), scores, strict=True)
    )
    write(
        "a.naf",
        '<NAF xml:lang="en"><text><wf id="w">bank</wf></text><terms><term lemma="bank"><span>'
        f'<target id="w"/></span><externalReferences>{references}</externalReferences></term>'
        "</terms></NAF>",
    )
    assert gold("a.naf") == [("bank", "bank", LENDER)]


def test_conllu_files_that_were_numbered_apart_are_not_paired(cli):
    def numbered(name, lengths):
        blocks = (
            f"# sent_id = {at}\n" + "".join(f"{i + 1} w\n" for i in range(length)) + "\n"
            for at, length in enumerate(lengths, 1)
        )
        return write(name, conllu("".join(blocks)))

    lengths = random.Random(0).choices(range(1, 15), k=50)
    english = numbered("a.en.conllu", lengths)
    assert len(table(english, numbered("a.it.conllu", lengths[:45]))) == 50
    split = numbered("a.it.conllu", [1, 1, *lengths])
    assert "--documents" in cli.error("convert", english, split, "-o", "o.jsonl")


def test_the_thesis_json_with_its_links(cli):
    tokens = {"t_1_10": ["banks", "bank", "n", RIVERSIDE], "t_1_9": ["red", "red", "s", None]}
    japanese = {"w1": {"tid": "t1,2", "lemma": "岸", "pos": "N.n", "semcor_tag": RIVERSIDE}}
    write("c/corpus/eng/a01.json", json.dumps({"s_1": tokens, "s_2": tokens}))
    write("c/corpus/jpn/a01.json", json.dumps({"s_1": japanese}))
    write("c/alignments/jpn2eng.json", '{"a01": {"s_1%t1,2": "t_1_10", "s_1%gone": "t_1_9"}}')
    assert table("c") == [{"en": "red banks", "ja": "岸"}, {"en": "red banks"}]
    assert gold("c")[-1] == ("岸", "岸", RIVERSIDE)
    assert "1 links in" in cli("convert", "c", "-o", "out.pharaoh").err
    assert Path("out.pharaoh").read_text() == "1-0\n"
    assert ".jsonl" in cli.error("convert", write("x.json", '{"lang": "en"}'), "-o", "x.xml")


def test_links_need_no_lines_for_blank_ones_at_the_end(cli):
    inputs = "en,it=" + write("a.bitext", "a ||| b\n\n \n"), write("a.pharaoh", "0-0\n")
    cli("convert", *inputs, "-o", "out.pharaoh")
    assert Path("out.pharaoh").read_text() == "0-0\n\n\n"


def test_jsonl_groups_need_not_be_adjacent(cli):
    rows = [("en", "a", 0), ("en", "b", 1), ("it", "c", 0), ("it", "d", 1)]
    lines = (json.dumps(dict(zip(["lang", "text", "group"], row, strict=True))) for row in rows)
    assert table(write("a.jsonl", "\n".join(lines))) == [
        {"en": "a", "it": "c"},
        {"en": "b", "it": "d"},
    ]


@pytest.mark.parametrize("name", ["tmx", "tsv", "conllu", "db"])
def test_every_format_is_evaluated_alike(cli, name):
    cli("convert", SAMPLE, "-o", f"gold/sample.{name}")
    scores = [
        json.loads(cli("evaluate", one, "-m", "mfs", "-o", "s.json") and Path("s.json").read_text())
        for one in (SAMPLE, *([f"gold/sample.{name}"] if name == "db" else ["gold"]))
    ]
    ours, theirs = ({row["language"]: row["f1"] for row in one["senses"]} for one in scores)
    assert theirs == ours != {}


SPELLINGS = {
    "decomposed": ("it", "La città è bella.", unicodedata.normalize("NFD", "La città è bella.")),
    "cedilla": ("ro", "Orașul și țara știu.", "Oraşul şi ţara ştiu."),
    "curly apostrophe": ("it", "Un colpo d'occhio sull'acqua.", "Un colpo d’occhio sull’acqua."),
    "curly English": ("en", "The bank's clerk didn't pay.", "The bank’s clerk didn’t pay."),
}


@pytest.mark.parametrize(("lang", "clean", "other"), SPELLINGS.values(), ids=SPELLINGS)
def test_other_spellings_give_the_same_senses_and_stay_as_they_are(cli, lang, clean, other):
    cli("annotate", write(f"a.{lang}", clean), "-o", "a.jsonl")
    cli("annotate", write(f"b.{lang}", other), "-o", "b.jsonl")
    a, b = ([one["sense"] for one in read_jsonl(f"{name}.jsonl")[0]["tokens"]] for name in "ab")
    assert a == b and any(a) and read_jsonl("b.jsonl")[0]["text"] == other


REAL = {
    "formats/conllu": (1200, 0),
    "formats/kaf": (252, 1097),
    "formats/naf": (13, 53),
    "formats/raganato": (135, 455),
    "formats/tmx": (546, 0),
    "thesis": (1283, 9365),
    "thesis/examples": (364, 3022),
    "alignment/xl-wa-es-train.tsv.gz": (2004, 0),
    "alignment/jaen.src-tgt": (1164, 0),
}


@pytest.mark.shared_data
@pytest.mark.parametrize(("name", "counts"), REAL.items())
def test_real_files_load(name, counts):
    parallels = Corpus.find([DATA / name]).read(Options(tokenized=True))
    views = [View(doc) for parallel in parallels for doc in parallel.docs.values()]
    tagged = sum(bool(one.gold) for view in views for one in view.concepts)
    assert (sum(map(len, views)), tagged) == counts
