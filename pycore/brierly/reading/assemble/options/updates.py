"""In a log such as Fatebook's each row changes one option. This module finds the whole forecasts that stood in turn."""

from dataclasses import replace

import numpy as np

from brierly.base.phrases import on_lines
from brierly.base.remarks import Remarks
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Ints, renumber, rows_by_group
from brierly.model.record import ByKind, Rows
from brierly.reading.assemble.options.regroup import OptionRows, beside_yes_no_rows, regroup
from brierly.reading.assemble.options.rules import OptionRules
from brierly.scoring.margins import adds_up


def from_updates(log: OptionRows, rules: OptionRules, remarks: Remarks) -> ByKind:
    """Options need not exclude each other there, so those that do not end by adding up stay yes/no questions."""
    rows = log.rows
    is_possible = log.has_options & ((log.winners == 1) | np.isnan(rows.outcome))
    possible = np.flatnonzero(is_possible)
    series, firsts = renumber(
        log.question[possible], (rows.forecaster.codes if rows.forecaster else log.question)[possible]
    )
    states: list[tuple[int, list[int]]] = []
    has_options = np.zeros(len(rows), np.bool_)
    for own in rows_by_group(series, len(firsts)) if len(firsts) else ():
        states += (stood := _states(rows, possible[own]))
        has_options[possible[own]] = bool(stood)
    if (apart := log.has_options & ~has_options & ~np.isnan(rows.outcome)).any():
        text = "Options that do not add up to 100%, or of which not exactly one happened, were scored as yes/no"
        remarks.notice("options-apart", f"{text}: {on_lines(rows.line[apart])}.")
    given = log.as_yes_no
    if not states:
        return replace(ByKind.of(YES_NO, given), option_rows=given)
    updates = np.array([row for row, _ in states])
    held, sizes = np.concatenate([state for _, state in states]), [len(state) for _, state in states]
    latest, forecast = updates.repeat(sizes), np.arange(len(states)).repeat(sizes)
    cells = replace(rows.take(held), line=rows.line[latest], date=rows.date and rows.date.take(latest))
    found = OptionRows(cells, log.question[held], forecast, np.ones(len(held), np.bool_), (), log.name)
    return beside_yes_no_rows(regroup(found, rules, remarks), given, has_options, updates)


def _states(rows: Rows, own: Ints) -> list[tuple[int, list[int]]]:
    """Return the row of each update that left the options adding up, with the latest row of each option by then."""
    assert rows.option is not None
    times = np.zeros(len(own)) if rows.date is None else np.nan_to_num(rows.date.seconds[own])
    order = np.argsort(times, kind="stable")
    latest: dict[int, int] = {}
    states, is_whole = [], False
    for row, ends_a_moment in zip(own[order].tolist(), np.append(np.diff(times[order]) > 0, True), strict=True):
        latest[int(rows.option.codes[row])] = row
        is_whole = len(latest) > 1 and bool(adds_up(rows.probability[list(latest.values())].sum()))
        if is_whole and ends_a_moment:
            states.append((row, list(latest.values())))
    return states if is_whole else []
