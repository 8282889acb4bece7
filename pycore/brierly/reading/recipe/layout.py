"""The part of a recipe that says how a sheet is cut into a header and rows."""

from dataclasses import dataclass

from brierly.model.options import Separator


@dataclass(frozen=True, kw_only=True)
class Layout:
    """`header` holds the names in the header row, and is empty where there is no such row."""

    separator: Separator | None = None
    header: tuple[str, ...] = ()
