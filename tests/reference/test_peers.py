"""Random records against scikit-learn, SciPy and model-diagnostics."""

import numpy as np
import pandas as pd
import pytest
from model_diagnostics.scoring import SquaredError, decompose
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

import brierly
from brierly.scoring.student import t_975
from records import report, table


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.fixture(params=range(24))
def record(request):
    """Half have ties, half have weights. No forecast is on a group's edge, or certain."""
    random = np.random.default_rng(request.param)
    count = int(random.integers(30, 3000))
    p = (random.integers(0, 20, count) + 0.5) / 20 if request.param % 2 else random.uniform(0.001, 0.999, count)
    y = (random.random(count) < p ** random.uniform(0.5, 2)).astype(int)
    return p, y, random.lognormal(size=count) if request.param % 4 > 1 else None


def test_scores(record):
    p, y, weights = record
    result = brierly.score(p, y, weights=weights).to_dict()
    assert result["brier"] == close(brier_score_loss(y, p, sample_weight=weights))
    assert result["log_score"] == close(-log_loss(y, p, sample_weight=weights))
    assert result["auc"] == close(roc_auc_score(y, p, sample_weight=weights))


def test_decomposition_and_curve(record):
    p, y, weights = record
    result = brierly.score(p, y, weights=weights).to_dict()
    theirs = decompose(y.astype(float), p, weights, scoring_function=SquaredError())
    assert result["decomposition"] == close({part: theirs[part][0] for part in result["decomposition"]})
    curve = result["reliability"]["curve"]
    fitted = IsotonicRegression().fit(p, y, weights).predict([point["forecast"] for point in curve])
    assert [point["observed"] for point in curve] == close(fitted)


def test_calibration_table(record):
    p, y, _ = record
    groups = [group for group in brierly.score(p, y).to_dict()["calibration"] if group["n"]]
    observed, forecast = calibration_curve(y, p, n_bins=10)
    assert [group["observed"] for group in groups] == close(observed)
    assert [group["mean_forecast"] for group in groups] == close(forecast)
    for group in groups:
        assert group["interval"] == close(stats.binomtest(group["hits"], group["n"]).proportion_ci(method="wilson"))


def test_intervals_are_the_t_interval_or_wider(record):
    p, y, _ = record
    market = np.random.default_rng(0).uniform(0.3, 0.7, len(p))
    result = brierly.score(p, y, market).to_dict()
    assert result["interval"] == close(stats.ttest_1samp((p - y) ** 2, 0).confidence_interval())
    low, high = stats.ttest_rel((p - y) ** 2, (market - y) ** 2).confidence_interval()
    middle = (p + market) / 2
    midway = stats.t.ppf(0.975, len(p) - 1) * np.sqrt((4 * (p - market) ** 2 * middle * (1 - middle)).sum()) / len(p)
    margin = max((high - low) / 2, midway)
    assert result["markets"][0]["interval"] == close([(low + high) / 2 - margin, (low + high) / 2 + margin])


@pytest.mark.parametrize("freedom", [1, 1.5, 2, 3, 7.3, 9, 30, 110, 499, 500, 501, 1e4, 1e7])
def test_student(freedom):
    assert t_975(freedom) == close(stats.t.ppf(0.975, freedom))


@pytest.mark.parametrize("seed", range(5))
def test_difficulty_adjustment_is_least_squares(seed):
    random = np.random.default_rng(seed)
    person, question = np.nonzero(random.random((12, 40)) < 0.35)
    p, y = random.random(len(person)), random.integers(0, 2, 40)[question]
    rows = zip((f"Q{q}" for q in question), (f"F{f:02}" for f in person), p, y, strict=True)
    people = sorted(
        report(table("question,forecaster,probability,outcome", rows))["forecasters"], key=lambda one: one["name"]
    )
    effects = np.linalg.lstsq(np.hstack([np.eye(12)[person], np.eye(40)[question]]), (p - y) ** 2)[0]
    assert [one["adjusted_brier"] for one in people] == close(effects[:12] + effects[12:][question].mean())


def test_series_are_matched_by_position_with_their_own_gaps():
    p = pd.Series([0.7, 0.2, None], index=[9, 3, 1], dtype="Float64")
    result = brierly.score(p, pd.Series([True, False, True])).to_dict()
    assert (result["brier"], result["skipped"]["missing"]) == (close(0.065), 1)
