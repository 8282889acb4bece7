"""The CORP reliability curve, and the band in which a perfectly calibrated forecaster's curve would stay."""

import math

import numpy as np

from brierly.kinds.probability.levels import Levels
from brierly.model.arrays import GOLDEN_RATIO, Floats, scramble, totals
from brierly.model.shapes import BandPoint, CurvePoint
from brierly.scoring.isotonic import isotonic_fits

_MOST_POINTS = 200
_GRID = 40
_DRAWS = 400


def reliability_curve(levels: Levels, fitted: Floats) -> list[CurvePoint]:
    """Return the corners of the isotonic fit, which has a value for each level, thinned if there are many."""
    changes = np.diff(fitted) > 0
    corners = np.flatnonzero(np.append(True, changes) | np.append(changes, True))
    if len(corners) > _MOST_POINTS:
        corners = corners[np.linspace(0, len(corners) - 1, _MOST_POINTS).round().astype(np.intp)]
    pairs = zip(levels.p[corners].tolist(), fitted[corners].tolist(), strict=True)
    return [{"forecast": forecast, "observed": observed} for forecast, observed in pairs]


def consistency_band(levels: Levels, effective_questions: float) -> list[BandPoint]:
    """Draw outcomes from the forecasts themselves, fit each draw, and keep the middle 95% at each point.

    After Dimitriadis, Gneiting and Jordan (2021). Forecasts are pooled on a grid, with one draw for each
    effective question, so the cost does not grow with the record. The draws are fixed.
    """
    cell = np.rint(levels.p * _GRID).astype(np.intp)
    weight, stated = totals(cell, levels.weight), totals(cell, levels.weight * levels.p)
    questions_so_far = np.rint(weight.cumsum() / weight.sum() * effective_questions).astype(np.intp)
    # A cell too light to hold a question of its own joins the next one.
    closes = np.flatnonzero(np.diff(questions_so_far, prepend=0) > 0)
    starts = np.append(0, closes[:-1] + 1)
    counts = np.diff(questions_so_far[closes], prepend=0)
    p = (np.add.reduceat(stated, starts) / np.add.reduceat(weight, starts)).clip(0, 1)
    seeds = np.arange(1, len(p) * _DRAWS + 1, dtype=np.uint64) * np.uint64(GOLDEN_RATIO)
    uniform = ((scramble(seeds) >> np.uint64(11)) / 2.0**53).reshape(len(p), _DRAWS)
    hits = np.array(
        [_binomial(int(count), float(chance), draws) for count, chance, draws in zip(counts, p, uniform, strict=True)]
    )
    fits = np.sort(isotonic_fits(hits, counts.astype(np.float64)), axis=1)
    tail = _DRAWS // 40
    points = zip(p.tolist(), fits[:, tail].tolist(), fits[:, -1 - tail].tolist(), strict=True)
    return [{"forecast": forecast, "low": low, "high": high} for forecast, low, high in points]


def _binomial(count: int, chance: float, uniform: Floats) -> Floats:
    """Invert the distribution function, over the counts that have any real chance."""
    if chance in (0, 1):
        return np.full(len(uniform), count * chance)
    reach = 6 * math.sqrt(count * chance * (1 - chance)) + 6
    hits = np.arange(max(0, int(count * chance - reach)), min(count, int(count * chance + reach)) + 1.0)
    log_steps = np.log((count - hits[:-1]) / hits[1:]) + math.log(chance) - math.log1p(-chance)
    log_mass = np.append(0, log_steps.cumsum())
    so_far = np.exp(log_mass - log_mass.max()).cumsum()
    return np.asarray(hits[np.searchsorted(so_far, uniform * so_far[-1])], np.float64)


def histogram_of_forecasts(levels: Levels) -> dict[float, float]:
    """Return the weight at each point of the grid that has any, as a share of the heaviest."""
    weight = totals(np.rint(levels.p * _GRID).astype(np.intp), levels.weight)
    return {cell / _GRID: float(weight[cell] / weight.max()) for cell in np.flatnonzero(weight).tolist()}
