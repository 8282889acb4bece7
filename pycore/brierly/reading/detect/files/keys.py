"""The columns on which two tables meet, found by the values that they share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from brierly.base.phrases import folded
from brierly.model.arrays import Ints, renumber
from brierly.model.column import Column
from brierly.notation.dates import iso_day, parse_date
from brierly.reading.detect.roles.rules import Candidate, candidates, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import A_FEW, HALF, NEARLY_ALL

_BETWEEN = " · "


def aliases_in(matches: Sequence[str]) -> dict[str, str]:
    """From the name in another file to the name among the forecasts. Either may itself hold an equals sign."""
    return {
        folded(match[at + 1 :]): folded(match[:at]) for match in matches for at, mark in enumerate(match) if mark == "="
    }


@dataclass(frozen=True, eq=False)
class KeyColumn:
    column: Candidate
    cells: Column

    @cached_property
    def values(self) -> list[str]:
        return list(map(_as_day if self.column.content.is_dates else folded, self.cells.texts))

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.values) - {""}


def _as_day(text: str) -> str:
    """One day is one key however it is written, unless its day and month could be either way round."""
    parsed = parse_date(text)
    moments = {seconds for seconds in parsed[:2] if not np.isnan(seconds)} if parsed else set()
    return iso_day(moments.pop()) if parsed and parsed[2] and len(moments) == 1 else folded(text)


def key_columns(table: Table, excluded: Collection[int]) -> list[KeyColumn]:
    """Names, ids and dates. Probabilities and outcomes are shared by any two tables."""
    return [
        KeyColumn(column, table.column(column.index))
        for column in candidates(table)
        if column.index not in excluded
        and column.content.filled
        and not is_free_text(column)
        and not column.content.has_fractions
        and (not column.content.is_only_outcomes or column.suggests("question"))
    ]


@dataclass(frozen=True, eq=False)
class Keys:
    """Each row's key as a number, with each number's value and its spelling in the file. An empty key is no key."""

    codes: Ints
    values: list[str]
    labels: list[str]

    @classmethod
    def of(cls, columns: Sequence[KeyColumn], aliases: Mapping[str, str]) -> "Keys":
        codes, firsts = renumber(columns[0].cells.codes)
        for column in columns[1:]:
            codes, firsts = renumber(codes, column.cells.codes)
        held = list(zip(*(column.cells.codes[firsts].tolist() for column in columns), strict=True))
        numbers: dict[str, int] = {}
        labels, merged = [], []
        for cells in held:
            parts = [column.values[code] for column, code in zip(columns, cells, strict=True)]
            label = _BETWEEN.join(column.cells.texts[code] for column, code in zip(columns, cells, strict=True))
            value = _BETWEEN.join(parts) if any(parts) else ""
            value = aliases.get(folded(label), value) if aliases else value
            if value not in numbers:
                numbers[value] = len(numbers)
                labels.append(label if value else "")
            merged.append(numbers[value])
        return cls(np.array(merged, np.intp)[codes], list(numbers), labels)

    def places_in(self, other: "Keys") -> Ints:
        """For each of these keys, its number among the other's, or −1."""
        numbers = {value: number for number, value in enumerate(other.values) if value}
        return np.array([numbers.get(value, -1) for value in self.values], np.intp)


@dataclass(frozen=True, eq=False)
class Link:
    """Between the forecasts (`own`) and another table."""

    own_columns: list[KeyColumn]
    other_columns: list[KeyColumn]
    aliases: Mapping[str, str]

    @cached_property
    def own(self) -> Keys:
        return Keys.of(self.own_columns, {})

    @cached_property
    def other(self) -> Keys:
        return Keys.of(self.other_columns, self.aliases)

    @cached_property
    def partners(self) -> Ints:
        """For each row of the forecasts, the number of its key in the other table, or −1."""
        return self.own.places_in(self.other)[self.own.codes]

    @cached_property
    def own_partners(self) -> Ints:
        """The same for each row of the other table."""
        return self.other.places_in(self.own)[self.other.codes]

    @property
    def other_indexes(self) -> list[int]:
        return [key.column.index for key in self.other_columns]


def find_link(
    own: list[KeyColumn], other: list[KeyColumn], aliases: Mapping[str, str], spans_dates: bool
) -> Link | None:
    """The pair that shares the most values, with any further pairs that it takes to tell the questions apart."""
    pairs = [(one, two) for one, two in product(own, other) if _shared(one, two, aliases)]
    pairs.sort(key=lambda pair: _rank(pair[0], pair[1], aliases), reverse=True)
    if not pairs:
        return None
    link = Link([pairs[0][0]], [pairs[0][1]], aliases)
    for one, two in pairs[1:]:
        is_date = one.column.content.is_dates
        if (
            one in link.own_columns
            or two in link.other_columns
            or _numbers_rows(one, two)
            or (is_date and not spans_dates)
        ):
            continue
        finer = Link([*link.own_columns, one], [*link.other_columns, two], aliases)
        own_kept = (finer.partners >= 0).sum() / max(1, (link.partners >= 0).sum())
        other_kept = (finer.own_partners >= 0).sum() / max(1, (link.own_partners >= 0).sum())
        parts_the_other = len(finer.other.values) > len(link.other.values) and max(own_kept, other_kept) >= HALF
        # Forecasts for two cities, and observations for one.
        parts_own = not is_date and len(finer.own.values) > len(link.own.values) and other_kept == 1
        if parts_the_other or (parts_own and not one.column.suggests("forecaster")):
            link = finer
    return link


def _shared(one: KeyColumn, two: KeyColumn, aliases: Mapping[str, str]) -> int:
    """How many values, or 0 where it could be chance: any two columns of small numbers share a few."""
    shared = len(one.distinct & ({aliases.get(value, value) for value in two.distinct} if aliases else two.distinct))
    if one.column.content.is_text or _are_named_alike(one, two):
        return shared
    is_an_id = all(key.column.suggests("question") or key.column.has_word("id", "no", "number") for key in (one, two))
    least = A_FEW if is_an_id or one.column.content.is_dates else NEARLY_ALL
    return shared if shared >= least * min(len(one.distinct), len(two.distinct)) else 0


def _are_named_alike(one: KeyColumn, two: KeyColumn) -> bool:
    return folded(one.column.name) == folded(two.column.name)


def _numbers_rows(one: KeyColumn, two: KeyColumn) -> bool:
    """Two files that each number their own rows share those numbers, in whatever order their questions stand."""
    return all(key.column.content.is_row_numbers and not key.column.suggests("question") for key in (one, two))


def _rank(one: KeyColumn, two: KeyColumn, aliases: Mapping[str, str]) -> tuple[float, ...]:
    shared = _shared(one, two, aliases)
    is_solid = shared >= A_FEW * min(len(one.distinct), len(two.distinct))
    names_questions = one.column.suggests("question") + two.column.suggests("question")
    is_incidental = one.column.suggests("group", "forecaster") or len(one.distinct) == 1 < len(one.cells.codes)
    is_serial = one.column.content.is_row_numbers and two.column.content.is_row_numbers
    is_date = one.column.content.is_dates
    return is_solid, not is_incidental, not is_serial, not is_date, shared, names_questions, _are_named_alike(one, two)
