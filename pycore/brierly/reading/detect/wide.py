"""A sheet with a column for each question, as a form or a price download writes it, to a row for each filled cell."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import is_number
from brierly.reading.detect.roles import rules
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Origins, Table
from brierly.reading.source import Source
from brierly.reading.thresholds import CLEARLY_MOST, FEW_LINES, FOOT_ROWS, HALF, MOST
from brierly.reading.vocabulary.header_words import FIRM, heading, name_parts

WIDE = "sheet with a column for each question"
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


def lengthened(table: Table, questions: Sequence[int], are_people: bool = True) -> Source:
    """The other columns come along. A person with no name is called by their line."""
    rows, which, values = _filled_cells(table, questions)
    others = [column for column in rules.candidates(table) if column.index not in questions]
    columns = {column.name: table.column(column.index) for column in others}
    roles = {}
    if dated := [column for column in others if rules.headed_dates("date")(column) or rules.unheaded_dates(column)]:
        roles["date"] = [others.index(dated[0])]
    if are_people:
        named = max(others, key=_names_people, default=None)
        name = named.name if named and _names_people(named) else _unused("Person", table)
        people = columns.get(name) or Column.of_one("", len(table.grid))
        columns[name] = people.filled_from(Column.from_texts(f"Line {line}" for line in table.grid.lines), people.blank)
        roles["forecaster"] = [list(columns).index(name)]
    roles |= {"question": [len(columns)], "probability": [len(columns) + 1]}
    titles = Column.from_texts([table.names[index] for index in questions], which)
    long = Table.of_columns(list(columns), list(columns.values()), table.grid.lines, WIDE)
    long = replace(long, broken=table.broken, notices=table.notices).on_rows(rows)
    long = long.with_columns({"Question": titles, "Probability" if are_people else "Price": values})
    return Source(long, Roles.only(roles), blanks=len(table.grid) * len(questions) - len(rows))


def _unused(name: str, table: Table) -> str:
    return name if name not in table.names else _unused(f"{name} (by line)", table)


def _names_people(column: Candidate) -> float:
    content = column.content
    if column.suggests("forecaster") and content.filled and (content.is_text or content.is_whole_numbers):
        return 3 + column.firmness("forecaster")
    is_own = content.is_text and content.distinct_share >= CLEARLY_MOST and not rules.is_free_text(column)
    return is_own * (2 if column.has_word("email", "mail", "id", "handle", "team", "entrant") else 1)


def _filled_cells(table: Table, questions: Sequence[int]) -> tuple[Ints, Ints, Column]:
    """Each one's row, its place among the questions, and its value, row by row."""
    grid = table.grid
    spans = []
    for index in questions:
        rows = np.flatnonzero(~table.made[index].blank if index in table.made else grid.first_bytes(index))
        spans.append((rows, table.made[index].take(rows) if index in table.made else grid.take(rows).column(index)))
    rows = np.concatenate([rows for rows, _ in spans])
    which = np.arange(len(questions)).repeat([len(rows) for rows, _ in spans])
    order = np.argsort(rows, kind="stable")
    return rows[order], which[order], Column.stacked([cells for _, cells in spans]).take(order)


def with_its_key_row(table: Table, file: str = "") -> Source | None:
    """A wide sheet whose answers stand in a row of their own, under a label such as "Outcome"."""
    count = len(table.grid)
    if not table.has_header or table.settled or count < 2:
        return None
    for row in dict.fromkeys([*range(count)[-FOOT_ROWS:], *range(count)[:FOOT_ROWS]]):
        cells = table.grid.cells(row)[: len(table.names)]
        if sum(map(is_yes_or_no, cells)) < 2 or not any(map(_labels_a_key, cells)):
            continue
        is_entry: Bools = np.arange(count) != row
        entries = table.take(is_entry)
        if questions := _answered_columns(entries, cells):
            return _with_answers(lengthened(entries, questions), table, row, file)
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


def _with_answers(source: Source, table: Table, row: int, file: str) -> Source:
    long, key = source.table, dict(zip(table.names, table.grid.cells(row), strict=False))
    titles, line = long.column(source.roles.columns["question"][0]), int(table.grid.lines[row])
    outcomes = Column.from_texts((key.get(title, "") for title in titles.texts), titles.codes)
    count = len(titles.codes)
    origins = Origins(Column.of_one(file, count), np.full(count, line), np.zeros(count, np.bool_))
    remarks = source.remarks.copy()
    remarks.notice("key-row", f"Each row was read as one person’s forecasts, and line {line} as the answers.")
    roles = Roles({**source.roles.columns, "outcome": [len(long.names)]})
    return replace(
        source, table=replace(long.with_columns({"Outcome": outcomes}), origins=origins), roles=roles, remarks=remarks
    )


def from_a_row_of_answers(table: Table) -> Table | None:
    """An answer key that has the shape of the form: the questions as its header, over one row."""
    if not table.has_header or len(table.grid) != 1:
        return None
    cells = [table.column(index).at(0) for index in range(len(table.names))]
    kept = [index for index, cell in enumerate(cells) if said(cell) != Said.UNREADABLE]
    if sum(map(is_yes_or_no, cells)) < FEW_LINES or len(kept) < HALF * len(cells):
        return None
    columns = [Column.from_texts(texts[index] for index in kept) for texts in (table.names, cells)]
    return Table.of_columns(["Question", "Outcome"], columns, table.grid.lines.repeat(len(kept)), table.form)
