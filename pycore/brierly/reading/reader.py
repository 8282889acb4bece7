"""From a source to its record: roles, then values, then the join."""

from dataclasses import replace

from brierly.base import limits
from brierly.base.errors import BrierlyError, Choice, known_name, which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.options import ReadOptions
from brierly.model.record import ColumnReading, Reading, Record, Rows
from brierly.reading.assemble import join
from brierly.reading.columns.header_words import VENUES
from brierly.reading.columns.outcomes import picks_never_match, which_means_yes
from brierly.reading.columns.role_finder import find_roles
from brierly.reading.columns.roles import with_options
from brierly.reading.columns.values import ValueReader
from brierly.reading.source import Source

PREVIEW_ROWS = 5
_PLAIN_FORM = "Put one forecast on each line: the probability, then the outcome, as in “70%, yes”."


class UnsettledColumns(BrierlyError):
    """The cells were read but their roles are open. `reading` lets a front end show them."""

    def __init__(self, code: str, cause: str, remedy: str, choices: list[Choice], reading: Reading) -> None:
        super().__init__(code, cause, remedy, choices=choices)
        self.reading = reading


def read(source: Source, options: ReadOptions) -> Record:
    table, remarks = source.table, source.remarks.copy()
    if not len(table.grid):
        only_others = "None of the forecasts is on a yes/no question." if source.not_binary else ""
        raise BrierlyError("no-forecasts", only_others or "There are no forecasts to read.", _PLAIN_FORM)
    remarks.notices[:0] = table.notices
    roles = find_roles(table, with_options(table, source.roles, options), remarks)
    source = replace(source, roles=roles)
    _require_settled_roles(source, options)
    if table.separator:
        limits.check_density(len(table.grid) * sum(map(len, roles.columns.values())), len(table.grid.starts))
    if len(columns := roles.columns["probability"]) > 1:
        people = names([table.names[index] for index in columns])
        remarks.notice("forecaster-columns", f"Each of the columns {people} was read as one forecaster.")
    values = ValueReader(table, roles, options, remarks)
    parts, with_other_dates = values.read()
    forecasts = join(parts)
    market_forecasters = _market_forecasters(forecasts, source, remarks)
    markets = [*forecasts.markets, *market_forecasters]
    return Record(
        forecasts=forecasts,
        with_other_dates=join(with_other_dates) if with_other_dates else None,
        remarks=remarks,
        reading=_describe(source, values.scales),
        repeats=source.repeats,
        market_forecasters=market_forecasters,
        flipped_markets=[known_name(name, markets, "flip_market", "market") for name in options.flip_market],
        has_picks=roles.one("pick") is not None,
        not_binary=source.not_binary,
        tag_marks=source.tag_marks,
    )


def _require_settled_roles(source: Source, options: ReadOptions) -> None:
    table, roles = source.table, source.roles
    choices = sorted(roles.open_choices, key=lambda choice: choice.option != "probability")
    asked = {choice.option for choice in choices}
    outcome = roles.one("outcome")
    pick = roles.one("pick")
    if outcome is not None and options.yes is None:
        outcomes = table.column(outcome)
        if pick is None or picks_never_match(outcomes, table.column(pick)):
            choices += filter(None, [which_means_yes(outcomes, table.names[outcome])])
    lacking = [role for role in ("probability", "outcome") if role not in asked and roles.one(role) is None]
    if lacking:
        free = [
            name for index, name in enumerate(table.names) if roles.role_of(index) not in ("probability", "outcome")
        ]
        choices += [which_column(role, free) for role in lacking if free and len(table.names) > 1]
        cause = f"No column holds the {' or the '.join(lacking)} of each forecast."
        raise UnsettledColumns(f"no-{lacking[-1]}", cause, _PLAIN_FORM, choices, _describe(source, {}))
    if choices:
        cause = "The input can be read in more than one way."
        raise UnsettledColumns("ambiguous", cause, "", choices, _describe(source, {}))


def _market_forecasters(forecasts: Rows, source: Source, remarks: Remarks) -> list[str]:
    people, markets = forecasts.forecaster.texts if forecasts.forecaster else [], []
    for name in source.roles.market_forecasters:
        known = people if name.casefold() in map(str.casefold, people) else [*source.table.names, *people]
        markets.append(known_name(name, known, "market", "column or forecaster"))
    if markets and forecasts.question is None:
        cause = f"To meet the prices of {quoted(markets[0])}, each forecast needs its question."
        raise BrierlyError("no-question", cause, choices=[which_column("question", source.table.names)])
    likely = [name for name in people if name.casefold() in VENUES | {"market"}]
    if likely and not markets and len(people) > len(likely) and forecasts.question is not None:
        text = f"{quoted(likely[0])} was scored as a forecaster."
        remarks.notice("market-forecaster", text, Answer("Treat it as a market", {"market": likely[0]}))
    return markets


def _describe(source: Source, scales: dict[int, str]) -> Reading:
    table = source.table
    columns = [
        ColumnReading(name, source.roles.role_of(index), scales.get(index), table.first_cells(index, PREVIEW_ROWS))
        for index, name in enumerate(table.names)
    ]
    first_lines = table.grid.lines[:PREVIEW_ROWS].tolist()
    return Reading(table.form, table.separator, table.has_header, columns, first_lines, source.sheets, source.sheet)
