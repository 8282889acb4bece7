"""Lines that look like a question, a field or a forecast, but stand where they would not count."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

_LEAD = r"[ \t>]*+(?:[-*+•]|\d{1,9}[.)])?[ \t]*+"
_HEADING = re.compile(r"[ \t>]*+#++ ?+(.*)")
_TRUE_HEADING = re.compile(r" {0,3}#+[ \t]")
_NAME = "id|resolves|resolved?[_ -](?:by|on)|status|outcome|base[_ -]rate|tags"
_FIELD = re.compile(rf"{_LEAD}[*`]{{0,2}}({_NAME})[*`]{{0,2}} ?[:=][* ]*(.*)", re.I)
_FORECAST = re.compile(
    rf"{_LEAD}\d{{4}}-\d\d?-\d\d?(?:[ T][\d:.]++Z?)? ?(?:[·|•,;]|[-–—] )[^·|•]{{1,80}}?(?:[·|•,;:]|[-–—] ) ?"
    r"(?:\d*\.?\d+ ?%?|\d+ in \d+) *(?:[·|•,;]|[-–—] |$)"
)
# What a field must hold for its line to be one, and not a remark such as "Status: waiting for the vote".
_VALUES = {
    "id": r"\S+",
    "status": "open|resolved|void",
    "outcome": "yes|no",
    "resolve_by": r"\d{4}-.*",
    "resolved_on": r"\d{4}-.*",
    "base_rate": r"[~≈]?[\d.].*",
}
RULE_FIELDS = ("resolves", "resolve_by")
_DEFINING_FIELDS = frozenset({"id", *RULE_FIELDS})
_LEVEL_OF_A_PART = 2
_MIN_WORDS_OF_A_QUESTION = 3
_IN_A_LIST = re.compile(r"[ \t]|[-*+•] |\d{1,9}[.)] ")
_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7}|\|{7})(?: |$)|={7} *$")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,}) *")


@dataclass(frozen=True)
class Slip:
    """`name` is that of a field. Notes are free text, so a slip there may well be meant."""

    kind: Literal["question", "conflict", "sub-heading", "heading", "field", "forecast"]
    line: int
    name: str = ""
    is_in_notes: bool = False


@dataclass
class _Title:
    """A line that may have been meant to start a question."""

    line: int
    asks: bool
    # The number of its hashes, or 0 if it is no heading.
    level: int
    is_marked: bool
    # Whether it is a heading or in bold.
    is_set_apart: bool = True


def misheaded_questions(lines: Sequence[str], starts: Collection[int]) -> Iterator[int]:
    """Yield the lines that should have begun a question with `# `. `starts` are those that do.

    A question has one list of fields and one heading for its forecasts, so a second of either belongs to another.
    """
    question, field_lists = _Outline(), _field_lists(lines)
    for number, line in enumerate(lines, 1):
        found = 0
        if number in starts:
            question = _Outline()
        elif not line.strip():
            continue
        elif part := _part_headed(line):
            found = question.part_begins(part, _level(line), number)
        elif number in field_lists:
            found = question.fields_begin(field_lists[number], number)
        elif _FORECAST.match(line):
            found = question.forecast_follows()
        elif not _field_named(line):
            question.text_follows(line, number)
        if found:
            yield found
            question = _Outline(set(field_lists.get(number, ())))
            if part := _part_headed(line):
                question.part_begins(part, _level(line), number)


@dataclass
class _Outline:
    """This is what one question has had so far. Told of a line, it returns that of a missed question, or 0."""

    fields: set[str] = field(default_factory=set)
    has_forecasts: bool = False
    part: str = "head"
    title: _Title | None = None

    def part_begins(self, part: str, level: int, line: int) -> int:
        if self.part == "notes" and level > _LEVEL_OF_A_PART:
            return 0
        title, is_under_notes, self.part = self.title, self.part == "notes", part
        if title and not title.level and (part == "notes" or (is_under_notes and not title.is_marked)):
            title = self.title = None
        if part == "notes":
            return 0
        is_second, self.has_forecasts, self.title = self.has_forecasts, True, None
        if is_second:
            return title.line if title else line
        return title.line if title and title.asks and title.level else 0

    def fields_begin(self, names: Sequence[str], line: int) -> int:
        title, is_again = self.title, not self.fields.isdisjoint(names)
        defines_a_question = not _DEFINING_FIELDS.isdisjoint(names)
        if self.part == "notes" and not (title and title.is_marked):
            # Notes may quote a field or two.
            is_another = set(RULE_FIELDS) <= set(names)
        elif len(names) > 1:
            is_another = is_again or (defines_a_question and self.part != "head")
        else:
            # One field alone may be a remark, unless it stands right under a title.
            has_a_title = bool(title and title.is_marked and (title.level or self.part != "notes" or title.asks))
            is_another = names[0] in RULE_FIELDS and has_a_title and (is_again or self.part != "head")
        self.fields.update(names)
        if is_another:
            return title.line if title else line
        self.title = title if title and title.level else None
        return 0

    def forecast_follows(self) -> int:
        title, self.title = self.title, None
        return title.line if title and title.asks and title.is_set_apart and self.part != "notes" else 0

    def text_follows(self, line: str, number: int) -> None:
        self.title = _as_a_title(line, number, self.title)
        # A tag such as #urgent, or a quoted heading, ends no part.
        if _TRUE_HEADING.match(line) and (_level(line) <= _LEVEL_OF_A_PART or self.part == "head"):
            self.part = "other"


def _field_lists(lines: Sequence[str]) -> dict[int, list[str]]:
    """Return the names in each list of fields, by the line of its first. A list that starts over is a new one."""
    lists: dict[int, list[str]] = {}
    names: list[str] | None = None
    follows_a_blank = False
    for number, line in enumerate(lines, 1):
        if name := _field_named(line):
            if names is None or (follows_a_blank and name in _DEFINING_FIELDS and name in names):
                names = lists[number] = []
            names.append(name)
        elif line.strip() and (
            _level(line) or _FORECAST.match(line) or (follows_a_blank and not _IN_A_LIST.match(line))
        ):
            names = None
        follows_a_blank = not line.strip()
    return lists


def _as_a_title(line: str, number: int, earlier: _Title | None) -> _Title | None:
    """Return the likeliest title so far. Prose or a deeper heading under one is its description."""
    text = line.strip(" \t*_#")
    level = _level(line) if text else 0
    if earlier and _UNDERLINE.fullmatch(line) and earlier.line == number - 1:
        return _Title(earlier.line, earlier.asks, _LEVEL_OF_A_PART, True)
    if earlier and earlier.is_marked and (not level or 0 < earlier.level < level):
        return earlier
    if not level and _IN_A_LIST.match(line) and not text.endswith("?"):
        return earlier
    asks = text.endswith("?")
    is_set_apart = bool(level) or line.startswith("**")
    return _Title(number, asks, level, asks or is_set_apart, is_set_apart)


def _level(line: str) -> int:
    """Return the number of hashes that a heading starts with, or 0 for any other line."""
    marks = line.lstrip(" \t>")
    return len(marks) - len(marks.lstrip("#"))


def conflicts(lines: Sequence[str]) -> Iterator[list[int]]:
    """Yield the lines of the markers that git left for each conflict. A lone row of equals signs is an underline."""
    markers: list[int] = []
    for number, line in enumerate(lines, 1):
        if _CONFLICT_MARKER.match(line) and (markers or line[0] in "<>"):
            markers.append(number)
            if line[0] == ">":
                yield markers
                markers = []
    if markers:
        yield markers


def uncounted(lines: Sequence[str], starts: Collection[int], counted: Collection[int]) -> Iterator[Slip]:
    """`counted` are the lines that were read as a field or a forecast, or have a problem already."""
    is_in_notes = False
    for number, line in enumerate(lines, 1):
        if number in starts:
            is_in_notes = False
        elif number in counted or not line:
            continue
        elif part := _part_headed(line):
            is_in_notes = part == "notes" or (is_in_notes and line.startswith("###"))
            if not _TRUE_HEADING.match(line):
                yield Slip("heading", number, part)
        elif name := _field_named(line):
            if not (is_in_notes and name not in _VALUES):
                yield Slip("field", number, name, is_in_notes)
        elif _FORECAST.match(line):
            yield Slip("forecast", number, "", is_in_notes)


def titles_among_forecasts(lines: Sequence[str], forecasts: Sequence[int]) -> Iterator[Slip]:
    """Yield each title between two of one question's forecasts that is too long to be a mere month or round."""
    for above, below in pairwise(forecasts):
        for number, line in enumerate(lines[above : below - 1], above + 1):
            if line.startswith(("#", "**")) and len(line.strip(" #*").split()) >= _MIN_WORDS_OF_A_QUESTION:
                yield Slip("sub-heading", number)


def _part_headed(line: str) -> str:
    name = heading[1].strip(" #:").lower() if "#" in line and (heading := _HEADING.match(line)) else ""
    return {"forecasts": "forecasts", "forecast": "forecasts", "notes": "notes"}.get(name, "")


def _field_named(line: str) -> str:
    if not (match := _FIELD.match(line)):
        return ""
    name = re.sub("[ -]", "_", match[1].lower())
    name = {"resolved_by": "resolve_by", "resolve_on": "resolved_on"}.get(name, name)
    return name if re.fullmatch(_VALUES.get(name, ".+"), match[2].strip(" .*`").lower()) else ""
