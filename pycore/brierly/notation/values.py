"""Probabilities given as arguments, read by the same rules as a column of a file."""

import math
import re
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
from brierly.notation.spellings import Form, is_number, normalize, spelling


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
    if hint.types == (bool,):
        return {"true": True, "false": False}.get(text, text)
    if hint.types not in ((int,), (float,)):
        return text
    per_cent = hint.label.per_cent if hint.label else None
    plain = normalize(text)
    form, number = spelling(re.sub(r"^[x×] ?|(?<=\d) ?(?:[x×]|times|points?|pts)$", "", plain) if per_cent else text)
    if per_cent and form == Form.PERCENT:
        return without_noise(number * per_cent)
    if per_cent and len(sides := [spelling(side) for side in re.split(r":|/| to ", plain)]) == 2:
        (form, top), (other, bottom) = sides
        return top / bottom if form == other >= Form.BARE and bottom else text
    return number if form in (Form.BARE, Form.AMERICAN) else text


def from_texts(texts: Sequence[str], item: Hint) -> list[Any]:
    """A list as it was typed. Weights of `3:1` are two."""
    if item.types == (float,):
        texts = [part for text in map(str, separated(texts)) for part in text.split(":")]
    return [from_text(text, item) for text in texts]


def separated(values: Sequence[float | str]) -> list[float | str]:
    """A list of one makes no sense where this is used, so `60,70` alone is two values. `0,7` is never two."""

    def parts(value: float | str) -> list[float | str]:
        if not isinstance(value, str) or "," not in value:
            return [value]
        is_a_pair = len(values) == 1 and re.fullmatch(r"[-+]?[1-9]\d*,[-+]?[1-9]\d*%?", value.strip())
        each = [part.strip() for part in value.split(",") if part.strip()]
        is_a_list = not is_number(value) and all(part.count("/") == 1 or is_number(part) for part in each)
        return [*each] if is_a_pair or (is_a_list and each and "0" not in each[:-1]) else [value]

    return [part for value in values for part in parts(value)]
