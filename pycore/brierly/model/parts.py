"""The pieces that a record is made of: parallel arrays, statuses, dates and price histories."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, median
from brierly.model.column import Column

DAY = 86_400.0


class Status(IntEnum):
    """Where several apply to a forecast, the highest stands."""

    SCORED = 0
    MISSING = 1
    VOID = 2
    UNRESOLVED = 3
    INVALID = 4


@dataclass(frozen=True, eq=False)
class Parallel:
    """Arrays of one length. What the input lacks is None, and a missing number is NaN."""

    def take(self, rows: Ints | Bools) -> Self:
        if rows.dtype == np.bool_ and rows.all():
            return self
        return replace(self, **{one.name: _taken(getattr(self, one.name), rows) for one in fields(self)})


def _taken(part: Any, rows: Ints | Bools) -> Any:
    if isinstance(part, dict):
        return {name: _taken(values, rows) for name, values in part.items()}
    if isinstance(part, np.ndarray):
        return part[rows]
    return part.take(rows) if hasattr(part, "take") else part


@dataclass(frozen=True, eq=False)
class Dates(Parallel):
    """Seconds since 1970, NaN where unknown. A date with no time of day is midnight, with `whole_day` set."""

    seconds: Floats
    whole_day: Bools
    # Set where 01/02/2026 could be either way round: the seconds under the less likely order.
    other_seconds: Floats | None = None
    # Set where some times were written with a zone other than UTC: the seconds by which each one's clock is ahead.
    zone: Floats | None = None
    # Whether a whole day, as the end of something, is itself included.
    includes_its_day: bool = False

    @property
    def local_seconds(self) -> Floats:
        """These are the times as their own clocks showed them, which decide the calendar day."""
        return self.seconds if self.zone is None else self.seconds + np.nan_to_num(self.zone)

    def local_at(self, row: int) -> float:
        return float(self.seconds[row] + (0 if self.zone is None else np.nan_to_num(self.zone[row])))

    @property
    def usual_zone(self) -> float:
        """A chart has one calendar for all its rows, that of the median zone."""
        return 0.0 if self.zone is None else median(np.nan_to_num(self.zone)) or 0.0

    @property
    def last_moment(self) -> Floats:
        return self.seconds + self.whole_day * (DAY - 1e-3)

    def in_the_zones_of(self, other: "Dates") -> "Dates":
        """Return these dates with each whole day beginning at midnight in the zone of the other's row."""
        if other.zone is None:
            return self
        return replace(self, seconds=self.seconds - self.whole_day * np.nan_to_num(other.zone))


@dataclass(frozen=True, eq=False)
class Deadlines(Parallel):
    """When each question is due, in seconds since 1970 or NaN, and the column that says so."""

    seconds: Floats
    column: str
    # Whether that column also gives the dates of resolution, which then say nothing of how late it is.
    are_resolution_dates: bool


@dataclass(frozen=True, eq=False)
class Amounts(Parallel):
    """Numbers as cells gave them, or NaN. A date is in days since 1970.

    `factor` says by how much a number would be off if its `k` or its `%` had been left out, and is 1 with neither.
    `unit` is a code for the unit behind it, or 0.
    """

    value: Floats
    is_date: Bools
    factor: Floats
    unit: Ints

    @property
    def arrays(self) -> tuple[Any, ...]:
        return self.value, self.is_date, self.factor, self.unit


@dataclass(frozen=True, eq=False)
class History(Parallel):
    """One market's prices from a file of their own. `question` holds keys of the questions."""

    price: Floats
    question: Ints
    date: Dates
    # Where the questions have several options: the one that each price is for.
    option: Column | None = None
