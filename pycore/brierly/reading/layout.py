"""Which rows of a grid hold forecasts: not titles, the header, comments, or totals at the foot."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from brierly.arrays import Ints
from brierly.phrases import on_lines
from brierly.reading.grid import Grid, spread_rows
from brierly.reading.header_words import heading, roles_named
from brierly.reading.numbers import spell_column
from brierly.reading.outcome_words import Said, is_yes_or_no, said
from brierly.reading.separator import is_value
from brierly.reading.spellings import Form, is_number, spelling
from brierly.reading.table import Table, unique_names
from brierly.remarks import Remarks

_ROWS_SEARCHED = 60
_FOOT_ROWS = 8
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|DIV/0!|[A-Z]+[!?])")
_SUMMARY_WORDS = (
    "totals?|subtotal|sum|averages?|avg|mean|median|overall|count|brier|summe|gesamt|mittelwert|durchschnitt|"
    "moyenne|somme|promedio|media|média|suma|totale|somma|soma|totaal|gemiddelde?|summa|totalt|medel|gennemsnit"
)
_SUMMARY = re.compile(
    rf"(grand |my )?({_SUMMARY_WORDS})( ({_SUMMARY_WORDS}|score|probability|forecasts?|row|all|of|result))*", re.I
)


@dataclass(frozen=True)
class Head:
    """The header's cells, if there is one, and the row on which the forecasts start."""

    names: list[str]
    body_starts: int
    titles: list[int]


def table_from_grid(grid: Grid, form: str, remarks: Remarks) -> Table:
    """For sources whose cells are certain, as a sheet's are."""
    head = find_head(grid, grid.cells, lambda _names: True)
    body = body_of(grid, head, remarks)
    width = max(len(head.names), int(body.width.max(initial=0)))
    return Table(unique_names(head.names, width), without_bare_total(body, remarks), bool(head.names), remarks, form)


def find_head(grid: Grid, cells_of: Callable[[int], list[str]], suits_the_rows: Callable[[list[str]], bool]) -> Head:
    """The header is the row above the first forecast that names the most roles."""
    best: tuple[int, bool, int] | None = None
    names: list[str] = []
    comments: set[int] = set()
    first_with_values = None
    for row in range(min(len(grid), _ROWS_SEARCHED)):
        cells = cells_of(row)
        is_comment = cells[0].startswith("#") and cells[0] != "#" and not _SPREADSHEET_ERROR.fullmatch(cells[0])
        if is_comment:
            comments.add(row)
            cells = [cells[0].lstrip("# "), *cells[1:]]
        filled = [cell for cell in cells if cell]
        roles = roles_named(filled)
        if _could_be_header(filled, roles, first_with_values is None, is_comment) and suits_the_rows(cells):
            rank = (len(roles), not is_comment, row)
            # Once there is a header, a row of words below it is more likely a forecast with its cells left empty.
            if best is None or (rank[:2] > best[:2]) or (best[0] == 0 and len(filled) > sum(map(bool, names))):
                best, names = rank, cells
        elif not is_comment and _is_forecast(filled):
            first_with_values = row if first_with_values is None else first_with_values
            break
        elif not is_comment and first_with_values is None and _holds_values(filled, roles):
            first_with_values = row
    if best is not None:
        return Head(names, best[2] + 1, [row for row in range(best[2]) if row not in comments])
    titles = [row for row in range(first_with_values or 0) if row not in comments]
    return Head([], titles[-1] + 1 if titles else 0, titles)


def body_of(grid: Grid, head: Head, remarks: Remarks) -> Grid:
    if head.titles:
        remarks.notice("title-rows", f"Text above the forecasts was passed over: {on_lines(grid.lines[head.titles])}.")
    body = grid.take(slice(head.body_starts, None))
    first_bytes = body.first_bytes(0)
    repeated = _repeated_headers(body, head.names)
    if len(repeated):
        remarks.notice("repeated-header", f"The header is repeated on {on_lines(body.lines[repeated])}.")
    comments = _comments(body, np.flatnonzero(first_bytes == ord("#")), remarks)
    body = body.without(np.concatenate([repeated, comments]))
    totals = [row for row in range(max(1, len(body) - _FOOT_ROWS), len(body)) if _is_summary(body.cells(row))]
    return _without_totals(body, totals, remarks)


def usual_width(grid: Grid) -> int:
    widths = Counter(grid.width[spread_rows(len(grid), 200)].tolist())
    return max(widths, key=lambda width: (widths[width], width), default=0)


def without_bare_total(body: Grid, remarks: Remarks) -> Grid:
    """Drop a last row with no label whose numbers are each the sum or the mean of their column."""
    if len(body) < 4:
        return body
    cells, above = body.cells(len(body) - 1), body.cells(len(body) - 2)
    filled = {index: cell for index, cell in enumerate(cells) if cell}
    lost_its_label = any(cell and not is_number(cell) and index not in filled for index, cell in enumerate(above))
    could_be_a_forecast = not lost_its_label and any(said(cell) != Said.UNREADABLE for cell in cells[1:])
    if could_be_a_forecast or not all(map(is_number, filled.values())) or (len(filled) < 2 and not lost_its_label):
        return body
    if len(filled) < 2 and not above[0]:
        return body
    rest = body.take(slice(-1))
    is_total = len(filled) >= 2 and all(_sums_up(rest, index, cell) for index, cell in filled.items())
    return _without_totals(body, [len(body) - 1] if is_total else [], remarks)


def _without_totals(body: Grid, rows: list[int], remarks: Remarks) -> Grid:
    if rows:
        remarks.notice("total-row", f"A total or average at the foot is no forecast: {on_lines(body.lines[rows])}.")
    return body.without(rows)


def _sums_up(grid: Grid, index: int, cell: str) -> bool:
    column = grid.column(index)
    forms, numbers = spell_column(column)
    values = np.where(forms == Form.PERCENT, numbers / 100, numbers).take(column.codes)
    values = values[np.isfinite(values)]
    form, number = spelling(cell)
    unit = 100 if form == Form.PERCENT else 1
    decimals = len(match[1]) if (match := re.search(r"[.,](\d+)", cell)) else 0
    tolerance = max(0.51 * 10.0**-decimals if decimals or unit > 1 else 0, 1e-9)
    return len(values) > 0 and any(abs(figure * unit - number) <= tolerance for figure in (values.sum(), values.mean()))


def _could_be_header(filled: list[str], roles: set[str], before_any_values: bool, is_comment: bool) -> bool:
    if len(filled) < 2:
        return False
    # "y", "won" and "correct" are outcomes, but also names for the outcome column.
    values = [cell for cell in filled if is_number(cell) or (is_yes_or_no(cell) and not heading(cell).roles)]
    if is_comment:
        return not values and "outcome" in roles
    if values:
        return "outcome" in roles and len(roles) >= 2 and not _is_forecast(values[:2] if is_number(values[0]) else [])
    return len(roles) >= 2 or (before_any_values and spelling(filled[0])[0] != Form.MISSING)


def _is_forecast(filled: list[str]) -> bool:
    return any(map(is_number, filled)) and any(map(is_yes_or_no, filled)) and sum(map(is_value, filled)) >= 2


def _holds_values(filled: list[str], roles: set[str]) -> bool:
    """A line that holds a number and names no role is data, even when it is invalid."""
    words = " ".join(filled).split()
    if not words or (roles and not (is_yes_or_no(words[-1]) or any(word.endswith("%") for word in words))):
        return False
    return is_yes_or_no(words[-1]) or any(is_number(part) for word in words for part in re.split("[,;]", word))


def _repeated_headers(body: Grid, names: list[str]) -> Ints:
    named = [(index, name) for index, name in enumerate(names) if name][-2:]
    rows = np.arange(len(body) if named else 0)
    for index, name in named:
        initials = (name.lower().encode()[0], name.upper().encode()[0])
        rows = rows[np.isin(body.take(rows).first_bytes(index), initials)]
        column = body.take(rows).column(index)
        rows = rows[np.array([text.casefold() == name.casefold() for text in column.texts], np.bool_)[column.codes]]
    return rows


def _comments(body: Grid, hashed: Ints, remarks: Remarks) -> Ints:
    """Of the rows that start with #, those that are not forecasts such as `#1 seed wins` or `#N/A`."""
    if not len(hashed):
        return hashed
    others = body.without(hashed)
    leading = others.take(spread_rows(len(others), 50)).column(0).texts
    has_labels = not leading or 2 * sum(is_number(text) and not text.isdigit() for text in leading) < len(leading)
    has_labels = has_labels and not (leading and all(map(is_number, leading)))
    comments, doubtful = [], []
    for row in hashed.tolist():
        cells = body.cells(row)
        is_forecast = _is_forecast([cells[0].lstrip("# "), *cells[1:]])
        is_label = has_labels and cells[0][1:2].isalnum() and any(map(is_number, cells[1:]))
        if not is_label and not _SPREADSHEET_ERROR.fullmatch(cells[0]):
            comments.append(row)
            doubtful += [row] * is_forecast
    if doubtful:
        text = f"A # at the start makes a comment of what looks like a forecast, on {on_lines(body.lines[doubtful])}."
        remarks.notice("commented-out", text)
    return np.array(comments, np.intp)


def _is_summary(cells: list[str]) -> bool:
    words = re.split(r"[\s,;:=()/]+", " ".join(cell for cell in cells if not _SPREADSHEET_ERROR.fullmatch(cell)))
    label = " ".join(word.strip("*_.") for word in words if spelling(word)[0] == Form.UNREADABLE and word != "%")
    return _SUMMARY.fullmatch(label) is not None
