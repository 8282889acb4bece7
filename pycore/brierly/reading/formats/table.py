"""The rows that hold forecasts, under their column names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from brierly.base.remarks import MOST_PROBLEMS, Notice, Remarks
from brierly.model.arrays import Bools, Ints
from brierly.model.column import PADDING, Column
from brierly.model.parts import Parallel
from brierly.reading.detect.roles.profile import Profile
from brierly.reading.formats.grid import Grid, spread_rows
from brierly.reading.thresholds import NEARLY_ALL, PROFILE_ROWS


@dataclass(frozen=True, eq=False)
class Broken:
    """Rows whose cells cannot be trusted to stand in their columns, and why."""

    rows: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    why: Callable[[int], str] = str


@dataclass(frozen=True, eq=False)
class Origins(Parallel):
    """Where each row's outcome was written, and whether another answer there contradicts it."""

    file: Column
    line: Ints
    is_contradicted: Bools


@dataclass(frozen=True, eq=False)
class Table:
    """`made` holds the columns that do not come from the grid, or were already taken from it.

    A typed list has `settled` the roles of its columns, and may have `styles` that carry its outcomes.
    A table made of several files has the `file` of each row. `about` holds the fields of JSON around its rows.
    """

    names: list[str]
    grid: Grid
    has_header: bool
    form: str
    separator: str | None = None
    notices: Sequence[Notice] = ()
    broken: Broken = field(default_factory=Broken)
    made: Mapping[int, Column] = field(default_factory=dict)
    settled: Mapping[str, Sequence[int]] = field(default_factory=dict)
    styles: Sequence[str] = ()
    file: Column | None = None
    origins: Origins | None = None
    about: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of_columns(cls, names: list[str], columns: Sequence[Column], lines: Ints, form: str) -> "Table":
        zeros = np.zeros(len(lines), np.int32)
        grid = Grid(PADDING, zeros, zeros, zeros, zeros, lines)
        return cls(unique_names(names, len(names)), grid, True, form, made=dict(enumerate(columns)))

    @cached_property
    def _columns(self) -> dict[int, Column]:
        return dict(self.made)

    @cached_property
    def sound(self) -> Bools:
        sound = np.ones(len(self.grid), np.bool_)
        sound[self.broken.rows] = False
        return sound

    def report(self, rows: Ints, why: Callable[[int], str], remarks: Remarks) -> None:
        """A problem for each of these rows."""
        report_rows(rows, self.grid.lines, self.file, why, remarks)

    def column(self, index: int) -> Column:
        if index not in self._columns:
            self._columns[index] = self.grid.column(index)
        return self._columns[index]

    def with_columns(self, added: Mapping[str, Column]) -> "Table":
        """With columns that the file does not hold as such: joined from another file, or made of several."""
        names = unique_names([*self.names, *added], len(self.names) + len(added))
        return replace(self, names=names, made=self._columns | dict(enumerate(added.values(), len(self.names))))

    def take(self, kept: Bools) -> "Table":
        return self.on_rows(np.flatnonzero(kept))

    def on_rows(self, rows: Ints) -> "Table":
        broken = Broken(np.flatnonzero(~self.sound[rows]), lambda row: self.broken.why(int(rows[row])))
        made = {index: column.take(rows) for index, column in self.made.items()}
        file, origins = self.file and self.file.take(rows), self.origins and self.origins.take(rows)
        return replace(self, grid=self.grid.take(rows), broken=broken, made=made, file=file, origins=origins)

    def find(self, *names: str) -> int | None:
        """The first of these names that a column has, in any letter case."""
        for name in names:
            for fold in (str, str.casefold):
                if fold(name.strip()) in (folded := list(map(fold, self.names))):
                    return folded.index(fold(name.strip()))
        return None

    def named(self, name: str) -> int | None:
        """The column that the user means: by its name, or by its number from 1."""
        number = re.fullmatch(r"(?:column )?([0-9]{1,4})", name, re.I)
        by_number = int(number[1]) - 1 if number and 1 <= int(number[1]) <= len(self.names) else None
        return by_number if (index := self.find(name)) is None else index

    def first_cells(self, index: int, count: int) -> list[str]:
        """The first few that hold something."""
        return list(filter(None, self.sample.column(index).texts[: count + 1]))[:count]

    @cached_property
    def sample(self) -> "Table":
        """The same few rows of every column, to judge how the columns go together."""
        if len(self.grid) <= PROFILE_ROWS:
            return self
        rows = spread_rows(len(self.grid), PROFILE_ROWS)
        made = {index: column.take(rows) for index, column in self.made.items()}
        return replace(self, grid=self.grid.take(rows), broken=Broken(), made=made)

    @cached_property
    def profiles(self) -> list[Profile]:
        """What each column holds, judged from a sample of its filled cells."""
        return [Profile(self._filled_sample(index)) for index in range(len(self.names))]

    def _filled_sample(self, index: int) -> Column:
        sample = self.sample.column(index)
        if index not in self.made and self.sample is not self and sample.blank.mean() > NEARLY_ALL:
            long_enough = np.flatnonzero(self.grid.width > index)
            filled = long_enough[self.grid.take(long_enough).first_bytes(index) > 0]
            return self.grid.take(filled[spread_rows(len(filled), PROFILE_ROWS)]).column(index)
        return sample


def report_rows(rows: Ints, lines: Ints, file: Column | None, why: Callable[[int], str], remarks: Remarks) -> None:
    earliest = rows[:MOST_PROBLEMS].tolist()
    remarks.report(len(rows), ((file.at(row) if file else None, int(lines[row]), why(row)) for row in earliest))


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
