"""The cells of a key as they are compared: names with no regard to case or spacing, and dates as dates."""

import math
import re
from datetime import date
from functools import cache
from typing import NamedTuple

from brierly.base.phrases import folded
from brierly.model.column import Column
from brierly.model.options import DateOrder
from brierly.notation.dates import iso_day, parse_date
from brierly.reading.formats.naming import DAY_IN_A_NAME
from brierly.reading.recipe.types import ComparedBy, KeyPair

_TIME_OF_DAY = re.compile(r"(?:T|,? +(?:at +)?)\d{1,2}:\d", re.IGNORECASE)


class Comparison(NamedTuple):
    """How one column of a `KeyPair` is compared."""

    are_dates: bool = False
    by: ComparedBy | None = None
    order: DateOrder | None = None


def comparisons_of(pair: KeyPair) -> tuple[Comparison, Comparison]:
    """Return how the forecasts' column is compared, and how the other table's is."""
    return Comparison(pair.dates, pair.by, pair.own_order), Comparison(pair.dates, pair.by, pair.other_order)


def key_values(column: Column, comparison: Comparison) -> list[str]:
    """Return each distinct cell as it is compared."""
    slot = ("key values", comparison)
    if slot not in column.derived:
        column.derived[slot] = _compared(column.texts, comparison)
    values: list[str] = column.derived[slot]
    return values


def _compared(texts: list[str], comparison: Comparison) -> list[str]:
    if comparison.by == "number":
        return [text.lstrip("0") or "0" if text.isdigit() else text for text in map(folded, texts)]
    if comparison.by == "moment":
        return [_as_moment(text, comparison.order) for text in texts]
    if comparison.by == "day":
        # The day is the one that is written, whatever zone its time is in.
        as_day = cache(_as_day)
        return [as_day(written_day(text), comparison.order) for text in texts]
    return [_as_day(text, None) for text in texts] if comparison.are_dates else list(map(folded, texts))


def written_day(text: str) -> str:
    """Return the part of a text that gives a day: without a time, or the rest of a file's name."""
    return "-".join(day.groups()) if (day := DAY_IN_A_NAME.search(text)) else _TIME_OF_DAY.split(text, 1)[0]


def has_a_time(text: str) -> bool:
    return _TIME_OF_DAY.search(text) is not None


def _as_day(text: str, order: DateOrder | None) -> str:
    parsed = parse_date(text)
    seconds = _seconds_under(parsed[:2], order) if parsed and parsed[2] else None
    return folded(text) if seconds is None else iso_day(seconds)


def _as_moment(text: str, order: DateOrder | None) -> str:
    parsed = parse_date(text)
    seconds = _seconds_under(parsed[:2], order) if parsed else None
    return folded(text) if seconds is None else repr(seconds)


def _seconds_under(readings: tuple[float, float], order: DateOrder | None) -> float | None:
    """Return the one moment that a date can be, or the one that the order gives, or None where that is open."""
    moments = {seconds for seconds in readings if not math.isnan(seconds)}
    if len(moments) == 1:
        return moments.pop()
    return None if order is None else readings[order == "mdy"]


def day_number(value: str) -> float:
    """Return the number of a day as it is compared, or NaN for any other value."""
    try:
        return date.fromisoformat(value).toordinal()
    except ValueError:
        return math.nan
