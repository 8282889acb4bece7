"""Odds in every notation, to and from an exact probability."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.notation.spellings import Form, normalize, spelling
from brierly.notation.values import as_text, as_written, require_one_reading, without_grouping

Notation = Literal["probability", "percent", "decimal", "fractional", "american", "odds_for", "log_odds"]
OddsFormat = Literal["auto", Notation]
NOTATION_NAMES: dict[Notation, str] = {
    "probability": "a probability",
    "percent": "a percent",
    "decimal": "decimal odds",
    "fractional": "fractional odds against",
    "american": "American odds",
    "odds_for": "odds for",
    "log_odds": "log-odds",
}
_RULES: dict[Notation, str] = {
    "probability": "a probability is from 0 to 1",
    "percent": "a percent is from 0 to 100",
    "decimal": "decimal odds are 1 or more",
    "fractional": "fractional odds are two numbers such as 3/1, not both 0",
    "american": "American odds are +100 or more, or −100 or less",
    "odds_for": "odds for are two numbers such as 3:2, not both 0",
    "log_odds": "log-odds are from −700 to 700",
}
_PAIR = re.compile(r"([\d.,e+-]{1,320}) ?([/:]) ?([\d.,e+-]{1,320})")
_SPOKEN = re.compile(r"([\d.]{1,9})(?: to |-to-|-)([\d.]{1,9})")


@dataclass(frozen=True)
class Quote:
    """A value as written. `notation` is None for a bare number, which needs a format to mean anything."""

    text: str
    notation: Notation | None
    number: Fraction
    second: Fraction = Fraction(1)
    is_signed: bool = False

    def notation_under(self, format: OddsFormat) -> Notation:
        if self.notation in ("fractional", "odds_for") and format in ("fractional", "odds_for"):
            return format
        if self.notation or format != "auto":
            return self.notation or format  # type: ignore[return-value]
        return "american" if self.is_signed else "decimal" if self.number > 1 else "probability"

    def probability(self, notation: Notation) -> Fraction | None:
        """None when the value is impossible in that notation."""
        x, other = self.number, self.second
        if notation == "american":
            return (100 if x > 0 else -x) / (abs(x) + 100) if abs(x) >= 100 else None
        if notation == "log_odds":
            return 1 / (1 + Fraction(math.exp(-x))) if abs(x) <= 700 else None
        if x < 0 or (self.is_signed and x >= 100):
            return None
        if notation in ("fractional", "odds_for"):
            return (other if notation == "fractional" else x) / (x + other) if x + other else None
        p = x / 100 if notation == "percent" else x if notation == "probability" else 1 / x if x else None
        return p if p is not None and p <= 1 else None

    def read(self, format: OddsFormat, place: str) -> tuple[Fraction, Notation]:
        notation = self.notation_under(format)
        if (p := self.probability(notation)) is None:
            cause = f"{place}, {quoted(self.text)}, was read as {NOTATION_NAMES[notation]}, but {_RULES[notation]}."
            raise BrierlyError("bad-odds", cause, "Correct it, or name its format.")
        return p, notation


def parse_quote(value: float | str, place: str) -> Quote:
    text = as_text(value)
    plain = normalize(text)
    if plain in ("evens", "even", "evs"):
        return Quote(text, "fractional", Fraction(1))
    if pair := _PAIR.fullmatch(plain):
        first, second = _side(pair[1]), _side(pair[3])
        if first is not None and second is not None:
            return Quote(text, "fractional" if pair[2] == "/" else "odds_for", first, second)
    require_one_reading(text, place)
    form, number = spelling(without_grouping(text))
    if form >= Form.BARE and math.isfinite(number):
        notation: dict[Form, Notation] = {Form.PERCENT: "percent", Form.PROBABILITY: "probability"}
        return Quote(text, notation.get(form), as_written(number), is_signed=form == Form.AMERICAN)
    if spoken := _SPOKEN.fullmatch(plain):
        remedy = f"Write {spoken[1]}/{spoken[2]} if these are the odds against, or {spoken[1]}:{spoken[2]} if for."
        raise BrierlyError("bad-odds", f"{place}, {quoted(text)}, could be odds against or odds for.", remedy)
    remedy = "Write it like 40%, 0.4, 2.5, 3/2, +150 or 2:3."
    raise BrierlyError("bad-odds", f"{place}, {quoted(text)}, is not odds or a probability.", remedy)


def _side(digits: str) -> Fraction | None:
    """One side of 3/1 or 3:2, where 1,000 is a thousand."""
    if digits.isascii() and digits.isdigit():
        return Fraction(int(digits))
    form, number = spelling("+" + digits)
    return as_written(number) if form == Form.AMERICAN and math.isfinite(number) else None


def finite(value: Fraction | None) -> float | None:
    return None if value is None or abs(value) > 1.7e308 else float(value)
