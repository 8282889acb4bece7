"""What is said where the forecasts cannot be set against the market by time left, since a date is missing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from brierly.analysis.report import Analysis
from brierly.model.parts import Dates
from brierly.model.record import PREDICTIONS_FORM

_MOST_PICKERS = 3
_NEEDS = "To compare early and late forecasts with the market, Brierly needs"


@dataclass(frozen=True)
class SpareColumns:
    """These columns have no role in any of these `files`, of which there are none where the input is one table."""

    files: list[str]
    names: tuple[str, ...]


@dataclass(frozen=True)
class MissingDate:
    role: Literal["date", "resolution_date"]
    sentence: str
    spare: list[SpareColumns]

    @property
    def with_flags(self) -> str:
        if self.role == "date":
            return f"{self.sentence} Name its column with --date COL."
        return f"{self.sentence} Name its column with --resolution-date COL, or give one day with --resolved-on DATE."


def missing_date(analysis: Analysis) -> MissingDate | None:
    """Return the date to ask for, where forecasts beside a market repeat or were made on several days."""
    scored = analysis.scored
    if not analysis.scores.main_markets or not analysis.has_depth:
        return None
    if analysis.record.reading.form == PREDICTIONS_FORM:
        return None
    if not _has_any(scored.date):
        if len(analysis.by_question.last) == len(scored):
            return None
        also = "" if _has_any(scored.resolved) else ", and then the date on which each question resolved"
        return MissingDate("date", f"{_NEEDS} the date of each forecast{also}.", _spare(analysis, ("forecasts",)))
    if _has_any(scored.resolved) or not analysis.timeline.by_date:
        return None
    sentence = f"{_NEEDS} the date on which each question resolved."
    return MissingDate("resolution_date", sentence, _spare(analysis, ("forecasts", "answers")))


def _has_any(dates: Dates | None) -> bool:
    return dates is not None and not np.isnan(dates.seconds).all()


def _spare(analysis: Analysis, contents: tuple[str, ...]) -> list[SpareColumns]:
    """Return the unused columns of the files with these contents. Files that are alike are chosen for together."""
    reading = analysis.record.reading
    if not reading.files:
        return [SpareColumns([], tuple(reading.unused))] if reading.unused else []
    alike: dict[tuple[str, ...], list[str]] = {}
    for file in reading.files:
        if file.holds in contents and file.unused and not reading.has_fixed_files:
            alike.setdefault(tuple(file.unused), []).append(file.name)
    return [SpareColumns(files, names) for names, files in alike.items()][:_MOST_PICKERS]
