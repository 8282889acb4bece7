"""Python lists, arrays and Series as a table, so that they are read by the same rules as a file."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Remarks
from brierly.model.arrays import number_floats
from brierly.model.column import PADDING, Column
from brierly.reading.columns.roles import ROLES, Roles
from brierly.reading.formats.grid import Grid
from brierly.reading.layout.table import Table
from brierly.reading.sources import Source


def source_from_sequences(
    probabilities: Iterable[Any],
    outcomes: Iterable[Any],
    markets: Mapping[str, Iterable[Any]],
    weights: Iterable[Any] | None,
) -> Source:
    given = [("probability", "probabilities", probabilities), ("outcome", "outcomes", outcomes)]
    given += [("market", str(name), prices) for name, prices in markets.items()]
    given += [] if weights is None else [("weight", "weights", weights)]
    columns = [_column(values, name) for _, name, values in given]
    count = len(columns[0].codes)
    zeros = np.zeros(count, np.int32)
    table = Table([], Grid(PADDING, zeros, zeros, zeros, zeros, np.arange(1, count + 1)), True, Remarks(), "Python")
    roles = Roles({role: [] for role in ROLES})
    for (role, name, _), column in zip(given, columns, strict=True):
        if len(column.codes) != count:
            cause = f"There are {count:,} probabilities but {len(column.codes):,} values in {name}."
            raise BrierlyError("unequal-lengths", cause, "Give one of each for every forecast, with None for a gap.")
        roles.columns[role].append(table.add(name, column))
    return Source(table, roles)


def _column(values: Any, name: str) -> Column:
    is_flat = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    if not is_flat or isinstance(values, str | bytes | Mapping | set):
        cause = f"{name} is a {type(values).__name__}, not a flat sequence."
        raise BrierlyError("bad-argument", cause, "Give a list, a one-dimensional array or a Series.")
    if (
        isinstance(getattr(values, "dtype", None), np.dtype)
        and values.dtype.kind in "fiub"
        and not hasattr(values, "_mask")
    ):
        array = np.asarray(values)
        codes, firsts = number_floats(array.astype(np.float64))
        return Column.from_texts(map(_cell, array[firsts]), codes)
    return Column.from_texts(map(_cell, values))


def _cell(value: object) -> str:
    text = "" if value is None else str(value).strip()
    return {"<NA>": "", "--": "", "-0.0": "0"}.get(text, text)
