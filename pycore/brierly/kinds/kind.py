"""This module defines what a kind of question supplies. Selection, verdicts, standings and time need nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from brierly.base.numerals import ABSENT
from brierly.base.phrases import folded
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats, Ints, renumber, unknown
from brierly.model.options import MarginMethod
from brierly.model.parts import History
from brierly.model.record import Options, QuestionKind, Rows
from brierly.model.shapes import Blend, Comparison, ListedForecast
from brierly.scoring import luck
from brierly.scoring.luck import GroupVariances, Rival
from brierly.scoring.sample import Sample, within_range_of

# This is a forecast for each row, in the shape of the sample's own, or one number that stands for every row.
Forecast = Floats | float
# Such a function averages values of the shape (N,) or (N, K) into pools, and returns a row for each pool.
PoolMean = Callable[[Floats], Floats]


@dataclass(frozen=True, kw_only=True)
class Words:
    """These are the phrases in which reports speak of a kind of question and of its score."""

    title: str
    score: str
    # The name of the score at the head of a column.
    short_score: str
    # What the score is, to follow "The … score is".
    definition: str
    # A sentence that gives landmarks on the score's scale, and the same as a clause.
    scale: str = "0 is perfect."
    short_scale: str = "0 is perfect"
    # The heading of the forecasts that `Kind.at_outcome` lists, and a sentence on them.
    listed_as: str = "Forecast"
    on_listing: str = ""
    # A sentence on the numbers in the table by question.
    on_questions: str = ""
    on_own_figures: str = ""


@dataclass(frozen=True, eq=False)
class Baseline:
    """A baseline is a forecast that takes no skill. `name` fits within a sentence.

    One that `is_fitted` is the best constant forecast in hindsight, which makes it the hardest to beat.
    """

    name: str
    forecast: Forecast
    is_fitted: bool = False


class OwnFigure(NamedTuple):
    """This is a figure that only some kinds have, as a table shows it."""

    name: str
    shown: str
    meaning: str


@dataclass(frozen=True, eq=False, kw_only=True)
class ForecastSample(Sample):
    """This sample also holds what its losses came from: forecasts `p` and outcomes `y`, with N rows each."""

    kind: "Kind"
    p: Floats
    y: Floats
    options: Options | None = None

    def averaged(self, groups: Ints, firsts: Ints) -> Self:
        """Return a sample with one row for each group, which has the group's mean forecast and its mean loss."""
        return replace(super().averaged(groups, firsts), p=within_range_of(self.p, self.means_by(groups, self.p)))

    def with_forecasts(self, p: Floats) -> Self:
        """Return the sample that other forecasts of the same outcomes make."""
        return replace(self, p=p, losses=self.loss_of(p))

    def loss_of(self, forecast: Forecast) -> Floats:
        return self.kind.loss(forecast, self.y)

    def rival(self, forecast: Forecast, losses: Floats) -> Rival:
        return Rival(losses, self.kind.chance_variances(self, forecast), self.kind.reach(self, forecast))

    def rival_among(self, others: "ForecastSample") -> Rival:
        """Return, as a rival, another sample whose rows are on the same questions as this one's."""
        return self.rival(self.kind.aligned(others.p, others.y, self.y), others.losses)

    def compare(self, forecast: Forecast, name: str, losses: Floats | None = None) -> Comparison:
        """Compare the sample with another forecast, on the rows where that is not NaN.

        A forecast that moved while each of the sample's stood is given as its mean, with its mean `losses`.
        """
        sample, losses = self, self.loss_of(forecast) if losses is None else losses
        if isinstance(forecast, np.ndarray) and (is_absent := unknown(forecast)).any():
            sample, forecast, losses = self.take(~is_absent), forecast[~is_absent], losses[~is_absent]
        return luck.compare(sample, sample.rival(forecast, losses), name)

    def interval(self) -> list[float] | None:
        """Return the 95% interval of the mean loss."""
        return luck.score_interval(self, self.kind.swing(self))


class Diagnostics:
    """Diagnostics are what a kind can say of a sample beyond its losses. This base class says nothing."""

    def own_figures(self) -> list[OwnFigure]:
        return []

    def slice_figures(self) -> dict[str, float]:
        """Return the figures that a period or a group has beside its score, by their keys in the report."""
        return {}


class Kind(QuestionKind, ABC):
    """A kind must supply its `key`, its `words` and the four abstract methods.

    The defaults of the others suit a forecast of one number whose loss has no bound.
    """

    words: Words
    # The highest loss that is possible. A kind that has one also supplies `swing` and `reach`.
    worst: float | None = None
    # The keys of `Diagnostics.slice_figures` that tell something in a table.
    slice_columns: Sequence[str] = ()
    # Whether a file's price can be averaged over time on its own, which one of a set with a margin cannot.
    has_separate_prices = True
    is_resolved_by_a_number = False

    @abstractmethod
    def loss(self, forecast: Forecast, outcome: Floats) -> Floats:
        """Return each row's loss (N,), which is 0 for a perfect forecast and never less. NaN gives NaN."""

    @abstractmethod
    def baselines(self, sample: ForecastSample) -> dict[str, Baseline]:
        """Return the forecasts that take no skill, by their keys in the report."""

    @abstractmethod
    def chance_variances(self, sample: ForecastSample, other: Forecast) -> list[GroupVariances]:
        """Return the variance of the weighted difference in loss from another forecast, were neither of them better."""

    @abstractmethod
    def pool(self, sample: ForecastSample, mean: PoolMean) -> Floats:
        """Return the crowd's forecast for each pool."""

    def swing(self, sample: ForecastSample) -> Floats | None:
        """Return how much each row's loss (N,) could change with its outcome, or None if that has no bound."""
        return None

    def reach(self, sample: ForecastSample, other: Forecast) -> Floats | None:
        """Return half the range (N,) of each row's difference in loss from another forecast, or None with no bound."""
        return None

    def blend(self, sample: ForecastSample, prices: Floats) -> Blend | None:
        """Return the best mix of the forecasts with a market's prices, where the kind has a way to find it."""
        return None

    def diagnostics(self, sample: ForecastSample, bins: int) -> Diagnostics:
        return Diagnostics()

    def extremized(self, pooled: Floats, factor: float) -> Floats:
        """Return pooled forecasts made bolder by a factor, where the kind has a way to do that."""
        return pooled

    def aligned(self, forecast: Floats, their_outcome: Floats, own_outcome: Floats) -> Floats:
        """Return someone else's forecasts as forecasts of the own outcomes, in case they took another side."""
        return forecast

    def sample(self, p: Floats, y: Floats, options: Options | None = None) -> ForecastSample:
        """Return the sample of independent forecasts of equal weight."""
        return ForecastSample(kind=self, p=p, y=y, options=options, losses=self.loss(p, y), worst=self.worst)

    def other_side(self, prices: Floats) -> Floats:
        """Return the prices of a market that quotes the other side, where the question has just one other."""
        return prices

    def runs_opposite(self, rows: Rows, prices: Floats) -> bool:
        """Return whether a market looks as if it quoted the other side."""
        return False

    def price_keys(self, rows: Rows, history: History) -> tuple[Ints, Ints]:
        """Number the things that have a price: once for the rows, in the shape of their forecasts, and once for a file.

        The number is −1 where a forecast needs no price.
        """
        assert rows.whole_question is not None
        if rows.option is None:
            return rows.whole_question, history.question
        return option_keys(rows.whole_question, rows.option.codes, rows.option.texts, history)

    def checked_prices(self, rows: Rows, prices: Floats, name: str, method: MarginMethod, remarks: Remarks) -> Floats:
        """Return the prices that the rows met in a file, as forecasts that can be scored. The others are NaN."""
        return prices

    def statements(self, rows: Rows, with_omitted: bool = False) -> Rows:
        """Return a row for each number that the forecasts state, as a list shows them.

        `with_omitted` adds those that a forecast only implies.
        """
        return rows

    def at_outcome(self, rows: Rows) -> Rows:
        """Return the one statement that stands for each resolved forecast in a list."""
        return rows

    def baseline_in_words(self, baseline: Baseline) -> str:
        """Return a sentence on what a baseline forecasts, if its name does not say that."""
        return ""

    def number_in_words(self, value: float) -> str:
        """Return one stated number as it would be typed."""
        return ABSENT if np.isnan(value) else f"{value:g}"

    def listed_in_words(self, one: ListedForecast) -> str:
        """Return what one statement in a list says."""
        return self.number_in_words(one["probability"])

    def listed_outcome_in_words(self, value: float) -> str:
        """Return the outcome of one statement."""
        return self.number_in_words(value)

    def gap_in_words(self, gap: float) -> str:
        """Return how far a stated number is above a price."""
        return f"{gap:+g}"

    def forecast_in_words(self, rows: Rows, row: int) -> str:
        return self.price_in_words(rows, row, rows.probability)

    def price_in_words(self, rows: Rows, row: int, prices: Floats) -> str:
        return self.number_in_words(float(prices[row]))

    def outcome_in_words(self, rows: Rows, row: int) -> str:
        return self.listed_outcome_in_words(float(rows.outcome[row]))

    def possible_outcomes(self, rows: Rows, row: int) -> list[str]:
        """Return the words with which an open forecast can be resolved, where they can be listed."""
        return []


def option_keys(question: Ints, codes: Ints, names: Sequence[str], history: History) -> tuple[Ints, Ints]:
    """Number the pairs of question and option: those given, whose `codes` index `names`, and then a file's.

    A price that names no option meets only the rows that name none.
    """
    numbers: dict[str, int] = {}

    def numbered(texts: Sequence[str]) -> Ints:
        return np.array([numbers.setdefault(folded(text), len(numbers)) for text in texts], np.intp)

    own = numbered(names)[codes]
    if history.option is None:
        theirs = numbered([""]).repeat(len(history.question))
    else:
        theirs = numbered(history.option.texts)[history.option.codes]
    keys = renumber(np.concatenate([question, history.question]), np.concatenate([own, theirs]))[0]
    return keys[: len(own)], keys[len(own) :]
