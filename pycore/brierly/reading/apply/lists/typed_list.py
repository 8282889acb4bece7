"""A typed list to a table. Its lines are read by what they have in common, and those that differ are pointed out."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from brierly.base import limits
from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Answer, Notice, Remarks
from brierly.model.options import ReadOptions
from brierly.model.roles import NO_COLUMN
from brierly.notation.outcome_words import Said, family, said
from brierly.notation.spellings import Form, spelling
from brierly.reading.apply.layout.separator import first_lines
from brierly.reading.apply.layout.totals import is_summary
from brierly.reading.apply.lists.emphasis import outcomes_by_style, styles_of
from brierly.reading.apply.lists.items import PLACEMENTS
from brierly.reading.apply.lists.levels import Levels
from brierly.reading.apply.lists.pattern import Pattern, find_pattern
from brierly.reading.apply.lists.rows import Row, read_row
from brierly.reading.apply.lists.tokens import COMMENT, undressed
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.table import Broken, Table, unique_names
from brierly.reading.thresholds import FOOT_ROWS, HALF, SENTENCE_WORDS

_LOOKING_BACK = re.compile(r"\b(?:so far|overall|in total|i got|i was|score|accuracy|average|hit rate)\b", re.I)
_ODDITIES = {
    "second-probability": "holds two probabilities, unlike the rest of the list, and one was taken",
    "bare-number": "has a bare number where the rest of the list has probabilities, and it was taken as a percent",
    "part-of-the-wording": "has a number that may be part of its wording, and it was taken as the probability",
    "start-of-a-reason": "has a yes or a no that may start its reasoning, and it was taken as the outcome",
    "closing-remark": "is worded unlike the rest of the list, and was scored",
}


def table_with_options(text: bytes, listed: Mapping[int, Row], options: ReadOptions) -> Table:
    """The lines that list no options are a list of their own."""
    rest = [b"" if number in listed else line for number, line in enumerate(text.split(b"\n"), 1)]
    pattern = find_pattern(
        [undressed(line) for line in first_lines(b"\n".join(filter(None, rest))) if not COMMENT.match(line)]
    )
    return table_from_list(b"\n".join(rest), pattern, (), options, list(listed.values()))


def table_with_levels(text: bytes, levels: Levels, options: ReadOptions) -> Table:
    rest = [b"" if number in levels.headings else line for number, line in enumerate(text.split(b"\n"), 1)]
    table = table_from_list(b"\n".join(rest), levels.pattern, (), options, levels=levels)
    said = f"Each prediction has the probability of the heading above it: {on_lines(levels.headings)}."
    return replace(table, notices=[Notice("levels", said), *table.notices])


def table_from_list(
    text: bytes,
    pattern: Pattern,
    header: Sequence[str],
    options: ReadOptions,
    others: Sequence[Row] = (),
    levels: Levels | None = None,
) -> Table:
    """`header` names the label, the probability, the outcome and any markets, where the list has such a line."""
    remarks, texts = Remarks(), text.decode(errors="replace").split("\n")
    rows, prose = [], []
    for number, typed in enumerate(texts, 1):
        if len(typed) > limits.CELL_BYTES:
            raise limits.cell_too_large(number)
        if re.search(r"[\w✓✗]", typed) and not COMMENT.match(typed):
            line = undressed(typed)
            row = levels.read_row(number, line) if levels else read_row(number, line, pattern)
            rows += [row] if row else []
            prose += [] if row else [number]
    rows = _without_remarks(rows, texts, pattern, remarks)
    rows = rows if options.yes else _without_notes(rows, remarks)
    _point_out_prose(prose[bool(header) :], [*rows[:1], *others[:1]], remarks)
    _point_out_oddities(rows, remarks)
    styles = [] if pattern.has_outcomes else styles_of([row.line for row in rows])
    if len(set(styles)) > 1:
        meanings = outcomes_by_style(styles, options.emphasis)
        rows = [replace(row, outcome=meanings[style]) for row, style in zip(rows, styles, strict=True)]
    table = _table(sorted([*rows, *others], key=lambda row: row.number), header)
    if pattern.placement is PLACEMENTS[2] and not options.columns.keys() & {"outcome", "pick"}:
        _ask_about_picks(rows, table.names[2], remarks)
    if pattern.has_pairs and table.settled["market"] and not options.columns.keys() & {"probability", "market"}:
        ask_about_pairs(table.names[1], table.names[3], remarks)
    return replace(table, notices=remarks.notices, styles=sorted(set(styles)) if len(set(styles)) > 1 else ())


def _without_remarks(rows: list[Row], texts: list[str], pattern: Pattern, remarks: Remarks) -> list[Row]:
    """A line such as "So far 75% correct" is dropped on two signs that it is a remark, and doubted on one."""
    kept, dropped = [], []
    is_dense = 2 * sum(later.number == row.number + 1 for row, later in pairwise(rows)) > len(rows)
    for at, row in enumerate(rows):
        neighbours = [*texts[max(0, row.number - 2) : row.number - 1], *texts[row.number : row.number + 1]]
        is_apart = is_dense and not any(text.strip() and not COMMENT.match(text) for text in neighbours)
        is_apart |= pattern.has_bullets and not row.line.has_bullet
        meaning, is_last = said(row.outcome), at >= len(rows) - 1
        is_unlike = meaning == Said.UNREADABLE or (
            meaning <= Said.YES and pattern.family not in (None, family(row.outcome))
        )
        looks_back = (is_unlike or is_apart) and _LOOKING_BACK.search(row.label) is not None
        is_total = at >= max(1, len(rows) - FOOT_ROWS) and (is_last or meaning > Said.YES) and is_summary(row.label)
        is_a_tally = is_unlike and family(row.outcome) == "right"
        if is_total or looks_back or (is_a_tally and is_apart):
            dropped.append(row.number)
        elif is_unlike and meaning <= Said.YES and (is_apart or (is_a_tally and is_last)):
            kept.append(replace(row, oddity="closing-remark"))
        else:
            kept.append(row)
    if dropped:
        remarks.notice("total-row", f"A total or a remark is no forecast: {on_lines(dropped)}.")
    return kept


def _without_notes(rows: list[Row], remarks: Remarks) -> list[Row]:
    """Where forecasts are followed by sentences, a phrase in the place of an outcome is a note too."""
    tails = Counter(row.tail for row in rows)
    if not any(count == 1 and len(tail.split()) >= SENTENCE_WORDS for tail, count in tails.items()):
        return rows
    noted = {
        row.number for row in rows if " " in row.tail and row.outcome == row.tail and said(row.tail) == Said.UNREADABLE
    }
    if noted:
        remarks.notice(
            "note", f"What follows the probability was taken as a note, with no outcome: {on_lines(sorted(noted))}."
        )
        rows = [replace(row, oddity="start-of-a-reason") if _may_be_a_reason(row) else row for row in rows]
    return [replace(row, outcome="") if row.number in noted else row for row in rows]


def _may_be_a_reason(row: Row) -> bool:
    """As in "70%. Yes, prices have cooled", where the word only repeats the side that is favoured."""
    form, number = spelling(row.probability)
    favoured = "Yes" if (number / 100 if form == Form.PERCENT or number > 1 else number) >= HALF else "No"
    starts_a_sentence = re.search(rf"\b{favoured}(?:,| because| since) ", row.line.text) is not None
    return row.outcome == favoured and starts_a_sentence and len(row.tail.split()) >= SENTENCE_WORDS


def _point_out_prose(prose: list[int], rows: list[Row], remarks: Remarks) -> None:
    first = min((row.number for row in rows), default=0)
    if titles := [number for number in prose if number < first]:
        remarks.notice("title-rows", f"Text above the forecasts was passed over: {on_lines(titles)}.")
    if later := [number for number in prose if number > first]:
        remarks.notice("prose", f"Text with no forecast in it was passed over: {on_lines(later)}.")


def _point_out_oddities(rows: list[Row], remarks: Remarks) -> None:
    odd = defaultdict(list)
    for row in rows:
        if row.oddity:
            odd[row.oddity].append(row)
    for code, found in odd.items():
        numbers = [row.number for row in found]
        text = f"{quoted(found[0].line.text)} {_ODDITIES[code]}. Is the list read rightly on {on_lines(numbers)}?"
        remarks.doubt(code, text, [Answer(f"Leave out {on_lines(numbers)}", {"skip_line": numbers})], "Yes, score it")


def _ask_about_picks(rows: list[Row], name: str, remarks: Remarks) -> None:
    """As in "Will there be a recession? No (80%)"."""
    noes = [row for row in rows if row.outcome.lower() == "no"]
    numbers = (spelling(row.probability)[1] for row in rows)
    if noes and not any(number < 0.5 or 1 < number < 50 for number in numbers):
        text = f"In {quoted(noes[0].line.text)}, “no” was read as what happened, and not as your answer. Is that right?"
        answer = Answer("No, it is my answer, and nothing has resolved yet", {"pick": name, "outcome": NO_COLUMN})
        remarks.doubt("pick-or-event", text, [answer], "Yes")


def ask_about_pairs(first: str, second: str, remarks: Remarks) -> None:
    answers = [
        Answer("The second is mine, the first the market’s", {"probability": [second], "market": [first]}),
        Answer("The second is mine, the first is part of the label", {"probability": [second], "market": [NO_COLUMN]}),
        Answer("They are two forecasters", {"probability": [first, second], "market": [NO_COLUMN]}),
        Answer("Only the first counts", {"probability": [first], "market": [NO_COLUMN]}),
    ]
    text = "Most lines hold two probabilities. Is the first yours and the second the market’s?"
    remarks.doubt("two-probabilities", text, answers, "Yes")


def _table(rows: list[Row], header: Sequence[str]) -> Table:
    spelled = {name.lower(): name for row in reversed(rows) for name in row.prices}
    markets = sorted(spelled, key=lambda name: (not name.isdigit(), name))
    limits.check_width(len(markets))
    unnamed = sum(map(str.isdigit, markets))
    names = ["Label", "Probability", "Outcome"]
    for name in markets:
        numbered = "Market" if unnamed == 1 else f"Market {len(names) - 2}"
        names.append(numbered if name.isdigit() else spelled[name][0].upper() + spelled[name][1:])
    names[: len(header)] = header[: len(names)]
    cells = []
    for row in rows:
        prices = {name.lower(): price for name, price in row.prices.items()}
        cells.append([row.label, row.probability, row.outcome, *(prices.get(name, "") for name in markets)])
    settled = {"probability": [1], "outcome": [2], "market": list(range(3, len(names)))}
    if any(row.pick for row in rows):
        settled["pick"] = [len(names)]
        names, cells = [*names, "Pick"], [[*values, row.pick] for values, row in zip(cells, rows, strict=True)]
    flawed = np.flatnonzero([bool(row.flaw) for row in rows])
    return Table(
        unique_names(names, len(names)),
        Grid.from_rows(cells, [row.number for row in rows]),
        has_header=False,
        form="typed list",
        broken=Broken(flawed, lambda row: f"{quoted(rows[row].line.text)} {rows[row].flaw}"),
        settled=settled,
    )
