"""Metaculus's ZIP export: forecasts in one file, joined by id to their questions in another."""

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, quoted
from brierly.model.column import Column
from brierly.reading.columns.roles import Roles
from brierly.reading.layout.table import Table

FORECAST_FILE = "forecast_data.csv"
QUESTION_FILE = "question_data.csv"
_CROWDS = ("recency_weighted", "unweighted", "single_aggregation", "metaculus_prediction")
_WHOLE_ZIP = "Open the whole ZIP file as Metaculus gave it."


def refuse_half_an_export(table: Table) -> None:
    def has(*names: str) -> bool:
        return all(table.find(name) is not None for name in names)

    if has("Question ID", "Forecaster Username", "Probability Yes") and table.find("Resolution", "Outcome") is None:
        cause = f"This is Metaculus's forecast file, which has no outcomes: they are in {QUESTION_FILE}."
        raise BrierlyError("no-outcome", cause, _WHOLE_ZIP)
    if has("Question ID", "Question Type", "Actual Close Time") and not has("Probability Yes"):
        cause = f"This is Metaculus's question file, which has no forecasts: they are in {FORECAST_FILE}."
        raise BrierlyError("no-forecasts", cause, _WHOLE_ZIP)


def join_metaculus(forecasts: Table, questions: Table) -> tuple[Table, Roles, int]:
    """The forecasts on binary questions with their questions' columns, their roles, and how many others there were."""
    ids, known_ids = (table.column(_required(table, "Question ID")) for table in (forecasts, questions))
    row_of = {known_ids.at(row): row for row in range(len(questions.grid))}
    rows = np.array([row_of.get(text, -1) for text in ids.texts], np.intp)[ids.codes]
    kinds = questions.column(_required(questions, "Question Type"))
    is_binary = np.array([kinds.at(row).lower() == "binary" for row in range(len(questions.grid))] + [True])
    kept = is_binary[rows]
    broken = np.zeros(len(rows), np.bool_)
    broken[forecasts.broken] = True
    table = Table(forecasts.names, forecasts.grid.take(kept), True, forecasts.remarks, "Metaculus export", "comma")
    rows, original_rows = rows[kept], np.flatnonzero(kept)
    table.broken = np.flatnonzero((rows < 0) | broken[kept])
    table.why_broken = lambda row: (
        forecasts.why_broken(original_rows[row])
        if rows[row] >= 0
        else f"Question {quoted(ids.at(original_rows[row]))} is not in {QUESTION_FILE}. Export both files together."
    )

    def joined(name: str) -> list[int]:
        if (index := questions.find(name)) is None:
            return []
        column = questions.column(index)
        texts = [column.at(row) for row in range(len(questions.grid))]
        return [table.add(name, Column.from_texts([*texts, ""], rows))]

    def own(name: str) -> list[int]:
        return [] if (index := table.find(name)) is None else [index]

    _required(questions, "Resolution")
    columns: dict[str, list[int]] = {
        "probability": [_required(table, "Probability Yes")],
        "forecaster": [forecaster := _required(table, "Forecaster Username")],
        "question": own("Question ID"),
        "date": own("Start Time"),
        "withdrawn": own("End Time"),
        "title": joined("Question Title"),
        "outcome": joined("Resolution"),
        "resolution_date": joined("Actual Close Time"),
    } | {role: [] for role in ("market", "pick", "weight", "cluster", "group")}
    others = int((~kept).sum())
    text = "This is a Metaculus export. Scores may differ from Metaculus's, whose rules differ."
    table.remarks.notice("platform", text)
    if others:
        text = f"Only binary questions are scored, which leaves out {counted(others, 'forecast')} on other kinds."
        table.remarks.notice("not-binary", text)
    people = table.column(forecaster).texts
    crowds = [name for name in _CROWDS if name in people]
    return table, Roles(columns, crowds if len(crowds) < len(people) else [], "time-weighted"), others


def _required(table: Table, name: str) -> int:
    if (index := table.find(name)) is None:
        raise BrierlyError("missing-column", f"The Metaculus export has no column {quoted(name)}.", _WHOLE_ZIP)
    return index
