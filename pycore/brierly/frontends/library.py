"""Scoring from Python."""

import math
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from brierly.analysis import figures
from brierly.analysis.results import Results
from brierly.analysis.scores import Scores
from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted
from brierly.frontends.files import named_files, read_path, settings_beside
from brierly.frontends.recipe_files import read_recipe
from brierly.kinds.kind import ForecastSample
from brierly.kinds.yes_no import YES_NO
from brierly.model.shapes import ChoiceSkill, Coverage, ReportJson, Skill
from brierly.operations.analyse import analyse
from brierly.predictions.settings import resolve_settings
from brierly.reading.matrices import from_matrices
from brierly.reading.structured import clean_arrays, from_sequences
from brierly.views.formats import Format, render

if TYPE_CHECKING:
    from brierly.analysis.ranges.report import RangeAnalysis


class _AnyReport:
    def __init__(self, results: Results | Callable[[], Results]) -> None:
        self._given = results

    @cached_property
    def _results(self) -> Results:
        return self._given if isinstance(self._given, Results) else self._given()

    def to_dict(self) -> ReportJson:
        return self._results.to_dict()

    def render(self, format: Format = "text") -> str:
        """What `brierly score --format` prints."""
        return render(self._results, format)


class _Scored(_AnyReport):
    def __init__(self, results: Results | Callable[[], Results], sample: ForecastSample | None = None) -> None:
        """Given the sample, the headline figures need no results, which are then worked out only on demand."""
        super().__init__(results)
        self._known_scores = None if sample is None else Scores(sample, {})

    @property
    def _headline(self) -> Scores | None:
        return self._known_scores or self._scores

    @property
    def _scores(self) -> Scores | None:
        return self._results.top.scores if self._results.top else None

    @property
    def n(self) -> int:
        return len(self._headline.sample) if self._headline else 0

    @property
    def brier(self) -> float:
        """The Brier score is NaN for a file that holds only ranges, whose figures are in `numeric`."""
        return self._headline.sample.mean_loss if self._headline else math.nan

    @property
    def log_score(self) -> float | None:
        found = self._headline and self._headline.probabilities
        return found.log_score if found else None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} n={self.n} brier={self.brier:.6g}>"


class QuantileReport(_AnyReport):
    """The result of `score_quantiles`. Its attributes are the figures that `to_dict` has under `numeric`."""

    @property
    def _analysis(self) -> "RangeAnalysis":
        assert self._results.ranges is not None
        return self._results.ranges

    @property
    def n(self) -> int:
        return len(self._analysis.resolved)

    @property
    def wis(self) -> float | None:
        return self._analysis.scores.sample.mean_loss if self._analysis.has_scores else None

    @property
    def coverage(self) -> list[Coverage]:
        return self._analysis.coverage.coverage

    def __repr__(self) -> str:
        return f"<QuantileReport n={self.n} wis={self.wis}>"


class ChoiceReport(_Scored):
    """The result of `score_choices`. Its attributes are the figures that `to_dict` has under `choice`."""

    @property
    def _scores(self) -> Scores:
        assert self._results.choice is not None
        return self._results.choice.scores

    @property
    def rps(self) -> float | None:
        return figures.rps(self._scores)

    @property
    def skill(self) -> ChoiceSkill:
        return figures.options_skill(self._scores)


class Report(_Scored):
    """The result of `score` or `score_file`. The headline figures are attributes, and `to_dict` has them all."""

    @property
    def skill(self) -> Skill:
        return (
            figures.yes_no_skill(self._scores)
            if self._scores
            else {"base_rate": None, "coin_flip": None, "market": None}
        )

    @property
    def choice(self) -> ChoiceReport | None:
        """The figures of the questions with several options."""
        return ChoiceReport(self._results) if self._results.choice else None

    @property
    def numeric(self) -> QuantileReport | None:
        """The figures of the ranges."""
        return QuantileReport(self._results) if self._results.ranges else None


def _with_warnings(results: Results) -> Results:
    remarks = results.main.selection.remarks
    if remarks.problem_count:
        first = remarks.problems[0]
        place = f"line {first['line']}" + (f" of {first['file']}" if results.record.reading.files else "")
        message = (
            f"{counted(remarks.problem_count, 'invalid cell')} left out. The first, on {place}: {first['message']}"
        )
        warnings.warn(message, stacklevel=3)
    for doubt in results.doubts:
        warnings.warn(f"The result is provisional. {doubt.text} [{doubt.code}]", stacklevel=3)
    return results


def score(
    probabilities: Iterable[Any],
    outcomes: Iterable[Any],
    market: Iterable[Any] | Mapping[str, Iterable[Any]] | None = None,
    weights: Iterable[Any] | None = None,
) -> Report:
    """Score lists, arrays or Series, matched by position. Values are read as a file's cells are.

    `market` is one sequence of prices, or a mapping from each market's name to its prices.

    >>> round(score([0.7, "20%"], ["yes", 0]).brier, 3)
    0.065
    """
    if market is None and weights is None and (clean := clean_arrays(probabilities, outcomes)):
        return Report(partial(_analysed, *clean), YES_NO.sample(*clean))
    return Report(_with_warnings(_analysed(probabilities, outcomes, market, weights)))


def _analysed(probabilities: Any, outcomes: Any, market: Any = None, weights: Any = None) -> Results:
    given = [("probability", "probabilities", probabilities), ("outcome", "outcomes", outcomes)]
    given += [("market", name, prices) for name, prices in _by_name(market).items()]
    if weights is not None:
        given.append(("weight", "weights", weights))
    return analyse(from_sequences(given), {})


def score_choices(
    probabilities: Iterable[Any],
    outcomes: Iterable[Any],
    options: Iterable[Any] | None = None,
    market: Iterable[Any] | Mapping[str, Iterable[Any]] | None = None,
    ordered: bool = False,
) -> ChoiceReport:
    """Score forecasts over several options: what `predict_proba` gives, or a DataFrame with a column for each.

    An outcome is an option's name, or its place from 0. `options` names the columns, as `classes_` does.
    `market` holds prices or odds in the same shape, or is a mapping from each market's name to those.

    >>> score_choices([[0.5, 0.25, 0.25]], ["Elm"], options=["Elm", "Oak", "Ash"]).brier
    0.375
    """
    source = from_matrices(probabilities, outcomes, options, _by_name(market))
    return ChoiceReport(_with_warnings(analyse(source, {"ordered": ordered})))


def score_quantiles(quantiles: Iterable[Any], levels: Iterable[Any] | None, outcomes: Iterable[Any]) -> QuantileReport:
    """Score forecasts of a number: an array or a DataFrame with a row for each forecast and a column for each level.

    `levels` are from 0 to 1, so a 90% range has 0.05 and 0.95. With None, a DataFrame's headers give them.

    >>> score_quantiles([[200, 400], [30, 45]], [0.25, 0.75], [330, 52]).wis
    30.375
    """
    from brierly.reading.quantile_arrays import from_quantiles  # Not needed for probabilities.

    return QuantileReport(_with_warnings(analyse(from_quantiles(quantiles, levels, outcomes), {})))


def _by_name(market: Any) -> dict[str, Any]:
    markets = {} if market is None else market if isinstance(market, Mapping) else {"Market": market}
    return {str(name): prices for name, prices in markets.items()}


FileName = str | os.PathLike[str]


def score_file(file: FileName | bytes | Sequence[FileName | bytes], **options: Any) -> Report:
    """Score a file, given by path or as its bytes, or a list of files that complete each other.

    The options are those of `brierly score`, as keywords. `recipe` takes a saved recipe's path, or the
    `reading.recipe` of an earlier report.
    """
    recipe = options.get("recipe")
    if isinstance(recipe, os.PathLike) or (isinstance(recipe, str) and not recipe.lstrip().startswith("{")):
        options["recipe"] = read_recipe(Path(recipe))
    if isinstance(file, bytes):
        return Report(_with_warnings(analyse(file, options)))
    given = [file] if isinstance(file, str | os.PathLike) else list(file)
    if not given:
        raise BrierlyError("bad-argument", "The list of files is empty.", "Give at least one.")
    paths = [os.fspath(one) for one in given if not isinstance(one, bytes)]
    files = named_files(paths, lambda path: read_path(Path(path)))
    files |= {f"File {number}": one for number, one in enumerate(given, 1) if isinstance(one, bytes)}
    settings = partial(settings_beside, Path(paths[0])) if paths else resolve_settings
    return Report(_with_warnings(analyse(files, options, settings)))
