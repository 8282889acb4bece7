"""What must be asked about a table of ranges, and about amounts that are no probabilities."""

from collections.abc import Collection
from itertools import combinations

import numpy as np

from brierly.base.errors import which_column
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer, OptionValue
from brierly.model.roles import NO_COLUMN
from brierly.reading.apply.copies import numbered_by
from brierly.reading.detect.ranges.columns import named_range_columns
from brierly.reading.detect.ranges.contents import holds_amounts, sampled_amounts, share_in_order
from brierly.reading.detect.ranges.quantile_rows import WORDS_FOR_A_HORIZON, date_of_writing
from brierly.reading.detect.roles.rules import Candidate, headers_of, is_an_amount
from brierly.reading.doubts.case import Case
from brierly.reading.refusals import UnsettledColumns
from brierly.reading.vocabulary.header_words import CHANCE, CONFIDENCE

_USUAL_LEVELS = (90, 80, 95, 50, 99)
_MAX_COLUMNS_TO_PAIR = 8
_MIN_SHARE_IN_ORDER, _MIN_SHARE_INSIDE = 0.9, 0.25
_MIN_SHARE_OF_PROBABILITIES = 0.9
_MAX_SHARE_OF_ONES_AND_ZEROS = 0.75
# A guess at an amount is this near to it, as a share of its size, in the median row. A percent is so only by chance.
_MAX_ERROR_OF_A_GUESS = 0.3
_MAX_SHARE_OF_DISTINCT_TARGETS = 0.5
_MAX_VALUES_TO_OFFER = 6


def question_about_ranges(case: Case) -> UnsettledColumns | None:
    """Return the refusal that asks for what a table of ranges lacks, or None where it can be read."""
    amounts = [one for one in case.spare if holds_amounts(one) and not one.content.is_row_numbers]
    for role, other in (("low", "high"), ("high", "low")):
        if len(case.holders(role)) < len(case.holders(other)):
            choices = [which_column(role, headers_of(amounts))] if amounts else []
            cause = f"Each range needs a column for its {role} end."
            return UnsettledColumns("half-a-range", cause, "Choose one for each end.", choices=choices)
    found = named_range_columns(case.table, case.roles)
    if sum(one.role == "low" for one in found) < len(case.holders("low")):
        cause = f"The headers do not show which high end belongs to each of {names(headers_of(case.holders('low')))}."
        return UnsettledColumns("half-a-range", cause, "Head them like low_80 and high_80, or choose one pair.")
    has_levels = any(one.content.filled for one in case.holders("level"))
    if unlevelled := [one for one in found if one.role == "quantile" and one.level is None and not has_levels]:
        cause = f"Nothing says which quantile {quoted(case.table.names[unlevelled[0].index])} holds."
        choices = [which_column("level", headers_of(amounts))] if amounts and len(found) == 1 else []
        return UnsettledColumns("no-level", cause, "Head it like q10, or give a column of levels.", choices=choices)
    if case.roles.open_choices:
        return UnsettledColumns(
            "ambiguous", "The input can be read in more than one way.", choices=case.roles.open_choices
        )
    amounts = [one for one in amounts if not one.content.is_dates and _is_near_the_ranges(case, one)]
    if not case.holders("outcome") and case.is_guess("outcome") and amounts and case.is_guessed:
        not_yet = Answer("List them as still open", {"outcome": NO_COLUMN})
        choices = [which_column("outcome", headers_of(amounts))]
        return UnsettledColumns(
            "no-outcome", "No column is headed as what happened.", choices=choices, answers=[not_yet]
        )
    if (
        not has_levels
        and case.options.range_level is None
        and any(one.role == "low" and one.level is None for one in found)
    ):
        answers = [Answer(f"{level}% sure", {"range_level": f"{level}%"}) for level in _USUAL_LEVELS]
        cause = "How sure were you that each number would fall inside its range?"
        return UnsettledColumns(
            "no-level", cause, "The input does not say, and the score depends on it.", answers=answers
        )
    return None


def _is_near_the_ranges(case: Case, column: Candidate) -> bool:
    """Return whether some of its amounts lie within a range's width of their range, as an outcome's would."""
    bounds = [sampled_amounts(case.table, one.index) for one in named_range_columns(case.table, case.roles)]
    if len(bounds) < 2:
        return not column.has_word("horizon", "location", "id")
    lowest, highest, amounts = np.fmin.reduce(bounds), np.fmax.reduce(bounds), sampled_amounts(case.table, column.index)
    return bool((np.abs(amounts - (lowest + highest) / 2) <= 1.5 * (highest - lowest)).mean() >= _MIN_SHARE_INSIDE)


def question_about_the_target_date(case: Case, key: Collection[str]) -> UnsettledColumns | None:
    """Return a refusal if forecasts for a later day met the outcomes of the day on which they were made."""
    written = date_of_writing([one for one in case.columns if one.name in key])
    horizons = (one for one in case.spare if one.has_word(*WORDS_FOR_A_HORIZON) and one.name not in key)
    ahead = next((one for one in horizons if one.content.numbers and one.content.counts.keys() != {"0"}), None)
    if written is None or ahead is None or case.options.join_on:
        return None
    cause = (
        f"The forecasts look ahead by {quoted(ahead.name)}, "
        f"but could meet their outcomes only on {quoted(written.name)}."
    )
    return UnsettledColumns("no-date", cause, "Add a column of the dates that they are for, such as target_end_date.")


def find_other_targets(case: Case) -> None:
    """Raise a doubt if forecasts that a column tells apart, such as cases and deaths, were given one answer."""
    table = case.table
    held = [one.name for role in ("question", "forecaster", "date") for one in case.holders(role)]
    if not case.holders("question") or (
        table.file is not None and table.file.size > 1 and not case.holders("forecaster")
    ):
        return
    forecasts = len(numbered_by(table, held)[1])
    for column in case.spare:
        cells = table.column(column.index)
        if not 1 < cells.size <= _MAX_SHARE_OF_DISTINCT_TARGETS * len(table.grid):
            continue
        if len(numbered_by(table, [*held, column.name])[1]) > forecasts and not _goes_with_the_level(case, column):
            values = sorted(filter(None, cells.texts))[:_MAX_VALUES_TO_OFFER]
            answers = [Answer(f"Only {quoted(one)}", {"where": [f"{column.name}={one}"]}) for one in values]
            text = f"Forecasts that differ in {quoted(column.name)} were scored against the same answer."
            case.remarks.doubt("other-targets", f"{text} Which of them is it for?", answers, "All of them")
            return


def _goes_with_the_level(case: Case, column: Candidate) -> bool:
    level = headers_of(case.holders("level"))
    return bool(level) and len(numbered_by(case.table, [*level, column.name])[1]) == case.table.cells(level[0]).size


def question_about_amounts(case: Case) -> UnsettledColumns | None:
    """Return a refusal where outcomes are amounts and what was forecast is no probability, so no threshold helps."""
    if not case.is_open("probability") or case.options.yes is not None:
        return None
    amounts = [one for one in case.columns if holds_amounts(one) and not one.content.is_dates]
    amounts = [one for one in amounts if not one.content.is_row_numbers][:_MAX_COLUMNS_TO_PAIR]
    headed = [one for one in case.holders("outcome") if one.suggests("outcome") or not case.is_open("outcome")]
    outcome = next((one for one in amounts if one in headed), None) if headed else next(reversed(amounts), None)
    if outcome is None or outcome.content.outcomes > _MAX_SHARE_OF_ONES_AND_ZEROS:
        return None
    chances = [one for one in amounts if one is not outcome and _is_plainly_a_probability(one)]
    others = [one for one in amounts if one is not outcome and one not in chances]
    if any(len(one.content.counts) > 1 for one in chances):
        return None
    if answers := _as_ranges(case, others, outcome, chances):
        cause = f"{quoted(outcome.name)} holds amounts. Are the forecasts ranges?"
        return UnsettledColumns("amounts", cause, "Say which columns hold their ends.", answers=answers)
    if (
        headed
        and not chances
        and (guess := next((one for one in others if _is_a_best_guess(case, one, outcome)), None))
    ):
        cause = f"{quoted(guess.name)} holds a lone best guess, which is not a probability forecast."
        remedy = "Give a range with each guess, in columns such as low, high and confidence."
        return UnsettledColumns("best-guess", cause, remedy)
    return None


def _is_plainly_a_probability(column: Candidate) -> bool:
    is_headed = column.has_word(*CHANCE, *CONFIDENCE) or (column.content.is_within_one and not is_an_amount(column))
    return is_headed and column.content.probabilities >= _MIN_SHARE_OF_PROBABILITIES


def _as_ranges(case: Case, columns: list[Candidate], outcome: Candidate, levels: list[Candidate]) -> list[Answer]:
    """Return an answer for each two columns that are in order, and often have the outcome between them."""
    measured, answers = sampled_amounts(case.table, outcome.index), []
    for low, high in combinations(columns, 2):
        lows, highs = (sampled_amounts(case.table, one.index) for one in (low, high))
        is_inside = (lows <= measured) & (measured <= highs)
        if share_in_order(lows, highs) >= _MIN_SHARE_IN_ORDER and is_inside.mean() >= _MIN_SHARE_INSIDE:
            options: dict[str, OptionValue] = {"low": [low.name], "high": [high.name], "outcome": outcome.name}
            options |= {"level": levels[0].name} if levels else {}
            answers.append(Answer(f"Yes, from {quoted(low.name)} to {quoted(high.name)}", options))
    return answers


def _is_a_best_guess(case: Case, column: Candidate, outcome: Candidate) -> bool:
    if not (column.suggests("probability") or column in case.holders("probability")):
        return False
    if is_an_amount(column) or column.content.probabilities < _MIN_SHARE_OF_PROBABILITIES:
        return True
    guess, measured = (sampled_amounts(case.table, one.index) for one in (column, outcome))
    return bool((np.abs(guess - measured) <= _MAX_ERROR_OF_A_GUESS * np.abs(measured)).mean() > 0.5)
