"""From a source to its record: rows, roles, values, the join, and then the doubts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from brierly.base import limits
from brierly.base.errors import BrierlyError, known_name, which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Notice, Remarks
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.model.parts import Status
from brierly.model.record import ColumnReading, Reading, Record, Rows
from brierly.reading.apply.outcomes import as_meant
from brierly.reading.apply.rows import wanted_rows, without_headings
from brierly.reading.detect.plans import plan_for
from brierly.reading.detect.roles.known import with_options
from brierly.reading.detect.wide import WIDE
from brierly.reading.doubts.case import Case
from brierly.reading.doubts.refusals import PLAIN_FORM, open_question, question_about_places
from brierly.reading.doubts.results import find_implausible, find_uncounted_outcomes
from brierly.reading.doubts.rivals import find_rivals
from brierly.reading.doubts.spare import find_explanations, find_market_forecaster
from brierly.reading.formats.table import Table
from brierly.reading.source import Source

_CELLS_SHOWN = 3


def read(source: Source, options: ReadOptions) -> Record:
    return with_flips(read_table(source, options)[0], options)


def with_flips(record: Record, options: ReadOptions) -> Record:
    flipped = [known_name(name, record.markets, "flip_market", "market") for name in options.flip_market]
    return replace(record, flipped_markets=flipped)


def read_table(
    source: Source, options: ReadOptions
) -> tuple[Record, Callable[[], tuple[Table, Ints | None, Column | None]]]:
    """Also gives the rows that were read, with which the record's forecasts start."""
    remarks, given = source.remarks.copy(), len(source.table.grid)
    if not given:
        only_others = (
            "All the forecasts are on numeric or date questions, which are not scored." if source.not_binary else ""
        )
        raise BrierlyError("no-forecasts", only_others or "There are no forecasts to read.", PLAIN_FORM)
    remarks.notices[:0] = [notice for notice in source.table.notices if not _is_answered(notice, options)]
    table = wanted_rows(source.table, options, remarks)
    left_out = given - len(table.grid)
    is_guessed = not source.roles.columns
    settled = with_options(table, source.roles, options)
    table = _with_meanings(table, settled.one("outcome"), options) if options.means else table
    plan = plan_for(replace(source, table=table), settled, options, remarks)
    roles = plan.roles
    if is_guessed and table.file is None:
        held = [*roles.columns.get("probability", ()), *roles.columns.get("outcome", ())]
        plan = replace(plan, table=without_headings(plan.table, held, remarks))
    table, case = plan.table, Case(plan.table, roles, options, remarks, is_guessed)
    source = replace(source, table=table, roles=plan.roles_as_shown)
    is_settled = not (plan.is_yes_no or roles.open_choices or roles.one("probability") is None)
    if question := question_about_places(case) if is_settled else open_question(case):
        question.reading = _describe(source, {})
        raise question
    if table.separator:
        limits.check_density(len(table.grid) * sum(map(len, roles.columns.values())), len(table.grid.starts))
    values = plan.reader(source, options, remarks)
    if len(people := values.forecaster_columns) > 1:
        noun = "columns" if plan.spread is None else "sets of columns"
        remarks.notice("forecaster-columns", f"Each of the {noun} {names(people)} was read as one forecaster.")
    parts, with_other_dates = values.read()
    by_kind = values.rows(parts, remarks)
    forecasts = by_kind.everything
    market_forecasters = _market_forecasters(forecasts, source)
    if plan.is_yes_no:
        _find_doubts(case, forecasts)
    elif is_guessed and case.is_open("market"):
        find_market_forecaster(case, forecasts)
    values.blanks[Status.MISSING] += source.blanks
    record = Record(
        by_kind=by_kind,
        with_other_dates=values.rows(with_other_dates, Remarks()) if with_other_dates else None,
        margin_method=options.margin,
        remarks=remarks,
        reading=replace(_describe(source, values.scales), sets=plan.set_names),
        repeats=source.repeats,
        market_forecasters=market_forecasters,
        has_picks=roles.one("pick") is not None or values.has_own_answers,
        not_binary=source.not_binary,
        tag_marks=source.tag_marks,
        filtered=left_out * len(people),
        blanks=values.blanks.tolist(),
    )
    return record, partial(values.as_read, by_kind)


def _with_meanings(table: Table, outcome: int | None, options: ReadOptions) -> Table:
    if outcome is None:
        cause = "To say what its values mean, name the column of outcomes."
        raise BrierlyError("no-outcome", cause, choices=[which_column("outcome", table.names)])
    return replace(table, made={**table.made, outcome: as_meant(table.column(outcome), options.means)})


def _is_answered(notice: Notice, options: ReadOptions) -> bool:
    """A doubt about some lines is settled once they are left out."""
    asked = [answer.options["skip_line"] for answer in notice.answers if "skip_line" in answer.options]
    return any(isinstance(lines, list) and set(lines) <= set(options.skip_line) for lines in asked)


def _find_doubts(case: Case, forecasts: Rows) -> None:
    """A platform and a PREDICTIONS.md file leave no doubt about sides and scales, but an array does."""
    has_outcomes = case.roles.one("outcome") is not None
    if case.is_guessed:
        find_rivals(case)
        find_explanations(case, forecasts)
    if case.is_guessed and has_outcomes:
        find_uncounted_outcomes(case, forecasts)
    if has_outcomes and (case.is_guessed or case.table.form in ("Python", "list", WIDE)):
        find_implausible(case, forecasts)


def _market_forecasters(forecasts: Rows, source: Source) -> list[str]:
    people, markets = forecasts.forecaster.texts if forecasts.forecaster else [], []
    for name in source.roles.market_forecasters:
        known = people if name.casefold() in map(str.casefold, people) else [*source.table.names, *people]
        markets.append(known_name(name, known, "market", "column or forecaster"))
    if markets and forecasts.question is None:
        cause = f"To meet the prices of {quoted(markets[0])}, each forecast needs its question."
        raise BrierlyError("no-question", cause, choices=[which_column("question", source.table.names)])
    return markets


def _describe(source: Source, scales: dict[int, str]) -> Reading:
    table = source.table
    columns = [
        ColumnReading(name, source.roles.role_of(index), scales.get(index), table.first_cells(index, _CELLS_SHOWN))
        for index, name in enumerate(table.names)
    ]
    return Reading(table.form, table.separator, table.has_header, columns, source.sheets, source.sheet, table.styles)
