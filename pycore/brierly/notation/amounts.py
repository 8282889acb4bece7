"""Numbers as people write them: `-4`, `1,200`, `3.5k`, `$40`, `12%`, `330 m`, or a date."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from brierly.model.column import Column
from brierly.model.parts import DAY, Amounts
from brierly.notation.dates import parse_date
from brierly.notation.numbers import plain_decimals_in
from brierly.notation.spellings import plain_characters

MULTIPLIERS = {
    **dict.fromkeys(("k", "K", "thousand"), 10**3),
    **dict.fromkeys(("M", "mn", "mil", "mio", "million", "millions"), 10**6),
    **dict.fromkeys(("B", "b", "bn", "billion", "billions"), 10**9),
    **dict.fromkeys(("T", "tn", "trillion", "trillions"), 10**12),
}
# The factor of a lone `m`, which is metres until another number of the forecast shows that it is millions.
METRES_OR_MILLIONS = 1e-6
_BEYOND_THE_BOUNDS = {"below_lower_bound": -math.inf, "above_upper_bound": math.inf}
_LARGEST = 1e100
_LONGEST, _MAX_WORDS_OF_A_UNIT = 64, 3
_AMOUNT = re.compile(
    r"(?:[~≈]|about |around |roughly |approx\.? )? ?(?P<sign>[-+]?)(?P<currency>[A-Z]{0,2}[$€£¥₹] ?)?(?P<late_sign>-?)"
    r"(?P<digits>\d+(?:[.,]\d+|[ '’\u202f]\d{3}(?!\d))*\.?|[.,]\d+)(?P<exponent>[eE][-+]?\d{1,3})?"
    r" ?(?P<suffix>(?:[^\W\d]|[%°$€£¥₹])(?:[^\W\d]|[%°/ .²³]|(?<=m)[23])*)?"
)
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{2,3}})*[{mark}]\d{{3}}") for mark in ".,"}
_YEAR_FIRST = re.compile(r"\d{4}-\d\d-\d\d")


class Amount(NamedTuple):
    """One cell's number, with the fields of `Amounts`."""

    value: float
    is_date: bool = False
    factor: float = 1.0
    unit: int = 0


NO_AMOUNT = Amount(math.nan)


def parse_amount(text: str, decimal_comma: bool = False) -> Amount:
    """Return the number in a cell, or `NO_AMOUNT`. `decimal_comma` settles only `1,200` and `1.200`.

    >>> [parse_amount(text).value for text in ("1,200", "−$3.5k", "0,7", "12%", "330 m")]
    [1200.0, -3500.0, 0.7, 12.0, 330.0]
    """
    text = plain_characters(text.strip().strip("*_`"))
    if text in _BEYOND_THE_BOUNDS:
        return Amount(_BEYOND_THE_BOUNDS[text])
    if len(text) > _LONGEST:
        return NO_AMOUNT
    # Accountants put a negative number in brackets.
    match = _AMOUNT.fullmatch(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)
    digits = match and _plain_digits(match["digits"], decimal_comma)
    if match is None or not digits or len((match["suffix"] or "").split()) > _MAX_WORDS_OF_A_UNIT:
        return _as_a_date(text)
    multiplier, factor, unit = _meaning_of(match["suffix"] or "", bool(match["currency"]))
    # In decimal arithmetic 1.1k is exactly 1,100, so an outcome on a bound stays inside.
    value = float(Decimal(digits + (match["exponent"] or "")) * multiplier)
    is_negative = "-" in (match["sign"], match["late_sign"])
    return Amount(-value if is_negative else value, False, factor, unit) if value < _LARGEST else NO_AMOUNT


def _plain_digits(digits: str, decimal_comma: bool) -> str | None:
    """Return the digits with no grouping and a decimal point, or None if the marks between them make no number."""
    digits = re.sub(r"[ '’\u202f]", "", digits)
    grouping = "." if decimal_comma else ","
    marks = [mark for mark in digits if mark in ".,"]
    if not marks:
        return digits
    is_only_grouped = _GROUPED[marks[0]].fullmatch(digits) and (len(marks) > 1 or marks[0] == grouping)
    if is_only_grouped:
        return digits.replace(marks[0], "")
    whole, _, fraction = digits.rpartition(marks[-1])
    if len(marks) > 1 and (marks[0] == marks[-1] or not _GROUPED[marks[0]].fullmatch(whole)):
        return None
    return f"{whole.replace(marks[0], '') or 0}.{fraction or 0}"


def _meaning_of(suffix: str, has_currency: bool) -> tuple[int, float, int]:
    """Return what the words behind a number multiply it by, and the `factor` and the `unit` of `Amounts`."""
    first, _, rest = suffix.strip(" .").partition(" ")
    if first == "m" and not has_currency and not rest:
        return 1, METRES_OR_MILLIONS, ord("m")
    multiplier = 10**6 if first == "m" and has_currency else MULTIPLIERS.get(first) or 1
    multiplier = MULTIPLIERS.get(first.lower(), 1) if len(first) > 1 else multiplier
    unit = (rest if multiplier > 1 else suffix).casefold()
    if unit.startswith(("%", "percent", "per cent")):
        return multiplier, 100.0, ord("%")
    # A first letter tells miles from kilometres, and lets "metres" stand beside "m".
    letters = re.sub(r"degrees?|\W", "", unit)
    return multiplier, float(multiplier), ord(letters[0]) if letters else 0


def _as_a_date(text: str) -> Amount:
    """A date counts as its day, since a range of days holds any time on its last one."""
    parsed = parse_date(text[:10] if _YEAR_FIRST.match(text) else text)
    moments = {seconds for seconds in parsed[:2] if not math.isnan(seconds)} if parsed else set()
    return Amount(moments.pop() // DAY, is_date=True) if len(moments) == 1 else NO_AMOUNT


def has_decimal_commas(texts: Iterable[str]) -> bool:
    """Return whether some of these cells can only have a decimal comma, and none can only have a decimal point."""
    marks = set()
    for text in texts:
        match = _AMOUNT.fullmatch(plain_characters(text))
        digits = match["digits"] if match else ""
        last = max(digits.rfind("."), digits.rfind(","))
        if last >= 0 and not _GROUPED[digits[last]].fullmatch(digits):
            marks.add(digits[last])
    return marks == {","}


def read_amounts(column: Column, decimal_comma: bool) -> Amounts:
    """Return the amount of each distinct value of a column. Plain decimals are read in bulk."""
    count = column.size
    found = Amounts(np.full(count, np.nan), np.zeros(count, np.bool_), np.ones(count), np.zeros(count, np.int32))
    if column.given is None:
        found.value[:] = plain_decimals_in(column, "," if decimal_comma else ".")
    elif column.given.dtype == np.float64:
        found.value[:] = column.given
    found.value[np.abs(found.value) >= _LARGEST] = np.nan
    for code in np.flatnonzero(np.isnan(found.value)).tolist():
        # What arrived as a number has a decimal point, whatever the texts beside it have.
        is_text = column.given is None or isinstance(column.given[code], str)
        one = parse_amount(column.text_of(code), decimal_comma and is_text)
        found.value[code], found.is_date[code], found.factor[code], found.unit[code] = one
    return found
