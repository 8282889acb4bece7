"""A table in which each row is a whole forecast over several options."""

from functools import cached_property

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.model.parts import Parts, Status
from brierly.model.record import ByKind
from brierly.notation.outcome_words import Said
from brierly.notation.probabilities import why_not_a_probability
from brierly.reading.apply.option_cells import cells_of, listed_cells
from brierly.reading.apply.outcomes import Outcomes, meanings_of
from brierly.reading.apply.values import Own, ValueReader
from brierly.reading.assemble.options.forms import OptionMatrix, from_matrix
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.assemble.rows import join
from brierly.reading.assemble.winners import by_goals, not_an_option, read_winners, says_something
from brierly.reading.detect.options.fit import read_quietly
from brierly.reading.detect.options.spread import OptionSet, Spread
from brierly.reading.detect.roles.known import Roles
from brierly.reading.doubts.winners import WinnerDoubts
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import CLEARLY_MOST


class SpreadReader(ValueReader):
    """The roles name the first column of each set. Until `rows`, a probability holds a value for each option."""

    def __init__(self, table: Table, roles: Roles, options: ReadOptions, remarks: Remarks, spread: Spread) -> None:
        super().__init__(table, roles, options, remarks)
        self._spread, self._cells = spread, cells_of(table, spread)
        self._is_an_option = ~self._cells.options.blank.reshape(len(self.lines), -1)
        self._is_list: Bools = np.asarray(self._is_an_option.any(axis=1))
        self._winner = np.full(len(self.lines), -1)

    @property
    def forecaster_columns(self) -> list[str]:
        return [one.name for one in self._spread.forecasters]

    def rows(self, parts: Parts, remarks: Remarks) -> ByKind:
        whole, width, sets = join(parts), self._cells.width, self._spread.forecasters
        source = np.arange(len(whole)) if parts.forecasts.question is None else parts.forecasts.question
        options = self._cells.options.take((source[:, None] * width + np.arange(width)).ravel())
        priced, name = [one.name for one in sets if one.is_priced], sets[0].name if len(sets) == 1 else None
        found = OptionMatrix(
            whole, options, self._offered[source], self._winner[source], self._is_list[source], priced, name
        )
        rules = OptionRules(self.options.ordered, self.options.margin, self.roles.market_forecasters)
        return from_matrix(found, rules, remarks)

    def as_read(self, forecasts: ByKind) -> tuple[Table, Ints | None, Column | None]:
        rows, question = np.nonzero(self._offered)[0], forecasts.everything.question
        option = self._cells.options.take(self._offered.ravel()).in_one_spelling()
        table = self.table.on_rows(rows).with_columns({"Option": option})
        return table, None if question is None else question[rows], option

    @cached_property
    def _read_sets(self) -> dict[int, tuple[Floats, Ints]]:
        return {one.columns[0]: self._read_set(at, one) for at, one in enumerate(self._spread.sets)}

    def _read_set(self, at: int, one: OptionSet) -> tuple[Floats, Ints]:
        cells, width, miscounted = self._cells.values[at], self._cells.width, self._cells.miscounted[at]
        read = read_quietly(cells, one.name, one.scale)
        self.scales |= dict.fromkeys(one.columns, read.scale_in_words)
        values, invalid = read.values.reshape(-1, width), read.invalid.reshape(-1, width)

        def why(row: int) -> str:
            if miscounted[row]:
                listed = f"The list {quoted(listed_cells(self.table, one).at(row))}"
                return f"{listed} is not as long as that of the options. Give one probability for each option."
            place = int(invalid[row].argmax())
            text, option = cells.at(row * width + place), self._cells.options.at(row * width + place)
            where = f" for {quoted(option)}" * bool(option)
            where = f" in {quoted(self.table.names[one.columns[place]])}" if self._spread.options else where
            return f"The value {quoted(text)}{where} {why_not_a_probability(text, read.scale)}"

        is_bad = invalid.any(axis=1) | miscounted
        self.table.report(np.flatnonzero(is_bad & self.table.sound), why, self.remarks)
        values[is_bad] = np.nan
        status = np.where(is_bad, Status.INVALID, np.isnan(values).all(axis=1) * Status.MISSING)
        return values, status.astype(np.int8)

    @cached_property
    def _offered(self) -> Bools:
        """Where most cells are filled, an empty one is 0%. Otherwise each question has only some of the options."""
        filled = np.any([~np.isnan(values) for values, _ in self._read_sets.values()], axis=0)
        is_stated = filled.any(axis=1)
        if self._spread.options and filled[is_stated].sum() >= CLEARLY_MOST * filled[is_stated].size:
            return self._is_an_option
        offered: Bools = np.where(is_stated[:, None], filled, self._is_an_option)
        offered[:, 0] |= ~offered.any(axis=1)
        return offered

    def _own(self, index: int) -> Own:
        return Own(slice(None), *self._read_sets[index])

    def _markets(self) -> dict[str, Floats]:
        return {one.name or "Market": self._read_sets[one.columns[0]][0] for one in self._spread.markets}

    def _said_in(self, column: Column, probability: Floats) -> Outcomes:
        if self._spread.has_goals:
            self._winner = by_goals(self.table, self._spread)
            is_open = np.all([~says_something(self.table.column(index)) for index in self._spread.outcome], axis=0)
            meanings = np.where(is_open, meanings_of(column).take(column.codes), Said.UNREADABLE)
        elif len(self._spread.outcome) > 1:
            self._winner, meanings = self._marked()
        else:
            found = read_winners(self.table, self._spread, self._cells, self._spread.outcome[0])
            if not self.options.means:
                WinnerDoubts(self.table, self._spread, found, probability, self.remarks).raise_them()
            self._winner = found.places
            meanings = meanings_of(column).take(column.codes)
            meanings[self._is_list & (meanings <= Said.YES)] = Said.UNREADABLE
        rows, width = np.arange(len(meanings)), self._cells.width
        has_won = self._is_list & (self._winner >= 0) & self._offered[rows, self._winner]
        meanings = np.where(has_won, Said.YES, np.where(self._is_list & (self._winner >= 0), Said.UNREADABLE, meanings))
        winners = self._cells.options.take(rows * width + self._winner.clip(0)).in_one_spelling().codes
        return Outcomes(meanings, np.where(has_won, winners + 2, np.where(meanings <= Said.YES, meanings, -1)))

    def _marked(self) -> tuple[Ints, Ints]:
        """The place of the one option that is marked, and what the marks say where there is no such."""
        columns = map(self.table.column, self._spread.outcome)
        marks = np.column_stack([meanings_of(column).take(column.codes) for column in columns])
        hits, worst = (marks == Said.YES).sum(axis=1), marks.max(axis=1)
        is_plain = (hits == 1) & (worst <= Said.UNRESOLVED)
        meanings = np.where((hits == 0) & (worst > Said.YES), worst, Said.UNREADABLE)
        return np.where(is_plain, (marks == Said.YES).argmax(axis=1), -1), meanings

    def _report_outcomes(self, outcomes: Outcomes, probability: Floats) -> None:
        if len(self._spread.outcome) == 1:
            return super()._report_outcomes(outcomes, probability)

        def why(row: int) -> str:
            marks = quoted(", ".join(self.table.column(index).at(row) for index in self._spread.outcome))
            if self._spread.has_goals:
                return f"The goals {marks} are no score. Write a whole number for each side, or leave both empty."
            return f"The outcomes {marks} do not mark exactly one option. Write 1 for the one that happened, and 0."

        return self.table.report(
            np.flatnonzero((outcomes.meanings == Said.UNREADABLE) & self.table.sound), why, self.remarks
        )

    def _why_no_outcome(self, row: int, outcomes: Outcomes, probability: Floats) -> str:
        if not self._is_list[row]:
            return super()._why_no_outcome(row, outcomes, probability)
        places = np.flatnonzero(self._offered[row]).tolist()
        return not_an_option([self._cells.options.at(row * self._cells.width + place) for place in places])
