"""Which column plays which role, and what the user says about that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from brierly.base.errors import BrierlyError, Choice, which_column
from brierly.base.phrases import quoted
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN, USER_ROLES
from brierly.reading.formats.table import Table


@dataclass(frozen=True)
class Roles:
    """The columns of each role. A role that is present with no columns is settled as absent."""

    columns: Mapping[str, Sequence[int]] = field(default_factory=dict)
    market_forecasters: Sequence[str] = ()
    open_choices: Sequence[Choice] = ()
    # The outcome that means yes, as the user or the header of the probabilities names it.
    yes: str | None = None

    @classmethod
    def only(cls, columns: Mapping[str, Sequence[int]]) -> "Roles":
        """Nothing is left to guess."""
        return cls({**columns, **{role: [] for role in USER_ROLES if role not in columns}})

    def one(self, role: str) -> int | None:
        return next(iter(self.columns.get(role, ())), None)

    def role_of(self, index: int) -> str | None:
        return next((role for role, columns in self.columns.items() if index in columns), None)


def with_options(table: Table, roles: Roles, options: ReadOptions) -> Roles:
    """What the user names replaces what a platform settled."""
    asked: dict[str, list[int]] = {role: [] for role in options.columns}
    markets = [] if "market" in asked else list(roles.market_forecasters)
    for role, given in options.columns.items():
        for name in dict.fromkeys(given):
            if (index := table.named(name)) is not None:
                asked[role] = list(dict.fromkeys([*asked[role], index]))
            elif role == "market" and name != NO_COLUMN:
                markets.append(name)
            elif name != NO_COLUMN:
                cause = f"No column is named {quoted(name)}."
                raise BrierlyError("unknown-column", cause, choices=[which_column(role, table.names)])
    for index in set(asked.get("outcome", ())) & set(asked.get("probability", ())):
        cause = f"{quoted(table.names[index])} cannot be both the probability and the outcome."
        raise BrierlyError("same-column", cause, "Choose another column for one of them.")
    named = {index for columns in asked.values() for index in columns}
    listed = {role: [index for index in found if index not in named] for role, found in table.settled.items()}
    known = {
        **{role: found for role, found in listed.items() if found or role == "market" or not table.settled[role]},
        **roles.columns,
    }
    return Roles(
        {**asked, **{role: found for role, found in known.items() if role not in asked}}, markets, yes=options.yes
    )
