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
from brierly.reading.thresholds import LOWEST_ODDS_AMONG_PROBABILITIES, SHARE_OF_SMALL_ODDS, SMALL_ODDS
from brierly.reading.vocabulary.header_words import heading

_SAYS_PERCENT = re.compile(r"%|¢|percent|per cent|pct|prozent|procent|pourcent|porcent|\bcents\b|0 ?[-–] ?100", re.I)
_SAYS_ITS_RANGE = re.compile(r"(?:(?<![\d.])[01] ?(?:[-–]|to|\.\.) ?|out of |\( ?/ ?| /)(\d{1,5})\b(?!\.\d)", re.I)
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
    is_odds = "odds" in heading(name).words or scale == "decimal"
    if is_odds and (forms == Form.UNREADABLE).any():
        forms, numbers = _with_fractional_odds(column, forms, numbers)
    bare = forms == Form.BARE
    percents, fractions = bare_kinds(bare, numbers)
    in_words = SCALE_NAMES.get(scale)
    if scale == "auto" and (top := _top_of_the_scale(name)) and fractions.sum() < bare.sum():
        scale, in_words = "out-of-10", f"marks out of {top}"
        numbers = np.where(bare, numbers * (10 / top), numbers)
    elif scale == "auto":
        scale = _scale_from_header(name, is_odds, numbers[bare], bool((forms == Form.AMERICAN).any()))
        in_words = SCALE_NAMES.get(scale)
    else:
        bare = np.zeros_like(bare)
    if in_words and bare.any() and (scale != "percent" or (bare & (numbers > 0) & (numbers <= 1)).any()):
        remarks.notice("header-scale", f"Bare numbers in {quoted(name)} are {in_words}, as it says.")
    if scale == "auto":
        _point_out_doubts(column, name, lines, forms, numbers, scale_option, remarks)
    values = from_spellings(forms, numbers, scale)
    if scale not in ("american", "decimal"):
        values[_codes(forms, numbers)] = np.nan
    invalid = np.isnan(values) & (forms != Form.MISSING)
    seen = {"fractions": fractions.any(), "percents": percents.any() or (forms == Form.PERCENT).any()}
    seen["odds or prices"] = (forms >= Form.PROBABILITY).any()
    in_words = in_words or " and ".join(kind for kind in seen if seen[kind]) or "fractions"
    return Probabilities(values.take(column.codes), invalid.take(column.codes), scale, in_words)


def _with_fractional_odds(column: Column, forms: Ints, numbers: Floats) -> tuple[Ints, Floats]:
    """Under a header that says odds, 3/1 can only be three to one against."""
    forms, numbers = forms.copy(), numbers.copy()
    for code in np.flatnonzero(forms == Form.UNREADABLE).tolist():
        if match := re.fullmatch(r"(\d{1,9}) ?/ ?([1-9]\d{0,8})", column.texts[code]):
            forms[code], numbers[code] = Form.PROBABILITY, int(match[2]) / (int(match[1]) + int(match[2]))
    return forms, numbers


def _top_of_the_scale(name: str) -> int | None:
    match = _SAYS_ITS_RANGE.search(name.replace("_", " "))
    return int(match[1]) if match and int(match[1]) in (4, 5, 7, 10, 20, 1000, 10_000) else None


def _scale_from_header(name: str, is_odds: bool, bare: Floats, has_signs: bool) -> Scale:
    if _SAYS_DECIMAL_ODDS.search(name):
        return "decimal"
    if _SAYS_AMERICAN_ODDS.search(name):
        return "american"
    if _SAYS_PERCENT.search(name):
        return "percent" if ((bare > 1) & (bare <= 100)).any() else "auto"
    if is_odds and len(bare) and (bare >= 100).all() and (has_signs or bare.max() > 100):
        return "american"
    return "decimal" if is_odds and len(bare) and (bare >= 1).all() and _are_small(bare[bare > 1]) else "auto"


def _are_small(numbers: Floats) -> bool:
    return len(numbers) > 0 and (numbers < SMALL_ODDS).mean() >= SHARE_OF_SMALL_ODDS


def _codes(forms: Ints, numbers: Floats) -> Bools:
    """Values such as −999 in a column of plain probabilities with no other odds."""
    signed: Bools = forms == Form.AMERICAN
    if not signed.any():
        return signed
    is_plain = (forms == Form.PERCENT) | ((forms == Form.BARE) & (numbers < 100))
    is_code = signed & (numbers <= LOWEST_ODDS_AMONG_PROBABILITIES)
    has_odds = (signed & ~is_code & (np.abs(numbers) >= 100)).any()
    return is_code if is_plain.any() and not has_odds else np.zeros_like(signed)


def _point_out_doubts(
    column: Column, name: str, lines: Ints, forms: Ints, numbers: Floats, option: str, remarks: Remarks
) -> None:
    def where(values: Bools) -> str:
        return on_lines(lines[values.take(column.codes)])

    def ask(code: str, text: str, scale: Scale, keep: str) -> None:
        answer = Answer(f"Bare numbers are {SCALE_NAMES[scale]}", {option: scale})
        remarks.doubt(code, text, [answer], keep, is_notice=True)

    bare = forms == Form.BARE
    percents, fractions = bare_kinds(bare, numbers)
    ones = bare & (numbers == 1)
    if percents.any() and fractions.any():
        if column.counts[percents].sum() <= column.counts[fractions].sum():
            text = f"mostly holds fractions, but a number above 1 was read as a percent on {where(percents)}"
            ask("mixed-scale", f"{quoted(name)} {text}. Is that meant?", "fraction", "Yes, both are meant")
        else:
            text = f"mostly holds percents, but a number below 1 was read as a fraction on {where(fractions)}"
            ask("mixed-scale", f"{quoted(name)} {text}. Is that meant?", "percent", "Yes, both are meant")
    if ones.any() and percents.any() and not fractions.any():
        text = f"A bare 1 beside percents in {quoted(name)} was read as 1% on {where(ones)}."
        remarks.notice("bare-one", f"{text} Write 1% or 100% to be sure.")
    elif ones.any() and (percents.any() or (forms == Form.PERCENT).any()):
        text = f"A bare 1 beside percents in {quoted(name)} was read as 100% on {where(ones)}."
        ask("bare-one", f"{text} Is it 100%?", "percent", "Yes, 100%")
    if not fractions.any() and _are_small(numbers[percents]) and (numbers[percents] % 1 > 0).any():
        text = f"{quoted(name)} was read as percents, but looks like decimal odds. Which is it?"
        ask("decimal-odds", text, "decimal", "Percents")
    if (forms == Form.AMERICAN).any() and bare.any() and (numbers[bare] >= 100).all():
        text = f"{quoted(name)} looks like American odds that lost their plus signs, on {where(bare)}. Is it?"
        ask("american-odds", text, "american", "No")
