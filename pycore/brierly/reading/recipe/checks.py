"""What must hold between the parts of a recipe that someone may have edited by hand."""

from collections import Counter
from collections.abc import Iterable

from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.model.roles import RANGE_ROLES, ROLES
from brierly.notation.probabilities import RECIPE_SCALES, is_a_scale
from brierly.reading.recipe.types import Join, Numbers, OptionsRecipe, Recipe, TableRecipe

_SOURCE_COUNTS = {
    "file-name": (0,),
    "row-number": (0,),
    "filled-down": (1,),
    "first-side": (1,),
    "second-side": (1,),
    "before-brackets": (1,),
    "in-brackets": (1,),
    "told-apart": (2,),
    "either-way": (2,),
    "middle": (2, 3),
    "price-of-yes": (2,),
    "low-end": (1,),
    "high-end": (1,),
}
_ROLES_OF_SEVERAL_COLUMNS = ("probability", "market", "outcome", "title", *RANGE_ROLES)


def damaged(path: str, flaw: str) -> BrierlyError:
    remedy = "Correct it, or read the files without it and save a new one."
    return BrierlyError("bad-recipe", f"The recipe is damaged: {quoted(path, 100)} {flaw}.", remedy)


def check_recipe(recipe: Recipe) -> None:
    """Raise an error that names the first part which cannot be applied."""
    if not any(table.holds == "forecasts" for table in recipe.tables):
        raise damaged("tables", "has none that holds forecasts")
    for at, table in enumerate(recipe.tables):
        _check_table(table, f"tables[{at}]")
    for at, join in enumerate(recipe.joins):
        _check_join(join, recipe, f"joins[{at}]")


def _check_table(table: TableRecipe, path: str) -> None:
    _check_numbers(table.columns, ROLES, f"{path}.columns")
    for role, count in Counter(column.role for column in table.columns).items():
        if count > 1 and role not in _ROLES_OF_SEVERAL_COLUMNS:
            raise damaged(f"{path}.columns", f"gives the role {quoted(role)} to {count} columns, and it takes one")
    for at, made in enumerate(table.made):
        if len(made.of) not in _SOURCE_COUNTS.get(made.how, range(1, 100)):
            raise damaged(f"{path}.made[{at}].of", f"names the wrong number of columns for {quoted(made.how)}")
    if table.options:
        _check_options(table.options, f"{path}.options")
    if table.holds == "forecasts" and not table.forecasters:
        raise damaged(f"{path}.columns", "has no column of probabilities")
    _check_outcomes(table, path)
    _check_ranges(table, f"{path}.columns")


def _check_ranges(table: TableRecipe, path: str) -> None:
    ends = Counter((one.called, one.role) for one in table.range_columns)
    if any(ends[owner, "low"] != ends[owner, "high"] for owner, _ in ends):
        raise damaged(path, "must give each low end of a range its high end")
    for at, one in enumerate(table.columns):
        is_needed = one.role == "quantile" and not table.has_quantile_rows
        if (one.level is None and is_needed) or (one.level is not None and not 0 <= one.level <= 1):
            raise damaged(f"{path}[{at}].level", "must be a number from 0 to 1")
    has_probabilities = table.options is not None or table.column("probability") is not None
    is_plain = not (table.has_quantile_rows or table.column("count") or len({owner for owner, _ in ends}) > 1)
    if ends and has_probabilities and not (is_plain and len(table.forecasters) == 1):
        raise damaged(
            path, "can have ranges beside probabilities only for one forecaster, with a row for each forecast"
        )


def _check_outcomes(table: TableRecipe, path: str) -> None:
    held = len(table.in_role("outcome"))
    wanted = 2 if table.outcomes.goals else len(table.outcomes.marks) or min(held, 1)
    if held != wanted:
        raise damaged(f"{path}.columns", f"gives the role “outcome” to {held} columns, and it takes {wanted}")
    if table.outcomes.teams and (len(table.outcomes.teams) != 2 or not table.outcomes.goals):
        raise damaged(f"{path}.outcomes.teams", "must name the two teams of a match with goals")
    is_tally = table.column("count") is not None
    if is_tally != (table.column("hits") is not None) or (is_tally and (table.options or len(table.forecasters) != 1)):
        raise damaged(f"{path}.columns", "needs one column each of probabilities, counts and hits for a tally")
    paired = [column.own_outcome is not None for column in table.in_role("probability")]
    if any(paired) and (table.options or not all(paired)):
        raise damaged(f"{path}.columns", "gives outcomes of their own to only some of the forecasters")


def _check_numbers(held: Iterable[Numbers], roles: Iterable[str], path: str) -> None:
    known = list(roles)
    for at, one in enumerate(held):
        if one.role not in known:
            raise damaged(f"{path}[{at}].role", f"is {quoted(one.role)}, and must be {listing(known, 'or', most=30)}")
        if not is_a_scale(one.scale):
            scales = listing(RECIPE_SCALES, "or", most=20)
            raise damaged(f"{path}[{at}].scale", f"is {quoted(one.scale)}, and must be {scales}")


def _check_options(options: OptionsRecipe, path: str) -> None:
    _check_numbers(options.sets, ("probability", "market"), f"{path}.sets")
    if not options.sets:
        raise damaged(f"{path}.sets", "is empty")
    if len(options.names) == 1 or not all(options.names):
        raise damaged(f"{path}.names", "must name at least two options")
    if len(options.teams) not in (0, 2) or ((options.teams or options.fixture) and len(options.names) != 3):
        raise damaged(f"{path}.teams", "must name the two teams of a match with three options")
    for at, one in enumerate(options.sets):
        if len(one.columns) not in ((len(options.names),) if options.names else (1, 2)):
            raise damaged(f"{path}.sets[{at}].columns", "must have one column for each option, or one of lists")


def _check_join(join: Join, recipe: Recipe, path: str) -> None:
    places = range(len(recipe.tables))
    if join.forecasts not in places or recipe.tables[join.forecasts].holds != "forecasts":
        raise damaged(f"{path}.forecasts", "is not the place of a table of forecasts, counted from 0")
    if join.other not in places or join.other == join.forecasts or recipe.tables[join.other].holds == "unused":
        raise damaged(f"{path}.other", "is not the place of another table that is used, counted from 0")
    if bool(join.on) == join.by_row_order:
        raise damaged(path, "must have either “on” or “by_row_order”")
