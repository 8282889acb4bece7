"""A slice is the score of one period, or of one tag."""

from collections.abc import Callable
from typing import cast

import numpy as np

from brierly.analysis.scores import Scores
from brierly.analysis.selection.filters import tags_of
from brierly.model.arrays import Ints, distinct_sorted, rows_by_group
from brierly.model.column import Column
from brierly.model.parts import DAY, Dates
from brierly.model.shapes import Slice

# Such a function returns the slice that has this name and these rows.
SliceMaker = Callable[[str, Ints], Slice]
_MOST_PERIODS = 16
_MOST_GROUPS = 200
_MONTHS_IN_A_PERIOD = (1, 3, 12, 120, 1200, 120_000)


def by_period(slice_of: SliceMaker, dates: Dates | None) -> list[Slice]:
    """Return the slices by the finest of day, month, quarter, year and decade that makes a short table."""
    if dates is None or not len(dated := np.flatnonzero(~np.isnan(dates.seconds))):
        return []
    days, day_of_row = distinct_sorted(np.floor(dates.local_seconds[dated] / DAY))
    calendar = days.astype(np.int64).astype("datetime64[D]")
    period, names = np.arange(len(days)), [str(day) for day in calendar[:_MOST_PERIODS]]
    months = calendar.astype("datetime64[M]").astype(np.int64) + 1970 * 12
    for length in _MONTHS_IN_A_PERIOD:
        # A handful of forecasts to a day says nothing; it takes a fuller record to be worth such short periods.
        if len(names) == period.max() + 1 and len(names) <= min(_MOST_PERIODS, max(1, len(dated) // 5)):
            break
        starts, period = distinct_sorted((months // length * length).astype(np.float64))  # type: ignore[assignment]
        names = [_period_name(int(start), length) for start in starts[:_MOST_PERIODS]]
    groups = rows_by_group(period.take(day_of_row), len(names))
    return [slice_of(name, dated[rows]) for name, rows in zip(names, groups, strict=True)]


def by_group(slice_of: SliceMaker, group: Column | None, tag_marks: str) -> list[Slice]:
    if group is None or group.blank.all():
        return []
    tags = tags_of(group, tag_marks)
    largest = sorted(tags, key=lambda tag: (-int(group.counts[tags[tag]].sum()), tag))[:_MOST_GROUPS]
    rows = rows_by_group(group.codes, group.size)
    return [slice_of(tag, np.concatenate([rows[code] for code in tags[tag]])) for tag in largest]


def _period_name(month: int, length: int) -> str:
    year, month = divmod(month, 12)
    if length < 12:
        return f"{year}-{month + 1:02}" if length == 1 else f"{year} Q{month // 3 + 1}"
    return str(year) if length == 12 else f"{year}–{year + length // 12 - 1}"


def scored_slice(scores: Scores, name: str, rows: Ints) -> Slice:
    """Return the score of these rows under this name, with the kind's own figures and the markets."""
    part = scores.take(rows)
    score = {"name": name, "n": len(part.sample), "brier": part.sample.mean_loss}
    return cast(Slice, {**score, **part.diagnostics.slice_figures(), "markets": part.markets})
