"""One file to its record. Its sheets count as files where they complete each other."""

from brierly.model.options import ReadOptions
from brierly.model.record import Record
from brierly.reading import platforms
from brierly.reading.formats.sheets import Text, book_of, find_source
from brierly.reading.reader import read


def read_file(content: Text | bytes, options: ReadOptions, limit: int) -> Record:
    book = book_of(content, options, limit)
    if len(book.sheets) > 1 and options.sheet is None and not platforms.recognise(book.sheets):
        from brierly.reading.detect.files.files import (
            read_sheets_together,  # Not needed for the first score of one table.
        )

        if record := read_sheets_together(book, options):
            return record
    return read(find_source(book, options), options)
