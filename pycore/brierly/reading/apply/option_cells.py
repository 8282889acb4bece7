"""The cells of forecasts over several options, laid out as one for each row and option."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brierly.base import limits
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.lists import items_of, named_values
from brierly.reading.apply.parts import OptionNames
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import OptionsRecipe


@dataclass(frozen=True, eq=False)
class OptionCells:
    """The options of N rows, and for each set its N × width cells. A yes/no row has one value and no option.

    `miscounted` marks, for each set, the rows whose list is not as long as that of the options.
    """

    options: OptionNames
    values: list[Column]
    miscounted: list[Bools]


def cells_of(table: Table, recipe: OptionsRecipe) -> OptionCells:
    if not recipe.names:
        return _from_lists(table, recipe)
    values = [Column.interleaved([table.cells(name) for name in one.columns]) for one in recipe.sets]
    count = len(table.grid)
    return OptionCells(same_options(recipe.names, count), values, [np.zeros(count, np.bool_)] * len(values))


def same_options(names: Sequence[str], count: int) -> OptionNames:
    """Return these options for each of so many rows."""
    once = Column.from_texts(names)
    return OptionNames(len(names), Column(once.buffer, once.starts, once.ends, np.tile(once.codes, count)))


def listed_cells(table: Table, columns: Sequence[str]) -> Column:
    """Return a set's lists. A second column holds the single probabilities of the yes/no questions."""
    lists, *others = map(table.cells, columns)
    return lists.filled_from(others[0], lists.blank) if others else lists


def _from_lists(table: Table, recipe: OptionsRecipe) -> OptionCells:
    columns = [listed_cells(table, one.columns) for one in recipe.sets]
    # For each set, and each of its distinct cells: the (option, value) pairs in that cell.
    pairs = [[named_values(text) for text in column.texts] for column in columns]
    if recipe.listed_in is None:
        holder, names = columns[0], [_names_in(cell) for cell in pairs[0]]
    else:
        holder = table.cells(recipe.listed_in)
        names = [items_of(text) if text else [] for text in holder.texts]
    width = max([1, *map(len, names), *(len(cell) for cells in pairs for cell in cells)])
    counts = np.array([len(one) for one in names], np.intp)[holder.codes]
    limits.check_density(len(counts) * width * len(columns), int(counts.sum()) * len(columns))
    lengths, values = [], []
    for column, cells in zip(columns, pairs, strict=True):
        lengths.append(np.array([len(cell) for cell in cells], np.intp)[column.codes])
        values.append(_laid_out([[value for _, value in cell] for cell in cells], column.codes, width))
    # A single probability is a forecast of yes, whatever stands beside it as the options.
    longest = np.max(lengths, axis=0)
    is_list = (longest > 1) | ((counts > 2) & (longest == 0))
    options = _laid_out([*names, []], np.where(is_list, holder.codes, len(names)), width)
    miscounted = [is_list & (length > 0) & (length != counts) for length in lengths]
    return OptionCells(OptionNames(width, options), values, miscounted)


def _names_in(pairs: list[tuple[str, str]]) -> list[str]:
    return [name or f"Option {place}" for place, (name, _) in enumerate(pairs, 1)] if len(pairs) > 1 else []


def _laid_out(lists: list[list[str]], codes: Ints, width: int) -> Column:
    """Return `width` cells for each row, where row `i` holds the list number `codes[i]`."""
    distinct = Column.from_texts(text for items in lists for text in [*items, *[""] * (width - len(items))])
    return Column(distinct.buffer, distinct.starts, distinct.ends, distinct.codes.reshape(-1, width)[codes].ravel())
