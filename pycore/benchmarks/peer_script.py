"""The baseline: what one would write with pandas and scikit-learn. Run as a script, on a CSV file."""

import json
import sys

import pandas as pd
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, log_loss

frame = pd.read_csv(sys.argv[1])
p, y = frame["probability"], frame["outcome"]
observed, forecast = calibration_curve(y, p, n_bins=10)
result = {
    "brier": brier_score_loss(y, p),
    "market": brier_score_loss(y, frame["market"]),
    "recalibrated": brier_score_loss(y, IsotonicRegression().fit_transform(p, y)),
    "log_loss": log_loss(y, p),
    "calibration": [observed.tolist(), forecast.tolist()],
}
print(json.dumps(result))
