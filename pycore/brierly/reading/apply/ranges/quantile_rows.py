"""A table with a row for each quantile, as a forecast hub keeps it, pivoted to a row for each forecast."""

import numpy as np

from brierly.base import limits
from brierly.base.phrases import counted, names, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, distinct_sorted, highest, renumber, tally
from brierly.notation.levels import level_in_cell
from brierly.reading.apply.copies import numbered_by
from brierly.reading.apply.parts import Quantiles
from brierly.reading.apply.ranges.quantiles import Flaws, QuantileCells, amounts_at, checked_quantiles
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import TableRecipe


def only_quantiles(table: Table, type_column: str, remarks: Remarks) -> Table:
    """Return the rows whose type of output is `quantile`, and count the others in a notice."""
    types = table.cells(type_column)
    is_quantile = types.where(lambda text: text.casefold() == "quantile") | ~table.sound
    if not is_quantile.all():
        others = types.take(~is_quantile)
        text = f"Only quantiles are scored, which leaves out {counted(len(others.codes), 'row')} of another type"
        remarks.notice("not-quantiles", f"{text}: {names(sorted(others.texts))}.")
    return table.take(is_quantile)


def forecast_numbers(table: Table, recipe: TableRecipe) -> tuple[Ints, Ints]:
    """Return the number of each row's forecast, and each forecast's first row."""
    labels = (column.name for role in ("question", "forecaster", "date") for column in recipe.in_role(role))
    made = {one.name: one.of for one in recipe.made if one.how == "joined"}
    key = list(dict.fromkeys(part for name in (*recipe.forecast_key, *labels) for part in made.get(name, [name])))
    numbers = numbered_by(table, key)[0] if key else np.zeros(len(table.grid), np.int32)
    return renumber(numbers) if table.file is None else renumber(numbers, table.file.codes)


def pivoted(table: Table, recipe: TableRecipe, remarks: Remarks) -> tuple[Table, Quantiles, Ints]:
    """Return one row of the table for each forecast, with its quantiles and its `Status`."""
    [value_column], [level_column] = recipe.in_role("quantile"), recipe.in_role("level")
    values, level_cells = table.cells(value_column.name), table.cells(level_column.name)
    forecast, firsts = forecast_numbers(table, recipe)
    stated = np.array([level_in_cell(text, level_column.scale == "percent") for text in level_cells.texts])
    # A level that cannot be read takes a place too, after all the others.
    levels, places = distinct_sorted(np.nan_to_num(stated, nan=np.inf))
    limits.check_density(len(firsts) * len(levels), len(table.grid.starts))
    shape, slots = (len(firsts), len(levels)), forecast.astype(np.intp) * len(levels) + places.take(level_cells.codes)
    rows = np.full(shape[0] * shape[1], -1, np.int32)
    rows[slots] = np.arange(len(slots))
    rows = rows.reshape(shape)
    amounts, is_filled = amounts_at(values, values.codes.take(rows), recipe.decimal_comma)
    amounts.value[rows < 0] = np.nan

    def name(at: int, place: int) -> str:
        row = int(rows[at, place])
        return f"quantile {quoted(values.at(row))} at the level {quoted(level_cells.at(row))}"

    every_level = np.broadcast_to(np.where(np.isinf(levels), np.nan, levels), shape)
    cells = QuantileCells(amounts, every_level, is_filled & (rows >= 0), rows, name)
    flaws = Flaws(table, tally(forecast[~table.sound], len(firsts)) == 0, remarks)
    no_level = "cannot be placed. Write its level from 0 to 1, such as 0.05."
    flaws.add(cells, (rows >= 0) & np.isinf(levels), lambda *_: no_level)
    twice = "repeats a level of its forecast. Keep one, or add a column that tells the forecasts apart."
    flaws.add(cells, tally(slots, rows.size).reshape(shape) > 1, lambda *_: twice)
    leading, disagrees = _rows_with_the_outcome(table, recipe, forecast, firsts)
    other_outcome = "has another outcome than the rest of its forecast. Give them all the same."
    flaws.add(cells, disagrees.take(rows) & (rows >= 0), lambda *_: other_outcome)
    return table.on_rows(leading), *checked_quantiles(cells, flaws)


def _rows_with_the_outcome(table: Table, recipe: TableRecipe, forecast: Ints, firsts: Ints) -> tuple[Ints, Bools]:
    """Return each forecast's first row, or its last with an outcome if that has none, and mark the rows that differ."""
    if (column := recipe.column("outcome")) is None:
        return firsts, np.zeros(len(forecast), np.bool_)
    outcomes = table.cells(column.name)
    is_given = ~outcomes.blank
    last_given = highest(forecast[is_given], np.flatnonzero(is_given), len(firsts))
    leading = np.where(is_given[firsts] | (last_given < 0), firsts, last_given)
    return leading, is_given & (outcomes.codes != outcomes.codes[leading].take(forecast))
