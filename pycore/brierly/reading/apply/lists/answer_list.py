"""A typed list of answers: on each line a question and what happened, with no probability."""

import re

import numpy as np

from brierly.model.column import Column
from brierly.notation.dates import parse_date
from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.reading.apply.layout.separator import first_lines
from brierly.reading.apply.lists.tokens import COMMENT, tokens_of, undressed
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import CLEARLY_MOST, HALF, LONGEST_MIXED_LIST

_BETWEEN = " \t,;:|=>→–—-"
_LAST = re.compile(r"(.*)(?:[,;:\t|=→–—]|->| - )([^,;:\t|]*)|(.*) (\S+)")
_NUMBERED = re.compile(r"(\D+)(\d+)")
_FIRST = re.compile(r"([^,;:\t| ]+)[,;:\t| ](.*)")


def as_answer_list(text: bytes) -> Table | None:
    if len(text) > LONGEST_MIXED_LIST:
        return None
    sample = [undressed(line).text for line in first_lines(text) if not COMMENT.match(line)]
    for is_first in (False, True):
        pairs = [_split(line, is_first) for line in sample]
        labels = [label for label, outcome in pairs if label and said(outcome) != Said.UNREADABLE]
        is_decided = any(is_yes_or_no(outcome) for _, outcome in pairs)
        if is_decided and len(labels) >= CLEARLY_MOST * (len(pairs) - 1) and not _hold_probabilities(labels):
            return _table(text.decode(errors="replace").split("\n"), is_first)
    return None


def _split(line: str, is_first: bool) -> tuple[str, str]:
    """The question and its outcome."""
    if not (match := (_FIRST if is_first else _LAST).fullmatch(line)):
        return line, ""
    one, other = (part.strip(_BETWEEN) for part in match.groups() if part is not None)
    label, outcome = (other, one) if is_first else (one, other)
    return label.strip('"'), outcome


def _hold_probabilities(labels: list[str]) -> bool:
    """In "Match 1", "Match 2" and so on, the numbers only tell the questions apart."""
    numbered = [match for label in labels if (match := _NUMBERED.fullmatch(label))]
    is_series = len({match[1] for match in numbered}) == 1 and len({match[2] for match in numbered}) == len(labels)
    if is_series and sum(match[2].endswith(("0", "5")) for match in numbered) < CLEARLY_MOST * len(labels):
        return False
    with_numbers = [label for label in labels if any(token.is_number for token in tokens_of(label))]
    return sum(parse_date(label) is None for label in with_numbers) >= HALF * len(labels)


def _table(texts: list[str], is_first: bool) -> Table:
    rows = [
        (number, *_split(undressed(text).text, is_first))
        for number, text in enumerate(texts, 1)
        if text.strip() and not COMMENT.match(text)
    ]
    # Above the first answer stands a title or a header.
    start = next((at for at, (_, _, outcome) in enumerate(rows) if outcome and said(outcome) != Said.UNREADABLE), 0)
    lines, labels, outcomes = zip(*rows[start:], strict=True)
    columns = [Column.from_texts(labels), Column.from_texts(outcomes)]
    return Table.of_columns(["Question", "Outcome"], columns, np.array(lines), "list of answers")
