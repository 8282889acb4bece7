"""Rows that are no forecasts of the record: those that the user leaves out, and headings and footnotes."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.base.phrases import names, on_lines, quoted
from brierly.base.remarks import Notice, Remarks
from brierly.model.arrays import Bools
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import is_number
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import LeftOut, RowFilter

# Text shorter than this, where a probability should stand, is a slip and no footnote.
_MIN_LENGTH_OF_A_FOOTNOTE = 13
# A row that was left out is looked for this many lines from where it stood, since lines may be added above it.
_MAX_LINES_MOVED = 2000


def checksum_of(table: Table, row: int) -> int:
    """Return a number that changes when the row's cells do, and does not reveal them."""
    cells = table.grid.cells(row) or [table.column(index).at(row) for index in range(len(table.names))]
    return zlib.crc32("\n".join(sorted(filter(None, cells))).encode())


def rows_left_out(table: Table, left_out: Sequence[LeftOut]) -> Bools:
    """Return the rows that hold what was left out: those on the same line, or else on the nearest line that does."""
    chosen, lines = np.zeros(len(table.grid), np.bool_), table.grid.lines.astype(np.int64)
    checksums: dict[int, int] = {}
    for one in left_out:
        distances = np.abs(lines - one.line)
        near = np.flatnonzero((distances <= _MAX_LINES_MOVED) & ~chosen)
        for row in near[np.argsort(distances[near], kind="stable")].tolist():
            if row not in checksums:
                checksums[row] = checksum_of(table, row)
            if checksums[row] == one.checksum:
                is_same_line = lines == lines[row]
                chosen |= is_same_line & (table.file.codes == table.file.codes[row]) if table.file else is_same_line
                break
    return chosen


def wanted_rows(table: Table, where: Sequence[RowFilter], skipped: Bools, remarks: Remarks) -> Bools:
    """Return the rows that are not skipped and pass every filter."""
    if skipped.any():
        remarks.notice("skipped-lines", f"As asked, nothing on {on_lines(table.grid.lines[skipped])} is scored.")
    kept = ~skipped
    for one in where:
        values = {value.casefold() for value in one.values}
        if one.column in table.places:
            column = table.cells(one.column)
            kept &= np.array([text.casefold() in values for text in column.texts], np.bool_).take(column.codes)
        else:
            kept[:] = False
        remarks.notice("where", f"Only rows where {quoted(one.column)} is {names(one.values, 'or')} are scored.")
    return kept


def without_headings(table: Table, values: Sequence[int], remarks: Remarks) -> Table:
    """Return the table without the rows that hold one piece of text and nothing else.

    `values` are the columns of probabilities and outcomes.
    """
    grid = table.grid
    if not table.has_header or not (table.separator or table.form == "workbook") or len(values) < 2:
        return table
    filled = sum(~table.column(index).blank * np.int8(1) for index in values[-2:])
    rows = np.flatnonzero(np.asarray(filled) <= (0 in values[-2:]))
    if not len(rows):
        return table
    so_far = np.concatenate([[0], np.cumsum(grid.ends > grid.starts)])
    lone = rows[so_far[grid.first[rows] + grid.width[rows]] - so_far[grid.first[rows]] == 1]
    headings = [row for row in lone.tolist() if _is_heading(grid.cells(row), values)]
    if not headings or len(headings) == len(grid):
        return table
    remarks.notice(
        "heading-rows", f"A heading or a note with no forecast was passed over: {on_lines(grid.lines[headings])}."
    )
    return table.take(~np.isin(np.arange(len(grid)), headings))


def _is_heading(cells: list[str], values: Sequence[int]) -> bool:
    index, text = next((index, cell) for index, cell in enumerate(cells) if cell)
    words = re.split(r"[\s,;]+", text)
    if is_number(text) or (is_yes_or_no(words[-1]) and any(map(str.isdigit, text))):
        return False
    # Where a probability should stand, a short word is more likely a slip.
    return index not in values or (
        (len(text) >= _MIN_LENGTH_OF_A_FOOTNOTE or text.endswith(":")) and not is_number(words[0])
    )


def without_settled_doubts(table: Table, skipped_lines: Sequence[int]) -> Table:
    """Return the table without its doubts about lines that are left out anyway."""

    def is_settled(notice: Notice) -> bool:
        offered = [answer.options.get("skip_line") for answer in notice.answers]
        return any(isinstance(lines, list) and set(lines) <= set(skipped_lines) for lines in offered)

    return replace(table, notices=[one for one in table.notices if not is_settled(one)]) if skipped_lines else table
