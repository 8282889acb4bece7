"""The level of a range or of a quantile, as a header or a cell gives it."""

import math
import re
from functools import lru_cache

from brierly.notation.spellings import Form, normalize, spelling

_LONG_WORDS = r"quantiles?|percentiles?|pctl?|pctile|perc"
_WORDS = rf"q|p|{_LONG_WORDS}"
_ORDINAL = r"(?:st|nd|rd|th)"
_NUMBER = r"\d+(?:[.,]\d+)?|[.,]\d+"
# Each shape has the name of a forecaster or a quantity before or after it, or neither.
_QUANTILE_HEADERS = [
    re.compile(rf".*?(?<![a-z]){shape}(?![a-z\d])\D*")
    for shape in (
        rf"(?P<word>{_WORDS})(?:[-_ =(]|(?<=s)\.)?(?P<number>0_\d+|\d+_5|{_NUMBER})(?P<percent> ?%|{_ORDINAL})?",
        rf"(?<![\d.,])(?P<number>{_NUMBER})(?P<percent> ?%|{_ORDINAL})?[-_ ]?(?P<word>{_LONG_WORDS})",
        rf"(?<![\d.,])(?P<number>{_NUMBER})(?P<percent> ?%|{_ORDINAL})(?P<word>)",
        r"(?<![\d.,])(?P<number>0?[.,]\d+)(?P<percent>)(?P<word>)",
    )
]


@lru_cache(maxsize=256)
def quantile_in_header(name: str) -> float | None:
    """Return the level from 0 to 1 of the quantile that a header names, or None.

    >>> [quantile_in_header(name) for name in ("pred_q10", "5th Percentile", "q_0.975", "q025", "Median")]
    [0.1, 0.05, 0.975, 0.025, None]
    """
    match = next(filter(None, (shape.fullmatch(normalize(name[:80])) for shape in _QUANTILE_HEADERS)), None)
    if match is None:
        return None
    digits = re.sub("[,_]", ".", match["number"])
    is_percent = bool(match["percent"]) or match["word"].startswith(("pe", "pc"))
    if not is_percent and len(digits) == 3 and digits.isdigit() and digits != "100":
        level = int(digits) / 1000
    else:
        is_fraction = not is_percent and "." in digits and float(digits) <= 1
        level = float(digits) if is_fraction else float(digits) / 100
    return round(level, 10) if level <= 1 else None


def level_in_cell(text: str, bare_is_percent: bool | None = None) -> float:
    """Return the level from 0 to 1 in a cell such as `90%`, `0.9`, `q05` or `median`, or NaN.

    Unless its column has settled it, a bare number above 1 is a percent.
    """
    form, number = spelling(re.sub(r"(?i) ?(?:ci|pi|interval|range)$", "", text))
    if form not in (Form.BARE, Form.PERCENT):
        named = 0.5 if normalize(text) == "median" else quantile_in_header(text)
        return math.nan if named is None else named
    is_percent = form == Form.PERCENT or (number > 1 if bare_is_percent is None else bare_is_percent)
    level = round(number / 100 if is_percent else number, 10)
    return level if level <= 1 else math.nan
