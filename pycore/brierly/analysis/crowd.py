"""The crowd is the forecasters pooled, and is scored on the same footing as they are."""

from dataclasses import replace

import numpy as np

from brierly.analysis.selection.repeats import repeat_shares
from brierly.base.remarks import Remarks
from brierly.kinds.kind import ForecastSample, PoolMean
from brierly.model.arrays import Floats, Ints, distinct_sorted, renumber, rows_by_group, tally, totals, totals_in_force
from brierly.model.options import Ranking, Repeats
from brierly.model.parts import DAY
from brierly.model.record import Rows
from brierly.model.shapes import Crowd
from brierly.scoring.running import latest_by
from brierly.scoring.sample import Sample, ratio, within_range_of


def crowd_of(scored: Rows, sample: ForecastSample, rule: Repeats, ranking: Ranking) -> Crowd | None:
    """Where every forecast counts, the crowd forecasts anew whenever someone does, from everyone's latest."""
    assert scored.forecaster is not None and scored.question is not None
    times = _moments(scored, rule)
    moments, moment = distinct_sorted(times)
    pool_keys, pool = np.unique(scored.question.astype(np.int64) << 32 | moment, return_inverse=True)
    # One person's forecasts in one pool are one voice: the latest, or the mean of those that tie.
    voice, firsts = renumber(pool, scored.forecaster.codes)
    exact = (
        times
        if scored.date is None or rule not in ("all", "time-weighted")
        else np.nan_to_num(scored.date.seconds, nan=-1e18)
    )
    is_latest = exact == latest_by(voice, exact)[voice]
    latest = sample.take(is_latest)
    voices = sample.take(firsts).with_forecasts(within_range_of(latest.p, latest.means_by(voice[is_latest], latest.p)))
    starts, question = pool[firsts], scored.question[firsts].astype(np.int64)
    ends = _until_the_next(
        starts, renumber(question, scored.forecaster.codes[firsts])[0], np.searchsorted(pool_keys, (question + 1) << 32)
    )
    if rule == "time-weighted" and scored.withdrawn is not None:
        gone = np.searchsorted(moments, np.nan_to_num(scored.withdrawn.seconds[firsts], nan=np.inf))
        ends = np.minimum(ends, np.searchsorted(pool_keys, question << 32 | gone).clip(starts + 1))
    people = totals_in_force(starts, ends, np.ones(len(starts)), len(pool_keys))

    def mean(values: Floats) -> Floats:
        return within_range_of(values, ratio(totals_in_force(starts, ends, values, len(pool_keys)).T, people).T)

    heads = np.empty(len(pool_keys), np.intp)
    heads[pool] = np.arange(len(pool))
    pooled = _pooled(voices, mean, starts, ends, ranking)
    pooled = np.where(people == 1, mean(voices.p).T, pooled.T).T
    weight = _weights(scored, sample, pool, heads, rule)
    is_kept = (people >= ranking.fewest_pooled) & (True if weight is None else weight > 0)
    if not is_kept.any():
        return None
    crowd = replace(sample.take(heads).with_forecasts(pooled), weight=weight).take(is_kept)
    questions = len(renumber(scored.question[heads][is_kept])[1])
    return {"n": questions, "forecasts": len(crowd), "brier": crowd.mean_loss, "interval": crowd.interval()}


def _moments(scored: Rows, rule: Repeats) -> Floats:
    """Return when each forecast enters the pool. One with no date is there from its question's first."""
    assert scored.question is not None
    if scored.date is None or rule not in ("all", "time-weighted"):
        return np.zeros(len(scored))
    times = np.floor(scored.date.local_seconds / DAY) if rule == "all" else scored.date.seconds
    first = -latest_by(scored.question, np.nan_to_num(-times, nan=-np.inf))[scored.question]
    return np.where(np.isnan(times), np.where(np.isinf(first), 0, first), times)


def _until_the_next(starts: Ints, series: Ints, last_ends: Ints) -> Ints:
    order, ends = np.lexsort((starts, series)), last_ends.copy()
    is_followed = series[order[1:]] == series[order[:-1]]
    ends[order[:-1][is_followed]] = starts[order[1:][is_followed]]
    return ends


def _pooled(voices: ForecastSample, mean: PoolMean, starts: Ints, ends: Ints, ranking: Ranking) -> Floats:
    """Return each pool's forecast. A voice is in the pools from its start until before its end."""
    if ranking.pool_method == "median":
        rows = np.arange(len(starts)).repeat(ends - starts)
        pools = starts[rows] + np.arange(len(rows)) - ((ends - starts).cumsum() - (ends - starts))[rows]
        plain = np.array([np.median(voices.p[rows[own]], axis=0) for own in rows_by_group(pools, int(ends.max()))])
    else:
        plain = mean(voices.p) if ranking.pool_method == "mean" else voices.kind.pool(voices, mean)
    return plain if ranking.extremize == 1 else voices.kind.extremized(plain, ranking.extremize)


def _weights(scored: Rows, sample: Sample, pool: Ints, heads: Ints, rule: Repeats) -> Floats | None:
    """A question weighs what it does for its forecasters, shared out over time where theirs is."""
    assert scored.question is not None
    weight = sample.weight_by(pool) / tally(pool) if sample.weights_matter else None
    if rule != "time-weighted":
        return weight
    pools = replace(scored, forecaster=None, withdrawn=None).take(heads)
    if scored.date is not None and pools.date is not None:
        pools = replace(pools, date=replace(pools.date, seconds=_moments(scored, rule)[heads]))
    shares = repeat_shares(pools, rule, Remarks())
    if sample.weights_matter:
        people = tally(scored.question[scored.series()[1]]).clip(1)
        weight = (totals(scored.question, sample.weighted(np.ones(len(pool)))) / people)[scored.question[heads]]
    return weight if shares is None else shares if weight is None else shares * weight
