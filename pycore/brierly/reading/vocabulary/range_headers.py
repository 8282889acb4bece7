"""Which headers name the ends of a range, or quantiles, and whose they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from brierly.notation.levels import quantile_in_header
from brierly.notation.spellings import is_number
from brierly.reading.vocabulary.header_words import CONFIDENCE, name_parts, word_set
from brierly.reading.vocabulary.range_signs import HIGH, LOW, QUANTILE, RANGE

BEST_GUESS = word_set(
    "median med mid middle central best guess estimate est point likely forecast prediction predicted pred yhat fit"
)
_FILLERS = RANGE | CONFIDENCE | word_set("bound limit end of the my most pct percent value conf credible")
_NUMBER = re.compile(r"\d*[.,]\d+|\d+")
_QUARTILES = {"q1": 0.25, "q3": 0.75}
_LOWEST_LEVEL_OF_A_RANGE = 0.1


@dataclass(frozen=True)
class Headed:
    """A column in a role of a range. `level` is that of its quantile, or for an end that of its range, if it says."""

    index: int
    role: str
    owner: str
    level: float | None = None


def owner_in(name: str) -> str:
    """Return the words of a header, as they are spelled, that say whose range it is or what it measures."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=(?:Low|High|Upper|Min|Max))", " ", name))
    known = LOW | HIGH | QUANTILE | BEST_GUESS | _FILLERS
    kept = [word for word in words if not re.fullmatch(r"(?i)[qp]|(?:q|p|ci|pi|pct)?\d+(?:th)?", word)]
    return " ".join(word for word in kept if re.sub(r"\d+$", "", word.lower()) not in known)


def level_of_a_range(name: str) -> float | None:
    """Return the level in a header such as `ci_80_low` or `90% range`, or None."""
    for digits in reversed(_NUMBER.findall(name)):
        number = float(digits.replace(",", "."))
        level = round(number / 100 if number > 1 else number, 10)
        if level < 1 or number == 100:
            return level
    return None


def ends_among(names: Sequence[str]) -> list[Headed]:
    """Return the low and the high end of each range that the headers name, in pairs."""
    words = [set(name_parts(name)) for name in names]
    lows, highs = (
        [index for index, own in enumerate(words) if own & side and not own & other]
        for side, other in ((LOW, HIGH), (HIGH, LOW))
    )
    return paired_ends(names, lows, highs)


def paired_ends(names: Sequence[str], lows: Sequence[int], highs: Sequence[int]) -> list[Headed]:
    """Return each of these low ends with the high end that has its owner and its level, or with the only one."""
    found: list[Headed] = []
    for low in lows:
        owner = owner_in(names[low])
        for high in (high for high in highs if all(high != one.index for one in found)):
            level = _level_of_both(level_of_a_range(names[low]), level_of_a_range(names[high]))
            is_alike = owner.casefold() == owner_in(names[high]).casefold() and level is not False
            if is_alike or len(lows) == len(highs) == 1:
                found += [Headed(low, "low", owner, level or None), Headed(high, "high", owner, level or None)]
                break
    return found


def _level_of_both(low: float | None, high: float | None) -> float | bool | None:
    """Two ends share a level, or each names its quantile, as `low_5` and `high_95` do. Others give False."""
    if low is None or high is None:
        return low or high
    if low == high:
        return low if low >= _LOWEST_LEVEL_OF_A_RANGE else None
    return round(high - low, 10) if round(low + high, 10) == 1 and low < high else False


def quantiles_among(names: Sequence[str]) -> list[Headed]:
    """Return the columns of each owner with a central range, with the word spelled out, or with such as P50 and P90."""
    by_owner: dict[str, list[Headed]] = {}
    for one in headed_quantiles(names, range(len(names))):
        by_owner.setdefault(one.owner.casefold(), []).append(one)
    found = []
    for own in by_owner.values():
        levels = {one.level for one in own if one.level is not None}
        is_spelled_out = all(QUANTILE.intersection(name_parts(names[one.index])) for one in own)
        has_a_range = any(0 < level < 0.5 and round(1 - level, 10) in levels for level in levels)
        are_round = 0.5 in levels and all(round(100 * level, 8) % 5 == 0 for level in levels)
        are_round = are_round and all(re.search(r"(?i)[pq]_?\d", names[one.index]) for one in own)
        if len(levels) == len(own) > 1 and (has_a_range or is_spelled_out or are_round):
            found += own
    return found


def headed_quantiles(names: Sequence[str], indexes: Sequence[int]) -> Iterator[Headed]:
    """Yield those of these columns whose header has a level. Beside a median, Q1 and Q3 are the quartiles."""
    plain = {name.casefold() for name in names}
    has_quartiles = {"median", *_QUARTILES} <= plain and "q2" not in plain
    for index in indexes:
        name = names[index]
        if has_quartiles and name.casefold() in _QUARTILES:
            yield Headed(index, "quantile", "", _QUARTILES[name.casefold()])
        elif (level := quantile_in_header(name)) is not None:
            yield Headed(index, "quantile", owner_in(name), level)


def heads_ranges(cells: Sequence[str]) -> bool:
    """Return whether a row is plainly the header of ranges, though it may hold numbers or name no other role."""
    quantiles = quantiles_among(cells)
    others = [cell for index, cell in enumerate(cells) if all(index != one.index for one in quantiles)]
    if any(map(is_number, others)) or any(len(cell.split()) > 5 for cell in cells):
        return False
    # A sentence may hold 40% and 60% too, but hardly side by side.
    if quantiles and not any(after.index == one.index + 1 for one, after in pairwise(quantiles)):
        return any(not is_number(cells[one.index]) and "%" not in cells[one.index] for one in quantiles)
    words = [set(name_parts(cell)) for cell in cells]
    has_a_column_of_ranges = any(
        own & (RANGE | QUANTILE) and own - _FILLERS - QUANTILE <= _numbers_in(own) for own in words
    )
    is_a_hub_s = {"output", "type", "id"} in words
    return len(cells) > 1 and bool(quantiles or ends_among(cells) or has_a_column_of_ranges or is_a_hub_s)


def _numbers_in(words: set[str]) -> set[str]:
    return {word for word in words if word.isdigit()}
