"""Saving a recipe in the page, and reading later files by it."""

import pytest
from playwright.sync_api import expect

from page_actions import download, drop, figure, open_file, point_at
from twelve import BRIER, written

TRADES = written("{label},{p},{likely:BUY_YES|BUY_NO},{right:WIN|LOSS}", "market,model_prob,signal,outcome")
KEY = written("{label},{yn}", "question,outcome")


def test_an_answer_is_kept_for_the_next_files(fresh_app):
    page = fresh_app
    open_file(page, "may.csv", TRADES.encode())
    page.get_by_role("button", name="reversed where “signal” is a bet on no").click()
    assert figure(page) == BRIER
    recipe = download(page, "[data-save-recipe]").decode()

    header = TRADES.split("\n")[0]
    drop(page, {"brierly.recipe.json": recipe, "june.csv": f"{header}\nDam,0.2,BUY_NO,WIN"}, "replace")
    assert figure(page) == pytest.approx(0.04)
    expect(page.locator("#result [data-set]")).to_have_count(0)

    open_file(page, "july.csv", f"{header}\nToll,0.3,BUY_NO,WIN".encode())
    assert figure(page) == pytest.approx(0.09)
    page.get_by_role("button", name="Remove brierly.recipe.json").click()
    expect(page.get_by_role("button", name="reversed where “signal” is a bet on no")).to_be_visible()


def test_a_damaged_recipe_is_refused_and_the_text_is_kept(app):
    app.fill("#forecasts", TRADES)
    drop(app, {"brierly.recipe.json": '{"brierly": "recipe", "version": 7}'})
    expect(app.locator("#result")).to_contain_text("Update Brierly")
    expect(app.locator("#forecasts")).to_have_value(TRADES)


def test_one_file_is_given_a_scale_of_its_own(app):
    marks, percents = (written(line, "question,confidence") for line in ("{label},{tenths}", "{label},{pct}"))
    drop(app, {"ona.csv": marks, "bram.csv": percents, "key.csv": KEY})
    assert figure(app) != BRIER
    app.get_by_role("button", name="Change one at a time").click()
    expect(app.locator(".own-table")).to_have_count(3)
    point_at(app, "confidence")
    app.select_option("[data-option=scale]", label="Marks out of 10")
    assert figure(app) == BRIER
