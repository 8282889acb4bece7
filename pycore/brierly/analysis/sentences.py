"""What the figures say, in words. Every format uses the same sentences."""

from dataclasses import dataclass

from brierly.analysis.leaderboard import Leaderboard
from brierly.base.numerals import percent, points, roughly, score
from brierly.base.phrases import counted
from brierly.model.shapes import Comparison
from brierly.scoring.luck import FEWEST_CLUSTERS
from brierly.scoring.scores import Scores

ASSUMPTIONS = (
    "The verdict takes questions as independent (races in one election are not), "
    "and past scores don’t promise future accuracy."
)
_FEW_TO_A_GROUP = 10
_HOPELESS = 100_000
# Who is spoken of, with a verb: at the start of a sentence, and within one.
Subject = tuple[str, str]
READER = ("You are", "you are")
POOL = ("The forecasters as a whole are", "the forecasters as a whole are")


@dataclass(frozen=True)
class Sentence:
    """A sentence whose first words carry the answer, so that a view can stress them."""

    lead: str
    rest: str

    def __str__(self) -> str:
        return self.lead + self.rest


def main_comparison(scores: Scores) -> Comparison:
    """The hardest baseline there is: the market, else the base rate, else a guess."""
    baselines = sorted(scores.baselines.items(), key=lambda item: item[0] != "base_rate")
    candidates = [*scores.markets[:1], *(one for _, one in baselines)]
    return next((one for one in candidates if one["skill"] is not None), candidates[-1])


def subject(name: str) -> Subject:
    return f"{name} is", f"{name} is"


def baseline_name(comparison: Comparison, unnamed_market: str = "the market") -> str:
    return (
        unnamed_market
        if comparison["name"].lower() in ("market", "market price", "price", "odds")
        else comparison["name"]
    )


def verdict(comparison: Comparison, whose: Subject) -> Sentence:
    other, gap, interval = baseline_name(comparison), comparison["difference"], comparison["interval"]
    if gap is None:
        return Sentence(f"There is no resolved question to compare with {other} on", ".")
    size = f"by {score(abs(gap))}" if gap else ""
    if interval:
        # With two or three questions the formula reaches past ±1, where no gap between Brier scores can lie.
        low, high = sorted(max(-1.0, min(1.0, -end if gap < 0 else end)) for end in interval)
        size += f" (95% interval {score(low)} to {score(high)})"
    if comparison["verdict"] != "unclear":
        return Sentence(f"{whose[0]} {comparison['verdict']} than {other}", f", {size}: more than luck explains.")
    standing = (
        f"{whose[1]} {'ahead of' if gap < 0 else 'behind' if gap else 'level with'} {other} {size.strip()}".strip()
    )
    needed, seen = comparison["questions_needed"], comparison["questions"]
    if needed is None:
        rest = f", and a verdict takes at least {FEWEST_CLUSTERS} questions" if seen < FEWEST_CLUSTERS else ""
    elif needed - seen > _HOPELESS:
        rest = f", and a gap this small would take over {_HOPELESS:,} more questions to settle"
    else:
        rest = f", and a gap this size would take about {counted(roughly(needed - seen), 'more question')} to settle"
    return Sentence("Too early to tell", f": {standing}{rest}.")


def who_leads(board: Leaderboard) -> Sentence:
    first, second = (entry.standing for entry in board.entries[:2])
    count = counted(len(board.names), "forecaster")
    if first["rank"] is None:
        return Sentence(
            f"None of the {count} is ranked yet", f": that takes {board.ranking.fewest_questions} questions."
        )
    if second["rank"] == 1:
        return Sentence(f"{first['name']} and {second['name']} share the best score", f" of {count}.")
    lead = f"{first['name']} has the best score"
    if board.answers is None or board.questions_differ:
        how = "may not have answered" if board.answers is None else "did not all answer"
        return Sentence(lead, f" of {count}, but they {how} the same questions.")
    duel = board.head_to_head([first["name"], second["name"]])
    assert duel is not None
    if second["rank"] is None or board.ranking.by != "brier":
        return Sentence(lead, f" of {count}.")
    if duel["verdict"] == "better":
        return Sentence(lead, f" of {count}, ahead of {second['name']} by more than luck explains.")
    return Sentence(lead, f" of {count}, but the lead over {second['name']} could be luck.")


def why_no_skill(comparison: Comparison, scores: Scores) -> str | None:
    if comparison["skill"] is not None:
        return None
    if not comparison["n"]:
        return f"No scored forecast has a price from {baseline_name(comparison)}."
    if comparison is scores.baselines.get("base_rate"):
        return "All outcomes were alike, so the base rate scores 0 and skill is undefined."
    return f"Skill against {baseline_name(comparison)} is undefined, since it scored a perfect 0."


def why_no_log_score(scores: Scores) -> str | None:
    if not scores.sample.certain_misses:
        return None
    misses = counted(scores.sample.certain_misses, "forecast")
    return f"The log score is minus infinity: {misses} gave 0% to what happened."


def too_few_to_calibrate(scores: Scores) -> str | None:
    used = [group["effective_n"] for group in scores.calibration if group["n"]]
    if 2 * sum(count < _FEW_TO_A_GROUP for count in used) < len(used):
        return None
    return f"Too few forecasts to tell much about calibration: a group needs at least {_FEW_TO_A_GROUP} questions."


def cautions(scores: Scores) -> list[str]:
    reasons = [why_no_skill(one, scores) for one in (*scores.baselines.values(), *scores.markets)]
    return list(filter(None, [*reasons, why_no_log_score(scores), too_few_to_calibrate(scores), ASSUMPTIONS]))


def habits(scores: Scores) -> list[str]:
    """Only what the data supports."""
    found, said = scores.tendencies, []
    if found["confidence"]:
        more = "less" if found["confidence"] == "overconfident" else "more"
        gap = points(100 * abs(found["confidence_gap"]))
        said.append(
            f"The forecasts are {found['confidence']}: the favoured side wins {gap} {more} often than they say."
        )
    if found["lean"]:
        means = f"they average {percent(scores.mean_forecast())}, and {percent(scores.events.base_rate)} happened"
        said.append(f"The forecasts lean to {found['lean']}: {means}.")
    return said


def recalibration(scores: Scores) -> list[str]:
    return [
        f"When you say {percent(group['mean_forecast'], 0)}, "
        f"it happens about {percent(group['recalibrated'], 0)} of the time."
        for group in scores.calibration
        if group["effective_n"] >= _FEW_TO_A_GROUP
    ]


def parts_in_words(scores: Scores) -> str:
    parts, is_yes_no = scores.decomposition, scores.events is scores.sample
    plain = "Always giving the base rate" if is_yes_no else f"Giving every option {percent(scores.events.base_rate, 0)}"
    telling = "yes from no" if is_yes_no else "the options apart"
    return (
        f"{plain} would score {score(parts['uncertainty'])}. Telling {telling} took off "
        f"{score(parts['discrimination'])}, and miscalibration added {score(parts['miscalibration'])}."
    )
