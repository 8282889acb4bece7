"""Keep track of which columns have which roles while the open roles are being guessed."""

from collections.abc import Sequence

from brierly.base.errors import Choice, which_column
from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate, Rule, candidates
from brierly.reading.formats.table import Table


class Assignment:
    """The roles that have been given so far in one table.

    `given` holds the indexes of the columns in each role. `undecided` holds those that tied for a role: the user is
    asked about them in `open_choices`, and they get no other role.
    """

    def __init__(self, table: Table, settled: Roles, remarks: Remarks) -> None:
        self.table = table
        self.remarks = remarks
        self.columns = candidates(table)
        self.given = dict(settled.columns)
        self.yes = settled.yes
        self.undecided: set[int] = set()
        self.open_choices: list[Choice] = []

    def is_open(self, role: str) -> bool:
        """Return whether the role has neither been given to a column nor settled as absent."""
        return role not in self.given

    def free(self, rule: Rule | None = None) -> list[Candidate]:
        """Return the columns that have no role yet, from left to right, and only those that meet the rule if given."""
        taken = {index for indexes in self.given.values() for index in indexes} | self.undecided
        return [column for column in self.columns if column.index not in taken and (rule is None or rule(column))]

    def holder(self, role: str) -> Candidate | None:
        """Return the first column in this role."""
        indexes = self.given.get(role)
        return self.columns[indexes[0]] if indexes else None

    def assign(self, role: str, columns: Sequence[Candidate]) -> None:
        """Give the role to these columns. With no columns it stays open."""
        if columns:
            self.given[role] = [column.index for column in columns]

    def assign_best(self, role: str, rule: Rule) -> None:
        """Give the role, if it is open, to the free column that the rule rates highest, the leftmost of equals."""
        if self.is_open(role) and (columns := self.free(rule)):
            self.assign(role, [max(columns, key=rule)])

    def assign_or_ask(self, role: str, columns: Sequence[Candidate]) -> None:
        """Give the role to the column if there is only one, and ask the user if there are several."""
        if len(columns) > 1:
            self.undecided.update(column.index for column in columns)
            self.open_choices.append(which_column(role, [column.name for column in columns]))
        else:
            self.assign(role, columns)

    def point_out_guess(self, role: str, columns: Sequence[Candidate]) -> None:
        """Add a notice if a single column got the role with no support from its header."""
        if len(columns) == 1 and not columns[0].suggests(role):
            text = f"{quoted(columns[0].name)} was taken as the {role}, going by its values."
            self.remarks.notice(f"guessed-{role}", text)
