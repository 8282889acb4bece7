"""Columns that could be part of a key, and what a pair of them in two tables have in common."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import product

from brierly.base.phrases import folded
from brierly.model.column import Column
from brierly.model.options import DateOrder
from brierly.notation.dates import parse_date
from brierly.notation.spellings import spelling
from brierly.reading.assemble.key_values import Comparison, has_a_time, key_values, written_day
from brierly.reading.detect.roles.rules import Candidate, candidates, is_free_text
from brierly.reading.formats.naming import DAY_IN_A_NAME
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import ComparedBy, KeyPair
from brierly.reading.vocabulary import key_words
from brierly.reading.vocabulary.header_words import name_parts, sides_between

_MIN_SHARE_OF_NUMBERS = 0.5
_MIN_SHARE_WITH_DECIMALS = 0.5
# Two columns with times of day are compared to the second if that keeps this share of the days that they share.
_MIN_SHARE_OF_DAYS_WITH_EQUAL_TIMES = 0.9
_CELLS_TO_TRY_FOR_A_TIME = 100


class Likeness(IntEnum):
    """How well the headers and the kinds of two columns say that they hold the same thing."""

    # Opposite sides, a date of writing beside that of an event, or numbers that nothing marks as ids.
    WEAK = 0
    UNSTATED = 1
    ALIKE = 2


@dataclass(frozen=True, eq=False)
class KeyColumn:
    """A column that could be part of a key, with all its cells. `date_order` is one that the user gave."""

    column: Candidate
    cells: Column
    date_order: DateOrder | None = None
    has_header: bool = True
    names_files: bool = False
    # In a market's download, no two markets share an id, as they may a title.
    is_a_markets_id: bool = False

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def is_dates(self) -> bool:
        """Whether it holds dates, or the names of several files that each have one."""
        is_dated = self.names_files and self.cells.size > 1 and all(map(DAY_IN_A_NAME.search, self.cells.texts))
        return self.column.content.is_dates or is_dated

    @property
    def is_numbers(self) -> bool:
        return not self.is_dates and self.column.content.numbers >= _MIN_SHARE_OF_NUMBERS

    @cached_property
    def plain_name(self) -> str:
        """Its header, however the words are joined."""
        return "".join(name_parts(self.name)) if self.name.isascii() else folded(self.name)

    @property
    def is_an_id(self) -> bool:
        return self.column.suggests("question") or self.column.has_word(*key_words.IDS)

    @property
    def is_an_amount(self) -> bool:
        names_things = self.column.has_word(*key_words.IDS, *key_words.OCCASIONS) and not self.column.has_word("of")
        return self.is_numbers and self.column.has_word(*key_words.AMOUNTS) and not names_things

    @cached_property
    def is_measured(self) -> bool:
        """Whether it holds numbers with decimals, as a temperature does. They repeat across tables by chance."""
        if not self.is_numbers or self.is_an_id:
            return False
        return self.column.content.share(lambda text: spelling(text)[1] % 1 > 0) >= _MIN_SHARE_WITH_DECIMALS

    @cached_property
    def side(self) -> int:
        """1 for the home or first team, −1 for the other, and 0 for any other column."""
        is_headed = bool(self.column.heading.words) and self.column.content.is_text
        return sides_between(self.name, "home 1") if is_headed else 0

    @property
    def dates_the_writing(self) -> bool:
        return self.is_dates and not self.dates_the_event and self.column.has_word(*key_words.OF_WRITING)

    @property
    def dates_the_event(self) -> bool:
        return self.is_dates and self.column.has_word(*key_words.OF_THE_EVENT)

    @cached_property
    def orders(self) -> tuple[DateOrder | None, ...]:
        """The orders of day and month that its dates may have, or only None where that makes no difference."""
        days = [parsed for text in set(map(written_day, self.cells.texts)) if (parsed := parse_date(text))]
        if all(day_first == month_first for day_first, month_first, *_ in days):
            return (None,)
        if self.date_order:
            return (self.date_order,)
        not_dmy, not_mdy = (sum(math.isnan(day[at]) for day in days) for at in (0, 1))
        return ("dmy", "mdy") if not_dmy == not_mdy else ("dmy",) if not_dmy < not_mdy else ("mdy",)

    @property
    def has_times(self) -> bool:
        return any(map(has_a_time, self.cells.texts[:_CELLS_TO_TRY_FOR_A_TIME]))

    @cached_property
    def is_padded(self) -> bool:
        """Whether its numbers have zeros in front, which a spreadsheet would drop."""
        return self.is_numbers and any(text.startswith("0") and text[1:].isdigit() for text in self.cells.texts)

    def values(self, by: ComparedBy | None = None, order: DateOrder | None = None) -> set[str]:
        return set(key_values(self.cells, Comparison(by in ("day", "moment"), by, order))) - {""}

    @cached_property
    def distinct(self) -> set[str]:
        """Its values under every way in which they might be compared."""
        if self.is_dates:
            days = set[str]().union(*(self.values("day", order) for order in self.orders))
            return days | self.values() if self.names_files else days
        return self.values() | self.values("number") if self.is_padded else self.values()

    @cached_property
    def count(self) -> int:
        """How many different values it has."""
        if self.is_dates:
            return len(self.values("day", self.orders[0]))
        return len(self.values()) if self.is_padded else len(self.distinct)


def key_column(column: Candidate, table: Table, date_order: DateOrder | None = None) -> KeyColumn:
    names_files = column.index in table.made and table.made[column.index] is table.stem
    return KeyColumn(column, table.column(column.index), date_order, table.has_header, names_files)


def key_columns(table: Table, excluded: Collection[int], date_order: DateOrder | None = None) -> list[KeyColumn]:
    """Return the columns of names, ids and dates. Probabilities, outcomes and counts are shared by any two tables."""
    found = (
        key_column(column, table, date_order)
        for column in candidates(table)
        if column.index not in excluded
        and column.content.filled
        and not is_free_text(column)
        and not column.content.has_fractions
        and (not column.content.is_only_outcomes or column.suggests("question"))
    )
    return [key for key in found if not key.is_an_amount]


@dataclass(frozen=True)
class ColumnPair:
    """A column of the forecasts, and one of another table."""

    own: KeyColumn
    other: KeyColumn

    @property
    def is_dates(self) -> bool:
        """A file's name with a day in it is a date only beside another."""
        if self.own.names_files or self.other.names_files:
            return self.own.is_dates and self.other.is_dates
        return self.own.is_dates or self.other.is_dates

    @property
    def has_one_name(self) -> bool:
        return self.own.plain_name == self.other.plain_name

    @property
    def are_ids(self) -> bool:
        return self.own.is_an_id and self.other.is_an_id

    @property
    def is_serial(self) -> bool:
        """Whether each table counts its rows in it, which any two tables would do alike."""
        return self.own.column.content.is_row_numbers and self.other.column.content.is_row_numbers

    @property
    def counts_rows(self) -> bool:
        """Whether it numbers the rows under headers that name no id, as the index that pandas writes does."""
        keys = (self.own, self.other)
        if (
            self.has_one_name
            and self.other.column.content.distinct_share < 1
            and self.own.column.content.distinct_share < 1
        ):
            return False
        if any(key.is_an_id or key.column.has_word(*key_words.OCCASIONS) or not key.has_header for key in keys):
            return False
        is_an_index = all(key.is_numbers and key.column.has_word(*key_words.INDEXES) for key in keys)
        return self.is_serial or (is_an_index and any(key.column.content.is_row_numbers for key in keys))

    @cached_property
    def likeness(self) -> Likeness:
        own, other = self.own, self.other
        if self.counts_rows or own.side * other.side < 0 or own.dates_the_writing != other.dates_the_writing:
            return Likeness.WEAK
        if own.is_measured or other.is_measured:
            return Likeness.WEAK
        if (
            self.has_one_name
            or own.side * other.side > 0
            or own.dates_the_event
            or (self.are_ids and not self.is_dates)
        ):
            return Likeness.ALIKE
        is_unheaded = not (own.column.heading.words and other.column.heading.words)
        shares_a_word = not own.column.heading.words.isdisjoint(other.column.heading.words)
        is_marked = is_unheaded or shares_a_word or own.is_an_id or other.is_an_id
        return Likeness.WEAK if own.is_numbers and not is_marked else Likeness.UNSTATED

    @cached_property
    def recipe(self) -> KeyPair:
        """The pair as it is compared. An order of day and month that is open is the one under which more days meet."""
        own, other = self.own, self.other
        if not self.is_dates:
            is_padded = own.is_padded or other.is_padded
            gains = is_padded and self._shared("number") > self._shared(None)
            return KeyPair(own=own.name, other=other.name, by="number" if gains else None)
        orders = max(product(own.orders, other.orders), key=lambda each: self._shared("day", *each))
        by: ComparedBy = "day"
        needed = _MIN_SHARE_OF_DAYS_WITH_EQUAL_TIMES * self._shared("day", *orders)
        if own.has_times and other.has_times and self._shared("moment", *orders) >= max(1, needed):
            by = "moment"
        return KeyPair(own=own.name, other=other.name, dates=True, by=by, own_order=orders[0], other_order=orders[1])

    def _shared(self, by: ComparedBy | None, own: DateOrder | None = None, other: DateOrder | None = None) -> int:
        return len(self.own.values(by, own) & self.other.values(by, other))
