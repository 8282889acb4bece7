"""These functions follow the score and the lead as forecasts accumulate."""

from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Floats, Ints, distinct_sorted, tally, totals
from brierly.scoring.luck import anytime_margin
from brierly.scoring.sample import Sample, ratio

_MOST_POINTS = 120


class RunningMeans:
    """This takes cumulative means over a sample, up to each of a few `moments` among the times (N,) of its rows."""

    def __init__(self, sample: Sample, times: Floats) -> None:
        moments, moment_of_row = distinct_sorted(times)
        kept = _evenly_spaced(len(moments), _MOST_POINTS)
        self.moments = moments[kept]
        self._sample = sample
        self._point_of_row = np.searchsorted(kept, np.arange(len(moments))).take(moment_of_row)

    def of(self, losses: Floats) -> Floats:
        """Return the mean up to each moment of the losses (N,) that are not NaN. It is NaN until there is one."""
        is_known = ~np.isnan(losses)
        summed, weight = self._cumulative(np.where(is_known, losses, 0)), self._cumulative(1.0 * is_known)
        return np.where(weight > 0, ratio(summed, weight), np.nan)

    def _cumulative(self, values: Floats) -> Floats:
        return totals(self._point_of_row, self._sample.weighted(values)).cumsum()


@dataclass(frozen=True, eq=False)
class RunningLead:
    """`lead` is the rival's score less the own after each count of `questions`.

    `margin` holds however often one looks. It is None where the loss has no bound.
    """

    questions: Floats
    lead: Floats
    margin: Floats | None


def running_lead(
    sample: Sample, rival_losses: Floats, reach: Floats | None, times: Floats, most: int = _MOST_POINTS
) -> RunningLead:
    """Return the lead at up to `most` points, from arrays of the shape (N,). `reach` is that of `luck.Rival`.

    A cluster counts once its last forecast is made.
    """
    step = distinct_sorted(times if sample.cluster is None else latest_by(sample.cluster, times))[1]
    kept = _evenly_spaced(int(step.max()) + 1, most)

    def cumulative(of_clusters: Floats) -> Floats:
        return totals(step, of_clusters).cumsum()[kept]

    questions = tally(step).cumsum()[kept].astype(np.float64)
    weight = cumulative(sample.cluster_weight)
    lead = ratio(cumulative(sample.by_cluster(rival_losses - sample.losses)), weight)
    if reach is None:
        return RunningLead(questions, lead, None)
    reaches = cumulative(sample.by_cluster(reach) ** 2) * ratio(questions, weight) ** 2
    return RunningLead(questions, lead, anytime_margin(reaches, questions, sample.magnitude))


def latest_by(groups: Ints, times: Floats) -> Floats:
    """Return the latest time in each group."""
    latest = np.full(int(groups.max()) + 1, -np.inf)
    np.maximum.at(latest, groups, times)
    return latest


def _evenly_spaced(count: int, most: int) -> Ints:
    """Return at most `most` indexes below `count`, with the first and the last among them."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
