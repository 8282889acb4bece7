"""Which option an outcome names."""

from collections.abc import Iterator, Mapping

import numpy as np

from brierly.base.phrases import folded, names
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.reading.choices.cells import Cells
from brierly.reading.choices.sides import as_results, is_a_draw
from brierly.reading.choices.spread import Spread
from brierly.reading.layout.table import Table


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


def winning_places(table: Table, spread: Spread, cells: Cells, index: int) -> Ints:
    """For each row, the place of the option that this column names, or −1."""
    outcomes, places = table.column(index), np.full(len(table.grid), -1)
    headers = {
        folded(table.names[at]): folded(option)
        for one in spread.forecasters
        for at, option in zip(one.columns, spread.options, strict=False)
    }
    options, said = same_names(cells.options, outcomes, headers)
    rows, found = np.nonzero(options.reshape(-1, cells.width) == said[:, None])
    places[rows] = found
    for side, place in zip(spread.sides, (0, 2), strict=False):
        team, winner = same_names(table.column(side), outcomes, {})
        places[(places < 0) & (team == winner)] = place
    # In a match, 0, 1 and 2 are used in more than one way.
    is_match = cells.width == 3 and any(map(is_a_draw, spread.options))
    if (places < 0).all() and (spread.counts_from_zero or not is_match):
        counts = (~cells.options.blank).reshape(-1, cells.width).sum(axis=1)
        places = next(_by_position(outcomes, counts, spread.counts_from_zero), places)
        places[places >= counts] = -1
    return places


def _by_position(outcomes: Column, counts: Ints, from_zero: bool) -> Iterator[Ints]:
    """A, B and C, or numbers where it is evident whether they start at 0 or at 1."""
    words, is_list = list(map(folded, outcomes.texts)), counts > 1
    letters = np.array([ord(word) - ord("a") if len(word) == 1 and "a" <= word <= "z" else -1 for word in words])
    numbers = np.array([int(word) if word.isdecimal() and len(word) < 5 else -1 for word in words])[outcomes.codes]
    if from_zero or (numbers[is_list] == 0).any():
        yield numbers
    if (numbers == counts)[is_list].any():
        yield np.maximum(numbers - 1, -1)
    if _mostly_within(letters[outcomes.codes], counts, is_list):
        yield letters[outcomes.codes]


def _mostly_within(places: Ints, counts: Ints, rows: Bools) -> bool:
    given = rows & (places >= 0)
    return bool(given.any() and 10 * (places >= counts)[given].sum() <= given.sum())
