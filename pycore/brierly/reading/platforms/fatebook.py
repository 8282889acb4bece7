"""Fatebook's CSV export: one row for each update, other people's included."""

from dataclasses import replace

from brierly.base.remarks import Remarks
from brierly.model.arrays import renumber
from brierly.model.column import Column
from brierly.reading.columns.roles import Roles
from brierly.reading.layout.table import Table
from brierly.reading.source import Sheets, Source

_COLUMNS = {
    "probability": ["Forecast (scale = 0-1)"],
    "outcome": ["Resolution", "Question resolution"],
    "forecaster": ["Forecast created by"],
    "date": ["Forecast created at"],
    "resolution_date": ["Resolved at", "Question resolved at"],
    "group": ["Question tags"],
}


def recognise(sheets: Sheets) -> Source | None:
    if len(sheets) != 1:
        return None
    [table] = (make() for make in sheets.values())
    title = table.find("Question title")
    columns = {role: [index] for role, names in _COLUMNS.items() if (index := table.find(*names)) is not None}
    if title is None or not columns.keys() >= {"probability", "outcome"}:
        return None
    # There is no id. The options of one multiple-choice question stand or fall together.
    titles = table.column(title)
    asked = _joined(titles, table, "Question created at")
    added = {
        "Question (title, time, option)": _joined(asked, table, "Multiple choice option"),
        "Question (title, time)": asked,
        "Title and option": _joined(titles, table, "Multiple choice option"),
    }
    columns |= {role: [index] for index, role in enumerate(("question", "cluster", "title"), len(table.names))}
    remarks = Remarks()
    remarks.notice("platform", "This is a Fatebook export. Scores may differ from Fatebook's, whose rules differ.")
    table = replace(table.with_columns(added), form="Fatebook export")
    return Source(table, Roles.only(columns), remarks, "time-weighted")


def _joined(first: Column, table: Table, name: str) -> Column:
    if (index := table.find(name)) is None:
        return first
    second = table.column(index)
    codes, rows = renumber(first.codes, second.codes)
    return Column.from_texts(
        (" · ".join(filter(None, [first.at(row), second.at(row)])) for row in rows.tolist()), codes
    )
