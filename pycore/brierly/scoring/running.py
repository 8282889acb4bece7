"""The score and the lead so far, as forecasts accumulate."""

from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Floats, Ints, distinct_sorted, tally, totals
from brierly.scoring.luck import anytime_margin
from brierly.scoring.sample import Sample, ratio
from brierly.scoring.scores import Scores

_MOST_POINTS = 120


@dataclass(frozen=True, eq=False)
class Running:
    """The Brier score up to each of a few moments. The market's is NaN until it has a price."""

    moments: Floats
    own: Floats
    baselines: dict[str, Floats]
    market: Floats | None


def running_scores(scores: Scores, times: Floats, market: str | None) -> Running:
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

    prices = None if market is None else so_far(scores.market_losses(market))
    baselines = {key: so_far(sample.loss(forecast)) for key, forecast in sample.baselines().items()}
    return Running(moments[steps], so_far(sample.errors), baselines, prices)


@dataclass(frozen=True, eq=False)
class RunningLead:
    """After each count of questions: the rival's score less the own, and the margin that holds at every look."""

    questions: Floats
    lead: Floats
    margin: Floats


def running_lead(
    sample: Sample, leads: Floats, other: Floats | float, times: Floats, most: int = _MOST_POINTS
) -> RunningLead:
    """A cluster counts once its last forecast is made."""
    step = distinct_sorted(times if sample.cluster is None else latest_by(sample.cluster, times))[1]
    count = int(step.max()) + 1
    kept = np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
    each = (sample.cluster_weight, sample.by_cluster(leads), sample.by_cluster(sample.reach(other)) ** 2)
    weight, lead, reaches = (totals(step, values).cumsum()[kept] for values in each)
    questions = tally(step).cumsum()[kept].astype(np.float64)
    return RunningLead(
        questions, ratio(lead, weight), anytime_margin(reaches * ratio(questions, weight) ** 2, questions)
    )


def latest_by(groups: Ints, times: Floats) -> Floats:
    latest = np.full(int(groups.max()) + 1, -np.inf)
    np.maximum.at(latest, groups, times)
    return latest
