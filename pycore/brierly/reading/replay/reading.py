"""Files and a saved recipe, to their record."""

from collections.abc import Mapping
from dataclasses import replace

from brierly.base.errors import BrierlyError
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.options import ReadOptions
from brierly.model.record import Record
from brierly.reading.apply.probabilities import looks_like_fractions
from brierly.reading.applying import apply_and_join, record_of
from brierly.reading.file_options import options_by_file
from brierly.reading.formats.naming import named_pages
from brierly.reading.formats.sheets import Book
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import Recipe, TableRecipe
from brierly.reading.replay.amending import amended
from brierly.reading.replay.fitting import fit
from brierly.reading.replay.matching import used_columns


def read_by_recipe(books: Mapping[str, Book], recipe: Recipe, options: ReadOptions) -> Record:
    """Return the record of the files, read as the recipe says but for what the options change."""
    pages, remarks = named_pages(books), Remarks()
    by_name = options_by_file(options, [page.name for page in pages])
    fitted = fit(recipe, pages, remarks, apart={name for name, own in by_name.items() if own != options})
    tables = {place: source.table for place, source in fitted.sources.items()}
    recipe = amended(fitted.recipe, tables, options, by_name)
    if not recipe.market_forecasters and "market" not in options.columns:
        # The earlier export of a platform may have had no crowd.
        crowds = (name for source in fitted.sources.values() for name in source.market_forecasters)
        recipe = replace(recipe, market_forecasters=tuple(dict.fromkeys(crowds)))
    if recipe.provisional:
        text = "The recipe was saved while a question about the reading was open. To see it, leave the recipe out."
        remarks.doubt("provisional-recipe", f"{text} Is this reading right?", [], "Yes, keep it")
    for place, table in tables.items():
        _require_columns(recipe, place, table)
        _point_out_changed_scales(recipe.tables[place], table, remarks)
    record = record_of(apply_and_join(recipe, fitted.sources, remarks), recipe, fitted.opened, remarks)
    return replace(record, reading=replace(record.reading, is_by_recipe=True))


def _require_columns(recipe: Recipe, place: int, table: Table) -> None:
    """Matching looked at the columns in the file. Those of a reshaped table or an export are known only now."""
    if missing := [name for name in used_columns(recipe, place) if name not in table.places]:
        cause = f"The recipe reads {names(missing)}, which the table lacks."
        remedy = f"Its columns are {names(table.names)}. Correct the recipe, or read the files without it."
        raise BrierlyError("missing-column", cause, remedy)


def _point_out_changed_scales(part: TableRecipe, table: Table, remarks: Remarks) -> None:
    """The recipe is followed, but 0.7 under "percent" is seldom meant as 0.7%."""
    for column in part.columns:
        is_in_doubt = column.scale == "percent" and not column.small_percents and column.name in table.places
        if is_in_doubt and looks_like_fractions(table.cells(column.name)):
            text = f"The recipe reads {quoted(column.name)} as percents, but no number in it is above 1."
            option = "market_scale" if column.role == "market" else "scale"
            answer = Answer("They are fractions", {option: "fraction"})
            remarks.doubt("recipe-scale", f"{text} Are they fractions this time?", [answer], "No, they are percents")
