"""Cells that stand for something else than they say, on a platform's own rules."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from brierly.model.arrays import Bools
from brierly.model.column import Column
from brierly.reading.layout.table import Table


def reworded(column: Column, reword: Callable[[str], str]) -> Column:
    return Column.from_texts(map(reword, column.texts), column.codes)


def with_cells(table: Table, index: int, rows: Bools, cells: Column | str) -> Table:
    """In these rows, the column holds one text instead, or what another column holds."""
    if not rows.any():
        return table
    column = table.column(index)
    texts, codes = ([cells], 0) if isinstance(cells, str) else (cells.texts, cells.codes)
    changed = Column.from_texts([*column.texts, *texts], np.where(rows, column.size + codes, column.codes))
    return replace(table, made={**table.made, index: changed})
