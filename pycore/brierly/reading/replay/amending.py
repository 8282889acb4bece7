"""A saved recipe as the user's options change it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from brierly.base.errors import BrierlyError, which_column
from brierly.base.phrases import listing, quoted
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN, ROLES
from brierly.reading.apply.dates import DATE_ROLES
from brierly.reading.apply.outcomes import compared_with
from brierly.reading.file_options import lines_left_out, matches_in, meanings_in, range_level_in, row_filters
from brierly.reading.formats.table import Table
from brierly.reading.recipe.checks import check_recipe
from brierly.reading.recipe.types import ColumnRecipe, Numbers, OutcomeRecipe, Recipe, TableRecipe

SomeNumbers = TypeVar("SomeNumbers", bound=Numbers)
# Each of these would need the files to be looked at afresh.
_FIXED_BY_A_RECIPE = {
    "kind": "what a file holds",
    "sheet": "the sheet",
    "separator": "the separator",
    "header_row": "the line of the header",
    "emphasis": "what emphasis means",
    "join_on": "the key",
    "days_apart": "how far the dates of one event may differ",
    "row_order": "how the files are joined",
    "own_outcome": "whose the outcomes are",
}
_ROLES_OF_ANSWERS = ("outcome", "status", "resolution_date", "group", "cluster", "weight")


def amended(
    recipe: Recipe, tables: Mapping[int, Table], options: ReadOptions, by_name: Mapping[str, ReadOptions]
) -> Recipe:
    """Return the recipe with the options in it. `tables` holds those that are used, by their places."""
    if replace(options, recipe=None) == ReadOptions():
        return recipe
    parts = list(recipe.tables)
    for place, table in tables.items():
        each = [by_name.get(name, options) for name in parts[place].files] or [options]
        _refuse_what_is_fixed(each[0])
        parts[place] = _amended_table(parts[place], table, each[0], options, list(tables.values()))
    everywhere = [name for table in tables.values() for name in table.names] + [
        one.name for part in parts for one in part.made
    ]
    markets = _market_forecasters(options, everywhere)
    changed = replace(
        recipe,
        tables=tuple(parts),
        matches=(*recipe.matches, *matches_in(options.match)),
        market_forecasters=recipe.market_forecasters if markets is None else markets,
        flipped_markets=tuple(dict.fromkeys([*recipe.flipped_markets, *options.flip_market])),
        leave_out=tuple(dict.fromkeys([*recipe.leave_out, *options.leave_out])),
        skip_zero_prices=recipe.skip_zero_prices or options.skip_zero_prices,
        only_due=tuple(options.only_due) or recipe.only_due,
        ordered=recipe.ordered or options.ordered,
        mixed_units=recipe.mixed_units or options.mixed_units,
        margin=options.margin if options.margin != "proportional" else recipe.margin,
    )
    try:
        check_recipe(changed)
    except BrierlyError:
        cause = "With those columns, the recipe no longer says how to read the files."
        raise BrierlyError("bad-argument", cause, "Choose others, or read the files without the recipe.") from None
    return changed


def _refuse_what_is_fixed(options: ReadOptions) -> None:
    usual = ReadOptions()
    if fixed := [words for name, words in _FIXED_BY_A_RECIPE.items() if getattr(options, name) != getattr(usual, name)]:
        cause = f"The recipe has settled {listing(fixed)}."
        raise BrierlyError("bad-argument", cause, "Edit the recipe, or read the files without it.")


def _market_forecasters(options: ReadOptions, columns: Sequence[str]) -> tuple[str, ...] | None:
    """Return the markets that are no column, or None where none is named. Any other name must be a column's."""
    known = {name.casefold() for name in columns} | {NO_COLUMN}
    strangers = {
        role: [one for one in given if one.casefold() not in known and not one.isdigit()]
        for role, given in options.columns.items()
    }
    for role, found in strangers.items():
        if found and role != "market":
            raise BrierlyError(
                "unknown-column",
                f"No column is named {quoted(found[0])}.",
                choices=[which_column(role, list(dict.fromkeys(columns)))],
            )
    return tuple(strangers["market"]) if "market" in strangers else None


def _amended_table(
    part: TableRecipe, table: Table, options: ReadOptions, shared: ReadOptions, tables: Sequence[Table]
) -> TableRecipe:
    is_forecasts = part.holds == "forecasts"
    columns = [_with_scale(one, options) for one in _with_roles(part, table, options)]
    if options.date_order:
        columns = [replace(one, date_order=options.date_order) if one.role in DATE_ROLES else one for one in columns]
    if level := range_level_in(options):
        columns = [replace(one, level=level) if one.role in ("low", "high") else one for one in columns]
    sets = part.options and replace(part.options, sets=tuple(_with_scale(one, options) for one in part.options.sets))
    # Options for all files leave out rows of forecasts alone.
    where = options.where if is_forecasts else options.where[len(shared.where) :]
    lines = options.skip_line if is_forecasts else options.skip_line[len(shared.skip_line) :]
    filters = row_filters(where, [table, *tables])
    has_new_outcome = [one.name for one in columns if one.role == "outcome"] != [
        one.name for one in part.in_role("outcome")
    ]
    rule = OutcomeRecipe(says=part.outcomes.says, amounts=part.outcomes.amounts) if has_new_outcome else part.outcomes
    return replace(
        part,
        columns=tuple(columns),
        options=sets,
        outcomes=_with_meanings(rule, options, table),
        flip=part.flip or (options.flip and is_forecasts),
        count_once=part.count_once or (options.count_once and is_forecasts),
        where=(*(one for one in part.where if all(one.column != new.column for new in filters)), *filters),
        left_out=(*part.left_out, *lines_left_out(table, lines)),
    )


def _with_roles(part: TableRecipe, table: Table, options: ReadOptions) -> list[ColumnRecipe]:
    """A named column leaves its old role, and takes the place of those that had the new one."""
    columns, made = list(part.columns), {one.name.casefold(): one.name for one in part.made}
    for role, given in options.columns.items():
        if part.holds != "forecasts" and role not in (*_ROLES_OF_ANSWERS, "market"):
            continue
        named = [table.names[index] for name in given if (index := table.named(name)) is not None]
        named += [made[name.casefold()] for name in given if name.casefold() in made]
        if part.options and role in ("probability", "market", "option") and named:
            raise BrierlyError(
                "bad-argument",
                f"The recipe has settled the columns of the {ROLES[role].label.lower()}.",
                "Edit the recipe, or read the files without it.",
            )
        is_taken_away = NO_COLUMN in given or role in _ROLES_OF_ANSWERS
        if named or (is_taken_away and part.holds != "prices"):
            earlier = {one.name: one for one in columns if one.role == role}
            columns = [one for one in columns if one.role != role and one.name not in named]
            columns += [earlier.get(name) or ColumnRecipe(name=name, role=role) for name in dict.fromkeys(named)]
    return columns


def _with_scale(numbers: SomeNumbers, options: ReadOptions) -> SomeNumbers:
    scale = {"probability": options.scale, "market": options.market_scale}.get(numbers.role, "auto")
    return (
        numbers
        if scale == "auto"
        else replace(numbers, scale=scale, fractional_odds=numbers.fractional_odds or scale == "decimal")
    )


def _with_meanings(rule: OutcomeRecipe, options: ReadOptions, table: Table) -> OutcomeRecipe:
    if options.yes is not None and (options.yes != rule.yes or rule.minus):
        given = compared_with(options.yes, table) or OutcomeRecipe(yes=options.yes)
        rule = replace(rule, yes=given.yes, minus=given.minus, no=None)
    if options.right_means and rule.says in ("happened", "call-was-right"):
        rule = replace(rule, says="call-was-right" if options.right_means == "call" else "happened")
    means = tuple({**dict(rule.means), **dict(meanings_in(options.means))}.items())
    return replace(rule, others_no=rule.others_no or options.others_no, means=means)
