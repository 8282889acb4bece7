"""Ranges with their outcomes: whether each can be scored, and all of them as rows of one kind of question."""

from dataclasses import replace

import numpy as np

from brierly.base import limits
from brierly.kinds.ranges.kind import Ranges
from brierly.model.arrays import Bools, Floats, Ints, distinct_sorted, tally
from brierly.model.parts import Amounts
from brierly.model.record import Rows
from brierly.notation.amounts import METRES_OR_MILLIONS
from brierly.notation.outcome_words import Said
from brierly.reading.apply.parts import Outcomes, Quantiles
from brierly.reading.apply.ranges.quantiles import NOT_A_NUMBER
from brierly.reading.assemble.relations import UNKNOWN_EVENT, Judged

_OTHER_UNIT = "does not seem to have the unit of its range. Write them all in full, in one unit."


def with_ranges_judged(judged: Judged, quantiles: Quantiles, outcomes: Outcomes) -> Judged:
    """Return `judged` with the rows of ranges judged anew: a number is an outcome for them, and a yes is none."""
    count = len(outcomes.said)
    own = quantiles if len(quantiles.values) == count else quantiles.take(np.arange(count))
    nothing = Amounts(np.full(count, np.nan), np.zeros(count, np.bool_), np.ones(count), np.zeros(count, np.int32))
    amount, has_other_unit = _in_the_unit_of_the_range(outcomes.amounts or nothing, own)
    said = np.where(outcomes.said <= Said.YES, Said.UNREADABLE, outcomes.said)
    said[~np.isnan(amount) & (outcomes.said != Said.UNRESOLVED)] = Said.YES
    said[has_other_unit] = Said.UNREADABLE

    def why_not(row: int) -> str | None:
        if not own.is_range[row]:
            return judged.why_not(row)
        return _OTHER_UNIT if has_other_unit[row] else f"{NOT_A_NUMBER}, or leave it empty until it is known."

    return replace(
        judged,
        said=np.where(own.is_range, said, judged.said),
        event=np.where(own.is_range, UNKNOWN_EVENT, judged.event),
        amount=np.where(own.is_range, amount, np.nan),
        why_not=why_not,
        stands_for=None if judged.stands_for is None else judged.stands_for | own.is_range,
    )


def _in_the_unit_of_the_range(outcomes: Amounts, ranges: Quantiles) -> tuple[Floats, Bools]:
    """Return the outcomes (N,), and mark those with another unit, or that lack the `k` or the `%` of their range."""
    value, factor, unit = outcomes.value, outcomes.factor, outcomes.unit
    if not (outcomes.is_date | ranges.is_date | (factor != ranges.factor) | (unit != ranges.unit)).any():
        return value, np.zeros(len(value), np.bool_)
    is_millions = (factor == METRES_OR_MILLIONS) & (ranges.factor >= 1000)
    value, factor = np.where(is_millions, (value * 1e6).round(6), value), np.where(is_millions, 1e6, factor)
    unit = np.where(is_millions, 0, unit)
    low, high = np.fmin.reduce(ranges.values, axis=1), np.fmax.reduce(ranges.values, axis=1)

    def distance(values: Floats) -> Floats:
        return np.asarray(np.maximum(low - values, values - high))

    is_one_bare = (factor == 1) != (ranges.factor == 1)
    fits_if_rescaled = (distance(value) > 0) & (distance(value * ranges.factor / factor) <= high - low) & (value != 0)
    lacks_millions = (ranges.factor == METRES_OR_MILLIONS) & (factor >= 1000)
    differs = (outcomes.is_date != ranges.is_date) | ((unit > 0) & (ranges.unit > 0) & (unit != ranges.unit))
    return value, (differs | lacks_millions | (is_one_bare & fits_if_rescaled)) & np.isfinite(value) & ~np.isnan(low)


def range_rows(rows: Rows, quantiles: Quantiles, outcome: Floats, has_mixed_units: bool) -> tuple[Ranges, Rows]:
    """Return the kind with every level that is given, and the rows with a column of quantiles for each level."""
    levels, values = _by_level(quantiles)
    is_date = quantiles.is_date if quantiles.is_date.any() else None
    rows = replace(rows, probability=values, outcome=outcome, is_date=is_date, markets={})
    return Ranges(levels), replace(rows, scale=_typical_widths(values, rows.question)) if has_mixed_units else rows


def _by_level(quantiles: Quantiles) -> tuple[Floats, Floats]:
    """Return the levels (K,) that any forecast gives, in rising order, and the values (N, K) at those."""
    is_given, first = ~np.isnan(quantiles.values), quantiles.levels[0]
    if (first[1:] > first[:-1]).all() and (quantiles.levels == first).all() and is_given.any(axis=0).all():
        return first.copy(), quantiles.values
    levels, places = distinct_sorted(quantiles.levels[is_given] if is_given.any() else np.array([0.5]))
    limits.check_density(len(is_given) * len(levels), is_given.size)
    values = np.full((len(is_given), len(levels)), np.nan)
    values[np.nonzero(is_given)[0], places[: is_given.sum()]] = quantiles.values[is_given]
    return levels, values


def _typical_widths(quantiles: Floats, question: Ints | None) -> Floats:
    """Return, for each row, the median width of the widest range in each forecast on its question.

    Where that is 0, it is the widest of them all. It is NaN where no range on the question has any width.
    """
    widths = np.fmax.reduce(quantiles, axis=1) - np.fmin.reduce(quantiles, axis=1)
    question = np.arange(len(widths)) if question is None else question
    in_order = widths[np.lexsort((widths, question))]
    sizes = tally(question)
    starts, known = sizes.cumsum() - sizes, np.maximum(tally(question[~np.isnan(widths)], len(sizes)), 1)
    lower, upper, widest = (in_order.take(starts + at, mode="clip") for at in ((known - 1) // 2, known // 2, known - 1))
    typical = np.where(upper > 0, (lower + upper) / 2, widest)
    return np.where(typical > 0, typical, np.nan).take(question)
