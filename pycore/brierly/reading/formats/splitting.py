"""Delimited text to a grid, by array operations on its bytes."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from brierly.model.arrays import Ints
from brierly.model.column import PADDING, Column
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.quoting import quoted_spans

_NEWLINE, _QUOTE, _SPACE, _TAB, _BACKSLASH = b'\n" \t\\'
Bytes = NDArray[np.uint8]
Offset = type[np.int32] | type[np.int64]
# Bytes or places worked on at a time, so that the arrays in between stay in the cache.
_BLOCK = 1 << 17


@dataclass(frozen=True, eq=False)
class SplitText:
    grid: Grid
    line_ends: Ints
    # Lines on which a quoted cell opens that holds whole rows' worth of line breaks and separators.
    swallowing_lines: Ints

    def raw_line(self, line: int) -> str:
        """Return this line, counted from 1, as it was typed."""
        start = self.line_ends[line - 2] + 1 if line > 1 else 0
        return self.grid.buffer[start : self.line_ends[line - 1]].decode(errors="replace")

    def raw_lines(self, lines: Ints) -> Column:
        """Return these lines as they were typed."""
        starts = np.where(lines > 1, self.line_ends[lines - 2] + 1, 0)
        return Column.from_cells(self.grid.buffer, starts, self.line_ends[lines - 1])


def split(text: bytes, separator: str) -> SplitText:
    """Split at the separator and at line ends, except inside quoted cells. A run of spaces is one separator."""
    buffer = text + (PADDING if text.endswith(b"\n") else b"\n" + PADDING)
    data = np.frombuffer(buffer, np.uint8)
    offset = np.int32 if len(buffer) < 2**30 else np.int64
    ends = _places_of(data, {_NEWLINE, ord(separator)}, offset)
    if separator == "|":
        ends = ends[(data[ends - 1] != _BACKSLASH) | (data[ends] == _NEWLINE)]
    closes_row = _bytes_at(data, ends) == _NEWLINE
    line_ends = ends[closes_row]

    opens = closes = swallowing = ends[:0]
    if separator != "|" and _QUOTE in text:
        opens, closes = quoted_spans(buffer, _places_of(data, {_QUOTE}, offset), separator)
        inside = _inside(opens, closes, ends)
        if (inside & closes_row).any():
            swallowing = _swallowing(ends[inside], closes_row[inside], opens)
        if inside.any():
            outside = np.flatnonzero(~inside)
            ends, closes_row = ends.take(outside), closes_row.take(outside)
    starts = np.zeros_like(ends)
    np.add(ends[:-1], 1, out=starts[1:])
    if separator == " ":
        kept = closes_row | (ends > starts)
        starts, ends, closes_row = starts[kept], ends[kept], closes_row[kept]

    last = np.flatnonzero(closes_row).astype(offset)
    first = np.zeros_like(last)
    np.add(last[:-1], 1, out=first[1:])
    width = last - first + 1
    one_line_each = len(last) == len(line_ends)
    lines = np.arange(len(last), dtype=offset) if one_line_each else np.searchsorted(line_ends, starts[first])
    if _SPACE in text or (separator != "\t" and _TAB in text):
        _strip_spaces(buffer, data, starts, ends)
    if len(opens):
        wrapped = np.searchsorted(ends, opens, "right")
        inner_starts, inner_ends = opens + 1, closes.copy()
        _strip_spaces(buffer, data, inner_starts, inner_ends)
        starts[wrapped], ends[wrapped] = inner_starts, inner_ends
    grid = Grid(buffer, starts, ends, first, width, (lines + 1).astype(offset))
    return SplitText(grid.trimmed(), line_ends, line_ends.searchsorted(swallowing) + 1)


def _places_of(data: Bytes, wanted: set[int], offset: Offset) -> Ints:
    places: list[Ints] = []
    for start in range(0, len(data), _BLOCK):
        block = data[start : start + _BLOCK]
        found = reduce(np.logical_or, (block == byte for byte in wanted))
        places.append((np.flatnonzero(found) + start).astype(offset))
    return np.concatenate(places)


def _bytes_at(data: Bytes, places: Ints, shift: int = 0) -> Bytes:
    found = np.empty(len(places), np.uint8)
    for start in range(0, len(places), _BLOCK):
        found[start : start + _BLOCK] = data.take(places[start : start + _BLOCK] + shift)
    return found


def _inside(opens: Ints, closes: Ints, places: Ints) -> NDArray[np.bool_]:
    toggles = np.zeros(len(places) + 1, np.bool_)
    toggles[np.searchsorted(places, opens)] = True
    toggles[np.searchsorted(places, closes)] ^= True
    return np.logical_xor.accumulate(toggles, out=toggles)[:-1]


def _swallowing(hidden: Ints, is_newline: NDArray[np.bool_], opens: Ints) -> Ints:
    """Two stray quotes make one valid cell of the rows between them. Such a cell has a separator before each break."""
    cell = np.searchsorted(opens, hidden) - 1
    breaks = np.bincount(cell[is_newline], minlength=len(opens))
    separators = np.bincount(cell[~is_newline], minlength=len(opens))
    return opens[(breaks > 0) & (separators >= 2 * breaks)]


def _strip_spaces(buffer: bytes, data: Bytes, starts: Ints, ends: Ints) -> None:
    is_space = np.zeros(256, np.bool_)
    is_space[[_SPACE, _TAB]] = True
    for edges, peek, step in ((starts, 0, 1), (ends, -1, -1)):
        found = _bytes_at(data, edges, peek)
        is_padded = (found == _SPACE) | (found == _TAB)
        if not is_padded.any():
            continue
        cells = np.flatnonzero(is_padded & (starts < ends))
        for _ in range(32):
            if not len(cells):
                break
            edges[cells] += step
            cells = cells[is_space[data[edges[cells] + peek]] & (starts[cells] < ends[cells])]
        for cell in cells.tolist():
            text = buffer[starts[cell] : ends[cell]]
            edges[cell] += step * (len(text) - len(text.lstrip(b" \t") if step > 0 else text.rstrip(b" \t")))
