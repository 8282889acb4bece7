"""The spelling of every distinct value in a column, plain decimals in bulk."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column, cell_text, words_at
from brierly.notation.spellings import Form, normalize, spelling

_BULK_FROM = 64
_CHUNK = 1 << 16
_LONGEST = 24
_EXACT_DIGITS = 15
# Wide enough for the errors of single precision, in which many models work.
_MAX_ROUNDING_ERROR = 1e-6
_SIGNED = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|inf(?:inity)?)", re.ASCII)
_POWERS = 10 ** np.arange(_EXACT_DIGITS + 1, dtype=np.uint64)


def spell_column(column: Column) -> tuple[Ints, Floats]:
    """The form and the number of each distinct value. The arrays are shared, and must not be changed."""
    if "spellings" not in column.derived:
        column.derived["spellings"] = _spell(column)
    spellings: tuple[Ints, Floats] = column.derived["spellings"]
    return spellings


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
    return _without_rounding_errors(forms, numbers + 0.0)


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
    return _without_rounding_errors(forms, numbers)


def _without_rounding_errors(forms: Ints, numbers: Floats) -> tuple[Ints, Floats]:
    """Put a number that a program's arithmetic left just past 0, 1 or 100 back on that bound."""
    outside = np.flatnonzero((numbers > 1) | (forms == Form.AMERICAN))
    if not len(outside):
        return forms, numbers
    form, number = forms[outside], numbers[outside]
    is_one = (form != Form.PERCENT) & (form != Form.AMERICAN) & (number <= 1 + _MAX_ROUNDING_ERROR)
    is_hundred = (form != Form.AMERICAN) & (number > 100) & (number <= 100 * (1 + _MAX_ROUNDING_ERROR))
    is_zero = (form == Form.AMERICAN) & (np.abs(number) <= _MAX_ROUNDING_ERROR)
    numbers[outside[is_one]] = 1
    numbers[outside[is_hundred]] = 100
    numbers[outside[is_zero]] = 0
    forms[outside[is_zero]] = Form.BARE
    return forms, numbers


def signed_numbers(column: Column) -> Floats:
    """Return each distinct value as a plain number that may be negative, or NaN where it is none."""
    if column.given is not None and column.given.dtype == np.float64:
        return column.given
    texts = (normalize(text).replace(",", ".") for text in column.texts)
    return np.array([float(text) if _SIGNED.fullmatch(text) else np.nan for text in texts], np.float64)


def plain_decimals_in(column: Column, decimal_mark: str) -> Floats:
    """Return each distinct value that is only digits, with a minus and this mark at most, or else NaN."""
    numbers, data = np.full(column.size, np.nan), np.frombuffer(column.buffer, np.uint8)
    for start in range(0, column.size, _CHUNK):
        part = slice(start, start + _CHUNK)
        starts, ends = column.starts[part], column.ends[part]
        is_negative = (data[starts] == ord("-")) & (ends > starts)
        plain, percent, values = _plain_decimals(column.buffer, starts + is_negative, ends, decimal_mark)
        numbers[part][plain] = np.where(percent[plain], np.nan, np.where(is_negative[plain], -values, values))
    return numbers


def _plain_decimals(buffer: bytes, starts: Ints, ends: Ints, decimal_marks: str = ".,") -> tuple[Bools, Bools, Floats]:
    """Which cells are digits with at most one of the marks, which of them end in %, and their numbers."""
    data = np.frombuffer(buffer, np.uint8)
    percent = (data[ends - 1] == ord("%")) & (ends > starts)
    lengths = ends - starts - percent
    lengths = lengths - (percent & (data[ends - 2] == ord(" ")))
    width = min(_LONGEST, max(1, int(lengths.max())))
    words = [words_at(buffer, np.minimum(starts + at, ends), lengths - at) for at in range(0, width, 8)]
    text = np.stack(words, axis=1).view(np.uint8)
    if "." not in decimal_marks:
        text[text == ord(".")] = ord("?")
    if "," in decimal_marks:
        text[text == ord(",")] = ord(".")
    digits, marks = _count_flags(text - np.uint8(ord("0")) < 10), _count_flags(text == ord("."))
    # An exponent as programs write it, such as e-05.
    letter, sign, tens, units = (data.take(starts + lengths - back, mode="clip") for back in (4, 3, 2, 1))
    exponent = (lengths > 4) & (letter == ord("e")) & ((sign == ord("-")) | (sign == ord("+")))
    exponent &= (tens - np.uint8(ord("0")) < 10) & (units - np.uint8(ord("0")) < 10)
    plain = (digits > 2 * exponent) & (marks <= 1) & (digits + marks + 2 * exponent == lengths)
    is_short = plain & ~exponent & (digits <= _EXACT_DIGITS)
    numbers = _short_decimals(text[:, :16], np.where(marks > 0, (text == ord(".")).argmax(axis=1), lengths))
    numbers[plain & ~is_short] = text.view(f"S{text.shape[1]}")[plain & ~is_short, 0].astype(np.float64)
    return plain, percent, numbers[plain]


def _short_decimals(text: NDArray[np.uint8], point: Ints) -> Floats:
    """Up to 15 digits make a whole number that a float holds exactly, so one division rounds as parsing would."""
    words = ((text - np.uint8(ord("0"))) * (text >= ord("0"))).view(np.uint64)
    # Neighbours are joined: digits to pairs, pairs to fours, fours to eights. The point counts as a zero.
    for bits, factor, mask in ((8, 10, 0x00FF00FF00FF00FF), (16, 100, 0x0000FFFF0000FFFF), (32, 10_000, 0xFFFFFFFF)):
        words = (words * np.uint64(factor) + (words >> np.uint64(bits))) & np.uint64(mask)
    sixteen = words[:, 0] * _POWERS[8] + words[:, 1:].sum(axis=1)
    unit = _POWERS.take(_EXACT_DIGITS - point, mode="clip")
    whole = sixteen // (unit * _POWERS[1])
    return np.asarray((sixteen - np.uint64(9) * unit * whole) / unit)


def _count_flags(flags: Bools) -> Ints:
    """The flags set in each row, counted eight at a time."""
    return np.asarray(sum(np.bitwise_count(flags.view(np.uint64)).T))
