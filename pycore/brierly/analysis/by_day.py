"""The score of each source day by day: of the forecasts that stood on that day, and of the prices on that day."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.analysis.report import Analysis
from brierly.analysis.selection.prices import latest_rows, prices_from
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats, Ints, distinct_sorted, renumber, totals, unknown
from brierly.model.parts import DAY, Dates, Status
from brierly.model.record import Rows

_MOST_DAYS, _FEWEST_DAYS = 366, 8
# A large record is scored on fewer days, so that questions times days stays near this.
_MOST_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class ByDay:
    """Each of D days has its moment, the number of questions scored, and each source's score or NaN, all shaped (D,).

    Where it `skips_days`, they are evenly spaced.
    """

    moments: Floats
    questions: Ints
    forecasters: dict[str | None, Floats]
    markets: dict[str, Floats]
    skips_days: bool


def by_day(analysis: Analysis, forecasters: Sequence[str | None], markets: Sequence[str]) -> ByDay | None:
    """Return the scores from the first dated forecast to the last, or None if fewer than two days have any.

    A day covers the unresolved questions on which every source that has begun has a say.
    The forecaster None stands for everyone.
    """
    scored = analysis.scored
    assert scored.date is not None and scored.question is not None
    times, people = scored.date.seconds, scored.forecaster
    own_rows = {
        name: np.flatnonzero(~np.isnan(times) & (True if people is None or name is None else people.where(name.__eq__)))
        for name in forecasters
    }
    if not len(dated := np.concatenate(list(own_rows.values()))):
        return None
    questions = scored.question[dated[renumber(scored.question[dated])[1]]]
    zone = scored.date.usual_zone
    moments, skips_days = _moments(times[dated] + zone, len(questions))
    # There is a cell for each question on each day.
    day = np.arange(len(moments)).repeat(len(questions))
    cell_question, cell_moment = np.tile(questions, len(moments)), moments.take(day) - zone

    standing = {name: _standing(scored, rows, cell_question, cell_moment) for name, rows in own_rows.items()}
    losses = analysis.scores.sample.losses
    own_losses = [np.where(rows >= 0, losses.take(rows), np.nan) for rows in standing.values()]
    latest = _latest_of(list(standing.values()), times)
    market_losses = [_market_losses(analysis, name, latest, cell_moment) for name in markets]

    is_covered = latest >= 0
    for each in (*own_losses, *market_losses):
        has_begun = np.bincount(day, ~np.isnan(each)).cumsum() > 0
        is_covered &= ~np.isnan(each) | ~has_begun.take(day)
    counts = np.bincount(day[is_covered], minlength=len(moments))
    if np.count_nonzero(counts) < 2:
        return None
    weight = _weights(analysis).take(latest[is_covered])
    day, kept = day[is_covered], counts > 0

    def means(each: Floats) -> Floats:
        each = each[is_covered]
        sums = totals(day, weight * np.nan_to_num(each), len(moments))[kept]
        is_absent = np.bincount(day, np.isnan(each), len(moments))[kept] > 0
        return np.where(is_absent, np.nan, sums / totals(day, weight, len(moments))[kept])

    return ByDay(
        moments[kept],
        counts[kept],
        dict(zip(forecasters, map(means, own_losses), strict=True)),
        dict(zip(markets, map(means, market_losses), strict=True)),
        skips_days,
    )


def _moments(times: Floats, questions: int) -> tuple[Floats, bool]:
    """Return the moment at which each day is scored, and whether days are skipped.

    It is that of the day's last forecast, or else the day's start, so that no market gains hours on the forecasts.
    """
    times = distinct_sorted(times)[0]
    first, last = np.floor(times[[0, -1]] / DAY)
    most = min(_MOST_DAYS, max(_FEWEST_DAYS, _MOST_CELLS // questions))
    days = np.linspace(first, last, min(most, int(last - first) + 1)).round()
    return np.maximum(days * DAY, times.take(np.searchsorted(times, (days + 1) * DAY) - 1)), last - first >= most


def _as_of(rows: Rows, candidates: Ints, question: Ints, moment: Floats) -> Ints:
    """Return, for each question and moment, the latest of the candidate rows by then, or −1."""
    assert rows.question is not None and rows.date is not None
    keys = np.concatenate([rows.question.take(candidates), question])
    turns = distinct_sorted(np.concatenate([rows.date.seconds.take(candidates), moment]))[1]
    found = latest_rows(keys, turns, np.arange(len(keys)) < len(candidates))[len(candidates) :]
    return np.append(candidates, -1).take(found)


def _standing(scored: Rows, own: Ints, question: Ints, moment: Floats) -> Ints:
    """Return the row of one forecaster that stood in each cell, or −1. One stands through the day of its resolution."""
    rows = _as_of(scored, own, question, moment)
    if scored.date is not None and scored.resolved is not None:
        today = np.floor((moment + scored.date.usual_zone) / DAY)
        rows[np.floor(scored.resolved.local_seconds.take(rows) / DAY) < today] = -1
    if scored.withdrawn is not None:
        rows[scored.withdrawn.seconds.take(rows) < moment] = -1
    return rows


def _latest_of(standing: Sequence[Ints], times: Floats) -> Ints:
    """Return the most recent of the forecasters' rows in each cell, or −1."""
    rows = np.array(standing)
    return np.asarray(rows[np.where(rows >= 0, times.take(rows), -np.inf).argmax(axis=0), np.arange(rows.shape[1])])


def _market_losses(analysis: Analysis, name: str, standing: Ints, moment: Floats) -> Floats:
    """Return a market's loss in each cell that has a forecast: at its price then, or else at the one that was met."""
    kind, record, cells = analysis.kind, analysis.record, np.flatnonzero(standing >= 0)
    rows = replace(analysis.scored, title=None, group=None, file=None, forecaster=None).take(standing.take(cells))
    rows = replace(rows, date=Dates(moment.take(cells), np.zeros(len(cells), np.bool_)))
    prices = rows.markets[name]
    if (moved := _prices_then(analysis, name, rows)) is not None:
        moved = kind.other_side(moved) if name in record.flipped_markets else moved
        prices = np.where(unknown(moved), prices.T, moved.T).T
    losses = np.full(len(standing), np.nan)
    losses[cells] = kind.loss(prices, rows.outcome)
    return losses


def _prices_then(analysis: Analysis, name: str, rows: Rows) -> Floats | None:
    """Return a market's prices at the dates of these rows, or None if it has no history."""
    kind, record, unheard = analysis.kind, analysis.record, Remarks()
    if name in record.histories:
        prices = prices_from(kind, record.histories[name], rows, name, unheard)[0]
        return kind.checked_prices(rows, prices, name, record.margin_method, unheard)
    given = record.by_kind.rows[kind]
    if name not in record.market_forecasters or given.forecaster is None or given.date is None:
        return None
    assert rows.question is not None and rows.date is not None
    is_usable = ~unknown(given.probability) & ~np.isnan(given.date.seconds) & (given.status != Status.INVALID)
    own = np.flatnonzero(given.forecaster.where(name.__eq__) & is_usable & ~given.late())
    met = _as_of(given, own, rows.question, rows.date.seconds)
    prices = kind.aligned(given.probability[met], given.outcome[met], rows.outcome)
    prices[met < 0] = np.nan
    return prices


def _weights(analysis: Analysis) -> Floats:
    """Return the user's weight of each scored row (N,), without the share that time weighting gave it."""
    scored, weight = analysis.scored, analysis.scores.sample.weight
    if weight is None or analysis.record.forecasts.weight is None:
        return np.ones(len(scored))
    if analysis.selection.repeats != "time-weighted":
        return weight
    series = scored.series()[0]
    return totals(series, weight).take(series)
