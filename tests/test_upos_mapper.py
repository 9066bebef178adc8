import json

import pytest
import spacy
from spacy.tokens import Doc

from spacy_msi.errors import MsiError

from .helpers import pipeline

CASES = {
    "penn": ("en", "penn", "NNS VBD JJR MD , PRP$", "NOUN VERB ADJ AUX PUNCT PRON"),
    "tanl": ("it", "tanl", "A AP B C D E F I N P R S T V X", "ADJ PRON ADV CCONJ DET ADP PUNCT INTJ NUM PRON DET NOUN ADJ VERB X"),
    "fine tanl": ("it", "auto", "CS VAip3s Sms EA", "SCONJ AUX NOUN ADP"),
    "multext": ("ro", "MULTEXT-East", "Ncfsrn Np Vmip3 Va--3 Afp Spsa", "NOUN PROPN VERB AUX ADJ ADP"),
    "italian treetagger": ("it", "auto", "NOM VER:pper PRE:det NPR", "NOUN VERB ADP PROPN"),
    "german treetagger": ("de", "treetagger", "NN VVFIN APPRART $.", "NOUN VERB ADP PUNCT"),
    "spanish treetagger": ("es", "treetagger", "NC VLfin PDEL", "NOUN VERB ADP"),
    "unidic": ("xx", "unidic", "名詞-普通名詞-一般 名詞-固有名詞-地名 助動詞 助詞-格助詞", "NOUN PROPN AUX ADP"),
}  # fmt: skip


def mapped(nlp, tags, **more):
    doc = Doc(nlp.vocab, words=["x"] * len(tags.split()), tags=tags.split(), **more)
    return " ".join(token.pos_ or "-" for token in nlp(doc))


@pytest.mark.parametrize(("lang", "tagset", "tags", "upos"), CASES.values(), ids=CASES)
def test_tagsets(lang, tagset, tags, upos):
    assert mapped(pipeline("upos_mapper", lang=lang, tagset=tagset), tags) == upos


def test_a_pos_stays_unless_overwritten():
    assert mapped(pipeline("upos_mapper"), "NN ???", pos=["X", ""]) == "X -"
    assert mapped(pipeline("upos_mapper", overwrite=True), "NN ???", pos=["X", "ADV"]) == "NOUN ADV"


def test_own_table_comes_first_and_is_saved(tmp_path):
    table = tmp_path / "table.json"
    table.write_text(json.dumps({"NN": "PROPN", "Q*": "ADV"}), "utf-8-sig")
    pipeline("upos_mapper", table=str(table)).to_disk(tmp_path / "saved")
    table.unlink()
    assert mapped(spacy.load(tmp_path / "saved"), "NN Qx VB") == "PROPN ADV VERB"


@pytest.mark.parametrize("config", [{"tagset": "brown"}, {"table": {"N": "Noun"}}])
def test_bad_settings(config):
    with pytest.raises(MsiError, match=r"penn|NOUN"):
        pipeline("upos_mapper", **config)
