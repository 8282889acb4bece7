"""The quantiles of forecasts, from their cells. A forecast is kept or dropped whole, and each flaw gets a problem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Amounts, Status
from brierly.notation.amounts import METRES_OR_MILLIONS, read_amounts
from brierly.notation.levels import level_in_cell
from brierly.notation.spellings import Form, spelling
from brierly.reading.apply.parts import Quantiles
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import ColumnRecipe, TableRecipe

NOT_A_NUMBER = "is not a number. Write it like 330, -4, 1,200 or 3.5k"
_LONE_GUESS = "is a lone best guess, which is not a probability forecast. Give a range too."


@dataclass(frozen=True, eq=False)
class QuantileCells:
    """The cells of M forecasts with K places each. The arrays, and those of the `amounts`, have the shape (M, K).

    `rows` holds the table's row of each cell, and `name` words the cell at a forecast and a place for a problem.
    """

    amounts: Amounts
    levels: Floats
    is_filled: Bools
    rows: Ints
    name: Callable[[int, int], str]


class Flaws:
    """Collects the forecasts that are invalid. Each gets one problem, for the first flaw that is found in it."""

    def __init__(self, table: Table, is_sound: Bools, remarks: Remarks) -> None:
        self._table, self._remarks = table, remarks
        self.is_invalid = ~is_sound

    def add(self, cells: QuantileCells, is_flawed: Bools, why: Callable[[int, int], str]) -> None:
        """Report the first flawed cell (M, K) of each forecast. `why` gives the words that follow the cell's name."""
        forecasts = np.flatnonzero(is_flawed.any(axis=1) & ~self.is_invalid)
        places = is_flawed[forecasts].argmax(axis=1)
        rows = cells.rows[forecasts, places]
        cell_on = dict(zip(rows.tolist(), zip(forecasts.tolist(), places.tolist(), strict=True), strict=True))
        self._table.report(rows, lambda row: f"The {cells.name(*cell_on[row])} {why(*cell_on[row])}", self._remarks)
        self.is_invalid[forecasts] = True


def read_range_columns(
    table: Table, recipe: TableRecipe, columns: Sequence[ColumnRecipe], remarks: Remarks
) -> tuple[Quantiles, Ints]:
    """Return the quantiles and the `Status` of one forecaster, whose forecasts each fill a row of these columns."""
    texts = [table.cells(column.name) for column in columns]
    each = [amounts_at(cells, cells.codes, recipe.decimal_comma) for cells in texts]
    level_column = recipe.column("level")
    level_cells = table.cells(level_column.name) if level_column else Column.of_one("", len(table.grid))
    stated = np.array([level_in_cell(text) for text in level_cells.texts]).take(level_cells.codes)
    stated[stated == 0] = np.nan

    def name(row: int, place: int) -> str:
        noun = {"low": "low end", "high": "high end", "median": "best guess"}.get(columns[place].role, "quantile")
        header = f" in {quoted(columns[place].name)}" if table.has_header else ""
        return f"{noun} {quoted(texts[place].at(row))}{header}"

    def why_no_level(row: int, _place: int) -> str:
        cause = (
            f"has the level {quoted(text)}, which is no percentage" if (text := level_cells.at(row)) else "has no level"
        )
        return f"starts a range that {cause}. Say how sure you were, such as 90%."

    cells = QuantileCells(
        Amounts(*(np.column_stack(arrays) for arrays in zip(*(one.arrays for one, _ in each), strict=True))),
        np.column_stack([_levels_of(column, stated, level_cells.blank) for column in columns]),
        np.column_stack([is_filled for _, is_filled in each]),
        np.broadcast_to(np.arange(len(table.grid))[:, None], (len(table.grid), len(columns))),
        name,
    )
    flaws = Flaws(table, table.sound, remarks)
    flaws.add(cells, cells.is_filled & np.isnan(cells.levels), why_no_level)
    flaws.add(cells, _lone_ends(columns, cells.is_filled), lambda *_: "is only one end of a range. Give both.")
    return checked_quantiles(cells, flaws)


def amounts_at(cells: Column, codes: Ints, decimal_comma: bool) -> tuple[Amounts, Bools]:
    """Return the amount of each of these values of a column, and whether it is anything but a mark for a gap."""
    amounts = read_amounts(cells, decimal_comma)
    is_filled = ~np.isnan(amounts.value)
    for code in np.flatnonzero(~is_filled).tolist():
        is_filled[code] = spelling(cells.text_of(code))[0] != Form.MISSING
    return amounts.take(codes), is_filled.take(codes)


def _levels_of(column: ColumnRecipe, stated: Floats, is_unstated: Bools) -> Floats:
    """Return the level of the column's quantile on each row. An end of a range takes the row's level, if it has one."""
    own = np.nan if column.level is None else column.level
    if column.role in ("quantile", "median"):
        return np.full(len(stated), 0.5 if column.role == "median" else own)
    level = np.where(is_unstated, own, stated)
    return np.asarray(((1 - level if column.role == "low" else 1 + level) / 2).round(10))


def _lone_ends(columns: Sequence[ColumnRecipe], is_filled: Bools) -> Bools:
    """Mark the cells that hold one end of a range whose other end is empty."""
    is_lone = np.zeros(is_filled.shape, np.bool_)
    lows, highs = ([at for at, column in enumerate(columns) if column.role == role] for role in ("low", "high"))
    for low, high in zip(lows, highs, strict=True):
        is_lone[:, [low, high]] = is_filled[:, [low, high]] & ~is_filled[:, [high, low]]
    return is_lone


def checked_quantiles(cells: QuantileCells, flaws: Flaws) -> tuple[Quantiles, Ints]:
    """Return the quantiles of the forecasts with the `Status` of each, and report those that cannot be scored."""
    amounts, is_filled, forecasts = cells.amounts, cells.is_filled, np.arange(len(cells.levels))
    flaws.add(cells, is_filled & ~np.isfinite(amounts.value), lambda *_: f"{NOT_A_NUMBER}.")
    is_alone = is_filled & (is_filled.sum(axis=1) == 1)[:, None]
    flaws.add(cells, is_alone & (cells.levels == 0.5), lambda *_: _LONE_GUESS)
    if (is_alone != is_filled).any():
        flaws.add(cells, is_alone, lambda *_: "is the only quantile of its forecast. Add those that the others have.")
    values, factor, unit = _in_one_unit(cells, flaws)

    def why_crossed(forecast: int, place: int) -> str:
        lower = np.where(cells.levels[forecast] <= cells.levels[forecast, place], values[forecast], np.nan)
        return f"is below the {cells.name(forecast, int(np.nanargmax(lower)))}. Put them in rising order."

    flaws.add(cells, _crossed(values, cells.levels), why_crossed)
    status = np.where(is_filled.any(axis=1), Status.SCORED, Status.MISSING).astype(np.int8)
    status[flaws.is_invalid] = Status.INVALID
    values[status != Status.SCORED] = np.nan
    is_date = amounts.is_date[forecasts, is_filled.argmax(axis=1)]
    return Quantiles(values, cells.levels, np.ones(len(values), np.bool_), is_date, factor, unit), status


def _crossed(values: Floats, levels: Floats) -> Bools:
    """Mark the quantiles (M, K) that are below one at a lower level."""
    if (levels[:, 1:] > levels[:, :-1]).all():
        return np.asarray(values < np.fmax.accumulate(values, axis=1))
    order, is_crossed = np.argsort(levels, axis=1, kind="stable"), np.zeros(values.shape, np.bool_)
    rising = np.take_along_axis(values, order, axis=1)
    np.put_along_axis(is_crossed, order, rising < np.fmax.accumulate(rising, axis=1), axis=1)
    return is_crossed


def _in_one_unit(cells: QuantileCells, flaws: Flaws) -> tuple[Floats, Floats, Ints]:
    """Return the values (M, K), with the `factor` and the `unit` (M,) of each forecast."""
    amounts = cells.amounts
    values, count = amounts.value.copy(), len(cells.levels)
    if not (amounts.unit.any() or amounts.is_date.any() or (amounts.factor != 1).any()):
        return values, np.ones(count), np.zeros(count, np.int32)
    is_millions = (amounts.factor == METRES_OR_MILLIONS) & (amounts.factor.max(axis=1) >= 1000)[:, None]
    values[is_millions] = (values[is_millions] * 1e6).round(6)
    factors, units = np.where(is_millions, 1e6, amounts.factor), np.where(is_millions, 0, amounts.unit)
    unit, has_a_date = units.max(axis=1), np.asarray(amounts.is_date.any(axis=1))
    differs = ((units > 0) & (units != unit[:, None])) | (amounts.is_date != has_a_date[:, None])
    flaws.add(cells, differs & cells.is_filled, lambda *_: "has another unit than the rest. Use one unit for all.")
    return values, factors[np.arange(count), np.abs(np.log(factors)).argmax(axis=1)], unit
