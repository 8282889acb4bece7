"""An outcome, written into the user's own text.

The text's layout says where the outcome goes: into a cell, or at a place among the values of a typed line. The new
text is then read once, and counts only if it reads as before but for that outcome.
"""

import re
from typing import Any, TypedDict

import numpy as np

from brierly.analysis.top_level import yes_no_rows
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.frontends.page.page_input import PageInput
from brierly.frontends.page.writing import Columns, with_outcomes
from brierly.model.arrays import each_once
from brierly.model.options import ReadOptions, split_options
from brierly.model.parts import Status
from brierly.model.record import Record
from brierly.notation.outcome_words import Said, family, in_the_manner_of, is_yes_or_no, outcome_word, said
from brierly.reading.detect.tables import detect_table
from brierly.reading.formats.markup import tidy, without_fences
from brierly.reading.formats.sheet import TextSheet
from brierly.reading.formats.table import Table
from brierly.reading.vocabulary.header_words import means_being_right

_TEST_OF_AN_AMOUNT = re.compile(r"[<>≤≥]")


class Resolved(TypedDict):
    text: str


def resolve(data: bytes, options: dict[str, Any], line: int, outcome: str) -> Resolved:
    """Return the text with the outcome, which is yes, no, void, an option or a number, on its question's open lines."""
    text, reading = data.decode(), split_options(options)[0]
    before = PageInput(text).read(reading)
    lines = _open_lines(before, line)
    if not lines:
        raise BrierlyError("not-open", "There is no open forecast there.", line=line)

    if before.has_ranges and outcome != "void":
        outcome = _a_number(outcome, line)
    sheet = TextSheet(without_fences(tidy(data.removeprefix("\ufeff".encode()))), "text")
    layout, table = detect_table(sheet, reading)
    # Reading may add columns of its own, after those of the text.
    roles = [column.role for column in before.reading.columns][: len(table.names)]
    columns = Columns(*(roles.index(role) if role in roles else None for role in ("outcome", "status", "pick")))
    words = dict.fromkeys(lines, outcome)
    if outcome in ("yes", "no") and not before.has_ranges:
        for number in lines:
            # Under 50%, a call was right when the thing did not happen.
            is_turned = reading.right_means == "call" and columns.pick is None and _is_under_half(before, number)
            words[number] = _word((outcome == "yes") != is_turned, number, table, columns, reading)
    written = with_outcomes(text, sheet, layout, table, columns, words)

    if not _reads_as_meant(written, reading, before, lines, outcome):
        cause = "The outcome could not be added without changing how the list is read."
        raise BrierlyError("not-written", cause, "Type it in.", line=line)
    return {"text": written}


def _a_number(typed: str, line: int) -> str:
    from brierly.notation.amounts import parse_amount  # Not needed without ranges.

    if not np.isfinite(parse_amount(typed).value):
        raise BrierlyError("bad-argument", f"{quoted(typed)} is not a number.", "Type it like 330 or 3.5k.", line=line)
    return " ".join(typed.split())


def _word(happened: bool, line: int, table: Table, columns: Columns, options: ReadOptions) -> str:
    """Return the word for a yes or a no on this line, spelled as the other outcomes are."""
    decided = _decided_cells(table, columns.outcome)
    if options.yes and not _TEST_OF_AN_AMOUNT.match(options.yes):
        return options.yes if happened else _other_than(options.yes, decided)
    picks = _decided_cells(table, columns.pick)
    if columns.pick is not None and not _says_if_the_pick_was_right(table, columns.outcome, decided, picks):
        pick = _cell(table, columns.pick, line)
        return pick if happened else _other_than(pick, [*decided, *picks])
    for cell in decided:
        if said(cell) == (Said.YES if happened else Said.NO):
            return cell
    alike = (in_the_manner_of(cell, happened) for cell in decided)
    return next(filter(None, alike), "yes" if happened else "no")


def _decided_cells(table: Table, column: int | None) -> list[str]:
    """Return the distinct cells of a column that are neither open nor void."""
    cells = [] if column is None else table.column(column).texts
    return [cell for cell in cells if said(cell) not in (Said.UNRESOLVED, Said.VOID)]


def _cell(table: Table, column: int, line: int) -> str:
    return table.column(column).at(int(np.argmax(table.grid.lines == line)))


def _other_than(value: str, cells: list[str]) -> str:
    """Return the first cell that is not this value, or else the opposite of a yes or a no."""
    for cell in cells:
        is_the_same = said(cell) == said(value) if is_yes_or_no(value) else outcome_word(cell) == outcome_word(value)
        if not is_the_same:
            return cell
    return in_the_manner_of(value, said(value) == Said.NO) or "no"


def _says_if_the_pick_was_right(table: Table, outcome: int | None, decided: list[str], picks: list[str]) -> bool:
    """Return whether the outcomes judge the pick, as "won" does, and do not name what happened."""
    if not all(map(is_yes_or_no, decided)):
        return False
    if outcome is not None and means_being_right(table.names[outcome]):
        return True
    are_judgements = bool(decided) and all(family(cell) in ("right", "won") for cell in decided)
    return are_judgements or not all(map(is_yes_or_no, picks))


def _open_lines(record: Record, line: int) -> list[int]:
    """Return this line if its forecast is open, with those of other forecasters on the same question."""
    rows = yes_no_rows(record.by_kind)  # A record of ranges alone gives its own rows.
    is_open = rows.status == Status.UNRESOLVED
    asked = is_open & (rows.line == line)
    if rows.question is not None and len(record.forecasters) > 1:
        asked = is_open & np.isin(rows.question, rows.question[asked])
    return list(each_once(rows.line[asked]).tolist())


def _is_under_half(record: Record, line: int) -> bool:
    rows = yes_no_rows(record.by_kind)
    return bool((rows.probability[rows.line == line] < 0.5).any())


def _reads_as_meant(text: str, options: ReadOptions, record: Record, lines: list[int], outcome: str) -> bool:
    """Return whether the text gives these lines the outcome, and every other figure as the record has it."""
    try:
        changed = PageInput(text).read(options)
    except BrierlyError:
        return False
    before, after = yes_no_rows(record.by_kind), yes_no_rows(changed.by_kind)
    if (
        changed.has_ranges != record.has_ranges
        or len(after) != len(before)
        or after.markets.keys() != before.markets.keys()
    ):
        return False
    asked = np.isin(before.line, lines)
    unchanged = [
        (before.line, after.line),
        (before.probability, after.probability),
        (before.outcome[~asked], after.outcome[~asked]),
        (before.status[~asked], after.status[~asked]),
        *((prices, after.markets[name]) for name, prices in before.markets.items()),
    ]
    if not all(np.array_equal(old, new, equal_nan=True) for old, new in unchanged):
        return False
    # A wide sheet may have an empty cell on the line, which stays a missing forecast.
    asked &= before.status == Status.UNRESOLVED
    if outcome == "void":
        return bool((after.status[asked] == Status.VOID).all())
    if record.has_ranges:
        from brierly.notation.amounts import parse_amount  # Not needed without ranges.

        # In a list with decimal commas 1,200 is 1.2, and beside 900k a lone m is millions.
        meant = [parse_amount(outcome, commas).value * size for commas in (False, True) for size in (1, 1e6)]
        return bool(np.isclose(after.outcome[asked, None], meant, rtol=1e-12, atol=0).any(axis=1).all())
    if after.option and not after.option.blank[asked].any():
        return bool((after.outcome[asked] == after.option.where(outcome.__eq__)[asked]).all())
    return bool((after.outcome[asked] == (outcome == "yes")).all())
