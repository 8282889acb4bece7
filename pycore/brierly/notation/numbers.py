"""The spelling of every distinct value in a column, plain decimals in bulk."""

from weakref import WeakKeyDictionary

import numpy as np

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


def _spell(column: Column) -> tuple[Ints, Floats]:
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


def hundredths(numbers: Floats) -> Floats:
    """Percents as fractions, so that 70.1% is the very float that 0.701 is. Plain division can be one bit off."""
    divided = np.minimum(numbers, 1e6) / 100
    rounded = np.round(divided, 15)
    return np.where(np.abs(rounded - divided) <= np.spacing(divided), rounded, divided)
