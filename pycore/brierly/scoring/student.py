"""Points of Student's t distribution, and of the normal distribution that it tends to."""

import math
from functools import lru_cache

Z = 1.959963984540054
_EXPANSION_FROM = 500


@lru_cache(maxsize=4096)
def t_975(freedom: float) -> float:
    """Fisher's expansion in 1/freedom (Abramowitz and Stegun 26.7.5), then Newton's method where that is not exact.

    >>> round(t_975(9), 6)
    2.262157
    """
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    t = Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    return t if freedom >= _EXPANSION_FROM else _refined(t, freedom, 0.025)


@lru_cache(maxsize=4096)
def t_beyond(freedom: float, tail: float) -> float:
    """The point with this much above it, for a tail of 0.025 or less.

    >>> round(t_beyond(9, 0.0005), 4)
    4.7809
    """
    return _refined(t_975(freedom), freedom, tail)


def _refined(t: float, freedom: float, tail: float) -> float:
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    for _ in range(50):
        density = scale * (1 + t * t / freedom) ** (-(freedom + 1) / 2)
        step = (0.5 - tail - t * density * _series(freedom, t * t / (freedom + t * t))) / density
        t += step
        if abs(step) < 1e-12 * t / (40 * tail):
            break
    return t


def _series(freedom: float, x: float) -> float:
    """₂F₁((freedom + 1)/2, 1; 3/2; x), which times t and the density at t is the area from 0 to t."""
    term = result = 1.0
    index = 0
    while term > 1e-17 * result:
        term *= ((freedom + 1) / 2 + index) / (1.5 + index) * x
        result += term
        index += 1
    return result


def normal_point(level: float) -> float:
    """Return Φ⁻¹(level), by Newton's method, which from 0 never overshoots.

    >>> round(normal_point(0.975), 9)
    1.959963985
    """
    point, tail = 0.0, min(level, 1 - level)
    for _ in range(100):
        step = (math.erfc(point / math.sqrt(2)) / 2 - tail) * math.sqrt(2 * math.pi) * math.exp(point**2 / 2)
        point += step
        if step < 1e-14:
            break
    return math.copysign(point, level - 0.5)
