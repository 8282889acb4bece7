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
        "{label}, p={p}, {yn}",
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


LEVELS = [
    "# 2026\n\n## 90%\n- Fed cuts - yes\n- No Brexit deal - no\n\n## 60%\n- Snow in May - no\n- I move house - yes",
    "90% confident:\nFed cuts ✓\nNo Brexit deal ✗\n\n60% confident:\nSnow in May ✗\nI move house ✓",
    "**90%**\n1. Fed cuts: TRUE\n2. No Brexit deal: FALSE\n**60%**\n1. Snow in May: FALSE\n2. I move house: TRUE",
    "Things I'm 90% sure of:\n✅ Fed cuts\n❌ No Brexit deal\nThings I'm 60% sure of:\n❌ Snow in May\n✅ I move house",
]


@pytest.mark.parametrize("text", LEVELS)
def test_a_heading_gives_its_probability_to_the_lines_under_it(text):
    result = report(text)
    assert (result["n"], result["doubts"], result["problems"]) == (4, [], [])
    assert result["brier"] == pytest.approx((0.01 + 0.81 + 0.36 + 0.16) / 4)
    assert "levels" in [notice["code"] for notice in result["notices"]]


def test_a_line_under_a_heading_keeps_a_probability_of_its_own():
    result = report("## 90%\n- Fed cuts - yes\n- Slump - no\n- Snow: 70% - yes")
    assert (result["n"], result["brier"]) == (3, pytest.approx((0.01 + 0.81 + 0.09) / 3))


def test_a_percent_under_its_question_is_no_heading():
    with pytest.raises(BrierlyError):
        report("Will it rain?\n70%\nIt was a wet May - yes\nWill it snow?\n20%\nIt stayed mild - no")


@pytest.mark.parametrize(
    "label",
    [
        "No Brexit deal",
        "No-deal exit",
        "Right-wing party wins",
        "Open-source model leads",
        "X files for bankruptcy",
        "Win at least one race",
        "Approval below 40%",
        "Gold above $3,000",
        "Elm, Oak and Ash all stand",
    ],
)
@pytest.mark.parametrize(
    "line", ["{p}% {label}{end}", "{p}%, {label}{end}", "{label} - {p}%{end}", "- {label}, {p}%{end}"]
)
@pytest.mark.parametrize("is_resolved", [True, False])
def test_the_wording_of_a_label_is_no_value(label, line, is_resolved):
    rows = [("Fed cuts twice", 80, "yes"), ("A slump comes", 20, "no"), ("Snow in May", 10, "no"), (label, 70, "yes")]
    joint = ", " if "," in line else " - "
    ends = [joint + outcome if is_resolved or name != label else "" for name, _, outcome in rows]
    result = report(
        "\n".join(line.format(label=name, p=p, end=end) for (name, p, _), end in zip(rows, ends, strict=True))
    )
    assert (result["n"], result["problems"]) == (3 + is_resolved, [])
    assert result["brier"] == pytest.approx(0.18 / 4 if is_resolved else 0.03)
    assert [one["probability"] for one in result["open_forecasts"]] == ([] if is_resolved else [0.7])


def test_a_yes_that_may_start_a_reason_is_asked_about():
    text = "Rates fall: 70%. Yes, prices have cooled a lot.\nSlump: 20%. Jobs are still strong.\nSnow: 10% - no"
    assert "start-of-a-reason" in [doubt["code"] for doubt in report(text)["doubts"]]


def test_one_label_that_reads_as_options_leaves_the_rest_labels():
    result = report('"Elm 52, Oak 48",0.7,yes\nFed cuts twice,0.8,yes\nA slump comes,0.2,no\nSnow in May,0.1,no')
    assert (result["n"], result["brier"], result["choice"]) == (4, pytest.approx(0.045), None)
