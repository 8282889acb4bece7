"""The spelling of every distinct value in a column, plain decimals in bulk."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column, cell_text, words_at
from brierly.notation.spellings import Form, spelling

_BULK_FROM = 64
_CHUNK = 1 << 16
_LONGEST = 24
_SPELLED: WeakKeyDictionary[Column, tuple[Ints, Floats]] = WeakKeyDictionary()


def spell_column(column: Column) -> tuple[Ints, Floats]:
    """The form and the number of each distinct value. The arrays are shared, and must not be changed."""
    if column not in _SPELLED:
        _SPELLED[column] = _spell(column)
    return _SPELLED[column]


def spell_values(values: Sequence[object] | NDArray[Any]) -> tuple[Ints, Floats]:
    """A number is bare, unless it is negative, which only American odds are."""
    if isinstance(values, np.ndarray) and values.dtype == np.float64:
        numbers, others = values.copy(), {}
    else:
        numbers = np.array([value if isinstance(value, float | int) else np.nan for value in values], np.float64)
        others = {at: str(value) for at, value in enumerate(values) if not isinstance(value, float | int)}
    kinds = {Form.MISSING: np.isnan(numbers), Form.UNREADABLE: np.isinf(numbers), Form.AMERICAN: numbers < 0}
    forms = np.select(list(kinds.values()), list(kinds), Form.BARE)
    for at, text in others.items():
        forms[at], numbers[at] = spelling(text)
    return forms, numbers + 0.0


def _spell(column: Column) -> tuple[Ints, Floats]:
    if column.given is not None:
        return spell_values(column.given)
    forms = np.full(column.size, Form.UNREADABLE, np.int8)
    numbers = np.full(column.size, np.nan)
    if column.size >= _BULK_FROM:
        for start in range(0, column.size, _CHUNK):
            part = slice(start, start + _CHUNK)
            plain, percent, values = _plain_decimals(column.buffer, column.starts[part], column.ends[part])
            forms[part][plain] = np.where(percent[plain], Form.PERCENT, Form.BARE)
            numbers[part][plain] = values
    for code in np.flatnonzero(forms == Form.UNREADABLE).tolist():
        forms[code], numbers[code] = spelling(cell_text(column.buffer, column.starts[code], column.ends[code]))
    return forms, numbers


def _plain_decimals(buffer: bytes, starts: Ints, ends: Ints) -> tuple[Bools, Bools, Floats]:
    """Which cells are digits with at most one decimal mark, which of them end in %, and their numbers."""
    data = np.frombuffer(buffer, np.uint8)
    percent = (data[ends - 1] == ord("%")) & (ends > starts)
    lengths = ends - starts - percent
    lengths = lengths - (percent & (data[ends - 2] == ord(" ")))
    width = min(_LONGEST, max(1, int(lengths.max())))
    words = [words_at(buffer, np.minimum(starts + at, ends), lengths - at) for at in range(0, width, 8)]
    text = np.stack(words, axis=1).view(np.uint8)
    text[text == ord(",")] = ord(".")
    digits, marks = _count_flags(text - np.uint8(ord("0")) < 10), _count_flags(text == ord("."))
    # An exponent as programs write it, such as e-05.
    letter, sign, tens, units = (data.take(starts + lengths - back, mode="clip") for back in (4, 3, 2, 1))
    exponent = (lengths > 4) & (letter == ord("e")) & ((sign == ord("-")) | (sign == ord("+")))
    exponent &= (tens - np.uint8(ord("0")) < 10) & (units - np.uint8(ord("0")) < 10)
    plain = (digits > 2 * exponent) & (marks <= 1) & (digits + marks + 2 * exponent == lengths)
    return plain, percent, text.view(f"S{text.shape[1]}")[plain, 0].astype(np.float64)


def _count_flags(flags: Bools) -> Ints:
    """The flags set in each row, counted eight at a time."""
    return np.asarray(sum(np.bitwise_count(flags.view(np.uint64)).T))
