"""What a reader with no statistics sees first, and what can be taken away."""

import csv
import html
import io
import re

import pytest

from brierly.analysis.selection.select import NothingToScore
from brierly.frontends.page.examples import EXAMPLES
from brierly.frontends.page.scoring import Calculator
from brierly.operations.analyse import analyse
from brierly.views import formats
from records import report
from visible_text import visible_text, word_count

TWELVE = [(70, 1), (60, 0), (20, 0), (90, 1), (40, 1), (10, 0), (80, 1), (30, 0), (75, 0), (95, 1), (15, 0), (65, 1)]


def table(header, rows):
    return "\n".join([header, *rows])


def page(text, options=None, **view):
    return Calculator().score(text.encode(), options or {}, view)


def seen(text, options=None, **view):
    return visible_text(page(text, options, **view)["result"])


# Each budget is two thirds of what release ab397a4 showed, counted in the same way.
@pytest.mark.parametrize(("name", "budget", "skills"), [("short", 178, 3), ("tournament", 270, 2), ("matches", 206, 3)])
def test_an_example_keeps_within_its_words_and_shows_the_main_figures(name, budget, skills):
    reply = page(EXAMPLES[name].make())
    assert word_count(reply["filters"] + reply["result"]) <= budget
    text = visible_text(reply["result"])
    assert "Brier score" in text and text.count("Skill vs") == skills
    assert "Range Count Happened Expected Actual Could be (95%)" in text


def test_an_empty_range_has_no_row_and_a_full_one_keeps_its_link():
    markup = page("0.15,0\n0.95,1", calibration_group="9")["result"]
    assert re.findall(r'data-group="(\d)"', markup) == ["1", "9"]
    assert "The forecasts in 90–100%" in visible_text(markup)
    assert len(report("0.15,0\n0.95,1")["calibration"]) == 10


def test_the_assumptions_stand_beside_a_verdict_that_rules_out_luck():
    tens = "0.8,1,0.5\n" * 8 + "0.8,0,0.5\n" * 2
    assert "independent" not in seen(tens) and "independent" in seen(tens, open=["luck"])
    assert "independent" in seen(tens * 5)


def test_a_gap_that_takes_more_than_thousands_of_questions_is_about_level():
    assert report("0.6,1,0.4\n0.6,0,0.4\n" * 100 + "0.6,1,0.4")["summary_detail"].endswith("about level.")


def test_related_questions_are_not_counted_as_questions():
    rows = [f"Q{at},{at % 12},0.7,{at % 2}" for at in range(36)]
    assert "36 forecasts scored, on 12 sets of related questions" in seen(table("question,cluster,p,outcome", rows))


def test_a_person_with_no_name_is_described():
    sheet = "Name,Rain,Snow,Fog\nAda,50,50,50\n,90,10,80\nBen,40,60,30\nAnswer,yes,no,yes"
    result = report(sheet)
    assert result["leader"]["name"] == "Line 3"
    assert result["summary"].startswith("The unnamed forecaster on line 3 leads")


def test_an_update_on_the_same_day_is_a_folded_note():
    text = table("question,date,p,outcome", ["A,2026-01-01,0.2,1", "A,2026-01-01,0.7,1", "B,2026-01-01,0.2,0"])
    assert "further down" not in seen(text, {"repeats": "last"})
    assert "file-order" in [one["code"] for one in report(text, repeats="last")["notices"]]
    assert "further down" in seen(text.replace("2026-01-01,0.7", ",0.7"), {"repeats": "last"})


def test_undated_forecasts_that_a_tag_removed_are_not_said_to_stay():
    text = table("date,tag,p,outcome", ["2026-01-01,farm,0.7,1", "2026-01-02,farm,0.2,0", ",town,0.6,1"])
    assert "undated" in [one["code"] for one in report(text, as_of="2026-02-01")["notices"]]
    assert "undated" not in [one["code"] for one in report(text, as_of="2026-02-01", tag="farm")["notices"]]


@pytest.mark.parametrize("form", ["text", "markdown", "html", "csv", "json"])
def test_open_forecasts_name_their_filter_in_every_format(form):
    with pytest.raises(NothingToScore) as refusal:
        analyse("question,p,outcome,tag\nGate,0.7,,farm\nPond,0.6,,town", {"tag": "farm"})
    assert re.search('tag “farm”|"tag": "farm"', formats.render_unscored(refusal.value, form))


def test_skill_against_the_market_has_that_market_s_name_beside_it():
    rows = [f"{p},{y},{'60' if at < 2 else ''},55" for at, (p, y) in enumerate(TWELVE)]
    results = analyse(table("p,outcome,Kalshi,Polymarket", rows), {})
    figures = results.to_dict()
    assert (figures["skill_market_name"], figures["skill"]["market"]) == ("Kalshi", figures["markets"][0]["skill"])
    assert next(csv.DictReader(io.StringIO(formats.render(results, "csv"))))["market"] == "Kalshi"


def test_a_post_says_where_its_leaderboard_stops_and_follows_the_screen():
    rows = [f"P{who},Q{at},{(p + who) % 99 + 1},{y}" for who in range(30) for at, (p, y) in enumerate(TWELVE)]
    data = table("forecaster,question,p,outcome", rows).encode()
    assert "the first 25 of 30" in Calculator().post(data, {})["text"]
    assert "\n| 30 | P" in Calculator().post(data, {}, {"all_forecasters": True})["text"]


def test_every_table_can_be_copied_and_its_text_stays_text():
    rows = [
        f"{who},Q{at},{p if who == 'Ada' else 50},{y},60" for who in ("Ada", "=1+1") for at, (p, y) in enumerate(TWELVE)
    ]
    markup = page(table("forecaster,question,p,outcome,market", rows), open=["luck", "why", "time", "other"])["result"]
    copies = [html.unescape(one) for one in re.findall(r'data-copy-text="([^"]*)"', markup)]
    assert len(copies) == markup.count("<table") > 6
    assert "\r\n2\t'=1+1\t0.250\t12\t3.8%\t" in copies[0]


def test_no_label_of_the_chart_of_the_score_s_parts_is_cut_off():
    text = seen(EXAMPLES["year"].make(), open=["why"])
    assert "Starting score" in text and "…" not in text


def test_a_link_to_a_line_far_down_a_large_file_brings_its_row():
    calculator, rows = Calculator(), "".join(f"0.{at % 9 + 1},{at % 2}\n" for at in range(110_000))
    assert 'data-line="90000"' not in calculator.score(f"p,outcome\n{rows}".encode(), {}, {}, is_file=True)["rows"]
    assert 'data-line="90000"' in calculator.score(None, {}, {"line": 90_000})["rows"]
