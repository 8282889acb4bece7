"""On a question with options exactly one of them happens. Probabilities, outcomes and prices have the shape (N, K)."""

from dataclasses import replace
from functools import cached_property, reduce

import numpy as np

from brierly.base.numerals import percent
from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Remarks
from brierly.kinds.kind import Baseline, Forecast, ForecastSample, PoolMean, Words, option_keys
from brierly.kinds.probability.brier import BrierKind, are_opposite, dot, probability_in_words
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Floats, Ints, renumber, row_totals, total
from brierly.model.column import Column
from brierly.model.options import MarginMethod
from brierly.model.parts import History
from brierly.model.record import Options, Rows
from brierly.scoring.margins import adds_up, without_margin
from brierly.scoring.pooling import short_of_certain


class SeveralOptions(BrierKind):
    key = "choice"
    worst = 2.0
    # The mean forecast and the frequency over all options are equal, whatever was forecast.
    slice_columns = ("miscalibration",)
    has_separate_prices = False
    words = Words(
        title="Questions with several options",
        score="Brier score",
        short_score="Brier",
        definition="the mean squared gap between forecast and outcome",
        scale="Summed over options: 0 is perfect, 2 worst.",
        listed_as="Given to the outcome",
        on_questions="Each percentage is the chance given to the option that happened.",
        on_listing="Each shows the option that happened, and the probability that it was given.",
    )

    def loss(self, forecast: Forecast, outcome: Floats) -> Floats:
        """Return Σ (p − y)² over the options (Brier 1950), from 0 to 2.

        >>> OPTIONS.loss(np.array([[0.5, 0.25, 0.25]]), np.array([[1.0, 0, 0]])).tolist()
        [0.375]
        """
        gaps = forecast - outcome
        return dot(gaps, gaps)

    def baselines(self, sample: ForecastSample) -> dict[str, Baseline]:
        offered = _options_of(sample).offered
        found = {"uniform": Baseline("an even guess", offered / offered.sum(axis=1, keepdims=True))}
        if _options_of(sample).are_shared:
            hits = np.array([total(column) for column in sample.weighted(sample.y).T])
            rates = np.broadcast_to(hits / hits.sum(), sample.p.shape)
            found["base_rate"] = Baseline("the base rate", rates, is_fitted=True)
        return found

    def variance_of_stake(self, stake: Floats, chance: Floats) -> Floats:
        return np.maximum(0, dot(chance * stake, stake) - dot(chance, stake) ** 2)

    def stakes_add_up(self, sample: ForecastSample) -> bool:
        return _options_of(sample).are_shared

    def swing(self, sample: ForecastSample) -> Floats:
        return 2 * (_highest(sample.p) - _lowest(np.where(_options_of(sample).offered, sample.p, 1)))

    def reach(self, sample: ForecastSample, other: Forecast) -> Floats:
        stakes = sample.p - other
        return _highest(stakes) - _lowest(stakes)

    def pool(self, sample: ForecastSample, mean: PoolMean) -> Floats:
        """Return the geometric mean, scaled to add up to 1. With two options, that is the mean in log-odds."""
        is_offered = mean(_options_of(sample).offered.astype(np.float64)) > 0
        logs = np.where(is_offered, mean(np.log(short_of_certain(sample.p))), -np.inf)
        shares = np.exp(logs - logs.max(axis=1, keepdims=True))
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def diagnostics(self, sample: ForecastSample, bins: int) -> "OptionDiagnostics":
        return OptionDiagnostics(self, sample, bins)

    def runs_opposite(self, rows: Rows, prices: Floats) -> bool:
        exists = _options_of(rows).exists
        return are_opposite(prices[exists], rows.probability[exists], rows.outcome[exists])

    def price_keys(self, rows: Rows, history: History) -> tuple[Ints, Ints]:
        """Each option of a question has prices of its own."""
        assert rows.question is not None
        options = _options_of(rows)
        question = rows.question[np.nonzero(options.exists)[0]]
        keys = np.full(options.codes.shape, -1)
        keys[options.exists], theirs = option_keys(question, options.codes[options.exists], options.names, history)
        return keys, theirs

    def checked_prices(self, rows: Rows, prices: Floats, name: str, method: MarginMethod, remarks: Remarks) -> Floats:
        """A forecast has prices only if each of its options met one and they add up. They then lose their margin."""
        prices = np.where(_options_of(rows).exists, prices, 0)
        stated = np.nan_to_num(prices)
        sums = row_totals(stated)
        fits = ~np.isnan(prices).any(axis=1) & adds_up(sums, True)
        if fits.any():
            text = f"The prices of {quoted(name)} totalled {percent(total(sums[fits]) / fits.sum())} on average"
            remarks.notice("margin", f"{text}, and were scaled to 100%.", is_routine=True)
        if unfit := int((~fits & (sums > 0)).sum()):
            text = f"For {counted(unfit, 'forecast')}, {quoted(name)} lacks a price for an option"
            remarks.notice("no-price", f"{text}, or they do not add up. Those will not be compared with it.")
        return np.where(fits[:, None], without_margin(stated, method), np.nan)

    def statements(self, rows: Rows, with_omitted: bool = False) -> Rows:
        """Each option becomes a yes/no question of its own, clustered by the whole one, in the order of the input."""
        options = _options_of(rows)
        is_kept = options.exists if with_omitted else options.offered
        forecast, place = np.nonzero(is_kept)
        if options.position is not None:
            order = np.argsort(options.position[is_kept], kind="stable")
            forecast, place = forecast[order], place[order]
        each = _cells(_without_matrices(rows).take(forecast), rows, forecast, place)
        if each.cluster is None:
            each = replace(each, cluster=forecast if each.question is None else each.question)
        if each.question is None:
            return each
        return replace(each, question=renumber(each.question, options.codes[forecast, place])[0], part_of=each.question)

    def at_outcome(self, rows: Rows) -> Rows:
        """The option that happened stands for the forecast."""
        return _cells(_without_matrices(rows), rows, np.arange(len(rows)), rows.outcome.argmax(axis=1))

    def forecast_in_words(self, rows: Rows, row: int) -> str:
        options = _options_of(rows)
        each = (
            probability_in_words(float(rows.probability[row, place]), options.name_at(row, place))
            for place in options.places_offered(row)
        )
        return ", ".join(each)

    def price_in_words(self, rows: Rows, row: int, prices: Floats) -> str:
        places = _options_of(rows).places_offered(row)
        return ", ".join(probability_in_words(float(prices[row, place])) for place in places)

    def outcome_in_words(self, rows: Rows, row: int) -> str:
        winners = np.flatnonzero(rows.outcome[row] == 1)
        return _options_of(rows).name_at(row, int(winners[0])) if len(winners) else "another"

    def possible_outcomes(self, rows: Rows, row: int) -> list[str]:
        options = _options_of(rows)
        return [options.name_at(row, place) for place in options.places_offered(row)]


OPTIONS = SeveralOptions()


class OptionDiagnostics(ProbabilityDiagnostics):
    log_scale = "0 is perfect; higher is better."
    on_calibration = "All options included."

    @cached_property
    def events(self) -> ForecastSample:
        sample, offered = self.sample, _options_of(self.sample).offered
        forecast = np.nonzero(offered)[0]
        return replace(
            YES_NO.sample(sample.p[offered], sample.y[offered]),
            weight=None if sample.weight is None else sample.weight[forecast],
            labels=forecast if sample.cluster is None else sample.cluster[forecast],
            weights_matter=sample.weights_matter,
        )

    @cached_property
    def _given_to_outcome(self) -> Floats:
        return dot(self.sample.p, self.sample.y)

    @cached_property
    def certain_misses(self) -> int:
        return int(np.count_nonzero(self._given_to_outcome == 0))

    @cached_property
    def log_score(self) -> float | None:
        return None if self.certain_misses else self.sample.mean(np.log(self._given_to_outcome)) + 0.0

    @cached_property
    def hit_rate(self) -> float:
        return self.sample.mean(dot(self.favoured(), self.sample.y))

    @property
    def base_rate_in_words(self) -> str:
        return f"Giving every option {percent(self.base_rate, 0)}"

    def favoured(self) -> Floats:
        is_highest = self.sample.p == _highest(self.sample.p)[:, None]
        return np.asarray(is_highest / is_highest.sum(axis=1, keepdims=True))

    def gaps(self, direction: Floats) -> Floats:
        return dot(direction, self.sample.p - self.sample.y)

    @cached_property
    def rps(self) -> float | None:
        sample, options = self.sample, _options_of(self.sample)
        if not options.is_ordered.all():
            return None
        return sample.mean(ranked_losses(sample.p, sample.y, options.exists.sum(axis=1)))


def ranked_losses(p: Floats, y: Floats, option_counts: Ints) -> Floats:
    """Return Σ (cumulative p − cumulative y)² ÷ (K − 1), the ranked probability score (Epstein 1969), from 0 to 1.

    >>> ranked_losses(np.array([[0.5, 0.25, 0.25]]), np.array([[1.0, 0, 0]]), np.array([3])).tolist()
    [0.15625]
    """
    cumulative = (p - y).cumsum(axis=1)
    return dot(cumulative, cumulative) / np.maximum(1, option_counts - 1)


def _options_of(forecasts: Rows | ForecastSample) -> Options:
    assert forecasts.options is not None
    return forecasts.options


def _without_matrices(rows: Rows) -> Rows:
    """Return what the options of each forecast share, which is much cheaper to repeat than the rest."""
    unknown = np.full(len(rows), np.nan)
    return replace(rows, probability=unknown, outcome=unknown, markets={}, mean_prices={}, price_ages={}, options=None)


def _cells(shared: Rows, rows: Rows, forecast: Ints, place: Ints) -> Rows:
    """Return the `shared` columns (C,) with the values of C cells of the rows, given by forecast and place."""
    options = _options_of(rows)
    cell = forecast * options.codes.shape[1] + place
    return replace(
        shared,
        probability=rows.probability.take(cell),
        outcome=rows.outcome.take(cell),
        markets={name: prices.take(cell) for name, prices in rows.markets.items()},
        price_ages={name: ages.take(cell if ages.ndim == 2 else forecast) for name, ages in rows.price_ages.items()},
        line=shared.line if options.line is None else options.line.take(cell),
        option=Column.from_texts(options.names, options.codes.take(cell)),
    )


# Going column by column is several times quicker than NumPy's reduction along a short axis.
def _highest(matrix: Floats) -> Floats:
    return np.asarray(reduce(np.maximum, matrix.T))


def _lowest(matrix: Floats) -> Floats:
    return np.asarray(reduce(np.minimum, matrix.T))
