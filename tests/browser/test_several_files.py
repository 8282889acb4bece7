"""Forecasts, answers and prices as separate files in the page."""

import pytest
from playwright.sync_api import expect

from page_actions import download, drop, figure, load_example, open_file, unfold
from twelve import BRIER, MARKET_BRIER, written

MINE = written("{label},2026-02-01,{p}", "question,date,probability")
KEY = written("{label},{yn}", "question,outcome")
PRICES = written("{label},2026-01-25,{price}", "question,date,price")


def test_three_dropped_files_and_a_suggestion(fresh_app):
    page = fresh_app
    files = {"kalshi.csv": PRICES, "mine.csv": MINE, "key.csv": KEY.replace("Fair is", "Fayre is")}
    drop(page, files)
    assert figure(page) == pytest.approx((12 * BRIER.expected - 0.75**2) / 11)
    expect(page.locator("#result")).to_contain_text("11 of 12 questions have an answer")
    expect(page.locator("[data-key='kind-kalshi.csv'] option:checked")).to_have_text("Market prices")

    suggestion = page.get_by_role("button", name="Pair “Fair is held” with “Fayre is held”")
    expect(suggestion.locator("mark")).to_have_text(["i", "y", "e"])
    suggestion.click()
    assert figure(page) == BRIER
    assert figure(page, "skill-market") == pytest.approx(1 - BRIER.expected / MARKET_BRIER.expected)

    page.get_by_role("button", name="Remove kalshi.csv").click()
    assert figure(page) == BRIER
    expect(page.locator("[data-metric=skill-market]")).to_have_count(0)


def test_a_file_is_added_beside_typed_text_and_its_kind_changed(app):
    expect(app.locator("#add-file")).to_be_hidden()
    app.fill("#forecasts", written("{label}: {pct}%"))
    open_file(app, "key.csv", KEY.encode(), "input#further-file")
    assert figure(app) == BRIER
    open_file(app, "other.csv", written("{label},{price}", "question,probability").encode(), "#further-file")
    expect(app.locator(".leaderboard")).to_contain_text("other")
    app.select_option('[data-key="kind-other.csv"]', label="Market prices")
    assert figure(app, "skill-market") == pytest.approx(1 - BRIER.expected / MARKET_BRIER.expected)


def test_any_two_names_can_be_paired(app):
    drop(app, {"mine.csv": MINE, "key.csv": KEY.replace("Bell is cast", "Q12")})
    assert figure(app) != BRIER
    app.select_option("[data-key=pair-own]", "Bell is cast")
    app.select_option("[data-key=pair-other]", "Q12")
    assert figure(app) == BRIER


def test_the_example_s_files_go_when_another_is_loaded(app):
    load_example(app, "files")
    expect(app.locator("#further-files li")).to_have_count(3)
    expect(app.locator(".leaderboard")).to_contain_text("Owl")
    load_example(app, "short")
    expect(app.locator("#further-files li")).to_have_count(0)


def test_the_chart_by_time_left(app):
    rows = "{label},2026-0{odd:1|3}-25,2026-03-28,{p},{price},{y}"
    app.fill("#forecasts", written(rows, "question,date,resolved at,p,market,outcome"))
    unfold(app, "lead")
    expect(app.locator("[data-chart=lead-time] circle")).to_have_count(4)
    expect(app.locator("[data-time-left] tbody tr td:first-child")).to_have_text(["1 to 7 days", "30 to 90 days"])


def test_open_forecasts_can_be_saved(app):
    load_example(app, "open")
    assert "Festival moves indoors,,,0.45,0.2,0.27,Market A,0.25" in download(app, "[data-export=csv]").decode()
