"""The forms in which a file holds one table, before its header and rows are told apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from brierly.reading.formats.grid import Grid
from brierly.reading.formats.table import Table


@dataclass(frozen=True, eq=False)
class TextSheet:
    """Lines of UTF-8 that are not yet split into cells. `form` is what the page calls them, such as "UTF-16 text"."""

    text: bytes
    form: str


@dataclass(frozen=True, eq=False)
class GridSheet:
    """Cells whose borders are certain, as in a workbook. `about` holds the fields of JSON around them."""

    grid: Grid
    form: str
    about: Mapping[str, str] = field(default_factory=dict)


# JSON objects name their own columns, so they are a table already.
Sheet = TextSheet | GridSheet | Table
