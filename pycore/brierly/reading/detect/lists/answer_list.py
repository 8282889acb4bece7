"""Whether a typed list holds only questions and what happened."""

import re

from brierly.notation.dates import parse_date
from brierly.notation.outcome_words import is_yes_or_no
from brierly.reading.apply.lists.answer_list import question_and_outcome
from brierly.reading.apply.lists.lines import COMMENT
from brierly.reading.apply.lists.tokens import tokens_of
from brierly.reading.detect.layout.samples import MAX_TYPED_BYTES, all_lines, sample_of
from brierly.reading.recipe.layout import Layout
from brierly.reading.vocabulary.cells import is_outcome

_MIN_SHARE_OF_ANSWERED_LINES = 0.75
# Numbers that end in 0 or 5 this often are percents, and do not count the questions.
_MIN_SHARE_OF_ROUND_PERCENTS = 0.75
_NUMBERED = re.compile(r"(\D+)(\d+)")


def answer_list_layout(text: bytes) -> Layout | None:
    """Return the list's layout if its lines are a question and an outcome, in either order, with no probability."""
    if len(text) > MAX_TYPED_BYTES:
        return None
    sample = sample_of([line for line in all_lines(text) if not COMMENT.match(line)])
    for starts_with_outcome in (False, True):
        pairs = [question_and_outcome(line, starts_with_outcome) for line in sample]
        questions = [question for question, outcome in pairs if question and is_outcome(outcome)]
        # One line may be a title or a header.
        are_answers = len(questions) >= _MIN_SHARE_OF_ANSWERED_LINES * (len(pairs) - 1)
        if are_answers and any(is_yes_or_no(outcome) for _, outcome in pairs) and not _hold_probabilities(questions):
            return Layout(format="answer list", starts_with_outcome=starts_with_outcome)
    return None


def _hold_probabilities(questions: list[str]) -> bool:
    """Return whether most questions hold a number, other than a date or a count as in "Match 1" and "Match 2"."""
    numbered = [match.groups() for question in questions if (match := _NUMBERED.fullmatch(question))]
    stems, numbers = {stem for stem, _ in numbered}, {number for _, number in numbered}
    round_ones = sum(number.endswith(("0", "5")) for _, number in numbered)
    if len(stems) == 1 and len(numbers) == len(questions) and round_ones < _MIN_SHARE_OF_ROUND_PERCENTS * len(numbers):
        return False
    with_numbers = [question for question in questions if any(token.is_number for token in tokens_of(question))]
    return 2 * sum(parse_date(question) is None for question in with_numbers) >= len(questions)
