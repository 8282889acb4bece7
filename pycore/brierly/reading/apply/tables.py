"""One table and its recipe, to typed parts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from brierly.base import limits
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.reading.apply.arrays import concatenated
from brierly.reading.apply.cells import CellReader
from brierly.reading.apply.dates import read_date_columns
from brierly.reading.apply.option_rows import forecast_numbers
from brierly.reading.apply.outcomes import read_outcomes
from brierly.reading.apply.parts import Entries, Forecasts, Parts, Quantiles, Questions
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import TableRecipe

# Past this many places, the empty cells of a sheet with a column for each forecaster are counted and not kept.
_MAX_PLACES_TO_KEEP_EMPTY_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class _Stated:
    """One forecaster's probabilities and statuses, on these rows of the table."""

    rows: Ints | None
    probability: Floats
    status: Ints
    quantiles: Quantiles | None = None


def apply_recipe(table: Table, recipe: TableRecipe, keys: Iterable[str], remarks: Remarks) -> Parts:
    """Return the typed values of a table that has every column its recipe names. `keys` are the columns to join on."""
    if table.separator:
        limits.check_density(len(table.grid) * len(recipe.columns), len(table.grid.starts))
    table.report(table.broken.rows, table.broken.why, remarks)
    table, ranges = _read_ranges(table, recipe, remarks) if recipe.range_columns else (table, [])
    cells = CellReader(table, recipe, remarks)
    entries = Entries(
        line=table.grid.lines,
        file=table.file,
        is_sound=table.sound,
        forecaster=cells.labels("forecaster"),
        pick=cells.labels("pick"),
        side=cells.sides(),
        labels={name: table.cells(name) for name in keys if name in table.places},
    )
    if recipe.options:
        stated, prices, entries = _read_option_sets(cells, entries)
    else:
        stated, prices = _read_forecasters(cells), {}
    if ranges:
        stated = [_beside_probabilities(ranges[0], stated[0])] if stated else ranges
    questions = _read_questions(cells, prices)
    dates = read_date_columns(table, recipe, remarks)
    entries = replace(entries, date=dates.get("date"), withdrawn=dates.get("withdrawn"))
    parts = Parts(
        questions=replace(questions, resolved=dates.get("resolution_date")),
        entries=_with_option_rows(cells, entries) if recipe.has_option_rows else entries,
        scales=cells.scales,
        headers={column.role: column.shown_name for column in reversed(recipe.columns)},
    )
    if not stated:
        return parts
    if any(column.own_outcome for column in recipe.columns):
        return _with_own_outcomes(parts, stated, cells)
    if recipe.column("count"):
        return _as_a_tally(parts, stated[0], cells)
    return _with_forecasts(parts, stated, recipe.forecasters)


def _read_forecasters(cells: CellReader) -> list[_Stated]:
    columns = cells.recipe.in_role("probability")
    is_large = len(cells.table.grid) * len(columns) > _MAX_PLACES_TO_KEEP_EMPTY_CELLS
    stated: list[_Stated] = []
    for column in columns:
        probability, status = cells.probabilities(column)
        if cells.recipe.flip:
            probability = (1 - probability).round(15)
        if is_large and stated and column.own_outcome is None:
            rows = np.flatnonzero(status != Status.MISSING)
            stated.append(_Stated(rows, probability[rows], status[rows]))
        else:
            stated.append(_Stated(None, probability, status))
    if cells.recipe.flip:
        cells.remarks.notice("flipped", "The probabilities were turned round, to the other side.")
    return stated


def _read_ranges(table: Table, recipe: TableRecipe, remarks: Remarks) -> tuple[Table, list[_Stated]]:
    """Return the table with a row for each forecast, and each forecaster's quantiles on those rows."""
    # Not needed without ranges.
    from brierly.reading.apply.ranges.quantile_rows import pivoted
    from brierly.reading.apply.ranges.quantiles import read_range_columns

    if recipe.has_quantile_rows:
        table, quantiles, status = pivoted(table, recipe, remarks)
        read = [(quantiles, status)]
    else:
        owners = dict.fromkeys(column.called for column in recipe.range_columns)
        sets = ([column for column in recipe.range_columns if column.called == owner] for owner in owners)
        read = [read_range_columns(table, recipe, columns, remarks) for columns in sets]
    return table, [_Stated(None, np.full(len(status), np.nan), status, quantiles) for quantiles, status in read]


def _beside_probabilities(ranges: _Stated, probabilities: _Stated) -> _Stated:
    """In a table with both, a row is a range if it has a quantile and no probability."""
    assert ranges.quantiles is not None
    is_range = (ranges.status != Status.MISSING) & (probabilities.status == Status.MISSING)
    status = np.where(is_range, ranges.status, probabilities.status)
    return replace(probabilities, status=status, quantiles=replace(ranges.quantiles, is_range=is_range))


def _read_option_sets(cells: CellReader, entries: Entries) -> tuple[list[_Stated], dict[str, Floats], Entries]:
    """Return the forecasters' matrices, the markets' by name, and the entries with their options."""
    from brierly.reading.apply.option_sets import read_sets, teams_in  # Not needed for the first score of a list.

    recipe = cells.recipe.options
    assert recipe is not None
    sets, options, offered = read_sets(cells.table, recipe, cells.remarks)
    cells.scales |= {name: one.scale_in_words for one in sets for name in one.recipe.columns}
    stated = [_Stated(None, one.values, one.status) for one in sets if one.recipe.role == "probability"]
    prices = {one.recipe.name or "Market": one.values for one in sets if one.recipe.role == "market"}
    return stated, prices, replace(entries, options=options, offered=offered, teams=teams_in(cells.table, recipe))


def _read_questions(cells: CellReader, prices: dict[str, Floats]) -> Questions:
    names = [column.name for column in cells.recipe.in_role("outcome")]
    return Questions(
        key=cells.labels("question"),
        title=cells.labels("title"),
        cluster=cells.labels("cluster"),
        tags=cells.labels("group"),
        outcomes=read_outcomes(cells.table, names, cells.recipe.outcomes, cells.remarks) if names else None,
        marked=cells.statuses(),
        weight=cells.weights(),
        prices=prices | {one.shown_name: cells.probabilities(one)[0] for one in cells.recipe.in_role("market")},
    )


def _with_option_rows(cells: CellReader, entries: Entries) -> Entries:
    def held(*roles: str) -> list[Column]:
        return [column for role in roles if (column := cells.labels(role)) is not None]

    [option] = held("option")
    numbers = forecast_numbers(option, held("question", "forecaster"), held("date", "time"))
    return replace(entries, option=option.in_one_spelling(), forecast=numbers)


def _with_forecasts(parts: Parts, stated: list[_Stated], names: list[str]) -> Parts:
    """With a column for each forecaster, each row holds several forecasts on one question."""
    if len(stated) == 1:
        [one] = stated
        return replace(
            parts, forecasts=Forecasts(probability=one.probability, status=one.status, quantiles=one.quantiles)
        )
    quantiles = [one.quantiles for one in stated if one.quantiles]
    everyone = np.arange(len(parts))
    rows = [everyone if one.rows is None else one.rows for one in stated]
    forecasts = Forecasts(
        probability=np.concatenate([one.probability for one in stated]),
        status=np.concatenate([one.status for one in stated]),
        entry=np.concatenate(rows),
        forecaster=Column.from_texts(names, np.arange(len(stated)).repeat([len(some) for some in rows])),
        quantiles=concatenated(quantiles, [len(parts)] * len(quantiles)) if quantiles else None,
    )
    return replace(parts, questions=replace(parts.questions, number=everyone), forecasts=forecasts)


def _with_own_outcomes(parts: Parts, stated: list[_Stated], cells: CellReader) -> Parts:
    """Each row counts once for each forecaster, with that forecaster's own outcome."""
    count, questions, entries = len(parts), [], []
    for column in cells.recipe.in_role("probability"):
        assert column.own_outcome is not None
        outcomes = read_outcomes(cells.table, [column.own_outcome], cells.recipe.outcomes, cells.remarks)
        questions.append(replace(parts.questions, outcomes=replace(outcomes, header=""), number=np.arange(count)))
        entries.append(replace(parts.entries, forecaster=Column.of_one(column.name, count)))
    counts = [count] * len(stated)
    forecasts = concatenated([Forecasts(probability=one.probability, status=one.status) for one in stated], counts)
    return replace(
        parts, questions=concatenated(questions, counts), entries=concatenated(entries, counts), forecasts=forecasts
    )


def _as_a_tally(parts: Parts, stated: _Stated, cells: CellReader) -> Parts:
    """Each forecast that a row stands for is on a question of its own."""
    from brierly.reading.apply.tally import read_tally  # Not needed for the first score of a list.

    [count], [hits] = cells.recipe.in_role("count"), cells.recipe.in_role("hits")
    rows, outcomes = read_tally(cells.table, count.name, hits.name, cells.remarks)
    return replace(
        parts,
        questions=replace(parts.questions.take(rows), key=None, outcomes=outcomes),
        entries=parts.entries.take(rows),
        forecasts=Forecasts(probability=stated.probability[rows], status=stated.status[rows]),
    )
