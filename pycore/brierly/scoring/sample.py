"""Scored forecasts with their weights and clusters, and the sums that every figure is made of."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, renumber, tally, total, totals


@dataclass(frozen=True, eq=False)
class Sample(ABC):
    """`labels` ties forecasts that are not independent. With `weights_matter`, a heavy question counts for more.

    A kind of question supplies the abstract methods. Verdicts and intervals need nothing else of it.
    """

    p: Floats
    y: Floats
    weight: Floats | None = None
    labels: Ints | None = None
    weights_matter: bool = False

    @abstractmethod
    def loss(self, forecast: Floats | float) -> Floats:
        """What this forecast would cost on each row."""

    @abstractmethod
    def baselines(self) -> dict[str, Floats | float]:
        """The forecasts that take no skill, by their key in the report."""

    @abstractmethod
    def chance_variance(self, other: Floats | float) -> float:
        """The variance of the mean difference in loss, if the truth lay midway between the two forecasts."""

    @abstractmethod
    def swing(self) -> Floats:
        """How much each row's loss could change with its outcome."""

    def __len__(self) -> int:
        return len(self.p)

    def take(self, rows: Ints | Bools) -> Self:
        if rows.dtype == np.bool_ and rows.all():
            return self
        weight = None if self.weight is None else self.weight[rows]
        labels = None if self.labels is None else self.labels[rows]
        return replace(self, p=self.p[rows], y=self.y[rows], weight=weight, labels=labels)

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
        return self.loss(self.p)

    @cached_property
    def brier(self) -> float:
        return self.mean(self.errors)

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


def effective_count(weights: Floats) -> float:
    """(Σw)² ÷ Σw², Kish's effective sample size."""
    return total(weights) ** 2 / total(weights**2)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Zero where a weight is too small to register."""
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)
