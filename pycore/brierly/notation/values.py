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

# No reading but thousands is likely for the first, and the second is as likely to have a decimal comma.
_PLAINLY_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,000|(?:,\d{3}){2,}|,\d{3}(?=\.\d))(?:\.\d+)?")
_MAYBE_GROUPED = re.compile(r"[1-9]\d{0,2},\d{3}")
_PAIR_OR_DECIMAL = re.compile(r"[1-9]\d*,\d+%?")


def without_grouping(text: str) -> str:
    """Return a number such as `1,000` without its commas, and any other text as it is."""
    return text.replace(",", "") if _PLAINLY_GROUPED.fullmatch(text.strip()) else text


def require_one_reading(text: str, place: str) -> None:
    """Refuse a number such as `1,500`, for a field in which both 1500 and 1.5 would make sense."""
    if _MAYBE_GROUPED.fullmatch(without_grouping(text)):
        whole, decimal = text.replace(",", ""), text.replace(",", ".").rstrip("0")
        cause = f"{place}, {quoted(text)}, could be {whole} or {decimal}."
        raise BrierlyError("ambiguous-number", cause, "Write the one that you mean, with no comma.")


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
    forms, numbers = spell_values([without_grouping(value) if isinstance(value, str) else value for value in values])
    probabilities: list[float] = from_spellings(forms, numbers, "auto").tolist()
    for text, place, probability in zip(texts, places, probabilities, strict=True):
        if np.isnan(probability):
            raise BrierlyError(
                "bad-probability", f"{place}, {quoted(text)}, {why_not_a_probability(without_grouping(text))}"
            )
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
    digits = re.sub(r"^[x×] ?|(?<=\d) ?(?:[x×]|times|points?|pts)$", "", plain) if per_cent else text
    form, number = _spelled_amount(digits, hint)
    if per_cent and form == Form.PERCENT:
        return without_noise(number * per_cent)
    if per_cent and len(sides := [_spelled_amount(side, hint) for side in re.split(r":|/| to ", plain)]) == 2:
        (form, top), (other, bottom) = sides
        return top / bottom if form == other >= Form.BARE and bottom else text
    return number if form in (Form.BARE, Form.AMERICAN) else text


def _spelled_amount(text: str, hint: Hint) -> tuple[Form, float]:
    if hint.types == (int,):
        return spelling(text.replace(",", "") if _MAYBE_GROUPED.fullmatch(text) else without_grouping(text))
    if hint.between is None or hint.between.high >= 1000:
        require_one_reading(text.strip(), hint.label.text if hint.label else "The number")
    return spelling(without_grouping(text))


def from_texts(texts: Sequence[str], item: Hint) -> list[Any]:
    """A list as it was typed. Weights of `3:1` are two."""
    if item.types == (float,):
        texts = [part for text in map(str, separated(texts)) for part in text.split(":")]
    return [from_text(text, item) for text in texts]


def separated(values: Sequence[float | str]) -> list[float | str]:
    """A list of one makes no sense where this is used, so `60,70` alone is two values. `0,7` is never two.

    Where commas part the values, `60,70` among others could be one or two, and is refused.
    """
    texts = [value for value in values if isinstance(value, str)]
    if any(text.endswith(",") for text in texts):
        _require_plain_commas([text.rstrip(",") for text in texts])

    def parts(value: float | str) -> list[float | str]:
        if not isinstance(value, str) or "," not in value:
            return [value]
        number = value.rstrip(",")
        is_grouped = number != without_grouping(number)
        if is_grouped or (is_number(number) and len(values) > 1):
            return [number]
        is_a_pair = len(values) == 1 and re.fullmatch(r"[-+]?[1-9]\d*,[-+]?[1-9]\d*%?", value.strip())
        each = [part.strip() for part in value.split(",") if part.strip()]
        is_a_list = not is_number(value) and all(part.count("/") == 1 or is_number(part) for part in each)
        return [*each] if is_a_pair or (is_a_list and each and "0" not in each[:-1]) else [value]

    return [part for value in values for part in parts(value)]


def _require_plain_commas(texts: Sequence[str]) -> None:
    """Refuse a list in which some numbers hold a comma and others do not. If all do, it is a decimal comma."""
    unclear = [text for text in texts if _PAIR_OR_DECIMAL.fullmatch(without_grouping(text))]
    if unclear and not all("," in text for text in texts):
        remedy = f"Write {unclear[0].replace(',', ', ')} for two, or {unclear[0].replace(',', '.')} for one."
        raise BrierlyError(
            "ambiguous-number", f"In this list, {quoted(unclear[0])} could be one number or two.", remedy
        )
