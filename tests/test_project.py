import json
import shutil
import subprocess
import sys

from .helpers import ROOT, SAMPLE


def test_evaluate_in_a_fresh_copy_and_on_a_folder(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    (tmp_path / "my gold").mkdir()
    for name in ("one.xml", "two.xml"):
        shutil.copy(SAMPLE, tmp_path / "my gold" / name)
    for more, count in (([], 12), ([".", "--vars.gold=my gold"], 24)):
        command = [sys.executable, "-m", "spacy", "project", "run", "evaluate", *more]
        assert "vs_mfs" in subprocess.check_output(command, cwd=tmp_path, text=True)
        assert (
            len(json.loads((tmp_path / "metrics" / "scores.json").read_text())["senses"]) == count
        )
    assert (tmp_path / "output" / "annotated.xml").read_text("utf-8").count("<Document ") == 8


def test_the_training_workflow(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for name in ("assets", "configs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "training"], cwd=tmp_path, check=True
    )
    rows = json.loads((tmp_path / "metrics" / "trained.json").read_text())["senses"]
    assert all(row["f1"] > 90 for row in rows if row["method"] == "joint")
