"""The user's own tables, kept from the last reading so that the page can show them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from brierly.model.arrays import Ints, each_once
from brierly.model.options import ReadOptions
from brierly.reading.detect.sheets import table_on
from brierly.reading.file_options import lines_left_out
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.naming import NamedPage
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout
from brierly.reading.recipe.types import LeftOut

# A table with more cells is cut down to an excerpt, since memory is short in the page.
_MOST_CELLS_KEPT_WHOLE = 200_000
_CELLS_OF_AN_EXCERPT = 20_000
_FEWEST_ROWS_OF_AN_EXCERPT = 30


@dataclass(frozen=True, eq=False)
class OwnTable:
    """One page of the input, with the options that it was read under. `table` may hold only some of the `rows`."""

    page: NamedPage
    layout: Layout
    table: Table
    options: ReadOptions
    rows: int
    left_out: Sequence[LeftOut]

    @classmethod
    def of(cls, page: NamedPage, layout: Layout, table: Table, options: ReadOptions) -> "OwnTable":
        return cls(page, layout, table, options, len(table.grid), lines_left_out(table, options.skip_line))

    @property
    def name(self) -> str:
        return self.page.name

    def cells(self, row: int) -> list[str]:
        """Return one cell for each column."""
        width = len(self.table.names)
        cells = [*self.table.grid.cells(row), *[""] * width][:width]
        for index, column in self.table.made.items():
            cells[index] = column.at(row)
        return cells

    def rows_on(self, lines: Sequence[int]) -> Ints:
        return np.flatnonzero(np.isin(self.table.grid.lines, np.array(lines, np.intp)))

    def with_line(self, line: int) -> "OwnTable":
        """Return this table, read again in full if it was cut down and lacks the row on this line."""
        if len(self.table.grid) == self.rows or len(self.rows_on([line])):
            return self
        return replace(self, table=table_on(self.page.open(), self.options, False)[1])

    def cut_down(self, lines_to_keep: Callable[[str], Iterable[int]]) -> "OwnTable":
        """Return a large table as its first rows, the first of the lines to keep, and those that are left out."""
        table = self.table
        if len(table.grid) * len(table.names) <= _MOST_CELLS_KEPT_WHOLE:
            return self
        most = max(_FEWEST_ROWS_OF_AN_EXCERPT, _CELLS_OF_AN_EXCERPT // max(len(table.names), 20))
        wanted = self.rows_on([*islice(lines_to_keep(self.name), most), *(one.line for one in self.left_out)])[
            : 2 * most
        ]
        rows = each_once(np.concatenate([np.arange(most), wanted]))
        grid = Grid.from_rows([self.cells(row) for row in rows.tolist()], table.grid.lines[rows])
        return replace(self, table=Table(table.names, grid, table.has_header, table.form, table.separator))
