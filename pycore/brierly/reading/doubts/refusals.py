"""What to ask when the columns give no one reading."""

from collections.abc import Callable, Sequence

from brierly.base.errors import BrierlyError, which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer
from brierly.model.column import Column
from brierly.model.record import FileReading, Reading
from brierly.model.roles import NO_COLUMN
from brierly.notation.outcome_words import is_draw
from brierly.reading.apply.outcomes import as_places, holds_amounts, other_readings, own_values, which_means_yes
from brierly.reading.assemble.picks import picks_never_match
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.doubts.case import Case
from brierly.reading.doubts.spare import pick_answers
from brierly.reading.thresholds import A_FEW, FEW_COLUMNS, HALF

PLAIN_FORM = "Put one forecast on each line: the probability, then the outcome, as in “70%, yes”."
_NOT_YET = Answer("Nothing has resolved yet", {"outcome": NO_COLUMN})
_OF_A_FINISH = ("position", "pos", "place", "placing", "placed", "finish", "finishing", "finished")


class UnsettledColumns(BrierlyError):
    """The cells were read but their roles are open. `reading` lets a front end show them."""

    reading: Reading


class Unjoined(BrierlyError):
    """`files` lets a front end show what each was taken for."""

    files: Sequence[FileReading] = ()


def open_question(case: Case) -> UnsettledColumns | None:
    """Every open role is asked about at once. A table that has nothing like an outcome is one of open forecasts."""
    table, roles = case.table, case.roles
    choices = sorted(roles.open_choices, key=lambda choice: choice.option != "probability")
    asked = {choice.option for choice in choices}
    outcome, pick = roles.one("outcome"), roles.one("pick")
    answers: list[Answer] = []
    if outcome is not None and roles.yes is None:
        column, name = table.column(outcome), table.names[outcome]
        if pick is None or picks_never_match(column, table.column(pick)):
            choices += filter(None, [which_means_yes(column, name)])
        if choices:
            values = (
                own_values(column)
                if choices[-1].option == "yes" and column.where(lambda text: len(text) > 1 and is_draw(text)).any()
                else []
            )
            answers = [Answer(f"{one}, and a draw is a no", {"yes": one, "others_no": True}) for one in values]
            answers += pick_answers(case)
        elif (
            pick is None
            and case.holders("probability")
            and table.has_header
            and case.is_guessed
            and holds_amounts(column)
        ):
            cause = f"{quoted(name)} holds amounts, which are no outcomes until a threshold says what counts as yes."
            remedy = "Give the value that means yes as a test, such as >0.2."
            return UnsettledColumns("amounts", cause, remedy, answers=other_readings(column))
    possible = {"probability": _could_be_probabilities, "outcome": _could_be_outcomes}
    lacking = {
        role: [column for column in case.spare if fits(column)]
        for role, fits in possible.items()
        if role not in asked and roles.one(role) is None
    }
    is_open_list = not case.is_open("outcome") or (table.has_header and not lacking.get("outcome"))
    if "outcome" in lacking and is_open_list and "probability" not in lacking:
        del lacking["outcome"]
    if lacking:
        choices += [which_column(role, [one.name for one in found]) for role, found in lacking.items() if found]
        if list(lacking) == ["outcome"]:
            answers = _ways_to_an_outcome(case, lacking["outcome"])
        cause = f"No column holds the {' or the '.join(lacking)} of each forecast."
        return UnsettledColumns(f"no-{list(lacking)[-1]}", cause, PLAIN_FORM, choices=choices, answers=answers)
    if [choice.option for choice in choices] == ["probability"]:
        answers.append(Answer("All of them, as forecasters", {"probability": list(choices[0].candidates)}))
    if choices:
        return UnsettledColumns(
            "ambiguous", "The input can be read in more than one way.", choices=choices, answers=answers
        )
    return None


def question_about_places(case: Case) -> UnsettledColumns | None:
    """Options with no outcome are open, unless a column may say how each one finished."""
    if case.roles.one("outcome") is not None or not case.is_open("outcome"):
        return None
    found = [one for one in case.spare if one.has_word(*_OF_A_FINISH) and as_places(case.table.column(one.index))]
    if not found:
        return None
    cause = f"No column holds the outcome, but {names([one.name for one in found])} may hold finishing places."
    answers = [*_readings_of(case, found, as_places), _NOT_YET]
    return UnsettledColumns("no-outcome", cause, "Say what counts as yes.", answers=answers)


def _could_be_probabilities(column: Candidate) -> bool:
    return column.content.prices >= A_FEW and not column.content.is_dates


def _could_be_outcomes(column: Candidate) -> bool:
    content = column.content
    has_few_values = len(content.counts) <= FEW_COLUMNS and content.distinct_share < 1
    is_amounts = content.numbers >= HALF and not content.is_row_numbers and not column.heading.is_derived
    return not content.is_dates and (content.outcomes >= A_FEW or has_few_values or is_amounts)


def _ways_to_an_outcome(case: Case, found: list[Candidate]) -> list[Answer]:
    """A column of amounts may have been taken for a forecaster."""
    own = case.holders("probability")
    return [_NOT_YET, *_readings_of(case, [*found, *(own if len(own) == 2 else [])], other_readings)]


def _readings_of(case: Case, columns: list[Candidate], ways: Callable[[Column], list[Answer]]) -> list[Answer]:
    return [
        Answer(f"{column.name}: {reading.label}", {"outcome": column.name, **reading.options})
        for column in columns
        for reading in ways(case.table.column(column.index))
    ]
