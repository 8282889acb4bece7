"""The cells of a spread, as one for each row and option."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.base import limits
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.lists import items_of, named_values
from brierly.reading.detect.options.spread import OptionSet, Spread
from brierly.reading.formats.table import Table


@dataclass(frozen=True, eq=False)
class Cells:
    """Each column holds `width` cells for each row of the table. A yes/no row has one value and no option.

    `miscounted` marks, for each set, the rows whose list is not as long as that of the options.
    """

    width: int
    options: Column
    values: list[Column]
    miscounted: list[Bools]

    @cached_property
    def counts(self) -> Ints:
        """How many options each row has."""
        return np.asarray((~self.options.blank).reshape(-1, self.width).sum(axis=1))


def cells_of(table: Table, spread: Spread) -> Cells:
    count = len(table.grid)
    if not spread.options:
        return _from_lists(table, spread)
    width = len(spread.options)
    options = Column.from_texts(spread.options)
    options = Column(options.buffer, options.starts, options.ends, np.tile(options.codes, count))
    values = [Column.interleaved([table.column(index) for index in one.columns]) for one in spread.sets]
    return Cells(width, options, values, [np.zeros(count, np.bool_)] * len(values))


def listed_cells(table: Table, one: OptionSet) -> Column:
    """A second column holds the single probabilities of the yes/no questions."""
    lists, *others = map(table.column, one.columns)
    return lists.filled_from(others[0], lists.blank) if others else lists


def _from_lists(table: Table, spread: Spread) -> Cells:
    columns = [listed_cells(table, one) for one in spread.sets]
    pairs = [list(map(named_values, column.texts)) for column in columns]
    if spread.listed_in is None:
        holder, names = columns[0], [_names(one) for one in pairs[0]]
    else:
        holder = table.column(spread.listed_in)
        names = [items_of(text) if text else [] for text in holder.texts]
    width = max(1, *map(len, names), *(len(one) for each in pairs for one in each))
    counts = np.array(list(map(len, names)))[holder.codes]
    limits.check_density(len(counts) * width * len(columns), int(counts.sum()) * len(columns))
    lengths = [np.array(list(map(len, each)))[column.codes] for each, column in zip(pairs, columns, strict=True)]
    # A single probability is a forecast of yes, whatever stands beside it as the options.
    is_list = (np.max(lengths, axis=0) > 1) | ((counts > 2) & (np.max(lengths, axis=0) == 0))
    options = _laid_out([*names, []], np.where(is_list, holder.codes, len(names)), width)
    values = [
        _laid_out([[value for _, value in one] for one in each], column.codes, width)
        for each, column in zip(pairs, columns, strict=True)
    ]
    return Cells(width, options, values, [is_list & (length > 0) & (length != counts) for length in lengths])


def _names(pairs: list[tuple[str, str]]) -> list[str]:
    return [name or f"Option {place}" for place, (name, _) in enumerate(pairs, 1)] if len(pairs) > 1 else []


def _laid_out(lists: list[list[str]], codes: Ints, width: int) -> Column:
    distinct = Column.from_texts(text for items in lists for text in [*items, *[""] * (width - len(items))])
    return Column(distinct.buffer, distinct.starts, distinct.ends, distinct.codes.reshape(-1, width)[codes].ravel())
