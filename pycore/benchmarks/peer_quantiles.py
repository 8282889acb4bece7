"""The baseline for quantiles: what one would write with pandas and scoringrules.

Run it on the forecasts and their truth. With `--verdicts` it also makes the report's tests for luck, with SciPy.
"""

import json
import sys

import pandas as pd
import scoringrules

rows = pd.read_csv(sys.argv[1], dtype={"location": str})
truth = pd.read_csv(sys.argv[2], dtype={"location": str}).rename(columns={"date": "target_end_date"})
rows = rows[rows["output_type"] == "quantile"]
wide = rows.pivot(index=["model_id", "location", "target_end_date"], columns="output_type_id", values="value")
frame = wide.reset_index().merge(truth, on=["location", "target_end_date"])
levels, outcome = wide.columns.to_numpy(), frame["observation"].to_numpy()


def weighted_interval_score(quantiles: pd.DataFrame, observed: pd.Series) -> pd.Series:
    losses = scoringrules.quantile_score(observed.to_numpy()[:, None], quantiles.to_numpy(), levels, backend="numpy")
    return pd.Series(2 * losses.mean(axis=1), observed.index)


scores = pd.DataFrame({"wis": weighted_interval_score(frame[wide.columns], frame["observation"])})
for low, high in zip(levels[levels < 0.5], levels[::-1], strict=False):
    scores[f"held_{high - low:.2f}"] = (frame[low] <= outcome) & (outcome <= frame[high])
by_question = frame.assign(wis=scores["wis"]).groupby(["location", "target_end_date"])
scores["relative"] = scores["wis"] - by_question["wis"].transform("mean")
crowd = weighted_interval_score(by_question[list(wide.columns)].mean(), by_question["observation"].first())
by_model = scores.groupby(frame["model_id"]).mean()
result = {"models": by_model.to_dict(), "crowd": crowd.mean()}
if "--verdicts" in sys.argv:
    from scipy import stats

    count, leader = len(frame) // len(by_model), by_model["relative"].idxmin()
    held = by_model.filter(like="held_").stack()
    result["width"] = [
        stats.binomtest(round(share * count), count, float(name[5:])).pvalue for (_, name), share in held.items()
    ]
    paired = frame.assign(wis=scores["wis"]).pivot(
        index=["location", "target_end_date"], columns="model_id", values="wis"
    )
    result["lead"] = stats.ttest_rel(paired[[leader]], paired.drop(columns=leader)).pvalue.tolist()
print(json.dumps(result))
