"""The rows as they were understood, and questions about them, in the page."""

import re

import pytest
from playwright.sync_api import expect

from page_actions import download, figure, give_role, point_at
from twelve import BRIER, written

BACKWARDS = written("{label},{not_p},{y},{odd:indoors|outdoors}", "game,p,outcome,place")


def test_one_click_answers_a_doubt(app):
    app.fill("#forecasts", BACKWARDS)
    assert figure(app) != BRIER
    doubt, verdict = app.locator("[data-doubt=other-side]"), app.locator("#result .verdict")
    assert doubt.bounding_box()["y"] < verdict.bounding_box()["y"]
    expect(verdict).to_contain_text("Provisional")
    assert "run backwards" in download(app, "[data-export=markdown]:not([data-copy])").decode()

    doubt.get_by_role("button", name="turn them round").click()
    assert figure(app) == BRIER
    expect(doubt).to_have_count(0)
    expect(verdict).not_to_contain_text("Provisional")
    expect(app.locator("#forecasts")).to_have_value(BACKWARDS)


def test_an_answer_survives_a_change_of_another_picker(app):
    app.fill("#forecasts", BACKWARDS)
    app.get_by_role("button", name="turn them round").click()
    assert figure(app) == BRIER
    give_role(app, "place", "group")
    app.click("[data-key=filters]")
    expect(app.locator("[data-option=tag]")).to_be_visible()
    assert figure(app) == BRIER


def test_rows_can_be_kept_by_a_value(app):
    app.fill("#forecasts", "q,p,outcome,place\nA,0.9,1,in\nB,0.4,0,out\nC,0.3,0,in")
    figure(app)
    point_at(app, "place")
    app.get_by_label("Keep only rows where it is").select_option("in")
    expect(app.get_by_label("Only where place is in")).to_be_checked()
    assert figure(app) == pytest.approx(0.05)


def test_the_rows_show_what_each_line_was_taken_for(app):
    app.fill("#forecasts", "Rain 80% (market 60%) yes\nSnow 10% (market 25%) no\nHail 30% (market 20%) open")
    figure(app)
    expect(app.locator("#rows tr[data-line='1'] td")).to_have_text(["1", "Rain 80% (market 60%) yes", "80% · yes"])
    for role, value in (("probability", "80%"), ("market", "60%"), ("outcome", "yes")):
        expect(app.locator(f"#rows tr[data-line='1'] .mark.{role}")).to_have_text(value)
    expect(app.locator("#rows tr[data-line='3']")).to_contain_text("Hail 30%")


def test_a_long_record_shows_its_problem_rows_first(app):
    app.fill("#forecasts", "0.7,1\n0.2,0\n" * 200 + "120,1\n0.7,1")
    figure(app)
    expect(app.locator("#rows tr[data-line]").first).to_have_attribute("data-line", "401")
    expect(app.locator("#rows tr.reason")).to_contain_text("120")
    assert app.locator("#rows tr[data-line]").count() == 30


def test_doubts_come_one_at_a_time(app):
    app.fill("#forecasts", written("{label},{not_p},{y},{odds}", "game,p,outcome,market"))
    figure(app)
    doubt = app.locator("[data-doubt]")
    expect(doubt).to_have_count(1)
    expect(doubt).to_contain_text(re.compile(r"more questions? follows? this one"))
    first = doubt.get_attribute("data-doubt")
    doubt.locator("[data-set=accept]").click()
    expect(doubt).not_to_have_attribute("data-doubt", first)


def test_a_refusal_gives_one_example_and_a_count(app):
    app.fill("#forecasts", "p,outcome\n0.7,1\n" + "".join(f"{120 + row}%,1\n" for row in range(51)))
    expect(app.locator("#result .refusal")).to_contain_text("51 of 52 forecasts could not be read")
    expect(app.locator("#result .problems li")).to_have_count(1)
    expect(app.locator("#result .problems li")).to_contain_text("Likewise on lines 4, 5, 6 and 47 more.")
