"""The rows of two tables that belong together, found by the columns that they are joined on."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.base.phrases import folded
from brierly.model.arrays import Bools, Ints, renumber
from brierly.model.column import Column
from brierly.reading.apply.labels import BETWEEN_PARTS
from brierly.reading.assemble.key_values import Comparison, comparisons_of, day_number, key_values
from brierly.reading.recipe.types import KeyPair

# Each pair holds a question's name among the forecasts, and its name in another file.
Matches = tuple[tuple[str, str], ...]


def aliases_of(matches: Matches) -> dict[str, str]:
    """Return, for each matched name in another file, the name among the forecasts. Both are folded."""
    return {folded(other): folded(own) for own, other in matches}


@dataclass(frozen=True, eq=False)
class Keys:
    """Each row's key as a number, with each number's value and its spelling in the file. An empty value is no key."""

    codes: Ints
    values: list[str]
    labels: list[str]

    def places_in(self, other: "Keys") -> Ints:
        """Return, for each of these keys, its number among the other's, or −1."""
        return np.array([other.numbers.get(value, -1) for value in self.values], np.intp)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {value: number for number, value in enumerate(self.values) if value}

    @property
    def labels_by_value(self) -> dict[str, str]:
        return {value: label for value, label in zip(self.values, self.labels, strict=True) if value}


def keys_of(columns: Sequence[Column], comparisons: Sequence[Comparison], matches: Matches = ()) -> Keys:
    """Return the keys that these columns make together. A matched name, or part, counts as its partner."""
    slot = ("keys", *columns[1:], *comparisons, matches)
    if slot not in columns[0].derived:
        columns[0].derived[slot] = _numbered(columns, comparisons, aliases_of(matches))
    keys: Keys = columns[0].derived[slot]
    return keys


def _numbered(columns: Sequence[Column], comparisons: Sequence[Comparison], aliases: Mapping[str, str]) -> Keys:
    codes, firsts = renumber(columns[0].codes)
    for column in columns[1:]:
        codes, firsts = renumber(codes, column.codes)
    values_of, labels_of = [], []
    for column, comparison in zip(columns, comparisons, strict=True):
        cells, compared, written = column.codes[firsts].tolist(), key_values(column, comparison), column.texts
        if aliases and len(columns) > 1:
            compared = [aliases.get(value, value) for value in compared]
        values_of.append([compared[cell] for cell in cells])
        labels_of.append([written[cell] for cell in cells])
    numbers: dict[str, int] = {}
    labels, merged = [], []
    for parts, written_parts in zip(zip(*values_of, strict=True), zip(*labels_of, strict=True), strict=True):
        label = BETWEEN_PARTS.join(written_parts)
        value = BETWEEN_PARTS.join(parts) if any(parts) else ""
        if aliases:
            value = aliases.get(folded(label), value)
        if value not in numbers:
            numbers[value] = len(numbers)
            labels.append(label if value else "")
        merged.append(numbers[value])
    return Keys(np.array(merged, np.intp)[codes], list(numbers), labels)


@dataclass(frozen=True, eq=False)
class Link:
    """The keys of a table of forecasts (`own`), and of the table that it is joined to."""

    own: Keys
    other: Keys

    @cached_property
    def partners(self) -> Ints:
        """For each row of the forecasts, the number of its key in the other table, or −1."""
        return self.own.places_in(self.other)[self.own.codes]

    @cached_property
    def own_partners(self) -> Ints:
        """For each row of the other table, the number of its key among the forecasts, or −1."""
        return self.other.places_in(self.own)[self.other.codes]

    def first_rows(self, *preferred: Bools) -> Ints:
        """Return one row of the other table for each of its keys, or −1 where no mask has one.

        Each of `preferred` is a mask over those rows. A key gets its first row in the last mask that has any.
        """
        rows = np.full(len(self.other.values), -1)
        for some in preferred:
            last_first = np.flatnonzero(some)[::-1]
            rows[self.other.codes[last_first]] = last_first
        return rows

    def for_each_forecast(self, by_key: Ints) -> Ints:
        """Return a value of each of the other table's keys for each row of the forecasts, or −1 with no partner."""
        return np.append(by_key, -1)[self.partners]


def link_on(pairs: Sequence[KeyPair], own: Mapping[str, Column], other: Mapping[str, Column], matches: Matches) -> Link:
    """Return the link between two tables, whose columns are given by name."""
    own_ways, other_ways = zip(*map(comparisons_of, pairs), strict=True)
    own_keys = keys_of([own[pair.own] for pair in pairs], own_ways)
    other_keys = keys_of([other[pair.other] for pair in pairs], other_ways, matches)
    for place, pair in enumerate(pairs):
        if pair.days_apart > 0:
            own_keys = _moved_to_near_days(own_keys, other_keys, place, pair.days_apart)
    return Link(own_keys, other_keys)


def _moved_to_near_days(own: Keys, other: Keys, place: int, days_apart: int) -> Keys:
    """Return the keys as the other table dates them. `place` is that of the day among the parts of a key."""
    theirs, moved = _days_by_event(other, place), {}
    for event, days in _days_by_event(own, place).items():
        their_days = theirs.get(event, {})
        for day, partner in _near_days(sorted(days), sorted(their_days), days_apart).items():
            moved[days[day]] = their_days[partner]
    values = [moved.get(value, value) for value in own.values]
    labels = dict(zip(values, own.labels, strict=True))
    numbers = {value: number for number, value in enumerate(labels)}
    codes = np.array([numbers[value] for value in values], np.intp)[own.codes]
    return Keys(codes, list(labels), list(labels.values()))


def _days_by_event(keys: Keys, place: int) -> dict[tuple[str, ...], dict[float, str]]:
    """Return, for the other parts of each key, its days with the whole key of each."""
    found: dict[tuple[str, ...], dict[float, str]] = {}
    for value in keys.values:
        parts = value.split(BETWEEN_PARTS)
        if place < len(parts) and not np.isnan(day := day_number(parts.pop(place))):
            found.setdefault(tuple(parts), {})[day] = value
    return found


def _near_days(own: list[float], theirs: list[float], days_apart: int) -> dict[float, float]:
    """Return the partner of each day that has one. Both lists are sorted.

    Games on successive days slip together, so they meet in order. Otherwise a day takes the nearest that is free.
    """
    if len(own) == len(theirs) and all(abs(one - two) <= days_apart for one, two in zip(own, theirs, strict=True)):
        return dict(zip(own, theirs, strict=True))
    free, found = sorted(set(theirs) - set(own)), {}
    for day in set(own) - set(theirs) if free else ():
        at = bisect_left(free, day)
        gap, nearest = min((abs(near - day), near) for near in free[max(0, at - 1) : at + 1])
        if gap <= days_apart:
            found[day] = nearest
    return found
