"""Every table of forecasts with its answers, one below another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints, number_floats, tally
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.reading.apply.arrays import concatenated
from brierly.reading.apply.parts import Entries, Forecasts, Parts, Questions
from brierly.reading.assemble.forecasters import read_forecasters
from brierly.reading.assemble.relations import NAMED_EVENT
from brierly.reading.assemble.resolutions import Resolutions
from brierly.reading.recipe.types import TableRecipe


@dataclass(frozen=True, eq=False)
class Resolved:
    """One table of forecasts, joined to its answers. `place` is that of its recipe."""

    place: int
    recipe: TableRecipe
    parts: Parts
    resolutions: Resolutions

    @property
    def forecasts(self) -> Forecasts:
        assert self.parts.forecasts is not None
        return self.parts.forecasts


@dataclass(frozen=True, eq=False)
class Stack:
    """The rows of all the tables, in the order of `tables`. `starts` holds the first row of each, and the total."""

    tables: Sequence[Resolved]
    starts: Ints
    questions: Questions
    entries: Entries
    resolutions: Resolutions
    forecasts: Forecasts

    def __len__(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def events(self) -> Ints:
        """A number for what happened on each row, whatever was forecast, or −1 where that is not known."""
        event, names = self.resolutions.event, self.resolutions.event_name
        if names is not None:
            event = np.where(event == NAMED_EVENT, NAMED_EVENT + names.in_one_spelling().codes, event)
        if (amount := self.resolutions.amount) is not None:
            event = np.where(np.isnan(amount), event, max(NAMED_EVENT, int(event.max()) + 1) + number_floats(amount)[0])
        return event

    @property
    def blanks(self) -> Ints:
        """How many empty cells of a large sheet were not kept, for each `Status` that they would have."""
        blanks = np.zeros(len(Status), np.intp)
        for table in self.tables:
            if (rows := table.forecasts.entry) is not None:
                status = table.resolutions.status
                blanks += len(table.recipe.forecasters) * tally(status, len(Status)) - tally(status[rows], len(Status))
        blanks[Status.MISSING] += blanks[Status.SCORED]
        blanks[Status.SCORED] = 0
        return blanks


def stacked(tables: Sequence[Resolved], is_joined: bool, remarks: Remarks) -> Stack:
    """Return the tables as one. Where there are several files, case and spacing do not tell questions apart."""
    _require_one_form(tables)
    counts = [len(table.parts) for table in tables]
    starts = np.cumsum([0, *counts])
    questions = concatenated([_renumbered(one.parts.questions, starts[at]) for at, one in enumerate(tables)], counts)
    if is_joined and questions.key is not None:
        questions = replace(questions, key=questions.key.in_one_spelling())
    entries = concatenated([_own_entries(one.parts.entries, starts[at]) for at, one in enumerate(tables)], counts)
    if entries.forecaster is not None:
        entries = replace(entries, forecaster=read_forecasters(entries.forecaster, remarks))
    if len(tables) > 1 and entries.option is not None and entries.forecast is not None:
        alone = np.where(entries.forecast < 0, starts[-1] + np.arange(starts[-1]), entries.forecast)
        entries = replace(entries, option=entries.option.in_one_spelling(), forecast=alone)
    resolutions = concatenated([table.resolutions for table in tables], counts)
    return Stack(tables, starts, questions, entries, resolutions, _all_forecasts(tables, starts, entries.forecaster))


def _require_one_form(tables: Sequence[Resolved]) -> None:
    by_rows = next((table.recipe for table in tables if table.recipe.has_option_rows), None)
    by_columns = next((table.recipe for table in tables if table.recipe.options), None)
    if by_rows and by_columns:
        one, other = (quoted(" and ".join(recipe.files[:1])) for recipe in (by_rows, by_columns))
        cause = f"{one} has a row for each option, and {other} a row for each forecast."
        raise BrierlyError("mixed-forms", cause, "Give both in the same form, or score them apart.")


def _renumbered(questions: Questions, start: int) -> Questions:
    """The outcomes have been judged, and the numbers of one table must not be those of another."""
    number = None if questions.number is None else questions.number + start
    return replace(questions, outcomes=None, number=number)


def _own_entries(entries: Entries, start: int) -> Entries:
    forecast = None if entries.forecast is None else entries.forecast + start
    return replace(entries, pick=None, side=None, teams={}, labels={}, forecast=forecast)


def _all_forecasts(tables: Sequence[Resolved], starts: Ints, people: Column | None) -> Forecasts:
    """If any table has several forecasts in a row, every forecast must name its row and its forecaster."""
    pieces = [table.forecasts for table in tables]
    if len(tables) > 1 and any(piece.entry is not None for piece in pieces):
        for at, (table, piece) in enumerate(zip(tables, pieces, strict=True)):
            rows = starts[at] + (np.arange(len(table.parts)) if piece.entry is None else piece.entry)
            if piece.forecaster is not None:
                forecaster = piece.forecaster
            elif people is not None and table.parts.entries.forecaster is not None:
                forecaster = people.take(rows)
            else:
                forecaster = Column.of_one(table.recipe.forecasters[0], len(rows))
            pieces[at] = replace(piece, entry=rows, forecaster=forecaster)
    return concatenated(pieces, [len(piece.status) for piece in pieces])
