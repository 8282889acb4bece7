"""The report as JSON. These keys are public: add to them, and rename none."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from brierly.base.remarks import NoticeJson, Notices, Problem

Verdict = Annotated[Literal["better", "worse", "unclear"], "Against the baseline, at 95% confidence."]
Interval = Annotated[list[float] | None, "95% interval [low, high]; null when there is too little to work one out."]
Brier = Annotated[float, "Mean of (probability − outcome)², from 0 (perfect) to 1; summed over several options, to 2."]
Width = Annotated[Literal["narrow", "wide", "unclear"], "Whether the ranges held too seldom or too often to be luck."]
End = Annotated[float | str, "A number, or a date as YYYY-MM-DD."]
Count = Annotated[int, "How many forecasts."]


class Skill(TypedDict):
    base_rate: float | None
    coin_flip: float | None
    market: Annotated[float | None, "Against the first market."]


class Comparison(TypedDict):
    name: str
    own_name: Annotated[str | None, "The forecaster; null for a pool, or where the input names nobody."]
    n: Annotated[int, "Forecasts that both sides cover."]
    questions: Annotated[int, "Questions or clusters among them."]
    brier: Annotated[float | None, "The baseline's Brier score on those forecasts."]
    own_brier: Annotated[float | None, "The forecaster's Brier score on those forecasts."]
    skill: Annotated[float | None, "1 − own_brier ÷ brier; null when the baseline scores 0."]
    difference: Annotated[float | None, "own_brier − brier, so negative is better."]
    interval: Interval
    verdict: Verdict
    questions_needed: Annotated[int | None, "When unclear: roughly how many in all would give a verdict at one look."]
    anytime_interval: Annotated[
        list[float] | None, "A 95% interval for the difference that holds however often one looks."
    ]
    settled: Annotated[Literal["better", "worse", "unclear"], "The verdict, if anytime_interval leaves out 0 too."]
    settles_in: Annotated[
        int | None, "Unless settled: whether an edge this size takes 10s, 100s or 1000s of questions."
    ]


class WithRightCalls(Comparison):
    hit_rate: Annotated[float | None, "How often the market's favoured side happened, on these forecasts."]
    own_hit_rate: Annotated[float | None, "How often the forecaster's did."]


class Blend(TypedDict):
    weight: Annotated[float, "The forecaster's share in the mix with the market that has the best Brier score."]
    interval: Interval
    adds: Annotated[bool, "Whether the interval is above 0, on ten questions or more."]
    brier: Annotated[float | None, "The mix's score, with each question's weight fitted on the others."]


class Recalibration(TypedDict):
    intercept: float
    slope: Annotated[float, "logit corrected = intercept + slope · logit probability."]
    brier: Annotated[float, "The corrected score, with each question corrected by a fit on the others."]
    verdict: Annotated[Literal["better", "worse", "unclear"], "Correct the forecasts only if this is better."]


class MarketComparison(WithRightCalls):
    at_last: Annotated[WithRightCalls | None, "On the last forecast for each question; null where none repeats."]
    blend: Annotated[Blend | None, "Whether the forecasts add to the market; null where they never differ from it."]
    price_age_days: Annotated[float | None, "The median age of the prices met; null where prices have no dates."]
    by_lead_time: Annotated[list[Comparison], "By days before the resolution, shortest first. `name` is the span."]


class Baselines(TypedDict):
    base_rate: Comparison
    coin_flip: Comparison


class CalibrationGroup(TypedDict):
    low: Annotated[float, "The lower edge, which the group holds."]
    high: float
    n: Count
    hits: Annotated[int, "How many of them happened."]
    effective_n: Annotated[float, "The effective number of questions, which the interval uses."]
    mean_forecast: float | None
    observed: Annotated[float | None, "How often they happened."]
    interval: Interval
    recalibrated: Annotated[float | None, "The mean of the reliability curve over the group."]


class FoldedLevel(TypedDict):
    confidence: Annotated[float, "A stated probability of the favoured side, from 0.5 to 1."]
    n: Count
    hits: Annotated[int, "How often that side happened. At 0.5 it is yes."]
    observed: float
    interval: Interval


class Decomposition(TypedDict):
    miscalibration: float
    discrimination: float
    uncertainty: float


class Murphy(TypedDict):
    reliability: float
    resolution: float
    uncertainty: float


class Tendencies(TypedDict):
    confidence: Annotated[Literal["overconfident", "underconfident"] | None, "Null unless the data supports it."]
    confidence_gap: Annotated[float, "Mean confidence in the favoured side minus how often that side won."]
    lean: Annotated[Literal["yes", "no"] | None, "Null unless the data supports it."]
    lean_gap: Annotated[float, "Mean forecast minus the base rate."]


class OtherScales(TypedDict):
    two_sided_brier: Annotated[float, "Mean of 2(probability − outcome)², from 0 to 2."]
    baseline_score: Annotated[float | None, "Mean of 100·log₂(2q), with q the probability given to what happened."]


class AnyFigures(TypedDict):
    n: Annotated[int, "Forecasts scored."]
    questions: Annotated[int, "Questions or clusters among them."]
    brier: Brier
    interval: Interval
    log_score: Annotated[float | None, "Mean of ln q; higher is better. Null after a certain miss."]
    certain_misses: Annotated[int, "Forecasts that gave 0% to what happened."]
    markets: list[MarketComparison]
    skill_market_name: Annotated[str | None, "The market that `skill.market` is against."]
    calibration: list[CalibrationGroup]
    decomposition: Annotated[Decomposition, "CORP: brier = miscalibration − discrimination + uncertainty."]
    murphy: Annotated[Murphy, "brier = reliability − resolution + uncertainty, one group for each distinct value."]
    tendencies: Tendencies
    ece: Annotated[float, "Expected calibration error: the mean gap between forecast and frequency in `calibration`."]
    hit_rate: Annotated[float, "How often the favoured side happened, ties sharing the hit."]


class Figures(AnyFigures):
    base_rate: Annotated[float, "The share of forecasts whose event happened."]
    skill: Annotated[Skill, "1 − Brier ÷ the baseline's Brier; null where the baseline is absent or scores 0."]
    baselines: Baselines
    auc: Annotated[float | None, "The chance that an event that happened had the higher forecast."]
    mean_forecast: float
    mean_when_yes: float | None
    mean_when_no: float | None
    other_scales: OtherScales
    recalibration: Annotated[Recalibration | None, "Whether a correction would help; null under 20 questions."]


class ChoiceSkill(TypedDict):
    uniform: Annotated[float | None, "Against an even guess."]
    base_rate: Annotated[float | None, "Null unless all questions share their options."]
    market: Annotated[float | None, "Against the first market."]


class ChoiceBaseline(Comparison):
    id: Literal["uniform", "base_rate"]


class ChoiceFigures(AnyFigures):
    rps: Annotated[float | None, "The ranked probability score, from 0 to 1; null unless the options are ordered."]
    skill: ChoiceSkill
    baselines: Annotated[list[ChoiceBaseline], "An even guess, then the base rate where there is one."]


class Standing(TypedDict):
    name: str
    rank: Annotated[int | None, "1 is best; null with too few questions to be ranked."]
    adjusted_brier: Annotated[float | None, "Allowing for question difficulty, when people answered different ones."]
    adjusted_rank: int | None
    relative_brier: Annotated[
        float | None, "Own score less the mean of those who answered, averaged over all questions: a skip counts as 0."
    ]
    standing: Annotated[int | None, "The rank of relative_brier, among everyone even under `only`."]


class Leader(TypedDict):
    name: str
    relative_brier: float | None
    runner_up: str | None
    verdict: Annotated[Literal["better", "unclear"], "Against the runner-up and all who share ten questions."]
    settled: Literal["better", "unclear"]
    contenders: Annotated[int, "The others whom the leader has not beaten, allowing for the number of comparisons."]
    beaten_by: Annotated[list[str], "Those who beat the leader head to head, on the questions that they share."]
    head_to_head: Annotated[Comparison | None, "Against the runner-up."]


class Trend(TypedDict):
    earlier: Annotated[float, "The Brier score on the earlier half of the questions."]
    later: float
    verdict: Annotated[Literal["better", "worse", "unclear"], "The later against the earlier."]


class Filters(TypedDict, total=False):
    only: str
    tag: str
    since: str
    as_of: str
    resolved_on: str
    shared_only: bool
    repeats: str
    where: list[str]
    skip_line: list[int]


class ForecasterFigures(Standing, Figures):
    pass


class ChoiceForecaster(Standing, ChoiceFigures):
    pass


class Slice(TypedDict):
    name: str
    n: Count
    brier: Brier
    mean_forecast: float
    observed: float
    miscalibration: float
    markets: list[Comparison]


class ListedForecast(TypedDict):
    file: Annotated[str | None, "Set where the forecasts come from several files."]
    line: int
    question: str | None
    option: Annotated[str | None, "On a question with several: the option that the probability is for."]
    forecaster: str | None
    date: str | None
    probability: float
    outcome: Annotated[int | None, "1 or 0; null until it resolves."]
    markets: dict[str, float | None]
    brier: float | None
    low: NotRequired[Annotated[End, "For a range, whose level is then the probability: its low end."]]
    high: NotRequired[End]


class OpenForecast(ListedForecast):
    recalibrated: Annotated[float | None, "The corrected probability, where a correction helps this forecaster."]


class CurvePoint(TypedDict):
    forecast: float
    observed: float


class BandPoint(TypedDict):
    forecast: float
    low: float
    high: float


class Reliability(TypedDict):
    curve: Annotated[list[CurvePoint], "The isotonic fit, at its corners or thinned to about 200 points."]
    band: Annotated[list[BandPoint], "Where a perfectly calibrated forecaster's curve lies 95% of the time."]


class Skipped(TypedDict):
    unresolved: int
    void: int
    missing: int
    invalid: int


class SetAside(TypedDict):
    repeats: Annotated[int, "Superseded under the repeat rule."]
    filtered: Annotated[int, "Outside the forecaster, dates, tag or shared questions asked for."]
    market_prices: Annotated[int, "Rows of a forecaster that is treated as a market."]
    zero_weight: int
    not_binary: Annotated[int, "On questions of another kind than these figures cover."]


class Crowd(TypedDict):
    n: Annotated[int, "Questions."]
    forecasts: Annotated[int, "Pooled forecasts: where it is pooled at each date, more than one on a question."]
    brier: Brier
    interval: Interval


class ColumnJson(TypedDict):
    name: str
    role: str


class FileJson(TypedDict):
    name: str
    kind: Annotated[str, "forecasts, answers, prices or unused."]
    key: Annotated[list[str], "Its columns on which it was joined."]


class Unmatched(TypedDict):
    forecasts: list[str]
    answers: list[str]
    prices: list[str]


class ReadingJson(TypedDict):
    summary: Annotated[str, "What was scored against what, in a sentence."]
    columns: list[ColumnJson]
    unused: Annotated[list[str], "Columns that hold something and were given no role."]
    files: Annotated[list[FileJson], "What each of several files was taken for."]
    recipe: Annotated[
        dict[str, Any] | None,
        "How the input was read, to give as `recipe` with the next files. Null for lists and arrays.",
    ]


class Sections(TypedDict):
    summary: Annotated[str, "The verdict in one sentence."]
    summary_detail: Annotated[str, "The numbers behind it."]
    leader: Annotated[Leader | None, "First by standing, among several forecasters."]
    trend: Trend | None
    cautions: Annotated[list[str], "Why a figure is null, and what the figures cannot tell."]
    given: Annotated[int, "n + everything in skipped and set_aside."]
    skipped: Annotated[Skipped, "Forecasts that cannot be scored."]
    set_aside: Annotated[SetAside, "Forecasts left out by choice or by rule."]
    crowd: Annotated[Crowd | None, "The forecasters pooled, on the same footing as they are scored."]
    head_to_head: Annotated[Comparison | None, "The first of `versus` against the second, on shared questions."]
    common_markets: Annotated[list[Comparison], "With several markets: each on the forecasts that all cover."]
    reliability: Reliability
    periods: Annotated[list[Slice], "The score by day, month, quarter or year."]
    groups: Annotated[list[Slice], "The score by group or tag: the 200 largest."]
    costliest: Annotated[list[ListedForecast], "The ten forecasts that added most to the score."]
    by_question: Annotated[list[ListedForecast], "Each forecaster's last forecast on each question: the first 1,000."]
    open_forecasts: Annotated[list[OpenForecast], "Up to 50 unresolved ones, biggest gap to a market first."]


class YesNoJson(Figures, Sections):
    folded: Annotated[list[FoldedLevel] | None, "Calibration with 20% yes as 80% no; null past 12 stated levels."]
    forecasters: Annotated[list[ForecasterFigures], "By rank; empty when the input names nobody."]


class Margin(TypedDict):
    name: str
    overround: Annotated[float, "The mean total of its sets of odds, less 1."]


class ChoiceJson(ChoiceFigures, Sections):
    forecasters: Annotated[list[ChoiceForecaster], "By rank; empty when the input names nobody."]
    margins: Annotated[list[Margin], "What each bookmaker's odds lost before they were scored."]


class Coverage(TypedDict):
    level: Annotated[float, "How often the range should hold: 0.9 is 90%."]
    n: Count
    effective_n: Annotated[float, "The effective number of questions, which the verdict uses."]
    hits: Annotated[int, "How many held. A bound counts as inside."]
    below: Annotated[int, "Outcomes below the range."]
    above: int
    observed: Annotated[float, "The share that held, by weight where there are weights."]
    verdict: Width


class NumericFigures(TypedDict):
    n: Annotated[int, "Forecasts with an outcome."]
    questions: Annotated[int, "Questions or clusters among them."]
    coverage: Annotated[list[Coverage], "Each central range, narrowest first."]
    wis: Annotated[float | None, "The weighted interval score, in the outcome's unit. Lower is better."]
    n_with_wis: Annotated[int, "The forecasts that `wis` covers."]
    interval: Interval
    markets: list[Comparison]


class NumericForecaster(Standing, NumericFigures):
    pass


class NumericSlice(TypedDict):
    name: str
    n: Count
    wis: float | None
    held: Annotated[float | None, "The share that held, of the ranges at the level that the summary speaks of."]
    markets: list[Comparison]


class ListedRange(TypedDict):
    file: str | None
    line: int
    question: str | None
    forecaster: str | None
    date: str | None
    level: Annotated[float, "That of the forecast's central range nearest to 90%."]
    low: End
    high: End
    outcome: End | None
    wis: float | None


class NumericJson(NumericFigures):
    levels: Annotated[list[float], "The quantiles that `wis` is the mean over: those that all forecasters give."]
    mixed_units: Annotated[bool, "Whether each loss was divided by the median width of its question's ranges."]
    summary: str
    summary_detail: str
    forecasters: Annotated[list[NumericForecaster], "By rank; empty when the input names nobody."]
    leader: Leader | None
    head_to_head: Comparison | None
    crowd: Crowd | None
    trend: Trend | None
    given: int
    skipped: Skipped
    set_aside: SetAside
    periods: list[NumericSlice]
    groups: list[NumericSlice]
    costliest: list[ListedRange]
    open_forecasts: list[ListedRange]


class ReportJson(YesNoJson):
    numeric: Annotated[
        NumericJson | None,
        "Ranges and quantiles. Within it, a key with `brier` in its name holds the weighted interval score. "
        "With no other kind, the top level has `n` 0 and null figures.",
    ]
    choice: Annotated[
        ChoiceJson | None,
        "Questions with several options. Quote these figures for them: the top level scores each option as yes/no.",
    ]
    yes_no: Annotated[YesNoJson | None, "Where the top level mixes options with yes/no questions: the latter alone."]
    doubts: Annotated[list[NoticeJson], "Other readings that would change the figures, which are then provisional."]
    reading: ReadingJson
    filters: Annotated[Filters, "Those in force."]
    unmatched: Annotated[Unmatched, "Keys that found no partner in another file: the first 1,000 of each."]
    repeats: Annotated[str, "The repeat rule that was applied."]
    problems: Annotated[list[Problem], "Invalid cells: the first 1,000."]
    problem_count: int
    notices: Notices


# These top-level keys of a report are null where only ranges have a score, and nowhere else.
NULL_WITH_ONLY_RANGES = (
    *("brier", "base_rate", "baselines", "decomposition", "murphy", "tendencies"),
    *("ece", "hit_rate", "mean_forecast", "other_scales"),
)


class ShortenableJson(ReportJson, total=False):
    omitted: Annotated[dict[str, int], "In a short report: how many items each list has lost."]


class Pooled(TypedDict):
    forecasts: Annotated[list[float], "The forecasts as they were read."]
    log_odds_mean: Annotated[float, "The mean in log-odds, as a probability."]
    mean: float
    median: float
    combined: Annotated[float, "log_odds_mean after extremizing: the pooled forecast."]
    spread_points: Annotated[float, "Highest minus lowest, in percentage points."]
    disagreement: Annotated[bool, "Whether the spread is over the threshold."]
