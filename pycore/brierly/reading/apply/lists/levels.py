"""Lists that state each probability once, as a heading over the predictions that share it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from brierly.notation.outcome_words import family, is_yes_or_no
from brierly.reading.apply.lists.pattern import Pattern, find_pattern
from brierly.reading.apply.lists.rows import Row, read_row
from brierly.reading.apply.lists.tokens import COMMENT, Line, tokens_of, undressed, words_in
from brierly.reading.apply.lists.wording import is_amount, stands_alone
from brierly.reading.thresholds import HALF, LAYOUT_ROWS, LONGEST_MIXED_LIST

_BESIDE_A_LEVEL = words_in(
    "confident confidence sure certain likely chance probability level prediction predictions things events "
    "i i'm i’m am my of about at with that will happen"
)
# A quick look, so that other texts pay next to nothing.
_MAY_BE_A_LEVEL = re.compile(rb"^[^\d\n,;|]{0,40}\d[\d.,-]{0,6} ?(?:%|percent)[^\d\n,;|]{0,40}$", re.M)
_RANK = re.compile(r"\s*(#*)")
_LOWEST_RANK = 7
# Keeps a label such as "No Brexit deal" apart from the probability, which its first word would pass for the outcome of.
_JOINT = "that "


@dataclass(frozen=True)
class Levels:
    """`percents` holds the probability of each line that has none of its own. Lines count from 1."""

    headings: list[int]
    percents: Mapping[int, str]
    pattern: Pattern

    def read_row(self, number: int, line: Line) -> Row | None:
        if number not in self.percents:
            row = read_row(number, line, replace(self.pattern, starts_with_number=False))
            return row if row and (row.flaw or is_yes_or_no(row.outcome) or _has_its_own(line)) else None
        percent = self.percents[number]
        if (row := read_row(number, _written_out(percent, line), self.pattern)) is None:
            return None
        label = row.label.removeprefix(f"{percent} ").removeprefix(_JOINT) if row.outcome else line.text
        oddity = "second-probability" if row.outcome and row.probability != percent else ""
        return replace(row, line=line, label=label, probability=percent, oddity=oddity)


def find_levels(text: bytes) -> Levels | None:
    if len(text) > LONGEST_MIXED_LIST or not _MAY_BE_A_LEVEL.search(text):
        return None
    texts = {at: typed for at, typed in enumerate(text.decode(errors="replace").split("\n"), 1) if typed.strip()}
    headings = {at: percent for at, typed in texts.items() if (percent := _level(typed))}
    if not headings:
        return None
    lines = {at: undressed(typed) for at, typed in texts.items() if re.search(r"[^\W_]", typed) and at not in headings}
    items = _items(texts, headings, lines)
    labels = sum(_is_only_a_label(lines[at]) for at in items)
    if labels <= HALF * len(items) or not _are_headings(texts, headings, lines, items):
        return None
    percents = {at: headings[head] for at, head in items.items() if not _has_its_own(lines[at])}
    pattern = find_pattern([_written_out(percent, lines[at]) for at, percent in list(percents.items())[:LAYOUT_ROWS]])
    return Levels(list(headings), percents, replace(pattern, has_pairs=False))


def _level(typed: str) -> str | None:
    tokens = tokens_of(undressed(typed.strip().lstrip("#")).text)
    rest = [token for token in tokens if token.word not in _BESIDE_A_LEVEL]
    return rest[0].text if len(rest) == 1 and rest[0].is_number and rest[0].word.endswith(("%", "percent")) else None


def _rank(typed: str) -> int:
    marks = _RANK.match(typed)
    return len(marks[1]) if marks and COMMENT.match(typed) else _LOWEST_RANK


def _items(texts: Mapping[int, str], headings: Mapping[int, str], lines: Mapping[int, Line]) -> dict[int, int]:
    """The heading of each prediction. Where they have bullets, prose and deeper bullets are none."""
    under, head = {}, 0
    for at, typed in texts.items():
        if at in headings:
            head = at
        elif COMMENT.match(typed):
            head = head if head and _rank(typed) > _rank(texts[head]) else 0
        elif head and at in lines and not lines[at].text.endswith(":"):
            under[at] = head
    indents = {at: len(texts[at]) - len(texts[at].lstrip()) for at in under if lines[at].has_bullet}
    if len(indents) < HALF * len(under):
        return under
    outermost = min(indents.values(), default=0)
    return {at: under[at] for at, indent in indents.items() if indent <= outermost + 1}


def _is_only_a_label(line: Line) -> bool:
    """With words, and no number that could be a probability."""
    tokens = tokens_of(line.text)
    numbers = [at for at, token in enumerate(tokens) if token.is_number and not is_amount(tokens, at)]
    ends_a_label = any(
        len(tokens[at].text) < 4 and all(one.is_outcome for one in tokens[at + 1 :][:1]) for at in numbers
    )
    has_words = any(not token.is_number and not token.is_outcome for token in tokens)
    return has_words and not (ends_a_label or any(tokens[at].is_explicit for at in numbers) or _has_its_own(line))


def _has_its_own(line: Line) -> bool:
    tokens = tokens_of(line.text)
    return any(token.is_explicit and stands_alone(tokens, at) for at, token in enumerate(tokens))


def _are_headings(
    texts: Mapping[int, str], headings: Mapping[int, str], lines: Mapping[int, Line], items: Mapping[int, int]
) -> bool:
    """A percent on a line of its own may also belong to the question above it."""
    if all(COMMENT.match(texts[at]) or undressed(texts[at]).text.endswith(":") for at in headings):
        return True
    first = min(headings)
    above = [line for at, line in lines.items() if at < first]
    has_only_bullets = all(line.has_bullet == (at > first) for at, line in lines.items())
    return len(headings) > 1 and set(items.values()) == set(headings) and (not above or has_only_bullets)


def _written_out(percent: str, line: Line) -> Line:
    first, *rest = tokens_of(line.text)
    is_set_off = bool(rest) and rest[0].is_set_off and " " in rest[0].gap
    leads = first.is_outcome and not first.is_number and (is_set_off or family(first.text) == "mark")
    return replace(line, text=f"{percent} {'' if leads else _JOINT}{line.text}")
