"""Ranges against scoringrules and SciPy, and simulated records."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scoringrules
from scipy import interpolate, stats

import brierly
from benchmarks import range_simulation
from brierly.kinds.ranges.kind import Ranges
from brierly.scoring.binomial import chance_of_at_most
from range_records import scored

LEVELS = np.array([0.025, 0.1, 0.25, 0.5, 0.75, 0.9, 0.975])


def drawn(seed, count=60):
    random = np.random.default_rng(seed)
    sizes = 10.0 ** random.integers(-2, 5, (count, 1))
    return (np.sort(random.normal(size=(count, len(LEVELS))), axis=1) * sizes).round(6), (
        random.standard_t(3, count) * sizes[:, 0]
    ).round(6)


@pytest.mark.parametrize("seed", range(10))
def test_the_score_agrees_with_scoringrules(seed):
    quantiles, outcomes = drawn(seed)
    own = brierly.score_quantiles(quantiles, LEVELS, outcomes).wis
    pinball = scoringrules.quantile_score(outcomes[:, None], quantiles, LEVELS, backend="numpy")
    alphas = 2 * LEVELS[:3]
    intervals = scoringrules.interval_score(outcomes, quantiles[:, :3], quantiles[:, :3:-1], alphas, backend="numpy")
    by_intervals = (np.abs(outcomes - quantiles[:, 3]) / 2 + intervals @ (alphas / 2)) / 3.5
    assert [own, own] == pytest.approx([2 * pinball.mean(), by_intervals.mean()], rel=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_the_four_forms_and_a_data_frame_give_the_same_figures(seed):
    quantiles, outcomes = drawn(seed)
    rows = [
        (f"Item {at}", *map(repr, row))
        for at, row in enumerate(np.column_stack([quantiles[:, 1::2], outcomes]).tolist())
    ]
    forms = [
        ("", "{0}: 80% between {1} and {3}, best guess {2}, actual {4}"),
        ("question,low,best guess,high,confidence,actual", "{0},{1},{2},{3},80%,{4}"),
        ("question,q10,q50,q90,actual", "{0},{1},{2},{3},{4}"),
        ("question,quantile,value,observed", "{0},0.1,{1},{4}\n{0},0.5,{2},{4}\n{0},0.9,{3},{4}"),
    ]
    frame = brierly.score_quantiles(
        pd.DataFrame(quantiles[:, 1::2], columns=["q10", "q50", "q90"]), None, pd.Series(outcomes)
    )
    for header, line in forms:
        numeric = scored("\n".join([header, *(line.format(*row) for row in rows)]))["numeric"]
        assert (numeric["wis"], numeric["coverage"]) == (frame.wis, frame.coverage)


@pytest.mark.parametrize("trials", [10, 37, 500, 100_000])
@pytest.mark.parametrize("chance", [0.02, 0.5, 0.9])
def test_the_binomial_tail_agrees_with_scipy(trials, chance):
    hits = np.unique(stats.binom.ppf([1e-6, 0.02, 0.5, 0.98], trials, chance)).astype(int).tolist()
    own = [chance_of_at_most(one, trials, chance) for one in hits]
    assert own == pytest.approx(stats.binom.cdf(hits, trials, chance), rel=1e-8)


def test_the_chance_variance_follows_its_definition():
    (own, outcomes), (other, _) = drawn(1, 12), drawn(2, 12)
    points, variances = stats.norm.ppf(np.arange(0.025, 1, 0.05)), []
    for first, second in zip(own, other, strict=True):
        line = interpolate.interp1d(stats.norm.ppf(LEVELS), (first + second) / 2, fill_value="extrapolate")
        losses = [
            2 * scoringrules.quantile_score(line(points)[:, None], one, LEVELS, backend="numpy")
            for one in (first, second)
        ]
        variances.append((losses[0] - losses[1]).mean(axis=1).var())
    kind = Ranges(LEVELS)
    [found] = kind.chance_variances(kind.sample(own, outcomes), other)
    assert found.variances == pytest.approx(variances, rel=1e-9)


def test_a_calibrated_forecaster_is_seldom_called_off_and_a_bold_one_usually_is():
    assert max(range_simulation.shares_called_off(range_simulation.SEVEN, 1, 50, 2000)) <= 0.035
    assert range_simulation.shares_called_off(range_simulation.ONE_RANGE, 0.5, 50, 200)[0] > 0.9


def test_a_bold_forecaster_is_seldom_called_better_than_a_timid_equal():
    duel = range_simulation.EQUAL["Bold against timid, one 90% range, heavy tails"]
    assert max(range_simulation.shares_called_better(duel, 20, 2000)) <= 0.04


def test_the_first_score_of_a_yes_no_list_loads_nothing_of_ranges():
    program = """
import sys
from brierly.frontends.page.examples import OPENING
from brierly.frontends.page.scoring import Calculator
for text in (OPENING, "Rain: 70% - yes\\nSnow - 20% - 0", "date,p,outcome\\n2026-01-02,0.7,1", "Rain, 70%, 60%"):
    Calculator().score(text.encode(), {}, {})
print(*(name for name in sys.modules if "range" in name or name.endswith(("amounts", "notation.levels", "binomial"))))
"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["brierly.reading.vocabulary.range_signs"]
