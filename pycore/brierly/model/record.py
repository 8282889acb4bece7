"""Forecasts once read and joined to their questions: one row for each, scored or not."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from brierly.base.errors import Choice, which_column
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, renumber
from brierly.model.column import Column
from brierly.model.options import Kind, MarginMethod, Repeats
from brierly.model.parts import DAY, Dates, History, Parallel, Status

UNNAMED = "(unnamed)"
TAG_MARKS = ";,|"

PREDICTIONS_FORM = "PREDICTIONS.md file"


@dataclass(frozen=True, eq=False, kw_only=True)
class Slots(Parallel):
    """Where the row of one option stands in a forecast on a question with several.

    Every forecast on a question has a row for each of its options, so a filter or a repeat rule keeps it whole.
    `place` counts them from 0. An option that a forecast leaves out is not offered, and has the probability 0.
    """

    question: Ints
    forecast: Ints
    place: Ints
    is_offered: Bools
    is_ordered: Bools


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows(Parallel):
    """Each forecast with its question and the prices beside it. The fields are those of the parts.

    Under time weighting, a market with a price history also has its mean price and mean loss while each forecast stood.
    Each option of a question is a row, and a `question` of its own. With `slots`, such rows count as one forecast.
    """

    probability: Floats
    outcome: Floats
    status: Ints
    line: Ints
    file: Column | None = None
    markets: dict[str, Floats] = field(default_factory=dict)
    mean_prices: dict[str, Floats] = field(default_factory=dict)
    mean_losses: dict[str, Floats] = field(default_factory=dict)
    # In days, for the markets that have a price history.
    price_ages: dict[str, Floats] = field(default_factory=dict)
    weight: Floats | None = None
    forecaster: Column | None = None
    question: Ints | None = None
    title: Column | None = None
    cluster: Ints | None = None
    group: Column | None = None
    date: Dates | None = None
    resolved: Dates | None = None
    withdrawn: Dates | None = None
    option: Column | None = None
    slots: Slots | None = None

    def __len__(self) -> int:
        return len(self.probability)

    @cached_property
    def heads(self) -> Bools:
        """One row of each forecast."""
        return np.ones(len(self), np.bool_) if self.slots is None else np.asarray(self.slots.place == 0)

    def count(self, rows: Bools | None = None) -> int:
        """How many forecasts there are, in all or in these rows."""
        return int(np.count_nonzero(self.heads if rows is None else self.heads & rows))

    @property
    def leads(self) -> Floats | None:
        """Days from each forecast to its question's resolution."""
        return None if self.date is None or self.resolved is None else (self.resolved.seconds - self.date.seconds) / DAY

    def late(self) -> Bools:
        """Forecasts that would be scored, had they not been made after their question resolved."""
        if self.date is None or self.resolved is None:
            return np.zeros(len(self), np.bool_)
        return np.asarray((self.date.seconds > self.resolved.last_moment) & (self.status == Status.SCORED))

    def series(self) -> tuple[Ints, Ints]:
        """A number for each forecaster on each question: every row's number, and every number's first row."""
        if self.question is None:
            return np.arange(len(self)), np.arange(len(self))
        if self.forecaster is None:
            return renumber(self.question)
        return renumber(self.question, self.forecaster.codes)


@dataclass(frozen=True)
class ColumnReading:
    """What was made of one column, for "How your input was read"."""

    name: str
    role: str | None
    scale: str | None
    first_cells: Sequence[str]


@dataclass(frozen=True)
class FileReading:
    """What one of several files was taken for, and the columns on which it was joined."""

    name: str
    kind: Kind
    key: Sequence[str] = ()
    unused: Sequence[str] = ()


@dataclass(frozen=True)
class Matching:
    """How the files met: the questions that were forecast, how many found an answer, and the keys left over."""

    questions: int = 0
    answered: int | None = None
    forecasts: Sequence[str] = ()
    answers: Sequence[str] = ()
    prices: Sequence[str] = ()


@dataclass(frozen=True)
class Reading:
    form: str
    separator: str | None = None
    has_header: bool = False
    columns: Sequence[ColumnReading] = ()
    sheets: Sequence[str] = ()
    sheet: str | None = None
    # In a typed list whose emphasis carries the outcome.
    styles: Sequence[str] = ()
    files: Sequence[FileReading] = ()
    # A platform says what its own files hold.
    has_fixed_files: bool = False
    matching: Matching = Matching()
    # For a role that several sets of columns have, such as the odds of several bookmakers: the names of the sets.
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The read-back, and the recipe as JSON. Arrays and a PREDICTIONS.md file have no recipe.
    summary: str = ""
    recipe: Mapping[str, Any] | None = None
    is_by_recipe: bool = False
    # The rows that the recipe keeps, as COLUMN=VALUE, and the lines that it leaves out.
    where: Sequence[str] = ()
    skipped_lines: Sequence[int] = ()

    @property
    def unused(self) -> list[str]:
        return [column.name for column in self.columns if column.role is None and column.first_cells]

    @property
    def unused_anywhere(self) -> list[str]:
        return list(dict.fromkeys([*self.unused, *(name for file in self.files for name in file.unused)]))

    def named(self, role: str) -> list[str]:
        return [column.name for column in self.columns if column.role == role]

    def which_column(self, role: str) -> list[Choice]:
        return [which_column(role, self.unused)] if self.unused else []


@dataclass(frozen=True, eq=False)
class ByKind:
    """A record's rows, parted by their kind of question. `margins` are the mean ones that sets of odds lost."""

    yes_no: Rows
    choices: Rows
    margins: Mapping[str, float]


@dataclass(frozen=True, eq=False, kw_only=True)
class Record:
    """Everything that reading one input gave."""

    forecasts: Rows
    remarks: Remarks
    reading: Reading
    repeats: Repeats = "all"
    market_forecasters: Sequence[str] = ()
    histories: Mapping[str, History] = field(default_factory=dict)
    flipped_markets: Sequence[str] = ()
    has_picks: bool = False
    tag_marks: str = TAG_MARKS
    # Forecasts of a kind that cannot be scored, such as those on a numeric question.
    not_binary: int = 0
    # Forecasts on the rows that the user asked to leave out.
    filtered: int = 0
    # The empty cells of a wide sheet, which are counted but not kept, by the status they would have.
    blanks: Sequence[int] = (0,) * len(Status)
    # Set when 01/02/2026 could be either way round: the forecasts under the other reading.
    with_other_dates: Rows | None = None
    # Set where some questions have several options: for the forecasts, and then for those with other dates.
    by_kind: Sequence[ByKind] = ()
    # Whether each option had a row of its own in the input.
    has_option_rows: bool = False
    margin_method: MarginMethod = "proportional"
    # Set on a part of a record: the rows of the whole, among which forecasters and tags are looked up.
    whole: Rows | None = None

    def part(self, rows_of: Callable[[ByKind], Rows]) -> "Record":
        own, *others = map(rows_of, self.by_kind)
        return replace(self, forecasts=own, with_other_dates=next(iter(others), None), whole=self.forecasts)

    @property
    def everything(self) -> Rows:
        return self.forecasts if self.whole is None else self.whole

    @property
    def given(self) -> int:
        return self.forecasts.count() + self.not_binary + self.filtered + sum(self.blanks)

    @property
    def markets(self) -> list[str]:
        return [*self.forecasts.markets, *self.market_forecasters, *self.histories]

    @property
    def forecasters(self) -> list[str]:
        """Everyone who made a forecast, without the markets."""
        people = self.everything.forecaster
        return [name for name in (people.texts if people else []) if name not in self.market_forecasters]
