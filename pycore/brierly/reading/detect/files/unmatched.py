"""What found no partner, and the nearest name for it."""

from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np

from brierly.base.phrases import counted, folded, names, quoted
from brierly.base.remarks import MOST_ANSWERS, Answer, Remarks
from brierly.model.record import Matching
from brierly.reading.detect.files.answers import Answered
from brierly.reading.detect.files.histories import Prices
from brierly.reading.detect.files.keys import Keys, Link
from brierly.reading.detect.files.piece import Piece
from brierly.reading.thresholds import FEW_LINES, NEAR_NAME

_MOST_LISTED = 1000
# Comparing names takes the square of their length, for each pair.
_MOST_COMPARED, _LONGEST_COMPARED = 100, 120


def matching(parts: Sequence[Answered], prices: Sequence[Prices], remarks: Remarks) -> Matching:
    asked: dict[str, str] = {}
    answered: set[str] = set()
    for part in parts:
        if part.has_answer is not None:
            keys = next(link for other, link in part.links.items() if other.roles.one("outcome") is not None).own
            asked |= _by_value(keys)
            answered |= {keys.values[number] for number in np.unique(keys.codes[part.has_answer]).tolist()}
    lonely = [label for value, label in asked.items() if value not in answered]
    links = [
        link for part in parts for other, link in part.links.items() if other.kind == "answers" and other.has_outcomes
    ]
    spare_answers, spare_prices = _spare(links), _spare([one.link for one in prices])
    if lonely:
        text = f"No answer was found for {counted(len(lonely), 'question')}, still open for now: {names(lonely)}."
        remarks.notice("no-answer", text, *_suggestions(lonely, spare_answers))
    if spare_answers:
        remarks.notice(
            "spare-answers", f"{counted(len(spare_answers), 'answer')} met no forecast: {names(spare_answers)}."
        )
    if spare_prices:
        priced = {value for one in prices for value in one.link.other.values}
        unpriced = [label for one in prices for value, label in _by_value(one.link.own).items() if value not in priced]
        text = f"Prices on {counted(len(spare_prices), 'question')} met no forecast: {names(spare_prices)}."
        remarks.notice("spare-prices", text, *_suggestions(list(dict.fromkeys(unpriced)), spare_prices))
    listed = (each[:_MOST_LISTED] for each in (lonely, spare_answers, spare_prices))
    return Matching(len(asked), len(asked) - len(lonely) if asked else None, *listed)


def _by_value(keys: Keys) -> dict[str, str]:
    return {value: label for value, label in zip(keys.values, keys.labels, strict=True) if value}


def _spare(links: Sequence[Link]) -> list[str]:
    """An answer may serve the forecasts of any one file."""
    used = {value for link in links for value in link.own.values}
    spare = {value: label for link in links for value, label in _by_value(link.other).items() if value not in used}
    return list(spare.values())


def ways_to_pair(forecasts: Piece, answers: Piece) -> list[Answer]:
    """Where not one name is the same in both. The questions may stand in a column, or in the header."""
    own, theirs = (
        [text for column in piece.holders("question") for text in piece.table.column(column.index).texts]
        for piece in (forecasts, answers)
    )
    return _suggestions(own, theirs) or _suggestions(forecasts.table.names, theirs)


def _suggestions(own: Sequence[str], others: Sequence[str]) -> list[Answer]:
    """One for each pair, after one for all of them where no name is wanted twice."""
    spelled = {folded(name)[:_LONGEST_COMPARED]: name for name in others[:_MOST_COMPARED]}
    pairs = {
        name: spelled[near]
        for name in own[:_MOST_COMPARED]
        for near in get_close_matches(folded(name)[:_LONGEST_COMPARED], spelled, 1, NEAR_NAME)
    }
    each = [
        Answer(f"{quoted(name, 40)} is {quoted(near, 40)}", {"match": [f"{name}={near}"]})
        for name, near in pairs.items()
    ]
    if len(pairs) > FEW_LINES and len(set(pairs.values())) == len(pairs):
        each.insert(
            0, Answer(f"Pair {len(pairs)} names with their nearest", {"match": [f"{a}={b}" for a, b in pairs.items()]})
        )
    return each[:MOST_ANSWERS]
