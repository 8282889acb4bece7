"""What a column holds, judged from a sample of its cells."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from brierly.model.column import Column
from brierly.notation.dates import parse_date, time_of_day
from brierly.notation.outcome_words import Said, is_yes_or_no, outcome_word, said_together
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import CLEARLY_MOST, HALF, NEARLY_ALL

_MAX_SHARE_OF_BLANKS_IN_A_SAMPLE = 0.9
_SLASHED = re.compile(r"\d{1,3}/\d{1,3}")


class Profile:
    """Shares are of the cells that say something: not empty, not `NA`, not `pending`."""

    def __init__(self, sample: Column) -> None:
        # A copy, since the sample keeps this profile, and a cycle would keep a large file in memory.
        self._sample = replace(sample)
        self._said = dict(zip(sample.texts, said_together(sample.texts), strict=True))
        self.counts = {
            text: count
            for text, count in zip(sample.texts, sample.counts.tolist(), strict=True)
            if spelling(text)[0] != Form.MISSING and self._said[text] != Said.UNRESOLVED
        }
        self.filled = sum(self.counts.values())

    def share(self, test: Callable[[str], object]) -> float:
        return sum(count for text, count in self.counts.items() if test(text)) / max(1, self.filled)

    @cached_property
    def numbers(self) -> float:
        return self.share(is_number)

    @cached_property
    def prices(self) -> float:
        """Numbers, and odds such as 3/1, which are refused with advice."""
        return self.share(lambda text: is_number(text) or _SLASHED.fullmatch(text) is not None)

    @cached_property
    def probabilities(self) -> float:
        return self.share(_is_probability)

    @cached_property
    def outcomes(self) -> float:
        """Zero for a column with no yes or no at all: 0.5 alone is more likely a probability than a tie."""
        decided = any(is_yes_or_no(text) or not is_number(text) for text in self.counts)
        return self.share(lambda text: self._said[text] != Said.UNREADABLE) if decided else 0

    @cached_property
    def is_dates(self) -> bool:
        first = list(self.counts)[:12]
        return 2 * sum(parse_date(text) is not None for text in first) >= max(1, len(first))

    @property
    def is_times(self) -> bool:
        return self.share(lambda text: not math.isnan(time_of_day(text))) >= NEARLY_ALL

    @property
    def is_clock_times(self) -> bool:
        """Whether it holds times such as 15:30. Unlike a score such as 2:1, they have two digits after the colon."""
        return self.is_times and self.share(lambda text: re.search(r":\d\d", text)) == 1

    @cached_property
    def is_text(self) -> bool:
        return self.filled > 0 and self.prices < HALF and self.outcomes < HALF and not self.is_dates

    @cached_property
    def is_only_outcomes(self) -> bool:
        """As a column of 0 and 1 is, which could also pass for probabilities."""
        return self.outcomes >= CLEARLY_MOST and self.share(lambda text: self._said[text] <= Said.YES) >= HALF

    @cached_property
    def is_whole_numbers(self) -> bool:
        return self.filled > 0 and all(text.isdigit() for text in self.counts)

    @property
    def has_fractions(self) -> bool:
        return any(form == Form.BARE and 0 < number < 1 for form, number in map(spelling, self.counts))

    @property
    def is_counts(self) -> bool:
        """Whole numbers that are not the round ones in which people give percents."""
        return self.is_whole_numbers and self.share(lambda text: text.endswith(("0", "5"))) < NEARLY_ALL

    @cached_property
    def is_row_numbers(self) -> bool:
        if not self.is_whole_numbers or self.filled < 2:
            return False
        numbers = np.array([spelling(text)[1] for text in self._sample.texts])[self._sample.codes[:20]]
        steps = np.diff(numbers)
        return bool((steps == 1).all() or (numbers[0] <= 1 and len(steps) > 3 and np.isin(steps, (0, 1)).all()))

    @property
    def distinct_share(self) -> float:
        return len(self.counts) / max(1, self.filled)

    @cached_property
    def words(self) -> set[str]:
        return {outcome_word(text) for text in self.counts}

    @property
    def never_under_half(self) -> bool:
        """As confidence in a pick is."""
        return not self.share(lambda text: 0 <= (number := spelling(text)[1]) < 0.5 or 1 < number < 50)


def _is_probability(text: str) -> bool:
    form, number = spelling(text)
    if form == Form.AMERICAN:
        return abs(number) >= 100
    return form >= Form.BARE and number <= (1 if form == Form.PROBABILITY else 100)


def profile_of(table: Table, index: int) -> Profile:
    """Return what one column holds. Tables that share the column share the work."""
    sample = table.sample.column(index)
    if "profile" not in sample.derived:
        sample.derived["profile"] = Profile(_filled_cells(table, index, sample))
    profile: Profile = sample.derived["profile"]
    return profile


def _filled_cells(table: Table, index: int, sample: Column) -> Column:
    """A column that is nearly empty is sampled among its filled cells."""
    if index in table.made or table.sample is table or sample.blank.mean() <= _MAX_SHARE_OF_BLANKS_IN_A_SAMPLE:
        return sample
    long_enough = np.flatnonzero(table.grid.width > index)
    filled = long_enough[table.grid.take(long_enough).first_bytes(index) > 0]
    return table.grid.take(filled).sample.column(index)
