"""The forecasters pooled, and scored on the same footing as they are."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from brierly.analysis.selection.repeats import repeat_shares
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats, Ints, distinct_sorted, renumber, rows_by_group, tally, totals, totals_in_force
from brierly.model.options import Ranking, Repeats
from brierly.model.parts import DAY
from brierly.model.record import Rows
from brierly.model.shapes import Crowd
from brierly.scoring import luck
from brierly.scoring.pooling import from_log_odds, log_odds
from brierly.scoring.running import latest_by
from brierly.scoring.sample import Sample, ratio


def crowd_of(scored: Rows, sample: Sample, rule: Repeats, ranking: Ranking) -> Crowd | None:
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
    voices = replace(
        sample.take(firsts), p=sample.take(is_latest).means_by(voice[is_latest], sample.p[is_latest]).clip(0, 1)
    )
    starts, question = pool[firsts], scored.question[firsts].astype(np.int64)
    ends = _until_the_next(
        starts, renumber(question, scored.forecaster.codes[firsts])[0], np.searchsorted(pool_keys, (question + 1) << 32)
    )
    if rule == "time-weighted" and scored.withdrawn is not None:
        gone = np.searchsorted(moments, np.nan_to_num(scored.withdrawn.seconds[firsts], nan=np.inf))
        ends = np.minimum(ends, np.searchsorted(pool_keys, question << 32 | gone).clip(starts + 1))
    people = totals_in_force(starts, ends, np.ones(len(starts)), len(pool_keys))

    def mean(values: Floats) -> Floats:
        return ratio(totals_in_force(starts, ends, values, len(pool_keys)).T, people).T

    heads = np.empty(len(pool_keys), np.intp)
    heads[pool] = np.arange(len(pool))
    pooled = _pooled(voices, mean, starts, ends, ranking)
    pooled = np.where(people == 1, mean(voices.p).T, pooled.T).T.clip(0, 1)
    weight = _weights(scored, sample, pool, heads, rule)
    is_kept = (people >= ranking.fewest_pooled) & (True if weight is None else weight > 0)
    if not is_kept.any():
        return None
    crowd = replace(sample.take(heads), p=pooled, weight=weight).take(is_kept)
    questions = len(renumber(scored.question[heads][is_kept])[1])
    return {"n": questions, "forecasts": len(crowd), "brier": crowd.brier, "interval": luck.brier_interval(crowd)}


def _moments(scored: Rows, rule: Repeats) -> Floats:
    """When each forecast enters the pool. One with no date is there from its question's first."""
    assert scored.question is not None
    if scored.date is None or rule not in ("all", "time-weighted"):
        return np.zeros(len(scored))
    times = np.floor(scored.date.seconds / DAY) if rule == "all" else scored.date.seconds
    first = -latest_by(scored.question, np.nan_to_num(-times, nan=-np.inf))[scored.question]
    return np.where(np.isnan(times), np.where(np.isinf(first), 0, first), times)


def _until_the_next(starts: Ints, series: Ints, last_ends: Ints) -> Ints:
    order, ends = np.lexsort((starts, series)), last_ends.copy()
    is_followed = series[order[1:]] == series[order[:-1]]
    ends[order[:-1][is_followed]] = starts[order[1:][is_followed]]
    return ends


def _pooled(voices: Sample, mean: Callable[[Floats], Floats], starts: Ints, ends: Ints, ranking: Ranking) -> Floats:
    """Only a PREDICTIONS.md file has settings, and its questions are yes/no."""
    if ranking.pool_method == "median":
        rows = np.arange(len(starts)).repeat(ends - starts)
        pools = starts[rows] + np.arange(len(rows)) - ((ends - starts).cumsum() - (ends - starts))[rows]
        plain = np.array([np.median(voices.p[rows[own]]) for own in rows_by_group(pools, int(ends.max()))])
    else:
        plain = mean(voices.p).clip(0, 1) if ranking.pool_method == "mean" else voices.pooled(mean)
    if ranking.extremize == 1:
        return plain
    return np.where((plain == 0) | (plain == 1), plain, from_log_odds(ranking.extremize * log_odds(plain)))


def _weights(scored: Rows, sample: Sample, pool: Ints, heads: Ints, rule: Repeats) -> Floats | None:
    """A question weighs what it does for its forecasters, shared out over time where theirs is."""
    assert scored.question is not None
    weight = sample.weight_by(pool) / tally(pool) if sample.weights_matter else None
    if rule != "time-weighted":
        return weight
    pools = replace(scored, forecaster=None, withdrawn=None, slots=None).take(heads)
    if scored.date is not None and pools.date is not None:
        pools = replace(pools, date=replace(pools.date, seconds=_moments(scored, rule)[heads]))
    shares = repeat_shares(pools, rule, Remarks())
    if sample.weights_matter:
        people = tally(scored.question[scored.series()[1]]).clip(1)
        weight = (totals(scored.question, sample.weighted(np.ones(len(pool)))) / people)[scored.question[heads]]
    return weight if shares is None else shares if weight is None else shares * weight
