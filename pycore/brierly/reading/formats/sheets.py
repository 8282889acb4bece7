"""From any accepted file to its tables, and to the one among them that holds forecasts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING

from brierly.base import limits
from brierly.base.decoding import encoding_of, not_data, require_text
from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Notice, Remarks
from brierly.model.options import ReadOptions
from brierly.reading import platforms
from brierly.reading.detect.layout.tables import detect_table
from brierly.reading.detect.roles.finder import find_roles
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.wide import with_its_key_row
from brierly.reading.formats.archive import Archive
from brierly.reading.formats.json_table import is_json, json_tables
from brierly.reading.formats.markup import tidy, without_fences
from brierly.reading.formats.sheet import GridSheet, Sheet, TextSheet
from brierly.reading.formats.table import Table
from brierly.reading.source import Sheets, Source
from brierly.reading.thresholds import HALF

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl")
if TYPE_CHECKING:
    from brierly.reading.formats.workbook import Workbook

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
# These refusals leave it unknown whether a sheet holds forecasts.
_NOT_READ = ("too-large", "too-many-columns", "cell-too-large", "damaged-file")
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
    return given if given.startswith((_XLS_SIGNATURE, *_ZIP_SIGNATURES)) else _decoded(given)


@dataclass(frozen=True)
class Book:
    """The tables of one file, the word for one of them, and those that are hidden. Text has one, with no name."""

    sheets: Sheets
    # In bytes, once unpacked.
    size: int
    noun: str = "list"
    hidden: Sequence[str] = ()


def book_of(content: Text | bytes, options: ReadOptions, limit: int, has_company: bool = False) -> Book:
    if isinstance(content, Text):
        return Book(_text_tables(content, options, has_company), len(content.utf8))
    return _packed(content, options, limit)


def find_source(book: Book, options: ReadOptions) -> Source:
    """The one table that holds forecasts."""
    sheets, remarks = book.sheets, Remarks()
    if book.noun == "list" and len(sheets) == 1:
        return source_of(sheets)
    if len(sheets) > 1 and (source := platforms.recognise(sheets)):
        return source
    if options.sheet is None:
        name = _sheet_with_forecasts(sheets, book.noun, book.hidden, remarks)
    else:
        name = _named_sheet(sheets, options.sheet, book.noun, book.hidden)
    source = source_of({name: sheets[name]})
    remarks = replace(source.remarks.copy(), notices=[*source.remarks.notices, *remarks.notices])
    return replace(source, remarks=remarks, sheets=list(sheets), sheet=name)


def source_of(one_sheet: Sheets) -> Source:
    [make] = one_sheet.values()
    return platforms.recognise(one_sheet) or with_its_key_row(make()) or Source(make())


def _decoded(data: bytes) -> Text:
    encoding = encoding_of(data)
    utf8 = data if encoding in ("ascii", "utf-8") else data.decode(encoding, "replace").encode()
    return Text(require_text(utf8), encoding)


def _packed(content: bytes, options: ReadOptions, limit: int) -> Book:
    from brierly.reading.formats import workbook  # Not needed for text.

    archive = None if content.startswith(_XLS_SIGNATURE) else Archive(content, limit)
    size = archive.unpacked_size if archive else len(content)
    if archive is None or workbook.is_workbook(archive):
        book = workbook.Workbook(content, archive, limit)
        return Book(
            {name: cache(partial(_sheet_table, book, name, options)) for name in book.names}, size, "sheet", book.hidden
        )
    files = [name for name in archive.names if name.lower().endswith(_TEXT_SUFFIXES)]
    if not files:
        is_word = "word/document.xml" in archive.names
        raise not_data("a Word document" if is_word else "a ZIP file with no CSV in it")
    return Book({name: cache(partial(_member_table, archive, name, options)) for name in files}, size, "file")


def _sheet_table(book: "Workbook", name: str, options: ReadOptions) -> Table:
    return detect_table(GridSheet(book.grid(name), "workbook"), options)[1]


def _member_table(archive: Archive, name: str, options: ReadOptions) -> Table:
    tables = _text_tables(_decoded(archive.read(name)), options, len(archive.names) > 1)
    return tables[_sheet_with_forecasts(tables, "list", (), Remarks())]()


def _text_tables(text: Text, options: ReadOptions, has_company: bool) -> Sheets:
    data, form = without_fences(tidy(text.utf8)), _FORMS.get(text.encoding, "text")
    tables = json_tables(data) if is_json(data) else {"": lambda: TextSheet(data, form)}
    return {
        name: cache(partial(_with_its_encoding, make, text.encoding, options, has_company))
        for name, make in tables.items()
    }


def _with_its_encoding(make: Callable[[], Sheet], encoding: str, options: ReadOptions, has_company: bool) -> Table:
    table = detect_table(make(), options, has_company)[1]
    if encoding != "windows-1252":
        return table
    notice = Notice("encoding", "The file was read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return replace(table, notices=[notice, *table.notices])


def _named_sheet(sheets: Sheets, asked: str, noun: str, hidden: Sequence[str]) -> str:
    chosen = [asked] if asked in sheets else [name for name in sheets if name.casefold() == asked.casefold()]
    if not chosen:
        choice = Choice("sheet", f"Which {noun} holds the forecasts?", list(sheets))
        raise BrierlyError("unknown-sheet", f"No {noun} is named {quoted(asked)}.", _hidden(hidden), choices=[choice])
    return chosen[0]


def _sheet_with_forecasts(sheets: Sheets, noun: str, hidden: Sequence[str], remarks: Remarks) -> str:
    if len(sheets) == 1:
        return next(iter(sheets))
    holders, unread = survey(sheets)
    if not holders and unread:
        raise next(iter(unread.values()))
    failures = [f"{quoted(name)} was not read. {error}" for name, error in unread.items()]
    if len(holders) != 1:
        cause = f"Several {noun}s hold forecasts." if holders else f"No {noun} has both probabilities and outcomes."
        offered = sorted(holders or sheets, key=hidden.__contains__)
        choices = [Choice("sheet", f"Which {noun} should be read?", offered)] if offered else []
        asides = [_hidden([name for name in offered if name in hidden]), *failures]
        raise BrierlyError("choose-sheet", cause, " ".join(filter(None, asides)), choices=choices)
    [name] = holders
    was_read = f"The {'hidden ' if name in hidden else ''}{noun} {quoted(name)} was read"
    remarks.notice("sheet", f"{was_read}: no other {'that could be read ' if unread else ''}has forecasts.")
    for failure in failures:
        remarks.notice("unread-sheet", failure)
    return name


def survey(sheets: Sheets) -> tuple[list[str], dict[str, BrierlyError]]:
    """Those that hold forecasts, and those that could not be looked into."""
    holders, unread = [], {}
    for name, make_table in sheets.items():
        try:
            if _has_forecasts(make_table()):
                holders.append(name)
        except BrierlyError as error:
            if error.code in _NOT_READ:
                unread[name] = error
    return holders, unread


def _hidden(sheets: Sequence[str]) -> str:
    return f"{names(sheets)} {'is' if len(sheets) == 1 else 'are'} hidden." if sheets else ""


def _has_forecasts(table: Table) -> bool:
    roles = find_roles(table, Roles(), Remarks())
    asked = {choice.option for choice in roles.open_choices}
    probability, outcome = roles.one("probability"), roles.one("outcome")
    has_probability = "probability" in asked or (
        probability is not None and table.profiles[probability].probabilities >= HALF
    )
    return has_probability and (
        "outcome" in asked or (outcome is not None and (table.has_header or table.profiles[outcome].outcomes > 0))
    )
