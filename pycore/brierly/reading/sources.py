"""From the bytes of any accepted file to the one table in it that holds forecasts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from brierly.base import limits
from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.reading.columns.role_finder import find_roles
from brierly.reading.columns.roles import Roles
from brierly.reading.formats import workbook
from brierly.reading.formats.archive import Archive
from brierly.reading.formats.decoding import not_data, tidy, to_utf8
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.json_table import is_json, table_from_json
from brierly.reading.formats.markup import without_fences
from brierly.reading.formats.workbook_size import check_unpacked_size, check_xls_size
from brierly.reading.layout.body import table_from_grid
from brierly.reading.layout.table import Table
from brierly.reading.layout.text_table import table_from_text
from brierly.reading.platforms import metaculus
from brierly.reading.platforms.fatebook import fatebook_roles

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl")


@dataclass(frozen=True)
class Source:
    """A table, with the roles that its platform settles and the other sheets that could have been read."""

    table: Table
    roles: Roles = field(default_factory=Roles)
    not_binary: int = 0
    sheets: Sequence[str] = ()
    sheet: str | None = None


def open_source(data: bytes, options: ReadOptions, limit: int) -> Source:
    limits.check_size(len(data), limit)
    if data.startswith(workbook.XLS_SIGNATURE):
        check_xls_size(data, limit)
        return _from_workbook(data, options, limit)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _from_archive(data, options, limit)
    return _recognised(_text_table(data, options))


def _text_table(data: bytes, options: ReadOptions) -> Table:
    text, encoding = to_utf8(data)
    text, remarks = without_fences(tidy(text)), Remarks()
    if encoding not in ("UTF-8", "UTF-16", "UTF-32"):
        remarks.notice("encoding", f"The file was read as {encoding}. If letters look wrong, save it as UTF-8.")
    if is_json(text):
        return table_from_json(text, remarks)
    return table_from_text(text, "text" if encoding == "UTF-8" else f"{encoding} text", options.separator, remarks)


def _recognised(table: Table) -> Source:
    metaculus.refuse_half_an_export(table)
    return Source(table, fatebook_roles(table) or Roles())


def _from_archive(data: bytes, options: ReadOptions, limit: int) -> Source:
    archive = Archive(data, limit)
    if workbook.is_workbook(archive):
        check_unpacked_size(archive, limit)
        return _from_workbook(data, options, limit)

    def table_in(name: str) -> Table:
        return _text_table(archive.read(name), options)

    forecasts, questions = archive.named(metaculus.FORECAST_FILE), archive.named(metaculus.QUESTION_FILE)
    if forecasts and questions:
        return Source(*metaculus.join_metaculus(table_in(forecasts), table_in(questions)))
    tables = {name: partial(table_in, name) for name in archive.names if name.lower().endswith(_TEXT_SUFFIXES)}
    if not tables:
        raise not_data("a Word document" if "word/document.xml" in archive.names else "a ZIP file with no CSV in it")
    return _choose_sheet(tables, options.sheet, "file")


def _from_workbook(data: bytes, options: ReadOptions, limit: int) -> Source:
    grids = workbook.read_sheets(data, limit)
    tables = {name: partial(_sheet_table, grid) for name, grid in grids.items()}
    return _choose_sheet(tables, options.sheet, "sheet")


def _sheet_table(grid: Grid) -> Table:
    return table_from_grid(grid, "workbook", Remarks())


def _choose_sheet(tables: Mapping[str, Callable[[], Table]], asked: str | None, noun: str) -> Source:
    names = list(tables)
    if asked is not None:
        chosen = [name for name in names if name == asked] or [n for n in names if n.casefold() == asked.casefold()]
        if not chosen:
            choice = Choice("sheet", f"Which {noun} holds the forecasts?", names)
            raise BrierlyError("unknown-sheet", f"No {noun} is named {quoted(asked)}.", choices=[choice])
    else:
        chosen = names if len(names) == 1 else [name for name in names if _has_forecasts(tables[name])]
    if len(chosen) != 1 and asked is None:
        cause = f"Several {noun}s hold forecasts." if chosen else f"No {noun} has both probabilities and outcomes."
        choices = [Choice("sheet", f"Which {noun} should be read?", chosen or names)] if names else []
        raise BrierlyError("choose-sheet", cause, choices=choices)
    source = _recognised(tables[chosen[0]]())
    if len(names) > 1 and asked is None:
        source.table.remarks.notice("sheet", f"The {noun} {quoted(chosen[0])} was read: no other has forecasts.")
    return replace(source, sheets=names, sheet=chosen[0])


def _has_forecasts(make_table: Callable[[], Table]) -> bool:
    try:
        table, roles = make_table(), Roles()
    except BrierlyError:
        return False
    find_roles(table, roles)
    asked = {choice.option for choice in roles.open_choices}
    probability, outcome = roles.one("probability"), roles.one("outcome")
    has_probability = "probability" in asked or (
        probability is not None and table.profiles[probability].probabilities >= 0.5
    )
    return has_probability and (
        "outcome" in asked or (outcome is not None and (table.has_header or table.profiles[outcome].outcomes > 0))
    )
