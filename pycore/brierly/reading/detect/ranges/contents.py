"""What the cells and the header of a column say of its part in a table of ranges."""

import math

import numpy as np

from brierly.model.arrays import Floats
from brierly.notation.amounts import parse_amount
from brierly.notation.levels import level_in_cell
from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import is_number
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.vocabulary.header_words import CHANCE, CONFIDENCE, CORRECT, FIRM, word_set

_MIN_SHARE_OF_AMOUNTS = _MIN_SHARE_OF_LEVELS = 0.5
_MAX_DISTINCT_LEVELS_UNDER_A_CHANCE = 6
_WORDS_FOR_A_LEVEL = CONFIDENCE | word_set("level sure ci interval coverage nominal")
_WORDS_FOR_A_MEASUREMENT = word_set("value real measured final oracle reported")


def holds_amounts(column: Candidate) -> bool:
    """Return whether most of its filled cells are numbers or dates, and not just the 1 and 0 of yes and no."""
    content = column.content
    if content.is_only_outcomes and content.outcomes == 1:
        return False
    return content.share(lambda text: not math.isnan(parse_amount(text).value)) >= _MIN_SHARE_OF_AMOUNTS


def sampled_amounts(table: Table, index: int) -> Floats:
    """Return the amount on each of the table's sample rows, or NaN."""
    cells = table.sample.column(index)
    return np.array([parse_amount(text).value for text in cells.texts], np.float64).take(cells.codes)


def share_in_order(lower: Floats, higher: Floats) -> float:
    """Return the share of the rows with both amounts on which the first is not above the second, or 0 with none."""
    is_known = ~np.isnan(lower + higher)
    return float((lower <= higher).sum() / max(1, is_known.sum()))


def rating_as_the_outcome(column: Candidate) -> int:
    """Rate a column of amounts, or one with no outcome yet, by how plainly its header names what happened."""
    is_decided = any(said(text) != Said.VOID or is_number(text) for text in column.content.counts)
    if is_decided and not holds_amounts(column):
        return 0
    is_a_date = column.suggests("date", "resolution_date", "deadline") and column.firmness("outcome") < FIRM
    if is_a_date or column.suggests("probability") or column.heading.is_derived:
        return 0
    if column.firmness("outcome") == FIRM and not (column.content.is_dates and column.suggests("resolution_date")):
        return 3
    if column.has_word("answer", "true", "y", *CORRECT):
        return 2
    return int(
        column.has_word(*_WORDS_FOR_A_MEASUREMENT)
        or (column.name.casefold() == "target" and column.content.numbers > 0)
    )


def holds_levels(column: Candidate) -> bool:
    """Return whether it says how sure each range is. Under a word for chance, only a few levels of 50% or more do."""
    content = column.content
    if content.share(lambda text: level_in_cell(text) > 0) < _MIN_SHARE_OF_LEVELS or content.is_only_outcomes:
        return False
    is_a_usual_level = content.never_under_half and len(content.counts) <= _MAX_DISTINCT_LEVELS_UNDER_A_CHANCE
    return column.has_word(*_WORDS_FOR_A_LEVEL) or (column.has_word(*CHANCE) and is_a_usual_level)
