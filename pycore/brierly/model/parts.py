"""What any input gives: questions, and the forecasts and prices that point at them."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints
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
        return {name: values[rows] for name, values in part.items()}
    return (
        part[rows]
        if isinstance(part, np.ndarray)
        else part
        if part is None or isinstance(part, bool)
        else part.take(rows)
    )


@dataclass(frozen=True, eq=False)
class Dates(Parallel):
    """Seconds since 1970, NaN where unknown. A date with no time of day is midnight, with `whole_day` set."""

    seconds: Floats
    whole_day: Bools

    @property
    def last_moment(self) -> Floats:
        return self.seconds + self.whole_day * (DAY - 1e-3)


@dataclass(frozen=True, eq=False, kw_only=True)
class Questions(Parallel):
    """An entry for each place that states a question. Entries with one `key` are one question."""

    outcome: Floats
    status: Ints
    key: Ints | None = None
    title: Column | None = None
    cluster: Ints | None = None
    tags: Column | None = None
    resolved: Dates | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Forecasts(Parallel):
    """`question` is each forecast's entry in the questions; None when the two are in step.

    `file` is set where there are several files.
    """

    probability: Floats
    status: Ints
    line: Ints
    file: Column | None = None
    question: Ints | None = None
    forecaster: Column | None = None
    weight: Floats | None = None
    date: Dates | None = None
    withdrawn: Dates | None = None


@dataclass(frozen=True, eq=False)
class History(Parallel):
    """One market's prices from a file of their own. `question` holds keys of the questions."""

    price: Floats
    question: Ints
    date: Dates
    # Where the questions have several options: the one that each price is for.
    option: Column | None = None


@dataclass(frozen=True, eq=False)
class Parts:
    """`prices` holds each market's price for each entry of the questions."""

    questions: Questions
    forecasts: Forecasts
    prices: dict[str, Floats]
