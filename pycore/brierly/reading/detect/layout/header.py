"""Which row is the header."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Answer, Remarks
from brierly.notation.matches import names_the_results
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.apply.layout.body import Body, usual_width
from brierly.reading.apply.layout.header import (
    MAX_ROWS_FROM_TITLE_TO_HEADER,
    TopRows,
    counts_from_zero,
    has_column_numbers,
    header_row,
    is_left_open,
    starts_a_comment,
    starts_the_values,
)
from brierly.reading.apply.lists.lines import bare_line
from brierly.reading.detect.layout.plain_form import plain_form_of_header
from brierly.reading.formats.grid import Grid, sample_rows
from brierly.reading.recipe.layout import Layout
from brierly.reading.vocabulary.cells import is_explicit, is_forecast, is_outcome, is_value
from brierly.reading.vocabulary.header_words import heading, numbers_its_options, roles_named
from brierly.reading.vocabulary.range_signs import may_head_ranges

_ROWS_SAMPLED_FOR_ROW_NAMES = 60
_MIN_ROWS_UNDER_COLUMN_NUMBERS = 3


def with_its_header(layout: Layout, top: TopRows, given_line: int | None) -> Layout:
    """Return the layout with the likeliest header, or with that on the user's line. On line 0 there is none."""
    if given_line == 0:
        return replace(layout, skips_titles=False)
    row = _likeliest_header_row(top) if given_line is None else _row_on_line(top.grid, given_line)
    if row is None:
        return layout
    layout = replace(layout, header=tuple(top.names(row)))
    return layout if header_row(top, layout) == row else replace(layout, header_line=int(top.grid.lines[row]))


def _row_on_line(grid: Grid, line: int) -> int:
    if line not in grid.lines:
        cause = f"Line {line} is empty or absent, so it is no header."
        raise BrierlyError("bad-argument", cause, "Choose another line.")
    return int(np.argmax(grid.lines == line))


def _is_one_headed_column(top: TopRows) -> bool:
    """Return whether a lone column stands under the name of its role, which elsewhere would pass for a title."""
    if len(top) < 2:
        return False
    # pandas writes no name over its index.
    has_an_index = top.cells(0)[0] == "" and (top.grid.width == 2).all() and top.cells(1)[0].isdigit()
    if not has_an_index and (top.grid.width != 1).any():
        return False
    return not roles_named(top.cells(0)).isdisjoint({"probability", "outcome"}) and not is_value(top.cells(0)[-1])


def _heads_yes_and_no(top: TopRows) -> bool:
    """Return whether the first row has no number, and a yes and a no that both stand over probabilities."""
    if len(top) < 2 or top.separator == " " or any(map(is_number, names := top.cells(0))):
        return False
    below = [cell for name, cell in zip(names, top.cells(1), strict=False) if name.casefold() in ("yes", "no")]
    return len(below) == 2 and all(is_number(cell) and not is_yes_or_no(cell) for cell in below)


def _likeliest_header_row(top: TopRows) -> int | None:
    """Return the row above the first forecast that names the most roles."""
    if has_column_numbers(top.grid):
        return None
    if _is_one_headed_column(top) or _heads_yes_and_no(top):
        return 0
    best, best_rank, best_width = None, (0, False), 0
    has_seen_values = False
    for row in range(len(top)):
        cells = top.cells(row)
        if is_comment := starts_a_comment(cells[0]):
            cells = [cells[0].lstrip("# "), *cells[1:]]
        filled = [cell for cell in cells if cell]
        roles = roles_named(filled)
        could_be_header = _could_be_header(cells, roles, has_seen_values, is_comment) and not _is_an_answer(top, row)
        if could_be_header and _suits_the_rows(top, cells):
            rank = (len(roles), not is_comment)
            is_wider_than_a_title = not best_rank[0] and len(filled) > best_width
            # Once there is a header, a row of words below it is more likely a forecast with its cells left empty.
            if best is None or rank > best_rank or is_wider_than_a_title:
                best, best_rank, best_width = row, rank, len(filled)
        elif not is_comment:
            if is_forecast(filled) and not (best is None and roles and _sums_up_a_table_below(top, row)):
                break
            has_seen_values = has_seen_values or starts_the_values(top, row)
    return best


def _is_an_answer(top: TopRows, row: int) -> bool:
    """Return whether a row such as `Q4,TRUE`, whose words name roles, stands under an outcome or under its header."""
    pairs = zip(top.cells(row - 1), top.cells(row), strict=False) if row else ()
    return any(
        cell.casefold() == "true" and (is_yes_or_no(above) or "outcome" in heading(above).roles)
        for above, cell in pairs
    )


def _could_be_header(cells: list[str], roles: set[str], has_seen_values: bool, is_comment: bool) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) < 2:
        return False
    # "y", "won" and "correct" are outcomes, but also names for the outcome column.
    values = [cell for cell in filled if is_number(cell) or (is_yes_or_no(cell) and not heading(cell).roles)]
    if is_comment:
        return not values and "outcome" in roles
    if not has_seen_values and values and numbers_its_options(filled):
        return True
    if not has_seen_values and names_the_results(filled) and not any(map(is_number, filled)):
        return True
    if not has_seen_values and is_a_header_of_ranges(filled):
        return True
    if reads_as_a_forecast(cells):
        return False
    if values:
        starts_as_a_forecast = is_number(values[0]) and is_forecast(values[:2])
        return "outcome" in roles and len(roles) >= 2 and not starts_as_a_forecast
    if is_left_open(filled) and not ("outcome" in roles and len(filled) > 2):
        return False
    return len(roles) >= 2 or (not has_seen_values and spelling(filled[0])[0] != Form.MISSING)


def is_a_header_of_ranges(cells: list[str]) -> bool:
    """Return whether a row names ranges or quantiles. Levels alone, such as 5% and 95%, need a header of outcomes."""
    if not may_head_ranges(cells) or any(is_yes_or_no(cell) and not heading(cell).roles for cell in cells):
        return False
    names_outcomes = any("outcome" in heading(cell).roles and not is_yes_or_no(cell) for cell in cells)
    if any(map(is_number, cells)) and not names_outcomes:
        return False
    from brierly.reading.vocabulary.range_headers import heads_ranges  # Not needed for other tables.

    return heads_ranges(cells)


def reads_as_a_forecast(cells: list[str]) -> bool:
    """Return whether a row is data though its words name roles, as those of `Otters game,55%,won` do."""
    cells = [*(bare_line(first).text for first in cells[:1]), *cells[1:]]
    numbers = [cell for cell in cells if is_explicit(cell) or (is_number(cell) and spelling(cell)[1] <= 100)]
    outcome_words = [cell for cell in cells if cell and is_outcome(cell) and not is_number(cell)]
    if any(cell in numbers and following in outcome_words for cell, following in pairwise(cells)):
        return True
    if any(heading(cell).says_only("probability") for cell in cells if cell not in numbers):
        return False
    if (numbers and outcome_words) or (len(numbers) == 1 and is_explicit(numbers[0])):
        return True
    # The probability may be left out, or mistyped.
    return any(
        is_yes_or_no(outcome) and (spelling(cell)[0] == Form.MISSING or (cell[0].isdigit() and cell.endswith("%")))
        for cell, outcome in pairwise(cells[1:])
    )


def _suits_the_rows(top: TopRows, names: list[str]) -> bool:
    """Return whether these names could head the rows. Split at spaces, any title would make a header."""
    if top.separator != " ":
        return True
    if "outcome" not in roles_named(names):
        return False
    return plain_form_of_header(names) is not None or len(names) == usual_width(top.grid.take(slice(1, None)))


def _sums_up_a_table_below(top: TopRows, row: int) -> bool:
    """Return whether a header follows a row such as `Forecasts,12,Correct,1`, which could pass for a forecast."""
    below = map(top.cells, range(row + 1, min(len(top.grid), row + MAX_ROWS_FROM_TITLE_TO_HEADER)))
    return any({"probability", "outcome"} <= roles_named(cells) and not any(map(is_number, cells)) for cells in below)


def has_row_names(body: Body) -> bool:
    """Return whether the names belong one column further right, since R writes none over its row names."""
    sample = sample_rows(len(body.grid), _ROWS_SAMPLED_FOR_ROW_NAMES)
    if not len(sample) or (body.grid.width[sample] != len(body.names) + 1).any():
        return False
    outcomes = [index for index, name in enumerate(body.names) if "outcome" in heading(name).roles]
    if len(outcomes) != 1:
        return False
    rows = [body.grid.cells(row) for row in sample.tolist()]
    in_place = sum(is_yes_or_no(cells[outcomes[0]]) for cells in rows)
    shifted = sum(is_yes_or_no(cells[outcomes[0] + 1]) for cells in rows)
    return 2 * shifted > len(rows) > 2 * in_place


def ask_about_column_numbers(grid: Grid, remarks: Remarks) -> None:
    """Add a doubt if the first line is `0,1`: a certain forecast that missed, or pandas' header with no index."""
    if (
        len(grid) > _MIN_ROWS_UNDER_COLUMN_NUMBERS
        and counts_from_zero(grid.cells(0))
        and not grid.cells(1)[0].isdigit()
    ):
        line = int(grid.lines[0])
        answer = Answer("Leave it out, as it numbers the columns", {"skip_line": [line]})
        remarks.doubt("numbered-header", f"Is line {line} a forecast of 0% for what happened?", [answer], "Score it")
