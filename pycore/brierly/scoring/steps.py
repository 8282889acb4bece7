"""Values that hold until the next one in their series, as prices do, and their means over spans of time."""

from dataclasses import dataclass

import numpy as np

from brierly.model.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Spans:
    """Spans of time that each begin within step `first` and end within step `last` of one series.

    `times` says when each step begins, and rises within a series.
    """

    times: Floats
    first: Ints
    last: Ints
    starts: Floats
    ends: Floats

    def means(self, values: Floats) -> Floats:
        """Return ∫ value dt ÷ the length of each span, given each step's value in the shape (S,) or (S, K)."""
        if values.ndim == 2:
            return np.column_stack([self.means(column) for column in values.T])
        means, moved = values[self.first], np.flatnonzero(self.last > self.first)
        first, last, starts, ends = self.first[moved], self.last[moved], self.starts[moved], self.ends[moved]
        head = values[first] * (self.times[first + 1] - starts)
        between = _range_sums(values[:-1] * np.diff(self.times), first + 1, last - first - 1)
        tail = values[last] * (ends - self.times[last])
        means[moved] = (head + between + tail) / (ends - starts)
        return means


def _range_sums(values: Floats, first: Ints, count: Ints) -> Floats:
    """The sum of `count` values from each `first`, from blocks that double in length.

    A difference of running sums would let other series, and so the order of the rows, into the last digits.
    """
    sums, place, length = np.zeros(len(first)), first.copy(), 1
    while length <= count.max(initial=0):
        rows = np.flatnonzero(count & length)
        sums[rows] += values[place[rows]]
        place[rows] += length
        values, length = values[:-length] + values[length:], 2 * length
    return sums
