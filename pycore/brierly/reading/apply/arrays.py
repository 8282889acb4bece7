"""Parallel arrays of several tables, put one below another, or looked up by row."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.model.parts import Parallel
from brierly.reading.apply.parts import GAP, OptionNames

SomeParallel = TypeVar("SomeParallel", bound=Parallel)
_USUAL_GAPS = {"f": np.nan, "b": False, "i": -1}


def concatenated(pieces: Sequence[SomeParallel], counts: Sequence[int]) -> SomeParallel:
    """Return the rows of all the pieces, which have these lengths. What only some of them have is empty in the rest."""
    whole: SomeParallel = pieces[0] if len(pieces) == 1 else _joined(pieces, counts)
    return whole


def looked_up(piece: SomeParallel, count: int, rows: Ints) -> SomeParallel:
    """Return the piece's values at the indexes in `rows`, and empty ones for −1. `count` is the piece's length."""
    if (rows >= 0).all():
        return piece.take(rows)
    padded: SomeParallel = _joined([piece, None], [count, 1])
    return padded.take(rows)


def _joined(values: Sequence[Any], counts: Sequence[int], gap: Any = None) -> Any:
    present = [value for value in values if value is not None]
    first = present[0] if present else None
    if isinstance(first, np.ndarray):
        return _joined_arrays(values, counts, _USUAL_GAPS[first.dtype.kind] if gap is None else gap)
    if isinstance(first, Column):
        return Column.stacked([one or Column.of_one("", count) for one, count in zip(values, counts, strict=True)])
    if isinstance(first, OptionNames):
        return _joined_options(values, counts)
    if isinstance(first, dict):
        keys = dict.fromkeys(key for value in present for key in value)
        return {key: _joined([value.get(key) if value else None for value in values], counts) for key in keys}
    if isinstance(first, Parallel):
        joined = {
            one.name: _joined([getattr(value, one.name, None) for value in values], counts, one.metadata.get(GAP))
            for one in fields(first)
        }
        return replace(first, **joined)
    return first


def _joined_arrays(arrays: Sequence[NDArray[Any] | None], counts: Sequence[int], gap: Any) -> NDArray[Any]:
    """Beside a matrix, a flat array goes in the first column, as a yes/no forecast does among those over options."""
    present = [array for array in arrays if array is not None]
    widths = [array.shape[1] for array in present if array.ndim == 2]
    whole = np.full((sum(counts), max(widths, default=1)), gap, np.result_type(*{array.dtype for array in present}))
    start = 0
    for array, count in zip(arrays, counts, strict=True):
        if array is not None:
            matrix = array if array.ndim == 2 else array[:, None]
            whole[start : start + count, : matrix.shape[1]] = matrix
        start += count
    return whole if widths else whole[:, 0]


def _joined_options(pieces: Sequence[OptionNames | None], counts: Sequence[int]) -> OptionNames:
    texts, matrices = [""], list[NDArray[Any] | None]()
    for piece in pieces:
        matrices.append(None if piece is None else piece.names.codes.reshape(-1, piece.width) + len(texts))
        texts += [] if piece is None else piece.names.texts
    codes = _joined_arrays(matrices, counts, 0)
    return OptionNames(codes.shape[1], Column.from_texts(texts, codes.ravel()))
