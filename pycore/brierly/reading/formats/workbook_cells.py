"""A sheet's cells as the user sees them: percents with their sign, and merged cells in every row they cover."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cache

from brierly.base import limits
from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import Form, spelling
from brierly.reading.formats.workbook_size import BYTES_PER_CELL
from brierly.reading.vocabulary.cells import is_value
from brierly.reading.vocabulary.header_words import heading

# Rows and columns, each counted from 0.
Area = tuple[range, range]
# The rows that hold anything, all of one width, by their number from 0.
Cells = Mapping[int, list[str]]
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?", re.ASCII)


def cell_text(value: object) -> str:
    """Fifteen digits are what the spreadsheet itself shows."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return value.isoformat() if isinstance(value, date) else str(value).replace("\u00a0", " ")


def show_percents(cells: Cells, places: Iterable[tuple[int, int]]) -> None:
    """A percent-formatted cell holds its fraction, and a bare 1.4 would be read as 1.4%."""
    by_column: dict[int, set[int]] = {}
    for row, column in places:
        if row in cells and 0 <= column < len(cells[row]) and _NUMBER.fullmatch(cells[row][column]):
            by_column.setdefault(column, set()).add(row)
    for column, rows in by_column.items():
        as_outcomes = _holds_outcomes({row: texts[column] for row, texts in cells.items() if texts[column]}, rows)
        for row in rows:
            if (number := float(cells[row][column])) > 1 or not as_outcomes:
                cells[row][column] = f"{100 * number:.15g}%"


def _holds_outcomes(column: Mapping[int, str], formatted: set[int]) -> bool:
    """Outcomes must stay 1 and 0. The header tells, or else the numbers do."""
    first = min(formatted)
    above = [text for row, text in column.items() if row < first and not is_value(text)]
    roles = next(filter(None, (heading(text).roles for text in reversed(above))), {})
    if ("outcome" in roles) != ("probability" in roles or "market" in roles):
        return "outcome" in roles
    plain = (spelling(text) for row, text in column.items() if row not in formatted)
    if any(form == Form.BARE and number > 1 for form, number in plain):
        return False
    return 2 * sum(said(column[row]) != Said.UNREADABLE for row in formatted) > len(formatted)


def fill_merged(cells: Cells, areas: Sequence[Area], limit: int, sheet: str) -> None:
    """Only rows and columns that hold something of their own are filled: the others are merged for room."""
    if not areas:
        return
    all_rows, size = list(cells), 0
    all_columns = [index for index, column in enumerate(zip(*cells.values(), strict=True)) if any(column)]
    values_in = cache(lambda row: [index for index, text in enumerate(cells[row]) if is_value(text)])
    corners = {(rows.start, columns.start) for rows, columns in areas}
    moves = []
    for rows, columns in areas:
        top, left = rows.start, columns.start
        if top not in cells or left >= len(cells[top]) or not (text := cells[top][left]):
            continue
        covered = _within(all_rows, rows)
        # Words across columns are a title, a header or a note. A value is shared only in a row of values.
        is_shared = left in values_in(top) and any(index not in columns for index in values_in(top))
        across = _within(all_columns, columns) if is_shared else [left]
        size += len(covered) * len(across) * (len(text) + BYTES_PER_CELL)
        limits.check_size(size, limit, f"{sheet}, with its merged cells written out,")
        # Every row is judged before it is filled, so that the order of the areas does not matter.
        if sum(len(values_in(row)) for row in covered):
            for row in covered:
                for column in across:
                    cells[row][column] = text
        elif all((top, index) in corners for index, other in enumerate(cells[top]) if other):
            # In a header of two rows, the names of the columns are in the lower one.
            moves.append((top, covered[-1], left))
    for top, bottom, left in moves:
        cells[top][left], cells[bottom][left] = "", cells[top][left]


def _within(rising: list[int], span: range) -> list[int]:
    return rising[bisect_left(rising, span.start) : bisect_left(rising, span.stop)]
