"""Scored forecasts with their weights and clusters, and the sums that every figure is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from brierly.model.arrays import Floats, Ints, renumber, tally, total, totals
from brierly.model.parts import Parallel

if TYPE_CHECKING:
    from brierly.scoring.yes_no import YesNo


@dataclass(frozen=True, eq=False)
class Sample(Parallel, ABC):
    """`labels` ties forecasts that are not independent, and `parts` numbers the questions where it ties several.

    With `weights_matter`, a heavy question counts for more. A kind of question supplies the abstract methods, and
    verdicts, standings, groups and time need nothing else of it.
    """

    WORST: ClassVar[float]

    p: Floats
    y: Floats
    weight: Floats | None = None
    labels: Ints | None = None
    weights_matter: bool = False
    parts: Ints | None = None

    @abstractmethod
    def loss(self, forecast: Floats | float) -> Floats:
        """What this forecast would cost on each row."""

    @abstractmethod
    def baselines(self) -> dict[str, Floats | float]:
        """The forecasts that take no skill, by their key in the report."""

    @abstractmethod
    def swing(self) -> Floats:
        """How much each row's loss could change with its outcome."""

    @abstractmethod
    def reach(self, other: Floats | float) -> Floats:
        """Half the range that each row's difference in loss from another forecast could take."""

    @abstractmethod
    def hits(self) -> Floats:
        """1 where the favoured side happened, shared among sides that tie."""

    @abstractmethod
    def spread(self, stake: Floats, chance: Floats) -> Floats:
        """The variance of stake · y on each row, if its outcome had that chance."""

    @abstractmethod
    def gaps(self, direction: Floats) -> Floats:
        """direction · (p − y) on each row."""

    @abstractmethod
    def favoured(self) -> Floats:
        """The direction of the side that each forecast favours."""

    @abstractmethod
    def pooled(self, mean: Callable[[Floats], Floats]) -> Floats:
        """The forecasts pooled in log-odds, by a function that averages rows into pools."""

    @abstractmethod
    def as_on(self, own: Ints, theirs: Ints) -> Floats:
        """The forecasts of the rows `theirs`, as forecasts of the events of the rows `own`."""

    @property
    @abstractmethod
    def log_score(self) -> float | None:
        """The mean of ln q (Good 1952). A certain miss makes it minus infinity, which is None and never clipped."""

    @property
    @abstractmethod
    def certain_misses(self) -> int: ...

    @property
    @abstractmethod
    def events(self) -> "YesNo":
        """Every probability that was stated, as a forecast of yes or no: what calibration is about."""

    @property
    def stakes_add_up(self) -> bool:
        """Whether stakes on different questions are on like things, so that a cluster's can be summed."""
        return True

    def __len__(self) -> int:
        return len(self.p)

    def weighted(self, values: Floats) -> Floats:
        return values if self.weight is None else (values.T * self.weight).T

    def mean(self, values: Floats) -> float:
        return total(self.weighted(values)) / self.total_weight

    def by_cluster(self, values: Floats) -> Floats:
        """The weighted sum within each cluster."""
        return self.weighted(values) if self.cluster is None else totals(self.cluster, self.weighted(values))

    def weight_by(self, groups: Ints, size: int = 0) -> Floats:
        return tally(groups, size).astype(np.float64) if self.weight is None else totals(groups, self.weight, size)

    def means_by(self, groups: Ints, values: Floats) -> Floats:
        return ratio(totals(groups, self.weighted(values)).T, self.weight_by(groups)).T

    def chance_variance(self, other: Floats | float) -> float:
        """The variance of the mean difference in loss, if the truth lay midway between the two forecasts."""
        return 4 * self.variance_of_stakes(self.p - other, (self.p + other) / 2)

    def variance_of_stakes(self, stake: Floats, chance: Floats) -> float:
        """The variance of the mean of stake · y, if each cluster's one outcome had its mean chance."""
        return max(total(spreads) for _, spreads in self.spreads_of_stakes(stake, chance)) / self.total_weight**2

    def spreads_of_stakes(self, stake: Floats, chance: Floats) -> Iterator[tuple[Ints | None, Floats]]:
        """Each way to group the rows, with each group's variance. The way that gives most in all counts.

        Opposite stakes in a cluster would cancel, so its questions are taken on their own too.
        """
        ways = [self.cluster] if self.parts is None or self.stakes_add_up else []
        for groups in ways if self.parts is None else [*ways, self._questions]:
            if groups is None:
                yield groups, self.spread(self.weighted(stake), chance)
            else:
                yield groups, self.spread(totals(groups, self.weighted(stake)), self.means_by(groups, chance))

    @cached_property
    def _questions(self) -> Ints | None:
        return _numbered(self.parts)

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
        return _numbered(self.labels)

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


def _numbered(labels: Ints | None) -> Ints | None:
    if labels is None:
        return None
    codes, firsts = renumber(labels)
    return None if len(firsts) == len(labels) else codes


def effective_count(weights: Floats) -> float:
    """(Σw)² ÷ Σw², Kish's effective sample size."""
    return total(weights) ** 2 / total(weights**2)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Zero where a weight is too small to register."""
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)
