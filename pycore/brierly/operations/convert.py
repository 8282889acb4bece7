"""One chance in every notation."""

import math
from fractions import Fraction
from typing import Annotated, TypedDict

from brierly.base.arguments import checked
from brierly.base.numerals import simplest_ratio
from brierly.base.remarks import NoticeJson, Notices
from brierly.notation.odds import NOTATION_NAMES, Notation, OddsFormat, Quote, finite, parse_quote

Odds = Annotated[float | str, 'Such as 0.4, "40%", 2.5, "3/2", "+150", "2:3" or "1 in 200".']
FormatArgument = Annotated[
    OddsFormat,
    "What a bare number means. auto: above 1 is decimal odds, a signed one is American, else a probability.",
]


class OddsComparison(TypedDict):
    probability: Annotated[float, "compare_to as a probability."]
    odds_ratio: Annotated[float | None, "The odds of value ÷ the odds of compare_to."]
    risk_ratio: Annotated[float | None, "The probability of value ÷ that of compare_to."]
    difference_points: Annotated[float, "value − compare_to, in percentage points."]


class Conversion(TypedDict):
    read_as: Notation
    probability: float
    percent: float
    decimal: Annotated[float | None, "Null at 0%."]
    fractional: Annotated[str | None, 'Odds against, such as "3/2". Null at 0%.']
    american: Annotated[float | None, "Null at 0% and 100%."]
    odds_for: Annotated[str | None, 'Such as "2:3". Null at 100%.']
    log_odds: Annotated[float | None, "Natural log. Null at 0% and 100%."]
    comparison: Annotated[OddsComparison | None, "Null without compare_to."]
    notices: Notices


@checked
def convert_odds(
    value: Annotated[Odds, "The odds or probability to convert."],
    format: FormatArgument = "auto",
    compare_to: Annotated[Odds | None, "A second value to compare it with."] = None,
) -> Conversion:
    """Convert odds or a probability to every other notation, and optionally compare it with another.

    >>> convert_odds("+150")["fractional"]
    '3/2'
    """
    notices: list[NoticeJson] = []
    p, read_as = _read(parse_quote(value, "The value"), format, "The value", notices)
    comparison = None
    if compare_to is not None:
        other = parse_quote(compare_to, "The value to compare with")
        fits = other.probability(other.notation_under(format)) is not None
        q, _ = _read(other, format if fits else "auto", "The value to compare with", notices)
        comparison = _compare(p, q)
    against = (1 - p) / p if p else None
    ratio = None if against is None else simplest_ratio(against)
    return {
        "read_as": read_as,
        "probability": float(p),
        "percent": float(100 * p),
        "decimal": finite(1 / p if p else None),
        "fractional": ratio and f"{ratio[0]}/{ratio[1]}",
        "american": finite(None if not against else 100 * against if against >= 1 else -100 / against),
        "odds_for": None if p == 1 else f"{ratio[1]}:{ratio[0]}" if ratio else "0:1",
        "log_odds": _log(1 / against) if against else None,
        "comparison": comparison,
        "notices": notices,
    }


def _read(quote: Quote, format: OddsFormat, place: str, notices: list[NoticeJson]) -> tuple[Fraction, Notation]:
    p, notation = quote.read(format, place)
    if format == "auto" and notation == "decimal":
        other = f"As a percent it would be {quote.text}%: write that if you meant it."
        if quote.number > 100:
            other = f"For American odds, write +{quote.text}."
        notices.append({"code": "read-as-decimal", "message": f"{quote.text} was read as decimal odds. {other}"})
    elif format not in ("auto", notation):
        message = f"{quote.text} was read as {NOTATION_NAMES[notation]}, as it is written."
        notices.append({"code": "other-format", "message": message})
    return p, notation


def _compare(p: Fraction, q: Fraction) -> OddsComparison:
    return {
        "probability": float(q),
        "odds_ratio": finite(p * (1 - q) / (q * (1 - p)) if q and p < 1 else None),
        "risk_ratio": finite(p / q if q else None),
        "difference_points": float(100 * (p - q)),
    }


def _log(odds: Fraction) -> float:
    return math.log(odds) if 1e-300 < odds < 1e300 else math.log(odds.numerator) - math.log(odds.denominator)
