"""The forms in which ranges come, and what is said of those that cannot be read."""

import io
import re
import zipfile

import pytest

import brierly
from brierly import BrierlyError
from brierly.notation.amounts import parse_amount
from brierly.notation.levels import quantile_in_header
from range_records import HUB_TRUTH, QUIZ, QUIZ_WIS, codes, hub_file, quiz, scored

FORMS = [
    quiz("{q}: 90% between {low} and {high}, actual {y}"),
    quiz("- {q}: {low} to {high} (90%) → {y}"),
    quiz("{q} {low}–{high}, {y}", "My 90% ranges for 2026"),
    quiz("I'm 90% sure that {q} is between {low} and {high} km. It was {y} km."),
    quiz("{q} in 2023-24: 90% CI [{low}, {high}]; answer: {y} (checked on 3 May)"),
    quiz("{q}\t{low} to {high}\t90%\t{y}"),
    quiz("{q}: low {low}, high {high}, 90%, true {y}"),
    quiz("{q},{low},{high},90,{y}", "question,low,high,confidence,actual"),
    quiz("{q};{low};{high};90%;{y}", "Quiz night\n\nItem;Min;Max;How sure;Answer").replace("0.", "0,"),
    quiz("{q},{y},{high},{low}", "question,true value,ci_90_upper,ci_90_lower"),
    quiz("{q},{low},{high},{y}", "question,lower (5%),upper (95%),observed"),
    quiz("{q},{low} to {high},{y}", "question,90% range,actual"),
    quiz("| {q} | {low} | {high} | {y} |", "| Question | 5% | 95% | Actual |\n|---|---|---|---|"),
    quiz("{q},{low},{high},{y}", "question,5th Percentile,95th Percentile,Resolution"),
    quiz("{q},0.95,{high},{y}\n{q},0.05,{low},{y}", "question,quantile,value,observed"),
    quiz("{q},5,{low},{y}\n{q},95,{high},", "question,percentile,prediction,true_value"),
    quiz('{{"id": "{q}", "q05": {low}, "q95": {high}, "y": {y}}}'),
    {"mine.csv": quiz("{q},{low},{high}", "item,p5,p95"), "key.csv": quiz("{q},{y}", "item,size", QUIZ[::-1])},
    quiz("actual {y}, {q}: 90% between {low} and {high}"),
    {"mine.txt": quiz("{q}: 90% between {low} and {high}"), "key.csv": quiz("{q},{y}", "question,answer")},
]


@pytest.mark.parametrize("given", FORMS)
def test_every_form_gives_the_same_figures_with_no_question_and_again_by_its_recipe(given):
    report = scored(given)
    [coverage] = report["numeric"]["coverage"]
    assert (report["numeric"]["n"], report["numeric"]["wis"]) == (12, pytest.approx(QUIZ_WIS))
    assert [coverage[key] for key in ("level", "hits", "below", "above", "verdict")] == [0.9, 7, 1, 4, "narrow"]
    assert (report["n"], report["brier"], report["doubts"], report["problems"]) == (0, None, [], [])
    assert scored(given, recipe=report["reading"]["recipe"])["numeric"] == report["numeric"]


def test_a_list_of_items_may_hold_ranges():
    items = [{"low": low, "high": high, "level": "90%", "outcome": y} for _, low, high, y in QUIZ]
    assert brierly.score_forecasts(forecasts=items)["numeric"]["wis"] == pytest.approx(QUIZ_WIS)
    with pytest.raises(BrierlyError, match="Forecast 1 has no probability"):
        brierly.score_forecasts(forecasts=[{"outcome": 1}])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *{
            "-4": -4,
            "(4)": -4,
            "−4.5": -4.5,
            "1,200": 1200,
            "1,200,000.5": 1200000.5,
            "1.200,5": 1200.5,
            "0,7": 0.7,
        }.items(),
        *{"3.5k": 3500, "1.1k": 1100, "$40": 40, "-$2M": -2e6, "$1.5m": 1.5e6, "2 billion": 2e9, "12%": 12}.items(),
        *{"330 m": 330, "8,849 metres": 8849, "21°C": 21, "40 km/h": 40, "10 000": 1e4, "1e3": 1000}.items(),
    ],
)
def test_numbers_come_as_people_write_them(text, value):
    assert parse_amount(text).value == value
    assert scored(f'low,high,level,actual\n"{text}","{text}",90%,"{text}"')["numeric"]["coverage"][0]["hits"] == 1


@pytest.mark.parametrize(
    ("header", "level"),
    [("q10", 0.1), ("pred_q_0.025", 0.025), ("q975", 0.975), ("P2.5", 0.025), ("quantile 1.0", 1), ("sq10", None)],
)
def test_a_header_gives_its_quantile(header, level):
    assert quantile_in_header(header) == level


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Dam: 90% between 9 and 4, actual 5", "The high end “4” is below the low end “9”. Put them in rising order."),
        ("Dam: 4 to 9, actual 5", "“4” starts a range that has no level. Say how sure you were"),
        ("Dam: 90% between 4 and 9, actual lots", "The outcome “lots” is not a number. Write it like"),
        ("Dam: 90% between 4 and 9, actual yes", "The outcome “yes” is not a number."),
        ("Dam: 90% between 4 and 9, best guess 12, actual 5", "is below the best guess “12”"),
        ("Dam: 90% between 2 and 3 million, actual 2.5", "does not seem to have the unit of its range"),
        ("Dam: 90% between 10% and 20%, actual 0.15", "does not seem to have the unit of its range"),
        ("Dam: 90% between 4 and 9 km, actual 5 miles", "does not seem to have the unit of its range"),
        ("Dam: 90% between 4 kg and 9 lb, actual 5", "has another unit than the rest"),
        ("Dam: 300, actual 330", "A lone best guess is not a probability forecast"),
    ],
)
def test_a_bad_line_gets_a_problem_and_the_rest_is_scored(line, message):
    report = scored(FORMS[0] + line)
    [problem] = report["problems"]
    assert (problem["line"], message in problem["message"]) == (13, True), problem
    assert (report["numeric"]["wis"], report["skipped"]["invalid"]) == (pytest.approx(QUIZ_WIS), 1)
    assert report["given"] == 13 == sum({**report["skipped"], **report["set_aside"]}.values())


@pytest.mark.parametrize(
    ("rows", "line", "message"),
    [
        ("Dam,0.05,9,5\nDam,0.95,4,5", 27, "is below the quantile “9”"),
        ("Dam,0.05,1,5\nDam,0.05,2,5\nDam,0.95,4,5", 27, "repeats a level"),
        ("Dam,0.05,1,5\nDam,often,4,5", 27, "cannot be placed"),
        ("Dam,0.05,1,5\nDam,0.95,4,6", 27, "has another outcome"),
        ("Dam,0.5,1,5", 26, "lone best guess"),
        ("Dam,0.05,1,5", 26, "the only quantile"),
    ],
)
def test_a_bad_row_of_quantiles_costs_its_whole_forecast(rows, line, message):
    report = scored(FORMS[14] + rows)
    [problem] = report["problems"]
    assert (problem["line"], message in problem["message"], report["numeric"]["n"]) == (line, True, 12), problem


def test_outcomes_of_one_nought_and_a_half_are_numbers_and_others_are_open_or_void():
    lines = [f"Q{at}: 90% between 0.4 and 2, actual {y}" for at, y in enumerate(["1", "0", "0.5", "7", "?", "void"])]
    numeric = scored("\n".join(lines))["numeric"]
    assert (numeric["coverage"][0]["hits"], numeric["n"]) == (2, 4)
    assert numeric["skipped"] == {"unresolved": 1, "void": 1, "missing": 0, "invalid": 0}
    assert [(one["low"], one["high"], one["level"]) for one in numeric["open_forecasts"]] == [(0.4, 2, 0.9)]


def test_a_lone_m_is_millions_beside_thousands():
    assert scored("Sales: 50% between 900k and 1.1m, actual 1.2m")["numeric"]["wis"] == pytest.approx(150_000)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (quiz("{q},{low},{high},{y}", "question,lower,upper,answer"), "no-level"),
        (quiz("{q},{low}-{high},{y}"), "no-level"),
        (quiz("{q},{low},{high},90%,{y}", "question,from,until,confidence,actual"), "amounts"),
        (quiz("{q},{low},{high},90%,{y}", "question,low,high,confidence,size"), "no-outcome"),
    ],
)
def test_what_is_not_said_is_asked_and_the_first_answer_is_right(text, code):
    with pytest.raises(BrierlyError) as refusal:
        scored(text)
    assert refusal.value.code == code
    assert not any("yes" in answer.options for answer in refusal.value.offered)
    assert scored(text, **refusal.value.offered[0].options)["numeric"]["wis"] == pytest.approx(QUIZ_WIS)


def test_one_end_alone_is_refused_with_the_candidates_for_the_other():
    with pytest.raises(BrierlyError, match="“until”") as refusal:
        scored(quiz("{q},{low},{high},90%,{y}", "question,from,until,confidence,actual"), low=["from"])
    assert refusal.value.code == "half-a-range"


@pytest.mark.parametrize("header", ["day,predicted_temp,actual_temp", "day,guess,actual"])
def test_a_lone_best_guess_is_refused_with_no_threshold(header):
    with pytest.raises(BrierlyError, match=r"lone best guess.*range") as refusal:
        scored(f"{header}\nMon,21,20\nTue,18,19.5\nWed,25,23\nThu,30,33")
    assert (refusal.value.code, refusal.value.offered) == ("best-guess", [])


@pytest.mark.parametrize(
    "given",
    [
        "Inflation between 2 and 3: 70% yes\nTurnout between 50 and 60: 20%, no",
        "Inflation between 2 and 3: 70% correct\nTurnout between 50 and 60: 80% correct",
        "High of 45-46, 70%, 1\nHigh of 47-48, 20%, 0",
        "date,pop,low,high,rained\n2026-01-01,70,3,9,yes\n2026-01-02,20,2,8,no",
        "question,forecast,lower,upper,outcome\nRain,0.7,0.6,0.8,1\nSnow,0.2,0.1,0.3,0",
        "question,price range,probability,outcome\nRain,40-50,0.7,1\nSnow,50-60,0.2,0",
        "question,percentile,probability,outcome\nRain,10,0.7,1\nSnow,90,0.2,0",
        {
            "mine.csv": "date,chance of rain\n2026-01-01,70\n2026-01-02,20",
            "weather.csv": "date,low,high,rained\n2026-01-01,3,9,yes\n2026-01-02,2,8,no",
        },
    ],
)
def test_probabilities_beside_the_words_of_ranges_stay_probabilities(given):
    report = scored(given)
    assert (report["n"], report["numeric"]) == (2, None)


def test_columns_that_share_a_stem_are_one_forecaster():
    text = (
        "ds,y,Naive,Naive-lo-80,Naive-hi-80,ETS,ETS-lo-80,ETS-hi-80\n2026-01-01,5,5,3,7,6,4,8\n2026-01-02,9,5,3,7,6,4,9"
    )
    people = {one["name"]: one["wis"] for one in scored(text)["numeric"]["forecasters"]}
    assert people == pytest.approx({"Naive": (0.8 + 8.8) / 6, "ETS": (1.8 + 4) / 6})


def test_ranges_of_another_quantity_than_the_outcome_are_not_used():
    report = scored("temp_low,temp_high,wind_low,wind_high,wind_actual\n1,5,20,40,30", range_level="50%")
    assert (report["numeric"]["wis"], report["reading"]["unused"]) == (5, ["temp_low", "temp_high"])


HUB = {"2026-01-03-team-near.csv": hub_file(0), "2026-01-03-team-far.csv": hub_file(400), "truth.csv": HUB_TRUTH}


def test_a_hub_names_its_models_by_their_files_and_meets_the_truth_on_the_target_date():
    report = scored(HUB)
    near, far = report["numeric"]["forecasters"]
    assert (near["name"], far["name"], near["n"], near["coverage"][0]["hits"]) == ("team-near", "team-far", 4, 2)
    assert near["wis"] == pytest.approx((25 + 95 + 1250 + 3250) / 3 / 4)
    assert (
        "8 rows of another type: “mean”"
        in next(n for n in report["notices"] if n["code"] == "not-quantiles")["message"]
    )
    assert report["doubts"] == []
    later = {name.replace("01-03", "01-04"): text for name, text in HUB.items()}
    assert scored(later, recipe=report["reading"]["recipe"])["numeric"]["leader"]["name"] == "team-near"


def test_two_targets_that_meet_one_answer_are_asked_about():
    files = {"2026-01-03-team-near.csv": hub_file(0, targets=("cases", "deaths")), "truth.csv": HUB_TRUTH}
    [doubt] = scored(files)["doubts"]
    answered = scored(files, **doubt["answers"][0]["options"])
    assert (doubt["code"], answered["numeric"]["n"], answered["set_aside"]["filtered"]) == ("other-targets", 4, 4)


def test_forecasts_that_look_ahead_never_meet_the_outcome_of_the_day_they_were_made():
    undated = re.sub(r",(target_end_date|2026-01-1\d)", "", hub_file(0))
    with pytest.raises(BrierlyError, match="Add a column of the dates that they are for"):
        scored({"2026-01-03-team.csv": undated, "truth.csv": HUB_TRUTH})


def test_the_older_form_of_a_hub_is_read_though_its_target_starts_with_a_number():
    rows = ("point,NA,5", "quantile,0.25,0", "quantile,0.75,4")
    own = "".join(f"2026-01-05,{h} wk ahead inc death,2026-01-{3 + 7 * h},US,{row}\n" for h in (1, 2) for row in rows)
    files = {
        "2026-01-05-team.csv": "forecast_date,target,target_end_date,location,type,quantile,value\n" + own,
        "truth.csv": "date,location,value\n2026-01-10,US,1\n2026-01-17,US,0\n2026-01-10,01,30",
    }
    assert scored(files)["numeric"]["wis"] == 1


@pytest.mark.parametrize(
    ("text", "wis"),
    [("Task,P50,P90,Actual\nRoof,4,10,12", 5.8), ('[{"quantiles": {"0.25": 0, "0.75": 4}, "resolution": 3}]', 1)],
)
def test_quantiles_need_no_central_range_and_may_be_nested(text, wis):
    assert scored(text)["numeric"]["wis"] == pytest.approx(wis)


def test_a_file_of_probabilities_and_one_of_ranges_are_scored_apart():
    report = scored({"a.csv": "question,probability,outcome\nRain,0.7,1\nSnow,0.2,0", "b.txt": FORMS[0]})
    assert (report["brier"], report["numeric"]["wis"]) == pytest.approx((0.065, QUIZ_WIS))
    assert (report["set_aside"]["not_binary"], report["given"]) == (12, 14)


QUESTIONS = """Question ID,Question Title,Question Type,MC Options (All),Actual Close Time,Resolution
1,Rain?,binary,,2026-01-11 00:00:00+00:00,yes
2,How many?,numeric,,2026-01-11 00:00:00+00:00,4.5
3,How high?,numeric,,2026-01-11 00:00:00+00:00,above_upper_bound
4,When?,date,,2026-01-11 00:00:00+00:00,2026-03-20 14:00:00+00:00
5,Who?,multiple_choice,"['Elm', 'Oak', 'Ash']",2026-01-11 00:00:00+00:00,Elm
6,How far?,discrete,,,
"""
FORECASTS = """Question ID,Forecaster Username,Start Time,Probability Yes,Probability Yes Per Category,\
5th Percentile,25th Percentile,Median,75th Percentile,95th Percentile
1,ona,2026-01-01 00:00:00+00:00,0.7,,,,,,
2,ona,2026-01-01 00:00:00+00:00,,,1,2,3,4,5
2,recency_weighted,2026-01-01 00:00:00+00:00,,,2,3,4,5,6
3,ona,2026-01-01 00:00:00+00:00,,,1,2,3,4,5
4,ona,2026-01-01 00:00:00+00:00,,,2026-03-01,2026-03-10,2026-03-15,2026-03-20,2026-03-30
4,recency_weighted,2026-01-01 00:00:00+00:00,,,2027-01-01,2027-01-01,2027-01-01,2027-01-01,2027-01-01
5,ona,2026-01-01 00:00:00+00:00,,"[0.5, 0.3, 0.2]",,,,,
6,ona,2026-01-01 00:00:00+00:00,,,1,2,3,4,5
"""


def metaculus(kept):
    header, *rows = FORECASTS.splitlines()
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("question_data.csv", QUESTIONS)
        archive.writestr("forecast_data.csv", "\n".join([header, *(row for row in rows if row[0] in kept)]))
    return data.getvalue()


@pytest.mark.parametrize("files", [["123456"], ["15", "2", "346"]])
def test_metaculus_scores_numbers_and_dates_beside_its_other_kinds(files):
    zips = list(map(metaculus, files))
    report = brierly.score_file(zips).to_dict()
    numeric = report["numeric"]
    assert (report["brier"], report["choice"]["brier"]) == pytest.approx((0.09, 0.38))
    assert [(one["level"], one["hits"], one["above"]) for one in numeric["coverage"]] == [(0.5, 1, 2), (0.9, 2, 1)]
    assert (numeric["n"], numeric["n_with_wis"], numeric["wis"]) == (3, 2, pytest.approx((0.78 + 2.58) / 2))
    assert [(one["name"], one["n"]) for one in numeric["markets"]] == [("recency_weighted", 1)]
    assert (numeric["skipped"]["unresolved"], report["problems"]) == (1, [])
    assert numeric["costliest"][0]["outcome"] == "2026-03-20"
    assert "coverage-only" in codes(report["notices"])
    assert brierly.score_file(zips, recipe=report["reading"]["recipe"]).to_dict()["numeric"] == numeric


@pytest.mark.parametrize("format", ["text", "markdown", "html", "csv", "json"])
@pytest.mark.parametrize("kept", ["3", "123456"])
def test_an_outcome_beyond_the_bounds_is_a_miss_in_every_format(format, kept):
    report = brierly.score_file(metaculus(kept))
    assert ("0 times in 1" if kept == "3" else "2 times in 3") in report.render(format)
    assert (report.numeric.wis is None) == (kept == "3")
