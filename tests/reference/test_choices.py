"""Several options, against scikit-learn and scoringrules."""

import numpy as np
import pandas as pd
import pytest
import scoringrules
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss

import brierly


@pytest.mark.parametrize("seed", range(10))
def test_the_scores_agree(seed):
    random, options = np.random.default_rng(seed), 3 + seed
    p, winners = random.dirichlet(np.ones(options), 200), random.integers(options, size=200)
    result = brierly.score_choices(p, winners, ordered=True)
    assert result.brier == pytest.approx(brier_score_loss(winners, p, labels=range(options)), abs=1e-9)
    assert result.log_score == pytest.approx(-log_loss(winners, p, labels=range(options)), abs=1e-9)
    theirs = scoringrules.rps_score(winners + 1, p, backend="numpy").mean()
    assert result.rps == pytest.approx(theirs / (options - 1), abs=1e-9)


@pytest.mark.parametrize("classes", [["Elm", "Oak", "Ash"], [3, 1, 2], [2.0, 10.0, 0.0]])
def test_a_classifiers_output_goes_in_as_it_is(classes):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(90, 2)), random.choice(classes, 90)
    model = LogisticRegression().fit(x, y)
    p = model.predict_proba(x)
    frame = pd.DataFrame(p, columns=model.classes_)
    expected = pytest.approx(brier_score_loss(y, p), abs=1e-9)
    assert brierly.score_choices(p, y, model.classes_).brier == expected
    assert brierly.score_choices(p.astype(np.float32), y, model.classes_).brier == pytest.approx(brier_score_loss(y, p))
    result = brierly.score_choices(frame, pd.Series(y), market=frame[frame.columns[::-1]])
    assert (result.brier, result.skill["market"]) == (expected, 0)
