"""Array routines that reading and scoring share: numbering distinct values, and sums that ignore order."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]

GOLDEN_RATIO = 0x9E3779B97F4A7C15
# Up to here an exact sum in Python is quicker than several passes of NumPy.
_FEW = 256
# Values worked on at a time, so that the arrays in between stay in the cache.
_BLOCK = 1 << 15
ROWS_TO_TRY_FOR_RUNS, _MIN_LENGTH_OF_A_RUN = 1024, 4


def factorize(keys: Keys) -> tuple[Ints, Ints]:
    """Number the distinct keys in order of appearance: each row's number, and each number's first row.

    A hash table filled by whole arrays, several times quicker than sorting in WebAssembly. Rows that lose
    their slot to another key try again under a new hash.
    """
    everyone = np.arange(len(keys), dtype=np.int32)
    owner = np.empty(len(keys), np.int32)
    waiting, their_keys, multiplier = everyone, keys, GOLDEN_RATIO
    while len(waiting):
        bits = len(waiting).bit_length() + 1
        hashes = their_keys * np.uint64(multiplier)
        hashes >>= np.uint64(64 - bits)
        slots = hashes.astype(np.intp)
        table = np.empty(1 << bits, np.int32)
        table[slots[::-1]] = waiting[::-1]
        holders = table.take(slots)
        if waiting is everyone:
            owner = holders
        else:
            owner[waiting] = holders
        lost = np.flatnonzero(keys.take(holders) != their_keys)
        waiting, their_keys = waiting[lost], their_keys[lost]
        multiplier = multiplier * GOLDEN_RATIO % 2**64
    firsts = np.flatnonzero(owner == everyone)
    numbers = np.empty(len(keys), np.int32)
    numbers[firsts] = everyone[: len(firsts)]
    return numbers.take(owner), firsts


def renumber(*columns: Ints) -> tuple[Ints, Ints]:
    """`factorize` for one or two columns of non-negative 32-bit codes, taken together."""
    if len(columns[0]) > _BLOCK and are_in_long_runs(*(column[:ROWS_TO_TRY_FOR_RUNS] for column in columns)):
        starts = run_starts(*columns)
        return spread_over_runs(*_renumber(*(column[starts] for column in columns)), starts, len(columns[0]))
    return _renumber(*columns)


def run_starts(*columns: NDArray[Any]) -> Ints:
    """Return the first row, and each row that differs from the one before it in any of these columns."""
    is_new = np.zeros(len(columns[0]), np.bool_)
    is_new[:1] = True
    for column in columns:
        is_new[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(is_new)


def are_in_long_runs(*columns: NDArray[Any]) -> bool:
    """Return whether rows repeat the one before so often that it pays to number only the first of each run."""
    return _MIN_LENGTH_OF_A_RUN * len(run_starts(*columns)) <= len(columns[0])


def spread_over_runs(numbers: Ints, firsts: Ints, starts: Ints, count: int) -> tuple[Ints, Ints]:
    """Return what `factorize` would for all `count` rows, from what it gave for the rows on which the runs start."""
    return numbers.repeat(np.diff(starts, append=count)), starts[firsts]


def _renumber(*columns: Ints) -> tuple[Ints, Ints]:
    first, second = columns[0], columns[-1]
    width = int(second.max(initial=0)) + 1 if len(columns) == 2 else 1
    size = (int(first.max(initial=0)) + 1) * width
    if size > 2 * len(first) or first.min(initial=0) < 0 or second.min(initial=0) < 0:
        keys = first.astype(np.uint64)
        return factorize(keys if len(columns) == 1 else keys << np.uint64(32) | second.astype(np.uint64))
    # Small codes are their own slots.
    slots = first.astype(np.intp) if len(columns) == 1 else first.astype(np.intp) * width + second
    table = np.empty(size, np.int32)
    table[slots[::-1]] = np.arange(len(slots), dtype=np.int32)[::-1]
    firsts = np.flatnonzero(table.take(slots) == np.arange(len(slots)))
    table[slots[firsts]] = np.arange(len(firsts))
    return table.take(slots), firsts


def number_floats(values: Floats) -> tuple[Ints, Ints]:
    """`factorize` for floats. Adding zero makes −0 and 0 one value."""
    return factorize((values + 0.0).view(np.uint64))


def each_once(numbers: Ints) -> Ints:
    """In rising order. Asked for less, `np.unique` loads numpy.ma, which the page's first score would wait for."""
    if len(numbers) > _BLOCK and are_in_long_runs(numbers[:ROWS_TO_TRY_FOR_RUNS]):
        numbers = numbers[run_starts(numbers)]
    return np.unique(numbers, return_index=True)[0]


def distinct_sorted(values: Floats) -> tuple[Floats, Ints]:
    """The distinct values in rising order, and each row's place among them."""
    if len(values) > _BLOCK and len(number_floats(values[:_BLOCK])[1]) > _BLOCK * 7 // 8:
        # Where few repeat, numbering them first would save little sorting.
        rising = values[order := np.argsort(values)]
        is_new, places = np.append(True, rising[1:] != rising[:-1]), np.empty(len(values), np.int32)
        places[order] = is_new.cumsum() - 1
        return rising[is_new], places
    codes, firsts = number_floats(values)
    order = np.argsort(values[firsts])
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return values[firsts[order]], places.take(codes)


def scramble(keys: Keys) -> Keys:
    """The SplitMix64 finaliser: every bit of the result depends on every bit of the key."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def _anchors(values: Floats) -> tuple[float, float]:
    """Adding one and taking it away rounds to a grid, coarse or fine, on which sums of these values are exact."""
    largest = max(float(values.max(initial=0)), -float(values.min(initial=0)))
    if math.isnan(largest):
        largest = float(np.fmax.reduce(np.abs(values), initial=0))
    headroom = len(values).bit_length() + 1
    exponent = math.frexp(largest)[1] + headroom
    return math.ldexp(1.5, exponent), math.ldexp(1.5, exponent - 53 + headroom)


def _exact_parts(values: Floats, anchors: tuple[float, float], room: Floats | None = None) -> Iterator[Floats]:
    coarse = np.add(values, anchors[0], out=room)
    coarse -= anchors[0]
    yield coarse
    fine = np.subtract(values, coarse, out=coarse)
    fine += anchors[1]
    fine -= anchors[1]
    yield fine


def total(values: Floats) -> float:
    """A sum that is the same to the last bit in any order (pre-rounding, after Demmel and Nguyen)."""
    if len(values) <= _FEW:
        return math.fsum(values.tolist())
    anchors, room = _anchors(values), np.empty(min(len(values), _BLOCK))
    blocks = (values[start : start + _BLOCK] for start in range(0, len(values), _BLOCK))
    parts = (part for block in blocks for part in _exact_parts(block, anchors, room[: len(block)]))
    # Each part's sum is exact in any order, and einsum's order is the quickest.
    return math.fsum(np.einsum("i->", part) for part in parts)


def totals(groups: Ints, values: Floats, size: int = 0) -> Floats:
    """`total` for each group, and for each column where there are several."""
    if values.ndim == 2:
        index = groups.astype(np.intp, copy=False)
        return np.column_stack([totals(index, column, size) for column in np.ascontiguousarray(values.T)])
    index = groups.astype(np.intp, copy=False)
    coarse, fine = (np.bincount(index, part, size) for part in _exact_parts(values, _anchors(values)))
    return np.asarray(coarse + fine, np.float64)


def row_totals(matrix: Floats) -> Floats:
    """Return the `total` of each row of a matrix (N, K), which is the same in any order of its columns."""
    coarse, fine = (np.einsum("ij->i", part) for part in _exact_parts(matrix, _anchors(matrix.ravel())))
    return np.asarray(coarse + fine, np.float64)


def totals_in_force(starts: Ints, ends: Ints, values: Floats, size: int) -> Floats:
    """`total` at each of `size` steps, of the values that stand from their start until before their end.

    A total is NaN only while a NaN stands.
    """
    if values.ndim == 2:
        return np.column_stack([totals_in_force(starts, ends, column, size) for column in values.T])
    if (is_unknown := np.isnan(values)).any():
        known_totals = totals_in_force(starts, ends, np.where(is_unknown, 0, values), size)
        return np.where(totals_in_force(starts, ends, 1.0 * is_unknown, size) > 0, np.nan, known_totals)
    coarse, fine = (
        (np.bincount(starts, part, size + 1) - np.bincount(ends, part, size + 1)).cumsum()[:size]
        for part in _exact_parts(values, _anchors(values))
    )
    return np.asarray(coarse + fine, np.float64)


def tally(groups: Ints, size: int = 0) -> Ints:
    return np.bincount(groups.astype(np.intp, copy=False), minlength=size)


def highest(groups: Ints, values: Ints, size: int = 0) -> Ints:
    """The highest of each group's values, which are −1 or more."""
    found = np.full(max(size, int(groups.max(initial=-1)) + 1), -1, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def turns(groups: Ints) -> Ints:
    """For each row, how many earlier rows are in its group."""
    order, sizes = np.argsort(groups, kind="stable"), tally(groups)
    counted = np.empty(len(groups), np.int32)
    counted[order] = np.arange(len(groups)) - (sizes.cumsum() - sizes).repeat(sizes)
    return counted


def rows_by_group(groups: Ints, size: int) -> list[Ints]:
    """The rows of each group, in their own order."""
    return list(np.split(np.argsort(groups, kind="stable"), np.cumsum(tally(groups, size))[:-1]))


def unknown(values: Floats) -> Bools:
    """The rows that are NaN, whether a row holds one value or one for each option or level."""
    if values.ndim == 1:
        return np.isnan(values)
    is_unknown = np.isnan(values[:, 0])
    is_unknown[is_unknown] = np.isnan(values[is_unknown]).all(axis=1)
    return is_unknown


def largest_first(values: Floats, most: int) -> Ints:
    """The rows of the `most` largest values, without sorting them all."""
    rows = np.arange(len(values))
    if len(values) > most:
        cut = np.partition(values, -most)[-most]
        rows = np.concatenate([rows[values > cut], rows[values == cut][:most]])
    return rows[np.argsort(-values[rows], kind="stable")][:most]


def known(*columns: Floats) -> list[Floats]:
    """The rows on which none is NaN."""
    rows = ~np.isnan(sum(columns))
    return list(columns) if rows.all() else [column[rows] for column in columns]


def median(values: Floats) -> float | None:
    """Of those that are known."""
    ordered = np.sort(values[~np.isnan(values)])
    return float(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2 if len(ordered) else None


def correlation(one: Floats, other: Floats) -> float:
    """Of values from 0 to 1, with no array made on the way. It is 0 where either hardly varies."""
    sums = float(one.sum()), float(other.sum())
    if math.isnan(sums[0] + sums[1]):
        return correlation(*known(one, other))
    count = max(1, len(one))
    first, second, both = (
        float(np.einsum("i,i", a, b)) / count - sums[i] * sums[j] / count**2
        for a, b, i, j in ((one, one, 0, 0), (other, other, 1, 1), (one, other, 0, 1))
    )
    return both / math.sqrt(first * second) if min(first, second) > 1e-10 else 0.0
