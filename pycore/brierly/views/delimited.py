"""Rows as text for a spreadsheet, in which the user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from brierly.base.phrases import one_line

_NEGATIVE_FIGURE = re.compile(r"-[0-9][0-9,]*(\.[0-9]+)?%?")


def with_commas(rows: Iterable[Iterable[Any]]) -> str:
    return _written(rows, ",")


def with_tabs(rows: Iterable[Iterable[Any]]) -> str:
    """Return rows as a spreadsheet takes them from the clipboard."""
    return _written(([one_line(cell) if isinstance(cell, str) else cell for cell in row] for row in rows), "\t")


def _written(rows: Iterable[Iterable[Any]], delimiter: str) -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\r\n")
    writer.writerows([_as_text(value) if isinstance(value, str) else value for value in row] for row in rows)
    return output.getvalue()


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    could_run = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return "'" + text if could_run and not _NEGATIVE_FIGURE.fullmatch(text) else text
