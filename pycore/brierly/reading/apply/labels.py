"""Labels that are not one to a cell: spread over two columns, written once for a block of rows, or two in one."""

import re

import numpy as np

from brierly.model.arrays import renumber
from brierly.model.column import Column

_GRID_ROW = re.compile(r"(.*\S) ?\[([^\[\]]+)\]")


def side_by_side(one: Column, other: Column, between: str) -> Column:
    codes, firsts = renumber(one.codes, other.codes)
    pairs = zip(one.codes[firsts].tolist(), other.codes[firsts].tolist(), strict=True)
    return Column.from_texts((f"{one.texts[first]}{between}{other.texts[second]}" for first, second in pairs), codes)


def filled_down(column: Column) -> Column:
    return column.take(np.maximum.accumulate(np.where(column.blank, 0, np.arange(len(column.codes)))))


def as_a_grid(titles: Column) -> tuple[Column, Column]:
    """The question and the row of each title that a form writes as `Who wins? [Elm]`. Other titles have no row."""
    parts = [_GRID_ROW.fullmatch(text) or (text, text, "") for text in titles.texts]
    questions, rows = (Column.from_texts((one[at] for one in parts), titles.codes) for at in (1, 2))
    return questions, rows
