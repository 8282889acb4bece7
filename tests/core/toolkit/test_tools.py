import doctest
import json
import math
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brierly import BrierlyError, bayes_update, combine_forecasts, convert_odds, implied_probabilities, score_forecasts
from brierly.operations.table import OPERATIONS

uncertain = st.floats(1e-9, 1 - 1e-9)
thousandths = st.integers(0, 1000)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_each_operation_runs_its_examples_and_names_a_wrong_argument(operation):
    json.dumps(operation(operation.example), allow_nan=False)
    assert doctest.testmod(sys.modules[operation.function.__module__]) == (0, 1)
    with pytest.raises(BrierlyError, match="colour"):
        operation({**operation.example, "colour": "red"})


@given(
    uncertain, st.sampled_from(["probability", "percent", "decimal", "fractional", "american", "odds_for", "log_odds"])
)
def test_odds_round_trip_through_every_format(p, format):
    back = convert_odds(convert_odds(p, "probability")[format], format)
    assert (back["read_as"], back["probability"]) == (format, pytest.approx(p, rel=1e-9))


@pytest.mark.parametrize(
    ("value", "read_as", "percent"),
    [
        ("+150", "american", 40),
        (-300, "american", 75),
        ("−1,900", "american", 95),
        ("2,5", "decimal", 40),
        ("3/1", "fractional", 25),
        ("evens", "fractional", 50),
        ("3:2", "odds_for", 60),
        ("62¢", "percent", 62),
        ("1 in 200", "probability", 0.5),
        (1, "probability", 100),
    ],
)
def test_notations_are_told_apart_and_read_exactly(value, read_as, percent):
    result = convert_odds(value)
    assert (result["read_as"], result["percent"]) == (read_as, percent)


def test_a_bare_number_above_one_mentions_the_percent_reading():
    assert "70%" in convert_odds(70)["notices"][0]["message"]


def test_certainty_has_nulls_where_a_form_is_infinite():
    def nulls(value):
        return {key for key, found in convert_odds(value, compare_to=value).items() if found is None}

    assert nulls(0) == {"decimal", "fractional", "american", "log_odds"}
    assert nulls("100%") == {"odds_for", "american", "log_odds"}


@pytest.mark.parametrize(
    ("call", "arguments", "says"),
    [
        (convert_odds, ["+99.9"], "+100"),
        (convert_odds, ["100.1%"], "0 to 100"),
        (convert_odds, [0.99, "decimal"], "1 or more"),
        (convert_odds, ["0/0"], "not both 0"),
        (convert_odds, [math.nan], "a number"),
        (convert_odds, [True], "number"),
        (implied_probabilities, [[62, 40]], "percent (102.0%)"),
        (implied_probabilities, [[150, 120]], "american"),
        (implied_probabilities, [[2]], "two outcomes"),
        (implied_probabilities, [[0, 0], "percent"], "0.0%"),
        (combine_forecasts, [[0.5, "soon"]], "Forecast 2, “soon”"),
        (combine_forecasts, [[0.5, 1e200]], "Write a probability from 0% to 100%"),
        (convert_odds, ["3 to 1"], "Write 3/1 if these are the odds against, or 3:1"),
        (combine_forecasts, [[0.5], [0]], "weight"),
        (combine_forecasts, [[0.5], [-1]], "Weight 1"),
        (bayes_update, [1, [{"likelihood_ratio": 0}]], "contradicts"),
        (bayes_update, [0, [{"p_if_yes": 0.5, "p_if_no": 0}]], "contradicts"),
        (bayes_update, [0.5, [{"p_if_yes": 0.5}]], "evidence 1"),
        (score_forecasts, [], "text or forecasts"),
    ],
)
def test_refusals_name_the_cause(call, arguments, says):
    with pytest.raises(BrierlyError) as refusal:
        call(*arguments)
    assert says in str(refusal.value)


def test_shin_with_two_outcomes_takes_the_same_from_each():
    result = implied_probabilities([-170, 150], method="shin")
    assert result["normalized"] == pytest.approx([p - result["overround"] / 2 for p in result["implied"]])


@given(st.lists(st.integers(1, 99), min_size=2, max_size=12), st.sampled_from(["proportional", "shin"]))
def test_normalized_probabilities_sum_to_one_and_their_percents_to_100(prices, method):
    result = implied_probabilities(prices, "percent", method)
    assert math.fsum(result["normalized"]) == pytest.approx(1)
    assert sum(round(10 * share) for share in result["normalized_percent"]) == 1000
    assert result["normalized_percent"] == pytest.approx([100 * p for p in result["normalized"]], abs=0.1)


@given(st.lists(st.tuples(thousandths, st.integers(1, 5)), min_size=1, max_size=8), st.floats(0.5, 3))
def test_pooling_is_symmetric_in_yes_and_no(weighted, extremize):
    chances, weights = zip(*weighted, strict=True)
    yes = combine_forecasts([k / 1000 for k in chances], weights, extremize)
    no = combine_forecasts([(1000 - k) / 1000 for k in chances], weights, extremize)
    for average in ("log_odds_mean", "mean", "median", "combined"):
        assert yes[average] + no[average] == pytest.approx(1, abs=1e-11)
    assert (yes["spread_points"], yes["disagreement"]) == (no["spread_points"], no["disagreement"])


def test_the_weighted_median_takes_the_midpoint_on_an_exact_tie():
    assert combine_forecasts([0.2, 0.4, 0.5, 0.8], [0.1, 0.2, 0, 0.3])["median"] == 0.6


@given(uncertain, st.lists(st.floats(1e-200, 1e200), max_size=12), st.randoms())
def test_the_order_of_evidence_does_not_matter(prior, ratios, random):
    def posterior(order):
        return bayes_update(prior, [{"likelihood_ratio": ratio} for ratio in order])["posterior"]

    assert posterior(random.sample(ratios, len(ratios))) == pytest.approx(posterior(ratios), rel=1e-15, abs=0)


def test_a_long_chain_comes_back_exactly():
    assert (
        bayes_update(0.3, [{"likelihood_ratio": 1e300}] * 500 + [{"likelihood_ratio": 1e-300}] * 500)["posterior"]
        == 0.3
    )


def test_a_list_of_forecasts_accounts_for_each():
    items = [
        {"probability": "70%", "outcome": True, "market": 0.6},
        {"probability": 0.2},
        {"probability": 120, "outcome": 0},
    ]
    result = score_forecasts(forecasts=items, bins=5)
    assert (result["n"], result["skipped"]["unresolved"], result["problems"][0]["line"]) == (1, 1, 3)
    assert (result["markets"][0]["brier"], len(result["calibration"])) == (pytest.approx(0.16), 5)
