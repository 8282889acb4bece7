"""One line of a delimited text, read on its own: by a separator of its own if it has one, or else as a typed line."""

import re
from dataclasses import dataclass

from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import is_number
from brierly.reading.apply.lists.lines import MAX_LINE_LENGTH, bare_line
from brierly.reading.apply.lists.rows import Row, read_row
from brierly.reading.apply.lists.tokens import tokens_of
from brierly.reading.formats.quoting import delimited
from brierly.reading.recipe.layout import ListPattern
from brierly.reading.vocabulary.cells import is_explicit, is_outcome

# The rarest first, since a cell may hold any later one.
DELIMITERS = "\t;|,"
# The plain form, as the pattern of a typed list.
_PLAIN_PATTERN = ListPattern(outcome_place="after probability", has_unmarked_outcomes=True)
_TWO_WORDS = re.compile(r"\S[\s,;]+\S")
# Anything else would be a slip within the value, as in `"0.4` or `n9-1%`.
_BEFORE_A_PROBABILITY = re.compile(r"(?:^|[\s,;|(\[:=~≈*_])$")
_CLOSING_COMMENT = re.compile(r"(?<=\S) +# .*")
# A decimal comma between separating commas, as in "Rain,0,7,1": its whole part must not pass for a label.
_SPLIT_NUMBER = re.compile(r"(?:^|,) ?\d{1,2},\d+ ?%?,")
_SPACED_DECIMAL_COMMA = re.compile(r"(?:^| )\d+,\d+(?: ?%)? +([^\s,]+)(?: |$)")


@dataclass(frozen=True)
class PlainLine:
    """`lead` holds the cells before the probability, and `values` the probability, the outcome and any prices."""

    lead: list[str]
    values: list[str]
    separator: str
    # Whether a probability was found with an outcome right after it, and no note.
    fits: bool
    # The line as the grammar of typed lists read it, if no separator gave clean cells.
    row: Row | None = None


def own_separator(line: str) -> str:
    return next((mark for mark in DELIMITERS if mark in line), " ")


def has_spaced_decimal_comma(line: str) -> bool:
    """Return whether the line is like `0,7 1`, where the comma separates nothing."""
    match = _SPACED_DECIMAL_COMMA.search(line)
    return match is not None and is_outcome(match[1])


def read_plain_line(typed: str, usual_column: int = 0) -> PlainLine:
    """Return the line's values. `usual_column` is the cell in which the other lines hold their probability."""
    if len(typed) > MAX_LINE_LENGTH:
        return PlainLine([], [typed.strip(" ")], " ", fits=False)
    line = bare_line(typed)
    # The dash of "- yes" is a missing probability, and no bullet.
    text = line.text if line.has_bullet and _TWO_WORDS.search(line.text) else typed.strip(" ")
    if "#" in text and is_number(re.split(r"[\s,;]", text)[0]):
        text = _CLOSING_COMMENT.sub("", text)
        typed = _CLOSING_COMMENT.sub("", typed)
    return _in_clean_cells(text, usual_column) or _as_typed(typed) or _as_it_splits(text)


def _in_clean_cells(text: str, usual_column: int) -> PlainLine | None:
    """Return the line's cells, if some separator gives a number and an outcome side by side."""
    for separator in DELIMITERS:
        if separator in text and not (separator == "," and has_spaced_decimal_comma(text)):
            cells = delimited(text, separator)
            if (at := _probability_among(cells, usual_column)) is not None:
                is_split_number = at not in (0, usual_column) and _SPLIT_NUMBER.search(text) is not None
                return PlainLine(cells[:at], cells[at:], separator, fits=not is_split_number)
    if _SPLIT_NUMBER.search(text):
        return PlainLine([], delimited(text, ","), ",", fits=False)
    first, *rest = text.split() or [""]
    if first in ("-", "–", "—") and len(rest) == 1 and is_outcome(rest[0]):
        return PlainLine([], [first, *rest], " ", fits=True)
    return None


def _probability_among(cells: list[str], usual_column: int) -> int | None:
    fitting = [
        at
        for at in range(len(cells) - 1)
        if is_number(cells[at]) and is_outcome(cells[at + 1]) and not _is_outcome_and_price(cells, at)
    ]
    if usual_column in fitting:
        return usual_column
    # A number in front of the pair would be a slip or a decimal comma, not a label.
    if usual_column == 0 and is_number(cells[0]):
        return None
    return max(fitting, key=lambda at: (is_yes_or_no(cells[at + 1]), is_explicit(cells[at])), default=None)


def _is_outcome_and_price(cells: list[str], at: int) -> bool:
    """Return whether the pair is like the end of "Rain 70%, 1, 0.5", which is no certain forecast that was tied."""
    if not at or not is_yes_or_no(cells[at]) or not is_explicit(cells[at + 1]):
        return False
    return any(token.is_explicit for token in tokens_of(cells[at - 1])[-1:])


def _as_typed(typed: str) -> PlainLine | None:
    """Return the line as the grammar of typed lists reads it, unless that would hide a slip in the plain form."""
    row = read_row(0, bare_line(typed), _PLAIN_PATTERN)
    if row is None or row.flaw or row.probability.span is None:
        return None
    (start, end), outcome = row.probability.span, row.outcome
    if not _BEFORE_A_PROBABILITY.search(typed, 0, start) or _has_a_slip_for_a_label(row):
        return None
    # With no outcome beside it, a bare number is as likely the end of a label.
    if not (outcome.text and is_outcome(outcome.text)) and not is_explicit(row.probability.text):
        return None
    follows = outcome.span is not None and outcome.span[0] >= end
    if not follows and is_number(outcome.text):
        return None
    is_next = follows and outcome.span is not None and not re.search(r"\w", typed[end : outcome.span[0]])
    values = [row.probability.text, outcome.text, *(price.text for price in row.prices.values())]
    if not outcome.text and not row.prices:
        values.pop()
    fits = is_next and is_outcome(outcome.text) and not row.tail
    return PlainLine([row.label] if row.label else [], values, " ", fits, row)


def _has_a_slip_for_a_label(row: Row) -> bool:
    """Return whether the row's label is more likely a bad value, as in "0.7 2 1", "0.4 maybe" or "0.4 no way"."""
    text, label = row.line.text, row.label
    if not label:
        return False
    if not text.startswith(row.probability.text):
        tokens = tokens_of(label)
        return bool(tokens) and tokens[0].is_explicit and all(token.is_number for token in tokens)
    runs_on = label[0].islower() and f"{row.outcome.text} {label}" in text
    return runs_on or not row.outcome.text or not is_explicit(row.probability.text)


def _as_it_splits(text: str) -> PlainLine:
    """Return the cells of a line that is no forecast, so that its problem names the right value."""
    separator = " " if has_spaced_decimal_comma(text) else own_separator(text)
    cells = delimited(text, separator) or [text]
    if separator == " " and len(cells) > 2 and not is_number(cells[-1]):
        cells = text.split(maxsplit=1) if is_number(cells[0]) else [text]
    elif separator == " " and not any(is_number(cell) or is_yes_or_no(cell) for cell in cells):
        cells = [text]
    return PlainLine([], cells, separator, fits=False)
