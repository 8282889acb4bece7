"""A table with a row for each option."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, highest, renumber
from brierly.model.column import Column
from brierly.model.options import ReadOptions, Scale
from brierly.model.parts import Dates, Parts
from brierly.model.record import ByKind
from brierly.notation.outcome_words import Said
from brierly.reading.apply.outcomes import Outcomes, meanings_of, read_outcomes
from brierly.reading.apply.values import ValueReader
from brierly.reading.assemble.options.forms import from_option_rows
from brierly.reading.assemble.options.regroup import OptionRows
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.assemble.questions import number_questions
from brierly.reading.assemble.rows import join
from brierly.reading.assemble.winners import not_an_option, same_names
from brierly.reading.detect.options.option_rows import fit_of, forecast_numbers, names_winners
from brierly.reading.detect.roles.known import Roles
from brierly.reading.formats.table import Table


class OptionRowReader(ValueReader):
    """With `logs_updates`, each row changes one option and the others stand."""

    def __init__(self, table: Table, roles: Roles, options: ReadOptions, remarks: Remarks, logs_updates: bool) -> None:
        super().__init__(table, roles, options, remarks)
        self._logs_updates, self._option = logs_updates, table.column(roles.columns["option"][0]).in_one_spelling()
        self._forecast = self._question = forecast_numbers(table, roles)
        self._fits = {
            index: fit_of(table, index, self._forecast, options, role == "market")
            for role in (() if logs_updates else ("probability", "market"))
            for index in roles.columns.get(role, ())
        }

    def rows(self, parts: Parts, remarks: Remarks) -> ByKind:
        rows = join(parts)
        source = np.arange(len(rows)) if parts.forecasts.question is None else parts.forecasts.question
        rows, question, forecast = (
            replace(rows, option=self._option.take(source)),
            self._question[source],
            self._forecast[source],
        )
        names = self.forecaster_columns
        if len(names) > 1 and rows.forecaster:
            forecast = renumber(forecast, rows.forecaster.codes)[0]
        columns = self.roles.columns["probability"]
        priced = [self.table.names[at] for at in columns if at in self._fits and self._fits[at].is_priced]
        found = OptionRows(
            rows, question, forecast, ~self._option.blank[source], priced, names[0] if len(names) == 1 else None
        )
        rules = OptionRules(self.options.ordered, self.options.margin, self.roles.market_forecasters)
        return from_option_rows(found, rules, self._logs_updates, remarks)

    def _scale(self, index: int, option: str) -> Scale:
        return self._fits[index].scale if index in self._fits else super()._scale(index, option)

    @cached_property
    def _is_named(self) -> bool:
        return not self._logs_updates and names_winners(self.table, self.roles, self._forecast)

    @cached_property
    def _titles(self) -> Ints:
        return self._forecast if (titles := self._column("question")) is None else titles.codes

    def _said_in(self, column: Column, probability: Floats) -> Outcomes:
        """The events are the winners, so that one title with two winners is told apart."""
        forecast, is_option = self._forecast, ~self._option.blank
        if self._is_named:
            meanings, winner = self._by_name(column)
        else:
            name, others_no = self._name("outcome"), self.options.others_no
            meanings = read_outcomes(column, name, self.roles.yes, others_no, self.remarks).meanings
            has_one = (np.bincount(forecast, meanings == Said.YES) == 1)[forecast] & (not self._logs_updates)
            meanings[has_one & is_option & column.blank] = Said.NO
            winner = np.where(
                has_one, highest(forecast, np.where(meanings == Said.YES, self._option.codes, -1))[forecast], -1
            )
        return Outcomes(
            meanings,
            np.where(is_option, np.where(winner < 0, -1, winner + 2), np.where(meanings <= Said.YES, meanings, -1)),
        )

    def _by_name(self, column: Column) -> tuple[Ints, Ints]:
        """The name may stand on one row of the forecast alone."""
        option, said = same_names(self._option, column, {})
        meanings, is_option = meanings_of(column).take(column.codes), ~self._option.blank
        winner = np.where(column.blank, highest(self._forecast, said)[self._forecast], said)
        pairs = self._titles.astype(np.int64) << 32
        is_known = (winner >= 0) & np.isin(pairs | winner.clip(0), (pairs | option.clip(0))[is_option])
        meanings[is_option & (meanings <= Said.YES)] = Said.UNREADABLE
        meanings[is_option & (winner >= 0)] = Said.UNREADABLE
        return np.where(is_known & is_option, option == winner, meanings), np.where(is_known, winner, -1)

    def _report_outcomes(self, outcomes: Outcomes, probability: Floats) -> None:
        """A wrong name is one problem, however many rows repeat it."""
        bad = np.flatnonzero(outcomes.meanings == Said.UNREADABLE)
        is_first: Bools = np.zeros(len(self.lines), np.bool_)
        is_first[bad[renumber(self._forecast[bad])[1]]] = True
        super()._report_outcomes(replace(outcomes, meanings=is_first * Said.UNREADABLE), probability)

    def _why_no_outcome(self, row: int, outcomes: Outcomes, probability: Floats) -> str:
        if not self._is_named or self._option.blank[row]:
            return super()._why_no_outcome(row, outcomes, probability)
        return not_an_option(self._option.take(self._forecast == self._forecast[row]).texts)

    def _questions(self, events: Ints, forecaster: Column | None, dates: dict[str, Dates]) -> Ints | None:
        if (titles := self._column("question")) is not None:
            splitters = [dates[role] for role in ("resolution_date", "date") if role in dates]
            # A date that differs within a forecast must not part it.
            firsts = renumber(self._forecast)[1][renumber(self._forecast)[0]]
            splitters = [known.take(firsts) for known in splitters]
            titles = (
                titles.filled_from(Column.from_texts(map(str, self._forecast)), titles.blank)
                if titles.blank.any()
                else titles
            )
            self._question = number_questions(titles, events, splitters, self.remarks, self._forecast)
        return renumber(self._question, self._option.codes)[0]
