"""The score so far, as forecasts accumulate."""

from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Floats, Ints, totals
from brierly.scoring.sample import ratio
from brierly.scoring.scores import Scores

_MOST_POINTS = 120


@dataclass(frozen=True, eq=False)
class Running:
    """The Brier score up to each of a few steps. The market's is NaN until it has a price."""

    steps: Ints
    own: Floats
    base_rate: Floats
    market: Floats | None


def running_scores(scores: Scores, step: Ints) -> Running:
    """`step` numbers each forecast's place in time from 0; forecasts of one date share a step."""
    sample, count = scores.sample, int(step.max()) + 1
    steps = np.linspace(0, count - 1, min(count, _MOST_POINTS)).round().astype(np.intp)
    stretch = np.searchsorted(steps, np.arange(count)).take(step)

    def so_far(errors: Floats) -> Floats:
        known = ~np.isnan(errors)
        top, weight = (
            totals(stretch, sample.weighted(values)).cumsum() for values in (np.where(known, errors, 0), 1.0 * known)
        )
        return np.where(weight > 0, ratio(top, weight), np.nan)

    prices = next(iter(scores.prices.values()), None)
    market = None if prices is None else so_far((prices - sample.y) ** 2)
    return Running(steps, so_far(sample.errors), so_far((sample.base_rate - sample.y) ** 2), market)
