"""Decimal commas in a text whose values are also separated by commas."""

import re

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.notation.outcome_words import is_yes_or_no
from brierly.reading.formats.grid import Grid, spread_rows
from brierly.reading.thresholds import A_THIRD, LAYOUT_ROWS

DECIMAL_COMMA_REMEDY = "Use decimal points (0.7,1), or put semicolons between the values (0,7;1)."


def refuse_decimal_commas(body: Grid, names: list[str]) -> None:
    """Rows such as `0,7,1`: a whole number, then digits that make no outcome."""
    sample = spread_rows(len(body), LAYOUT_ROWS).tolist()
    rows = [body.cells(row) for row in sample]
    if names and 2 * sum(len(cells) > len(names) for cells in rows) <= len(rows):
        return
    for at in range(min(len(names) or 2, 8)):
        pairs = {
            row: (cells[at], cells[at + 1])
            for row, cells in zip(sample, rows, strict=True)
            if len(cells) > at + 2 - bool(names) and re.fullmatch(r"\d{1,2},\d+ ?%?", ",".join(cells[at : at + 2]))
        }
        wholes = [whole for whole, _ in pairs.values()]
        are_fractions = wholes.count("0") > 1 or set(wholes) == {"0"} or bool(names)
        are_percents = at == 0 and all(len(rest) == 1 for _, rest in pairs.values()) and "1" not in wholes
        telling = [row for row, (_, rest) in pairs.items() if not is_yes_or_no(rest)]
        if 2 * len(pairs) > len(rows) and (are_fractions or are_percents) and len(telling) >= A_THIRD * len(pairs):
            value, line = ",".join(pairs[telling[0]]), int(body.lines[telling[0]])
            cause = f"{quoted(value)} looks like a decimal comma, but commas also separate the values."
            raise BrierlyError("decimal-comma", cause, DECIMAL_COMMA_REMEDY, line=line)
