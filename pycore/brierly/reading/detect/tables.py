"""The layout that a sheet most likely has, and the table that it gives.

The table comes from the same steps as in `table_of`. A later guess may look at what an earlier step gave.
"""

import re
from dataclasses import replace
from itertools import pairwise

from brierly.base.decoding import MAX_BYTES_OF_A_DOCUMENT
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.reading.apply.layout.delimited import delimited_table, text_body
from brierly.reading.apply.layout.header import TopRows
from brierly.reading.apply.layout.tables import table_of
from brierly.reading.apply.layout.text import DECLARED_SEPARATOR, MARKS, SEPARATORS, mark_of, prepared
from brierly.reading.apply.lists.answer_list import answer_table
from brierly.reading.detect.layout.header import (
    ask_about_column_numbers,
    has_row_names,
    is_a_header_of_ranges,
    with_its_header,
)
from brierly.reading.detect.layout.pairs import with_roles_of_pairs
from brierly.reading.detect.layout.plain_form import plain_form_of_header, plain_form_of_lines
from brierly.reading.detect.layout.samples import (
    MAX_TYPED_BYTES,
    SAMPLE_LINES,
    all_lines,
    first_lines,
    sample_of,
    scattered_lines,
)
from brierly.reading.detect.layout.separator import (
    is_wrapped,
    likeliest_separator,
    separated_by,
    separator_of_a_plain_table,
    separator_of_half_a_record,
)
from brierly.reading.detect.lists.answer_list import answer_list_layout
from brierly.reading.detect.lists.headings import layout_with_headings
from brierly.reading.detect.lists.option_lines import layout_with_option_lines
from brierly.reading.detect.lists.recognition import has_a_table_header, has_even_wide_rows, list_header, list_pattern
from brierly.reading.detect.lists.typed_list import finish_list
from brierly.reading.formats.markup import unwrapped
from brierly.reading.formats.quoting import delimited
from brierly.reading.formats.sheet import GridSheet, Sheet, TextSheet
from brierly.reading.formats.splitting import split
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout
from brierly.reading.vocabulary.range_signs import may_list_ranges

_MAX_TITLES_ABOVE_RANGES = 4
_BYTES_SEARCHED_FOR_SIGNS = 50_000
_LEAD = rb"^[-*_>:#\[ \t\x80-\xff]{0,20}"
_VERDICT = rb"(?:true|false|yes|no|right|wrong|(?:in)?correct)"
_NAME = (
    rb"(?:confidence|probability|prediction|forecast|credence|chance|likelihood|odds"
    rb"|outcome|result|resolution|resolved|verdict|status|happened|happen|true)"
)
_COUNT = rb"\d(?:/| of | out of )\d"
# A quick look, so that other texts pay next to nothing.
_SIGNS_OF_A_DOCUMENT = (
    # Markup.
    rb"\A\s*(?:---|\+\+\+)|</\w|<(?:li|br|p)\b|^<@?\w+> |\]\(|\[\^|\\[.*_]|&#?\w+;|~~|%\+|^#.*%|^\*\*+ |^ *[*_]+\d+\. ",
    # A line that carries an item on, or is one of its fields.
    rb"^[ \t]+(?:[^\s\d]|[\d.]+ ?%)",
    _LEAD + rb"(?:(?:[\d.]+ ?%|" + _VERDICT + rb")[*_ ]*(?:$|[.!]\D)|(?:\w+ ){0,3}" + _NAME + rb"[*_]* ?[:=?])",
    _LEAD + rb"[\x80-\xff][* ]*$",
    rb"^(?:[-=]+>|\xe2\x86\x92) ?" + _VERDICT,
    # A heading that gathers items by their outcome.
    rb"^(?:#[^\n]{0,40}|[^\n]{0,40}(?=[^\n]{0,30}:\W{0,2}$))\b(?:" + _VERDICT + rb"|happened)\b",
    # Prose or a summary that holds a percent.
    rb"%[^\n%,;|\t]{50}|%(?<=[^\n,;|\t]{70}%)|\d (?:\w+ )?(?:right|correct)\b",
    _COUNT + rb"[^\n]{0,80}%|%[^\n]{0,80}" + _COUNT,
)


def detect_table(sheet: Sheet, options: ReadOptions, has_company: bool = False) -> tuple[Layout, Table]:
    """Return the sheet's likeliest layout, and the table under it. Beside other files, a list may be of answers."""
    if isinstance(sheet, Table):
        return Layout(format="objects"), sheet
    if isinstance(sheet, GridSheet):
        layout = with_its_header(Layout(format="cells"), TopRows(sheet.grid), options.header_row)
        return layout, table_of(sheet, layout)
    if not is_wrapped(sheet.text):
        return _detect_text(sheet, options, has_company)
    layout, table = _detect_text(replace(sheet, text=unwrapped(sheet.text)), options, has_company)
    return replace(layout, is_wrapped=True), table


def _detect_text(sheet: TextSheet, options: ReadOptions, has_company: bool) -> tuple[Layout, Table]:
    text, separator = sheet.text, options.separator
    if declared := DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], separator or SEPARATORS[declared[1].decode()]
    top = first_lines(text)
    plain = separator_of_a_plain_table(top) if options.header_row is None else None
    if plain and separator in (None, plain):
        header = tuple(delimited(top[0], MARKS[plain]))
        return _detect_delimited(sheet, Layout(separator=plain, header=header), options)

    separator = separator or separator_of_half_a_record(top)
    layout = separated_by(separator or likeliest_separator(top), top)
    prepared_top = first_lines(prepared(text, layout))
    if options.header_row != 0 and _has_a_header_of_ranges(prepared_top, mark_of(layout)):
        names = delimited(prepared_top[0], mark_of(layout))
        is_plain = (
            options.header_row is None and mark_of(layout) in ",;\t" and all(names) and is_a_header_of_ranges(names)
        )
        return _detect_delimited(
            sheet,
            replace(layout, header=tuple(names)) if is_plain and not names[0].startswith("#") else layout,
            options,
        )
    is_a_table = has_a_table_header(prepared_top, mark_of(layout))
    if not is_a_table and options.separator in (None, "space") and not options.header_row and may_list_ranges(top):
        from brierly.reading.detect.ranges.typed import range_list_layout  # Not needed for other lists.

        if ranges := range_list_layout(_sample(text)):
            return ranges, table_of(sheet, ranges)
    if not is_a_table and separator is None:
        # With no header to go by, the first lines count for no more than any others.
        sample = _sample(text)
        layout = separated_by(likeliest_separator(sample), sample)

    is_plainly_a_table = is_a_table and has_even_wide_rows(prepared_top, mark_of(layout))
    if options.separator in (None, "space") and not options.header_row and not is_plainly_a_table:
        if listed := _layout_of_a_special_list(text, is_a_table):
            return finish_list(sheet.text, listed, options, has_company)
        pattern = None if is_a_table else list_pattern(prepared(text, layout), mark_of(layout))
        if has_company and (pattern or mark_of(layout) == " ") and (answers := answer_list_layout(text)):
            return answers, answer_table(sheet.text, answers.starts_with_outcome)
        if pattern:
            header = list_header(prepared_top, mark_of(layout))
            return finish_list(
                sheet.text, Layout(format="typed list", header=header, pattern=pattern), options, has_company
            )
    return _detect_delimited(sheet, layout, options)


def _has_a_header_of_ranges(top: list[str], mark: str) -> bool:
    """Return whether one of the first lines names ranges, over a row of cells that has a number."""
    rows = [delimited(line, mark) for line in top[: _MAX_TITLES_ABOVE_RANGES + 2]]
    for names, below in pairwise(rows):
        has_numbers = any(cell.lstrip("$€£[(~-−")[:1].isdigit() for cell in below)
        fits = len(below) == len(names) if mark == " " else len(below) > 1
        if fits and has_numbers and is_a_header_of_ranges(names):
            return True
    return False


def _layout_of_a_special_list(text: bytes, is_a_table: bool) -> Layout | None:
    """Return the layout of a document, or of a list with options on its lines or probabilities in its headings."""
    listed = layout_with_option_lines(text) or layout_with_headings(text)
    top = text[:_BYTES_SEARCHED_FOR_SIGNS]
    if len(text) > MAX_BYTES_OF_A_DOCUMENT or not any(re.search(one, top, re.I | re.M) for one in _SIGNS_OF_A_DOCUMENT):
        return listed
    from brierly.reading.detect.lists.documents import document_layout  # Not needed for the first score of a list.

    return document_layout(text, is_a_table, listed) or listed


def _detect_delimited(sheet: TextSheet, layout: Layout, options: ReadOptions) -> tuple[Layout, Table]:
    """Return the layout with its columns, and its header if that is not known yet, and the table under it."""
    text, mark, doubts = prepared(sheet.text, layout), mark_of(layout), Remarks()
    source = split(text, mark)
    if not layout.header:
        layout = with_its_header(layout, TopRows(source.grid, source, mark), options.header_row)
    body = text_body(source, layout)

    if not layout.header:
        if len(body.grid) <= SAMPLE_LINES:
            lines = [source.raw_line(line) for line in body.grid.lines.tolist()]
        else:
            lines = [line for line in _sample(text) if not line.startswith("#")]
        layout = replace(layout, plain_form=plain_form_of_lines(lines, mark))
        if options.header_row is None:
            ask_about_column_numbers(source.grid, doubts)
    elif has_row_names(body):
        layout = replace(layout, has_row_names=True, plain_form=plain_form_of_header(["", *layout.header]))
    elif plain_form := plain_form_of_header(layout.header):
        layout = replace(layout, plain_form=plain_form)

    table = delimited_table(source, body, layout, sheet.form)
    if not layout.header:
        table = with_roles_of_pairs(table, options, doubts)
    return layout, replace(table, notices=[*doubts.notices, *table.notices]) if doubts.notices else table


def _sample(text: bytes) -> list[str]:
    return sample_of(all_lines(text)) if len(text) <= MAX_TYPED_BYTES else scattered_lines(text)
