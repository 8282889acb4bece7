"""Which separator a text mostly uses, judged by which one makes its first lines readable."""

import re

from brierly.base import limits
from brierly.model.options import Separator
from brierly.notation.outcome_words import is_yes_or_no
from brierly.notation.spellings import is_number
from brierly.reading.apply.lists.typed_line import DELIMITERS, LONGEST, has_spaced_decimal_comma, read_line
from brierly.reading.formats.markup import without_borders
from brierly.reading.formats.quoting import QUOTED_CELL, delimited
from brierly.reading.thresholds import LAYOUT_ROWS
from brierly.reading.vocabulary.header_words import roles_named

MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
_DECLARED = re.compile(rb'"?sep=([,;|\t])"?[,;\t]*(?=\n|$)', re.I)
_MULTILINE_CELL = re.compile(rf"(?:^|(?<=[,;\t])){QUOTED_CELL}(?=[,;\t]|$)", re.M)


def settle_separator(text: bytes, asked: Separator | None) -> tuple[bytes, str]:
    """The separator, and the text made ready for splitting at it."""
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
    lines = first_lines(text)
    # The sample is cut short, so a first line of millions of cells is counted here, before it is split.
    first_end = text.find(b"\n") % (len(text) + 1)
    separator = MARKS[asked] if asked else declared[1].decode() if declared else choose_separator(lines)
    if separator != " " and b'"' not in text[:first_end]:
        limits.check_width(text.count(separator.encode(), 0, first_end) + 1, 1)
    if separator == "|":
        return without_borders(text, lines), separator
    if separator == " " and is_aligned(lines):
        return re.sub(rb"(?<=\S) {2,}", b"\t", text), "\t"
    return text, separator


def separator_name(separator: str) -> str:
    return next(name for name, mark in MARKS.items() if mark == separator)


def first_lines(text: bytes, most: int = LAYOUT_ROWS) -> list[str]:
    head = text.lstrip(b"\n")[:65_536].decode(errors="ignore")
    head = _MULTILINE_CELL.sub(lambda cell: cell[0].replace("\n", " "), head)
    return [line[:LONGEST] for line in head.split("\n", 10 * most)[: 10 * most] if line.strip(" \t,;|")][:most]


def choose_separator(lines: list[str]) -> str:
    """The one under which the most cells read as values or name roles. Ties go to the rarer character."""
    present = [mark for mark in DELIMITERS if any(mark in line for line in lines)]
    if headed := [mark for mark in present if _heads_half_a_record(lines, mark)]:
        return headed[0]
    scores = {mark: sum(_score(line, mark) for line in lines) for mark in present}
    rows = [line for line in lines if not line.startswith("#")]
    if max(scores.values(), default=0) < 2 * len(rows):
        scores[" "] = sum(map(_score_spaced, rows))
    return max(scores, key=lambda mark: scores[mark], default=" ")


def _heads_half_a_record(lines: list[str], mark: str) -> bool:
    """Under `question,outcome`, "Item 5,1" is a question and its answer, and no forecast of 5%."""
    names = delimited(lines[0], mark)
    if (
        len(names) < 2
        or len(lines) < 2
        or any(map(is_value, names))
        or {"probability", "outcome"} <= roles_named(names)
    ):
        return False
    rows = (delimited(line, mark) for line in lines[1:])
    return all(len(cells) == len(names) and any(map(is_value, cells)) for cells in rows)


def is_aligned(lines: list[str]) -> bool:
    """Whether columns are lined up by runs of spaces, so that a single space is part of a cell."""
    widths = {len(re.split(" {2,}", line.strip())) for line in lines if not line.startswith("#")}
    cells_hold_spaces = any(re.search(r"[^\W\d] [^\W\d]", line) for line in lines)
    return len(widths) == 1 and widths.pop() > 2 and cells_hold_spaces


def is_value(cell: str) -> bool:
    return is_number(cell) or is_yes_or_no(cell)


def _score(line: str, mark: str) -> float:
    if mark not in line or (mark == "," and has_spaced_decimal_comma(line)):
        return 0
    cells = delimited(line, mark)
    if not any(map(is_number, cells)) and len(roles_named(cells)) >= 2:
        return 3
    return 0 if line.startswith("#") else 0.1 + min(2, sum(map(is_value, cells)))


def _score_spaced(line: str) -> float:
    typed = read_line(line)
    if typed.separator == " " and typed.fits:
        return 2.1
    if any(mark in line for mark in DELIMITERS):
        return 0
    return 0.1 + min(2, sum(map(is_value, line.split()))) if " " in line else 0
