"""A table with a row for each option."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, highest, renumber
from brierly.model.column import Column
from brierly.model.options import ReadOptions, Scale
from brierly.model.parts import Dates, Parts, Status
from brierly.model.record import ByKind, Rows
from brierly.notation.outcome_words import Said
from brierly.reading.assemble import join
from brierly.reading.choices.option_rows import fit_of, forecast_numbers, names_winners
from brierly.reading.choices.regroup import OptionRows, regroup
from brierly.reading.choices.updates import from_updates
from brierly.reading.choices.winners import not_an_option, same_names
from brierly.reading.columns.outcomes import Outcomes, meanings_of, read_outcomes
from brierly.reading.columns.questions import number_questions
from brierly.reading.columns.roles import Roles
from brierly.reading.columns.values import ValueReader
from brierly.reading.layout.table import Table, report_rows
from brierly.scoring.margins import adds_up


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

    def rows(self, parts: Parts, remarks: Remarks) -> tuple[Rows, ByKind | None]:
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
        if self._logs_updates:
            return from_updates(found, self.roles, self.options, remarks)
        return regroup(self._with_one_winner(found, remarks), self.roles, self.options, remarks)

    def _scale(self, index: int, option: str) -> Scale:
        return self._fits[index].scale if index in self._fits else super()._scale(index, option)

    def _with_one_winner(self, found: OptionRows, remarks: Remarks) -> OptionRows:
        """A question whose options neither add up nor have one winner is so many yes/no questions."""
        rows, question = found.rows, found.question
        sums = np.bincount(found.forecast, np.nan_to_num(rows.probability)).astype(np.float64)[found.forecast]
        fits = np.bincount(question, adds_up(sums, bool(found.priced)))[question] > 0
        winners = found.winners
        is_choice = found.is_choice & (found.option_counts > 1) & (fits | (winners == 1))
        is_decided = highest(question, np.where(np.isnan(rows.outcome), 1, 0))[question] == 0
        is_bad = is_choice & is_decided & (winners != 1)

        def why(row: int) -> str:
            title = f" of {quoted(rows.title.at(row))}" if rows.title else ""
            marked = "No option" if not winners[row] else "More than one option"
            return f"{marked}{title} is marked as having happened. Mark exactly one, or write void."

        bad = np.flatnonzero(is_bad)
        report_rows(bad[renumber(question[bad])[1]], rows.line, rows.file, why, remarks)
        status = np.where(is_bad, np.int8(Status.INVALID), rows.status)
        return replace(found, rows=replace(rows, status=status), is_choice=is_choice)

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
