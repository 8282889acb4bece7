"""These functions pick out single forecasts for a list, from rows that state one number each (`Kind.statements`)."""

import math
from typing import cast

import numpy as np

from brierly.model.arrays import Floats, Ints, largest_first
from brierly.model.parts import DAY
from brierly.model.record import Rows
from brierly.model.shapes import ListedForecast
from brierly.notation.dates import iso_day

MOST_OPEN = 50


def listed(forecasts: Rows, rows: Ints, losses: Floats | None = None) -> list[ListedForecast]:
    return [_one(forecasts, row, None if losses is None else float(losses[row])) for row in rows.tolist()]


def widest_gap(one: ListedForecast) -> tuple[str, float] | None:
    """Return the market that the forecast is furthest from, and how far above it the forecast is."""
    gaps = [
        (name, round(one["probability"] - price, 15)) for name, price in one["markets"].items() if price is not None
    ]
    return max(gaps, key=lambda gap: abs(gap[1]), default=None)


def open_forecasts(unresolved: Rows, most: int = MOST_OPEN) -> list[ListedForecast]:
    """Return each forecaster's latest word on each open question, biggest gap to a market first."""
    if unresolved.question is not None and len(unresolved):
        times = np.zeros(len(unresolved)) if unresolved.date is None else np.nan_to_num(unresolved.date.seconds)
        newest_first = np.argsort(times, kind="stable")[::-1]
        unresolved = unresolved.take(np.sort(newest_first[unresolved.take(newest_first).series()[1]]))
    gap = np.full(len(unresolved), -1.0)
    for prices in unresolved.markets.values():
        gap = np.fmax(gap, np.abs(unresolved.probability - prices).round(12))
    return listed(unresolved, largest_first(gap, max(1, most)))


def _one(forecasts: Rows, row: int, loss: float | None) -> ListedForecast:
    probability, outcome = float(forecasts.probability[row]), _known(forecasts.outcome[row])
    date = None if forecasts.date is None else _known(forecasts.date.local_at(row))
    one: ListedForecast = {
        "file": forecasts.file.at(row) if forecasts.file else None,
        "line": int(forecasts.line[row]),
        "question": (forecasts.title.at(row) or None) if forecasts.title else None,
        "option": (forecasts.option.at(row) or None) if forecasts.option else None,
        "forecaster": forecasts.forecaster.at(row) if forecasts.forecaster else None,
        "date": None if date is None else iso_day(date),
        "probability": probability,
        "outcome": cast(int | None, int(outcome) if outcome is not None and outcome.is_integer() else outcome),
        "markets": {name: _known(prices[row]) for name, prices in forecasts.markets.items()},
        "brier": loss,
    }
    if forecasts.bounds is not None:

        def shown(value: float) -> float | str:
            return iso_day(value * DAY) if forecasts.holds_a_date(row) else value

        one["low"], one["high"] = map(shown, forecasts.bounds[row].tolist())
        one["outcome"] = cast(int | None, None if outcome is None else shown(outcome))
    return one


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
