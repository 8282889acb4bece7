"""Every forecast on a question has the question's options in the same columns, which are called their places."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brierly.base import limits
from brierly.model.arrays import Bools, Floats, Ints, highest, renumber, row_totals, tally, turns
from brierly.model.column import Column
from brierly.model.record import Options, Rows
from brierly.notation.matches import is_a_draw, side_of
from brierly.notation.spellings import Form, spelling


def in_places(rows: Rows, as_given: bool) -> Rows:
    """Return rows of the shape (N, K), given with their options in any columns, with each option in its place.

    An option that a forecast omits, and another forecast on its question has, gets the probability 0.
    """
    given = rows.options
    assert given is not None
    # A cell is one option that one forecast offers. These arrays list the cells in the order of the input.
    cell = np.flatnonzero(given.offered)
    if given.position is not None:
        cell = cell[np.argsort(given.position.take(cell), kind="stable")]
    forecast, code = cell // given.offered.shape[1], given.codes.take(cell)
    question = np.arange(len(rows)) if rows.question is None else renumber(rows.question)[0]
    question_of_cell = question[forecast]
    place, is_ordered = places_of(question_of_cell, Column.from_texts(given.names, code), as_given)

    sizes = highest(question_of_cell, place) + 1
    width, needed = int(sizes.max()), int(sizes[question].sum())
    limits.check_density(needed, len(cell))
    limits.check_density(len(rows) * width, needed)
    target = forecast * width + place

    def placed(of_cells: NDArray[Any], elsewhere: float = 0) -> NDArray[Any]:
        matrix = np.full(len(rows) * width, elsewhere, of_cells.dtype)
        matrix[target] = of_cells
        return matrix.reshape(len(rows), width)

    def moved(values: Floats) -> Floats:
        """A row that has no value at all stays NaN throughout."""
        matrix = placed(values.take(cell))
        if needed > len(cell) or sizes.min() < width:
            matrix[(np.isnan(matrix) == offered).all(axis=1)] = np.nan
        return matrix

    offered = placed(np.ones(len(cell), np.bool_))
    codes = np.full((len(sizes), width), -1, code.dtype)
    codes[question_of_cell, place] = code
    question_is_ordered = np.zeros(len(sizes), np.bool_)
    question_is_ordered[question_of_cell] = is_ordered
    has_omissions = needed > np.count_nonzero(offered)
    options = Options(
        names=given.names,
        codes=codes[question],
        offered=offered,
        is_ordered=question_is_ordered[question],
        # An omitted option has no position in the input, so then lists go by place.
        position=None if has_omissions else placed(np.arange(len(cell), dtype=np.int32)),
        line=None if given.line is None else np.where(offered, placed(given.line.take(cell)), rows.line[:, None]),
    )
    outcome = moved(rows.outcome)
    return replace(
        rows,
        probability=moved(rows.probability),
        outcome=_with_omitted_winners(outcome, offered, question) if has_omissions else outcome,
        markets={name: moved(prices) for name, prices in rows.markets.items()},
        options=options,
    )


def _with_omitted_winners(outcome: Floats, offered: Bools, question: Ints) -> Floats:
    """An option that a forecast omits happened if it did for others, and none of the forecast's own did."""
    forecast, place = np.nonzero(outcome == 1)
    happened = np.zeros((int(question.max()) + 1, outcome.shape[1]), np.bool_)
    happened[question[forecast], place] = True
    left_over = np.where(np.isnan(outcome).any(axis=1), np.nan, 1 - row_totals(np.nan_to_num(outcome)))
    return np.where(offered, outcome, left_over[:, None] * happened[question])


def places_of(question: Ints, option: Column, as_given: bool) -> tuple[Ints, Bools]:
    """Return each cell's place among its question's options, and whether those are ordered. All have the shape (C,).

    Options stand in the order of their names, or with `as_given` in that of the input. A draw stands between the sides.
    """
    pair, firsts = renumber(question, option.codes)
    asked, codes = question[firsts], option.codes[firsts]
    if len(firsts) == np.count_nonzero(tally(question)) * option.size:
        pair, asked, codes = option.codes, np.zeros(option.size, np.intp), np.arange(option.size)
    names = option.texts
    sides = [side_of(name) for name in names]
    is_draw = np.array(list(map(is_a_draw, names)))[codes]
    # A lone D may be a party or a grade, but not between H and A.
    is_named = np.bincount(asked, is_draw & np.array([len(name) > 1 for name in names])[codes]) > 0
    are_sides = np.bincount(asked, np.array([side is not None for side in sides])[codes]) == 3
    is_match = ((tally(asked) == 3) & (np.bincount(asked, is_draw) == 1) & (is_named | are_sides))[asked]
    by_name = _ranks([(side or 0, name.casefold()) for side, name in zip(sides, names, strict=True)])[codes]
    key = _as_given(names, codes) if as_given else by_name
    order = np.lexsort((key, is_match & is_draw))
    places = np.empty(len(order), np.int32)
    places[order] = turns(asked[order])
    places = np.where(is_match & (places > 0), 3 - places, places)
    return places[pair], (is_match | as_given)[pair]


def _as_given(names: list[str], codes: Ints) -> Ints:
    """Return keys that sort options as the input has them, or by value if they are all numbers."""
    spelled = list(map(spelling, names))
    if all(form == Form.BARE for form, _ in spelled):
        return _ranks([(number, "") for _, number in spelled])[codes]
    return np.arange(len(codes))


def _ranks(keys: list[tuple[float, str]]) -> Ints:
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
