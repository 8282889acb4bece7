"""Isotonic regression: the rising curve nearest to the outcomes."""

import numpy as np

from brierly.model.arrays import Floats
from brierly.scoring.sample import ratio


def isotonic_fit(hits: Floats, weight: Floats) -> Floats:
    """The fitted frequency for each level, by pooling adjacent violators (Ayer et al. 1955).

    >>> isotonic_fit(np.array([0.0, 1, 0, 1]), np.ones(4)).tolist()
    [0.0, 0.5, 0.5, 1.0]
    """
    sizes = np.ones(len(hits), np.intp)
    # Pooling every falling run at once shrinks real data fast; the loop below finishes what is left.
    while len(hits) > 64:
        rates = ratio(hits, weight)
        starts = np.flatnonzero(np.append(True, rates[1:] > rates[:-1]))
        slow = len(starts) > 0.9 * len(hits)
        hits, weight, sizes = (np.add.reduceat(values, starts) for values in (hits, weight, sizes))
        if slow:
            break
    blocks: list[tuple[float, float, int]] = []
    for block in zip(hits.tolist(), weight.tolist(), sizes.tolist(), strict=True):
        while blocks and blocks[-1][0] * block[1] >= block[0] * blocks[-1][1]:
            last = blocks.pop()
            block = (last[0] + block[0], last[1] + block[1], last[2] + block[2])
        blocks.append(block)
    pooled = np.array(blocks)
    return ratio(pooled[:, 0], pooled[:, 1]).repeat(pooled[:, 2].astype(np.intp))


def isotonic_fits(hits: Floats, weight: Floats) -> Floats:
    """One short fit for each column of `hits`: fit(i) = max over j ≤ i of min over k ≥ i of mean(j…k)."""
    hits_so_far = np.vstack([np.zeros(hits.shape[1]), hits.cumsum(axis=0)])
    weight_so_far = np.append(0, weight.cumsum())[:, None]
    fits = np.zeros_like(hits)
    for start in range(len(weight)):
        means = (hits_so_far[start + 1 :] - hits_so_far[start]) / (weight_so_far[start + 1 :] - weight_so_far[start])
        np.maximum(fits[start:], np.minimum.accumulate(means[::-1], axis=0)[::-1], out=fits[start:])
    return fits
