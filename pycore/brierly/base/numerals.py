"""Numbers as people read them. A missing one is a dash."""

import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

ABSENT = "–"


def fixed(value: float | None, places: int) -> str:
    """Rounded as by hand: 0.0625 is 0.063, whichever side of the half its float fell on."""
    if value is None:
        return ABSENT
    if abs(value) >= 1e12:
        return f"{value:.2e}".replace("-", "−")
    rounded = Decimal(f"{value:.13g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{abs(rounded) if rounded == 0 else rounded:,f}".replace("-", "−")


def score(value: float | None) -> str:
    """Three places, or up to six where three would show a score that is not perfect as 0.000."""
    return fixed(value, next((places for places in (3, 4, 5) if not value or abs(value) >= 10.0**-places), 6))


def amount(value: float) -> str:
    """A measured number, with up to ten significant digits. Years such as 1889 have no comma."""
    text = f"{value:,.10g}" if abs(value) >= 10_000 else f"{value:.10g}"
    return text.replace("-", "−", 1) if value < 0 else text.lstrip("-")


def signed(value: float | None) -> str:
    return _with_plus(score(value))


def percent(value: float | None, places: int = 1) -> str:
    """Never 0% or 100% for what is not certain."""
    if value is None:
        return ABSENT
    while places < 6 and 0 < value < 1 and min(value, 1 - value) * 100 < 0.5 * 10.0**-places + 1e-12:
        places += 1
    return fixed(value * 100, places) + "%"


def probability(value: float | None) -> str:
    """A forecast as it would be typed: 70%, 62.5%."""
    return percent(value).replace(".0%", "%")


def skill(value: float | None) -> str:
    return ABSENT if value is None else _with_plus(fixed(value * 100, 1)) + "%"


def points(count: float) -> str:
    return f"{fixed(count, 1).removesuffix('.0')} points"


def simplest_ratio(ratio: Fraction, tolerance: float = 1e-10) -> tuple[int, int]:
    """The first convergent of its continued fraction that is within this share of it."""
    (top, bottom), (last_top, last_bottom), rest = (1, 0), (0, 1), ratio
    while True:
        whole = math.floor(rest)
        top, bottom, last_top, last_bottom = whole * top + last_top, whole * bottom + last_bottom, top, bottom
        if abs(Fraction(top, bottom) - ratio) <= Fraction(tolerance) * ratio:
            return top, bottom
        rest = 1 / (rest - whole)


def _with_plus(text: str) -> str:
    return "+" + text if text[0].isdigit() and text.strip("0.") else text
