"""The page in Chromium. Each measurement starts a new browser, so that nothing is cached."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.processes import RUNS, Cost, in_turns
from benchmarks.slow_line import serving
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
  if (!area) return; // In the frame through which the runtime comes.
  area.value = {!r};
  area.dispatchEvent(new Event("input"));
}});"""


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


def _first_score(url: str) -> tuple[float, float]:
    """Seconds from navigation, and the time of day."""
    with _new_page() as page:
        page.add_init_script(_PASTE_AT_ONCE.format(_ROWS))
        page.goto(url)
        page.wait_for_selector(_SCORE)
        seconds, started = page.evaluate("[scoredAt / 1000, performance.timeOrigin / 1000]")
        return seconds, started + seconds


def first_score_hosted(*sites: Path) -> list[Cost]:
    """The megabytes are those that the line has carried by then."""

    def once(site: Path) -> Cost:
        with serving(site) as line:
            seconds, moment = _first_score(line.url)
            return Cost(seconds, sum(size for sent, size in line.sent if sent <= moment) / 1e6)

    return in_turns(once, sites)


def first_score_saved(*sites: Path) -> list[Cost]:
    """The megabytes are the file's."""
    files = [site / "brierly.html" for site in sites]
    return in_turns(lambda file: Cost(_first_score(file.as_uri())[0], file.stat().st_size / 1e6), files)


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
