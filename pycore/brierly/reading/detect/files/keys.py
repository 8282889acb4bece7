"""The columns on which two tables meet, found by the values that they share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from brierly.model.arrays import each_once
from brierly.reading.assemble.keys import Link, Matches, aliases_of
from brierly.reading.detect.files.key_columns import ColumnPair, KeyColumn, Likeness
from brierly.reading.detect.files.pairing import Pairing
from brierly.reading.detect.roles.rules import names_a_call
from brierly.reading.vocabulary import key_words

# Of the smaller column's values: any two columns of small numbers share a few, so they must share more than ids do.
_MIN_SHARE_OF_IDS, _MIN_SHARE_OF_OTHER_NUMBERS = 0.2, 0.9
_MIN_SHARE_FOR_A_SOLID_KEY = 0.2
_MIN_SHARE_KEPT_BY_A_FINER_KEY = 0.5
_MIN_SHARE_OF_DISTINCT_IDS = 0.9
_MAX_PAIRS_TO_TRY, _MAX_RIVALS_TO_TRY, _MAX_DATES_TO_COMPARE = 12, 4, 4
# Two dates this many days apart are those of two events, and not of one that was put off.
MIN_DAYS_BETWEEN_EVENTS = 60
# Two columns both date the event where they agree, give or take a time zone, for this share of the keys.
_MIN_SHARE_OF_AGREEING_DATES = 0.5


@dataclass(frozen=True, eq=False)
class KeySearch:
    """The search for a key between the forecasts' columns and another table's. Dates count if it `spans_dates`."""

    own: Sequence[KeyColumn]
    other: Sequence[KeyColumn]
    matches: Matches
    spans_dates: bool = True
    days_apart: int = 0

    @cached_property
    def best(self) -> Pairing | None:
        """The likeliest pair of columns, with any further pairs that it takes to tell questions apart."""
        return self._grown_from(self._ranked[0]) if self._ranked else None

    def rivals(self, least: Likeness) -> Iterator[Pairing]:
        """Yield the keys that start from another pair, of at least this likeness, the likeliest first."""
        found = [self.best] if self.best else []
        for part in self._ranked:
            if part.likeness >= least and not any(part in one.parts for one in found):
                found.append(self._grown_from(part))
                yield found[-1]
            if len(found) > _MAX_RIVALS_TO_TRY:
                return

    def event_dates(self, pairing: Pairing) -> ColumnPair | None:
        """Return the two columns outside the key that are likeliest to date the same event."""
        if pairing.has_a_date or not self.spans_dates:
            return None
        own, other = ([key for key in keys if key.is_dates][:_MAX_DATES_TO_COMPARE] for keys in (self.own, self.other))
        pairs = [ColumnPair(one, two) for one, two in product(own, other) if not two.dates_the_writing]
        pairs = [dates for dates in pairs if pairing.is_free(dates)]
        if len(pairs) < 2:
            return next(iter(pairs), None)
        return max(pairs, key=lambda dates: (share_of_agreeing_dates(pairing, dates), dates.likeness))

    def occasions(self, pairing: Pairing) -> list[ColumnPair]:
        """Return the pairs outside a key of teams or places that tell one of their events from the next."""
        if not pairing.may_recur:
            return []
        own = [key for key in self.own if key.column.has_word(*key_words.OCCASIONS) and not key.is_dates]
        pairs = (ColumnPair(one, two) for one, two in product(own, self.other))
        return [part for part in pairs if part.has_one_name and pairing.is_free(part)]

    def with_both_teams(self, pairing: Pairing) -> Pairing:
        """Return the key with the other team too, where it has one."""
        other_team = next((part for part in self._ranked if _is_the_other_team(part, pairing)), None)
        return pairing.with_part(other_team) if other_team else pairing

    @cached_property
    def _ranked(self) -> list[ColumnPair]:
        found = dict(_sharing_pairs(self.own, self.other, self.matches))
        return sorted(found, key=lambda part: _rank(part, found[part]), reverse=True)

    def _further_parts(self, pairing: Pairing) -> list[ColumnPair]:
        """Return the pairs that might make a key finer. Where it repeats, those under which most keys meet lead."""
        free = (one for one in self._ranked if pairing.is_free(one) and (self.spans_dates or not one.is_dates))
        parts = sorted(free, key=_rank_as_a_further_part, reverse=True)[:_MAX_PAIRS_TO_TRY]
        if len(parts) < 2 or not _repeats_often(pairing.link):
            return parts
        return sorted(parts, key=lambda one: _gain_from(one, pairing), reverse=True)

    def _grown_from(self, first: ColumnPair) -> Pairing:
        pairing = Pairing((first,), self.matches, self.days_apart)
        for part in self._further_parts(pairing):
            if not pairing.is_free(part):
                continue
            are_labels = part.are_ids or (
                part.has_one_name and part.other.column.content.distinct_share < _MIN_SHARE_OF_DISTINCT_IDS
            )
            if _number_their_rows(part) and not (are_labels and _repeats_often(pairing.link)):
                continue
            if _is_needed(part, pairing):
                pairing = pairing.with_part(part)
        dates = self.event_dates(pairing) if pairing.may_recur else None
        return pairing.with_part(dates) if dates and _parts_seasons(dates, pairing) else pairing


def share_of_agreeing_dates(pairing: Pairing, dates: ColumnPair) -> float:
    """Return the share of the keys that met for which some forecast is dated within a day of its partner."""
    agrees = np.abs(pairing.day_gaps(dates)) <= 1
    return len(each_once(pairing.link.partners[agrees])) / max(1, pairing.met_count)


def both_date_the_event(pairing: Pairing, dates: ColumnPair) -> bool:
    return share_of_agreeing_dates(pairing, dates) >= _MIN_SHARE_OF_AGREEING_DATES


def _parts_seasons(dates: ColumnPair, pairing: Pairing) -> bool:
    """Return whether the dates agree, but for some that are too far from their partners' to be the same event."""
    gaps = np.abs(pairing.day_gaps(dates))
    is_far = gaps >= MIN_DAYS_BETWEEN_EVENTS
    return bool(is_far.any() and not (gaps[~is_far] > 0).any() and both_date_the_event(pairing, dates))


def _is_needed(part: ColumnPair, pairing: Pairing) -> bool:
    finer, link = pairing.with_part(part).link, pairing.link
    own_kept, other_kept = _kept_shares(finer, link)
    if _is_the_other_team(part, pairing) and (own_kept == 1 or pairing.differing_rows(part).any()):
        return True
    if len(finer.other.values) > len(link.other.values):
        # Most of a season's forecasts may be on matches that are still to be played.
        is_plainly_part = part.likeness == Likeness.ALIKE and pairing.has_sides and (part.is_dates or part.own.side)
        if max(own_kept, other_kept) >= _MIN_SHARE_KEPT_BY_A_FINER_KEY or (is_plainly_part and own_kept):
            return part.likeness > Likeness.WEAK or not part.own.is_numbers or _repeats_often(link)
    # There may be forecasts for two cities, and observations for one.
    parts_the_forecasts = len(finer.own.values) > len(link.own.values) and other_kept == 1
    # "Event name" tells a rematch from the first fight, and names nobody.
    could_name_people = part.own.column.suggests("forecaster") and not part.own.column.suggests("question")
    return parts_the_forecasts and not part.is_dates and not could_name_people


def _is_the_other_team(part: ColumnPair, pairing: Pairing) -> bool:
    sides = [key.side for key in pairing.own if key.side]
    return part.own.side * part.other.side > 0 and sides == [-part.own.side] and pairing.is_free(part)


def _repeats_often(link: Link) -> bool:
    return len(link.other.values) < _MIN_SHARE_OF_DISTINCT_IDS * len(link.other.codes)


def _kept_shares(finer: Link, link: Link) -> tuple[float, float]:
    """Return the shares of the forecasts, and of the other table's rows, that still have a partner."""
    own = (finer.partners >= 0).sum() / max(1, (link.partners >= 0).sum())
    return float(own), float((finer.own_partners >= 0).sum() / max(1, (link.own_partners >= 0).sum()))


def _sharing_pairs(
    own: Sequence[KeyColumn], other: Sequence[KeyColumn], matches: Matches
) -> Iterator[tuple[ColumnPair, int]]:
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
                yield ColumnPair(one, other[at]), min(shared, one.count, other[at].count)


def _is_more_than_chance(one: KeyColumn, two: KeyColumn, shared: int) -> bool:
    if one.column.content.is_text or one.plain_name == two.plain_name:
        return True
    least = _MIN_SHARE_OF_IDS if (one.is_an_id and two.is_an_id) or one.is_dates else _MIN_SHARE_OF_OTHER_NUMBERS
    return shared >= least * min(one.count, two.count)


def _number_their_rows(part: ColumnPair) -> bool:
    """Two files that each number their own rows share those numbers, in whatever order their questions stand."""
    return (part.is_serial or part.counts_rows) and not (
        part.own.column.suggests("question") or part.other.column.suggests("question")
    )


def _is_likely_a_part(part: ColumnPair) -> bool:
    return part.likeness > Likeness.WEAK and bool(part.own.side or not part.own.column.suggests("forecaster"))


def _gain_from(part: ColumnPair, pairing: Pairing) -> tuple[bool, bool, bool, int]:
    """The other team comes first, and of the forecasts' dates that of the event."""
    is_likely = _is_likely_a_part(part)
    return is_likely, _is_the_other_team(part, pairing), part.own.dates_the_event, pairing.with_part(part).met_count


def _rank_as_a_further_part(part: ColumnPair) -> tuple[int, ...]:
    """A date comes after the names, since an event that was put off keeps only those."""
    return _is_likely_a_part(part), not part.is_dates, part.likeness, part.own.dates_the_event


def _rank(part: ColumnPair, shared: int) -> tuple[float, ...]:
    """Return the measure of a pair as the key: the higher, the likelier, and the earlier items count for more."""
    one, two = part.own, part.other
    is_solid = shared >= _MIN_SHARE_FOR_A_SOLID_KEY * min(one.count, two.count)
    is_constant = one.count == 1 < len(one.cells.codes)
    is_incidental = one.column.suggests("group", "forecaster") or names_a_call(one.column) or is_constant
    names_each_row = two.count >= _MIN_SHARE_OF_DISTINCT_IDS * len(two.cells.codes)
    are_ids = part.are_ids and names_each_row
    return (
        is_solid or are_ids,
        not is_incidental,
        part.likeness > Likeness.WEAK,
        not part.is_serial or are_ids,
        not one.is_dates,
        # Each table may number its rows in its own way, so a title that both have is surer than a serial id.
        (not part.is_serial) + 1 if names_each_row and not one.is_dates else 0,
        is_solid,
        part.likeness if one.is_numbers or one.is_dates or names_each_row else Likeness.UNSTATED,
        one.dates_the_event,
        not (one.names_files and part.is_dates),
        shared,
        two.is_a_markets_id,
        one.column.suggests("question") + two.column.suggests("question"),
        part.likeness,
    )
