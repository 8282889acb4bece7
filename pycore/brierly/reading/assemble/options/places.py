"""The order of a question's options, which is the same for every forecast on it."""

import numpy as np

from brierly.model.arrays import Bools, Ints, renumber, tally, turns
from brierly.model.column import Column
from brierly.notation.matches import is_a_draw, side_of
from brierly.notation.spellings import Form, spelling


def places_of(question: Ints, option: Column, as_given: bool) -> tuple[Ints, Bools]:
    """Each row's place among its question's options, and whether those are ordered."""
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
    """Numbers stand in their own order, whatever that of the rows."""
    spelled = list(map(spelling, names))
    if all(form == Form.BARE for form, _ in spelled):
        return _ranks([(number, "") for _, number in spelled])[codes]
    return np.arange(len(codes))


def _ranks(keys: list[tuple[float, str]]) -> Ints:
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
