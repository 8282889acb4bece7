"""Read arrays and DataFrames of forecasts over several options, as a classifier gives them."""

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
    """Return the matrices as one table, with the recipe that groups its columns into a set for each matrix.

    Each matrix has a row for each forecast and a column for each option. A DataFrame's columns go by name.
    """
    own = _columns_of("probabilities", probabilities, None if options is None else list(options))
    labels = list(own)
    sets = {"probabilities": own} | {name: _columns_of(name, prices, labels) for name, prices in markets.items()}
    sequences = []
    for name, columns in sets.items():
        sequences += [("probability", f"{name}: {label}", cells) for label, cells in columns.items()]
    table = from_sequences([*sequences, ("outcome", "outcomes", outcomes)]).table

    roles = ["probability"] + ["market"] * len(markets)
    set_recipes = []
    for position, (name, role) in enumerate(zip(sets, roles, strict=True)):
        start = position * len(labels)
        set_recipes.append(_set_of(table, name, role, range(start, start + len(labels))))
    recipe = OptionsRecipe(sets=tuple(set_recipes), names=tuple(map(_label, labels)), numbering="from-0")
    return Source(table, {"outcome": [len(sequences)]}, is_described=True, options=recipe)


def _set_of(table: Table, name: str, role: str, columns: Sequence[int]) -> SetRecipe:
    headers, is_a_market = tuple(table.names[index] for index in columns), role == "market"
    scale = _scale_of(table, columns) if is_a_market else "auto"
    return SetRecipe(name=name, role=role, columns=headers, scale=scale, priced=is_a_market)


def _label(option: Any) -> str:
    """Return the text that this option would have as a cell, so that 1.0 and 1 are the same."""
    return Column.from_values([option]).at(0)


def _scale_of(table: Table, columns: Sequence[int]) -> str:
    cells = Column.interleaved([table.sample.column(index) for index in columns])
    return best_fit(cells, "market", np.arange(len(cells.codes)) // len(columns), "auto").scale


def _columns_of(name: str, matrix: Any, options: list[Any] | None) -> dict[Any, Any]:
    """Return the column of each option. Without `options`, they are a DataFrame's headers, or numbered from 0."""
    headers, columns = columns_in(name, matrix, "option")
    if options is None:
        options = headers or list(range(len(columns)))
    elif headers and set(headers) == set(options):
        return {option: matrix[option] for option in options}
    distinct_names = {folded(_label(option)) for option in options} - {""}
    if len(options) < 2 or len(distinct_names) != len(options) or len(columns) != len(options):
        cause = f"{name} has {counted(len(columns), 'column')} for the options {names(list(map(str, options)))}."
        raise BrierlyError("unequal-lengths", cause, "Give at least two options, each with its own name and column.")
    return dict(zip(options, columns, strict=True))


def columns_in(name: str, matrix: Any, noun: str) -> tuple[list[Any], list[Any]]:
    """Return the headers, which only a DataFrame has, and the columns of a matrix with a column for each `noun`."""
    headers = list(getattr(matrix, "columns", ()))
    return headers, [matrix[header] for header in headers] if headers else _transposed(name, matrix, noun)


def _transposed(name: str, matrix: Any, noun: str) -> list[Any]:
    """Return the columns of a two-dimensional array, or of a sequence of equally long rows."""
    if getattr(matrix, "ndim", None) == 2:
        return list(np.asarray(matrix).T)
    rows: list[Any] = list(matrix) if isinstance(matrix, Iterable) else []
    widths = set(map(_width_of, rows))
    if len(widths) != 1 or widths == {0}:
        cause = f"{name} is not a table with the same number of values in each row."
        raise BrierlyError("bad-argument", cause, f"Give a row for each forecast, and a column for each {noun}.")
    return list(zip(*rows, strict=True))


def _width_of(row: Any) -> int:
    is_a_row = isinstance(row, Sized) and not isinstance(row, str | Mapping)
    return len(row) if is_a_row else 0
