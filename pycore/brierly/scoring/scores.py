"""Every figure for one set of forecasts, each worked out when first asked for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, median, total
from brierly.model.shapes import (
    Baselines,
    CalibrationGroup,
    Comparison,
    Decomposition,
    Figures,
    MarketComparison,
    Murphy,
    OtherScales,
    Skill,
    Tendencies,
)
from brierly.scoring import luck
from brierly.scoring.calibration import calibration_table
from brierly.scoring.isotonic import isotonic_fit
from brierly.scoring.sample import ratio
from brierly.scoring.yes_no import YesNo, squared_error

_LEAD_DAYS = (1, 7, 30, 90)
LEAD_SPANS = ("Up to 1 day", "1 to 7 days", "7 to 30 days", "30 to 90 days", "Over 90 days")
_BASELINE_NAMES = {"base_rate": "the base rate", "coin_flip": "a coin flip"}


@dataclass(frozen=True, eq=False)
class Scores:
    """`mean_losses` is for the markets whose `prices` are means over time: the loss of a mean would flatter them.

    `leads` are the days from each forecast to its resolution, and `price_ages` those from each price to its forecast.
    """

    sample: YesNo
    prices: Mapping[str, Floats]
    bins: int = 10
    mean_losses: Mapping[str, Floats] = field(default_factory=dict)
    leads: Floats | None = None
    price_ages: Mapping[str, Floats] = field(default_factory=dict)

    def take(self, rows: Ints | Bools) -> "Scores":
        by_market = (self.prices, self.mean_losses, self.price_ages)
        prices, losses, ages = ({name: each[name][rows] for name in each} for each in by_market)
        return Scores(
            self.sample.take(rows), prices, self.bins, losses, None if self.leads is None else self.leads[rows], ages
        )

    def market_losses(self, name: str) -> Floats:
        """What the market lost beside each forecast; NaN where it has no price."""
        return self.mean_losses[name] if name in self.mean_losses else self.sample.loss(self.prices[name])

    @cached_property
    def interval(self) -> list[float] | None:
        return luck.brier_interval(self.sample)

    @cached_property
    def certain_misses(self) -> int:
        return int(np.count_nonzero(self.sample.p == 1 - self.sample.y))

    @cached_property
    def log_score(self) -> float | None:
        """The mean of ln q (Good 1952). A certain miss makes it minus infinity, which is None and never clipped."""
        if self.certain_misses:
            return None
        levels = self.sample.levels
        when_yes = np.log(levels.p, out=np.zeros(len(levels.p)), where=levels.p > 0)
        when_no = np.log1p(-levels.p, out=np.zeros(len(levels.p)), where=levels.p < 1)
        return self._per_weight(levels.hits * when_yes + levels.misses * when_no)

    @cached_property
    def baselines(self) -> Baselines:
        each = self.sample.baselines().items()
        return cast(Baselines, {key: luck.compare(self.sample, m, _BASELINE_NAMES[key]) for key, m in each})

    @cached_property
    def markets(self) -> list[Comparison]:
        return [luck.compare(self.sample, m, name, self.market_losses(name)) for name, m in self.prices.items()]

    @cached_property
    def markets_in_depth(self) -> list[MarketComparison]:
        spans: list[tuple[str, Scores]] = []
        if self.leads is not None and self.prices:
            places = np.where(np.isnan(self.leads), -1, np.searchsorted(_LEAD_DAYS, self.leads))
            spans = [(name, self.take(places == at)) for at, name in enumerate(LEAD_SPANS) if (places == at).any()]
        return [
            {
                **one,
                "price_age_days": median(self.price_ages[one["name"]]) if one["name"] in self.price_ages else None,
                "by_lead_time": [{**part.markets[at], "name": name} for name, part in spans if part.markets[at]["n"]],
            }
            for at, one in enumerate(self.markets)
        ]

    @cached_property
    def common_markets(self) -> list[Comparison]:
        if len(self.prices) < 2:
            return []
        covered = ~np.isnan(sum(self.prices.values()))
        return self.markets if covered.all() else self.take(covered).markets

    @property
    def skill(self) -> Skill:
        return {
            "base_rate": self.baselines["base_rate"]["skill"],
            "coin_flip": self.baselines["coin_flip"]["skill"],
            "market": self.markets[0]["skill"] if self.markets else None,
        }

    @cached_property
    def fitted(self) -> Floats:
        return isotonic_fit(self.sample.levels.hits, self.sample.levels.weight)

    @cached_property
    def calibration(self) -> list[CalibrationGroup]:
        return calibration_table(self.sample, self.fitted, self.bins)

    @cached_property
    def decomposition(self) -> Decomposition:
        """Brier = miscalibration − discrimination + uncertainty (CORP: Dimitriadis, Gneiting and Jordan 2021)."""
        miscalibration, discrimination, uncertainty = self._parts(self.fitted)
        return {"miscalibration": miscalibration, "discrimination": discrimination, "uncertainty": uncertainty}

    @cached_property
    def murphy(self) -> Murphy:
        """Brier = reliability − resolution + uncertainty (Murphy 1973), one group for each distinct forecast."""
        reliability, resolution, uncertainty = self._parts(ratio(self.sample.levels.hits, self.sample.levels.weight))
        return {"reliability": reliability, "resolution": resolution, "uncertainty": uncertainty}

    @cached_property
    def auc(self) -> float | None:
        """P(an event that happened had the higher forecast), ties counting half."""
        levels = self.sample.levels
        pairs = total(levels.hits) * total(levels.misses)
        return min(1.0, total(levels.hits * (levels.misses.cumsum() - levels.misses / 2)) / pairs) if pairs else None

    @cached_property
    def tendencies(self) -> Tendencies:
        return luck.tendencies(self.sample)

    def mean_forecast(self, outcome: bool | None = None) -> float | None:
        levels = self.sample.levels
        weight = levels.weight if outcome is None else levels.hits if outcome else levels.misses
        return total(weight * levels.p) / whole if (whole := total(weight)) else None

    @property
    def other_scales(self) -> OtherScales:
        baseline = None if self.log_score is None else 100 * (1 + self.log_score / math.log(2))
        return {"two_sided_brier": 2 * self.sample.brier, "baseline_score": baseline}

    def figures(self) -> Figures:
        return {
            "n": len(self.sample),
            "questions": self.sample.clusters,
            "brier": self.sample.brier,
            "interval": self.interval,
            "log_score": self.log_score,
            "certain_misses": self.certain_misses,
            "base_rate": self.sample.base_rate,
            "skill": self.skill,
            "baselines": self.baselines,
            "markets": self.markets_in_depth,
            "calibration": self.calibration,
            "decomposition": self.decomposition,
            "murphy": self.murphy,
            "auc": self.auc,
            "mean_forecast": self.mean_forecast() or 0.0,
            "mean_when_yes": self.mean_forecast(True),
            "mean_when_no": self.mean_forecast(False),
            "tendencies": self.tendencies,
            "other_scales": self.other_scales,
        }

    def _per_weight(self, values: Floats) -> float:
        return total(values) / self.sample.total_weight + 0.0

    def _parts(self, recalibrated: Floats) -> tuple[float, float, float]:
        """What recalibrating would gain, what the recalibrated forecasts gain on the base rate, and its score."""
        levels, base_rate = self.sample.levels, self.sample.base_rate
        on_yes, on_no = squared_error(recalibrated, 1), squared_error(recalibrated, 0)
        best = self._per_weight(levels.hits * on_yes + levels.misses * on_no)
        uncertainty = base_rate * (1 - base_rate)
        return max(0.0, self.sample.brier - best), max(0.0, uncertainty - best), uncertainty
