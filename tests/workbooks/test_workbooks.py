"""Workbooks, made here: xlsx by openpyxl, ods as XML, and xls as bare records in a compound file."""

import io
import struct
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.styles import Font

from brierly import BrierlyError, score_file
from brierly.base.limits import PAGE_BYTES
from brierly.notation.dates import iso_day
from records import read

ROWS = [["probability", "outcome"], [0.7, True], [0.2, False]]


def xlsx(change=lambda _sheet: None, **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(data)
    return data.getvalue()


def ods(*rows):
    """Each row is its repeats and its cells; each cell is its repeats and its number, or None."""

    def cell(repeats, value):
        content = "" if value is None else f'office:value-type="percentage" office:value="{value}"'
        return f'<table:table-cell table:number-columns-repeated="{repeats}" {content}/>'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cell(*c) for c in cells)}</table:table-row>'
        for repeats, *cells in rows
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<office:body><table:table table:name="S">{body}</table:table></office:body>')
    return data.getvalue()


def xls(cells):
    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, start, size):
        return struct.pack(
            "<64sHBB3i36xiI4x", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, -1, child, start, size
        )

    rows, columns = (max(place) + 1 for place in zip(*cells, strict=True))
    stream = begin(5) + record(0x85, struct.pack("<IHBB", 37, 0, 1, 0) + b"S") + record(0x0A)
    stream += begin(0x10) + record(0x200, struct.pack("<IIHHH", 0, rows, 0, columns, 0))
    stream += b"".join(record(0x203, struct.pack("<HHHd", *place, 0, value)) for place, value in cells.items())
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return sectors + (stream + record(0x0A)).ljust(4096, b"\0")


def format_a_far_cell(sheet):
    sheet["XFD1000000"].font = Font(bold=True)


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(Notes=[["Read me"]], Forecasts=ROWS),
        lambda: xlsx(format_a_far_cell, Forecasts=ROWS),
        lambda: ods((1, (1, 0.7), (1, 1), (16382, None)), (1, (1, 0.2), (1, 0)), (1_048_574, (16384, None))),
        lambda: xls({(0, 0): 0.7, (0, 1): 1, (1, 0): 0.2, (1, 1): 0}),
    ],
)
def test_each_format(make):
    report = score_file(make())
    assert (report.n, report.brier) == (2, pytest.approx(0.065))


def test_a_sheet_as_people_lay_it_out():
    def as_percents(sheet):
        for cell in sheet["C"]:
            cell.number_format = "0%"

    day = date(2026, 1, 2)
    rows = [["My forecasts"], [], ["Date", "Chance", "Result"], [day, 0.01, "no"], [day, 1, "yes"], [day, "7o", 1]]
    rows += [["Average", 0.505, 1]]
    record = read(xlsx(as_percents, Mine=[[None, *row] for row in rows]), outcome="4")
    assert record.forecasts.probability[:2].tolist() == [0.01, 1]
    assert record.forecasts.line.tolist() == [4, 5, 6]
    assert iso_day(record.forecasts.date.seconds[0]) == "2026-01-02"
    assert [problem["line"] for problem in record.remarks.problems] == [6]


def test_several_sheets_of_forecasts_are_asked_about():
    data = xlsx(Old=ROWS, New=ROWS[:2])
    with pytest.raises(BrierlyError, match="`sheet` with “Old” or “New”"):
        score_file(data)
    assert score_file(data, sheet="new").n == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(lambda sheet: sheet.cell(1_000_000, 10, "x"), Forecasts=ROWS),
        lambda: ods((1_000_000, (3, 1))),
        lambda: ods((1, (2_000_000_000, 1))),
        lambda: ods((1, (2, 1)), (1_000_000, (5, None)), (1, (9, None), (1, 1))),
        lambda: xls({(0, 0): 0.7, (65_535, 255): 1}),
    ],
)
def test_a_small_file_that_would_fill_memory_is_refused(make):
    with pytest.raises(BrierlyError, match="over the limit of 100 MB"):
        read(make(), PAGE_BYTES)


def test_a_workbook_cut_short_is_refused():
    for data in (xlsx(Forecasts=ROWS)[:-40], xls({(0, 0): 1})[:600]):
        with pytest.raises(BrierlyError, match="damaged"):
            score_file(data)
