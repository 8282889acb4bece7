"""Read Fatebook's CSV export, which has one row for each update, other people's included."""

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
_MAX_PEOPLE_TO_OFFER = 12


def recognise(sheets: Sheets) -> Source | None:
    """Return the export with its roles, or None if the input is not a Fatebook export."""
    if len(sheets) != 1:
        return None
    [table] = (make() for make in sheets.values())
    title = table.find("Question title")
    columns = {role: [index] for role, names in _COLUMNS.items() if (index := table.find(*names)) is not None}
    if title is None or not columns.keys() >= {"probability", "outcome"}:
        return None
    questions = _question_keys(table, title)
    columns |= {"question": [len(table.names)], "title": [title]}
    if (option := table.find(_OPTION)) is not None and not table.column(option).blank.all():
        columns["option"] = [option]
    remarks = Remarks()
    text = "This is a Fatebook export. Fatebook's Brier scores run from 0 to 2, double the scale here"
    remarks.notice("platform", f"{text}, and its rules for time differ.")
    table = _with_ambiguous_questions_void(table, questions.codes, columns["outcome"][0], remarks)
    table = replace(table.with_columns({"Question (title, time)": questions}), form="Fatebook export")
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


def _with_ambiguous_questions_void(table: Table, question: Ints, outcome: int, remarks: Remarks) -> Table:
    """Return the table with ambiguous multiple-choice questions marked so, and add a notice of who exported it.

    Both follow from the column of the exporter's own scores.
    """
    if not len(question):
        return table
    people = read_forecasters(_column_or_blanks(table, *_COLUMNS["forecaster"]), Remarks())
    outcomes, is_option = table.column(outcome), ~_column_or_blanks(table, _OPTION).blank
    has_score = _on_questions_with_any(question, _column_or_blanks(table, _OWN_SCORE).where(is_number))
    exporters = _possible_exporters(people, question, has_score, outcomes.where(is_yes_or_no) & ~is_option)
    if people.size > 1:
        _offer_one_person(people, exporters, remarks)

    # Both "ambiguous" and "none of these" are exported as NO on every option, and only the second has a score.
    is_no = outcomes.where(lambda text: said(text) == Said.NO)
    is_no_on_every_option = ~_on_questions_with_any(question, ~(is_option & is_no))
    unscored = is_no_on_every_option & ~has_score
    # A missing score tells something only where the exporter forecast, and the file has scores at all.
    would_have_a_score = _forecast_by_all(exporters, people, question) & (table.find(_OWN_SCORE) is not None)
    is_void = unscored & would_have_a_score
    if is_void.any():
        text = "A multiple-choice question with NO on every option and no score from Fatebook was resolved as ambiguous"
        remarks.notice("ambiguous-choice", f"{text}, and is void: {on_lines(table.grid.lines[is_void])}.")
    if (unsure := unscored & ~is_void).any():
        text = f"Every option of a multiple-choice question says NO, on {on_lines(table.grid.lines[unsure])}"
        remedy = "Fatebook writes the same for an ambiguous question: if it was one, write AMBIGUOUS there."
        remarks.notice("no-option-happened", f"{text}, and was scored so. {remedy}")
    return with_cells(table, outcome, is_void, "AMBIGUOUS")


def _possible_exporters(people: Column, question: Ints, has_score: Bools, is_decided: Bools) -> Bools:
    """Return, for each person, whether they forecast on every question that has a score, as the exporter did."""
    _, one_row_per_pair = renumber(people.codes, question)
    scored_rows = one_row_per_pair[has_score[one_row_per_pair]]
    scored_questions_per_person = tally(people.codes[scored_rows], people.size)
    could_be = scored_questions_per_person == np.count_nonzero(tally(question[has_score]))
    # The exporter would have a score for any yes/no question of theirs that resolved.
    lacks_no_score = tally(people.codes[is_decided & ~has_score], people.size) == 0
    fits_fully = could_be & lacks_no_score
    return np.asarray(fits_fully if fits_fully.any() else could_be)


def _offer_one_person(people: Column, exporters: Bools, remarks: Remarks) -> None:
    likely = sorted(people.texts[code] for code in np.flatnonzero(exporters).tolist())
    who = f"It was exported by {quoted(likely[0])}." if len(likely) == 1 else "It does not show who exported it."
    offered = (likely or sorted(people.texts))[:_MAX_PEOPLE_TO_OFFER]
    replies = [Answer(f"Score only {name}", {"only": name}) for name in offered]
    remarks.notice("exporter", f"The file holds the forecasts of {people.size:,} people. {who}", *replies)


def _forecast_by_all(is_chosen: Bools, people: Column, question: Ints) -> Bools:
    """Return, for each row, whether every chosen person forecast on its question. `is_chosen` is by person."""
    _, one_row_per_pair = renumber(people.codes, question)
    chosen_rows = one_row_per_pair[is_chosen[people.codes[one_row_per_pair]]]
    chosen_per_question = tally(question[chosen_rows], len(question))
    return np.asarray(chosen_per_question[question] == max(1, is_chosen.sum()))


def _on_questions_with_any(question: Ints, rows: Bools) -> Bools:
    """Return, for each row, whether its question has one of these rows."""
    return tally(question[rows], len(question))[question] > 0


def _column_or_blanks(table: Table, *names: str) -> Column:
    """Return the column with one of these names, or an empty one if the file lacks it."""
    index = table.find(*names)
    return Column.from_texts([""], np.zeros(len(table.grid), np.int32)) if index is None else table.column(index)


def _question_keys(table: Table, title: int) -> Column:
    """Return each question's title joined to the time at which it was created, since the export has no id."""
    titles, created = table.column(title), table.find("Question created at")
    if created is None:
        return titles
    times = table.column(created)
    codes, first_rows = renumber(titles.codes, times.codes)
    keys = (" · ".join(filter(None, [titles.at(row), times.at(row)])) for row in first_rows.tolist())
    return Column.from_texts(keys, codes)
