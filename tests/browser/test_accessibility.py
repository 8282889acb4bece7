"""WCAG 2.2 AA as far as axe-core can judge it, in light and dark, and no sideways scrolling on a phone."""

import pytest
from playwright.sync_api import expect

from page_actions import download, drop, load_example, open_file, point_at, submit
from predictions_samples import FILE, RESOLVED
from sample_files import workbook
from sitebuild.paths import NODE_MODULES

RUN_AXE = """async () => {
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""
PHONE, WIDE = {"width": 360, "height": 740}, {"width": 1280, "height": 860}


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))  # No script tag may run.
    return page.evaluate(RUN_AXE)


def assert_accessible(page):
    expect(page.locator('[data-state="stale"]:visible')).to_have_count(0)
    for scheme, size in (("dark", PHONE), ("light", WIDE)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")  # Elsewhere the score, which stays in sight, covers part of some control.
        assert violations(page) == [], scheme
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def unfold_everything(page):
    for _ in ("folds", "the folds within them"):
        page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true })")
        expect(page.get_by_text("Working it out…")).to_have_count(0)


def test_the_check_finds_planted_faults(app):
    app.evaluate("""() => {
        document.querySelector(".lede").style.color = "#ccc";
        document.querySelector("main").append(document.createElement("input"));
    }""")
    assert {rule for rule, *_ in violations(app)} == {"color-contrast", "label"}


@pytest.mark.parametrize("example", ["year", "markets", "tournament", "files", "matches"])
def test_a_result_with_every_fold_open_and_its_saved_report(example, app, tmp_path):
    load_example(app, example)
    app.locator("[data-group]").last.click()
    expect(app.locator(".chosen")).to_be_visible()
    unfold_everything(app)
    assert_accessible(app)
    report = tmp_path / "report.html"
    report.write_bytes(download(app, "[data-export=html]"))
    app.goto(report.as_uri())
    unfold_everything(app)
    assert_accessible(app)


def test_the_first_screen_problems_questions_and_refusals(offline_app):
    page = offline_app
    assert_accessible(page)
    page.fill("#forecasts", "0.7,1,1.25\n0.2,0,4.0\n" * 9 + "often,1,2\n" * 6)
    expect(page.locator("#result .problems")).to_be_visible()
    assert_accessible(page)
    load_example(page, "open")
    assert_accessible(page)
    open_file(page, "two.xlsx", workbook("Spring", "Autumn"))
    expect(page.locator(".asking")).to_be_visible()
    assert_accessible(page)
    open_file(page, "a_long_name_" * 9 + ".pdf", b"%PDF-1.7\n\x00\x01")
    expect(page.locator("#result")).to_contain_text("This is a PDF")
    assert_accessible(page)


def test_the_workspace_its_dialogs_the_tools_and_the_settings(app):
    app.click("[data-view=workspace]")
    app.fill("#predictions", RESOLVED.replace("deck is laid", "guaranteed"))
    submit(app, "new", title="Will it snow?", resolves="yes if it snows", resolve_by="2999-01-01")
    expect(app.locator(".question")).to_have_count(2)
    assert_accessible(app)
    submit(app, "forecast", probability="150")
    expect(app.locator("dialog[open] .refusal")).to_be_visible()
    assert_accessible(app)
    for dialog in ("new", "resolve"):
        app.keyboard.press("Escape")
        app.click(f"[data-edit={dialog}]")
        assert_accessible(app)
    app.keyboard.press("Escape")
    app.fill("#predictions", FILE + "- not a forecast\n" * 20)
    assert_accessible(app)

    app.click("[data-view=tools]")
    app.fill("[data-tool=convert_odds] [name=value]", "+50")
    assert_accessible(app)
    app.click("[data-view=settings]")
    unfold_everything(app)
    app.fill("#settings [name=extremize]", "9")
    expect(app.locator("#settings-remarks")).to_be_visible()
    assert_accessible(app)


def test_the_controls_of_a_column_a_line_and_a_typed_value_and_the_question_of_a_drop(app):
    app.fill("#forecasts", "question,p,outcome,note\nRain,0.7,1,a\nSnow,0.2,0,b\nHail,120%,0,c")
    for what in ("outcome", "line 3"):
        point_at(app, what)
        assert_accessible(app)
    app.fill("#forecasts", "Rain 80% (market 60%) yes\nSnow 10% (market 25%) no\nHail 30% (market 20%)")
    app.locator("button.mark.market").first.click()
    expect(app.locator(".pointed")).to_be_visible()
    assert_accessible(app)
    drop(app, {"key.csv": "question,outcome\nHail,yes"})
    assert_accessible(app)


def test_a_list_being_resolved_and_a_form_that_asks_again(app):
    app.fill("#forecasts", "Rain: 70%\nSnow: 20%\nHail: 10%")
    app.click("[data-resolve=yes]")
    expect(app.locator("#undo-resolve")).to_be_visible()
    assert_accessible(app)
    app.click("[data-view=workspace]")
    app.fill("#predictions", RESOLVED)
    app.get_by_role("button", name="Reopen").first.click()
    submit(app, "resolve", outcome="no", date="2020-01-01")
    expect(app.locator("dialog[open] .notices")).to_be_visible()
    assert_accessible(app)
