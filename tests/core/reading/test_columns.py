"""Which column gets which role."""

import pytest

import brierly
from brierly.reading.refusals import UnsettledColumns
from records import read


@pytest.mark.parametrize(
    "header",
    [
        "y_prob,y_true",
        "y_score,label",
        "elo_prob1,result1",
        "Predicted outcome,Actual outcome",
        "WinProbability,Win",
        "P(yes),Resolved",
        "My odds,Market resolution",
        "Forecast,Forecast correct?",
        "Probability (0-1),Outcome (1 = yes)",
        "%,Happened (1/0)",
        "foo,bar",
    ],
)
def test_names_for_the_probability_and_the_outcome(header):
    for order in (1, -1):
        lines = [",".join(line.split(",")[::order]) for line in (header, "0.7,1", "0.2,0")]
        forecasts = read("\n".join(lines)).forecasts
        assert (forecasts.probability.tolist(), forecasts.outcome.tolist()) == ([0.7, 0.2], [1, 0])


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("p,outcome,brier\n.7,1,.09\n.2,0,.04", "probability outcome -"),
        ("q,Mine,Kalshi,Polymarket,won\nA,70,60,65,1\nB,20,30,,0", "question probability market market outcome"),
        ("Market,Market volume,p,outcome\nA,50,.7,1\nB,60,.2,0", "question - probability outcome"),
        ("p,outcome,market\n.7,1,abc\n.2,0,def\n.3,0,.5", "probability outcome market"),
        ("p,outcome,odds\n.7,1,3/1\n.2,0,1/2", "probability outcome market"),
        ("Alice,Bob,outcome\n70,.6,1\n20,.3,0", "probability probability outcome"),
        ("Alice,Bob,outcome\n70%,61,1\n20%,33,0", "probability probability outcome"),
        ("goals,Bob,outcome\n7,.6,1\n3,.3,0", "- probability outcome"),
        ("p,resolved,outcome\n.7,TRUE,1\n.2,TRUE,0", "probability status outcome"),
        ("p,outcome,w\n.7,1,3\n.2,0,1", "probability outcome weight"),
        ("p,outcome,W\n.7,1,1\n.2,0,0", "probability outcome -"),
        ("user,tags,cluster,p,y\nA,x,1,.7,1\nB,y,1,.2,0", "forecaster group cluster probability outcome"),
        (
            "made,due,resolved on,p,y\n2026-01-01,2026-03-01,2026-02-01,.7,1",
            "date - resolution_date probability outcome",
        ),
        ("2026-01-01,Rain,0.7,1,0.6\n2026-01-02,Snow,0.2,0,0.3", "date question probability outcome market"),
        ("OH,R,80%,R\nME,D,60%,R", "question pick probability outcome"),
        ("Prediction,Probability,Outcome\nNo,20%,No\nYes,70%,No", "- probability outcome"),
    ],
)
def test_roles(text, roles):
    assert [column.role or "-" for column in read(text).reading.columns] == roles.split()


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("p,outcome,result\n.7,1,0\n.2,0,1", {"outcome": ["outcome", "result"]}),
        ("p,W,L\n.7,1,0\n.2,0,1", {"outcome": ["W", "L"]}),
        (
            "D prob,R prob,D won,R won\n.7,.3,1,0\n.2,.8,0,1",
            {"probability": ["D prob", "R prob"], "outcome": ["D won", "R won"]},
        ),
        ("0.7,D\n0.2,R", {"yes": ["D", "R"]}),
        ("0.7,H\n0.2,T", {"yes": ["H", "T"]}),
        ("Pick,Confidence,Result\nA,80,hit\nB,70,miss\nC,60,hit", {"yes": ["hit", "miss"]}),
    ],
)
def test_open_roles_are_asked_about_together(text, questions):
    with pytest.raises(UnsettledColumns) as refusal:
        read(text)
    assert {choice.option: list(choice.candidates) for choice in refusal.value.choices} == questions


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("No,80%,No\nYes,70%,No", {}),
        ("R 80% R\nD 70% R", {}),
        ("Pick,Confidence,Outcome\nNo,80,0\nNo,70,TRUE", {}),
        ("Pick,Confidence,Result\nLakers,80,won\nBulls,70,lost", {}),
        ("Pick,Confidence,Result\nLakers,80,W\nBulls,70,L", {}),
        ("Pick,Confidence,Result\nLakers,80,hit\nBulls,70,miss", {"yes": "hit"}),
        ("Pick,Confidence,Result\ndraw,80,Draw\nhome,70,draw", {}),
        ("p,winner\n80,D\n70,R", {"yes": "d"}),
    ],
)
def test_the_first_comes_true_and_the_second_does_not(text, options):
    forecasts = read(text, **options).forecasts
    assert (forecasts.probability.tolist(), forecasts.outcome.tolist()) == ([0.8, 0.7], [1, 0])


@pytest.mark.parametrize(
    ("separator", "cells", "weights"),
    [
        ("\t", ["1,500", "2"], [1500, 2]),
        ("\t", ["1,500", "2,5"], [1.5, 2.5]),
        ("\t", ["1.500", "2,5"], [1500, 2.5]),
        ("\t", ["1.500", "2"], [1.5, 2]),
        ("\t", ["1,500.25", "1 500"], [1500.25, 1500]),
        (";", ["1,500", "2"], [1.5, 2]),
    ],
)
def test_thousands_in_weights(separator, cells, weights):
    rows = [["p", "outcome", "weight"], *(["70%", "1", cell] for cell in cells)]
    assert read("\n".join(map(separator.join, rows))).forecasts.weight.tolist() == weights


def test_a_second_column_of_probabilities_is_no_pick_for_holding_a_certainty():
    text = b"confidence,other forecast,outcome\n0.7,1,1\n0.6,0.4,0\n0.9,0.2,1\n"
    result = brierly.score_file(text, probability="confidence").to_dict()
    assert (result["brier"], result["notices"]) == (pytest.approx(0.46 / 3), [])
