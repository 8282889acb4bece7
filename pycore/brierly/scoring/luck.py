"""Intervals and verdicts say how much of a score, or of a lead, could be chance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, total
from brierly.model.shapes import Comparison, Trend, Verdict
from brierly.scoring.sample import Sample
from brierly.scoring.student import Z, t_975

FEWEST_CLUSTERS = 10
# Both are relative to the size of the losses.
ROUNDING = 1e-14
_SMALLEST_REAL_DIFFERENCE = 1e-9


@dataclass(frozen=True, eq=False)
class GroupVariances:
    """`variances` (G,) holds the variance of a weighted sum within each of G groups that are taken as independent.

    `groups` (N,) numbers each row's group from 0, or is None when each row is its own.
    """

    groups: Ints | None
    variances: Floats


@dataclass(frozen=True, eq=False)
class Rival:
    """A rival is another forecast of each of a sample's N rows, as far as a comparison needs to know it.

    `chance` gives the variance of the difference in loss if neither were better, for each way to group the rows. The
    way that gives the most counts. `reach` (N,) is half the range that each row's difference in loss could take, or
    None if that has no bound.
    """

    losses: Floats
    chance: Sequence[GroupVariances]
    reach: Floats | None


def score_interval(sample: Sample, swing: Floats | None) -> list[float] | None:
    """Return the 95% interval of the mean loss, or None with fewer than two clusters. `swing` is as for the margin."""
    margin = score_margin(sample, swing)
    if margin is None:
        return None
    low, high = sample.mean_loss - margin, sample.mean_loss + margin
    return [max(0.0, low), high if sample.worst is None else min(sample.worst, high)]


def score_margin(sample: Sample, swing: Floats | None) -> float | None:
    """Return t·√V, with V the cluster-robust variance of the mean loss.

    A record with no surprise yet has almost no variance, so V is at least what one outcome going the other way would
    add. `swing` (N,) is how much each loss could change with its outcome, or None if that has no bound.
    """
    if sample.independent_clusters < 2:
        return None
    variance = observed_variance(sample, sample.losses, sample.mean_loss)
    if swing is not None:
        one_surprise = total(sample.by_cluster(swing) ** 2) / sample.clusters / sample.total_weight**2
        variance = max(variance, one_surprise)
    return margin_of(sample, variance)


def anytime_margin(reaches: Floats | float, clusters: Floats | float, magnitude: float = 1) -> Floats:
    """Return √((V + 1)·ln((V + 1)/0.05²)) ÷ G, a normal-mixture confidence sequence (Choe and Ramdas 2023).

    V is `reaches`: the sum of each cluster's squared reach, with weights scaled so that the mean cluster weighs 1.
    The formula is tuned for losses of about 1, so it is worked out in units of their `magnitude`.

    >>> round(float(anytime_margin(4.5, 50)), 4)
    0.1301
    """
    padded = reaches / magnitude**2 + 1
    return np.asarray(magnitude * np.sqrt(padded * np.log(padded / 0.05**2)) / clusters)


def compare(sample: Sample, rival: Rival, name: str) -> Comparison:
    """Return the paired difference D, own loss minus the rival's, with its interval D ± t·√max(V1, V2) and verdict.

    V1 is the observed variance of D. V2 is the variance that chance alone would give it, which guards against a bold
    forecaster whose rare disaster has not come yet. Without a bound on the difference, nothing is ever settled.
    """
    result = _without_figures(name, len(sample))
    if not len(sample):
        return result
    own, theirs = sample.mean_loss, sample.mean(rival.losses)
    difference = own - theirs if abs(own - theirs) > ROUNDING * theirs else 0.0
    result["questions"], result["brier"], result["own_brier"] = sample.clusters, theirs, own
    result["difference"] = difference
    result["skill"] = -difference / theirs + 0.0 if theirs > 1e-300 else None

    anytime = math.inf
    if rival.reach is not None:
        reaches = total(sample.by_cluster(rival.reach) ** 2) * (sample.clusters / sample.total_weight) ** 2
        anytime = float(anytime_margin(reaches, sample.clusters, sample.magnitude))
        result["anytime_interval"] = [difference - anytime, difference + anytime]
        result["settles_in"] = _order_of_questions(sample, abs(difference), reaches / sample.clusters)
    if sample.independent_clusters < 2:
        return result

    observed = observed_variance(sample, sample.losses - rival.losses, difference)
    variance = max(observed, chance_variance(sample, rival.chance))
    margin = margin_of(sample, variance)
    result["interval"] = [difference - margin, difference + margin]
    if sample.independent_clusters >= FEWEST_CLUSTERS and abs(difference) > margin:
        result["verdict"] = "better" if difference < 0 else "worse"
        if abs(difference) > anytime:
            result["settled"], result["settles_in"] = result["verdict"], None
    elif abs(difference) > _SMALLEST_REAL_DIFFERENCE * sample.magnitude:
        result["questions_needed"] = _questions_needed(sample, difference, variance)
    return result


def _without_figures(name: str, count: int) -> Comparison:
    return {
        "name": name,
        "own_name": None,
        "n": count,
        "questions": 0,
        "brier": None,
        "own_brier": None,
        "skill": None,
        "difference": None,
        "interval": None,
        "verdict": "unclear",
        "questions_needed": None,
        "anytime_interval": None,
        "settled": "unclear",
        "settles_in": None,
    }


def _questions_needed(sample: Sample, difference: float, variance: float) -> int:
    """Return about how many questions in all would give a verdict on this difference at one look."""
    # The margin shrinks with the root of the count; t² is about Z²(1 + 2.4/G).
    independent = sample.independent_clusters * Z**2 * variance / difference**2 + 2.4
    needed = max(independent, FEWEST_CLUSTERS) * sample.clusters / sample.independent_clusters
    return max(math.ceil(needed), sample.clusters + 1)


def _order_of_questions(sample: Sample, edge: float, mean_reach: float) -> int | None:
    """Return the power of ten under the count that would settle this edge, and well over the questions seen."""
    for power in range(1, 7):
        most = 10 ** (power + 1)
        if most > 2 * sample.clusters and anytime_margin(mean_reach * most, most, sample.magnitude) < edge:
            return int(most // 10)
    return None


def trend(sample: Sample, swing: Floats | None, is_later: Bools) -> Trend | None:
    """Return whether the later rows score differently from the others by more than chance; None with too few."""
    earlier, later = sample.take(~is_later), sample.take(is_later)
    if min(earlier.independent_clusters, later.independent_clusters) < FEWEST_CLUSTERS:
        return None
    earlier_margin = score_margin(earlier, None if swing is None else swing[~is_later])
    later_margin = score_margin(later, None if swing is None else swing[is_later])
    change = later.mean_loss - earlier.mean_loss
    verdict: Verdict = "unclear"
    if abs(change) > math.hypot(earlier_margin or 0, later_margin or 0) + ROUNDING * sample.magnitude:
        verdict = "better" if change < 0 else "worse"
    return {"earlier": earlier.mean_loss, "later": later.mean_loss, "verdict": verdict}


def observed_variance(sample: Sample, values: Floats, mean: float) -> float:
    """Return the cluster-robust variance of a mean: G/(G − 1) · Σ (Σ (value − mean))² / N², inner sums by cluster."""
    count = sample.independent_clusters
    return count / (count - 1) * total(sample.by_cluster(values - mean) ** 2) / sample.total_weight**2


def chance_variance(sample: Sample, groupings: Sequence[GroupVariances]) -> float:
    """Return the variance of a mean over the sample, under the grouping of its rows that gives the most."""
    return max(total(grouping.variances) for grouping in groupings) / sample.total_weight**2


def margin_of(sample: Sample, variance: float) -> float:
    """Return half the width of the 95% interval of a mean that has this variance."""
    return t_975(sample.independent_clusters - 1) * math.sqrt(max(variance, 0))
