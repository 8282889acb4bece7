"""A tally, in which each row says how many forecasts were made at one level and how many of them came true."""

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, turns
from brierly.model.column import Column
from brierly.notation.outcome_words import Said
from brierly.reading.apply.outcomes import USUAL_REMEDY
from brierly.reading.apply.parts import Outcomes
from brierly.reading.apply.weights import read_weights
from brierly.reading.formats.table import Table

_MAX_FORECASTS_IN_A_TALLY = 2_000_000


def read_tally(table: Table, count_name: str, hits_name: str, remarks: Remarks) -> tuple[Ints, Outcomes]:
    """Return the row of each forecast that the tally stands for, and its outcome.

    A row that cannot be read gives one invalid forecast. Where the hits are empty, the forecasts are still open.
    """
    counts, hits = (read_counts(table, name) for name in (count_name, hits_name))
    is_open = table.cells(hits_name).blank
    is_good = _is_whole(counts) & (is_open | (_is_whole(hits) & (hits <= counts))) & table.sound

    def why(row: int) -> str:
        stated = f"{quoted(table.cells(hits_name).at(row))} of {quoted(table.cells(count_name).at(row))}"
        return f"{stated} is no tally. Write two whole numbers, with no more that came true than were made."

    table.report(np.flatnonzero(~is_good & table.sound), why, remarks)
    sizes = np.where(is_good, counts, 1)
    if sizes.sum() > _MAX_FORECASTS_IN_A_TALLY:
        cause = f"{quoted(count_name)} adds up to more than {_MAX_FORECASTS_IN_A_TALLY:,} forecasts."
        raise BrierlyError("too-large", cause, "Check that it counts forecasts, or score the tally in parts.")
    rows = np.arange(len(sizes)).repeat(sizes.astype(np.intp))
    said = np.where(is_open[rows], Said.UNRESOLVED, turns(rows) < hits[rows]).astype(np.int8)
    outcomes = Outcomes(
        said=said,
        label=Column.from_texts(["no", "yes", ""], said),
        is_refused=~is_good[rows],
        line=table.grid.lines[rows],
        file=table.file and table.file.take(rows),
        header=hits_name,
        remedy=USUAL_REMEDY,
    )
    return rows, outcomes


def read_counts(table: Table, name: str) -> Floats:
    """Return each row's number, which may have its thousands marked, or NaN where there is none."""
    column = table.cells(name)
    numbers = read_weights(column, table.separator == "semicolon", Remarks())
    return np.where(column.where(lambda text: "%" in text), np.nan, numbers)


def _is_whole(numbers: Floats) -> Bools:
    return np.asarray(np.isfinite(numbers) & (numbers >= 0) & (numbers == np.floor(numbers)))
