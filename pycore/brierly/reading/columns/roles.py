"""Which column plays which role, and what the user says about that."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import quoted
from brierly.model.options import NO_COLUMN, ReadOptions, Repeats
from brierly.reading.layout.table import Table

SINGLE_ROLES = ("outcome", "forecaster", "question", "date", "resolution_date", "pick", "cluster", "weight", "group")
ROLES = ("probability", "market", *SINGLE_ROLES)


@dataclass
class Roles:
    """The columns of each role. A role that is present with no columns is settled as absent.

    Two roles are for adapters only: `title` labels a question that has an id, and `withdrawn` ends a forecast.
    """

    columns: dict[str, list[int]] = field(default_factory=dict)
    market_forecasters: list[str] = field(default_factory=list)
    repeats: Repeats = "all"
    open_choices: list[Choice] = field(default_factory=list)

    def one(self, role: str) -> int | None:
        return next(iter(self.columns.get(role, ())), None)

    def role_of(self, index: int) -> str | None:
        return next((role for role, columns in self.columns.items() if index in columns), None)


def apply_options(table: Table, roles: Roles, options: ReadOptions) -> None:
    """What the user names replaces what an adapter found."""
    asked: dict[str, list[int]] = {}
    for role in ROLES:
        given: str | Sequence[str] | None = getattr(options, role)
        if not given:
            continue
        asked[role] = []
        if role == "market":
            roles.market_forecasters = []
        for name in dict.fromkeys([given] if isinstance(given, str) else given):
            index = _named_column(table, name)
            if index is not None:
                asked[role] += [index] * (index not in asked[role])
            elif role == "market" and name != NO_COLUMN:
                roles.market_forecasters.append(name)
            elif name != NO_COLUMN:
                cause = f"No column is named {quoted(name)}."
                raise BrierlyError("unknown-column", cause, choices=[which_column(role, table.names)])
    for index in set(asked.get("outcome", ())) & set(asked.get("probability", ())):
        cause = f"{quoted(table.names[index])} cannot be both the probability and the outcome."
        raise BrierlyError("same-column", cause, "Choose another column for one of them.")
    roles.columns = asked | {role: columns for role, columns in roles.columns.items() if role not in asked}


def which_column(role: str, candidates: Sequence[str]) -> Choice:
    return Choice(role, f"Which column is the {role.replace('_', ' ')}?", candidates)


def _named_column(table: Table, name: str) -> int | None:
    index = table.find(name)
    if index is None and name.isascii() and name.isdigit() and len(name) < 5 and 1 <= int(name) <= len(table.names):
        return int(name) - 1
    return index
