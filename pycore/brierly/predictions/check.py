"""Checking a PREDICTIONS.md file: its problems and its questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, TypedDict

from brierly.predictions.advice import advise
from brierly.predictions.document import KNOWN_FIELDS, Document, parse
from brierly.predictions.history import Version, rewritten_history
from brierly.predictions.questions import FileProblem, Forecast, Outcome, Question, read_questions
from brierly.predictions.settings import Settings
from brierly.scoring.pooling import extremized, pool


class ForecastJson(TypedDict):
    forecaster: str
    probability: float
    date: Annotated[str, "YYYY-MM-DD."]
    reason: str | None
    line: int


class QuestionJson(TypedDict):
    id: str
    title: str
    line: int
    status: Annotated[str, "open, resolved or void; as written, if it is none of them."]
    outcome: Outcome | None
    resolves: str | None
    resolve_by: str | None
    resolved_on: str | None
    base_rate: float | None
    tags: list[str]
    other_fields: Annotated[dict[str, str], "Fields that the format does not define."]
    latest: Annotated[list[ForecastJson], "Each forecaster's newest forecast, leaving out late ones."]
    history: Annotated[list[ForecastJson], "Every forecast, oldest first."]
    combined: Annotated[float | None, "The latest forecasts pooled; null with too few forecasters."]
    spread_points: float | None
    disagreement: bool


@dataclass(frozen=True)
class Checked:
    questions: list[Question]
    problems: list[FileProblem]
    settings: Settings

    @property
    def errors(self) -> list[FileProblem]:
        return [problem for problem in self.problems if problem["severity"] == "error"]

    @property
    def has_resolved_forecasts(self) -> bool:
        return any(question.outcome and question.forecasts for question in self.questions)

    def describe(self, question: Question) -> QuestionJson:
        settings, latest = self.settings, question.latest()
        chances = [one.probability for one in latest]
        pooled, combined = None, None
        if latest:
            pooled = pool(chances, [1.0] * len(chances), settings["extremize"], settings["disagreement_threshold"])
        if pooled and len(latest) >= settings["min_forecasters"]:
            plain = {"mean": pooled["mean"], "median": pooled["median"]}.get(settings["pool_method"])
            combined = pooled["combined"] if plain is None else extremized(plain, settings["extremize"])
            combined = chances[0] if len(chances) == 1 else combined
        return {
            "id": question.id,
            "title": question.section.title,
            "line": question.section.line,
            "status": question.status or question.written("status").lower() or "open",
            "outcome": question.outcome,
            "resolves": question.written("resolves") or None,
            "resolve_by": str(question.resolve_by) if question.resolve_by else None,
            "resolved_on": str(question.resolved_on) if question.resolved_on else None,
            "base_rate": question.base_rate,
            "tags": question.tags,
            "other_fields": {
                name: question.written(name) for name in question.section.fields if name not in KNOWN_FIELDS
            },
            "latest": [_forecast_json(one) for one in latest],
            "history": [_forecast_json(one) for one in sorted(question.forecasts, key=lambda one: one.moment)],
            "combined": combined,
            "spread_points": pooled["spread_points"] if pooled else None,
            "disagreement": pooled["disagreement"] if pooled else False,
        }


def check_text(text: str | Document, settings: Settings, today: date, earlier: Sequence[str] = ()) -> Checked:
    """Return a file's questions and problems. `earlier` holds the texts of the versions that it is held against."""
    document = parse(text) if isinstance(text, str) else text
    questions, problems = read_questions(document)
    problems += advise(document, questions, settings, today)
    if earlier:
        now = Version(questions, document.front_matter.get("updated"))
        problems += rewritten_history(now, [Version.of(parse(one)) for one in earlier], today)
    return Checked(questions, sorted(problems, key=lambda problem: problem["line"]), settings)


def _forecast_json(forecast: Forecast) -> ForecastJson:
    return {
        "forecaster": forecast.forecaster,
        "probability": forecast.probability,
        "date": forecast.moment.date().isoformat(),
        "reason": forecast.reason or None,
        "line": forecast.line,
    }
