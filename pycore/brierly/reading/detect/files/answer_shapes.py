"""Tables of answers that have no plain column of outcomes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from brierly.notation.matches import PLAIN_SCORES
from brierly.notation.outcome_words import Said
from brierly.notation.spellings import spelling
from brierly.reading.apply.melt import answers_from_the_header
from brierly.reading.apply.outcomes import meanings_of, winners_by_goals, winners_by_marks, winning_teams
from brierly.reading.detect.files.fixtures import teams_among
from brierly.reading.detect.files.key_columns import key_columns
from brierly.reading.detect.files.piece import Piece, WinnerColumns
from brierly.reading.detect.options.column_sets import goal_columns, is_flags
from brierly.reading.detect.roles.rules import Candidate, names_a_call
from brierly.reading.detect.wide import has_answers_in_its_header
from brierly.reading.recipe.types import OutcomeRecipe
from brierly.reading.source import Source

Winners = Literal["results", "teams"] | None
_MIN_MARKED_OPTIONS = 3
_MIN_SHARE_OF_FRACTIONS, _MAX_SHARE_OF_OUTCOMES_AMONG_FRACTIONS = 0.9, 0.75


def what_scores_must_name(pieces: Sequence[Piece]) -> Winners:
    """Return what the forecasts among these need of a match's goals. Other yes/no forecasts compare them as amounts."""
    used = [piece for piece in pieces if piece.holds != "unused"]
    if any(not piece.plan.is_yes_no or piece.options.yes in PLAIN_SCORES for piece in used):
        return "results"
    return "teams" if any(map(_gives_confidence_in_a_team, used)) else None


def _gives_confidence_in_a_team(piece: Piece) -> bool:
    has_picks = any(column.content.is_text and names_a_call(column) for column in piece.columns)
    return has_picks and any(column.content.never_under_half for column in piece.probabilities)


def in_its_likeliest_shape(piece: Piece, wanted: Winners) -> Piece:
    """Return the piece with its outcomes found where the header alone would mislead, or else as it is."""
    if piece.source.roles or piece.plan.holds_ranges or piece.own_options.columns.keys() & {"probability", "outcome"}:
        return piece
    if has_answers_in_its_header(piece.table):
        return replace(piece, source=Source(answers_from_the_header(piece.table)), answers_in_header=True)
    if marks := _marked_options(piece):
        return replace(piece, winner_columns=marks)
    if piece.plan.whole_rows:
        return piece
    if not piece.is_sure_of("probability") and (goals := _final_scores(piece)):
        if winners := _winners_by(goals, piece, wanted):
            return replace(piece, winner_columns=winners)
        # Few goals would pass for yes and no, and many for percents.
        is_all_it_says = all(column in goals or not column.content.is_only_outcomes for column in piece.columns)
        if is_all_it_says and not any(column.suggests("probability") for column in piece.columns):
            return replace(piece, source=replace(piece.source, roles={"probability": [], "outcome": []}))
    return _by_its_content(piece)


def _marked_options(piece: Piece) -> WinnerColumns | None:
    """A competition's solution has a 1 under the option that happened, and nothing else but its ids."""
    marks = [column for column in piece.columns if column.content.filled and is_flags(column)]
    others = [column for column in piece.columns if column not in marks]
    if (
        not piece.table.has_header
        or len(marks) < _MIN_MARKED_OPTIONS
        or len(others) != 1
        or others[0].content.has_fractions
    ):
        return None
    cells, names = [piece.table.column(one.index) for one in marks], tuple(one.name for one in marks)
    hits = np.sum([(meanings_of(column) == Said.YES).take(column.codes) for column in cells], axis=0)
    if (hits != 1).any():
        return None
    return WinnerColumns(names, OutcomeRecipe(marks=names), "Outcome", winners_by_marks(cells, names)[0])


def _final_scores(piece: Piece) -> list[Candidate]:
    """A list of results may give the goals, and neither a winner nor a probability."""
    if any(column.suggests("outcome") or column.content.has_fractions for column in piece.columns):
        return []
    return goal_columns(piece.columns)


def _winners_by(goals: Sequence[Candidate], piece: Piece, wanted: Winners) -> WinnerColumns | None:
    if wanted is None:
        return None
    names = tuple(column.name for column in goals)
    winners = winners_by_goals([piece.table.cells(name) for name in names])[0]
    if wanted == "results":
        return WinnerColumns(names, OutcomeRecipe(goals=True), " and ".join(names), winners)
    if not (teams := teams_among(key_columns(piece.table, ()))):
        return None
    rule = OutcomeRecipe(goals=True, teams=tuple(key.name for key in teams))
    return WinnerColumns(names, rule, "Winner", winning_teams(winners, [key.cells for key in teams]))


def _by_its_content(piece: Piece) -> Piece:
    """A competition's submission and its solution have the same header, such as `id,target`."""
    if any(not column.content.is_only_outcomes for column in piece.probabilities):
        return piece
    # A few percents, most of which are 1, would pass for outcomes with a slip.
    if any(one.heading.says_only("probability") and one.content.outcomes < 1 for one in piece.probabilities):
        return piece
    outcomes = piece.holders("outcome")
    if len(outcomes) == 1 and _holds_fractions(outcomes[0]):
        roles = {"probability": [outcomes[0].index]}
    elif len(piece.probabilities) == 1 and not any(column.content.outcomes for column in outcomes):
        roles = {"outcome": [piece.probabilities[0].index]}
    else:
        return piece
    return replace(piece, source=replace(piece.source, roles=roles))


def _holds_fractions(column: Candidate) -> bool:
    content = column.content
    if not content.has_fractions or content.outcomes >= _MAX_SHARE_OF_OUTCOMES_AMONG_FRACTIONS:
        return False
    return content.share(lambda text: 0 <= spelling(text)[1] <= 1) >= _MIN_SHARE_OF_FRACTIONS
