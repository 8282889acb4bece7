"""The spelling of every distinct value in a column, plain decimals in bulk."""

import numpy as np

from brierly.arrays import Bools, Floats, Ints
from brierly.column import Column, cell_text, words_at
from brierly.reading.spellings import Form, spelling

_BULK_FROM = 64
_CHUNK = 1 << 16
_LONGEST = 24


def spell_column(column: Column) -> tuple[Ints, Floats]:
    """The form and the number of each distinct value."""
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
    plain = (digits > 0) & (marks <= 1) & (digits + marks == lengths)
    return plain, percent, text.view(f"S{text.shape[1]}")[plain, 0].astype(np.float64)


def _count_flags(flags: Bools) -> Ints:
    """The flags set in each row, counted eight at a time."""
    return np.asarray(sum(np.bitwise_count(flags.view(np.uint64)).T))


def hundredths(numbers: Floats) -> Floats:
    """Percents as fractions, so that 70.1% is the very float that 0.701 is. Plain division can be one bit off."""
    divided = np.minimum(numbers, 1e6) / 100
    rounded = np.round(divided, 15)
    return np.where(np.abs(rounded - divided) <= np.spacing(divided), rounded, divided)
