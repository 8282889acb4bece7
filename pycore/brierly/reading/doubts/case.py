"""The facts that the tests for doubts look at."""

from dataclasses import dataclass
from functools import cached_property

from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate, candidates
from brierly.reading.formats.table import Table


@dataclass(frozen=True)
class Case:
    """One table with the roles that its columns were given, and the remarks to which any doubt is added."""

    table: Table
    roles: Roles
    options: ReadOptions
    remarks: Remarks
    # False for arrays, lists of forecasts and platforms, whose columns leave nothing to guess.
    is_guessed: bool

    @cached_property
    def columns(self) -> list[Candidate]:
        return candidates(self.table)

    @cached_property
    def spare(self) -> list[Candidate]:
        """The columns that hold something and have no role."""
        used = {index for columns in self.roles.columns.values() for index in columns}
        return [column for column in self.columns if column.index not in used and column.content.filled]

    def holders(self, role: str) -> list[Candidate]:
        """Return the columns in this role."""
        return [self.columns[index] for index in self.roles.columns.get(role, ())]

    def is_open(self, *roles: str) -> bool:
        """Return whether the user has left these roles to be guessed. Naming a column settles its doubts."""
        has_no_column_of_outcomes = bool(self.roles.own_outcomes or self.roles.columns.get("count"))
        if has_no_column_of_outcomes and not {"probability", "outcome", "question", "pick"}.isdisjoint(roles):
            return False
        if self.roles.columns.get("side") and "pick" in roles:
            return False
        return self.options.columns.keys().isdisjoint(roles)
