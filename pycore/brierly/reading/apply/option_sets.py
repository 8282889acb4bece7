"""A table in which each row is a whole forecast over several options, as one matrix for each set of columns."""

from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.notation.matches import teams_of
from brierly.notation.probabilities import why_not_a_probability
from brierly.reading.apply.option_cells import OptionCells, cells_of, listed_cells
from brierly.reading.apply.parts import OptionNames
from brierly.reading.apply.probabilities import read_probabilities
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import OptionsRecipe, SetRecipe


@dataclass(frozen=True, eq=False)
class SetValues:
    """One set's probabilities, in the shape (N, K), with a `Status` for each row."""

    recipe: SetRecipe
    values: Floats
    status: Ints
    scale_in_words: str


def read_sets(table: Table, recipe: OptionsRecipe, remarks: Remarks) -> tuple[list[SetValues], OptionNames, Bools]:
    """Return the values of each set, the options of each row, and which of those count, in the shape (N, K)."""
    cells = cells_of(table, recipe)
    sets = [_read_set(table, recipe, cells, at, remarks) for at in range(len(recipe.sets))]
    is_named = cells.options.is_named
    if recipe.names and not recipe.empty_is_not_offered:
        return sets, cells.options, is_named
    is_filled = np.any([~np.isnan(one.values) for one in sets], axis=0)
    offered = np.where(is_filled.any(axis=1)[:, None], is_filled, is_named)
    # A yes/no row with no probability is still a forecast to account for.
    offered[:, 0] |= ~offered.any(axis=1)
    return sets, cells.options, offered


def _read_set(table: Table, recipe: OptionsRecipe, cells: OptionCells, at: int, remarks: Remarks) -> SetValues:
    one, width, miscounted = recipe.sets[at], cells.options.width, cells.miscounted[at]
    read = read_probabilities(cells.values[at], one)
    values, invalid = read.values.reshape(-1, width), read.invalid.reshape(-1, width)

    def why(row: int) -> str:
        if miscounted[row]:
            listed = f"The list {quoted(listed_cells(table, one.columns).at(row))}"
            return f"{listed} is not as long as that of the options. Give one probability for each option."
        place = int(invalid[row].argmax())
        text, option = cells.values[at].at(row * width + place), cells.options.names.at(row * width + place)
        where = f" for {quoted(option)}" if option else ""
        if recipe.names:
            where = f" in {quoted(one.columns[place])}"
        return f"The value {quoted(text)}{where} {why_not_a_probability(text, one.scale)}"

    is_bad = invalid.any(axis=1) | miscounted
    table.report(np.flatnonzero(is_bad & table.sound), why, remarks)
    values[is_bad] = np.nan
    status = np.zeros(len(values), np.int8)
    status[np.isnan(values).all(axis=1)] = Status.MISSING
    status[is_bad] = Status.INVALID
    return SetValues(one, values, status, read.scale_in_words)


def teams_in(table: Table, recipe: OptionsRecipe) -> dict[str, Column]:
    """Return the "first" and the "second" team of each match, or nothing where the table names none."""
    if recipe.fixture is None:
        return dict(zip(("first", "second"), map(table.cells, recipe.teams), strict=False))
    fixtures = table.cells(recipe.fixture)
    pairs = [teams_of(text) or ("", "") for text in fixtures.texts]
    first, second = (Column.from_texts((pair[side] for pair in pairs), fixtures.codes) for side in (0, 1))
    return {"first": first, "second": second}
