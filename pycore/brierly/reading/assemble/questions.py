"""Which forecasts are on the same question."""

import numpy as np

from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, number_floats, renumber, tally
from brierly.model.column import Column
from brierly.model.parts import DAY, Dates
from brierly.reading.thresholds import A_FEW


def number_labels(column: Column) -> Ints:
    """A number for each label. A row with none stands alone."""
    blank = column.blank
    return _apart(column.codes, blank, np.arange(len(blank))) if blank.any() else column.codes


def are_own_answers(titles: Column, forecasters: Column, events: Ints, says_so: bool) -> bool:
    """Whether each outcome says if one forecaster's own answer was right, so that one question may have both."""
    questions = number_labels(titles)
    series = renumber(questions, forecasters.codes)[0]
    conflicting = _conflicting(questions, events)
    if not conflicting.any() or _conflicting(series, events).any():
        return False
    return says_so or (conflicting.mean() >= A_FEW and len(renumber(questions[conflicting])[1]) > 1)


def number_questions(
    titles: Column, events: Ints, dates: list[Dates], remarks: Remarks, forecasts: Ints | None = None
) -> Ints:
    """One title is one question, unless its outcomes conflict: then each date is one, or else each row.

    `forecasts` ties rows that are never parted.
    """
    questions = number_labels(titles)
    conflicting = _conflicting(questions, events)
    if not conflicting.any():
        return questions
    count, example = len(renumber(questions[conflicting])[1]), titles.at(int(conflicting.argmax()))
    ways = ["date"] if dates else []
    for known in dates:
        by_day = _apart(questions, conflicting, _day_numbers(known))
        questions, conflicting = by_day, _conflicting(by_day, events)
    if conflicting.any():
        questions = _apart(questions, conflicting, np.arange(len(questions)) if forecasts is None else forecasts)
        ways.append("row" if forecasts is None else "forecast")
    text = (
        f"{counted(count, 'title')} with conflicting outcomes, such as {quoted(example)}, stood for several questions"
    )
    remarks.notice("recurring-question", f"{text}: one for each {' or '.join(ways)}.")
    return questions


def questions_by_date(dates: Dates, forecasters: Column, events: Ints, remarks: Remarks) -> Ints | None:
    """With no question column, a date is the question where everyone forecast once on it and saw one outcome."""
    days = _day_numbers(dates)
    once_each = len(renumber(days, forecasters.codes)[1]) == len(days)
    if np.isnan(dates.seconds).any() or not once_each or tally(days).max() < 2 or _conflicting(days, events).any():
        return None
    remarks.notice("question-by-date", "No column names the question, so forecasts of one date were taken as one.")
    return days


def _day_numbers(dates: Dates) -> Ints:
    return number_floats(np.floor(np.nan_to_num(dates.seconds, nan=-1e15) / DAY))[0]


def _apart(questions: Ints, rows: Bools, by: Ints) -> Ints:
    return renumber(questions, np.where(rows, by + 1, 0))[0]


def _conflicting(questions: Ints, events: Ints) -> Bools:
    """The rows of questions that have more than one outcome."""
    known = events >= 0
    one_event = np.full(int(questions.max(initial=0)) + 1, -1, events.dtype)
    one_event[questions[known]] = events[known]
    conflicts = np.zeros(len(one_event), np.bool_)
    conflicts[questions[known & (events != one_event.take(questions))]] = True
    return conflicts.take(questions)
