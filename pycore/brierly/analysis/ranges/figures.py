"""These functions put the analysis of ranges under the report's key `numeric`."""

from typing import Any, cast

from brierly.analysis.ranges.report import RangeAnalysis
from brierly.analysis.scores import Scores
from brierly.model.arrays import Ints
from brierly.model.shapes import (
    ListedForecast,
    ListedRange,
    NumericFigures,
    NumericForecaster,
    NumericJson,
    NumericSlice,
    Slice,
    Standing,
)


def numeric_json(analysis: RangeAnalysis) -> NumericJson:
    has_scores = analysis.has_scores
    return {
        **_figures(analysis, None, analysis.scores if has_scores else None),
        "levels": analysis.levels.tolist() if has_scores else [],
        "mixed_units": analysis.resolved.scale is not None,
        "summary": analysis.summary.sentence,
        "summary_detail": f"{analysis.summary.detail} {analysis.place}".strip(),
        "forecasters": _forecasters(analysis),
        "leader": analysis.field.leader if has_scores else None,
        "head_to_head": analysis.head_to_head if has_scores else None,
        "crowd": analysis.crowd if has_scores else None,
        "trend": analysis.timeline.trend if has_scores else None,
        "given": analysis.record.given,
        "skipped": analysis.selection.skipped,
        "set_aside": analysis.selection.set_aside,
        "periods": list(map(_slice, analysis.periods)),
        "groups": list(map(_slice, analysis.groups)),
        "costliest": list(map(listed_range, analysis.costliest)),
        "open_forecasts": list(map(listed_range, analysis.open_forecasts)),
    }


def _figures(analysis: RangeAnalysis, rows: Ints | None, scores: Scores | None) -> NumericFigures:
    resolved = analysis.unscaled.sample if rows is None else analysis.unscaled.sample.take(rows)
    return {
        "n": len(resolved),
        "questions": resolved.clusters,
        "coverage": (analysis.coverage if rows is None else analysis.coverage_of(rows)).coverage,
        "wis": scores.sample.mean_loss if scores else None,
        "n_with_wis": len(scores.sample) if scores else 0,
        "interval": scores.interval if scores else None,
        "markets": scores.markets if scores else [],
    }


def _forecasters(analysis: RangeAnalysis) -> list[NumericForecaster]:
    """Those who have no score come last."""
    entrants = {one.standing["name"]: one for one in analysis.leaderboard.entrants if analysis.has_scores}
    found: list[NumericForecaster] = []
    for name in dict.fromkeys([*entrants, *sorted(analysis.rows_by_name)]):
        entrant = entrants.get(name)
        unranked = cast(Standing, dict.fromkeys(Standing.__annotations__) | {"name": name})
        standing = analysis.standing_among_all(entrant) if entrant else unranked
        found.append(
            {**standing, **_figures(analysis, analysis.rows_by_name[name], entrant.scores if entrant else None)}
        )
    return found


def _slice(one: Slice) -> NumericSlice:
    held = cast(dict[str, Any], one)["held"]
    return {"name": one["name"], "n": one["n"], "wis": one["brier"], "held": held, "markets": one["markets"]}


def listed_range(one: ListedForecast) -> ListedRange:
    return {
        "file": one["file"],
        "line": one["line"],
        "question": one["question"],
        "forecaster": one["forecaster"],
        "date": one["date"],
        "level": one["probability"],
        "low": one["low"],
        "high": one["high"],
        "outcome": one["outcome"],
        "wis": one["brier"],
    }
