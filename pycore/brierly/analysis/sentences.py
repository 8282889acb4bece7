"""What the figures say, in words. Every format uses the same sentences."""

from brierly.analysis.scores import Scores
from brierly.base.numerals import percent, score
from brierly.base.phrases import counted
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.model.record import NAMED_BY_LINE, UNNAMED
from brierly.model.shapes import Comparison, Trend

ASSUMPTIONS = "This assumes that the questions are independent of each other. Past scores don’t promise future ones."
_FEW_TO_A_GROUP = 10


def baseline_name(comparison: Comparison, unnamed_market: str = "the market") -> str:
    return (
        unnamed_market
        if comparison["name"].lower() in ("market", "market price", "price", "odds")
        else comparison["name"]
    )


def person_in_words(name: str, opens_a_sentence: bool = False) -> str:
    """Return a forecaster's name, or a description of one who gave none."""
    line = name.removeprefix(NAMED_BY_LINE)
    is_by_line = line != name and line.isdigit()
    if name != UNNAMED and not is_by_line:
        return name
    return f"{'The' if opens_a_sentence else 'the'} unnamed forecaster{f' on line {line}' if is_by_line else ''}"


def questions_in_words(clusters: int, scores: Scores) -> str:
    """Return a count of the record's clusters, which are questions unless related ones were joined."""
    if scores.joins_related_questions:
        return f"{counted(clusters, 'set')} of related questions"
    return counted(clusters, "question")


def why_no_skill(comparison: Comparison, scores: Scores) -> str | None:
    if comparison["skill"] is not None:
        return None
    if not comparison["n"]:
        return f"No scored forecast has a price from {baseline_name(comparison)}."
    if (baseline := scores.baseline_behind(comparison)) and baseline.is_fitted:
        return f"Every outcome was the same, so {baseline.name} is perfect and skill is undefined."
    return f"Skill against {baseline_name(comparison)} is undefined, since it scored a perfect 0."


def why_no_log_score(found: ProbabilityDiagnostics) -> str | None:
    if not found.certain_misses:
        return None
    misses = counted(found.certain_misses, "forecast")
    return f"The log score is minus infinity: {misses} gave 0% to what happened."


def too_few_to_calibrate(found: ProbabilityDiagnostics, topic: str = "") -> str | None:
    used = [group["effective_n"] for group in found.calibration if group["n"]]
    thin = sum(count < _FEW_TO_A_GROUP for count in used)
    if 2 * thin < len(used):
        return None
    return f"Too few questions{' in most ranges' if thin < len(used) else ''} to tell much{topic}."


def cautions(scores: Scores) -> list[str]:
    reasons = [why_no_skill(one, scores) for one in (*scores.baselines.values(), *scores.markets)]
    if found := scores.probabilities:
        reasons += [why_no_log_score(found), too_few_to_calibrate(found, " about calibration"), on_weights(scores)]
    return [*filter(None, reasons), ASSUMPTIONS]


def habits(diagnostics: ProbabilityDiagnostics) -> list[str]:
    """Return a sentence for each tendency that the data supports."""
    found, said = diagnostics.tendencies, []
    if found["confidence"]:
        actual, expected = diagnostics.hit_rate, diagnostics.hit_rate + found["confidence_gap"]
        how = f"they expected to call {percent(expected)} right, and called {percent(actual)}"
        said.append(f"Overall, the forecasts are {found['confidence']}: {how}.")
    if found["lean"]:
        means = (
            f"they expected {percent(diagnostics.mean_forecast())} to happen, and {percent(diagnostics.base_rate)} did"
        )
        said.append(f"Overall, the forecasts lean to {found['lean']}: {means}.")
    return said


def on_weights(scores: Scores) -> str | None:
    if scores.sample.weight is None:
        return None
    return "Some forecasts weigh more than others, so a percentage can differ from the counts beside it."


def trend_in_words(trend: Trend | None) -> str:
    if trend is None:
        return ""
    change = {"better": "has improved", "worse": "has got worse", "unclear": "shows no clear change"}[trend["verdict"]]
    halves = f"{score(trend['earlier'])} on the earlier half of the questions, and {score(trend['later'])} on the later"
    why = {"better": " The later ones may have been easier.", "worse": " The later ones may have been harder."}
    return f"The score {change}: {halves}.{why.get(trend['verdict'], '')}"


def parts_in_words(found: ProbabilityDiagnostics) -> str:
    parts = found.decomposition
    return (
        f"{found.base_rate_in_words} would score {score(parts['uncertainty'])}. "
        f"Giving higher chances to the things that happened made that better by {score(parts['discrimination'])}. "
        f"Chances that were too high or too low made it worse by {score(parts['miscalibration'])}. "
        "Luck alone causes some of that loss, so not all of it could be won back."
    )


def on_the_interval(scores: Scores) -> str:
    """Return a sentence on how far luck could have moved the score, or nothing if that is not known."""
    if not scores.interval:
        return ""
    low, high = map(score, scores.interval)
    return f"Allowing for luck, the long-run {scores.kind.words.score} is likely from {low} to {high} (95% interval)."


def on_price_ages(scores: Scores) -> list[str]:
    """Return a sentence for each market whose prices were usually a day or more older than the forecasts."""
    return [
        f"The prices of {baseline_name(one)} were typically {counted(round(age), 'day')} older than the forecasts."
        for one in scores.markets_in_depth
        if (age := one["price_age_days"] or 0) >= 1
    ]
