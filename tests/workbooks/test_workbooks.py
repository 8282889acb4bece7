"""Workbooks, made here: xlsx by openpyxl, ods as XML, and xls as bare records in a compound file."""

import io
import re
import struct
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.styles import Font

from brierly import BrierlyError, score_file
from brierly.base.limits import PAGE_BYTES
from brierly.notation.dates import iso_day
from brierly.reading.formats.archive import packed
from records import read, report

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
    return ods_of(S=body)


def ods_of(hidden=(), **sheets):
    style = '<style:style style:name="True"><style:table-properties table:display="false"/></style:style>'
    body = "".join(
        f'<table:table table:name="{name}" table:style-name="{name in hidden}">{rows}</table:table>'
        for name, rows in sheets.items()
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"{style}<office:body>{body}</office:body>")
    return data.getvalue()


def ods_rows(*rows):
    """Each cell is a number, a percent as text, a number with the rows it spans, or None where one spans it."""

    def cell(value):
        if value is None:
            return "<table:covered-table-cell/>"
        value, spans = value if isinstance(value, tuple) else (value, 1)
        kind, value = ("percentage", float(value[:-1]) / 100) if isinstance(value, str) else ("float", value)
        content = f'office:value-type="{kind}" office:value="{value}"'
        return f'<table:table-cell table:number-rows-spanned="{spans}" {content}/>'

    return "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)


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
    result = score_file(make())
    assert (result.n, result.brier) == (2, pytest.approx(0.065))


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
        lambda: xlsx(lambda sheet: sheet.cell(9000, 900, "x"), Forecasts=ROWS + [[0.5, True]] * 4000),
        lambda: ods((1_000_000, (3, 1))),
        lambda: ods((1, (2_000_000_000, 1))),
        lambda: ods((20_000, (2, 1)), (1, (900, None), (1, 1))),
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


def merged(*ranges):
    return lambda sheet: [sheet.merge_cells(cells) for cells in ranges]


def formatted(cells, code="0%"):
    def change(sheet):
        for row in sheet[cells]:
            for cell in row:
                cell.number_format = code

    return change


def codes(record):
    return [notice.code for notice in record.remarks.notices]


def test_merged_cells_fill_their_rows():
    rows = [["question", "forecaster", "probability", "outcome"], ["Rain?", "Ona", 0.9, "yes"], [None, "Bram", 0.2]]
    result = report(xlsx(merged("A2:A3", "D2:D3"), Mine=rows))
    assert (result["n"], result["questions"], result["brier"]) == (2, 1, pytest.approx((0.01 + 0.64) / 2))
    assert report(ods_of(S=ods_rows([0.9, (1, 2)], [0.2, None])))["brier"] == pytest.approx(0.325)


def test_a_forecast_merged_across_two_forecasters_is_for_both():
    rows = [["question", "Ona", "Bram", "outcome"], ["Rain?", 0.9, 0.6, "yes"], ["Snow?", 0.2, None, "no"]]
    assert report(xlsx(merged("B3:C3"), Mine=rows))["brier"] == pytest.approx((0.01 + 0.16 + 0.04 + 0.04) / 4)


@pytest.mark.parametrize(
    ("rows", "ranges"),
    [
        ([["Forecast results"], *ROWS], ["A1:B1"]),
        ([["My forecasts"], [], *ROWS[1:]], ["A1:B2"]),
        ([[1], *ROWS], ["A1:B1"]),
        ([*ROWS, [1]], ["A4:B4"]),
        ([*ROWS, ["Grand total"]], ["A4:B5"]),
        ([ROWS[0], ROWS[1], [], ROWS[2]], ["A2:A3", "B2:B3", "A4:A5", "B4:B5"]),
        ([[p, None, y] for p, y in ROWS], ["A1:B1", "A2:B2", "A3:B3"]),
        ([[*ROWS[0], "Notes"], [None, None, "why", "where"], *ROWS[1:]], ["A1:A2", "B1:B2", "C1:D1"]),
    ],
)
def test_cells_merged_for_layout_add_no_forecast(rows, ranges):
    result = report(xlsx(merged(*ranges), Mine=rows))
    assert (result["n"], result["brier"], result["problems"]) == (2, pytest.approx(0.065), [])


@pytest.mark.parametrize("code", ["0%", "0.00%", "0.0 %", "[Red]#,##0.0%;-0%"])
def test_a_cell_that_shows_140_percent_is_invalid(code):
    result = report(xlsx(formatted("A2:A4", code), Mine=[*ROWS, [1.4, True]]))
    assert (result["n"], result["brier"], result["skipped"]["invalid"]) == (2, pytest.approx(0.065), 1)
    assert [(one["line"], "“140%”" in one["message"]) for one in result["problems"]] == [(4, True)]


def test_percents_in_an_ods_file():
    result = report(ods_of(S=ods_rows(["100%", "100%"], [70, "100%"], ["140%", "0%"], ["20%", "0%"])))
    assert (result["n"], result["brier"], result["skipped"]["invalid"]) == (3, pytest.approx(0.13 / 3), 1)


@pytest.mark.parametrize("header", [[], ROWS[:1], [["Chance (%)", "Result"]]])
def test_a_formatted_one_beside_a_plain_seventy(header):
    cells = f"A{len(header) + 1}:B{len(header) + 1}"
    record = read(xlsx(formatted(cells), Mine=[*header, [1, 1], [70, 1], [30, 0]]))
    assert record.forecasts.probability.tolist() == [1, 0.7, 0.3]
    assert (record.forecasts.outcome.tolist(), codes(record)) == ([1, 1, 0], ["sheet"])


@pytest.mark.parametrize("code", ['0"%"', r"0\%", "0_%"])
def test_a_percent_sign_that_is_only_shown_multiplies_nothing(code):
    assert report(xlsx(formatted("A1:A2", code), Mine=[[70, 1], [20, 0]]))["brier"] == pytest.approx(0.065)


def test_text_in_a_percent_cell_is_read_as_it_is_written():
    assert report(xlsx(formatted("A1:A2"), Mine=[["70", 1], ["20%", 0]]))["brier"] == pytest.approx(0.065)


def test_outcomes_and_weights_in_percent_cells():
    rows = [["probability", "outcome", "weight"], [0.7, 1, 1.5], [0.2, 0, 0.5], [0.4, 0.5, 1], ["Average", 0.75]]
    result = report(xlsx(formatted("A1:C5"), Mine=rows))
    assert (result["brier"], result["skipped"]["void"]) == (pytest.approx((1.5 * 0.09 + 0.5 * 0.04) / 2), 1)


def test_cells_with_no_address():
    with zipfile.ZipFile(io.BytesIO(xlsx(formatted("A2:A4"), Mine=[*ROWS, [1.4, True]]))) as book:
        parts = {name: re.sub(rb' r="\w+"', b"", book.read(name)) for name in book.namelist()}
    assert report(packed(parts))["skipped"]["invalid"] == 1


def hide_old(sheet):
    sheet.sheet_state = "hidden" if sheet.title.startswith("Old") else "visible"


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(hide_old, Old=ROWS[:2], New=ROWS),
        lambda: ods_of(["Old"], Old=ods_rows([0.7, 1]), New=ods_rows([0.7, 1], [0.2, 0])),
    ],
)
def test_a_hidden_sheet_is_offered_last_and_blocks_none_that_is_asked_for(make):
    with pytest.raises(BrierlyError, match="“Old” is hidden") as refusal:
        report(make())
    visible, _hidden = refusal.value.to_dict()["error"]["answers"]
    assert report(make(), **visible["options"])["n"] == 2
    assert report(make(), sheet="Old")["n"] == 1


def test_hidden_sheets_are_named_as_such():
    with pytest.raises(BrierlyError, match="“Old” is hidden") as refusal:
        report(xlsx(hide_old, Old=ROWS, New=ROWS, Newer=ROWS))
    assert refusal.value.choices[0].candidates == ["New", "Newer", "Old"]
    assert "hidden sheet “Old” was read" in report(xlsx(hide_old, Old=ROWS))["notices"][0]["message"]


def fill_a_far_cell(sheet):
    if sheet.title == "Raw & huge":
        sheet.cell(1, 2000, "x")


HUGE_ODS = '<table:table-row table:number-rows-repeated="9000000">' + ods_rows([1, 1]).partition(">")[2]


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(fill_a_far_cell, **{"Raw & huge": ROWS * 1500, "Mine": ROWS}),
        lambda: ods_of(**{"Raw &amp; huge": HUGE_ODS, "Mine": ods_rows([0.7, 1], [0.2, 0])}),
    ],
)
def test_an_oversized_sheet_blocks_no_other(make):
    data = make()
    found, asked = read(data, PAGE_BYTES), read(data, PAGE_BYTES, sheet="Mine")
    assert found.forecasts.probability.tolist() == asked.forecasts.probability.tolist() == [0.7, 0.2]
    assert (codes(found), codes(asked)) == (["sheet", "unread-sheet"], [])
    with pytest.raises(BrierlyError, match=r"The sheet “Raw & huge”, .* is over the limit of 100 MB"):
        read(data, PAGE_BYTES, sheet="Raw & huge")


def test_a_stray_cell_far_down_an_ods_sheet_costs_nothing_and_keeps_its_line():
    gap = (449_999, (16384, None))
    rows = [
        (1, (1, 0.7), (1, 1)),
        (200, (1, 0.2), (1, 0)),
        gap,
        gap,
        (1, (1, 1.4), (1, 1)),
        gap,
        (1, (25, None), (1, 1)),
    ]
    record = read(ods(*rows), PAGE_BYTES // 100)
    assert record.forecasts.probability[:201].tolist() == [0.7] + [0.2] * 200
    [problem] = record.remarks.problems
    assert (problem["line"], "140%" in problem["message"]) == (900_200, True)


def test_a_stray_cell_far_down_costs_nothing_and_keeps_its_line():
    def stray(sheet):
        sheet["A2"].number_format = "0%"
        sheet["A900000"], sheet["B900000"], sheet["Z1000000"] = "often", True, "x"

    record = read(xlsx(stray, Forecasts=ROWS), PAGE_BYTES // 100)
    assert record.forecasts.probability[:2].tolist() == [0.7, 0.2]
    assert [problem["line"] for problem in record.remarks.problems] == [900_000]
