"""A table's columns of dates, in the order of day and month that the recipe gives."""

from dataclasses import replace

import numpy as np

from brierly.base.phrases import names, on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.column import Column
from brierly.model.options import DateOrder
from brierly.model.parts import Dates
from brierly.notation.dates import DateColumn, read_dates, time_of_day, zone_of_time
from brierly.notation.spellings import Form, spelling
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import TableRecipe

DATE_ROLES = ("date", "resolution_date", "withdrawn")
_FIRST = {"dmy": "day", "mdy": "month"}


def read_date_columns(table: Table, recipe: TableRecipe, remarks: Remarks) -> dict[str, Dates]:
    """Return the dates by their role.

    Where the recipe gives no order, the one under which the dates exist is taken. If both fit, the dates carry both
    readings, and the user is asked when the score depends on it.
    """
    held = {role: column for role in DATE_ROLES if (column := recipe.column(role))}
    parsed = {role: read_dates(table.cells(column.name)) for role, column in held.items()}
    orders = {role: held[role].date_order or parsed[role].evident_order for role in held}
    known = next(filter(None, orders.values()), None)
    unsettled = [role for role in held if not known and parsed[role].depends_on_order]
    if unsettled:
        dates = _under_both_orders(parsed, unsettled[0], [held[role].name for role in unsettled], remarks)
    else:
        dates = {role: parsed[role].under(orders[role] or known or "dmy") for role in held}
    if "date" in dates and (clock := recipe.column("time")):
        dates["date"] = _at_times(dates["date"], table.cells(clock.name))
    for role, column in held.items():
        _point_out_bad_dates(table, column.name, dates[role], remarks)
    return dates


def _under_both_orders(
    parsed: dict[str, DateColumn], leading: str, headers: list[str], remarks: Remarks
) -> dict[str, Dates]:
    """The order that keeps the dates closer together is the one that is shown."""
    is_month_first = _span(parsed[leading].month_first) < _span(parsed[leading].day_first)
    shown: DateOrder = "mdy" if is_month_first else "dmy"
    other: DateOrder = "dmy" if is_month_first else "mdy"
    text = f"Dates in {names(headers)} were read with the {_FIRST[shown]} first. The score is the same either way."
    remarks.notice("date-order", text, Answer(f"Put the {_FIRST[other]} first", {"date_order": other}))
    return {role: replace(one.under(shown), other_seconds=one.under(other).seconds) for role, one in parsed.items()}


def _at_times(days: Dates, cells: Column) -> Dates:
    times, zones = (np.array(list(map(read, cells.texts))).take(cells.codes) for read in (time_of_day, zone_of_time))
    applies = days.whole_day & ~np.isnan(times)
    added = np.where(applies, times, 0)
    other = None if days.other_seconds is None else days.other_seconds + added
    zone = np.where(applies, zones, 0 if days.zone is None else days.zone) if zones.any() else days.zone
    return Dates(days.seconds + added, days.whole_day & ~applies, other, zone)


def _point_out_bad_dates(table: Table, name: str, dates: Dates, remarks: Remarks) -> None:
    column, unknown = table.cells(name), np.flatnonzero(np.isnan(dates.seconds) & table.sound)
    bad = unknown[column.take(unknown).where(lambda text: spelling(text)[0] != Form.MISSING)]
    if len(bad):
        text = f"{quoted(column.at(int(bad[0])))} in {quoted(name)} is not a date, so there is none on"
        remarks.notice("bad-date", f"{text} {on_lines(table.grid.lines[bad])}. Write dates like 2026-03-01.")


def _span(dates: Dates) -> float:
    return float(np.nanmax(dates.seconds) - np.nanmin(dates.seconds))
