"""Where in a text an outcome is written: in its cell, or at its place among the values of a typed line."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from brierly.notation.outcome_words import Said, family, said
from brierly.reading.apply.layout.header import TopRows, header_row
from brierly.reading.apply.layout.plain_line import own_separator, read_plain_line
from brierly.reading.apply.layout.text import mark_of, prepared
from brierly.reading.apply.lists.emphasis import meanings_in
from brierly.reading.apply.lists.items import read_fields
from brierly.reading.apply.lists.lines import bare_line
from brierly.reading.apply.lists.marks import mark_of as mark_of_row
from brierly.reading.apply.lists.rows import AROUND_A_LABEL, Row, Value, read_row
from brierly.reading.apply.lists.tokens import tokens_of
from brierly.reading.apply.lists.typed_list import read_list
from brierly.reading.formats.markup import unwrapped
from brierly.reading.formats.quoting import QUOTED_CELL
from brierly.reading.formats.sheet import TextSheet
from brierly.reading.formats.splitting import split
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout, ListPattern, OutcomePlace

_LINE_END = re.compile(r"(\r\n|\r|\n)")
# Reading drops these, so a span does not count them.
_UNSEEN = "\u200b\ufeff"
_MARKDOWN_RULE = re.compile(r"[-:| ]*-[-:| ]*")
# The rest of an entity, and the ends of emphasis and of links.
_CLOSING_MARKUP = re.compile(r"^(?:#?\w+;)?(?:[*_~`]|</(?:a|b|i|s|em|strong|del|span)>|\]\([^)]*\))*")
_AWAITS_A_VALUE = (",", ";", ":", "-", "→", ">")


@dataclass(frozen=True)
class Columns:
    """The indices of the table's columns that bear on an outcome."""

    outcome: int | None
    status: int | None
    pick: int | None


def with_outcomes(
    text: str, sheet: TextSheet, layout: Layout, table: Table, columns: Columns, words: Mapping[int, str]
) -> str:
    """Return the text with each word as the outcome of its line, from 1. `sheet` is the text as it was read."""
    pieces = _LINE_END.split(text)
    lines = pieces[::2]
    read = unwrapped(sheet.text) if layout.is_wrapped else sheet.text
    wrapped = [at for at, line in enumerate(lines) if layout.is_wrapped and re.fullmatch(QUOTED_CELL, line)]
    for at in wrapped:
        lines[at] = lines[at][1:-1].replace('""', '"')

    if layout.format == "typed list":
        _write_in_a_list(lines, read, layout, words)
    elif layout.format == "range list":
        _write_after_ranges(lines, layout, words)
    else:
        _write_in_a_table(lines, read, layout, table, columns, words)

    for at in wrapped:
        lines[at] = _in_quotes(lines[at])
    pieces[::2] = lines
    return "".join(pieces)


def _write_in_a_list(lines: list[str], read: bytes, layout: Layout, words: Mapping[int, str]) -> None:
    listed = read_list(read, layout)
    place = layout.pattern.outcome_place if layout.pattern else None
    for row in listed.yes_no:
        if row.number not in words:
            continue
        line, word = lines[row.number - 1], words[row.number]
        if layout.marks:
            row, word = _with_marks(row, word, layout)
        if layout.is_document:
            _write_in_an_item(lines, row, word, place)
        else:
            among_fields = _among_the_fields(line, row, word, layout.pattern) if layout.pattern else None
            lines[row.number - 1] = among_fields or _in_a_typed_line(line, row, word, place)
    for row in listed.with_options:
        if row.number in words:
            line, word = lines[row.number - 1], words[row.number]
            span = row.outcome.span
            lines[row.number - 1] = _replaced(line, *span, word) if span else _at_the_end(line, "; ", word)


def _write_after_ranges(lines: list[str], layout: Layout, words: Mapping[int, str]) -> None:
    from brierly.reading.apply.lists.ranges import read_range_line  # Not needed for other lists.

    for number, word in words.items():
        line = lines[number - 1]
        found = read_range_line(_seen(line), layout.commas_separate)
        if found and found.cells.get("outcome"):
            lines[number - 1] = _replaced(line, *found.spans["outcome"], word)
        else:
            awaits_it = found is not None and "outcome" in found.cells
            lines[number - 1] = f"{line.rstrip()} {word}" if awaits_it else _at_the_end(line, ", ", f"actual {word}")


def _with_marks(row: Row, word: str, layout: Layout) -> tuple[Row, str]:
    """Return the row with its mark as an open outcome, and the list's own mark for the word if it has one."""
    meanings = meanings_in(layout.emphasis)
    mark = next((mark for mark in layout.marks if meanings.get(mark) == word), word)
    return replace(row, outcome=Value("?", mark_of_row(row, layout.marks)[1])), mark


def _among_the_fields(line: str, row: Row, word: str, pattern: ListPattern) -> str | None:
    """Return the line with the word between its values, at the first place where it is the list's outcome field."""
    if pattern.fields is None or pattern.fields.after_label[-1:] == ("outcome",) or row.outcome.text:
        return None
    tokens = tokens_of(row.line.text, not pattern.fields.has_tight_commas)
    gaps = Counter(token.gap.strip("()[]~") for token in tokens[1:])
    gap = next((gap for gap, _ in gaps.most_common() if gap.strip(" ") not in ("", "=")), " ")
    for token in tokens:
        start = row.line.places[len(row.line.text[: token.start].rstrip("([~"))]
        written = _replaced(line, start, start, word + gap)
        bare = bare_line(_seen(written))
        found, again = read_fields(bare.text, pattern), read_row(row.number, bare, pattern)
        if found and again and (again.outcome.text, again.probability.text) == (word, row.probability.text):
            return written
    return None


def _write_in_an_item(lines: list[str], row: Row, word: str, place: OutcomePlace | None) -> None:
    """Put the word into an item of a document, which may take several lines, and change none of its markup."""
    is_a_mark = family(word) == "mark"
    if row.outcome.span and said(row.outcome.text) == Said.UNRESOLVED:
        (start, end), new = row.outcome.span, word
    elif place == "first":
        start = end = row.line.places[0]
        new = f"{word} " if is_a_mark else f"{word}: "
    else:
        last = len(row.line.text) - 1
        if row.tail and place != "after label":
            last = len(row.line.text[: row.line.text.rfind(row.tail)].rstrip(AROUND_A_LABEL + ".")) - 1
        start = end = row.line.places[last] + 1
        new = f" {word}" if is_a_mark else f" - {word}"
    at = row.number - 1
    while start > len(_seen(lines[at])):
        start, end, at = start - len(_seen(lines[at])) - 1, end - len(_seen(lines[at])) - 1, at + 1
    if start == end and place != "first":
        start = end = len(_seen(lines[at])) - len(_CLOSING_MARKUP.sub("", _seen(lines[at])[start:]))
    lines[at] = _replaced(lines[at], start, end, new)


def _in_a_typed_line(line: str, row: Row, word: str, place: OutcomePlace | None) -> str:
    """Return the line with the word in place of a "?" or the like, or else where the list keeps its outcomes."""
    if row.outcome.span and said(row.outcome.text) == Said.UNRESOLVED:
        return _replaced(line, *row.outcome.span, word)
    is_a_mark = family(word) == "mark"
    # Under a heading, the line's start is right after its probability.
    if place == "first" or (place == "after probability" and row.probability.span is None):
        start = row.line.places[0]
        return _replaced(line, start, start, f"{word} " if is_a_mark else f"{word}: ")
    if row.probability.span is None:
        return _at_the_end(line, ", ", word)
    start, end = row.probability.span
    seen = _seen(line)
    if place == "before probability" and (label_end := len(seen[:start].rstrip(AROUND_A_LABEL))):
        return _replaced(line, label_end, label_end, f" - {word}")
    if not row.tail or place == "after label":
        return _at_the_end(line, ", ", word)
    # A note follows, so the outcome goes before it: after the values and their closing bracket or emphasis.
    note_start = seen.find(row.tail[0], end)
    price_ends = [price.span[1] for price in row.prices.values() if price.span and price.span[1] <= note_start]
    rest = seen[max([end, *price_ends]) :].lstrip(")]*_~")
    at = len(seen) - len(rest)
    runs_on = rest.lstrip()[:1].isalnum()
    return _replaced(line, at, at, f", {word}," if runs_on else f", {word}")


def _at_the_end(line: str, gap: str, word: str) -> str:
    line = line.rstrip(" ")
    if line.endswith("\t"):
        return line + word
    if line.endswith(_AWAITS_A_VALUE):
        return f"{line} {word}"
    if gap == ", " and line.endswith((".", "!")):
        return f"{line} - {word}"
    is_in_cells = gap == ", " and "\t" in line.strip()
    return line + ("\t" if is_in_cells else gap) + word


def _seen(line: str) -> str:
    return line.translate(dict.fromkeys(map(ord, _UNSEEN)))


def _replaced(line: str, start: int, end: int, new: str) -> str:
    """Return the line with new text in a span, whose ends count only the characters that can be seen."""
    places = [*(at for at, character in enumerate(line) if character not in _UNSEEN), len(line)]
    return line[: places[start]] + new + line[places[end] :]


def _write_in_a_table(
    lines: list[str], read: bytes, layout: Layout, table: Table, columns: Columns, words: Mapping[int, str]
) -> None:
    column = columns.outcome
    if column is None:
        column = _column_for_outcomes(layout, table)
        if layout.header:
            _name_the_new_column(lines, read, layout, column)
    for number, word in words.items():
        first, last = number - 1, _last_line_of_row(lines, number - 1, mark_of(layout))
        row = _in_a_row("\n".join(lines[first : last + 1]), layout, column, word)
        if columns.status is not None:
            row = _marked_as_resolved(row, layout, columns.status)
        lines[first : last + 1] = row.split("\n")


def _column_for_outcomes(layout: Layout, table: Table) -> int:
    """Return where a table with no outcomes gets them: in the plain form's own place, or in a new last column."""
    return layout.plain_form.probability_column + 1 if layout.plain_form else len(table.names)


def _name_the_new_column(lines: list[str], read: bytes, layout: Layout, column: int) -> None:
    source = split(prepared(read, layout), mark_of(layout))
    row = header_row(TopRows(source.grid, source, mark_of(layout)), layout)
    if row is None or layout.plain_form:
        return
    first = int(source.grid.lines[row]) - 1
    last = _last_line_of_row(lines, first, mark_of(layout))
    header = _with_cell("\n".join(lines[first : last + 1]), layout, column - layout.has_row_names, "Outcome")
    lines[first : last + 1] = header.split("\n")
    for at in range(first, len(lines)) if layout.separator == "pipe" else ():
        if _MARKDOWN_RULE.fullmatch(lines[at]):
            lines[at] += "---|" if lines[at].rstrip().endswith("|") else "|---"


def _last_line_of_row(lines: list[str], first: int, mark: str) -> int:
    """Return the index of the line on which a row ends, since a quoted cell may hold line breaks."""
    if '"' not in lines[first] or mark in " |":
        return first
    cell = rf"(?: *{QUOTED_CELL} *(?=[{mark}\n]|\Z)|[^{mark}\n]*)"
    row = re.match(rf"{cell}(?:[{mark}]{cell})*", "\n".join(lines[first:]))
    return first + (row[0].count("\n") if row else 0)


def _in_a_row(row: str, layout: Layout, column: int, word: str) -> str:
    """Return the row with the word in its cell. In the plain form, a row may not split as the others do."""
    mark = mark_of(layout)
    if layout.plain_form is None and mark == " " and column == 1 and not layout.header:  # A lone probability.
        return _at_the_end(row, ", ", word)
    if layout.plain_form is None or layout.is_aligned or mark == "|" or "\n" in row:
        return _with_cell(row, layout, column, word)
    plain = read_plain_line(_seen(row), layout.plain_form.probability_column)
    if plain.row is None and plain.fits:
        return _with_delimited_cell(row, plain.separator, len(plain.lead) + 1, word, has_border=False)
    is_split = mark != " " and mark in row
    if is_split and not plain.fits:
        return _with_cell(row, layout, column, word)
    if plain.row and (plain.row.outcome.span or plain.row.tail):
        return _in_a_typed_line(row, plain.row, word, "after probability")
    # The line ends in its probability. It keeps a separator of its own, unless that is a decimal comma.
    own = own_separator(row.replace(",", ""))
    return _at_the_end(row, own if own != " " or plain.lead else mark, word)


def _marked_as_resolved(row: str, layout: Layout, column: int) -> str:
    cells = _cells(row, mark_of(layout))
    at = column + _has_border(row, layout)
    is_a_flag = at < len(cells) and said(cells[at].strip(' "')) == Said.NO
    return _with_cell(row, layout, column, "yes" if is_a_flag else "resolved")


def _has_border(row: str, layout: Layout) -> bool:
    return layout.has_left_border and row.lstrip().startswith("|")


def _with_cell(row: str, layout: Layout, column: int, value: str) -> str:
    """Return the row with the value in this column, which it may not reach yet."""
    if layout.separator != "space":
        return _with_delimited_cell(row, mark_of(layout), column, value, _has_border(row, layout))
    gap = "  " if layout.is_aligned else " "
    cells = list(re.finditer(r"\S+(?: \S+)*" if layout.is_aligned else rf"{QUOTED_CELL}|\S+", row))
    if column < len(cells):
        return row[: cells[column].start()] + value + row[cells[column].end() :]
    return row.rstrip() + gap + value


def _with_delimited_cell(row: str, mark: str, column: int, value: str, has_border: bool) -> str:
    cells, at = _cells(row, mark), column + has_border
    is_padded = mark == "|" or any(cell.startswith(" ") for cell in cells[1:])
    if mark in value and mark != "|":
        value = _in_quotes(value)
    cells += [""] * (at + 1 - len(cells))
    cells[at] = (" " if is_padded and at else "") + value + (" " if has_border else "")
    closing_border = "|" if has_border and cells[-1].strip() else ""
    return mark.join(cells) + closing_border


def _cells(row: str, mark: str) -> list[str]:
    """Return the cells as they are written, with their quotes and spaces."""
    cell = r"(?:\\\||[^|])*" if mark == "|" else rf"(?: *{QUOTED_CELL} *|[^{mark}]*)"
    return [match[0][:-1] for match in re.finditer(rf"{cell}[{mark}]", row + mark)]


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
