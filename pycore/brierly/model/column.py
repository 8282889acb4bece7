"""A column of cells, kept as its distinct values and one code a row."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brierly.base.phrases import folded
from brierly.model.arrays import (
    GOLDEN_RATIO,
    ROWS_TO_TRY_FOR_RUNS,
    Bools,
    Ints,
    Keys,
    are_in_long_runs,
    factorize,
    number_floats,
    renumber,
    run_starts,
    scramble,
    spread_over_runs,
    tally,
)

# Cells are read eight bytes at a time, so a buffer ends in spare bytes.
PADDING = bytes(8)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_LONGEST_HASHED, _LONGEST_COMPARED_IN_RUNS = 256, 32
# Rows worked on at a time, so that the arrays in between stay in the cache.
_BLOCK = 1 << 14
_SLOT_BITS = 18


@dataclass(frozen=True, eq=False)
class Column:
    """Value `k` is the UTF-8 text `buffer[starts[k]:ends[k]]`, decoded only when asked for.

    Values that did not arrive as text are `given[k]` instead, and their span only tells whether they are blank.
    """

    buffer: bytes
    starts: Ints
    ends: Ints
    codes: Ints
    given: NDArray[Any] | None = None

    @classmethod
    def from_cells(cls, buffer: bytes, starts: Ints, ends: Ints) -> "Column":
        codes, firsts = _number_cells_or_runs(buffer, starts, ends - starts)
        return cls(buffer, starts[firsts], ends[firsts], codes)

    @classmethod
    def from_texts(cls, texts: Iterable[str], codes: Ints | None = None) -> "Column":
        """One text a row; or, with `codes`, row `i` holds text number `codes[i]`."""
        column = cls.from_cells(*pack(texts))
        return column if codes is None else column.take(codes)

    @classmethod
    def from_values(cls, values: Iterable[Any]) -> "Column":
        """Numbers stay numbers, and dates stay dates."""
        if isinstance(values, np.ndarray) and values.dtype.kind in "fiub":
            codes, firsts = number_floats(values.astype(np.float64, copy=False))
            if values.dtype != np.float64:
                return cls.from_values(list(values[firsts])).take(codes)
            given, filled = values[firsts] + 0.0, ~np.isnan(values[firsts])
        else:
            distinct: dict[object, int] = {}
            codes = np.array([distinct.setdefault(_plain(value), len(distinct)) for value in values], np.int32)
            given = np.array(list(distinct), object)
            filled = given != ""
        return cls(PADDING, np.zeros(len(given), np.int32), filled.astype(np.int32), codes, given)

    @classmethod
    def of_one(cls, text: str, rows: int) -> "Column":
        return cls.from_texts([text], np.zeros(rows, np.intp))

    @classmethod
    def stacked(cls, columns: Sequence["Column"]) -> "Column":
        offsets = np.cumsum([0, *(column.size for column in columns)])
        codes = np.concatenate([column.codes + offset for column, offset in zip(columns, offsets, strict=False)])
        return cls.from_texts((text for column in columns for text in column.texts), codes)

    @classmethod
    def interleaved(cls, columns: Sequence["Column"]) -> "Column":
        """The cells of each row in turn. Cells of one buffer are not decoded, so a value may be held more than once."""
        first, offsets = columns[0], np.cumsum([0, *(column.size for column in columns)], dtype=np.int32)
        codes = np.column_stack([column.codes + at for column, at in zip(columns, offsets, strict=False)]).ravel()
        if any(
            column.buffer is not first.buffer or (column.given is None) != (first.given is None) for column in columns
        ):
            return cls.from_texts((text for column in columns for text in column.texts), codes)
        starts, ends = np.concatenate([one.starts for one in columns]), np.concatenate([one.ends for one in columns])
        given = [column.given for column in columns if column.given is not None]
        return cls(first.buffer, starts, ends, codes, np.concatenate(given) if given else None)

    def picked(self, rows: Ints) -> "Column":
        """As `take`, with an empty cell for the row −1."""
        return Column.from_texts([*self.texts, ""], np.append(self.codes, self.size)[rows])

    def filled_from(self, other: "Column", rows: Bools) -> "Column":
        """With the other's cells in these rows."""
        return Column.from_texts([*self.texts, *other.texts], np.where(rows, self.size + other.codes, self.codes))

    def in_one_spelling(self) -> "Column":
        first: dict[str, str] = {}
        return Column.from_texts((first.setdefault(folded(text), text) for text in self.texts), self.codes)

    @property
    def size(self) -> int:
        """How many distinct values there are."""
        return len(self.starts)

    @cached_property
    def texts(self) -> list[str]:
        if self.given is not None:
            return list(map(_shown, self.values))
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [cell_text(self.buffer, start, end) for start, end in spans]

    @property
    def values(self) -> list[Any]:
        return self.texts if self.given is None else list(self.given.tolist())

    @cached_property
    def derived(self) -> dict[Any, Any]:
        """A place to keep what was worked out from this column, for as long as the column lives."""
        return {}

    @cached_property
    def counts(self) -> Ints:
        return tally(self.codes, self.size)

    @property
    def blank(self) -> Bools:
        return np.asarray(self.starts == self.ends).take(self.codes)

    def at(self, row: int) -> str:
        return self.text_of(int(self.codes[row]))

    def text_of(self, code: int) -> str:
        """Return one distinct value as text, without decoding the others."""
        if self.given is not None:
            return _shown(self.given[code])
        return cell_text(self.buffer, int(self.starts[code]), int(self.ends[code]))

    def take(self, rows: Ints | Bools) -> "Column":
        """These rows only, forgetting values that none of them holds."""
        old = self.codes[rows]
        codes, firsts = renumber(old)
        kept = old[firsts]
        given = None if self.given is None else self.given[kept]
        return Column(self.buffer, self.starts[kept], self.ends[kept], codes, given)

    def where(self, test: Callable[[str], object]) -> Bools:
        """The rows whose text passes a test, which is made once for each distinct value."""
        return np.array([bool(test(text)) for text in self.texts], np.bool_).take(self.codes)


def _plain(value: object) -> float | date | str:
    """A gap is empty, whether Python, NumPy or pandas marks it."""
    if isinstance(value, np.float32 | np.float16):
        value = float(str(value))  # Widened bit for bit, its 0.7 would fall below 70%.
    elif isinstance(value, np.integer):
        value = int(value)
    if isinstance(value, float | int) and not isinstance(value, bool) and not abs(value) > 1e308:
        return "" if math.isnan(value) else float(value) + 0.0
    if isinstance(value, date):
        return value
    text = str(value).strip()
    return "" if value is None or text in ("<NA>", "--") else text


def _shown(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def pack(texts: Iterable[str]) -> tuple[bytes, Ints, Ints]:
    """Texts as a buffer, with where each starts and ends in it."""
    return spans_in("".join(text.replace("\0", "�") + "\0" for text in texts).encode(errors="replace"))


def spans_in(buffer: bytes) -> tuple[bytes, Ints, Ints]:
    """As `pack`, from texts that each end in a null byte."""
    ends = np.flatnonzero(np.frombuffer(buffer, np.uint8) == 0)
    return buffer + PADDING, np.concatenate([[0], ends + 1])[:-1], ends


def cell_text(buffer: bytes, start: int, end: int) -> str:
    text = buffer[start:end].decode(errors="replace")
    return text.replace('""', '"') if buffer[start - 1 : start] == b'"' else text


def words_at(buffer: bytes, starts: Ints, lengths: Ints) -> Keys:
    """Up to eight bytes from each start, as one number."""
    words = np.empty(len(starts), np.uint64)
    for start in range(0, len(starts), _BLOCK):
        block = slice(start, start + _BLOCK)
        mask = _FIRST_BYTES.take(lengths[block], mode="clip")
        np.bitwise_and(_every_word(buffer)[starts[block].astype(np.intp)], mask, out=words[block])
    return words


def _every_word(buffer: bytes) -> Keys:
    return np.ndarray((len(buffer) - 7,), "<u8", buffer, strides=(1,))


def _number_cells_or_runs(buffer: bytes, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Where short cells stand in long runs, as the labels of a sorted table do, only the first of each is hashed."""

    def contents(rows: slice) -> list[NDArray[Any]]:
        own, sizes = starts[rows], lengths[rows]
        offsets = range(8, int(sizes.max()), 8)
        later = (words_at(buffer, own + np.minimum(sizes, offset), sizes - offset) for offset in offsets)
        return [sizes, words_at(buffer, own, sizes), *later]

    could_have_runs = len(starts) > 2 * _BLOCK and lengths.max() <= _LONGEST_COMPARED_IN_RUNS
    if not (could_have_runs and are_in_long_runs(*contents(slice(ROWS_TO_TRY_FOR_RUNS)))):
        return _number_cells(buffer, starts, lengths)
    heads = run_starts(*contents(slice(None)))
    return spread_over_runs(*_number_cells(buffer, starts[heads], lengths[heads]), heads, len(starts))


def _number_cells(buffer: bytes, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    keys = words_at(buffer, starts, lengths)
    longer = np.flatnonzero(lengths > 8)
    if not len(longer):
        return _number_keys(keys)
    huge = longer[lengths[longer] > _LONGEST_HASHED]
    keys[huge] = scramble(_number_one_by_one(buffer, starts[huge], lengths[huge]))
    hashed = longer[lengths[longer] <= _LONGEST_HASHED]
    for start in range(0, len(hashed), _BLOCK):
        rows = hashed[start : start + _BLOCK]
        keys[rows] = _hashes(buffer, starts[rows].astype(np.intp), lengths[rows].astype(np.intp))
    codes, firsts = _number_keys(keys)
    if len(firsts) == len(codes) or _equal_their_firsts(buffer, starts, lengths, firsts.take(codes), longer):
        return codes, firsts
    return factorize(_number_one_by_one(buffer, starts, lengths))


def _number_keys(keys: Keys) -> tuple[Ints, Ints]:
    """`factorize`, quicker where the first rows already hold most values: the rest are looked up among those."""
    firsts = factorize(keys[:_BLOCK])[1] if len(keys) > 2 * _BLOCK else None
    if firsts is not None and len(firsts) > _BLOCK * 3 // 4:
        return _number_keys_that_seldom_repeat(keys)
    if firsts is None or len(firsts) > _BLOCK // 4:
        return factorize(keys)
    known, table = keys[firsts], np.zeros(1 << _SLOT_BITS, np.intp)
    table[_slots(known)] = np.arange(len(known))
    codes, missed = np.empty(len(keys), np.int32), np.empty(len(keys), np.bool_)
    for start in range(0, len(keys), _BLOCK):
        block = slice(start, start + _BLOCK)
        codes[block] = found = table.take(_slots(keys[block]))
        missed[block] = known.take(found) != keys[block]
    rows = np.concatenate([firsts, np.flatnonzero(missed)])
    codes[rows], places = factorize(keys[rows])
    return codes, rows[places]


def _number_keys_that_seldom_repeat(keys: Keys) -> tuple[Ints, Ints]:
    """A sort finds the few that do, and only rows that may hold one of them are numbered the slow way."""
    rising = np.sort(keys)
    is_marked, is_first = np.zeros(1 << _SLOT_BITS, np.bool_), np.ones(len(keys), np.bool_)
    is_marked[_slots(rising[1:][rising[1:] == rising[:-1]])] = True
    if is_marked.mean() > 1 / 8:
        return factorize(keys)
    rows = np.flatnonzero(is_marked.take(_slots(keys)))
    among_them, places = factorize(keys[rows])
    their_firsts = rows[places][among_them]
    is_first[rows] = rows == their_firsts
    codes = is_first.cumsum(dtype=np.int32) - 1
    codes[rows] = codes[their_firsts]
    return codes, np.flatnonzero(is_first)


def _slots(keys: Keys) -> Ints:
    return (keys * np.uint64(GOLDEN_RATIO) >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)


def _hashes(buffer: bytes, starts: Ints, lengths: Ints) -> Keys:
    """A sum of one mixed term for each word. Words past a cell's end are zero, and add nothing."""
    keys, ends, shortest = np.zeros(len(starts), np.uint64), starts + lengths, int(lengths.min())
    for offset in range(0, int(lengths.max()), 8):
        if offset + 8 <= shortest:
            words = _every_word(buffer)[offset:][starts]
        else:
            words = words_at(buffer, np.minimum(starts + offset, ends), lengths - offset)
        for multiplier in (pow(GOLDEN_RATIO, offset + 1, 2**64), GOLDEN_RATIO):
            words ^= words >> np.uint64(31)
            words *= np.uint64(multiplier)
        keys += words ^ (words >> np.uint64(29))
    return keys


def _equal_their_firsts(buffer: bytes, starts: Ints, lengths: Ints, first: Ints, longer: Ints) -> bool:
    """A hash can collide, so cells that share one are compared."""
    if (lengths != lengths.take(first)).any():
        return False
    rows, offset = longer[(first[longer] != longer) & (lengths[longer] <= _LONGEST_HASHED)], 0
    while len(rows):
        rest = lengths[rows] - offset
        own, other = (words_at(buffer, starts[which] + offset, rest) for which in (rows, first[rows]))
        if (own != other).any():
            return False
        rows, offset = rows[rest > 8], offset + 8
    return True


def _number_one_by_one(buffer: bytes, starts: Ints, lengths: Ints) -> Keys:
    seen: dict[bytes, int] = {}
    spans = zip(starts.tolist(), lengths.tolist(), strict=True)
    return np.array([seen.setdefault(buffer[at : at + size], len(seen) + 1) for at, size in spans], np.uint64)
