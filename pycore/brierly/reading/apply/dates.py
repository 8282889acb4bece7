"""The columns of dates, with the order of day and month settled for each."""

import numpy as np

from brierly.base.phrases import names, on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Floats
from brierly.model.options import DateOrder
from brierly.model.parts import Dates
from brierly.notation.dates import read_dates, time_of_day
from brierly.notation.spellings import Form, spelling
from brierly.reading.detect.roles.known import Roles
from brierly.reading.formats.table import Table

_DATE_ROLES = ("date", "resolution_date", "withdrawn")
_FIRST = {"dmy": "day", "mdy": "month"}


def read_date_columns(
    table: Table, roles: Roles, asked: DateOrder | None, remarks: Remarks
) -> tuple[dict[str, Dates], dict[str, Dates]]:
    """The dates by role, and the same under the other order where that is open.

    Each column's own dates settle its order; failing that, another column's do.
    """
    indexes = {role: index for role in _DATE_ROLES if (index := roles.one(role)) is not None}
    columns = {role: read_dates(table.column(index)) for role, index in indexes.items()}
    evident = {role: asked or column.evident_order for role, column in columns.items()}
    known = next(filter(None, evident.values()), None)
    unsettled = [role for role, column in columns.items() if not known and column.depends_on_order]
    guess: DateOrder = known or "dmy"
    # The likelier order is the one that keeps the dates close together.
    if unsettled and _span(columns[unsettled[0]].month_first) < _span(columns[unsettled[0]].day_first):
        guess = "mdy"
    other: DateOrder = "dmy" if guess == "mdy" else "mdy"
    dates = {role: column.under(evident[role] or guess) for role, column in columns.items()}
    others = {role: column.under(other) for role, column in columns.items()} if unsettled else {}
    if "date" in dates and (index := roles.one("time")) is not None:
        times = np.array(list(map(time_of_day, table.column(index).texts))).take(table.column(index).codes)
        for found in filter(None, (dates, others)):
            found["date"] = _at_times(found["date"], times)
    if unsettled:
        headers = names([table.names[indexes[role]] for role in unsettled])
        text = f"Dates in {headers} were read with the {_FIRST[guess]} first. The score is the same either way."
        remarks.notice("date-order", text, Answer(f"Put the {_FIRST[other]} first", {"date_order": other}))
    for role, index in indexes.items():
        _point_out_bad_dates(table, index, dates[role], remarks)
    return dates, others


def _at_times(days: Dates, times: Floats) -> Dates:
    applies = days.whole_day & ~np.isnan(times)
    return Dates(np.where(applies, days.seconds + times, days.seconds), days.whole_day & ~applies)


def _point_out_bad_dates(table: Table, index: int, dates: Dates, remarks: Remarks) -> None:
    column, unknown = table.column(index), np.flatnonzero(np.isnan(dates.seconds) & table.sound)
    bad = unknown[column.take(unknown).where(lambda text: spelling(text)[0] != Form.MISSING)]
    if len(bad):
        text = f"{quoted(column.at(int(bad[0])))} in {quoted(table.names[index])} is not a date, so there is none on"
        remarks.notice("bad-date", f"{text} {on_lines(table.grid.lines[bad])}. Write dates like 2026-03-01.")


def _span(dates: Dates) -> float:
    return float(np.nanmax(dates.seconds) - np.nanmin(dates.seconds))
