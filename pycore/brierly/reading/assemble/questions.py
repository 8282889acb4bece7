"""Which rows are on the same question."""

import numpy as np

from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, number_floats, renumber
from brierly.model.column import Column
from brierly.model.parts import DAY, Dates
from brierly.reading.assemble.stacking import Stack
from brierly.reading.recipe.types import QuestionRule


def question_numbers(stack: Stack, rule: QuestionRule, remarks: Remarks) -> Ints | None:
    """Return a number for each row's question, or None where nothing says which rows share one."""
    key, entries = stack.questions.key, stack.entries
    dates = [known for known in (stack.questions.resolved, entries.date) if known is not None]
    if entries.forecast is not None:
        return _of_option_rows(key, entries.forecast, stack.events, dates, remarks)
    if rule == "own-answers":
        header = next((one.parts.headers["outcome"] for one in stack.tables if "outcome" in one.parts.headers), None)
        if header is not None:
            text = f"{quoted(header)} differs from forecaster to forecaster on one question"
            remarks.notice("own-answers", f"{text}, so it was read as whether each one’s own answer was right.")
    if key is not None:
        return number_labels(key) if rule == "own-answers" else _split_by_outcome(key, stack.events, dates, remarks)
    if rule == "by-date" and entries.date is not None:
        remarks.notice("question-by-date", "No column names the question, so forecasts of one date were taken as one.")
        is_undated = np.isnan(entries.date.seconds)
        return _apart(day_numbers(entries.date), is_undated, np.arange(len(stack)))
    if (number := stack.questions.number) is not None:
        return np.where(number >= 0, number, np.arange(len(stack)))
    return None


def number_labels(column: Column) -> Ints:
    """Return a number for each row's label. A row with none stands alone."""
    blank = column.blank
    return _apart(column.codes, blank, np.arange(len(blank))) if blank.any() else column.codes


def _of_option_rows(key: Column | None, forecast: Ints, events: Ints, dates: list[Dates], remarks: Remarks) -> Ints:
    """The rows of one forecast are never parted, by a missing title or by dates that differ among them."""
    if key is None:
        return forecast
    numbers, firsts = renumber(forecast)
    dates = [known.take(firsts[numbers]) for known in dates]
    if key.blank.any():
        key = key.filled_from(Column.from_texts(map(str, forecast)), key.blank)
    return _split_by_outcome(key, events, dates, remarks, forecast)


def _split_by_outcome(
    titles: Column, events: Ints, dates: list[Dates], remarks: Remarks, forecasts: Ints | None = None
) -> Ints:
    """One title is one question, unless its outcomes conflict: then each date is one, or else each row or forecast."""
    questions = number_labels(titles)
    conflicting = conflicting_rows(questions, events)
    if not conflicting.any():
        return questions
    count, example = len(renumber(questions[conflicting])[1]), titles.at(int(conflicting.argmax()))
    ways = ["date"] if dates else []
    for known in dates:
        questions = _apart(questions, conflicting, day_numbers(known))
        conflicting = conflicting_rows(questions, events)
    if conflicting.any():
        questions = _apart(questions, conflicting, np.arange(len(questions)) if forecasts is None else forecasts)
        ways.append("row" if forecasts is None else "forecast")
    text = f"{counted(count, 'title')} with conflicting outcomes, such as {quoted(example)}, stood for several"
    remarks.notice("recurring-question", f"{text} questions: one for each {' or '.join(ways)}.")
    return questions


def day_numbers(dates: Dates) -> Ints:
    """Return a number for each row's calendar day. The undated rows share one."""
    return number_floats(np.floor(np.nan_to_num(dates.local_seconds, nan=-1e15) / DAY))[0]


def _apart(questions: Ints, rows: Bools, by: Ints) -> Ints:
    """Return the questions numbered anew, with these rows parted wherever `by` differs."""
    return renumber(questions, np.where(rows, by + 1, 0))[0]


def conflicting_rows(questions: Ints, events: Ints) -> Bools:
    """Return the rows of the questions that have more than one outcome."""
    known = events >= 0
    one_event = np.full(int(questions.max(initial=0)) + 1, -1, events.dtype)
    one_event[questions[known]] = events[known]
    conflicts = np.zeros(len(one_event), np.bool_)
    conflicts[questions[known & (events != one_event.take(questions))]] = True
    return conflicts.take(questions)
