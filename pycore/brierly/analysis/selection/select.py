"""Decide which forecasts count, and account for every one that does not."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from brierly.analysis.listings import open_forecasts
from brierly.analysis.selection import due, filters
from brierly.analysis.selection.fairness import doubt_the_fairness, without_zero_prices
from brierly.analysis.selection.prices import (
    PriceSeries,
    latest_prices,
    point_out_opposite_markets,
    point_out_stale_prices,
    prices_from,
    series_from,
    with_means_over_time,
)
from brierly.analysis.selection.repeats import repeat_shares
from brierly.base.errors import DAY_OR_MONTH, BrierlyError, as_keyword, known_name
from brierly.base.phrases import counted, on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.kinds.kind import Kind
from brierly.kinds.probability.brier import BrierKind
from brierly.model.arrays import Bools, Floats, tally, unknown
from brierly.model.options import Repeats, SelectOptions
from brierly.model.parts import Status
from brierly.model.record import PREDICTIONS_FORM, ByKind, Record, Rows
from brierly.model.shapes import Filters, ListedForecast, SetAside, Skipped


@dataclass(frozen=True, eq=False)
class Selection:
    """A selection holds the forecasts of one kind that count, and accounts for the others.

    `scored` carries the final weights, and every market as a price beside each forecast. `unresolved` is only ever
    listed, so it has a row for each statement (`Kind.statements`).
    """

    kind: Kind
    scored: Rows
    unresolved: Rows
    skipped: Skipped
    set_aside: SetAside
    remarks: Remarks
    repeats: Repeats
    # Whether a line needs its file's name beside it.
    has_several_files: bool


class NothingToScore(BrierlyError):
    """The input was read but gives no score. `selection` still holds the problems and the open forecasts.

    `filters` are those that were in force.
    """

    def __init__(self, code: str, cause: str, remedy: str, selection: Selection) -> None:
        doubts = selection.remarks.open_doubts(())
        super().__init__(code, cause, remedy, answers=[answer for doubt in doubts for answer in doubt.answers[:-1]])
        self.selection, self.filters = selection, Filters()

    @cached_property
    def open_forecasts(self) -> list[ListedForecast]:
        return open_forecasts(self.selection.unresolved, len(self.selection.unresolved))

    def to_dict(self, name_option: Callable[[str], str] = as_keyword) -> dict[str, Any]:
        error = super().to_dict(name_option)
        if self.code != "unresolved":
            return error
        return {**error, "filters": self.filters, "open_forecasts": self.open_forecasts}


def select(record: Record, options: SelectOptions) -> Selection:
    """Return the selection from a record that holds one kind of question. `Record.narrowed` gives such a record."""
    selection, other_dates = _select(record.by_kind, record, options), record.with_other_dates
    if other_dates is not None and not _same(selection, _select(other_dates, record, options)):
        cause = "Dates such as 01/02/2026 could have the day or the month first, and the score depends on which."
        raise BrierlyError("ambiguous-dates", cause, choices=[DAY_OR_MONTH])
    point_out_opposite_markets(selection.kind, selection.scored, selection.remarks)
    point_out_stale_prices(selection.scored, selection.remarks)
    if isinstance(selection.kind, BrierKind):
        doubt_the_fairness(selection.scored, record, selection.repeats, selection.remarks)
    return selection


def _select(by_kind: ByKind, record: Record, options: SelectOptions) -> Selection:
    [(kind, forecasts)] = by_kind.rows.items()
    assert isinstance(kind, Kind)
    remarks, given, ahead = record.remarks.copy(), len(forecasts), due.first_deadline_ahead(forecasts)
    if record.skips_zero_prices:
        forecasts, record = without_zero_prices(forecasts, record)
    if record.left_out:
        forecasts, record = _without_markets_left_out(forecasts, record)
    forecasts = forecasts.take(filters.within_dates(forecasts, "as_of", options.as_of, record.reading))
    forecasts = filters.with_resolution_date(forecasts, options.resolved_on)
    if record.reading.form == PREDICTIONS_FORM and forecasts.resolved:
        forecasts = replace(forecasts, resolved=replace(forecasts.resolved, includes_its_day=True))
    forecasts, late = _void_late_forecasts(forecasts, remarks)
    with_prices = forecasts
    forecasts, price_rows = _with_market_prices(kind, forecasts, late, record, remarks)
    market_prices = len(with_prices) - len(forecasts)
    forecasts = _filtered(forecasts, record, options, remarks)
    if ahead is not None:
        due.point_out_early_results(forecasts, ahead, record.scores_only_due, remarks)
        forecasts = forecasts.take(~due.early_results(forecasts, ahead)) if record.scores_only_due else forecasts
    if options.since or options.as_of:
        filters.point_out_undated(forecasts, remarks)

    # Which empty cells of a wide sheet a filter would keep is not known, so under one they all count as filtered.
    is_narrowed = given - market_prices > len(forecasts)
    counts = (tally(forecasts.status, len(Status)) + (0 if is_narrowed else np.array(record.blanks))).tolist()
    scored, rule = forecasts.take(forecasts.status == Status.SCORED), options.repeats or record.repeats
    if unscored := [name for name in record.current_markets if np.isnan(scored.markets.get(name, 0.0)).all()]:
        scored = replace(scored, markets={name: one for name, one in scored.markets.items() if name not in unscored})
    shares = repeat_shares(scored, rule, remarks) if len(scored) else None
    if rule == "time-weighted" and len(scored):
        price_forecasts = {name: with_prices.take(rows) for name, rows in price_rows.items()}
        series = _price_series(kind, scored, price_forecasts, record, options)
        scored = with_means_over_time(kind, scored, series, record.flipped_markets, remarks)
    if shares is not None:
        if rule == "time-weighted":
            scored = replace(scored, weight=shares if scored.weight is None else shares * scored.weight)
        scored = scored.take(shares > 0)
    standing = len(scored)
    if scored.weight is not None:
        scored = scored.take(scored.weight > 0)
    skipped: Skipped = {
        "unresolved": counts[Status.UNRESOLVED],
        "void": counts[Status.VOID],
        "missing": counts[Status.MISSING],
        "invalid": counts[Status.INVALID],
    }
    set_aside: SetAside = {
        "repeats": counts[Status.SCORED] - standing,
        "filtered": record.filtered + given - market_prices - len(forecasts) + sum(record.blanks) * is_narrowed,
        "market_prices": market_prices,
        "zero_weight": standing - len(scored),
        "not_binary": record.not_binary,
    }
    is_open = (forecasts.status == Status.UNRESOLVED) & ~unknown(forecasts.probability)
    unresolved = kind.statements(forecasts.take(np.flatnonzero(is_open)), with_omitted=True)
    return Selection(kind, scored, unresolved, skipped, set_aside, remarks, rule, bool(record.reading.files))


def _without_markets_left_out(forecasts: Rows, record: Record) -> tuple[Rows, Record]:
    markets = {name: prices for name, prices in forecasts.markets.items() if name not in record.left_out}
    histories = {name: history for name, history in record.histories.items() if name not in record.left_out}
    return replace(forecasts, markets=markets), replace(record, histories=histories)


def _price_series(
    kind: Kind, scored: Rows, price_forecasts: dict[str, Rows], record: Record, options: SelectOptions
) -> dict[str, PriceSeries]:
    """Return the markets that can be averaged over time: the forecasters that are markets, and the files of prices."""
    if scored.question is None:
        return {}
    found = {name: PriceSeries(rows, scored.question) for name, rows in price_forecasts.items()}
    if kind.has_separate_prices:
        for name, history in record.histories.items():
            series = series_from(kind, history, scored)
            in_time = filters.within_dates(series.prices, "as_of", options.as_of, record.reading)
            found[name] = replace(series, prices=series.prices.take(in_time))
    return found


def _void_late_forecasts(forecasts: Rows, remarks: Remarks) -> tuple[Rows, Bools]:
    if not (late := forecasts.late()).any():
        return forecasts, late
    remarks.notice(
        "late", f"A forecast dated after its question resolved is void: {on_lines(forecasts.lines_of(late))}."
    )
    return replace(forecasts, status=np.where(late, np.int8(Status.VOID), forecasts.status)), late


def _with_market_prices(
    kind: Kind, forecasts: Rows, late: Bools, record: Record, remarks: Remarks
) -> tuple[Rows, dict[str, Bools]]:
    """Turn the forecasters that are markets into prices beside everyone else's forecasts, and return their rows too."""
    met, price_rows = {}, {}
    is_own = np.ones(len(forecasts), np.bool_)
    if (people := forecasts.forecaster) is not None and record.market_forecasters and len(forecasts):
        usable = ~unknown(forecasts.probability) & ~late & (forecasts.status != Status.INVALID)
        price_rows = {name: people.where(name.__eq__) & usable for name in record.market_forecasters}
        is_own = ~people.where(price_rows.__contains__)
        price_rows = {name: rows for name, rows in price_rows.items() if name not in record.left_out}
        met = {name: latest_prices(kind, forecasts, rows, is_own, name, remarks) for name, rows in price_rows.items()}
    if record.histories:
        own = forecasts if is_own.all() else replace(forecasts, status=np.where(is_own, forecasts.status, Status.VOID))
        met |= {name: prices_from(kind, history, own, name, remarks) for name, history in record.histories.items()}
    markets = forecasts.markets | {name: prices for name, (prices, _) in met.items()}
    for name in record.histories:
        markets[name] = kind.checked_prices(forecasts, markets[name], name, record.margin_method, remarks)
        if (current := forecasts.markets.get(name)) is not None:
            markets[name] = np.where(np.isnan(current), markets[name], current)
    for name in record.flipped_markets:
        if name in markets:
            markets[name] = kind.other_side(markets[name])
        remarks.notice("flipped-market", f"The prices of {quoted(name)} were flipped to the other side.")
    price_ages = {name: ages for name, (_, ages) in met.items()}
    return replace(forecasts, markets=markets, price_ages=price_ages).take(is_own), price_rows


def _filtered(forecasts: Rows, record: Record, options: SelectOptions, remarks: Remarks) -> Rows:
    keep = filters.within_dates(forecasts, "since", options.since, record.reading)
    if record.left_out and forecasts.forecaster is not None:
        keep &= ~forecasts.forecaster.where(record.left_out.__contains__)
    if options.tag:
        everything, marks = record.forecasts.group, record.tag_marks
        tag = known_name(options.tag, list(filters.tags_of(everything, marks)) if everything else [], "tag", "tag")
        assert forecasts.group is not None
        keep &= filters.with_tag(forecasts.group, marks, tag)
    if options.shared_only:
        keep &= filters.on_shared_questions(forecasts, keep & (forecasts.status == Status.SCORED), record.reading)
    if options.only:
        person = known_name(options.only, record.forecasters, "only", "forecaster")
        assert forecasts.forecaster is not None
        keep &= forecasts.forecaster.where(person.__eq__)
        # An offer to score one person alone has had its answer.
        remarks.notices = [one for one in remarks.notices if all("only" not in way.options for way in one.answers)]
    return forecasts.take(keep)


def _same(one: Selection, other: Selection) -> bool:
    def numbers(selection: Selection) -> list[Floats]:
        scored = selection.scored
        shape: list[Floats] = [scored.line.astype(np.float64), scored.probability, *scored.markets.values()]
        shape += scored.mean_losses.values()
        shape += [] if scored.question is None else [scored.question.astype(np.float64)]
        return shape if scored.weight is None else [*shape, scored.weight]

    return all(np.array_equal(a, b, equal_nan=True) for a, b in zip(numbers(one), numbers(other), strict=False))


def require_a_score(selection: Selection, everything: Rows) -> None:
    """Raise `NothingToScore` if the selection from these rows is empty, or if most of them are invalid."""
    invalid, skipped = int((everything.status == Status.INVALID).sum()), selection.skipped
    problems = selection.remarks.problems
    file = f" of {quoted(problems[0]['file'])}" if problems and selection.has_several_files else ""
    example = f"On line {problems[0]['line']}{file}: {problems[0]['message']}" if problems else ""
    if 2 * invalid > len(everything):
        cause = f"{invalid:,} of {counted(len(everything), 'forecast')} could not be read, so there is no score."
        hint = " If most lines fail alike, the columns or the scale were taken wrongly." if invalid > 3 else ""
        raise NothingToScore("mostly-invalid", cause, example + hint, selection)
    if len(selection.scored):
        return
    if len(selection.unresolved):
        cause = f"No forecast has an outcome yet ({skipped['unresolved']:,} unresolved), so there is nothing to score."
        raise NothingToScore("unresolved", cause, "Add what happened to each one as it resolves.", selection)
    reasons = {why.replace("_", " "): count for why, count in (skipped | selection.set_aside).items() if count}  # type: ignore[operator]
    cause = f"No forecast is left to score: {', '.join(f'{count:,} {why}' for why, count in reasons.items())}."
    remedy = "Widen the filters." if "filtered" in reasons else example or "Each needs a probability, and yes or no."
    raise NothingToScore("nothing-to-score", cause, remedy, selection)
