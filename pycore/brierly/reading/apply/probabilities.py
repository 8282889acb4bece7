"""A column of cells as probabilities, on the scale that the recipe gives."""

import re
from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.notation.numbers import signed_numbers, spell_column
from brierly.notation.probabilities import (
    LOG_SCALES,
    from_logarithms,
    from_spellings,
    percents_and_fractions,
    scale_name,
)
from brierly.notation.spellings import Form
from brierly.reading.recipe.types import Numbers

# A signed number this far below zero is a code such as −999, unless the recipe says that the column has long odds.
HIGHEST_MISSING_CODE = -750


@dataclass(frozen=True, eq=False)
class Probabilities:
    """Each row's probability, which is NaN where it is missing or `invalid`."""

    values: Floats
    invalid: Bools
    scale_in_words: str


def read_probabilities(column: Column, numbers_are: Numbers, files: Column | None = None) -> Probabilities:
    """Convert each distinct cell once. `files` names each row's file, where the column holds those of several."""
    forms, numbers = spellings_of(column, numbers_are.fractional_odds)
    scale = numbers_are.scale
    if scale in LOG_SCALES:
        values = from_logarithms(signed_numbers(column), scale)
    else:
        values = from_spellings(forms, numbers, "mixed" if scale == "auto" else scale)
        if not numbers_are.long_odds and scale not in ("american", "decimal"):
            values[(forms == Form.AMERICAN) & (numbers <= HIGHEST_MISSING_CODE)] = np.nan
    invalid = np.isnan(values) & (forms != Form.MISSING)
    by_row = values.take(column.codes)
    if scale == "auto":
        _read_ones_beside_percents(by_row, column, forms, numbers, files)
    in_words = _spellings_in_words(forms, numbers) if scale == "auto" else scale_name(scale)
    return Probabilities(by_row, invalid.take(column.codes), in_words)


def spellings_of(column: Column, fractional_odds: bool) -> tuple[Ints, Floats]:
    """Return the form and the number of each distinct cell. With `fractional_odds`, 3/1 is three to one against."""
    forms, numbers = spell_column(column)
    if not fractional_odds or not (forms == Form.UNREADABLE).any():
        return forms, numbers
    forms, numbers = forms.copy(), numbers.copy()
    for code in np.flatnonzero(forms == Form.UNREADABLE).tolist():
        if odds := re.fullmatch(r"(\d{1,9}) ?/ ?([1-9]\d{0,8})", column.texts[code]):
            against, in_favour = int(odds[1]), int(odds[2])
            forms[code], numbers[code] = Form.PROBABILITY, in_favour / (against + in_favour)
    return forms, numbers


def scale_by_size(column: Column) -> str | None:
    """Return "fraction" if the bare numbers are all at most 1, "percent" if none is under 1, and otherwise None."""
    forms, numbers = spell_column(column)
    percents, fractions = percents_and_fractions(forms == Form.BARE, numbers)
    if percents.any() == fractions.any():
        return None
    return "percent" if percents.any() else "fraction"


def _read_ones_beside_percents(
    by_row: Floats, column: Column, forms: Ints, numbers: Floats, files: Column | None
) -> None:
    """Make a bare 1 into 1% in each file that has bare percents and no bare fractions."""
    bare = forms == Form.BARE
    ones = bare & (numbers == 1)
    if not ones.any():
        return
    file = np.zeros(len(by_row), np.intp) if files is None else files.codes
    has_percents, has_fractions = (
        np.bincount(file, values.take(column.codes)) > 0 for values in percents_and_fractions(bare, numbers)
    )
    by_row[ones.take(column.codes) & (has_percents & ~has_fractions)[file]] = 0.01


def _spellings_in_words(forms: Ints, numbers: Floats) -> str:
    percents, fractions = percents_and_fractions(forms == Form.BARE, numbers)
    is_seen = {
        "fractions": fractions.any(),
        "percents": percents.any() or (forms == Form.PERCENT).any(),
        "odds or prices": (forms >= Form.PROBABILITY).any(),
    }
    return " and ".join(words for words in is_seen if is_seen[words]) or "fractions"
