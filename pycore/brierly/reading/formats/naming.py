"""What the tables of several files are called."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.base.remarks import Notice
from brierly.reading.formats.sheets import Book, Page, Text, book_of
from brierly.reading.formats.table import Table

DAY_IN_A_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_]?([01]\d)[-_]?([0-3]\d)(?!\d)")
WORD_BREAKS = re.compile(r"[\W_]+")
_WINDOWS_TEXT = Notice("encoding", "The file was read as Windows-1252. If letters look wrong, save it as UTF-8.")


@dataclass(frozen=True, eq=False)
class NamedPage:
    """One page among all the files. `stem` is its name without a suffix, which stands in for what its table lacks."""

    name: str
    stem: str
    file: str
    sheet: str
    open: Callable[[], Page]
    is_hidden: bool = False


def books_of(files: Mapping[str, Text | bytes], limit: int) -> dict[str, Book]:
    """Return each file's book, or raise an error that names the file."""
    books = {}
    for name, content in files.items():
        try:
            books[name] = book_of(content, limit)
        except BrierlyError as error:
            raise (error.in_file(name) if len(files) > 1 else error) from None
    limits.check_size(sum(book.size for book in books.values()), limit, "Together, the input")
    return books


def stem_of(name: str) -> str:
    return PurePosixPath(name).stem


def without_affixes(stem: str, start: str, end: str) -> str:
    """Return a file's stem without this start and this end, where it has them."""
    return stem.removeprefix(start).removesuffix(end)


def without_its_date(stem: str) -> str:
    """Return the last part of a file's stem without a day such as 2022-10-22, unless nothing else would be left."""
    return DAY_IN_A_NAME.sub("", stem.rpartition("/")[2]).strip("-_ .") or stem


def parts_of_a_name(stem: str) -> list[str]:
    """Return every run of whole words in a file's stem, the longest first."""
    breaks = list(WORD_BREAKS.finditer(stem))
    starts, ends = [0, *(one.end() for one in breaks)], [*(one.start() for one in breaks), len(stem)]
    return sorted((stem[start:end] for start in starts for end in ends if start < end), key=len, reverse=True)


def named_pages(books: Mapping[str, Book]) -> list[NamedPage]:
    """Return every page of the books. Where two files have one stem, each is known by its whole name."""
    pages = [page for file, book in books.items() for page in _pages_of(file, book, len(books) == 1)]
    stems = Counter(map(stem_of, books))
    return [replace(page, stem=page.name) if stems[page.stem] > 1 else page for page in pages]


def _pages_of(file: str, book: Book, is_alone: bool) -> Iterator[NamedPage]:
    for sheet, open_page in book.pages.items():
        if len(book.pages) == 1:
            name, stem = file, stem_of(file)
        else:
            name = sheet if is_alone else f"{file}: {sheet}"
            stem = stem_of(sheet) if book.noun == "file" else sheet
        yield NamedPage(name, stem, file, sheet, open_page, sheet in book.hidden)


def noting_the_encoding(table: Table, page: Page) -> Table:
    """Return the table with a notice if its page came in an encoding that may have been mistaken."""
    return replace(table, notices=[_WINDOWS_TEXT, *table.notices]) if page.encoding == "windows-1252" else table
