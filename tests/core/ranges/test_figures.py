"""What is worked out from ranges, and how it is shown."""

import csv
import io
import math

import pytest

import brierly
from brierly import BrierlyError
from brierly.frontends.page.examples import EXAMPLES
from brierly.frontends.page.resolving import resolve
from brierly.frontends.page.scoring import Calculator
from range_records import QUIZ, QUIZ_WIS, codes, contest, quiz, scored

TYPED = quiz("{q}: 90% between {low} and {high}, actual {y}")


def test_the_headline_says_how_often_the_ranges_held():
    report = scored(TYPED)
    assert report["summary"] == "Your 90% ranges held 7 times in 12: they are probably too narrow."
    assert report["summary_detail"] == "About 11 should hold. 1 outcome fell below the range, and 4 above."


def test_arrays_give_the_figures_of_the_same_file():
    _, lows, highs, outcomes = zip(*QUIZ, strict=True)
    for levels in ([0.05, 0.95], [5, 95], ["5%", "95%"]):
        report = brierly.score_quantiles(list(zip(lows, highs, strict=True)), levels, outcomes)
        assert (report.n, report.wis, report.coverage[0]["hits"]) == (12, pytest.approx(QUIZ_WIS), 7)
    assert math.isnan(brierly.score_file(TYPED.encode()).brier)


@pytest.mark.parametrize("levels", [[0.1], [0.1, 0.1], [0.1, 120], None])
def test_levels_that_do_not_fit_are_refused(levels):
    with pytest.raises(BrierlyError, match="level"):
        brierly.score_quantiles([[1, 2]], levels, [1.5])


def test_levels_are_matched_after_rounding_and_may_be_nought_and_one():
    report = brierly.score_quantiles([[0, 1, 3, 4]] * 10, [0, 0.1 + 0.2, 0.7, 1], [2] * 9 + [5])
    assert [(one["level"], one["verdict"]) for one in report.coverage] == [(0.4, "wide"), (1, "narrow")]


def test_repeats_on_one_question_count_as_one_for_the_verdict():
    text = "question,q5,q95,actual\n" + "".join(f"Q{at % 3},{at},{at + 1},{100 + at % 3}\n" for at in range(30))
    [coverage] = scored(text)["numeric"]["coverage"]
    assert (coverage["n"], coverage["hits"], coverage["effective_n"], coverage["verdict"]) == (30, 0, 3, "unclear")


@pytest.mark.parametrize("unit", [1e-9, 1, 1e12])
def test_the_better_forecaster_leads_in_any_unit_and_nothing_is_settled(unit):
    numeric = scored(contest({"Ona": 1, "Bram": 5, "Cy": 9}, unit=lambda _: unit), versus=["Cy", "Ona"])["numeric"]
    assert [numeric["leader"][key] for key in ("name", "verdict", "settled")] == ["Ona", "better", "unclear"]
    assert [one["name"] for one in numeric["forecasters"]] == ["Ona", "Bram", "Cy"]
    assert numeric["head_to_head"]["verdict"] == "worse"
    assert numeric["crowd"]["n"] == 30


def test_one_question_that_outweighs_the_rest_raises_the_doubt_about_units():
    people = {"Ona": 1, "Bram": 5}
    mixed = contest(people, unit=lambda question: 1e6 if question == 4 else 1)
    [doubt] = scored(mixed)["doubts"]
    assert (doubt["code"], "“Q4”" in doubt["message"]) == ("mixed-units", True)
    mended, plain = scored(mixed, **doubt["answers"][0]["options"]), scored(contest(people), mixed_units=True)
    assert (mended["doubts"], mended["numeric"]["leader"]["verdict"]) == ([], "better")
    assert mended["numeric"]["wis"] == pytest.approx(plain["numeric"]["wis"])
    # The median of the two widths, 2.6 and 13, is 7.8 on every question.
    assert plain["numeric"]["wis"] == pytest.approx(scored(contest(people))["numeric"]["wis"] / 7.8)
    assert scored(mixed, recipe=mended["reading"]["recipe"])["numeric"] == mended["numeric"]


def test_rivals_are_scored_at_the_levels_that_all_give_and_covered_at_their_own():
    report = scored("who,question,q5,q25,q75,q95,actual\nOna,A,0,2,6,9,7\nBram,A,,3,5,,7")
    assert "common-levels" in codes(report["notices"])
    ona, bram = report["numeric"]["forecasters"]
    assert (ona["wis"], bram["wis"], report["numeric"]["levels"]) == (2, 2.5, [0.25, 0.75])
    assert [[one["level"] for one in each["coverage"]] for each in (ona, bram)] == [[0.5, 0.9], [0.5]]


def test_rivals_with_no_level_in_common_are_not_ranked():
    text = "who,question,low,high,level,actual\nOna,A,0,9,90%,7\nBram,A,3,5,50%,7"
    report = scored(text)
    assert "no-common-level" in codes(report["notices"])
    assert (report["numeric"]["leader"], report["numeric"]["wis"]) == (None, None)
    assert [(one["standing"], len(one["coverage"])) for one in report["numeric"]["forecasters"]] == [(None, 1)] * 2
    for format in ("text", "markdown", "html"):
        assert "Leaderboard" not in brierly.score_file(text.encode()).render(format)


def test_a_question_that_rivals_answered_at_other_levels_has_only_coverage():
    rows = ["Ona,A,0,9,90%,7", "Bram,A,3,5,50%,7", "Ona,B,2,6,50%,7", "Bram,B,3,5,50%,7", "Bram,C,3,5,90%,4"]
    numeric = scored("\n".join(["who,question,low,high,level,actual", *rows]))["numeric"]
    assert (numeric["n"], numeric["n_with_wis"], numeric["crowd"]["n"]) == (5, 3, 2)


def test_groups_periods_and_filters_work_on_ranges():
    rows = (f"Q{at},2026-0{1 + at // 10}-05,{'ab'[at % 2]},0,4,{2 if at % 2 else 6}" for at in range(20))
    text = "\n".join(["question,date,tag,q25,q75,actual", *rows])
    numeric = scored(text)["numeric"]
    assert [(one["name"], one["wis"], one["held"]) for one in numeric["groups"]] == [("a", 3, 0), ("b", 1, 1)]
    assert [(one["n"], one["wis"]) for one in numeric["periods"]] == [(10, 2), (10, 2)]
    assert scored(text, tag="b", since="2026-02-01")["numeric"]["n"] == 5


def test_row_order_changes_no_figure():
    header, *rows = contest({"Ona": 1, "Bram": 2}).splitlines()
    one, other = (scored("\n".join([header, *each]))["numeric"] for each in (rows, rows[::-1]))
    assert [one[key] == other[key] for key in ("wis", "coverage", "leader", "forecasters", "crowd")] == [True] * 5


def test_the_csv_has_the_coverage_and_each_forecaster():
    report = brierly.score_file(contest({"Ona": 1, "Bram": 5}).encode())
    rows = list(csv.DictReader(io.StringIO(report.render("csv"))))
    people = {row["name"]: float(row["wis"]) for row in rows if row["section"] == "numeric_forecaster"}
    assert people == {one["name"]: one["wis"] for one in report.to_dict()["numeric"]["forecasters"]}
    assert [row["level"] for row in rows if row["section"] == "numeric_coverage"] == ["0.8"]


@pytest.mark.parametrize("text", [EXAMPLES["ranges"].make(), contest({"<b>Ona</b>": 1, "Bram": 5})])
def test_the_page_and_the_post_show_ranges_in_their_own_words(text):
    calculator, folds = Calculator(), ["ranges", "compare", "time", "costliest", "open"]
    shown = calculator.score(text.encode(), {}, {"open": folds})["result"]
    assert ('data-chart="ranges"' in shown, "Brier" in shown, "<b>" in shown) == (True, False, False)
    assert "weighted interval score" in calculator.post(None, {})["text"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Dam: 90% between 4 and 9", "Dam: 90% between 4 and 9, actual 1,200"),
        ("Dam: 4 to 9 (90%), actual ? (ask Ona)", "Dam: 4 to 9 (90%), actual 1,200 (ask Ona)"),
        ("Dam: 4 to 9 (90%), actual:", "Dam: 4 to 9 (90%), actual: 1,200"),
        ("item,q5,q95,actual\nDam,4,9,", 'item,q5,q95,actual\nDam,4,9,"1,200"'),
        ("item,q5,q95\nDam,4,9", 'item,q5,q95,Outcome\nDam,4,9,"1,200"'),
    ],
)
def test_a_typed_number_is_written_into_the_text(before, after):
    line = before.count("\n") + 1
    assert resolve(before.encode(), {}, line, "1,200")["text"] == after
    assert "void" in resolve(before.encode(), {}, line, "void")["text"]
    with pytest.raises(BrierlyError, match="“lots” is not a number"):
        resolve(before.encode(), {}, line, "lots")
