"""Read Metaculus's ZIP export: forecasts in one file, joined by id to their questions in another."""

import math
import re
from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, renumber
from brierly.model.column import Column
from brierly.model.options import Contents
from brierly.notation.dates import read_dates
from brierly.notation.lists import items_of
from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import is_number, spelling
from brierly.reading.formats.table import Broken, Table
from brierly.reading.platforms.cells import Sheets, reworded, with_cells
from brierly.reading.recipe.types import ColumnRecipe, OptionsRecipe, SetRecipe
from brierly.reading.source import Source

# The indexes of the columns in each role.
Columns = dict[str, list[int]]
FORECAST_FILE = "forecast_data.csv"
QUESTION_FILE = "question_data.csv"
_GEOMETRIC_MEAN = "geometric_mean"
_CROWDS = ("recency_weighted", "unweighted", "single_aggregation", "metaculus_prediction", _GEOMETRIC_MEAN)
_FORECASTER_HEADERS = ("Forecaster Username", "Forecaster (Anonymized)")
_OPEN_THE_WHOLE_ZIP = "Open the whole ZIP file as Metaculus gave it."
_PER_CATEGORY = "Probability Yes Per Category"
_OPTIONS_HEADERS = ("MC Options (All)", "MC Options", "MC Options (Current)")
_PERCENTILES = {
    "5th Percentile": 0.05,
    "25th Percentile": 0.25,
    "Median": 0.5,
    "75th Percentile": 0.75,
    "95th Percentile": 0.95,
}
# The header of each role, in the file that holds it.
_IN_FORECAST_FILE = {"question": "Question ID", "date": "Start Time", "withdrawn": "End Time"}
_IN_QUESTION_FILE = {
    "title": "Question Title",
    "outcome": "Resolution",
    "resolution_date": "Actual Close Time",
    "group": "Categories",
}
# Lists are written as Python prints them.
_NUMBER = r"(?:np\.float64\()?(\d+\.?\d*(?:e-?\d{1,3})?)\)?"
_NO_AND_YES = re.compile(rf"\[ *{_NUMBER}[, ]+{_NUMBER} *\]", re.ASCII)


def recognise(sheets: Sheets) -> Source | None:
    """Return the joined export if both of its files are among the sheets. One of them alone is refused with advice."""
    # Reversed, so that the first of several files with one name is kept.
    makers = {path.rsplit("/", 1)[-1].lower(): make for path, make in reversed(list(sheets.items()))}
    if FORECAST_FILE in makers and QUESTION_FILE in makers:
        make_forecasts, make_questions = makers[FORECAST_FILE], makers[QUESTION_FILE]
        contents: dict[object, Contents] = {make_forecasts: "forecasts", make_questions: "answers"}
        made_of = {path: contents[make] for path, make in sheets.items() if make in contents}
        return replace(_read_export(make_forecasts(), make_questions()), made_of=made_of)
    if len(sheets) == 1:
        [make_table] = sheets.values()
        _refuse_half_an_export(make_table())
    return None


def _refuse_half_an_export(table: Table) -> None:
    def has(*names: str) -> bool:
        return all(table.find(name) is not None for name in names)

    has_forecasts = has("Question ID", "Probability Yes") and any(map(has, _FORECASTER_HEADERS))
    if has_forecasts and table.find("Resolution", "Outcome") is None:
        cause = f"This is Metaculus's forecast file, which has no outcomes: they are in {QUESTION_FILE}."
        raise BrierlyError("no-outcome", cause, _OPEN_THE_WHOLE_ZIP)
    if has("Question ID", "Question Type", "Actual Close Time") and not has("Probability Yes"):
        cause = f"This is Metaculus's question file, which has no forecasts: they are in {FORECAST_FILE}."
        raise BrierlyError("no-forecasts", cause, _OPEN_THE_WHOLE_ZIP)


class _Join:
    """The file of forecasts, with a look-up of each forecast's row in the file of questions."""

    def __init__(self, forecasts: Table, questions: Table) -> None:
        self.forecasts, self.questions = forecasts, questions
        self._ids = forecasts.column(_required(forecasts, "Question ID"))
        known_ids = questions.column(_required(questions, "Question ID"))
        row_by_id = {known_ids.at(row): row for row in range(len(questions.grid))}
        self._question_rows = np.array([row_by_id.get(text, -1) for text in self._ids.texts], np.intp)[self._ids.codes]
        self.has_question: Bools = self._question_rows >= 0

    def has(self, header: str) -> bool:
        """Return whether the file of questions has this column."""
        return self.questions.find(header) is not None

    def column(self, header: str) -> Column:
        """Return a column of the file of questions, with a row for each forecast."""
        column = self.questions.column(_required(self.questions, header))
        if header == _IN_QUESTION_FILE["group"]:
            column = reworded(column, _as_tags)
        return column.picked(self._question_rows)

    def is_of_type(self, question_type: str) -> Bools:
        """Return which forecasts are on a question of this type."""
        return self.column("Question Type").where(lambda text: text.lower() == question_type)

    def broken(self) -> Broken:
        """Return the forecasts that cannot be read, together with those whose question is missing."""
        return Broken(np.union1d(np.flatnonzero(~self.has_question), self.forecasts.broken.rows), self._why_broken)

    def _why_broken(self, row: int) -> str:
        if self.has_question[row]:
            return self.forecasts.broken.why(row)
        return f"Question {quoted(self._ids.at(row))} is not in {QUESTION_FILE}. Export both files together."


def _read_export(forecasts: Table, questions: Table) -> Source:
    """Return the forecasts that can be scored, with the columns of their questions."""
    join = _Join(forecasts, questions)
    options_header = next(filter(join.has, _OPTIONS_HEADERS), None)
    can_read_options = options_header is not None and forecasts.find(_PER_CATEGORY) is not None
    has_options = join.is_of_type("multiple_choice") & can_read_options
    # A forecast without a question is kept, so that it is reported as a problem.
    has_quantiles = _with_percentiles(join)
    is_kept = join.is_of_type("binary") | has_options | has_quantiles | ~join.has_question
    table, columns = _joined_table(join, options_header if has_options.any() else None)
    table = table.take(is_kept)

    remarks = Remarks()
    remarks.notice("platform", "This is a Metaculus export. Scores may differ from Metaculus's, whose rules differ.")
    if left_out := int((~is_kept).sum()):
        text = (
            f"A number or a date is scored only by its percentiles, which leaves out {counted(left_out, 'forecast')}."
        )
        remarks.notice("not-binary", text)
    table = _with_geometric_means(table, columns)
    options_recipe = None
    if has_options.any():
        table = _with_lists(table, columns, has_options[is_kept])
        lists = SetRecipe(name="", role="probability", columns=(table.names[columns["probability"][0]],))
        options_recipe = OptionsRecipe(sets=(lists,), listed_in=table.names[columns["option"][0]])
    if join.has("Open Time"):
        table = _from_the_opening(table, columns, join.column("Open Time").take(is_kept), remarks)
    people = table.column(columns["forecaster"][0]).texts
    crowds = [name for name in _CROWDS if name in people]
    return Source(
        table,
        columns,
        is_described=True,
        options=options_recipe,
        range_columns=_range_columns(forecasts) if has_quantiles.any() else (),
        market_forecasters=crowds if len(crowds) < len(people) else [],
        platform="Metaculus",
        remarks=remarks,
        repeats="time-weighted",
        not_binary=left_out,
        tag_marks=";",
    )


def _range_columns(forecasts: Table) -> tuple[ColumnRecipe, ...]:
    places = ((forecasts.find(header), level) for header, level in _PERCENTILES.items())
    return tuple(
        ColumnRecipe(name=forecasts.names[at], role="quantile", level=level) for at, level in places if at is not None
    )


def _with_percentiles(join: _Join) -> Bools:
    """Return the forecasts of a number or a date that give their percentiles.

    Some exports give the crowd one date for all of them, the last that the question allows, which is no forecast.
    """
    cells = [join.forecasts.cells(column.name) for column in _range_columns(join.forecasts)]
    if len(cells) < 2:
        return np.zeros(len(join.has_question), np.bool_)
    is_date = join.is_of_type("date")
    is_given = (join.is_of_type("numeric") | join.is_of_type("discrete") | is_date) & ~cells[0].blank
    is_crowd = join.forecasts.column(_required(join.forecasts, *_FORECASTER_HEADERS)).where(_CROWDS.__contains__)
    for row in np.flatnonzero(is_given & is_date & is_crowd).tolist():
        is_given[row] = cells[0].at(row) != cells[-1].at(row)
    return is_given


def _joined_table(join: _Join, options_header: str | None) -> tuple[Table, Columns]:
    """Return the forecasts with the columns of their questions added, and the columns in each role."""
    forecasts = join.forecasts
    added = {role: header for role, header in _IN_QUESTION_FILE.items() if role == "outcome" or join.has(header)}
    if options_header is not None:
        added["option"] = options_header
    columns: Columns = {}
    for role, header in _IN_FORECAST_FILE.items():
        if (index := forecasts.find(header)) is not None:
            columns[role] = [index]
    columns |= {role: [index] for index, role in enumerate(added, start=len(forecasts.names))}
    columns["probability"] = [_required(forecasts, "Probability Yes")]
    columns["forecaster"] = [_required(forecasts, *_FORECASTER_HEADERS)]
    table = replace(forecasts, form="Metaculus export", broken=join.broken())
    return table.with_columns({header: join.column(header) for header in added.values()}), columns


def _as_tags(categories: str) -> str:
    if not categories.startswith("["):
        return categories
    return "; ".join(items_of(categories))


def _with_geometric_means(table: Table, columns: Columns) -> Table:
    """Return the table with a probability of yes for the geometric mean, which is exported as a pair [no, yes]."""
    probability, pairs = columns["probability"][0], table.find(_PER_CATEGORY)
    is_geometric_mean = table.column(columns["forecaster"][0]).where(lambda name: name == _GEOMETRIC_MEAN)
    rows = is_geometric_mean & table.column(probability).blank
    if pairs is None or not rows.any():
        return table
    return with_cells(table, probability, rows, reworded(table.column(pairs), _share_of_yes))


def _share_of_yes(pair: str) -> str:
    """Return yes as a share of no and yes together, since their geometric means add up to less than 1.

    Any other text comes back as it is, to be reported as a problem.
    """
    match = _NO_AND_YES.fullmatch(pair)
    if match is None:
        return pair
    no, yes = map(float, match.groups())
    return f"{yes / (no + yes):.15g}" if no + yes > 0 and max(no, yes) <= 1 else pair


def _with_lists(table: Table, columns: Columns, has_options: Bools) -> Table:
    """Return the table with the lists of the multiple-choice questions in place of their probability of yes."""
    lists = table.column(_required(table, _PER_CATEGORY))
    options, outcomes, people = (table.column(columns[role][0]) for role in ("option", "outcome", "forecaster"))

    def list_on(row: int) -> str:
        text, is_geometric_mean = lists.at(row), people.at(row) == _GEOMETRIC_MEAN
        if not text or ("None" not in text and not is_geometric_mean):
            return text
        values = _with_late_winner(items_of(text), items_of(options.at(row)), outcomes.at(row))
        if is_geometric_mean:
            values = _normalised(values)
        return f"[{', '.join(values)}]"

    cells = Column.from_texts(list_on(row) if is_a_list else "" for row, is_a_list in enumerate(has_options.tolist()))
    return with_cells(table, columns["probability"][0], has_options, cells)


def _with_late_winner(values: list[str], option_names: list[str], winner: str) -> list[str]:
    """Return the probabilities with that of the last option moved to the winner, if the winner was not offered yet.

    The last option then stood for everything else.
    """
    if len(values) != len(option_names) or winner not in option_names:
        return values
    place, moved = option_names.index(winner), list(values)
    if values[place] == "None":
        moved[place], moved[-1] = values[-1], values[place]
    return moved


def _normalised(values: list[str]) -> list[str]:
    """Return the values with the numbers among them scaled to add up to 1."""
    total = math.fsum(spelling(value)[1] for value in values if is_number(value))
    if not total:
        return values
    return [f"{spelling(value)[1] / total:.15g}" if is_number(value) else value for value in values]


def _from_the_opening(table: Table, columns: Columns, open_times: Column, remarks: Remarks) -> Table:
    """Return the table with each forecast that was made before its question opened counting from the opening.

    One that had ended by then is void, or if it is a crowd's, gives no price.
    """
    if "date" not in columns:
        return table
    [date] = columns["date"]
    opens, starts = _seconds(open_times), _seconds(table.column(date))
    is_early = starts < opens
    if not is_early.any():
        return table
    questions, people = table.column(columns["question"][0]), table.column(columns["forecaster"][0])
    series, _ = renumber(questions.codes, people.codes)
    had_ended = _replaced_by_then(series, starts, opens)
    for withdrawn in columns.get("withdrawn", ()):
        had_ended |= _seconds(table.column(withdrawn)) <= opens
    had_ended &= is_early

    outcome = columns["outcome"][0]
    is_crowd = people.where(lambda name: name in _CROWDS)
    is_decided = table.column(outcome).where(lambda text: said(text) not in (Said.UNRESOLVED, Said.VOID))
    is_moved, is_void = is_early & ~had_ended, had_ended & ~is_crowd & is_decided
    text = "Nothing counts before a question's Open Time."
    if is_moved.any():
        text += f" A forecast made earlier counts from then: {on_lines(table.grid.lines[is_moved])}."
    if is_void.any():
        text += f" One that had ended by then is void: {on_lines(table.grid.lines[is_void])}."
    remarks.notice("before-opening", text)
    table = with_cells(table, date, is_moved, open_times)
    table = with_cells(table, columns["probability"][0], had_ended & is_crowd, "")
    return with_cells(table, outcome, is_void, "void")


def _replaced_by_then(series: Ints, starts: Floats, moments: Floats) -> Bools:
    """Return, for each row, whether the next forecast of its series had started by the row's moment."""
    order = np.lexsort((starts, series))
    earlier, later = order[:-1], order[1:]
    is_replaced = np.zeros(len(series), np.bool_)
    is_replaced[earlier] = (series[earlier] == series[later]) & (starts[later] <= moments[earlier])
    return is_replaced


def _seconds(column: Column) -> Floats:
    dates = read_dates(column)
    return dates.under(dates.evident_order or "dmy").seconds


def _required(table: Table, *names: str) -> int:
    """Return the index of the column with one of these names, or refuse the export."""
    if (index := table.find(*names)) is None:
        raise BrierlyError(
            "missing-column", f"The Metaculus export has no column {quoted(names[0])}.", _OPEN_THE_WHOLE_ZIP
        )
    return index
