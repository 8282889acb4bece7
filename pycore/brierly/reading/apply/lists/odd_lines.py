"""Lines that splitting in bulk got wrong, such as those with another separator or a bullet, read one by one."""

import re
from dataclasses import dataclass

import numpy as np

from brierly.base import limits
from brierly.model.arrays import Bools
from brierly.model.column import Column
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import Form
from brierly.reading.apply.lists.plain_shape import PlainShape
from brierly.reading.apply.lists.typed_line import TypedLine, is_explicit, own_separator, read_line
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.quoting import delimited
from brierly.reading.formats.splitting import SplitText

_COULD_SPLIT = re.compile(r"[\s,;|]")


@dataclass(frozen=True)
class Frame:
    """What the rows of a text are expected to look like. `shape` is None unless they have the plain form."""

    separator: str
    width: int
    shape: PlainShape | None
    has_header: bool


@dataclass(frozen=True, eq=False)
class Mended:
    """With `has_labels`, the last column was added for labels that had none. `columns` are those already made."""

    grid: Grid
    width: int
    has_labels: bool
    columns: dict[int, Column]


def mend(source: SplitText, body: Grid, frame: Frame) -> Mended:
    columns: dict[int, Column] = {}
    if frame.shape is None:
        is_odd = (body.width == 1) & (frame.width > 1)
    else:
        lead = frame.shape.lead
        columns = {index: body.column(index) for index in (lead, lead + 1)}
        is_odd = _breaks_the_plain_form(body, frame, lead, *columns.values())
    odd = np.flatnonzero(is_odd)
    lines = source.raw_lines(body.lines[odd])
    examples = odd[np.unique(lines.codes, return_index=True)[1]]
    split = [body.cells(row) for row in examples.tolist()]
    read = [_read_again(line, cells, frame) for line, cells in zip(lines.texts, split, strict=True)]
    rows, labels = [cells for cells, _ in read], [label for _, label in read]
    width = _width_with_late_markets(rows, frame)
    if rows == split and not any(labels):
        return Mended(body, width, False, columns)
    # The new column must not hide the extra cells of a row that is too wide.
    has_labels = any(labels) and bool((is_odd | (body.width <= width)).all())
    if has_labels:
        rows = [[*cells[:width], *[""] * (width - len(cells)), label, *cells[width:]] for cells, label in read]
    mended = Grid.from_rows(rows, body.lines[examples]).take(lines.codes)
    return Mended(body.with_rows_from(odd, mended), width + has_labels, has_labels, {})


def _breaks_the_plain_form(body: Grid, frame: Frame, lead: int, probabilities: Column, outcomes: Column) -> Bools:
    """Judged once for each distinct cell, so that open questions, odds and plain slips cost nothing extra."""
    forms = spell_column(probabilities)[0]
    is_spaced = frame.separator == " "
    # Between spaces, a dash is a bullet and not an empty cell.
    odd = (forms < Form.BARE if is_spaced else forms == Form.UNREADABLE).take(probabilities.codes)
    odd |= (body.width > frame.width) | (body.width <= lead)
    could_have_shifted = (body.width != frame.width) | is_spaced | outcomes.where(_COULD_SPLIT.search)
    odd |= could_have_shifted & outcomes.where(lambda text: said(text) == Said.UNREADABLE)
    # With nothing after it, "70,1" is a forecast with another separator, and the 1 of "0.7,1" is no probability.
    last = np.flatnonzero(body.width == lead + 1)
    odd[last] |= probabilities.take(last).where(lambda text: "," in text or (lead and is_yes_or_no(text)))
    return np.asarray(odd | _is_numbered(body) if is_spaced else odd)


def _is_numbered(body: Grid) -> Bools:
    """The "1." of a numbered list also spells a number."""
    return np.asarray(np.frombuffer(body.buffer, np.uint8).take(body.spans(0)[1] - 1) == ord("."))


def _read_again(line: str, cells: list[str], frame: Frame) -> tuple[list[str], str]:
    """The line's cells, and a label for which they have no place."""
    if frame.shape is None:
        again = delimited(line, own_separator(line))
        return (again if len(again) == frame.width and any(map(is_yes_or_no, again)) else cells), ""
    typed = read_line(line, frame.shape.lead)
    was_split = frame.separator != " " and len(cells) > 1
    if was_split and (not _is_convincing(typed) or _stands_in_its_columns(cells, typed, frame, frame.shape.lead)):
        return cells, ""
    label = (", " if typed.separator == "," else " ").join(filter(None, typed.lead))
    return ([label, *typed.values], "") if frame.shape.lead else (typed.values, label)


def _is_convincing(typed: TypedLine) -> bool:
    """In a table, "Top 3,yes" lacks its probability: only a plain one, such as 70%, is taken out of a cell."""
    return typed.fits and (typed.separator != " " or not typed.lead or is_explicit(typed.values[0]))


def _stands_in_its_columns(cells: list[str], typed: TypedLine, frame: Frame, lead: int) -> bool:
    """Such cells are never moved: their values are the user's to correct."""
    if typed.separator not in (frame.separator, " ") or not typed.lead or not lead + 2 <= len(cells) <= frame.width:
        return False
    if lead:
        return frame.has_header or not is_yes_or_no(cells[lead])
    return typed.separator == frame.separator and (frame.has_header or len(cells) == frame.width > 2)


def _width_with_late_markets(rows: list[list[str]], frame: Frame) -> int:
    """With no header to count the columns, any line may bring a market."""
    if frame.shape is None or frame.has_header:
        return frame.width
    outcome = frame.shape.lead + 1
    wider = [len(cells) for cells in rows if len(cells) > frame.width and said(cells[outcome]) != Said.UNREADABLE]
    limits.check_width(width := max(wider, default=frame.width))
    return width
