"""A table with all that is known of it before any guessing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.options import Contents, Repeats
from brierly.model.record import TAG_MARKS
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import MARKET_PLATFORMS, ColumnRecipe, MadeColumn, OptionsRecipe, Platform

TYPED_LIST = "typed list"


@dataclass(frozen=True)
class Source:
    """A table, and what its format, its platform or its caller says about it.

    `roles` holds the indexes of the columns whose roles are known. Where the source `is_described`, no other column has
    a role. `options` is set where each row is known to be a forecast over several options.
    """

    table: Table
    roles: Mapping[str, Sequence[int]] = field(default_factory=dict)
    is_described: bool = False
    options: OptionsRecipe | None = None
    # Set where the table was found to hold ranges before it met its outcomes, which may then all be 1 or 0.
    holds_ranges: bool = False
    # The columns on which it met other tables.
    joined_on: Sequence[str] = ()
    # Set where a platform has quantiles beside its probabilities, on rows of their own.
    range_columns: tuple[ColumnRecipe, ...] = ()
    market_forecasters: Sequence[str] = ()
    platform: Platform | None = None
    remarks: Remarks = field(default_factory=Remarks)
    repeats: Repeats = "all"
    # Forecasts on questions of a kind that cannot be scored, which are no rows of the table.
    not_binary: int = 0
    # The empty cells of a sheet with a column for each question, which are no rows of the table either.
    blanks: int = 0
    # Any of these parts one tag from the next.
    tag_marks: str = TAG_MARKS
    # The files that a platform made this from, where it takes several, with what each holds.
    made_of: Mapping[str, Contents] = field(default_factory=dict)
    # Whether each row changes one option of a forecast, and the others stand.
    logs_updates: bool = False
    # Columns that are shown nowhere, and read only as deadlines.
    deadlines: Mapping[str, Column] = field(default_factory=dict)
    # The columns of prices that were made from others, and stand in the table already.
    made: tuple[MadeColumn, ...] = ()

    @property
    def is_a_download(self) -> bool:
        """Whether it holds a market's own prices, or its list of markets."""
        return self.platform in MARKET_PLATFORMS


def source_of(table: Table) -> Source:
    """Return the table as a source. In a typed list, and in some rows with no header, places give the roles."""
    return Source(table, table.roles)
