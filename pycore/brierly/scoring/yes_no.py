"""Questions that resolve yes or no."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.model.arrays import Floats, Ints, distinct_sorted, total, totals
from brierly.scoring.pooling import from_log_odds, log_odds
from brierly.scoring.sample import Sample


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
    WORST = 1.0

    def loss(self, forecast: Floats | float) -> Floats:
        return squared_error(forecast, self.y)

    def baselines(self) -> dict[str, Floats | float]:
        return {"base_rate": self.base_rate, "coin_flip": 0.5}

    def swing(self) -> Floats:
        return np.abs(1 - 2 * self.p)

    def reach(self, other: Floats | float) -> Floats:
        return np.abs(self.p - other)

    def hits(self) -> Floats:
        return 0.5 + self.favoured() * (self.y - 0.5)

    def spread(self, stake: Floats, chance: Floats) -> Floats:
        return stake**2 * chance * (1 - chance)

    def gaps(self, direction: Floats) -> Floats:
        return direction * (self.p - self.y)

    def favoured(self) -> Floats:
        return np.sign(self.p - 0.5)

    def pooled(self, mean: Callable[[Floats], Floats]) -> Floats:
        return from_log_odds(mean(log_odds(self.p)))

    def as_on(self, own: Ints, theirs: Ints) -> Floats:
        """Two people may have picked opposite sides of one question."""
        return np.where(self.y[own] == self.y[theirs], self.p[theirs], 1 - self.p[theirs])

    @property
    def events(self) -> "YesNo":
        return self

    @cached_property
    def certain_misses(self) -> int:
        return int(np.count_nonzero(self.p == 1 - self.y))

    @cached_property
    def log_score(self) -> float | None:
        if self.certain_misses:
            return None
        levels = self.levels
        when_yes = np.log(levels.p, out=np.zeros(len(levels.p)), where=levels.p > 0)
        when_no = np.log1p(-levels.p, out=np.zeros(len(levels.p)), where=levels.p < 1)
        return total(levels.hits * when_yes + levels.misses * when_no) / self.total_weight + 0.0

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
