"""What a workbook would take once loaded, judged before the library is asked to load it."""

import re

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.reading.formats.archive import Archive

# The library holds a sheet as a full rectangle, at this many bytes a cell, empty or not.
_BYTES_PER_CELL = 32
_XLSX_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]{1,7})\d""")
_XLSX_ROW = re.compile(rb"""\sr=["'][A-Za-z]{0,7}(\d{4,12})""")
# The record in which a sheet states its first row, row count (to 65,536), first column and column count (to 256).
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..\x00|\x00\x00\x01)\x00.\x00(.\x00|\x00\x01)\x00\x00", re.S)
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|covered-table-cell|table)(?=[\s/>])([^<>]*+)>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["']\+?(\d{1,18})""")


def check_unpacked_size(archive: Archive, limit: int) -> None:
    """Each part is unpacked once here, since the library trusts declared sizes."""
    for name in archive.names:
        part = archive.read(name)
        if name == "content.xml":
            _check_ods(part, limit)
        elif name.startswith("xl/") and b"sheetData" in part:
            _check_xlsx(part, limit)


def check_xls_size(data: bytes, limit: int) -> None:
    for rows, columns in _XLS_DIMENSIONS.findall(data):
        check_extent(int.from_bytes(rows, "little"), int.from_bytes(columns, "little"), limit)


def check_extent(rows: int, columns: int, limit: int) -> None:
    limits.check_size(rows * columns * _BYTES_PER_CELL, limit, f"A sheet of {rows:,} by {columns:,} cells")


def _check_xlsx(sheet: bytes, limit: int) -> None:
    """A cell that is only formatted holds nothing, and is not loaded."""
    try:
        _check_references(sheet, limit)
    except BrierlyError:
        _check_references(re.sub(rb"<(?:\w+:)?(?:c [^<>]*/|row [^<>]*)>", b"", sheet), limit)


def _check_references(sheet: bytes, limit: int) -> None:
    last = max(set(_XLSX_COLUMN.findall(sheet)), key=lambda letters: (len(letters), letters.upper()), default=b"")
    columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last.upper())))
    check_extent(max(map(int, set(_XLSX_ROW.findall(sheet))), default=1000), columns, limit)


def _check_ods(content: bytes, limit: int) -> None:
    """A repeated cell counts as often as it stands. Empty ones pad every sheet, and count only before a filled one."""
    rows = row_repeats = columns = last_row = last_column = earlier_sheets = written_out = copies = start = 0
    for tag in _ODS_TAG.finditer(content):
        written_out += copies * (tag.start() - start)
        start, copies = tag.start(), 0
        repeats = int(match[1]) if (match := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"table":
            earlier_sheets += last_row * last_column
            rows = last_row = last_column = 0
        elif tag[1] == b"table-row":
            rows, row_repeats, columns = rows + repeats, repeats, 0
        else:
            columns += repeats
            if b"value" in tag[2] or b"formula" in tag[2]:
                copies, last_row, last_column = repeats * row_repeats, rows, max(last_column, columns)
    written_out += copies * (len(content) - start)
    loaded = (earlier_sheets + last_row * last_column) * _BYTES_PER_CELL
    limits.check_size(max(written_out, loaded), limit, "With its repeated rows and cells written out, the workbook")
