"""Rewrite cells that, under a platform's own rules, mean something other than they say."""

from collections.abc import Callable, Mapping

from brierly.model.arrays import Bools
from brierly.model.column import Column
from brierly.reading.formats.table import Table

# The tables of one input by the name of their sheet or file. Each is made when it is first asked for.
Sheets = Mapping[str, Callable[[], Table]]


def reworded(column: Column, reword: Callable[[str], str]) -> Column:
    """Return the column with each distinct text rewritten."""
    return Column.from_texts(map(reword, column.texts), column.codes)


def with_cells(table: Table, index: int, rows: Bools, cells: Column | str) -> Table:
    """Return the table with these rows of one column set to one text, or to the cells of another column."""
    if not rows.any():
        return table
    replacement = Column.of_one(cells, len(rows)) if isinstance(cells, str) else cells
    return table.with_column_replaced(index, table.column(index).filled_from(replacement, rows))
