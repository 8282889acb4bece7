"""The columns on which two tables meet, found by the values that they share."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brierly.base.phrases import folded
from brierly.model.column import Column
from brierly.reading.assemble.keys import Link, Matches, aliases_of, key_values, keys_of
from brierly.reading.detect.roles.rules import Candidate, candidates, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import KeyPair

# Of the smaller column's values: any two columns of small numbers share a few, so they must share more than ids do.
_MIN_SHARE_OF_IDS, _MIN_SHARE_OF_OTHER_NUMBERS = 0.2, 0.9
_MIN_SHARE_FOR_A_SOLID_KEY = 0.2
_MIN_SHARE_KEPT_BY_A_FINER_KEY = 0.5
_MAX_PAIRS_TO_TRY = 12


@dataclass(frozen=True, eq=False)
class KeyColumn:
    """A column that could be part of a key, with all its cells."""

    column: Candidate
    cells: Column

    @cached_property
    def folded_name(self) -> str:
        return folded(self.column.name)

    @cached_property
    def distinct(self) -> set[str]:
        return set(key_values(self.cells, self.column.content.is_dates)) - {""}


def key_columns(table: Table, excluded: Collection[int]) -> list[KeyColumn]:
    """Return the columns of names, ids and dates. Probabilities and outcomes are shared by any two tables."""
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
class Pairing:
    """Columns of the forecasts (`own`), each with the column of another table that holds the same values."""

    own: list[KeyColumn]
    other: list[KeyColumn]
    matches: Matches

    @cached_property
    def pairs(self) -> tuple[KeyPair, ...]:
        return tuple(
            KeyPair(
                own=one.column.name,
                other=two.column.name,
                dates=one.column.content.is_dates or two.column.content.is_dates,
            )
            for one, two in zip(self.own, self.other, strict=True)
        )

    @cached_property
    def link(self) -> Link:
        are_dates = [pair.dates for pair in self.pairs]
        own = keys_of([key.cells for key in self.own], are_dates)
        return Link(own, keys_of([key.cells for key in self.other], are_dates, self.matches))

    @property
    def other_indexes(self) -> list[int]:
        return [key.column.index for key in self.other]


def find_pairing(own: list[KeyColumn], other: list[KeyColumn], matches: Matches, spans_dates: bool) -> Pairing | None:
    """Return the pair of columns that share the most, with any further pairs that it takes to tell questions apart."""
    ranked = sorted(_sharing_pairs(own, other, matches), key=lambda found: _rank(*found), reverse=True)
    if not ranked:
        return None
    pairing, tried = Pairing([ranked[0][0]], [ranked[0][1]], matches), 0
    for one, two, _ in ranked[1:]:
        is_a_date = one.column.content.is_dates
        if (
            one in pairing.own
            or two in pairing.other
            or _number_their_rows(one, two)
            or (is_a_date and not spans_dates)
        ):
            continue
        finer = Pairing([*pairing.own, one], [*pairing.other, two], matches)
        if _tells_more_apart(finer.link, pairing.link, one):
            pairing = finer
        if (tried := tried + 1) == _MAX_PAIRS_TO_TRY:
            break
    return pairing


def _tells_more_apart(finer: Link, link: Link, added: KeyColumn) -> bool:
    own_kept = (finer.partners >= 0).sum() / max(1, (link.partners >= 0).sum())
    other_kept = (finer.own_partners >= 0).sum() / max(1, (link.own_partners >= 0).sum())
    if len(finer.other.values) > len(link.other.values) and max(own_kept, other_kept) >= _MIN_SHARE_KEPT_BY_A_FINER_KEY:
        return True
    # There may be forecasts for two cities, and observations for one.
    parts_the_forecasts = len(finer.own.values) > len(link.own.values) and other_kept == 1
    return bool(parts_the_forecasts and not added.column.content.is_dates and not added.column.suggests("forecaster"))


def _sharing_pairs(
    own: list[KeyColumn], other: list[KeyColumn], matches: Matches
) -> Iterator[tuple[KeyColumn, KeyColumn, int]]:
    """Yield the pairs that share more values than chance would give, with how many.

    Each value is looked up once, so the work grows with the number of columns and not with its square.
    """
    aliases = aliases_of(matches)
    everything = set[str]().union(*(one.distinct for one in own))
    holders: dict[str, list[int]] = {}
    for at, two in enumerate(other):
        values = {aliases.get(value, value) for value in two.distinct} if aliases else two.distinct
        for value in values & everything:
            holders.setdefault(value, []).append(at)
    places = {value: np.array(held, np.intp) for value, held in holders.items()}
    for one in own:
        if not (met := [places[value] for value in places.keys() & one.distinct]):
            continue
        for at, shared in enumerate(np.bincount(np.concatenate(met)).tolist()):
            if shared and _is_more_than_chance(one, other[at], shared):
                yield one, other[at], shared


def _is_more_than_chance(one: KeyColumn, two: KeyColumn, shared: int) -> bool:
    if one.column.content.is_text or _are_named_alike(one, two):
        return True
    are_ids = all(key.column.suggests("question") or key.column.has_word("id", "no", "number") for key in (one, two))
    least = _MIN_SHARE_OF_IDS if are_ids or one.column.content.is_dates else _MIN_SHARE_OF_OTHER_NUMBERS
    return shared >= least * min(len(one.distinct), len(two.distinct))


def _are_named_alike(one: KeyColumn, two: KeyColumn) -> bool:
    return one.folded_name == two.folded_name


def _number_their_rows(one: KeyColumn, two: KeyColumn) -> bool:
    """Two files that each number their own rows share those numbers, in whatever order their questions stand."""
    return all(key.column.content.is_row_numbers and not key.column.suggests("question") for key in (one, two))


def _rank(one: KeyColumn, two: KeyColumn, shared: int) -> tuple[float, ...]:
    """Return the measure of a pair as the key: the higher, the likelier, and the earlier items count for more."""
    is_solid = shared >= _MIN_SHARE_FOR_A_SOLID_KEY * min(len(one.distinct), len(two.distinct))
    names_questions = one.column.suggests("question") + two.column.suggests("question")
    is_incidental = one.column.suggests("group", "forecaster") or len(one.distinct) == 1 < len(one.cells.codes)
    is_serial = one.column.content.is_row_numbers and two.column.content.is_row_numbers
    is_a_date = one.column.content.is_dates
    return (
        is_solid,
        not is_incidental,
        not is_serial,
        not is_a_date,
        shared,
        names_questions,
        _are_named_alike(one, two),
    )
