"""The rows as they were understood, so that a misread line is seen at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from brierly.base.phrases import counted
from brierly.kinds.kind import Kind
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Bools, Ints, each_once
from brierly.model.parts import Status
from brierly.model.record import Record, Rows
from brierly.notation.dates import iso_day
from brierly.views.tables import TextTable

_LEFT_OUT = {
    Status.MISSING: "no probability",
    Status.VOID: "void",
    Status.UNRESOLVED: "open",
    Status.INVALID: "invalid",
}


@dataclass(frozen=True)
class LineReading:
    """What was made of one line of the input, and what it can be resolved as. One with no forecast has no status."""

    status: str = ""
    words: str = ""
    outcomes: list[str] = field(default_factory=list)
    takes_a_number: bool = False


@dataclass(frozen=True)
class Understood:
    """The first forecasts of a record, with each one's status, and how many there are in all."""

    table: TextTable
    statuses: list[str]
    total: int


@dataclass(frozen=True)
class _Shown:
    status: str
    line: int
    cells: list[str]


def read_lines(record: Record, file: str | None, lines: Sequence[int]) -> dict[int, LineReading]:
    """Return what was made of each of these lines that holds a forecast. `file` is given where there are several."""
    by_kind = record.by_kind
    found = {}
    for kind, rows in (by_kind.rows if by_kind.option_rows is None else {YES_NO: by_kind.option_rows}).items():
        assert isinstance(kind, Kind)
        is_wanted = np.isin(rows.line, np.array(lines, np.intp))
        if file is not None:
            is_wanted &= rows.file.where(file.__eq__) if rows.file else False
        wanted = rows.take(np.flatnonzero(is_wanted))
        is_late = wanted.late()
        for line in each_once(wanted.line).tolist():
            found[line] = _line_reading(kind, wanted, np.flatnonzero(wanted.line == line), is_late)
    return found


def _line_reading(kind: Kind, rows: Rows, on_the_line: Ints, is_late: Bools) -> LineReading:
    """A line may hold several forecasts. An open one speaks for all on its question, or else one that is scored."""
    statuses = rows.status[on_the_line]
    is_one_question = rows.question is None or len(each_once(rows.question[on_the_line])) == 1
    is_open = (statuses == Status.UNRESOLVED) & is_one_question
    row = int(on_the_line[np.argmax(2 * is_open + (statuses == Status.SCORED))])
    status, outcome = _status_and_outcome(kind, rows, row, bool(is_late[row]))
    if len(on_the_line) == 1:
        words = ["" if status in ("invalid", "missing") else kind.forecast_in_words(rows, row), outcome]
    else:
        words = [counted(len(on_the_line), "forecast"), outcome if is_one_question else ""]
    return LineReading(
        status, " · ".join(filter(None, words)), kind.possible_outcomes(rows, row), kind.is_resolved_by_a_number
    )


def _status_and_outcome(kind: Kind, rows: Rows, row: int, is_late: bool) -> tuple[str, str]:
    status = Status(rows.status[row])
    if is_late:
        return "void", "too late"
    if status == Status.MISSING and kind.is_resolved_by_a_number:
        return "missing", "no range"
    return status.name.lower(), _LEFT_OUT.get(status) or kind.outcome_in_words(rows, row)


def as_understood(record: Record, most: int) -> Understood:
    """Return the first forecasts, by their lines."""
    found = []
    for kind, rows in record.by_kind.rows.items():
        assert isinstance(kind, Kind)
        first = rows.take(np.argsort(rows.line, kind="stable")[:most])
        is_late = first.late()
        found += [_shown(kind, first, row, bool(is_late[row])) for row in range(len(first))]
    shown = sorted(found, key=lambda one: one.line)[:most]
    header = ["Line", "Question", "Forecast", "Outcome", "Forecaster", "Date"]
    words = (1, 2, 3, 4) if record.has_options else (1, 4)
    table = TextTable("The rows, as understood", header, [one.cells for one in shown], words).without_empty_columns()
    return Understood(table, [one.status for one in shown], len(record.forecasts))


def _shown(kind: Kind, rows: Rows, row: int, is_late: bool) -> _Shown:
    status, outcome = _status_and_outcome(kind, rows, row, is_late)
    cells = [
        str(rows.line[row]),
        rows.title.at(row) if rows.title else "",
        kind.forecast_in_words(rows, row),
        outcome,
        rows.forecaster.at(row) if rows.forecaster else "",
        iso_day(rows.date.local_at(row)) if rows.date and not np.isnan(rows.date.seconds[row]) else "",
    ]
    return _Shown(status, int(rows.line[row]), cells)
