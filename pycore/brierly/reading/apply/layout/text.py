"""A delimited text, made ready for splitting at its separator."""

import re

from brierly.base import limits
from brierly.model.options import Separator
from brierly.reading.formats.markup import without_borders
from brierly.reading.recipe.layout import Layout

MARKS: dict[Separator, str] = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
SEPARATORS = {mark: name for name, mark in MARKS.items()}
# Excel's first line, which names the separator.
DECLARED_SEPARATOR = re.compile(rb'"?sep=([,;|\t])"?[,;\t]*(?=\n|$)', re.I)


def mark_of(layout: Layout) -> str:
    """Return the character that stands between the cells of the prepared text."""
    return "\t" if layout.is_aligned else MARKS[layout.separator or "comma"]


def prepared(text: bytes, layout: Layout) -> bytes:
    """Return the text without Excel's `sep=` and Markdown's borders, and with tabs between aligned columns."""
    if declared := DECLARED_SEPARATOR.match(text):
        text = text[declared.end() :]
    if layout.is_aligned:
        return re.sub(rb"(?<=\S) {2,}", b"\t", text)
    mark = mark_of(layout)
    # A first line of millions of cells is refused before it is split.
    first_end = text.find(b"\n") % (len(text) + 1)
    if mark != " " and b'"' not in text[:first_end]:
        limits.check_width(text.count(mark.encode(), 0, first_end) + 1, 1)
    return without_borders(text, layout.has_left_border) if mark == "|" else text
