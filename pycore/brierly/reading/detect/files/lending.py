"""The recipe of a view, parted into that of the forecasts and those of the tables that lend them columns."""

from collections.abc import Iterator
from dataclasses import replace

from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.files.views import View
from brierly.reading.recipe.types import ColumnRecipe, OptionsRecipe, OutcomeRecipe, SetRecipe, TableRecipe

# A column in one of these roles is read in its own table, and its values are joined. Other columns are borrowed.
_ROLES_READ_AT_HOME = ("outcome", "status", "resolution_date", "group", "cluster", "weight", "market", "title")


def lend(view: View, whole: TableRecipe, others: dict[Piece, TableRecipe]) -> TableRecipe:
    """Return the recipe of the forecasts, and add to `others` what each of their tables of answers must read."""
    own_width, columns = len(view.piece.table.names), []
    for other, pairing in view.pairings.items():
        recipe, keys = others.get(other) or other.bare_recipe(), [key.name for key in pairing.other]
        made = (one for one in view.made_for.get(other, ()) if one.name in keys and one not in recipe.made)
        others[other] = replace(recipe, made=(*recipe.made, *made))
    for column in whole.columns:
        index = view.table.places.get(column.name, -1)
        lenders = view.lenders.get(index, []) if column.role in _ROLES_READ_AT_HOME else []
        for other, name in lenders:
            others[other] = _with_column(others[other], other, replace(column, name=name), column.name, whole.outcomes)
        if not lenders or index < own_width:
            columns.append(column)
    has_own_outcomes = any(column.role == "outcome" or column.own_outcome for column in columns)
    relation = OutcomeRecipe(says=whole.outcomes.says, yes_no_picks=whole.outcomes.yes_no_picks)
    bare = view.piece.bare_recipe()
    return replace(
        whole,
        files=bare.files,
        layout=bare.layout,
        melt=bare.melt,
        made=(*view.made, *whole.made),
        columns=tuple(columns),
        options=whole.options and _own_sets(view, whole.options, others),
        outcomes=whole.outcomes if has_own_outcomes else relation,
    )


def _with_column(
    recipe: TableRecipe, piece: Piece, column: ColumnRecipe, shown: str, rule: OutcomeRecipe
) -> TableRecipe:
    """A table that serves several files of forecasts keeps the reading that the first gave it."""
    is_read = (
        recipe.column(column.role) is not None
        if column.role != "market"
        else column.name in (one.name for one in recipe.in_role("market"))
    )
    if is_read:
        gains_amounts = column.role == "outcome" and rule.amounts
        return replace(recipe, outcomes=replace(recipe.outcomes, amounts=True)) if gains_amounts else recipe
    added = [replace(column, called=shown if shown != column.name else None)]
    if column.role == "outcome":
        values = replace(rule, says="happened", yes_no_picks=False)
        if found := piece.winner_columns:
            added = [ColumnRecipe(name=name, role="outcome") for name in found.names]
            values = replace(values, goals=found.rule.goals, teams=found.rule.teams, marks=found.rule.marks)
        recipe = replace(recipe, outcomes=values)
    return replace(recipe, columns=(*recipe.columns, *added))


def _own_sets(view: View, options: OptionsRecipe, others: dict[Piece, TableRecipe]) -> OptionsRecipe:
    own: list[SetRecipe] = []
    for one in options.sets:
        lenders = [view.lenders.get(view.table.places.get(name, -1), []) for name in one.columns]
        if one.role != "market" or not all(lenders):
            own.append(one)
            continue
        for each in zip(*lenders, strict=False):
            other, lent = each[0][0], replace(one, columns=tuple(name for _, name in each))
            theirs = others[other].options or OptionsRecipe(sets=(), names=options.names)
            if all(lent.columns != known.columns for known in theirs.sets):
                others[other] = replace(others[other], options=replace(theirs, sets=(*theirs.sets, lent)))
    return replace(options, sets=tuple(own))


def borrowed_from(view: View, other: Piece, needed: set[str]) -> Iterator[str]:
    """Yield the columns of another table that the forecasts need as their own."""
    for index, lenders in view.lenders.items():
        is_borrowed = index >= len(view.piece.table.names) and lenders[0][0] is other
        if is_borrowed and view.table.names[index] in needed:
            yield lenders[0][1]
