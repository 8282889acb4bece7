"""The real `brierly` command in a process of its own."""

import subprocess
import sys

BRIERLY = [sys.executable, "-m", "brierly"]


def run(*words, stdin="", cwd=None):
    done = subprocess.run([*BRIERLY, *map(str, words)], input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)
    assert "Traceback" not in done.stderr, done.stderr
    return done
