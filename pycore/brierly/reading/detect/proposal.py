"""A recipe as detection proposes it, and the proposal for a single table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from brierly.model.options import ReadOptions
from brierly.reading.applying import require_forecasts
from brierly.reading.describe import Opened
from brierly.reading.detect.forecasts import Planned, plan_forecasts
from brierly.reading.detect.namesakes import with_namesakes_apart
from brierly.reading.file_options import matches_in, row_filters
from brierly.reading.recipe.types import Join, Recipe, TableRecipe
from brierly.reading.source import Source

# Raises the question that must be answered first, where a table's plan leaves one open.
Examiner = Callable[[Planned, Opened], None]


@dataclass(frozen=True, eq=False)
class Proposal:
    """The recipe, with each table and each plan of forecasts by the place of its part of the recipe."""

    recipe: Recipe
    sources: Mapping[int, Source]
    plans: Mapping[int, Planned]
    opened: Opened


def propose_for_one(
    source: Source, bare: TableRecipe, options: ReadOptions, opened: Opened, examine: Examiner
) -> Proposal:
    """Return the proposal for one table of forecasts. `bare` holds its file's name, its layout and its shape."""
    require_forecasts([source])
    planned = plan_forecasts(source, options, row_filters(options.where, [source.table]), {})
    examine(planned, opened)
    table = replace(
        with_namesakes_apart(planned.recipe(), planned), files=bare.files, layout=bare.layout, melt=bare.melt
    )
    return Proposal(whole_recipe([table], [], [planned], options), {0: source}, {0: planned}, opened)


def whole_recipe(
    tables: Sequence[TableRecipe], joins: Sequence[Join], plans: Sequence[Planned], options: ReadOptions
) -> Recipe:
    """Return the recipe of these tables, with what the options say about the record as a whole."""
    set_names = {one.name.casefold() for table in tables if table.options for one in table.options.sets}
    markets = (name for one in plans for name in one.plan.roles.market_forecasters if name.casefold() not in set_names)
    return Recipe(
        tables=tuple(tables),
        joins=tuple(joins),
        matches=matches_in(options.match),
        market_forecasters=tuple(dict.fromkeys(markets)),
        flipped_markets=tuple(options.flip_market),
        leave_out=tuple(options.leave_out),
        skip_zero_prices=options.skip_zero_prices,
        only_due=tuple(options.only_due),
        ordered=options.ordered,
        mixed_units=options.mixed_units,
        margin=options.margin,
    )
