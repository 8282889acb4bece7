"""The command among pipes, terminals, full disks and other people's files."""

import os
import shlex
import subprocess
import sys

import pytest

from command import BRIERLY, run
from predictions_samples import FILE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux devices and owners")
ROWS = "70%, yes\n20%, no\n"


def in_shell(line, folder):
    command = ["bash", "-o", "pipefail", "-c", line.replace("brierly", shlex.join(BRIERLY))]
    done = subprocess.run(command, cwd=folder, input=ROWS, capture_output=True, text=True, check=False)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def after(preparation, *words, **settings):
    """Runs the command in a process that some Python has changed first."""
    script = f"import sys\n{preparation}\nfrom brierly.frontends.cli import main\nsys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *words], input=ROWS.encode(), check=False, **settings)


def test_a_reader_who_leaves_early_changes_no_status(tmp_path):
    (tmp_path / "bad.md").write_text(FILE + "- not a forecast\n" * 3000, encoding="utf-8")
    assert in_shell("brierly check bad.md | head -1", tmp_path).returncode == 1
    assert in_shell("brierly score - | true", tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("brierly score - --format json > /dev/full", "No space left"),
        ("brierly score - >&-", "It is closed"),
        ("brierly score - <&-", "Standard input is closed"),
        ("brierly score nothing.csv 2>&-", ""),
        ("mkdir gone; cd gone; rmdir ../gone; brierly score a.csv", "cannot be"),
    ],
)
def test_a_stream_or_folder_that_fails_is_reported(line, says, tmp_path):
    done = in_shell(line, tmp_path)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_an_interrupt_while_loading_is_quiet():
    interrupt = (
        "import os; sys.addaudithook(lambda event, about: (event, *about[:1]) == ('import', 'numpy') "
        "and os.kill(os.getpid(), 2))"
    )
    done = after(interrupt, "score", "-", capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_csv_keeps_its_line_ends_where_the_system_translates_them():
    done = after(r"sys.stdout.reconfigure(newline='\r\n')", "score", "-", "--format", "csv", capture_output=True)
    assert (b"\r\n" in done.stdout, b"\r\r\n" in done.stdout) == (True, False)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can give a file away")
def test_an_edit_keeps_the_owner(tmp_path):
    (file := tmp_path / "PREDICTIONS.md").write_text(FILE, encoding="utf-8")
    os.chown(file, 1234, 5678)
    assert run("resolve", "bridge", "yes", cwd=tmp_path).returncode == 0
    assert (file.stat().st_uid, file.stat().st_gid, "outcome: yes" in file.read_text("utf-8")) == (1234, 5678, True)


CANNOT_GIVE_AWAY = "from brierly.frontends import files; files._take_over = lambda *_: False"
DISK_FAILS_THE_SECOND_WRITE = """
def write(file, content, whole=[files._write_through]):
    if whole:
        return whole.pop()(file, content)
    file.truncate(20)
    raise OSError(28, "No space left on device")
files._write_through = write"""


def test_a_file_that_cannot_be_given_back_is_written_in_place(tmp_path):
    (file := tmp_path / "PREDICTIONS.md").write_text(FILE, encoding="utf-8")
    inode = file.stat().st_ino
    assert after(CANNOT_GIVE_AWAY, "resolve", "bridge", "yes", cwd=tmp_path, capture_output=True).returncode == 0
    assert (file.stat().st_ino, "outcome: yes" in file.read_text("utf-8")) == (inode, True)
    assert list(tmp_path.iterdir()) == [file]


def test_a_write_in_place_that_fails_leaves_a_whole_copy_and_names_it(tmp_path):
    (tmp_path / "PREDICTIONS.md").write_text(FILE, encoding="utf-8")
    failing = CANNOT_GIVE_AWAY + DISK_FAILS_THE_SECOND_WRITE
    done = after(failing, "resolve", "bridge", "yes", cwd=tmp_path, capture_output=True)
    [copy] = tmp_path.glob("*.copy")
    assert (done.returncode, copy.name in done.stderr.decode()) == (2, True)
    assert (run("check", str(copy)).returncode, "outcome: yes" in copy.read_text("utf-8")) == (0, True)


@pytest.mark.parametrize("form", ["text", "markdown", "csv", "html", "json"])
def test_names_keep_their_joiners_and_steer_no_terminal(form):
    joined = "می\u200cخواهم 👩\u200d🔬"
    rows = "".join(f"Q{at},{name},0.7,1\n" for at in range(12) for name in (joined, "A\x1b[2J\x9bB"))
    shown = run("score", "-", "--format", form, stdin="question,forecaster,p,outcome\n" + rows).stdout
    assert (joined in shown, "\x1b" in shown, "\x9b" in shown) == (True, False, False)


def test_a_long_run_counts_its_seconds_on_a_terminal():
    slow = """
import time
from brierly.frontends.cli import score, streams
streams._QUIET_SECONDS, analyse = 1, score.analyse
score.analyse = lambda *given: time.sleep(1.5) or analyse(*given)"""
    screen, terminal = os.openpty()
    assert after(slow, "score", "-", stdout=subprocess.DEVNULL, stderr=terminal).returncode == 0
    os.close(terminal)
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    assert "scoring… 1 s" in shown
    assert shown.endswith(" \r")
