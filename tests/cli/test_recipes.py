"""Recipes on the command line and in Python, and those that users have stored."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import brierly
from command import run
from twelve import BRIER, written

STORED = Path(__file__).parents[1] / "stored" / "recipe-version-1"
RACES = written("{label},{pct},{happened:D|R}", "race,dem chance,winner")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "may.csv").write_text("race,dem chance,winner\nOhio,40,R\nMaine,70,D")
    (tmp_path / "june.csv").write_text(RACES)
    assert run("score", "may.csv", "--yes", "D", "--save-recipe", "races.json", cwd=tmp_path).returncode == 0
    return tmp_path


@pytest.mark.parametrize("words", [["--recipe", "races.json"], ["races.json"]])
def test_a_saved_recipe_reads_the_next_file(folder, words):
    assert json.loads(run("score", "june.csv", *words, "--format", "json", cwd=folder).stdout)["brier"] == BRIER


def test_python_takes_a_path_or_an_earlier_reports_recipe(folder):
    earlier = brierly.score_file(folder / "may.csv", yes="D").to_dict()["reading"]["recipe"]
    for recipe in (folder / "races.json", str(folder / "races.json"), earlier, json.dumps(earlier)):
        assert brierly.score_file(folder / "june.csv", recipe=recipe).brier == BRIER


def test_a_recipe_replaces_only_a_recipe(folder):
    assert run("score", "june.csv", "--yes", "D", "--save-recipe", "races.json", cwd=folder).returncode == 0
    done = run("score", "may.csv", "--yes", "D", "--save-recipe", "june.csv", cwd=folder)
    assert (done.returncode, "is not a recipe" in done.stderr) == (2, True)
    assert (folder / "june.csv").read_text() == RACES


def test_a_report_is_not_taken_for_the_recipe_inside_it(folder):
    saved = run("score", "june.csv", "--yes", "D", "--format", "json", cwd=folder).stdout
    (folder / "report.json").write_text(saved, "utf-8")
    assert run("score", "may.csv", "--yes", "D", "--save-recipe", "report.json", cwd=folder).returncode == 2
    assert (folder / "report.json").read_text("utf-8") == saved


WITH_NO_DETECTOR = """
import sys
for package in ("brierly.reading.detect", "brierly.reading.doubts"):
    sys.modules[package] = None  # Importing it, or anything in it, now fails.
from pathlib import Path
from brierly.operations.analyse import analyse
print(analyse({path.name: path.read_bytes() for path in Path().iterdir()}, {}).to_dict()["brier"])
"""


def test_without_a_recipe_the_detectors_are_needed(tmp_path):
    (tmp_path / "mine.csv").write_text("0.7,1")
    done = subprocess.run([sys.executable, "-c", WITH_NO_DETECTOR], cwd=tmp_path, capture_output=True, text=True)
    assert "brierly.reading.detect" in done.stderr


@pytest.mark.parametrize(
    ("name", "brier"),
    [
        ("tournament", (0.09 + 0.04 + 0.16 + 0.01) / 4),
        ("matches", (0.25 + 0.09 + 0.04) / 6 + (0.25 + 0.04 + 0.49) / 6),
        ("list", (0.09 + 0.04) / 2),
        ("form", (0.09 + 0.04 + 0.16 + 0.01) / 4),
        ("tally", (3 * 0.16 + 2 * 0.36 + 4 * 0.01) / 9),
    ],
)
def test_a_stored_recipe_is_applied_with_no_detector_imported(name, brier):
    printed = subprocess.check_output([sys.executable, "-c", WITH_NO_DETECTOR], cwd=STORED / name, text=True)
    assert float(printed) == pytest.approx(brier)


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def test_a_stored_recipe_opens_whole(folder):
    result = brierly.score_file(sorted(folder.iterdir())).to_dict()
    assert result["doubts"] == []
    assert result["reading"]["recipe"] == json.loads((folder / "recipe.json").read_text("utf-8"))
