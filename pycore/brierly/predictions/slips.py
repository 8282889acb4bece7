"""Lines that look like a question, a field or a forecast, but stand where they would not count."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

_LEAD = r"[ \t>]*+(?:[-*+•]|\d{1,9}[.)])?[ \t]*+"
_HEADING = re.compile(r"[ \t>]*+#++ ?+(.*)")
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
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,}) *")


@dataclass(frozen=True)
class Slip:
    """`name` is that of a field. Notes are free text, so a slip there may well be meant."""

    kind: Literal["question", "heading", "field", "forecast"]
    line: int
    name: str = ""
    is_in_notes: bool = False


@dataclass
class _Title:
    """A line that may have been meant to start a question."""

    line: int
    asks: bool
    is_heading: bool
    is_marked: bool


def misheaded_questions(lines: Sequence[str], starts: Collection[int]) -> Iterator[int]:
    """The lines that head a question otherwise than with `# `. `starts` are those that do it rightly."""
    title: _Title | None = None
    has_rule, second_rule, part = True, 0, "head"
    for number, line in enumerate(lines, 1):
        found = 0
        if number in starts:
            title, has_rule, second_rule, part = None, False, 0, "head"
        elif not line.strip():
            continue
        elif name := _part_headed(line):
            if name == "forecasts" and (second_rule or (title and title.asks and title.is_heading)):
                found = title.line if title else second_rule
            title, second_rule, part = None, 0, name
        elif name := _field_named(line):
            is_again = has_rule or part != "head"
            if (
                is_again
                and title
                and ((name == "resolves" and title.is_marked) or (name == "resolve_by" and title.asks))
            ):
                found = title.line
            elif name == "resolves":
                second_rule, title = number * is_again, title if is_again else None
            has_rule |= name == "resolves"
        elif _FORECAST.match(line):
            found = title.line if title and title.asks and title.is_heading and part != "notes" else 0
            title = None
        else:
            title = _as_a_title(line, number, title)
        if found:
            title, second_rule = None, 0
            yield found


def _as_a_title(line: str, number: int, earlier: _Title | None) -> _Title | None:
    """Prose under a title is its description, and does not take its place."""
    text = line.strip(" \t*_#")
    is_heading = _HEADING.match(line) is not None and bool(text)
    if earlier and _UNDERLINE.fullmatch(line) and earlier.line == number - 1:
        return _Title(earlier.line, earlier.asks, True, True)
    if earlier and earlier.is_marked and not is_heading:
        return earlier
    asks = text.endswith("?")
    return _Title(number, asks, is_heading, asks or is_heading or line.lstrip().startswith("**"))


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
            if not re.match(r" {0,3}#+[ \t]", line):
                yield Slip("heading", number, part)
        elif name := _field_named(line):
            if not (is_in_notes and name not in _VALUES):
                yield Slip("field", number, name, is_in_notes)
        elif _FORECAST.match(line):
            yield Slip("forecast", number, "", is_in_notes)


def _part_headed(line: str) -> str:
    name = heading[1].strip(" #:").lower() if "#" in line and (heading := _HEADING.match(line)) else ""
    return {"forecasts": "forecasts", "forecast": "forecasts", "notes": "notes"}.get(name, "")


def _field_named(line: str) -> str:
    if not (field := _FIELD.match(line)):
        return ""
    name = re.sub("[ -]", "_", field[1].lower())
    name = {"resolved_by": "resolve_by", "resolve_on": "resolved_on"}.get(name, name)
    return name if re.fullmatch(_VALUES.get(name, ".+"), field[2].strip(" .*`").lower()) else ""
