"""Outcomes that are a relation between columns. None is ever taken unasked: each is offered where it fits."""

from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from brierly.base.phrases import folded, quoted
from brierly.base.remarks import Answer, OptionValue
from brierly.model.arrays import Floats
from brierly.notation.outcome_words import RIGHT_OR_WRONG, WON_OR_LOST, is_draw
from brierly.reading.apply.tally import read_counts
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.doubts.case import Case
from brierly.reading.vocabulary.header_words import heading, means_being_right, name_parts, sides_between
from brierly.reading.vocabulary.trade_words import side_taken

_MIN_SHARE_OF_FITTING_CELLS = 0.9
# The rest may be draws, or fights that were called off.
_MIN_SHARE_WON_BY_A_SIDE = 0.6
_MAX_COLUMNS_TO_PAIR = 12
_MAX_ROWS_IN_A_TALLY = 101
_WORDS_OF_COUNTING = ("n", "count", "total", "number", "predictions", "forecasts", "questions", "made")


def relation_answers(case: Case) -> list[Answer]:
    """Return the relations that fit the table, for a refusal to offer first."""
    if not case.is_guessed:
        return []
    return [*_own_outcomes(case), *_tallies(case), *_winners_by_name(case)]


def find_relations(case: Case) -> None:
    """Raise a doubt where a table was read plainly, but fits a relation too."""
    if len(case.holders("probability")) > 1 and (answers := _own_outcomes(case)):
        text = "Each column of probabilities has a column of yes and no named like it. Are those its own outcomes?"
        case.remarks.doubt("own-outcomes", text, answers, "No, they share one outcome")
    elif answers := _tallies(case):
        text = "Two columns could count forecasts and how many of them came true. Is this a tally?"
        case.remarks.doubt("tally", text, answers, "No, each row is one forecast")
    elif _is_pick_in_doubt(case) and (answers := _winners_by_name(case)):
        text = f"{quoted(case.holders('probability')[0].name)} seems to be for one side, and a column names the winner."
        case.remarks.doubt("winner-by-name", f"{text} What does it forecast?", answers, "Keep this reading")
    elif answers := _trade_sides(case):
        text = f"{quoted(case.holders('outcome')[0].name)} was read as whether it happened, but some trades were on no."
        case.remarks.doubt(
            "trade-side", f"{text} Does it say whether the trade won?", answers, "No, whether it happened"
        )


def _own_outcomes(case: Case) -> list[Answer]:
    """As in `alpha_confidence, alpha_correct, beta_confidence, beta_correct`."""
    if not case.table.has_header or not case.is_open("outcome"):
        return []
    outcomes = {
        _stem(one): one
        for one in case.columns
        if one.content.is_only_outcomes and not one.suggests("probability", "pick")
    }
    named = [one for one in case.holders("probability") if not case.is_open("probability")]
    pairs = [
        f"{column.name}={outcomes[_stem(column)].name}"
        for column in named or case.columns
        if _holds_probabilities(column) and _stem(column) and _stem(column) in outcomes
    ]
    if len({pair.rpartition("=")[2] for pair in pairs}) < max(2, len(pairs)):
        return []
    return [Answer("Each forecaster has their own outcomes", {"own_outcome": pairs})]


def _stem(column: Candidate) -> tuple[str, ...]:
    """Return the header without the words for a role, or else without its last word."""
    parts = name_parts(column.name)
    if parts and heading(parts[0]).roles.keys() & {"probability", "outcome"}:
        return tuple(parts[1:])
    return tuple(parts[:-1])


def _holds_probabilities(column: Candidate) -> bool:
    return column.content.probabilities >= _MIN_SHARE_OF_FITTING_CELLS and not column.content.is_only_outcomes


def _tallies(case: Case) -> list[Answer]:
    """As in `confidence, predictions, came true`, with a row for each level."""
    table = case.table
    if len(table.grid) > _MAX_ROWS_IN_A_TALLY or not case.is_open("count", "hits", "outcome"):
        return []
    whole = [one for one in case.columns if one.content.is_whole_numbers and not one.content.is_row_numbers]
    counts = {one: read_counts(table, one.name) for one in whole[:_MAX_COLUMNS_TO_PAIR]}
    levels = [one for one in case.columns if _holds_probabilities(one) and not one.content.is_row_numbers]
    # The pairs whose headers speak of counting and of outcomes are offered first.
    pairs = sorted(
        permutations(counts, 2),
        key=lambda pair: (pair[0].has_word(*_WORDS_OF_COUNTING), pair[1].suggests("outcome")),
        reverse=True,
    )
    offered = []
    for count, hits in pairs:
        level = max((one for one in levels if one not in (count, hits)), key=_as_a_level, default=None)
        if level and _is_a_tally(counts[count], counts[hits]) and _is_headed_as_a_tally(level, count, hits, case):
            label = f"A tally: “{count.name}” counts the forecasts, and “{hits.name}” the hits"
            options = {"probability": [level.name]} if case.is_open("probability") else {}
            offered.append(Answer(label, {**options, "count": count.name, "hits": hits.name}))
    return offered[:2]


def _as_a_level(column: Candidate) -> tuple[bool, bool, int]:
    return not column.content.is_whole_numbers, column.suggests("probability"), -column.index


def _is_a_tally(counts: Floats, hits: Floats) -> bool:
    is_stated = ~np.isnan(counts + hits)
    return bool(is_stated.any() and (hits <= counts)[is_stated].all() and hits[is_stated].max() > 1)


def _is_headed_as_a_tally(level: Candidate, count: Candidate, hits: Candidate, case: Case) -> bool:
    """With no word to go by, the table must hold nothing else, and have each level once."""
    if hits.suggests("outcome") and count.has_word(*_WORDS_OF_COUNTING):
        return True
    return len(case.columns) == 3 and level.content.distinct_share == 1 and level.index < min(count.index, hits.index)


def _winners_by_name(case: Case) -> list[Answer]:
    """As in `home_team, away_team, home_win_prob, actual_winner`. The side that the header names comes first."""
    if not case.table.has_header or not case.is_open("pick"):
        return []
    texts = [one for one in case.columns if one.content.is_text][: 2 * _MAX_COLUMNS_TO_PAIR]
    winners = [one for one in texts if one.suggests("outcome") and not one.suggests("probability", "pick")]
    winners = winners if case.is_open("outcome") else [one for one in case.holders("outcome") if one in texts]
    sides = [one for one in texts if not one.suggests("outcome", "probability", "pick")][:_MAX_COLUMNS_TO_PAIR]
    found = []
    for winner in winners[:2]:
        for pair in (
            pair for pair in combinations(sides, 2) if winner not in pair and _is_won_by_one(case, winner, pair)
        ):
            for side in pair:
                found += [(_affinity(own, side, pair), own, side, winner) for own in _forecast_columns(case)]
    best = max((affinity for affinity, *_ in found), default=0)
    return [_as_the_side(case, own, side, winner) for affinity, own, side, winner in found if affinity == best][:4]


def _forecast_columns(case: Case) -> list[Candidate]:
    offered = [
        name for choice in case.roles.open_choices if choice.option == "probability" for name in choice.candidates
    ]
    return case.holders("probability")[:1] or [
        one for one in case.columns if one.name in offered and _holds_probabilities(one)
    ]


def _is_won_by_one(case: Case, winner: Candidate, pair: tuple[Candidate, Candidate]) -> bool:
    """Return whether the winner is nearly always one of the two, and each of them wins at times."""
    named, first, second = (_folded_cells(case, column) for column in (winner, *pair))
    is_decided = named != ""
    by_first, by_second = (is_decided & (named == side) for side in (first, second))
    has_one_winner = (by_first ^ by_second).sum() >= _MIN_SHARE_WON_BY_A_SIDE * is_decided.sum()
    return bool(has_one_winner and by_first.any() and by_second.any() and not (by_first & by_second).any())


def _folded_cells(case: Case, column: Candidate) -> NDArray[np.object_]:
    cells = case.table.sample.column(column.index)
    return np.array([folded(text) for text in cells.texts], object)[cells.codes]


def _affinity(own: Candidate, side: Candidate, pair: tuple[Candidate, Candidate]) -> int:
    """Return 1 where the header of the probabilities names this side and not the other, −1 the other way, or 0."""
    other = pair[0] if side is pair[1] else pair[1]
    words, this, that = (set(name_parts(column.name)) for column in (own, side, other))
    return sides_between(own.name, side.name) or bool(words & (this - that)) - bool(words & (that - this))


def _as_the_side(case: Case, own: Candidate, side: Candidate, winner: Candidate) -> Answer:
    options: dict[str, OptionValue] = {"pick": side.name, "outcome": winner.name}
    if case.is_open("probability") and len(case.holders("probability")) <= 1:
        options["probability"] = [own.name]
    if any(len(text) > 1 and is_draw(text) for text in winner.content.counts):
        options["others_no"] = True
    return Answer(f"“{own.name}” is the chance that “{side.name}” is the “{winner.name}”", options)


def _is_pick_in_doubt(case: Case) -> bool:
    """Return whether the probability names a side that is not the pick, or the outcomes are names with no pick."""
    own, picks, outcomes = (case.holders(role) for role in ("probability", "pick", "outcome"))
    if len(own) != 1 or not outcomes or case.roles.yes is not None:
        return False
    if not picks:
        return outcomes[0].content.is_text
    labels = (column for column in case.columns if column.content.is_text and column not in (*picks, *outcomes))
    names_a_side = any(sides_between(own[0].name, column.name) > 0 for column in labels)
    return names_a_side and not sides_between(own[0].name, picks[0].name)


def _trade_sides(case: Case) -> list[Answer]:
    """As in `signal: BUY_NO, outcome: WIN`, where the trade won because the event did not happen."""
    outcomes = case.holders("outcome")
    if not outcomes or not case.is_open("side", "pick") or case.holders("pick"):
        return []
    words = outcomes[0].content.words
    is_a_verdict = bool(words & (WON_OR_LOST | RIGHT_OR_WRONG | {"w", "l"}))
    if not (is_a_verdict or outcomes[0].has_word("won", "win") or means_being_right(outcomes[0].name)):
        return []
    return [
        Answer(f"Yes, for the side in “{column.name}”", {"side": column.name})
        for column in case.spare
        if _holds_sides(column)
    ]


def _holds_sides(column: Candidate) -> bool:
    """A plain yes or no is a side only under a header that says so."""
    sides = (
        {text: side_taken(text) for text in column.content.counts}
        if len(column.content.counts) <= _MAX_COLUMNS_TO_PAIR
        else {}
    )
    is_headed = column.has_word("side", "signal", "action", "direction", "position", "bet", "trade")
    if 0 not in sides.values() or (column.content.is_only_outcomes and not is_headed):
        return False
    is_short = all(len(name_parts(text)) <= 2 for text in sides)
    return is_short and column.content.share(lambda text: sides[text] >= 0) >= _MIN_SHARE_OF_FITTING_CELLS
