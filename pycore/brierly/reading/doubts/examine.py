"""When the doubts are raised: of a plan before it is applied, and of the record that it gave."""

from dataclasses import replace

import numpy as np

from brierly.base.remarks import Remarks
from brierly.kinds.yes_no import YES_NO
from brierly.model.parts import Status
from brierly.model.record import ColumnReading, Reading, Record, Rows
from brierly.reading.apply.melt import WIDE
from brierly.reading.applying import take_in_by_table
from brierly.reading.describe import CELLS_SHOWN, Opened
from brierly.reading.detect.forecasts import Planned
from brierly.reading.detect.plans import Plan
from brierly.reading.detect.proposal import Proposal
from brierly.reading.doubts.case import Case
from brierly.reading.doubts.open_roles import open_question, question_about_places
from brierly.reading.doubts.relations import find_relations
from brierly.reading.doubts.results import (
    find_flag_for_an_outcome,
    find_implausible,
    find_right_or_wrong,
    find_uncounted_outcomes,
    find_unreadable_outcomes,
)
from brierly.reading.doubts.rivals import find_rivals
from brierly.reading.doubts.side_roles import find_weak_side_roles
from brierly.reading.doubts.spare import find_explanations, find_market_forecaster

# The columns of these are known, but not their sides and scales, as those of a platform or a PREDICTIONS.md file are.
_FORMS_THAT_MAY_BE_IMPLAUSIBLE = ("Python", "list", WIDE)
_MIN_SHARE_OF_PROBABILITIES = 0.5


def examine_plan(planned: Planned, opened: Opened) -> None:
    """Refuse a plan that leaves a role open, and raise the doubts about what its outcomes stand for."""
    plan, case = planned.plan, _case_of(planned, planned.remarks)
    if plan.holds_ranges:
        _examine_ranges(planned, case, opened)
        return
    has_options = not (plan.is_yes_no or plan.roles.open_choices or plan.roles.one("probability") is None)
    if question := question_about_places(case) if has_options else open_question(case, plan.is_yes_no):
        question.reading = _as_planned(planned, opened)
        raise question
    if plan.whole_rows is not None and len(plan.whole_rows.outcome) == 1 and not planned.options.means:
        from brierly.reading.doubts.winners import WinnerDoubts  # Not needed for the first score of a list.

        is_known = "outcome" in planned.source.roles and not planned.source.is_described
        WinnerDoubts(plan.table, plan.whole_rows, planned.writer, is_known, planned.remarks).raise_them()
    option, outcome = plan.roles.one("option"), plan.roles.one("outcome")
    if plan.has_option_rows and option is not None and outcome is not None and not planned.source.logs_updates:
        from brierly.reading.doubts.short_winners import ask_about_short_winners  # Not needed for yes/no forecasts.

        if case.columns[outcome].content.is_text and not case.columns[outcome].content.is_only_outcomes:
            ask_about_short_winners(plan.table.column(outcome), plan.table.column(option).texts, planned.remarks)


def _examine_ranges(planned: Planned, case: Case, opened: Opened) -> None:
    from brierly.reading.doubts import ranges  # Not needed for other tables.

    question, is_joined = ranges.question_about_ranges(case), planned.plan.roles.one("outcome") in planned.homes
    if question is None and is_joined:
        question = ranges.question_about_the_target_date(case, planned.source.joined_on)
    if question:
        question.reading = _as_planned(planned, opened)
        raise question
    if is_joined:
        ranges.find_other_targets(case)


def examine_record(record: Record, proposal: Proposal) -> None:
    """Add the second readings that the record gives reason for to its remarks."""
    said = []
    for place, planned in proposal.plans.items():
        recipe, remarks = proposal.recipe.tables[place], Remarks()
        rows = record.by_kind.rows.get(YES_NO)
        if len(proposal.plans) > 1 and rows is not None and rows.file is not None:
            rows = rows.take(rows.file.where(set(recipe.files).__contains__))
        case = _case_of(planned, remarks)
        if planned.plan.is_yes_no and rows is not None and len(rows):
            _examine_rows(case, rows)
        if not planned.plan.is_yes_no and not planned.plan.holds_ranges:
            from brierly.reading.doubts.options import find_doubtful_options  # Not needed for yes/no forecasts.

            find_doubtful_options(case, planned, record, recipe.files if len(proposal.plans) > 1 else ())
        if case.is_guessed and case.table.has_header:
            if not planned.plan.holds_ranges:
                _examine_the_shape_of_a_log(case, planned.plan, record.forecasts)
            find_weak_side_roles(case, record.forecasts)
        said.append((recipe, remarks))
    take_in_by_table(said, record.remarks)
    for planned in proposal.plans.values():
        case = _case_of(planned, record.remarks)
        if case.is_guessed and case.holders("forecaster") and case.is_open("market"):
            find_market_forecaster(case, record.forecasts)
            break


def _examine_the_shape_of_a_log(case: Case, plan: Plan, forecasts: Rows) -> None:
    """Ask about prices that change sides, and about matches that have several rows."""
    could_have_sides = plan.is_yes_no and bool(case.spare or case.holders("side") or case.holders("pick"))
    if could_have_sides and case.holders("market") and case.holders("probability") and case.is_guess("market"):
        from brierly.reading.doubts.trades import find_prices_of_the_side_bought  # Not needed without a market.

        find_prices_of_the_side_bought(case)
    has_no_question = forecasts.question is None and case.is_guess("question") and not plan.has_option_rows
    if has_no_question and case.holders("outcome") and sum(column.content.is_text for column in case.columns) > 1:
        from brierly.reading.doubts.fixtures import find_repeated_matches  # Not needed without two columns of names.

        find_repeated_matches(case)


def _examine_rows(case: Case, rows: Rows) -> None:
    has_outcomes = case.roles.one("outcome") is not None
    has_more_than_yes_and_no = has_outcomes and not case.holders("outcome")[0].content.is_only_outcomes
    if (
        has_outcomes
        and case.could_be_paired_otherwise
        and (case.spare or case.holders("pick") or has_more_than_yes_and_no)
    ):
        from brierly.reading.doubts.other_readings import find_other_readings  # Not needed for a plain table.

        find_other_readings(case, rows)
    if case.is_guessed and 2 * np.count_nonzero(rows.status == Status.INVALID) > len(rows):
        if case.holders("probability")[0].content.probabilities < _MIN_SHARE_OF_PROBABILITIES:
            return  # No answer about another role could lead to a score.
        if has_outcomes and case.table.has_header:
            find_unreadable_outcomes(case)
    if has_outcomes:
        find_right_or_wrong(case, rows)
    if case.is_guessed:
        find_relations(case)
        find_rivals(case)
        find_explanations(case, rows)
    if case.is_guessed and has_outcomes:
        find_uncounted_outcomes(case, rows)
        if not case.remarks.open_doubts(()):
            find_flag_for_an_outcome(case)
    if has_outcomes and (case.is_guessed or case.table.form in _FORMS_THAT_MAY_BE_IMPLAUSIBLE):
        find_implausible(case, rows)
    if not has_outcomes:
        _examine_each_pair(case, rows)


def _examine_each_pair(case: Case, rows: Rows) -> None:
    """Test a tally, or each forecaster with their own outcomes, as a plain table. Each doubt is raised once."""
    pairs = dict(case.roles.own_outcomes)
    if (hits := case.roles.one("hits")) is not None:
        pairs = dict.fromkeys(case.roles.columns["probability"], hits)
    remarks = Remarks()
    for probability, outcome in pairs.items():
        roles = replace(case.roles, columns={**case.roles.columns, "probability": [probability], "outcome": [outcome]})
        plain, own_rows = replace(case, roles=roles, remarks=remarks), rows
        if case.roles.own_outcomes and rows.forecaster is not None:
            own_rows = rows.take(rows.forecaster.where(case.table.names[probability].__eq__))
        find_right_or_wrong(plain, own_rows)
        find_implausible(plain, own_rows)
    case.remarks.notices += {notice.code: notice for notice in reversed(remarks.notices)}.values()


def _case_of(planned: Planned, remarks: Remarks) -> Case:
    plan, options = planned.plan, planned.options
    if planned.homes and (joined_on := planned.source.roles.get("question")):
        # A column that met the answers is the question as surely as one that the user names.
        options = replace(options, columns={"question": [plan.table.names[joined_on[0]]], **options.columns})
    return Case(
        plan.table, plan.roles, options, remarks, not planned.source.is_described, frozenset(planned.source.roles)
    )


def _as_planned(planned: Planned, opened: Opened) -> Reading:
    table, roles = planned.plan.table, planned.plan.roles
    columns = [
        ColumnReading(name, roles.role_of(index), None, table.first_cells(index, CELLS_SHOWN))
        for index, name in enumerate(table.names)
    ]
    return Reading(table.form, table.separator, table.has_header, columns, opened.sheets, opened.sheet, table.styles)
