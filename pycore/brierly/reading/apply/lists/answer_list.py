"""A typed list of answers: on each line a question and what happened, with no probability."""

import re

import numpy as np

from brierly.model.column import Column
from brierly.reading.apply.lists.lines import COMMENT, bare_line, decoded_lines
from brierly.reading.formats.table import Table
from brierly.reading.vocabulary.cells import is_outcome

_BETWEEN = " \t,;:|=>→–—-"
_OUTCOME_LAST = re.compile(r"(.*)(?:[,;:\t|=→–—]|->| - )([^,;:\t|]*)|(.*) (\S+)")
_OUTCOME_FIRST = re.compile(r"([^,;:\t| ]+)[,;:\t| ](.*)")


def answer_table(text: bytes, starts_with_outcome: bool) -> Table:
    """Return the table of questions and outcomes. Lines above the first answer are titles or a header."""
    numbers, questions, outcomes = [], [], []
    for number, typed in enumerate(decoded_lines(text), 1):
        if typed.strip() and not COMMENT.match(typed):
            question, outcome = question_and_outcome(typed, starts_with_outcome)
            numbers.append(number)
            questions.append(question)
            outcomes.append(outcome)
    start = next((at for at, outcome in enumerate(outcomes) if outcome and is_outcome(outcome)), 0)
    columns = [Column.from_texts(questions[start:]), Column.from_texts(outcomes[start:])]
    return Table.of_columns(["Question", "Outcome"], columns, np.array(numbers[start:], np.intp), "list of answers")


def question_and_outcome(typed: str, starts_with_outcome: bool) -> tuple[str, str]:
    """Return the two parts of a line. One that cannot be split is all question."""
    text = bare_line(typed).text
    match = (_OUTCOME_FIRST if starts_with_outcome else _OUTCOME_LAST).fullmatch(text)
    if not match:
        return text, ""
    first, last = (part.strip(_BETWEEN) for part in match.groups() if part is not None)
    question, outcome = (last, first) if starts_with_outcome else (first, last)
    return question.strip('"'), outcome
