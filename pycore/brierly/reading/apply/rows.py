"""Rows that are no forecasts of the record: those that the user leaves out, and headings and footnotes."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import names, on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import is_number
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import SHORTEST_FOOTNOTE


def wanted_rows(table: Table, options: ReadOptions, remarks: Remarks) -> Table:
    """Values given for one column are alternatives; every column named must match."""
    if not options.where and not options.skip_line:
        return table
    skipped = np.isin(table.grid.lines, [line for line in options.skip_line if abs(line) < 2**31])
    if skipped.any():
        remarks.notice("skipped-lines", f"As asked, nothing on {on_lines(table.grid.lines[skipped])} is scored.")
    kept, wanted = ~skipped, defaultdict(list)
    for condition in options.where:
        index, value = _condition(table, condition)
        wanted[index].append(value)
    for index, values in wanted.items():
        column, folded = table.column(index), {value.casefold() for value in values}
        kept &= np.array([text.casefold() in folded for text in column.texts]).take(column.codes)
        remarks.notice("where", f"Only rows where {quoted(table.names[index])} is {names(values, 'or')} are scored.")
    if not kept.any():
        raise BrierlyError("nothing-to-score", "No row is left to score.", "Widen the filters.")
    return table.take(kept)


def _condition(table: Table, condition: str) -> tuple[int, str]:
    """A name or a value may itself hold an equals sign."""
    for sign in re.finditer("=", condition):
        if (index := table.named(condition[: sign.start()])) is not None:
            value, held = condition[sign.end() :].strip(), table.column(index).texts
            if value.casefold() in map(str.casefold, held):
                return index, value
            cause = f"No row has {quoted(value)} in {quoted(table.names[index])}."
            raise BrierlyError("unknown-value", cause, f"Use {names(sorted(filter(None, held)), 'or')}.")
    cause = f"{quoted(condition)} does not name a column and a value."
    raise BrierlyError("unknown-column", cause, f"Write it like {table.names[0]}=…, with {names(table.names, 'or')}.")


def without_headings(table: Table, values: Sequence[int], remarks: Remarks) -> Table:
    """A row that holds one piece of text and nothing else. `values` are the columns of probabilities and outcomes."""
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
    return index not in values or ((len(text) >= SHORTEST_FOOTNOTE or text.endswith(":")) and not is_number(words[0]))
