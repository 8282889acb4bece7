"""The baseline for several options: what one would write with pandas and scikit-learn. Run on a CSV file."""

import json
import sys

import numpy as np
import pandas as pd
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss

OPTIONS = ["home", "draw", "away"]
frame = pd.read_csv(sys.argv[1])
p, implied = frame[OPTIONS].to_numpy(), 1 / frame[[f"odds_{name}" for name in OPTIONS]].to_numpy()
winner = pd.Categorical(frame["result"], OPTIONS).codes
y = np.eye(3)[winner]
observed, forecast = calibration_curve(y.ravel(), p.ravel(), n_bins=10)
result = {
    "brier": brier_score_loss(winner, p),
    "market": brier_score_loss(winner, implied / implied.sum(axis=1, keepdims=True)),
    "rps": float(((p - y).cumsum(axis=1) ** 2).sum(axis=1).mean() / 2),
    "recalibrated": 3 * brier_score_loss(y.ravel(), IsotonicRegression().fit_transform(p.ravel(), y.ravel())),
    "log_loss": log_loss(winner, p),
    "calibration": [observed.tolist(), forecast.tolist()],
}
print(json.dumps(result))
