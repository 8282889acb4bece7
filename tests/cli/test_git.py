"""A team's file in a real git repository, behind the hook that .pre-commit-hooks.yaml describes."""

import json
import re
import shlex
import subprocess

import pytest

import brierly
from command import BRIERLY, run
from predictions_samples import FILE, RESOLVED, TODAY
from sitebuild.paths import ROOT

HOOK = (ROOT / ".pre-commit-hooks.yaml").read_text()
ONA, BRAM = "- 2026-05-02 · ona · 70%\n", "- 2026-05-04 · bram · 40%\n"


class Repository:
    def __init__(self, folder):
        self.folder, self.file = folder, folder / "team" / "PREDICTIONS.md"
        self.file.parent.mkdir()
        assert self.git("init", "--initial-branch", "main").returncode == 0
        program, *words = re.search("entry: (.*)", HOOK)[1].split()
        assert program == "brierly" and re.search(re.search("files: (.*)", HOOK)[1], "team/PREDICTIONS.md")
        hook = folder / ".git" / "hooks" / "pre-commit"
        hook.write_text(f"#!/bin/sh\nexec {shlex.join([*BRIERLY, *words, 'team/PREDICTIONS.md'])}\n")
        hook.chmod(0o755)

    def git(self, *words):
        settings = [
            "user.name=Test",
            "user.email=test@example.com",
            "commit.gpgsign=false",
            "core.hooksPath=.git/hooks",
        ]
        command = ["git", *(word for one in settings for word in ("-c", one)), *words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def commit(self, text=None):
        """Returns the codes of the errors with which the hook stopped the commit."""
        if text is not None:
            self.file.write_text(text, encoding="utf-8")
        self.git("add", ".")
        done = self.git("commit", "--message", "A change")
        codes = re.findall(r": error: .* \[(.*)\]", done.stdout + done.stderr)
        assert bool(done.returncode) == bool(codes), done.stderr
        return codes


def updated(text, day):
    return text.replace("updated: 2026-05-01", f"updated: 2026-05-0{day}")


def test_the_hook_stops_a_conflict_and_a_rewritten_forecast_and_passes_honest_edits(tmp_path):
    team = Repository(tmp_path)
    assert team.commit(FILE) == []
    team.git("switch", "--create", "ona")
    assert team.commit(updated(FILE, 2) + ONA) == []
    team.git("switch", "main")
    assert team.commit(updated(FILE, 4) + BRAM) == []

    assert team.git("merge", "ona").returncode == 1
    assert team.commit() == ["conflict-markers"] * 2
    assert team.commit(updated(FILE, 4) + BRAM) == ["rewritten-history"], "Ona's forecast was dropped"
    merged = updated(FILE, 4) + ONA + BRAM
    assert team.commit(merged) == [], "Ona's forecast is older than main's update, but is not new"

    assert team.commit(merged.replace("70%", "99%")) == ["rewritten-history"]
    assert team.commit(merged.replace("status: open", "status: resolved\n- outcome: yes")) == []
    assert team.git("rev-list", "--count", "HEAD").stdout == "5\n"

    # A commit that went round the hook is still caught, as CI would catch it.
    team.file.write_text(team.file.read_text("utf-8").replace("70%", "99%"), "utf-8")
    team.git("commit", "--all", "--no-verify", "--message", "Hindsight")
    assert run("check", team.file, "--against-git", "HEAD~1").returncode == 1
    assert (
        json.loads(run("check", team.file, "--against-git", "nowhere", "--json").stdout)["error"]["code"]
        == "no-revision"
    )


@pytest.fixture
def file(tmp_path):
    (tmp_path / "PREDICTIONS.md").write_text(RESOLVED, encoding="utf-8")
    return tmp_path / "PREDICTIONS.md"


def test_a_changed_outcome_fails_only_a_strict_check(file, tmp_path):
    (tmp_path / "old.md").write_text(RESOLVED.replace("outcome: yes", "outcome: no"), encoding="utf-16")
    check = ["check", file, "--against", tmp_path / "old.md", "--today", TODAY]
    assert (run(*check).returncode, run(*check, "--strict").returncode) == (0, 1)


def test_the_operation_agrees_with_the_command_under_the_same_settings(file, tmp_path):
    run("settings", "--preset", "team", "--set", "calibration_bins=4", "--save", cwd=tmp_path)
    from_the_command = json.loads(run("score", file, "--format", "json").stdout)
    assert brierly.score_forecasts(RESOLVED, preset="team", settings={"calibration_bins": 4}) == from_the_command
    assert (from_the_command["repeats"], len(from_the_command["calibration"])) == ("time-weighted", 4)


def test_status_lists_what_is_open_soonest_first(file, tmp_path):
    question = FILE[FILE.index("\n# ") :]
    overdue = question.replace("bridge", "pier").replace("2026-06-30", "2026-05-05") + ONA + BRAM
    file.write_text(RESOLVED + question.replace("bridge", "road") + overdue, encoding="utf-8")
    assert run("status", "--today", "2026-05-07", cwd=tmp_path).stdout.splitlines() == [
        "2 open questions: 1 overdue, 1 with a disagreement.",
        "",
        "Will the pier open in June? [pier]",
        "  Overdue: it was due on 2026-05-05, 2 days ago.",
        "  Pooled: 57%.",
        "  The forecasters disagree, by 30 points.",
        "  - 2026-05-01 · person · 60% · deck is laid",
        "  - 2026-05-02 · ona · 70%",
        "  - 2026-05-04 · bram · 40%",
        "",
        "Will the road open in June? [road]",
        "  Due on 2026-06-30, in 54 days.",
        "  - 2026-05-01 · person · 60% · deck is laid",
    ]
    with_grace = json.loads(run("status", file, "--today", "2026-05-07", "--preset", "team", "--json").stdout)
    assert [(one["id"], one["days_left"], one["overdue"]) for one in with_grace["questions"]] == [
        ("pier", -2, False),
        ("road", 54, False),
    ]
