"""Raise a doubt where a table of forecasts counts one forecast twice. A saved recipe does not silence this."""

import numpy as np

from brierly.base.phrases import counted, on_lines
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Floats, Ints, number_floats, renumber, tally
from brierly.model.parts import Status
from brierly.notation.spellings import is_number
from brierly.reading.apply.copies import (
    copies_in,
    describing_columns,
    label_columns,
    numbered_by,
    sides_in,
    team_columns,
)
from brierly.reading.assemble.stacking import Resolved
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import TableRecipe

# Rows may agree by luck, unless their dates and labels tell this share of the different rows apart.
_MIN_SHARE_TOLD_APART = 0.9
# With fewer different rows, each may stand twice by luck.
_MIN_ROWS_ALL_REPEATED = 5
_MIN_MATCHES, _MIN_LEVELS_OF_PROBABILITY = 4, 3
_MIN_SHARE_OF_OPPOSITE_OUTCOMES = 0.9
# A longer table is searched whole only if the rows with some of its probabilities give reason to.
_MAX_ROWS_TO_SEARCH_AT_ONCE = 20_000
_ONE_PROBABILITY_IN = 128
_WIDTH_OF_A_BAND = 0.011
_FIRST_ROWS = 200


def doubt_double_counts(table: Table, resolved: Resolved, remarks: Remarks) -> None:
    """Ask about whole copies, and about both sides of each match. `resolved` has a row for each of the table's."""
    recipe = resolved.recipe
    if recipe.count_once or recipe.column("count") or len(resolved.parts) != len(table.grid):
        return
    if label_columns(table, recipe):
        _doubt_copies(table, resolved, remarks)
        if not recipe.range_columns:
            _doubt_both_sides(table, resolved, remarks)


def _doubt_copies(table: Table, resolved: Resolved, remarks: Remarks) -> None:
    recipe, question = resolved.recipe, resolved.parts.questions.key
    if question is not None and question.size == len(table.grid):
        return
    if len(table.grid) > _MAX_ROWS_TO_SEARCH_AT_ONCE:
        first = recipe.options.sets[0].columns[0] if recipe.options else recipe.forecasters[0]
        first = next((column.name for column in recipe.range_columns), first)
        if not _has_copies(table.take(table.cells(first).codes & (_ONE_PROBABILITY_IN - 1) == 0), recipe):
            return
    if not _has_copies(table, recipe):
        return
    if (is_scored := copies_in(table, recipe) & (resolved.resolutions.status == Status.SCORED)).any():
        lines = table.grid.lines[is_scored]
        text = f"{counted(len(lines), 'row')} repeated an earlier one in every cell, on {on_lines(lines)}."
        answer = Answer("Count each row once", {"count_once": True})
        remarks.doubt("repeated-rows", f"{text} Was the same forecast entered twice?", [answer], "Count every row")


def _has_copies(table: Table, recipe: TableRecipe) -> bool:
    """Return whether rows repeat, and not just because a day or a place has several forecasts that agree."""
    numbers, firsts = numbered_by(table, table.names)
    if len(firsts) == len(numbers):
        return False
    describing = [name for name in describing_columns(table, recipe) if not _holds_fractions(table, name)]
    # One option's row may rightly stay the same while the others change.
    least = 1 if recipe.has_option_rows else _MIN_SHARE_TOLD_APART
    if len(numbered_by(table, describing)[1]) >= least * len(firsts):
        return True
    return len(firsts) >= _MIN_ROWS_ALL_REPEATED and bool(np.gcd.reduce(tally(numbers)) > 1)


def _holds_fractions(table: Table, name: str) -> bool:
    return any("." in text and is_number(text) for text in table.first_cells(table.places[name], _MIN_MATCHES))


def _doubt_both_sides(table: Table, resolved: Resolved, remarks: Remarks) -> None:
    recipe, questions = resolved.recipe, resolved.parts.questions
    if questions.cluster is not None or not _could_list_both_sides(table, resolved):
        return
    if (sides := sides_in(table, recipe)) is None:
        return
    if questions.key is not None and (questions.key.codes[sides.kept] == questions.key.codes[sides.others]).all():
        return
    status, outcome, winner = (getattr(resolved.resolutions, name) for name in ("status", "outcome", "winner"))
    is_scored = (status[sides.kept] == Status.SCORED) & (status[sides.others] == Status.SCORED)
    kept, others = sides.kept[is_scored], sides.others[is_scored]
    if len(kept) < _MIN_MATCHES or not _vary(resolved, kept):
        return
    if recipe.options and winner is not None:
        are_opposite = winner[kept] + winner[others] == len(recipe.options.names) - 1
    else:
        are_opposite = outcome[kept] != outcome[others]
    if are_opposite.mean() >= _MIN_SHARE_OF_OPPOSITE_OUTCOMES:
        example = on_lines(np.sort(table.grid.lines[[kept[0], others[0]]]))
        text = (
            f"Each match has a row for both of its sides, as on {example}, which makes the record look twice as long."
        )
        answer = Answer("Count each match once", {"count_once": True})
        remarks.doubt("both-sides", f"{text} Are two such rows one forecast?", [answer], "Count every row")


def _vary(resolved: Resolved, rows: Ints) -> bool:
    """Return whether someone's confidence varies on these rows. Where it never does, rows mirror each other by luck."""
    levels, people = number_floats(_leans(resolved, rows).round(2))[0], resolved.parts.entries.forecaster
    person = np.zeros(len(rows), np.int32) if people is None else people.codes[rows]
    return bool(tally(person[renumber(person, levels)[1]]).max() >= _MIN_LEVELS_OF_PROBABILITY)


def _could_list_both_sides(table: Table, resolved: Resolved) -> bool:
    """Return False if a quick look shows that the table does not."""
    first_leans = _leans(resolved, slice(_FIRST_ROWS))
    gaps = np.abs(np.diff(first_leans)[::2])
    if np.count_nonzero(gaps > 2 * _WIDTH_OF_A_BAND) <= len(gaps) / 2:
        return len(first_leans) >= 2 * _MIN_MATCHES
    if not team_columns(table, resolved.recipe):
        return False
    if len(table.grid) <= _MAX_ROWS_TO_SEARCH_AT_ONCE:
        return True
    band = np.abs(_leans(resolved, slice(None)) - np.nanmax(first_leans, initial=0)) <= _WIDTH_OF_A_BAND
    return sides_in(table.take(band), resolved.recipe) is not None


def _leans(resolved: Resolved, rows: slice | Ints) -> Floats:
    """Return how far the first forecaster favours one side on these rows, which is the same for both its rows."""
    stated = resolved.forecasts.probability[: len(resolved.parts)][rows]
    return np.abs(2 * stated - 1 if stated.ndim == 1 else stated[:, 0] - stated[:, -1])
