"""What a sheet would take once loaded, judged before the library is asked to load it."""

import re

from brierly.base import limits
from brierly.base.errors import BrierlyError

# The library holds a sheet as a full rectangle, at this many bytes a cell, empty or not.
BYTES_PER_CELL = 32
_XLSX_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]{1,7})\d""")
_XLSX_ROW = re.compile(rb"""\sr=["'][A-Za-z]{0,7}(\d{4,12})""")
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


def column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _extent(part: bytes) -> tuple[int, int]:
    columns = max(map(column_number, set(_XLSX_COLUMN.findall(part))), default=0)
    return max(map(int, set(_XLSX_ROW.findall(part))), default=1000), columns
