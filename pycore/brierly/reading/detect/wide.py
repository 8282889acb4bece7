"""A sheet with a column for each question, as a form or a price download writes it, to a row for each filled cell."""

from collections.abc import Sequence

import numpy as np

from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import is_number
from brierly.reading.apply.melt import melted, rows_that_may_be_a_key
from brierly.reading.detect.roles import rules
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import Melt
from brierly.reading.source import Source
from brierly.reading.thresholds import CLEARLY_MOST, FEW_LINES, HALF, MOST
from brierly.reading.vocabulary.header_words import FIRM, heading, name_parts

_KEY_LABELS = {"answer", "answers", "key", "resolved", "correct", "solution", "solutions"}


def question_columns(table: Table, named: Sequence[int]) -> list[int]:
    """Those that another file names, and the others that hold probabilities, whose names may be misspelt there."""
    first = min(named)
    return [
        column.index
        for column in rules.candidates(table)
        if column.index in named or (_holds_probabilities(column) and (column.index > first or _is_a_phrase(column)))
    ]


def _holds_probabilities(column: Candidate) -> bool:
    content = column.content
    is_something_else = column.heading.is_derived or column.suggests("weight", "date", "forecaster")
    return content.probabilities >= MOST and not (
        content.is_dates or (not _is_a_phrase(column) and (is_something_else or rules.counts_time(column)))
    )


def _is_a_phrase(column: Candidate) -> bool:
    return len(column.heading.parts) > 1 and not column.content.is_row_numbers and not column.has_word("id", "number")


def as_melted(
    table: Table, questions: Sequence[int], are_people: bool = True, key_row: str | None = None
) -> tuple[Melt, Source]:
    """Return how the sheet is melted, and the table that gives. The columns that are no questions come along."""
    kept = [column for column in rules.candidates(table) if column.index not in questions]
    dated = [column for column in kept if rules.headed_dates("date")(column) or rules.unheaded_dates(column)]
    person = None
    if are_people:
        named = max(kept, key=_names_people, default=None)
        person = named.name if named and _names_people(named) else _unused("Person", table)
    melt = Melt(keeps=tuple(column.name for column in kept), person=person, key_row=key_row)
    long, blanks = melted(table, melt, table.names, "Probability" if are_people else "Price")
    roles = {"date": [long.places[dated[0].name]]} if dated else {}
    if person is not None:
        roles["forecaster"] = [long.places[person]]
    question = len({*melt.keeps, *filter(None, [person])})
    roles |= {"question": [question], "probability": [question + 1]}
    if key_row is not None:
        roles["outcome"] = [question + 2]
    return melt, Source(long, roles, is_described=True, blanks=blanks)


def _unused(name: str, table: Table) -> str:
    return name if name not in table.names else _unused(f"{name} (by line)", table)


def _names_people(column: Candidate) -> float:
    content = column.content
    if column.suggests("forecaster") and content.filled and (content.is_text or content.is_whole_numbers):
        return 3 + column.firmness("forecaster")
    is_own = content.is_text and content.distinct_share >= CLEARLY_MOST and not rules.is_free_text(column)
    return is_own * (2 if column.has_word("email", "mail", "id", "handle", "team", "entrant") else 1)


def with_its_key_row(source: Source) -> tuple[Melt, Source] | None:
    """Return the melted sheet, if its answers stand in a row of their own under a label such as "Outcome"."""
    table = source.table
    if not table.has_header or source.roles or len(table.grid) < 2:
        return None
    for row in rows_that_may_be_a_key(table):
        cells = table.grid.cells(row)[: len(table.names)]
        if sum(map(is_yes_or_no, cells)) < 2 or not any(map(_labels_a_key, cells)):
            continue
        if questions := _answered_columns(table.take(np.arange(len(table.grid)) != row), cells):
            return as_melted(table, questions, key_row=next(filter(_labels_a_key, cells)))
    return None


def _labels_a_key(cell: str) -> bool:
    is_short = len(name_parts(cell)) <= 3 and not is_number(cell)
    return is_short and (heading(cell).roles.get("outcome") == FIRM or not _KEY_LABELS.isdisjoint(name_parts(cell)))


def _answered_columns(entries: Table, key: list[str]) -> list[int]:
    """None where a column holds the outcomes: the row is then a forecast on a question with such a name."""
    columns = rules.candidates(entries)
    answered = [column for column, cell in zip(columns, key, strict=False) if is_yes_or_no(cell)]
    has_outcomes = any(
        column.content.is_only_outcomes and (column.suggests("outcome") or column.content.numbers < HALF)
        for column in answered
    )
    # Everyone may have said 1 to a question, but not where it is one of only a few.
    alike = sum(column.content.is_only_outcomes for column in answered)
    if has_outcomes or (alike and len(answered) - alike < max(alike, FEW_LINES)):
        return []
    questions = question_columns(entries, [column.index for column in answered])
    readable = sum(index >= len(key) or said(key[index]) != Said.UNREADABLE for index in questions)
    return questions if readable >= HALF * len(questions) else []


def has_answers_in_its_header(table: Table) -> bool:
    """Return whether the table is an answer key in the shape of the form: the questions as its header, over one row."""
    if not table.has_header or len(table.grid) != 1:
        return False
    cells = [table.column(index).at(0) for index in range(len(table.names))]
    readable = sum(said(cell) != Said.UNREADABLE for cell in cells)
    return sum(map(is_yes_or_no, cells)) >= FEW_LINES and readable >= HALF * len(cells)
