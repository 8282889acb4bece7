"""Probabilities of one event's outcomes, made to add up to 1."""

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, totals
from brierly.model.options import MarginMethod
from brierly.scoring.sample import ratio

# What a set of odds or prices may total.
LOWEST_TOTAL, HIGHEST_TOTAL = 0.8, 1.5
# How far a forecast's total may be from 1.
_SLACK = 0.02
_ROUNDING = 1e-12


def adds_up(sums: Floats, is_priced: Bools | bool = False) -> Bools:
    is_near = np.abs(sums - 1) <= _SLACK + _ROUNDING
    return is_near | (is_priced & (sums >= LOWEST_TOTAL - _ROUNDING) & (sums <= HIGHEST_TOTAL + _ROUNDING))


def without_margin(implied: Floats, event: Ints, method: MarginMethod = "proportional") -> Floats:
    """Values with one `event` are one set. A set that adds up already keeps its digits.

    >>> without_margin(np.array([0.6, 0.6]), np.array([0, 0])).tolist()
    [0.5, 0.5]
    """
    sums = totals(event, implied)[event]
    if method == "shin":
        implied = np.where(sums > 1 + _ROUNDING, _shin(ratio(implied**2, sums), event), implied)
        sums = totals(event, implied)[event]
    # Rounded, so that 0.306 of 1.02 is the 30% that starts a calibration range.
    return np.where(np.abs(sums - 1) <= _ROUNDING, implied, _tidy(ratio(implied, sums)))


def _tidy(values: Floats) -> Floats:
    short = values.round(10)
    return np.where(np.abs(short - values) <= 4 * np.spacing(values), short, values)


def _shin(squares: Floats, event: Ints) -> Floats:
    """p = (√(z² + 4(1 − z)π²/total) − z) ÷ 2(1 − z), with the share of insiders z making the sum 1 (Shin 1993)."""
    insiders, step = np.full(int(event.max(initial=0)) + 1, 0.5), 0.25
    for _ in range(52):
        z = insiders[event]
        # The same expression without the subtraction, which loses digits as z nears 1.
        probabilities: Floats = 2 * squares / (np.sqrt(z * z + 4 * (1 - z) * squares) + z)
        insiders += np.where(totals(event, probabilities) > 1, step, -step)
        step /= 2
    return probabilities
