import multiprocessing
import os
import signal
import socket
import sys
from pathlib import Path

import pytest
import spacy

from spacy_msi.errors import MsiError
from spacy_msi.formats import Options, Part
from spacy_msi.jobs import Job, processes, spool
from spacy_msi.jobs.store import Store
from spacy_msi.lexicon import load_lexicon

from .helpers import pipeline, sample_lines

linux = pytest.mark.skipif(sys.platform != "linux", reason="forks, and sends signals")

# A method that does as the file "fault" says, once, when it meets the fourth document.
FAULTY = """
import os, signal
from pathlib import Path
from spacy_msi.errors import MsiError
from spacy_msi.registry import methods

@methods.register("faulty")
def make():
    method, fault = methods.get("msi")(), Path({fault!r})

    class Faulty:
        uses_links = True

        def __call__(self, problem):
            if fault.exists() and any(word.form == "3" for word in problem.text.words):
                what = fault.read_text()
                if what != "every worker":
                    fault.unlink()
                if what == "bad input":
                    raise MsiError("Bad input.")
                if what == "interrupt":
                    raise KeyboardInterrupt
                os.kill(os.getppid() if what == "parent" else os.getpid(), signal.SIGKILL)
            return method(problem)

    return Faulty()
"""


@pytest.fixture(autouse=True)
def corpus(cli, monkeypatch, tmp_path):
    """Six documents in a folder, each a batch of its own."""
    monkeypatch.setattr(spool, "BATCH_CHARACTERS", 1)
    # Threads that other tests leave behind would make each worker import spaCy anew.
    monkeypatch.setattr(processes, "_can_fork", lambda: sys.platform == "linux")
    Path("in").mkdir()
    for number in range(6):
        for lang in ("en", "it"):
            lines = [*sample_lines(lang)[2 * number :][:6], str(number)]
            Path(f"in/{number}.{lang}").write_text("\n".join(lines), "utf-8")
    Path("code.py").write_text(FAULTY.format(fault=str(tmp_path / "fault")))


def run(output="out.xml", fault=None, config=(), **settings):
    if fault:
        Path("fault").write_text(fault)
    job = Job(["in"], output, code="code.py", **settings)
    return job.run(pipeline("disambiguator", method="faulty", **dict(config)))


def is_like_a_plain_run():
    run("plain/out.xml")
    hidden = [*Path().glob(".*")]
    return Path("out.xml").read_bytes() == Path("plain/out.xml").read_bytes() and not hidden


def interrupt(**settings):
    with pytest.raises(KeyboardInterrupt):
        run(fault="interrupt", **settings)


@pytest.mark.parametrize(
    "command",
    ["annotate -o {}/a.jsonl.gz", "align -o {}/a.pharaoh", "convert --documents -o {}/a.xml"],
)
def test_the_number_of_jobs_changes_no_byte(cli, command):
    summaries = [cli(*command.format(n).split(), "in", "--jobs", n).err for n in (1, 3)]
    one, other = (path.read_bytes() for path in Path().glob("[13]/*"))
    assert one == other
    assert summaries[0].splitlines()[:-1] == summaries[1].splitlines()[:-1]
    assert "en: 42 sentences" in summaries[0]


def test_workers_save_the_same_pipeline(cli):
    for jobs in "12":
        cli("annotate", "in", "-o", "out.jsonl", "--jobs", jobs, "--save", jobs)
    one, two = (spacy.load(name).get_pipe("msi_disambiguator") for name in "12")
    assert one.to_bytes() == two.to_bytes()
    assert one.frequencies.counts["it banca"] and one.aligner.words.statistics["en", "it"].size


@linux
def test_a_cluster_that_loses_a_worker_gives_the_same_bytes():
    from distributed import LocalCluster

    address = {"host": "127.0.0.1", "dashboard_address": None}
    settings = {
        "worker_dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=2, **address, **settings) as cluster:
        run(fault="worker", scheduler=cluster.scheduler_address)
    assert not Path("fault").exists()
    assert is_like_a_plain_run()


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    monkeypatch.setattr("spacy_msi.jobs.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert "dask scheduler" in cli.error("convert", "in", "-o", "a.xml", "--scheduler", address)


@linux
def test_the_other_workers_make_up_for_a_lost_one(monkeypatch):
    monkeypatch.setattr(processes, "_can_fork", lambda: False)  # as on macOS and Windows
    assert "1 of 2 workers were killed" in run(fault="worker", jobs=2).notes[-1]
    assert is_like_a_plain_run()


@linux
def test_a_run_goes_on_after_it_has_lost_every_worker():
    with pytest.raises(MsiError, match=r"fewer --jobs.*goes on"):
        run(fault="every worker", jobs=2)
    Path("fault").unlink()
    assert run().reused >= 2
    assert is_like_a_plain_run()


@linux
def test_a_killed_run_keeps_the_old_output_and_goes_on():
    Path("out.xml").write_text("old")
    process = multiprocessing.get_context("fork").Process(target=run, args=("out.xml", "self"))
    process.start()
    process.join()
    assert (process.exitcode, Path("out.xml").read_text()) == (-signal.SIGKILL, "old")
    assert run(jobs=2).reused == 3
    assert is_like_a_plain_run()


@linux
def test_workers_end_with_a_killed_run():
    # They inherit the pipe, so it closes only when the last of them has gone.
    reader, writer = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(
        target=run, kwargs={"fault": "parent", "jobs": 2}
    )
    process.start()
    writer.close()
    assert reader.poll(60)
    process.join()
    assert (process.exitcode, Path("out.xml").exists()) == (-signal.SIGKILL, False)


@linux
def test_a_run_goes_on_after_the_disk_was_full():
    import resource

    run()
    size, limits = Path("out.xml").stat().st_size, resource.getrlimit(resource.RLIMIT_FSIZE)
    Path("out.xml").unlink()
    resource.setrlimit(resource.RLIMIT_FSIZE, (size - 1, limits[1]))
    try:
        with pytest.raises(MsiError, match=r"Cannot write out\.xml: File too large.*goes on"):
            run()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not Path("out.xml").exists()
    assert run().reused > 3
    assert is_like_a_plain_run()


def test_a_torn_part_is_made_again():
    interrupt()
    [part] = Path(".out.xml.work").glob("*finish.1")
    part.write_bytes(part.read_bytes()[:-1])
    assert run().reused == 2
    assert is_like_a_plain_run()


def edit(name, old, new):
    """Neither the size nor the date shows it."""
    path = Path(name)
    before = path.stat()
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return {}


CHANGES = {
    "a later input": lambda: edit("in/5.it", "5", "7"),
    "the code": lambda: edit("code.py", "Bad", "Sad"),
    "a file that a setting names": lambda: edit("own.tab", "sponda", "sponde"),
    "a setting of the component": lambda: {"config": {"wordnets": ["replace:it=own.tab"], "min_confidence": 0.5}},
    "a setting of the reader": lambda: {"options": Options(tokenized=True)},
    "the sample": lambda: {"sample": 0},
    "the names of the senses": lambda: {"sense_ids": "key"},
}  # fmt: skip


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_nothing_is_reused_after_a_change(change):
    Path("own.tab").write_text("09213565-n\tita:lemma\tsponda\n")
    settings = {"config": {"wordnets": ["replace:it=own.tab"]}}
    interrupt(**settings)
    assert run(**settings | change()).reused == 0


def test_nor_after_an_attribute_was_set():
    interrupt()
    nlp = pipeline("disambiguator", method="faulty")
    nlp.get_pipe("msi_disambiguator").aligner.words.threshold = 0.9
    assert Job(["in"], "out.xml", code="code.py").run(nlp).reused == 0


def test_a_job_takes_one_component():
    with pytest.raises(MsiError, match="one msi_disambiguator"):
        Job(["in"], "out.xml").run(pipeline("candidates", "aligner"))


def test_a_mistyped_command_does_not_cost_the_finished_parts():
    interrupt()
    with pytest.raises(MsiError, match="lines"):
        run(links=["code.py"], options=Options(tokenized=True))
    assert run().reused == 3


@pytest.mark.parametrize("jobs", [1, 2])
def test_bad_input_in_a_late_part_leaves_nothing(jobs):
    with pytest.raises(MsiError, match="Bad input"):
        run(fault="bad input", jobs=jobs)
    assert sorted(path.name for path in Path().iterdir()) == ["code.py", "in"]


@linux
def test_two_runs_cannot_share_an_output():
    store = Store(Path(".out.xml.work"))
    with (
        multiprocessing.get_context("fork").Pool(1) as pool,
        pytest.raises(MsiError, match="Another run"),
    ):
        pool.apply(run)
    store.close(keep=False)


NAMED_FILES = {
    "annotate in --wordnet it=own.tsv -o own.tsv": "09213565-n\tita:lemma\tsponda\n",
    "align in --wordnet own.tsv -o own.tsv": "09213565-n\tita:lemma\tsponda\n",
    "annotate in --syntagnet own.it.txt -o own.txt": "09213565n\t09411430n\tbank\tn\triver\tn\n",
    "convert in --code own.tsv -o own.tsv": "",
}


@pytest.mark.parametrize(("command", "content"), NAMED_FILES.items(), ids=NAMED_FILES)
def test_no_output_replaces_a_file_that_an_option_names(cli, command, content):
    Path(command.split()[3].removeprefix("it=")).write_text(content)
    assert "would overwrite an input" in cli.error(*command.split())


def test_a_linked_work_folder_is_not_emptied(cli):
    Path(".out.xml.work").symlink_to("in")
    assert "is a link" in cli.error("convert", "in", "-o", "out.xml")


@pytest.mark.parametrize("folder", ["faulty", "en"])
def test_a_run_goes_on_in_a_folder_that_is_named_like_a_setting(folder):
    Path("code.py").write_text(Path("code.py").read_text().replace("make()", "make(side='')"))
    settings = {"output": f"{folder}/out.xml", "config": {"options": {"side": "en"}}}
    interrupt(**settings)
    assert run(**settings).reused == 3


def test_nothing_is_reused_after_the_lexicon_has_changed():
    Path("lexicon").mkdir()
    for path in load_lexicon().folder.iterdir():
        Path("lexicon", path.name).symlink_to(path)
    interrupt(config={"lexicon": "lexicon"})
    Path("lexicon/ja.npz").unlink()
    assert run(config={"lexicon": "lexicon"}).reused == 0


def test_a_failed_run_leaves_no_new_folder(cli):
    assert "unequal" in cli.error("convert", "in/0.en", "it=code.py", "-o", "new/er/out.xml")
    assert not Path("new").exists()


@linux
def test_outputs_with_odd_names(cli):
    cli("convert", "in", "-o", name := f"{'é' * 125}.xml")
    assert Path(name).is_file()
    Path("loop.xml").symlink_to("loop.xml")
    assert "loop.xml" in cli.error("convert", "in", "-o", "loop.xml")


@pytest.mark.parametrize("save", ["new", "new/out.xml/model", "code.py/model", "in"])
def test_a_place_where_nothing_can_be_saved_is_refused_before_the_run(cli, save):
    assert "--save" in cli.error("align", "in", "-o", "new/out.xml", "--save", save)


@linux
def test_text_from_pipes_arrives_whole(cli):
    ends = {lang: os.pipe() for lang in ("en", "it")}
    for lang, (_, writer) in ends.items():
        os.write(writer, Path(f"in/0.{lang}").read_bytes())
        os.close(writer)
    cli("convert", *(f"{lang}=/dev/fd/{fd}" for lang, (fd, _) in ends.items()), "-o", "out.txt")
    for lang, (reader, _) in ends.items():
        os.close(reader)
        assert Path(f"out.{lang}.txt").read_text() == Path(f"in/0.{lang}").read_text() + "\n"


@linux
@pytest.mark.parametrize(
    "command", ["pipe -o out.xml", "pipe.jsonl -o out.xml", "in -o pipe.jsonl"]
)
def test_a_pipe_that_would_be_read_twice_or_replaced_is_refused(cli, command):
    os.mkfifo("pipe")
    os.mkfifo("pipe.jsonl")
    assert "is a pipe" in cli.error("convert", *command.split())


def test_a_small_input_starts_no_workers(cli, pair, monkeypatch):
    monkeypatch.setattr(processes.Processes, "__init__", None)
    assert "en: 3 sentences" in cli("annotate", *pair, "-o", "out.xml", "--jobs", 4).err
    assert processes.default_jobs(3, 2) == 1


@pytest.mark.parametrize(("method", "jobs"), [("joint", [2]), ("faulty", [])])
def test_an_installed_torch_holds_back_only_a_method_that_may_use_it(
    cli, monkeypatch, method, jobs
):
    started, start = [], processes.Processes.__init__
    monkeypatch.setitem(sys.modules, "torch", sys.modules.get("torch", os))
    monkeypatch.setattr("spacy_msi.jobs.job.default_jobs", lambda *_: 2)
    monkeypatch.setattr(
        processes.Processes,
        "__init__",
        lambda self, count, *rest: started.append(count) or start(self, count, *rest),
    )
    Path("own.py").write_text(FAULTY.format(fault="no fault"))
    cli("annotate", "in", "-o", "out.xml", "-m", method, "--code", "own.py")
    assert started == jobs


SAMPLES = {
    "a small corpus, whole": (2, "it", None, 2),
    "an eighth of a larger one": (80, "it", None, 10),
    "a bounded part of a huge one": (5000, "it", None, 25),
    "all, without a wordnet": (20, "zu", None, 20),
    "as asked": (80, "it", 800_000, 20),
    "none": (80, "it", 0, 0),
}


@pytest.mark.parametrize(("count", "lang", "words", "expected"), SAMPLES.values(), ids=SAMPLES)
def test_the_sample(count, lang, words, expected):
    with Path("spool").open("w+b") as file:
        batches = spool.Spool(file, [Part(dict, ("en", lang), 480_000)] * count)
    sample = batches.sample(words, ["en", "it"])
    assert sample == [at * count // expected for at in range(expected)]


def test_the_sample_misses_no_language():
    parts = [Part(dict, ("en", "fr" if at == 7 else "it"), 480_000) for at in range(16)]
    with Path("spool").open("w+b") as file:
        assert spool.Spool(file, parts).sample(None, ["en", "fr", "it"]) == [0, 7, 8]
