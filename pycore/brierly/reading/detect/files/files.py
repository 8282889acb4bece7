"""Several files, or the sheets of one, to the tables that are joined."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.options import ReadOptions
from brierly.model.record import FileReading, Record
from brierly.reading import platforms
from brierly.reading.detect.files.gather import read_pieces
from brierly.reading.detect.files.kinds import with_kinds
from brierly.reading.detect.files.piece import Piece
from brierly.reading.doubts.refusals import Unjoined
from brierly.reading.formats.sheets import Book, Text, book_of, survey
from brierly.reading.reader import read
from brierly.reading.source import Source


def read_sheets_together(book: Book, options: ReadOptions) -> Record | None:
    """None where they do not complete each other."""
    remarks = Remarks()
    pieces = list(_pieces("", book, options, remarks))
    return read_pieces(pieces, options, remarks) if options.kind else _completed(pieces, book, options, remarks)


def _completed(pieces: list[Piece], book: Book, options: ReadOptions, remarks: Remarks) -> Record | None:
    """A sheet that is a whole record may gain prices, but is never refused for the others' sake."""
    found = with_kinds(pieces, ())
    forecasts = [piece for piece in found if piece.kind == "forecasts"]
    is_whole = bool(set(survey(book.sheets)[0]) & {piece.name for piece in forecasts if piece.has_outcomes})
    gains_prices = len(forecasts) == 1 and any(piece.kind == "prices" for piece in found)
    gains_answers = not is_whole and any(piece.kind == "answers" and piece.has_outcomes for piece in found)
    if forecasts and (gains_prices or gains_answers):
        with suppress(BrierlyError if is_whole else Unjoined):
            record = read_pieces(pieces, options, remarks)
            return record if any(one.kind in ("answers", "prices") for one in record.reading.files) else None
    return None


def read_files(files: Mapping[str, Text | bytes], options: ReadOptions, limit: int) -> Record:
    books, remarks = {}, Remarks()
    for name, content in files.items():
        try:
            books[name] = book_of(content, options, limit, has_company=True)
            if len(books[name].sheets) == 1:
                next(iter(books[name].sheets.values()))()
        except BrierlyError as error:
            raise error.in_file(name) from None
    limits.check_size(sum(book.size for book in books.values()), limit, "Together, the input")
    loose = {name: make for name, book in books.items() if len(book.sheets) == 1 for make in book.sheets.values()}
    exported = platforms.recognise(loose) if len(loose) > 1 else None
    if exported and exported.made_of.keys() == files.keys():
        return _whole_export(exported, options)
    pieces = [Piece(" and ".join(exported.made_of), "Export", exported, options)] if exported else []
    stems = Counter(map(_stem, files))
    for name, book in books.items():
        if not exported or name not in exported.made_of:
            found = _pieces(name, book, options, remarks)
            pieces += [replace(one, stem=one.name) if stems[one.stem] > 1 else one for one in found]
    return read_pieces(pieces, options, remarks)


def _whole_export(source: Source, options: ReadOptions) -> Record:
    record = read(source, options)
    files = [FileReading(name, kind) for name, kind in source.made_of.items()]
    return replace(record, reading=replace(record.reading, files=files, has_fixed_files=True))


def _stem(name: str) -> str:
    return PurePosixPath(name).stem


def _pieces(file: str, book: Book, options: ReadOptions, remarks: Remarks) -> Iterator[Piece]:
    if len(book.sheets) > 1 and file and (exported := platforms.recognise(book.sheets)):
        yield Piece(file, _stem(file), exported, options)
        return
    for sheet, make in book.sheets.items():
        name = file if len(book.sheets) == 1 else f"{file}: {sheet}" if file else sheet
        stem = _stem(file) if len(book.sheets) == 1 else _stem(sheet) if book.noun == "file" else sheet
        try:
            table = make()
        except BrierlyError as error:
            remarks.notice("unread-sheet", f"{quoted(name)} was not read. {error}")
            continue
        source = Source(table)
        # Half an export may well be completed by the user's own file.
        with suppress(BrierlyError):
            source = platforms.recognise({sheet: make}) or source
        is_hidden = sheet in book.hidden and not any(word.startswith(f"{name}=") for word in options.kind)
        if is_hidden:
            ways = [
                Answer(f"It holds {kind}", {"kind": [f"{name}={kind}"]}) for kind in ("forecasts", "answers", "prices")
            ]
            remarks.notice("unused-file", f"The hidden sheet {quoted(name)} was not used.", *ways)
        yield Piece(name, stem, source, options, "unused" if is_hidden else None)
