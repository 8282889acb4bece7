"""These functions find the market price that stood beside each forecast."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.analysis.selection.repeats import seconds_stood
from brierly.base.phrases import counted, on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.kinds.kind import Kind
from brierly.model.arrays import Bools, Floats, Ints, distinct_sorted, median, tally, unknown
from brierly.model.parts import DAY, History, Status
from brierly.model.record import Rows
from brierly.scoring.sample import within_range_of
from brierly.scoring.steps import Spans

_STALE_DAYS = 30


@dataclass(frozen=True, eq=False)
class PriceSeries:
    """`prices` holds a market's prices as its forecasts. `keys` (N,) holds the `question` there of each scored row."""

    prices: Rows
    keys: Ints


def latest_prices(
    kind: Kind, forecasts: Rows, is_price: Bools, is_own: Bools, name: str, remarks: Remarks
) -> tuple[Floats, Floats]:
    """Return, for each forecast, the latest of the `is_price` rows on its question by its date, and its age in days.

    The prices have the shape of the forecasts, and the ages the shape (N,). Both are NaN where there is none.
    """
    assert forecasts.question is not None
    question = forecasts.question
    times = np.full(len(forecasts), np.nan) if forecasts.date is None else forecasts.date.seconds
    questions = int(question.max()) + 1
    dated = ~np.isnan(times)
    met = latest_rows(question, distinct_sorted(np.nan_to_num(times))[1], is_price & dated)
    # File order stands in only where dates cannot be compared, so one undated row lets in no later price.
    undated = ~dated | (tally(question[is_price & dated], questions) == 0)[question]
    price_counts = tally(question[is_price], questions)[question]
    if (undated & is_own & (price_counts > 0)).any():
        in_file = np.where(price_counts == 1, 0, np.arange(len(times)))
        met = np.where(undated, latest_rows(question, in_file, is_price), met)
        text = f"Where dates are missing, a forecast is compared with the price of {quoted(name)} above it."
        remarks.notice("file-order", f"{text} If a question has only one price, that is used.")

    prices = kind.aligned(forecasts.probability[met], forecasts.outcome[met], forecasts.outcome)
    prices[met < 0] = np.nan
    _point_out_unmet(forecasts, unknown(prices) & is_own, name, remarks)
    return prices, np.where(met >= 0, (times - times[met]) / DAY, np.nan)


def prices_from(kind: Kind, history: History, forecasts: Rows, name: str, remarks: Remarks) -> tuple[Floats, Floats]:
    """Return the latest price in a file at each forecast's date, and its age in days, both shaped as the forecasts.

    Without a date, a forecast meets a price only if the file has no other for the same thing.
    """
    all_keys, their_keys = kind.price_keys(forecasts, history)
    needs_price = all_keys >= 0
    own_keys = all_keys[needs_price]
    own_times = np.full(len(own_keys), np.nan)
    if forecasts.date is not None:
        # An evening forecast must not meet the next day's price, though it is that day already in UTC.
        is_daily = forecasts.date.zone is not None and history.date.whole_day.all()
        own_times = (forecasts.date.local_seconds if is_daily else forecasts.date.seconds)[np.nonzero(needs_price)[0]]

    count = len(own_keys)
    keys, times = np.concatenate([own_keys, their_keys]), np.concatenate([own_times, history.date.seconds])
    is_price = np.arange(len(times)) >= count
    latest = latest_rows(keys, distinct_sorted(np.nan_to_num(times))[1], is_price & ~np.isnan(times))[:count]
    only = latest_rows(keys, np.zeros(len(times), np.intp), is_price)[:count]
    has_one = tally(their_keys, int(keys.max(initial=0)) + 1)[own_keys] == 1
    met = np.where(has_one & np.isnan(own_times - times[only]), only, np.where(np.isnan(own_times), -1, latest))

    prices, ages = np.full(all_keys.shape, np.nan), np.full(all_keys.shape, np.nan)
    prices[needs_price] = np.append(history.price, np.nan)[np.where(met >= 0, met - count, -1)]
    ages[needs_price] = np.where(met >= 0, (own_times - times[met]) / DAY, np.nan)
    _point_out_unmet(forecasts, unknown(prices), name, remarks)
    if np.isnan(own_times).all() and not has_one.all():
        text = f"The forecasts have no dates, so it is not known which price of {quoted(name)} to compare each with."
        remarks.notice("undated", text)
    return prices, ages


def series_from(kind: Kind, history: History, scored: Rows) -> PriceSeries:
    """Return a file's prices as a series for the scored rows, whose kind has one price for each forecast."""
    own_keys, their_keys = kind.price_keys(scored, history)
    count = len(history.price)
    prices = Rows(
        probability=history.price,
        outcome=np.full(count, np.nan),
        status=np.zeros(count, np.int8),
        line=np.zeros(count, np.intp),
        question=their_keys,
        date=history.date,
    )
    return PriceSeries(prices, own_keys)


def point_out_stale_prices(scored: Rows, remarks: Remarks) -> None:
    for name, ages in scored.price_ages.items():
        if name not in scored.mean_prices and (age := median(ages) or 0) > _STALE_DAYS:
            text = f"The prices of {quoted(name)} were typically {age:,.0f} days old when the forecasts were made"
            remarks.notice("stale-prices", f"{text}, which flatters the forecasts.")


def _point_out_unmet(forecasts: Rows, rows: Bools, name: str, remarks: Remarks) -> None:
    if unmet := int((rows & (forecasts.status == Status.SCORED)).sum()):
        text = f"For {counted(unmet, 'forecast')}, {quoted(name)} had no price yet"
        remarks.notice("no-price", f"{text}, so the comparison with it covers the rest.")


def latest_rows(question: Ints, turn: Ints, is_price: Bools) -> Ints:
    """Return, for each row, the last price row on its question whose turn is not after its own, or else −1."""
    keys = question.astype(np.int64) << 32 | turn
    price_rows = np.flatnonzero(is_price)
    if not len(price_rows):
        return np.full(len(keys), -1)
    price_rows = price_rows[np.argsort(keys[price_rows], kind="stable")]
    place = np.searchsorted(keys[price_rows], keys, side="right") - 1
    met = price_rows[place]
    return np.where((place >= 0) & (question[met] == question), met, -1)


def with_means_over_time(
    kind: Kind, scored: Rows, markets: Mapping[str, PriceSeries], flipped: Sequence[str], remarks: Remarks
) -> Rows:
    """Average each market over the time that each forecast stood. A forecast that met no price stays without one."""
    if scored.date is None or not markets:
        return scored
    stood, mean_prices, mean_losses = seconds_stood(scored), {}, {}
    for name, series in markets.items():
        prices = mean_prices[name] = scored.markets[name].copy()
        losses = mean_losses[name] = kind.loss(prices, scored.outcome)
        steps, rows, spans = _spans(series, scored, stood, name, remarks)
        assert steps.question is not None
        for is_own, outcome in _outcomes_in_turn(scored.outcome[rows], series.keys[rows], steps.question):
            seen = kind.aligned(steps.probability, steps.outcome, outcome)
            seen = kind.other_side(seen) if name in flipped else seen
            prices[rows[is_own]] = within_range_of(seen, spans.means(seen)[is_own])
            losses[rows[is_own]] = spans.means(kind.loss(seen, outcome))[is_own]
        if len(rows):
            text = f"{quoted(name)} is scored over the same time as each forecast, with every price it had meanwhile."
            remarks.notice("market-over-time", text, is_routine=True)
    return replace(scored, mean_prices=mean_prices, mean_losses=mean_losses)


def _outcomes_in_turn(outcome: Floats, question: Ints, question_of_step: Ints) -> Iterator[tuple[Bools, Floats]]:
    """Yield sets of rows that agree on each question's outcome, each with that outcome for every step of the prices.

    There is one set, unless forecasters picked opposite sides of a question.
    """
    is_waiting = np.ones(len(outcome), np.bool_)
    while is_waiting.any():
        example = np.zeros(int(question_of_step.max()) + 1, np.intp)
        example[question[is_waiting]] = np.flatnonzero(is_waiting)
        chosen = outcome[example[question]]
        is_alike = (outcome == chosen) | np.isnan(chosen)
        is_own = is_waiting & is_alike.reshape(len(outcome), -1).all(axis=1)
        yield is_own, outcome[example[question_of_step]]
        is_waiting = is_waiting & ~is_own


def _spans(series: PriceSeries, scored: Rows, stood: Floats, name: str, remarks: Remarks) -> tuple[Rows, Ints, Spans]:
    """Return the dated prices in order, the forecasts during which the price moved, and their spans among them."""
    history = series.prices
    assert history.date and history.question is not None and scored.date
    dated = np.flatnonzero(~np.isnan(history.date.seconds))
    order = dated[np.lexsort((history.date.seconds[dated], history.question[dated]))]
    times, question = history.date.seconds[order], history.question[order]
    starts = scored.date.seconds
    ends = np.where(np.isnan(stood), np.inf, starts + stood)
    moments = np.unique(times)
    keys = question.astype(np.int64) << 32 | np.searchsorted(moments, times)
    own = series.keys.astype(np.int64) << 32
    # A price at a forecast's first moment is the one it meets; one at its last moment no longer counts.
    first = np.searchsorted(keys, own | np.searchsorted(moments, starts, side="right")) - 1
    last = np.searchsorted(keys, own | np.searchsorted(moments, ends, side="left")) - 1
    moved = (first >= np.searchsorted(keys, own)) & (last > first)
    if (endless := moved & np.isinf(ends)).any():
        text = f"With no date of resolution, {quoted(name)} is scored on its price at the date of the forecast alone"
        remedy = "Add the dates the questions resolved to count its later prices."
        remarks.notice("market-at-one-time", f"{text}, on {on_lines(scored.lines_of(endless))}. {remedy}")
    rows = np.flatnonzero(moved & ~endless)
    return history.take(order), rows, Spans(times, first[rows], last[rows], starts[rows], ends[rows])


def point_out_opposite_markets(kind: Kind, scored: Rows, remarks: Remarks) -> None:
    for name, prices in scored.markets.items():
        if kind.runs_opposite(scored, prices):
            text = f"The market {quoted(name)} runs opposite to the forecasts and the outcomes."
            answer = Answer("Turn it round", {"flip_market": [name]})
            remarks.doubt(
                "opposite-market", f"{text} Is it the other side’s price?", [answer], "Keep it as it is", is_notice=True
            )
