"""Every flow with no pointer: controls are reached with Tab alone, and the focus is never dropped."""

import json

import pytest
from playwright.sync_api import expect

from brierly.model.roles import USER_ROLES
from page_actions import ROWS, assert_shows_score, figure
from predictions_samples import check
from sample_files import workbook

STEPS_TO = """(target) => target === document.activeElement ? null
    : document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab"
"""
MOST_TABS = 150


def tab_to(page, selector):
    target = page.locator(selector).first
    expect(target).to_be_visible()
    for _ in range(MOST_TABS):
        if not (key := target.evaluate(STEPS_TO)):
            return
        page.keyboard.press(key)
    pytest.fail(f"Tab does not reach {selector}")


def assert_focus_is_kept(page):
    expect(page.locator('[data-state="stale"]:visible')).to_have_count(0)
    assert page.evaluate("document.activeElement !== document.body && document.activeElement.checkVisibility()")


def press(page, selector, key="Enter"):
    tab_to(page, selector)
    page.keyboard.press(key)
    assert_focus_is_kept(page)


def type_into(page, selector, text):
    press(page, selector, "Control+a")
    page.keyboard.type(text)


def saved_by(page, selector):
    with page.expect_download() as started:
        press(page, selector)
    return started.value.path().read_text(encoding="utf-8")


def test_scoring(app):
    type_into(app, "#forecasts", ROWS + "\noften,1,0.5")
    assert_shows_score(app)
    press(app, "#result .problems [data-line]")
    app.keyboard.press("Delete")
    expect(app.locator("#forecasts")).to_have_value(ROWS + "\n")

    press(app, "[data-role=market]", "Home")
    expect(app.locator("[data-metric=skill-market]")).to_have_count(0)
    expect(app.locator("#rows [data-column]").last).to_be_focused()
    press(app, "#rows .column .pointer")
    expect(app.locator("[data-option=scale]")).to_be_focused()
    app.keyboard.press("Escape")
    expect(app.locator(".pointed")).to_have_count(0)
    press(app, "#rows [data-line='2'] .pointer")
    press(app, "[data-leave-out]")
    expect(app.get_by_role("button", name="Put back line 2")).to_be_focused()
    press(app, "[data-fold=reading] > summary")
    press(app, "[data-reset]")
    assert figure(app, "skill-market") == pytest.approx(1 - 0.125 / 0.135)

    press(app, "[data-example=tournament]")
    press(app, ".leaderboard button")
    expect(app.locator("[data-option=only]")).not_to_have_value("")
    press(app, "[data-group]")
    expect(app.locator(".chosen")).to_be_visible()
    press(app, "[data-fold=time] > summary")
    press(app, "[data-fold=time] .numbers > summary")
    press(app, "[data-fold=other] > summary")
    expect(app.locator("[data-fold=other] table").first).to_be_visible()
    expect(app.locator("[data-fold=other] > summary")).to_be_focused()
    expect(app.locator("[data-fold=time] .numbers table").first).to_be_visible()
    press(app, "[data-take-away] > summary")
    assert json.loads(saved_by(app, "[data-export=json]"))["brier"] == figure(app)
    assert saved_by(app, "[data-save-chart=svg]").startswith("<svg")

    with app.expect_file_chooser() as chooser:
        press(app, "#file", "Space")
    chooser.value.set_files({"name": "two.xlsx", "mimeType": "application/zip", "buffer": workbook("A", "B")})
    press(app, "[data-set=sheet]")
    assert_shows_score(app)
    press(app, "#attachment-close")
    press(app, "#bring-back")
    expect(app.locator("#forecasts")).to_have_value(ROWS + "\n")


def test_the_roles_that_arrow_keys_pass_leave_no_trace(app):
    app.fill("#forecasts", "p,outcome,note\n0.7,1,a\n0.2,0,b\n0.9,1,a\n0.4,1,b")
    assert_shows_score(app)
    for _ in range(list(USER_ROLES).index("group") + 1):
        press(app, "[data-column=note]", "ArrowDown")
    assert_shows_score(app)
    app.click("[data-key=filters]")
    expect(app.locator("[data-option=tag]")).to_be_visible()


def test_the_workspace_a_tool_and_the_settings(app):
    press(app, "[data-view=workspace]")
    press(app, "[data-edit=new]")
    app.keyboard.type("Will it snow?")
    type_into(app, "dialog[open] [name=resolves]", "yes if it snows")
    tab_to(app, "dialog[open] [name=resolve_by]")
    app.keyboard.type("01012999\n")
    expect(app.locator("[data-edit=new]")).to_be_focused()
    press(app, "[data-edit=forecast]")
    app.keyboard.type("90%\n")
    expect(app.locator(".pooled")).to_contain_text("90%")
    expect(app.locator("[data-edit=forecast]")).to_be_focused()
    press(app, "[data-edit=resolve]")
    app.keyboard.type("y")
    press(app, "dialog[open] .primary")
    expect(app.locator("#file-result [data-metric=brier]")).to_be_visible()
    assert_focus_is_kept(app)
    assert check(saved_by(app, "#save-file"))["scores"]["brier"] == pytest.approx(0.01)

    press(app, "[data-view=tools]")
    type_into(app, "[name=prior]", "60%")
    press(app, "#add-evidence")
    type_into(app, ".evidence:last-child [name=likelihood_ratio]", "2")
    expect(app.locator("[data-tool=bayes_update] .verdict")).to_contain_text("80% after")

    press(app, "[data-view=settings]")
    press(app, "[name=preset]:checked", "ArrowDown")
    press(app, "#single-settings > summary")
    type_into(app, "#settings [name=extremize]", "2")
    expect(app.locator("#install-line")).to_contain_text("extremize")
    assert "extremize" in saved_by(app, "#save-settings")
