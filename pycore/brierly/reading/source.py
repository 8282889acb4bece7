"""A table that holds forecasts, with what is known of it before any guessing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from brierly.base.remarks import Remarks
from brierly.model.options import Kind, Repeats
from brierly.model.record import TAG_MARKS
from brierly.reading.detect.options.spread import Spread
from brierly.reading.detect.roles.known import Roles
from brierly.reading.formats.table import Table

# The tables of one input by the name of their sheet or file. Each is made when it is first asked for.
Sheets = Mapping[str, Callable[[], Table]]


@dataclass(frozen=True)
class Source:
    table: Table
    roles: Roles = field(default_factory=Roles)
    remarks: Remarks = field(default_factory=Remarks)
    repeats: Repeats = "all"
    not_binary: int = 0
    sheets: Sequence[str] = ()
    sheet: str | None = None
    # Any of these parts one tag from the next.
    tag_marks: str = TAG_MARKS
    # The sheets that a platform made this from, where it takes several, with what each holds.
    made_of: Mapping[str, Kind] = field(default_factory=dict)
    # The empty cells of a wide sheet, which are no rows of the table.
    blanks: int = 0
    # Set where it is known that each row is a forecast over several options.
    spread: Spread | None = None
    # Whether each row changes one option of a forecast, and the others stand.
    logs_updates: bool = False
