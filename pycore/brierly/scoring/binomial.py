"""The tails of the binomial distribution, for an exact test."""

import math

_NEGLIGIBLE = 1e-17


def chance_of_at_most(hits: int, trials: int, chance: float) -> float:
    """Return the probability of this many hits or fewer, in independent trials that each hit with this chance.

    >>> round(chance_of_at_most(7, 12, 0.9), 6)
    0.004329
    """
    if hits < 0:
        return 0.0
    if hits >= trials or chance == 0:
        return 1.0
    if chance == 1:
        return 0.0
    if hits > trials * chance:
        # The terms shrink only away from the mean, so the other tail is summed.
        return 1 - chance_of_at_most(trials - hits - 1, trials, 1 - chance)
    log_ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    term = tail = math.exp(log_ways + hits * math.log(chance) + (trials - hits) * math.log1p(-chance))
    for count in range(hits, 0, -1):
        term *= count / (trials - count + 1) * (1 - chance) / chance
        tail += term
        if term <= _NEGLIGIBLE * tail:
            break
    return tail
