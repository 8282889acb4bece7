"""What to do next, in words: whether the forecasts add to each market, and whether a correction would help."""

import numpy as np

from brierly.analysis.scores import Scores
from brierly.analysis.sentences import baseline_name
from brierly.analysis.verdicts import main_comparisons
from brierly.base.numerals import percent, score
from brierly.kinds.probability.correction import FEWEST_QUESTIONS, Correction
from brierly.kinds.yes_no import YesNoDiagnostics
from brierly.model.arrays import Floats
from brierly.model.shapes import Blend, Comparison, Tendencies
from brierly.scoring.luck import FEWEST_CLUSTERS

# With the whole interval of their share under this, the forecasts are said to add little or nothing.
_MAX_SHARE_THAT_IS_LITTLE = 0.25
_MOST_MARKETS = 3
_EXAMPLE_FORECASTS = (0.9, 0.1)
# Each question is scored by a mix or a correction that was worked out without it.
_UNSEEN = "in a fair test"


def advice(scores: Scores) -> list[str]:
    """Return a sentence on each main market, and one on a correction where the kind of question has one."""
    markets = main_comparisons(scores)[:_MOST_MARKETS] if scores.main_markets else []
    said = [_on_the_blend(scores.blends[one["name"]], one) for one in markets if one["n"]]
    return [*filter(None, said), *_on_a_correction(scores)]


def finds_a_gain(scores: Scores) -> bool:
    """Return whether the advice is more than to wait and to leave the forecasts alone."""
    blends = (scores.blends[one["name"]] for one in scores.main_markets)
    return any(blend and blend["adds"] for blend in blends) or helpful_correction(scores) is not None


def helpful_correction(scores: Scores) -> Correction | None:
    """Return the correction, if it did better than the forecasts by more than chance."""
    found = scores.diagnostics.recalibration if isinstance(scores.diagnostics, YesNoDiagnostics) else None
    return Correction(found["intercept"], found["slope"]) if found and found["verdict"] == "better" else None


def _on_the_blend(blend: Blend | None, comparison: Comparison) -> str:
    market = baseline_name(comparison)
    if blend is None:
        return f"The forecasts are the same as the prices of {market}, so they add nothing to it."
    if comparison["questions"] < FEWEST_CLUSTERS or blend["interval"] is None or blend["brier"] is None:
        return f"There are too few questions to tell whether the forecasts know something that {market} does not."
    if not blend["adds"]:
        if comparison["verdict"] == "better":
            return ""  # To beat the market is the stronger finding, and the headline has it.
        if blend["interval"][1] < _MAX_SHARE_THAT_IS_LITTLE:
            return f"The forecasts add little or nothing to {market}."
        return f"It is too early to tell whether the forecasts know something that {market} does not."
    subject = "Though they score worse, the" if comparison["verdict"] == "worse" else "The"
    adds = f"{subject} forecasts probably know something that {market} does not"
    if blend["weight"] >= 1:
        return f"{adds}, and mixing in its prices would not have improved them."
    if blend["brier"] >= (comparison["brier"] or 0):
        return f"{adds}, but a mix of the two has not yet beaten {market} {_UNSEEN}."
    shares = f"{round(100 * blend['weight'])} parts to {100 - round(100 * blend['weight'])}"
    gain = f"scored {score(blend['brier'])} {_UNSEEN}, against {score(comparison['brier'])} for its prices alone"
    return f"{adds}. Mixing them with its prices, {shares}, {gain}."


def _on_a_correction(scores: Scores) -> list[str]:
    if not isinstance(scores.diagnostics, YesNoDiagnostics):
        return []
    leave = "Leave the forecasts as they are"
    if (found := scores.diagnostics.recalibration) is None:
        return [f"{leave}: it takes {FEWEST_QUESTIONS} unrelated questions to tell whether a correction would help."]
    if (correction := helpful_correction(scores)) is None:
        if habit := _habit_in_words(scores.diagnostics.tendencies):
            return [f"{leave} for now. They {habit}, but correcting that did not clearly help {_UNSEEN}."]
        return [f"{leave}: a correction did not clearly help {_UNSEEN}."]
    stated = _usual_forecasts(scores.sample.p)
    changes = ", and ".join(
        f"where you would say {percent(before, 0)}, say {percent(after, 0)}"
        for before, after in zip(stated, correction.of(np.array(stated)).tolist(), strict=True)
    )
    gain = f"That scored {score(found['brier'])} in place of {score(scores.sample.mean_loss)} {_UNSEEN}."
    return [f"A correction would probably help: {changes}. {gain}"]


def _habit_in_words(found: Tendencies) -> str:
    if found["confidence"]:
        return f"are {found['confidence']}"
    return f"lean to {found['lean']}" if found["lean"] else ""


def _usual_forecasts(p: Floats) -> list[float]:
    """Return a high and a low forecast as examples, within the range of those that were made."""
    examples = np.clip(_EXAMPLE_FORECASTS, p.min(), p.max()).round(2)
    return list(dict.fromkeys(examples.tolist()))
