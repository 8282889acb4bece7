"""A column of probabilities: what its bare numbers mean, and what is worth saying about that."""

import re
from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.options import Scale
from brierly.notation.numbers import spell_column
from brierly.notation.probabilities import SCALE_NAMES, bare_kinds, from_spellings
from brierly.notation.spellings import Form
from brierly.reading.thresholds import SHARE_OF_SMALL_ODDS, SMALL_ODDS

_SAYS_PERCENT = re.compile(r"%|¢|percent|per cent|pct|prozent|procent|pourcent|porcent|\bcents\b|0 ?[-–] ?100", re.I)
_SAYS_DECIMAL_ODDS = re.compile(r"decimal[ _]?odds|odds[ _(]+decimal", re.I)
_SAYS_AMERICAN_ODDS = re.compile(r"american[ _]?odds|odds[ _(]+american|money[ _]?line", re.I)


@dataclass(frozen=True, eq=False)
class Probabilities:
    """For each row: its probability, NaN when it is missing or invalid."""

    values: Floats
    invalid: Bools
    scale: Scale
    scale_in_words: str


def read_probabilities(
    column: Column, name: str, lines: Ints, scale: Scale, scale_option: str, remarks: Remarks
) -> Probabilities:
    forms, numbers = spell_column(column)
    bare = forms == Form.BARE
    percents, fractions = bare_kinds(bare, numbers)
    if scale == "auto":
        scale = _scale_from_header(name, bool(percents.any()))
        if scale != "auto" and (scale != "percent" or (bare & (numbers > 0) & (numbers <= 1)).any()):
            remarks.notice("header-scale", f"Bare numbers in {quoted(name)} are {SCALE_NAMES[scale]}, as it says.")
    if scale == "auto":
        _point_out_doubts(column, name, lines, forms, numbers, scale_option, remarks)
    values = from_spellings(forms, numbers, scale)
    invalid = np.isnan(values) & (forms != Form.MISSING)
    seen = {"fractions": fractions.any(), "percents": percents.any() or (forms == Form.PERCENT).any()}
    seen["odds or prices"] = (forms >= Form.PROBABILITY).any()
    in_words = SCALE_NAMES.get(scale) or " and ".join(kind for kind in seen if seen[kind]) or "fractions"
    return Probabilities(values.take(column.codes), invalid.take(column.codes), scale, in_words)


def _scale_from_header(name: str, has_percents: bool) -> Scale:
    if _SAYS_DECIMAL_ODDS.search(name):
        return "decimal"
    if _SAYS_AMERICAN_ODDS.search(name):
        return "american"
    return "percent" if has_percents and _SAYS_PERCENT.search(name) else "auto"


def _point_out_doubts(
    column: Column, name: str, lines: Ints, forms: Ints, numbers: Floats, option: str, remarks: Remarks
) -> None:
    def where(values: Bools) -> str:
        return on_lines(lines[values.take(column.codes)])

    def offer(scale: Scale) -> Answer:
        return Answer(f"Read bare numbers as {SCALE_NAMES[scale]}", {option: scale})

    bare = forms == Form.BARE
    percents, fractions = bare_kinds(bare, numbers)
    ones = bare & (numbers == 1)
    if percents.any() and fractions.any():
        if column.counts[percents].sum() <= column.counts[fractions].sum():
            text = f"mostly holds fractions, but a number above 1 was read as a percent on {where(percents)}"
            other = offer("fraction")
        else:
            text = f"mostly holds percents, but a number below 1 was read as a fraction on {where(fractions)}"
            other = offer("percent")
        remarks.notice("mixed-scale", f"{quoted(name)} {text}. Check for a slip.", other)
    if ones.any() and (percents.any() or (forms == Form.PERCENT).any()):
        meaning = "1%" if percents.any() and not fractions.any() else "100%"
        text = f"A bare 1 beside percents in {quoted(name)} was read as {meaning} on {where(ones)}."
        remarks.notice("bare-one", f"{text} Write 1% or 100% to be sure.")
    if percents.any() and not fractions.any():
        candidates = numbers[percents]
        mostly_small = (candidates < SMALL_ODDS).mean() >= SHARE_OF_SMALL_ODDS
        if mostly_small and ((candidates % 1 > 0).any() or "odds" in name.lower()):
            text = f"{quoted(name)} was read as percents, but looks like decimal odds."
            remarks.notice("decimal-odds", text, offer("decimal"))
    if (forms == Form.AMERICAN).any() and bare.any() and (numbers[bare] >= 100).all():
        text = f"{quoted(name)} looks like American odds that lost their plus signs, on {where(bare)}."
        remarks.notice("american-odds", text, offer("american"))
