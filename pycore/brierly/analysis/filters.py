"""Narrowing a record by date, tag or shared questions."""

import re

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, flag, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, renumber, tally
from brierly.model.column import Column
from brierly.model.record import DAY, Forecasts
from brierly.notation.dates import parse_date


def within_dates(forecasts: Forecasts, option: str, text: str | None, remarks: Remarks) -> Bools:
    """Rows on or before `as_of`, or on or after `since`. Rows with no date stay."""
    if not text:
        return np.ones(len(forecasts), np.bool_)
    parsed = parse_date(text.strip())
    moments = {seconds for seconds in parsed[:2] if not np.isnan(seconds)} if parsed else set()
    if parsed is None or len(moments) != 1:
        raise BrierlyError(
            "bad-date", f"{quoted(text)} for {flag(option)} is not a clear date.", "Write it like 2026-03-01."
        )
    if forecasts.date is None:
        cause = f"{flag(option)} needs the date of each forecast, and no column holds it."
        raise BrierlyError("no-date", cause, "Name the date column with --date.")
    seconds, moment = forecasts.date.seconds, moments.pop()
    if undated := int(np.isnan(seconds).sum()):
        remarks.notice(
            "undated", f"{counted(undated, 'forecast')} with no date stayed in, whatever the date asked for."
        )
    if option == "since":
        return ~(seconds < moment)
    return ~(seconds >= moment + DAY) if parsed[2] else ~(seconds > moment)


def tags_of(group: Column) -> dict[str, list[int]]:
    """Each tag, with the numbers of the cell values that hold it."""
    tags: dict[str, list[int]] = {}
    for code, text in enumerate(group.texts):
        for tag in dict.fromkeys(filter(None, map(str.strip, re.split(r"[;,|]", text)))):
            tags.setdefault(tag, []).append(code)
    return tags


def with_values(column: Column, codes: list[int]) -> Bools:
    wanted = np.zeros(column.size, np.bool_)
    wanted[codes] = True
    return wanted.take(column.codes)


def on_shared_questions(forecasts: Forecasts, scorable: Bools) -> Bools:
    """Rows on the questions for which every forecaster has a forecast that can be scored."""
    if forecasts.forecaster is None:
        return np.ones(len(forecasts), np.bool_)
    if forecasts.question is None:
        cause = "Shared questions cannot be found, since no column names the question."
        raise BrierlyError("no-question", cause, "Name the question column with --question.")
    person, question = forecasts.forecaster.codes[scorable], forecasts.question[scorable]
    answers = tally(question[renumber(person, question)[1]], int(forecasts.question.max(initial=0)) + 1)
    shared = answers == np.count_nonzero(tally(person))
    if not shared.any():
        cause = "No resolved question was answered by every forecaster."
        raise BrierlyError("nothing-shared", cause, "Score all questions, and use the ranking adjusted for difficulty.")
    return np.asarray(shared[forecasts.question])
