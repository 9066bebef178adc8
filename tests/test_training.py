import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Example

from .helpers import LENDER, RIVERSIDE, ROOT, SAMPLE, pipeline, read_jsonl, translated

FLIGHT = "00169305-n"


def example(nlp, text, at, sense):
    reference = nlp.make_doc(text)
    reference[at]._.gold_senses = [sense]
    return Example(nlp.make_doc(text), reference)


@pytest.mark.parametrize("method", ["joint", "msi", "mfs"])
def test_a_tagged_corpus_teaches_frequencies_and_new_words(method, tmp_path):
    nlp = pipeline("disambiguator", lang="it", method=method)
    corpus = [example(nlp, "la virata", 1, FLIGHT), example(nlp, "lo sblocchio", 1, LENDER)] * 30
    assert nlp.evaluate(corpus)["sense_r"] <= 0.5
    nlp.initialize(lambda: corpus)
    nlp.to_disk(tmp_path)
    scores = spacy.load(tmp_path).evaluate(corpus)
    assert scores["sense_f"] == scores["sense_per_language"]["it"]["f1"] == 1


def test_updates_lower_the_loss_and_leave_other_pipelines_alone(nlp):
    trained = pipeline("disambiguator")
    corpus = [example(trained, "The bank was steep.", 1, FLIGHT)] * 8
    before = nlp("The bank was steep.")[1]._.sense_confidence
    losses = [trained.update(corpus)["msi_disambiguator"] for _ in range(15)]
    assert losses[-1] < losses[0]
    copy = pipeline("disambiguator").from_bytes(trained.to_bytes())
    confidences = [one("The bank was steep.")[1]._.sense_confidence for one in (copy, trained, nlp)]
    assert confidences[0] == confidences[1] != confidences[2] == before


def test_an_update_does_not_find_its_answers_among_the_counts():
    fresh, counted = pipeline("disambiguator"), pipeline("disambiguator")
    corpus = [example(fresh, "The bank was too steep.", 1, FLIGHT)]
    counted.initialize(lambda: corpus)
    assert counted.get_pipe("msi_disambiguator").frequencies.counts
    assert counted.update(corpus) == fresh.update(corpus)


def test_untagged_parallel_text_teaches_frequencies():
    nlp = pipeline("disambiguator", method="mfs")
    learner = pipeline("disambiguator")
    docs = [translated(learner, "The bank is closed.", it="La banca è chiusa.")] * 20
    learner.initialize(lambda: [Example(doc, doc) for doc in docs])
    assert nlp("the bank")[1]._.sense == RIVERSIDE
    assert nlp.from_bytes(learner.to_bytes(exclude=["config.cfg"]))("the bank")[1]._.sense == LENDER


def test_the_untagged_config_and_save_learn_the_same(cli, pair):
    config = spacy.util.load_config(
        ROOT / "configs" / "untagged.cfg", {"paths.train": ",".join(pair)}
    )
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    cli("annotate", *pair, "-o", "out.jsonl", "--save", "saved")
    counts = [
        one.get_pipe("msi_disambiguator").frequencies.counts for one in (nlp, spacy.load("saved"))
    ]
    assert counts[0].keys() == counts[1].keys() >= {"en bank", "it riva"}
    cli("annotate", "a.en", "-o", "out.jsonl", "--load", "saved")
    assert read_jsonl("out.jsonl")[2]["tokens"][1]["sense"] == LENDER


def test_spacy_train(tmp_path):
    overrides = {"paths.train": str(SAMPLE), "paths.dev": str(SAMPLE), "training.max_steps": 10}
    train(ROOT / "configs" / "train.cfg", tmp_path, overrides=overrides)
    scores = spacy.load(tmp_path / "model-best").meta["performance"]
    read = spacy.registry.readers.get("spacy_msi.Corpus.v1")(str(SAMPLE))
    untrained = pipeline("disambiguator")
    assert scores["sense_f"] > untrained.evaluate(list(read(untrained)))["sense_f"] > 0.7
    assert sorted(scores["sense_per_language"]) == ["en", "es", "fr", "it"]
