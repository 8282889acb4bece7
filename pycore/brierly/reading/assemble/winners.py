"""Which option an outcome names."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import folded, names
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.lists import marks_of
from brierly.notation.matches import as_results, side_of, teams_of
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.option_cells import Cells
from brierly.reading.detect.options.spread import Spread
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import HALF, NEARLY_ALL

_NUMBERED = re.compile(r"option ([1-9][0-9]{0,3})", re.I)


def not_an_option(options: list[str]) -> str:
    """To follow the quoted outcome."""
    return f"is not one of the options. Write {names(options, 'or')}, or leave it empty until the question resolves."


def same_names(options: Column, outcomes: Column, aliases: Mapping[str, str]) -> tuple[Ints, Ints]:
    """A number for each row of either, equal where the outcome names the option. A blank equals nothing."""
    numbers = {name: number for number, name in enumerate(map(folded, options.texts)) if name}
    words = list(map(folded, outcomes.texts))
    meant = {**as_results(list(numbers), words), **aliases}
    of_option = np.array([numbers.get(folded(text), -2) for text in options.texts], np.int32)
    of_outcome = np.array([numbers.get(word, numbers.get(meant.get(word, ""), -1)) for word in words], np.int32)
    return of_option.take(options.codes), of_outcome.take(outcomes.codes)


@dataclass(frozen=True, eq=False)
class Winners:
    """For each row, the place of the option that happened, or −1. `passed_over` is another way to read them."""

    places: Ints
    is_by_place: bool = False
    passed_over: Ints | None = None


def read_winners(table: Table, spread: Spread, cells: Cells, index: int) -> Winners:
    """A column names the options, or gives their places. The way that reads most of its rows holds for all."""
    outcomes, by_name = table.column(index), _by_name(table, spread, cells, index)
    # In a match, 0, 1 and 2 are used in more than one way.
    if spread.is_match and not spread.counts_from_zero:
        return Winners(by_name)
    counts = cells.counts
    named, decided = _read_count(by_name), int((says_something(outcomes) & (counts > 1)).sum())
    if named == decided and spread.options:
        return Winners(by_name)
    ways = [np.where(places < counts, places, -1) for places in _by_place(outcomes, counts, spread)]
    by_place = max(ways, key=_read_count, default=by_name)
    placed = _read_count(by_place)
    if not named:
        return Winners(by_place, True)
    # One odd value is a slip.
    if placed > named + 1 and placed >= NEARLY_ALL * decided:
        return Winners(by_place, True, by_name if named >= HALF * decided or spread.options else None)
    is_a_tie = placed == named and not spread.options and (by_place != by_name).any()
    return Winners(by_name, False, by_place if is_a_tie else None)


def by_goals(table: Table, spread: Spread) -> Ints:
    """As the places of `Winners`."""
    first, second = (spell_column(goals)[1].take(goals.codes) for goals in map(table.column, spread.outcome))
    places = np.argsort([side_of(option) or 0 for option in spread.options])
    is_score = (np.minimum(first, second) >= 0) & (first == first.round()) & (second == second.round())
    return np.where(is_score, places[1 - (first > second) + (first < second)], -1)


def says_something(outcomes: Column) -> Bools:
    return outcomes.where(lambda text: said(text) not in (Said.UNRESOLVED, Said.VOID))


def _read_count(places: Ints) -> int:
    return int((places >= 0).sum())


def _by_name(table: Table, spread: Spread, cells: Cells, index: int) -> Ints:
    outcomes = table.column(index)
    headers = {
        folded(table.names[at]): folded(option)
        for one in spread.forecasters
        for at, option in zip(one.columns, spread.options, strict=False)
    }
    numbered = (_NUMBERED.fullmatch(text) for text in outcomes.texts)
    places = np.array([int(one[1]) - 1 if one and int(one[1]) <= cells.width else -1 for one in numbered])[
        outcomes.codes
    ]
    marked = _by_marks(outcomes, cells)
    places[marked >= 0] = marked[marked >= 0]
    options, words = same_names(cells.options, outcomes, headers)
    rows, found = np.nonzero(options.reshape(-1, cells.width) == words[:, None])
    places[rows] = found
    teams = map(table.column, spread.sides) if spread.fixture is None else _teams_in(table.column(spread.fixture))
    for side, place in zip(teams, (0, 2), strict=False):
        team, winner = same_names(side, outcomes, {})
        places[(places < 0) & (team == winner)] = place
    return places


def _by_marks(outcomes: Column, cells: Cells) -> Ints:
    marks = list(map(marks_of, outcomes.texts))
    places = np.array([one.index(True) if one else -1 for one in marks])[outcomes.codes]
    return np.where(np.array(list(map(len, marks)))[outcomes.codes] == cells.counts, places, -1)


def _teams_in(fixtures: Column) -> Iterator[Column]:
    pairs = [teams_of(text) or ("", "") for text in fixtures.texts]
    return (Column.from_texts((pair[side] for pair in pairs), fixtures.codes) for side in (0, 1))


def _by_place(outcomes: Column, counts: Ints, spread: Spread) -> Iterator[Ints]:
    """Numbers, where it is evident from where they count; or A, B and C."""
    words, is_list = list(map(folded, outcomes.texts)), counts > 1

    def each(place_of: Callable[[str], int]) -> Ints:
        return np.array(list(map(place_of, words)))[outcomes.codes]

    numbers = each(lambda word: int(word) if re.fullmatch(r"-1|[0-9]{1,4}", word) else -2)
    if spread.counts_from_zero or (numbers[is_list] == 0).any():
        yield numbers.clip(-1)
    if (numbers == counts)[is_list].any():
        yield (numbers - 1).clip(-1)
    if spread.options and (numbers == -1).any():
        yield numbers + 1
    letters = each(lambda word: ord(word) - ord("a") if len(word) == 1 and "a" <= word <= "z" else -1)
    if _mostly_within(letters, counts, is_list):
        yield letters


def _mostly_within(places: Ints, counts: Ints, rows: Bools) -> bool:
    given = rows & (places >= 0)
    return bool(given.any() and 10 * (places >= counts)[given].sum() <= given.sum())
