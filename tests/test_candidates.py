import pytest
from spacy.tokens import Doc

from spacy_msi.lexicon import load_lexicon
from spacy_msi.lexicon.words import look_up

from .helpers import RIVERSIDE, annotation, pipeline, tagged

lexicon = load_lexicon()


def targets(doc):
    return [
        token._.sense_lemma
        for token in doc
        if token._.synset_candidates and token._.sense_tokens[0] == token
    ]


CASES = {
    "no helium": ("en", "He is in it.", []),
    "multiwords": ("en", "The plane took off with hot dogs.", ["plane", "take off", "hot dog"]),
    "hyphen": ("en", "a well-known fact", ["well-known", "fact"]),
    "dash": ("en", "so hot - - dogs pant", ["so", "hot", "dog", "pant"]),
    "literal phrase": ("en", "They swim in cold water.", ["swim", "cold", "water"]),
    "no phrase across sentences": ("en", "It was hot. Dogs barked.", ["hot", "dog", "bark"]),
    "auxiliaries as content": ("en", "I have a can, and I can swim.", ["have", "can", "swim"]),
    "acronym": ("en", "the US told us", ["US", "tell"]),
    "italian": ("it", "Le case degli Stati Uniti", ["casa", "Stati Uniti"]),
    "rare italian form": ("it", "Si sedette.", ["sedere"]),
    "german compound": ("de", "Die Klimakonferenzen", ["Klimakonferenz"]),
    "japanese": ("ja", "予備選挙に同意した。", ["予備選挙", "同意する"]),
    "chinese characters": ("zh", "科学家的海洋", ["科学家", "海洋"]),
}


@pytest.mark.parametrize(("lang", "text", "expected"), CASES.values(), ids=CASES)
def test_untagged_text(lang, text, expected):
    found = targets(pipeline("candidates", lang=lang)(text))
    assert [*map(str.lower, found)] == [*map(str.lower, expected)]


def test_a_tag_narrows_the_candidates_and_a_wrong_one_leaves_some():
    nlp = pipeline("candidates")
    doc = nlp(tagged(nlp, "banks/NOUN/bank potato/ADJ/potato is/AUX/be"))
    assert list(doc[0]._.synset_candidates) == lexicon.synsets("bank", pos="n")
    assert list(doc[1]._.synset_candidates) == lexicon.synsets("potato")
    assert doc[2]._.synset_candidates == ()


def test_tokenised_japanese_needs_no_lemmatiser():
    assert [look_up(lexicon, "ja", form).lemma for form in ("食べ", "走っ")] == ["食べる", "走る"]


def test_lemmas_are_filled_in_and_never_replaced():
    nlp = pipeline("candidates")
    doc = nlp(tagged(nlp, "Mice were agents/NOUN geese//Goosey"))
    assert [token.lemma_ for token in doc] == ["mouse", "be", "agent", "Goosey"]


def test_a_parsed_particle_joins_its_verb():
    nlp = pipeline("candidates")
    words, deps = "She took her coat off".split(), ["nsubj", "ROOT", "poss", "dobj", "prt"]
    doc = nlp(Doc(nlp.vocab, words=words, heads=[1, 1, 3, 1, 1], deps=deps))
    assert [token.text for token in doc[4]._.sense_tokens] == ["took", "off"]
    assert targets(doc) == ["take off", "coat"]


def test_its_settings_reach_the_disambiguator():
    nlp = pipeline("candidates", multiwords=False)
    nlp.add_pipe("msi_disambiguator")
    assert [len(token._.sense_tokens) for token in nlp("hot dog")] == [1, 1]


def test_the_disambiguator_alone_finds_the_same(nlp):
    text = "I have a can of well-known hot dogs, and the plane took off."
    assert annotation(pipeline("candidates", "disambiguator")(text)) == annotation(nlp(text))


def test_a_user_may_choose_the_candidates(nlp):
    doc = nlp.make_doc("The bank refused a loan.")
    doc[1]._.synset_candidates = [RIVERSIDE]
    assert nlp(doc)[1]._.sense == RIVERSIDE


@pytest.mark.parametrize(
    ("text", "has_sense"),
    [
        ("this is a text", True),
        ("it is a dog", True),
        ("this is going well", False),
        ("Is the man coming?", False),
    ],
)
def test_an_untagged_be_is_a_main_verb_before_a_determiner(nlp, text, has_sense):
    (verb,) = (token for token in nlp(text) if token.lower_ == "is")
    assert verb._.sense.endswith("-v") == has_sense
