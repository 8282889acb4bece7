"""Forecasts once read and joined to their questions: one row for each, scored or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from brierly.base.errors import Choice, which_column
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, renumber
from brierly.model.column import Column
from brierly.model.options import Contents, MarginMethod, Repeats
from brierly.model.parts import DAY, Dates, Deadlines, History, Parallel, Status

UNNAMED = "(unnamed)"
# In a sheet with a row for each person, this and the line's number stand in for a missing name.
NAMED_BY_LINE = "Line "
TAG_MARKS = ";,|"

PREDICTIONS_FORM = "PREDICTIONS.md file"


class QuestionKind:
    """A record files its forecasts under objects of this class. `kinds.kind.Kind` says what else one supplies."""

    # Its name in the JSON.
    key: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Options(Parallel):
    """These are the options of N forecasts, in matrices of the shape (N, K). An option's column is its place.

    Every forecast on a question has all the question's options, in the same places. `codes` indexes `names`, and is −1
    past the question's last option. An option that a forecast omits is not `offered`, and has the probability 0.
    `is_ordered` (N,) says whether the places have a meaning, as home, draw and away do.
    """

    names: Sequence[str]
    codes: Ints
    offered: Bools
    is_ordered: Bools
    # Lists show the cells in the order of these numbers, or without them row by row.
    position: Ints | None = None
    # Set where each option had a line of its own.
    line: Ints | None = None

    @cached_property
    def exists(self) -> Bools:
        """These cells hold an option of the question, offered or not."""
        return self.codes >= 0

    @cached_property
    def are_shared(self) -> bool:
        """This is true if all the questions have the same options."""
        return bool((self.codes == self.codes[:1]).all())

    def name_at(self, row: int, place: int) -> str:
        return self.names[int(self.codes[row, place])]

    def places_offered(self, row: int) -> list[int]:
        """Return the places of the options that one forecast offers, in the order in which lists show them."""
        places = np.flatnonzero(self.offered[row])
        if self.position is not None:
            places = places[np.argsort(self.position[row, places])]
        return list(places.tolist())


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows(Parallel):
    """Each of N forecasts has one row, with its question and the prices beside it. The fields are those of the parts.

    The kind of question sets the shape of `probability`, `outcome` and the prices: (N,) for yes/no, and (N, K) with
    `options`. A forecast of a number has its quantiles (N, K) in `probability`, and an outcome (N,). Under time
    weighting, a market with a price history also has its mean price and its mean loss (N,) while each forecast stood.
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
    deadlines: Deadlines | None = None
    options: Options | None = None
    # Set where a yes/no question is one option of a larger question: the option's name, and that question's number.
    option: Column | None = None
    part_of: Ints | None = None
    # For forecasts of a number: which are of a date, in days, and what each loss is divided by where units are mixed.
    is_date: Bools | None = None
    scale: Floats | None = None
    # Set where each row states that its outcome lies between these two ends (N, 2).
    bounds: Floats | None = None

    def __len__(self) -> int:
        return len(self.probability)

    def holds_a_date(self, row: int) -> bool:
        return self.is_date is not None and bool(self.is_date[row])

    @property
    def whole_question(self) -> Ints | None:
        """Price histories know each forecast's question by this number, which all its options share."""
        return self.question if self.part_of is None else self.part_of

    def lines_of(self, rows: Ints | Bools) -> Ints:
        """Return every line of the input that these forecasts stand on."""
        if self.options is None or self.options.line is None:
            return self.line[rows]
        return self.options.line[rows].ravel()

    @property
    def closing(self) -> Dates | None:
        """These are the dates of resolution. One that is a whole day is that day where the forecast was made."""
        return self.resolved.in_the_zones_of(self.date) if self.resolved and self.date else None

    @property
    def leads(self) -> Floats | None:
        """Days from each forecast to its question's resolution."""
        closing = self.closing
        return None if self.date is None or closing is None else (closing.seconds - self.date.seconds) / DAY

    def late(self) -> Bools:
        """Forecasts that would be scored, had they not been made after their question resolved."""
        if self.date is None or (closing := self.closing) is None:
            return np.zeros(len(self), np.bool_)
        made = self.date.in_the_zones_of(closing).seconds
        return np.asarray((made > closing.last_moment) & (self.status == Status.SCORED))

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
    holds: Contents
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
    def has_quantile_rows(self) -> bool:
        return len(self.named("quantile")) == 1 and bool(self.named("level"))

    @property
    def unused_anywhere(self) -> list[str]:
        return list(dict.fromkeys([*self.unused, *(name for file in self.files for name in file.unused)]))

    def named(self, role: str) -> list[str]:
        return [column.name for column in self.columns if column.role == role]

    def which_column(self, role: str) -> list[Choice]:
        return [which_column(role, self.unused)] if self.unused else []


@dataclass(frozen=True, eq=False)
class ByKind:
    """These are the forecasts of one input, with one row for each.

    `rows` holds them by their kind of question, yes/no first, and has no kind that the input lacks. `everything` holds
    them all, in the order of the input. With one kind it is that kind's rows. With several, it tells whose and where
    each forecast is, and its status, but its probabilities, outcomes and prices are not for scoring.
    """

    rows: Mapping[QuestionKind, Rows]
    everything: Rows
    # The mean margin that each bookmaker's sets of odds lost.
    margins: Mapping[str, float] = field(default_factory=dict)
    # Set where each option had a row of its own: the rows as they were given, which the report's top level scores.
    option_rows: Rows | None = None
    # Set where there are ranges beside probabilities: the probabilities alone.
    without_ranges: "ByKind | None" = None

    @classmethod
    def of(cls, kind: QuestionKind, rows: Rows) -> "ByKind":
        """Return the forecasts of an input that has one kind of question."""
        return cls({kind: rows}, rows)

    def narrowed(self, kind: QuestionKind) -> "ByKind":
        return replace(self, rows={kind: self.rows[kind]})


@dataclass(frozen=True, eq=False, kw_only=True)
class Record:
    """A record is everything that reading one input gave."""

    by_kind: ByKind
    remarks: Remarks
    reading: Reading
    repeats: Repeats = "all"
    market_forecasters: Sequence[str] = ()
    histories: Mapping[str, History] = field(default_factory=dict)
    flipped_markets: Sequence[str] = ()
    # The markets and forecasters that the user left out.
    left_out: Sequence[str] = ()
    skips_zero_prices: bool = False
    scores_only_due: bool = False
    # Whether the forecasts are themselves headed as prices.
    scores_a_market: bool = False
    has_picks: bool = False
    tag_marks: str = TAG_MARKS
    # Forecasts of a kind that cannot be scored, such as densities with no quantiles beside them.
    not_binary: int = 0
    # Forecasts on the rows that the user asked to leave out.
    filtered: int = 0
    # The empty cells of a wide sheet, which are counted but not kept, by the status they would have.
    blanks: Sequence[int] = (0,) * len(Status)
    # Set when 01/02/2026 could be either way round: the forecasts under the other reading.
    with_other_dates: ByKind | None = None
    margin_method: MarginMethod = "proportional"
    # The markets whose lists give a current price, which only open forecasts have.
    current_markets: Sequence[str] = ()

    @property
    def forecasts(self) -> Rows:
        """Every forecast of the input has a row here, as `ByKind.everything` describes."""
        return self.by_kind.everything

    @property
    def has_options(self) -> bool:
        return any(rows.options is not None for rows in self.by_kind.rows.values())

    @property
    def has_ranges(self) -> bool:
        return any(kind.key == "numeric" for kind in self.by_kind.rows)

    @property
    def has_option_rows(self) -> bool:
        """This is true if each option had a row of its own in the input."""
        return self.by_kind.option_rows is not None

    def narrowed(self, kind: QuestionKind) -> "Record":
        """Return the record with one kind's rows. Its `forecasts` stay whole, so every name and tag is still known."""
        other = self.with_other_dates
        other = other.narrowed(kind) if other and kind in other.rows else None
        return replace(self, by_kind=self.by_kind.narrowed(kind), with_other_dates=other)

    @property
    def given(self) -> int:
        """The input gave this many forecasts, with those that have no row."""
        return sum(map(len, self.by_kind.rows.values())) + self.not_binary + self.filtered + sum(self.blanks)

    @property
    def markets(self) -> list[str]:
        return list(dict.fromkeys([*self.forecasts.markets, *self.market_forecasters, *self.histories]))

    @property
    def forecasters(self) -> list[str]:
        """Everyone who made a forecast, without the markets."""
        people = self.forecasts.forecaster
        return [name for name in (people.texts if people else []) if name not in self.market_forecasters]
