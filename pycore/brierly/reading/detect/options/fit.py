"""Measure whether cells add up as the options of a question do, and in which notation."""

import re
from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Floats, Ints
from brierly.model.column import Column
from brierly.notation.numbers import spell_column
from brierly.notation.spellings import Form
from brierly.reading.apply.probabilities import Probabilities, read_probabilities
from brierly.reading.detect.scales import detect_scale
from brierly.reading.vocabulary.header_words import names_a_market
from brierly.scoring.margins import adds_up

_PRICE = re.compile(r"[¢$€£]|^\+|\d/\d|\dc$|^[-−]\d{3}")
_ROWS_TO_SEARCH_FOR_PRICES = 20
# An invalid cell counts as this much, so that its forecast cannot add up.
_VALUE_OF_AN_INVALID_CELL = 2


@dataclass(frozen=True)
class Fit:
    """The scale under which the most forecasts add up.

    `count` is the number of forecasts that hold at least two numbers, and `share` is the share of those that add up.
    """

    scale: str
    is_priced: bool
    share: float
    count: int


def values_under(cells: Column, name: str, scale: str) -> tuple[Probabilities, str]:
    """Return the cells as probabilities, with the scale that was taken where `scale` is auto."""
    found = detect_scale([cells], name, "probability", scale)
    return read_probabilities(cells, found), found.scale


def best_fit(cells: Column, name: str, forecast: Ints, asked: str) -> Fit:
    """Return the scale under which the cells add up best. `forecast` says which cells go together."""
    first_rows = range(min(len(forecast), _ROWS_TO_SEARCH_FOR_PRICES))
    looks_priced = names_a_market(name) or any(_PRICE.search(cells.at(row)) for row in first_rows)
    fits = []
    for scale in _scales_to_try(cells, asked):
        read, taken = values_under(cells, name, scale)
        is_odds = taken in ("decimal", "american")
        is_priced = looks_priced or is_odds
        adding_up, count = _count_adding_up(np.where(read.invalid, np.inf, read.values), forecast, is_priced)
        fits.append((adding_up, Fit(taken if is_odds else scale, is_priced, adding_up / max(1, count), count)))
        if count > 0 and adding_up == count:
            break
    _, best = max(fits, key=lambda pair: pair[0])
    return best


def _scales_to_try(cells: Column, asked: str) -> list[str]:
    if asked != "auto":
        return [asked]
    forms, _ = spell_column(cells)
    if (forms == Form.PERCENT).any():
        return ["auto", "percent"]
    return ["auto", "percent", "decimal", "american"]


def _count_adding_up(values: Floats, forecast: Ints, is_priced: bool) -> tuple[int, int]:
    """Return how many forecasts add up, and how many hold at least two numbers and so could."""
    has_several = np.bincount(forecast, ~np.isnan(values)) > 1
    sums = np.bincount(forecast, np.nan_to_num(values, posinf=_VALUE_OF_AN_INVALID_CELL)).astype(np.float64)
    return int(adds_up(sums[has_several], is_priced).sum()), int(has_several.sum())
