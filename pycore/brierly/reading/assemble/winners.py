"""Which of a question's options an outcome names."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from brierly.base.phrases import folded, names
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.notation.lists import marks_of
from brierly.notation.matches import as_results
from brierly.reading.apply.parts import OptionNames
from brierly.reading.recipe.types import Numbering, OptionsRecipe

_NUMBERED = re.compile(r"option ([1-9][0-9]{0,3})", re.I)
_FIRST_NUMBERS = {"from-0": 0, "from-1": 1, "from-minus-1": -1}
NOT_A_NUMBER = -2


def not_an_option(options: Sequence[str]) -> str:
    """Return the cause and the remedy, to follow the quoted outcome."""
    return f"is not one of the options. Write {names(options, 'or')}, or leave it empty until the question resolves."


def same_names(options: Column, outcomes: Column, aliases: Mapping[str, str]) -> tuple[Ints, Ints]:
    """Return a number for each row of either column, equal where the outcome names the option, and else negative."""
    numbers = {name: number for number, name in enumerate(map(folded, options.texts)) if name}
    words = list(map(folded, outcomes.texts))
    meant = {**as_results(list(numbers), words), **aliases}
    of_option = np.array([numbers.get(folded(text), -2) for text in options.texts], np.int32)
    of_outcome = np.array([numbers.get(word, numbers.get(meant.get(word, ""), -1)) for word in words], np.int32)
    return of_option.take(options.codes), of_outcome.take(outcomes.codes)


def winners_of(outcomes: Column, options: OptionNames, teams: Mapping[str, Column], recipe: OptionsRecipe) -> Ints:
    """Return the index of the option that happened on each row, or −1 where the outcome names none."""
    if recipe.numbering is None:
        return winners_by_name(outcomes, options, teams, recipe)
    return winners_by_place(outcomes, options.is_named.sum(axis=1), recipe.numbering)


def winners_by_name(outcomes: Column, options: OptionNames, teams: Mapping[str, Column], recipe: OptionsRecipe) -> Ints:
    """Return the index of the option that each outcome names, or −1.

    An outcome may be the option's name or its column's, "Option 2", a list that marks it, or a team in a match.
    """
    places = _by_option_number(outcomes, options.width)
    marked = _by_marks(outcomes, options)
    places[marked >= 0] = marked[marked >= 0]
    headers = {
        folded(header): folded(option)
        for one in recipe.in_role("probability")
        for header, option in zip(one.columns, recipe.names, strict=False)
    }
    of_options, of_outcomes = same_names(options.names, outcomes, headers)
    rows, found = np.nonzero(of_options.reshape(-1, options.width) == of_outcomes[:, None])
    places[rows] = found
    for team, place in zip(teams.values(), (0, 2), strict=False):
        of_team, of_winner = same_names(team, outcomes, {})
        places[(places < 0) & (of_team == of_winner)] = place
    return places


def _by_option_number(outcomes: Column, width: int) -> Ints:
    numbered = (_NUMBERED.fullmatch(text) for text in outcomes.texts)
    places = [int(one[1]) - 1 if one and int(one[1]) <= width else -1 for one in numbered]
    return np.array(places, np.intp)[outcomes.codes]


def _by_marks(outcomes: Column, options: OptionNames) -> Ints:
    marks = [marks_of(text) for text in outcomes.texts]
    if not any(marks):
        return np.full(len(outcomes.codes), -1)
    places = np.array([one.index(True) if one else -1 for one in marks])[outcomes.codes]
    lengths = np.array([len(one) for one in marks])[outcomes.codes]
    return np.where(lengths == options.is_named.sum(axis=1), places, -1)


def winners_by_place(outcomes: Column, counts: Ints, numbering: Numbering) -> Ints:
    """Return the index of the option whose place each outcome gives, or −1. Each row has `counts` options."""
    places = letters_in(outcomes) if numbering == "letters" else numbers_in(outcomes) - _FIRST_NUMBERS[numbering]
    return np.where((places >= 0) & (places < counts), places, -1)


def numbers_in(outcomes: Column) -> Ints:
    """Return each row's whole number, from −1 up, or `NOT_A_NUMBER`."""
    words = map(folded, outcomes.texts)
    numbers = [int(word) if re.fullmatch(r"-1|[0-9]{1,4}", word) else NOT_A_NUMBER for word in words]
    return np.array(numbers, np.intp)[outcomes.codes]


def letters_in(outcomes: Column) -> Ints:
    """Return 0 for each A, 1 for each B and so on, and −1 for what is no single letter."""
    words = map(folded, outcomes.texts)
    places = [ord(word) - ord("a") if re.fullmatch("[a-z]", word) else -1 for word in words]
    return np.array(places, np.intp)[outcomes.codes]
