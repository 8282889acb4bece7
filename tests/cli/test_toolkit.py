import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

import brierly
from command import BRIERLY, run
from predictions_samples import FILE, check


@pytest.fixture
def file(tmp_path):
    (tmp_path / "PREDICTIONS.md").write_text(FILE, encoding="utf-8")
    return tmp_path / "PREDICTIONS.md"


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("convert -150 --compare-to 55%", "60%, read as American odds. That is 5 points above 55%."),
        ("implied -110 -110", "The margin is 4.8%"),
        ("combine 90% 50% --weights 1 1 --extremize 2", "Pooled: 90%. They are 40 points apart"),
        ("combine 60,70 --weights 1,1", "They are 10 points apart"),
        ("bayes 20% 3:1", "42.9% after the evidence"),
        ("bayes 20% poll=80%/20% 2", "66.7% after the evidence"),
        ("settings --preset team --set extremize=2", "--preset team --set extremize=2"),
    ],
)
def test_commands_for_people(words, says):
    assert says in run(*words.split()).stdout
    assert isinstance(json.loads(run(*words.split(), "--json").stdout)["notices"], list)


@pytest.mark.parametrize(
    ("operation", "stdin", "code"),
    [
        ("nothing", "{}", "unknown-operation"),
        ("convert_odds", "{", "bad-json"),
        ("convert_odds", "", "missing-argument"),
    ],
)
def test_call_gives_an_error_object(operation, stdin, code):
    done = run("call", operation, stdin=stdin)
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (2, code)


def test_check_suits_a_hook_and_finds_the_settings_beside_the_file(file, tmp_path):
    file.write_text(FILE.replace("deck", "guaranteed"), encoding="utf-8")
    done = run("check", file, "--today", "2026-05-02")
    assert done.returncode == 0
    assert re.fullmatch(re.escape(f"{file}:15: warning: ") + r".*\[certainty-language\]\n", done.stdout)
    run("settings", "--set", "certainty_language=error", "--save", cwd=tmp_path)
    done = run("check", file, file, "--today", "2026-05-02")
    assert (done.returncode, done.stdout.count(":15: error: ")) == (1, 2)


def test_the_install_line_writes_the_skill(tmp_path):
    built = brierly.build_settings("strict", {"require_reason": False, "extremize": 1.5})
    line = built["install"].replace("brierly", shlex.join(BRIERLY), 1)
    subprocess.run(line, shell=True, check=True, env=os.environ | {"HOME": str(tmp_path)})
    assert (tmp_path / ".claude/skills/predictions/SKILL.md").read_text(encoding="utf-8") == built["markdown"]


def test_every_command_in_the_skill_runs(tmp_path):
    skill = brierly.build_settings()["markdown"].replace("\\\n", "").replace("2026-06-30", "2999-06-30")
    lines = re.findall(r"^brierly (.*)", skill, re.M) + re.findall(r"\| `brierly (.*?)` \|", skill)
    assert len(lines) == 13
    for line in lines:
        done = run(*shlex.split(line.replace("FILE", "PREDICTIONS.md"), comments=True), cwd=tmp_path)
        assert done.returncode == 0, (line, done.stderr)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_edit_keeps_the_encoding_the_mode_and_a_link(file, tmp_path, encoding):
    before = FILE.replace("\n", "\r\n")
    file.write_bytes(before.encode(encoding))
    file.chmod(0o640)
    (tmp_path / "link.md").symlink_to(file)
    run("forecast", "bridge", "70", "--who", "Zoë", "--date", "2026-05-02", "--file", tmp_path / "link.md")
    after = re.sub(r"updated: \S+", "updated: 2026-05-01", file.read_bytes().decode(encoding))
    assert after == before + "- 2026-05-02 · Zoë · 70%\r\n"
    assert (file.stat().st_mode & 0o777, (tmp_path / "link.md").is_symlink()) == (0o640, True)


def test_twenty_writers_at_once_lose_nothing(file):
    # A long file keeps each writer between its read and its write for long enough to collide.
    file.write_text(FILE + "- 2026-04-01 · earlier · 50%\n" * 1500, encoding="utf-8")
    words = ["forecast", "bridge", "55%", "--date", "2026-05-02", "--file", str(file), "--who"]
    writers = [subprocess.Popen([*BRIERLY, *words, f"agent:{number}"]) for number in range(20)]
    assert [writer.wait() for writer in writers] == [0] * 20
    latest = check(file.read_text(encoding="utf-8"))["questions"][0]["latest"]
    assert {one["forecaster"] for one in latest} == {"person", "earlier"} | {f"agent:{number}" for number in range(20)}
    assert list(file.parent.iterdir()) == [file]


KILLED_AT_A_STEP = """
import os, signal, sys
from brierly.frontends.cli import main

steps_left = int(sys.argv[1])

def die_at_the_step(frame, event, argument):
    global steps_left
    if frame.f_code.co_name != "replace_whole":
        return None
    steps_left -= 1
    if steps_left < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return die_at_the_step

sys.settrace(die_at_the_step)
sys.exit(main(sys.argv[2:]))
"""


def test_a_writer_killed_at_any_step_leaves_the_old_file_or_the_new_one(file):
    words, left = ["forecast", "bridge", "55%", "--who", "a", "--date", "2026-05-02", "--file", str(file)], set()
    for step in range(100):
        file.write_text(FILE, encoding="utf-8")
        status = subprocess.run([sys.executable, "-c", KILLED_AT_A_STEP, str(step), *words]).returncode
        if status != -signal.SIGKILL:
            break
        left.add(file.read_text(encoding="utf-8"))
    assert status == 0
    assert left == {FILE, file.read_text(encoding="utf-8")}
    assert len(left) == 2
    assert list(file.parent.iterdir()) == [file]


def test_a_likely_slip_is_written_with_a_warning_and_can_be_reopened(file):
    resolved = run("resolve", "bridge", "yes", "--date", "2026-04-01", "--file", str(file))
    assert (resolved.returncode, "late-forecast" in resolved.stderr) == (0, True)
    assert run("reopen", "bridge", "--file", str(file)).returncode == 0
    assert check(file.read_text(encoding="utf-8"))["questions"][0]["status"] == "open"
