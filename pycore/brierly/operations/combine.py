"""Several forecasts on one question, pooled into one."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, TypedDict

import numpy as np

from brierly.base.arguments import checked
from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted
from brierly.model.options import Between
from brierly.model.shapes import NoticeJson, Notices
from brierly.notation.values import Probability, as_written, probabilities_of, without_noise
from brierly.scoring.pooling import from_log_odds, log_odds


class Pool(TypedDict):
    forecasts: Annotated[list[float], "The forecasts as they were read."]
    log_odds_mean: Annotated[float, "The mean in log-odds, as a probability."]
    mean: float
    median: float
    combined: Annotated[float, "log_odds_mean after extremizing: the pooled forecast."]
    spread_points: Annotated[float, "Highest minus lowest, in percentage points."]
    disagreement: Annotated[bool, "Whether the spread is over the threshold."]
    notices: Notices


@checked
def combine_forecasts(
    forecasts: Annotated[Sequence[Probability], "Forecasts of one yes/no question."],
    weights: Annotated[Sequence[Annotated[float, Between(0, 1e100)]] | None, "One weight for each forecast."] = None,
    extremize: Annotated[float, "Multiplies the mean log-odds. Above 1 is bolder.", Between(0.01, 100)] = 1,
    disagreement_threshold: Annotated[float, "The spread, in points, over which to flag.", Between(0, 100)] = 20,
) -> Pool:
    """Pool several forecasts of one question: the log-odds mean, the mean, the median and their spread.

    >>> combine_forecasts([0.9, "50%"])["combined"]
    0.75
    """
    if not forecasts:
        raise BrierlyError("too-few", "There are no forecasts to pool.", "Give at least one.")
    if weights is not None and len(weights) != len(forecasts):
        cause = f"There are {counted(len(forecasts), 'forecast')} and {counted(len(weights), 'weight')}."
        raise BrierlyError("bad-weights", cause, "Give one weight for each forecast, or none.")
    if weights is not None and not any(weights):
        raise BrierlyError("bad-weights", "Every weight is 0.", "Give at least one forecast a weight above 0.")
    notices: list[NoticeJson] = []
    p = probabilities_of(forecasts, [f"Forecast {number + 1}" for number in range(len(forecasts))], notices)
    return pool(p, weights or [1.0] * len(p), extremize, disagreement_threshold, notices)


def pool(
    p: list[float], weights: Sequence[float], extremize: float, threshold: float, notices: list[NoticeJson]
) -> Pool:
    if 0 in p or 1 in p:
        notices.append(
            {"code": "certain-forecast", "message": "In the log-odds mean, 0% and 100% count as 0.1% and 99.9%."}
        )
    shares = np.array(weights) / max(weights)
    mean_log_odds = math.fsum(shares * log_odds(np.array(p))) / math.fsum(shares)
    spread = float(100 * (as_written(max(p)) - as_written(min(p))))
    return {
        "forecasts": p,
        "log_odds_mean": _probability(mean_log_odds),
        "mean": without_noise(math.fsum(shares * p) / math.fsum(shares)),
        "median": _median(p, weights),
        "combined": _probability(mean_log_odds * extremize),
        "spread_points": spread,
        "disagreement": round(spread, 10) > threshold,
        "notices": notices,
    }


def extremized(p: float, factor: float) -> float:
    return p if factor == 1 or p in (0, 1) else _probability(factor * float(log_odds(np.array(p))))


def _median(p: list[float], weights: Sequence[float]) -> float:
    """The first value whose cumulative weight passes half, or the midpoint where it reaches half exactly."""
    ordered = sorted((value, weight) for value, weight in zip(p, weights, strict=True) if weight)
    so_far = list(accumulate(int(weight) if weight % 1 == 0 else as_written(weight) for _, weight in ordered))
    at = next(index for index, weight in enumerate(so_far) if 2 * weight >= so_far[-1])
    return without_noise((ordered[at][0] + ordered[at + 1][0]) / 2) if 2 * so_far[at] == so_far[-1] else ordered[at][0]


def _probability(mean_log_odds: float) -> float:
    return without_noise(float(from_log_odds(np.array(mean_log_odds))))
