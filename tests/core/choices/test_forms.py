import io
import json
import random
import zipfile

import numpy as np
import pytest

import brierly
from brierly.operations.analyse import analyse
from four_questions import FORMS, FOUR, SIDES, TREES, by_option, by_question, cells, odds, typed
from records import report

MATCHES = by_question("match,home,draw,away,result", lambda i, q, p, w: f"{q},{cells(p)},{SIDES[w]}")
ROWS = by_option("question,option,probability,outcome", lambda i, q, k, p, w: f"{q},{TREES[k]},{p},{int(k == w)}")


def codes(result):
    return [notice["code"] for notice in result["notices"]]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_score_and_raises_no_question(form):
    results = analyse(FORMS[form], {})
    result = results.to_dict()
    assert (result["choice"]["questions"], result["choice"]["brier"]) == (4, pytest.approx(0.51))
    assert result["doubts"] == result["problems"] == []


@pytest.mark.parametrize(
    "form",
    [
        "each beside its odds",
        "rows with a market",
        "odds in another file",
        "a price history",
        "columns beside a price history",
    ],
)
def test_a_market_loses_its_margin_wherever_it_stands(form):
    result = report(FORMS[form])
    assert result["choice"]["markets"][0]["brier"] == pytest.approx(0.51)
    assert "margin" in codes(result)


def figures(choice):
    head = [choice[key] for key in ("n", "questions", "brier", "log_score", "rps")]
    against = [value for one in choice["baselines"] for value in (one["brier"], *one["interval"])]
    return [*head, *choice["interval"], *against, *(group["hits"] for group in choice["calibration"])]


@pytest.mark.parametrize("seed", range(12))
def test_the_four_forms_and_an_array_agree(seed):
    draw = random.Random(seed)
    names = [f"Kind {letter}" for letter in "qwertyui"[: 3 + seed % 6]]
    shares = np.diff([[0, *sorted(draw.sample(range(1, 100), len(names) - 1)), 100] for _ in range(30)])
    drawn = [(f"Matter {i}", (row / 100).tolist(), draw.randrange(len(names))) for i, row in enumerate(shares)]
    texts = [
        by_question(f"question,{cells(names)},winner", lambda i, q, p, w: f"{q},{cells(p)},{names[w]}", drawn),
        by_option("question,option,p,outcome", lambda i, q, k, p, w: f"{q},{names[k]},{p},{int(k == w)}", drawn),
        json.dumps([{"question": q, "options": names, "prediction": p, "answer": names[w]} for q, p, w in drawn]),
        by_question(
            "", lambda i, q, p, w: f"{q}: {cells(map('{} {:.0%}'.format, names, p), s=', ')}; {names[w]}", drawn
        ),
    ]
    array = brierly.score_choices(shares / 100, [w for _, _, w in drawn], ordered=True).to_dict()["choice"]
    for text in texts:
        assert figures(report(text, ordered=True)["choice"]) == pytest.approx(figures(array), abs=1e-9)


def test_the_order_of_the_rows_changes_nothing():
    header, *rows = ROWS.splitlines()
    assert figures(report("\n".join([header, *rows[::-1]]))["choice"]) == figures(report(ROWS)["choice"])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (MATCHES + "Dam,0.5,0.4,0.4,home", 6, "(50%, 40% and 40%) total 130%"),
        (MATCHES + "Dam,0.5,0.3,0.179,home", 6, "total 97.9%"),
        (MATCHES + "Dam,0.5,,0.2,home", 6, "add the option that is missing"),
        (MATCHES + "Dam,0.5,N/A,0.4,home", 6, "total 90%, not 100%"),
        (MATCHES + "Dam,0.5,o.3,0.2,home", 6, "“o.3” in “draw” is not a probability"),
        (MATCHES + "Dam,0.5,0.3,0.2,hone", 6, "“hone” in “result” is not one of the options. Write “home”, “draw” or"),
        (MATCHES + "Dam,0.5,0.3,0.2,yes", 6, "is not one of the options"),
        (ROWS + "Dam,Elm,0.5,1\nDam,Oak,0.3,0", 14, "total 80%"),
        (ROWS + "Dam,Elm,0.5,0\nDam,Oak,0.5,0", 14, "No option of “Dam” is marked"),
        (ROWS + "Dam,Elm,0.5,1\nDam,Oak,0.5,1", 14, "More than one option"),
        (FORMS["rows with the winner named"] + "Dam,Elm,0.5,Yew\nDam,Oak,0.5,Yew", 14, "Write “Elm” or “Oak”"),
        (FORMS["an outcome column for each"] + "Dam,0.5,0.3,0.2,1,1,0", 6, "do not mark exactly one"),
        (FORMS["Python lists in cells"] + """Dam,"['A', 'B', 'C']","[0.5, 0.5]",A""", 6, "not as long as"),
        (FORMS["fractions"] + "Dam: Elm 60%, Oak 30%, Ash 20%; Elm", 6, "total 110%"),
        (FORMS["fractions"] + "Dam: Elm 50%, Oak 30%, Ash 20%; Yew", 6, "“Yew” is not one of the options"),
        (FORMS["decimal odds"] + "Dam,1.1,1.2,1.3,1", 6, "must total 80% to 150%"),
    ],
)
def test_a_bad_forecast_is_one_problem_and_costs_no_other(text, line, words):
    result = report(text)
    assert [(one["line"], words in one["message"]) for one in result["problems"]] == [(line, True)], result["problems"]
    assert (result["choice"]["brier"], result["choice"]["skipped"]["invalid"]) == (pytest.approx(0.51), 1)


def test_a_total_near_100_is_scaled():
    result = report("home,draw,away,result\n0.51,0.306,0.204,home\n49,29.4,19.6,home")
    assert result["choice"]["brier"] == pytest.approx(0.38)
    assert [group["n"] for group in result["choice"]["calibration"]][2:6] == [2, 2, 0, 2]
    assert "scaled" in codes(result)


def test_open_void_and_empty_forecasts_are_counted_whole():
    choice = report(MATCHES + "A,0.5,0.3,0.2,\nB,0.5,0.3,0.2,cancelled\nC,,,,home\n")["choice"]
    assert choice["skipped"] == {"unresolved": 1, "void": 1, "missing": 1, "invalid": 0}
    assert (choice["given"], [one["option"] for one in choice["open_forecasts"]]) == (7, SIDES)


@pytest.mark.parametrize(
    "text",
    [
        ROWS.replace("Oak,0.3", "Oak,0.7").replace("Oak,0.25", "Oak,0.9"),
        "home,away,home_won\n0.6,0.4,1\n0.3,0.7,0",
        "question,Ann,Bob,Cy,outcome\nRain,0.5,0.3,0.2,1\nSnow,0.2,0.3,0.5,0",
        "Rain: me 70%, Kalshi 60%, Polymarket 65%; yes\nSnow: me 20%, Kalshi 30%, Polymarket 50%; no",
        json.dumps([{"probability": 0.7, "prices": [0.6, 0.4], "outcome": y} for y in (1, 0)]),
        "tag,question,p,outcome\nhome,Rain,0.7,1\nhome,Snow,0.3,0",
    ],
)
def test_yes_no_forecasts_stay_so(text):
    assert report(text)["choice"] is None


def test_rows_can_be_taken_as_yes_no_again():
    [notice] = [one for one in report(ROWS)["notices"] if one["code"] == "option-rows"]
    result = report(ROWS, **notice["answers"][0]["options"])
    assert (result["choice"], result["brier"]) == (None, pytest.approx(0.17))


def test_two_columns_of_results_are_asked_about():
    text = by_question("home,draw,away,first,second", lambda i, q, p, w: f"{cells(p)},{'HDA'[w]},{'HDA'[i % 2]}")
    with pytest.raises(brierly.BrierlyError, match="“first” or “second”"):
        report(text)
    assert report(text, outcome="first")["choice"]["brier"] == pytest.approx(0.51)


def test_a_number_that_may_count_from_0_or_from_1_is_not_guessed():
    with pytest.raises(brierly.BrierlyError, match="not one of the options"):
        report(json.dumps([{"options": TREES, "probabilities": p, "answer": 1} for _, p, _ in FOUR]))


def test_bookmakers_alone_are_forecasters_and_one_can_be_made_the_market():
    text = by_question("FTR,HTR,XH,XD,XA,YH,YD,YA", lambda i, q, p, w: f"{'HDA'[w]},D,{cells(p, odds)},2.7,2.7,2.7")
    choice = report(text)["choice"]
    assert {one["name"]: one["overround"] for one in choice["margins"]} == pytest.approx({"X": 0.05, "Y": 1 / 9})
    assert [one["name"] for one in choice["forecasters"]] == ["X", "Y"]
    assert report(text, market=["Y"])["choice"]["skill"]["market"] == pytest.approx(0.235)


def test_shins_method_is_that_of_the_odds_tool():
    shares = brierly.implied_probabilities([1.5, 4, 6], method="shin")["normalized"]
    choice = report("home,draw,away,result\n1.5,4,6,away", margin="shin")["choice"]
    assert choice["log_score"] == pytest.approx(np.log(shares[2]), abs=1e-12)


def test_both_kinds_are_shown_and_never_averaged():
    results = analyse(FORMS["among yes/no lines"], {})
    result = results.to_dict()
    assert (result["n"], result["brier"], result["set_aside"]["not_binary"]) == (2, pytest.approx(0.065), 5)
    assert [one.scores.sample.mean_loss for one in results.analyses] == pytest.approx([0.065, 0.51])
    result = report(ROWS + "Rain,,0.7,1")
    assert (result["n"], result["yes_no"]["brier"], result["choice"]["n"]) == (13, pytest.approx(0.09), 4)


def test_a_kind_with_nothing_resolved_is_named():
    result = report(f"Rain 70% yes\nSnow 20% no\nFinal: {typed(FOUR[0][1])}")
    assert (result["choice"], result["n"], "kind-not-scored" in codes(result)) == (None, 2, True)


def fatebook(*rows):
    header = "Question title,Multiple choice option,Forecast created by,Forecast (scale = 0-1),Forecast created at,"
    header += "Question created at,Resolution,Resolved at"
    lines = (
        f"{title},{option},Ona,{p},2025-03-{day:02} 09:00:0,2025-03-01 09:00:0,{y},2025-03-11 09:00:0"
        for title, option, p, day, y in rows
    )
    return "\n".join([header, *lines])


def test_fatebooks_updates_of_single_options_make_whole_forecasts():
    first = [("Who?", "Elm", 0.2, 1, "YES"), ("Who?", "Oak", 0.3, 1, "NO"), ("Who?", "Ash", 0.5, 1, "NO")]
    result = report(
        fatebook(*first, ("Who?", "Elm", 0.5, 6, "YES"), ("Who?", "Ash", 0.2, 6, "NO"), ("Rain?", "", 0.7, 1, "YES"))
    )
    assert (result["choice"]["n"], result["choice"]["brier"]) == (2, pytest.approx((0.98 + 0.38) / 2))
    assert (result["yes_no"]["brier"], result["n"]) == (pytest.approx(0.09), 6)


def test_fatebooks_options_that_do_not_exclude_each_other_stay_yes_no():
    result = report(fatebook(("Which?", "Elm", 0.8, 1, "YES"), ("Which?", "Oak", 0.7, 1, "NO")))
    assert (result["choice"], result["problems"], "options-apart" in codes(result)) == (None, [], True)


def metaculus(resolution, *forecasts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr(
            "question_data.csv",
            "Question ID,Question Title,Question Type,MC Options (All),Actual Close Time,Resolution\n"
            f"""1,Who?,multiple_choice,"['Elm, the elder', 'Oak', 'Other']",2026-01-11 00:00:00+00:00,{resolution}\n"""
            "2,Rain?,binary,,2026-01-11 00:00:00+00:00,yes\n3,How many?,numeric,,2026-01-11 00:00:00+00:00,12\n",
        )
        lines = [
            f'{question},{who},2026-01-{day:02} 00:00:00+00:00,{p},"{each}"'
            for question, who, day, p, each in forecasts
        ]
        header = "Question ID,Forecaster Username,Start Time,Probability Yes,Probability Yes Per Category"
        files.writestr("forecast_data.csv", "\n".join([header, *lines]))
    return report(archive.getvalue())


def test_metaculus_lets_the_last_option_stand_for_one_not_yet_offered():
    choice = metaculus("Oak", (1, "ona", 1, "", [0.6, None, 0.4]), (1, "ona", 6, "", [0.5, 0.3, 0.2]))["choice"]
    assert choice["brier"] == pytest.approx((0.72 + 0.78) / 2)
    assert choice["baselines"][0]["brier"] == pytest.approx((1 / 2 + 2 / 3) / 2)


def test_metaculus_crowds_are_markets_over_the_same_time():
    crowd = [(1, "geometric_mean", 1, "", [0.25, 0.15, 0.1]), (1, "geometric_mean", 6, "", [0.0, 0.7, 0.0])]
    result = metaculus("Oak", (1, "ona", 1, "", [0.2, 0.6, 0.2]), *crowd, (2, "ona", 1, 0.7, ""), (3, "ona", 1, "", ""))
    assert result["choice"]["markets"][0]["brier"] == pytest.approx(0.78 / 2)
    assert (result["n"], result["set_aside"]["not_binary"]) == (1, 4)
