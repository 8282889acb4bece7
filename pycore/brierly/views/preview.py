"""The rows as they were understood, so that a misread line is seen at once."""

from dataclasses import dataclass

import numpy as np

from brierly.kinds.kind import Kind
from brierly.model.arrays import each_once
from brierly.model.parts import Status
from brierly.model.record import Record, Rows
from brierly.notation.dates import iso_day
from brierly.views.tables import TextTable

_IN_SIGHT = 7
_LEFT_OUT = {
    Status.MISSING: "no probability",
    Status.VOID: "void",
    Status.UNRESOLVED: "open",
    Status.INVALID: "invalid",
}


@dataclass(frozen=True)
class Understood:
    """`statuses` holds each row's status, and `reasons` why an invalid one is so. `files` is empty for one file."""

    table: TextTable
    statuses: list[str]
    reasons: list[str]
    files: list[str]
    total: int
    # For each row, what it can be resolved as.
    outcomes: list[list[str]]


@dataclass(frozen=True)
class _Shown:
    order: tuple[bool, int, int]
    status: str
    file: str
    line: int
    cells: list[str]
    outcomes: list[str]


def as_understood(record: Record, most: int, open_first: bool = False) -> Understood:
    """Return the rows in the order of the input. If not all are in sight, flawed ones come first, or open ones."""
    total, everything = len(record.forecasts), record.forecasts
    own_files = everything.file.texts if everything.file else None
    problems = [one for one in record.remarks.problems if own_files is None or one["file"] in own_files]
    reasons = {(one["file"] if own_files else "", one["line"]): one["message"] for one in reversed(problems)}
    flawed = [one["line"] for one in problems[:most]]
    if open_first:
        flawed += everything.line[everything.status == Status.UNRESOLVED][:most].tolist()
    puts_first = total > _IN_SIGHT and (total > most or not (everything.status == Status.UNRESOLVED).any())
    found = []
    for kind, rows in record.by_kind.rows.items():
        assert isinstance(kind, Kind)
        found += _first(kind, rows, flawed, most, puts_first, own_files or [])
    shown = sorted(found, key=lambda one: one.order)[:most]
    header = ["Line", "File", "Question", "Forecast", "Outcome", "Forecaster", *everything.markets, "Date", "Weight"]
    words = (1, 2, 3, 4, 5) if record.has_options else (1, 2, 5)
    table = TextTable("The rows, as understood", header, [one.cells for one in shown], words).without_empty_columns()
    why = [reasons.get((one.file, one.line), "") for one in shown]
    return Understood(
        table,
        [one.status for one in shown],
        why,
        [one.file for one in shown if own_files],
        total,
        [one.outcomes for one in shown],
    )


def _first(
    kind: Kind, forecasts: Rows, flawed: list[int], most: int, puts_flaws_first: bool, files: list[str]
) -> list[_Shown]:
    """Return the first `most` forecasts of one kind, without sorting them all."""
    lines = forecasts.line
    is_flawed = forecasts.status == Status.INVALID if files else np.isin(lines, np.array(flawed, np.intp))
    cut = np.partition(lines, most)[most] if len(lines) > most else np.inf
    rows = each_once(np.concatenate([np.flatnonzero(some)[: 10 * most] for some in (is_flawed, lines <= cut)]))
    is_later = ~is_flawed[rows] & puts_flaws_first
    by_file = forecasts.file.codes[rows] if forecasts.file else np.zeros(len(rows))
    order = np.lexsort((lines[rows], by_file, is_later))[:most]
    first, is_later = forecasts.take(rows[order]), is_later[order]
    is_late = first.late()
    return [_shown(kind, first, row, bool(is_late[row]), bool(is_later[row]), files) for row in range(len(first))]


def _shown(kind: Kind, rows: Rows, row: int, is_late: bool, is_later: bool, files: list[str]) -> _Shown:
    status, file, line = Status(rows.status[row]), rows.file.at(row) if rows.file else "", int(rows.line[row])
    cells = [
        str(line),
        file if len(files) > 1 and rows.forecaster is None else "",
        rows.title.at(row) if rows.title else "",
        kind.forecast_in_words(rows, row),
        "too late" if is_late else _LEFT_OUT.get(status) or kind.outcome_in_words(rows, row),
        rows.forecaster.at(row) if rows.forecaster else "",
        *(kind.price_in_words(rows, row, prices) for prices in rows.markets.values()),
        iso_day(rows.date.seconds[row]) if rows.date and not np.isnan(rows.date.seconds[row]) else "",
        "" if rows.weight is None else f"{rows.weight[row]:g}",
    ]
    order = (is_later, files.index(file) if files else 0, line)
    shown_status = "void" if is_late else status.name.lower()
    return _Shown(order, shown_status, file, line, cells, kind.possible_outcomes(rows, row))
