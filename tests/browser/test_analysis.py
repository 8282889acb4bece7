"""Filters, charts and take-away results. The page must agree with the same core run natively."""

import csv
import io
import json
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import brierly
from brierly.frontends.page.examples import EXAMPLES
from page_actions import download, figure, load_example, unfold


def native(example, **options):
    return brierly.score_file(EXAMPLES[example].make().encode(), **options)


def test_ten_rows_stay_simple(app):
    app.fill("#forecasts", "0.7,1\n0.2,0\n" * 5)
    figure(app)
    for selector, count in {".verdict": 1, "[data-metric]": 4, "table": 1, "figure": 0, "details[open]": 0}.items():
        expect(app.locator(f"#result {selector}")).to_have_count(count)
    expect(app.locator("#filters")).to_be_hidden()


def test_filters_for_tag_and_dates(app):
    load_example(app, "year")
    app.select_option("[data-option=tag]", "sport")
    app.fill("[data-option=since]", "2025-03-01")
    app.fill("[data-option=as_of]", "2025-08-31")
    expected = native("year", tag="sport", since="2025-03-01", as_of="2025-08-31")
    assert 0 < expected.n < 60
    assert figure(app) == pytest.approx(expected.brier)


def test_the_leaderboard_leads_to_one_forecaster_and_to_a_head_to_head(app):
    load_example(app, "tournament")
    unfold(app, "compare")
    app.select_option("[data-key=versus-2]", "Magpie")
    app.click("[data-key=versus]")
    expect(app.locator("[data-fold=compare] p:has(strong)")).to_contain_text("Magpie")
    app.locator(".leaderboard").get_by_role("button", name="Hare").click()
    assert figure(app) == pytest.approx(native("tournament", only="Hare").brier)
    expect(app.locator("[data-option=only]")).to_have_value("Hare")


def test_the_rivals_are_chosen_by_typing_or_by_arrows_and_outlast_a_filter(app):
    load_example(app, "tournament")
    unfold(app, "compare")
    first, second = (app.locator(f"[data-key=versus-{number}]") for number in (1, 2))
    before = first.input_value()
    second.focus()
    for _ in range(5):
        app.keyboard.press("ArrowUp")
    app.keyboard.type("Mag", delay=150)
    assert (first.input_value(), second.input_value()) == (before, "Magpie")
    app.click("[data-key=versus]")
    expect(app.locator("[data-fold=compare] .lesser")).to_contain_text("Magpie")
    app.select_option("[data-option=only]", "Hare")
    expect(app.locator(".place-line")).to_contain_text("Hare stands")
    expect(app.locator("[data-fold=compare] .lesser")).to_contain_text("Magpie")


def test_anyone_is_found_by_name_and_the_chart_follows_the_order(app):
    rows = [f"Q{q},Entrant {who:02},{0.9 - who / 50:.2f},1" for who in range(20) for q in range(12 if who else 1)]
    app.fill("#forecasts", "\n".join(["question,forecaster,p,outcome", *rows]))
    expect(app.locator(".leaderboard tbody tr").first).to_contain_text("Entrant 01")
    app.select_option("[data-view-field=order]", "rank")
    unfold(app, "compare")
    expect(app.locator("[data-fold=compare]")).to_contain_text("The first 12 of 20")
    expect(app.locator("[data-chart=leaderboard] .row-label").first).to_have_text("1. Entrant 00")
    app.locator("[data-view-field=find]").press_sequentially("rant 19", delay=30)
    expect(app.locator(".leaderboard tbody button")).to_have_text(["Entrant 19"])
    expect(app.locator("[data-view-field=find]")).to_have_value("rant 19")


def test_a_half_typed_date_raises_no_error_and_an_impossible_one_is_named(app):
    load_example(app, "year")
    everything = figure(app)
    app.focus("[data-option=as_of]")
    app.keyboard.type("0301202")
    assert figure(app) == everything
    app.keyboard.type("5")
    assert figure(app) == pytest.approx(native("year", as_of="2025-03-01").brier)
    expect(app.locator("#filters .complaint")).to_be_empty()
    app.focus("[data-option=since]")
    app.keyboard.type("02302025")
    expect(app.locator("#filters .complaint")).to_contain_text("“From” is not applied")


def test_a_calibration_group_lists_its_forecasts(app):
    load_example(app, "year")
    app.get_by_role("button", name="70–80%", exact=True).click()
    expect(app.locator(".chosen tbody tr")).to_have_count(native("year").to_dict()["calibration"][7]["n"])
    expect(app.get_by_role("button", name="70–80%", exact=True)).to_be_focused()


def test_long_names_fit_a_phone_and_a_saved_chart_says_what_it_shows(app):
    names = [f"Department of Forecasting Studies, team {number}" for number in range(14)]
    rows = (f"Q{q};{name};0.{at + 30};{q % 2};{'ab'[q > 9]}" for at, name in enumerate(names) for q in range(20))
    app.fill("#forecasts", "\n".join(["question;who;p;outcome;tag", *rows]))
    app.select_option("[data-option=tag]", "b")
    expect(app.locator("#result .read-back")).to_contain_text("Limited to")
    unfold(app, "compare")
    chart = ElementTree.fromstring(download(app, "[data-fold=compare] [data-save-chart=svg]"))
    words = " ".join(text.text for text in chart.findall("{*}text"))
    assert ("The first 12 of 14" in words, "the tag “b”" in words) == (True, True)
    app.set_viewport_size({"width": 360, "height": 740})
    assert app.evaluate("document.documentElement.scrollWidth") <= 360


def test_every_take_away_format_and_chart_file(fresh_app):
    load_example(fresh_app, "year")
    expected = native("year")
    assert json.loads(download(fresh_app, "[data-export=json]"))["brier"] == expected.brier
    rows = csv.DictReader(io.StringIO(download(fresh_app, "[data-export=csv]").decode("utf-8-sig")))
    assert float(next(rows)["brier"]) == expected.brier
    assert download(fresh_app, "[data-export=markdown]:not([data-copy])").decode() == expected.render("markdown")
    assert b'data-chart="reliability"' in download(fresh_app, "[data-export=html]")

    dot = ElementTree.fromstring(download(fresh_app, "[data-save-chart=svg]")).find("{*}circle")
    assert dot.get("fill") == "rgb(11, 101, 128)"
    png = download(fresh_app, "[data-save-chart=png]")
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1320,))
