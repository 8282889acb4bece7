"""The last forecasts, right calls, the blend and the correction, with what is said of them."""

import csv
import io
import random

import pytest

from brierly.operations.analyse import analyse
from brierly.views import formats
from records import report, table
from twelve import LABELS, OUTCOMES, written

DATED = "question,date,probability,market,outcome"


def late_bloomer(extra=""):
    """The first forecast on each question is wrong and the last is right. The market leans the right way."""
    rows = [
        (label, day, p, 0.6 if y else 0.4, y, *[extra] * bool(extra))
        for label, y in zip(LABELS, OUTCOMES, strict=True)
        for day, p in (("2026-02-05", 0.9 if y else 0.1), ("2026-01-05", 0.1 if y else 0.9))
    ]
    return table(DATED + ",resolution_date" * bool(extra), rows)


def seeded(count, says, seed=1):
    """Return rows of a probability, an outcome and a fair price, where `says` turns the true chance into a forecast."""
    draw = random.Random(seed)
    chances = [draw.choice([0.3, 0.4, 0.6, 0.7]) for _ in range(count)]
    return [(says(chance), int(draw.random() < chance), chance) for chance in chances]


def overconfident(chance):
    return 0.95 if chance > 0.5 else 0.05


def advice(text, **options):
    return analyse(text, options).main.advice


def test_the_summary_says_both_where_the_last_forecasts_point_the_other_way():
    result = report(late_bloomer())
    [market] = result["markets"]
    assert (market["own_brier"], market["own_hit_rate"], market["hit_rate"]) == (pytest.approx(0.41), 0.5, 1)
    last = market["at_last"]
    assert (last["n"], last["own_brier"], last["own_hit_rate"]) == (12, pytest.approx(0.01), 1)
    assert "You are behind overall, but ahead on the last forecasts alone" in result["summary"]
    assert "0.410 against 0.160" in result["summary_detail"] and "0.010 against 0.160" in result["summary_detail"]


def test_the_last_forecasts_are_those_of_the_rule_last_whatever_their_weight_in_time():
    text = late_bloomer("2026-02-06")
    alone = report(text, repeats="last")["markets"][0]
    assert alone["at_last"] is None
    for rule in ("all", "time-weighted"):
        last = report(text, repeats=rule)["markets"][0]["at_last"]
        assert last == {key: alone[key] for key in last}


def test_each_forecaster_has_their_own_last_forecasts():
    rows = [("Ana", "Rain", day, p, 0.5, 1) for day, p in (("2026-01-01", 0.2), ("2026-01-02", 0.9))]
    people = report(table(f"forecaster,{DATED}", [*rows, ("Bo", "Rain", "2026-01-01", 0.6, 0.5, 1)]))["forecasters"]
    at_last = {one["name"]: one["markets"][0]["at_last"] for one in people}
    assert (at_last["Ana"]["own_brier"], at_last["Bo"]) == (pytest.approx(0.01), None)


def test_right_calls_are_counted_on_the_rows_that_have_a_price():
    [market] = report("p,outcome,market\n0.9,1,0.4\n0.8,1,0.5\n0.7,0,")["markets"]
    assert (market["own_hit_rate"], market["hit_rate"]) == (1, 0.25)


def test_a_short_record_is_told_that_it_is_short():
    text = written("{p},{y},{price}", "p,outcome,market").rsplit("\n", 4)[0]
    assert report(text)["recalibration"] is None
    assert advice(text) == [
        "There are too few questions to tell whether the forecasts know something that the market does not.",
        "Leave the forecasts as they are: it takes 20 unrelated questions to tell whether a correction would help.",
    ]


def test_a_copy_of_the_market_has_no_blend():
    text = table("p,outcome,market", seeded(30, lambda chance: chance))
    assert report(text)["markets"][0]["blend"] is None
    assert "add nothing" in advice(text)[0]


def test_a_forecaster_who_knows_the_truth_adds_to_an_even_market():
    text = table("p,outcome,market", [(p, y, 0.5) for p, y, _ in seeded(400, overconfident)])
    [market] = report(text)["markets"]
    assert (market["verdict"], market["blend"]["adds"]) == ("worse", True)
    assert market["blend"]["brier"] < market["brier"]
    assert advice(text)[0].startswith(
        "Though they score worse, the forecasts probably know something that the market does not. Mixing them"
    )


def test_two_options_blend_as_one_yes_or_no_does():
    rows = seeded(40, overconfident)
    wide = [(p, 0, round(1 - p, 2), m, 0, round(1 - m, 2), "H" if y else "A") for p, y, m in rows]
    header = "prob_home,prob_draw,prob_away,market_home,market_draw,market_away,result"
    of_options = report(table(header, wide))["choice"]["markets"][0]["blend"]
    plain = report(table("p,outcome,market", rows))["markets"][0]["blend"]
    assert of_options["interval"] == pytest.approx(plain["interval"])
    assert of_options["brier"] == pytest.approx(2 * plain["brier"])


def test_a_correction_is_offered_only_to_the_forecaster_whom_it_helps():
    people = {"Bold": seeded(300, overconfident), "Fair": seeded(300, lambda chance: chance)}
    rows = [(name, f"Q{at}", p, y) for name, own in people.items() for at, (p, y, _) in enumerate(own)]
    text = table(
        "forecaster,question,probability,outcome", [*rows, *((name, "Next", 0.95, "") for name in (*people, "New"))]
    )
    corrected = {one["forecaster"]: one["recalibrated"] for one in report(text)["open_forecasts"]}
    assert corrected == {"Bold": pytest.approx(0.65, abs=0.05), "Fair": None, "New": None}
    assert advice(text) == []
    assert advice(text, only="Bold")[0].startswith("A correction would probably help: where you would say 90%, say 58%")
    assert advice(text, only="Fair")[0].startswith("Leave the forecasts as they are: a correction did not clearly help")


@pytest.mark.parametrize("format", ["text", "markdown", "html", "csv"])
def test_every_export_has_the_advice_and_the_corrected_forecasts(format):
    results = analyse(table("p,outcome,market", [*seeded(300, overconfident), (0.9, "", 0.6)]), {})
    shown = " ".join(formats.render(results, format).split())
    assert all(sentence in shown for sentence in results.main.advice)
    if format == "csv":
        sections = {row["section"]: row for row in csv.DictReader(io.StringIO(formats.render(results, format)))}
        assert float(sections["open"]["recalibrated"]) == results.main.open_forecasts[0]["recalibrated"]
        assert float(sections["recalibration"]["slope"]) < 0.5 and sections["blend"]["adds"] == "False"
    else:
        assert "Corrected" in shown


def test_a_notice_says_where_file_order_picks_the_last_forecast():
    undated = report("question,p,market,outcome\nRain,0.2,0.5,1\nRain,0.9,0.5,1")
    assert undated["markets"][0]["at_last"]["own_brier"] == pytest.approx(0.01)
    assert "file-order" in {one["code"] for one in undated["notices"]}
    assert "file-order" not in {one["code"] for one in report(late_bloomer())["notices"]}
