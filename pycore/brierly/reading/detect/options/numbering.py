"""Detect whether a column of outcomes names the options or gives their places, and from where it counts."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.option_sets import teams_in
from brierly.reading.apply.outcomes import says_something
from brierly.reading.apply.parts import OptionNames
from brierly.reading.assemble.winners import letters_in, numbers_in, winners_by_name, winners_by_place
from brierly.reading.detect.options.whole_rows import WholeRows
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import Numbering

_MIN_SHARE_READ_BY_PLACE = 0.9
# From this share on, the names that were passed over are a rival reading.
_MIN_SHARE_READ_BY_NAME = 0.5
_MAX_SHARE_OF_LETTERS_PAST_THE_OPTIONS = 0.1


@dataclass(frozen=True, eq=False)
class Winners:
    """`places` holds, for each row, the index of the option that happened, or −1.

    `numbering` is None where the outcomes were read as names. `passed_over` holds the places under a rival reading.
    """

    places: Ints
    numbering: Numbering | None = None
    passed_over: Ints | None = None


def detect_winners(table: Table, found: WholeRows, options: OptionNames, name: str) -> Winners:
    """Return the winners in the column with this name, by the one way that reads most of its rows.

    A numbering that the recipe has already, as that of an array, holds wherever the outcomes are no names.
    """
    recipe, outcomes = found.recipe, table.cells(name)
    by_name = winners_by_name(outcomes, options, teams_in(table, recipe), recipe)
    # In a match, 0, 1 and 2 are used in more than one way.
    if found.is_match and recipe.numbering is None:
        return Winners(by_name)
    option_counts = options.is_named.sum(axis=1)
    decided = int((says_something(outcomes) & (option_counts > 1)).sum())
    read_by_name = _count_read(by_name)
    if read_by_name == decided and recipe.names:
        return Winners(by_name)

    readings = {
        numbering: winners_by_place(outcomes, option_counts, numbering)
        for numbering in _numberings(outcomes, option_counts, found)
    }
    if not readings:
        return Winners(by_name)
    numbering = max(readings, key=lambda one: _count_read(readings[one]))
    by_place = readings[numbering]
    read_by_place = _count_read(by_place)
    if not read_by_name:
        return Winners(by_place, numbering if read_by_place else None)
    # One odd value is a slip, so places must read at least two rows more than names do.
    if read_by_place > read_by_name + 1 and read_by_place >= _MIN_SHARE_READ_BY_PLACE * decided:
        are_names_a_rival = read_by_name >= _MIN_SHARE_READ_BY_NAME * decided or bool(recipe.names)
        return Winners(by_place, numbering, by_name if are_names_a_rival else None)
    is_a_tie = read_by_place == read_by_name and not recipe.names and (by_place != by_name).any()
    return Winners(by_name, None, by_place if is_a_tie else None)


def _count_read(places: Ints) -> int:
    return int(np.count_nonzero(places >= 0))


def _numberings(outcomes: Column, option_counts: Ints, found: WholeRows) -> Iterator[Numbering]:
    """Yield the numberings that the values give evidence for, such as a 0, or the number of the last option."""
    numbers, has_options = numbers_in(outcomes), option_counts > 1
    if found.recipe.numbering == "from-0" or (numbers[has_options] == 0).any():
        yield "from-0"
    if (numbers == option_counts)[has_options].any():
        yield "from-1"
    if found.recipe.names and (numbers == -1).any():
        yield "from-minus-1"
    letters = letters_in(outcomes)
    is_a_letter = has_options & (letters >= 0)
    if is_a_letter.any() and (letters >= option_counts)[is_a_letter].mean() <= _MAX_SHARE_OF_LETTERS_PAST_THE_OPTIONS:
        yield "letters"


def are_result_codes(values: Collection[str]) -> bool:
    """Return whether the values are codes for a match, such as 1, 0 and 2. A 0 and a 1 alone are a no and a yes."""
    is_numbers = all(re.fullmatch(r"-?[0-3](\.0)?", text) for text in values)
    return is_numbers and len(values) <= 3 and any(said(text) > Said.YES for text in values)
