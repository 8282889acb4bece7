"""Which ranges have a score that can be set beside the others', and at which levels."""

from dataclasses import replace

import numpy as np

from brierly.base.numerals import percent, probability
from brierly.base.phrases import counted, listing, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.kinds.kind import ForecastSample
from brierly.kinds.ranges.chance import level_patterns
from brierly.kinds.ranges.kind import Ranges
from brierly.model.arrays import Bools, Floats, renumber, tally, totals, unknown
from brierly.model.record import Rows
from brierly.scoring.luck import FEWEST_CLUSTERS

_MAX_SHARE_OF_ONE_QUESTION = 0.5


def at_common_levels(kind: Ranges, rows: Rows, remarks: Remarks) -> tuple[Ranges, Rows, Bools]:
    """Return the kind and the rows at the levels that every forecaster and market gives, and which have a score.

    A wider range costs less than a narrower one of the same skill, so rivals must not be scored at different levels.
    """
    is_given = ~np.isnan(rows.probability)
    is_common = _given_by_all(rows, is_given)
    if not is_common.any():
        text = "The forecasters have no level in common, so they cannot be compared. Each has only their coverage."
        remarks.notice("no-common-level", text)
        return kind, rows, np.zeros(len(rows), np.bool_)
    if (is_given.any(axis=0) & ~is_common).any():
        levels = listing([probability(level) for level in kind.levels[is_common].tolist()])
        remarks.notice("common-levels", f"The interval score uses only the quantiles that everyone gives: {levels}.")
    if not is_common.all():
        kind, rows = Ranges(kind.levels[is_common]), _at_levels(rows, is_common)
    rows = replace(rows, markets={name: _like(rows.probability, prices) for name, prices in rows.markets.items()})
    reasons = {
        "the outcome lay beyond the question’s bounds": np.isinf(rows.outcome),
        "rivals gave other levels on the same question": unknown(rows.probability) | _differ_from_rivals(rows),
        "no range on the question has any width": np.zeros(len(rows), np.bool_)
        if rows.scale is None
        else np.isnan(rows.scale),
    }
    for reason, lacks_a_score in reasons.items():
        if count := int(lacks_a_score.sum()):
            remarks.notice("coverage-only", f"For {counted(count, 'forecast')}, only coverage counts, since {reason}.")
    return kind, rows, ~np.any(list(reasons.values()), axis=0)


def _given_by_all(rows: Rows, is_given: Bools) -> Bools:
    """Return the levels (K,) that each forecaster, and each market with any price, gives on some question."""
    is_common = np.asarray(is_given.any(axis=0))
    if rows.forecaster is not None and not (is_given == is_given[0]).all():
        is_common = np.asarray((totals(rows.forecaster.codes, is_given.astype(np.float64)) > 0).all(axis=0))
    for prices in rows.markets.values():
        if (in_market := ~np.isnan(prices).all(axis=0)).any():
            is_common = is_common & in_market
    return is_common


def _at_levels(rows: Rows, is_kept: Bools) -> Rows:
    """A market's mean loss over time was at all its levels, so where it loses one, its price at the time stands."""
    whole = [name for name, prices in rows.mean_prices.items() if np.isnan(prices[:, ~is_kept]).all()]
    return replace(
        rows,
        probability=rows.probability[:, is_kept],
        markets={name: prices[:, is_kept] for name, prices in rows.markets.items()},
        mean_prices={name: rows.mean_prices[name][:, is_kept] for name in whole},
        mean_losses={name: rows.mean_losses[name] for name in whole},
    )


def _like(quantiles: Floats, prices: Floats) -> Floats:
    """Return the prices at the levels of the forecast beside them, and none where they lack one of those."""
    is_absent = np.isnan(quantiles)
    return np.where(is_absent | (np.isnan(prices) & ~is_absent).any(axis=1, keepdims=True), np.nan, prices)


def _differ_from_rivals(rows: Rows) -> Bools:
    """Return the rows on the questions that several forecasters answered, and not all at the same levels."""
    is_absent = np.isnan(rows.probability)
    if rows.question is None or rows.forecaster is None or rows.forecaster.size < 2 or not is_absent.any():
        return np.zeros(len(rows), np.bool_)
    question, size = rows.question, int(rows.question.max()) + 1
    patterns, people = (
        tally(question[renumber(question, codes)[1]], size)
        for codes in (level_patterns(rows.probability), rows.forecaster.codes)
    )
    return np.asarray(((patterns > 1) & (people > 1)).take(question))


def doubt_the_units(rows: Rows, sample: ForecastSample, remarks: Remarks) -> None:
    """Raise a doubt if one question among ten or more makes over half of the loss by which rivals are compared."""
    has_rivals = bool(rows.markets) or (rows.forecaster is not None and rows.forecaster.size > 1)
    if not has_rivals or rows.question is None or rows.scale is not None:
        return
    question, firsts = renumber(rows.question)
    losses = totals(question, sample.weighted(sample.losses))
    if len(firsts) >= FEWEST_CLUSTERS and losses.max() > _MAX_SHARE_OF_ONE_QUESTION * losses.sum():
        row = int(firsts[losses.argmax()])
        name = quoted(rows.title.at(row)) if rows.title and rows.title.at(row) else f"The one on line {rows.line[row]}"
        share = percent(float(losses.max() / losses.sum()), 0)
        text = (
            f"{name} makes {share} of all the scores, so it decides the result. Do the questions have different units?"
        )
        answer = Answer("Yes, put every question on the same scale", {"mixed_units": True})
        remarks.doubt("mixed-units", text, [answer], "No, they have one unit")
