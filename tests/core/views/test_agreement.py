"""No two sentences of a report conflict, and none conflicts with its figures."""

import csv
import io
import re
from collections import Counter

import numpy as np
import pytest

from brierly.operations.analyse import analyse
from brierly.views import formats, standings, tables
from brierly.views.view import View

NAMES = ["Ona", "Bram", "Cy", "Di", "Ed", "Flo"]


def forecast(truth, draws, boldness, noise):
    log_odds = boldness * np.log(truth / (1 - truth)) + draws.normal(0, noise, len(truth))
    return (1 / (1 + np.exp(-log_odds))).clip(0.01, 0.99).round(2)


def questions(draws, sizes):
    truth = draws.beta(0.6, 0.6, draws.choice(sizes)).clip(0.02, 0.98)
    return truth, (draws.random(len(truth)) < truth).astype(int)


def tournament(seed):
    """The best forecaster often answers least, and the others are often poor."""
    draws = np.random.default_rng(seed)
    truth, outcomes = questions(draws, [8, 30, 120, 400])
    lines, has_skips = ["forecaster,question,probability,outcome"], draws.random() < 0.7
    for place, name in enumerate(NAMES[: draws.integers(2, 7)]):
        style = [(1, 0.9), (1, 0.1)][place] if place < 2 else (draws.choice([-0.5, 0, 1]), 1)
        stated, share = forecast(truth, draws, *style), draws.choice([0.1, 0.5, 1]) if has_skips and place else 1
        answered = np.flatnonzero((draws.random(len(truth)) < share) | (np.arange(len(truth)) < 2))
        lines += [f"{name},Q{at},{stated[at]},{outcomes[at]}" for at in answered]
    return "\n".join(lines)


def beside_markets(seed):
    draws = np.random.default_rng(seed)
    truth, outcomes = questions(draws, [6, 25, 150, 600])
    markets, lines = ["Kalshi", "Polymarket"][: draws.integers(1, 3)], []
    boldness, noise = draws.choice([0.4, 1, 2.5]), draws.choice([0.05, 0.5, 1.5])
    for day in range(1, draws.integers(2, 4)):
        own = forecast(truth, draws, boldness, noise / day**2)
        prices = [forecast(truth, draws, 1, draws.choice([0.05, 0.8, 2.5])) for _ in markets]
        each = zip(own, outcomes, *prices, strict=True)
        lines += [f"Q{at},2026-01-0{day},{','.join(map(str, row))}" for at, row in enumerate(each)]
    return "\n".join([f"question,date,probability,outcome,{','.join(markets)}", *lines])


def strength(comparison):
    return tables.verdict(comparison)


def claim_about(rival, sentence):
    """Return what a headline says of one rival, in the words of `strength`."""
    [clause] = [one for one in sentence.split(". ")[0].split("; ") if rival in one]
    if "oo early" in clause:
        return "unclear"
    way = "better" if "better than" in clause else "worse"
    return f"{way}, settled" if "settled" in clause else f"probably {way}"


def check_a_tournament(results, seen):
    analysis, report = results.main, results.to_dict()
    leader, said = report["leader"], f"{report['summary']} {report['summary_detail']}"
    shown = standings.table(analysis, analysis.leaderboard.in_order())
    assert said.removeprefix("Provisional. ").startswith(shown.rows[0][1]) and shown.rows[0][1] == leader["name"]
    figure = "Lead over average" if "Lead over average" in shown.header else "Brier"
    values = [float(row[shown.header.index(figure)].replace("−", "-")) for row in shown.rows if row[0]]
    assert values == sorted(values, reverse=figure != "Brier")
    saved = [
        row for row in csv.DictReader(io.StringIO(formats.render(results, "csv"))) if row["section"] == "forecaster"
    ]
    assert [[row["rank"], row["name"]] for row in saved] == [row[:2] for row in shown.rows if row[0]]

    for other in set(analysis.leaderboard.names) - {leader["name"]}:
        duel = analysis.duel([leader["name"], other])
        assert claim_about(other, analysis.on_duel(duel).sentence) == strength(duel)
        if duel["verdict"] == "worse":
            assert other in leader["beaten_by"]
        if other in leader["beaten_by"]:
            assert duel["difference"] > 0 and other in report["summary"] and "luck" not in said
            assert "answering more" not in said or duel["n"] < analysis.leaderboard.questions_answered(leader["name"])
            seen["a beaten leader"] += 1
        must_be_beaten = duel["questions"] >= 10 or other == leader["runner_up"] or "each of the others" in said
        if "not by luck" in said and must_be_beaten:
            assert duel["verdict"] == "better"
            seen["a probable leader"] += 1
        if "settled" in said and must_be_beaten:
            assert duel["settled"] == "better"
            seen["a settled leader"] += 1
    assert ("could be luck" in said) == (leader["verdict"] == "unclear" and not leader["beaten_by"])
    assert "not clearly beaten 0" not in said
    assert not ("not clearly beaten" in said and "could be luck" not in said)


def check_a_record_with_markets(results, seen):
    analysis, report = results.main, results.to_dict()
    advice, text = analysis.advice, " ".join(formats.render(results, "text").split())
    assert not re.search("coin flip|base rate", report["summary"] + report["summary_detail"])
    table = tables.comparisons("", analysis.scores.markets)
    for market, row in zip(report["markets"], table.rows, strict=True):
        name, claim = market["name"], claim_about(market["name"], report["summary"])
        assert claim == strength(market)
        seen[claim] += 1
        low, high = (float(end.replace("−", "-")) for end in row[-1].split(" to "))
        if "better" in claim:
            assert low >= 0 and market["skill"] > 0
            assert not any(name in one and re.search("too early|too few|nothing", one) for one in advice)
        if "worse" in claim:
            assert high <= 0 and market["skill"] < 0
            assert all(
                one.startswith("Though") for one in advice if f"know something that {name}" in one and "probably" in one
            )
        if market["at_last"] and market["at_last"]["difference"] * market["difference"] < 0:
            way = "ahead" if market["at_last"]["difference"] < 0 else "behind"
            assert re.search(f"{way} on the last forecasts|last forecasts alone.*{way}.*{name}", report["summary"])
            seen["a turn at the last"] += 1
    if "about level" in report["summary_detail"]:
        assert report["summary"].startswith("Too early") and abs(report["markets"][0]["difference"]) < 0.02
        seen["about level"] += 1
    if (habit := report["tendencies"]["confidence"]) and "Leave the forecasts as they are" in text:
        assert f"They are {habit}, but" in text or report["recalibration"] is None
        seen["a habit left alone"] += 1
    assert not ("Leave the forecasts as they are" in text and "A correction would probably help" in text)


def test_no_tournament_s_report_conflicts_with_itself():
    seen = Counter()
    for seed in range(80):
        check_a_tournament(analyse(tournament(seed), {}), seen)
    assert set(seen) == {"a beaten leader", "a probable leader", "a settled leader"}


def test_no_report_beside_markets_conflicts_with_itself():
    seen = Counter()
    for seed in range(80):
        check_a_record_with_markets(analyse(beside_markets(seed), {}), seen)
    strengths = {"unclear", "probably better", "probably worse", "better, settled", "worse, settled"}
    assert set(seen) == strengths | {"a turn at the last", "about level", "a habit left alone"}


def uneven(answers):
    """Each entry is a name, the probability given to what happened, and the questions answered."""
    rows = (f"{name},Q{at},{p if at % 2 else round(1 - p, 2)},{at % 2}" for name, p, each in answers for at in each)
    return "\n".join(["forecaster,question,probability,outcome", *rows])


POOR = [(name, 0.5, range(120)) for name in ("Cy", "Di", "Ed")]


@pytest.mark.parametrize(
    ("bram", "sentence"),
    [
        (
            [("Bram", 0.95, range(40))],
            "Ona leads by answering more: Bram did better on the questions that they shared.",
        ),
        (
            [("Bram", 0.95, range(60)), ("Bram", 0.1, range(60, 120))],
            "Ona leads overall, but Bram did better on the questions that they shared.",
        ),
    ],
)
def test_a_leader_who_loses_head_to_head_is_not_called_the_best(bram, sentence):
    report = analyse(uneven([("Ona", 0.8, range(60)), *bram, *POOR]), {}).to_dict()
    assert (report["summary"].removeprefix("Provisional. "), report["leader"]["beaten_by"]) == (sentence, ["Bram"])


def test_the_chart_of_the_leaderboard_shows_the_figure_that_it_is_ordered_by():
    analysis = analyse(uneven([("Ona", 0.8, range(60)), ("Bram", 0.95, range(40)), *POOR]), {}).main
    for order, direction in (("standing", -1), ("rank", 1), ("adjusted_rank", 1)):
        canvas = standings.chart(analysis, analysis.leaderboard.in_order(order), order)
        places = [
            direction * float(mark.attributes["cx"]) for mark in canvas.marks if mark.attributes["class"] == "dot"
        ]
        assert len(places) == 5 and places == sorted(places)


def test_one_person_s_summary_has_no_head_to_head_between_two_others():
    results = analyse(uneven([("Ona", 0.8, range(60)), ("Bram", 0.95, range(40)), *POOR]), {"only": "Cy"})
    assert "Bram" not in formats.render(results, "markdown", View(versus=["Bram", "Di"]))
    assert "Cy is worse than Bram" in formats.render(results, "markdown", View(versus=["Cy", "Bram"]))
