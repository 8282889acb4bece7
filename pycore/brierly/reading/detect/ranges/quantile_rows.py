"""The columns of a table with a row for each quantile, and those that tell its forecasts and its questions apart."""

from collections.abc import Sequence

import numpy as np

from brierly.model.arrays import renumber
from brierly.model.column import Column
from brierly.notation.levels import level_in_cell
from brierly.reading.detect.ranges.contents import holds_amounts
from brierly.reading.detect.roles.rules import Candidate, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.vocabulary import key_words
from brierly.reading.vocabulary.header_words import FIRM, word_set
from brierly.reading.vocabulary.range_signs import QUANTILE

_WORDS_FOR_A_VALUE = word_set("value val prediction predicted pred forecast estimate yhat")
WORDS_FOR_A_HORIZON = word_set("horizon lead ahead step steps h")
_WORDS_OF_WRITING = key_words.OF_WRITING | word_set("reference origin forecast cutoff")
_MIN_SHARE_OF_LEVELS = 0.8
# A column with more different values than this numbers the rows.
_MAX_SHARE_OF_DISTINCT_LABELS = 0.75
_MAX_ROWS_TO_SEARCH_WHOLE = 50_000


def type_column(free: Sequence[Candidate], table: Table) -> Candidate | None:
    """Return the column that marks some rows as quantiles, beside a hub's means, samples or densities."""
    headed = (column for column in free if column.has_word("type") and not column.has_word("id"))
    return next((one for one in headed if "quantile" in map(str.casefold, table.column(one.index).texts)), None)


def level_column(free: Sequence[Candidate]) -> Candidate | None:
    """Return the column that gives each row's quantile its level."""
    for column in free:
        is_headed = column.has_word(*QUANTILE) or column.heading.parts in (("output", "type", "id"), ("q",), ("level",))
        share = column.content.share(lambda text: level_in_cell(text) >= 0) if is_headed else 0
        if share >= _MIN_SHARE_OF_LEVELS and len(column.content.counts) > 1:
            return column
    return None


def value_column(free: Sequence[Candidate]) -> Candidate | None:
    """Return the column that holds the quantiles themselves."""
    headed = [one for one in free if one.has_word(*_WORDS_FOR_A_VALUE) and one.firmness("outcome") < FIRM]
    found = [one for one in headed if not one.has_word("true", "oracle", "date") and not one.content.is_text]
    found = [one for one in found if holds_amounts(one) or one.content.is_only_outcomes]
    return max(found, key=lambda one: one.suggests("probability"), default=None)


def date_of_writing(free: Sequence[Candidate]) -> Candidate | None:
    """Return the column of the days on which the forecasts were made, where its header says so."""
    dates = (one for one in free if one.content.is_dates and not one.has_word("target", "valid", "for", "end"))
    return next((one for one in dates if one.has_word(*_WORDS_OF_WRITING)), None)


def forecast_key(table: Table, labels: Sequence[Candidate], level: int) -> list[Candidate]:
    """Return the columns that tell forecasts apart, with those that are the same throughout each forecast.

    A column with few values is tried first, and is needed if it parts rows that have the same level.
    """
    if len(table.grid) > _MAX_ROWS_TO_SEARCH_WHOLE:
        # Two levels show both what parts forecasts and what varies within one.
        cells = table.column(level)
        table = table.take(np.isin(np.arange(cells.size), np.argsort(cells.counts)[-2:]).take(cells.codes))
    count, levels = len(table.grid), table.column(level).codes
    files = table.file or Column.of_one("", count)
    numbers, forecasts = files.codes, files.size
    places, key = len(renumber(numbers, levels)[1]), []
    by_size = sorted(labels, key=lambda one: table.column(one.index).size)
    for column in by_size:
        cells = table.column(column.index)
        if places < count and cells.size <= _MAX_SHARE_OF_DISTINCT_LABELS * count and not is_free_text(column):
            finer, firsts = renumber(numbers, cells.codes)
            if (more := len(renumber(finer, levels)[1])) > places:
                numbers, forecasts, places = finer, len(firsts), more
                key.append(column)
    return [
        column
        for column in labels
        if column in key
        or (not is_free_text(column) and len(renumber(numbers, table.column(column.index).codes)[1]) == forecasts)
    ]


def parts_of_the_question(labels: Sequence[Candidate], written: Candidate | None) -> list[Candidate]:
    """Return the labels that say what is forecast. Beside the date that it is for, when it was made does not."""
    has_a_target_date = any(one.content.is_dates and one is not written for one in labels)
    if not has_a_target_date:
        return list(labels)
    return [one for one in labels if one is not written and one.heading.words - WORDS_FOR_A_HORIZON]
