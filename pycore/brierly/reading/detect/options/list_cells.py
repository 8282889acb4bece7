"""Find the columns whose cells each hold a list of probabilities, one for each option."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.notation.lists import items_of, marks_of, named_values
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.apply.option_cells import cells_of
from brierly.reading.detect.options.sets import SetJudge
from brierly.reading.detect.roles.rules import Candidate, headed_probability, is_free_text
from brierly.reading.recipe.types import OptionsRecipe, SetRecipe

_MIN_SHARE_OF_LISTS = 0.5
_MIN_SHARE_OF_SINGLE_PROBABILITIES = 0.5
_MIN_SHARE_OF_EQUAL_LENGTHS = 0.5
_BETWEEN_ITEMS = frozenset(";|,/")
_WORDS_FOR_OPTIONS = ("choice", "outcomes", "answers", "labels", "categories")
_WORDS_FOR_MARKS = ("gold", "class", "labels", "targets")


def find_lists(judge: SetJudge) -> OptionsRecipe | None:
    """Return the columns that hold lists of probabilities, unless another column holds the forecasts."""
    found = []
    for column in judge.columns:
        if lists := _as_a_set(judge, column):
            found.append(_with_single_values(judge, lists))
    sets = judge.with_roles(found)
    if not sets:
        return None
    used = {name for one in sets for name in one.columns}
    named_markets = [name for name in judge.known_as("market") or () if name not in used]
    sets += tuple(SetRecipe(name=name, role="market", columns=(name,)) for name in named_markets)
    if "probability" not in judge.known.columns and _has_a_rival(judge, sets[0], used):
        return None
    return OptionsRecipe(sets=sets, listed_in=_column_of_options(judge, sets))


def _has_a_rival(judge: SetJudge, lists: SetRecipe, used: set[str]) -> bool:
    """Return whether rows with a list also have a probability in another column, which is then the forecast."""
    sample = judge.table.sample
    is_a_list = ~sample.cells(lists.columns[0]).blank
    for column in judge.columns:
        is_a_class_number = all(len(text) == 1 for text in column.content.counts)
        if column.name in used or not headed_probability(column) or is_a_class_number:
            continue
        if not sample.column(column.index).blank[is_a_list].all():
            return True
    return False


def _as_a_set(judge: SetJudge, column: Candidate) -> SetRecipe | None:
    """Return the column as a set of probabilities over options, or None if too few of its cells are such lists."""
    content = column.content
    if content.numbers == 1 or content.is_dates or is_free_text(column) or column.suggests("weight", "question"):
        return None
    if _marks_the_outcome(judge, column):
        return None
    split = {text: named_values(text) for text in content.counts if _could_be_a_list(text)}
    lists = {text: pairs for text, pairs in split.items() if _are_probabilities(pairs)}
    if not lists:
        return None
    # A stray cell such as 0;1 is a slip. Brackets and names leave no doubt.
    has_marked_lists = any(text[0] in "[{" or all(_names_in(pairs)) for text, pairs in lists.items())
    is_certain = judge.table.form == "JSON" or has_marked_lists
    # One label among many may read as a list, as "Elm 52, Oak 48" does.
    share_of_lists = content.share(lambda text: text in lists or (is_certain and not _is_a_label(text)))
    if share_of_lists < _MIN_SHARE_OF_LISTS:
        return None
    unfitted = SetRecipe(name=column.name if judge.table.has_header else "", role="probability", columns=(column.name,))
    cells = cells_of(judge.table.sample, OptionsRecipe(sets=(unfitted,)))
    if fitted := judge.fitted(unfitted.name, unfitted.columns, cells.values[0], cells.options.width):
        return fitted
    is_headed = column.suggests("probability") or column.name in (judge.known_as("probability") or ())
    return unfitted if is_certain and is_headed else None


def _names_in(pairs: Sequence[tuple[str, str]]) -> list[str]:
    return [name for name, _ in pairs]


def _could_be_a_list(text: str) -> bool:
    """Return whether the text has a list's brackets or separators. This is quick, so labels cost next to nothing."""
    return (text[0] in "[({" or not _BETWEEN_ITEMS.isdisjoint(text)) and not is_number(text)


def _marks_the_outcome(judge: SetJudge, column: Candidate) -> bool:
    """Return whether lists such as `[0, 1, 0]` mark what happened. Under other headers they are certain forecasts."""
    is_headed = column.suggests("outcome") or column.has_word(*_WORDS_FOR_MARKS)
    is_named = column.name in (judge.known_as("outcome") or ())
    return (is_headed or is_named) and column.content.share(marks_of) >= _MIN_SHARE_OF_LISTS


def _with_single_values(judge: SetJudge, lists: SetRecipe) -> SetRecipe:
    """Return the set with a second column added, if one holds the probability of yes for rows without a list."""
    if not judge.table.sample.cells(lists.columns[0]).blank.any():
        return lists
    role = "market" if lists.priced else "probability"
    for column in judge.columns:
        if column.suggests(role) and column.content.probabilities >= _MIN_SHARE_OF_SINGLE_PROBABILITIES:
            return replace(lists, columns=(*lists.columns, column.name))
    return lists


def _column_of_options(judge: SetJudge, sets: tuple[SetRecipe, ...]) -> str | None:
    """Return the column whose lists are as long as those of the probabilities."""
    if named := judge.known_as("option"):
        return named[0]
    sample, used = judge.table.sample, {name for one in sets for name in one.columns}
    lists = sample.cells(sets[0].columns[0])
    pairs = map(named_values, lists.texts)
    # A list that names its own options needs no other.
    lengths = np.array([0 if any(_names_in(one)) else len(one) for one in pairs])[lists.codes]
    needed = max(1, _MIN_SHARE_OF_EQUAL_LENGTHS * (lengths > 1).sum())

    def fits(column: Candidate) -> bool:
        is_unnamed = not (column.heading.roles or is_free_text(column))
        if not (column.suggests("option") or is_unnamed or column.has_word(*_WORDS_FOR_OPTIONS)):
            return False
        cells = sample.column(column.index)
        own_lengths = np.array([len(items_of(text)) for text in cells.texts])[cells.codes]
        return bool(((lengths > 1) & (own_lengths == lengths)).sum() >= needed)

    unused = [column for column in judge.columns if column.name not in used]
    fitting = [column for column in unused if not _marks_the_outcome(judge, column) and fits(column)]
    return max(fitting, key=lambda column: column.firmness("option")).name if fitting else None


def _is_a_label(text: str) -> bool:
    return text[0].isalpha() and " " in text and len(items_of(text)) == 1


def _are_probabilities(pairs: list[tuple[str, str]]) -> bool:
    forms = [spelling(value)[0] for _, value in pairs]
    return Form.UNREADABLE not in forms and sum(form != Form.MISSING for form in forms) > 1
