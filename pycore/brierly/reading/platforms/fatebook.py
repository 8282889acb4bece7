"""Fatebook's CSV export: one row for each update, other people's included."""

from brierly.model.arrays import renumber
from brierly.model.column import Column
from brierly.reading.columns.roles import Roles
from brierly.reading.layout.table import Table

_COLUMNS = {
    "probability": ["Forecast (scale = 0-1)"],
    "outcome": ["Resolution", "Question resolution"],
    "forecaster": ["Forecast created by"],
    "date": ["Forecast created at"],
    "resolution_date": ["Resolved at", "Question resolved at"],
    "group": ["Question tags"],
}


def fatebook_roles(table: Table) -> Roles | None:
    title = table.find("Question title")
    found = {role: table.find(*names) for role, names in _COLUMNS.items()}
    if title is None or found["probability"] is None or found["outcome"] is None:
        return None
    columns = {role: [] if index is None else [index] for role, index in found.items()}
    # There is no id. The options of one multiple-choice question stand or fall together.
    titles = table.column(title)
    asked = _joined(titles, table, "Question created at")
    columns["question"] = [table.add("Question (title, time, option)", _joined(asked, table, "Multiple choice option"))]
    columns["cluster"] = [table.add("Question (title, time)", asked)]
    columns["title"] = [table.add("Title and option", _joined(titles, table, "Multiple choice option"))]
    table.form = "Fatebook export"
    table.remarks.notice(
        "platform", "This is a Fatebook export. Scores may differ from Fatebook's, whose rules differ."
    )
    return Roles(columns | {"market": [], "pick": [], "weight": []}, repeats="time-weighted")


def _joined(first: Column, table: Table, name: str) -> Column:
    if (index := table.find(name)) is None:
        return first
    second = table.column(index)
    codes, rows = renumber(first.codes, second.codes)
    return Column.from_texts(
        (" · ".join(filter(None, [first.at(row), second.at(row)])) for row in rows.tolist()), codes
    )
