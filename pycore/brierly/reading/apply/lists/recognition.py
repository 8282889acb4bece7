"""Whether a text is a typed list or a table, decided once, from its first and last lines."""

import re
from collections.abc import Sequence

from brierly.notation.dates import parse_date
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import is_number, spelling
from brierly.reading.apply.layout.separator import first_lines
from brierly.reading.apply.lists.emphasis import styles_of
from brierly.reading.apply.lists.items import Item
from brierly.reading.apply.lists.pattern import Pattern, find_pattern
from brierly.reading.apply.lists.plain_shape import shape_from_header
from brierly.reading.apply.lists.tokens import COMMENT, Line, Token, undressed
from brierly.reading.formats.quoting import delimited
from brierly.reading.thresholds import (
    CLEARLY_MOST,
    FEW_COLUMNS,
    FOOT_ROWS,
    HALF,
    LAYOUT_ROWS,
    LONGEST_MIXED_LIST,
    SUMMARY_ROWS,
)
from brierly.reading.vocabulary.header_words import numbers_its_options, roles_named

_PERCENT_BY_A_COMMA = re.compile(r'^(?=[^"]*$)(?:.*, [\d.]+ ?%(?:,|$)|[\d.]+ ?%, )')
_THOUSANDS = re.compile(r"\d,\d{3}\b")


def as_typed_list(text: bytes, separator: str) -> tuple[Pattern, list[str]] | None:
    """The list's pattern, and the names above it if it has any."""
    sample = first_lines(text)
    if (header := _header_of_a_list(sample, separator)) is None:
        return None
    is_short = len(text) <= LONGEST_MIXED_LIST
    if is_short and len(sample) == LAYOUT_ROWS:
        sample += first_lines(b"\n".join(text.rsplit(b"\n", FOOT_ROWS)[1:]))
    pattern = _pattern_of_a_list(sample, separator, is_short)
    return (pattern, header) if pattern else None


def _header_of_a_list(lines: list[str], separator: str) -> list[str] | None:
    """The names above a typed list, if it has any; None when a header shows that the text is a table."""
    rows = [delimited(line.lstrip("# "), separator) for line in lines]
    if separator != " " and _is_a_wide_sheet(rows):
        return None
    for at, names in enumerate(rows[:SUMMARY_ROWS]):
        if at == 0 and separator != " " and numbers_its_options(names):
            return None
        if any(map(is_number, names)) or len(names) < 2:
            continue
        if separator == " " and (shape := shape_from_header(names)):
            return names if shape.lead else None
        widths = [len(cells) == len(names) or (separator != " " and len(cells) > 2) for cells in rows[at + 1 :]]
        roles = roles_named(names)
        is_header = {"probability", "outcome"} <= roles or (at == 0 and len(roles) > (separator == " "))
        if separator != " " and at + 1 < len(rows) and _are_rows_under(names, rows[at + 1 :]):
            return None
        if is_header and sum(widths) > HALF * len(widths) and not re.search(r"\d ?%", lines[at]):
            return None
    return []


def _is_a_wide_sheet(rows: list[list[str]]) -> bool:
    """A form's header holds whole questions, which may read as a list does, but no list has so many values a line."""
    values = [sum(is_number(cell) or is_yes_or_no(cell) for cell in cells) for cells in rows[1:]]
    return sum(count > FEW_COLUMNS for count in values) > HALF * len(values)


def _are_rows_under(names: list[str], rows: list[list[str]]) -> bool:
    """Any names are a header when each has a cell below it, and those hold a number and an outcome."""
    fitting = sum(
        len(cells) == len(names) and any(map(is_number, cells)) and any(said(cell) != Said.UNREADABLE for cell in cells)
        for cells in rows
    )
    return fitting >= CLEARLY_MOST * len(rows) and all(names[1:]) and not re.search(r"\d ?%", " ".join(names))


def _pattern_of_a_list(sample: Sequence[str], separator: str, is_short: bool) -> Pattern | None:
    """The text is a typed list when, on most of its lines, words and values are not already cells of their own.

    Short text is one too when only some lines are so, and the others have no more cells than a list has.
    """
    lines = [undressed(text) for text in sample if not COMMENT.match(text)]
    pattern = find_pattern(lines)
    loose, simple, has_loose_forecast = [], [], False
    for line in lines:
        item, tokens = pattern.item(line)
        if item and (item.outcome or item.probability.is_explicit or not pattern.is_explicit):
            loose.append(_is_loose(line, item, tokens, separator))
            simple.append(loose[-1] or _is_label_and_values(delimited(line.text, separator)))
            # A title with a year in it is loose too, but has neither an outcome nor a percent sign.
            has_loose_forecast |= loose[-1] and bool(item.outcome or item.probability.is_explicit)
    is_mixed = is_short and has_loose_forecast and sum(simple) >= CLEARLY_MOST * len(simple)
    is_list = is_mixed or 2 * sum(loose) >= len(loose) or (is_short and separator == "," and _has_prose_commas(lines))
    has_styles = not pattern.has_outcomes and separator != "|" and len(set(styles_of(lines))) > 1
    return pattern if loose and (is_list or has_styles) else None


def _has_prose_commas(lines: Sequence[Line]) -> bool:
    """As in "Rain, 70%", where a bullet, a comma in a label or the outcomes still to come leave no even columns."""
    rows = [delimited(line.text, ",") for line in lines if _PERCENT_BY_A_COMMA.search(line.text)]
    words = [[cell for cell in cells if not is_number(cell) and said(cell) == Said.UNREADABLE] for cells in rows]
    labels = [found[0] for found in words if len(found) == 1]
    if len(rows) < CLEARLY_MOST * len(lines) or len(labels) < HALF * len(rows):
        return False
    decided = sum(any(map(is_yes_or_no, cells)) for cells in rows)
    # With no outcome yet, only a phrase tells the label of "70%, Rain in May" from the slip of "70%, maybe".
    has_phrases = all(is_number(cells[0]) for cells in rows) and sum(" " in one for one in labels) > HALF * len(rows)
    has_split_labels = any(len(found) > 1 for found in words) or any(_THOUSANDS.search(one.text) for one in lines)
    is_mostly_open = decided <= HALF * len(rows) and (decided > 0 or has_phrases)
    return has_split_labels or is_mostly_open or all(line.has_bullet for line in lines)


def _is_loose(line: Line, item: Item, tokens: list[Token], separator: str) -> bool:
    if any(name for name, _ in item.prices):
        return True
    if separator == " ":
        has_words = any(not token.is_number and token is not item.outcome for token in tokens)
        return has_words or line.text.endswith(")") or (item.outcome is not None and len(line.text.split()) == 1)
    cells = delimited(line.text, separator)
    if item.outcome is None:
        own = item.probability
        has_a_decimal_comma = separator == "," and "," in own.text and (own.is_set_off or own.text.startswith("0,"))
        return (has_a_decimal_comma and own.start > 0) or not any(map(is_number, cells))
    is_a_cell = any(spelling(cell) == spelling(item.probability.text) for cell in cells if is_number(cell))
    has_words = any(not token.is_number and not token.is_outcome for token in tokens) or line.text.endswith(")")
    return has_words and not (is_a_cell and said(item.outcome.text) in map(said, cells))


def _is_label_and_values(cells: list[str]) -> bool:
    label, *values = cells
    is_label = not (is_number(label) or is_yes_or_no(label) or parse_date(label))
    return (
        is_label
        and len(values) > 1
        and is_number(values[0])
        and said(values[1]) != Said.UNREADABLE
        and all(map(is_number, values[2:]))
    )
