"""An outcome, written into the user's own text.

People write their lists in many ways, so each way to add an outcome is tried in turn. One counts only if the text then
reads as before, but for that outcome.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypedDict

import numpy as np

from brierly.analysis.top_level import yes_no_rows
from brierly.base.errors import BrierlyError
from brierly.frontends.page.page_input import PageInput
from brierly.model.arrays import Bools, each_once
from brierly.model.options import ReadOptions, split_options
from brierly.model.parts import Status
from brierly.model.record import Record, Rows
from brierly.notation.outcome_words import Said, in_the_manner_of, said
from brierly.reading.apply.layout.separator import MARKS
from brierly.reading.formats.quoting import QUOTED_CELL

_FIRST_WORDS = re.compile(r"[^\w?]+(\?+|[^\W\d][\w/]*(?: [^\W\d]\w*){0,2})")
_PROBABILITY = re.compile(r"[\d.]+ ?%|(?<![\w.])0?\.\d+")
# Takes the lines of the text, the place of one of them and the word, and changes the lines.
Writer = Callable[[list[str], int, str], None]


class Resolved(TypedDict):
    text: str


def resolve(data: bytes, options: dict[str, Any], line: int, outcome: str) -> Resolved:
    """`outcome` is yes, no, void or an option. Other forecasters' lines on the question get it too."""
    text, reading = data.decode(), split_options(options)[0]
    record = PageInput(text).read(reading)
    rows = yes_no_rows(record.by_kind)
    asked = (rows.line == line) & (rows.status == Status.UNRESOLVED)
    if not asked.any():
        raise BrierlyError("not-open", "There is no open forecast there.", line=line)
    if rows.question is not None and len(record.forecasters) > 1:
        asked = np.isin(rows.question, rows.question[asked]) & (rows.status == Status.UNRESOLVED)
    words, numbers = _words(record, outcome), each_once(rows.line[asked]).tolist()
    for write in _writers(record):
        for word in words:
            lines = text.split("\n")
            for number in numbers:
                write(lines, number - 1, word)
            if (written := "\n".join(lines)) != text and _reads_as_meant(written, reading, rows, asked, outcome):
                return {"text": written}
    raise BrierlyError(
        "not-written", "The outcome could not be added without changing how the list is read.", "Type it in.", line=line
    )


def _words(record: Record, outcome: str) -> list[str]:
    """First as the column's other outcomes are written."""
    if outcome not in ("yes", "no"):
        return [outcome]
    cells = [
        cell for column in record.reading.columns if column.role in ("outcome", "pick") for cell in column.first_cells
    ]
    meaning = Said.YES if outcome == "yes" else Said.NO
    alike = (in_the_manner_of(cell, outcome == "yes") for cell in cells)
    own = [*(cell for cell in cells if said(cell) == meaning), *filter(None, alike)][:1]
    # Beside a pick, or with values of the user's own, another word may be the one that means it.
    others = [cell for cell in cells if said(cell) not in (Said.UNRESOLVED, Said.VOID)]
    return list(dict.fromkeys([*own, outcome, *others, "yes", "no"]))


def _writers(record: Record) -> Iterator[Writer]:
    reading = record.reading
    roles = [column.role for column in reading.columns]
    mark = next((mark for name, mark in MARKS.items() if name == reading.separator and mark != " "), None)
    if mark and "outcome" in roles:
        yield _in_cells(mark, roles.index("outcome"), roles.index("status") if "status" in roles else None)
    elif mark and reading.has_header:
        yield _in_a_new_column(mark, len(roles), int(record.forecasts.line.min()) - 1)
    yield lambda lines, at, word: _put(lines, at, _in_place_of_a_gap(lines[at], word))
    for gap in ("; ", ", ", " - ", " ") if record.has_options else (", ", " - ", "; ", " "):
        yield _at_the_end(mark if mark and mark != "," and gap == ", " else gap)
    yield lambda lines, at, word: _put(lines, at, _PROBABILITY.sub(lambda own: f"{own[0]}, {word}", lines[at], count=1))


def _put(lines: list[str], at: int, line: str) -> None:
    lines[at] = line


def _in_place_of_a_gap(line: str, word: str) -> str:
    """Only after the probability, since "open" may be a word of the question."""
    own = _PROBABILITY.search(line) or re.search(r"\d+(?!.*\d)", line)
    after = _FIRST_WORDS.match(line, own.end()) if own else None
    words = after[1].split(" ") if after else []
    while after and words:
        if (gap := " ".join(words)).startswith("?") or said(gap) == Said.UNRESOLVED:
            return line[: after.start(1)] + word + line[after.start(1) + len(gap) :]
        words.pop()
    return line


def _at_the_end(gap: str) -> Writer:
    def write(lines: list[str], at: int, word: str) -> None:
        line = lines[at].rstrip(" ")
        before = " - " if gap == ", " and line.endswith((".", "!")) else gap
        lines[at] = f"{line} {word}" if line.endswith((",", ";", ":", "-", "→", ">")) else f"{line}{before}{word}"

    return write


def _cells(line: str, mark: str) -> list[str]:
    """As they are written, with their quotes and spaces."""
    return [cell[0][:-1] for cell in re.finditer(rf"(?: *{QUOTED_CELL} *|[^{mark}]*)[{mark}]", line + mark)]


def _in_cells(mark: str, index: int, status: int | None) -> Writer:
    def write(lines: list[str], at: int, word: str) -> None:
        cells, border = _cells(lines[at], mark), int(mark == "|" and lines[at].lstrip().startswith("|"))
        padding = " " * (mark == "|" or any(cell.startswith(" ") for cell in cells[1:]))
        for place, value in ((index, word), (status, "resolved")):
            if place is not None:
                cells += [""] * (place + border + 1 - len(cells))
                is_a_flag = value != word and said(cells[place + border].strip()) == Said.NO
                cells[place + border] = padding + ("yes" if is_a_flag else value) + padding * border
        lines[at] = mark.join(cells) + "|" * (border and bool(cells[-1].strip()))

    return write


def _in_a_new_column(mark: str, width: int, first: int) -> Writer:
    def write(lines: list[str], at: int, word: str) -> None:
        above = [place for place in range(first) if mark in lines[place] and re.search(r"[^\W\d]", lines[place])]
        if above and "Outcome" not in lines[above[-1]]:
            _in_cells(mark, width, None)(lines, above[-1], "Outcome")
            for place in range(above[-1], len(lines)) if mark == "|" else ():
                lines[place] += "---|" * bool(re.fullmatch(r"[-:| ]*-[-:| ]*", lines[place]))
        _in_cells(mark, width, None)(lines, at, word)

    return write


def _reads_as_meant(text: str, reading: ReadOptions, before: Rows, asked: Bools, outcome: str) -> bool:
    with suppress(BrierlyError):
        after = yes_no_rows(PageInput(text).read(reading).by_kind)
        is_same = len(after) == len(before) and all(
            np.array_equal(one, other, equal_nan=True)
            for one, other in zip(_numbers(before, ~asked), _numbers(after, ~asked), strict=False)
        )
        if not is_same or after.markets.keys() != before.markets.keys():
            return False
        if outcome == "void":
            return bool((after.status[asked] == Status.VOID).all())
        named = (
            after.option.where(outcome.__eq__)[asked]
            if after.option and not after.option.blank[asked].any()
            else outcome == "yes"
        )
        return bool((after.outcome[asked] == named).all())
    return False


def _numbers(rows: Rows, others: Bools) -> list[Any]:
    return [rows.line, rows.probability, rows.outcome[others], rows.status[others], *rows.markets.values()]
