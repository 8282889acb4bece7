"""Whether each row of a table of forecasts is scored, open, void or invalid, and with what outcome."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Parallel, Status
from brierly.notation.outcome_words import Said
from brierly.reading.apply.cells import WEIGHT_REMEDY
from brierly.reading.apply.layout.decimal_commas import DECIMAL_COMMA_REMEDY
from brierly.reading.apply.parts import Outcomes, Parts
from brierly.reading.assemble.answers import report_once_a_line
from brierly.reading.assemble.relations import UNKNOWN_EVENT, Judged, as_stated, judge, one_by_one, unusable_picks
from brierly.reading.formats.table import report_rows
from brierly.reading.recipe.types import TableRecipe

# Both are looked up by a `Said`.
_STATUS_OF = np.array([Status.SCORED, Status.SCORED, Status.UNRESOLVED, Status.VOID, Status.INVALID], np.int8)
_OUTCOME_OF = np.array([0, 1, np.nan, np.nan, np.nan])


@dataclass(frozen=True, eq=False, kw_only=True)
class Resolutions(Parallel):
    """For each row, its `Status` and its outcome (1, 0 or NaN). The other fields are those of `Judged`."""

    status: Ints
    outcome: Floats
    event: Ints
    event_name: Column | None = None
    winner: Ints | None = None
    amount: Floats | None = None


def resolve(parts: Parts, recipe: TableRecipe, logs_updates: bool, remarks: Remarks) -> Resolutions:
    """Return how each row resolved. With `logs_updates`, each row changes one option and is judged on its own."""
    if (outcomes := parts.questions.outcomes) is None:
        judged = as_stated(np.full(len(parts), Said.UNRESOLVED, np.int8))
    else:
        judged = (
            one_by_one(outcomes.said, parts.entries.option) if logs_updates else judge(parts, outcomes, recipe, remarks)
        )
        if parts.forecasts is not None and (quantiles := parts.forecasts.quantiles) is not None:
            from brierly.reading.assemble.ranges import with_ranges_judged  # Not needed without ranges.

            judged = with_ranges_judged(judged, quantiles, outcomes)
        judged = _under_statuses(judged, parts, remarks)
        judged = _with_problems(judged, parts, outcomes, recipe, remarks)
    status = _STATUS_OF.take(judged.said)
    status[~parts.entries.is_sound] = Status.INVALID
    status[_bad_picks_and_sides(parts, recipe, status, remarks)] = Status.INVALID
    status[_bad_weights(parts, status, remarks)] = Status.INVALID
    return Resolutions(
        status=status,
        outcome=_OUTCOME_OF.take(judged.said),
        event=judged.event,
        event_name=judged.event_name,
        winner=judged.winner,
        amount=None if judged.amount is None else np.where(judged.said == Said.YES, judged.amount, np.nan),
    )


def _under_statuses(judged: Judged, parts: Parts, remarks: Remarks) -> Judged:
    """A sheet that marks open questions in a column of its own often has 0 or FALSE as their outcome."""
    if (statuses := parts.questions.marked) is None:
        return judged
    is_marked = statuses != Status.SCORED
    if (overruled := is_marked & (judged.said <= Said.YES)).any():
        text = f"{quoted(parts.headers['status'])} marks a question as open or void, so its outcome was not scored"
        remarks.notice("marked-open", f"{text}, on {on_lines(parts.entries.line[overruled])}.")
    is_marked &= judged.said != Said.VOID
    said = np.where(is_marked, np.where(statuses == Status.VOID, Said.VOID, Said.UNRESOLVED), judged.said)
    return replace(judged, said=said, event=np.where(is_marked, UNKNOWN_EVENT, judged.event))


def _with_problems(judged: Judged, parts: Parts, outcomes: Outcomes, recipe: TableRecipe, remarks: Remarks) -> Judged:
    """Report each outcome that means nothing, and make unreadable those that were refused before."""
    is_new = (judged.said == Said.UNREADABLE) & ~outcomes.is_refused & parts.entries.is_sound
    if judged.stands_for is not None:
        is_new &= judged.stands_for
    place = f" in {quoted(outcomes.header)}" if outcomes.header else ""

    def why(row: int) -> str:
        cell = outcomes.label.at(row)
        is_a_split_number = recipe.layout.separator == "comma" and cell.isdigit() and _is_zero(parts, row)
        remedy = f"It looks like a decimal comma. {DECIMAL_COMMA_REMEDY}" if is_a_split_number else outcomes.remedy
        return f"The outcome {quoted(cell)}{place} {judged.why_not(row) or f'is not yes or no. {remedy}'}"

    report_once_a_line(np.flatnonzero(is_new), outcomes, why, remarks)
    if not outcomes.is_refused.any():
        return judged
    said = np.where(outcomes.is_refused, Said.UNREADABLE, judged.said)
    return replace(judged, said=said, event=np.where(outcomes.is_refused, UNKNOWN_EVENT, judged.event))


def _is_zero(parts: Parts, row: int) -> bool:
    return parts.forecasts is not None and not parts.forecasts.probability[row].any()


def _bad_picks_and_sides(parts: Parts, recipe: TableRecipe, status: Ints, remarks: Remarks) -> Bools:
    entries, is_bad = parts.entries, np.zeros(len(parts), np.bool_)
    if parts.forecasts is None or recipe.options is not None:
        return is_bad
    if (picks := entries.pick) is not None:
        has_probability = ~np.isnan(parts.forecasts.probability[: len(parts)])
        is_bad = unusable_picks(picks, recipe.outcomes.yes_no_picks) & has_probability
        place = f" in {quoted(parts.headers['pick'])}" if recipe.layout.header else ""
        remedy = "does not say what the probability is for. Write it as the outcomes are written."
        _report(parts, is_bad, lambda row: f"The pick {quoted(picks.at(row))}{place} {remedy}", remarks)
    elif entries.side is not None:
        is_bad = (entries.side < 0) & (status == Status.SCORED)
        text = f"{quoted(parts.headers['side'])} does not say which side was taken. Write yes or no, as in BUY_NO."
        _report(parts, is_bad, lambda _row: text, remarks)
    return is_bad


def _bad_weights(parts: Parts, status: Ints, remarks: Remarks) -> Bools:
    """Return the rows whose weight was refused, or is empty though the row would be scored."""
    if (weights := parts.questions.weight) is None:
        return np.zeros(len(parts), np.bool_)
    is_lacking = np.isnan(weights) & (status == Status.SCORED)
    text = f"The weight “” in {quoted(parts.headers['weight'])} {WEIGHT_REMEDY}"
    _report(parts, is_lacking, lambda _row: text, remarks)
    return np.asarray(is_lacking | (weights < 0))


def _report(parts: Parts, is_bad: Bools, why: Callable[[int], str], remarks: Remarks) -> None:
    entries = parts.entries
    report_rows(np.flatnonzero(is_bad & entries.is_sound), entries.line, entries.file, why, remarks)
