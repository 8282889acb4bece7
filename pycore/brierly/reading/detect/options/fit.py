"""Whether cells add up as the options of a question do, and in which notation."""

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


@dataclass(frozen=True)
class Fit:
    """The scale under which the most forecasts add up. `share` is of the `count` that hold at least two numbers."""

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
    looks_priced = names_a_market(name) or any(_PRICE.search(cells.at(row)) for row in range(len(forecast))[:20])
    scales = ["auto", "percent"] if asked == "auto" else [asked]
    if asked == "auto" and not (spell_column(cells)[0] == Form.PERCENT).any():
        scales += ["decimal", "american"]
    fits = []
    for scale in scales:
        read, taken = values_under(cells, name, scale)
        is_odds = taken in ("decimal", "american")
        is_priced = looks_priced or is_odds
        fitting, count = _adding_up(np.where(read.invalid, np.inf, read.values), forecast, is_priced)
        fits.append((fitting, Fit(taken if is_odds else scale, is_priced, fitting / max(1, count), count)))
        if fitting == count > 0:
            break
    return max(fits, key=lambda fit: fit[0])[1]


def _adding_up(values: Floats, forecast: Ints, is_priced: bool) -> tuple[int, int]:
    is_whole = np.bincount(forecast, ~np.isnan(values)) > 1
    sums = np.bincount(forecast, np.nan_to_num(values, posinf=2)).astype(np.float64)
    return int(adds_up(sums[is_whole], is_priced).sum()), int(is_whole.sum())
