"""Several forecasts on one question, pooled into one."""

from collections.abc import Sequence
from typing import Annotated

from brierly.base.arguments import Between, Label, checked
from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted
from brierly.base.remarks import NoticeJson, Notices
from brierly.model.roles import Probability
from brierly.model.shapes import Pooled
from brierly.notation.values import probabilities_of, separated
from brierly.scoring.pooling import pool


class Pool(Pooled):
    notices: Notices


@checked
def combine_forecasts(
    forecasts: Annotated[
        Sequence[Annotated[Probability, Label("Forecast")]],
        "Forecasts of one yes/no question.",
        Label("The list of forecasts"),
    ],
    weights: Annotated[
        Sequence[Annotated[float, Between(0, 1e100), Label("Weight", 0.01)]] | None, "One weight for each forecast."
    ] = None,
    extremize: Annotated[
        float, "Multiplies the mean log-odds. Above 1 is bolder.", Between(0.01, 100), Label("Extremize", 0.01)
    ] = 1,
    disagreement_threshold: Annotated[
        float, "The spread, in points, over which to flag.", Between(0, 100), Label("The spread to flag", 1)
    ] = 20,
) -> Pool:
    """Pool several forecasts of one question: the log-odds mean, the mean, the median and their spread.

    >>> combine_forecasts([0.9, "50%"])["combined"]
    0.75
    """
    forecasts = separated(forecasts)
    if not forecasts:
        raise BrierlyError("too-few", "There are no forecasts to pool.", "Give at least one.")
    if weights is not None and len(weights) != len(forecasts):
        cause = f"There are {counted(len(forecasts), 'forecast')} and {counted(len(weights), 'weight')}."
        raise BrierlyError("bad-weights", cause, "Give one weight for each forecast, or none.")
    if weights is not None and not any(weights):
        raise BrierlyError("bad-weights", "Every weight is 0.", "Give at least one forecast a weight above 0.")
    notices: list[NoticeJson] = []
    p = probabilities_of(forecasts, [f"Forecast {number + 1}" for number in range(len(forecasts))], notices)
    if 0 in p or 1 in p:
        message = "In the log-odds mean, 0% and 100% count as 0.1% and 99.9%."
        notices.append({"code": "certain-forecast", "message": message})
    return {**pool(p, weights or [1.0] * len(p), extremize, disagreement_threshold), "notices": notices}
