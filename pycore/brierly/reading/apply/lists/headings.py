"""Lists that state each probability once, as a heading over the predictions that share it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from brierly.notation.outcome_words import family, is_yes_or_no
from brierly.reading.apply.lists.lines import COMMENT, NOT_TYPED, Line, bare_line
from brierly.reading.apply.lists.rows import Row, Value, read_row
from brierly.reading.apply.lists.tokens import tokens_of
from brierly.reading.apply.lists.wording import stands_alone
from brierly.reading.recipe.layout import ListPattern
from brierly.reading.vocabulary.list_words import IN_A_PROBABILITY_HEADING

# Where this share of the lines under the headings has bullets, the others are prose.
_MIN_SHARE_OF_BULLETS = 0.5
# The rank of a heading that is not one of Markdown's six.
_LOWEST_RANK = 7
# Keeps a label such as "No Brexit deal" apart from the probability, which its first word would pass for the outcome of.
_JOINT = "that "


@dataclass(frozen=True)
class Outline:
    """Each mapping is by the number of a line, from 1."""

    # The probability that each heading states.
    headings: dict[int, str]
    # The other lines that hold a letter or a digit.
    lines: dict[int, Line]
    # The line of each prediction's heading.
    heading_of: dict[int, int]

    def inherited(self) -> dict[int, str]:
        """Return the probability of each prediction that states none of its own."""
        under = self.heading_of.items()
        return {at: self.headings[heading] for at, heading in under if not has_its_own_probability(self.lines[at])}


def outline_of(texts: Sequence[str]) -> Outline:
    """Return the headings of probability among the lines, and the predictions under each."""
    filled = {number: typed for number, typed in enumerate(texts, 1) if typed.strip()}
    headings = {number: percent for number, typed in filled.items() if (percent := _stated_probability(typed))}
    lines = {
        number: bare_line(typed)
        for number, typed in filled.items()
        if number not in headings and re.search(r"[^\W_]", typed)
    }
    heading_of, heading = {}, 0
    for number, typed in filled.items():
        if number in headings:
            heading = number
        elif COMMENT.match(typed):
            if heading and _rank(typed) <= _rank(filled[heading]):
                heading = 0
        elif heading and number in lines and not lines[number].text.endswith(":"):
            heading_of[number] = heading

    indents = {at: len(filled[at]) - len(filled[at].lstrip()) for at in heading_of if lines[at].has_bullet}
    if len(indents) >= _MIN_SHARE_OF_BULLETS * len(heading_of):
        # Deeper bullets are notes on the prediction above them.
        outermost = min(indents.values(), default=0)
        heading_of = {at: heading_of[at] for at, indent in indents.items() if indent <= outermost + 1}
    return Outline(headings, lines, heading_of)


def read_under_heading(number: int, line: Line, percent: str | None, pattern: ListPattern) -> Row | None:
    """Return the line's row, or None for prose. `percent` is the probability that it inherits, if any."""
    if percent is None:
        row = read_row(number, line, replace(pattern, starts_with_probability=False))
        is_a_forecast = row and (row.flaw or is_yes_or_no(row.outcome.text) or has_its_own_probability(line))
        return row if is_a_forecast else None
    row = read_row(number, written_out(percent, line), pattern)
    if row is None:
        return None
    if not row.outcome.text:
        return replace(row, line=line, label=line.text, probability=Value(percent), oddity=None)
    return replace(
        row,
        line=line,
        label=row.label.removeprefix(f"{percent} ").removeprefix(_JOINT),
        probability=Value(percent),
        oddity=None if row.probability.text == percent else "second-probability",
    )


def written_out(percent: str, line: Line) -> Line:
    """Return the line with its heading's probability in front, so that it reads like a line of any other list."""
    first, *rest = tokens_of(line.text)
    is_set_off = bool(rest) and rest[0].is_set_off and " " in rest[0].gap
    starts_with_outcome = first.is_outcome and not first.is_number and (is_set_off or family(first.text) == "mark")
    prefix = f"{percent} " if starts_with_outcome else f"{percent} {_JOINT}"
    return replace(line, text=prefix + line.text, places=[*[NOT_TYPED] * len(prefix), *line.places])


def has_its_own_probability(line: Line) -> bool:
    tokens = tokens_of(line.text)
    return any(token.is_explicit and stands_alone(tokens, at) for at, token in enumerate(tokens))


def _stated_probability(typed: str) -> str | None:
    """Return the percent of a line such as "## 90%" or "Things I'm 90% sure of:"."""
    tokens = tokens_of(bare_line(typed.strip().lstrip("#")).text)
    rest = [token for token in tokens if token.word not in IN_A_PROBABILITY_HEADING]
    return rest[0].text if len(rest) == 1 and rest[0].is_number and rest[0].word.endswith(("%", "percent")) else None


def _rank(typed: str) -> int:
    text = typed.lstrip()
    return len(text) - len(text.lstrip("#")) if COMMENT.match(text) else _LOWEST_RANK
