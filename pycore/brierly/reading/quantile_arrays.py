"""Read arrays and DataFrames of quantiles, as a quantile regression gives them."""

from collections.abc import Iterable
from typing import Any

from brierly.base.errors import BrierlyError
from brierly.base.phrases import counted, names
from brierly.notation.levels import level_in_cell
from brierly.reading.matrices import columns_in
from brierly.reading.source import Source
from brierly.reading.structured import from_sequences


def from_quantiles(quantiles: Any, levels: Iterable[Any] | None, outcomes: Any) -> Source:
    """Return a table with a column for each level. Without `levels`, a DataFrame's headers give them."""
    headers, columns = columns_in("quantiles", quantiles, "level")
    texts = [str(level) for level in (headers if levels is None else levels)]
    if len(texts) != len(columns):
        cause = f"quantiles has {counted(len(columns), 'column')} for {counted(len(texts), 'level')}."
        raise BrierlyError("unequal-lengths", cause, "Give one level for each column, such as [0.05, 0.5, 0.95].")
    are_percents = any(level_in_cell(text, False) != level_in_cell(text) >= 0 for text in texts)
    found = [level_in_cell(text, are_percents) for text in texts]
    if not all(level >= 0 for level in found) or len(set(found)) < len(found):
        cause = f"The levels {names(texts)} are not all different numbers from 0 to 1."
        raise BrierlyError("bad-argument", cause, "Give them like [0.05, 0.5, 0.95].")
    sequences = [
        ("quantile", f"q{level:.10f}".rstrip("0") + "0" * (level % 1 == 0), cells)
        for level, cells in zip(found, columns, strict=True)
    ]
    return from_sequences([*sequences, ("outcome", "outcomes", outcomes)])
