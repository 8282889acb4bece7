"""Detect whether each row of a table is a whole forecast over several options, and in which columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from brierly.base.phrases import listing
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.notation.matches import as_results, is_a_draw, is_the_home_side, teams_of
from brierly.reading.detect.options import column_sets
from brierly.reading.detect.options.list_cells import find_lists
from brierly.reading.detect.options.outcome_finder import OutcomeFinder
from brierly.reading.detect.options.sets import SetJudge
from brierly.reading.detect.options.whole_rows import WholeRows
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate, candidates
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import OptionsRecipe, SetRecipe
from brierly.reading.vocabulary.header_words import sides_between

_MATCH = ("home", "draw", "away")
_MIN_OPTIONS = 3
_MIN_SHARE_OF_NUMBERS = 0.5
_MIN_SHARE_OF_FIXTURES = 0.5
_MAX_COLUMNS_TO_TRY_AS_TEAMS = 20
ColumnGroups = dict[column_sets.Affix, list[Candidate]]


def find_whole_rows(
    table: Table, known: Roles, options: ReadOptions, remarks: Remarks
) -> tuple[WholeRows, Roles] | None:
    """Return the first reading as options whose outcomes fit it. The roles come back with any question about those."""
    if known.columns.get("option") == [] or known.columns.get("pick") or options.yes is not None:
        return None
    judge = SetJudge(table, known, options)
    for found in _readings(judge):
        if settled := OutcomeFinder(judge, found).find(remarks):
            return settled
    return None


def _readings(judge: SetJudge) -> Iterator[WholeRows]:
    """Yield lists first, then sets of columns that add up, and last those that only their names mark as options."""
    if lists := find_lists(judge):
        yield WholeRows(lists)
    numeric = [column for column in judge.columns if _could_hold_an_option(column, judge.table)]
    if len(numeric) < _MIN_OPTIONS or "option" in judge.known.columns:
        return
    labels = [column for column in judge.columns if column.content.is_text or column.suggests("outcome")]
    not_adding_up = []
    for vocabulary in column_sets.vocabularies(judge.table, numeric, labels):
        if len(vocabulary) < _MIN_OPTIONS:
            continue
        groups = column_sets.sets_around(vocabulary, numeric)
        if found := _reading_of_groups(judge, groups, must_add_up=True):
            yield found
        elif found := _reading_of_groups(judge, groups, must_add_up=False):
            not_adding_up.append(found)
    # Where an outcome confirms the options, each forecast that does not add up is reported as a problem.
    for found in not_adding_up:
        if found.outcome or OutcomeFinder(judge, found).winners:
            yield found


def _could_hold_an_option(column: Candidate, table: Table) -> bool:
    if column.content.filled:
        return column.content.prices >= _MIN_SHARE_OF_NUMBERS or column.content.is_only_outcomes
    return table.has_header and not column.heading.says_only("outcome")


def _reading_of_groups(judge: SetJudge, groups: ColumnGroups, must_add_up: bool) -> WholeRows | None:
    """Return the reading in which each group of columns is a forecaster or a market, or None if none is a forecaster.

    Each group has a column for each option. A group of nothing but ones and zeros marks the outcome.
    """
    marks = {affix: columns for affix, columns in groups.items() if all(map(column_sets.is_flags, columns))}
    if len(marks) == len(groups):
        marks = {}  # They are certain forecasts.
    sets = {}
    for affix, columns in groups.items():
        if affix not in marks and (found := _as_a_set(judge, affix, columns, must_add_up)):
            sets[affix] = found
    with_roles = judge.with_roles(list(sets.values()))
    if not with_roles:
        return None
    first_affix = next(iter(sets))
    names = _option_names(judge, column_sets.option_names(groups[first_affix], first_affix))
    recipe = _with_teams(judge, OptionsRecipe(sets=with_roles, names=names))
    known_outcomes = judge.known.columns.get("outcome")
    for columns in marks.values():
        if known_outcomes is None or any(column.index in known_outcomes for column in columns):
            return WholeRows(recipe, [column.name for column in columns])
    return WholeRows(recipe, [])


def _as_a_set(
    judge: SetJudge, affix: column_sets.Affix, columns: list[Candidate], must_add_up: bool
) -> SetRecipe | None:
    cells = Column.interleaved([judge.table.sample.column(one.index) for one in columns])
    shared_name, headers = column_sets.set_name(affix), tuple(one.name for one in columns)
    name = shared_name or listing(headers, most=3)
    if fitted := judge.fitted(shared_name, headers, cells, len(columns)):
        return replace(fitted, name=name)
    if not must_add_up and all(one.content.probabilities for one in columns):
        return SetRecipe(name=name, role="probability", columns=headers)
    return None


def _option_names(judge: SetJudge, in_headers: list[str]) -> tuple[str, ...]:
    """Return what to call the options. Without a header they are numbered, unless the cells hold a match's results."""
    if judge.table.has_header:
        return _MATCH if [name.lower() for name in in_headers] == ["h", "d", "a"] else tuple(in_headers)
    words = [text for column in judge.columns for text in column.content.counts]
    results = set(as_results(list(_MATCH), words)) & {word.lower() for word in words}
    if len(in_headers) == 3 and len(results - {"1", "2"}) > 1:
        return _MATCH
    return tuple(f"Option {place + 1}" for place in range(len(in_headers)))


def _with_teams(judge: SetJudge, recipe: OptionsRecipe) -> OptionsRecipe:
    """Return the recipe of a match with the columns of its teams, since an outcome may be a team's name.

    The teams have a column each, or share one as in "Elm v Oak".
    """
    if len(recipe.names) != 3 or not is_a_draw(recipe.names[1]):
        return recipe
    texts = [column for column in judge.columns if column.content.is_text][:_MAX_COLUMNS_TO_TRY_AS_TEAMS]
    homes = [column for column in texts if sides_between(column.name, "home 1") > 0]
    for home, away in product(homes, texts):
        if sides_between(home.name, away.name) < 0:
            return replace(recipe, teams=(home.name, away.name))
    if is_the_home_side(recipe.names[0]):
        for column in candidates(judge.table):
            if column.content.is_text and column.content.share(teams_of) >= _MIN_SHARE_OF_FIXTURES:
                return replace(recipe, fixture=column.name)
    return recipe
