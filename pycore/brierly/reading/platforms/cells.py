"""Cells that stand for something else than they say, on a platform's own rules."""

from collections.abc import Callable, Mapping

from brierly.model.arrays import Bools
from brierly.model.column import Column
from brierly.reading.formats.table import Table

# The tables of one input by the name of their sheet or file. Each is made when it is first asked for.
Sheets = Mapping[str, Callable[[], Table]]


def reworded(column: Column, reword: Callable[[str], str]) -> Column:
    return Column.from_texts(map(reword, column.texts), column.codes)


def with_cells(table: Table, index: int, rows: Bools, cells: Column | str) -> Table:
    """In these rows, the column holds one text instead, or what another column holds."""
    if not rows.any():
        return table
    changed = table.column(index).filled_from(
        Column.of_one(cells, len(rows)) if isinstance(cells, str) else cells, rows
    )
    return table.with_column_replaced(index, changed)
