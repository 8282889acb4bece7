"""Arrays and DataFrames of forecasts over several options, as a classifier gives them."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, folded, names
from brierly.model.column import Column
from brierly.reading.detect.options.fit import best_fit
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import OptionsRecipe, SetRecipe
from brierly.reading.source import Source
from brierly.reading.structured import from_sequences


def from_matrices(
    probabilities: Any, outcomes: Any, options: Iterable[Any] | None, markets: Mapping[str, Any]
) -> Source:
    """Each matrix has a row for each forecast and a column for each option. A DataFrame's columns go by name."""
    own = _columns_of("probabilities", probabilities, None if options is None else list(options))
    labels = list(own)
    sets = {"probabilities": own} | {name: _columns_of(name, prices, labels) for name, prices in markets.items()}
    given = [("probability", f"{name}: {one}", cells) for name, held in sets.items() for one, cells in held.items()]
    table = from_sequences([*given, ("outcome", "outcomes", outcomes)]).table
    held = [range(at * len(labels), (at + 1) * len(labels)) for at in range(len(sets))]
    roles = ["probability", *["market"] * len(markets)]
    recipes = tuple(_set_of(table, name, role, columns) for name, role, columns in zip(sets, roles, held, strict=True))
    recipe = OptionsRecipe(sets=recipes, names=tuple(map(_label, labels)), numbering="from-0")
    return Source(table, {"outcome": [len(given)]}, is_described=True, options=recipe)


def _set_of(table: Table, name: str, role: str, columns: Sequence[int]) -> SetRecipe:
    headers, is_a_market = tuple(table.names[index] for index in columns), role == "market"
    scale = _scale_of(table, columns) if is_a_market else "auto"
    return SetRecipe(name=name, role=role, columns=headers, scale=scale, priced=is_a_market)


def _label(option: Any) -> str:
    return Column.from_values([option]).at(0)


def _scale_of(table: Table, columns: Sequence[int]) -> str:
    cells = Column.interleaved([table.sample.column(index) for index in columns])
    return best_fit(cells, "market", np.arange(len(cells.codes)) // len(columns), "auto").scale


def _columns_of(name: str, matrix: Any, options: list[Any] | None) -> dict[Any, Any]:
    labels = list(getattr(matrix, "columns", ()))
    if labels:
        columns = [matrix[label] for label in labels]
    elif getattr(matrix, "ndim", None) == 2:
        columns = list(np.asarray(matrix).T)
    else:
        rows: list[Any] = list(matrix) if isinstance(matrix, Iterable) else []
        widths = {len(row) if isinstance(row, Sized) and not isinstance(row, str | Mapping) else 0 for row in rows}
        if len(widths) != 1 or widths == {0}:
            cause = f"{name} is not a table with the same number of values in each row."
            raise BrierlyError("bad-argument", cause, "Give a row for each forecast, and a column for each option.")
        columns = list(zip(*rows, strict=True))
    if options is not None and labels and set(labels) == set(options):
        return {option: matrix[option] for option in options}
    options = options if options is not None else labels or list(range(len(columns)))
    if not len(columns) == len({folded(_label(option)) for option in options} - {""}) == len(options) > 1:
        cause = f"{name} has {counted(len(columns), 'column')} for the options {names(list(map(str, options)))}."
        raise BrierlyError("unequal-lengths", cause, "Give at least two options, each with its own name and column.")
    return dict(zip(options, columns, strict=True))
