"""How the difference in loss between two forecasts of a number would vary, were the truth halfway between them."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from brierly.model.arrays import Floats, Ints, rows_by_group
from brierly.scoring.student import normal_point

_OUTCOME_LEVELS = np.arange(0.025, 1, 0.05)
# The levels 0 and 1 have no normal point, so they stand at most this far from their end.
_NEAREST_TO_AN_END = 0.001
_BLOCK = 512


def loss_differences(levels: Floats, own: Floats, other: Floats) -> Floats:
    """Return each row's own loss less the other's (N, 20) at 20 equally likely outcomes, but for a constant.

    The outcomes lie on the two forecasts' mean quantiles, drawn as straight lines against Φ⁻¹(τ), at τ = 0.025, 0.075,
    … 0.975. Both forecasts are (N, K), and only the levels that both give count.
    """
    middle = (own + other) / 2
    differences = np.zeros((len(own), len(_OUTCOME_LEVELS)))
    for rows in _blocks_with_the_same_levels(middle):
        given = np.flatnonzero(~np.isnan(middle[rows[0]]))
        if not len(given):
            continue
        first, second, between = (np.ascontiguousarray(each[rows][:, given].T) for each in (own, other, middle))
        found = np.empty((len(_OUTCOME_LEVELS), len(rows)))
        for place, (below, above, share) in enumerate(_interpolation(tuple(levels[given].tolist()))):
            outcome = between[below] + share * (between[above] - between[below])
            # A quantile costs 2·(max(q, y) − y + τ(y − q)), and the terms after the first do not set the two apart.
            gaps = np.maximum(first, outcome)
            gaps -= np.maximum(second, outcome)
            found[place] = gaps.sum(axis=0)
        differences[rows] = found.T * (2 / len(given))
    return differences


def _blocks_with_the_same_levels(quantiles: Floats) -> Iterator[Ints]:
    """Yield sets of rows that give the same levels, each small enough to stay in the cache."""
    is_absent = np.isnan(quantiles)
    groups: list[Ints] = [np.arange(len(quantiles))]
    if not (is_absent == is_absent[:1]).all():
        patterns = level_patterns(quantiles)
        groups = rows_by_group(patterns, int(patterns.max()) + 1)
    for rows in groups:
        yield from (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))


def level_patterns(quantiles: Floats) -> Ints:
    """Return a number from 0 for each row of quantiles (N, K), which is equal where they give the same levels."""
    packed = np.ascontiguousarray(np.packbits(np.isnan(quantiles), axis=1))
    return np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]


@cache
def _interpolation(levels: tuple[float, ...]) -> list[tuple[int, int, float]]:
    """Return, for each outcome, the two neighbouring quantiles and how far it lies from the first to the second."""
    if len(levels) == 1:
        return [(0, 0, 0.0)] * len(_OUTCOME_LEVELS)
    margin = min([_NEAREST_TO_AN_END, *(min(level, 1 - level) / 2 for level in levels if 0 < level < 1)])
    points = [normal_point(min(max(level, margin), 1 - margin)) for level in levels]
    found = []
    for point in map(normal_point, _OUTCOME_LEVELS.tolist()):
        above = min(max(int(np.searchsorted(points, point)), 1), len(points) - 1)
        found.append((above - 1, above, (point - points[above - 1]) / (points[above] - points[above - 1])))
    return found
