"""Questions that resolve yes or no."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.model.arrays import Floats, Ints, distinct_sorted, total, totals
from brierly.scoring.sample import Sample, ratio


def squared_error(p: Floats | float, y: Floats | float) -> Floats:
    """(p − y)², the loss behind the Brier score (Brier 1950), from 0 to 1.

    >>> squared_error(np.array([0.5, 0.25]), 1).tolist()
    [0.25, 0.5625]
    """
    return np.asarray((p - y) ** 2)


@dataclass(frozen=True, eq=False)
class Levels:
    """The distinct forecast values in rising order, with the weight on each and the weight that happened."""

    p: Floats
    weight: Floats
    hits: Floats
    of_row: Ints

    @property
    def misses(self) -> Floats:
        return self.weight - self.hits


class YesNo(Sample):
    def loss(self, forecast: Floats | float) -> Floats:
        return squared_error(forecast, self.y)

    def baselines(self) -> dict[str, Floats | float]:
        return {"base_rate": self.base_rate, "coin_flip": 0.5}

    def chance_variance(self, other: Floats | float) -> float:
        return 4 * self.variance_of_stakes(self.p - other, (self.p + other) / 2)

    def swing(self) -> Floats:
        return np.abs(1 - 2 * self.p)

    def variance_of_stakes(self, stake: Floats, chance: Floats) -> float:
        """The variance of the mean of stake · y, if each cluster's one outcome had its mean chance."""
        if self.cluster is not None:
            chance = ratio(self.by_cluster(chance), self.cluster_weight)
        return total(self.by_cluster(stake) ** 2 * chance * (1 - chance)) / self.total_weight**2

    @cached_property
    def base_rate(self) -> float:
        if self.weight is None or self.y.all():
            return float(self.y.mean())
        return min(1.0, self.mean(self.y))

    @cached_property
    def levels(self) -> Levels:
        p, of_row = distinct_sorted(self.p)
        if self.weight is None:
            return Levels(p, self.weight_by(of_row), np.bincount(of_row, self.y).astype(np.float64), of_row)
        hits, misses = totals(of_row, self.weight * self.y), totals(of_row, self.weight * (1 - self.y))
        return Levels(p, hits + misses, hits, of_row)
