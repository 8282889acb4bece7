"""Market prices beside each forecast."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from brierly.analysis.selection.repeats import seconds_stood
from brierly.base.numerals import percent
from brierly.base.phrases import counted, on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Floats, Ints, correlation, distinct_sorted, known, median, tally, total, totals
from brierly.model.options import MarginMethod
from brierly.model.parts import DAY, History, Status
from brierly.model.record import Rows, Slots
from brierly.scoring.margins import adds_up, without_margin
from brierly.scoring.steps import Spans
from brierly.scoring.yes_no import squared_error

# A market runs opposite to the forecasts below this correlation, on at least this many of them.
_OPPOSITE, _FEWEST_TO_JUDGE = -0.4, 4
_STALE_DAYS = 30


def latest_prices(
    forecasts: Rows, is_price: Bools, is_own: Bools, name: str, remarks: Remarks
) -> tuple[Floats, Floats]:
    """For each forecast, the market's latest price on its question at or before its date, and its age in days."""
    assert forecasts.question is not None
    question = forecasts.question
    times = np.full(len(forecasts), np.nan) if forecasts.date is None else forecasts.date.seconds
    questions = int(question.max()) + 1
    dated = ~np.isnan(times)
    met = _latest_rows(question, distinct_sorted(np.nan_to_num(times))[1], is_price & dated)
    # File order stands in only where dates cannot be compared, so one undated row lets in no later price.
    undated = ~dated | (tally(question[is_price & dated], questions) == 0)[question]
    price_counts = tally(question[is_price], questions)[question]
    if (undated & is_own & (price_counts > 0)).any():
        in_file = np.where(price_counts == 1, 0, np.arange(len(times)))
        met = np.where(undated, _latest_rows(question, in_file, is_price), met)
        text = f"Where dates are missing, file order says which price of {quoted(name)} a forecast meets."
        remarks.notice("file-order", f"{text} A question's only price meets every forecast on it.")

    prices = _on_the_same_side(forecasts.probability[met], forecasts.outcome[met], forecasts.outcome)
    prices[met < 0] = np.nan
    _point_out_unmet(forecasts, np.isnan(prices) & is_own, name, remarks)
    return prices, np.where(met >= 0, (times - times[met]) / DAY, np.nan)


def prices_from(history: History, forecasts: Rows, name: str, remarks: Remarks) -> tuple[Floats, Floats]:
    """The same from a file of prices. Without a date, a forecast meets a price only if its question has no other."""
    assert forecasts.question is not None
    own = np.full(len(forecasts), np.nan) if forecasts.date is None else forecasts.date.seconds
    times, count = np.concatenate([own, history.date.seconds]), len(own)
    question, is_price = np.concatenate([forecasts.question, history.question]), np.arange(len(times)) >= count
    met = _latest_rows(question, distinct_sorted(np.nan_to_num(times))[1], is_price & ~np.isnan(times))[:count]
    only = _latest_rows(question, np.zeros(len(times), np.intp), is_price)[:count]
    has_one = tally(history.question, int(question.max(initial=0)) + 1)[forecasts.question] == 1
    met = np.where(has_one & np.isnan(own - times[only]), only, np.where(np.isnan(own), -1, met))
    prices = np.append(history.price, np.nan)[np.where(met >= 0, met - count, -1)]
    _point_out_unmet(forecasts, np.isnan(prices), name, remarks)
    if np.isnan(own).all() and not has_one.all():
        remarks.notice(
            "undated", f"The forecasts have no dates, so it is not known which price of {quoted(name)} each met."
        )
    return prices, np.where(met >= 0, (own - times[met]) / DAY, np.nan)


def as_whole_sets(prices: Floats, slots: Slots, name: str, method: MarginMethod, remarks: Remarks) -> Floats:
    """The prices that a forecast's options met, less their margin; none unless each met one and they add up."""
    stated = np.nan_to_num(prices)
    sums, is_whole = totals(slots.forecast, stated), np.bincount(slots.forecast, np.isnan(prices)) == 0
    fits = is_whole & adds_up(sums, True)
    if fits.any():
        text = f"The prices of {quoted(name)} totalled {percent(total(sums[fits]) / fits.sum())} on average"
        remarks.notice("margin", f"{text}, and were scaled to 100%.")
    if unfit := int((~fits & (sums > 0)).sum()):
        text = f"For {counted(unfit, 'forecast')}, {quoted(name)} lacks a price for an option, or they do not add up."
        remarks.notice("no-price", f"{text} Those will not be compared with it.")
    return np.where(fits[slots.forecast], without_margin(stated, slots.forecast, method), np.nan)


def as_rows(history: History) -> Rows:
    count = len(history.price)
    unknown, zeros = np.full(count, np.nan), np.zeros(count, np.intp)
    return Rows(
        probability=history.price,
        outcome=unknown,
        status=zeros,
        line=zeros,
        question=history.question,
        date=history.date,
    )


def point_out_stale_prices(scored: Rows, remarks: Remarks) -> None:
    for name, ages in scored.price_ages.items():
        if name not in scored.mean_prices and (age := median(ages) or 0) > _STALE_DAYS:
            text = f"The prices of {quoted(name)} were typically {age:,.0f} days old when the forecasts were made"
            remarks.notice("stale-prices", f"{text}, which flatters the forecasts.")


def _point_out_unmet(forecasts: Rows, rows: Bools, name: str, remarks: Remarks) -> None:
    if unmet := forecasts.count(rows & (forecasts.status == Status.SCORED)):
        text = f"{counted(unmet, 'forecast')} met no price of {quoted(name)} at or before the same date"
        remarks.notice("no-price", f"{text}, and will not be compared with it.")


def _on_the_same_side(prices: Floats, their_outcome: Floats, own_outcome: Floats | float) -> Floats:
    """Under picks the market may have backed the other side."""
    return np.where(np.abs(their_outcome - own_outcome) == 1, 1 - prices, prices)


def _latest_rows(question: Ints, turn: Ints, is_price: Bools) -> Ints:
    """For each row, the last price row on its question whose turn is not after its own; −1 when there is none."""
    keys = question.astype(np.int64) << 32 | turn
    price_rows = np.flatnonzero(is_price)
    if not len(price_rows):
        return np.full(len(keys), -1)
    price_rows = price_rows[np.argsort(keys[price_rows], kind="stable")]
    place = np.searchsorted(keys[price_rows], keys, side="right") - 1
    met = price_rows[place]
    return np.where((place >= 0) & (question[met] == question), met, -1)


def with_means_over_time(scored: Rows, histories: Mapping[str, Rows], flipped: Sequence[str], remarks: Remarks) -> Rows:
    """Average each market over the time that each forecast stood. A forecast that met no price stays without one."""
    if scored.date is None or not histories:
        return scored
    stood, mean_prices, mean_losses = seconds_stood(scored), {}, {}
    for name, history in histories.items():
        prices = mean_prices[name] = scored.markets[name].copy()
        losses = mean_losses[name] = squared_error(prices, scored.outcome)
        steps, rows, spans = _spans(history, scored, stood, name, remarks)
        for outcome in (0.0, 1.0):
            seen = _on_the_same_side(steps.probability, steps.outcome, outcome)
            seen = (1 - seen).round(15) if name in flipped else seen
            own = scored.outcome[rows] == outcome
            prices[rows[own]] = spans.means(seen)[own].clip(0, 1)
            losses[rows[own]] = spans.means(squared_error(seen, outcome))[own]
        if len(rows):
            text = f"{quoted(name)} is scored over the same time as each forecast, with every price it had meanwhile."
            remarks.notice("market-over-time", text)
    return replace(scored, mean_prices=mean_prices, mean_losses=mean_losses)


def _spans(history: Rows, scored: Rows, stood: Floats, name: str, remarks: Remarks) -> tuple[Rows, Ints, Spans]:
    """The dated prices in order, the forecasts during which the price moved, and their spans among those prices."""
    assert history.date and history.question is not None and scored.date and scored.question is not None
    dated = np.flatnonzero(~np.isnan(history.date.seconds))
    order = dated[np.lexsort((history.date.seconds[dated], history.question[dated]))]
    times, question = history.date.seconds[order], history.question[order]
    starts = scored.date.seconds
    ends = np.where(np.isnan(stood), np.inf, starts + stood)
    moments = np.unique(times)
    keys = question.astype(np.int64) << 32 | np.searchsorted(moments, times)
    own = scored.question.astype(np.int64) << 32
    # A price at a forecast's first moment is the one it meets; one at its last moment no longer counts.
    first = np.searchsorted(keys, own | np.searchsorted(moments, starts, side="right")) - 1
    last = np.searchsorted(keys, own | np.searchsorted(moments, ends, side="left")) - 1
    moved = (first >= np.searchsorted(keys, own)) & (last > first)
    if (endless := moved & np.isinf(ends)).any():
        text = f"With no date of resolution, {quoted(name)} is scored on its price at the date of the forecast alone"
        remedy = "Add the dates the questions resolved to count its later prices."
        remarks.notice("market-at-one-time", f"{text}, on {on_lines(scored.line[endless])}. {remedy}")
    rows = np.flatnonzero(moved & ~endless)
    return history.take(order), rows, Spans(times, first[rows], last[rows], starts[rows], ends[rows])


def point_out_opposite_markets(scored: Rows, remarks: Remarks) -> None:
    for name, prices in scored.markets.items():
        m, p, y = known(prices, scored.probability, scored.outcome)
        if len(m) >= _FEWEST_TO_JUDGE and correlation(m, p) < _OPPOSITE and correlation(m, y) < 0:
            text = f"The market {quoted(name)} runs opposite to the forecasts and the outcomes."
            answer = Answer("Yes, turn it round", {"flip_market": [name]})
            remarks.doubt("opposite-market", f"{text} Is it the other side’s price?", [answer], "No", is_notice=True)
