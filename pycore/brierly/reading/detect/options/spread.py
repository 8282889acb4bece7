"""Where a table holds its forecasts, when each row is a whole one."""

from collections.abc import Sequence
from dataclasses import dataclass

from brierly.model.options import Scale
from brierly.notation.matches import is_a_draw


@dataclass(frozen=True)
class OptionSet:
    """One forecaster's or market's columns. A set of odds or prices `is_priced`, and may have a margin."""

    name: str
    columns: Sequence[int]
    scale: Scale = "auto"
    is_priced: bool = False


@dataclass(frozen=True)
class Spread:
    """With `options`, each set has a column for each of them. Otherwise its cells hold lists.

    `outcome` is the column that names what happened, or a column of yes and no for each option.
    `listed_in` is the column that lists the options, and `sides` are those that name the two teams of a match.
    """

    forecasters: Sequence[OptionSet]
    markets: Sequence[OptionSet] = ()
    outcome: Sequence[int] = ()
    options: Sequence[str] = ()
    listed_in: int | None = None
    sides: Sequence[int] = ()
    # The column that names both teams, as in "Elm v Oak", where they have no column each.
    fixture: int | None = None
    # Whether an outcome that is a number is known to count the options from 0.
    counts_from_zero: bool = False
    # Whether the two columns of the outcome hold the goals of the first side and of the second.
    has_goals: bool = False
    # Other columns that name an option, such as the forecaster's pick or last time's winner.
    picks: Sequence[int] = ()
    # Whether the outcome is the favourite on every row, under a header that could be that of a pick.
    may_be_picks: bool = False

    @property
    def is_match(self) -> bool:
        return len(self.options) == 3 and sum(map(is_a_draw, self.options)) == 1

    @property
    def sets(self) -> list[OptionSet]:
        return [*self.forecasters, *self.markets]
