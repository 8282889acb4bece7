"""Every flow with no pointer: controls are reached with Tab alone, and the focus is never dropped."""

import json

import pytest
from playwright.sync_api import expect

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


def test_scoring(offline_app):
    page = offline_app
    type_into(page, "#forecasts", ROWS + "\noften,1,0.5")
    assert_shows_score(page)
    press(page, "#result .problems [data-line]")
    page.keyboard.press("Delete")
    expect(page.locator("#forecasts")).to_have_value(ROWS + "\n")

    press(page, "[data-fold=reading] > summary")
    press(page, "[data-role=market]", "Home")
    expect(page.locator("#role-3")).to_be_focused()
    expect(page.locator("[data-metric=skill-market]")).to_have_count(0)
    press(page, "[data-reset]")
    assert figure(page, "skill-market") == pytest.approx(1 - 0.125 / 0.135)

    press(page, "[data-example=tournament]")
    press(page, ".leaderboard button")
    expect(page.locator("[data-option=only]")).not_to_have_value("")
    press(page, "[data-group]")
    expect(page.locator(".chosen")).to_be_visible()
    press(page, "[data-fold=time] > summary")
    press(page, "[data-fold=time] .numbers > summary")
    press(page, "[data-fold=other] > summary")
    expect(page.locator("[data-fold=other] table").first).to_be_visible()
    expect(page.locator("[data-fold=other] > summary")).to_be_focused()
    expect(page.locator("[data-fold=time] .numbers table").first).to_be_visible()
    assert json.loads(saved_by(page, "[data-export=json]"))["brier"] == figure(page)
    assert saved_by(page, "[data-save-chart=svg]").startswith("<svg")

    with page.expect_file_chooser() as chooser:
        press(page, "#file", "Space")
    chooser.value.set_files({"name": "two.xlsx", "mimeType": "application/zip", "buffer": workbook("A", "B")})
    press(page, "[data-set=sheet]")
    assert_shows_score(page)
    press(page, "#attachment-close")
    press(page, "#bring-back")
    expect(page.locator("#forecasts")).to_have_value(ROWS + "\n")


def test_the_workspace_a_tool_and_the_settings(offline_app):
    page = offline_app
    press(page, "[data-view=workspace]")
    press(page, "[data-edit=new]")
    page.keyboard.type("Will it snow?")
    type_into(page, "dialog[open] [name=resolves]", "yes if it snows")
    tab_to(page, "dialog[open] [name=resolve_by]")
    page.keyboard.type("01012999\n")
    expect(page.locator("[data-edit=new]")).to_be_focused()
    press(page, "[data-edit=forecast]")
    page.keyboard.type("90%\n")
    expect(page.locator(".pooled")).to_contain_text("90%")
    expect(page.locator("[data-edit=forecast]")).to_be_focused()
    press(page, "[data-edit=resolve]")
    press(page, "dialog[open] .primary")
    expect(page.locator("#file-result [data-metric=brier]")).to_be_visible()
    assert_focus_is_kept(page)
    assert check(saved_by(page, "#save-file"))["scores"]["brier"] == pytest.approx(0.01)

    press(page, "[data-view=tools]")
    type_into(page, "[name=prior]", "60%")
    press(page, "#add-evidence")
    type_into(page, ".evidence:last-child [name=likelihood_ratio]", "2")
    expect(page.locator("[data-tool=bayes_update] .verdict")).to_contain_text("80% after")

    press(page, "[data-view=settings]")
    press(page, "[name=preset]:checked", "ArrowDown")
    type_into(page, "#settings [name=extremize]", "2")
    expect(page.locator("#install-line")).to_contain_text("extremize")
    assert "extremize" in saved_by(page, "#save-settings")
