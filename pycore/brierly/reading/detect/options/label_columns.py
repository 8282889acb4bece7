"""Propose the columns that may name the question and the option, in a table with a row for each option."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from brierly.model.arrays import tally
from brierly.notation.outcome_words import Said
from brierly.reading.apply.outcomes import meanings_of
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.profile import profile_of
from brierly.reading.detect.roles.rules import Candidate, candidates, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import MadeColumn
from brierly.reading.vocabulary.header_words import FIRM, sides_between

_MAX_COLUMNS_TO_TRY = 6
_MIN_SHARE_OF_BLANKS_TO_FILL_DOWN = 0.5
_MIN_SHARE_OF_QUESTIONS_WITH_A_LOSER = 0.5
_ROLES_OF_VALUES = ("probability", "market", "outcome", "status", "weight", "date", "time", "resolution_date")


def question_and_option_pairs(
    table: Table, known: Roles, guessed: Roles
) -> Iterator[tuple[Candidate | None, Candidate]]:
    """Yield pairs of a question column and an option column to try, the likeliest first.

    The last pairs have no question column: all their rows would be on one question.
    """
    columns = candidates(table)
    labels = _label_columns(columns, known, guessed)

    def likeliest(role: str, possible: list[Candidate]) -> list[Candidate]:
        if role in known.columns:
            return [columns[index] for index in known.columns[role]]
        ranked = sorted(
            possible, key=lambda one: (-one.firmness(role), one.suggests("forecaster"), not one.content.is_text)
        )
        return ranked[:_MAX_COLUMNS_TO_TRY]

    option_columns = likeliest("option", [column for column in labels if _could_name_options(column, guessed)])
    if not option_columns:
        return
    for question in likeliest("question", [column for column in labels if not column.suggests("option")]):
        partners = [option for option in option_columns if option is not question]
        if partners and _could_group_options(table, guessed, question):
            for option in partners:
                yield question, option
    if "question" not in known.columns:
        for option in option_columns:
            if option.suggests("option") or "option" in known.columns:
                yield None, option


def made_question_columns(
    table: Table, known: Roles, guessed: Roles, found: Roles | None
) -> Iterator[tuple[MadeColumn, dict[str, list[int]]]]:
    """Yield question columns that could be made, each with the roles that it would settle.

    A question may be named only on the first of its rows, or by two neighbouring columns together. `found` holds the
    roles under which the table reads as options without a made column, if it does.
    """
    labels = [one for one in _label_columns(candidates(table), known, guessed) if not one.suggests("forecaster")]
    if len(labels) < 2:
        return
    option_index = found.one("option") if found else None
    sources = [column for column in labels if not column.suggests("option") and column.index != option_index]
    sources = sources[:_MAX_COLUMNS_TO_TRY]
    for column in sources:
        is_mostly_blank = table.sample.column(column.index).blank.mean() >= _MIN_SHARE_OF_BLANKS_TO_FILL_DOWN
        if is_mostly_blank and known.one("question") in (None, column.index):
            yield MadeColumn(name=column.name, how="filled-down", of=(column.name,)), {"question": [column.index]}
    has_an_option_column = found is not None or any(column.suggests("option") for column in labels)
    if has_an_option_column and "question" not in known.columns:
        new_index = len(table.names)
        for left, right in pairwise(sources):
            roles = {"question": [new_index], "title": [new_index, left.index, right.index]}
            yield _joined_column(table, left, right), roles


def _joined_column(table: Table, left: Candidate, right: Candidate) -> MadeColumn:
    """Return the column that joins two others. Opposite sides, such as home and away, are joined as "Elm v Oak"."""
    if sides_between(left.name, right.name) < 0:
        name, between = f"{left.name} v {right.name}", " v "
    else:
        name, between = f"{left.name} and {right.name}", " "
    return MadeColumn(name=table.unused_name(name), how="joined", of=(left.name, right.name), between=between)


def _label_columns(columns: Sequence[Candidate], known: Roles, guessed: Roles) -> list[Candidate]:
    """Return the columns that hold names or ids, and that no other role has a claim to."""
    taken = {index for role in _ROLES_OF_VALUES for index in guessed.columns.get(role, ())}
    for role, indexes in known.columns.items():
        if role not in ("question", "option"):
            taken.update(indexes)
    return [column for column in columns if column.index not in taken and _holds_labels(column)]


def _holds_labels(column: Candidate) -> bool:
    if column.firmness("forecaster") == FIRM or is_free_text(column):
        return False
    if column.content.is_text or column.suggests("option", "question"):
        return True
    return column.content.is_whole_numbers and not column.content.is_only_outcomes


def _could_name_options(column: Candidate, guessed: Roles) -> bool:
    is_the_question = column.index == guessed.one("question") and column.suggests("question")
    if is_the_question and not column.suggests("option"):
        return False
    return len(column.content.counts) > 1


def _could_group_options(table: Table, roles: Roles, question: Candidate) -> bool:
    """Return whether the column's values repeat and, where outcomes are yes or no, most with a yes have another row.

    This is a quick test that spares most columns the costly one of adding up.
    """
    questions = table.column(question.index).codes
    is_repeated = tally(questions) > 1
    outcome_index = roles.one("outcome")
    if outcome_index is None or not profile_of(table, outcome_index).is_only_outcomes:
        return bool(is_repeated.any())
    outcomes = table.column(outcome_index)
    is_yes = meanings_of(outcomes).take(outcomes.codes) == Said.YES
    has_a_winner = np.bincount(questions, is_yes) > 0
    has_a_loser = np.bincount(questions, ~is_yes) > 0
    needed = max(1, _MIN_SHARE_OF_QUESTIONS_WITH_A_LOSER * (is_repeated & has_a_winner).sum())
    return bool((has_a_winner & has_a_loser).sum() >= needed)
