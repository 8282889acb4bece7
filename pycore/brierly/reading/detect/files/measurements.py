"""Beside ranges, the other tables say what was measured."""

from collections.abc import Sequence
from dataclasses import replace

from brierly.base.errors import which_column
from brierly.model.roles import NO_COLUMN
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.ranges.columns import named_range_columns
from brierly.reading.detect.ranges.contents import holds_amounts, rating_as_the_outcome
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.refusals import Unjoined
from brierly.reading.source import Source
from brierly.reading.vocabulary import key_words


def with_measurements(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces, with the column of amounts as the outcome in each that holds no forecasts of its own."""
    if any(_holds_probabilities(piece) for piece in pieces):
        pieces = [piece if _states_a_level(piece) else _without_ranges(piece) for piece in pieces]
    ranges = [piece for piece in pieces if piece.plan.holds_ranges]
    if not ranges:
        return list(pieces)
    shared = {name.casefold() for piece in ranges for name in piece.table.names}
    return [piece if piece in ranges or _holds_probabilities(piece) else _as_a_key(piece, shared) for piece in pieces]


def _holds_probabilities(piece: Piece) -> bool:
    is_headed = piece.source.is_described or (piece.table.has_header and piece.is_sure_of("probability"))
    return not piece.plan.holds_ranges and is_headed and bool(piece.probabilities)


def _states_a_level(piece: Piece) -> bool:
    """Beside probabilities, a low and a high with no level are more likely the temperatures of a day."""
    roles, is_named = piece.plan.roles, "low" in piece.own_options.columns or piece.options.range_level is not None
    has_a_level = roles.one("level") is not None or any(
        one.level for one in named_range_columns(piece.plan.table, roles)
    )
    return not piece.plan.holds_ranges or is_named or has_a_level


def _without_ranges(piece: Piece) -> Piece:
    return replace(piece, options=replace(piece.options, columns={**piece.options.columns, "low": [NO_COLUMN]}))


def _as_a_key(piece: Piece, shared: set[str]) -> Piece:
    named = piece.own_options.columns.get("outcome", ())
    if named:
        found = [column for column in piece.columns if column.index in map(piece.table.named, named)]
    else:
        found = _likeliest_measurements(piece.columns, shared)
    if len(found) > 1:
        choice = which_column("outcome", [column.name for column in found])
        raise Unjoined("ambiguous", f"More than one column of {piece.name} could hold the answers.", choices=[choice])
    roles = {"probability": [], "market": [], "pick": [], "option": [], "outcome": [column.index for column in found]}
    return replace(piece, source=Source(piece.table, roles))


def _likeliest_measurements(columns: Sequence[Candidate], shared: set[str]) -> list[Candidate]:
    """Return the columns that are best headed as what happened, or else those of amounts that are no part of a key."""
    if best := max(map(rating_as_the_outcome, columns), default=0):
        return [column for column in columns if rating_as_the_outcome(column) == best]
    numbers = [one for one in columns if holds_amounts(one) and not one.content.is_dates]
    keys = (*key_words.IDS, *key_words.OCCASIONS)
    return [
        one for one in numbers if one.name.casefold() not in shared or not one.heading.words if not one.has_word(*keys)
    ]
