"""From any accepted file to its tables, and to the one among them that holds forecasts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

from brierly.base import limits
from brierly.base.decoding import encoding_of, not_data, require_text
from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import quoted
from brierly.base.remarks import Notice, Remarks
from brierly.model.options import ReadOptions
from brierly.reading import platforms
from brierly.reading.columns.role_finder import find_roles
from brierly.reading.columns.roles import Roles
from brierly.reading.formats import workbook
from brierly.reading.formats.archive import Archive
from brierly.reading.formats.json_table import is_json, table_from_json
from brierly.reading.formats.markup import tidy, without_fences
from brierly.reading.formats.workbook_size import check_unpacked_size, check_xls_size
from brierly.reading.layout.body import table_from_grid
from brierly.reading.layout.table import Table
from brierly.reading.layout.text_table import table_from_text
from brierly.reading.source import Sheets, Source
from brierly.reading.thresholds import HALF

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl")
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_FORMS = {"utf-32": "UTF-32 text", "windows-1252": "Windows-1252 text"}
_FORMS |= dict.fromkeys(["utf-16", "utf-16-le", "utf-16-be"], "UTF-16 text")


@dataclass(frozen=True)
class Text:
    """Held as UTF-8, whatever `encoding` it came in."""

    utf8: bytes
    encoding: str = "utf-8"

    def __str__(self) -> str:
        return self.utf8.decode(errors="replace")


def opened(given: bytes | str, limit: int) -> Text | bytes:
    """The text of the input, or the bytes of a workbook or a ZIP file."""
    limits.check_size(len(given), limit)
    if isinstance(given, str):
        return Text(require_text(given.removeprefix("\ufeff").encode(errors="replace")))
    return given if given.startswith((workbook.XLS_SIGNATURE, *_ZIP_SIGNATURES)) else _decoded(given)


def find_source(content: Text | bytes, options: ReadOptions, limit: int) -> Source:
    sheets, noun = _sheets(content, options, limit)
    if isinstance(content, Text):
        return platforms.recognise(sheets) or Source(sheets[""]())
    if len(sheets) > 1 and (source := platforms.recognise(sheets)):
        return source
    name = _chosen_sheet(sheets, options.sheet, noun)
    source = platforms.recognise({name: sheets[name]}) or Source(sheets[name]())
    remarks = source.remarks.copy()
    if len(sheets) > 1 and options.sheet is None:
        remarks.notice("sheet", f"The {noun} {quoted(name)} was read: no other has forecasts.")
    return replace(source, remarks=remarks, sheets=list(sheets), sheet=name)


def _decoded(data: bytes) -> Text:
    encoding = encoding_of(data)
    utf8 = data if encoding in ("ascii", "utf-8") else data.decode(encoding, "replace").encode()
    return Text(require_text(utf8), encoding)


def _sheets(content: Text | bytes, options: ReadOptions, limit: int) -> tuple[Sheets, str]:
    """The tables, and the word for one of them."""
    if isinstance(content, Text):
        return {"": cache(partial(_text_table, content, options))}, "file"
    if content.startswith(workbook.XLS_SIGNATURE):
        check_xls_size(content, limit)
    elif workbook.is_workbook(archive := Archive(content, limit)):
        check_unpacked_size(archive, limit)
    else:
        names = [name for name in archive.names if name.lower().endswith(_TEXT_SUFFIXES)]
        if not names:
            is_word = "word/document.xml" in archive.names
            raise not_data("a Word document" if is_word else "a ZIP file with no CSV in it")
        return {name: cache(partial(_member_table, archive, name, options)) for name in names}, "file"
    grids = workbook.read_sheets(content, limit)
    return {name: cache(partial(table_from_grid, grid, "workbook")) for name, grid in grids.items()}, "sheet"


def _member_table(archive: Archive, name: str, options: ReadOptions) -> Table:
    return _text_table(_decoded(archive.read(name)), options)


def _text_table(text: Text, options: ReadOptions) -> Table:
    data, form = without_fences(tidy(text.utf8)), _FORMS.get(text.encoding, "text")
    table = table_from_json(data) if is_json(data) else table_from_text(data, form, options.separator)
    if text.encoding != "windows-1252":
        return table
    notice = Notice("encoding", "The file was read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return replace(table, notices=[notice, *table.notices])


def _chosen_sheet(sheets: Sheets, asked: str | None, noun: str) -> str:
    names = list(sheets)
    if asked is not None:
        chosen = [name for name in names if name == asked] or [n for n in names if n.casefold() == asked.casefold()]
        if not chosen:
            choice = Choice("sheet", f"Which {noun} holds the forecasts?", names)
            raise BrierlyError("unknown-sheet", f"No {noun} is named {quoted(asked)}.", choices=[choice])
        return chosen[0]
    chosen = names if len(names) == 1 else [name for name in names if _has_forecasts(sheets[name])]
    if len(chosen) != 1:
        cause = f"Several {noun}s hold forecasts." if chosen else f"No {noun} has both probabilities and outcomes."
        choices = [Choice("sheet", f"Which {noun} should be read?", chosen or names)] if names else []
        raise BrierlyError("choose-sheet", cause, choices=choices)
    return chosen[0]


def _has_forecasts(make_table: Callable[[], Table]) -> bool:
    try:
        table = make_table()
    except BrierlyError:
        return False
    roles = find_roles(table, Roles(), Remarks())
    asked = {choice.option for choice in roles.open_choices}
    probability, outcome = roles.one("probability"), roles.one("outcome")
    has_probability = "probability" in asked or (
        probability is not None and table.profiles[probability].probabilities >= HALF
    )
    return has_probability and (
        "outcome" in asked or (outcome is not None and (table.has_header or table.profiles[outcome].outcomes > 0))
    )
