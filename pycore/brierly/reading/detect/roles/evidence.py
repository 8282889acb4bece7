"""How the columns of a table go together, judged on its sample of rows."""

import math

import numpy as np

from brierly.model.arrays import Floats, Ints, known, tally
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import Said, said_together
from brierly.notation.probabilities import from_spellings
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import ENOUGH_ROWS, NEARLY_ALL

# Half the last digit of a number that was rounded to two places.
_ROUNDING = 0.0051


def probabilities_in(table: Table, index: int) -> Floats:
    column = table.sample.column(index)
    return from_spellings(*spell_column(column), "auto").take(column.codes)


def meanings_in(table: Table, index: int) -> Ints:
    column = table.sample.column(index)
    return np.array(said_together(column.values), np.int8).take(column.codes)


def outcomes_in(table: Table, index: int) -> Floats:
    meanings = meanings_in(table, index)
    return np.where(meanings <= Said.YES, meanings, np.nan)


def add_up_to_one(one: Floats, other: Floats) -> bool:
    one, other = known(one, other)
    return bool(len(one) > 1 and np.ptp(one) > 0 and (np.abs(one + other - 1) <= 2 * _ROUNDING).mean() >= NEARLY_ALL)


def is_squared_error(column: Floats, p: Floats, y: Floats) -> bool:
    column, p, y = known(column, p, y)
    errors = (p - y) ** 2
    return len(p) > 1 and any((np.abs(column - factor * errors) <= _ROUNDING).all() for factor in (1, 2))


def is_a_score_of(column: Floats, p: Floats, y: Floats) -> bool:
    """Any score moves one way with the probability where it happened, and the other way where it did not."""
    if is_squared_error(column, p, y):
        return True
    column, p, y = known(column, p, y)
    directions = []
    for outcome in (0, 1):
        rows = np.flatnonzero(y == outcome)
        steps = np.diff(column[rows[np.argsort(p[rows])]])
        directions.append(int((steps > 0).any()) - int((steps < 0).any()))
    return len(p) > ENOUGH_ROWS and directions[0] * directions[1] == -1


def chance_of_one_outcome_each(labels: Ints, events: Ints) -> float:
    """How often rows with one label would all agree by luck. NaN when they do not agree, or no label repeats."""
    labels, events = labels[events >= 0], events[events >= 0]
    sizes = tally(labels)
    one_event = np.zeros(len(sizes), events.dtype)
    one_event[labels] = events
    if sizes.max(initial=0) < 2 or (one_event[labels] != events).any():
        return math.nan
    shares = np.sort(tally(events) / len(events))[-10:]
    return float(np.prod((shares[:, None] ** sizes[sizes > 1]).sum(axis=0)))


def events_in(table: Table, index: int) -> Ints:
    """A number for each outcome, whatever it is called; −1 where there is none."""
    meanings, codes = meanings_in(table, index), table.sample.column(index).codes
    return np.where(meanings <= Said.YES, meanings, np.where(meanings == Said.UNREADABLE, codes + 2, -1))
