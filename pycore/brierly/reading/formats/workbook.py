"""The sheets of an xlsx, xls or ods workbook as grids."""

import io
from collections.abc import Iterable, Sequence
from datetime import date, datetime

from brierly.base.errors import BrierlyError
from brierly.reading.formats.archive import Archive
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.workbook_size import check_extent

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_workbook(archive: Archive) -> bool:
    if "mimetype" in archive.names:
        return b"spreadsheet" in archive.read("mimetype")
    return any(name.startswith("xl/workbook.") for name in archive.names)


def read_sheets(data: bytes, limit: int) -> dict[str, Grid]:
    from python_calamine import CalamineWorkbook

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            check_extent(last_row + 1, last_column + 1, limit)
            sheets[name] = _grid(sheet.iter_rows(), sheet.start[1]) if sheet.start else _grid([], 0)
    except (BrierlyError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception.
        cause = "The workbook is damaged, needs a password, or is another kind of Office file."
        raise BrierlyError("damaged-file", cause, "Open it in a spreadsheet and save it as xlsx or CSV.") from None
    return sheets


def _grid(rows: Iterable[Sequence[object]], empty_columns: int) -> Grid:
    """The library leaves out empty columns on the left. They are put back, so that column 3 is column C."""
    margin = [""] * empty_columns
    filled = {line: [*margin, *map(_cell, row)] for line, row in enumerate(rows, 1) if row.count("") < len(row)}
    return Grid.from_rows(list(filled.values()), list(filled)).trimmed()


def _cell(value: object) -> str:
    """A percent-formatted cell holds its fraction. Fifteen digits are what the spreadsheet itself shows."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return value.isoformat() if isinstance(value, date) else str(value).replace("\u00a0", " ")
