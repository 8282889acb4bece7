"""The figures that stand at the head of a result."""

from dataclasses import dataclass

from brierly.analysis import sentences
from brierly.analysis.scores import Scores
from brierly.base.numerals import percent, score, skill
from brierly.base.phrases import counted
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.model.shapes import Comparison
from brierly.views.tables import capitalized, without_article


@dataclass(frozen=True)
class Figure:
    metric: str
    name: str
    value: float | None
    shown: str
    note: str
    meaning: str


def figures(scores: Scores) -> list[Figure]:
    """Return the four weightiest figures."""
    words, value = scores.kind.words, scores.sample.mean_loss
    meaning = f"{capitalized(words.definition)}. Lower is better."
    found = [Figure("brier", capitalized(words.score), value, score(value), words.scale, meaning)]
    found += [_skill(key.replace("_", "-"), one, scores) for key, one in scores.baselines.items()]
    found += [_skill("market", one, scores) for one in (scores.main_markets or scores.markets)[:1]]
    return (found + _of_probabilities(scores.probabilities) if scores.probabilities else found)[:4]


def _of_probabilities(diagnostics: ProbabilityDiagnostics) -> list[Figure]:
    found = []
    if (ranked := diagnostics.rps) is not None:
        meaning = "Like the Brier score, but a near miss costs less than a far one. Lower is better."
        note = "0 to 1. A near miss costs less."
        found.append(Figure("rps", "Ranked probability score", ranked, score(ranked), note, meaning))
    note = sentences.why_no_log_score(diagnostics) or diagnostics.log_scale
    meaning = "The mean log of the probability given to what happened. Higher is better."
    return [*found, Figure("log-score", "Log score", diagnostics.log_score, diagnostics.shown_log_score, note, meaning)]


def _skill(baseline: str, one: Comparison, scores: Scores) -> Figure:
    name = sentences.baseline_name(one)
    # A market may be named by its column, whose spelling is the user's.
    subject = name if without_article(name) == name else capitalized(without_article(name))
    note = f"{subject} scores {score(one['brier'])}."
    behind = scores.baseline_behind(one)
    if behind and behind.is_fitted and isinstance(behind.forecast, float):
        note = f"Always saying {percent(behind.forecast, 0)} scores {score(one['brier'])}."
    if one["n"] < len(scores.sample):
        note = f"{note[:-1]} against {score(one['own_brier'])}, on {counted(one['n'], 'forecast')}."
    return Figure(
        f"skill-{baseline}",
        f"Skill vs {without_article(name)}",
        one["skill"],
        "undefined" if one["skill"] is None else skill(one["skill"]),
        sentences.why_no_skill(one, scores) or note,
        f"How much smaller the forecasts’ error is than that of {name}. Above 0 is better.",
    )
