"""What to ask when the columns give no one reading."""

from collections.abc import Callable

from brierly.base.errors import Choice, which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer
from brierly.model.column import Column
from brierly.model.roles import NO_COLUMN
from brierly.notation.outcome_words import is_draw
from brierly.reading.apply.outcomes import decided_values
from brierly.reading.applying import PLAIN_FORM
from brierly.reading.detect.outcomes import as_places, holds_amounts, other_readings, picks_never_match, which_means_yes
from brierly.reading.detect.roles.rules import Candidate, headers_of, is_an_amount
from brierly.reading.doubts.case import Case
from brierly.reading.doubts.relations import relation_answers
from brierly.reading.doubts.spare import pick_answers
from brierly.reading.refusals import UnsettledColumns

_NOT_YET = Answer("List them as still open", {"outcome": NO_COLUMN})
_WORDS_OF_A_FINISH = ("position", "pos", "place", "placing", "placed", "finish", "finishing", "finished")
# A column is offered for a role when this share of its cells could fill it.
_MIN_SHARE_TO_OFFER = 0.2
_MIN_SHARE_OF_AMOUNTS = 0.5
_MAX_VALUES_TO_OFFER_AS_OUTCOMES = 4


def open_question(case: Case, is_yes_no: bool) -> UnsettledColumns | None:
    """Return the refusal that asks about every open role at once, or None where the table can be read."""
    if case.is_guessed and _may_measure_amounts(case):
        from brierly.reading.doubts.ranges import question_about_amounts  # Not needed where outcomes are yes or no.

        if question := question_about_amounts(case):
            return question
    choices = sorted(case.roles.open_choices, key=lambda choice: choice.option != "probability")
    lacking = _lacking_roles(case, asked={choice.option for choice in choices})
    answers: list[Answer] = []
    code, cause, remedy = "ambiguous", "The input can be read in more than one way.", ""
    if (outcome := case.roles.one("outcome")) is not None and case.roles.yes is None:
        column, name = case.table.column(outcome), case.table.names[outcome]
        if which := _which_value_is_yes(case, column, name):
            choices.append(which)
            answers += _with_draws_as_no(column)
        if choices:
            answers += pick_answers(case)
        elif _needs_a_threshold(case, column):
            code, answers = "amounts", other_readings(column)
            cause = f"{quoted(name)} holds amounts, which are no outcomes until a threshold says what counts as yes."
            remedy = "Give the value that means yes as a test, such as >0.2."
    if lacking:
        choices += [which_column(role, headers_of(found)) for role, found in lacking.items() if found]
        code, remedy = f"no-{list(lacking)[-1]}", PLAIN_FORM
        cause = f"No column holds the {' or the '.join(lacking)} of each forecast."
        answers = _without_an_outcome(case, lacking["outcome"]) if list(lacking) == ["outcome"] else answers
    elif not choices and code != "amounts":
        return None

    if lacking.get("probability") == []:
        # No answer about the other roles could lead to a score.
        return UnsettledColumns(code, cause, remedy)
    likelier = relation_answers(case)
    if is_yes_no and case.could_be_paired_otherwise:
        from brierly.reading.doubts.other_readings import likeliest_answers  # Not needed for a table that is plain.

        likelier += likeliest_answers(case)
    offers_several = any(len(answer.values_of("probability")) > 1 for answer in likelier)
    if [choice.option for choice in choices] == ["probability"] and not (lacking or offers_several):
        answers.append(Answer("Score them all, as forecasters", {"probability": list(choices[0].candidates)}))
    if not lacking and _has_only_unheaded_outcomes(case, choices):
        answers.append(_NOT_YET)
    return UnsettledColumns(code, cause, remedy, choices=choices, answers=answers, likelier=likelier)


def _may_measure_amounts(case: Case) -> bool:
    """Return whether the outcomes are other numbers than 1 and 0, or with none, whether two columns pass 100."""
    if outcomes := case.holders("outcome"):
        return bool(outcomes[0].content.numbers) and not outcomes[0].content.is_only_outcomes
    numbers = [one.content for one in case.columns if one.content.numbers >= _MIN_SHARE_OF_AMOUNTS]
    return not case.table.has_header and sum(one.probabilities < one.numbers for one in numbers) > 1


def _has_only_unheaded_outcomes(case: Case, choices: list[Choice]) -> bool:
    """Return whether the columns that tie for the outcome may all be mere flags, in a log that has no results yet."""
    tied = {name for choice in choices if choice.option == "outcome" for name in choice.candidates}
    return bool(tied) and not any(one.suggests("outcome") for one in case.columns if one.name in tied)


def question_about_places(case: Case) -> UnsettledColumns | None:
    """Return a refusal for options with no outcome, if a column may say how each one finished."""
    if case.roles.one("outcome") is not None or not case.is_open("outcome"):
        return None
    found = [one for one in case.spare if one.has_word(*_WORDS_OF_A_FINISH) and as_places(case.table.column(one.index))]
    if not found:
        return None
    cause = f"No column holds the outcome, but {names([one.name for one in found])} may hold finishing places."
    answers = [*_readings_of(case, found, as_places), _NOT_YET]
    return UnsettledColumns("no-outcome", cause, "Say what counts as yes.", answers=answers)


def _which_value_is_yes(case: Case, column: Column, name: str) -> Choice | None:
    """Beside picks that the outcomes can be compared with, no value needs to mean yes."""
    pick = case.roles.one("pick")
    if pick is not None and not picks_never_match(column, case.table.column(pick)):
        return None
    return which_means_yes(column, name)


def _with_draws_as_no(column: Column) -> list[Answer]:
    if not any(len(text) > 1 and is_draw(text) for text in column.texts):
        return []
    return [
        Answer(f"Count {quoted(one)} as yes, and a draw as no", {"yes": one, "others_no": True})
        for one in decided_values(column)
    ]


def _needs_a_threshold(case: Case, column: Column) -> bool:
    is_guessed_from_a_header = case.table.has_header and case.is_guessed
    return (
        is_guessed_from_a_header
        and not case.holders("pick")
        and bool(case.holders("probability"))
        and holds_amounts(column)
    )


def _lacking_roles(case: Case, asked: set[str]) -> dict[str, list[Candidate]]:
    """Return the main roles that no column has, each with the spare columns that could fill it.

    A table that has nothing like an outcome lacks nothing: it is one of open forecasts.
    """
    tied = {name for choice in case.roles.open_choices for name in choice.candidates}
    tests = {"probability": _could_be_probabilities, "outcome": _could_be_outcomes}
    lacking = {
        role: [column for column in case.spare if fits(column) and column.name not in tied]
        for role, fits in tests.items()
        if role not in asked and case.roles.one(role) is None
    }
    is_an_open_list = not case.is_open("outcome") or (case.table.has_header and not lacking.get("outcome"))
    return {} if list(lacking) == ["outcome"] and is_an_open_list else lacking


def _without_an_outcome(case: Case, possible: list[Candidate]) -> list[Answer]:
    # A column of amounts may have been taken for a forecaster.
    own = case.holders("probability")
    return [_NOT_YET, *_readings_of(case, [*possible, *(own if len(own) == 2 else [])], other_readings)]


def _could_be_probabilities(column: Candidate) -> bool:
    content = column.content
    return content.probabilities >= _MIN_SHARE_TO_OFFER and not content.is_dates and not is_an_amount(column)


def _could_be_outcomes(column: Candidate) -> bool:
    content = column.content
    if content.is_dates or content.is_clock_times:
        return False
    has_few_values = len(content.counts) <= _MAX_VALUES_TO_OFFER_AS_OUTCOMES and content.distinct_share < 1
    is_amounts = (
        content.numbers >= _MIN_SHARE_OF_AMOUNTS and not content.is_row_numbers and not column.heading.is_derived
    )
    return content.outcomes >= _MIN_SHARE_TO_OFFER or has_few_values or is_amounts


def _readings_of(case: Case, columns: list[Candidate], ways: Callable[[Column], list[Answer]]) -> list[Answer]:
    return [
        Answer(f"{reading.label}, in {quoted(column.name)}", {"outcome": column.name, **reading.options})
        for column in columns
        for reading in ways(case.table.column(column.index))
    ]
