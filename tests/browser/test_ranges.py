"""Ranges, in the page."""

import pytest
from playwright.sync_api import expect

import brierly
from brierly.frontends.page.examples import EXAMPLES
from page_actions import drop, figure, give_role, load_example
from range_records import HUB_TRUTH, QUIZ_WIS, hub_file, quiz


def test_the_example_leads_with_coverage_and_its_open_range_takes_a_number(fresh_app):
    page, text = fresh_app, EXAMPLES["ranges"].make()
    load_example(page, "ranges")
    expect(page.locator("#result .verdict")).to_have_text(
        "Your 90% ranges held 7 times in 12: they are probably too narrow."
    )
    assert figure(page, "wis") == pytest.approx(brierly.score_file(text.encode()).numeric.wis)
    expect(page.locator("[data-chart=ranges] rect.band > title")).to_have_count(12)
    number = page.get_by_role("textbox", name="The outcome, line 3")
    number.fill("many")
    number.press("Enter")
    expect(page.locator("#resolve-failure")).to_contain_text("“many” is not a number")
    number.fill("")
    number.press_sequentially("2,000 runners")
    number.press("Enter")
    expect(page.locator("#forecasts")).to_have_value(text.replace("1,500\n", "1,500, actual 2,000 runners\n", 1))
    expect(page.locator("#result .verdict")).to_contain_text("held 7 times in 13")


def test_a_missing_level_takes_one_click_and_the_columns_can_be_pointed_at(app):
    app.fill("#forecasts", quiz("{q},{low},{high},{y},{low}", "question,lower,upper,answer,middle"))
    app.get_by_role("button", name="90% sure").click()
    with_a_median = figure(app, "wis")
    give_role(app, "middle", "")
    assert with_a_median != figure(app, "wis") == pytest.approx(QUIZ_WIS)


def test_the_files_of_a_hub_give_a_leaderboard(app):
    drop(app, {"2026-01-03-near.csv": hub_file(0), "2026-01-03-far.csv": hub_file(400), "truth.csv": HUB_TRUTH})
    expect(app.locator("#result .verdict")).to_contain_text("near leads")
    app.get_by_role("button", name="far", exact=True).click()
    expect(app.locator("#result .verdict")).to_contain_text("far’s 50% ranges held")
