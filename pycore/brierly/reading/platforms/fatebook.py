"""Fatebook's CSV export: one row for each update, other people's included."""

from dataclasses import replace

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Ints, renumber, tally
from brierly.model.column import Column
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import is_number
from brierly.reading.assemble.forecasters import read_forecasters
from brierly.reading.formats.table import Table
from brierly.reading.platforms.cells import Sheets, with_cells
from brierly.reading.source import Source

_COLUMNS = {
    "probability": ["Forecast (scale = 0-1)"],
    "outcome": ["Resolution", "Question resolution"],
    "forecaster": ["Forecast created by"],
    "date": ["Forecast created at"],
    "resolution_date": ["Resolved at", "Question resolved at"],
    "group": ["Question tags"],
}
_OPTION = "Multiple choice option"
_OWN_SCORE = "Your Brier score for this question"
_MOST_OFFERS = 12


def recognise(sheets: Sheets) -> Source | None:
    if len(sheets) != 1:
        return None
    [table] = (make() for make in sheets.values())
    title = table.find("Question title")
    columns = {role: [index] for role, names in _COLUMNS.items() if (index := table.find(*names)) is not None}
    if title is None or not columns.keys() >= {"probability", "outcome"}:
        return None
    # There is no id.
    asked = _joined(table.column(title), table, "Question created at")
    columns |= {"question": [len(table.names)], "title": [title]}
    if (option := table.find(_OPTION)) is not None and not table.column(option).blank.all():
        columns["option"] = [option]
    remarks = Remarks()
    text = "This is a Fatebook export. Fatebook's Brier scores run from 0 to 2, double the scale here"
    remarks.notice("platform", f"{text}, and its rules for time differ.")
    table = _as_the_exporter_saw_it(table, asked.codes, columns["outcome"][0], remarks)
    table = replace(table.with_columns({"Question (title, time)": asked}), form="Fatebook export")
    return Source(
        table,
        columns,
        is_described=True,
        platform="Fatebook",
        remarks=remarks,
        repeats="time-weighted",
        tag_marks=";",
        logs_updates="option" in columns,
    )


def _as_the_exporter_saw_it(table: Table, question: Ints, outcome: int, remarks: Remarks) -> Table:
    """The exporter's own score tells who they are, and which questions Fatebook did not score."""
    if not len(question):
        return table
    people = read_forecasters(_column(table, *_COLUMNS["forecaster"]), Remarks())
    outcomes, is_option = table.column(outcome), ~_column(table, _OPTION).blank
    has_score = _anywhere_on(question, _column(table, _OWN_SCORE).where(is_number))
    exporters = _exporters(people, question, has_score, outcomes.where(is_yes_or_no) & ~is_option)
    if people.size > 1:
        _offer_one_person(people, exporters, remarks)

    # Both "ambiguous" and "none of these" are exported as NO on every option, and only the second has a score.
    is_no = outcomes.where(lambda text: said(text) == Said.NO)
    unscored = ~_anywhere_on(question, ~(is_option & is_no)) & ~has_score
    is_void = unscored & _forecast_by_all(exporters, people, question) & (table.find(_OWN_SCORE) is not None)
    if is_void.any():
        text = "A multiple-choice question with NO on every option and no score from Fatebook was resolved as ambiguous"
        remarks.notice("ambiguous-choice", f"{text}, and is void: {on_lines(table.grid.lines[is_void])}.")
    if (unsure := unscored & ~is_void).any():
        text = f"Every option of a multiple-choice question says NO, on {on_lines(table.grid.lines[unsure])}"
        remedy = "Fatebook writes the same for an ambiguous question: if it was one, write AMBIGUOUS there."
        remarks.notice("no-option-happened", f"{text}, and was scored so. {remedy}")
    return with_cells(table, outcome, is_void, "AMBIGUOUS")


def _exporters(people: Column, question: Ints, has_score: Bools, is_decided: Bools) -> Bools:
    """For each person, whether they forecast on every question that has a score."""
    person, pairs = people.codes, renumber(people.codes, question)[1]
    could_be = tally(person[pairs[has_score[pairs]]], people.size) == np.count_nonzero(tally(question[has_score]))
    # The exporter would have a score for any yes/no question of theirs that resolved.
    fits_fully = could_be & (tally(person[is_decided & ~has_score], people.size) == 0)
    return np.asarray(fits_fully if fits_fully.any() else could_be)


def _offer_one_person(people: Column, exporters: Bools, remarks: Remarks) -> None:
    likely = sorted(people.texts[code] for code in np.flatnonzero(exporters).tolist())
    who = f"It was exported by {quoted(likely[0])}." if len(likely) == 1 else "It does not show who exported it."
    offers = [Answer(f"Score only {name}", {"only": name}) for name in (likely or sorted(people.texts))[:_MOST_OFFERS]]
    remarks.notice("exporter", f"The file holds the forecasts of {people.size:,} people. {who}", *offers)


def _forecast_by_all(chosen: Bools, people: Column, question: Ints) -> Bools:
    """The rows of the questions on which each of the chosen people forecast."""
    pairs = renumber(people.codes, question)[1]
    count = tally(question[pairs[chosen[people.codes[pairs]]]], len(question))
    return np.asarray(count[question] == max(1, chosen.sum()))


def _anywhere_on(question: Ints, rows: Bools) -> Bools:
    """Every row of the questions that have one of these rows."""
    return tally(question[rows], len(question))[question] > 0


def _column(table: Table, *names: str) -> Column:
    """Empty where the file lacks it."""
    index = table.find(*names)
    return Column.from_texts([""], np.zeros(len(table.grid), np.int32)) if index is None else table.column(index)


def _joined(first: Column, table: Table, name: str) -> Column:
    if (index := table.find(name)) is None:
        return first
    second = table.column(index)
    codes, rows = renumber(first.codes, second.codes)
    return Column.from_texts(
        (" · ".join(filter(None, [first.at(row), second.at(row)])) for row in rows.tolist()), codes
    )
