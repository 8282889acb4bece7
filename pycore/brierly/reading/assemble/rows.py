"""Questions, forecasts and prices to one row for each forecast."""

import numpy as np

from brierly.model.parts import Parts
from brierly.model.record import Rows


def join(parts: Parts) -> Rows:
    questions, forecasts, prices = parts.questions, parts.forecasts, parts.prices
    if forecasts.question is not None:
        questions = questions.take(forecasts.question)
        prices = {market: price[forecasts.question] for market, price in prices.items()}
    return Rows(
        probability=forecasts.probability,
        outcome=questions.outcome,
        status=np.maximum(questions.status, forecasts.status),
        line=forecasts.line,
        file=forecasts.file,
        markets=prices,
        weight=forecasts.weight,
        forecaster=forecasts.forecaster,
        question=questions.key,
        title=questions.title,
        cluster=questions.cluster,
        group=questions.tags,
        date=forecasts.date,
        resolved=questions.resolved,
        withdrawn=forecasts.withdrawn,
    )
