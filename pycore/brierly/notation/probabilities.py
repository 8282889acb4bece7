"""Spelled numbers as probabilities, and why one is none."""

import re

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints
from brierly.notation.spellings import Form, normalize, spelling

SCALE_NAMES = {
    "fraction": "fractions",
    "percent": "percents",
    "mixed": "fractions and percents mixed",
    "decimal": "decimal odds",
    "american": "American odds",
    "out-of-10": "marks out of 10",
    "log-odds": "log-odds",
    "log-probability": "logarithms of probabilities",
}
RECIPE_SCALES = ["auto", *SCALE_NAMES]
LOG_SCALES = ("log-odds", "log-probability")
_MARKS = re.compile(r"out-of-([1-9][0-9]{0,5})")
# No bookmaker quotes American odds from here on.
_LONGEST_ODDS = 1_000_000


def top_mark(scale: str) -> int | None:
    """Return the 5 of `out-of-5`, or None for a scale of another sort."""
    marks = _MARKS.fullmatch(scale)
    return int(marks[1]) if marks else None


def is_a_scale(scale: str) -> bool:
    return scale in RECIPE_SCALES or top_mark(scale) is not None


def scale_name(scale: str) -> str:
    top = top_mark(scale)
    return f"marks out of {top}" if top else SCALE_NAMES[scale]


def from_logarithms(logs: Floats, scale: str) -> Floats:
    """Return the probabilities of log-odds or of natural logarithms, with NaN for a logarithm above 0."""
    small = np.exp(-np.abs(logs))
    if scale == "log-probability":
        return np.where(logs <= 0, small, np.nan)
    return np.asarray(np.where(logs >= 0, 1, small) / (1 + small))


def from_spellings(forms: Ints, numbers: Floats, scale: str) -> Floats:
    """Return the probabilities, with NaN for what is out of range.

    Under `mixed`, a bare number above 1 is a percent. Under `auto` so is a bare 1, if no bare number is a fraction.
    """
    bare = forms == Form.BARE
    as_percent = forms == Form.PERCENT
    american = forms == Form.AMERICAN
    values = numbers.copy()
    if scale == "auto":
        percents, fractions = percents_and_fractions(bare, numbers)
        as_percent |= bare & (numbers >= 1 if percents.any() and not fractions.any() else numbers > 1)
    elif scale == "percent":
        as_percent |= bare
    elif scale == "mixed":
        as_percent |= bare & (numbers > 1)
    elif top := top_mark(scale):
        values[bare] = hundredths(10 * (numbers[bare] * (10 / top)))
    elif scale == "american":
        american |= bare
    elif scale == "decimal":
        values[bare] = 1 / np.where(numbers[bare] >= 1, numbers[bare], np.nan)
    values[as_percent] = hundredths(numbers[as_percent])
    odds = np.where(np.isfinite(numbers[american]) & (np.abs(numbers[american]) >= 100), numbers[american], np.nan)
    values[american] = np.where(odds > 0, 100, -odds) / (np.abs(odds) + 100)
    values[(values > 1) | np.isinf(numbers)] = np.nan
    return values


def why_not_a_probability(text: str, scale: str = "auto") -> str:
    """Return the cause and a remedy, to follow the quoted value."""
    if scale in LOG_SCALES:
        return f"cannot be read as {SCALE_NAMES[scale]}. Correct it, or choose another scale."
    form, number = spelling(text)
    plain = normalize(text)
    if form == Form.BARE and scale in ("decimal", "american"):
        return f"is too small for {SCALE_NAMES[scale]}. Correct it, or choose another scale."
    if form == Form.BARE and top_mark(scale):
        return "is above the top of its scale. Correct it, or choose another scale."
    if form == Form.BARE and scale == "fraction" and number <= 100:
        return "is above 1, and the scale is fraction. Add a % sign, or choose another scale."
    if form == Form.BARE and number < _LONGEST_ODDS:
        return (
            f"is over 100%. Correct it; if it is American odds, write +{number:g}. A guess at a number needs a range."
        )
    if form in (Form.BARE, Form.PERCENT, Form.PROBABILITY):
        return "is over 100%. Write a probability from 0% to 100%."
    if re.fullmatch(r"-[\d.,]+ ?%?", plain):
        return "is below 0, and American odds start at −100. Write a probability from 0% to 100%."
    if form == Form.AMERICAN and number <= -100:
        return "looks like a code for a missing value. Leave the cell empty, or write a probability."
    if form == Form.AMERICAN:
        return "has a sign, but American odds start at +100. Remove the sign or correct the odds."
    if match := re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", plain):
        top, bottom = match.groups()
        return _advice_for_a_slash(int(top), int(bottom))
    if re.fullmatch(r"[\d.]+ ?%?(?:-| to )[\d.]+ ?%", plain):
        return "is a range. Write one probability, such as the middle of it."
    return "is not a probability. Write it like 0.7 or 70%."


def _advice_for_a_slash(top: int, bottom: int) -> str:
    """Return the ways to write what `3/4` or `60/40` may mean. None of them is a certainty that it did not state."""
    if top + bottom == 100:
        return f"looks like the chances of yes and of no. Write the chance of yes alone, as “{top}%”."
    if top >= bottom:
        return f"could be odds against or odds for. Write “{bottom}:{top}” if against, or “{top}:{bottom}” if for."
    return f"could be a fraction or odds against. Write “{top} in {bottom}”, or “{bottom}:{top}” for the odds."


def percents_and_fractions(bare: Bools, numbers: Floats) -> tuple[Bools, Bools]:
    return bare & (numbers > 1) & (numbers <= 100), bare & (numbers > 0) & (numbers < 1)


def hundredths(numbers: Floats) -> Floats:
    """Percents as fractions, so that 70.1% is the very float that 0.701 is. Plain division can be one bit off."""
    divided = np.minimum(numbers, 1e6) / 100
    rounded = np.round(divided, 15)
    return np.where(np.abs(rounded - divided) <= np.spacing(divided), rounded, divided)
