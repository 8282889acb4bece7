"""The sheets of an xlsx, xls or ods workbook as grids, each loaded when it is asked for."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count, product
from typing import TYPE_CHECKING

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.reading.formats.archive import Archive, packed
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.workbook_cells import Area, cell_text, fill_merged, show_percents
from brierly.reading.formats.workbook_size import check_extent, check_xls_size, check_xlsx_size, without_gaps
from brierly.reading.formats.workbook_xml import OdsSheet, ods_sheets, xlsx_numbers_in, xlsx_parts, xlsx_percent_styles

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_REPEATS = "with its repeated rows and cells written out,"


def is_workbook(archive: Archive) -> bool:
    if "mimetype" in archive.names:
        return b"spreadsheet" in archive.read("mimetype")
    return any(name.startswith("xl/workbook.") for name in archive.names)


class Workbook:
    """An xls file has no `archive`. The library loads all of an xls or ods file at once, and an xlsx sheet by sheet."""

    def __init__(self, data: bytes, archive: Archive | None, limit: int) -> None:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        self._archive, self._limit = archive, limit
        self._ods: dict[str, OdsSheet] = {}
        if archive is None:
            check_xls_size(data, limit)
        else:
            # Each part is unpacked once here, since the library trusts declared sizes.
            for name in archive.names:
                part = archive.read(name)
                if name == "content.xml":
                    data = self._lightened(part, archive) or data
        with _damage_refused("The workbook is damaged, needs a password, or is another kind of Office file."):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names = self._book.sheet_names
        self.hidden = [one.name for one in self._book.sheets_metadata if one.visible != SheetVisibleEnum.Visible]
        self._parts = xlsx_parts(archive) if archive else {}
        self._percent_styles = xlsx_percent_styles(archive) if archive else set()
        # A sheet whose file is not known could be in any of them.
        if archive and not self._ods and not self._parts.keys() >= set(self.names):
            for part in map(archive.read, archive.names):
                if b"sheetData" in part:
                    check_xlsx_size(part, limit, "A sheet")

    def grid(self, name: str) -> Grid:
        called = f"The sheet {quoted(name)}"
        percents, merged = self._formats(name, called)
        with _damage_refused(f"{called} is damaged."):
            sheet, places = self._loaded(name, called)
            if not sheet.start or not sheet.end:
                return Grid.from_rows([], [])
            check_extent(sheet.end[0] + 1, sheet.end[1] + 1, self._limit, called)
            # The library leaves out empty columns on the left. They are put back, so that column 3 is column C.
            margin, rows = [""] * sheet.start[1], zip(places, sheet.iter_rows(), strict=False)
            cells = {at: [*margin, *map(cell_text, row)] for at, row in rows if row.count("") < len(row)}
            corners = [] if self._ods else sheet.merged_cell_ranges
        merged = merged or [(range(top, low + 1), range(left, right + 1)) for (top, left), (low, right) in corners]
        show_percents(cells, percents)
        fill_merged(cells, merged, self._limit, called)
        return Grid.from_rows(list(cells.values()), [row + 1 for row in cells]).trimmed()

    def _loaded(self, name: str, called: str) -> tuple["CalamineSheet", Iterable[int]]:
        """The sheet, and the true place of each of its rows. One stray cell far down would make it a huge rectangle."""
        if (archive := self._archive) and (path := self._parts.get(name)):
            part, places = without_gaps(whole := archive.read(path)) or (whole, None)
            check_xlsx_size(part, self._limit, called)
            if places:
                data = packed({other: part if other == path else archive.read(other) for other in archive.names})
                book = self._book.from_filelike(io.BytesIO(data))
                return book.get_sheet_by_name(name, load_merged_cells=True), places
        # The library does not know the merged cells of an ods file.
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=not self._ods)
        return sheet, self._ods[name].places() if name in self._ods else count()

    def _formats(self, name: str, called: str) -> tuple[Iterable[tuple[int, int]], list[Area]]:
        """The percent cells, and the merged cells of an ods file, whose sheet is refused if it is too large."""
        if sheet := self._ods.get(name):
            limits.check_size(sheet.size, self._limit, f"{called}, {_REPEATS}")
            return chain.from_iterable(product(*area) for area in sheet.percents), sheet.merged
        if self._archive and name in self._parts:
            return xlsx_numbers_in(self._percent_styles, self._archive.read(self._parts[name])), []
        return [], []

    def _lightened(self, content: bytes, archive: Archive) -> bytes | None:
        """The ods file with its oversized sheets emptied and its long gaps closed; None if it has neither."""
        sheets = ods_sheets(content)
        self._ods = dict(sheets)
        fitting = [sheet for _, sheet in sheets if sheet.size <= self._limit]
        size = max(sum(sheet.loaded for sheet in fitting), sum(sheet.written_out for sheet in fitting))
        limits.check_size(size, self._limit, f"The workbook, {_REPEATS}")
        changes = [(sheet.body, b"") for _, sheet in sheets if sheet.size > self._limit]
        changes += [(repeats, b"1") for sheet in fitting for repeats, _ in sheet.gaps]
        if not changes:
            return None
        pieces, end = [], 0
        for place, new in sorted(changes, key=lambda change: change[0].start):
            pieces += [content[end : place.start], new]
            end = place.stop
        rest = b"".join([*pieces, content[end:]])
        return packed({name: rest if name == "content.xml" else archive.read(name) for name in archive.names})


@contextmanager
def _damage_refused(cause: str) -> Iterator[None]:
    try:
        yield
    except (BrierlyError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException:  # A panic in the library's Rust is no Exception.
        raise BrierlyError("damaged-file", cause, "Open it in a spreadsheet and save it as xlsx or CSV.") from None
