"""The package works once installed, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from page_actions import ROWS, ROWS_BRIER
from sitebuild.paths import ROOT
from sitebuild.wheels import build_core_wheel


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def wheel(tmp_path):
    return build_core_wheel(tmp_path)


@pytest.fixture
def git_url(tmp_path):
    """A repository of the working tree as it is now, so that uncommitted work is tested too."""
    repository = tmp_path / "repository"
    shutil.copytree(ROOT / "pycore", repository / "pycore")
    shutil.copytree(ROOT / "docs", repository / "docs")
    for name in ["pyproject.toml", "build.py", "README.md", "LICENSE", ".gitignore"]:
        shutil.copy(ROOT / name, repository)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in [["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=Snapshot"]]:
        run(*git, *step, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_brierly_score_runs_from_a_fresh_install(source, request, tmp_path):
    run(sys.executable, "-m", "venv", "fresh", cwd=tmp_path)
    programs = tmp_path / "fresh" / ("Scripts" if os.name == "nt" else "bin")
    run(
        programs / "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        request.getfixturevalue(source),
        cwd=tmp_path,
    )
    (tmp_path / "forecasts.csv").write_text(ROWS)
    report = json.loads(run(programs / "brierly", "score", "forecasts.csv", "--format", "json", cwd=tmp_path))
    assert report["brier"] == pytest.approx(ROWS_BRIER)
    for command in ("serve", "mcp"):
        refusal = subprocess.run([programs / "brierly", command], capture_output=True, text=True, check=False)
        assert (refusal.returncode, 'pip install ".[server]"' in refusal.stderr) == (2, True)


def test_the_wheel_is_typed_and_holds_only_the_core(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"brierly/py.typed", "brierly/format.md"} <= set(names)
    assert [name for name in names if not name.startswith(("brierly/", "brierly-"))] == []
