"""From a list with no outcomes to a table for a post."""

import pytest
from playwright.sync_api import expect

from page_actions import click_in_its_fold, download, figure, open_file, would_warn

LIST = "My 2026 list\n\nRain <u9> falls: 70%\nSnow: 20%\nHail: 10%\nFog: 60%"
RESOLVED = "My 2026 list\n\nRain <u9> falls: 70%, yes\nSnow: 20%, no\nHail: 10%, void\nFog: 60%, no"
BRIER = (0.09 + 0.04 + 0.36) / 3
WATCH_CLIPBOARD = """() => { navigator.clipboard.write = async ([item]) => {
    const read = async (type) => (await item.getType(type)).text();
    window.copied = [await read("text/plain"), await read("text/html")];
} }"""


def assert_copied_table(page):
    expect(page.locator("[data-copy-table]")).to_have_text("Copied")
    markdown, html = page.evaluate("copied")
    assert "| Snow" in markdown
    assert "| Hail" in markdown  # It is void.
    assert "0.163" in markdown
    assert "<table" in html
    assert "Rain &lt;u9&gt; falls" in html


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


def test_by_mouse(app):
    app.evaluate(WATCH_CLIPBOARD)
    app.fill("#forecasts", LIST)
    app.click("[data-line='3'] [data-resolve=yes]")
    assert figure(app) == pytest.approx(0.09)
    app.click("[data-line='4'] [data-resolve=yes]")
    expect(app.locator("[data-line='4'] [data-resolve]")).to_have_count(0)
    app.click("#undo-resolve")
    for line, outcome in ((4, "no"), (5, "void"), (6, "no")):
        app.click(f"[data-line='{line}'] [data-resolve={outcome}]")
    expect(app.locator("#forecasts")).to_have_value(RESOLVED)
    assert figure(app) == pytest.approx(BRIER)
    click_in_its_fold(app, "[data-copy-table]")
    assert_copied_table(app)
    assert would_warn(app)
    assert download(app, "#save-text").decode() == RESOLVED
    assert not would_warn(app)


def test_by_keyboard_alone_however_fast(app):
    app.evaluate(WATCH_CLIPBOARD)
    tab_to(app, "#forecasts")
    app.keyboard.insert_text(LIST)
    expect(app.locator("[data-resolve=yes]")).to_have_count(4)
    tab_to(app, "[data-resolve]")
    app.keyboard.type("ynvy")
    expect(app.locator("[data-resolve]")).to_have_count(0)
    app.keyboard.type("u")
    expect(app.locator("[data-line='6'] [data-resolve=yes]")).to_be_focused()
    app.keyboard.type("n")
    expect(app.locator("#forecasts")).to_have_value(RESOLVED)
    assert figure(app) == pytest.approx(BRIER)
    tab_to(app, "[data-take-away] > summary")
    app.keyboard.press("Enter")
    tab_to(app, "[data-copy-table]")
    app.keyboard.press("Enter")
    assert_copied_table(app)


def test_an_earlier_mark_can_be_changed_alone(app):
    app.fill("#forecasts", "question,p\nRain,0.7\nSnow,0.2\nFog,0.6")
    for line in (2, 3):
        app.click(f"[data-line='{line}'] [data-resolve=no]")
    expect(app.locator("[data-reopen]:visible")).to_have_count(2)
    app.click("[data-line='2'] [data-reopen]")
    expect(app.locator("[data-line='2'] [data-resolve=yes]")).to_be_focused()
    app.keyboard.type("y")
    expect(app.locator("#forecasts")).to_have_value("question,p,Outcome\nRain,0.7,yes\nSnow,0.2,no\nFog,0.6")
    app.keyboard.press("Control+z")
    expect(app.locator("#forecasts")).to_have_value("question,p,Outcome\nRain,0.7\nSnow,0.2,no\nFog,0.6")
    app.type("#forecasts", "\n")
    expect(app.locator("[data-reopen]:visible")).to_have_count(0)


def test_on_a_phone_every_option_has_its_button_in_sight(app):
    app.set_viewport_size({"width": 360, "height": 900})
    app.fill("#forecasts", "Cup final: Manchester City 50%, Real Madrid 30%, Bayern Munich 20%")
    app.locator("#rows").scroll_into_view_if_needed()
    for option in ("Manchester City", "Bayern Munich", "void"):
        expect(app.locator(f"[data-resolve='{option}']")).to_be_in_viewport(ratio=1)


def test_a_long_list_stays_where_it_was_scrolled_to(app):
    app.fill("#forecasts", "".join(f"Question {number}: 70%\n" for number in range(80)))
    row = app.locator("#rows [data-line='60']")
    row.scroll_into_view_if_needed()
    before = row.bounding_box()["y"]
    row.locator("[data-resolve=yes]").click()
    assert figure(app) == pytest.approx(0.09)
    assert row.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_an_opened_file_is_saved_under_its_name_and_typing_ends_the_undoing(app):
    open_file(app, "mine.csv", "question,p\nCafé opens,0.7\nSnow,0.2\n".encode())
    app.click("[data-line='2'] [data-resolve=no]")
    assert figure(app) == pytest.approx(0.49)
    with app.expect_download() as started:
        app.click("#save-text")
    assert started.value.suggested_filename == "mine.csv"
    assert started.value.path().read_text("utf-8-sig") == "question,p,Outcome\nCafé opens,0.7,no\nSnow,0.2\n"
    app.type("#forecasts", " ")
    expect(app.locator("#undo-resolve")).to_be_hidden()


def test_on_a_phone_the_score_and_the_buttons_are_in_sight(app):
    app.set_viewport_size({"width": 360, "height": 640})
    app.fill("#forecasts", LIST.replace("Snow", "Snow lies on the ground for more than a week in the old town"))
    app.click("[data-line='3'] [data-resolve=yes]")
    expect(app.locator("#glance")).to_contain_text("0.090")
    for selector in ("#glance", "[data-line='4'] [data-resolve=void]"):
        expect(app.locator(selector)).to_be_in_viewport(ratio=1)
    app.locator("[data-group]").last.click()
    expect(app.locator(".chosen")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("pasted", "resolved"),
    [
        ("Rain\t70%\nSnow\t20%", "Rain\t70%\tyes\nSnow\t20%\tno"),
        ("question,probability\nRain,0.7\nSnow,0.2", "question,probability,Outcome\nRain,0.7,yes\nSnow,0.2,no"),
        ("Event\tChance\nRain\t70\nSnow\t20", "Event\tChance\tOutcome\nRain\t70\tyes\nSnow\t20\tno"),
    ],
)
def test_a_paste_of_two_columns(pasted, resolved, app):
    app.set_viewport_size({"width": 360, "height": 900})
    app.fill("#forecasts", pasted)
    for label, outcome in (("Rain", "yes"), ("Snow", "no")):
        row = app.locator("#rows [data-line]", has_text=label)
        expect(row.locator("[data-resolve=void]")).to_be_in_viewport(ratio=1)
        row.locator(f"[data-resolve={outcome}]").click()
    expect(app.locator("#forecasts")).to_have_value(resolved)
    assert figure(app) == pytest.approx(0.065)
