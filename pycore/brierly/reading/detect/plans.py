"""The roles of one table's columns, read as yes/no forecasts, as ranges, or in one of the two forms of options."""

from dataclasses import dataclass, replace

from brierly.base.remarks import Answer, Remarks
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN, RANGE_ROLES
from brierly.reading.apply.labels import with_made_columns
from brierly.reading.apply.outcomes import compared_with
from brierly.reading.detect.options.option_rows import find_a_grid, find_option_rows
from brierly.reading.detect.options.whole_rows import WholeRows
from brierly.reading.detect.roles.finder import find_roles
from brierly.reading.detect.roles.known import RESERVED, Roles
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import MadeColumn
from brierly.reading.source import Source
from brierly.reading.vocabulary.range_signs import may_head_ranges


@dataclass(frozen=True)
class Plan:
    """The roles of a table's columns, of which some may have been `made`.

    With `whole_rows`, each row is a forecast over several options, and every column of a set has the set's role.
    """

    table: Table
    roles: Roles
    whole_rows: WholeRows | None = None
    made: tuple[MadeColumn, ...] = ()
    holds_ranges: bool = False
    # As in a `TableRecipe`.
    forecast_key: tuple[str, ...] = ()

    @property
    def has_option_rows(self) -> bool:
        return self.whole_rows is None and self.roles.one("option") is not None

    @property
    def is_yes_no(self) -> bool:
        return self.whole_rows is None and not self.has_option_rows and not self.holds_ranges

    @property
    def forecaster_count(self) -> int:
        """How many columns, or sets of columns, hold forecasts."""
        if self.whole_rows:
            return len(self.whole_rows.recipe.in_role("probability"))
        if self.holds_ranges:
            from brierly.reading.detect.ranges.columns import owners_of_ranges  # Not needed for other tables.

            return len(owners_of_ranges(self.table, self.roles))
        return len(self.roles.columns.get("probability", ()))


def plan_for(source: Source, known: Roles, options: ReadOptions, remarks: Remarks) -> Plan:
    """Return the likeliest roles of the columns, given those that are known."""
    table = source.table
    if source.range_columns and (index := known.one("outcome")) is not None:
        # The outcomes of a platform's ranges say nothing of what means yes on its other rows.
        is_range, blanks = ~table.cells(source.range_columns[0].name).blank, Column.of_one("", len(table.grid))
        table = table.with_column_replaced(index, table.column(index).filled_from(blanks, is_range))
    if source.options is not None:
        outcome = [table.names[index] for index in known.columns.get("outcome", ())]
        return _of_whole_rows(table, WholeRows(source.options, outcome), known, remarks)
    if source.platform is None and (ranges := plan_for_ranges(table, known, options, remarks, source.holds_ranges)):
        return ranges
    if not table.is_plain_form or "probability" in options.columns:
        from brierly.reading.detect.options.finder import find_whole_rows  # Not needed for the plain form.

        if found := find_whole_rows(table, known, options, remarks):
            return _of_whole_rows(table, *found, remarks)
    if source.logs_updates:
        return Plan(table, known)
    if compared_with(options.yes, table):
        return Plan(table, find_roles(table, known, remarks))
    said = Remarks()
    roles = find_roles(table, known, said)
    if rows := find_a_grid(table, known, options) or find_option_rows(table, known, roles, options):
        if not known.columns.get("option"):
            answer = Answer("Score each row as yes or no", {"option": NO_COLUMN})
            remarks.notice("option-rows", "The rows of each question add up, so they were read as its options.", answer)
        return Plan(rows.table, find_roles(rows.table, rows.roles, remarks), made=rows.made)
    remarks.notices += said.notices
    return Plan(table, roles)


def plan_for_ranges(
    table: Table, known: Roles, options: ReadOptions, remarks: Remarks, is_certain: bool = False
) -> Plan | None:
    """Return the plan of a table that holds ranges, or None."""
    is_named = any(known.columns.get(role) for role in RANGE_ROLES)
    if not is_named and not (table.has_header and may_head_ranges(table.names)):
        return None
    from brierly.reading.detect.ranges.finder import find_ranges  # Not needed for other tables.

    if (found := find_ranges(table, known, options, remarks, is_certain)) is None:
        return None
    return Plan(found.table, found.roles, made=found.made, holds_ranges=True, forecast_key=found.forecast_key)


def _of_whole_rows(table: Table, found: WholeRows, known: Roles, remarks: Remarks) -> Plan:
    recipe, places = found.recipe, table.places
    own, prices = (recipe.in_role(role) for role in ("probability", "market"))
    others = [*found.set_columns, *found.outcome, *recipe.teams, *found.picks, *filter(None, [recipe.listed_in])]
    # The first column stands for each set, so that a set counts as one forecaster while the other roles are found.
    firsts = {
        "probability": [places[one.columns[0]] for one in own],
        "market": [places[one.columns[0]] for one in prices],
        "outcome": [places[name] for name in found.outcome[:1]],
        "pick": [],
        RESERVED: [*known.columns.get(RESERVED, ()), *(places[name] for name in others)],
        "option": [],
    }
    set_names = {one.name.casefold() for one in recipe.sets}
    markets = [name for name in known.market_forecasters if name.casefold() not in set_names]
    roles = find_roles(table, Roles({**known.columns, **firsts}, markets), remarks)
    columns = {
        **roles.columns,
        "probability": [places[name] for one in own for name in one.columns],
        "market": [places[name] for one in prices for name in one.columns],
        "outcome": [places[name] for name in found.outcome],
        "option": [places[name] for name in filter(None, [recipe.listed_in])],
    }
    made: tuple[MadeColumn, ...] = ()
    if recipe.teams and not roles.columns.keys() & {"question", "title"}:
        made = (
            MadeColumn(name=table.unused_name(" v ".join(recipe.teams)), how="joined", of=recipe.teams, between=" v "),
        )
        # The same two teams meet again, so their names tell the question only between forecasters.
        columns["question" if roles.one("forecaster") is not None else "title"] = [len(table.names)]
    roles = replace(roles, columns=columns, open_choices=known.open_choices)
    return Plan(with_made_columns(table, made), roles, found, made)
