"""Rows of cells as offsets into one buffer, so that no row needs a Python object."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.base import limits
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column, cell_text, pack

# How many rows are looked at to tell what a column holds.
SAMPLE_ROWS = 300


@dataclass(frozen=True, eq=False)
class Grid:
    """Row `r` holds the `width[r]` cells from number `first[r]` on, and starts on line `lines[r]`."""

    buffer: bytes
    starts: Ints
    ends: Ints
    first: Ints
    width: Ints
    lines: Ints

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]], lines: Sequence[int] | Ints) -> "Grid":
        buffer, starts, ends = pack(cell.strip() for row in rows for cell in row or [""])
        return cls.from_packed(buffer, starts, ends, np.array([len(row) or 1 for row in rows], np.int32), lines)

    @classmethod
    def from_packed(cls, buffer: bytes, starts: Ints, ends: Ints, width: Ints, lines: Sequence[int] | Ints) -> "Grid":
        return cls(buffer, starts, ends, np.cumsum(width) - width, width, np.asarray(lines, np.int32))

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Ints | Bools | slice) -> "Grid":
        return Grid(self.buffer, self.starts, self.ends, self.first[rows], self.width[rows], self.lines[rows])

    def without(self, rows: Ints | Sequence[int]) -> "Grid":
        if not len(rows):
            return self
        keep = np.ones(len(self), np.bool_)
        keep[rows] = False
        return self.take(keep)

    def cells(self, row: int) -> list[str]:
        first = int(self.first[row])
        cells = slice(first, first + int(self.width[row]))
        spans = zip(self.starts[cells].tolist(), self.ends[cells].tolist(), strict=True)
        return [cell_text(self.buffer, start, end) for start, end in spans]

    def text_from(self, row: int) -> str:
        """Return the buffer from this row's first cell on. It holds all later rows, and perhaps more."""
        return self.buffer[self.starts[self.first[row:]].min() :].decode(errors="replace")

    @cached_property
    def _is_regular(self) -> bool:
        """Rows of one width that follow each other, whose columns are slices."""
        if not len(self):
            return False
        width = self.width[0]
        return bool((self.width == width).all() and (self.first[1:] - self.first[:-1] == width).all())

    def spans(self, index: int) -> tuple[Ints, Ints]:
        """Where each row's cell in this column starts and ends. A row that is too short has an empty one."""
        if self._is_regular and index < (width := int(self.width[0])):
            column = slice(int(self.first[0]) + index, int(self.first[-1]) + width, width)
            return self.starts[column], self.ends[column]
        cells = self.first + index
        starts, ends = self.starts.take(cells, mode="clip"), self.ends.take(cells, mode="clip")
        short = self.width <= index
        ends[short] = starts[short]
        return starts, ends

    def column(self, index: int) -> Column:
        if index not in self._columns:
            self._columns[index] = Column.from_cells(self.buffer, *self.spans(index))
        return self._columns[index]

    @cached_property
    def _columns(self) -> dict[int, Column]:
        return {}

    @cached_property
    def sample(self) -> "Grid":
        """The same few rows, however many tables share this grid."""
        return self.take(sample_rows(len(self), SAMPLE_ROWS))

    def first_bytes(self, index: int) -> Ints:
        """The first byte of each row's cell in this column, or 0 for an empty cell."""
        starts, ends = self.spans(index)
        return np.asarray(np.frombuffer(self.buffer, np.uint8).take(starts) * (ends > starts))

    def trimmed(self) -> "Grid":
        """Without empty rows, and within the limits."""
        lengths = self.ends - self.starts
        if lengths.max(initial=0) > limits.CELL_BYTES:
            raise limits.cell_too_large(int(self.lines[np.searchsorted(self.first, lengths.argmax(), "right") - 1]))
        grid = self
        if len(self) and not lengths.all():
            filled = lengths > 0
            could_be_empty = np.flatnonzero(~filled[self.first])
            if (self.width[could_be_empty] == 1).all():
                grid = self.without(could_be_empty)
            else:
                grid = self.take(np.logical_or.reduceat(filled, self.first.astype(np.intp)))
        if len(grid):
            limits.check_width(int(grid.width.max()), int(grid.lines[grid.width.argmax()]))
        return grid

    def with_rows_from(self, rows: Ints, other: "Grid") -> "Grid":
        """Replace these rows by the rows of `other`, one for one."""
        first, width = self.first.copy(), self.width.copy()
        first[rows], width[rows] = other.first + len(self.starts), other.width
        starts, ends = (
            np.concatenate([own, (added + len(self.buffer)).astype(own.dtype)])
            for own, added in ((self.starts, other.starts), (self.ends, other.ends))
        )
        return Grid(self.buffer + other.buffer, starts, ends, first, width, self.lines)


def sample_rows(count: int, most: int) -> Ints:
    """A sample of rows: half from the top, half scattered by a stride that no pattern in the rows keeps step with."""
    if count <= most:
        return np.arange(count)
    half = most // 2
    scattered = half + (np.arange(half) * 0.6180339887 % 1 * (count - half)).astype(np.intp)
    return np.concatenate([np.arange(half), np.sort(scattered)])
