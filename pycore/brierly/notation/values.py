"""Probabilities given as arguments, read by the same rules as a column of a file."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from brierly.base.arguments import Hint
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.base.remarks import NoticeJson
from brierly.notation.numbers import spell_values
from brierly.notation.probabilities import from_spellings, why_not_a_probability
from brierly.notation.spellings import Form, spelling


def as_text(value: float | str) -> str:
    return value.strip() if isinstance(value, str) else repr(value + 0.0).removesuffix(".0")


def as_written(value: float) -> Fraction:
    """The decimal that the float stands for, so that 0.8 − 0.6 is exactly 0.2."""
    return Fraction(repr(value))


def without_noise(value: float) -> float:
    """A short decimal where the value is one but for rounding, so that the pool of 70% alone is 0.7."""
    short = float(f"{value:.12g}")
    return short if abs(short - value) <= 8 * math.ulp(value) else value


def probabilities_of(values: Sequence[float | str], places: Sequence[str], notices: list[NoticeJson]) -> list[float]:
    """`places` names each value in messages."""
    texts = [as_text(value) for value in values]
    forms, numbers = spell_values(values)
    probabilities: list[float] = from_spellings(forms, numbers, "auto").tolist()
    for text, place, probability in zip(texts, places, probabilities, strict=True):
        if np.isnan(probability):
            raise BrierlyError("bad-probability", f"{place}, {quoted(text)}, {why_not_a_probability(text)}")
    bare = numbers[forms == Form.BARE]
    if (bare > 1).any() and ((bare > 0) & (bare < 1)).any():
        message = "Bare numbers above 1 were read as percents, and those below 1 as fractions. Check for a slip."
        notices.append({"code": "mixed-scale", "message": message})
    if (bare == 1).any() and ((bare > 1).any() or (forms == Form.PERCENT).any()):
        meaning = probabilities[int(np.argmax((forms == Form.BARE) & (numbers == 1)))]
        notices.append({"code": "bare-one", "message": f"A bare 1 beside percents was read as {meaning:.0%}."})
    return probabilities


def probability_or_none(text: str) -> float | None:
    form, number = spelling(text)
    probability = float(from_spellings(np.array([form]), np.array([number]), "auto")[0])
    return None if np.isnan(probability) else probability


def from_text(text: str, hint: Hint) -> Any:
    """An argument as it was typed in a flag, a form or an address. What does not fit stays text, to be refused."""
    if hint.kinds == (bool,):
        return {"true": True, "false": False}.get(text, text)
    form, number = spelling(text)
    return number if hint.kinds in ((int,), (float,)) and form in (Form.BARE, Form.AMERICAN) else text
