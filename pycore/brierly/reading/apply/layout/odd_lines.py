"""The lines that splitting in bulk got wrong, such as those with another separator or a bullet, read one by one."""

import re
from dataclasses import dataclass, replace

import numpy as np

from brierly.base import limits
from brierly.model.arrays import Bools
from brierly.model.column import Column
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import Form
from brierly.reading.apply.layout.plain_line import DELIMITERS, PlainLine, own_separator, read_plain_line
from brierly.reading.apply.lists.rows import Row
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.quoting import delimited
from brierly.reading.formats.splitting import SplitText
from brierly.reading.recipe.layout import PlainForm
from brierly.reading.vocabulary.cells import is_explicit, is_outcome

_COULD_SPLIT = re.compile(r"[\s,;|]")


@dataclass(frozen=True)
class Frame:
    """What the rows of a text are expected to look like."""

    separator: str
    width: int
    plain_form: PlainForm | None
    has_header: bool


@dataclass(frozen=True, eq=False)
class Mended:
    grid: Grid
    width: int
    # Whether the last column was added for labels that had none.
    has_added_labels: bool
    # The columns that were already taken from the grid, by index.
    columns: dict[int, Column]
    # The rows that the grammar of typed lists has a doubt about.
    doubtful: list[Row]


@dataclass(frozen=True)
class _Reading:
    cells: list[str]
    # A label for which the columns have no place.
    spare_label: str = ""
    row: Row | None = None


def mend(source: SplitText, body: Grid, frame: Frame) -> Mended:
    """Return the body with each odd line read on its own. Lines that are alike are read once."""
    columns: dict[int, Column] = {}
    if _is_plainly_even(body, frame):
        return Mended(body, frame.width, False, columns, [])
    if frame.plain_form is None:
        is_odd = (body.width == 1) & (frame.width > 1)
    else:
        first = frame.plain_form.probability_column
        columns = {index: body.column(index) for index in (first, first + 1)}
        is_odd = _breaks_the_plain_form(body, frame, first, *columns.values())
    odd = np.flatnonzero(is_odd)
    if not len(odd):
        return Mended(body, frame.width, False, columns, [])

    lines = source.raw_lines(body.lines[odd])
    examples = odd[np.unique(lines.codes, return_index=True)[1]]
    as_split = [body.cells(row) for row in examples.tolist()]
    typed = [source.raw_line(line) for line in body.lines[examples].tolist()]
    readings = [_read_again(line, cells, frame) for line, cells in zip(typed, as_split, strict=True)]
    rows = [reading.cells for reading in readings]
    width = _width_with_late_prices(rows, frame)
    has_labels = any(reading.spare_label for reading in readings)
    if rows == as_split and not has_labels:
        return Mended(body, width, False, columns, [])

    # The new column must not hide the extra cells of a row that is too wide.
    has_labels = has_labels and bool((is_odd | (body.width <= width)).all())
    if has_labels:
        rows = [_with_label_at(width, reading) for reading in readings]
    doubtful = [
        replace(row, number=number)
        for number, code in zip(body.lines[odd].tolist(), lines.codes.tolist(), strict=True)
        if (row := readings[code].row) and row.oddity
    ]
    mended = Grid.from_rows(rows, body.lines[examples]).take(lines.codes)
    return Mended(body.with_rows_from(odd, mended), width + has_labels, has_labels, {}, doubtful)


def _is_plainly_even(body: Grid, frame: Frame) -> bool:
    """Return whether no line can be odd, going by what is known without decoding a cell."""
    if not frame.has_header or frame.separator == " " or not (body.width == frame.width).all():
        return False
    if frame.plain_form is None:
        return True
    other_marks = DELIMITERS.replace(frame.separator, "") + ("" if frame.plain_form.has_label else " ")
    if any(mark in body.buffer for mark in other_marks.encode()):
        return False
    return bool(body.first_bytes(frame.plain_form.probability_column).max(initial=0) <= ord("9"))


def _breaks_the_plain_form(body: Grid, frame: Frame, first: int, probabilities: Column, outcomes: Column) -> Bools:
    """Return which rows may have been split wrongly. `first` is the index of the probabilities.

    Each distinct cell is judged once, so that open questions, odds and plain slips cost nothing extra.
    """
    forms, is_spaced = spell_column(probabilities)[0], frame.separator == " "
    # Between spaces, a dash is a bullet and not an empty cell.
    odd = (forms < Form.BARE if is_spaced else forms == Form.UNREADABLE).take(probabilities.codes)
    odd |= (body.width > frame.width) | (body.width <= first)
    if not all(map(is_outcome, outcomes.texts)):
        could_have_shifted = (body.width != frame.width) | is_spaced | outcomes.where(_COULD_SPLIT.search)
        odd |= could_have_shifted & ~outcomes.where(is_outcome)
    # With nothing after it, "70,1" is a forecast with another separator, and the 1 of "0.7,1" is no probability.
    if len(short := np.flatnonzero(body.width == first + 1)):
        odd[short] |= probabilities.take(short).where(lambda text: "," in text or (first and is_yes_or_no(text)))
    if is_spaced:
        # The "1." of a numbered list also spells a number.
        odd |= np.frombuffer(body.buffer, np.uint8).take(body.spans(0)[1] - 1) == ord(".")
    return np.asarray(odd)


def _read_again(line: str, cells: list[str], frame: Frame) -> _Reading:
    """Return the reading of one odd line, which bulk splitting cut into `cells`."""
    if frame.plain_form is None:
        again = delimited(line, own_separator(line))
        return _Reading(again if len(again) == frame.width and any(map(is_yes_or_no, again)) else cells)
    first = frame.plain_form.probability_column
    plain = read_plain_line(line, first)
    was_split = frame.separator != " " and len(cells) > 1
    if was_split and (not _is_convincing(plain) or _stands_in_its_columns(cells, plain, frame, first)):
        return _Reading(cells)
    label = (", " if plain.separator == "," else " ").join(filter(None, plain.lead))
    if frame.plain_form.has_label:
        return _Reading([label, *plain.values], "", plain.row)
    return _Reading(plain.values, label, plain.row)


def _is_convincing(plain: PlainLine) -> bool:
    """Return whether to prefer this reading to the cells. "Top 3,yes" lacks its probability, unlike "Top 30%,yes"."""
    return plain.fits and (plain.separator != " " or not plain.lead or is_explicit(plain.values[0]))


def _stands_in_its_columns(cells: list[str], plain: PlainLine, frame: Frame, first: int) -> bool:
    """Return whether the cells fill the table's columns. They are then the user's to correct, and never moved."""
    if plain.separator not in (frame.separator, " ") or not plain.lead or not first + 2 <= len(cells) <= frame.width:
        return False
    if first:
        return frame.has_header or not is_yes_or_no(cells[first])
    return plain.separator == frame.separator and (frame.has_header or len(cells) == frame.width > 2)


def _with_label_at(index: int, reading: _Reading) -> list[str]:
    cells = reading.cells + [""] * (index - len(reading.cells))
    return [*cells[:index], reading.spare_label, *cells[index:]]


def _width_with_late_prices(rows: list[list[str]], frame: Frame) -> int:
    """Return the table's width. With no header to count the columns, any line may bring a price."""
    if frame.plain_form is None or frame.has_header:
        return frame.width
    outcome = frame.plain_form.probability_column + 1
    wider = [len(cells) for cells in rows if len(cells) > frame.width and is_outcome(cells[outcome])]
    width = max(wider, default=frame.width)
    limits.check_width(width)
    return width
