"""The rows as they were understood, so that a misread line is seen at once."""

from dataclasses import dataclass

import numpy as np

from brierly.base.numerals import probability
from brierly.model.arrays import Floats, Ints, each_once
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
    """`kinds` holds each row's status, and `reasons` why an invalid one is so. `files` is empty for one file."""

    table: TextTable
    kinds: list[str]
    reasons: list[str]
    files: list[str]
    total: int
    # For each row, what it can be resolved as.
    outcomes: list[list[str]]


@dataclass(frozen=True)
class _Shown:
    order: tuple[bool, int, int]
    kind: str
    file: str
    line: int
    cells: list[str]
    outcomes: list[str]


def as_understood(record: Record, most: int, open_first: bool = False) -> Understood:
    """In the order of the input; when not all are in sight at once, those with a problem come first, or open ones."""
    parts = [record.by_kind[0].yes_no, record.by_kind[0].choices] if record.by_kind else [record.forecasts]
    total, everything = sum(rows.count() for rows in parts), record.forecasts
    own_files = everything.file.texts if everything.file else None
    problems = [one for one in record.remarks.problems if own_files is None or one["file"] in own_files]
    reasons = {(one["file"] if own_files else "", one["line"]): one["message"] for one in reversed(problems)}
    flawed = [one["line"] for one in problems[:most]]
    if open_first:
        flawed += everything.line[everything.status == Status.UNRESOLVED][:most].tolist()
    puts_first = total > _IN_SIGHT and (total > most or not (everything.status == Status.UNRESOLVED).any())
    found = [one for rows in parts for one in _first(rows, flawed, most, puts_first, own_files or [])]
    shown = sorted(found, key=lambda one: one.order)[:most]
    header = ["Line", "File", "Question", "Forecast", "Outcome", "Forecaster", *everything.markets, "Date", "Weight"]
    words = (1, 2, 3, 4, 5) if record.by_kind else (1, 2, 5)
    table = TextTable("The rows, as understood", header, [one.cells for one in shown], words).without_empty_columns()
    why = [reasons.get((one.file, one.line), "") for one in shown]
    return Understood(
        table,
        [one.kind for one in shown],
        why,
        [one.file for one in shown if own_files],
        total,
        [one.outcomes for one in shown],
    )


def _first(forecasts: Rows, flawed: list[int], most: int, puts_flaws_first: bool, files: list[str]) -> list[_Shown]:
    is_flawed = forecasts.status == Status.INVALID if files else np.isin(forecasts.line, np.array(flawed, np.intp))
    lines = forecasts.line[forecasts.heads]
    cut = np.partition(lines, most)[most] if len(lines) > most else np.inf
    rows = each_once(
        np.concatenate(
            [np.flatnonzero(some & forecasts.heads)[: 10 * most] for some in (is_flawed, forecasts.line <= cut)]
        )
    )
    is_later = ~is_flawed[rows] & puts_flaws_first
    by_file = forecasts.file.codes[rows] if forecasts.file else np.zeros(len(rows))
    rows = rows[np.lexsort((forecasts.line[rows], by_file, is_later))][:most]
    if forecasts.slots is None:
        first, members = forecasts.take(rows), [np.array([row]) for row in range(len(rows))]
    else:
        numbers = forecasts.slots.forecast
        kept = np.isin(numbers, numbers[rows]) & forecasts.slots.is_offered
        first, members = forecasts.take(kept), [np.flatnonzero(numbers[kept] == one) for one in numbers[rows]]
    late = first.late()
    return [
        _shown(first, own, bool(late[own[0]]), puts_flaws_first and not is_flawed[row], files)
        for row, own in zip(rows.tolist(), members, strict=True)
    ]


def _shown(rows: Rows, own: Ints, is_late: bool, is_later: bool, files: list[str]) -> _Shown:
    """`own` are the rows of one forecast."""
    row, option = int(own[0]), rows.option
    status, file, line = Status(rows.status[row]), rows.file.at(row) if rows.file else "", int(rows.line[row])
    names = [option.at(at) if option else "" for at in own.tolist()]

    def stated(values: Floats, labels: list[str]) -> str:
        each = [probability(None if np.isnan(value) else value) for value in values[own].tolist()]
        return ", ".join(
            f"{label}{':' * label[-1:].isdigit()} {one}".strip() for label, one in zip(labels, each, strict=True)
        )

    happened = "yes" if rows.outcome[row] else "no"
    if rows.slots is not None:
        happened = next((name for name, y in zip(names, rows.outcome[own], strict=True) if y == 1), "another")
    cells = [
        str(line),
        file if len(files) > 1 and rows.forecaster is None else "",
        rows.title.at(row) if rows.title else "",
        stated(rows.probability, names),
        "too late" if is_late else _LEFT_OUT.get(status) or happened,
        rows.forecaster.at(row) if rows.forecaster else "",
        *(stated(prices, [""] * len(own)) for prices in rows.markets.values()),
        iso_day(rows.date.seconds[row]) if rows.date and not np.isnan(rows.date.seconds[row]) else "",
        "" if rows.weight is None else f"{rows.weight[row]:g}",
    ]
    order = (is_later, files.index(file) if files else 0, line)
    return _Shown(
        order,
        "void" if is_late else status.name.lower(),
        file,
        line,
        cells,
        ["yes", "no"] if rows.slots is None else names,
    )
