"""A yes/no question has a probability p of yes and an outcome y of 1 or 0. Both have the shape (N,)."""

import math
from functools import cached_property

import numpy as np

from brierly.base.numerals import fixed, percent, probability, score
from brierly.kinds.kind import Baseline, Forecast, ForecastSample, OwnFigure, PoolMean, Words
from brierly.kinds.probability.brier import BrierKind, are_opposite, probability_in_words
from brierly.kinds.probability.calibration import folded_table
from brierly.kinds.probability.correction import recalibration
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.kinds.probability.levels import base_rate_of
from brierly.model.arrays import Floats, total
from brierly.model.record import Rows
from brierly.model.shapes import FoldedLevel, OtherScales, Recalibration
from brierly.scoring.pooling import from_log_odds, log_odds


class YesNo(BrierKind):
    key = "yes_no"
    worst = 1.0
    slice_columns = ("mean_forecast", "observed", "miscalibration")
    words = Words(
        title="Yes/no questions",
        score="Brier score",
        short_score="Brier",
        definition="the mean squared gap between forecast and outcome",
        scale="0 is perfect; 0.25 is a coin flip.",
        short_scale="0 is perfect, and 0.25 is a coin flip",
        on_questions="Each percentage is the chance given to yes.",
        on_own_figures="A platform’s own figure will differ, since it has its own way of counting updates.",
    )

    def loss(self, forecast: Forecast, outcome: Floats) -> Floats:
        """Return (p − y)², the loss behind the Brier score (Brier 1950), from 0 to 1.

        >>> YES_NO.loss(np.array([0.5, 0.25]), np.ones(2)).tolist()
        [0.25, 0.5625]
        """
        return np.asarray((forecast - outcome) ** 2)

    def baselines(self, sample: ForecastSample) -> dict[str, Baseline]:
        return {
            "base_rate": Baseline("the base rate", base_rate_of(sample), is_fitted=True),
            "coin_flip": Baseline("a coin flip", 0.5),
        }

    def baseline_in_words(self, baseline: Baseline) -> str:
        if not baseline.is_fitted:
            return ""
        return f"The base rate says {probability(float(baseline.forecast))} every time, the share that happened."

    def variance_of_stake(self, stake: Floats, chance: Floats) -> Floats:
        return stake**2 * chance * (1 - chance)

    def swing(self, sample: ForecastSample) -> Floats:
        return np.abs(1 - 2 * sample.p)

    def reach(self, sample: ForecastSample, other: Forecast) -> Floats:
        return np.abs(sample.p - other)

    def pool(self, sample: ForecastSample, mean: PoolMean) -> Floats:
        """Return the mean in log-odds."""
        return from_log_odds(mean(log_odds(sample.p)))

    def extremized(self, pooled: Floats, factor: float) -> Floats:
        return np.where((pooled == 0) | (pooled == 1), pooled, from_log_odds(factor * log_odds(pooled)))

    def aligned(self, forecast: Floats, their_outcome: Floats, own_outcome: Floats) -> Floats:
        """Two people may have picked opposite sides of one question, which their outcomes then show."""
        return np.where(np.abs(their_outcome - own_outcome) == 1, 1 - forecast, forecast)

    def diagnostics(self, sample: ForecastSample, bins: int) -> "YesNoDiagnostics":
        return YesNoDiagnostics(self, sample, bins)

    def other_side(self, prices: Floats) -> Floats:
        return (1 - prices).round(15)

    def runs_opposite(self, rows: Rows, prices: Floats) -> bool:
        return are_opposite(prices, rows.probability, rows.outcome)

    def forecast_in_words(self, rows: Rows, row: int) -> str:
        return probability_in_words(float(rows.probability[row]), rows.option.at(row) if rows.option else "")

    def possible_outcomes(self, rows: Rows, row: int) -> list[str]:
        return ["yes", "no"]


YES_NO = YesNo()


class YesNoDiagnostics(ProbabilityDiagnostics):
    log_scale = "0 is perfect; −0.693 is a coin flip."

    @property
    def events(self) -> ForecastSample:
        return self.sample

    @cached_property
    def certain_misses(self) -> int:
        return int(np.count_nonzero(self.sample.p == 1 - self.sample.y))

    @cached_property
    def log_score(self) -> float | None:
        if self.certain_misses:
            return None
        levels = self.levels
        when_yes = np.log(levels.p, out=np.zeros(len(levels.p)), where=levels.p > 0)
        when_no = np.log1p(-levels.p, out=np.zeros(len(levels.p)), where=levels.p < 1)
        return total(levels.hits * when_yes + levels.misses * when_no) / self.sample.total_weight + 0.0

    @cached_property
    def hit_rate(self) -> float:
        sample = self.sample
        if sample.weight is not None:
            return sample.mean(0.5 + self.favoured() * (sample.y - 0.5))
        happened, ties = sample.y == 1, np.count_nonzero(sample.p == 0.5)
        right = np.count_nonzero((sample.p > 0.5) & happened) + np.count_nonzero((sample.p < 0.5) & ~happened)
        return float((right + ties / 2) / len(sample))

    @property
    def base_rate_in_words(self) -> str:
        return f"Always saying {percent(self.base_rate, 0)}, the base rate,"

    def favoured(self) -> Floats:
        return np.sign(self.sample.p - 0.5)

    def gaps(self, direction: Floats) -> Floats:
        return direction * (self.sample.p - self.sample.y)

    def lean(self) -> tuple[float, int]:
        return self.signed_gap(np.ones(len(self.sample)))

    @cached_property
    def folded(self) -> list[FoldedLevel] | None:
        return folded_table(self.sample, self.levels)

    @cached_property
    def recalibration(self) -> Recalibration | None:
        return recalibration(self.sample, self.levels)

    @cached_property
    def auc(self) -> float | None:
        """The AUC is the chance that an event that happened had the higher forecast, ties counting half."""
        levels = self.levels
        pairs = total(levels.hits) * total(levels.misses)
        return min(1.0, total(levels.hits * (levels.misses.cumsum() - levels.misses / 2)) / pairs) if pairs else None

    @property
    def other_scales(self) -> OtherScales:
        baseline = None if self.log_score is None else 100 * (1 + self.log_score / math.log(2))
        return {"two_sided_brier": 2 * self.sample.mean_loss, "baseline_score": baseline}

    def own_figures(self) -> list[OwnFigure]:
        two_sided, baseline = self.other_scales["two_sided_brier"], self.other_scales["baseline_score"]
        on_auc = "How often a yes had a higher forecast than a no. 0.5 is chance."
        return [
            *super().own_figures(),
            OwnFigure("Yes above no (AUC)", score(self.auc), on_auc),
            OwnFigure("Base rate", percent(self.base_rate), "How often the events happened."),
            OwnFigure("Mean forecast on a yes", percent(self.mean_forecast(True)), "Higher is better."),
            OwnFigure("Mean forecast on a no", percent(self.mean_forecast(False)), "Lower is better."),
            OwnFigure(
                "Two-sided Brier", score(two_sided), "The Brier score doubled: the scale of Fatebook and Good Judgment."
            ),
            OwnFigure("Baseline score", fixed(baseline, 1), "Metaculus’s scale: 0 is a coin flip, 100 is perfect."),
        ]
