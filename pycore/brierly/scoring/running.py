"""The score so far, as forecasts accumulate."""

from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Floats, distinct_sorted, totals
from brierly.scoring.sample import ratio
from brierly.scoring.scores import Scores

_MOST_POINTS = 120


@dataclass(frozen=True, eq=False)
class Running:
    """The Brier score up to each of a few moments. The market's is NaN until it has a price."""

    moments: Floats
    own: Floats
    baselines: dict[str, Floats]
    market: Floats | None


def running_scores(scores: Scores, times: Floats) -> Running:
    moments, step = distinct_sorted(times)
    sample, count = scores.sample, len(moments)
    steps = np.linspace(0, count - 1, min(count, _MOST_POINTS)).round().astype(np.intp)
    stretch = np.searchsorted(steps, np.arange(count)).take(step)

    def so_far(errors: Floats) -> Floats:
        known = ~np.isnan(errors)
        top, weight = (
            totals(stretch, sample.weighted(values)).cumsum() for values in (np.where(known, errors, 0), 1.0 * known)
        )
        return np.where(weight > 0, ratio(top, weight), np.nan)

    market = so_far(scores.market_losses(next(iter(scores.prices)))) if scores.prices else None
    baselines = {key: so_far(sample.loss(forecast)) for key, forecast in sample.baselines().items()}
    return Running(moments[steps], so_far(sample.errors), baselines, market)
