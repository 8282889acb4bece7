"""Which rows of a grid hold forecasts: not titles, the header, comments, or totals at the foot."""

from collections import Counter

import numpy as np

from brierly.base.phrases import on_lines
from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints
from brierly.notation.spellings import is_number
from brierly.reading.apply.layout.header import SPREADSHEET_ERROR, Head, find_head, head_on_line, is_forecast
from brierly.reading.apply.layout.totals import without_bare_total, without_labelled_totals, without_subtotals
from brierly.reading.apply.lists.typed_line import is_explicit
from brierly.reading.formats.grid import Grid, spread_rows
from brierly.reading.formats.table import Table, unique_names
from brierly.reading.thresholds import LAYOUT_ROWS, WIDTH_ROWS


def table_from_grid(grid: Grid, form: str, header_line: int | None = None) -> Table:
    """For sources whose cells are certain, as a sheet's are."""
    remarks = Remarks()
    head = find_head(grid, grid.cells, lambda _names: True) if header_line is None else head_on_line(grid, header_line)
    body = body_of(grid, head, remarks)
    width = max(len(head.names), int(body.width.max(initial=0)))
    body = without_bare_total(body, remarks)
    return Table(unique_names(head.names, width), body, bool(head.names), form, notices=remarks.notices)


def body_of(grid: Grid, head: Head, remarks: Remarks) -> Grid:
    if head.titles:
        remarks.notice("title-rows", f"Text above the forecasts was passed over: {on_lines(grid.lines[head.titles])}.")
    body = grid.take(slice(head.body_starts, None))
    first_bytes = body.first_bytes(0)
    repeated = _repeated_headers(body, head.names)
    if len(repeated):
        remarks.notice("repeated-header", f"The header is repeated on {on_lines(body.lines[repeated])}.")
    comments = _comments(body, np.flatnonzero(first_bytes == ord("#")), remarks)
    body = body.without(np.concatenate([repeated, comments]))
    return without_subtotals(without_labelled_totals(body, remarks), remarks)


def usual_width(grid: Grid) -> int:
    widths = Counter(grid.width[spread_rows(len(grid), WIDTH_ROWS)].tolist())
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _repeated_headers(body: Grid, names: list[str]) -> Ints:
    named = [(index, name) for index, name in enumerate(names) if name][-2:]
    rows = np.arange(len(body) if named else 0)
    for index, name in named:
        initials = (name.lower().encode()[0], name.upper().encode()[0])
        found = (body if len(rows) == len(body) else body.take(rows)).first_bytes(index)
        rows = rows[(found == initials[0]) | (found == initials[1])]
        column = body.take(rows).column(index)
        rows = rows[np.array([text.casefold() == name.casefold() for text in column.texts], np.bool_)[column.codes]]
    return rows


def _comments(body: Grid, hashed: Ints, remarks: Remarks) -> Ints:
    """Of the rows that start with #, those that are not forecasts such as `#1 seed wins` or `#N/A`."""
    if not len(hashed):
        return hashed
    others = body.without(hashed)
    leading = others.take(spread_rows(len(others), LAYOUT_ROWS)).column(0).texts
    has_labels = 2 * sum(map(is_number, leading)) <= len(leading)
    data, starts = np.frombuffer(body.buffer, np.uint8), body.take(hashed).spans(0)[0]
    is_comment = data.take(starts - 1) != ord('"')
    doubtful = []
    for place in np.flatnonzero(is_comment & (body.width[hashed] > 1)).tolist():
        first, *rest = body.cells(hashed[place])
        is_label = has_labels and (first[1:2].isdigit() or not leading) and any(map(is_number, rest))
        if (is_label and not is_explicit(first.lstrip("# "))) or SPREADSHEET_ERROR.fullmatch(first):
            is_comment[place] = False
        elif is_forecast([first.lstrip("# "), *rest]):
            doubtful.append(hashed[place])
    if doubtful:
        text = f"A # at the start makes a comment of what looks like a forecast, on {on_lines(body.lines[doubtful])}."
        remarks.notice("commented-out", f"{text} To score it, remove the # or put the label in quotes.")
    return np.asarray(hashed[is_comment])
