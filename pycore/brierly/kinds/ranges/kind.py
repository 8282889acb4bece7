"""A forecast of a number is a row of quantiles (N, K), with NaN at a level that it does not give. Outcomes are (N,).

An outcome of ±infinity lies beyond the bounds of its question: it is a miss, and has no score.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.base.numerals import ABSENT, amount, probability
from brierly.kinds.kind import Baseline, Forecast, ForecastSample, Kind, PoolMean, Words
from brierly.kinds.ranges.chance import loss_differences
from brierly.kinds.ranges.coverage import RangeDiagnostics, central_ranges
from brierly.model.arrays import Floats, totals
from brierly.model.parts import DAY
from brierly.model.record import Rows
from brierly.model.shapes import ListedForecast
from brierly.notation.dates import iso_day
from brierly.scoring.luck import GroupVariances


class Ranges(Kind):
    """`levels` (K,) rise from 0 to 1. All objects of this class are one kind in a record, whatever their levels."""

    key = "numeric"
    has_separate_prices = False
    is_resolved_by_a_number = True
    slice_columns = ("held",)
    words = Words(
        title="Ranges",
        score="weighted interval score",
        short_score="Interval score",
        definition="a cost for the width of a range plus a cost for each miss",
        listed_as="Range",
    )

    def __init__(self, levels: Sequence[float] | Floats) -> None:
        self.levels = np.asarray(levels, np.float64)
        self.central = central_ranges(self.levels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranges)

    def __hash__(self) -> int:
        return hash(self.key)

    def loss(self, forecast: Forecast, outcome: Floats) -> Floats:
        """Return the mean of 2·max(τ(y − q), (τ − 1)(y − q)) over the quantiles q that each row gives, at levels τ.

        That is the weighted interval score (Bracher, Ray, Gneiting and Reich 2021), in the outcome's unit. It is 0
        for an outcome beyond the bounds, which an analysis leaves out of every score.

        >>> Ranges([0.25, 0.75]).loss(np.array([[200.0, 400.0]]), np.array([500.0])).tolist()
        [150.0]
        """
        has_no_score = np.isinf(outcome)
        gaps = np.where(has_no_score, 0, outcome)[:, None] - forecast
        costs = gaps * (self.levels - (gaps < 0))
        is_given = ~np.isnan(costs)
        with np.errstate(invalid="ignore"):
            losses = 2 * costs.sum(axis=1, where=is_given) / is_given.sum(axis=1)
        return np.asarray(losses * ~has_no_score)

    def baselines(self, sample: ForecastSample) -> dict[str, Baseline]:
        """No one range takes no skill on questions that each have their own unit."""
        return {}

    def chance_variances(self, sample: ForecastSample, other: Forecast) -> list[GroupVariances]:
        """Forecasts on one question meet the same outcome, so their differences are summed before they vary."""
        assert isinstance(other, np.ndarray)
        differences = sample.weighted(loss_differences(self.levels, sample.p, other))
        groupings = [sample.cluster] if sample.question_labels is None else [sample.cluster, sample.question]
        return [
            GroupVariances(groups, (differences if groups is None else totals(groups, differences)).var(axis=1))
            for groups in groupings
        ]

    def pool(self, sample: ForecastSample, mean: PoolMean) -> Floats:
        """Return the mean of the quantiles at each level."""
        return mean(sample.p)

    def diagnostics(self, sample: ForecastSample, bins: int) -> RangeDiagnostics:
        return RangeDiagnostics(sample, self.central)

    def statements(self, rows: Rows, with_omitted: bool = False) -> Rows:
        """Each forecast states that the outcome lies between its `bounds`, with that range's level as the probability.

        That is its central range nearest to 90%, or with none its lowest and its highest quantile.
        """
        is_given, everyone = ~np.isnan(rows.probability), np.arange(len(rows))
        low, high = is_given.argmax(axis=1), len(self.levels) - 1 - is_given[:, ::-1].argmax(axis=1)
        for one in sorted(self.central, key=lambda one: one.distance_from_the_usual, reverse=True):
            has_it = is_given[:, one.low] & is_given[:, one.high]
            low[has_it], high[has_it] = one.low, one.high
        level = np.where(is_given.any(axis=1), (self.levels[high] - self.levels[low]).round(10), np.nan)
        bounds = np.column_stack([rows.probability[everyone, low], rows.probability[everyone, high]])
        return replace(rows, probability=level, bounds=bounds, markets={}, mean_prices={}, mean_losses={})

    def at_outcome(self, rows: Rows) -> Rows:
        return self.statements(rows)

    def number_in_words(self, value: float) -> str:
        return ABSENT if np.isnan(value) else probability(value)

    def listed_in_words(self, one: ListedForecast) -> str:
        low, high = (self.listed_outcome_in_words(end) for end in (one["low"], one["high"]))
        return f"{low} to {high} ({probability(one['probability'])})"

    def listed_outcome_in_words(self, value: float | str) -> str:
        return value if isinstance(value, str) else amount_in_words(value)

    def forecast_in_words(self, rows: Rows, row: int) -> str:
        stated = self.statements(rows.take(np.array([row])))
        assert stated.bounds is not None
        if np.isnan(stated.probability[0]):
            return ABSENT
        low, high = (amount_in_words(end, rows.holds_a_date(row)) for end in stated.bounds[0].tolist())
        return f"{low} to {high} ({probability(float(stated.probability[0]))})"

    def outcome_in_words(self, rows: Rows, row: int) -> str:
        return amount_in_words(float(rows.outcome[row]), rows.holds_a_date(row))


def amount_in_words(value: float, is_date: bool = False) -> str:
    """Return a quantile or an outcome as people read it. A date is given in days since 1970."""
    if np.isinf(value):
        return "below the bounds" if value < 0 else "above the bounds"
    if np.isnan(value):
        return ABSENT
    return iso_day(value * DAY) if is_date else amount(value)
