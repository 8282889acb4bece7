"""A recipe made short for keeping: tables that are read and joined alike become one part."""

from dataclasses import replace

from brierly.reading.recipe.types import Recipe, TableRecipe


def compacted(recipe: Recipe) -> Recipe:
    """Return the same recipe with one part for all the tables that differ only in their files' names."""
    places: dict[object, int] = {}
    parts: list[TableRecipe] = []
    moved: list[int] = []
    for place, table in enumerate(recipe.tables):
        own = [replace(join, forecasts=0) for join in recipe.joins if join.forecasts == place]
        to_it = [replace(join, other=0) for join in recipe.joins if join.other == place]
        alike = (replace(table, files=()), tuple(own), tuple(to_it))
        if alike in places:
            parts[places[alike]] = replace(table, files=(*parts[places[alike]].files, *table.files))
        else:
            places[alike] = len(parts)
            parts.append(table)
        moved.append(places[alike])
    joins = (replace(join, forecasts=moved[join.forecasts], other=moved[join.other]) for join in recipe.joins)
    return replace(recipe, tables=tuple(parts), joins=tuple(dict.fromkeys(joins)))
