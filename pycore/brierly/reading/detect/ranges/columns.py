"""The columns of a table in which each row is a range, or a forecast with a column for each quantile."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from brierly.model.roles import RANGE_ROLES
from brierly.reading.detect.ranges.contents import holds_amounts, sampled_amounts, share_in_order
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Table
from brierly.reading.vocabulary.range_headers import (
    BEST_GUESS,
    Headed,
    ends_among,
    headed_quantiles,
    owner_in,
    paired_ends,
    quantiles_among,
)

_MIN_SHARE_IN_ORDER = 0.6
_MIN_SHARE_OF_GUESSES_INSIDE = 0.8
_MIN_SHARE_THAT_ADDS_UP = 0.8
_MAX_GAP_IN_A_TOTAL = 0.02


def named_range_columns(table: Table, roles: Roles) -> list[Headed]:
    """Return the columns that have a role of a range already, each with the owner and the level in its header."""
    names, held = table.names, {role: roles.columns.get(role, ()) for role in RANGE_ROLES}
    if not table.has_header:
        names = [""] * len(names)
    ends = paired_ends(names, held["low"], held["high"])
    levelled = {one.index: one for one in headed_quantiles(names, held["quantile"])}
    quantiles = [levelled.get(index) or Headed(index, "quantile", "") for index in held["quantile"]]
    return [*ends, *quantiles, *(Headed(index, "median", owner_in(names[index])) for index in held["median"])]


def owners_of_ranges(table: Table, roles: Roles) -> set[str]:
    """Return the forecasters who each have columns of ranges, in lower case. A lone one may have no name."""
    return {one.owner.casefold() for one in named_range_columns(table, roles) if one.role != "median"}


def headed_range_columns(table: Table, free: Sequence[Candidate], roles: Roles) -> list[Headed]:
    """Return the free columns whose headers name quantiles or the ends of ranges, where their values are in order."""
    usable = {column.index for column in free if holds_amounts(column) or column.content.is_only_outcomes}
    names = [name if index in usable else "" for index, name in enumerate(table.names)]
    found = [] if "quantile" in roles.columns else quantiles_among(names)
    if not found and "low" not in roles.columns and "high" not in roles.columns:
        found = ends_among(names)
    owners = dict.fromkeys(one.owner.casefold() for one in found)
    sets = [[one for one in found if one.owner.casefold() == owner] for owner in owners]
    return [one for own in sets if _rise(table, own) and not _add_up(table, own, usable) for one in own]


def _rise(table: Table, own: Sequence[Headed]) -> bool:
    is_in_pairs = own[0].role == "low"
    ordered = own if is_in_pairs else sorted(own, key=lambda one: one.level or 0)
    values = [sampled_amounts(table, one.index) for one in ordered]
    pairs = list(zip(values[::2], values[1::2], strict=True) if is_in_pairs else pairwise(values))
    shares = [share_in_order(*pair) for pair in pairs if not np.isnan(pair[0] + pair[1]).all()]
    # Among many neighbours that are in order by chance, as the questions of a form are, some pair is not.
    return not shares or min(shares) >= _MIN_SHARE_IN_ORDER


def _add_up(table: Table, own: Sequence[Headed], usable: set[int]) -> bool:
    """Return whether the columns from the first to the last are probabilities of options, as low, medium and high."""
    indexes = [one.index for one in own]
    total = sum(sampled_amounts(table, at) for at in range(min(indexes), max(indexes) + 1) if at in usable)
    totals = np.asarray(total)[~np.isnan(total)]
    shares = [np.abs(totals / whole - 1) <= _MAX_GAP_IN_A_TOTAL for whole in (1, 100)]
    return len(totals) > 1 and max(share.mean() for share in shares) >= _MIN_SHARE_THAT_ADDS_UP


def best_guesses(table: Table, free: Sequence[Candidate], found: Sequence[Headed]) -> list[Headed]:
    """Return, for each owner with no median yet, a column that is headed as a best guess and lies within the ranges."""
    owners = {one.owner.casefold(): one.owner for one in found}
    guesses: list[Headed] = []
    for owner in owners.values():
        own = [one for one in found if one.owner == owner]
        if any(one.role == "median" or (one.role == "quantile" and one.level == 0.5) for one in own):
            continue
        bounds = [sampled_amounts(table, one.index) for one in own]
        lowest, highest = np.fmin.reduce(bounds), np.fmax.reduce(bounds)
        for column in sorted(free, key=lambda column: not column.has_word("median")):
            is_theirs = owner_in(column.name).casefold() == owner.casefold()
            is_headed = column.has_word(*BEST_GUESS) or (is_theirs and bool(owner))
            if not is_headed or column.suggests("outcome") or not (is_theirs or len(owners) == 1):
                continue
            guess = sampled_amounts(table, column.index)
            if min(share_in_order(lowest, guess), share_in_order(guess, highest)) >= _MIN_SHARE_OF_GUESSES_INSIDE:
                guesses.append(Headed(column.index, "median", owner))
                break
    return guesses
