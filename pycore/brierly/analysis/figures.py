"""These functions put an analysis and its scores under the keys of the report."""

from typing import cast, get_origin, get_type_hints

from brierly.analysis import sentences
from brierly.analysis.report import Analysis
from brierly.analysis.scores import Scores
from brierly.kinds.probability.diagnostics import ProbabilityDiagnostics
from brierly.kinds.yes_no import YesNoDiagnostics
from brierly.model.shapes import (
    AnyFigures,
    ChoiceBaseline,
    ChoiceFigures,
    ChoiceForecaster,
    ChoiceJson,
    ChoiceSkill,
    Figures,
    ForecasterFigures,
    Margin,
    Sections,
    Skill,
    YesNoJson,
)


def yes_no_json(analysis: Analysis) -> YesNoJson:
    people: list[ForecasterFigures] = [
        {**analysis.standing_among_all(one), **yes_no_figures(one.scores)} for one in analysis.leaderboard.entrants
    ]
    return {**yes_no_figures(analysis.scores), **_sections(analysis), "folded": analysis.folded, "forecasters": people}


def without_probabilities(analysis: Analysis) -> YesNoJson:
    """Return the top-level keys of a report whose only scores are those of this analysis, of ranges."""
    record, selection = analysis.record, analysis.selection
    hints = get_type_hints(YesNoJson)
    empty: dict[str, object] = {key: [] if get_origin(hint) is list else None for key, hint in hints.items()}
    given = record.not_binary + record.filtered + sum(record.blanks) + len(record.forecasts)
    accounted = sum(cast(dict[str, int], {**selection.skipped, **selection.set_aside}).values())
    known = {
        **dict.fromkeys(("n", "questions", "certain_misses"), 0),
        "skill": dict.fromkeys(Skill.__annotations__),
        "reliability": {"curve": [], "band": []},
        "given": given,
        "skipped": selection.skipped,
        "set_aside": {**selection.set_aside, "not_binary": selection.set_aside["not_binary"] + given - accounted},
    }
    return cast(YesNoJson, empty | known)


def options_json(analysis: Analysis) -> ChoiceJson:
    people: list[ChoiceForecaster] = [
        {**analysis.standing_among_all(one), **options_figures(one.scores)} for one in analysis.leaderboard.entrants
    ]
    margins: list[Margin] = [
        {"name": name, "overround": size} for name, size in analysis.record.by_kind.margins.items()
    ]
    return {**options_figures(analysis.scores), **_sections(analysis), "forecasters": people, "margins": margins}


def _sections(analysis: Analysis) -> Sections:
    scores = analysis.scores
    assert scores.probabilities is not None
    return {
        "summary": analysis.summary.sentence,
        "summary_detail": f"{analysis.summary.detail} {analysis.place}".strip(),
        "leader": analysis.field.leader,
        "trend": analysis.timeline.trend,
        "cautions": sentences.cautions(scores),
        "given": analysis.record.given,
        "skipped": analysis.selection.skipped,
        "set_aside": analysis.selection.set_aside,
        "crowd": analysis.crowd,
        "head_to_head": analysis.head_to_head,
        "common_markets": scores.common_markets,
        "reliability": scores.probabilities.reliability,
        "periods": analysis.periods,
        "groups": analysis.groups,
        "costliest": analysis.costliest,
        "by_question": analysis.by_question.listing(),
        "open_forecasts": analysis.open_forecasts,
    }


def yes_no_figures(scores: Scores) -> Figures:
    found = scores.diagnostics
    assert isinstance(found, YesNoDiagnostics)
    return {
        **_probability_figures(scores, found),
        "base_rate": found.base_rate,
        "skill": yes_no_skill(scores),
        "baselines": {"base_rate": scores.baselines["base_rate"], "coin_flip": scores.baselines["coin_flip"]},
        "auc": found.auc,
        "mean_forecast": found.mean_forecast() or 0.0,
        "mean_when_yes": found.mean_forecast(True),
        "mean_when_no": found.mean_forecast(False),
        "other_scales": found.other_scales,
        "recalibration": found.recalibration,
    }


def options_figures(scores: Scores) -> ChoiceFigures:
    found = scores.probabilities
    assert found is not None
    return {
        **_probability_figures(scores, found),
        "rps": found.rps,
        "skill": options_skill(scores),
        "baselines": [cast(ChoiceBaseline, {"id": key, **one}) for key, one in scores.baselines.items()],
    }


def yes_no_skill(scores: Scores) -> Skill:
    against = scores.skill_against
    return {"base_rate": against("base_rate"), "coin_flip": against("coin_flip"), "market": against("market")}


def options_skill(scores: Scores) -> ChoiceSkill:
    against = scores.skill_against
    return {"uniform": against("uniform"), "base_rate": against("base_rate"), "market": against("market")}


def rps(scores: Scores) -> float | None:
    return scores.probabilities.rps if scores.probabilities else None


def _probability_figures(scores: Scores, found: ProbabilityDiagnostics) -> AnyFigures:
    return {
        "n": len(scores.sample),
        "questions": scores.sample.clusters,
        "brier": scores.sample.mean_loss,
        "interval": scores.interval,
        "log_score": found.log_score,
        "certain_misses": found.certain_misses,
        "markets": scores.markets_in_depth,
        "skill_market_name": next(iter(scores.prices), None),
        "calibration": found.calibration,
        "decomposition": found.decomposition,
        "murphy": found.murphy,
        "tendencies": found.tendencies,
        "ece": found.calibration_error,
        "hit_rate": found.hit_rate,
    }
