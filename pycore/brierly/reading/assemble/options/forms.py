"""Forecasts over several options arrive in two forms: with a row for each forecast, or with a row for each option."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.kinds.options import OPTIONS
from brierly.kinds.yes_no import YES_NO
from brierly.model.arrays import Bools, Ints, highest, renumber
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.model.record import ByKind, Options, QuestionKind, Rows
from brierly.reading.assemble.options.places import in_places
from brierly.reading.assemble.options.regroup import OptionRows, regroup
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.assemble.options.scaling import Scaler
from brierly.reading.assemble.options.updates import from_updates
from brierly.reading.formats.table import report_rows
from brierly.scoring.margins import adds_up


@dataclass(frozen=True, eq=False)
class OptionMatrix:
    """These N forecasts have room for K options. The probability and the prices of `rows` have the shape (N, K).

    `options` holds N × K names, row by row, and `offered` (N, K) marks the cells that count. `winner` is the index of
    the option that happened, or −1. A row without `has_options` is a yes/no forecast, held in its first cell.
    `priced` names the sets or forecasters that give odds or prices. `name` is that of the set, if there is only one.
    """

    rows: Rows
    options: Column
    offered: Bools
    winner: Ints
    has_options: Bools
    priced: Sequence[str]
    name: str | None


def from_matrix(found: OptionMatrix, rules: OptionRules, remarks: Remarks) -> ByKind:
    """Return the forecasts by kind. Those over options are checked, scaled to 100% and stay rows of K."""
    given, has_options = _with_options(found), found.has_options
    if not has_options.any():
        return ByKind.of(YES_NO, _first_cells(given))
    scaler = Scaler(given.take(has_options), rules, remarks)
    whole = in_places(scaler.scaled(found.priced, found.name), rules.ordered)
    if has_options.all():
        return ByKind({OPTIONS: whole}, whole, scaler.margins)
    status = given.status.copy()
    status[has_options] = whole.status
    by_kind: dict[QuestionKind, Rows] = {YES_NO: _first_cells(given.take(~has_options)), OPTIONS: whole}
    return ByKind(by_kind, replace(given, status=status), scaler.margins)


def _with_options(found: OptionMatrix) -> Rows:
    """Return the rows with their options and an outcome for each (N, K), still in the columns of the input."""
    rows, offered = found.rows, found.offered
    names = found.options.take(offered.ravel()).in_one_spelling()
    codes = np.full(offered.shape, -1, np.int32)
    codes[offered] = names.codes
    happened = (found.winner[:, None] == np.arange(offered.shape[1])) | ~found.has_options[:, None]
    return replace(
        rows,
        probability=np.where(offered, rows.probability, 0),
        outcome=rows.outcome[:, None] * happened,
        markets={name: np.where(offered, prices, 0) for name, prices in rows.markets.items()},
        options=Options(names=names.texts, codes=codes, offered=offered, is_ordered=np.zeros(len(rows), np.bool_)),
    )


def _first_cells(rows: Rows) -> Rows:
    """Return the yes/no forecasts that the first column of a matrix holds."""
    markets = {name: prices[:, 0].copy() for name, prices in rows.markets.items()}
    probability, outcome = rows.probability[:, 0].copy(), rows.outcome[:, 0].copy()
    question = np.arange(len(rows)) if rows.question is None else rows.question
    cluster = question if rows.cluster is None else rows.cluster
    return replace(rows, probability=probability, outcome=outcome, markets=markets, cluster=cluster, options=None)


def from_option_rows(found: OptionRows, rules: OptionRules, logs_updates: bool, remarks: Remarks) -> ByKind:
    """Return the forecasts by kind. With `logs_updates`, each row changes one option and the others stand."""
    if logs_updates:
        return from_updates(found, rules, remarks)
    return regroup(_with_one_winner(found, remarks), rules, remarks)


def _with_one_winner(found: OptionRows, remarks: Remarks) -> OptionRows:
    """A question whose options neither add up nor have one winner is so many yes/no questions."""
    rows, question = found.rows, found.question
    sums = np.bincount(found.forecast, np.nan_to_num(rows.probability)).astype(np.float64)[found.forecast]
    fits = np.bincount(question, adds_up(sums, bool(found.priced)))[question] > 0
    winners = found.winners
    has_options = found.has_options & (found.option_counts > 1) & (fits | (winners == 1))
    is_decided = highest(question, np.where(np.isnan(rows.outcome), 1, 0))[question] == 0
    is_bad = has_options & is_decided & (winners != 1)

    def why(row: int) -> str:
        title = f" of {quoted(rows.title.at(row))}" if rows.title else ""
        marked = "No option" if not winners[row] else "More than one option"
        return f"{marked}{title} is marked as having happened. Mark exactly one, or write void."

    bad = np.flatnonzero(is_bad)
    report_rows(bad[renumber(question[bad])[1]], rows.line, rows.file, why, remarks)
    status = np.where(is_bad, np.int8(Status.INVALID), rows.status)
    return replace(found, rows=replace(rows, status=status), has_options=has_options)
