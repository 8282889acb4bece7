"""Tables of prices, hung on the questions of a record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from brierly.base.errors import DAY_OR_MONTH, BrierlyError
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.model.parts import Dates, History
from brierly.reading.apply.arrays import concatenated
from brierly.reading.apply.parts import Entries, Parts, Questions
from brierly.reading.assemble.keys import Link, link_on
from brierly.reading.assemble.stacking import Stack
from brierly.reading.recipe.types import OPTION_KEY, ColumnRecipe, Join, Recipe


def read_histories(
    stack: Stack, question: Ints, parts: Mapping[int, Parts], recipe: Recipe
) -> tuple[dict[str, History], list[Link]]:
    """Return each market's prices, and the links by which they met the forecasts.

    `question` numbers the question of each of the stack's rows. Tables that name one market are stacked.
    """
    by_market: dict[str, list[History]] = {}
    links: list[Link] = []
    for place, prices in parts.items():
        if recipe.tables[place].holds != "prices":
            continue
        prices = _by_option(prices)
        asked, option = np.full(len(prices), -1), None
        for at, table in enumerate(stack.tables):
            for join in (one for one in recipe.joins if (one.forecasts, one.other) == (table.place, place)):
                rows, labels = _key_columns(table.parts.entries, join)
                links.append(link := link_on(join.pairs, labels, prices.entries.labels, recipe.matches))
                of_key = np.full(len(link.own.values) + 1, -1)
                of_key[link.own.codes] = question[stack.starts[at] + rows]
                asked = np.where(asked >= 0, asked, of_key[link.own_partners])
                option = option or _option_of_each_price(link, labels, table.recipe.column("option"))
        for name, history in _histories_in(prices, asked, option, recipe.tables[place].files):
            by_market.setdefault(name, []).append(history)
    return {name: concatenated(each, [len(one.price) for one in each]) for name, each in by_market.items()}, links


def _key_columns(entries: Entries, join: Join) -> tuple[Ints, Mapping[str, Column]]:
    """Return the columns that the forecasts are joined on, with the row that each of their cells comes from."""
    if entries.options is None or entries.offered is None or all(pair.own != OPTION_KEY for pair in join.pairs):
        return np.arange(len(entries.line)), entries.labels
    rows = np.nonzero(entries.offered)[0]
    labels = {name: column.take(rows) for name, column in entries.labels.items()}
    return rows, labels | {OPTION_KEY: entries.options.names.take(entries.offered.ravel())}


def _option_of_each_price(link: Link, labels: Mapping[str, Column], role: ColumnRecipe | None) -> Column | None:
    """Return the option as the forecasts spell it, which a match of two names may have changed."""
    if (options := labels.get(role.name if role else OPTION_KEY)) is None:
        return None
    row_of_key = np.full(len(link.own.values) + 1, -1)
    row_of_key[link.own.codes] = np.arange(len(link.own.codes))
    return options.picked(row_of_key[link.own_partners])


def _by_option(prices: Parts) -> Parts:
    """Return a table that has a column for each option as one with a row for each price."""
    entries = prices.entries
    if entries.options is None or entries.offered is None:
        return prices
    rows = np.nonzero(entries.offered)[0]
    each = replace(entries, options=None, offered=None, teams={}).take(rows)
    labels = each.labels | {OPTION_KEY: entries.options.names.take(entries.offered.ravel())}
    values = {name: matrix[entries.offered] for name, matrix in prices.questions.prices.items() if matrix.ndim == 2}
    return Parts(questions=Questions(prices=values), entries=replace(each, labels=labels))


def _histories_in(
    prices: Parts, question: Ints, option: Column | None, files: Sequence[str]
) -> Iterator[tuple[str, History]]:
    """A column in the role of the forecaster says whose price each row is."""
    dates, venues = prices.entries.date, prices.entries.forecaster
    if dates is None:
        dates = Dates(np.full(len(prices), np.nan), np.zeros(len(prices), np.bool_))
    elif dates.other_seconds is not None:
        cause = "Dates such as 01/02/2026 could have the day or the month first."
        raise BrierlyError("ambiguous-dates", cause, choices=[DAY_OR_MONTH]).in_file(" and ".join(files))
    for name, values in prices.questions.prices.items():
        history = History(values, question, dates, option)
        is_usable = (question >= 0) & ~np.isnan(values) & prices.entries.is_sound
        if venues is None:
            yield name, history.take(is_usable)
            continue
        for code, venue in enumerate(venues.texts):
            if venue:
                yield venue, history.take(is_usable & (venues.codes == code))
