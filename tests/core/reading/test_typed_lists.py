"""A typed list is read by what its lines have in common."""

import pytest

from brierly import BrierlyError
from records import report
from twelve import BRIER, asked, is_right, written


@pytest.mark.parametrize(
    "line",
    [
        "{label} {pct}% {yn}",
        "{label}: {pct}% -> {yn}",
        "{label} - {pct}% - {happened:YES|NO}",
        "{i}. {label} ({pct}%) {happened:✅|❌}",
        "{happened:✓|✗} {label} {pct}%",
        "{yn}: {label}, {pct}%",
        "{label} {yn} {pct}%",
        "{label} {yn} ({pct}%)",
        "{pct}% - {happened:Y|N} {label}",
        "{pct}% {label} {yn}",
        "{pct}% that {label} → {happened:TRUE|FALSE}",
        "- {label} [{pct}%] [{yn}]",
        "{label}? {pct} percent. {happened:Happened|Did not happen}.",
        "I give {label} a {pct}% chance - {yn}",
        "{label}, about {pct}%, {yn}",
        "{label}\t~{pct}%\t{yn}",
        "{label} {p} {y}",
        "{label} - {pct}% - {happened:yep|nope}",
        "I think there's a {pct}% chance of this: {label}. {happened:It did|It didn't}.",
        "{label} p={p} outcome={y}",
        "{label} {pct}% {yn}, 3 days late",
        "{label} {pct}% (pretty sure) {yn}",
        "{label}: {pct}% {happened:W|L}",
        "{label} {pct}% {happened:✓|x}",
        "* **{label}**: {pct}% — *{yn}*",
        "2026-01-{i:02} {label} {pct}% {yn}",
        "Q{i}: {label}. Probability: {pct}%. Outcome: {yn}",
        "{label} {pct} % {happened:ja|nein}",
    ],
)
@pytest.mark.parametrize("above", [None, "# Predictions\nHere are mine for 2026, with results.\n\n## World"])
def test_any_order_and_punctuation_is_read_with_no_question(line, above):
    result, questions = asked(written(line, above))
    assert (is_right(result), questions, result["problems"]) == (True, {}, [])


@pytest.mark.parametrize(
    "line",
    [
        "{label} {pct}% (market {cents}%) {yn}",
        "{label} {pct}% (market {cents}%) {yn} 46 ℃",
        "{label} {pct}% (Kalshi {cents}c) {yn}",
        "{label}: market {cents}%, me {pct}%, {yn}",
        "{label} {pct}% {yn} (Polymarket: {cents}¢)",
        "{label}, {pct}%, mkt {cents}%, {yn}",
        "Market {cents}% {label} {pct}% {yn}",
        "{label}: I said {pct}%, the market said {cents}%. {yn}",
        "{label} {pct}% {yn} {cents}%",
    ],
)
def test_a_price_is_the_market_s_wherever_it_stands(line):
    result, questions = asked(written(line))
    assert (is_right(result, with_market=True), questions) == (True, {})


@pytest.mark.parametrize("line", ["{label} {pct}% vs {cents}% {yn}", "{label} {pct}% ({cents}%) {yn}"])
def test_of_two_probabilities_the_first_is_the_user_s_with_a_doubt(line):
    result, questions = asked(written(line))
    assert (is_right(result, with_market=True), list(questions)) == (True, ["two-probabilities"])


def test_the_second_of_two_probabilities_may_be_the_user_s():
    text = written("{label} {cents}% vs {pct}% {yn}")
    result, questions = asked(text, **asked(text)[1]["two-probabilities"][0]["options"])
    assert (is_right(result, with_market=True), questions) == (True, {})


@pytest.mark.parametrize(
    ("stray", "code"),
    [
        ("Hay is in 70% then 40% yes", "second-probability"),
        ("Hay is in by week 30 yes", "bare-number"),
        ("\nThe neighbours call it 75% true", "closing-remark"),
    ],
)
def test_a_line_that_breaks_the_pattern_is_asked_about(stray, code):
    text = written("{label} {pct}% {yn}", below=stray)
    readings = [report(text, **answer["options"]) for answer in asked(text)[1][code]]
    assert any(is_right(result) and not result["doubts"] for result in readings)


def test_a_range_is_a_problem_on_its_own_line():
    result = report(written("{label} {pct}% {yn}", below="Hay is in 60-70% yes"))
    assert (result["brier"], [problem["line"] for problem in result["problems"]]) == (BRIER, [13])


@pytest.mark.parametrize(
    "line",
    [
        "{i}. {happened:|~~}{label}: {pct}%{happened:|~~}",
        "- {happened:**|}{label}{happened:**|}: {pct}%",
        "{happened:**|*}{label} ({pct}%){happened:**|*}",
        "- [{happened:x| }] {label} {pct}%",
    ],
)
def test_emphasis_is_asked_about_with_its_usual_meaning_first(line):
    text = written(line, "# 2026\nI got 80% right last year.\n")
    result, questions = asked(text)
    assert result is None
    assert is_right(report(text, **questions["emphasis"][0]["options"]))


PLAIN = "Fed cuts: 80% - yes\nSlump: 20% - no\nSnow: 10% - no\n"


@pytest.mark.parametrize(
    ("line", "brier"),
    [
        ("Rates fall: 70%. Inflation is only 2.7%.", None),
        ("Arsenal win: 45%. Won 10 of the last 12.", None),
        ("I read 50 books: 0.6 - no", 0.36),
        ("Drought: 20% ✅ (didn't happen)", 0.04),
    ],
)
def test_a_reason_or_a_count_is_not_taken_for_a_value(line, brier):
    result = report(PLAIN + line)
    assert (result["doubts"], result["problems"], result["skipped"]["unresolved"]) == ([], [], brier is None)
    assert result["brier"] == pytest.approx(0.03 if brier is None else (0.09 + brier) / 4)
    assert [one["probability"] for one in result["open_forecasts"]] in ([], [0.7], [0.45])


@pytest.mark.parametrize("outcome", ["not quite right", "almost happened", "half right", "probably yes"])
def test_a_hedged_outcome_is_no_yes(outcome):
    result = report(f"{PLAIN}Gold rises: 70% - {outcome}")
    assert (result["n"], result["problem_count"] + len(result["notices"])) == (3, 1)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (PLAIN + "Inflation stays below 5% - yes", "part-of-the-wording"),
        (PLAIN + "  - Inflation is at 2.7%", "part-of-the-wording"),
        (PLAIN + "Gold above 100: 60% yes, above 150: 25% no", "second-probability"),
        ("Will there be a slump? No (80%)\nWill it snow? Yes (60%)\nWill I move? No (95%)", "pick-or-event"),
    ],
)
def test_a_number_or_an_answer_that_may_be_something_else_is_asked_about(text, code):
    assert [doubt["code"] for doubt in report(text)["doubts"]] == [code]


def test_a_pair_on_a_line_that_is_no_forecast_asks_nothing():
    with pytest.raises(BrierlyError):
        report("70% Recession yes (20% confidence).")
