"""Forecasts once read and joined to their questions: one row for each, scored or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from brierly.base.errors import Choice, which_column
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, renumber
from brierly.model.column import Column
from brierly.model.options import Kind, Repeats
from brierly.model.parts import DAY, Dates, History, Parallel, Status

UNNAMED = "(unnamed)"
TAG_MARKS = ";,|"


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows(Parallel):
    """Each forecast with its question and the prices beside it. The fields are those of the parts.

    Under time weighting, a market with a price history also has its mean price and mean loss while each forecast stood.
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

    def __len__(self) -> int:
        return len(self.probability)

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

    @property
    def given(self) -> int:
        return len(self.forecasts) + self.not_binary + self.filtered + sum(self.blanks)

    @property
    def markets(self) -> list[str]:
        return [*self.forecasts.markets, *self.market_forecasters, *self.histories]

    @property
    def forecasters(self) -> list[str]:
        """Everyone who made a forecast, without the markets."""
        people = self.forecasts.forecaster
        return [name for name in (people.texts if people else []) if name not in self.market_forecasters]
