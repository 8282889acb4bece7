"""Intervals and verdicts: how much of a score, or of a lead, could be chance."""

import math
from typing import Literal

import numpy as np

from brierly.model.arrays import Floats, total, unknown
from brierly.model.shapes import Comparison, Tendencies
from brierly.scoring.sample import Sample
from brierly.scoring.student import Z, t_975
from brierly.scoring.yes_no import YesNo

FEWEST_CLUSTERS = 10
_ROUNDING = 1e-14


def brier_interval(sample: Sample) -> list[float] | None:
    """Brier ± t·√V, with V the cluster-robust variance.

    A record with no surprise yet has almost no spread, so V is at least what one outcome going the other way adds.
    """
    if sample.independent_clusters < 2:
        return None
    one_surprise = total(sample.by_cluster(sample.swing()) ** 2) / sample.clusters / sample.total_weight**2
    margin = _margin(sample, max(_variance(sample, sample.errors, sample.brier), one_surprise))
    return [max(0.0, sample.brier - margin), min(sample.WORST, sample.brier + margin)]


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
        "n": len(sample),
        "questions": 0,
        "brier": None,
        "own_brier": None,
        "skill": None,
        "difference": None,
        "interval": None,
        "verdict": "unclear",
        "questions_needed": None,
    }
    if not len(sample):
        return result
    own_brier, brier = sample.brier if own is sample.errors else sample.mean(own), sample.mean(theirs)
    difference = own_brier - brier if abs(own_brier - brier) > _ROUNDING * brier else 0.0
    result["questions"], result["brier"], result["own_brier"] = sample.clusters, brier, own_brier
    result["difference"] = difference
    result["skill"] = -difference / brier + 0.0 if brier > 1e-300 else None
    if sample.independent_clusters < 2:
        return result
    variance = max(_variance(sample, own - theirs, difference), sample.chance_variance(m))
    margin = _margin(sample, variance)
    result["interval"] = [difference - margin, difference + margin]
    if sample.independent_clusters >= FEWEST_CLUSTERS and abs(difference) > margin:
        result["verdict"] = "better" if difference < 0 else "worse"
    elif abs(difference) > 1e-9:
        # The margin shrinks with the root of the count; t² is about Z²(1 + 2.4/G).
        independent = sample.independent_clusters * Z**2 * variance / difference**2 + 2.4
        needed = max(independent, FEWEST_CLUSTERS) * sample.clusters / sample.independent_clusters
        result["questions_needed"] = max(math.ceil(needed), sample.clusters + 1)
    return result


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
