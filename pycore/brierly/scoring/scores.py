"""Every figure for one set of forecasts, each worked out when first asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, median, total, unknown
from brierly.model.shapes import (
    CalibrationGroup,
    Comparison,
    Decomposition,
    MarketComparison,
    Murphy,
    Tendencies,
)
from brierly.scoring import luck
from brierly.scoring.calibration import calibration_table
from brierly.scoring.isotonic import isotonic_fit
from brierly.scoring.sample import Sample, ratio
from brierly.scoring.yes_no import YesNo, squared_error

_LEAD_DAYS = (1, 7, 30, 90)
LEAD_SPANS = ("Up to 1 day", "1 to 7 days", "7 to 30 days", "30 to 90 days", "Over 90 days")
_BASELINE_NAMES = {"uniform": "an even guess", "base_rate": "the base rate", "coin_flip": "a coin flip"}


@dataclass(frozen=True, eq=False)
class Scores:
    """`mean_losses` is for the markets whose `prices` are means over time: the loss of a mean would flatter them.

    `leads` are the days from each forecast to its resolution, and `price_ages` those from each price to its forecast.
    """

    sample: Sample
    prices: Mapping[str, Floats]
    bins: int = 10
    mean_losses: Mapping[str, Floats] = field(default_factory=dict)
    leads: Floats | None = None
    price_ages: Mapping[str, Floats] = field(default_factory=dict)
    # Whose forecasts they are, if one named person's.
    name: str | None = None

    def take(self, rows: Ints | Bools, name: str | None = None) -> "Scores":
        by_market = (self.prices, self.mean_losses, self.price_ages)
        prices, losses, ages = ({market: each[market][rows] for market in each} for each in by_market)
        leads = None if self.leads is None else self.leads[rows]
        return Scores(self.sample.take(rows), prices, self.bins, losses, leads, ages, name or self.name)

    def market_losses(self, name: str) -> Floats:
        """What the market lost beside each forecast; NaN where it has no price."""
        return self.mean_losses[name] if name in self.mean_losses else self.sample.loss(self.prices[name])

    @property
    def events(self) -> YesNo:
        return self.sample.events

    @cached_property
    def interval(self) -> list[float] | None:
        return luck.brier_interval(self.sample)

    @cached_property
    def baselines(self) -> dict[str, Comparison]:
        return {key: self._compare(m, _BASELINE_NAMES[key]) for key, m in self.sample.baselines().items()}

    @cached_property
    def markets(self) -> list[Comparison]:
        return [self._compare(m, name, self.market_losses(name)) for name, m in self.prices.items()]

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
    def main_markets(self) -> list[Comparison]:
        """Those with prices enough to speak for the record: one with a few would only ever say "too early"."""
        most = max((one["questions"] for one in self.markets), default=0)
        enough = min(max(luck.FEWEST_CLUSTERS, most / 5), self.sample.clusters / 2)
        return [one for one in self.markets if one["questions"] >= enough]

    @cached_property
    def common_markets(self) -> list[Comparison]:
        if len(self.prices) < 2:
            return []
        covered = ~np.any([unknown(prices) for prices in self.prices.values()], axis=0)
        return self.markets if covered.all() else self.take(covered).markets

    def skill_against(self, baseline: str) -> float | None:
        found = next(iter(self.markets), None) if baseline == "market" else self.baselines.get(baseline)
        return found["skill"] if found else None

    @cached_property
    def fitted(self) -> Floats:
        return isotonic_fit(self.events.levels.hits, self.events.levels.weight)

    @cached_property
    def calibration(self) -> list[CalibrationGroup]:
        return calibration_table(self.events, self.fitted, self.bins)

    @cached_property
    def decomposition(self) -> Decomposition:
        """Brier = miscalibration − discrimination + uncertainty (CORP: Dimitriadis, Gneiting and Jordan 2021)."""
        miscalibration, discrimination, uncertainty = self._parts(self.fitted)
        return {"miscalibration": miscalibration, "discrimination": discrimination, "uncertainty": uncertainty}

    @cached_property
    def murphy(self) -> Murphy:
        """Brier = reliability − resolution + uncertainty (Murphy 1973), one group for each distinct forecast."""
        reliability, resolution, uncertainty = self._parts(ratio(self.events.levels.hits, self.events.levels.weight))
        return {"reliability": reliability, "resolution": resolution, "uncertainty": uncertainty}

    @cached_property
    def auc(self) -> float | None:
        """P(an event that happened had the higher forecast), ties counting half."""
        levels = self.events.levels
        pairs = total(levels.hits) * total(levels.misses)
        return min(1.0, total(levels.hits * (levels.misses.cumsum() - levels.misses / 2)) / pairs) if pairs else None

    @cached_property
    def tendencies(self) -> Tendencies:
        return luck.tendencies(self.sample)

    def mean_forecast(self, outcome: bool | None = None) -> float | None:
        levels = self.events.levels
        weight = levels.weight if outcome is None else levels.hits if outcome else levels.misses
        return total(weight * levels.p) / whole if (whole := total(weight)) else None

    def _compare(self, baseline: Floats | float, name: str, losses: Floats | None = None) -> Comparison:
        return {**luck.compare(self.sample, baseline, name, losses), "own_name": self.name}

    def _parts(self, recalibrated: Floats) -> tuple[float, float, float]:
        """What recalibrating would gain, what the recalibrated forecasts gain on the base rate, and its score.

        Several options are taken as that many events, and their parts are summed as their losses are.
        """
        levels, base_rate, weight = self.events.levels, self.events.base_rate, self.sample.total_weight
        on_yes, on_no = squared_error(recalibrated, 1), squared_error(recalibrated, 0)
        best = total(levels.hits * on_yes + levels.misses * on_no) / weight
        uncertainty = base_rate * (1 - base_rate) * (self.events.total_weight / weight)
        return max(0.0, self.sample.brier - best), max(0.0, uncertainty - best), uncertainty
