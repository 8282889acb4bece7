"""The calibration table sets the probabilities of yes/no events beside how often those happened."""

import math
from dataclasses import replace

import numpy as np

from brierly.kinds.kind import ForecastSample
from brierly.kinds.probability.levels import Levels
from brierly.model.arrays import Floats, Ints, renumber, tally, total, totals
from brierly.model.shapes import CalibrationGroup, FoldedLevel
from brierly.scoring.sample import Sample, ratio
from brierly.scoring.student import Z

_MOST_FOLDED = 12


def group_of(p: Floats, bins: int) -> Ints:
    """Return the row of the table in which each probability falls."""
    # Multiplying by `bins` instead would put some edges in the group below.
    return np.searchsorted(np.arange(1, bins) / bins, p, side="right")


def calibration_table(events: ForecastSample, levels: Levels, fitted: Floats, bins: int) -> list[CalibrationGroup]:
    """Return `bins` groups of equal width. `fitted` is the isotonic fit for each of the events' levels."""
    return _table(events, levels, fitted, group_of(levels.p, bins), bins)


def calibration_error(events: Sample, levels: Levels, bins: int) -> float:
    """Return the weighted mean, over the groups, of the gap between mean forecast and frequency."""
    return total(np.abs(totals(group_of(levels.p, bins), levels.weight * levels.p - levels.hits))) / events.total_weight


def folded_table(events: ForecastSample, levels: Levels) -> list[FoldedLevel] | None:
    """Return a row for each confidence that was stated, 20% yes counting as 80% no; or None if there are too many."""
    if len(levels.p) > 2 * _MOST_FOLDED:
        return None
    is_no = events.p < 0.5
    folded = replace(
        events, p=np.where(is_no, 1 - events.p, events.p).round(14), y=np.where(is_no, 1 - events.y, events.y)
    )
    confidences = Levels.of(folded)
    if len(stated := confidences.p) > _MOST_FOLDED:
        return None
    groups = _table(folded, confidences, stated, np.arange(len(stated)), len(stated))
    return [
        {
            "confidence": level,
            "n": one["n"],
            "hits": one["hits"],
            "observed": one["observed"] or 0.0,
            "interval": one["interval"],
        }
        for level, one in zip(stated.tolist(), groups, strict=True)
    ]


def _table(
    sample: ForecastSample, levels: Levels, fitted: Floats, level_group: Ints, bins: int
) -> list[CalibrationGroup]:
    group = level_group.take(levels.of_row)
    counts, hit_counts = tally(group, bins), np.bincount(group, sample.y, bins)
    weight = totals(level_group, levels.weight, bins)
    forecast, observed, recalibrated = (
        ratio(totals(level_group, values, bins), weight).clip(0, 1).tolist()
        for values in (levels.weight * levels.p, levels.hits, levels.weight * fitted)
    )
    effective = _effective_counts(sample, group, weight).tolist()
    return [
        {
            "low": index / bins,
            "high": (index + 1) / bins,
            "n": count,
            "hits": int(hit_counts[index]),
            "effective_n": effective[index],
            "mean_forecast": forecast[index] if count else None,
            "observed": observed[index] if count else None,
            "interval": wilson_interval(observed[index], effective[index]) if effective[index] else None,
            "recalibrated": recalibrated[index] if count else None,
        }
        for index, count in enumerate(counts.tolist())
    ]


def wilson_interval(frequency: float, count: float) -> list[float]:
    """Return (f + z²/2n ± z·√(f(1 − f)/n + z²/4n²)) ÷ (1 + z²/n), from Wilson (1927).

    >>> [round(end, 4) for end in wilson_interval(0.7, 10)]
    [0.3968, 0.8922]
    """
    shrink = Z * Z / count
    centre = frequency + shrink / 2
    margin = math.sqrt(shrink * frequency * (1 - frequency) + shrink * shrink / 4)
    low, high = (centre - margin) / (1 + shrink), (centre + margin) / (1 + shrink)
    return [max(0.0, low) if frequency > 0 else 0.0, min(1.0, high) if frequency < 1 else 1.0]


def _effective_counts(sample: Sample, group: Ints, weight: Floats) -> Floats:
    """Return Kish's effective size of each group, with one question's forecasts in it taken as one."""
    if sample.cluster is not None:
        pair, firsts = renumber(sample.cluster, group)
        return ratio(weight**2, totals(group[firsts], sample.weight_by(pair) ** 2, len(weight)))
    return weight if sample.weight is None else ratio(weight**2, totals(group, sample.weight**2, len(weight)))
