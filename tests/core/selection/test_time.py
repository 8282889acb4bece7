"""Time weighting: the closing day, and markets averaged over the time that each forecast stood."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brierly import BrierlyError
from brierly.operations.analyse import analyse
from records import report, table

HEADER = "question,forecaster,date,resolved on,probability,outcome"
OPTIONS = {"repeats": "time-weighted", "market": ["Kalshi"]}
KALSHI = [("A", "Kalshi", 1, 11, 0.5, 1), ("A", "Kalshi", 2, 11, 0.99, 1)]


def dated(rows, header=HEADER):
    def day(number):
        return f"2026-01-{number:02}" if isinstance(number, int) else number

    return table(
        header, [(question, who, day(made), day(closed), *rest) for question, who, made, closed, *rest in rows]
    )


def codes(result):
    return [notice["code"] for notice in result["notices"]]


@pytest.mark.parametrize(
    ("made", "closed", "brier"),
    [
        (10, 10, (0.64 + 0.01) / 2),
        ("2026-01-10 12:00", 10, 0.75 * 0.64 + 0.25 * 0.01),
        (10, "2026-01-10 00:00", (0.64 + 0.01) / 2),
        (10, "2026-01-10 06:00", 0.8 * 0.64 + 0.2 * 0.01),
        (10, 13, 0.25 * 0.64 + 0.75 * 0.01),
    ],
)
def test_a_forecast_on_the_closing_day_stands_for_that_day(made, closed, brier):
    result = report(dated([("A", "Me", 9, closed, 0.2, 1), ("A", "Me", made, closed, 0.9, 1)]), repeats="time-weighted")
    assert (result["n"], result["brier"]) == (2, pytest.approx(brier, rel=1e-12))
    assert "repeats" in codes(result)


def test_the_closing_day_in_a_predictions_file():
    fields = "- resolves: if so\n- resolve_by: 2026-12-10\n- status: resolved\n- outcome: yes\n"
    forecasts = "- 2026-12-07 · me · 20%\n- 2026-12-10 · me · 90%\n"
    text = f"---\npredictions: 1\nupdated: 2026-12-11\n---\n\n# Rain?\n\n{fields}\n## Forecasts\n\n{forecasts}"
    assert report(text, repeats="time-weighted")["brier"] == pytest.approx(0.75 * 0.64 + 0.25 * 0.01)


def test_a_markets_error_is_averaged_and_not_its_price():
    analysis = analyse(dated([("A", "Me", 1, 11, 0.8, 1), *KALSHI]), OPTIONS)
    result = analysis.to_dict()
    assert (result["n"], result["brier"], result["set_aside"]["market_prices"]) == (1, pytest.approx(0.04), 2)
    assert result["markets"][0]["brier"] == pytest.approx(0.1 * 0.25 + 0.9 * 0.0001)
    assert result["skill"]["market"] == pytest.approx(1 - 0.04 / 0.02509)
    assert analysis.main.timeline.running.market.tolist() == pytest.approx([0.02509])
    assert result["costliest"][0]["markets"] == {"Kalshi": 0.5}
    assert "market-over-time" in codes(result)


@pytest.mark.parametrize(
    ("options", "brier"),
    [
        ({"repeats": "last"}, 0.25),
        ({"repeats": "all"}, 0.25),
        ({"as_of": "2026-01-01"}, 0.25),
        ({"flip_market": ["Kalshi"]}, 0.1 * 0.25 + 0.9 * 0.9801),
    ],
)
def test_the_market_under_other_options(options, brier):
    result = report(dated([("A", "Me", 1, 11, 0.8, 1), *KALSHI]), **OPTIONS | options)
    assert result["markets"][0]["brier"] == pytest.approx(brier)
    assert ("flipped-market" in codes(result)) == ("flip_market" in options)


def test_each_forecaster_and_each_tag_meets_the_market_over_its_own_time():
    rain = [("A", "Ann", 1, 11, 0.8, 1), ("A", "Bob", 6, 11, 0.7, 1), *KALSHI]
    snow = [("B", "Ann", 1, 5, 0.1, 0), ("B", "Kalshi", 1, 5, 0.4, 0), ("B", "Kalshi", 4, 5, 0.2, 0)]
    text = dated([*((*row, "rain") for row in rain), *((*row, "snow") for row in snow)], HEADER + ",tags")
    each = {one["name"]: one["markets"][0]["brier"] for one in report(text, **OPTIONS)["forecasters"]}
    assert each == pytest.approx({"Ann": (0.02509 + 0.13) / 2, "Bob": 0.0001})
    assert report(text, tag="snow", **OPTIONS)["markets"][0]["brier"] == pytest.approx(0.75 * 0.16 + 0.25 * 0.04)


def test_a_market_that_changes_its_pick():
    rows = [
        ("A", "Me", 1, 5, 0.8, "R", "R"),
        ("A", "Kalshi", 1, 5, 0.6, "R", "D"),
        ("A", "Kalshi", 2, 5, 0.9, "R", "R"),
    ]
    result = report(dated(rows, HEADER + ",pick"), **OPTIONS)
    assert result["markets"][0]["brier"] == pytest.approx(0.25 * 0.36 + 0.75 * 0.01)


def test_a_forecast_made_before_the_first_price_is_left_out_on_both_sides():
    rows = [("A", "Me", 1, 11, 0.1, 1), ("A", "Me", 6, 11, 0.8, 1), ("A", "Kalshi", 2, 11, 0.5, 1)]
    result = report(dated([*rows, ("A", "Kalshi", 10, 11, 1, 1)]), **OPTIONS)
    market = result["markets"][0]
    assert (market["n"], market["own_brier"], market["brier"]) == (1, pytest.approx(0.04), pytest.approx(0.8 * 0.25))
    assert "no-price" in codes(result)


def test_with_no_date_of_resolution():
    prices = [("A", "Kalshi", 1, "", 0.5, 1), ("A", "Kalshi", 4, "", 0.9, 1), ("A", "Me", 1, "", 0.8, 1)]
    alone = report(dated(prices), resolution_date="resolved on", **OPTIONS)
    assert alone["markets"][0]["brier"] == 0.25
    assert "market-at-one-time" in codes(alone)
    updated = report(dated([*prices, ("A", "Me", 3, "", 0.8, 1)]), resolution_date="resolved on", **OPTIONS)
    assert updated["markets"][0]["brier"] == pytest.approx(0.75 * 0.25 + 0.25 * 0.01)
    assert "no-resolution-date" in codes(updated)


def test_an_order_of_day_and_month_that_changes_only_the_markets_score_is_asked_about():
    rows = [("A", "Me", "01/01/2026", "05/05/2026", 0.8, 1), ("A", "Kalshi", "01/01/2026", "05/05/2026", 0.5, 1)]
    with pytest.raises(BrierlyError) as refusal:
        report(dated([*rows, ("A", "Kalshi", "02/03/2026", "05/05/2026", 0.9, 1)]), **OPTIONS)
    assert refusal.value.code == "ambiguous-dates"


HISTORY = st.dictionaries(st.integers(2, 27), st.integers(0, 10).map(lambda tenths: tenths / 10), max_size=20)


@given(st.lists(st.tuples(HISTORY, HISTORY.filter(bool), st.integers(0, 1)), min_size=1, max_size=3))
def test_the_markets_score_is_its_mean_day_by_day_in_any_row_order(questions):
    rows, means = [], []
    for number, (moves, own, outcome) in enumerate(questions):
        prices = {1: 0.5} | moves
        for who, history in (("Kalshi", prices), ("Me", own)):
            rows += [(f"Q{number}", who, day, 28, p, outcome) for day, p in history.items()]
        daily = [(prices[max(at for at in prices if at <= day)] - outcome) ** 2 for day in range(min(own), 28)]
        means.append(sum(daily) / len(daily))
    forwards, backwards = (analyse(dated(order), OPTIONS).main.scores.markets for order in (rows, rows[::-1]))
    assert forwards[0]["brier"] == pytest.approx(sum(means) / len(means))
    assert forwards == backwards
