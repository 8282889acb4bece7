"""A column of weights, whose numbers may be large enough to have their thousands marked."""

import re

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats
from brierly.model.column import Column
from brierly.notation.numbers import spell_column
from brierly.notation.spellings import Form

_GROUPED = re.compile(r"[$€£]?([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_SURE_DECIMAL = re.compile(r"\d*([.,])(?:\d{1,2}|\d{4,})|0?([.,])\d+", re.ASCII)


def read_weights(column: Column, between_semicolons: bool, remarks: Remarks) -> Floats:
    """A weight for each row, NaN where the cell is no number."""
    forms, numbers = spell_column(column)
    numbers = np.where(forms == Form.PERCENT, numbers / 100, numbers)
    texts = {code: value for code, value in enumerate(column.values) if isinstance(value, str)}
    grouped = {code: match for code, text in texts.items() if (match := _GROUPED.fullmatch(text))}
    if grouped:
        decimal_mark = _decimal_mark(column, between_semicolons)
        grouped = {code: m for code, m in grouped.items() if m[2] != decimal_mark or np.isnan(numbers[code])}
    for code, match in grouped.items():
        numbers[code] = float(f"{match[1].replace(match[2], '')}.{match[3] or 0}")
    if grouped:
        code = next(iter(grouped))
        remarks.notice("thousands", f"The weight {quoted(column.texts[code])} was read as {numbers[code]:.15g}.")
    return numbers.take(column.codes)


def _decimal_mark(column: Column, between_semicolons: bool) -> str:
    """What 1,500 and 1.500 mean: the other weights tell, or else a lone full stop is a decimal point."""
    marks = {match[1] or match[2] for text in column.texts if (match := _SURE_DECIMAL.fullmatch(text))}
    if len(marks) == 1:
        return marks.pop()
    return "," if between_semicolons and any("," in text for text in column.texts) else "."
