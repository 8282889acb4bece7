"""Which rows of a grid hold forecasts: not titles, the header, comments, or totals."""

from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import on_lines
from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints
from brierly.notation.spellings import is_number
from brierly.reading.apply.layout.header import Head
from brierly.reading.apply.layout.totals import without_labelled_totals, without_subtotals
from brierly.reading.formats.grid import Grid, sample_rows
from brierly.reading.vocabulary.cells import SPREADSHEET_ERROR, is_explicit, is_forecast

_ROWS_SAMPLED_FOR_LABELS = 60


@dataclass(frozen=True, eq=False)
class Body:
    """The rows under a header, the header's names if there is one, and what was said of the rows left out."""

    grid: Grid
    names: list[str]
    remarks: Remarks


def body_of(grid: Grid, head: Head) -> Body:
    remarks = Remarks()
    if head.titles:
        remarks.notice("title-rows", f"Text above the forecasts was passed over: {on_lines(grid.lines[head.titles])}.")
    rows = grid.take(slice(head.body_starts, None))
    repeated = _repeated_headers(rows, head.names)
    if len(repeated):
        remarks.notice("repeated-header", f"The header is repeated on {on_lines(rows.lines[repeated])}.")
    rows = rows.without([*repeated.tolist(), *_comments(rows, remarks)])
    return Body(without_subtotals(without_labelled_totals(rows, remarks), remarks), head.names, remarks)


def usual_width(grid: Grid) -> int:
    """Return the number of cells that most rows have. In a tie it is the greater."""
    if not len(grid):
        return 0
    if (grid.width == grid.width[0]).all():
        return int(grid.width[0])
    counts = np.bincount(grid.width)
    return int(np.flatnonzero(counts == counts.max())[-1])


def _repeated_headers(body: Grid, names: list[str]) -> Ints:
    """Return the rows that hold the header's last two names in their columns, in any letter case."""
    named = [(index, name) for index, name in enumerate(names) if name]
    rows = np.arange(len(body) if named else 0)
    for index, name in named[-2:]:
        if not len(rows):
            break
        # Only cells that start with the name's first letter are decoded.
        found = (body if len(rows) == len(body) else body.take(rows)).first_bytes(index)
        rows = rows[(found == name.lower().encode()[0]) | (found == name.upper().encode()[0])]
        if len(rows):
            column = body.take(rows).column(index)
            is_the_name = np.array([text.casefold() == name.casefold() for text in column.texts], np.bool_)
            rows = rows[is_the_name[column.codes]]
    return rows


def _comments(body: Grid, remarks: Remarks) -> list[int]:
    """Return the rows that start with # and are not forecasts such as `#1 seed wins` or `#N/A`."""
    if b"#" not in body.buffer:
        return []
    hashed = np.flatnonzero(body.first_bytes(0) == ord("#"))
    if not len(hashed):
        return []
    others = body.without(hashed)
    first_cells = others.take(sample_rows(len(others), _ROWS_SAMPLED_FOR_LABELS)).column(0).texts
    has_labels = 2 * sum(map(is_number, first_cells)) <= len(first_cells)
    starts = body.take(hashed).spans(0)[0]
    is_comment = np.frombuffer(body.buffer, np.uint8).take(starts - 1) != ord('"')
    doubtful = []
    for place in np.flatnonzero(is_comment & (body.width[hashed] > 1)).tolist():
        first, *rest = body.cells(hashed[place])
        is_label = has_labels and (first[1:2].isdigit() or not first_cells) and any(map(is_number, rest))
        if (is_label and not is_explicit(first.lstrip("# "))) or SPREADSHEET_ERROR.fullmatch(first):
            is_comment[place] = False
        elif is_forecast([first.lstrip("# "), *rest]):
            doubtful.append(hashed[place])
    if doubtful:
        text = f"A # at the start makes a comment of what looks like a forecast, on {on_lines(body.lines[doubtful])}."
        remarks.notice("commented-out", f"{text} To score it, remove the # or put the label in quotes.")
    return list(hashed[is_comment].tolist())
