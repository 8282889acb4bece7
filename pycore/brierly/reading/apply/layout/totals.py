"""Totals and averages in a table, which are no forecasts."""

import re
from functools import reduce

import numpy as np

from brierly.base.phrases import on_lines
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Ints, each_once
from brierly.model.column import words_at
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.apply.layout.header import SPREADSHEET_ERROR, is_forecast
from brierly.reading.formats.grid import Grid, spread_rows
from brierly.reading.thresholds import FOOT_ROWS, WIDTH_ROWS

_SUMMARY_WORDS = (
    "totals?|subtotal|sum|averages?|avg|mean|median|overall|count|brier|skill|base rate|log score|summe|gesamt|"
    "mittelwert|durchschnitt|moyenne|somme|promedio|media|média|suma|totale|somma|soma|totaal|gemiddelde?|summa|"
    "totalt|medel|gennemsnit|gjennomsnitt"
)
_FILLERS = "score|probability|forecasts?|predictions?|questions?|rows?|all|my|the|of|n|results?|outcomes?"
_SUMMARY = re.compile(rf"(grand |my )?({_SUMMARY_WORDS})( ({_SUMMARY_WORDS}|{_FILLERS}))*", re.I)
_SUBTOTAL = re.compile(r"\b(?:(?:sub-? ?)?totals?|average|avg|mean|sum)\b:?", re.I)
_TELLING_EDGES = [
    int.from_bytes(edge.encode(), "little") for edge in ("sub", "tot", "tal", "ave", "age", "avg", "mea", "sum")
]
_LOWER = np.uint64(0x202020)


def without_labelled_totals(body: Grid, remarks: Remarks) -> Grid:
    """A row such as `Media,0.2,0` is a forecast after all when others follow it, or its label is a usual one."""
    totals: list[int] = []
    forecasts_follow = False
    for row in reversed(range(max(1, len(body) - FOOT_ROWS), len(body))):
        cells = body.cells(row)
        reads_as_forecast = is_forecast(cells)
        if _has_summary_label(cells) and not (
            reads_as_forecast and (forecasts_follow or _label_recurs(body.take(slice(row)), cells))
        ):
            totals.append(row)
        else:
            forecasts_follow |= reads_as_forecast
    return _without(body, totals, remarks)


def without_subtotals(body: Grid, remarks: Remarks) -> Grid:
    """Further up, a row is a total when it has such a label and sums up the rows since the last one."""
    totals: list[int] = []
    doubtful = []
    for row in _rows_labelled_as_totals(body)[:WIDTH_ROWS].tolist():
        cells, above = body.cells(row), body.take(slice(totals[-1] + 1 if totals else 0, row))
        numbers = {index: cell for index, cell in enumerate(cells) if is_number(cell) and not is_yes_or_no(cell)}
        is_bare = _SUBTOTAL.fullmatch(next(filter(None, cells))) is not None
        if len(above) > 1 and numbers and all(_sums_up(above, index, cell) for index, cell in numbers.items()):
            totals.append(row)
        elif is_bare and is_forecast(cells) and not _label_recurs(body.without([row]), cells):
            doubtful.append(int(body.lines[row]))
        elif is_bare and not is_forecast(cells) and any(map(is_number, cells)):
            totals.append(row)
    if doubtful:
        text = f"The label on {on_lines(doubtful)} speaks of a total. Is it a forecast?"
        answer = Answer("No, leave it out", {"skip_line": doubtful})
        remarks.doubt("subtotal", text, [answer], "Yes, score it")
    return _without(body, totals, remarks)


def _rows_labelled_as_totals(body: Grid) -> Ints:
    """Only short labels in the first two columns are decoded, and only if they start or end as such a word does."""
    found = [np.zeros(0, np.intp)]
    for index in (0, 1) if len(body) else ():
        starts, ends = body.spans(index)
        rows = np.flatnonzero(np.frombuffer(body.buffer, np.uint8).take(starts) > ord("9"))
        lengths = ends[rows] - starts[rows]
        rows = rows[(lengths >= 3) & (lengths <= 32)]
        edges = [words_at(body.buffer, at, np.full(len(rows), 3)) | _LOWER for at in (starts[rows], ends[rows] - 3)]
        rows = rows[reduce(np.logical_or, (edge == telling for edge in edges for telling in _TELLING_EDGES))]
        found.append(rows[body.take(rows).column(index).where(_SUBTOTAL.search)])
    return each_once(np.concatenate(found))


def is_summary(label: str) -> bool:
    return _SUMMARY.fullmatch(label) is not None


def without_bare_total(body: Grid, remarks: Remarks) -> Grid:
    """Drop a last row with no label whose numbers are each the sum or the mean of their column."""
    if len(body) < 4:
        return body
    cells, above = body.cells(len(body) - 1), body.cells(len(body) - 2)
    filled = {index: cell for index, cell in enumerate(cells) if cell}
    if len(filled) < 2 or not all(map(is_number, filled.values())):
        return body
    lacks_a_label = any(_is_label(cell) and index not in filled for index, cell in enumerate(above[: min(filled)]))
    if not lacks_a_label and any(said(cell) != Said.UNREADABLE for cell in cells):
        return body
    rest = body.take(slice(-1))
    is_total = all(_sums_up(rest, index, cell) for index, cell in filled.items())
    return _without(body, [len(body) - 1] if is_total else [], remarks)


def _without(body: Grid, rows: list[int], remarks: Remarks) -> Grid:
    if rows:
        remarks.notice("total-row", f"A total or average is no forecast: {on_lines(body.lines[rows])}.")
    return body.without(rows)


def _is_label(cell: str) -> bool:
    return spelling(cell)[0] == Form.UNREADABLE and said(cell) == Said.UNREADABLE


def _has_summary_label(cells: list[str]) -> bool:
    words = re.split(r"[\s,;:=()/]+", " ".join(cell for cell in cells if not SPREADSHEET_ERROR.fullmatch(cell)))
    label = " ".join(word.strip("*_.") for word in words if spelling(word)[0] == Form.UNREADABLE and word != "%")
    return is_summary(label)


def _label_recurs(others: Grid, cells: list[str]) -> bool:
    labels = set(filter(_is_label, cells))
    return any(labels <= set(others.cells(row)) for row in spread_rows(len(others), WIDTH_ROWS).tolist())


def _sums_up(grid: Grid, index: int, cell: str) -> bool:
    column = grid.column(index)
    forms, numbers = spell_column(column)
    values = np.where(forms == Form.PERCENT, numbers / 100, numbers).take(column.codes)
    values = values[np.isfinite(values)]
    form, number = spelling(cell)
    unit = 100 if form == Form.PERCENT else 1
    decimals = len(match[1]) if (match := re.search(r"[.,](\d+)", cell)) else 0
    tolerance = max(0.51 * 10.0**-decimals if decimals or unit > 1 else 0, 1e-9)
    return len(values) > 0 and any(abs(figure * unit - number) <= tolerance for figure in (values.sum(), values.mean()))
