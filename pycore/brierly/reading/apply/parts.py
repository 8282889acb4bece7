"""What one table gives: typed values that know their file and line, and are not yet joined to another table's."""

from dataclasses import dataclass, field

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Amounts, Dates, Deadlines, Parallel, Status
from brierly.notation.outcome_words import Said

# The key, in a field's metadata, of what stands for a row that has no such value. Without it, that is NaN, −1 or False.
GAP = "gap"


@dataclass(frozen=True, eq=False, kw_only=True)
class Outcomes(Parallel):
    """What N rows say happened.

    `said` holds a `Said` for each row. It is UNREADABLE for a name, which only a forecast's pick or options can judge,
    and `label` holds that name. A row `is_refused` when its problem has been reported already. `header` and `remedy`
    are for the problem of a label that turns out to mean nothing. `amounts` is set where a row may hold a number.
    """

    said: Ints = field(metadata={GAP: Said.UNRESOLVED})
    label: Column
    is_refused: Bools
    line: Ints
    file: Column | None
    header: str
    remedy: str
    amounts: Amounts | None = None

    @property
    def has_open(self) -> bool:
        return bool((self.said == Said.UNRESOLVED).any())


@dataclass(frozen=True, eq=False, kw_only=True)
class Questions(Parallel):
    """What N rows say about their questions. A table of answers can supply any of this, except the `key`.

    Rows with one `key` are on one question. With no key, `number` ties the rows that were one row of the table.
    `marked` is the `Status` that a column of statuses gives. A `weight` is NaN where it is empty, and negative where it
    was refused. Each market's `prices` have the shape (N,), or (N, K) for K options.
    """

    key: Column | None = None
    number: Ints | None = None
    title: Column | None = None
    cluster: Column | None = None
    tags: Column | None = None
    resolved: Dates | None = None
    deadlines: Deadlines | None = None
    outcomes: Outcomes | None = None
    marked: Ints | None = field(default=None, metadata={GAP: Status.SCORED})
    weight: Floats | None = field(default=None, metadata={GAP: 1.0})
    prices: dict[str, Floats] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class OptionNames:
    """The options of N rows. `names` holds `width` cells for each row, and those past a row's last option are empty."""

    width: int
    names: Column

    def take(self, rows: Ints | Bools) -> "OptionNames":
        chosen = np.flatnonzero(rows) if rows.dtype == np.bool_ else rows
        return OptionNames(self.width, self.names.take((chosen[:, None] * self.width + np.arange(self.width)).ravel()))

    @property
    def is_named(self) -> Bools:
        """Which cells hold an option, in the shape (N, width)."""
        return ~self.names.blank.reshape(-1, self.width)

    @property
    def has_options(self) -> Bools:
        """Which rows have options. The others are yes/no forecasts."""
        return np.asarray(self.is_named.any(axis=1))

    def of_row(self, row: int, places: Ints) -> list[str]:
        return [self.names.at(row * self.width + place) for place in places.tolist()]


@dataclass(frozen=True, eq=False, kw_only=True)
class Entries(Parallel):
    """What N rows say about the forecasts that stand on them.

    A row `is_sound` unless its cells cannot be trusted to stand in their columns. `side` is 1 for a trade on yes, 0 on
    no, and −1 where it is not known. With a row for each option, `option` names it, and `forecast` numbers the rows
    of one forecast. With a whole forecast in each row, `options` names them, `offered` (N, K) marks those that count,
    and `teams` holds the two sides of a match. `labels` are the columns on which other tables are joined.
    """

    line: Ints
    file: Column | None
    is_sound: Bools
    forecaster: Column | None = None
    date: Dates | None = None
    withdrawn: Dates | None = None
    pick: Column | None = None
    side: Ints | None = None
    option: Column | None = None
    forecast: Ints | None = None
    options: OptionNames | None = None
    offered: Bools | None = None
    teams: dict[str, Column] = field(default_factory=dict)
    labels: dict[str, Column] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Quantiles(Parallel):
    """The quantiles of M forecasts. `values` and `levels` have the shape (M, K), and a value that is not given is NaN.

    A forecast `is_range` unless it is of another kind. The other fields (M,) are as in `Amounts`, for all its values.
    """

    values: Floats
    levels: Floats
    is_range: Bools
    is_date: Bools
    factor: Floats
    unit: Ints


@dataclass(frozen=True, eq=False, kw_only=True)
class Forecasts(Parallel):
    """M forecasts, whose `probability` has the shape (M,), or (M, K) for K options.

    Where a row holds several forecasts, `entry` is the row of each, and `forecaster` the name of its column. The first
    forecaster's come first, with one for every row. Otherwise there is one forecast for each row, in the same order.
    """

    probability: Floats
    status: Ints
    entry: Ints | None = None
    forecaster: Column | None = None
    # A forecast of a number has these, and NaN as its probability.
    quantiles: Quantiles | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Parts:
    """The typed values of one table. `questions` and `entries` have one item for each of its rows.

    `scales` says in words how each column's numbers were read. `headers` names the column in each role.
    """

    questions: Questions
    entries: Entries
    forecasts: Forecasts | None = None
    scales: dict[str, str] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.entries.line)
