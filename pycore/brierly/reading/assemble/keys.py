"""The rows of two tables that belong together, found by the columns that they are joined on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.base.phrases import folded
from brierly.model.arrays import Bools, Ints, renumber
from brierly.model.column import Column
from brierly.notation.dates import iso_day, parse_date
from brierly.reading.recipe.types import KeyPair

BETWEEN_PARTS = " · "
# Each pair holds a question's name among the forecasts, and its name in another file.
Matches = tuple[tuple[str, str], ...]


def aliases_of(matches: Matches) -> dict[str, str]:
    """Return, for each matched name in another file, the name among the forecasts. Both are folded."""
    return {folded(other): folded(own) for own, other in matches}


def key_values(column: Column, are_dates: bool) -> list[str]:
    """Return each distinct cell as it is compared: with no regard to case or spacing, and a date by its day."""
    slot = ("key values", are_dates)
    if slot not in column.derived:
        column.derived[slot] = list(map(_as_day if are_dates else folded, column.texts))
    values: list[str] = column.derived[slot]
    return values


def _as_day(text: str) -> str:
    """One day is one key however it is written, unless its day and month could be either way round."""
    parsed = parse_date(text)
    if parsed is None or not parsed[2]:
        return folded(text)
    moments = {seconds for seconds in parsed[:2] if not np.isnan(seconds)}
    return iso_day(moments.pop()) if len(moments) == 1 else folded(text)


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


def keys_of(columns: Sequence[Column], are_dates: Sequence[bool], matches: Matches = ()) -> Keys:
    """Return the keys that these columns make together. A matched name counts as its partner."""
    slot = ("keys", *columns[1:], *are_dates, matches)
    if slot not in columns[0].derived:
        columns[0].derived[slot] = _numbered(columns, are_dates, aliases_of(matches))
    keys: Keys = columns[0].derived[slot]
    return keys


def _numbered(columns: Sequence[Column], are_dates: Sequence[bool], aliases: Mapping[str, str]) -> Keys:
    codes, firsts = renumber(columns[0].codes)
    for column in columns[1:]:
        codes, firsts = renumber(codes, column.codes)
    values_of, labels_of = [], []
    for column, is_dates in zip(columns, are_dates, strict=True):
        cells, compared, written = column.codes[firsts].tolist(), key_values(column, is_dates), column.texts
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
    are_dates = [pair.dates for pair in pairs]
    own_keys = keys_of([own[pair.own] for pair in pairs], are_dates)
    return Link(own_keys, keys_of([other[pair.other] for pair in pairs], are_dates, matches))
