"""A PREDICTIONS.md file as a table for the reader, so that it is scored like any other input."""

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Remarks
from brierly.predictions.questions import FileProblem, Question
from brierly.reading.columns.roles import ROLES, Roles
from brierly.reading.formats.json_table import table_from_items
from brierly.reading.sources import Source

_COLUMNS = {
    "title": "Question",
    "question": "Number",
    "forecaster": "Who",
    "date": "Date",
    "probability": "Probability",
    "outcome": "Outcome",
    "resolution_date": "Closes",
    "group": "Tags",
}
_LONGEST_CELL = 10_000


def as_source(questions: list[Question], errors: list[FileProblem]) -> Source:
    """Every error is a problem of the report, whether or not it costs a forecast."""
    rows: list[tuple[int, list[str], str]] = []
    for number, question in enumerate(questions, 1):
        outcome = question.outcome or ("void" if question.status == "void" else "")
        flaw = (
            "" if question.status else f"Not scored, since the question on line {question.section.line} has an error."
        )
        named, closed = (
            [question.section.title, str(number)],
            [outcome, str(question.closes or ""), "; ".join(question.tags)],
        )
        for one in question.forecasts:
            when = one.moment.isoformat(" ").removesuffix(" 00:00:00")
            rows.append((one.line, [*named, one.forecaster, when, repr(one.probability), *closed], flaw))
        rows += [(bad["line"], [*named, "", "", "", *closed], bad["message"]) for bad in question.unreadable]
    if not rows:
        raise BrierlyError(
            "no-forecasts", "This PREDICTIONS.md file holds no forecasts yet.", "Add some under “## Forecasts”."
        )
    rows.sort(key=lambda row: row[0])
    items = [
        dict(zip(_COLUMNS.values(), (cell[:_LONGEST_CELL] for cell in cells), strict=True)) for _, cells, _ in rows
    ]
    table = table_from_items(items, [line for line, _, _ in rows], "PREDICTIONS.md file", Remarks())
    table.broken = np.flatnonzero([bool(flaw) for _, _, flaw in rows])
    table.why_broken = lambda row: rows[row][2]
    others = [problem for problem in errors if problem["code"] != "bad-forecast"]
    lines = np.array([problem["line"] for problem in others], np.intp)
    table.remarks.report(np.arange(len(others)), lines, lambda index: others[index]["message"])
    columns = {role: [index] for index, role in enumerate(_COLUMNS)}
    return Source(table, Roles({role: [] for role in ROLES} | columns, repeats="last"))
