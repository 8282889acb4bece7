"""What the build writes, and `build.py serve`."""

import html
import re
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from sitebuild import cache
from sitebuild.paths import ROOT, read_tree
from sitebuild.runtime import SHIPPED_WHEELS
from sitebuild.site import build_site


def test_the_download_stays_within_its_budget(site):
    fetched = [site / "index.html", site / "service-worker.js", *(site / "runtime").iterdir()]
    assert sum(path.stat().st_size for path in fetched) <= 10_000_000
    assert sum(path.stat().st_size for path in fetched if not path.name.startswith("rest")) <= 7_000_000
    assert (site / "brierly.html").stat().st_size <= 14_000_000


@pytest.mark.slow
def test_a_build_that_compiles_everything_afresh_gives_the_same_bytes(site, tmp_path, monkeypatch):
    shutil.copytree(cache.CACHE / SHIPPED_WHEELS.stem, tmp_path / "cache" / SHIPPED_WHEELS.stem)
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    build_site(tmp_path / "again")
    first, second = read_tree(site), read_tree(tmp_path / "again")
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_both_builds_carry_the_licence_of_everything_shipped(site):
    licences = (site / "licenses.txt").read_text(encoding="utf-8-sig")
    titles = " ".join(re.findall(r"^=+\n(.+)\n=+$", licences, re.MULTILINE)).lower().replace("_", "-")
    libraries = re.findall(r"^([\w-]+)==", SHIPPED_WHEELS.read_text(), re.MULTILINE)
    assert [name for name in ["brierly", "pyodide", "cpython", "emscripten", *libraries] if name not in titles] == []
    assert licences in html.unescape((site / "brierly.html").read_text(encoding="utf-8"))


@pytest.mark.usefixtures("site")  # Fills the cache first, so that nothing is compiled twice at once.
def test_serve_builds_and_serves_the_app():
    command = [sys.executable, ROOT / "build.py", "serve", "--port=0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
            with build_opener(ProxyHandler({})).open(address) as response:
                assert response.read() == (ROOT / "dist" / "index.html").read_bytes()
        finally:
            server.terminate()
