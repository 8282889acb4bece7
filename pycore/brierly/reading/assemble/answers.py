"""Forecasts with what the tables of answers say about their questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from brierly.base.phrases import folded
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, each_once, number_floats, renumber
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.notation.outcome_words import Said
from brierly.reading.apply.arrays import concatenated, looked_up
from brierly.reading.apply.parts import Outcomes, Parts, Questions
from brierly.reading.assemble.keys import Link
from brierly.reading.formats.table import report_rows
from brierly.reading.recipe.types import Join

_CONTRADICTION = "This answer contradicts another to the same question. Keep the one that is right."
_NEVER_BORROWED = ("key", "number", "outcomes", "prices")


@dataclass(frozen=True, eq=False)
class Answered:
    """A table of forecasts after its joins. `has_answer` marks the rows that found one, if any table gave outcomes."""

    parts: Parts
    has_answer: Bools | None


def with_answers(parts: Parts, others: Sequence[tuple[Parts, Link, Join]], remarks: Remarks) -> Answered:
    """Return the forecasts with what the other tables add. Their own values come first, then each table's."""
    questions, headers, has_answer = parts.questions, parts.headers, None
    is_borrowed: set[str] = set()
    for other, link, join in others:
        rows, dissent = _rows_that_answer(other, link)
        theirs = looked_up(replace(other.questions, key=None, number=None), len(other), rows)
        if theirs.outcomes is not None and other.questions.outcomes is not None:
            found = _marking_dissent(theirs.outcomes, other.questions.outcomes, dissent, remarks)
            has_answer = rows >= 0 if has_answer is None else has_answer | (rows >= 0)
            if join.overrules_status:
                questions = _without_stale_statuses(questions, found.said != Said.UNRESOLVED, theirs.marked)
            if questions.outcomes is not None:
                has_answer |= questions.outcomes.said != Said.UNRESOLVED
                found = _merged_outcomes(questions.outcomes, found, remarks)
            questions = replace(questions, outcomes=found)
        questions = _with_facts(questions, theirs, rows >= 0, is_borrowed)
        headers = other.headers | headers
    return Answered(replace(parts, questions=questions, headers=headers), has_answer)


def with_current_prices(parts: Parts, is_open: Bools, markets: Parts, link: Link) -> Parts:
    """Return the forecasts with the prices in a list of markets beside those that are open and have none.

    The list may have been fetched long after a forecast was made, so its prices are never scored.
    """
    prices = dict(parts.questions.prices)
    for name, current in markets.questions.prices.items():
        met = np.append(current, np.nan)[link.for_each_forecast(link.first_rows(~np.isnan(current)))]
        own = prices.get(name, np.full(len(parts), np.nan))
        is_wanted = is_open & ~np.isnan(met)
        if is_wanted.any() and own.ndim == 1 and parts.entries.options is None:
            prices[name] = np.where(is_wanted & np.isnan(own), met, own)
    return replace(parts, questions=replace(parts.questions, prices=prices))


def _without_stale_statuses(own: Questions, is_answered: Bools, their_marks: Ints | None) -> Questions:
    """A question that is marked as open takes its status from its answer, and any outcome beside that mark goes."""
    if own.marked is None:
        return own
    is_stale = is_answered & (own.marked == Status.UNRESOLVED)
    marked = np.where(is_stale, Status.SCORED if their_marks is None else their_marks, own.marked)
    outcomes = own.outcomes and replace(own.outcomes, said=np.where(is_stale, Said.UNRESOLVED, own.outcomes.said))
    return replace(own, marked=marked, outcomes=outcomes)


def _answer_numbers(outcomes: Outcomes) -> Ints:
    """Return a number for each row that is equal where the answers are the same, and −1 where there is none yet."""
    if outcomes.amounts is not None and not np.isnan(outcomes.amounts.value[outcomes.said == Said.UNREADABLE]).any():
        codes = number_floats(outcomes.amounts.value)[0]
    else:
        codes = Column.from_texts(map(folded, outcomes.label.texts), outcomes.label.codes).codes
    numbers = np.where(outcomes.said == Said.UNREADABLE, len(Said) + codes, outcomes.said)
    return np.where(outcomes.said == Said.UNRESOLVED, -1, numbers)


def _rows_that_answer(other: Parts, link: Link) -> tuple[Ints, Ints]:
    """Return, for each forecast, the other table's row on its question, and a row that contradicts that one, or −1."""
    is_sound, dissent = other.entries.is_sound, np.full(len(link.other.values), -1)
    if other.questions.outcomes is None:
        return link.for_each_forecast(link.first_rows(is_sound)), link.for_each_forecast(dissent)
    answers = _answer_numbers(other.questions.outcomes)
    is_decided = is_sound & (answers >= 0)
    rows = link.first_rows(is_sound, is_decided)
    dissent = link.first_rows(is_decided & (answers != answers[rows[link.other.codes]]))
    return link.for_each_forecast(rows), link.for_each_forecast(dissent)


def _marking_dissent(found: Outcomes, whole: Outcomes, dissent: Ints, remarks: Remarks) -> Outcomes:
    if not (dissent >= 0).any():
        return found
    report_once_a_line(each_once(dissent[dissent >= 0]), whole, lambda _row: _CONTRADICTION, remarks)
    return replace(found, is_refused=found.is_refused | (dissent >= 0))


def _merged_outcomes(earlier: Outcomes, later: Outcomes, remarks: Remarks) -> Outcomes:
    """The later answers fill the gaps that the earlier ones left, and may not contradict them."""
    count = len(earlier.said)
    both = concatenated([earlier, later], [count, count])
    before, now = _answer_numbers(both).reshape(2, count)
    conflicts = (before >= 0) & (now >= 0) & (before != now)
    report_once_a_line(np.flatnonzero(conflicts & ~later.is_refused), later, lambda _row: _CONTRADICTION, remarks)
    merged = both.take(np.arange(count) + count * (before < 0))
    header = earlier.header if earlier.header == later.header else ""
    return replace(merged, is_refused=earlier.is_refused | later.is_refused | conflicts, header=header)


def _with_facts(own: Questions, theirs: Questions, is_found: Bools, is_borrowed: set[str]) -> Questions:
    """`is_borrowed` names the facts that came from an earlier table, which a later one may complete."""
    count, facts = len(is_found), {}
    for name in (one.name for one in fields(own) if one.name not in _NEVER_BORROWED):
        if getattr(theirs, name) is None:
            continue
        if getattr(own, name) is None:
            facts[name] = getattr(theirs, name)
            is_borrowed.add(name)
        elif name in is_borrowed:
            pair = [Questions(**{name: getattr(one, name)}) for one in (own, theirs)]
            facts[name] = getattr(concatenated(pair, [count, count]).take(np.arange(count) + count * is_found), name)
    prices = dict(own.prices)
    for market, price in theirs.prices.items():
        earlier = prices.get(market)
        if earlier is not None and earlier.shape == price.shape:
            prices[market] = np.where(np.isnan(earlier), price, earlier)
        else:
            prices[market] = price
    return replace(own, **facts, prices=prices)


def report_once_a_line(rows: Ints, outcomes: Outcomes, why: Callable[[int], str], remarks: Remarks) -> None:
    """Give a bad outcome one problem, in the file that holds it, however many forecasts it costs."""
    if len(rows) > 1:
        files = np.zeros(len(rows), np.intp) if outcomes.file is None else outcomes.file.codes[rows]
        places = renumber(files, outcomes.line[rows])[0]
        rows = rows[renumber(places, outcomes.label.codes[rows])[1]]
    report_rows(rows, outcomes.line, outcomes.file, why, remarks)
