"""Things that many browser tests do with a Playwright page."""

import pytest
from playwright.sync_api import expect

# Squared errors of 0.09, 0.04, 0.01 and 0.36.
ROWS = "0.7,1,0.6\n0.2,0,0.3\n0.9,1,0.8\n0.4,1,0.5"
ROWS_BRIER = 0.125
CURRENT_BRIER = '#result[data-state="current"] [data-metric="brier"]'
KILL_WORKER = "() => { setTimeout(() => { throw new Error('killed by the test') }) }"
DROP = """(zone, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

# Not a speed to meet: only how long a broken page may keep a test waiting.
PATIENCE_SECONDS = 90


def wait_for_engine(page, state="ready"):
    expect(page.locator("html")).not_to_have_attribute("data-engine", "loading")
    actual = page.locator("html").get_attribute("data-engine")
    assert actual == state, page.locator("#engine-failure").text_content()


def open_app(page, url):
    page.goto(url)
    wait_for_engine(page)
    return page


def assert_scores(page):
    page.fill("textarea#forecasts", ROWS)
    assert_shows_score(page)


def assert_shows_score(page):
    assert float(page.locator(CURRENT_BRIER).first.get_attribute("data-value")) == pytest.approx(ROWS_BRIER)


def figure(page, metric="brier"):
    """A headline figure of the user's own input, once it is current."""
    return float(page.locator(f'#result[data-state="current"] [data-metric="{metric}"]').get_attribute("data-value"))


def open_file(page, name, content, picker="input#file"):
    page.set_input_files(picker, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def drop(page, texts, wish=None):
    """On input that is there already, the page asks, and the `wish` is "add" or "replace"."""
    page.locator("#forecasts").evaluate(DROP, texts)
    if wish:
        page.click(f"#dropped [value={wish}]")


def give_role(page, column, role):
    page.select_option(f'[data-column="{column}"]', role)


def point_at(page, what):
    """Opens the controls of a column by its name, or of a line such as "line 3"."""
    page.get_by_role("button", name=f"More about {what}", exact=True).first.click()
    expect(page.locator(".pointed")).to_be_visible()


def load_example(page, name):
    before = page.input_value("#forecasts")
    page.click(f"[data-example={name}]")
    expect(page.locator("#forecasts")).not_to_have_value(before)
    expect(page.locator("#result")).to_have_attribute("data-state", "current")


def unfold(page, name):
    page.click(f"[data-fold={name}] > summary")
    expect(page.locator(f"[data-fold={name}] :is(table, svg, select, input, button)").first).to_be_visible()


def submit(page, opener, **fields):
    page.click(f"[data-edit={opener}]")
    for name, value in fields.items():
        (page.select_option if name == "outcome" else page.fill)(f"dialog[open] [name={name}]", value)
    page.click("dialog[open] .primary")


def click_in_its_fold(page, selector):
    """Clicks a control, after opening the fold that hides it, if one does."""
    control = page.locator(selector).first
    expect(control).to_be_attached()
    closed = page.locator("details:not([open])", has=page.locator(selector.split(" ")[-1]))
    if not control.is_visible() and closed.locator("> summary:visible").count():
        closed.locator("> summary:visible").first.click()
    control.click()


def download(page, selector):
    with page.expect_download() as started:
        click_in_its_fold(page, selector)
    return started.value.path().read_bytes()


def would_warn(page):
    """Whether the browser would ask before leaving."""
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")
