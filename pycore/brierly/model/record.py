"""Forecasts as they were read: one entry for each, scored or not."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np

from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.options import Repeats

UNNAMED = "(unnamed)"
DAY = 86_400.0


class Status(IntEnum):
    """Where several apply to a forecast, the highest stands."""

    SCORED = 0
    MISSING = 1
    VOID = 2
    UNRESOLVED = 3
    INVALID = 4


@dataclass(frozen=True, eq=False)
class Dates:
    """Seconds since 1970, NaN where unknown. A date with no time of day is midnight, with `whole_day` set."""

    seconds: Floats
    whole_day: Bools

    @property
    def last_moment(self) -> Floats:
        return self.seconds + self.whole_day * (DAY - 1e-3)

    def take(self, rows: Ints | Bools) -> "Dates":
        return Dates(self.seconds[rows], self.whole_day[rows])


@dataclass(frozen=True, eq=False, kw_only=True)
class Forecasts:
    """Parallel arrays with one entry a forecast. What the input lacks is None; a missing number is NaN."""

    probability: Floats
    outcome: Floats
    status: Ints
    line: Ints
    markets: dict[str, Floats] = field(default_factory=dict)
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

    def take(self, rows: Ints | Bools) -> "Forecasts":
        if rows.dtype == np.bool_ and rows.all():
            return self
        parts = {
            name: part[rows] if isinstance(part, np.ndarray) else part.take(rows)
            for name, part in vars(self).items()
            if isinstance(part, np.ndarray | Column | Dates)
        }
        markets = {name: prices[rows] for name, prices in self.markets.items()}
        return replace(self, markets=markets, **parts)  # type: ignore[arg-type]


@dataclass(frozen=True)
class ColumnReading:
    """What was made of one column, for "How your input was read"."""

    name: str
    role: str | None
    scale: str | None
    first_cells: Sequence[str]


@dataclass(frozen=True)
class Reading:
    form: str
    separator: str | None = None
    has_header: bool = False
    columns: Sequence[ColumnReading] = ()
    first_lines: Sequence[int] = ()
    sheets: Sequence[str] = ()
    sheet: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Record:
    """Everything that reading one input gave."""

    forecasts: Forecasts
    remarks: Remarks
    reading: Reading
    repeats: Repeats = "all"
    market_forecasters: Sequence[str] = ()
    flipped_markets: Sequence[str] = ()
    has_picks: bool = False
    # Forecasts of a kind that cannot be scored, such as those on a numeric question.
    not_binary: int = 0
    # Set when 01/02/2026 could be either way round: the forecasts under the other reading.
    with_other_dates: Forecasts | None = None

    @property
    def forecasters(self) -> list[str]:
        """Everyone who made a forecast, without the markets."""
        people = self.forecasts.forecaster
        return [name for name in (people.texts if people else []) if name not in self.market_forecasters]
