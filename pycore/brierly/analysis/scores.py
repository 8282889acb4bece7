"""This module compares one set of forecasts with its baselines and markets, whatever their kind of question."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from brierly.analysis.selection.repeats import last_forecasts
from brierly.kinds.kind import Baseline, Diagnostics, Forecast, ForecastSample, Kind
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.model.arrays import Bools, Floats, Ints, median, renumber, totals, unknown
from brierly.model.record import Rows
from brierly.model.shapes import Blend, Comparison, MarketComparison, WithRightCalls
from brierly.scoring import luck

_LEAD_DAYS = (1, 7, 30, 90)
LEAD_SPANS = ("Up to 1 day", "1 to 7 days", "7 to 30 days", "30 to 90 days", "Over 90 days")


class HitRates(NamedTuple):
    """These are the shares of right calls among `n` forecasts, a tie counting in part, or None if `n` is 0."""

    n: int
    own: float | None
    market: float | None


@dataclass(frozen=True, eq=False)
class Scores:
    """Each figure is worked out when it is first asked for. `prices` have the shape of the sample's forecasts.

    `mean_losses` (N,) is for the markets whose prices are means over time, since the loss of a mean would flatter them.
    `leads` (N,) are the days from each forecast to its resolution, and `price_ages` those since the price that it met.
    """

    sample: ForecastSample
    prices: Mapping[str, Floats]
    bins: int = 10
    mean_losses: Mapping[str, Floats] = field(default_factory=dict)
    leads: Floats | None = None
    price_ages: Mapping[str, Floats] = field(default_factory=dict)
    # Whose forecasts they are, if one named person's.
    name: str | None = None
    # These are set where forecasts repeat beside a market: the scores of everyone's last forecasts, and the place (N,)
    # of each of this sample's rows among those, or −1.
    all_last: "Scores | None" = None
    place_among_last: Ints | None = None

    @classmethod
    def of(cls, kind: Kind, rows: Rows, bins: int, weights_matter: bool, is_time_weighted: bool = False) -> "Scores":
        """Return the scores of rows that all have an outcome."""
        scores = cls._of_rows(kind, rows, bins, weights_matter)
        if not rows.markets or rows.question is None or len(last := last_forecasts(rows)) == len(rows):
            return scores
        # A last forecast meets the price of its own moment, and has all of its question's weight.
        alone = replace(rows, mean_prices={}, mean_losses={}, price_ages={}, resolved=None)
        if is_time_weighted and rows.weight is not None:
            series = rows.series()[0]
            alone = replace(alone, weight=totals(series, rows.weight)[series] if weights_matter else None)
        places = np.full(len(rows), -1, np.int32)
        places[last] = np.arange(len(last))
        all_last = cls._of_rows(kind, alone.take(last), bins, weights_matter)
        return replace(scores, all_last=all_last, place_among_last=places)

    @classmethod
    def _of_rows(cls, kind: Kind, rows: Rows, bins: int, weights_matter: bool) -> "Scores":
        if rows.scale is not None:
            rows = _divided_by(rows, rows.scale)
        # Scoring does not need to know where each option stood in the input.
        options = rows.options and replace(rows.options, position=None, line=None)
        sample = replace(
            kind.sample(rows.probability, rows.outcome, options), labels=rows.question, weights_matter=weights_matter
        )
        if rows.cluster is not None:
            questions = np.arange(len(rows)) if rows.question is None else rows.question
            sample = replace(sample, labels=rows.cluster, question_labels=questions)
        if rows.weight is not None:
            # Only ratios of weights matter, and their squares must stay in range.
            sample = replace(sample, weight=np.ldexp(rows.weight, -np.frexp(rows.weight.max())[1]))
        return cls(
            sample,
            prices=rows.markets | rows.mean_prices,
            bins=bins,
            mean_losses=rows.mean_losses,
            leads=rows.leads if rows.markets else None,
            price_ages=kind.at_outcome(rows).price_ages if rows.price_ages else {},
            name=rows.forecaster.texts[0] if rows.forecaster and rows.forecaster.size == 1 else None,
        )

    def take(self, rows: Ints | Bools, name: str | None = None) -> "Scores":
        by_market = (self.prices, self.mean_losses, self.price_ages)
        prices, losses, ages = ({market: each[market][rows] for market in each} for each in by_market)
        leads = None if self.leads is None else self.leads[rows]
        places = None if self.place_among_last is None else self.place_among_last[rows]
        return Scores(
            self.sample.take(rows), prices, self.bins, losses, leads, ages, name or self.name, self.all_last, places
        )

    @property
    def last(self) -> "Scores":
        """Return the scores of the last forecast on each question; with no market or no repeats, these scores."""
        return self._without_repeats or self

    @cached_property
    def _without_repeats(self) -> "Scores | None":
        # Caching the object in itself would keep its arrays alive until the cycle was collected.
        if self.all_last is None or self.place_among_last is None or (self.place_among_last >= 0).all():
            return None
        return self.all_last.take(self.place_among_last[self.place_among_last >= 0], self.name)

    def priced_by(self, market: str) -> tuple[ForecastSample, Floats]:
        """Return the forecasts that have a price of this market, and those prices."""
        has_a_price = ~unknown(self.prices[market])
        if has_a_price.all():
            return self.sample, self.prices[market]
        return self.sample.take(has_a_price), self.prices[market][has_a_price]

    def hit_rates(self, market: str) -> HitRates:
        """Return how often the forecasts and the market favoured what happened, on the rows that have a price."""
        sample, prices = self.priced_by(market)
        if not len(sample) or self.probabilities is None:
            return HitRates(len(sample), None, None)
        own = self.diagnostics if sample is self.sample else self.kind.diagnostics(sample, self.bins)
        theirs = self.kind.diagnostics(replace(sample, p=prices), self.bins)
        assert isinstance(own, ProbabilityDiagnostics) and isinstance(theirs, ProbabilityDiagnostics)
        return HitRates(len(sample), own.hit_rate, theirs.hit_rate)

    @cached_property
    def blends(self) -> dict[str, Blend | None]:
        return {market: self.kind.blend(*self.priced_by(market)) for market in self.prices}

    def market_losses(self, name: str) -> Floats:
        """Return what the market lost beside each forecast (N,), or NaN where it has no price."""
        return self.mean_losses[name] if name in self.mean_losses else self.sample.loss_of(self.prices[name])

    @property
    def kind(self) -> Kind:
        return self.sample.kind

    @cached_property
    def joins_related_questions(self) -> bool:
        """This is true if a cluster can hold several questions."""
        questions = self.sample.question_labels
        return questions is not None and len(renumber(questions)[1]) > self.sample.clusters

    @cached_property
    def diagnostics(self) -> Diagnostics:
        return self.kind.diagnostics(self.sample, self.bins)

    @property
    def probabilities(self) -> ProbabilityDiagnostics | None:
        """The diagnostics are these, with calibration and the log score, if the kind states probabilities."""
        return self.diagnostics if isinstance(self.diagnostics, ProbabilityDiagnostics) else None

    @cached_property
    def interval(self) -> list[float] | None:
        return self.sample.interval()

    @cached_property
    def baseline_forecasts(self) -> dict[str, Baseline]:
        return self.kind.baselines(self.sample)

    @cached_property
    def baselines(self) -> dict[str, Comparison]:
        return {key: self._compare(one.forecast, one.name) for key, one in self.baseline_forecasts.items()}

    def baseline_behind(self, comparison: Comparison) -> Baseline | None:
        """Return the baseline of one of these scores' comparisons, or None if it is with a market."""
        return next((self.baseline_forecasts[key] for key, one in self.baselines.items() if one is comparison), None)

    @cached_property
    def markets(self) -> list[Comparison]:
        return [self._compare(prices, name, self.market_losses(name)) for name, prices in self.prices.items()]

    @cached_property
    def markets_in_depth(self) -> list[MarketComparison]:
        spans: list[tuple[str, Scores]] = []
        if self.leads is not None and self.prices:
            places = np.where(np.isnan(self.leads), -1, np.searchsorted(_LEAD_DAYS, self.leads))
            spans = [(name, self.take(places == at)) for at, name in enumerate(LEAD_SPANS) if (places == at).any()]
        return [
            {
                **self._with_right_calls(one),
                "at_last": None if self.last is self else self.last._with_right_calls(self.last.markets[at]),
                "blend": self.blends[one["name"]],
                "price_age_days": median(self.price_ages[one["name"]]) if one["name"] in self.price_ages else None,
                "by_lead_time": [{**part.markets[at], "name": name} for name, part in spans if part.markets[at]["n"]],
            }
            for at, one in enumerate(self.markets)
        ]

    @cached_property
    def main_markets(self) -> list[Comparison]:
        """These markets have enough prices to speak for the record. One with a few would only say "too early"."""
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

    def _with_right_calls(self, market: Comparison) -> WithRightCalls:
        rates = self.hit_rates(market["name"])
        return {**market, "hit_rate": rates.market, "own_hit_rate": rates.own}

    def _compare(self, other: Forecast, name: str, losses: Floats | None = None) -> Comparison:
        return {**self.sample.compare(other, name, losses), "own_name": self.name}


def _divided_by(rows: Rows, scale: Floats) -> Rows:
    """Return the rows with every number and loss divided by its row's scale (N,)."""

    def divided(values: Floats) -> Floats:
        return (values.T / scale).T

    markets, mean_prices, mean_losses = (
        {name: divided(values) for name, values in each.items()}
        for each in (rows.markets, rows.mean_prices, rows.mean_losses)
    )
    rows = replace(rows, markets=markets, mean_prices=mean_prices, mean_losses=mean_losses)
    return replace(rows, probability=divided(rows.probability), outcome=divided(rows.outcome))
