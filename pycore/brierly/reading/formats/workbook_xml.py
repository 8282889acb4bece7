"""What the library leaves untold about an xlsx or ods workbook, from the XML inside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from itertools import count, pairwise

from brierly.reading.formats.archive import Archive
from brierly.reading.formats.workbook_cells import Area
from brierly.reading.formats.workbook_size import BYTES_PER_CELL, column_number

_BUILT_IN_PERCENTS = ("9", "10", "67", "68")
# In a number format, a quoted or escaped % is only shown, and multiplies nothing.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]*\]')
_XLSX_TAG = re.compile(
    rb"""<(?:\w+:)?(c|row)(?=[\s/>])(?:\s+(?:"""
    rb"""r=["']([A-Za-z]{0,7})(\d{1,12})["']|s=["'](\d{1,9})["']|t=["'](\w+)["']|[^\s<>]+))*"""
)
_ODS_TABLE = re.compile(rb"<table:table(?=[\s/>])([^<>]*+)>")
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_COUNT = re.compile(rb"""number-((?:rows|columns)-(?:repeated|spanned))\s*=\s*["']\+?(\d{1,18})""")
_LONG_GAP_ROWS = 100
_ODS_PERCENT = re.compile(rb"""office:value-type\s*=\s*["']percentage""")


def xlsx_parts(archive: Archive) -> dict[str, str]:
    """The file that holds each sheet."""
    files = {name.lower(): name for name in archive.names}
    links = {
        one.get("Id"): one.get("Target", "")
        for one in _tags(_part(archive, "xl/_rels/workbook.xml.rels"), "Relationship")
    }
    parts: dict[str, str] = {}
    for sheet in _tags(_part(archive, "xl/workbook.xml"), "sheet"):
        path = "xl/" + links.get(sheet.get("id"), "").lower().removeprefix("/").removeprefix("xl/")
        if path in files:
            parts.setdefault(sheet.get("name", ""), files[path])
    return parts


def xlsx_percent_styles(archive: Archive) -> set[int]:
    styles = _part(archive, "xl/styles.xml")
    # Conditional formats come after the cells' own, and may use the same numbers for other formats.
    before, cells, *_ = [*re.split(rb"</?(?:\w+:)?cellXfs\b", styles), b""]
    codes = dict.fromkeys(_BUILT_IN_PERCENTS, "%")
    codes |= {one.get("numFmtId", ""): one.get("formatCode", "") for one in _tags(before, "numFmt")}
    percents = {key for key, code in codes.items() if "%" in _LITERAL.sub("", code).partition(";")[0]}
    return {number for number, style in enumerate(_tags(cells, "xf")) if style.get("numFmtId") in percents}


def xlsx_numbers_in(styles: set[int], part: bytes) -> Iterator[tuple[int, int]]:
    """The row and column, from 0, of each number in one of these styles. A cell with no address follows the last."""
    row, column, number_of = 0, 0, cache(column_number)
    for match in _XLSX_TAG.finditer(part if styles else b""):
        tag, letters, digits, style, kind = match.groups()
        if tag == b"row":
            row, column = int(digits or row + 1), 0
        else:
            column = number_of(letters) if letters else column + 1
            if int(style or 0) in styles and kind in (None, b"n"):
                yield int(digits or row) - 1, column - 1


@dataclass
class OdsSheet:
    """`body` is where its rows stand in the content. Both sizes are in bytes, with its repeats written out."""

    body: slice
    loaded: int = 0
    written_out: int = 0
    percents: list[Area] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    gaps: list[tuple[slice, range]] = field(default_factory=list)
    """Each long run of empty rows above a filled one: where its count stands, and its rows. It is loaded as one row."""

    def places(self) -> Iterator[int]:
        """The true place of each row that is loaded, from 0."""
        start = 0
        for _, rows in self.gaps:
            yield from range(start, rows.start + 1)
            start = rows.stop
        yield from count(start)

    @property
    def size(self) -> int:
        return max(self.loaded, self.written_out)


def ods_sheets(content: bytes) -> list[tuple[str, OdsSheet]]:
    tags, sheets = list(_ODS_TABLE.finditer(content)), []
    for tag, (_, next_start) in zip(tags, pairwise([*(tag.start() for tag in tags), len(content)]), strict=True):
        end = content.rfind(b"</table:table>", tag.end(), next_start)
        body = slice(tag.end(), end if end >= 0 else next_start)
        sheets.append((_attributes(tag[1]).get("name", ""), _ods_sheet(content, body)))
    return sheets


def _ods_sheet(content: bytes, body: slice) -> OdsSheet:
    """A repeated cell counts as often as it stands. Empty ones pad every sheet, and count only before a filled one."""
    sheet, rows, columns = OdsSheet(body), range(0), range(0)
    last_row = last_column = copies = start = passed_over = 0
    long_runs: list[tuple[slice, range]] = []
    for tag in _ODS_TAG.finditer(content, body.start, body.stop):
        sheet.written_out += copies * (tag.start() - start)
        start, copies = tag.start(), 0
        counts = {name: int(digits) for name, digits in _ODS_COUNT.findall(tag[2])}
        if tag[1] == b"table-row":
            rows, columns = range(rows.stop, rows.stop + counts.get(b"rows-repeated", 1)), range(0)
            if rows.stop - rows.start >= _LONG_GAP_ROWS and (written := _ODS_COUNT.search(content, *tag.span(2))):
                long_runs.append((slice(*written.span(2)), rows))
            continue
        columns = range(columns.stop, columns.stop + counts.get(b"columns-repeated", 1))
        if b"value" not in tag[2] and b"formula" not in tag[2]:
            continue
        copies = (rows.stop - rows.start) * (columns.stop - columns.start)
        gaps, long_runs = [run for run in long_runs if run[1].stop <= rows.start], []
        sheet.gaps += gaps
        passed_over += sum(gap.stop - gap.start - 1 for _, gap in gaps)
        last_row, last_column = rows.stop - passed_over, max(last_column, columns.stop)
        if _ODS_PERCENT.search(tag[2]):
            sheet.percents.append((rows, columns))
        height, width = counts.get(b"rows-spanned", 1), counts.get(b"columns-spanned", 1)
        if height * width > 1:
            sheet.merged.append((range(rows.start, rows.start + height), range(columns.start, columns.start + width)))
    sheet.written_out += copies * (body.stop - start)
    sheet.loaded = last_row * last_column * BYTES_PER_CELL
    return sheet


def _part(archive: Archive, path: str) -> bytes:
    return next((archive.read(name) for name in archive.names if name.lower() == path), b"")


def _tags(xml: bytes, name: str) -> list[dict[str, str]]:
    pattern = rb"""<(?:\w+:)?%b(?=[\s/>])((?:[^<>"']|"[^<"]*"|'[^<']*')*+)>""" % name.encode()
    return [_attributes(text) for text in re.findall(pattern, xml)]


def _attributes(text: bytes) -> dict[str, str]:
    """By name, without its prefix."""
    found = re.findall(r"""\s(?:[\w.-]+:)?([\w.-]+)\s*=\s*(["'])(.*?)\2""", text.decode(errors="replace"), re.S)
    return {name: unescape(value) for name, _, value in found}
