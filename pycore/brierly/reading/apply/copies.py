"""Rows of forecasts that say again what another row says: whole copies, and the other side of each match."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints, renumber, turns
from brierly.model.column import Column
from brierly.model.roles import RANGE_ROLES
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import is_number
from brierly.reading.apply.probabilities import read_probabilities
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import TableRecipe

_ROLES_OF_VALUES = ("probability", "market", "outcome", "weight", "status", "count", "hits", "level", *RANGE_ROLES)
_ROLES_OF_LABELS = ("date", "question", "title")
# Two sides that were each rounded to a whole percent add up to 100% within this.
_MAX_GAP_BETWEEN_SIDES = 0.0101
# A table lists both sides only if this share of its forecasts has the other side beside it.
_MIN_SHARE_WITH_BOTH_SIDES = 0.9
_MAX_COLUMNS_OF_NAMES = 12
_CELLS_TO_TRY_FOR_NAMES = 5


@dataclass(frozen=True, eq=False)
class Sides:
    """The two rows of each match. The one that is `kept` has the name that comes first in the alphabet."""

    kept: Ints
    others: Ints


def counted_once(table: Table, recipe: TableRecipe) -> Table:
    """Return the table without its copies, and with one side of each match where it lists both."""
    table = table.take(~copies_in(table, recipe))
    if (sides := sides_in(table, recipe)) is None:
        return table
    is_kept = np.ones(len(table.grid), np.bool_)
    is_kept[sides.others] = False
    return table.take(is_kept)


def copies_in(table: Table, recipe: TableRecipe) -> Bools:
    """Return the rows that have a date or a label, and whose every cell repeats an earlier row."""
    is_labelled = np.zeros(len(table.grid), np.bool_)
    for name in label_columns(table, recipe):
        is_labelled |= ~table.cells(name).blank
    if not is_labelled.any():
        return is_labelled
    is_copy = is_labelled & table.sound
    if people := recipe.column("forecaster"):
        is_copy &= ~table.cells(people.name).blank  # Two people who gave no name may agree.
    is_copy[numbered_by(table, table.names)[1]] = False
    return is_copy


def numbered_by(table: Table, names: list[str]) -> tuple[Ints, Ints]:
    """Number the rows by their cells in these columns: each row's number, and each number's first row."""
    numbers, firsts = renumber(np.zeros(len(table.grid), np.int32))
    for name in names:
        if len(firsts) < len(numbers):
            numbers, firsts = renumber(numbers, table.cells(name).codes)
    return numbers, firsts


def describing_columns(table: Table, recipe: TableRecipe) -> list[str]:
    """Return the columns that say what each row is about, and not what was forecast or what happened."""
    values = {column.name for column in recipe.columns if column.role in _ROLES_OF_VALUES}
    values |= {name for one in (recipe.options.sets if recipe.options else ()) for name in one.columns}
    return [name for name in table.names if name not in values]


def label_columns(table: Table, recipe: TableRecipe) -> list[str]:
    """Return the columns that date or name the rows: those in such a role, or else any that hold names."""
    held = [column.name for column in recipe.columns if column.role in _ROLES_OF_LABELS]
    return held or _columns_of_names(table, recipe)


def _columns_of_names(table: Table, recipe: TableRecipe) -> list[str]:
    others = {column.name for column in recipe.columns if column.role in ("date", "time", "forecaster", "group")}
    found = []
    for name in describing_columns(table, recipe):
        cells = [] if name in others else table.first_cells(table.places[name], _CELLS_TO_TRY_FOR_NAMES)
        if any(not is_number(text) and not is_yes_or_no(text) and any(map(str.isalpha, text)) for text in cells):
            found.append(name)
    return found[:_MAX_COLUMNS_OF_NAMES]


def sides_in(table: Table, recipe: TableRecipe) -> Sides | None:
    """Return the two rows of each match, if nearly every row has one for the other side, or else None.

    Such rows have one date and one forecaster, and their probabilities mirror each other. They have the same two names
    the other way round, or else they follow each other.
    """
    if recipe.has_option_rows or recipe.range_columns or (recipe.options and not recipe.options.names):
        return None
    if not (labels := _columns_of_names(table, recipe)):
        return None
    own, mirrored = _own_and_mirrored(table, recipe)
    occasion = numbered_by(table, [one.name for one in recipe.columns if one.role in ("date", "forecaster")])[0]
    ways = [_swapped(table.cells(one), table.cells(two), occasion) for one, two in team_columns(table, recipe)]
    ways += [_neighbours(table.cells(name)) for name in labels]
    for sides in ways:
        is_a_match = np.abs(own[sides.kept] - mirrored[sides.others]) <= _MAX_GAP_BETWEEN_SIDES
        is_a_match &= occasion[sides.kept] == occasion[sides.others]
        if 2 * is_a_match.sum() >= max(1, _MIN_SHARE_WITH_BOTH_SIDES * np.count_nonzero(~np.isnan(own))):
            return Sides(sides.kept[is_a_match], sides.others[is_a_match])
    return None


def team_columns(table: Table, recipe: TableRecipe) -> list[tuple[str, str]]:
    """Return the pairs of columns that share some names, as those of a team and of its opponent do."""
    held = {name: set(table.sample.cells(name).texts) - {""} for name in _columns_of_names(table, recipe)}
    return [(one, two) for one, two in combinations(held, 2) if len(held[one] & held[two]) > 1]


def _own_and_mirrored(table: Table, recipe: TableRecipe) -> tuple[Floats, Floats]:
    """Return the first forecaster's probability on each row, and what that makes the probability of the other side."""
    if recipe.options:
        [one, *_] = recipe.options.in_role("probability")
        first, last = (read_probabilities(table.cells(one.columns[at]), one).values for at in (0, -1))
        return first, last
    [column, *_] = recipe.in_role("probability")
    own = read_probabilities(table.cells(column.name), column, table.file).values
    return own, 1 - own


def _swapped(teams: Column, opponents: Column, occasion: Ints) -> Sides:
    """Pair the first row of A against B with the first of B against A on the same occasion, and so on."""
    team, opponent = _alphabetical_places(teams, opponents)
    match = renumber(renumber(np.minimum(team, opponent), np.maximum(team, opponent))[0], occasion)[0]
    meeting = renumber(match, turns(renumber(match, (team < opponent).astype(np.int32))[0]))[0]
    kept, others = np.flatnonzero(team < opponent), np.flatnonzero(team > opponent)
    partners = np.full(len(meeting), -1)
    partners[meeting[others]] = others
    found = partners[meeting[kept]]
    return Sides(kept[found >= 0], found[found >= 0])


def _neighbours(teams: Column) -> Sides:
    """Pair the first row with the second, the third with the fourth, and so on, where their names differ."""
    [team] = _alphabetical_places(teams)
    firsts = np.arange(0, len(team) - 1, 2)
    firsts = firsts[team[firsts] != team[firsts + 1]]
    is_second_kept = team[firsts + 1] < team[firsts]
    return Sides(firsts + is_second_kept, firsts + ~is_second_kept)


def _alphabetical_places(*columns: Column) -> list[Ints]:
    """Return, for each column, the place of each row's name among the names of them all."""
    places = {name: at for at, name in enumerate(sorted({text for column in columns for text in column.texts}))}
    return [np.array([places[text] for text in column.texts], np.int32).take(column.codes) for column in columns]
