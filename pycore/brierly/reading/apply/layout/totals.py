"""Totals and averages in a table, which are no forecasts."""

import re
from functools import reduce

import numpy as np

from brierly.base.phrases import on_lines
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Ints, each_once
from brierly.model.column import words_at
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.formats.grid import SAMPLE_ROWS, Grid, sample_rows
from brierly.reading.vocabulary.cells import SPREADSHEET_ERROR, is_forecast, is_outcome
from brierly.reading.vocabulary.total_words import SUBTOTAL, SUBTOTAL_EDGES, is_summary, may_hold_a_summary

_ROWS_OF_THE_FOOT = 8
_MAX_SUBTOTALS = 200
_ROWS_SAMPLED_FOR_A_LABEL = 200
_MIN_ROWS_ABOVE_A_BARE_TOTAL = 3
# Up to this many bytes, searching the text for a word is quicker than array operations on its cells.
_MAX_BYTES_SEARCHED = 4000
_MAX_ROWS_SEARCHED_ONE_BY_ONE, _FEW_LABELS = 100_000, 4
_EDGES_AS_NUMBERS = [int.from_bytes(edge.encode(), "little") for edge in SUBTOTAL_EDGES]
_LOWER_CASE_BITS = np.uint64(0x202020)


def without_labelled_totals(body: Grid, remarks: Remarks) -> Grid:
    """Return the rows without those at the foot that are labelled as totals.

    A row such as `Media,0.2,0` is a forecast after all when others follow it, or its label is a usual one.
    """
    foot = range(max(1, len(body) - _ROWS_OF_THE_FOOT), len(body))
    if not foot or not may_hold_a_summary(body.text_from(foot.start)):
        return body
    totals: list[int] = []
    forecasts_follow = False
    for row in reversed(foot):
        cells = body.cells(row)
        reads_as_forecast = is_forecast(cells)
        is_total = _has_summary_label(cells)
        if is_total and reads_as_forecast:
            is_total = not forecasts_follow and not _label_recurs(body.take(slice(row)), cells)
        if is_total:
            totals.append(row)
        else:
            forecasts_follow |= reads_as_forecast
    return _without(body, totals, remarks)


def without_subtotals(body: Grid, remarks: Remarks) -> Grid:
    """Return the rows without those that are labelled as totals and sum up the rows since the last such one."""
    if len(body.buffer) <= _MAX_BYTES_SEARCHED and not may_hold_a_summary(body.buffer.decode(errors="replace")):
        return body
    totals: list[int] = []
    doubtful = []
    for row in _rows_labelled_as_totals(body)[:_MAX_SUBTOTALS].tolist():
        cells, above = body.cells(row), body.take(slice(totals[-1] + 1 if totals else 0, row))
        numbers = {index: cell for index, cell in enumerate(cells) if is_number(cell) and not is_yes_or_no(cell)}
        is_bare = SUBTOTAL.fullmatch(next(filter(None, cells))) is not None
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
    """Return the rows with a word such as "total" at the start or the end of a short label in the first two columns."""
    found = [np.zeros(0, np.intp)]
    for index in (0, 1) if len(body) else ():
        starts, ends = body.spans(index)
        if _repeats_its_labels(body, index) and not any(map(SUBTOTAL.search, body.column(index).texts)):
            continue
        rows = np.flatnonzero(np.frombuffer(body.buffer, np.uint8).take(starts) > ord("9"))
        lengths = ends[rows] - starts[rows]
        rows = rows[(lengths >= 3) & (lengths <= 32)]
        # Only labels whose first or last three letters fit are decoded.
        threes = np.full(len(rows), 3)
        edges = [words_at(body.buffer, at, threes) | _LOWER_CASE_BITS for at in (starts[rows], ends[rows] - 3)]
        rows = rows[reduce(np.logical_or, (edge == telling for edge in edges for telling in _EDGES_AS_NUMBERS))]
        found.append(rows[body.take(rows).column(index).where(SUBTOTAL.search)])
    return each_once(np.concatenate(found))


def _repeats_its_labels(body: Grid, index: int) -> bool:
    """Return whether a long column has so few values that it is quicker to look at each of those once."""
    if len(body) <= _MAX_ROWS_SEARCHED_ONE_BY_ONE or _FEW_LABELS * body.sample.column(index).size > SAMPLE_ROWS:
        return False
    return bool((body.sample.first_bytes(index) > ord("9")).any())


def without_bare_total(body: Grid, remarks: Remarks) -> Grid:
    """Return the rows without a last one that has no label, and holds the sum or the mean of each column."""
    if len(body) <= _MIN_ROWS_ABOVE_A_BARE_TOTAL:
        return body
    cells = body.cells(len(body) - 1)
    filled = {index: cell for index, cell in enumerate(cells) if cell}
    if len(filled) < 2 or not all(map(is_number, filled.values())):
        return body
    above = body.cells(len(body) - 2)
    lacks_a_label = any(_is_label(cell) and index not in filled for index, cell in enumerate(above[: min(filled)]))
    if not lacks_a_label and any(map(is_outcome, cells)):
        return body
    rest = body.take(slice(-1))
    is_total = all(_sums_up(rest, index, cell) for index, cell in filled.items())
    return _without(body, [len(body) - 1] if is_total else [], remarks)


def _without(body: Grid, rows: list[int], remarks: Remarks) -> Grid:
    if rows:
        remarks.notice("total-row", f"A total or average is no forecast: {on_lines(body.lines[rows])}.")
    return body.without(rows)


def _is_label(cell: str) -> bool:
    return spelling(cell)[0] == Form.UNREADABLE and not is_outcome(cell)


def _has_summary_label(cells: list[str]) -> bool:
    words = re.split(r"[\s,;:=()/]+", " ".join(cell for cell in cells if not SPREADSHEET_ERROR.fullmatch(cell)))
    label = " ".join(word.strip("*_.") for word in words if spelling(word)[0] == Form.UNREADABLE and word != "%")
    return is_summary(label)


def _label_recurs(others: Grid, cells: list[str]) -> bool:
    labels = set(filter(_is_label, cells))
    return any(labels <= set(others.cells(row)) for row in sample_rows(len(others), _ROWS_SAMPLED_FOR_A_LABEL).tolist())


def _sums_up(grid: Grid, index: int, cell: str) -> bool:
    """Return whether the cell is the column's sum or mean, to as many decimals as it shows."""
    column = grid.column(index)
    forms, numbers = spell_column(column)
    values = np.where(forms == Form.PERCENT, numbers / 100, numbers).take(column.codes)
    values = values[np.isfinite(values)]
    form, number = spelling(cell)
    unit = 100 if form == Form.PERCENT else 1
    decimals = len(match[1]) if (match := re.search(r"[.,](\d+)", cell)) else 0
    tolerance = max(0.51 * 10.0**-decimals if decimals or unit > 1 else 0, 1e-9)
    return len(values) > 0 and any(abs(figure * unit - number) <= tolerance for figure in (values.sum(), values.mean()))
