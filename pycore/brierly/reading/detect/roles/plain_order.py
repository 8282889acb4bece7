"""Read a table without a header in the usual order: any labels, the probability, the outcome, any markets."""

from collections.abc import Sequence

from brierly.reading.detect.roles.assignment import Assignment
from brierly.reading.detect.roles.profile import Profile
from brierly.reading.detect.roles.rules import Candidate

_MIN_SHARE_OF_NUMBERS = 0.5
_MIN_SHARE_OF_OUTCOMES = 0.5
_MIN_SHARE_OF_PROBABILITIES_IN_A_RIVAL = 0.9


def assign_in_plain_order(assignment: Assignment) -> None:
    """Give the probability and the outcome to the first two neighbours that read so.

    Both stay open if an earlier column holds probabilities too.
    """
    index = _first_plain_pair([column.content for column in assignment.columns])
    if index is None:
        return
    if not any(rival.index < index for rival in assignment.free(_is_a_rival)):
        assignment.assign("probability", [assignment.columns[index]])
        assignment.assign("outcome", [assignment.columns[index + 1]])


def _is_a_rival(column: Candidate) -> bool:
    content = column.content
    return content.probabilities >= _MIN_SHARE_OF_PROBABILITIES_IN_A_RIVAL and not content.is_whole_numbers


def _first_plain_pair(contents: Sequence[Profile]) -> int | None:
    """Return the index of the first column that reads as probabilities while the next reads as outcomes."""
    best_share_of_outcomes = max((content.outcomes for content in contents), default=0)
    for index in range(len(contents) - 1):
        first, second = contents[index], contents[index + 1]
        if first.numbers < _MIN_SHARE_OF_NUMBERS:
            continue
        outcome_comes_first = first.outcomes == 1 and second.outcomes < 1 and second.probabilities == 1
        first_numbers_the_rows = first.is_row_numbers and second.outcomes < 1 and len(contents) > 2
        if outcome_comes_first or first_numbers_the_rows:
            continue
        # In "Elm, 70%, Oak" the outcome is a winner's name, like the pick before the probability.
        follows_a_pick = index > 0 and second.is_text and bool(second.words & contents[index - 1].words)
        if follows_a_pick or _reads_as_outcomes(second, best_share_of_outcomes):
            return index
    return None


def _reads_as_outcomes(content: Profile, best_share_of_outcomes: float) -> bool:
    if best_share_of_outcomes:
        return content.outcomes >= min(best_share_of_outcomes, _MIN_SHARE_OF_OUTCOMES)
    # No column has a yes or a no, so the outcomes may be the user's own words, all open, or all ties.
    return content.numbers < _MIN_SHARE_OF_NUMBERS or content.words <= {"0.5"}
