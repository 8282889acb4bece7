"""Outcomes that are numbers."""

import numpy as np

from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.model.parts import Amounts
from brierly.notation.amounts import read_amounts
from brierly.notation.outcome_words import Said, said


def read_measured(column: Column, decimal_comma: bool) -> tuple[Ints, Amounts]:
    """Return a `Said` and the amount for each distinct value.

    A number is UNREADABLE as a yes or a no, unless it is 1 or 0, since one key may answer both kinds of question.
    """
    amounts = read_amounts(column, decimal_comma)
    meanings = np.select([amounts.value == 1, amounts.value == 0], [Said.YES, Said.NO], Said.UNREADABLE).astype(np.int8)
    for code in np.flatnonzero(np.isnan(amounts.value)).tolist():
        meanings[code] = said(column.text_of(code))
    return meanings, amounts
