"""The rows that hold forecasts, under their column names."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.reading.columns.profile import Profile
from brierly.reading.formats.grid import Grid, spread_rows

_SAMPLED_ROWS = 300


@dataclass(eq=False)
class Table:
    names: list[str]
    grid: Grid
    has_header: bool
    remarks: Remarks
    form: str = "text"
    separator: str | None = None
    # Rows whose cells cannot be trusted to stand in their columns, and why.
    broken: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    why_broken: Callable[[int], str] = str
    made_columns: dict[int, Column] = field(default_factory=dict)

    def column(self, index: int) -> Column:
        if index not in self.made_columns:
            self.made_columns[index] = self.grid.column(index)
        return self.made_columns[index]

    def add(self, name: str, column: Column) -> int:
        """A column that the file does not hold as such: joined from another file, or made of several."""
        self.names = unique_names([*self.names, name], len(self.names) + 1)
        self.made_columns[len(self.names) - 1] = column
        return len(self.names) - 1

    def find(self, *names: str) -> int | None:
        """The first of these names that a column has, in any letter case."""
        for name in names:
            for fold in (str, str.casefold):
                if fold(name.strip()) in (folded := list(map(fold, self.names))):
                    return folded.index(fold(name.strip()))
        return None

    def first_cells(self, index: int, count: int) -> list[str]:
        column = self.made_columns.get(index) or self.grid.take(slice(count)).column(index)
        return [column.at(row) for row in range(min(count, len(self.grid)))]

    @cached_property
    def profiles(self) -> list[Profile]:
        """What each column holds, judged from a sample of its filled cells."""
        return [Profile(self._sample(index)) for index in range(len(self.names))]

    def _sample(self, index: int) -> Column:
        rows = spread_rows(len(self.grid), _SAMPLED_ROWS)
        if index in self.made_columns:
            return self.made_columns[index].take(rows)
        sample = self.grid.take(rows).column(index)
        if len(rows) < len(self.grid) and sample.blank.mean() > 0.9:
            long_enough = np.flatnonzero(self.grid.width > index)
            filled = long_enough[self.grid.take(long_enough).first_bytes(index) > 0]
            return self.grid.take(filled[spread_rows(len(filled), _SAMPLED_ROWS)]).column(index)
        return sample


def unique_names(header: list[str], width: int) -> list[str]:
    """A name for each column: its header, numbered where that is empty or taken."""
    names: dict[str, None] = {}
    for index in range(width):
        name = " ".join(header[index].split()) if index < len(header) else ""
        name = name or f"Column {index + 1}"
        while name in names:
            name += f" ({index + 1})"
        names[name] = None
    return list(names)
