import numpy as np
import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st

from spacy_msi.errors import LanguageError, MsiError
from spacy_msi.memo import Memo
from spacy_msi.pipeline import pieces
from spacy_msi.senses import Ranking

from .helpers import (
    LENDER,
    RIVERSIDE,
    annotation,
    pipeline,
    sample_docs,
    sample_lines,
    tagged,
    translated,
)

RIDGE, BUILDING, PIGGY_BANK, FLIGHT = "09213434-n", "02787772-n", "04139859-n", "00169305-n"
DOG = "02084071-n"
# The candidates of each word linked to "bank". SemCor has its first four senses, and neither of
# the last three named above.
INTERSECTIONS = {
    "one left": ([[LENDER, DOG]], LENDER, "disambiguated_by_msi"),
    "progressive": ([[LENDER, RIDGE], [RIVERSIDE, RIDGE]], RIDGE, "disambiguated_by_msi"),
    "skips an empty overlap": ([[DOG], [LENDER]], LENDER, "disambiguated_by_msi"),
    "earlier language wins": ([[RIDGE], [LENDER]], RIDGE, "disambiguated_by_msi"),
    "one attested": ([[RIDGE, FLIGHT]], RIDGE, "mfs_in_overlap"),
    "several attested": ([[RIDGE, LENDER, FLIGHT]], LENDER, "rmfs_within_overlap"),
    "none attested": ([[PIGGY_BANK, FLIGHT]], RIVERSIDE, "mfs"),
    "nothing shared": ([[DOG]], RIVERSIDE, "mfs"),
    "no translation": ([], RIVERSIDE, "mfs"),
}


@pytest.mark.parametrize(("linked", "sense", "outcome"), INTERSECTIONS.values(), ids=INTERSECTIONS)
def test_msi_follows_the_thesis(linked, sense, outcome):
    nlp = pipeline("disambiguator", method="msi")
    doc, others = tagged(nlp, "bank/NOUN/bank"), {}
    for lang, candidates in zip(("it", "es"), linked, strict=False):
        others[lang] = tagged(nlp, "parola/NOUN/parola")
        others[lang][0]._.synset_candidates = candidates
    doc._.translations = others
    doc._.word_links = {lang: [(0, 0)] for lang in others}
    token = nlp(doc)[0]
    assert (token._.sense, token._.sense_outcome) == (sense, outcome)


def test_msi_draws_by_seed_where_nothing_has_counts():
    def draw(seed):
        nlp = pipeline("disambiguator", lang="it", method="msi", options={"seed": seed})
        doc = tagged(nlp, "banca/NOUN/banca xyzzy/NOUN/xyzzy")
        doc[0]._.synset_candidates = [PIGGY_BANK, FLIGHT]
        assert [token._.sense_outcome for token in nlp(doc)] == ["random_in_overlap", "no_sense"]
        return doc[0]._.sense

    draws = [draw(seed) for seed in range(8)]
    assert set(draws) == {PIGGY_BANK, FLIGHT}
    assert draws == [draw(seed) for seed in range(8)]


def test_mfs_ignores_translations():
    nlp = pipeline("disambiguator", method="mfs")
    assert nlp(translated(nlp, "the bank", it="la banca"))[1]._.sense == RIVERSIDE


@pytest.mark.parametrize(
    ("italian", "senses"), [("riva", {RIVERSIDE}), ("banca", {LENDER, BUILDING})]
)
def test_joint_follows_the_translation(nlp, italian, senses):
    doc = nlp(translated(nlp, "He saw the bank.", it=f"Vide la {italian}."))
    assert doc[3]._.sense in senses
    assert doc._.translations["it"][2]._.sense in senses
    assert doc[3]._.sense in doc[3]._.synset_candidates


def test_joint_reads_the_context_without_a_translation(nlp):
    assert nlp("The bank raised interest on loans and mortgages.")[1]._.sense == LENDER
    assert nlp("We fished from the muddy bank of the river.")[5]._.sense == RIVERSIDE


def test_a_word_may_take_a_sense_that_only_its_translation_has(nlp):
    doc = nlp(translated(nlp, "The dog sleeps.", it="Il bauzotto dorme."))
    word = doc._.translations["it"][1]
    assert (word._.sense, word._.sense_listed, doc[1]._.sense_listed) == (DOG, False, True)


def test_an_unlinked_word_hears_the_translated_sentence(nlp):
    def probability(italian):
        doc = translated(nlp, "He saw the bank.", it=italian)
        doc._.word_links = {"it": []}
        candidates = nlp.get_pipe("msi_disambiguator").explain(doc[3]).candidates
        return next(one.probability for one in candidates if one.synset == RIVERSIDE)

    assert probability("Vide la riva.") > probability("Vide la banca.") + 0.03


def test_min_confidence_abstains(nlp):
    sure = pipeline("disambiguator", min_confidence=0.8)
    text = "The fisherman made a run for the line."
    for all_, some in zip(nlp(text), sure(text), strict=True):
        assert some._.sense == all_._.sense * (all_._.sense_confidence >= 0.8)
    assert {token._.sense_outcome for token in sure(text)} == {"", "joint", "abstained"}


@pytest.mark.parametrize("method", ["joint", "msi", "mfs", "projection", "syntagrank", "eurosense"])
def test_no_result_depends_on_the_batch_or_an_earlier_run(method):
    nlp = pipeline("disambiguator", method=method)
    alone = [nlp(doc) for doc in sample_docs(nlp, "it", "es", "fr")]
    expected = [annotation(doc) for doc in alone]
    for size in (3, 100):
        docs = nlp.pipe(sample_docs(nlp, "it", "es", "fr"), batch_size=size)
        assert [annotation(doc) for doc in docs] == expected
    assert [annotation(doc) for doc in nlp.pipe(alone)] == expected


def test_short_long_and_translated_docs_share_a_batch(nlp):
    def docs():
        lines = sample_lines("en")
        return [*map(nlp.make_doc, [*lines, " ".join(lines), ""]), *sample_docs(nlp, "it")]

    alone = [annotation(nlp(doc)) for doc in docs()]
    assert [annotation(doc) for doc in nlp.pipe(docs())] == alone


def test_a_full_memo_forgets_and_still_answers(monkeypatch):
    monkeypatch.setattr("spacy_msi.memo.CACHED_WORDS", 2)
    memo, asked = Memo(), []

    def doubled(new):
        asked.append("".join(new))
        return [2 * key for key in new]

    for keys in ("aba", "bc", "ca", "cd"):
        assert memo.get(keys, doubled) == [2 * key for key in keys]
    assert asked == ["ab", "c", "cd"]


@pytest.mark.parametrize("method", ["joint", "msi", "mfs", "projection", "syntagrank", "eurosense"])
@pytest.mark.parametrize("text", ["", " ", "\n\n", "?!", "of the", "xyzzy"])
def test_texts_without_senses(method, text):
    nlp = pipeline("candidates", "aligner", "disambiguator", method=method)
    for doc in (nlp.make_doc(text), translated(nlp, text, it=""), translated(nlp, text, it="cane")):
        assert not any(token._.sense for token in nlp(doc))


def test_an_explanation_adds_up(nlp):
    doc = nlp(translated(nlp, "He sat on the bank.", it="Si sedette sulla riva."))
    explanation = nlp.get_pipe("msi_disambiguator").explain(doc[4])
    first, second = explanation.candidates[:2]
    assert (first.synset, first.probability) == (doc[4]._.sense, doc[4]._.sense_confidence)
    assert (first.shared_by, explanation.translations) == (["it"], {"it": "riva"})
    gap = sum(first.evidence.values()) - sum(second.evidence.values())
    assert gap == pytest.approx(np.log(first.probability / second.probability), abs=0.02)
    with pytest.raises(MsiError, match="no content word"):
        nlp.get_pipe("msi_disambiguator").explain(doc[0])


def test_a_user_can_register_a_method():
    @spacy.registry.msi_methods.register("last")
    class Last:
        uses_links = False

        def __call__(self, problem):
            options = problem.options
            outcome = np.full(options.size, "last")
            return Ranking(options, options.prior, options.starts[1:] - 1, outcome)

    token = pipeline("disambiguator", method="last")("dog")[0]
    assert token._.sense == token._.synset_candidates[-1] != DOG


def test_bad_settings_are_refused():
    with pytest.raises(MsiError, match=r"Unknown method 'lesk'.*joint"):
        pipeline("disambiguator", method="lesk")
    with pytest.raises(MsiError, match=r"options: .*seed"):
        pipeline("disambiguator", method="msi", options={"sead": 1})
    with pytest.raises(LanguageError, match="no wordnet for 'yo'"):
        pipeline("disambiguator", lang="yo")("aja")


def test_a_long_document_goes_in_pieces_with_its_translations(monkeypatch):
    nlp = pipeline("disambiguator", method="msi")

    def senses():
        texts = {lang: " ".join(sample_lines(lang) * 3) for lang in ("en", "it", "es")}
        doc = nlp(translated(nlp, texts.pop("en"), **texts))
        sides = [doc, *doc._.translations.values()]
        return [
            (one.lemma_, one._.synset_candidates, one._.sense_outcome)
            for side in sides
            for one in side
        ]

    whole, sizes = senses(), []
    method = nlp.get_pipe("msi_disambiguator").method
    run = type(method).__call__
    monkeypatch.setattr(pieces, "PIECE_TOKENS", 200)
    monkeypatch.setattr(
        type(method),
        "__call__",
        lambda self, problem: sizes.append(len(problem.text.tokens)) or run(self, problem),
    )
    assert [one[1:] for one in senses()] == [one[1:] for one in whole]
    assert len(sizes) > 5 and max(sizes) < 250


ODD_TEXTS = st.lists(
    st.sampled_from([*'".)!,-', *"the a is has hot dog bank took off".split()]), max_size=7
).map(" ".join)


@given(st.lists(st.tuples(ODD_TEXTS, ODD_TEXTS), min_size=2, max_size=4))
@example(
    [("It left .", "It left ."), ('" Bank is on its way , " he said .', '" Bank is on its way')]
)
def test_a_doc_hears_nothing_of_how_its_neighbours_begin_and_end(nlp, texts):
    def docs():
        return [translated(nlp, text, it=other) for text, other in texts]

    assert [*map(annotation, nlp.pipe(docs()))] == [*map(annotation, map(nlp, docs()))]
