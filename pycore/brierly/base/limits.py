"""How much input is accepted. Sizes are counted after unpacking."""

from brierly.base.errors import BrierlyError
from brierly.base.phrases import megabytes

PAGE_BYTES = 100_000_000
NATIVE_BYTES = 1_000_000_000
PREDICTIONS_BYTES = 10_000_000
CELL_BYTES = 1_000_000
COLUMNS = 1_000


def check_size(size: int, limit: int, what: str = "The input") -> None:
    if size > limit:
        remedy = "Split it, or remove columns that are not needed."
        if limit == PAGE_BYTES:
            remedy += f" The command line takes up to {megabytes(NATIVE_BYTES)}."
        raise BrierlyError("too-large", f"{what} is over the limit of {megabytes(limit)}.", remedy)


def check_width(columns: int, line: int | None = None) -> None:
    if columns > COLUMNS:
        cause = f"There are {columns:,} columns, and the limit is {COLUMNS:,}."
        raise BrierlyError("too-many-columns", cause, "Put one forecast on each line.", line=line)


def cell_too_large(line: int) -> BrierlyError:
    cause = f"A cell is over the limit of {megabytes(CELL_BYTES)}."
    return BrierlyError("cell-too-large", cause, "Shorten it, or look for a quote that is never closed.", line=line)


def check_density(places: int, cells: int) -> None:
    """A few very wide rows among many short ones would fill memory with empty cells."""
    if places > 10 * cells + 5_000_000:
        cause = f"The table has {places:,} places for only {cells:,} cells."
        raise BrierlyError("too-sparse", cause, "Give every forecast the same few columns.")
