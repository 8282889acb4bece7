"""Spelled numbers as probabilities, and why one is none."""

import re

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.options import Scale
from brierly.notation.spellings import Form, normalize, spelling

SCALE_NAMES = {
    "fraction": "fractions",
    "percent": "percents",
    "decimal": "decimal odds",
    "american": "American odds",
    "out-of-10": "marks out of 10",
}
# No bookmaker quotes American odds from here on.
_LONGEST_ODDS = 1_000_000


def from_spellings(forms: Ints, numbers: Floats, scale: Scale) -> Floats:
    """Probabilities, with NaN for what is out of range. Under `auto` the bare numbers settle what a bare 1 is."""
    bare = forms == Form.BARE
    as_percent = forms == Form.PERCENT
    american = forms == Form.AMERICAN
    values = numbers.copy()
    if scale == "auto":
        percents, fractions = bare_kinds(bare, numbers)
        as_percent |= bare & (numbers >= 1 if percents.any() and not fractions.any() else numbers > 1)
    elif scale == "percent":
        as_percent |= bare
    elif scale == "out-of-10":
        values[bare] = hundredths(10 * numbers[bare])
    elif scale == "american":
        american |= bare
    elif scale == "decimal":
        values[bare] = 1 / np.where(numbers[bare] >= 1, numbers[bare], np.nan)
    values[as_percent] = hundredths(numbers[as_percent])
    odds = np.where(np.isfinite(numbers[american]) & (np.abs(numbers[american]) >= 100), numbers[american], np.nan)
    values[american] = np.where(odds > 0, 100, -odds) / (np.abs(odds) + 100)
    values[(values > 1) | np.isinf(numbers)] = np.nan
    return values


def why_not_a_probability(text: str, scale: Scale = "auto") -> str:
    """The cause and a remedy, to follow the quoted value."""
    form, number = spelling(text)
    plain = normalize(text)
    if form == Form.BARE and scale in ("decimal", "american"):
        return f"is too small for {SCALE_NAMES[scale]}. Correct it, or choose another scale."
    if form == Form.BARE and scale == "out-of-10":
        return "is above the top of its scale. Correct it, or choose another scale."
    if form == Form.BARE and scale == "fraction":
        return "is above 1, and the scale is fraction. Add a % sign, or choose another scale."
    if form == Form.BARE and number < _LONGEST_ODDS:
        return f"is over 100%. Correct it; if it is American odds, write +{number:g}."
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
        return f"could be a fraction or odds against. Write “{top} in {bottom}”, or “{bottom}:{top}” for the odds."
    return "is not a probability. Write it like 0.7 or 70%."


def bare_kinds(bare: Bools, numbers: Floats) -> tuple[Bools, Bools]:
    return bare & (numbers > 1) & (numbers <= 100), bare & (numbers > 0) & (numbers < 1)


def hundredths(numbers: Floats) -> Floats:
    """Percents as fractions, so that 70.1% is the very float that 0.701 is. Plain division can be one bit off."""
    divided = np.minimum(numbers, 1e6) / 100
    rounded = np.round(divided, 15)
    return np.where(np.abs(rounded - divided) <= np.spacing(divided), rounded, divided)
