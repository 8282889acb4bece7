"""Probabilities of one event's outcomes, made to add up to 1."""

import numpy as np

from brierly.model.arrays import Bools, Floats, row_totals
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


def without_margin(implied: Floats, method: MarginMethod = "proportional") -> Floats:
    """Return sets of implied probabilities (N, K), each row scaled to add up to 1. One that does keeps its digits.

    >>> without_margin(np.array([[0.6, 0.6]])).tolist()
    [[0.5, 0.5]]
    """
    sums = row_totals(implied)[:, None]
    if method == "shin":
        implied = np.where(sums > 1 + _ROUNDING, _shin(ratio(implied**2, sums)), implied)
        sums = row_totals(implied)[:, None]
    # Rounded, so that 0.306 of 1.02 is the 30% that starts a calibration range.
    return np.where(np.abs(sums - 1) <= _ROUNDING, implied, _tidy(ratio(implied, sums)))


def _tidy(values: Floats) -> Floats:
    short = values.round(10)
    return np.where(np.abs(short - values) <= 4 * np.spacing(values), short, values)


def _shin(squares: Floats) -> Floats:
    """Return p = (√(z² + 4(1 − z)π²/total) − z) ÷ 2(1 − z), given π²/total (N, K) (Shin 1993).

    Each row's share of insiders z is found by bisection, so that its p add up to 1.
    """
    z, step = np.full((len(squares), 1), 0.5), 0.25
    for _ in range(52):
        # The same expression without the subtraction, which loses digits as z nears 1.
        probabilities: Floats = 2 * squares / (np.sqrt(z * z + 4 * (1 - z) * squares) + z)
        z += np.where(row_totals(probabilities) > 1, step, -step)[:, None]
        step /= 2
    return probabilities
