"""One figure from arrays that are already in memory."""

import time
from collections.abc import Callable

import numpy as np
from sklearn.metrics import brier_score_loss

import brierly
from benchmarks.processes import Cost, in_turns


def brier_of_arrays(count: int) -> list[Cost]:
    """Brierly's cost, then scikit-learn's."""
    random = np.random.default_rng(count)
    p = random.random(count)
    y = (random.random(count) < p).astype(int)
    return in_turns(_timed, [lambda: brierly.score(p, y).brier, lambda: brier_score_loss(y, p)])


def _timed(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start, 0)
