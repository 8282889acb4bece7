"""Text to a table. All but a typed list is split in bulk, and the lines that do not fit are read one by one."""

import re
from functools import partial

import numpy as np

from brierly.base import limits
from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.notation.outcome_words import is_yes_or_no
from brierly.reading.apply.layout.body import body_of, usual_width
from brierly.reading.apply.layout.decimal_commas import DECIMAL_COMMA_REMEDY, refuse_decimal_commas
from brierly.reading.apply.layout.header import ask_about_column_numbers, find_head, head_on_line, with_row_names
from brierly.reading.apply.layout.separator import separator_name, settle_separator
from brierly.reading.apply.layout.totals import without_bare_total
from brierly.reading.apply.lists.answer_list import as_answer_list
from brierly.reading.apply.lists.levels import find_levels
from brierly.reading.apply.lists.odd_lines import Frame, mend
from brierly.reading.apply.lists.option_lines import option_lines
from brierly.reading.apply.lists.plain_shape import shape_from_header, shape_from_rows
from brierly.reading.apply.lists.recognition import as_typed_list
from brierly.reading.apply.lists.typed_line import own_separator, read_line
from brierly.reading.apply.lists.typed_list import table_from_list, table_with_levels, table_with_options
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.markup import unwrapped
from brierly.reading.formats.quoting import delimited
from brierly.reading.formats.splitting import SplitText, split
from brierly.reading.formats.table import Broken, Table, unique_names
from brierly.reading.vocabulary.header_words import roles_named


def table_from_text(text: bytes, form: str, options: ReadOptions, has_company: bool = False) -> Table:
    """In the company of other files, a list may hold nothing but answers."""
    text = unwrapped(text)
    prepared, separator = settle_separator(text, options.separator)
    could_be_a_list = options.separator in (None, "space") and not options.header_row
    if could_be_a_list and (listed := option_lines(text)):
        return table_with_options(text, listed, options)
    if could_be_a_list and (levels := find_levels(text)):
        return table_with_levels(text, levels, options)
    found = as_typed_list(prepared, separator) if could_be_a_list else None
    if has_company and could_be_a_list and (found or separator == " ") and (answers := as_answer_list(text)):
        return answers
    if found:
        return table_from_list(text, *found, options)
    return _delimited_table(prepared, separator, form, options.header_row)


def _delimited_table(text: bytes, separator: str, form: str, header_line: int | None) -> Table:
    remarks = Remarks()
    source = split(text, separator)
    if len(source.swallowing_lines):
        cause = f"A quoted cell runs over several lines from {on_lines(source.swallowing_lines)}."
        remarks.notice("long-quote", f"{cause} Check that it hides no rows.")
    cells_of, suits = partial(_header_cells, source, separator), partial(_suits, source, separator)
    head = find_head(source.grid, cells_of, suits) if header_line is None else head_on_line(source.grid, header_line)
    names = head.names
    if header_line is None and not names:
        ask_about_column_numbers(source.grid, remarks)
    body = body_of(source.grid, head, remarks)
    if separator == "|" and names:
        body = _without_prose(body, remarks)
    if separator == ",":
        refuse_decimal_commas(body, names)
    names = with_row_names(names, body)
    mended = mend(source, body, _frame(source, body, separator, names))
    body = without_bare_total(mended.grid, remarks)
    if mended.has_labels:
        label = "Question text" if names else "Label"
        names = [*names, *[""] * (mended.width - 1 - len(names)), label]
    names, mark = unique_names(names, mended.width), separator_name(separator)
    made = mended.columns if body is mended.grid else {}
    broken = _overflowing(body, len(names), mark, source)
    return Table(names, body, bool(head.names), form, mark, remarks.notices, broken, made)


def _header_cells(source: SplitText, separator: str, row: int) -> list[str]:
    """A header may have a separator of its own, and so may a first forecast, which must not pass for a title."""
    grid = source.grid
    line = source.raw_lines(grid.lines[row : row + 1]).at(0).strip()
    typed = read_line(line)
    if typed.fits and is_yes_or_no(typed.values[1]) and not typed.values[0].isdigit() and line[0] != "#":
        return [*typed.lead, *typed.values]
    if separator != " " and grid.width[row] > 1:
        return grid.cells(row)
    cells = delimited(line, own_separator(line)) or [""]
    if cells[0] == "#" and len(cells) > 1:
        cells = ["#" + cells[1], *cells[2:]]
    return cells if separator == " " or {"probability", "outcome"} <= roles_named(cells) else [line]


def _suits(source: SplitText, separator: str, names: list[str]) -> bool:
    """Split at spaces, any title would make a header. It must name the outcome, and have a word for each column."""
    if separator != " ":
        return True
    if "outcome" not in roles_named(names):
        return False
    return shape_from_header(names) is not None or len(names) == usual_width(source.grid.take(slice(1, None)))


def _frame(source: SplitText, body: Grid, separator: str, names: list[str]) -> Frame:
    shape = shape_from_header(names) if names else shape_from_rows(source, body, separator)
    width = shape.lead + shape.values if shape else len(names)
    if shape is None or separator != " ":
        width = max(width, usual_width(body))
    limits.check_width(width)
    return Frame(separator, width, shape, bool(names))


def _without_prose(body: Grid, remarks: Remarks) -> Grid:
    prose = [row for row in np.flatnonzero(body.width == 1).tolist() if not read_line(body.cells(row)[0]).fits]
    if prose:
        remarks.notice("prose", f"Text outside the table was passed over: {on_lines(body.lines[prose])}.")
    return body.without(prose)


def _overflowing(grid: Grid, width: int, separator: str, source: SplitText) -> Broken:
    """A row with filled cells past the last column has probably been split in the wrong place."""
    wide = np.flatnonzero(grid.width > width)
    if not len(wide):
        return Broken()
    filled_so_far = np.concatenate([[0], np.cumsum(grid.ends > grid.starts)])
    rows = wide[filled_so_far[grid.first[wide] + grid.width[wide]] > filled_so_far[grid.first[wide] + width]]

    def why(row: int) -> str:
        line = source.raw_lines(grid.lines[row : row + 1]).at(0)
        cause = f"{quoted(line)} has {grid.width[row]} cells where the table has {width}."
        if separator == "comma" and re.search(r"(^|,)0,\d", line):
            return f"{cause} It looks like a decimal comma. {DECIMAL_COMMA_REMEDY}"
        return f"{cause} Remove the extra cell, or put quotes around a cell that holds a {separator}."

    return Broken(rows, why)
