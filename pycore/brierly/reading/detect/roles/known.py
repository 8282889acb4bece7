"""Collect what the user and the source say about the role of each column, before any guessing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from brierly.base.errors import BrierlyError, Choice, which_column
from brierly.base.phrases import quoted
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN, USER_ROLES
from brierly.reading.formats.table import Table
from brierly.reading.source import Source

# Columns under this name in place of a role are taken already, so that no role is guessed for them.
RESERVED = "reserved"


@dataclass(frozen=True)
class Roles:
    """The indexes of the columns in each role. A role that is present with no columns is settled as absent.

    `yes` is the outcome that means yes, as the user or the header of the probabilities names it. `own_outcomes` gives
    the column of outcomes for each column of probabilities that has its own.
    """

    columns: Mapping[str, Sequence[int]] = field(default_factory=dict)
    market_forecasters: Sequence[str] = ()
    open_choices: Sequence[Choice] = ()
    yes: str | None = None
    own_outcomes: Mapping[int, int] = field(default_factory=dict)

    def one(self, role: str) -> int | None:
        """Return the index of the first column in this role."""
        return next(iter(self.columns.get(role, ())), None)

    def role_of(self, index: int) -> str | None:
        return next((role for role, indexes in self.columns.items() if index in indexes and role != RESERVED), None)


def known_roles(source: Source, options: ReadOptions) -> Roles:
    """Return the roles that the user names, and then those that the source gives."""
    table = source.table
    named, markets = _named_by_the_user(table, options)
    if "market" not in named:
        markets = list(source.market_forecasters)
    own_outcomes = _own_outcomes(table, options.own_outcome)
    named |= _implied_roles(named, own_outcomes, table)
    given = _given_by_the_source(source, taken={index for indexes in named.values() for index in indexes})
    columns = {**named, **{role: indexes for role, indexes in given.items() if role not in named}}
    columns[RESERVED] = [*given.get(RESERVED, ()), *own_outcomes.values()]
    return Roles(columns, markets, yes=options.yes, own_outcomes=own_outcomes)


def _given_by_the_source(source: Source, taken: set[int]) -> dict[str, Sequence[int]]:
    """Return the roles that the source gives. `taken` holds the columns to which the user has given a role."""
    if source.is_described:
        absent: dict[str, Sequence[int]] = {role: [] for role in USER_ROLES if role not in source.roles}
        return {**source.roles, **absent}
    given: dict[str, Sequence[int]] = {}
    for role, indexes in source.roles.items():
        kept = [index for index in indexes if index not in taken]
        # A role that has lost its columns to another is open again, except the market, which is then absent.
        has_lost_its_columns = bool(indexes) and not kept
        if role == "market" or not has_lost_its_columns:
            given[role] = kept
    return given


def _named_by_the_user(table: Table, options: ReadOptions) -> tuple[dict[str, list[int]], list[str]]:
    """Return the columns that the user names for each role, and the named markets that are no column.

    Those markets must be forecasters, or sets of columns.
    """
    named: dict[str, list[int]] = {role: [] for role in options.columns}
    markets = []
    for role, names in options.columns.items():
        for name in dict.fromkeys(names):
            if (index := table.named(name)) is not None:
                named[role] = list(dict.fromkeys([*named[role], index]))
            elif role == "market" and name != NO_COLUMN:
                markets.append(name)
            elif name != NO_COLUMN:
                raise unknown_column(name, role, table.names)
    for index in set(named.get("outcome", ())) & set(named.get("probability", ())):
        cause = f"{quoted(table.names[index])} cannot be both the probability and the outcome."
        raise BrierlyError("same-column", cause, "Choose another column for one of them.")
    return named, markets


def unknown_column(name: str, role: str, names: Sequence[str]) -> BrierlyError:
    return BrierlyError("unknown-column", f"No column is named {quoted(name)}.", choices=[which_column(role, names)])


def _own_outcomes(table: Table, pairs: Sequence[str]) -> dict[int, int]:
    """Return the column of outcomes for each forecaster's column, from pairs written as `forecaster=outcome`."""
    found = {}
    for pair in pairs:
        indexes = _two_columns_named_by(pair, table)
        if indexes is None or indexes[0] == indexes[1]:
            remedy = "Write a forecaster’s column, an equals sign and the column of its outcomes."
            raise BrierlyError("unknown-column", f"{quoted(pair)} does not name two columns.", remedy)
        forecaster, outcome = indexes
        found[forecaster] = outcome
    return found


def _two_columns_named_by(pair: str, table: Table) -> tuple[int, int] | None:
    """Return the columns on both sides of an equals sign. Each sign is tried, since a header may hold one too."""
    for position, character in enumerate(pair):
        if character == "=":
            left, right = table.named(pair[:position]), table.named(pair[position + 1 :])
            if left is not None and right is not None:
                return left, right
    return None


def _implied_roles(
    named: Mapping[str, list[int]], own_outcomes: Mapping[int, int], table: Table
) -> dict[str, list[int]]:
    """Return the roles that follow from those the user named.

    Neither a tally nor forecasters with their own outcomes have one column of outcomes, and a trade has no pick.
    """
    implied: dict[str, list[int]] = {}
    if own_outcomes:
        implied = {
            "probability": list(own_outcomes),
            "outcome": [],
            "option": [],
            "forecaster": [],
            "count": [],
            "hits": [],
        }
    elif named.get("count") or named.get("hits"):
        for role in ("count", "hits"):
            if not named.get(role):
                cause = "A tally needs both how many forecasts there were and how many came true."
                raise BrierlyError("no-outcome", cause, choices=[which_column(role, table.names)])
        implied = {"outcome": [], "option": [], "pick": [], "question": []}
    if named.get("side"):
        implied |= {"pick": [], "option": []}
    return implied
