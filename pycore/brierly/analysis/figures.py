"""One set of scores under the keys of the report."""

import math
from typing import cast

from brierly.model.shapes import AnyFigures, ChoiceBaseline, ChoiceFigures, ChoiceSkill, Figures, OtherScales, Skill
from brierly.scoring.calibration import calibration_error
from brierly.scoring.choices import Choices
from brierly.scoring.scores import Scores


def yes_no_figures(scores: Scores) -> Figures:
    return {
        **_of_any_kind(scores),
        "base_rate": scores.events.base_rate,
        "skill": yes_no_skill(scores),
        "baselines": {"base_rate": scores.baselines["base_rate"], "coin_flip": scores.baselines["coin_flip"]},
        "auc": scores.auc,
        "mean_forecast": scores.mean_forecast() or 0.0,
        "mean_when_yes": scores.mean_forecast(True),
        "mean_when_no": scores.mean_forecast(False),
        "other_scales": other_scales(scores),
    }


def choice_figures(scores: Scores) -> ChoiceFigures:
    baselines = [cast(ChoiceBaseline, {"id": key, **one}) for key, one in scores.baselines.items()]
    return {**_of_any_kind(scores), "rps": rps(scores), "skill": choice_skill(scores), "baselines": baselines}


def yes_no_skill(scores: Scores) -> Skill:
    against = scores.skill_against
    return {"base_rate": against("base_rate"), "coin_flip": against("coin_flip"), "market": against("market")}


def choice_skill(scores: Scores) -> ChoiceSkill:
    against = scores.skill_against
    return {"uniform": against("uniform"), "base_rate": against("base_rate"), "market": against("market")}


def rps(scores: Scores) -> float | None:
    return scores.sample.rps if isinstance(scores.sample, Choices) else None


def other_scales(scores: Scores) -> OtherScales:
    log_score = scores.sample.log_score
    baseline = None if log_score is None else 100 * (1 + log_score / math.log(2))
    return {"two_sided_brier": 2 * scores.sample.brier, "baseline_score": baseline}


def _of_any_kind(scores: Scores) -> AnyFigures:
    sample = scores.sample
    return {
        "n": len(sample),
        "questions": sample.clusters,
        "brier": sample.brier,
        "interval": scores.interval,
        "log_score": sample.log_score,
        "certain_misses": sample.certain_misses,
        "markets": scores.markets_in_depth,
        "calibration": scores.calibration,
        "decomposition": scores.decomposition,
        "murphy": scores.murphy,
        "tendencies": scores.tendencies,
        "ece": calibration_error(scores.events, scores.bins),
        "hit_rate": sample.mean(sample.hits()),
    }
