"""Detect by which rule rows are on one question. This is the one decision that needs the outcomes of every file."""

import numpy as np

from brierly.model.arrays import Ints, renumber, tally
from brierly.model.column import Column
from brierly.model.parts import Dates
from brierly.notation.outcome_words import RIGHT_OR_WRONG, outcome_word
from brierly.reading.assemble.questions import conflicting_rows, day_numbers, number_labels
from brierly.reading.assemble.stacking import Resolved, Stack
from brierly.reading.recipe.types import QuestionRule
from brierly.reading.vocabulary.header_words import means_being_right

# Where the outcome does not say "right", this share of the rows must differ between forecasters.
_MIN_SHARE_OF_CONFLICTING_ROWS = 0.2


def detect_question_rule(stack: Stack) -> QuestionRule:
    """Return what makes rows one question.

    It is their name, or their date where they have none. Under "own-answers" each forecaster has an outcome of their
    own, as in a quiz where the outcome says whether their guess was right.
    """
    key, people, dates = stack.questions.key, stack.entries.forecaster, stack.entries.date
    columns = [column for table in stack.tables for column in table.recipe.columns]
    if any(column.own_outcome for column in columns):
        return "own-answers"
    if people is None or stack.entries.option is not None:
        return "by-name"
    if key is not None:
        return "own-answers" if _has_outcomes_per_person(key, people, stack) else "by-name"
    if dates is not None and _is_one_question_a_day(dates, people, stack.events):
        return "by-date"
    return "by-name"


def _has_outcomes_per_person(titles: Column, people: Column, stack: Stack) -> bool:
    """Return whether each outcome says if one forecaster was right, so that a question may have a yes and a no."""
    questions = number_labels(titles)
    conflicting = conflicting_rows(questions, stack.events)
    if not conflicting.any():
        return False
    question_and_person, _ = renumber(questions, people.codes)
    if conflicting_rows(question_and_person, stack.events).any():
        return False
    if any(map(_says_right_or_wrong, stack.tables)):
        return True
    is_on_several_questions = np.ptp(questions[conflicting]) > 0
    return bool(is_on_several_questions and conflicting.mean() >= _MIN_SHARE_OF_CONFLICTING_ROWS)


def _says_right_or_wrong(table: Resolved) -> bool:
    if (outcomes := table.parts.questions.outcomes) is None:
        return False
    if means_being_right(table.parts.headers.get("outcome", "")) or table.recipe.outcomes.says == "call-was-right":
        return True
    return any(outcome_word(text) in RIGHT_OR_WRONG for text in outcomes.label.texts)


def _is_one_question_a_day(dates: Dates, people: Column, events: Ints) -> bool:
    """Return whether everyone forecast once on each date, some together, and all saw one outcome."""
    days = day_numbers(dates)
    is_once_each = len(renumber(days, people.codes)[1]) == len(days)
    if np.isnan(dates.seconds).any() or not is_once_each:
        return False
    return bool(tally(days).max() > 1 and not conflicting_rows(days, events).any())
