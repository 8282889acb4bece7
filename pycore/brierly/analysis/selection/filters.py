"""Narrowing a record by date, tag or shared questions."""

import re
from dataclasses import replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, renumber, tally
from brierly.model.column import Column
from brierly.model.parts import DAY, Dates, Status
from brierly.model.record import Reading, Rows
from brierly.notation.dates import parse_date

UNTAGGED = "(untagged)"


def within_dates(forecasts: Rows, option: str, text: str | None, reading: Reading) -> Bools:
    """Mark the rows on or before `as_of`, or on or after `since`, each by its own calendar. Rows with no date stay."""
    if not text:
        return np.ones(len(forecasts), np.bool_)
    moment, is_whole_day = _clear_date(text, f"The {'first' if option == 'since' else 'last'} date to score")
    if forecasts.date is None:
        cause = "A range of dates needs the date of each forecast, and no column holds it."
        raise BrierlyError("no-date", cause, "Add such a column.", choices=reading.which_column("date"))
    seconds = forecasts.date.local_seconds if is_whole_day else forecasts.date.seconds
    if option == "since":
        return ~(seconds < moment)
    return ~(seconds >= moment + DAY) if is_whole_day else ~(seconds > moment)


def point_out_undated(forecasts: Rows, remarks: Remarks) -> None:
    """Add a notice if some of these forecasts, which have passed a filter by date, have no date."""
    if forecasts.date and (undated := int(np.isnan(forecasts.date.seconds).sum())):
        remarks.notice(
            "undated", f"The dates that you chose do not remove {counted(undated, 'forecast')} with no date."
        )


def with_resolution_date(forecasts: Rows, text: str | None) -> Rows:
    """Return the rows with this date of resolution wherever they have an outcome and no such date."""
    if not text:
        return forecasts
    moment, is_whole_day = _clear_date(text, "The day on which the questions resolved")
    known = forecasts.resolved or Dates(np.full(len(forecasts), np.nan), np.zeros(len(forecasts), np.bool_))
    lacks_one = np.isnan(known.seconds) & (forecasts.status != Status.UNRESOLVED)
    dates = Dates(np.where(lacks_one, moment, known.seconds), np.where(lacks_one, is_whole_day, known.whole_day))
    return replace(forecasts, resolved=dates)


def _clear_date(text: str, subject: str) -> tuple[float, bool]:
    """Return a date that the user gave in seconds, and whether it has no time of day."""
    parsed = parse_date(text.strip())
    moments = {seconds for seconds in parsed[:2] if not np.isnan(seconds)} if parsed else set()
    if parsed is None or len(moments) != 1:
        raise BrierlyError("bad-date", f"{subject}, {quoted(text)}, is not a clear date.", "Write it like 2026-03-01.")
    return moments.pop(), parsed[2]


def tags_of(group: Column, marks: str) -> dict[str, list[int]]:
    """Each tag, with the numbers of the cell values that hold it. Any of the `marks` parts one tag from the next.

    Letter case is ignored. A tag is spelled as most rows spell it, and a tie goes to the first in sorted order.
    """
    between = re.compile(f"[{re.escape(marks)}]")
    holders: dict[str, dict[int, None]] = {}
    spellings: dict[str, dict[str, int]] = {}
    for code, (text, count) in enumerate(zip(group.texts, group.counts.tolist(), strict=True)):
        for tag in list(filter(None, map(str.strip, between.split(text)))) or [UNTAGGED]:
            holders.setdefault(tag.casefold(), {})[code] = None
            uses = spellings.setdefault(tag.casefold(), {})
            uses[tag] = uses.get(tag, 0) + count
    return {max(sorted(uses), key=uses.__getitem__): list(holders[key]) for key, uses in spellings.items()}


def with_tag(group: Column, marks: str, tag: str) -> Bools:
    holders = next((codes for name, codes in tags_of(group, marks).items() if name.casefold() == tag.casefold()), [])
    return np.isin(np.arange(group.size), holders).take(group.codes)


def on_shared_questions(forecasts: Rows, scorable: Bools, reading: Reading) -> Bools:
    """Rows on the questions for which every forecaster has a forecast that can be scored."""
    if forecasts.forecaster is None:
        return np.ones(len(forecasts), np.bool_)
    if forecasts.question is None:
        cause = "Shared questions cannot be found, since no column names the question."
        raise BrierlyError("no-question", cause, "Add such a column.", choices=reading.which_column("question"))
    person, question = forecasts.forecaster.codes[scorable], forecasts.question[scorable]
    people = tally(question[renumber(person, question)[1]], int(forecasts.question.max(initial=0)) + 1)
    shared = people == np.count_nonzero(tally(person))
    if not shared.any():
        cause = "No resolved question was answered by every forecaster."
        raise BrierlyError("nothing-shared", cause, "Score all questions, and use the ranking adjusted for difficulty.")
    return np.asarray(shared[forecasts.question])
