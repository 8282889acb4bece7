"""Several forecasts by one forecaster on one question: which count, and for how much."""

import numpy as np

from brierly.base.phrases import counted, on_lines
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Floats, Ints, highest, tally, totals
from brierly.model.options import Repeats
from brierly.model.parts import DAY
from brierly.model.record import Rows
from brierly.scoring.sample import ratio


def repeat_shares(forecasts: Rows, rule: Repeats, remarks: Remarks) -> Floats | None:
    """Each forecast's share of its question, 0 when it is superseded; None when all count in full."""
    if forecasts.question is None:
        if rule != "all":
            remarks.notice("no-question", "No column names the question, so no forecast counts as a repeat.")
        return None
    series, firsts = forecasts.series()
    repeats = len(forecasts) - len(firsts)
    if not repeats:
        return None
    if rule == "all":
        text = f"{counted(repeats, 'forecast')} repeated or updated an earlier one, and all of them count."
        remarks.notice("repeats", text, Answer("Count only the last", {"repeats": "last"}))
        if forecasts.markets:
            _point_out_unknown_last_forecasts(forecasts, series, remarks)
        return None

    order, times = _in_time_order(forecasts, series, remarks)
    series = series[order]
    is_last = _is_last(series)
    if rule == "time-weighted":
        in_order = _time_shares(forecasts.take(order), series, times, is_last, remarks)
        text = "An updated forecast counts for as long as it stood, and each question counts equally."
    else:
        in_order = (is_last if rule == "last" else np.roll(is_last, 1)).astype(np.float64)
        text = f"Only each forecaster’s {rule} forecast on a question counts."
    remarks.notice("repeats", text)
    shares = np.empty(len(order))
    shares[order] = in_order
    return shares


def last_forecasts(forecasts: Rows) -> Ints:
    """Return the rows, in rising order, that hold each forecaster's last forecast on each question.

    As under the rule `last`, file order stands in where dates are tied, or where one on the question is missing.
    """
    series, firsts = forecasts.series()
    if len(firsts) == len(forecasts):
        return np.arange(len(forecasts))
    rows = _rows_that_may_be_last(forecasts, series)
    return np.sort(highest(series[rows], rows))


def _point_out_unknown_last_forecasts(forecasts: Rows, series: Ints, remarks: Remarks) -> None:
    """Add a notice if it takes the file's order to tell which forecast is the last, to be compared with a market."""
    rows = _rows_that_may_be_last(forecasts, series)
    if len(tied := rows[tally(series[rows])[series[rows]] > 1]):
        _point_out_file_order(forecasts, tied, remarks)


def _rows_that_may_be_last(forecasts: Rows, series: Ints) -> Ints:
    if forecasts.date is None:
        return np.arange(len(forecasts))
    times, latest = forecasts.date.seconds, np.full(int(series.max()) + 1, -np.inf)
    # One missing date makes its series' latest unknown, and then no row is earlier than that.
    with np.errstate(invalid="ignore"):
        np.maximum.at(latest, series, times)
    return np.flatnonzero(~(times < latest.take(series)))


def _point_out_file_order(forecasts: Rows, rows: Ints, remarks: Remarks) -> None:
    are_dated = forecasts.date is not None and not np.isnan(forecasts.date.seconds).any()
    when = "twice on one date" if are_dated else "twice and no date says which came first"
    text = f"Where a question was forecast {when}, the one further down counts as the later"
    remarks.notice("file-order", f"{text}: {on_lines(forecasts.lines_of(rows))}.", is_routine=are_dated)


def seconds_stood(forecasts: Rows) -> Floats:
    """How long each forecast stood, as time weighting counts it; NaN where that is not known."""
    series, unheard = forecasts.series()[0], Remarks()
    order, times = _in_time_order(forecasts, series, unheard)
    series, stood = series[order], np.empty(len(order))
    stood[order] = _time_stood(forecasts.take(order), series, times, _is_last(series), unheard)
    return stood


def _is_last(series: Ints) -> Bools:
    return np.append(series[1:] != series[:-1], True)


def _in_time_order(forecasts: Rows, series: Ints, remarks: Remarks) -> tuple[Ints, Floats]:
    """Rows by series and then date, and their times. A series that lacks any date keeps file order, with no times."""
    times = np.full(len(series), np.nan) if forecasts.date is None else forecasts.date.seconds
    undated = np.bincount(series, np.isnan(times))[series] > 0
    order = np.lexsort((np.where(undated, 0, times), series))
    times, series = np.where(undated, np.nan, times)[order], series[order]
    tied = (series[1:] == series[:-1]) & ~(times[1:] > times[:-1])
    if tied.any():
        _point_out_file_order(forecasts, order[1:][tied], remarks)
    return order, times


def _time_shares(forecasts: Rows, series: Ints, times: Floats, is_last: Bools, remarks: Remarks) -> Floats:
    stood = _time_stood(forecasts, series, times, is_last, remarks)
    stood[np.isnan(stood)] = 1
    whole = totals(series, stood)[series]
    return np.where(whole > 0, ratio(stood, whole), is_last)


def _time_stood(forecasts: Rows, series: Ints, times: Floats, is_last: Bools, remarks: Remarks) -> Floats:
    """Seconds, for rows in time order. NaN where nothing in the series tells."""
    ends = np.where(is_last, _closing_times(forecasts, times), np.roll(times, -1))
    if forecasts.withdrawn is not None:
        ends = np.fmin(ends, forecasts.withdrawn.seconds)
    stood = np.maximum(ends - times, 0)
    unknown = np.isnan(stood)
    if (guessed := unknown & is_last & (tally(series)[series] > 1)).any():
        text = "With no date of resolution, the last forecast is taken to stand as long as the others did on average"
        remarks.notice("no-resolution-date", f"{text}, on {on_lines(forecasts.lines_of(guessed))}.")
    stood[unknown] = 0
    usual = ratio(totals(series, stood), totals(series, 1.0 * ~unknown))
    stood[unknown] = np.where(usual > 0, usual, np.nan)[series[unknown]]
    return stood


def _closing_times(forecasts: Rows, times: Floats) -> Floats:
    """Resolved "on the 11th" is at its start, but a forecast dated that day stands until its end.

    In a PREDICTIONS.md file, every question closes at the end of its day.
    """
    if forecasts.date is None or (resolved := forecasts.closing) is None:
        return np.full(len(times), np.nan)
    if resolved.includes_its_day:
        return resolved.seconds + DAY
    on_closing_day = (times >= resolved.seconds) & (resolved.whole_day | forecasts.date.whole_day)
    return resolved.seconds + DAY * on_closing_day
