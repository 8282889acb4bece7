"""Input with a row for each option is pivoted here, once, to a row for each forecast."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.base import limits
from brierly.base.remarks import Remarks
from brierly.kinds.options import OPTIONS
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Bools, Floats, Ints, highest, renumber, tally, turns
from brierly.model.parts import Dates, Status
from brierly.model.record import ByKind, Options, Rows
from brierly.reading.assemble.options.places import in_places
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.assemble.options.scaling import Scaler


@dataclass(frozen=True, eq=False)
class OptionRows:
    """Each of the `rows` is one option. The arrays give the whole `question` and the `forecast` that it is part of.

    A row without `has_options` is a yes/no forecast. `priced` names the columns of odds or prices. `name` is that of
    the column of probabilities, if there is only one.
    """

    rows: Rows
    question: Ints
    forecast: Ints
    has_options: Bools
    priced: Sequence[str]
    name: str | None

    @property
    def option_counts(self) -> Ints:
        """Each row's question has this many options."""
        return self._distinct_options(np.ones(len(self.rows), np.bool_))

    @property
    def winners(self) -> Ints:
        """This many options of each row's question are marked as having happened."""
        return self._distinct_options(self.rows.outcome == 1)

    @property
    def as_yes_no(self) -> Rows:
        """Taken as yes/no forecasts, the rows are clustered by their whole question."""
        rows = self.rows
        return replace(rows, part_of=self.question, cluster=self.question if rows.cluster is None else rows.cluster)

    def _distinct_options(self, among: Bools) -> Ints:
        assert self.rows.option is not None
        question = self.question[among]
        firsts = renumber(question, self.rows.option.codes[among])[1]
        return tally(question[firsts], int(self.question.max()) + 1)[self.question]


def regroup(found: OptionRows, rules: OptionRules, remarks: Remarks) -> ByKind:
    """Return the forecasts that the rows make, each checked and scaled to 100%."""
    given = found.as_yes_no
    if not found.has_options.any():
        return replace(ByKind.of(YES_NO, given), option_rows=given)
    cells = replace(found.rows, part_of=found.question).take(found.has_options)
    forecast, firsts = renumber(found.forecast[found.has_options])
    scaler = Scaler(_pivoted(cells, forecast, firsts), rules, remarks)
    whole = in_places(scaler.scaled(found.priced, found.name), rules.ordered)
    whole = _with_shared_columns(whole, cells, forecast, firsts)

    status = given.status.copy()
    status[np.flatnonzero(found.has_options)[whole.status[forecast] == Status.INVALID]] = Status.INVALID
    given = replace(given, status=status)
    first_rows = np.flatnonzero(found.has_options)[firsts]
    return beside_yes_no_rows(ByKind({OPTIONS: whole}, whole, scaler.margins), given, found.has_options, first_rows)


def beside_yes_no_rows(forecasts: ByKind, given: Rows, is_option: Bools, stands_on: Ints) -> ByKind:
    """Return forecasts over options, together with the `given` rows that are not `is_option` and so stay yes/no.

    `stands_on` holds a row among those given for each of the forecasts.
    """
    if is_option.all():
        return replace(forecasts, option_rows=given)
    whole, yes_no = forecasts.rows[OPTIONS], np.flatnonzero(~is_option)
    rows = np.concatenate([yes_no, stands_on])
    order = np.argsort(rows, kind="stable")
    everything = given.take(rows[order])
    assert everything.part_of is not None and everything.option is not None
    # An option that stays yes/no is a question of its own, and the others are one question together.
    own_option = np.where(is_option[rows[order]], 0, everything.option.codes + 1)
    everything = replace(
        everything,
        status=np.concatenate([given.status[yes_no], whole.status])[order],
        question=renumber(everything.part_of, own_option)[0],
    )
    return ByKind({YES_NO: given.take(yes_no), OPTIONS: whole}, everything, forecasts.margins, given)


def _pivoted(cells: Rows, forecast: Ints, firsts: Ints) -> Rows:
    """Return a row for each forecast, with its cells in the order of the input. `firsts` holds its first cell."""
    assert cells.option is not None
    column = turns(forecast)
    shape = (len(firsts), int(column.max()) + 1)
    limits.check_density(shape[0] * shape[1], len(cells))
    position = np.full(shape, -1)
    position[forecast, column] = np.arange(len(cells))
    offered = position >= 0

    def matrix(values: Floats) -> Floats:
        return np.where(offered, values[position], 0)

    first = cells.take(firsts)
    return replace(
        first,
        probability=matrix(cells.probability),
        outcome=matrix(cells.outcome),
        markets={name: matrix(prices) for name, prices in cells.markets.items()},
        status=highest(forecast, cells.status),
        question=first.part_of,
        part_of=None,
        option=None,
        options=Options(
            names=cells.option.texts,
            codes=np.where(offered, cells.option.codes[position], -1),
            offered=offered,
            is_ordered=np.zeros(len(firsts), np.bool_),
            position=position,
            line=cells.line[position],
        ),
    )


def _with_shared_columns(whole: Rows, cells: Rows, forecast: Ints, firsts: Ints) -> Rows:
    """Where a forecast's rows differ, it takes the latest date, and the rest from the option in the first place."""
    assert whole.options is not None and cells.option is not None
    in_first_place = np.flatnonzero(cells.option.codes == whole.options.codes[forecast, 0])
    chosen = firsts.copy()
    chosen[forecast[in_first_place]] = in_first_place
    shared, date = cells.take(chosen), None
    if cells.date is not None and shared.date is not None:
        latest = np.full(len(whole), np.nan)
        np.fmax.at(latest, forecast, cells.date.seconds)
        date = Dates(latest, shared.date.whole_day, zone=shared.date.zone)
    return replace(
        whole,
        date=date,
        weight=shared.weight,
        group=shared.group,
        cluster=shared.cluster,
        resolved=shared.resolved,
        withdrawn=shared.withdrawn,
    )
