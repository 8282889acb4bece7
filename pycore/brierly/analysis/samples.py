"""The rows that count, as the sample of their kind of question."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brierly.base import limits
from brierly.model.arrays import Floats, Ints, totals
from brierly.model.record import Rows
from brierly.scoring.scores import Scores
from brierly.scoring.yes_no import YesNo


def scores_of(rows: Rows, bins: int, weights_matter: bool) -> tuple[Scores, Rows]:
    """Also gives a row for each forecast: of several options, that of the one that happened."""
    each = rows if rows.slots is None else rows.take(rows.outcome == 1)
    # Only ratios of weights matter, and their squares must stay in range.
    weight = None if each.weight is None else np.ldexp(each.weight, -np.frexp(each.weight.max())[1])
    labels, parts = each.question, None
    if each.cluster is not None:
        labels, parts = each.cluster, np.arange(len(each)) if each.question is None else each.question
    sample = YesNo(each.probability, each.outcome, weight, labels, weights_matter, parts)
    leads = each.leads if each.markets else None
    name = each.forecaster.texts[0] if each.forecaster and each.forecaster.size == 1 else None
    scores = Scores(sample, each.markets | each.mean_prices, bins, each.mean_losses, leads, each.price_ages, name)
    return scores if rows.slots is None else _over_options(scores, rows), each


def _over_options(of_winners: Scores, rows: Rows) -> Scores:
    from brierly.scoring.choices import Choices  # Not needed for the first score of anything else.

    slots, count = rows.slots, len(of_winners.sample)
    assert slots is not None and rows.option is not None
    numbers = np.empty(int(slots.forecast.max()) + 1, np.intp)
    numbers[slots.forecast[rows.outcome == 1]] = np.arange(count)
    forecast: Ints = numbers[slots.forecast]
    width = int(slots.place.max()) + 1
    limits.check_density(count * width, len(rows))
    cell = forecast * width + slots.place

    def laid_out(values: NDArray[Any], beyond: int = 0) -> NDArray[Any]:
        matrix = np.full(count * width, beyond, values.dtype)
        matrix[cell] = values
        return matrix.reshape(count, width)

    def whole(prices: Floats) -> Floats:
        return np.where((np.bincount(forecast, np.isnan(prices)) > 0)[:, None], np.nan, laid_out(prices))

    one = of_winners.sample
    sample = Choices(
        *(laid_out(rows.probability), laid_out(rows.outcome), one.weight, one.labels, one.weights_matter, one.parts),
        options=laid_out(rows.option.codes, -1),
        offered=laid_out(slots.is_offered),
        is_ordered=laid_out(slots.is_ordered)[:, 0],
    )
    prices = {name: whole(values) for name, values in (rows.markets | rows.mean_prices).items()}
    losses = {
        name: np.where(np.isnan(prices[name][:, 0]), np.nan, totals(forecast, np.nan_to_num(values)))
        for name, values in rows.mean_losses.items()
    }
    return replace(of_winners, sample=sample, prices=prices, mean_losses=losses)
