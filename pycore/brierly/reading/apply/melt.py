"""Sheets that have their questions in the header, as tables with a row for each forecast, price or answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import folded, quoted
from brierly.base.remarks import Notice
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.model.record import NAMED_BY_LINE
from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import is_number
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import Melt, TableRecipe

WIDE = "sheet with a column for each question"
# The row of answers is among this many at the top or the foot of a sheet.
ROWS_TO_HOLD_A_KEY = 8


def reshaped(table: Table, recipe: TableRecipe) -> tuple[Table, int]:
    """Return the table in the shape that the recipe's columns refer to, and how many empty cells that left out."""
    if recipe.answers_in_header:
        return answers_from_the_header(table), 0
    if recipe.melt is None:
        return table, 0
    return melted(table, recipe.melt, recipe.layout.header, "Price" if recipe.holds == "prices" else "Probability")


def melted(table: Table, melt: Melt, known: Sequence[str], values_name: str) -> tuple[Table, int]:
    """Return a row for each filled cell under a question, and how many such cells were empty.

    The kept columns come first, then "Question", the values, and "Outcome" if a row holds the answers. A column that
    is not among the `known` ones is a new question if it holds a number.
    """
    key = None if melt.key_row is None else _key_row(table, melt.key_row)
    entries = table if key is None else table.take(np.arange(len(table.grid)) != key)
    old = set(known)
    questions = [
        index
        for index, name in enumerate(table.names)
        if name not in melt.keeps and (name in old or any(map(is_number, entries.column(index).texts)))
    ]
    if not questions:
        raise BrierlyError("no-forecasts", "The sheet has no column of probabilities.", "Give each question a column.")
    rows, which, values = _filled_cells(entries, questions)
    titles = Column.from_texts([table.names[index] for index in questions], which)
    long = _kept_columns(entries, melt).on_rows(rows).with_columns({"Question": titles, values_name: values})
    if key is not None:
        answers = Column.from_texts([table.column(index).at(key) for index in questions], which)
        line = int(table.grid.lines[key])
        notice = Notice("key-row", f"Each row was read as one person’s forecasts, and line {line} as the answers.")
        long = replace(long.with_columns({"Outcome": answers}), answer_line=line, notices=[*long.notices, notice])
    return long, len(entries.grid) * len(questions) - len(rows)


def _key_row(table: Table, label: str) -> int:
    for row in rows_that_may_be_a_key(table):
        if folded(label) in map(folded, table.grid.cells(row)):
            return row
    cause = f"The recipe expects the answers in a row labelled {quoted(label)}, and there is none."
    raise BrierlyError("missing-column", cause, "Add that row at the top or the foot, or read the file without it.")


def rows_that_may_be_a_key(table: Table) -> list[int]:
    rows = range(len(table.grid))
    return list(dict.fromkeys([*rows[-ROWS_TO_HOLD_A_KEY:], *rows[:ROWS_TO_HOLD_A_KEY]]))


def _kept_columns(table: Table, melt: Melt) -> Table:
    """A person with no name is called by their line."""
    columns = {name: table.cells(name) for name in melt.keeps if name in table.places}
    if melt.person is not None:
        people = columns.get(melt.person) or Column.of_one("", len(table.grid))
        by_line = Column.from_texts(f"{NAMED_BY_LINE}{line}" for line in table.grid.lines)
        columns[melt.person] = people.filled_from(by_line, people.blank)
    kept = Table.of_columns(list(columns), list(columns.values()), table.grid.lines, WIDE)
    return replace(kept, broken=table.broken, notices=table.notices, file=table.file, stem=table.stem)


def _filled_cells(table: Table, questions: Sequence[int]) -> tuple[Ints, Ints, Column]:
    """Return the row, the place among the questions and the value of each filled cell, row by row."""
    rows_of, values_of = [], []
    for index in questions:
        if index in table.made:
            rows_of.append(np.flatnonzero(~table.made[index].blank))
            values_of.append(table.made[index].take(rows_of[-1]))
        else:
            rows_of.append(np.flatnonzero(table.grid.first_bytes(index)))
            values_of.append(table.grid.take(rows_of[-1]).column(index))
    rows = np.concatenate(rows_of)
    which = np.arange(len(questions)).repeat([len(some) for some in rows_of])
    order = np.argsort(rows, kind="stable")
    return rows[order], which[order], Column.stacked(values_of).take(order)


def answers_from_the_header(table: Table) -> Table:
    """Return "Question" and "Outcome" from a key that has the shape of the form. Other cells, such as a name, go."""
    asked = [
        (index, row)
        for row in range(len(table.grid))
        for index in range(len(table.names))
        if said(table.column(index).at(row)) != Said.UNREADABLE
    ]
    questions = Column.from_texts(table.names[index] for index, _ in asked)
    outcomes = Column.from_texts(table.column(index).at(row) for index, row in asked)
    origin = table.on_rows(np.array([row for _, row in asked], np.intp))
    answers = Table.of_columns(["Question", "Outcome"], [questions, outcomes], origin.grid.lines, table.form)
    return replace(answers, file=origin.file, stem=origin.stem, notices=table.notices)
