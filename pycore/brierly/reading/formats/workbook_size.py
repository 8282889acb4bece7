"""What a sheet would take once loaded, judged before the library is asked to load it."""

import re

from brierly.base import limits
from brierly.base.errors import BrierlyError

# The library holds a sheet as a full rectangle, at this many bytes a cell, empty or not.
BYTES_PER_CELL = 32
_XLSX_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]{1,7})\d""")
_XLSX_ROW = re.compile(rb"""\sr=["'][A-Za-z]{0,7}(\d{4,12})""")
_EMPTY_CELL = re.compile(rb"<(?:\w+:)?c\s[^<>]*/>")
_CELL_ROW = re.compile(rb"""(<(?:\w+:)?c(?:\s[^<>]*?)?\sr=["'][A-Za-z]{1,7})(\d{1,12})""")
# How many times more cells the rectangle has than the sheet.
_WORTH_CLOSING_GAPS = 20
# The record in which a sheet states its first row, row count (to 65,536), first column and column count (to 256).
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..\x00|\x00\x00\x01)\x00.\x00(.\x00|\x00\x01)\x00\x00", re.S)


def check_xls_size(data: bytes, limit: int) -> None:
    for rows, columns in _XLS_DIMENSIONS.findall(data):
        check_extent(int.from_bytes(rows, "little"), int.from_bytes(columns, "little"), limit, "A sheet")


def check_extent(rows: int, columns: int, limit: int, sheet: str) -> None:
    limits.check_size(rows * columns * BYTES_PER_CELL, limit, f"{sheet}, of {rows:,} by {columns:,} cells,")


def check_xlsx_size(part: bytes, limit: int, sheet: str) -> None:
    """A cell that is only formatted holds nothing, and is not loaded."""
    try:
        check_extent(*_extent(part), limit, sheet)
    except BrierlyError:
        check_extent(*_extent(re.sub(rb"<(?:\w+:)?(?:c [^<>]*/|row [^<>]*)>", b"", part)), limit, sheet)


def without_gaps(part: bytes) -> tuple[bytes, list[int]] | None:
    """An xlsx sheet with its filled rows moved together, and where each was, from 0. None if that saves little."""
    rows, columns = _extent(part)
    if rows * columns < _WORTH_CLOSING_GAPS * max(10_000, part.count(b"c ")):
        return None
    filled = _EMPTY_CELL.sub(b"", part)
    numbers = [int(cell[2]) for cell in _CELL_ROW.finditer(filled)]
    # A cell with no address follows the last, and would be moved.
    if len(numbers) != len(re.findall(rb"<(?:\w+:)?c[\s>]", part)) - len(_EMPTY_CELL.findall(part)):
        return None
    moved = {number: b"%d" % place for place, number in enumerate(sorted(set(numbers)), 1)}
    return _CELL_ROW.sub(lambda cell: cell[1] + moved[int(cell[2])], filled), [number - 1 for number in moved]


def column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _extent(part: bytes) -> tuple[int, int]:
    columns = max(map(column_number, set(_XLSX_COLUMN.findall(part))), default=0)
    return max(map(int, set(_XLSX_ROW.findall(part))), default=1000), columns
