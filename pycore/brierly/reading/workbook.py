"""The sheets of an xlsx, xls or ods workbook as grids."""

import io
import re
from datetime import date, datetime

from brierly.errors import BrierlyError
from brierly.reading import limits
from brierly.reading.archive import Archive
from brierly.reading.grid import Grid

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CELL_COLUMN = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})\d')
_ROW_NUMBER = re.compile(rb'<(?:\w+:)?row [^>]*?r="(\d{1,9})"')
# The library holds a sheet as a full rectangle, at about this many bytes a cell, empty or not.
_BYTES_PER_CELL = 8


def is_workbook(archive: Archive) -> bool:
    if "mimetype" in archive.names:
        return b"spreadsheet" in archive.read("mimetype")
    return any(name.startswith("xl/workbook.") for name in archive.names)


def check_unpacked_size(archive: Archive, limit: int) -> None:
    """Unpack each part once, since the library trusts declared sizes, and refuse a sheet with a far-flung cell."""
    for name in archive.names:
        part = archive.read(name)
        if name.startswith("xl/worksheets/"):
            last_column = max(set(_CELL_COLUMN.findall(part)), key=lambda letters: (len(letters), letters), default=b"")
            columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last_column)))
            rows = max(map(int, _ROW_NUMBER.findall(part)), default=0)
            limits.check_size(rows * columns * _BYTES_PER_CELL, limit, f"A sheet of {rows:,} by {columns:,} cells")


def read_sheets(data: bytes) -> dict[str, Grid]:
    from python_calamine import CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception.
        cause = "The workbook is damaged, needs a password, or is another kind of Office file."
        raise BrierlyError("damaged-file", cause, "Open it in a spreadsheet and save it as xlsx or CSV.") from None
    return {
        name: Grid.from_rows([list(map(_cell, row)) for row in rows], range(1, len(rows) + 1)).trimmed()
        for name, rows in sheets.items()
    }


def _cell(value: object) -> str:
    """A percent-formatted cell holds its fraction. Fifteen digits are what the spreadsheet itself shows."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return value.isoformat() if isinstance(value, date) else str(value).replace("\u00a0", " ")
