"""Metaculus's ZIP export: forecasts in one file, joined by id to their questions in another."""

from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.reading.columns.roles import Roles
from brierly.reading.layout.table import Broken, Table
from brierly.reading.source import Sheets, Source

FORECAST_FILE = "forecast_data.csv"
QUESTION_FILE = "question_data.csv"
_CROWDS = ("recency_weighted", "unweighted", "single_aggregation", "metaculus_prediction")
_WHOLE_ZIP = "Open the whole ZIP file as Metaculus gave it."
_OWN = {"question": "Question ID", "date": "Start Time", "withdrawn": "End Time"}
_JOINED = {"title": "Question Title", "outcome": "Resolution", "resolution_date": "Actual Close Time"}


def recognise(sheets: Sheets) -> Source | None:
    files = {name.rsplit("/", 1)[-1].lower(): make for name, make in reversed(list(sheets.items()))}
    if FORECAST_FILE in files and QUESTION_FILE in files:
        return _join(files[FORECAST_FILE](), files[QUESTION_FILE]())
    if len(sheets) == 1:
        _refuse_half_an_export(next(iter(sheets.values()))())
    return None


def _refuse_half_an_export(table: Table) -> None:
    def has(*names: str) -> bool:
        return all(table.find(name) is not None for name in names)

    if has("Question ID", "Forecaster Username", "Probability Yes") and table.find("Resolution", "Outcome") is None:
        cause = f"This is Metaculus's forecast file, which has no outcomes: they are in {QUESTION_FILE}."
        raise BrierlyError("no-outcome", cause, _WHOLE_ZIP)
    if has("Question ID", "Question Type", "Actual Close Time") and not has("Probability Yes"):
        cause = f"This is Metaculus's question file, which has no forecasts: they are in {FORECAST_FILE}."
        raise BrierlyError("no-forecasts", cause, _WHOLE_ZIP)


def _join(forecasts: Table, questions: Table) -> Source:
    """The forecasts on binary questions, with their questions' columns."""
    ids, known_ids = (table.column(_required(table, "Question ID")) for table in (forecasts, questions))
    row_of = {known_ids.at(row): row for row in range(len(questions.grid))}
    rows = np.array([row_of.get(text, -1) for text in ids.texts], np.intp)[ids.codes]

    def joined(name: str) -> Column:
        column = questions.column(_required(questions, name))
        return Column.from_texts([*column.texts, ""], np.append(column.codes, column.size)[rows])

    def why_broken(row: int) -> str:
        unknown = f"Question {quoted(ids.at(row))} is not in {QUESTION_FILE}. Export both files together."
        return forecasts.broken.why(row) if rows[row] >= 0 else unknown

    is_binary = joined("Question Type").where(lambda kind: kind.lower() == "binary") | (rows < 0)
    added = {role: name for role, name in _JOINED.items() if role == "outcome" or questions.find(name) is not None}
    columns = {role: [index] for role, name in _OWN.items() if (index := forecasts.find(name)) is not None}
    columns |= {role: [index] for index, role in enumerate(added, len(forecasts.names))}
    columns["probability"] = [_required(forecasts, "Probability Yes")]
    columns["forecaster"] = [_required(forecasts, "Forecaster Username")]
    broken = Broken(np.union1d(np.flatnonzero(rows < 0), forecasts.broken.rows), why_broken)
    table = replace(forecasts, form="Metaculus export", broken=broken)
    table = table.with_columns({name: joined(name) for name in added.values()}).take(is_binary)

    remarks = Remarks()
    remarks.notice("platform", "This is a Metaculus export. Scores may differ from Metaculus's, whose rules differ.")
    if others := int((~is_binary).sum()):
        text = f"Only binary questions are scored, which leaves out {counted(others, 'forecast')} on other kinds."
        remarks.notice("not-binary", text)
    people = table.column(columns["forecaster"][0]).texts
    crowds = [name for name in _CROWDS if name in people]
    roles = replace(Roles.only(columns), market_forecasters=crowds if len(crowds) < len(people) else [])
    return Source(table, roles, remarks, "time-weighted", others)


def _required(table: Table, name: str) -> int:
    if (index := table.find(name)) is None:
        raise BrierlyError("missing-column", f"The Metaculus export has no column {quoted(name)}.", _WHOLE_ZIP)
    return index
