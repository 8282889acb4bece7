"""The stacked tables as one row for each forecast, beside its question."""

from dataclasses import replace

import numpy as np

from brierly.base.remarks import Remarks
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Floats, Ints, renumber
from brierly.model.column import Column
from brierly.model.parts import Dates
from brierly.model.record import ByKind, Rows
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.assemble.questions import number_labels
from brierly.reading.assemble.stacking import Stack
from brierly.reading.recipe.types import Recipe


def forecast_rows(stack: Stack, question: Ints | None, recipe: Recipe, logs_updates: bool, remarks: Remarks) -> ByKind:
    """Return a row for each forecast. `question` numbers the whole question of each of the stack's rows."""
    quantiles, rules = stack.forecasts.quantiles, OptionRules(recipe.ordered, recipe.margin, recipe.market_forecasters)
    if quantiles is None or not quantiles.is_range.any():
        return _probability_rows(stack, question, rules, logs_updates, remarks)
    from brierly.reading.assemble.ranges import range_rows  # Not needed without ranges.

    everything, entry, is_range = _joined(stack, question), stack.forecasts.entry, quantiles.is_range
    entry = np.arange(len(stack)) if entry is None else entry
    amount = np.full(len(stack), np.nan) if stack.resolutions.amount is None else stack.resolutions.amount
    kind, ranges = range_rows(
        everything.take(is_range), quantiles.take(is_range), amount[entry[is_range]], recipe.mixed_units
    )
    if is_range.all():
        return ByKind.of(kind, ranges)
    others = replace(stack, forecasts=replace(stack.forecasts, entry=entry).take(~is_range))
    found = _probability_rows(others, question, rules, logs_updates, remarks)
    return replace(found, rows={**found.rows, kind: ranges}, everything=everything, without_ranges=found)


def _probability_rows(
    stack: Stack, question: Ints | None, rules: OptionRules, logs_updates: bool, remarks: Remarks
) -> ByKind:
    rows = _joined(stack, question)
    if stack.entries.options is None and stack.entries.option is None:
        return ByKind.of(YES_NO, rows)
    # Not needed for the first score of a list.
    from brierly.reading.assemble.options.forms import OptionMatrix, from_matrix, from_option_rows
    from brierly.reading.assemble.options.regroup import OptionRows

    entry = stack.forecasts.entry
    entries = stack.entries if entry is None else stack.entries.take(entry)
    priced, name = _priced_names(stack, stack.entries.forecaster)
    if entries.option is not None and entries.forecast is not None and rows.question is not None:
        forecast = entries.forecast
        if entry is not None and rows.forecaster is not None:
            forecast = renumber(forecast, rows.forecaster.codes)[0]
        each_option = replace(rows, option=entries.option, question=renumber(rows.question, entries.option.codes)[0])
        found = OptionRows(each_option, rows.question, forecast, ~entries.option.blank, priced, name)
        return from_option_rows(found, rules, logs_updates, remarks)
    assert entries.options is not None and entries.offered is not None
    width, offered = entries.options.width, entries.offered.copy()
    offered[:, 0] |= ~offered.any(axis=1)  # The rows of a table of yes/no forecasts.
    winner = np.full(len(stack), -1) if stack.resolutions.winner is None else stack.resolutions.winner
    rows = replace(rows, markets={market: _widened(prices, width) for market, prices in rows.markets.items()})
    has_options = entries.options.has_options
    winner = winner if entry is None else winner[entry]
    return from_matrix(
        OptionMatrix(rows, entries.options.names, offered, winner, has_options, priced, name), rules, remarks
    )


def _joined(stack: Stack, question: Ints | None) -> Rows:
    questions, entries, forecasts = stack.questions, stack.entries, stack.forecasts
    by_entry = Rows(
        probability=stack.resolutions.outcome,
        outcome=stack.resolutions.outcome,
        status=stack.resolutions.status,
        line=entries.line,
        file=entries.file,
        markets=questions.prices,
        weight=questions.weight,
        forecaster=entries.forecaster,
        question=question,
        title=_titles(stack),
        cluster=None if questions.cluster is None else number_labels(questions.cluster),
        group=questions.tags,
        date=entries.date,
        resolved=questions.resolved,
        deadlines=questions.deadlines,
        withdrawn=entries.withdrawn,
    )
    rows = by_entry if forecasts.entry is None else by_entry.take(forecasts.entry)
    return replace(
        rows,
        probability=forecasts.probability,
        status=np.maximum(rows.status, forecasts.status),
        forecaster=forecasts.forecaster or rows.forecaster,
    )


def _titles(stack: Stack) -> Column | None:
    title, key = stack.questions.title, stack.questions.key
    if title is None or key is None or len(stack.tables) == 1:
        return title or key
    return title.filled_from(key, title.blank)


def _widened(values: Floats, width: int) -> Floats:
    matrix = values if values.ndim == 2 else values[:, None]
    if matrix.shape[1] >= width:
        return matrix[:, :width]
    return np.pad(matrix, ((0, 0), (0, width - matrix.shape[1])), constant_values=np.nan)


def _priced_names(stack: Stack, forecaster: Column | None) -> tuple[list[str], str | None]:
    """Return the columns or forecasters that give odds or prices, and the name of the only column, if it is alone."""
    held = [
        table.recipe.options.in_role("probability") if table.recipe.options else table.recipe.in_role("probability")
        for table in stack.tables
    ]
    if any(len(columns) > 1 for columns in held):
        return [one.name for columns in held for one in columns if one.priced], None
    is_priced = [any(one.priced for one in columns) for columns in held]
    name = next(one.name for columns in held for one in columns)
    if all(is_priced) or forecaster is None:
        return [name] if any(is_priced) else [], name
    return forecaster.take(np.repeat(is_priced, np.diff(stack.starts))).texts, name


def with_other_dates(stack: Stack) -> Stack | None:
    """Return the stack under the other order of day and month, where a table left that open."""
    resolved, date, withdrawn = stack.questions.resolved, stack.entries.date, stack.entries.withdrawn
    if all(dates is None or dates.other_seconds is None for dates in (resolved, date, withdrawn)):
        return None
    questions = replace(stack.questions, resolved=_the_other_way(resolved))
    entries = replace(stack.entries, date=_the_other_way(date), withdrawn=_the_other_way(withdrawn))
    return replace(stack, questions=questions, entries=entries)


def _the_other_way(dates: Dates | None) -> Dates | None:
    if dates is None or dates.other_seconds is None:
        return dates
    seconds = np.where(np.isnan(dates.other_seconds), dates.seconds, dates.other_seconds)
    return replace(dates, seconds=seconds, other_seconds=None)
