"""Coverage is how often the outcome fell inside a central range. It needs no unit."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from brierly.kinds.kind import Diagnostics, ForecastSample
from brierly.model.arrays import Floats
from brierly.model.shapes import Coverage, Width
from brierly.scoring.binomial import chance_of_at_most
from brierly.scoring.luck import FEWEST_CLUSTERS

_USUAL_LEVEL = 0.9
_TAIL = 0.025
_ROUNDING = 1e-9


class CentralRange(NamedTuple):
    """A range that should hold with this probability, between the quantiles at the places `low` and `high`."""

    level: float
    low: int
    high: int

    @property
    def distance_from_the_usual(self) -> float:
        return abs(self.level - _USUAL_LEVEL)


def central_ranges(levels: Floats) -> list[CentralRange]:
    """Return a range for each two levels that are equally far from the median, the narrowest first."""
    places = {level: place for place, level in enumerate(levels.round(10).tolist())}
    return [
        CentralRange(round(1 - 2 * level, 10), place, places[round(1 - level, 10)])
        for level, place in reversed(places.items())
        if level < 0.5 and round(1 - level, 10) in places
    ]


class RangeDiagnostics(Diagnostics):
    def __init__(self, sample: ForecastSample, central: Sequence[CentralRange]) -> None:
        self._sample, self._central = sample, central

    @cached_property
    def coverage(self) -> list[Coverage]:
        """Each central range that some forecast gives has an item, the narrowest first."""
        return [found for one in self._central if (found := self._of(one))]

    @property
    def main(self) -> Coverage | None:
        """The headline speaks of the range that most forecasts give, and among those of the one nearest to 90%.

        It is chosen without a look at the outcomes, so its verdict is wrong no more often than any one range's.
        """
        return min(self.coverage, key=lambda one: (-one["n"], abs(one["level"] - _USUAL_LEVEL)), default=None)

    def at(self, level: float) -> Coverage | None:
        """Return the coverage of the ranges at this level, or None if no forecast gives one."""
        return next((self._of(one) for one in self._central if one.level == level), None)

    def _of(self, central: CentralRange) -> Coverage | None:
        sample = self._sample
        low, high = sample.p[:, central.low], sample.p[:, central.high]
        is_given = ~np.isnan(low + high)
        if not is_given.any():
            return None
        sample = sample.take(is_given)
        is_below, is_above = sample.y < low[is_given], sample.y > high[is_given]
        below, above = int(is_below.sum()), int(is_above.sum())
        hits = len(sample) - below - above
        observed = hits / len(sample) if sample.weight is None else sample.mean(np.where(is_below | is_above, 0.0, 1.0))
        return {
            "level": central.level,
            "n": len(sample),
            "effective_n": round(float(sample.effective_questions), 9),
            "hits": hits,
            "below": below,
            "above": above,
            "observed": observed,
            "verdict": width_verdict(observed, sample.effective_questions, central.level),
        }


def width_verdict(observed: float, questions: float, level: float) -> Width:
    """Return whether ranges held too seldom or too often, by an exact binomial test with 2.5% on each side.

    An effective number of questions need not be whole. The hits are then rounded against the verdict.

    >>> width_verdict(7 / 12, 12, 0.9), width_verdict(9 / 12, 12, 0.9), width_verdict(1, 50, 0.9)
    ('narrow', 'unclear', 'wide')
    """
    trials = math.floor(questions + _ROUNDING)
    if trials < FEWEST_CLUSTERS:
        return "unclear"
    if chance_of_at_most(math.ceil(observed * trials - _ROUNDING), trials, level) < _TAIL:
        return "narrow"
    misses = math.ceil((1 - observed) * trials - _ROUNDING)
    return "wide" if chance_of_at_most(misses, trials, 1 - level) < _TAIL else "unclear"
