"""Metaculus's ZIP export: forecasts in one file, joined by id to their questions in another."""

import math
import re
from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, renumber
from brierly.model.column import Column
from brierly.model.options import Kind
from brierly.notation.dates import read_dates
from brierly.notation.lists import items_of
from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import is_number, spelling
from brierly.reading.formats.table import Broken, Table
from brierly.reading.platforms.cells import Sheets, reworded, with_cells
from brierly.reading.recipe.types import OptionsRecipe, SetRecipe
from brierly.reading.source import Source

# The indexes of the columns in each role.
Columns = dict[str, list[int]]
FORECAST_FILE = "forecast_data.csv"
QUESTION_FILE = "question_data.csv"
_CROWDS = ("recency_weighted", "unweighted", "single_aggregation", "metaculus_prediction", "geometric_mean")
_NAMES = ("Forecaster Username", "Forecaster (Anonymized)")
_WHOLE_ZIP = "Open the whole ZIP file as Metaculus gave it."
_PER_CATEGORY = "Probability Yes Per Category"
_OPTIONS = ("MC Options (All)", "MC Options", "MC Options (Current)")
_OWN = {"question": "Question ID", "date": "Start Time", "withdrawn": "End Time"}
_JOINED = {
    "title": "Question Title",
    "outcome": "Resolution",
    "resolution_date": "Actual Close Time",
    "group": "Categories",
}
# Lists are written as Python prints them.
_NUMBER = r"(?:np\.float64\()?(\d+\.?\d*(?:e-?\d{1,3})?)\)?"
_NO_AND_YES = re.compile(rf"\[ *{_NUMBER}[, ]+{_NUMBER} *\]", re.ASCII)


def recognise(sheets: Sheets) -> Source | None:
    files = {name.rsplit("/", 1)[-1].lower(): make for name, make in reversed(list(sheets.items()))}
    if FORECAST_FILE in files and QUESTION_FILE in files:
        kinds: dict[object, Kind] = {files[FORECAST_FILE]: "forecasts", files[QUESTION_FILE]: "answers"}
        used = {name: kinds[make] for name, make in sheets.items() if make in kinds}
        return replace(_join(files[FORECAST_FILE](), files[QUESTION_FILE]()), made_of=used)
    if len(sheets) == 1:
        _refuse_half_an_export(next(iter(sheets.values()))())
    return None


def _refuse_half_an_export(table: Table) -> None:
    def has(*names: str) -> bool:
        return all(table.find(name) is not None for name in names)

    has_forecasts = has("Question ID", "Probability Yes") and any(map(has, _NAMES))
    if has_forecasts and table.find("Resolution", "Outcome") is None:
        cause = f"This is Metaculus's forecast file, which has no outcomes: they are in {QUESTION_FILE}."
        raise BrierlyError("no-outcome", cause, _WHOLE_ZIP)
    if has("Question ID", "Question Type", "Actual Close Time") and not has("Probability Yes"):
        cause = f"This is Metaculus's question file, which has no forecasts: they are in {FORECAST_FILE}."
        raise BrierlyError("no-forecasts", cause, _WHOLE_ZIP)


def _join(forecasts: Table, questions: Table) -> Source:
    """The forecasts on binary and multiple-choice questions, with their questions' columns."""
    ids, known_ids = (table.column(_required(table, "Question ID")) for table in (forecasts, questions))
    row_of = {known_ids.at(row): row for row in range(len(questions.grid))}
    rows = np.array([row_of.get(text, -1) for text in ids.texts], np.intp)[ids.codes]

    def joined(name: str) -> Column:
        column = questions.column(_required(questions, name))
        column = reworded(column, _as_tags) if name == _JOINED["group"] else column
        return column.picked(rows)

    def why_broken(row: int) -> str:
        unknown = f"Question {quoted(ids.at(row))} is not in {QUESTION_FILE}. Export both files together."
        return forecasts.broken.why(row) if rows[row] >= 0 else unknown

    listed = next((name for name in _OPTIONS if questions.find(name) is not None), None)
    has_lists = listed is not None and forecasts.find(_PER_CATEGORY) is not None
    is_choice = joined("Question Type").where(lambda kind: has_lists and kind.lower() == "multiple_choice") & (
        rows >= 0
    )
    is_scored = joined("Question Type").where(lambda kind: kind.lower() == "binary") | (rows < 0) | is_choice
    added = {role: name for role, name in _JOINED.items() if role == "outcome" or questions.find(name) is not None}
    added |= {"option": listed} if listed and is_choice.any() else {}
    columns = {role: [index] for role, name in _OWN.items() if (index := forecasts.find(name)) is not None}
    columns |= {role: [index] for index, role in enumerate(added, len(forecasts.names))}
    columns["probability"] = [_required(forecasts, "Probability Yes")]
    columns["forecaster"] = [_required(forecasts, *_NAMES)]
    broken = Broken(np.union1d(np.flatnonzero(rows < 0), forecasts.broken.rows), why_broken)
    table = replace(forecasts, form="Metaculus export", broken=broken)
    table = table.with_columns({name: joined(name) for name in added.values()}).take(is_scored)

    remarks = Remarks()
    remarks.notice("platform", "This is a Metaculus export. Scores may differ from Metaculus's, whose rules differ.")
    if others := int((~is_scored).sum()):
        text = f"Numeric and date questions are not scored, which leaves out {counted(others, 'forecast')}."
        remarks.notice("not-binary", text)
    table = _with_geometric_means(table, columns)
    if is_choice.any():
        table = _with_lists(table, columns, is_choice[is_scored])
    if questions.find("Open Time") is not None:
        table = _from_the_opening(table, columns, joined("Open Time").take(is_scored), remarks)
    people = table.column(columns["forecaster"][0]).texts
    crowds = [name for name in _CROWDS if name in people]
    options = None
    if is_choice.any():
        lists = SetRecipe(name="", role="probability", columns=(table.names[columns["probability"][0]],))
        options = OptionsRecipe(sets=(lists,), listed_in=table.names[columns["option"][0]])
    return Source(
        table,
        columns,
        is_described=True,
        options=options,
        market_forecasters=crowds if len(crowds) < len(people) else [],
        platform="Metaculus",
        remarks=remarks,
        repeats="time-weighted",
        not_binary=others,
        tag_marks=";",
    )


def _as_tags(categories: str) -> str:
    if not categories.startswith("["):
        return categories
    return "; ".join(items_of(categories))


def _with_geometric_means(table: Table, columns: Columns) -> Table:
    """That crowd gives its forecast as [no, yes], in the column for multiple choice."""
    index, pairs = columns["probability"][0], table.find(_PER_CATEGORY)
    rows = table.column(columns["forecaster"][0]).where("geometric_mean".__eq__) & table.column(index).blank
    if pairs is None or not rows.any():
        return table
    return with_cells(table, index, rows, reworded(table.column(pairs), _share_of_yes))


def _share_of_yes(pair: str) -> str:
    """The geometric means of no and of yes add up to less than 1. Anything else stays, to be reported as it is."""
    no, yes = map(float, match.groups()) if (match := _NO_AND_YES.fullmatch(pair)) else (0, 0)
    return f"{yes / (no + yes):.15g}" if no + yes > 0 and max(no, yes) <= 1 else pair


def _with_lists(table: Table, columns: Columns, is_choice: Bools) -> Table:
    """The lists of the multiple-choice questions take the place of the probability of yes."""
    lists, options, outcomes, people = (
        table.column(index)
        for index in (
            _required(table, _PER_CATEGORY),
            *(columns[role][0] for role in ("option", "outcome", "forecaster")),
        )
    )

    def cell(row: int) -> str:
        text = lists.at(row)
        if "None" not in text and people.at(row) != "geometric_mean":
            return text
        values, names = items_of(text), items_of(options.at(row))
        if (
            len(values) == len(names)
            and outcomes.at(row) in names
            and values[won := names.index(outcomes.at(row))] == "None"
        ):
            # It was not offered yet, and the last option stood for everything else.
            values[won], values[-1] = values[-1], values[won]
        if people.at(row) == "geometric_mean" and (
            whole := math.fsum(spelling(one)[1] for one in values if is_number(one))
        ):
            values = [f"{spelling(one)[1] / whole:.15g}" if is_number(one) else one for one in values]
        return f"[{', '.join(values)}]" if text else ""

    cells = Column.from_texts(cell(row) if chosen else "" for row, chosen in enumerate(is_choice.tolist()))
    return with_cells(table, columns["probability"][0], is_choice, cells)


def _from_the_opening(table: Table, columns: Columns, open_times: Column, remarks: Remarks) -> Table:
    """A forecast made early counts from the opening. One that had ended by then is void, and is no price."""
    if "date" not in columns:
        return table
    [start] = columns["date"]
    opens, starts = _seconds(open_times), _seconds(table.column(start))
    if not (early := starts < opens).any():
        return table
    question, people = (table.column(columns[role][0]) for role in ("question", "forecaster"))
    ended = _replaced_by_then(renumber(question.codes, people.codes)[0], starts, opens)
    for end in columns.get("withdrawn", ()):
        ended |= _seconds(table.column(end)) <= opens
    ended &= early
    is_crowd, outcome = people.where(_CROWDS.__contains__), columns["outcome"][0]
    is_void = (
        ended & ~is_crowd & table.column(outcome).where(lambda text: said(text) not in (Said.UNRESOLVED, Said.VOID))
    )
    text = "Nothing counts before a question's Open Time."
    if (moved := early & ~ended).any():
        text += f" A forecast made earlier counts from then: {on_lines(table.grid.lines[moved])}."
    if is_void.any():
        text += f" One that had ended by then is void: {on_lines(table.grid.lines[is_void])}."
    remarks.notice("before-opening", text)
    table = with_cells(table, start, moved, open_times)
    table = with_cells(table, columns["probability"][0], ended & is_crowd, "")
    return with_cells(table, outcome, is_void, "void")


def _replaced_by_then(series: Ints, starts: Floats, moments: Floats) -> Bools:
    order, replaced = np.lexsort((starts, series)), np.zeros(len(series), np.bool_)
    earlier, later = order[:-1], order[1:]
    replaced[earlier] = (series[earlier] == series[later]) & (starts[later] <= moments[earlier])
    return replaced


def _seconds(column: Column) -> Floats:
    dates = read_dates(column)
    return dates.under(dates.evident_order or "dmy").seconds


def _required(table: Table, *names: str) -> int:
    if (index := table.find(*names)) is None:
        raise BrierlyError("missing-column", f"The Metaculus export has no column {quoted(names[0])}.", _WHOLE_ZIP)
    return index
