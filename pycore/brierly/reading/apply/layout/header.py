"""Which row is the header, and which rows above the forecasts are titles."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Answer, Remarks
from brierly.notation.matches import names_the_results
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.apply.layout.separator import is_value
from brierly.reading.formats.grid import Grid, spread_rows
from brierly.reading.thresholds import FEW_LINES, HEADER_ROWS, LAYOUT_ROWS, SUMMARY_ROWS
from brierly.reading.vocabulary.header_words import heading, numbers_its_options, roles_named

SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|DIV/0!|[A-Z]+[!?])")


@dataclass(frozen=True)
class Head:
    """The header's cells, if there is one, and the row on which the forecasts start."""

    names: list[str]
    body_starts: int
    titles: list[int]


def find_head(grid: Grid, cells_of: Callable[[int], list[str]], suits_the_rows: Callable[[list[str]], bool]) -> Head:
    """The header is the row above the first forecast that names the most roles."""
    if len(grid) > 1 and grid.cells(0)[0] in ("", "Unnamed: 0") and _counts_from_zero(grid.cells(0)[1:]):
        return Head([], 1, [])  # pandas numbers the columns that have no names.
    header_row, header_rank = None, (0, False)
    names: list[str] = []
    comments: set[int] = set()
    first_with_values = None
    for row in range(min(len(grid), HEADER_ROWS)):
        cells = cells_of(row)
        if is_comment := _starts_a_comment(cells[0]):
            comments.add(row)
            cells = [cells[0].lstrip("# "), *cells[1:]]
        filled = [cell for cell in cells if cell]
        roles = roles_named(filled)
        if _could_be_header(filled, roles, first_with_values is None, is_comment) and suits_the_rows(cells):
            rank = (len(roles), not is_comment)
            is_wider_than_a_title = not header_rank[0] and len(filled) > sum(map(bool, names))
            # Once there is a header, a row of words below it is more likely a forecast with its cells left empty.
            if header_row is None or rank > header_rank or is_wider_than_a_title:
                header_row, header_rank, names = row, rank, cells
        elif not is_comment:
            has_forecast = is_forecast(filled)
            is_title = len(filled) == 1 and _heads_a_table(grid, cells_of, row)
            if first_with_values is None and not is_title and (has_forecast or _holds_values(filled, roles)):
                first_with_values = row
            if has_forecast and not (header_row is None and roles and _sums_up_a_table_below(grid, cells_of, row)):
                break
    if header_row is not None:
        return Head(names, header_row + 1, [row for row in range(header_row) if row not in comments])
    titles = [row for row in range(first_with_values or 0) if row not in comments]
    return Head([], titles[-1] + 1 if titles else 0, titles)


def ask_about_column_numbers(grid: Grid, remarks: Remarks) -> None:
    """A first line of `0,1` is a certain forecast that missed, or pandas' header when it writes no index."""
    if len(grid) > FEW_LINES and _counts_from_zero(grid.cells(0)) and not grid.cells(1)[0].isdigit():
        line = int(grid.lines[0])
        answer = Answer("No, it numbers the columns", {"skip_line": [line]})
        remarks.doubt("numbered-header", f"Is line {line} a forecast of 0% for what happened?", [answer], "Yes")


def _counts_from_zero(cells: list[str]) -> bool:
    return len(cells) > 1 and cells == list(map(str, range(len(cells))))


def head_on_line(grid: Grid, line: int) -> Head:
    """Where the user says it is. On line 0 there is none."""
    if not line:
        return Head([], 0, [])
    if line not in grid.lines:
        raise BrierlyError(
            "bad-argument", f"Line {line} is empty or absent, so it is no header.", "Choose another line."
        )
    row = int(np.argmax(grid.lines == line))
    return Head(grid.cells(row), row + 1, list(range(row)))


def with_row_names(names: list[str], body: Grid) -> list[str]:
    """R writes no header over its row names, so the names belong one column further right."""
    rows = [body.cells(row) for row in spread_rows(len(body), LAYOUT_ROWS).tolist()]
    outcomes = [index for index, name in enumerate(names) if "outcome" in heading(name).roles]
    if not rows or len(outcomes) != 1 or any(len(cells) != len(names) + 1 for cells in rows):
        return names
    in_place, shifted = (sum(is_yes_or_no(cells[outcomes[0] + shift]) for cells in rows) for shift in (0, 1))
    return ["", *names] if 2 * shifted > len(rows) > 2 * in_place else names


def is_forecast(cells: list[str]) -> bool:
    return any(map(is_number, cells)) and any(map(is_yes_or_no, cells)) and sum(map(is_value, cells)) >= 2


def _starts_a_comment(cell: str) -> bool:
    return cell.startswith("#") and cell != "#" and not SPREADSHEET_ERROR.fullmatch(cell)


def _sums_up_a_table_below(grid: Grid, cells_of: Callable[[int], list[str]], row: int) -> bool:
    """As `Forecasts,12,Correct,1` does, which could pass for a forecast but for the header that follows."""
    below = map(cells_of, range(row + 1, min(len(grid), row + SUMMARY_ROWS)))
    return any({"probability", "outcome"} <= roles_named(cells) and not any(map(is_number, cells)) for cells in below)


def _heads_a_table(grid: Grid, cells_of: Callable[[int], list[str]], row: int) -> bool:
    """A lone cell such as `Bets 2026` is a title when a row of several names follows it."""
    below = [list(filter(None, cells_of(later))) for later in range(row + 1, min(len(grid), row + SUMMARY_ROWS))]
    names = next((cells for cells in below if len(cells) > 1), [])
    return (
        len(names) > 1 and not any(map(is_number, names)) and not _is_left_open(names) and not is_yes_or_no(names[-1])
    )


def _could_be_header(filled: list[str], roles: set[str], before_any_values: bool, is_comment: bool) -> bool:
    if len(filled) < 2:
        return False
    # "y", "won" and "correct" are outcomes, but also names for the outcome column.
    values = [cell for cell in filled if is_number(cell) or (is_yes_or_no(cell) and not heading(cell).roles)]
    if is_comment:
        return not values and "outcome" in roles
    if values and before_any_values and numbers_its_options(filled):
        return True
    if before_any_values and names_the_results(filled) and not any(map(is_number, filled)):
        return True
    if values:
        return "outcome" in roles and len(roles) >= 2 and not is_forecast(values[:2] if is_number(values[0]) else [])
    if _is_left_open(filled) and not ("outcome" in roles and len(filled) > 2):
        return False
    return len(roles) >= 2 or (before_any_values and spelling(filled[0])[0] != Form.MISSING)


def _is_left_open(filled: list[str]) -> bool:
    """As in `NA,pending`: a forecast with neither a number nor a yes or no."""
    return len(filled) > 1 and said(filled[-1]) in (Said.UNRESOLVED, Said.VOID)


def _holds_values(filled: list[str], roles: set[str]) -> bool:
    """A line that holds a number and names no role is data, even when it is invalid."""
    if _is_left_open(filled):
        return True
    words = " ".join(filled).split()
    if not words or (roles and not (is_yes_or_no(words[-1]) or any(word.endswith("%") for word in words))):
        return False
    return is_yes_or_no(words[-1]) or any(is_number(part) for word in words for part in re.split("[,;]", word))
