"""Several forecasts of one question, pooled."""

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from brierly.model.arrays import Floats
from brierly.model.shapes import Pooled
from brierly.notation.values import as_written, without_noise

# What 0% counts as when pooling; its own log-odds would outvote everyone.
NEAREST_TO_CERTAIN = 0.001


def short_of_certain(p: Floats) -> Floats:
    return np.where(p == 0, NEAREST_TO_CERTAIN, np.where(p == 1, 1 - NEAREST_TO_CERTAIN, p))


def log_odds(p: Floats) -> Floats:
    p = short_of_certain(p)
    return np.log(p) - np.log1p(-p)


def from_log_odds(values: Floats) -> Floats:
    small = np.exp(-np.abs(values))
    return np.asarray(np.where(values >= 0, 1, small) / (1 + small))


def pool(p: list[float], weights: Sequence[float], extremize: float, threshold: float) -> Pooled:
    shares = np.array(weights) / max(weights)
    mean_log_odds = math.fsum(shares * log_odds(np.array(p))) / math.fsum(shares)
    points_apart = float(100 * (as_written(max(p)) - as_written(min(p))))
    return {
        "forecasts": p,
        "log_odds_mean": _probability(mean_log_odds),
        "mean": without_noise(math.fsum(shares * p) / math.fsum(shares)),
        "median": _median(p, weights),
        "combined": _probability(mean_log_odds * extremize),
        "spread_points": points_apart,
        "disagreement": round(points_apart, 10) > threshold,
    }


def extremized(p: float, factor: float) -> float:
    return p if factor == 1 or p in (0, 1) else _probability(factor * float(log_odds(np.array(p))))


def _median(p: list[float], weights: Sequence[float]) -> float:
    """The first value whose cumulative weight passes half, or the midpoint where it reaches half exactly."""
    ordered = sorted((value, weight) for value, weight in zip(p, weights, strict=True) if weight)
    so_far = list(accumulate(int(weight) if weight % 1 == 0 else as_written(weight) for _, weight in ordered))
    at = next(index for index, weight in enumerate(so_far) if 2 * weight >= so_far[-1])
    return without_noise((ordered[at][0] + ordered[at + 1][0]) / 2) if 2 * so_far[at] == so_far[-1] else ordered[at][0]


def _probability(mean_log_odds: float) -> float:
    return without_noise(float(from_log_odds(np.array(mean_log_odds))))
