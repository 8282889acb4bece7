"""A probability in the notation that the display_format setting asks for."""

from fractions import Fraction

from brierly.base.numerals import ABSENT, probability, simplest_ratio


def shown_as(value: float | None, display_format: str) -> str:
    if value is None:
        return ABSENT
    if display_format == "percent":
        return probability(value)
    if display_format == "probability":
        return f"{value:.3g}" if value < 0.999 else f"{value:.10g}"
    return "1:0" if value == 1 else "{}:{}".format(*simplest_ratio(Fraction(value) / (1 - Fraction(value)), 0.005))
