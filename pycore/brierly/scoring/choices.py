"""Questions on which exactly one of several options happens. Each row of p and y holds a value for each option."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, total
from brierly.scoring.pooling import short_of_certain
from brierly.scoring.sample import Sample
from brierly.scoring.yes_no import YesNo


def brier_losses(p: Floats | float, y: Floats) -> Floats:
    """Σ (p − y)² over the options (Brier 1950), from 0 to 2.

    >>> brier_losses(np.array([[0.5, 0.25, 0.25]]), np.array([[1.0, 0, 0]])).tolist()
    [0.375]
    """
    return _dot(p - y, p - y)


def ranked_losses(p: Floats, y: Floats, options: Ints) -> Floats:
    """Σ (cumulative p − cumulative y)² ÷ (K − 1), the ranked probability score (Epstein 1969), from 0 to 1.

    >>> ranked_losses(np.array([[0.5, 0.25, 0.25]]), np.array([[1.0, 0, 0]]), np.array([3])).tolist()
    [0.15625]
    """
    so_far = (p - y).cumsum(axis=1)
    return _dot(so_far, so_far) / np.maximum(1, options - 1)


def _dot(one: Floats, other: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", one, other))


@dataclass(frozen=True, eq=False, kw_only=True)
class Choices(Sample):
    """`options` numbers the name of each option, and is −1 past a question's last. `offered` marks those forecast."""

    WORST = 2.0

    options: Ints
    offered: Bools
    is_ordered: Bools

    def loss(self, forecast: Floats | float) -> Floats:
        return brier_losses(forecast, self.y)

    def baselines(self) -> dict[str, Floats | float]:
        found: dict[str, Floats | float] = {"uniform": self.offered / self.offered.sum(axis=1, keepdims=True)}
        if self.stakes_add_up:
            hits = np.array([total(column) for column in self.weighted(self.y).T])
            found["base_rate"] = np.broadcast_to(hits / hits.sum(), self.p.shape)
        return found

    def swing(self) -> Floats:
        return np.asarray(2 * (self.p.max(axis=1) - np.where(self.offered, self.p, 1).min(axis=1)))

    def reach(self, other: Floats | float) -> Floats:
        stakes = (self.p - other).T
        return np.asarray(reduce(np.maximum, stakes) - reduce(np.minimum, stakes))

    def hits(self) -> Floats:
        return _dot(self.favoured(), self.y)

    def spread(self, stake: Floats, chance: Floats) -> Floats:
        return np.maximum(0, _dot(chance * stake, stake) - _dot(chance, stake) ** 2)

    def gaps(self, direction: Floats) -> Floats:
        return _dot(direction, self.p - self.y)

    def favoured(self) -> Floats:
        is_highest = self.p == reduce(np.maximum, self.p.T)[:, None]
        return np.asarray(is_highest / is_highest.sum(axis=1, keepdims=True))

    def pooled(self, mean: Callable[[Floats], Floats]) -> Floats:
        """The geometric mean, scaled to add up to 1. With two options, that is the mean in log-odds."""
        logs = np.where(mean(self.offered.astype(np.float64)) > 0, mean(np.log(short_of_certain(self.p))), -np.inf)
        shares = np.exp(logs - logs.max(axis=1, keepdims=True))
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def as_on(self, own: Ints, theirs: Ints) -> Floats:
        return self.p[theirs]

    @cached_property
    def stakes_add_up(self) -> bool:
        """Whether all questions share their options."""
        return bool((self.options == self.options[:1]).all())

    @cached_property
    def given_to_outcome(self) -> Floats:
        return _dot(self.p, self.y)

    @cached_property
    def certain_misses(self) -> int:
        return int(np.count_nonzero(self.given_to_outcome == 0))

    @cached_property
    def log_score(self) -> float | None:
        return None if self.certain_misses else self.mean(np.log(self.given_to_outcome)) + 0.0

    @cached_property
    def rps(self) -> float | None:
        if not self.is_ordered.all():
            return None
        return self.mean(ranked_losses(self.p, self.y, (self.options >= 0).sum(axis=1)))

    @cached_property
    def events(self) -> YesNo:
        rows = np.nonzero(self.offered)[0]
        weight, labels = None if self.weight is None else self.weight[rows], self.cluster
        p, y = self.p[self.offered], self.y[self.offered]
        return YesNo(p, y, weight, rows if labels is None else labels[rows], self.weights_matter)
