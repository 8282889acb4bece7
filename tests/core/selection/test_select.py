"""Which forecasts count, for how much, and against which price."""

import numpy as np
import pytest

from brierly import BrierlyError
from brierly.operations.analyse import analyse

UPDATES = """question,date,resolved on,probability,outcome
A,2026-01-03,2026-01-11,0.9,1
A,2026-01-01,2026-01-11,0.5,1
A,2026-01-12,2026-01-11,1,1
B,2026-01-05 18:00,2026-01-05,0.2,0
"""
AMBIGUOUS = "question,date,probability,outcome\nA,01/02/2026,0.6,1\nA,02/01/2026,0.9,1\n"


def selected(text, **options):
    return analyse(text.encode(), options).main.selection


@pytest.mark.parametrize(
    ("options", "probabilities", "weights", "set_aside"),
    [
        ({}, [0.9, 0.5, 0.2], None, {}),
        ({"repeats": "first"}, [0.5, 0.2], None, {"repeats": 1}),
        ({"repeats": "last"}, [0.9, 0.2], None, {"repeats": 1}),
        ({"repeats": "time-weighted"}, [0.9, 0.5, 0.2], [0.8, 0.2, 1], {}),
        ({"as_of": "2026-01-02", "repeats": "last"}, [0.5], None, {"filtered": 3}),
        ({"as_of": "2026-01-05"}, [0.9, 0.5, 0.2], None, {"filtered": 1}),
        ({"as_of": "2026-01-05 12:00"}, [0.9, 0.5], None, {"filtered": 2}),
        ({"since": "2026-01-03"}, [0.9, 0.2], None, {"filtered": 1}),
    ],
)
def test_repeats_and_dates(options, probabilities, weights, set_aside):
    selection = selected(UPDATES, **options)
    assert selection.scored.probability.tolist() == probabilities
    assert (selection.scored.weight is None) if weights is None else selection.scored.weight.tolist() == weights
    assert {kind: count for kind, count in selection.set_aside.items() if count} == set_aside
    assert selection.skipped["void"] == ("as_of" not in options)


def test_file_order_stands_in_for_dates():
    selection = selected("question,p,outcome\nA,0.9,1\nA,0.6,1", repeats="last")
    assert selection.scored.probability.tolist() == [0.6]
    assert "file-order" in [notice.code for notice in selection.remarks.notices]


def test_a_title_with_conflicting_outcomes_is_several_questions():
    text = "date,question,p,outcome\n2026-03-01,Rain?,0.6,1\n2026-03-01,Rain?,0.7,1\n2026-03-02,Rain?,0.2,0"
    assert selected(text, repeats="last").scored.probability.tolist() == [0.7, 0.2]


@pytest.mark.parametrize(
    ("options", "probabilities"),
    [
        ({}, [0.6, 0.9]),
        ({"repeats": "last", "date_order": "dmy"}, [0.6]),
        ({"repeats": "last", "date_order": "mdy"}, [0.9]),
        ({"as_of": "2026-12-31"}, [0.6, 0.9]),
    ],
)
def test_ambiguous_dates_that_are_settled_or_change_nothing(options, probabilities):
    assert selected(AMBIGUOUS, **options).scored.probability.tolist() == probabilities


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        (AMBIGUOUS, {"repeats": "last"}, "ambiguous-dates"),
        (AMBIGUOUS, {"as_of": "2026-01-15"}, "ambiguous-dates"),
        (UPDATES, {"as_of": "01/02/2026"}, "bad-date"),
        (UPDATES, {"as_of": "2025-01-01"}, "nothing-to-score"),
        ("0.7,1", {"as_of": "2026-01-01"}, "no-date"),
        ("user,p,y\nA,.7,1\nB,.2,0", {"only": "C"}, "unknown-forecaster"),
        ("user,question,p,y\nA,Q,.7,1\nB,R,.2,0", {"shared_only": True}, "nothing-shared"),
    ],
)
def test_refusals(text, options, code):
    with pytest.raises(BrierlyError) as refusal:
        selected(text, **options)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("rows", "prices"),
    [
        ([("Kalshi", 1, 0.6), ("Kalshi", 9, 0.99), ("Me", 5, 0.7)], [0.6]),
        ([("Me", 5, 0.7), ("Kalshi", 5, 0.6), ("Me", 4, 0.7)], [0.6, np.nan]),
        ([("Kalshi", 1, 0.6), ("Kalshi", 2, "NA"), ("Me", 5, 0.7)], [0.6]),
        ([("Kalshi", 1, 0.6), ("Kalshi", 9, 0.99), ("Me", 5, 0.7), ("Me", None, 0.8)], [0.6, 0.99]),
        ([("Kalshi", 9, 0.99), ("Me", 5, 0.7), ("Me", None, 0.8)], [np.nan, 0.99]),
        ([("Me", 5, 0.7), ("Kalshi", None, 0.6)], [0.6]),
    ],
)
def test_a_forecast_never_meets_a_later_price(rows, prices):
    lines = [f"A,{who},{f'2026-01-0{day}' if day else ''},{p},1" for who, day, p in rows]
    selection = selected("\n".join(["question,forecaster,date,p,outcome", *lines]), market=["Kalshi"])
    np.testing.assert_array_equal(selection.scored.markets["Kalshi"], prices)


@pytest.mark.parametrize(
    ("options", "probabilities"),
    [({"only": "b"}, [0.8]), ({"shared_only": True}, [0.7, 0.8]), ({"tag": "home"}, [0.9])],
)
def test_filters(options, probabilities):
    text = "question,forecaster,p,outcome,tags\nQ,A,.7,1,work\nQ,B,.8,1,work\nR,A,.9,1,work; home"
    assert selected(text, **options).scored.probability.tolist() == probabilities


@pytest.mark.parametrize("step", [1, -1])
def test_tags_ignore_letter_case(step):
    rows = ["0.9,1,sport", "0.8,1,Sport; SPORT", "0.7,1,sport|Work", "0.6,1,work"][::step]
    text = "\n".join(["probability,outcome,tags", *rows])
    groups = [(one["name"], one["n"], one["brier"]) for one in analyse(text, {}).main.groups]
    assert groups == [("sport", 3, pytest.approx(0.14 / 3)), ("Work", 2, pytest.approx(0.125))]
    assert sorted(selected(text, tag="SPORT").scored.probability) == [0.7, 0.8, 0.9]


def test_a_tag_is_found_when_a_date_leaves_only_its_rarer_spelling():
    text = "date,p,outcome,tags\n2026-01-01,0.9,1,sport\n2026-02-01,0.8,1,Sport\n2026-02-01,0.7,1,Sport"
    assert selected(text, tag="Sport", as_of="2026-01-15").scored.probability.tolist() == [0.9]


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        (UPDATES, {}, "late"),
        ("0.7,1", {"repeats": "last"}, "no-question"),
        ("date,p,outcome\n2026-01-01,0.7,1\n,0.6,1", {"as_of": "2026-02-01"}, "undated"),
        ("p,outcome,market\n.9,1,.1\n.8,1,.2\n.2,0,.8\n.1,0,.9", {}, "opposite-market"),
    ],
)
def test_notices(text, options, code):
    assert code in [notice.code for notice in selected(text, **options).remarks.notices]
