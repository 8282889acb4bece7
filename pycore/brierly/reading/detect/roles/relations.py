"""What one column is to another: its status, its other side, its score, or the id of its question."""

import numpy as np

from brierly.model.arrays import known
from brierly.model.parts import Status
from brierly.notation.outcome_words import Said, is_yes_or_no
from brierly.reading.apply.cells import read_statuses
from brierly.reading.detect.roles import evidence
from brierly.reading.detect.roles.evidence import meanings_in, outcomes_in, probabilities_in
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import A_FEW, FEW_VALUES, HALF, NEARLY_ALL
from brierly.reading.vocabulary.header_words import FIRM, name_parts, sides_between
from brierly.reading.vocabulary.status_words import is_flag, is_status_word, status_named_by


def is_status(table: Table, column: Candidate, others: list[Candidate], is_known: bool = False) -> bool:
    """Whether it says that questions have resolved, while one of the others says how, or `is_known` to."""
    cells = table.sample.column(column.index)
    if not table.has_header or cells.size > FEW_VALUES or cells.blank.all():
        return False
    filled, is_named = ~cells.blank, status_named_by(column.name) is not None
    in_words = cells.where(is_status_word)[filled].mean()
    is_flags = cells.where(is_flag)[filled].all()
    outcomes = [other for other in others if other is not column and not other.suggests("probability", "market")]
    headed = [
        other for other in outcomes if is_known or (other.firmness("outcome") == FIRM and not other.content.is_dates)
    ]
    plausible = [other for other in outcomes if other.content.is_only_outcomes and not other.suggests("pick")]
    if column.firmness("outcome") == FIRM:
        return False
    if in_words >= (HALF if is_named else NEARLY_ALL) and not cells.where(is_yes_or_no).any():
        return bool(headed or plausible or any(other.suggests("outcome") for other in outcomes))
    if not is_flags:
        return False
    if is_named and headed:
        return True
    # With no header to go by, the outcome must be open, or one default, wherever this says that it is.
    is_open = read_statuses(cells, column.name) != Status.SCORED
    for other in plausible:
        meanings = meanings_in(table, other.index)
        if is_open.any() and np.array_equal(is_open, meanings == Said.UNRESOLVED):
            return True
        if is_named and len(set(meanings[is_open].tolist())) <= 1 < len(set(meanings[~is_open].tolist())):
            return True
    return False


def are_complements(table: Table, one: Candidate, other: Candidate) -> bool:
    return evidence.add_up_to_one(probabilities_in(table, one.index), probabilities_in(table, other.index))


def follows_from(table: Table, column: Candidate, probability: Candidate, outcome: Candidate | None) -> bool:
    """Whether the column is the probability's other side, or its squared error."""
    values, p = probabilities_in(table, column.index), probabilities_in(table, probability.index)
    is_error = outcome is not None and evidence.is_squared_error(values, p, outcomes_in(table, outcome.index))
    return is_error or evidence.add_up_to_one(values, p)


def side_of_yes(pair: list[Candidate], outcome: Candidate, yes: str | None) -> tuple[Candidate | None, str | None]:
    """The column whose header names yes, and the outcome that it names if that is the user's own word."""
    words = [set(name_parts(column.name)) for column in pair]
    own = [words[0] - words[1], words[1] - words[0]]
    values = [yes] if yes else sorted(outcome.content.counts) if outcome.content.is_text else []
    for value in values:
        if len(found := [c for c, named in zip(pair, own, strict=True) if named & set(name_parts(value))]) == 1:
            return found[0], value
    if values:
        return None, yes
    for wanted in (set(name_parts(outcome.name)), {"yes", "true", "1", "positive", "pos", "win"}):
        found = [column for column, named in zip(pair, own, strict=True) if named & wanted]
        if (
            len(found) == 1
            and sides_between(found[0].name, outcome.name) >= 0
            and "2" not in (own[0] | own[1]) - wanted
        ):
            return found[0], yes
    return None, yes


def scores_among(table: Table, columns: list[Candidate], outcome: Candidate) -> list[Candidate]:
    """Those that follow from another and the outcome. Where either could be the score, it is the later one."""
    y, values = outcomes_in(table, outcome.index), {one: probabilities_in(table, one.index) for one in columns}
    scores = [
        c for c in columns if any(evidence.is_squared_error(values[c], values[p], y) for p in columns if p is not c)
    ]
    for at, column in enumerate(columns):
        earlier = [other for other in columns[:at] if other not in scores]
        if column not in scores and any(evidence.is_a_score_of(values[column], values[p], y) for p in earlier):
            scores.append(column)
    return scores if len(scores) < len(columns) else []


def follows_the_probability(table: Table, picks: Candidate, probability: Candidate) -> bool:
    """As a classifier's label does: every yes has a higher probability than every no."""
    p, picked = known(probabilities_in(table, probability.index), outcomes_in(table, picks.index))
    return len(p) > 0 and bool(p[picked == 0].max(initial=0) <= p[picked == 1].min(initial=1))


def names_teams(column: Candidate, columns: list[Candidate]) -> bool:
    """Names that also stand in another column are of sides, not of forecasters."""
    if not 0 < column.firmness("forecaster") < FIRM or not column.content.is_text:
        return False
    words = column.content.words
    return any(len(words & other.content.words) >= HALF * len(words) for other in columns if other is not column)


def is_repeating_id(table: Table, column: Candidate, outcome: Candidate) -> bool:
    is_named = column.has_word("ticker", "slug") or (column.has_word("id") and column.has_word("market", "condition"))
    if not (is_named or column.has_word("id", "symbol", "key", "uuid")) or column.suggests("forecaster", "group"):
        return False
    cells = table.sample.column(column.index)
    events = np.where(cells.blank, -1, evidence.events_in(table, outcome.index))
    chance = evidence.chance_of_one_outcome_each(cells.codes, events)
    return chance <= (1 + 1e-9 if is_named else A_FEW)
