"""Arrays, lists of forecasts and PREDICTIONS.md files, whose values never pass through text."""

import numpy as np
import pytest

import brierly
from brierly.model.roles import RANGE_ROLES, USER_ROLES
from brierly.notation import numbers
from predictions_samples import RESOLVED


@pytest.mark.parametrize(
    "score",
    [
        lambda: brierly.score([0.6], [1], [0.5], [2]).brier,
        lambda: brierly.score(np.array([60]), np.array([True])).brier,
        lambda: brierly.score_forecasts(forecasts=[{"probability": 0.6, "outcome": 1, "market": 0.5}])["brier"],
        lambda: brierly.score_forecasts(RESOLVED)["brier"],
    ],
)
def test_numbers_are_not_spelled_out_and_read_again(score, monkeypatch):
    monkeypatch.setattr(numbers, "spelling", None)
    assert score() == pytest.approx(0.16)


def test_a_narrow_float_is_the_decimal_that_it_shows():
    assert brierly.score(np.array([0.7], np.float32), [1]).to_dict()["calibration"][7]["n"] == 1


def test_an_item_takes_every_role():
    item = {"probability": 0.8, "market": 0.5, "outcome": "R", "pick": "R", "forecaster": 7, "weight": 2}
    item |= {"question": 1, "cluster": "Ohio", "group": "a", "date": "2026-01-01", "resolution_date": "2026-02-01"}
    item |= {"status": "resolved", "time": "18:00"}
    assert {*item, "option", "side", "count", "hits", "level", *RANGE_ROLES} == USER_ROLES.keys()
    result = brierly.score_forecasts(forecasts=[item, item | {"question": 2, "pick": "D"}])
    assert (result["n"], result["questions"], result["brier"]) == (2, 1, pytest.approx(0.34))


def test_an_item_may_be_a_trade_or_a_level_of_a_tally():
    trade = brierly.score_forecasts(forecasts=[{"probability": 0.2, "side": "no", "outcome": "won"}])
    level = brierly.score_forecasts(forecasts=[{"probability": 0.8, "count": 5, "hits": 4}])
    assert (trade["brier"], level["n"], level["brier"]) == (pytest.approx(0.04), 5, pytest.approx(0.16))
