"""Labels that no one cell holds whole: spread over two columns, or written once for a block of rows."""

import numpy as np

from brierly.model.arrays import renumber
from brierly.model.column import Column


def side_by_side(one: Column, other: Column, between: str) -> Column:
    codes, firsts = renumber(one.codes, other.codes)
    pairs = zip(one.codes[firsts].tolist(), other.codes[firsts].tolist(), strict=True)
    return Column.from_texts((f"{one.texts[first]}{between}{other.texts[second]}" for first, second in pairs), codes)


def filled_down(column: Column) -> Column:
    return column.take(np.maximum.accumulate(np.where(column.blank, 0, np.arange(len(column.codes)))))
