"""Ordinary tables that look a little like something rarer."""

import pytest

from records import report
from twelve import asked, is_right, written


@pytest.mark.parametrize(
    ("cell", "meant"), [("1.0000000000000002", 1), ("1.0000001", 1), ("100.00000000000001%", 1), ("-1e-17", 0)]
)
def test_a_rounding_error_past_an_end_is_that_end(cell, meant):
    result = report(f"p,outcome\n0.3,0\n{cell},{meant}")
    assert (result["n"], result["brier"], result["doubts"]) == (2, pytest.approx(0.045), [])


@pytest.mark.parametrize("time", ["15:00", "9:30", "19:45"])
def test_a_time_of_day_is_no_score(time):
    text = written(f"2026-03-{{i:02}},{time},Elm {{i}},Oak {{i}},2.1,3.4,3.6", "Date,Time,Home,Away,B365H,B365D,B365A")
    assert list(asked(text)[1]) == ["unresolved"]


def test_a_column_called_option_need_not_hold_options():
    result = report(written("{i},{p},{odd:call|put},{y}", "id,prediction,Option,Resolved"))
    assert (is_right(result), result["choice"]) == (True, None)


def test_a_forecast_a_no_and_a_price_that_add_up_are_not_three_options():
    result = report("Gate mended,31%,0,69%\nPond freezes,20%,0,80%\nFerry runs,40%,0,60%")
    assert (result["brier"], result["choice"]) == (pytest.approx((0.31**2 + 0.04 + 0.16) / 3), None)


def test_lists_in_the_cells_of_a_wide_table_leave_it_a_table():
    scores = '"{{""1:0"": 0.5, ""1:1"": 0.3, ""0:1"": 0.2}}"'
    text = written("{label},{p},{y},x," + scores, "question,probability,outcome,league,notes")
    assert is_right(report(text, probability=["probability"], outcome="outcome"))


def test_a_named_outcome_in_another_file_is_not_overruled():
    files = {
        "mine.csv": written("{label},{odd:True|False},{p}", "question,is_close,probability"),
        "key.csv": written("{label},{happened:Elm|Oak}", "question,winner"),
    }
    assert is_right(report(files, outcome="winner", yes="Elm"))
