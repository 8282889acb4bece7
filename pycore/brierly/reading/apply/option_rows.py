"""Which rows are one forecast, in a table that has a row for each option."""

from collections.abc import Sequence

import numpy as np

from brierly.model.arrays import Ints, renumber, tally, turns
from brierly.model.column import Column


def forecast_numbers(option: Column, labels: Sequence[Column], moments: Sequence[Column]) -> Ints:
    """Return a number for each row, which the rows of one forecast share.

    Rows with the same `labels` (question and forecaster) and `moments` (date and time) are one forecast, until an
    option comes round again. A row with no option is a yes/no forecast of its own.
    """
    undated = _numbered_by(np.zeros(len(option.codes), np.int32), labels)
    dated = _numbered_by(undated, moments)
    shares_its_moment = (tally(dated)[dated] > 1)[~option.blank]
    # A log may stamp each option with a moment of its own.
    numbers = dated if 2 * shares_its_moment.sum() >= len(shares_its_moment) else undated
    series, firsts = renumber(numbers, option.codes)
    if len(firsts) < len(numbers):
        numbers = renumber(numbers, turns(series))[0]
    if option.blank.any():
        numbers = renumber(numbers, np.where(option.blank, np.arange(1, len(numbers) + 1), 0))[0]
    return numbers


def _numbered_by(numbers: Ints, columns: Sequence[Column]) -> Ints:
    for column in columns:
        numbers = renumber(numbers, column.codes)[0]
    return numbers
