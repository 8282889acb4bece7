"""Text to a table: split in bulk at the main separator, then read the lines that do not fit one by one."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from brierly.arrays import Ints
from brierly.errors import BrierlyError
from brierly.options import Separator
from brierly.phrases import on_lines, quoted
from brierly.reading import limits
from brierly.reading.grid import Grid, spread_rows
from brierly.reading.header_words import heading, roles_named
from brierly.reading.layout import body_of, find_head, usual_width, without_bare_total
from brierly.reading.outcome_words import Said, is_yes_or_no, said
from brierly.reading.separator import MARKS, choose_separator, first_lines, is_aligned
from brierly.reading.splitting import SplitText, split
from brierly.reading.table import Table, unique_names
from brierly.reading.typed_line import delimited, own_separator, read_line
from brierly.remarks import Remarks

DECIMAL_COMMA_REMEDY = "Use decimal points (0.7,1), or put semicolons between the values (0,7;1)."
_DECLARED = re.compile(rb'"?sep=([,;|\t])"?[,;\t]*(?=\n|$)', re.I)
_MARKDOWN_RULE = re.compile(rb"^(?=[^\n]*--)[-|:+= \t]+$|^```[^\n]*$|^\|[-|: ]+\|$", re.M)
_OUTER_PIPES = re.compile(rb"^[ \t]*\||\|[ \t]*$", re.M)
_NUMBER_STARTS = np.frombuffer(b"\x000123456789.", np.uint8)


@dataclass(frozen=True)
class PlainShape:
    """Rows of the plain form: `lead` cells, such as a label, then probability, outcome and markets."""

    lead: int
    values: int


def table_from_text(text: bytes, form: str, asked: Separator | None, remarks: Remarks) -> Table:
    text, separator = _settle_separator(text, asked)
    source = split(text, separator)
    grid = source.grid
    if len(source.swallowing_lines):
        where = on_lines(source.swallowing_lines)
        remarks.notice(
            "long-quote", f"A quoted cell runs over several lines from {where}. Check that it hides no rows."
        )

    def header_cells(row: int) -> list[str]:
        if separator != " " and grid.width[row] > 1:
            return grid.cells(row)
        line = source.raw_lines(grid.lines[row : row + 1]).at(0).strip()
        cells = delimited(line, own_separator(line)) or [""]
        if cells[0] == "#" and len(cells) > 1:
            cells = ["#" + cells[1], *cells[2:]]
        named = roles_named(cells)
        return cells if separator == " " or {"probability", "outcome"} <= named else [line]

    head = find_head(grid, header_cells, lambda names: _suits(names, source, separator))
    names = head.names
    body = body_of(grid, head, remarks)
    if separator == "|" and names:
        body = _without_prose(body, remarks)
    if separator == ",":
        _refuse_decimal_commas(body, names)
    shape = _shape_from_header(names) if names else _shape_from_rows(source, body, separator)
    width = max(len(names), usual_width(body)) if shape is None or separator != " " else shape.lead + shape.values
    body, width, label_column = _mend(source, body, separator, shape, width, bool(names))
    body = without_bare_total(body, remarks)
    table = Table(unique_names(names, width), body, bool(names), remarks, form, _name_of(separator))
    if label_column is not None:
        table.names[label_column] = "Label" if "Label" not in table.names and not names else "Question text"
    _mark_overflow(table, source)
    return table


def _settle_separator(text: bytes, asked: Separator | None) -> tuple[bytes, str]:
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
    lines = first_lines(text)
    # The sample is cut short, so a first line of millions of cells is counted here, before it is split.
    first_end = text.find(b"\n") % (len(text) + 1)
    separator = MARKS[asked] if asked else declared[1].decode() if declared else choose_separator(lines)
    if separator != " " and b'"' not in text[:first_end]:
        limits.check_width(text.count(separator.encode(), 0, first_end) + 1, 1)
    if separator == "|":
        text = _OUTER_PIPES.sub(b"", _MARKDOWN_RULE.sub(b"", text))
    elif separator == " " and is_aligned(lines):
        return re.sub(rb"(?<=\S) {2,}", b"\t", text), "\t"
    return text, separator


def _name_of(separator: str) -> str:
    return next(name for name, mark in MARKS.items() if mark == separator)


def _suits(names: list[str], source: SplitText, separator: str) -> bool:
    """Split at spaces, any title would make a header. It must name the outcome, and have a word for each column."""
    if separator != " ":
        return True
    if "outcome" not in roles_named(names):
        return False
    return _shape_from_header(names) is not None or len(names) == usual_width(source.grid.take(slice(1, None)))


def _shape_from_header(names: list[str]) -> PlainShape | None:
    roles = [heading(name).roles for name in names]
    for lead in (1, 0):
        has_pair = len(names) >= lead + 2 and "probability" in roles[lead] and "outcome" in roles[lead + 1]
        if has_pair and all("market" in later for later in roles[lead + 2 :]):
            return PlainShape(lead, len(names) - lead)
    return None


def _shape_from_rows(source: SplitText, body: Grid, separator: str) -> PlainShape | None:
    sample = source.raw_lines(body.lines[spread_rows(len(body), 40)])
    typed = [read_line(sample.at(row)) for row in range(len(sample.codes))]
    fitting = [line for line in typed if line.fits]
    if separator == " " and not fitting and any(line.lead for line in typed):
        return PlainShape(1, 2)
    if not fitting or (separator != " " and 3 * len(fitting) < len(typed)):
        return None
    leads = Counter(len(line.lead) for line in fitting)
    lead = max(leads, key=lambda count: (leads[count], -count))
    if lead > 1 and 1 in leads and separator == ",":
        lead = 1
    return PlainShape(lead, max(len(line.values) for line in fitting)) if lead <= 1 else None


def _odd_rows(body: Grid, separator: str, shape: PlainShape | None, width: int) -> Ints:
    if shape is None:
        return np.flatnonzero(body.width == 1) if width > 1 else np.zeros(0, np.intp)
    if separator == " " and shape.lead:
        return np.arange(len(body))
    outcomes = body.column(shape.lead + 1)
    unreadable = np.array([said(text) == Said.UNREADABLE for text in outcomes.texts], np.bool_)
    odd = unreadable.take(outcomes.codes) | (body.width > width) | (body.width < shape.lead + 2)
    starts_a_number = np.zeros(256, np.bool_)
    starts_a_number[_NUMBER_STARTS] = True
    odd |= ~starts_a_number.take(body.first_bytes(shape.lead))
    if not shape.lead:
        # "1. 70%, yes" starts like a number, but with its place in a list.
        starts, ends = body.spans(0)
        data = np.frombuffer(body.buffer, np.uint8)
        for length in (1, 2, 3):
            marks = np.flatnonzero(data.take(starts + length + 1) == ord(" "))
            marks = marks[np.isin(data[starts[marks] + length], (ord("."), ord(")")))]
            odd[marks[ends[marks] > starts[marks] + length]] = True
    return np.flatnonzero(odd)


def _mend(
    source: SplitText, body: Grid, separator: str, shape: PlainShape | None, width: int, has_header: bool
) -> tuple[Grid, int, int | None]:
    """The grid with its odd lines read afresh, its width, and the column added for labels that had none."""
    odd = _odd_rows(body, separator, shape, width)
    if not len(odd):
        return body, width, None
    lines = source.raw_lines(body.lines[odd])
    _, samples = np.unique(lines.codes, return_index=True)
    rows: list[list[str]] = []
    labels: list[str] = []
    for line, row in zip(lines.texts, odd[samples].tolist(), strict=True):
        cells, label = _read_odd_line(line, body.cells(row), separator, shape, width, has_header)
        rows.append(cells)
        labels.append(label)
    if shape and not has_header:
        fitting = (
            len(cells) for cells in rows if len(cells) > width and said(cells[shape.lead + 1]) != Said.UNREADABLE
        )
        width = max(fitting, default=width)
        limits.check_width(width)
    label_column = (
        width if any(labels) and (body.width <= width)[np.setdiff1d(np.arange(len(body)), odd)].all() else None
    )
    if label_column is not None:
        padded = (
            [*cells[:width], *[""] * (width - len(cells)), label, *cells[width:]]
            for cells, label in zip(rows, labels, strict=True)
        )
        rows, width = list(padded), width + 1
    mended = Grid.from_rows(rows, body.lines[odd[samples]]).take(lines.codes)
    return body.with_rows_from(odd, mended), width, label_column


def _read_odd_line(
    line: str, cells: list[str], separator: str, shape: PlainShape | None, width: int, has_header: bool
) -> tuple[list[str], str]:
    """The line's cells, and a label for which they have no place."""
    if shape is None:
        again = delimited(line, own_separator(line))
        return (again if len(again) == width and any(map(is_yes_or_no, again)) else cells), ""
    typed = read_line(line, shape.lead)
    was_split = separator != " " and len(cells) > 1
    if was_split and not typed.fits:
        return cells, ""
    # Cells that stand in their columns are never moved: their values are the user's to correct.
    if was_split and typed.separator in (separator, " ") and len(cells) <= width:
        in_place = len(cells) >= shape.lead + 2 and (shape.lead or has_header or len(cells) == width > 2)
        if in_place and (shape.lead or typed.separator == separator) and len(typed.lead) != shape.lead - 1:
            return (cells if typed.lead or shape.lead else typed.values), ""
    label = (", " if typed.separator == "," else " ").join(filter(None, typed.lead))
    return ([label, *typed.values], "") if shape.lead else (typed.values, label)


def _without_prose(body: Grid, remarks: Remarks) -> Grid:
    prose = [row for row in np.flatnonzero(body.width == 1).tolist() if not read_line(body.cells(row)[0]).fits]
    if prose:
        remarks.notice("prose", f"Text outside the table was passed over: {on_lines(body.lines[prose])}.")
    return body.without(prose)


def _refuse_decimal_commas(body: Grid, names: list[str]) -> None:
    """Rows such as `0,7,1`: a whole number, then digits that make no outcome."""
    rows = [body.cells(row) for row in spread_rows(len(body), 60).tolist()]
    if names and 2 * sum(len(cells) > len(names) for cells in rows) <= len(rows):
        return
    for at in range(min(len(names) or 2, 8)):
        pairs = [cells[at : at + 2] for cells in rows if len(cells) > at + 2 - bool(names)]
        split_up = [pair for pair in pairs if len(pair) == 2 and re.fullmatch(r"\d{1,2},\d+ ?%?", ",".join(pair))]
        wholes = [whole for whole, _ in split_up]
        are_fractions = wholes.count("0") > 1 or set(wholes) == {"0"} or bool(names)
        are_percents = at == 0 and all(len(rest) == 1 for _, rest in split_up) and "1" not in wholes
        odd = [pair for pair in split_up if not is_yes_or_no(pair[1])]
        if 2 * len(split_up) > len(rows) and (are_fractions or are_percents) and odd and 3 * len(odd) >= len(split_up):
            cause = f"{quoted(','.join(odd[0]))} looks like a decimal comma, but commas also separate the values."
            raise BrierlyError("decimal-comma", cause, DECIMAL_COMMA_REMEDY)


def _mark_overflow(table: Table, source: SplitText) -> None:
    """A row with filled cells past the last column has probably been split in the wrong place."""
    grid, width = table.grid, len(table.names)
    wide = np.flatnonzero(grid.width > width)
    if not len(wide):
        return
    filled_so_far = np.concatenate([[0], np.cumsum(grid.ends > grid.starts)])
    table.broken = wide[filled_so_far[grid.first[wide] + grid.width[wide]] > filled_so_far[grid.first[wide] + width]]

    def why(row: int) -> str:
        line = source.raw_lines(grid.lines[row : row + 1]).at(0)
        cause = f"{quoted(line)} has {grid.width[row]} cells where the table has {width}."
        if table.separator == "comma" and re.search(r"(^|,)0,\d", line):
            return f"{cause} It looks like a decimal comma. {DECIMAL_COMMA_REMEDY}"
        return f"{cause} Remove the extra cell, or put quotes around a cell that holds a {table.separator}."

    table.why_broken = why
