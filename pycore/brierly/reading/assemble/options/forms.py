"""The two forms in which forecasts over several options arrive: a row for each forecast, or for each option."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, highest, renumber
from brierly.model.column import Column
from brierly.model.parts import Status
from brierly.model.record import ByKind, Rows
from brierly.reading.assemble.options.regroup import OptionRows, regroup
from brierly.reading.assemble.options.rules import OptionRules
from brierly.reading.assemble.options.updates import from_updates
from brierly.reading.formats.table import report_rows
from brierly.scoring.margins import adds_up


@dataclass(frozen=True, eq=False)
class OptionMatrix:
    """N forecasts with room for K options each. The probability and the prices of `rows` have the shape (N, K).

    `options` holds N × K names, row by row, and `offered` (N, K) marks the cells that count. `winner` is the index of
    the option that happened, or −1. A row that is not `is_choice` is a yes/no forecast, held in its first cell.
    `priced` names the sets or forecasters that give odds or prices. `name` is that of the set, if there is only one.
    """

    rows: Rows
    options: Column
    offered: Bools
    winner: Ints
    is_choice: Bools
    priced: Sequence[str]
    name: str | None


def from_matrix(found: OptionMatrix, rules: OptionRules, remarks: Remarks) -> tuple[Rows, ByKind | None]:
    whole, is_kept = found.rows, found.offered
    forecast, place = np.nonzero(is_kept)
    option = found.options.take(is_kept.ravel()).in_one_spelling()
    question = forecast if whole.question is None else whole.question[forecast]
    outcome = whole.outcome[forecast]
    rows = replace(
        replace(whole, probability=whole.outcome, markets={}).take(forecast),
        probability=whole.probability[is_kept],
        outcome=np.where(found.is_choice[forecast], outcome * (found.winner[forecast] == place), outcome),
        markets={name: prices[is_kept] for name, prices in whole.markets.items()},
        question=None if whole.question is None else renumber(question, option.codes)[0],
        option=option,
    )
    return regroup(
        OptionRows(rows, question, forecast, found.is_choice[forecast], found.priced, found.name), rules, remarks
    )


def from_option_rows(
    found: OptionRows, rules: OptionRules, logs_updates: bool, remarks: Remarks
) -> tuple[Rows, ByKind | None]:
    if logs_updates:
        return from_updates(found, rules, remarks)
    return regroup(_with_one_winner(found, remarks), rules, remarks)


def _with_one_winner(found: OptionRows, remarks: Remarks) -> OptionRows:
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
