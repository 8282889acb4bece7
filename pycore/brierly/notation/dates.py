"""Dates in ISO and regional spellings, with the order of day and month decided for a whole column."""

import math
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

import numpy as np

from brierly.base.phrases import unaccented
from brierly.model.column import Column
from brierly.model.options import DateOrder
from brierly.model.parts import DAY, Dates

_MONTH_STARTS = [
    "jan ene gen",
    "feb fev",
    "mar mrz maa mrt",
    "apr avr abr",
    "may mai mei maj mag",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez dic des",
]
_MONTHS = {start: number for number, starts in enumerate(_MONTH_STARTS, 1) for start in starts.split()}
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6}
_ZONES |= {"pst": -8, "pdt": -7, "bst": 1, "cet": 1, "cest": 2}
_TIME = re.compile(
    r"(?:t|,? +(?:at +)?)(\d{1,2}):(\d{1,2})(?::(\d{1,2}(?:[.,]\d+)?))? *(?:([ap])\.?m\.?)?"
    rf" *({'|'.join(_ZONES)})? *(?:([-+])(\d{{1,2}}):?(\d\d)?)?$",
    re.ASCII,
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d{1,2})(?:[-/.月] ?(\d{1,2})[.日]?)?|(\d\d)(\d\d))", re.ASCII)
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d{4}|\d\d)", re.ASCII)
_WEEKDAY = r"(?:[a-z]+\.?,? +)??"
_DAY_MONTH = re.compile(
    _WEEKDAY + r"(?:(?P<day>\d{1,2})(?:st|nd|rd|th|er|\.)?[- /]*(?:de |of )?)?(?P<month>[a-z]{3,10})\.?,?[- /]*(?:de )?"
    r"(?P<year>\d{4}|(?<=[- /])\d\d)",
    re.ASCII,
)
_MONTH_DAY = re.compile(
    _WEEKDAY + r"(?P<month>[a-z]{3,10})\.?[- ]+(?P<day>\d{1,2})(?:st|nd|rd|th)?[-, ]+(?P<year>\d{4}|\d\d)", re.ASCII
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = -25_569
# The seconds since 1970 with the day first, the same with the month first, whether there is no time of day, and the
# seconds by which the zone is ahead of UTC.
ParsedDate = tuple[float, float, bool, float]
_NOT_A_DATE = (math.nan, math.nan, False, 0.0)


@dataclass(frozen=True, eq=False)
class DateColumn:
    """A column under both readings of 01/02/2026."""

    day_first: Dates
    month_first: Dates

    def under(self, order: DateOrder) -> Dates:
        return self.day_first if order == "dmy" else self.month_first

    @property
    def depends_on_order(self) -> bool:
        return not np.array_equal(self.day_first.seconds, self.month_first.seconds, equal_nan=True)

    @property
    def evident_order(self) -> DateOrder | None:
        """The order under which more of the dates exist."""
        day, month = (int(np.isnan(dates.seconds).sum()) for dates in (self.day_first, self.month_first))
        return None if day == month else "dmy" if day < month else "mdy"


def read_dates(column: Column) -> DateColumn:
    """Return a column's dates under both orders of day and month. The arrays are shared, and must not be changed."""
    if "dates" not in column.derived:
        column.derived["dates"] = _parse_column(column)
    dates: DateColumn = column.derived["dates"]
    return dates


def _parse_column(column: Column) -> DateColumn:
    parsed = np.array(list(map(_moment, column.values)), np.float64).reshape(-1, 4)
    whole_day = (parsed[:, 2] > 0).take(column.codes)
    zone = parsed[:, 3].take(column.codes) if parsed[:, 3].any() else None
    return DateColumn(*(Dates(parsed[:, order].take(column.codes), whole_day, zone=zone) for order in (0, 1)))


def _moment(value: object) -> ParsedDate:
    if not isinstance(value, date):
        return parse_date(str(value)) or _serial_date(str(value))
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    seconds = (moment.replace(tzinfo=UTC) - _EPOCH).total_seconds()
    return seconds, seconds, moment.time() == time(), 0.0


def parse_date(text: str) -> ParsedDate | None:
    """Return the moment that a text names, or None if it is no date.

    A time with no zone is taken as UTC, so nothing depends on where the program runs.
    """
    if not 6 <= len(text) <= 48:
        return None
    if text[4] == "-":
        try:
            moment = datetime.fromisoformat(text)
            ahead = moment.utcoffset()
            seconds = ((moment.replace(tzinfo=UTC) if ahead is None else moment) - _EPOCH).total_seconds()
            return seconds, seconds, len(text) <= 10, ahead.total_seconds() if ahead else 0.0
        except ValueError:
            pass
    text = unaccented(text).lower().lstrip("'")
    clock = _TIME.search(text)
    day_first, month_first = _midnights(text[: clock.start()] if clock else text)
    since_midnight = _seconds_since_midnight(clock) if clock else 0.0
    if math.isnan(since_midnight) or (math.isnan(day_first) and math.isnan(month_first)):
        return None
    return day_first + since_midnight, month_first + since_midnight, clock is None, _zone(clock)


def iso_day(seconds: float) -> str:
    return str(np.datetime64(math.floor(seconds / DAY), "D"))


def _midnights(text: str) -> tuple[float, float]:
    if match := _YEAR_LAST.fullmatch(text):
        one, mark, other, year = match.groups()
        day_first, month_first = _midnight(year, other, one), _midnight(year, one, other)
        # No region puts the month first between full stops.
        return day_first, day_first if mark == "." and not math.isnan(day_first) else month_first
    midnight = math.nan
    if match := _YEAR_FIRST.fullmatch(text):
        midnight = _midnight(match[1], match[2] or match[4], match[3] or match[5] or "1")
    elif match := _MONTH_DAY.fullmatch(text) or _DAY_MONTH.fullmatch(text):
        month = _MONTHS.get(match["month"][:4]) or _MONTHS.get(match["month"][:3], 0)
        if match["day"] or len(match["year"]) == 4:
            midnight = _midnight(match["year"], str(month), match["day"] or "1")
    return midnight, midnight


def _midnight(year: str, month: str, day: str) -> float:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return (datetime(century + int(year), int(month), int(day), tzinfo=UTC) - _EPOCH).total_seconds()
    except ValueError:
        return math.nan


def _seconds_since_midnight(clock: re.Match[str]) -> float:
    hour, minute, second, half = clock.groups()[:4]
    hours = int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour)
    if hours > 24 or int(minute) > 59:
        return math.nan
    return (hours * 60 + int(minute)) * 60 - _zone(clock) + float((second or "0").replace(",", "."))


def _zone(clock: re.Match[str] | None) -> float:
    if clock is None:
        return 0.0
    name, sign, hours, minutes = clock.groups()[4:]
    offset = (-1 if sign == "-" else 1) * (int(hours or 0) * 60 + int(minutes or 0))
    return 60.0 * (_ZONES.get(name, 0) * 60 + offset)


def _serial_date(text: str) -> ParsedDate:
    """A number in a date column: a spreadsheet's day count, or Unix time in seconds or milliseconds."""
    if not re.fullmatch(r"(\d{5}|\d{10}|\d{13})(\.\d{1,12})?", text, re.ASCII):
        return _NOT_A_DATE
    number = float(text)
    seconds = (number + _SPREADSHEET_EPOCH) * DAY if number < 1e5 else number if number < 1e10 else number / 1000
    return seconds, seconds, number < 1e5 and number % 1 == 0, 0.0


def time_of_day(text: str) -> float:
    """Return the seconds since midnight in UTC, or NaN for what is no time."""
    clock = _clock(text)
    return _seconds_since_midnight(clock) if clock else math.nan


def zone_of_time(text: str) -> float:
    """Return the seconds by which the zone of a time of day is ahead of UTC, or 0 if it names none."""
    return _zone(_clock(text))


def _clock(text: str) -> re.Match[str] | None:
    return _TIME.fullmatch(" " + text.lower()) if len(text) <= 24 else None
