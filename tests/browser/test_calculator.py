"""Pasting forecasts and reading the result."""

import pytest
from playwright.sync_api import expect

from page_actions import ROWS, assert_shows_score, figure, load_example, unfold, wait_for_engine


def test_pasted_forecasts_give_every_headline_figure(each_build):
    expect(each_build.locator("#example-label")).to_be_visible()
    each_build.fill("#forecasts", ROWS)
    metrics = ("brier", "skill-base-rate", "skill-coin-flip", "skill-market")
    assert [figure(each_build, metric) for metric in metrics] == pytest.approx([0.125, 1 / 3, 0.5, 2 / 27])
    expect(each_build.locator("#example-label")).to_be_hidden()
    expect(each_build.locator("#result .calibration tbody tr")).to_have_count(4)
    each_build.fill("#forecasts", "")
    expect(each_build.locator("#result")).to_have_attribute("data-state", "example")


def test_markup_in_the_input_is_shown_as_text(app):
    markup = "<img src=x onerror=alert(1)><b id=bold>"
    rows = "".join(f"{markup}{i},{markup}{i % 2},{markup}{i % 3},0.{i % 9 + 1},{i % 2}\n" for i in range(24))
    app.fill("#forecasts", f"question,forecaster,tag,probability,outcome,{markup}\n{rows}Q,A,t,{markup},1\n")
    figure(app)
    for name in ("reading", "compare", "groups", "costliest"):
        unfold(app, name)
    expect(app.locator(".problems")).to_contain_text(markup)
    expect(app.locator(".leaderboard")).to_contain_text(markup)
    expect(app.locator("main img, #bold")).to_have_count(0)


def test_what_is_typed_while_python_loads_is_scored(page, site):
    page.goto((site / "brierly.html").as_uri())
    page.fill("#forecasts", ROWS)
    wait_for_engine(page)
    assert_shows_score(page)


def test_the_result_is_stale_at_once_and_ends_on_the_last_keystroke(app):
    state = app.evaluate(
        """() => {
          const area = document.querySelector("#forecasts");
          for (const text of ["0.1,1\\n".repeat(40000), "0.2,1", "0.7,1"]) {
            area.value = text;
            area.dispatchEvent(new Event("input"));
          }
          return document.querySelector("#result").dataset.state;
        }"""
    )
    assert state == "stale"
    assert figure(app) == pytest.approx(0.09)


def test_a_problem_takes_the_cursor_to_its_line(app):
    app.fill("#forecasts", "0.7,1\n\n120,1\n0.2,0\n0.5,")
    assert figure(app) == pytest.approx(0.065)
    expect(app.locator("#result .tally")).to_contain_text("Not scored: 1 unresolved, 1 invalid")
    app.get_by_role("button", name="Go to line 3").click()
    selected = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert app.locator("#forecasts:focus").evaluate(selected) == "120,1"


def test_an_example_does_not_lose_what_was_typed(app):
    app.fill("#forecasts", ROWS)
    for name in ("tournament", "year"):
        app.click(f"[data-example={name}]")
    expect(app.locator("#filters")).to_contain_text("weather")
    app.click("#bring-back")
    expect(app.locator("#forecasts")).to_have_value(ROWS)
    assert_shows_score(app)


def test_unresolved_forecasts_are_listed_beside_their_markets(app):
    load_example(app, "open")
    expect(app.locator("#result tbody tr").first).to_contain_text("Festival moves indoors")
    expect(app.locator("#result thead")).to_contain_text("Market B")


def test_nothing_spills_sideways_on_a_phone(app):
    app.set_viewport_size({"width": 360, "height": 740})
    load_example(app, "year")
    for name in ("reading", "luck", "why", "time", "costliest"):
        unfold(app, name)
    assert app.evaluate("document.documentElement.scrollWidth") == 360
