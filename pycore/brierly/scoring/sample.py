"""Scored forecasts with their weights and clusters, and the sums that every figure is made of."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, distinct_sorted, renumber, tally, total, totals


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


@dataclass(frozen=True, eq=False)
class Sample:
    """`labels` ties forecasts that are not independent. With `weights_matter`, a heavy question counts for more."""

    p: Floats
    y: Floats
    weight: Floats | None = None
    labels: Ints | None = None
    weights_matter: bool = False

    def __len__(self) -> int:
        return len(self.p)

    def take(self, rows: Ints | Bools) -> "Sample":
        if rows.dtype == np.bool_ and rows.all():
            return self
        weight = None if self.weight is None else self.weight[rows]
        labels = None if self.labels is None else self.labels[rows]
        return Sample(self.p[rows], self.y[rows], weight, labels, self.weights_matter)

    def weighted(self, values: Floats) -> Floats:
        return values if self.weight is None else values * self.weight

    def mean(self, values: Floats) -> float:
        return total(self.weighted(values)) / self.total_weight

    def by_cluster(self, values: Floats) -> Floats:
        """The weighted sum within each cluster."""
        return self.weighted(values) if self.cluster is None else totals(self.cluster, self.weighted(values))

    def weight_by(self, groups: Ints, size: int = 0) -> Floats:
        return tally(groups, size).astype(np.float64) if self.weight is None else totals(groups, self.weight, size)

    @cached_property
    def total_weight(self) -> float:
        return float(len(self)) if self.weight is None else total(self.weight)

    @cached_property
    def errors(self) -> Floats:
        return (self.p - self.y) ** 2

    @cached_property
    def brier(self) -> float:
        return self.mean(self.errors)

    @cached_property
    def base_rate(self) -> float:
        if self.weight is None or self.y.all():
            return float(self.y.mean())
        return min(1.0, self.mean(self.y))

    @cached_property
    def cluster(self) -> Ints | None:
        """Clusters numbered from 0; None when each forecast is its own."""
        if self.labels is None:
            return None
        codes, firsts = renumber(self.labels)
        return None if len(firsts) == len(self) else codes

    @cached_property
    def clusters(self) -> int:
        return len(self) if self.cluster is None else int(self.cluster.max()) + 1

    @cached_property
    def cluster_weight(self) -> Floats:
        return self.by_cluster(np.ones(len(self)))

    @cached_property
    def independent_clusters(self) -> float:
        """The G of the intervals: the clusters, or fewer where the user's weights favour some of them."""
        if not self.weights_matter:
            return self.clusters
        rows = 1 if self.cluster is None else tally(self.cluster)
        return round(effective_count(self.cluster_weight / rows), 9)

    @cached_property
    def effective_questions(self) -> float:
        return len(self) if self.weight is None and self.cluster is None else effective_count(self.cluster_weight)

    @cached_property
    def levels(self) -> Levels:
        p, of_row = distinct_sorted(self.p)
        if self.weight is None:
            return Levels(p, self.weight_by(of_row), np.bincount(of_row, self.y).astype(np.float64), of_row)
        hits, misses = totals(of_row, self.weight * self.y), totals(of_row, self.weight * (1 - self.y))
        return Levels(p, hits + misses, hits, of_row)


def effective_count(weights: Floats) -> float:
    """(Σw)² ÷ Σw², Kish's effective sample size."""
    return total(weights) ** 2 / total(weights**2)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Zero where a weight is too small to register."""
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
