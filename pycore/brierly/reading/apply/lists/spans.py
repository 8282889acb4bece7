"""Where the value of each column stands in the user's own lines, for a page that marks them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from brierly.reading.apply.lists.lines import Span, bare_line
from brierly.reading.apply.lists.marks import mark_of
from brierly.reading.apply.lists.rows import Row, Value, read_row
from brierly.reading.apply.lists.typed_list import OTHER, PICK, RIVAL, read_list
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout, ListPattern

_FIRST_PRICE_COLUMN = 3


@dataclass(frozen=True)
class Mark:
    """`text[start:end]` of a marked line is the value in the table's column of this name."""

    column: str
    start: int
    end: int


@dataclass(frozen=True)
class MarkedLine:
    """A line as the user typed it, with its number from 1. Its marks are in order, and never overlap."""

    number: int
    text: str
    marks: list[Mark]


def marked_lines(text: bytes, layout: Layout, table: Table, numbers: Collection[int]) -> dict[int, list[MarkedLine]]:
    """Return, for each of these lines on which a row of the table starts, the lines of that row with their marks.

    `text` is the `TextSheet`'s, and `layout` and `table` are what `detect_table` gave for it, or `table_of` under a
    recipe. The layout is that of a typed list, or of delimited text. `numbers` are from 1, as in `table.grid.lines`,
    and one that starts no row is left out. A row has one line, unless it is an item of a document.

    A mark names a column of the table, so the ordinary column options give its place another role. The label of a typed
    list has no mark, nor has an empty value, or one that the line does not spell out, such as a heading's probability.
    Only the lines asked for are read, unless the list has headings or is a document, which are never large.
    """
    at = np.flatnonzero(np.isin(table.grid.lines, list(numbers)))
    rows = dict(zip(table.grid.lines[at].tolist(), at.tolist(), strict=True))
    lines = _Lines(text)
    if layout.format == "range list":
        from brierly.reading.apply.lists.ranges import spans_by_column  # Not needed for other layouts.

        spans = {number: spans_by_column(lines[number], layout.commas_separate) for number in rows}
    elif layout.format != "typed list":
        spans = {number: _of_cells(lines[number], table.grid.cells(row), table.names) for number, row in rows.items()}
    else:
        spans = {row.number: _of_values(row, table.names, layout.marks) for row in _rows_on(rows, lines, layout)}
    return {number: _marked(number, lines, spans.get(number, {})) for number in rows}


class _Lines:
    """The lines of a text by their numbers, each decoded when it is asked for."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self._ends = np.append(np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")), len(text))

    def __getitem__(self, number: int) -> str:
        start = self._ends[number - 2] + 1 if number > 1 else 0
        return self.text[start : self._ends[number - 1]].decode(errors="replace")


def _rows_on(numbers: Collection[int], lines: _Lines, layout: Layout) -> Iterable[Row]:
    if layout.has_probability_headings or layout.has_option_lines or layout.is_document:
        listed = read_list(lines.text, layout)
        return [row for row in (*listed.yes_no, *listed.with_options) if row.number in numbers]
    pattern = layout.pattern or ListPattern()
    return filter(None, (read_row(number, bare_line(lines[number]), pattern) for number in numbers))


def _of_values(row: Row, names: Sequence[str], marks: Sequence[str]) -> dict[str, Span]:
    outcome = Value(*mark_of(row, marks)) if marks else row.outcome
    values = {names[1]: row.probability, names[2]: outcome, PICK: row.pick, OTHER: row.other, RIVAL: row.rival}
    by_lower_case = {name.lower(): name for name in names}
    for key, price in row.prices.items():
        if key.isdigit():
            values[names[min(_FIRST_PRICE_COLUMN + int(key), len(names) - 1)]] = price
        elif key.lower() in by_lower_case:
            values[by_lower_case[key.lower()]] = price
    return {name: value.span for name, value in values.items() if value.span and value.text and name in names}


def _of_cells(line: str, cells: Sequence[str], names: Sequence[str]) -> dict[str, Span]:
    """Return where the cells stand. They are sought from the right, since a label may hold what looks like a value."""
    spans: dict[str, Span] = {}
    end = len(line)
    for name, cell in reversed(list(zip(names, cells, strict=False))):
        whole = re.compile(rf"(?<![\w.]){re.escape(cell)}(?![\w%])")
        found = [match.span() for match in whole.finditer(line, 0, end)] if cell else []
        if found:
            spans[name] = found[-1]
            # A label that had no column was given the last one, though it starts the line.
            if name not in ("Label", "Question text"):
                end = found[-1][0]
    return spans


def _marked(number: int, lines: _Lines, spans: dict[str, Span]) -> list[MarkedLine]:
    """Return the row's lines. A span counts from the start of the first, and may lie on a later one."""
    marked, offset, done = [MarkedLine(number, lines[number], [])], 0, 0
    for name, (start, end) in sorted(spans.items(), key=lambda named: named[1]):
        while start > offset + len(marked[-1].text):
            offset += len(marked[-1].text) + 1
            number += 1
            marked.append(MarkedLine(number, lines[number], []))
        if start >= done:
            marked[-1].marks.append(Mark(name, start - offset, min(end - offset, len(marked[-1].text))))
            done = end
    return marked
