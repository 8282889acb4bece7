"""Delimited text to a grid, by array operations on its bytes."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from brierly.arrays import Ints
from brierly.column import PADDING, Column
from brierly.reading.grid import Grid

_NEWLINE, _QUOTE, _SPACE, _TAB, _BACKSLASH = b'\n" \t\\'
Bytes = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class SplitText:
    grid: Grid
    line_ends: Ints
    # Lines on which a quoted cell opens that holds whole rows' worth of line breaks and separators.
    swallowing_lines: Ints

    def raw_lines(self, lines: Ints) -> Column:
        """These lines as they were typed."""
        starts = np.where(lines > 1, self.line_ends[lines - 2] + 1, 0)
        return Column.from_cells(self.grid.buffer, starts, self.line_ends[lines - 1])


def split(text: bytes, separator: str) -> SplitText:
    """Split at the separator and at line ends, except inside quoted cells. A run of spaces is one separator."""
    buffer = b"".join([text, b"\n", PADDING])
    data = np.frombuffer(buffer, np.uint8)
    offset = np.int32 if len(buffer) < 2**30 else np.int64
    is_break = data == _NEWLINE
    is_break |= data == ord(separator)
    ends: Ints = np.flatnonzero(is_break).astype(offset)
    del is_break
    if separator == "|":
        ends = ends[(data[ends - 1] != _BACKSLASH) | (data[ends] == _NEWLINE)]
    closes_row = data.take(ends) == _NEWLINE
    line_ends = ends[closes_row]

    opens = closes = swallowing = ends[:0]
    if separator != "|" and _QUOTE in text:
        opens, closes = _quoted_spans(buffer, data, separator)
        inside = _inside(len(data), opens, closes, ends)
        swallowing = _swallowing(ends[inside], closes_row[inside], opens)
        ends, closes_row = ends[~inside], closes_row[~inside]
    starts = np.zeros_like(ends)
    np.add(ends[:-1], 1, out=starts[1:])
    if separator == " ":
        kept = closes_row | (ends > starts)
        starts, ends, closes_row = starts[kept], ends[kept], closes_row[kept]

    last = np.flatnonzero(closes_row).astype(offset)
    width = np.diff(last, prepend=offset(-1))
    first = last - width + 1
    one_line_each = len(last) == len(line_ends)
    lines = np.arange(len(last), dtype=offset) if one_line_each else np.searchsorted(line_ends, starts[first])
    if _SPACE in text or _TAB in text:
        _strip_spaces(buffer, data, starts, ends)
    if len(opens):
        is_open = np.zeros(len(data), np.bool_)
        is_open[opens] = True
        wrapped = is_open.take(starts) & (ends - starts >= 2)
        starts += wrapped
        ends -= wrapped
        _strip_spaces(buffer, data, starts, ends)
    grid = Grid(buffer, starts, ends, first, width, (lines + 1).astype(offset))
    return SplitText(grid.trimmed(), line_ends, np.searchsorted(line_ends, swallowing) + 1)


def _quoted_spans(buffer: bytes, data: Bytes, separator: str) -> tuple[Ints, Ints]:
    """Where quoted cells open and close. A quote anywhere else, as in `5" of rain`, is an ordinary character."""
    quotes = np.flatnonzero(data == _QUOTE)
    is_edge = np.zeros(256, np.bool_)
    is_edge[[0, _NEWLINE, ord(separator)]] = True
    if len(quotes) % 2 == 0:
        opens, closes = quotes[::2], quotes[1::2]
        doubled = opens[1:] == closes[:-1] + 1
        opens, closes = opens[np.append(True, ~doubled)], closes[np.append(~doubled, True)]
        if is_edge[data[opens - 1]].all() and is_edge[data[closes + 1]].all():
            return opens, closes
    edge = f"[{separator}\n]"
    after_edge = "|".join(f'(?<={edge}{" " * spaces}")' for spaces in range(4))
    cell = re.compile(f'"(?:{after_edge}|(?<=^"))[^"]*+(?:""[^"]*+)*+"(?= *{edge})'.encode())
    spans = np.fromiter((edge for match in cell.finditer(buffer) for edge in match.span()), np.intp)
    return spans[::2], spans[1::2] - 1


def _inside(size: int, opens: Ints, closes: Ints, places: Ints) -> NDArray[np.bool_]:
    toggles = np.zeros(size, np.bool_)
    toggles[opens] = toggles[closes] = True
    return np.logical_xor.accumulate(toggles, out=toggles).take(places)


def _swallowing(hidden: Ints, is_newline: NDArray[np.bool_], opens: Ints) -> Ints:
    """Two stray quotes make one valid cell of the rows between them. Such a cell has a separator before each break."""
    if not is_newline.any():
        return opens[:0]
    cell = np.searchsorted(opens, hidden) - 1
    breaks = np.bincount(cell[is_newline], minlength=len(opens))
    separators = np.bincount(cell[~is_newline], minlength=len(opens))
    return opens[(breaks > 0) & (separators >= 2 * breaks)]


def _strip_spaces(buffer: bytes, data: Bytes, starts: Ints, ends: Ints) -> None:
    is_space = np.zeros(256, np.bool_)
    is_space[[_SPACE, _TAB]] = True
    for edges, peek, step in ((starts, 0, 1), (ends, -1, -1)):
        cells = np.flatnonzero(is_space.take(data.take(edges + peek)) & (starts < ends))
        for _ in range(32):
            if not len(cells):
                break
            edges[cells] += step
            cells = cells[is_space[data[edges[cells] + peek]] & (starts[cells] < ends[cells])]
        for cell in cells.tolist():
            text = buffer[starts[cell] : ends[cell]]
            edges[cell] += step * (len(text) - len(text.lstrip(b" \t") if step > 0 else text.rstrip(b" \t")))
