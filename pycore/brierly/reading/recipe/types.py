"""The types of a recipe. Columns are named by their headers, so that a recipe fits next month's files too.

Every field name and every literal value here is stored in users' files: add to them, and rename none.
"""

from dataclasses import dataclass, field
from typing import Literal

from brierly.model.options import Contents, DateOrder, MarginMethod
from brierly.model.roles import RANGE_ROLES
from brierly.reading.recipe.layout import Layout

VERSION = 1
# A table with a column for each option meets prices as if it had a row for each option, named in this column.
OPTION_KEY = "Option"
# Tables that are joined by the order of their rows get this column, which counts the rows of each file.
ROW_KEY = "Row number"

Platform = Literal["Fatebook", "Metaculus", "ForecastBench", "Kalshi", "Polymarket", "Manifold"]
# The files of these hold prices or answers.
MARKET_PLATFORMS = ("Kalshi", "Polymarket", "Manifold")
OutcomeSays = Literal["happened", "call-was-right", "pick-came-true", "winner"]
Numbering = Literal["from-0", "from-1", "from-minus-1", "letters"]
QuestionRule = Literal["by-name", "own-answers", "by-date"]
ComparedBy = Literal["day", "moment", "number"]


@dataclass(frozen=True, kw_only=True)
class Numbers:
    """A named column or set of columns in a role, with how its numbers are read if they are probabilities.

    `scale` says what a bare number is. With `fractional_odds`, 3/1 is three to one against. With `long_odds`, −999
    is American odds and not a code for a missing value. A `priced` set of options may hold a bookmaker's margin.
    """

    name: str
    role: str
    scale: str = "auto"
    fractional_odds: bool = False
    long_odds: bool = False
    priced: bool = False


@dataclass(frozen=True, kw_only=True)
class ColumnRecipe(Numbers):
    """One column in one role. `called` is its name in the report, where that is not its header.

    `own_outcome` names the column that holds the outcomes of this forecaster alone. With `small_percents`, the user
    has said that the numbers are percents though none was above 1. `level` is that of a column of quantiles, or for an
    end that of its range where a row gives none. Columns of ranges that are `called` alike are one forecaster's.
    """

    called: str | None = None
    date_order: DateOrder | None = None
    own_outcome: str | None = None
    small_percents: bool = False
    level: float | None = None

    @property
    def shown_name(self) -> str:
        return self.called or self.name


@dataclass(frozen=True, kw_only=True)
class SetRecipe(Numbers):
    """The columns that hold one forecaster's or one market's probability for each option."""

    columns: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class OptionsRecipe:
    """How each row holds a whole forecast over several options.

    With `names`, each set has a column for each option, in that order. Otherwise a set's cells hold lists, and the
    column `listed_in` may list the options. An outcome may name one of the `teams`, or a team in the `fixture`, and
    under a `numbering` it gives an option's place. An empty cell is 0%, unless `empty_is_not_offered`.
    """

    sets: tuple[SetRecipe, ...]
    names: tuple[str, ...] = ()
    listed_in: str | None = None
    teams: tuple[str, ...] = ()
    fixture: str | None = None
    numbering: Numbering | None = None
    empty_is_not_offered: bool = False

    def in_role(self, role: str) -> list[SetRecipe]:
        return [one for one in self.sets if one.role == role]


@dataclass(frozen=True, kw_only=True)
class OutcomeRecipe:
    """What outcomes mean.

    `says` and `yes_no_picks` belong to a table of forecasts, and tell how an outcome bears on a forecast. The other
    fields belong to the table that holds the outcomes. `yes` is a value or a test of an amount, from which the column
    `minus` is first taken. `means` pairs a value with what it stands for. With `goals`, two columns hold a match's
    score, and the columns in `teams` may name its winner; with `marks`, each column marks one option. With
    `amounts`, an outcome may be a number, and with `decimal_comma` 1,200 is then 1.2.
    """

    says: OutcomeSays = "happened"
    yes_no_picks: bool = False
    yes: str | None = None
    no: str | None = None
    minus: str | None = None
    others_no: bool = False
    means: tuple[tuple[str, str], ...] = ()
    goals: bool = False
    teams: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    amounts: bool = False
    decimal_comma: bool = False


@dataclass(frozen=True, kw_only=True)
class MadeColumn:
    """A column that is made from the file's name, the row's number, or the columns in `of`.

    A file's name loses `without_start` and `without_end`, and any date if it is `undated`. A price is made from bare
    numbers on this `scale`: the `middle` of a bid and an ask, unless a third column has a last price, or the
    `price-of-yes` from a price and a side. With `quotes_no`, the bid and the ask are those of no. The `low-end` and
    the `high-end` are those of a cell such as `200–400`.
    """

    name: str
    how: Literal[
        "file-name",
        "row-number",
        "joined",
        "filled-down",
        "before-brackets",
        "in-brackets",
        "told-apart",
        "either-way",
        "first-side",
        "second-side",
        "middle",
        "price-of-yes",
        "low-end",
        "high-end",
    ]
    of: tuple[str, ...] = ()
    between: str = " "
    without_start: str = ""
    without_end: str = ""
    undated: bool = False
    scale: Literal["fraction", "percent"] = "fraction"
    quotes_no: bool = False


@dataclass(frozen=True, kw_only=True)
class Melt:
    """How a sheet with a column for each question becomes a row for each filled cell.

    Every column of numbers is a question, except those that it `keeps`. `person` names each row's forecaster, and is
    made from the line numbers if the sheet lacks it. `key_row` is the label of a row that holds the answers.
    """

    keeps: tuple[str, ...] = ()
    person: str | None = None
    key_row: str | None = None


@dataclass(frozen=True, kw_only=True)
class RowFilter:
    """Keeps the rows whose cell in this column is one of the values, in any letter case."""

    column: str
    values: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class LeftOut:
    """A row that the user left out. The checksum of its cells keeps another row on that line from being lost."""

    line: int
    checksum: int


@dataclass(frozen=True, kw_only=True)
class TableRecipe:
    """How one table is read, or several that are alike. `files` are the names that they had.

    With `answers_in_header`, the questions are the headers over one row of answers. `ignores` names the columns that a
    platform or a typed list would give a role, and that the user took out of it. With `count_once`, whole copies
    of a row are left out, and so is one side of each match where both are listed. With a row for each quantile, the
    rows of one forecast agree in the columns of `forecast_key`. `decimal_comma` is for the columns of ranges.
    """

    files: tuple[str, ...] = ()
    holds: Contents = "forecasts"
    platform: Platform | None = None
    layout: Layout = field(default_factory=Layout)
    melt: Melt | None = None
    answers_in_header: bool = False
    made: tuple[MadeColumn, ...] = ()
    columns: tuple[ColumnRecipe, ...] = ()
    ignores: tuple[str, ...] = ()
    options: OptionsRecipe | None = None
    outcomes: OutcomeRecipe = field(default_factory=OutcomeRecipe)
    flip: bool = False
    count_once: bool = False
    forecast_key: tuple[str, ...] = ()
    decimal_comma: bool = False
    where: tuple[RowFilter, ...] = ()
    left_out: tuple[LeftOut, ...] = ()

    def in_role(self, role: str) -> list[ColumnRecipe]:
        return [column for column in self.columns if column.role == role]

    def column(self, role: str) -> ColumnRecipe | None:
        """Return the first column in this role."""
        return next((column for column in self.columns if column.role == role), None)

    @property
    def column_names(self) -> list[str]:
        """The names of all the columns that the recipe uses, whether they are the table's own, made or borrowed."""
        names = [name for one in self.columns for name in (one.name, one.own_outcome)]
        names += [self.outcomes.minus, *self.outcomes.teams, *(name for one in self.made for name in one.of)]
        names += self.forecast_key
        if options := self.options:
            names += [name for one in options.sets for name in one.columns]
            names += [options.listed_in, options.fixture, *options.teams]
        return list(dict.fromkeys(filter(None, [*names, *(one.column for one in self.where)])))

    @property
    def has_option_rows(self) -> bool:
        return self.options is None and self.column("option") is not None

    @property
    def range_columns(self) -> list[ColumnRecipe]:
        return [column for column in self.columns if column.role in RANGE_ROLES]

    @property
    def has_quantile_rows(self) -> bool:
        return [column.role for column in self.range_columns] == ["quantile"] and self.column("level") is not None

    @property
    def forecasters(self) -> list[str]:
        """The names of the columns, or sets of columns, that hold forecasts."""
        held = self.options.in_role("probability") if self.options else self.in_role("probability")
        return [one.name for one in held] or list(dict.fromkeys(one.called or "Range" for one in self.range_columns))


@dataclass(frozen=True, kw_only=True)
class KeyPair:
    """A column of the forecasts and one of the other table, whose values must agree.

    `dates` agree by their day, where that is plain from the cell alone. Compared `by` day or moment, they are read in
    each table's order of day and month, and a day may be `days_apart` from its partner. By number, 007 is 7.
    """

    own: str
    other: str
    dates: bool = False
    by: ComparedBy | None = None
    own_order: DateOrder | None = None
    other_order: DateOrder | None = None
    days_apart: int = 0


@dataclass(frozen=True, kw_only=True)
class Join:
    """How a table of forecasts meets one of answers or prices. Both are given by their place in the recipe, from 0.

    `borrows` names the other table's columns of labels that the forecasts use as their own, and `borrows_as` pairs
    such a column with another name that it has there. With `overrules_status`, an answer stands though the forecasts
    still mark its question as open.
    """

    forecasts: int
    other: int
    on: tuple[KeyPair, ...] = ()
    by_row_order: bool = False
    borrows: tuple[str, ...] = ()
    borrows_as: tuple[tuple[str, str], ...] = ()
    overrules_status: bool = False

    @property
    def borrowed(self) -> dict[str, str]:
        """The header of each column that is borrowed, by its name among the forecasts."""
        return {name: name for name in self.borrows} | {name: header for header, name in self.borrows_as}

    @property
    def pairs(self) -> tuple[KeyPair, ...]:
        return (KeyPair(own=ROW_KEY, other=ROW_KEY),) if self.by_row_order else self.on


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How some files are read, in full.

    `matches` pairs a question's name among the forecasts with its name in another file. `accepted` holds the codes
    of the doubts that the user has settled by keeping this reading. It is `provisional` if it was saved while a doubt
    about the reading was still open. `leave_out` names markets and forecasters, and `only_due` columns of deadlines.
    """

    tables: tuple[TableRecipe, ...]
    joins: tuple[Join, ...] = ()
    matches: tuple[tuple[str, str], ...] = ()
    questions: QuestionRule = "by-name"
    market_forecasters: tuple[str, ...] = ()
    flipped_markets: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()
    skip_zero_prices: bool = False
    only_due: tuple[str, ...] = ()
    ordered: bool = False
    mixed_units: bool = False
    margin: MarginMethod = "proportional"
    accepted: tuple[str, ...] = ()
    provisional: bool = False

    def joins_of(self, forecasts: int, *holding: Contents) -> list[Join]:
        """Return the joins of one table of forecasts to the tables that hold these things."""
        return [one for one in self.joins if one.forecasts == forecasts and self.tables[one.other].holds in holding]
