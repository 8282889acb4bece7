"""Which of the user's tables the page shows, and which of their rows and columns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from brierly.frontends.page.column_roles import ColumnRoles, RoleFinder
from brierly.frontends.page.own_tables import OwnTable
from brierly.model.arrays import Ints, each_once
from brierly.model.options import ReadOptions
from brierly.model.parts import Status
from brierly.model.record import ColumnReading, FileReading, Reading, Record
from brierly.reading.apply.lists.spans import MarkedLine, marked_lines
from brierly.reading.formats.markup import unwrapped
from brierly.reading.formats.sheet import TextSheet
from brierly.views.preview import LineReading, read_lines
from brierly.views.view import View

_MOST_TABLES = 4
_FIRST_ROWS, _FIRST_ROWS_AMONG_OTHERS, _MOST_ROWS = 30, 5, 1000
_ROWS_IN_SIGHT = 7
_LONGEST_WORKED_LIST = 200
_MOST_CELLS = 12_000
_FIRST_COLUMNS, _FEWEST_COLUMNS_FOLDED = 24, 8
# A table with more columns does not fit beside the result, so its used ones come first.
_MOST_COLUMNS_IN_THEIR_ORDER = 5
_MAIN_ROLES = ("probability", "outcome")
_MOST_VALUES_OFFERED = 100


@dataclass(frozen=True)
class Stretch:
    """A piece of a typed line, which is the value of a `column` if it names one."""

    text: str
    column: str = ""


@dataclass(frozen=True)
class ShownRow:
    """A table's row has a cell for each column that is shown, and a typed list's has its `lines` instead."""

    line: int
    cells: Sequence[str]
    lines: Sequence[Sequence[Stretch]]
    reading: LineReading
    problem: str


@dataclass(frozen=True)
class ShownTable:
    """`alike` names the files that have the same columns and hold the same, and is empty where there is one table.

    What was made of a row stands after the first `leading` columns.
    """

    own: OwnTable
    file: FileReading | None
    alike: Sequence[str]
    roles: ColumnRoles
    columns: Sequence[str]
    leading: int
    rows: Sequence[ShownRow]

    @property
    def options(self) -> ReadOptions:
        return self.own.options

    @property
    def is_a_list(self) -> bool:
        return any(row.lines for row in self.rows)

    @property
    def reachable(self) -> Collection[str]:
        """The columns that can be given a role here."""
        if self.is_a_list:
            return {stretch.column for row in self.rows for line in row.lines for stretch in line}
        return self.own.table.names

    @property
    def key_candidates(self) -> list[str]:
        """The columns that another file can be joined on. Those of a form's questions become one."""
        names = [name for name in self.own.table.names if name not in self.roles.fixed]
        return ["Question", *names] if self.roles.fixed else names

    def values_of(self, column: str) -> tuple[list[str], bool]:
        """Return some of the column's distinct values, and whether they are all that it has."""
        texts = sorted(filter(None, self.own.table.cells(column).texts))
        is_whole = len(self.own.table.grid) == self.own.rows
        return texts[:_MOST_VALUES_OFFERED], is_whole and len(texts) <= _MOST_VALUES_OFFERED


@dataclass(frozen=True)
class TableShower:
    """`asked_about` holds the columns that a refusal offers, which come early. A list `is_worked` to resolve it."""

    tables: Mapping[str, OwnTable]
    reading: Reading
    record: Record | None
    view: View
    asked_about: Collection[str]
    is_worked: bool

    def shown(self) -> list[ShownTable]:
        """Return one table for each kind of file, up to a few, and always the file that the user chose."""
        groups, finder = self._groups(), RoleFinder(self.reading)
        chosen = [names for names in groups[_MOST_TABLES:] if self.view.file in names]
        return [self._shown(names, finder) for names in groups[:_MOST_TABLES] + chosen]

    @property
    def names(self) -> list[str]:
        """The names of all the tables that can be shown."""
        if self.reading.sheet is not None:
            return [name for name, own in self.tables.items() if own.page.sheet == self.reading.sheet]
        return list(self.tables)

    def flawed_lines(self, name: str) -> dict[int, str]:
        """Return the first problem on each line of one table."""
        problems = self.record.remarks.problems if self.record else []
        own = [one for one in problems if len(self.names) == 1 or one["file"] == name]
        return dict(sorted({one["line"]: one["message"] for one in reversed(own)}.items()))

    def lines_to_keep(self, name: str) -> list[int]:
        """Return the lines of one table that matter most: the one that a link led to, and then the flawed ones."""
        return [self.view.line, *self.flawed_lines(name)]

    def _groups(self) -> list[list[str]]:
        holds = {file.name: file.holds for file in self.reading.files}
        groups: dict[object, list[str]] = {}
        for name in self.names:
            groups.setdefault((holds.get(name), *self.tables[name].table.names), []).append(name)
        if len(self.names) <= _MOST_TABLES and self.view.one_file:
            return [[name] for name in self.names]
        # The answers and the prices must not be pushed out of sight by many files of forecasts.
        firsts = {holds.get(names[0]): names for names in reversed(groups.values())}
        return sorted(groups.values(), key=lambda names: len(groups) > _MOST_TABLES and names not in firsts.values())

    def _shown(self, names: list[str], finder: RoleFinder) -> ShownTable:
        own = self.tables[self.view.file if self.view.file in names else names[0]]
        roles = finder.of(own)
        columns, leading = self._columns(own, roles)
        problems = self.flawed_lines(own.name)
        rows = self._rows(own, list(problems), len(columns)).tolist()
        lines = own.table.grid.lines[rows].tolist()
        readings = read_lines(self.record, own.name if len(self.names) > 1 else None, lines) if self.record else {}
        readings |= dict.fromkeys(own.options.skip_line, LineReading("left-out", "left out"))
        marked = _marked(own, lines)
        places = [own.table.places[name] for name in columns]
        shown = []
        for row, line in zip(rows, lines, strict=True):
            cells, typed = own.cells(row), [_stretches(one) for one in marked.get(line, ())]
            reading = readings.get(line, LineReading())
            shown.append(ShownRow(line, [cells[at] for at in places], typed, reading, problems.get(line, "")))
        file = next((one for one in self.reading.files if one.name == own.name), None)
        return ShownTable(own, file, names if len(self.names) > 1 else (), roles, columns, leading, shown)

    def _columns(self, own: OwnTable, roles: ColumnRoles) -> tuple[list[str], int]:
        names = own.table.names
        if len(names) <= _MOST_COLUMNS_IN_THEIR_ORDER:
            return names, len(names)
        # Nobody can say what happened without seeing the question.
        first_roles = ("question", *_MAIN_ROLES) if self.is_worked else _MAIN_ROLES
        main = [name for role in first_roles for name in names if roles.roles.get(name) == role]
        asked = [name for name in names if name in self.asked_about]
        used = [name for name in names if name in roles.roles or name in roles.key]
        ordered = list(dict.fromkeys([*main, *asked, *used, *roles.fixed, *names]))
        shows_all = self.view.all_columns or len(names) < _FIRST_COLUMNS + _FEWEST_COLUMNS_FOLDED
        shown = ordered if shows_all else ordered[:_FIRST_COLUMNS]
        return shown, min(len(main), len(shown)) or len(shown)

    def _rows(self, own: OwnTable, flawed_lines: list[int], width: int) -> Ints:
        """Return the rows in the order of the input. If not all are in sight, flawed ones come first, or open ones."""
        count, is_short = len(own.table.grid), own.rows <= _LONGEST_WORKED_LIST
        most = _FIRST_ROWS if len(self.names) == 1 else _FIRST_ROWS_AMONG_OTHERS
        if self.view.all_rows or (self.is_worked and is_short):
            most = max(most, min(_MOST_ROWS, _MOST_CELLS // max(width, 1)))
        first_rows = np.arange(min(count, most))
        if count <= min(most, _ROWS_IN_SIGHT) or (self.is_worked and count <= most):
            return first_rows
        urgent = own.rows_on(flawed_lines[:most])
        if self.is_worked and self.record:
            forecasts = self.record.forecasts
            still_open = own.rows_on(forecasts.line[forecasts.status == Status.UNRESOLVED][:most].tolist())
            urgent = each_once(np.concatenate([urgent, still_open]))
        linked = own.rows_on([self.view.line])
        urgent = np.concatenate([linked, urgent[~np.isin(urgent, linked)]])
        return np.concatenate([urgent, first_rows[~np.isin(first_rows, urgent)]])[:most]


def further_columns(reading: Reading, tables: Sequence[ShownTable]) -> list[ColumnReading]:
    """Return the columns of the reading that no table offers a picker for, such as a list's labels or a file's name."""
    if any(one.roles.fixed for one in tables) or reading.recipe is None:
        return []
    reachable = set() if reading.has_fixed_files else {name for one in tables for name in one.reachable}
    in_lists = {name for one in tables if one.is_a_list for name in one.own.table.names}
    return [
        one for one in reading.columns if one.name not in reachable and (one.first_cells or one.name not in in_lists)
    ]


def _marked(own: OwnTable, lines: list[int]) -> Mapping[int, Sequence[MarkedLine]]:
    if own.layout.format not in ("typed list", "range list") or not isinstance(
        sheet := own.page.open().sheet, TextSheet
    ):
        return {}
    return marked_lines(unwrapped(sheet.text) if own.layout.is_wrapped else sheet.text, own.layout, own.table, lines)


def _stretches(line: MarkedLine) -> list[Stretch]:
    stretches, done = [], 0
    for mark in line.marks:
        stretches += [Stretch(line.text[done : mark.start]), Stretch(line.text[mark.start : mark.end], mark.column)]
        done = mark.end
    return [*stretches, Stretch(line.text[done:])]
