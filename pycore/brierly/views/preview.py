"""The rows as they were understood, so that a misread line is seen at once."""

from dataclasses import dataclass

import numpy as np

from brierly.base.numerals import probability
from brierly.model.parts import Status
from brierly.model.record import Record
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
    """`kinds` holds each row's status, and `reasons` why an invalid one is so. `files` is empty for one file."""

    table: TextTable
    kinds: list[str]
    reasons: list[str]
    files: list[str]
    total: int


def as_understood(record: Record, most: int) -> Understood:
    """In the order of the input; when not all are in sight at once, those with a problem come first."""
    everything = record.forecasts
    own_files = everything.file.texts if everything.file else None
    problems = [one for one in record.remarks.problems if own_files is None or one["file"] in own_files]
    reasons = {(one["file"] if own_files else None, one["line"]): one["message"] for one in reversed(problems)}
    is_flawed = (
        np.isin(everything.line, [one["line"] for one in problems[:most]])
        if problems
        else np.zeros(len(everything), np.bool_)
    )
    if own_files:
        is_flawed = everything.status == Status.INVALID
    cut = np.partition(everything.line, most)[most] if len(everything) > most else np.inf
    rows = np.union1d(np.flatnonzero(is_flawed)[: 10 * most], np.flatnonzero(everything.line <= cut)[: 10 * most])
    is_later = ~is_flawed[rows] & (len(everything) > _IN_SIGHT)
    by_file = everything.file.codes[rows] if everything.file else np.zeros(len(rows))
    first = everything.take(rows[np.lexsort((everything.line[rows], by_file, is_later))][:most])
    files = [first.file.at(row) for row in range(len(first))] if first.file else []
    statuses = [Status(status) for status in first.status]
    late = first.late()

    def shown(value: float) -> str:
        return probability(None if np.isnan(value) else float(value))

    def outcome(row: int) -> str:
        return "too late" if late[row] else _LEFT_OUT.get(statuses[row]) or ("yes" if first.outcome[row] else "no")

    cells = [
        [
            str(first.line[row]),
            files[row] if own_files and len(own_files) > 1 and first.forecaster is None else "",
            first.title.at(row) if first.title else "",
            shown(first.probability[row]),
            outcome(row),
            first.forecaster.at(row) if first.forecaster else "",
            *(shown(prices[row]) for prices in first.markets.values()),
            iso_day(first.date.seconds[row]) if first.date and not np.isnan(first.date.seconds[row]) else "",
            "" if first.weight is None else f"{first.weight[row]:g}",
        ]
        for row in range(len(first))
    ]
    header = ["Line", "File", "Question", "Forecast", "Outcome", "Forecaster", *first.markets, "Date", "Weight"]
    table = TextTable("The rows, as understood", header, cells, (1, 2, 5)).without_empty_columns()
    kinds = ["void" if late[row] else status.name.lower() for row, status in enumerate(statuses)]
    why = [reasons.get((files[row] if files else None, line), "") for row, line in enumerate(first.line.tolist())]
    return Understood(table, kinds, why, files, len(everything))
