"""Scoring from Python."""

import os
import warnings
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

from brierly.analysis.report import Analysis
from brierly.base import limits
from brierly.base.arguments import arguments_of, check_all
from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, quoted
from brierly.model.options import ReadOptions, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import ReportJson, Skill
from brierly.predictions.encoding import decode
from brierly.predictions.recognition import is_predictions
from brierly.predictions.settings import FILE_NAME, Settings, resolve_settings, settings_from_file
from brierly.reading.reader import read, read_source
from brierly.reading.sequences import source_from_sequences
from brierly.views.formats import Format, render

SCORE_OPTIONS = arguments_of(ReadOptions) + arguments_of(SelectOptions)


class Report:
    """The result of `score` or `score_file`. The headline figures are attributes, and `to_dict` has them all."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        if count := analysis.selection.remarks.problem_count:
            first = analysis.selection.remarks.problems[0]
            message = (
                f"{counted(count, 'invalid cell')} left out. The first, on line {first['line']}: {first['message']}"
            )
            warnings.warn(message, stacklevel=3)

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
    source = source_from_sequences(probabilities, outcomes, markets, weights)
    return Report(Analysis(read_source(source, ReadOptions()), SelectOptions()))


def score_file(file: str | os.PathLike[str] | bytes, **options: Any) -> Report:
    """Score a file, given by path or as its bytes. The options are those of `brierly score`, as keywords."""
    if isinstance(file, bytes):
        return Report(analyse(file, options))
    return Report(analyse(read_path(Path(file)), options, Path(file)))


def analyse(data: bytes, options: Mapping[str, Any], path: Path | None = None) -> Analysis:
    """A PREDICTIONS.md file at `path` is scored under the settings beside it, where the options are silent."""
    if not is_predictions(data):
        reading, selecting = split_options(options)
        return Analysis(read(data, reading), selecting)
    settings = settings_beside(path) if path else resolve_settings()
    reading, selecting = split_options(settings.score_options | {k: v for k, v in options.items() if v is not None})
    return Analysis(read_predictions(data, reading, settings), selecting, settings.ranking)


def read_predictions(data: bytes, options: ReadOptions, settings: Settings) -> Record:
    from brierly.predictions.check import check_text  # Not needed for the first score of anything else.

    return check_text(decode(data)[0], settings, date.today()).record(options)


def settings_beside(file: Path) -> Settings:
    path = file.parent / FILE_NAME
    return (
        settings_from_file(read_path(path, limits.PREDICTIONS_BYTES), str(path))
        if path.exists()
        else resolve_settings()
    )


def split_options(options: Mapping[str, Any]) -> tuple[ReadOptions, SelectOptions]:
    checked = check_all(SCORE_OPTIONS, options)
    reading = {
        argument.name: checked.pop(argument.name) for argument in arguments_of(ReadOptions) if argument.name in checked
    }
    return ReadOptions(**reading), SelectOptions(**checked)


def read_path(path: Path, limit: int = limits.NATIVE_BYTES) -> bytes:
    try:
        limits.check_size(path.stat().st_size, limit, quoted(path, 200))
        with path.open("rb") as file:
            return read_stream(file, limit)
    except OSError as error:
        cause = f"{quoted(path, 200)} cannot be opened: {error.strerror}."
        raise BrierlyError("unreadable-file", cause, "Check the name and its permissions.") from None


def read_stream(stream: BinaryIO, limit: int = limits.NATIVE_BYTES) -> bytes:
    """Stops at the limit, so that an endless pipe is refused."""
    chunks, size = [], 0
    while chunk := stream.read(1 << 25):
        chunks.append(chunk)
        size += len(chunk)
        limits.check_size(size, limit)
    return b"".join(chunks)
