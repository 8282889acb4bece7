"""The page in Chromium. Each measurement starts a new browser, so that nothing is cached."""

import gzip
import statistics
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.processes import RUNS
from benchmarks.stock_page import write_stock_page
from sitebuild.chromium import find_chromium
from sitebuild.paths import DIST

_ROWS = "0.7,1,0.6\n0.2,0,0.3\n0.9,1,0.8\n0.4,1,0.5"
_SINGLE_FILE = (DIST / "brierly.html").as_uri()
_SCORE = '[data-state="current"] [data-metric="brier"]'
# Notes when the last input came, when the last score was shown, and the longest task between them.
_WATCH = """
addEventListener("input", () => Object.assign(window, { inputAt: performance.now(), longest: 0 }), true);
new PerformanceObserver((tasks) => {
  window.longest = Math.max(window.longest ?? 0, ...tasks.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });
new MutationObserver(() => {
  if (document.querySelector("#result")?.dataset.state === "current") window.scoredAt = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
_PASTE_AT_ONCE = """addEventListener("DOMContentLoaded", () => {{
  const area = document.querySelector("#forecasts");
  area.value = {!r};
  area.dispatchEvent(new Event("input"));
}});"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def _new_page() -> Iterator[Page]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium()) as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.add_init_script(_WATCH)
        page.wait_for_timeout(1500)  # The browser's own start-up is not the page's.
        yield page


@contextmanager
def _ready_page() -> Iterator[Page]:
    with _new_page() as page:
        page.goto(_SINGLE_FILE)
        page.wait_for_selector("html[data-engine=ready]")
        page.wait_for_timeout(1500)
        yield page


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _seconds_to_first_score(url: str) -> float:
    with _new_page() as page:
        if url == _SINGLE_FILE:
            page.add_init_script(_PASTE_AT_ONCE.format(_ROWS))
        page.goto(url)
        page.wait_for_selector(_SCORE if url == _SINGLE_FILE else '[data-metric="brier"]')
        return float(page.evaluate("scoredAt")) / 1000


def cold_start() -> tuple[float, float]:
    """Median seconds from navigation to the first score: the single file, then the stock page."""
    with tempfile.TemporaryDirectory() as folder, _serving(Path(folder)) as stock:
        write_stock_page(Path(folder), _ROWS)
        rounds = [[_seconds_to_first_score(url) for url in (_SINGLE_FILE, stock)] for _ in range(RUNS)]
    own, baseline = map(statistics.median, zip(*rounds, strict=True))
    return own, baseline


def open_file(file: Path) -> tuple[float, float]:
    """Median seconds from choosing the file to its score, and the longest main-thread task in any run, in ms."""
    runs = []
    for _ in range(RUNS):
        with _ready_page() as page:
            page.set_input_files("#file", file)
            page.wait_for_selector(_SCORE)
            page.wait_for_timeout(300)
            runs.append(page.evaluate("[(scoredAt - inputAt) / 1000, longest]"))
    return statistics.median(seconds for seconds, _ in runs), max(longest for _, longest in runs)


def keystroke(text: str) -> float:
    """Median milliseconds from a key to the new result."""
    delays = []
    with _ready_page() as page:
        page.fill("#forecasts", text.rstrip())
        for key in ["1", "Backspace"] * 15:
            page.wait_for_selector(_SCORE)
            page.wait_for_timeout(100)
            page.keyboard.press(key)
            page.wait_for_selector(_SCORE)
            delays.append(float(page.evaluate("scoredAt - inputAt")))
    return statistics.median(delays)


def megabytes_fetched() -> float:
    """All that the hosted page asks for before its first score, gzipped where it is not already."""
    with _serving(DIST) as url, _new_page() as page:
        paths: set[str] = set()
        page.on("request", lambda request: paths.add(request.url.removeprefix(url) or "index.html"))
        page.goto(url)
        page.fill("#forecasts", _ROWS)
        page.wait_for_selector(_SCORE)
    files = [(DIST / path).read_bytes() for path in paths if not path.startswith("data:")]
    return sum(min(len(data), len(gzip.compress(data))) for data in files) / 1e6
