"""Log-odds, in which forecasts are pooled."""

import numpy as np

from brierly.model.arrays import Floats

# What 0% counts as when pooling; its own log-odds would outvote everyone.
NEAREST_TO_CERTAIN = 0.001


def log_odds(p: Floats) -> Floats:
    p = np.where(p == 0, NEAREST_TO_CERTAIN, np.where(p == 1, 1 - NEAREST_TO_CERTAIN, p))
    return np.log(p) - np.log1p(-p)


def from_log_odds(values: Floats) -> Floats:
    small = np.exp(-np.abs(values))
    return np.asarray(np.where(values >= 0, 1, small) / (1 + small))
