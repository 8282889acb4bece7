"""The real page at its limits: huge files, no memory left, cancelling, and hundreds of scorings."""

import pytest
from playwright.sync_api import expect

from brierly.base.limits import PAGE_BYTES
from page_actions import ROWS_BRIER, assert_shows_score, figure

pytestmark = pytest.mark.slow

# Python's heap gets larger only through this method.
WATCH_MEMORY = """() => {
    const { grow } = WebAssembly.Memory.prototype;
    self.grownBytes = 0;
    WebAssembly.Memory.prototype.grow = function (pages) {
        if (self.memoryIsFull) throw new RangeError("Maximum memory size exceeded");
        self.grownBytes += pages * 65536;
        return grow.call(this, pages);
    };
}"""
SCORE_AGAIN_AND_AGAIN = """async (times) => {
    const [area, result] = ["forecasts", "result"].map((id) => document.getElementById(id));
    for (let time = 0; time < times; time++) {
        const row = (_, at) => `Question ${time} ${at} ${"?".repeat(1000)},${Math.random().toFixed(4)},${at % 2}`;
        area.value = ["question,probability,outcome", ...Array.from({ length: 100 }, row)].join("\\n");
        area.dispatchEvent(new Event("input"));
        await new Promise((resolve) => new MutationObserver((_, observer) => {
            observer.disconnect();
            resolve();
        }).observe(result, { childList: true }));
    }
}"""
SHORT_ROWS = b"0.7,1\n0.2,0\n0.9,1\n0.4,1\n"


def open_short_rows(page, folder, size):
    """Returns the number of rows. The file has exactly this size."""
    repeats, rest = divmod(size, len(SHORT_ROWS))
    path = folder / "rows.csv"
    path.write_bytes(SHORT_ROWS * repeats + b"\n" * rest)
    page.set_input_files("input#file", path)
    return 4 * repeats


def test_a_file_over_the_limit_never_reaches_the_worker_and_one_at_the_limit_is_scored(offline_app, tmp_path):
    [worker] = offline_app.workers
    worker.evaluate("() => { self.calls = 0; addEventListener('message', ({data}) => calls += data.type === 'call') }")
    open_short_rows(offline_app, tmp_path, PAGE_BYTES + 1)
    expect(offline_app.locator("#result")).to_contain_text("over the page’s limit of 100 MB")
    assert worker.evaluate("calls") == 0

    rows = open_short_rows(offline_app, tmp_path, PAGE_BYTES)
    expect(offline_app.locator("#result .tally:visible, #resume:visible")).to_contain_text(f"{rows:,} forecasts")
    assert figure(offline_app) == pytest.approx(ROWS_BRIER)
    assert worker.evaluate("calls") == 1


def test_after_running_out_of_memory_or_cancelling_the_file_is_scored_again(offline_app, tmp_path):
    page = offline_app
    page.fill("#forecasts", "0.5,1")
    assert figure(page) == 0.25
    page.workers[0].evaluate(WATCH_MEMORY)
    page.workers[0].evaluate("self.memoryIsFull = true")
    with page.expect_worker():
        rows = open_short_rows(page, tmp_path, 12_000_000)
    expect(page.locator("#working")).to_contain_text("lack of memory")
    expect(page.locator("#result")).to_have_attribute("data-state", "stale")

    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    # This worker never answers, so that only Cancel can end the wait, however fast the machine.
    page.workers[-1].evaluate("() => { self.onmessage = () => { console.log('busy'); for (;;); } }")
    with page.expect_console_message(lambda message: message.text == "busy"):
        page.press("#resume", "Enter")
    expect(page.locator("#cancel")).to_be_focused()
    with page.expect_worker():
        page.keyboard.press("Enter")
    expect(page.locator("#working")).to_contain_text("Cancelled")
    page.keyboard.press("Enter")
    assert figure(page) == pytest.approx(ROWS_BRIER)
    expect(page.locator("#result .tally")).to_contain_text(f"{rows:,} forecasts")
    expect(page.locator("#result")).to_be_focused()
    page.click("#attachment-close")
    assert figure(page) == 0.25


def test_500_scorings_do_not_grow_the_memory(offline_app, tmp_path):
    [worker] = offline_app.workers
    offline_app.evaluate(SCORE_AGAIN_AND_AGAIN, 150)  # Fills the reader's caches, which hold 8,192 cells.
    worker.evaluate(WATCH_MEMORY)
    offline_app.evaluate(SCORE_AGAIN_AND_AGAIN, 500)  # 50 MB of input in all.
    expect(offline_app.locator("#result .tally")).to_contain_text("100 forecasts")
    assert worker.evaluate("grownBytes") == 0

    open_short_rows(offline_app, tmp_path, 6_000_000)
    assert_shows_score(offline_app)
    assert worker.evaluate("grownBytes") > 0, "the watch sees nothing"
