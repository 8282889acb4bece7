"""Intervals and verdicts: how much of a score, or of a lead, could be chance."""

import math
from typing import Literal

import numpy as np

from brierly.model.arrays import Floats, total, unknown
from brierly.model.shapes import Comparison, Tendencies, Trend, Verdict
from brierly.scoring.sample import Sample
from brierly.scoring.student import Z, t_975
from brierly.scoring.yes_no import YesNo

FEWEST_CLUSTERS = 10
_ROUNDING = 1e-14


def brier_interval(sample: Sample) -> list[float] | None:
    if (margin := brier_margin(sample)) is None:
        return None
    return [max(0.0, sample.brier - margin), min(sample.WORST, sample.brier + margin)]


def brier_margin(sample: Sample) -> float | None:
    """t·√V, with V the cluster-robust variance.

    A record with no surprise yet has almost no spread, so V is at least what one outcome going the other way adds.
    """
    if sample.independent_clusters < 2:
        return None
    one_surprise = total(sample.by_cluster(sample.swing()) ** 2) / sample.clusters / sample.total_weight**2
    return _margin(sample, max(_variance(sample, sample.errors, sample.brier), one_surprise))


def anytime_margin(reaches: Floats | float, clusters: Floats | float) -> Floats:
    """√((V + 1)·ln((V + 1)/0.05²)) ÷ G, a normal-mixture confidence sequence (Choe and Ramdas 2023).

    V is `reaches`: the sum of each cluster's squared reach, with weights scaled so that the mean cluster weighs 1.

    >>> round(float(anytime_margin(4.5, 50)), 4)
    0.1301
    """
    return np.asarray(np.sqrt((reaches + 1) * np.log((reaches + 1) / 0.05**2)) / clusters)


def compare(sample: Sample, baseline: Floats | float, name: str, losses: Floats | None = None) -> Comparison:
    """The forecaster against a baseline, on the forecasts for which the baseline is not NaN.

    A baseline that moved while each forecast stood is given as its mean, with its mean `losses`.
    """
    theirs = sample.loss(baseline) if losses is None else losses
    if isinstance(baseline, np.ndarray) and (gaps := unknown(baseline)).any():
        sample, baseline, theirs = sample.take(~gaps), baseline[~gaps], theirs[~gaps]
    return compare_errors(sample, sample.errors, baseline, theirs, name)


def compare_errors(sample: Sample, own: Floats, m: Floats | float, theirs: Floats, name: str) -> Comparison:
    """D ± t·√max(V1, V2) for the paired difference D, own minus theirs.

    V1 is the observed variance of D. V2 is the variance that D would have if the truth lay midway between the
    two forecasts, which guards against a bold forecaster whose rare disaster has not come yet.
    """
    result: Comparison = {
        "name": name,
        "own_name": None,
        "n": len(sample),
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
    if not len(sample):
        return result
    own_brier, brier = sample.brier if own is sample.errors else sample.mean(own), sample.mean(theirs)
    difference = own_brier - brier if abs(own_brier - brier) > _ROUNDING * brier else 0.0
    result["questions"], result["brier"], result["own_brier"] = sample.clusters, brier, own_brier
    result["difference"] = difference
    result["skill"] = -difference / brier + 0.0 if brier > 1e-300 else None
    reaches = total(sample.by_cluster(sample.reach(m)) ** 2) * (sample.clusters / sample.total_weight) ** 2
    anytime = float(anytime_margin(reaches, sample.clusters))
    result["anytime_interval"] = [difference - anytime, difference + anytime]
    result["settles_in"] = _order_of_questions(abs(difference), reaches / sample.clusters, sample.clusters)
    if sample.independent_clusters < 2:
        return result
    variance = max(_variance(sample, own - theirs, difference), sample.chance_variance(m))
    margin = _margin(sample, variance)
    result["interval"] = [difference - margin, difference + margin]
    if sample.independent_clusters >= FEWEST_CLUSTERS and abs(difference) > margin:
        result["verdict"] = "better" if difference < 0 else "worse"
        if abs(difference) > anytime:
            result["settled"], result["settles_in"] = result["verdict"], None
    elif abs(difference) > 1e-9:
        # The margin shrinks with the root of the count; t² is about Z²(1 + 2.4/G).
        independent = sample.independent_clusters * Z**2 * variance / difference**2 + 2.4
        needed = max(independent, FEWEST_CLUSTERS) * sample.clusters / sample.independent_clusters
        result["questions_needed"] = max(math.ceil(needed), sample.clusters + 1)
    return result


def _order_of_questions(edge: float, mean_reach: float, seen: int) -> int | None:
    """The power of ten under the count that would settle this edge, and well over those seen."""
    for power in range(1, 7):
        most = 10 ** (power + 1)
        if most > 2 * seen and anytime_margin(mean_reach * most, most) < edge:
            return int(most // 10)
    return None


def trend(earlier: Sample, later: Sample) -> Trend | None:
    """Whether two sets of questions differ in their Brier score by more than chance."""
    if min(earlier.independent_clusters, later.independent_clusters) < FEWEST_CLUSTERS:
        return None
    margin, change = math.hypot(brier_margin(earlier) or 0, brier_margin(later) or 0), later.brier - earlier.brier
    verdict: Verdict = "unclear" if abs(change) <= margin + _ROUNDING else "better" if change < 0 else "worse"
    return {"earlier": earlier.brier, "later": later.brier, "verdict": verdict}


def tendencies(sample: Sample) -> Tendencies:
    """Overconfidence is the mean of p − y on the favoured side; leaning to yes is the mean of p − y."""
    confidence_gap, confidence_sign = _signed_gap(sample, sample.favoured())
    lean_gap, lean_sign = _signed_gap(sample, np.ones(len(sample))) if isinstance(sample, YesNo) else (0.0, 0)
    confidence: dict[int, Literal["overconfident", "underconfident"]] = {1: "overconfident", -1: "underconfident"}
    lean: dict[int, Literal["yes", "no"]] = {1: "yes", -1: "no"}
    return {
        "confidence": confidence.get(confidence_sign),
        "confidence_gap": confidence_gap,
        "lean": lean.get(lean_sign),
        "lean_gap": lean_gap,
    }


def _signed_gap(sample: Sample, direction: Floats) -> tuple[float, int]:
    """The mean gap between forecast and outcome in a direction, and its sign where chance does not explain it."""
    gaps = sample.gaps(direction)
    gap = sample.mean(gaps)
    if sample.independent_clusters < FEWEST_CLUSTERS:
        return gap, 0
    margin = _margin(sample, max(_variance(sample, gaps, gap), sample.variance_of_stakes(direction, sample.p)))
    return gap, (gap > margin + _ROUNDING) - (gap < -margin - _ROUNDING)


def _variance(sample: Sample, values: Floats, mean: float) -> float:
    """G/(G − 1) · Σ (Σ (value − mean))² / N², the inner sum within a cluster."""
    count = sample.independent_clusters
    return count / (count - 1) * total(sample.by_cluster(values - mean) ** 2) / sample.total_weight**2


def _margin(sample: Sample, variance: float) -> float:
    return t_975(sample.independent_clusters - 1) * math.sqrt(max(variance, 0))
