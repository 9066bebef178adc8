import random
import unicodedata
import warnings
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_msi.errors import LanguageError
from spacy_msi.lexicon import language_code, load_lexicon
from spacy_msi.lexicon.builder import build_lexicon
from spacy_msi.lexicon.builder.sources import find_corpus
from spacy_msi.lexicon.closed_class import guess_language
from spacy_msi.lexicon.languages import BUNDLED
from spacy_msi.lexicon.spelling import lookup_key, normalise
from spacy_msi.lexicon.store import DATA

from .helpers import RIVERSIDE, sample_lines

lexicon = load_lexicon()

SAME_LEMMA = {
    "decomposed": ("it", "città", unicodedata.normalize("NFD", "Città")),
    "underscore": ("en", "hot dog", "Hot_Dog"),
    "cedilla": ("ro", "știință", "ştiinţă"),
    "curly apostrophe": ("fr", "aujourd'hui", "aujourd’hui"),
    "japanese plus": ("ja", "同意する", "同意+する"),
    "sharp s": ("de", "Straße", "STRASSE"),
}


@pytest.mark.parametrize(("lang", "clean", "other"), SAME_LEMMA.values(), ids=SAME_LEMMA)
def test_spellings_of_one_lemma(lang, clean, other):
    assert lexicon.synsets(other, lang) == lexicon.synsets(clean, lang) != []


@given(st.text(st.characters(codec="utf-8")))
def test_composed_and_decomposed_text_have_one_key(text):
    assert len({lookup_key(normalise(unicodedata.normalize(f, text))) for f in ("NFC", "NFD")}) == 1


def test_a_hyphen_tells_english_lemmas_apart():
    assert {synset[-1] for synset in lexicon.synsets("take off")} == {"v"}
    assert lexicon.synsets("well known") == lexicon.synsets("well-known") != []


def test_what_is_known_of_a_synset():
    assert lexicon.lemmas(RIVERSIDE, "ita") == ["banchina", "riva"]
    assert lexicon.sense_keys(RIVERSIDE) == ["bank%1:17:01::"]
    assert lexicon.related(RIVERSIDE, "@") == ["09437454-n"]
    assert lexicon.counts[lexicon.known(RIVERSIDE)] == 14
    assert lexicon.index("00003553-s") == lexicon.index("00003553-a") is not None


def test_every_bundled_language_has_words():
    assert lexicon.languages == sorted(BUNDLED)
    assert all(len(lexicon.wordnet(lang).keys) > 1000 for lang in BUNDLED)
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 30e6


def test_language_errors():
    with pytest.raises(LanguageError, match="Unknown language 'italian'"):
        language_code("italian")
    with pytest.raises(LanguageError, match="no wordnet for 'zu'"):
        lexicon.synsets("inja", "zul")


@pytest.mark.parametrize("lang", ["en", "it", "es", "fr"])
def test_function_words_tell_the_language(lang):
    assert guess_language(" ".join(sample_lines(lang)).split()) == lang
    assert guess_language("umuntu ngumuntu ngabantu".split()) is None


@pytest.fixture(scope="module")
def nltk_wordnet():
    """NLTK's reader on OMW 1.4, whichever release this NLTK would choose."""
    from nltk.corpus.reader import CorpusReader, WordNetCorpusReader
    from nltk.corpus.util import LazyCorpusLoader

    omw = LazyCorpusLoader("omw-1.4", CorpusReader, r".*/wn-data-.*\.tab", encoding="utf8")
    reader = LazyCorpusLoader("wordnet", WordNetCorpusReader, omw)
    reader.add_omw()
    return reader


def synset_id(synset):
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


@pytest.mark.nltk_data
def test_english_agrees_with_nltk(nltk_wordnet):
    for name in random.Random(0).sample(sorted(nltk_wordnet.all_lemma_names()), 10_000):
        lemmas = list(dict.fromkeys(synset_id(one.synset()) for one in nltk_wordnet.lemmas(name)))
        assert lexicon.synsets(name) == lemmas, name
        synset = nltk_wordnet.lemmas(name)[0].synset()
        if len(name) % 10 == 0:
            assert {*lexicon.sense_keys(lemmas[0])} == {one.key() for one in synset.lemmas()}
            assert {*lexicon.related(lemmas[0], "@")} == {*map(synset_id, synset.hypernyms())}


@pytest.mark.nltk_data
def test_every_omw_language_agrees_with_nltk(nltk_wordnet):
    codes = {
        file.name[8:11]
        for one in find_corpus("omw-1.4").iterdir()
        if one.is_dir()
        for file in one.iterdir()
        if file.name.endswith(".tab")
    }
    assert len(codes) == 30
    for code in sorted(codes):
        with warnings.catch_warnings(action="ignore"):
            spellings = defaultdict(list)
            for name in sorted(nltk_wordnet.all_lemma_names(lang=code)):
                spellings[lookup_key(normalise(name))].append(name)
            plain = [
                names for key, names in spellings.items() if key.isalpha() and "gap" not in key
            ]
            for names in random.Random(0).sample(plain, min(500, len(plain))):
                found = (one for name in names for one in nltk_wordnet.synsets(name, lang=code))
                expected = {synset_id(synset) for synset in found if synset}
                ours = {synset for name in names for synset in lexicon.synsets(name, code)}
                assert ours == expected, (code, names)


@pytest.mark.nltk_data
def test_the_builder_makes_the_bundled_files(tmp_path):
    build_lexicon(tmp_path)
    built = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert [path.name for path in DATA.iterdir() if built.pop(path.name) != path.read_bytes()] == []
    assert not built


def test_a_word_list_s_rows_in_another_language_are_left_out():
    assert not lexicon.wordnet("es").rows("bankë")
