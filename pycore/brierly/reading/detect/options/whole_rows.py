"""What detection has found out about a table in which each row is a whole forecast over several options."""

from collections.abc import Sequence
from dataclasses import dataclass

from brierly.notation.matches import is_a_draw
from brierly.reading.recipe.types import OptionsRecipe


@dataclass(frozen=True)
class WholeRows:
    """The columns of the options, and those of the outcome. All are given by name.

    `outcome` is the column that names what happened, two columns with the goals of the first side and of the second,
    or a column of marks for each option. `picks` are other columns that name an option, such as last time's winner.
    The outcome `may_be_picks` when it is the favourite on every row, under a header that could be that of a pick.
    """

    recipe: OptionsRecipe
    outcome: Sequence[str] = ()
    has_goals: bool = False
    picks: Sequence[str] = ()
    may_be_picks: bool = False

    @property
    def is_match(self) -> bool:
        """Whether the options are two sides and a draw."""
        return len(self.recipe.names) == 3 and sum(map(is_a_draw, self.recipe.names)) == 1

    @property
    def set_columns(self) -> list[str]:
        """The names of the columns of every forecaster and market."""
        return [name for one in self.recipe.sets for name in one.columns]

    @property
    def holds_only_odds(self) -> bool:
        return all(one.priced for one in self.recipe.sets)
