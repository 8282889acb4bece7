"""A typed list of ranges, such as `Height of the tower: 90% between 200 and 400, actual 330`, as a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from brierly.base.phrases import on_lines, quoted
from brierly.base.remarks import Remarks
from brierly.model.column import Column
from brierly.notation.amounts import MULTIPLIERS, parse_amount
from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import plain_characters
from brierly.reading.apply.lists.lines import COMMENT, MAX_LINE_LENGTH, Line, Span, bare_line
from brierly.reading.formats.table import Broken, Table
from brierly.reading.source import TYPED_LIST

# The name of each column of the table, by its role.
COLUMNS = {
    "question": "Question",
    "low": "Low end",
    "high": "High end",
    "level": "Level",
    "median": "Best guess",
    "outcome": "Outcome",
}
_NO_RANGE = "holds no range. A lone best guess is not a probability forecast: write it like “90% between 200 and 400”."
_OUTCOME_WORDS = (
    r"actual(?:ly)?|answer|truth|real|result|outcome|observed|turned out|resolved|was"
    # With no number behind them, these two are a yes.
    r"|(?:true|correct)(?=(?: value| answer)?\W{1,4}\d)"
)
_GUESS_WORDS = r"best guess|best estimate|point estimate|most likely|guess|estimate|median|mid"
_LEVEL_WORDS = r"sure|confident|confidence|certain|chance|likely|credible|prediction|ci|pi|interval|range"
_OTHER_WORDS = r"to|and|at|with|it|the|i|void|open|tbd|yes|no|true|false|correct|right|wrong|won|lost|high|max|upper"
_NO_UNIT = rf"(?:{_OUTCOME_WORDS}|{_GUESS_WORDS}|{_LEVEL_WORDS}|{_OTHER_WORDS})"
_UNIT = rf"(?: ?%| ?[$€£](?!\d)|(?: ?(?!{_NO_UNIT}\b)°?[^\W\d_][^\W\d_]*(?:/[^\W\d_]+|²|³)?\b){{0,2}})"
_GAP = r"(?:[\s,;:|()\[\]=>→.@!]|[-—](?!\$?\d))*"
_PERCENT = r"(?P<level>\d{1,3}(?:[.,]\d+)? ?%)"
_LEVEL_AT_THE_END = re.compile(
    rf"(?i)(?<![\d.]){_PERCENT}(?:(?: (?:{_LEVEL_WORDS})s?\b)+(?:\D{{0,60}})|[\s:,;|)\](\[=—-]*)$"
)
_LEVEL_AT_THE_START = re.compile(rf"(?i)(?:I(?:['’]m| am) )?[(\[]?{_PERCENT}(?: (?:{_LEVEL_WORDS})\b)*(?: that)?{_GAP}")
_LEVEL_IN_A_HEADING = re.compile(rf"(?i){_PERCENT}(?: (?:{_LEVEL_WORDS})|\W*$)")
_AROUND_A_LABEL = " \t,;:|([=-—"


@dataclass(frozen=True)
class RangeLine:
    """One line with a range: the text of each value by its role, and where it stands in the line as it was typed."""

    cells: dict[str, str]
    spans: dict[str, Span] = field(default_factory=dict)
    # Whether every number after the range found a role.
    is_whole: bool = True


@dataclass(frozen=True)
class _Grammar:
    """The patterns of one list. They differ in whether a comma may stand inside a number."""

    ranges: list[re.Pattern[str]]
    level: re.Pattern[str]
    median: re.Pattern[str]
    named_outcome: re.Pattern[str]
    bare_amount: re.Pattern[str]
    guess_before_brackets: re.Pattern[str]
    outcome_at_the_start: re.Pattern[str]


@cache
def _grammar(commas_separate: bool) -> _Grammar:
    marks = "." if commas_separate else ".,"
    number = rf"(?:[-+]?[$€£¥₹]?-?(?:\d+(?:[{marks}'’]\d+| 000(?![\d%]))*|\.\d+)(?:e[-+]?\d+)?)"
    amount = rf"(?:\d{{4}}-\d\d-\d\d|~?{number}(?!\d|[{marks}/]\d){_UNIT})"
    low, high, start = rf"(?P<low>{amount})", rf"(?P<high>{amount})(?!-\d)", rf"(?<![\w/])(?<!\d[{marks}-])"
    shapes = [
        rf"between {low} (?:and|&|to|-) {high}",
        rf"(?:from )?{start}{low}(?: to | ?(?:[-—…]|\.\.+) ?){high}",
        rf"\b(?:low|lower|min)\b[ :=]*{low}[,; ]+(?:high|upper|max)\b[ :=]*{high}",
        rf"[\[(]{low}[,;] ?{high}[\])]",
    ]
    return _Grammar(
        [re.compile(shape, re.I) for shape in shapes],
        re.compile(rf"(?i){_GAP}(?:(?:at|with|confidence|level|I['’]m)\b{_GAP})?{_PERCENT}(?: (?:{_LEVEL_WORDS})\b)*"),
        re.compile(rf"(?i){_GAP}(?:my )?(?:{_GUESS_WORDS})\b{_GAP}(?P<median>{amount})"),
        re.compile(
            rf"(?i)[^\d]{{0,60}}?(?:\b(?:{_OUTCOME_WORDS})\b(?: (?:answer|value|was|is|to be|at|as)\b)*|→|[-=]>|=)"
            rf"(?:[\s:=]|-(?= ))*(?P<outcome>{amount}|(?:[^,;()\[\]|]*[^,;()\[\]| ])?)"
        ),
        re.compile(rf"(?i){_GAP}(?P<outcome>{amount})"),
        re.compile(rf"(?i)[:,;?=|\t] *(?P<median>{amount}) ?[(\[] *$"),
        re.compile(rf"(?i)(?:actual|answer|outcome|result)[ :=]+(?P<outcome>{amount}) ?[,;|\t]{_GAP}"),
    )


def read_range_line(typed: str, commas_separate: bool) -> RangeLine | None:
    """Return the values on a line, or None if it holds no range. A label may hold numbers and ranges of its own."""
    line = bare_line(typed[:MAX_LINE_LENGTH])
    line, grammar = replace(line, text=plain_characters(line.text)), _grammar(commas_separate)
    readings = []
    for ends in _possible_ranges(line.text, grammar):
        readings.append(_reading(line, ends, grammar))
        if readings[-1].is_whole:
            return readings[-1]
    return readings[-1] if readings else None


def _possible_ranges(text: str, grammar: _Grammar) -> Iterator[re.Match[str]]:
    """Yield the pairs of numbers that could be the range, the plainest shape first, and within a shape the last."""
    for shape in grammar.ranges:
        found, start = [], 0
        while match := shape.search(text, start):
            found.append(match)
            start = match.end("low")
        # After the word for the outcome come only the outcome and a note.
        named = grammar.named_outcome.search(text, found[0].end()) if found else None
        yield from reversed([one for one in found if named is None or one.start("low") < named.start("outcome")])


def _reading(line: Line, ends: re.Match[str], grammar: _Grammar) -> RangeLine:
    text, found = line.text, {"low": ends.span("low"), "high": ends.span("high")}
    label_start, label_end = 0, ends.start()
    if outcome := grammar.outcome_at_the_start.match(text, 0, label_end):
        found["outcome"], label_start = outcome.span("outcome"), outcome.end()
    if level := _LEVEL_AT_THE_START.match(text, label_start, label_end):
        found["level"], label_start = level.span("level"), level.end()
    elif level := _LEVEL_AT_THE_END.search(text, 0, label_end):
        found["level"], label_end = level.span("level"), level.start()
    if guess := grammar.guess_before_brackets.search(text, label_start, label_end):
        found["median"], label_end = guess.span("median"), guess.start("median")
    is_whole = _read_the_rest(text, ends, grammar, found)
    cells = {
        role: text[start:end].strip(" .") if role == "outcome" else text[start:end]
        for role, (start, end) in found.items()
    }
    cells["low"] = _with_shared_multiplier(cells["low"], cells["high"])
    cells["question"] = text[label_start:label_end].strip(_AROUND_A_LABEL)
    spans = {role: span for role, place in found.items() if (span := line.span(*place))}
    return RangeLine(cells, spans, is_whole)


def _read_the_rest(text: str, ends: re.Match[str], grammar: _Grammar, found: dict[str, Span]) -> bool:
    """Add the values after the range to `found`, and return whether no number is left over."""
    at, is_in_percent = ends.end(), "%" in ends["high"]
    while True:
        level = None if "level" in found else grammar.level.match(text, at)
        if level and is_in_percent and _is_the_outcome(level, text):
            level = None
        median = None if "median" in found else grammar.median.match(text, at)
        outcome = None
        if "outcome" not in found:
            outcome = grammar.bare_amount.match(text, at) or grammar.named_outcome.match(text, at)
        if (match := level or median or outcome) is None:
            break
        role = "level" if level else "median" if median else "outcome"
        found[role], at = match.span(role), match.end()
        if match.re is grammar.named_outcome and not re.match(rf"{_GAP}(?:\d|{_GUESS_WORDS})", text[at:]):
            return True
    rest = text[at:].lstrip(_AROUND_A_LABEL + ")].")
    is_whole = not any(map(str.isdigit, rest))
    if not is_whole or ("outcome" not in found and rest and said(rest) != Said.UNREADABLE):
        found["outcome"] = (found.get("outcome", (len(text) - len(rest), 0))[0], len(text))
    return is_whole


def _is_the_outcome(percent: re.Match[str], text: str) -> bool:
    """Beside a range of percents, one more is the outcome, unless brackets, a word or a further number say not."""
    is_marked = re.search(r"[(\[a-zA-Z]", percent[0]) is not None
    return not is_marked and not any(map(str.isdigit, text[percent.end() :]))


def _with_shared_multiplier(low: str, high: str) -> str:
    """In `2 to 3 million` the low end is millions too, and in `900 to 1.2k` it is not."""
    word = re.search(r"(?<=\d) ?([^\W\d]+)", high)
    if word is None or not low[-1].isdigit():
        return low
    is_a_multiplier = word[1] in MULTIPLIERS or word[1].lower() in MULTIPLIERS or word[1] == "m"
    shared = low + word[0]
    return shared if is_a_multiplier and parse_amount(shared).value <= parse_amount(high).value else low


def spans_by_column(typed: str, commas_separate: bool) -> dict[str, Span]:
    """Return where each value of a line stands, by the name of its column."""
    found = read_range_line(typed, commas_separate)
    return {COLUMNS[role]: span for role, span in found.spans.items() if found.cells[role]} if found else {}


def ends_in_cell(text: str) -> tuple[str, str] | None:
    """Return the two ends of a cell that holds only a range, such as `200–400` or `[200, 400]`, or None."""
    text = plain_characters(text)
    ends = next(filter(None, (shape.fullmatch(text) for shape in _grammar(False).ranges)), None)
    return (_with_shared_multiplier(ends["low"], ends["high"]), ends["high"]) if ends else None


def is_a_heading(typed: str) -> bool:
    """Return whether a line with no range is a heading or a remark, and not a forecast that went wrong."""
    text = bare_line(typed).text.strip()
    if COMMENT.match(typed) or text.endswith(":"):
        return True
    # A title may name a year or the level.
    return not any(map(str.isdigit, re.sub(r"\b20\d\d\b", "", _LEVEL_IN_A_HEADING.sub("", text, 1))))


def range_table(text: bytes, commas_separate: bool) -> Table:
    """Return a row for each line that is no heading. A heading such as `My 90% ranges:` gives its level to the rest."""
    rows: list[dict[str, str]] = []
    numbers, headings, flaws, level = [], [], {}, ""
    for number, typed in enumerate(text.decode(errors="replace").split("\n"), 1):
        line = (
            None
            if COMMENT.match(typed) or typed.rstrip().endswith("ranges:")
            else read_range_line(typed, commas_separate)
        )
        if line is None and is_a_heading(typed):
            level = stated["level"] if (stated := _LEVEL_IN_A_HEADING.search(typed)) else level
            headings += [number] if any(map(str.isalnum, typed)) and not COMMENT.match(typed) else []
            continue
        if line is None:
            flaws[len(rows)] = f"{quoted(typed.strip())} {_NO_RANGE}"
        rows.append({"level": level, **line.cells} if line else {})
        numbers.append(number)
    columns = [Column.from_texts(row.get(role, "") for row in rows) for role in COLUMNS]
    remarks = Remarks()
    if headings:
        remarks.notice("heading-rows", f"A heading or a note with no forecast was passed over: {on_lines(headings)}.")
    return replace(
        Table.of_columns(list(COLUMNS.values()), columns, np.array(numbers, np.int32), TYPED_LIST),
        has_header=False,
        roles={role: [index] for index, role in enumerate(COLUMNS)},
        broken=Broken(np.array(list(flaws), np.intp), flaws.__getitem__),
        notices=remarks.notices,
    )
