"""What a recipe says of the columns of ranges: their levels, whose they are, and how their numbers are written."""

from dataclasses import replace

from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.notation.amounts import has_decimal_commas
from brierly.notation.numbers import spell_column
from brierly.notation.spellings import Form
from brierly.reading.detect.plans import Plan
from brierly.reading.detect.ranges.columns import named_range_columns
from brierly.reading.file_options import range_level_in
from brierly.reading.recipe.types import ColumnRecipe, TableRecipe


def with_ranges(recipe: TableRecipe, plan: Plan, options: ReadOptions, lent: Column | None) -> TableRecipe:
    """Return the recipe with all that its ranges need. `lent` samples the outcomes, if another table has them."""
    table, asked = plan.table, range_level_in(options)
    headed = {table.names[one.index]: one for one in named_range_columns(table, plan.roles)}
    has_several = plan.forecaster_count > 1

    def completed(column: ColumnRecipe) -> ColumnRecipe:
        if column.role == "level" and not plan.roles.columns.get("low"):
            forms, numbers = spell_column(table.cells(column.name))
            return replace(column, scale="percent" if (numbers[forms == Form.BARE] > 1).any() else "fraction")
        if (one := headed.get(column.name)) is None or one.role != column.role:
            return column
        level = asked if asked and one.role in ("low", "high") else one.level
        return replace(column, level=level, called=(one.owner or "Forecast") if has_several else None)

    own_outcomes = [] if lent else [column.name for column in recipe.in_role("outcome")]
    own = [text for name in (*headed, *own_outcomes) for text in table.sample.cells(name).texts]
    # A pair of ends stands together, so that the recipe shows which belong to one range.
    order = {name: place for place, name in enumerate(headed)}
    return replace(
        recipe,
        columns=tuple(map(completed, sorted(recipe.columns, key=lambda one: order.get(one.name, len(order))))),
        forecast_key=plan.forecast_key,
        decimal_comma=has_decimal_commas(own),
        outcomes=replace(recipe.outcomes, amounts=True, decimal_comma=has_decimal_commas(lent.texts if lent else own)),
    )
