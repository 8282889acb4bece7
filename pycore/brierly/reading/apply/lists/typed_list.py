"""A typed list as a table: each line is read under the list's pattern, and those that differ are pointed out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.base import limits
from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Notice, Remarks
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import is_number
from brierly.reading.apply.lists.asides import (
    point_out_oddities,
    point_out_prose,
    without_closing_remarks,
    without_notes,
)
from brierly.reading.apply.lists.emphasis import meanings_in, require_meanings, styles_of
from brierly.reading.apply.lists.headings import outline_of, read_under_heading
from brierly.reading.apply.lists.lines import COMMENT, bare_line, decoded_lines
from brierly.reading.apply.lists.option_lines import read_option_lines
from brierly.reading.apply.lists.rows import Row, Value, read_row
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.table import Broken, Table, unique_names
from brierly.reading.recipe.layout import Layout, ListPattern

_HOLDS_SOMETHING = re.compile(r"[\w✓✗]")


@dataclass(frozen=True)
class ListRows:
    """The lines of a list once they are read, before its notes and its emphasis are given a meaning."""

    yes_no: list[Row]
    with_options: list[Row]
    # The numbers of the lines that hold no forecast.
    prose: list[int]
    notices: list[Notice]


def read_list(text: bytes, layout: Layout) -> ListRows:
    """Return the rows of a typed list. The layout's `has_notes` and `emphasis` are not needed yet."""
    remarks, texts, pattern = Remarks(), decoded_lines(text), layout.pattern or ListPattern()
    with_options = [line.row for line in read_option_lines(texts)] if layout.has_option_lines else []
    outline = outline_of(texts) if layout.has_probability_headings else None
    headings, inherited = (list(outline.headings), outline.inherited()) if outline else ([], {})
    if headings:
        remarks.notice("levels", f"Each prediction has the probability of the heading above it: {on_lines(headings)}.")
    for number in [*headings, *(row.number for row in with_options)]:
        texts[number - 1] = ""

    rows, prose = [], []
    for number, typed in enumerate(texts, 1):
        if len(typed) > limits.CELL_BYTES:
            raise limits.cell_too_large(number)
        if not _HOLDS_SOMETHING.search(typed) or COMMENT.match(typed):
            continue
        if headings:
            row = read_under_heading(number, bare_line(typed), inherited.get(number), pattern)
        else:
            row = read_row(number, bare_line(typed), pattern)
        if row:
            rows.append(row)
        elif tuple(typed.split()) != layout.header:
            prose.append(number)
    rows = without_closing_remarks(rows, texts, pattern, remarks)
    return ListRows(rows, with_options, prose, remarks.notices)


def list_table(listed: ListRows, layout: Layout) -> Table:
    """Return the table of a list, whose columns are the label, the probability, the outcome, markets and any pick."""
    remarks, rows = Remarks(list(listed.notices)), listed.yes_no
    if layout.has_notes:
        rows = without_notes(rows, remarks)
    first_forecast = min((row.number for row in [*rows[:1], *listed.with_options[:1]]), default=0)
    point_out_prose(listed.prose, first_forecast, remarks)
    point_out_oddities(rows, remarks)
    if styles := outcome_styles(rows, layout):
        meanings = meanings_in(layout.emphasis)
        require_meanings(styles, meanings)
        rows = [replace(row, outcome=Value(meanings[style])) for row, style in zip(rows, styles, strict=True)]
    table = _table(sorted([*rows, *listed.with_options], key=lambda row: row.number), layout.header)
    return replace(table, notices=remarks.notices, styles=sorted(set(styles)))


def outcome_styles(rows: Sequence[Row], layout: Layout) -> list[str]:
    """Return the style of each row where styles stand for the outcomes, and otherwise nothing."""
    if layout.pattern and layout.pattern.outcome_place:
        return []
    styles = styles_of([row.line for row in rows], meanings_in(layout.emphasis))
    if len(set(styles)) < 2 and not layout.emphasis:
        return []
    has_outcome_words = any(is_yes_or_no(row.outcome.text) and is_number(row.probability.text) for row in rows)
    return [] if has_outcome_words else styles


def _table(rows: list[Row], header: Sequence[str]) -> Table:
    markets = _market_names(rows)
    names = ["Label", "Probability", "Outcome", *markets.values()]
    names[: len(header)] = header[: len(names)]
    has_picks = any(row.pick for row in rows)
    if has_picks:
        names.append("Pick")
    cells = []
    for row in rows:
        prices = {name.lower(): price.text for name, price in row.prices.items()}
        cells.append([row.label, row.probability.text, row.outcome.text, *(prices.get(key, "") for key in markets)])
        if has_picks:
            cells[-1].append(row.pick)
    flawed = np.flatnonzero([bool(row.flaw) for row in rows])
    return Table(
        unique_names(names, len(names)),
        Grid.from_rows(cells, [row.number for row in rows]),
        has_header=False,
        form="typed list",
        broken=Broken(flawed, lambda row: f"{quoted(rows[row].line.text)} {rows[row].flaw}"),
    )


def _market_names(rows: list[Row]) -> dict[str, str]:
    """Return the name of each market's column, by its key in lower case. The unnamed markets come first."""
    first_spellings = {name.lower(): name for row in reversed(rows) for name in row.prices}
    limits.check_width(len(first_spellings))
    unnamed = sorted(key for key in first_spellings if key.isdigit())
    names = {key: "Market" if len(unnamed) == 1 else f"Market {place}" for place, key in enumerate(unnamed, 1)}
    for key in sorted(first_spellings.keys() - names):
        names[key] = first_spellings[key][0].upper() + first_spellings[key][1:]
    return names
