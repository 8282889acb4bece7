"""A recipe reads the same files, and later ones, as they were first read."""

import json

import pytest

from brierly import BrierlyError, score_forecasts
from four_questions import FORMS
from records import report
from twelve import BRIER, is_right, written

KEY = written("{label},{yn}", "question,outcome")
MINE = written("{label},2026-02-01,{p}", "question,date,probability")
PRICES = written("{label},2026-01-25,{price}", "question,date,price")
ANSWERED = [
    (written("{label},{pct},{happened:D|R}", "race,dem chance,winner"), {"yes": "D"}),
    (written("{label},{tenths},{y}", "question,confidence,outcome"), {"scale": "out-of-10"}),
    (written("{label},{not_p},{y}", "question,probability,outcome"), {"flip": True}),
    (written("{p},{price},{y},{mm}", "a,b,c,rain"), {"probability": ["a"], "outcome": "rain", "yes": ">0"}),
    (written("{happened:~~|}{label}: {pct}%{happened:~~|}"), {"emphasis": ["struck=yes", "plain=no"]}),
    (written("{label};{p};{y}", "question;p;outcome", "A slip;0.5;1"), {"skip_line": [14]}),
    (written("{label},{p},{y},a", "question,p,outcome,set", "Other,0.5,1,b"), {"where": ["set=a"]}),
    (written("- {label}: {pct}% (market {cents}%) - {yn}"), {}),
    ({"mine.csv": MINE, "key.csv": KEY.replace("Fair", "Fayre")}, {"match": ["Fair is held=Fayre is held"]}),
    ({"mine.csv": MINE, "key.csv": KEY, "kalshi.csv": PRICES}, {}),
    ({"mine.csv": written("{p}", "probability"), "key.csv": written("{y}", "outcome")}, {"row_order": True}),
]


def recipe_of(given, **options):
    return json.loads(json.dumps(report(given, **options)["reading"]["recipe"]))


def refusal(given, **options):
    with pytest.raises(BrierlyError) as raised:
        report(given, **options)
    return raised.value.code, str(raised.value)


def figures(result):
    return {key: value for key, value in result.items() if key != "notices"}


@pytest.mark.parametrize(("given", "options"), ANSWERED)
def test_a_recipe_holds_every_answer(given, options):
    first = report(given, **options)
    again = report(given, recipe=json.dumps(first["reading"]["recipe"]))
    assert is_right(again)
    assert again["doubts"] == []
    assert figures(again) == figures(first)


@pytest.mark.parametrize("form", FORMS)
def test_a_recipe_reads_every_form_of_options(form):
    assert report(FORMS[form], recipe=recipe_of(FORMS[form]))["choice"] == report(FORMS[form])["choice"]


def test_a_recipe_holds_no_forecast():
    text = json.dumps(recipe_of({"mine.csv": MINE, "key.csv": KEY, "kalshi.csv": PRICES}))
    assert "probability" in text
    assert not any(cell in text for cell in ("Gate mended", "0.7", "2026"))


def test_later_files_may_have_other_names_further_columns_and_another_order():
    recipe = recipe_of({"may.csv": "question,sure\nDam,7\nToll,2", "key.csv": "question,won\nDam,D\nToll,R"}, **MARKS)
    later = {
        "answers.csv": written("{happened:D|R},{label}", "Won,Question"),
        "june.csv": written("{price},{tenths},{label}", "probability,sure,question"),
    }
    result = report(later, recipe=recipe)
    assert is_right(result)
    assert result["doubts"] == []


MARKS = {"probability": ["sure"], "scale": "out-of-10", "outcome": "won", "yes": "D"}


@pytest.mark.parametrize("header", ["question,p,outcome,market", "question,date,p,outcome,market"])
@pytest.mark.parametrize(("separator", "decimal_mark"), [(";", ","), (";", "."), ("\t", ",")])
def test_a_later_file_may_be_saved_with_another_separator(header, separator, decimal_mark):
    first = written("{label}," + "2026-02-01," * ("date" in header) + "{p},{yn},{price}", header)
    later = first.replace(",", separator).replace(".", decimal_mark)
    assert is_right(report(later, recipe=recipe_of(first)), with_market=True)


def test_a_recipe_is_known_among_the_files():
    given, options = ANSWERED[0]
    assert is_right(report({"june.csv": given, "saved": json.dumps(recipe_of(given, **options))}))


def test_files_with_one_header_are_told_apart_by_name():
    def files(first, second):
        header = "question,confidence"
        return {first: written("{label},{tenths}", header), second: written("{label},{pct}", header), "key.csv": KEY}

    recipe = recipe_of(files("ona.csv", "bram.csv"), in_file=["ona.csv:scale=out-of-10"])
    assert [one["brier"] for one in report(files("ona.csv", "bram.csv"), recipe=recipe)["forecasters"]] == [BRIER] * 2
    assert refusal(files("cleo.csv", "bram.csv"), recipe=recipe)[0] == "recipe-mismatch"


def test_a_missing_column_is_named():
    given, options = ANSWERED[0]
    code, message = refusal(given.replace("winner", "result"), recipe=recipe_of(given, **options))
    assert (code, "“winner”" in message) == ("missing-column", True)


def test_prices_may_be_absent_but_not_the_answers():
    recipe = recipe_of({"mine.csv": MINE, "key.csv": KEY, "kalshi.csv": PRICES})
    result = report({"mine.csv": MINE, "key.csv": KEY}, recipe=recipe)
    assert is_right(result)
    assert "absent-file" in [notice["code"] for notice in result["notices"]]
    assert refusal({"mine.csv": MINE, "kalshi.csv": PRICES}, recipe=recipe)[0] == "recipe-mismatch"


def test_a_line_that_was_left_out_is_found_by_its_cells():
    given, options = ANSWERED[5]
    recipe = recipe_of(given, **options)
    header, *rows, slip = given.split("\n")
    assert is_right(report("\n".join([header, slip, *rows]), recipe=recipe))
    assert report("\n".join([header, *rows, "Sound;0.5;1"]), recipe=recipe)["n"] == 13


def test_fractions_under_a_recipe_for_percents_are_asked_about():
    recipe, later = recipe_of(written("{pct},{y}", "p,outcome")), written("{p},{y}", "p,outcome")
    [doubt] = report(later, recipe=recipe)["doubts"]
    assert doubt["code"] == "recipe-scale"
    assert is_right(report(later, recipe=recipe, **doubt["answers"][0]["options"]))
    assert report(later, recipe=recipe_of(later, scale="percent"))["doubts"] == []


def test_percents_under_a_recipe_for_fractions_are_asked_about():
    header = "p,outcome,market"
    recipe, later = recipe_of(written("{p},{y},{price}", header)), written("{p},{y},{cents}", header)
    [doubt] = report(later, recipe=recipe)["doubts"]
    assert is_right(report(later, recipe=recipe, **doubt["answers"][0]["options"]), with_market=True)


def test_the_read_back_names_the_file_that_was_turned_round():
    files = {"ona.csv": MINE, "bram.csv": MINE, "key.csv": KEY}
    assert "in “ona.csv” were turned round" in report(files, in_file=["ona.csv:flip=true"])["reading"]["summary"]


def test_a_recipe_does_not_hide_a_question_that_was_open():
    backwards = written("{not_p},{y}", "probability,outcome")
    [doubt] = report(backwards, recipe=recipe_of(backwards))["doubts"]
    assert doubt["code"] == "provisional-recipe"
    assert report(backwards, recipe=recipe_of(backwards, accept=["other-side"]))["doubts"] == []


def test_a_short_report_keeps_its_recipe_whole():
    wide = written(",".join(["{p}"] * 12) + ",{y}", ",".join(f"model {name}" for name in "abcdefghijkl") + ",outcome")
    assert score_forecasts(wide, short=True)["reading"]["recipe"] == recipe_of(wide)


def test_two_readings_of_one_file_are_read_back_differently():
    text = "home,draw,away,result\n0.5,0.3,0.2,0\n0.2,0.3,0.5,1\n0.4,0.3,0.3,2"
    ways = [["0=home", "1=draw", "2=away"], ["0=draw", "1=home", "2=away"]]
    first, second = (report(text, outcome="result", means=means)["reading"]["summary"] for means in ways)
    assert "“0” is “home”" in first
    assert "“0” is “draw”" in second


def changed(recipe, path, value):
    *steps, last = path
    part = recipe
    for step in steps:
        part = part[step]
    part[last] = value
    return recipe


@pytest.mark.parametrize(
    ("path", "value", "code", "words"),
    [
        (["version"], 2, "newer-recipe", "version “2”"),
        (["version"], "1", "bad-recipe", "“version”"),
        (["tables"], [], "bad-recipe", "none that holds forecasts"),
        (["tables", 0, "colums"], [], "bad-recipe", "“tables[0].colums” is not known"),
        (["tables", 0, "columns", 0, "role"], "chance", "bad-recipe", "“tables[0].columns[0].role” is “chance”"),
        (["tables", 0, "columns", 0, "scale"], "permille", "bad-recipe", "“permille”"),
        (["tables", 0, "layout"], 3, "bad-recipe", "must be an object"),
        (["joins", 0, "other"], 9, "bad-recipe", "“joins[0].other”"),
    ],
)
def test_a_damaged_or_newer_recipe_says_what_is_wrong(path, value, code, words):
    files = {"mine.csv": MINE, "key.csv": KEY}
    found, message = refusal(files, recipe=changed(recipe_of(files), path, value))
    assert (found, words in message) == (code, True)


def test_a_recipe_that_was_cut_short_is_refused():
    assert refusal(MINE, recipe='{"brierly": "recipe", "version": 1, "tab')[0] == "bad-recipe"
