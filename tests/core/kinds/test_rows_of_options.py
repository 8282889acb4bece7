"""A forecast over K options is one row of K in the record, whichever way it was written."""

from dataclasses import replace

import numpy as np
import pytest

from brierly.analysis.selection.select import select
from brierly.kinds.options import OPTIONS
from brierly.kinds.yes_no import YES_NO
from brierly.model.column import Column
from brierly.model.options import SelectOptions
from brierly.model.parts import Dates, History, Status
from records import read

HEADER = "question,option,probability,outcome\n"
CUP = "Cup,Oak,0.3,0\nCup,Elm,0.5,1\nCup,Ash,0.2,0\n"
PLATE = "Plate,Ash,0.6,1\nPlate,Elm,0.1,0\nPlate,Oak,0.3,0\n"


@pytest.mark.parametrize(
    "text",
    [
        HEADER + CUP + PLATE,
        "question,Oak,Elm,Ash,winner\nCup,0.3,0.5,0.2,Elm\nPlate,0.3,0.1,0.6,Ash",
        "Cup: Oak 30%, Elm 50%, Ash 20%; Elm\nPlate: Ash 60%, Elm 10%, Oak 30%; Ash",
    ],
)
def test_every_form_gives_the_same_matrix(text):
    [(kind, rows)] = read(text).by_kind.rows.items()
    assert kind is OPTIONS
    assert [rows.options.name_at(1, place) for place in range(3)] == ["Ash", "Elm", "Oak"]
    assert rows.probability.tolist() == [[0.2, 0.5, 0.3], [0.6, 0.1, 0.3]]
    assert rows.outcome.tolist() == [[0, 1, 0], [1, 0, 0]]


def test_a_record_of_two_kinds_has_one_row_for_each_forecast_in_the_order_of_the_input():
    record = read(HEADER + CUP + "Rain,,0.7,\n" + PLATE)
    assert {kind: len(rows) for kind, rows in record.by_kind.rows.items()} == {YES_NO: 1, OPTIONS: 2}
    assert record.forecasts.line.tolist() == [2, 5, 6]
    assert record.forecasts.status.tolist() == [Status.SCORED, Status.UNRESOLVED, Status.SCORED]
    assert len(set(record.forecasts.whole_question.tolist())) == 3


def test_prices_meet_an_option_by_its_whole_question_and_its_name_in_any_spelling():
    record = read(HEADER + CUP + PLATE)
    cup, plate = record.forecasts.whole_question.tolist()
    undated = Dates(np.full(5, np.nan), np.zeros(5, np.bool_))
    names = Column.from_texts(["ELM", "oak", "Ash", "Fir", "Ash"])
    history = History(np.array([0.44, 0.33, 0.33, 0.5, 0.9]), np.array([cup, cup, cup, cup, plate]), undated, names)
    prices = select(replace(record, histories={"Book": history}), SelectOptions()).scored.markets["Book"]
    np.testing.assert_allclose(prices, [[0.3, 0.4, 0.3], [np.nan] * 3])
