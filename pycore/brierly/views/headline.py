"""The figures that stand at the head of a result."""

from dataclasses import dataclass

from brierly.analysis import sentences
from brierly.analysis.figures import rps
from brierly.base.numerals import score, skill
from brierly.base.phrases import counted
from brierly.model.shapes import Comparison
from brierly.scoring.scores import Scores
from brierly.views.tables import log_score


@dataclass(frozen=True)
class Figure:
    metric: str
    name: str
    value: float | None
    shown: str
    note: str
    meaning: str


def figures(scores: Scores) -> list[Figure]:
    """The weightiest first."""
    sample, is_yes_no = scores.sample, scores.sample is scores.events
    scale = "0 is perfect; 0.25 is a coin flip." if is_yes_no else "Summed over the options: 0 is perfect, 2 the worst."
    meaning = "The mean squared gap between forecast and outcome. Lower is better."
    found = [Figure("brier", "Brier score", sample.brier, score(sample.brier), scale, meaning)]
    found += [_skill(key.replace("_", "-"), one, scores) for key, one in scores.baselines.items()]
    found += [_skill("market", one, scores) for one in (scores.main_markets or scores.markets)[:1]]
    if (ranked := rps(scores)) is not None:
        meaning = "Like the Brier score, but a near miss costs less than a far one. Lower is better."
        found.append(
            Figure("rps", "Ranked probability score", ranked, score(ranked), "0 to 1. A near miss costs less.", meaning)
        )
    note = (
        sentences.why_no_log_score(scores)
        or f"0 is perfect; {'−0.693 is a coin flip' if is_yes_no else 'higher is better'}."
    )
    meaning = "The mean log of the probability given to what happened. Higher is better."
    return [*found, Figure("log-score", "Log score", sample.log_score, log_score(scores), note, meaning)]


def _skill(baseline: str, one: Comparison, scores: Scores) -> Figure:
    name = sentences.baseline_name(one)
    covered = f" against {score(one['own_brier'])}, on {counted(one['n'], 'forecast')}" * (
        one["n"] < len(scores.sample)
    )
    return Figure(
        f"skill-{baseline}",
        f"Skill vs {name.removeprefix('the ').removeprefix('a ').removeprefix('an ')}",
        one["skill"],
        "undefined" if one["skill"] is None else skill(one["skill"]),
        sentences.why_no_skill(one, scores) or f"{name[:1].upper()}{name[1:]} scores {score(one['brier'])}{covered}.",
        f"The share of its error that the forecasts avoid. Above 0 is better than {name}.",
    )
