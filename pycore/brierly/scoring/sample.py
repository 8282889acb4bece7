"""A sample holds the losses of forecasts with their weights and clusters, and takes the sums that figures need."""

import math
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, renumber, tally, total, totals
from brierly.model.parts import Parallel

# Two scores that agree in this many digits are equal but for rounding.
_SIGNIFICANT_DIGITS = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class Sample:
    """A sample is N scored forecasts. Each of its arrays has the shape (N,), and a loss is 0 or more, in any unit.

    Forecasts with the same number in `labels` are one cluster, and are not independent. Where a cluster can hold
    several questions, `question_labels` numbers those. With `weights_matter` the weights are the user's, so a heavy
    question counts for more. `worst` is the highest loss that is possible, or None if the loss has no bound.
    """

    losses: Floats
    worst: float | None = None
    weight: Floats | None = None
    labels: Ints | None = None
    question_labels: Ints | None = None
    weights_matter: bool = False

    def __len__(self) -> int:
        return len(self.losses)

    def take(self, rows: Ints | Bools) -> Self:
        """Return the sample of these rows."""
        if rows.dtype == np.bool_ and rows.all():
            return self
        taken: dict[str, Any] = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, np.ndarray):
                taken[field.name] = value[rows]
            elif isinstance(value, Parallel):
                taken[field.name] = value.take(rows)
        return replace(self, **taken)

    def averaged(self, groups: Ints, firsts: Ints) -> Self:
        """Return a sample with one row for each group: the row in `firsts`, with the group's mean loss."""
        return replace(self.take(firsts), losses=self.means_by(groups, self.losses))

    def weighted(self, values: Floats) -> Floats:
        """Return values of the shape (N,) or (N, K), each row multiplied by its weight."""
        return values if self.weight is None else (values.T * self.weight).T

    def mean(self, values: Floats) -> float:
        return total(self.weighted(values)) / self.total_weight

    def by_cluster(self, values: Floats) -> Floats:
        """Return the weighted sum of the values within each cluster."""
        return self.weighted(values) if self.cluster is None else totals(self.cluster, self.weighted(values))

    def weight_by(self, groups: Ints, size: int = 0) -> Floats:
        """Return the summed weight of each group."""
        return tally(groups, size).astype(np.float64) if self.weight is None else totals(groups, self.weight, size)

    def means_by(self, groups: Ints, values: Floats) -> Floats:
        """Return the weighted mean within each group, of values of the shape (N,) or (N, K)."""
        return ratio(totals(groups, self.weighted(values)).T, self.weight_by(groups)).T

    @cached_property
    def total_weight(self) -> float:
        return float(len(self)) if self.weight is None else total(self.weight)

    @cached_property
    def mean_loss(self) -> float:
        """The weighted mean of the losses is the sample's score."""
        return self.mean(self.losses)

    @cached_property
    def _exponent(self) -> int:
        largest = self.worst or float(self.losses.max(initial=0))
        return math.floor(math.log10(largest)) if largest else 0

    @property
    def magnitude(self) -> float:
        """Tolerances are relative to this power of ten: that of the bound, or with none that of the largest loss."""
        return 10.0**self._exponent

    @property
    def decimals(self) -> int:
        """Scores that are equal when rounded to this many decimal places count as tied."""
        return _SIGNIFICANT_DIGITS - self._exponent

    @cached_property
    def cluster(self) -> Ints | None:
        """Each row's cluster is numbered from 0. This is None when each forecast is its own cluster."""
        return _numbered(self.labels)

    @cached_property
    def question(self) -> Ints | None:
        """The `question_labels` are numbered from 0. This is None without them, or when no two rows share one."""
        return _numbered(self.question_labels)

    @cached_property
    def clusters(self) -> int:
        return len(self) if self.cluster is None else int(self.cluster.max()) + 1

    @cached_property
    def cluster_weight(self) -> Floats:
        return self.by_cluster(np.ones(len(self)))

    @cached_property
    def independent_clusters(self) -> float:
        """The G of the intervals is the number of clusters, or less where the user's weights favour some of them."""
        if not self.weights_matter:
            return self.clusters
        rows = 1 if self.cluster is None else tally(self.cluster)
        return round(effective_count(self.cluster_weight / rows), 9)

    @cached_property
    def effective_questions(self) -> float:
        return len(self) if self.weight is None and self.cluster is None else effective_count(self.cluster_weight)


def _numbered(labels: Ints | None) -> Ints | None:
    if labels is None:
        return None
    codes, firsts = renumber(labels)
    return None if len(firsts) == len(labels) else codes


def effective_count(weights: Floats) -> float:
    """Return Kish's effective sample size, (Σw)² ÷ Σw²."""
    return total(weights) ** 2 / total(weights**2)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Return top ÷ bottom, or 0 where the bottom is a weight too small to register."""
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)


def within_range_of(values: Floats, means: Floats) -> Floats:
    """Return means of the values, clipped to the range of those values and 0, out of which rounding can push them."""
    return means.clip(np.fmin.reduce(values, None, initial=0), np.fmax.reduce(values, None, initial=0))
