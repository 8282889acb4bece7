"""The typed values of single columns. Each cell is converted, or gets a problem on its own line."""

from collections.abc import Callable

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.notation.probabilities import why_not_a_probability
from brierly.reading.apply.probabilities import read_probabilities
from brierly.reading.apply.weights import read_weights
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import ColumnRecipe, TableRecipe
from brierly.reading.vocabulary.status_words import status_meant_by
from brierly.reading.vocabulary.trade_words import side_taken

REFUSED_WEIGHT = -1.0
WEIGHT_REMEDY = "cannot be used. Write a number, 0 or more."
_HEAVIEST = 1e100


class CellReader:
    """Reads one table's columns by their roles. `scales` collects how each column's numbers were read, in words."""

    def __init__(self, table: Table, recipe: TableRecipe, remarks: Remarks) -> None:
        self.table, self.recipe, self.remarks = table, recipe, remarks
        self.scales: dict[str, str] = {}

    def labels(self, role: str) -> Column | None:
        column = self.recipe.column(role)
        return None if column is None else self.table.cells(column.name)

    def probabilities(self, column: ColumnRecipe) -> tuple[Floats, Ints]:
        """Return the probability and the `Status` of each row."""
        cells = self.table.cells(column.name)
        read = read_probabilities(cells, column, self.table.file)
        self.scales[column.name] = read.scale_in_words
        noun = "market price" if column.role == "market" else "value"
        self._report(read.invalid, column.name, noun, lambda row: why_not_a_probability(cells.at(row), column.scale))
        status = np.zeros(len(read.values), np.int8)
        status[np.isnan(read.values)] = Status.MISSING
        status[read.invalid] = Status.INVALID
        return read.values, status

    def weights(self) -> Floats | None:
        """Return each row's weight, which is NaN where the cell is empty."""
        if (column := self.recipe.column("weight")) is None:
            return None
        cells = self.table.cells(column.name)
        weights = read_weights(cells, self.table.separator == "semicolon", self.remarks)
        is_usable = (weights == 0) | ((weights >= 1 / _HEAVIEST) & (weights <= _HEAVIEST))
        is_bad = ~is_usable & ~cells.blank
        self._report(is_bad, column.name, "weight", lambda _row: WEIGHT_REMEDY)
        self.remarks.notice("weights", f"Every figure is weighted by {quoted(column.name)}.")
        return np.where(is_bad, REFUSED_WEIGHT, weights)

    def statuses(self) -> Ints | None:
        column = self.recipe.column("status")
        return None if column is None else read_statuses(self.table.cells(column.name), column.name)

    def sides(self) -> Ints | None:
        """Return 1 for each trade on yes, 0 for one on no, and −1 where the cell names no side."""
        if (cells := self.labels("side")) is None:
            return None
        return np.array([side_taken(text) for text in cells.texts], np.int8).take(cells.codes)

    def _report(self, is_bad: Bools, name: str, noun: str, why: Callable[[int], str]) -> None:
        cells, place = self.table.cells(name), f" in {quoted(name)}" if self.table.has_header else ""
        rows = np.flatnonzero(is_bad & self.table.sound)
        self.table.report(rows, lambda row: f"The {noun} {quoted(cells.at(row))}{place} {why(row)}", self.remarks)


def read_statuses(column: Column, header: str) -> Ints:
    """Return the `Status` that each row of a status column gives."""
    return np.array([status_meant_by(text, header) for text in column.texts], np.int8).take(column.codes)
