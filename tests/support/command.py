"""The real `brierly` command in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

BRIERLY = [sys.executable, "-m", "brierly"]


def run(*words, stdin="", cwd=None):
    done = subprocess.run([*BRIERLY, *map(str, words)], input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)
    assert "Traceback" not in done.stderr, done.stderr
    return done


@contextmanager
def running_server(folder):
    """`log` is everything that it printed, once it has stopped."""
    command = [*BRIERLY, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            first_line = process.stdout.readline()
            server = SimpleNamespace(url=re.search(r"http://127\.0\.0\.1:\d+", first_line)[0], log=None)
            yield server
        finally:
            process.terminate()
        server.log = first_line + process.stdout.read()
