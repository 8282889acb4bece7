"""Which reader a table needs, and the roles of its columns under that reading."""

from dataclasses import dataclass, replace

from brierly.base.remarks import Answer, Remarks
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN
from brierly.reading.apply.labels import side_by_side
from brierly.reading.apply.values import ValueReader
from brierly.reading.detect.options.finder import find_spread
from brierly.reading.detect.options.option_rows import find_a_grid, find_option_rows
from brierly.reading.detect.options.spread import Spread
from brierly.reading.detect.roles.finder import find_roles
from brierly.reading.detect.roles.known import Roles
from brierly.reading.formats.table import Table
from brierly.reading.source import Source

# Holds the columns of a spread that stand in no role, so that none is guessed for them.
_OF_THE_SPREAD = "spread"


@dataclass(frozen=True)
class Plan:
    table: Table
    roles: Roles
    spread: Spread | None = None

    @property
    def has_option_rows(self) -> bool:
        return self.spread is None and self.roles.one("option") is not None

    @property
    def is_yes_no(self) -> bool:
        return self.spread is None and not self.has_option_rows

    @property
    def roles_as_shown(self) -> Roles:
        """With every column of each set."""
        if (spread := self.spread) is None:
            return self.roles
        held = {
            "probability": [index for one in spread.forecasters for index in one.columns],
            "market": [index for one in spread.markets for index in one.columns],
            "outcome": spread.outcome,
            "option": [] if spread.listed_in is None else [spread.listed_in],
            "title": [*self.roles.columns.get("title", ()), *spread.sides],
            _OF_THE_SPREAD: [],
        }
        return replace(self.roles, columns={**self.roles.columns, **held})

    @property
    def set_names(self) -> dict[str, list[str]]:
        held = {"probability": self.spread.forecasters, "market": self.spread.markets} if self.spread else {}
        return {
            role: [one.name for one in sets]
            for role, sets in held.items()
            if len(sets) > 1 or (sets and role == "market")
        }

    def reader(self, source: Source, options: ReadOptions, remarks: Remarks) -> ValueReader:
        """The readers of options are not needed for the first score of anything else."""
        if self.spread is not None:
            from brierly.reading.detect.options.spread_reader import SpreadReader

            return SpreadReader(self.table, self.roles, options, remarks, self.spread)
        if self.has_option_rows:
            from brierly.reading.detect.options.option_row_reader import OptionRowReader

            return OptionRowReader(self.table, self.roles, options, remarks, source.logs_updates)
        return ValueReader(self.table, self.roles, options, remarks)


def plan_for(source: Source, settled: Roles, options: ReadOptions, remarks: Remarks) -> Plan:
    table = source.table
    if found := (source.spread, settled) if source.spread else find_spread(table, settled, options, remarks):
        return _of_a_spread(table, *found, remarks)
    if source.logs_updates:
        return Plan(table, settled)
    said = Remarks()
    roles = find_roles(table, settled, said)
    if found_rows := find_a_grid(table, settled, options) or find_option_rows(table, settled, roles, options):
        table, with_options = found_rows
        if not settled.columns.get("option"):
            answer = Answer("Score each row as yes or no", {"option": NO_COLUMN})
            remarks.notice("option-rows", "The rows of each question add up, so they were read as its options.", answer)
        return Plan(table, find_roles(table, with_options, remarks))
    remarks.notices += said.notices
    return Plan(table, roles)


def _of_a_spread(table: Table, spread: Spread, settled: Roles, remarks: Remarks) -> Plan:
    own, prices = ([one.columns[0] for one in sets] for sets in (spread.forecasters, spread.markets))
    rest = [
        *spread.outcome[1:],
        *spread.sides,
        *spread.picks,
        *(index for one in spread.sets for index in one.columns[1:]),
    ]
    rest += [] if spread.listed_in is None else [spread.listed_in]
    held = {"probability": own, "market": prices, "outcome": spread.outcome[:1], "pick": [], _OF_THE_SPREAD: rest}
    sets = {one.name.casefold() for one in spread.sets}
    markets = [name for name in settled.market_forecasters if name.casefold() not in sets]
    roles = find_roles(table, Roles({**settled.columns, **held, "option": []}, markets), remarks)
    roles = replace(roles, open_choices=settled.open_choices)
    if spread.sides and not roles.columns.keys() & {"question", "title"}:
        # The same two teams meet again, so their names tell the question only between forecasters.
        role = "question" if roles.one("forecaster") is not None else "title"
        roles = replace(roles, columns={**roles.columns, role: [len(table.names)]})
        home, away = spread.sides
        fixtures = side_by_side(table.column(home), table.column(away), " v ")
        table = table.with_columns({f"{table.names[home]} v {table.names[away]}": fixtures})
    return Plan(table, roles, spread)
