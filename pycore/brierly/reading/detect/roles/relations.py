"""Tell what one column is to another: its status, its other side, its score, or the id of its question."""

import numpy as np

from brierly.model.arrays import Bools, Ints, known
from brierly.model.parts import Status
from brierly.notation.outcome_words import Said, is_yes_or_no
from brierly.reading.apply.cells import read_statuses
from brierly.reading.detect.roles import evidence
from brierly.reading.detect.roles.evidence import meanings_in, outcomes_in, probabilities_in
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.vocabulary.header_words import FIRM, LOOSE, name_parts, sides_between
from brierly.reading.vocabulary.status_words import is_flag, is_status_word, status_named_by

_MAX_DISTINCT_STATUSES = 20
_MIN_SHARE_OF_STATUS_WORDS_IF_HEADED = 0.5
_MIN_SHARE_OF_STATUS_WORDS_IF_UNHEADED = 0.9
_MIN_SHARE_OF_TEAMS_SEEN_ELSEWHERE = 0.5
# The rows of each id must share an outcome. This is how likely that may be by luck; a ticker needs no such evidence.
_MAX_CHANCE_FOR_AN_ID = 0.2
_MAX_CHANCE_FOR_A_TICKER = 1 + 1e-9
_WORDS_FOR_YES = {"yes", "true", "1", "positive", "pos", "win"}


def is_status(table: Table, column: Candidate, others: list[Candidate], is_outcome_known: bool = False) -> bool:
    """Return whether the column says which questions have resolved, while one of the `others` says how."""
    cells = table.sample.column(column.index)
    if not table.has_header or cells.size > _MAX_DISTINCT_STATUSES or cells.blank.all():
        return False
    if column.firmness("outcome") == FIRM:
        return False
    possible = [other for other in others if other is not column and not other.suggests("probability", "market")]
    has_sure_outcome = any(is_outcome_known or _is_headed_as_outcome(other) for other in possible)
    yes_no_columns = [other for other in possible if other.content.is_only_outcomes and not other.suggests("pick")]

    is_filled = ~cells.blank
    is_headed = status_named_by(column.name) is not None
    needed_share = _MIN_SHARE_OF_STATUS_WORDS_IF_HEADED if is_headed else _MIN_SHARE_OF_STATUS_WORDS_IF_UNHEADED
    if cells.where(is_status_word)[is_filled].mean() >= needed_share and not cells.where(is_yes_or_no).any():
        return has_sure_outcome or bool(yes_no_columns) or any(other.suggests("outcome") for other in possible)
    if not cells.where(is_flag)[is_filled].all():
        return False
    if is_headed and has_sure_outcome:
        return True
    is_open = read_statuses(cells, column.name) != Status.SCORED
    return any(_is_open_on_these_rows(meanings_in(table, other.index), is_open, is_headed) for other in yes_no_columns)


def _is_headed_as_outcome(column: Candidate) -> bool:
    return column.firmness("outcome") == FIRM and not column.content.is_dates


def _is_open_on_these_rows(outcomes: Ints, is_open: Bools, may_hold_a_default: bool) -> bool:
    """Return whether the outcomes are unresolved on just these rows, or hold one default there and vary elsewhere."""
    if is_open.any() and np.array_equal(is_open, outcomes == Said.UNRESOLVED):
        return True
    if not may_hold_a_default:
        return False
    while_open, once_resolved = set(outcomes[is_open].tolist()), set(outcomes[~is_open].tolist())
    return len(while_open) <= 1 and len(once_resolved) > 1


def are_complements(table: Table, one: Candidate, other: Candidate) -> bool:
    """Return whether two columns add up to 1, as the two sides of one forecast do."""
    return evidence.add_up_to_one(probabilities_in(table, one.index), probabilities_in(table, other.index))


def follows_from(table: Table, column: Candidate, probability: Candidate, outcome: Candidate | None) -> bool:
    """Return whether the column is the probability's other side, or its squared error."""
    values, probabilities = probabilities_in(table, column.index), probabilities_in(table, probability.index)
    if outcome is not None and evidence.is_squared_error(values, probabilities, outcomes_in(table, outcome.index)):
        return True
    return evidence.add_up_to_one(values, probabilities)


def side_of_yes(pair: list[Candidate], outcome: Candidate, yes: str | None) -> tuple[Candidate | None, str | None]:
    """Return which of two complementary columns is the probability of yes, if any, and the outcome that means yes.

    Where the outcomes are the user's own words, the one that a header names comes to mean yes. Otherwise `yes` comes
    back as it was given.
    """
    first_words, second_words = (set(name_parts(column.name)) for column in pair)
    own_words = {pair[0]: first_words - second_words, pair[1]: second_words - first_words}

    def only_column_with(words: set[str]) -> Candidate | None:
        found = [column for column in pair if own_words[column] & words]
        return found[0] if len(found) == 1 else None

    if yes or outcome.content.is_text:
        for value in [yes] if yes else sorted(outcome.content.counts):
            if side := only_column_with(set(name_parts(value))):
                return side, value
        return None, yes
    for words in (set(name_parts(outcome.name)), _WORDS_FOR_YES):
        side = only_column_with(words)
        # Beside a 2, a 1 is the first of two teams and not a yes.
        are_numbered_sides = "2" in first_words ^ second_words and "2" not in words
        if side is not None and sides_between(side.name, outcome.name) >= 0 and not are_numbered_sides:
            return side, yes
    return None, yes


def scores_among(table: Table, columns: list[Candidate], outcome: Candidate) -> list[Candidate]:
    """Return the columns that follow from another one and the outcome, as a score does.

    Where either of two could be the score, it is the later one. If all could be, none is.
    """
    outcomes = outcomes_in(table, outcome.index)
    values = {column: probabilities_in(table, column.index) for column in columns}
    scores = []
    for column in columns:
        others = [other for other in columns if other is not column]
        if any(evidence.is_squared_error(values[column], values[other], outcomes) for other in others):
            scores.append(column)
    for position, column in enumerate(columns):
        if column in scores:
            continue
        earlier = [other for other in columns[:position] if other not in scores]
        if any(evidence.is_a_score_of(values[column], values[other], outcomes) for other in earlier):
            scores.append(column)
    return scores if len(scores) < len(columns) else []


def follows_the_probability(table: Table, picks: Candidate, probability: Candidate) -> bool:
    """Return whether no pick of no has a higher probability than a pick of yes, as with a classifier's labels."""
    probabilities, picked = known(probabilities_in(table, probability.index), outcomes_in(table, picks.index))
    highest_for_no = probabilities[picked == 0].max(initial=0)
    lowest_for_yes = probabilities[picked == 1].min(initial=1)
    return len(probabilities) > 0 and bool(highest_for_no <= lowest_for_yes)


def names_teams(column: Candidate, columns: list[Candidate]) -> bool:
    """Return whether a column loosely headed as forecasters holds teams, whose names stand in another column too."""
    if column.firmness("forecaster") != LOOSE or not column.content.is_text:
        return False
    words = column.content.words
    needed = _MIN_SHARE_OF_TEAMS_SEEN_ELSEWHERE * len(words)
    return any(len(words & other.content.words) >= needed for other in columns if other is not column)


def is_repeating_id(table: Table, column: Candidate, outcome: Candidate) -> bool:
    """Return whether the column is headed as an id, and its values repeat with one outcome each."""
    is_a_ticker = column.has_word("ticker", "slug") or (
        column.has_word("id") and column.has_word("market", "condition")
    )
    is_an_id = is_a_ticker or column.has_word("id", "symbol", "key", "uuid")
    if not is_an_id or column.suggests("forecaster", "group"):
        return False
    cells = table.sample.column(column.index)
    events = np.where(cells.blank, -1, evidence.events_in(table, outcome.index))
    chance = evidence.chance_of_one_outcome_each(cells.codes, events)
    return chance <= (_MAX_CHANCE_FOR_A_TICKER if is_a_ticker else _MAX_CHANCE_FOR_AN_ID)
