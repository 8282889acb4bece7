"""Calibration works on the distinct probabilities that were stated, which are far fewer than the forecasts."""

from dataclasses import dataclass

import numpy as np

from brierly.kinds.kind import ForecastSample
from brierly.model.arrays import Floats, Ints, distinct_sorted, totals


@dataclass(frozen=True, eq=False)
class Levels:
    """`p` (L,) holds the distinct probabilities in rising order, with the `weight` on each and the part that happened.

    `of_row` (N,) is the index of each forecast's level.
    """

    p: Floats
    weight: Floats
    hits: Floats
    of_row: Ints

    @classmethod
    def of(cls, events: ForecastSample) -> "Levels":
        """Return the levels of a sample of yes/no forecasts."""
        p, of_row = distinct_sorted(events.p)
        if events.weight is None:
            return cls(p, events.weight_by(of_row), np.bincount(of_row, events.y).astype(np.float64), of_row)
        hits, misses = totals(of_row, events.weight * events.y), totals(of_row, events.weight * (1 - events.y))
        return cls(p, hits + misses, hits, of_row)

    @property
    def misses(self) -> Floats:
        return self.weight - self.hits


def base_rate_of(events: ForecastSample) -> float:
    """Return the weighted share of yes/no forecasts whose event happened."""
    if events.weight is None or events.y.all():
        return float(events.y.mean())
    return min(1.0, events.mean(events.y))
