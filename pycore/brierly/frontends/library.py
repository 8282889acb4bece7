"""Scoring from Python."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from brierly.analysis.report import Analysis
from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted
from brierly.frontends.files import named_files, read_path, settings_beside
from brierly.model.shapes import ReportJson, Skill
from brierly.operations.analyse import analyse
from brierly.predictions.settings import resolve_settings
from brierly.reading.structured import from_sequences
from brierly.views.formats import Format, render


class Report:
    """The result of `score` or `score_file`. The headline figures are attributes, and `to_dict` has them all."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        if count := analysis.selection.remarks.problem_count:
            first = analysis.selection.remarks.problems[0]
            place = f"line {first['line']}" + (f" of {first['file']}" if analysis.record.reading.files else "")
            message = f"{counted(count, 'invalid cell')} left out. The first, on {place}: {first['message']}"
            warnings.warn(message, stacklevel=3)
        for doubt in analysis.doubts:
            warnings.warn(f"The result is provisional. {doubt.text} [{doubt.code}]", stacklevel=3)

    @property
    def n(self) -> int:
        return len(self._analysis.scored)

    @property
    def brier(self) -> float:
        return self._analysis.scores.sample.brier

    @property
    def log_score(self) -> float | None:
        return self._analysis.scores.log_score

    @property
    def skill(self) -> Skill:
        return self._analysis.scores.skill

    def to_dict(self) -> ReportJson:
        return self._analysis.to_dict()

    def render(self, format: Format = "text") -> str:
        """What `brierly score --format` prints."""
        return render(self._analysis, format)

    def __repr__(self) -> str:
        return f"<Report n={self.n} brier={self.brier:.6g}>"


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
    markets = {} if market is None else market if isinstance(market, Mapping) else {"Market": market}
    given = [("probability", "probabilities", probabilities), ("outcome", "outcomes", outcomes)]
    given += [("market", str(name), prices) for name, prices in markets.items()]
    if weights is not None:
        given.append(("weight", "weights", weights))
    return Report(analyse(from_sequences(given), {}))


FileName = str | os.PathLike[str]


def score_file(file: FileName | bytes | Sequence[FileName | bytes], **options: Any) -> Report:
    """Score a file, given by path or as its bytes, or a list of files that complete each other.

    The options are those of `brierly score`, as keywords.
    """
    if isinstance(file, bytes):
        return Report(analyse(file, options))
    given = [file] if isinstance(file, str | os.PathLike) else list(file)
    if not given:
        raise BrierlyError("bad-argument", "The list of files is empty.", "Give at least one.")
    paths = [os.fspath(one) for one in given if not isinstance(one, bytes)]
    files = named_files(paths, lambda path: read_path(Path(path)))
    files |= {f"File {number}": one for number, one in enumerate(given, 1) if isinstance(one, bytes)}
    return Report(analyse(files, options, partial(settings_beside, Path(paths[0])) if paths else resolve_settings))
