"""What the bare numbers in a column of probabilities mean, and when that is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.notation.numbers import signed_numbers
from brierly.notation.probabilities import LOG_SCALES, percents_and_fractions, scale_name
from brierly.notation.spellings import Form
from brierly.reading.apply.probabilities import HIGHEST_MISSING_CODE, spellings_of
from brierly.reading.recipe.types import Numbers
from brierly.reading.vocabulary.header_words import heading, log_scale_named_by

_SAYS_PERCENT = re.compile(r"%|¢|percent|per cent|pct|prozent|procent|pourcent|porcent|\bcents\b|0 ?[-–] ?100", re.I)
_SAYS_ITS_RANGE = re.compile(r"(?:(?<![\d.])[01] ?(?:[-–]|to|\.\.) ?|out of |\( ?/ ?| /)(\d{1,5})\b(?!\.\d)", re.I)
_SAYS_DECIMAL_ODDS = re.compile(r"decimal[ _]?odds|odds[ _(]+decimal", re.I)
_SAYS_AMERICAN_ODDS = re.compile(r"american[ _]?odds|odds[ _(]+american|money[ _]?line", re.I)
_USUAL_TOP_MARKS = (4, 5, 7, 10, 20, 1000, 10_000)
# Bare numbers look like decimal odds when this share of them is under this value.
_MIN_SHARE_OF_SMALL_ODDS, _MAX_SMALL_ODDS = 0.7, 10
# Numbers may be logarithms when this share of them, and at least two, are a little below zero.
_MIN_SHARE_OF_NEGATIVE_LOGS = 0.2


@dataclass(frozen=True, eq=False)
class _Spelled:
    """The form and the number of each distinct cell, with the bare ones sorted by their size."""

    forms: Ints
    numbers: Floats
    bare: Bools
    percents: Bools
    fractions: Bools


def detect_scale(columns: Sequence[Column], name: str, role: str, asked: str) -> Numbers:
    """Return how the numbers of one column, or of a set of columns, are read. The user's scale is final."""
    is_odds = "odds" in heading(name).words or asked == "decimal"
    spelled = _spelled(columns, is_odds)
    scale = (
        asked if asked != "auto" else _stated_by_the_header(name, is_odds, spelled) or _shown_by_the_numbers(spelled)
    )
    has_long_odds = scale not in ("american", "decimal", *LOG_SCALES) and _has_long_odds(spelled)
    return Numbers(name=name, role=role, scale=scale, fractional_odds=is_odds, long_odds=has_long_odds)


def _spelled(columns: Sequence[Column], is_odds: bool) -> _Spelled:
    each = [spellings_of(column, is_odds) for column in columns]
    forms, numbers = each[0] if len(each) == 1 else map(np.concatenate, zip(*each, strict=True))
    bare = forms == Form.BARE
    return _Spelled(forms, numbers, bare, *percents_and_fractions(bare, numbers))


def _stated_by_the_header(name: str, is_odds: bool, spelled: _Spelled) -> str | None:
    bare = spelled.numbers[spelled.bare]
    if log_scale := log_scale_named_by(name):
        return log_scale
    marks = _SAYS_ITS_RANGE.search(name.replace("_", " "))
    if marks and int(marks[1]) in _USUAL_TOP_MARKS and spelled.fractions.sum() < len(bare):
        return f"out-of-{int(marks[1])}"
    if _SAYS_DECIMAL_ODDS.search(name):
        return "decimal"
    if _SAYS_AMERICAN_ODDS.search(name):
        return "american"
    if _SAYS_PERCENT.search(name):
        return "percent" if spelled.percents.any() else None
    if not is_odds or not len(bare):
        return None
    if (bare >= 100).all() and ((spelled.forms == Form.AMERICAN).any() or bare.max() > 100):
        return "american"
    return "decimal" if (bare >= 1).all() and _are_small_odds(bare[bare > 1]) else None


def _shown_by_the_numbers(spelled: _Spelled) -> str:
    """With no bare number that tells, the scale stays open for the next file that the recipe is applied to."""
    if spelled.percents.any():
        return "mixed" if spelled.fractions.any() else "percent"
    return "fraction" if spelled.fractions.any() else "auto"


def _are_small_odds(numbers: Floats) -> bool:
    return len(numbers) > 0 and (numbers < _MAX_SMALL_ODDS).mean() >= _MIN_SHARE_OF_SMALL_ODDS


def _has_long_odds(spelled: _Spelled) -> bool:
    """A value such as −999 is a code among plain probabilities, and odds in a column that has other odds."""
    signed = spelled.forms == Form.AMERICAN
    if not signed.any():
        return False
    is_plain = (spelled.forms == Form.PERCENT) | (spelled.bare & (spelled.numbers < 100))
    has_odds = (signed & (spelled.numbers > HIGHEST_MISSING_CODE) & (np.abs(spelled.numbers) >= 100)).any()
    return bool(has_odds or not is_plain.any())


def point_out_the_scale(column: Column, lines: Ints, found: Numbers, remarks: Remarks) -> None:
    """Say what the header settled, or ask where a scale that was guessed from the numbers could be another."""
    spelled = _spelled([column], found.fractional_odds)
    if _stated_by_the_header(found.name, found.fractional_odds, spelled) is None:
        _Doubter(column, lines, found, spelled, remarks).ask()
        return
    matters = (
        spelled.bare & (spelled.numbers > 0) & (spelled.numbers <= 1) if found.scale == "percent" else spelled.bare
    )
    if matters.any() or found.scale in LOG_SCALES:
        remarks.notice(
            "header-scale", f"Bare numbers in {quoted(found.name)} are {scale_name(found.scale)}, as it says."
        )


@dataclass(frozen=True)
class _Doubter:
    column: Column
    lines: Ints
    found: Numbers
    spelled: _Spelled
    remarks: Remarks

    def ask(self) -> None:
        name, spelled = quoted(self.found.name), self.spelled
        if self._about_logarithms(name):
            return
        if self.found.scale == "mixed":
            self._about_mixed_numbers(name)
        self._about_bare_ones(name)
        percents = spelled.numbers[spelled.percents]
        if self.found.scale == "percent" and _are_small_odds(percents) and (percents % 1 > 0).any():
            text = f"{name} was read as percents, but looks like decimal odds. Which is it?"
            self._doubt("decimal-odds", text, ["decimal"], "Percents")
        if (
            (spelled.forms == Form.AMERICAN).any()
            and spelled.bare.any()
            and (spelled.numbers[spelled.bare] >= 100).all()
        ):
            text = f"{name} looks like American odds that lost their plus signs, on {self._where(spelled.bare)}. Is it?"
            self._doubt("american-odds", text, ["american"], "No")

    def _about_logarithms(self, name: str) -> bool:
        if not (self.spelled.forms == Form.AMERICAN).any():
            return False
        numbers, counts = signed_numbers(self.column), self.column.counts
        is_negative = (numbers < 0) & (numbers > -100) & (numbers % 1 != 0)
        if (
            is_negative.sum() < 2
            or counts[is_negative].sum() < _MIN_SHARE_OF_NEGATIVE_LOGS * counts[~np.isnan(numbers)].sum()
        ):
            return False
        scales = ["log-odds"] if (numbers > 0).any() else ["log-probability", "log-odds"]
        text = f"{name} has numbers below 0, which are no probabilities. Are they logarithms?"
        self._doubt("logarithms", text, scales, "No, they are slips")
        return True

    def _about_mixed_numbers(self, name: str) -> None:
        percents, fractions = self.spelled.percents, self.spelled.fractions
        if self.column.counts[percents].sum() <= self.column.counts[fractions].sum():
            text = f"mostly holds fractions, but a number above 1 was read as a percent on {self._where(percents)}"
            scale = "fraction"
        else:
            text = f"mostly holds percents, but a number below 1 was read as a fraction on {self._where(fractions)}"
            scale = "percent"
        self._doubt("mixed-scale", f"{name} {text}. Is that meant?", [scale], "Yes, both are meant")

    def _about_bare_ones(self, name: str) -> None:
        ones = self.spelled.bare & (self.spelled.numbers == 1)
        if not ones.any():
            return
        if self.found.scale == "percent":
            text = f"A bare 1 beside percents in {name} was read as 1% on {self._where(ones)}."
            self.remarks.notice("bare-one", f"{text} Write 1% or 100% to be sure.")
        elif self.found.scale == "mixed" or (self.spelled.forms == Form.PERCENT).any():
            text = f"A bare 1 beside percents in {name} was read as 100% on {self._where(ones)}."
            self._doubt("bare-one", f"{text} Is it 100%?", ["percent"], "Yes, 100%")

    def _where(self, values: Bools) -> str:
        return on_lines(self.lines[values.take(self.column.codes)])

    def _doubt(self, code: str, text: str, scales: Sequence[str], keep: str) -> None:
        option = "market_scale" if self.found.role == "market" else "scale"
        answers = [Answer(f"Bare numbers are {scale_name(scale)}", {option: scale}) for scale in scales]
        self.remarks.doubt(code, text, answers, keep, is_notice=True)
