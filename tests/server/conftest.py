"""The real `brierly serve`, on a free port of this machine."""

import re
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from command import BRIERLY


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


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with running_server(folder) as server:
        yield server.url
    assert list(folder.iterdir()) == []


@pytest.fixture
def own_server(tmp_path):
    return running_server(tmp_path)
