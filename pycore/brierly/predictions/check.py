"""Checking a PREDICTIONS.md file: its problems, its questions and its scores."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, TypedDict

from brierly.analysis.report import Analysis
from brierly.analysis.select import NothingToScore
from brierly.base.arguments import checked
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.model.options import ReadOptions, SelectOptions
from brierly.model.record import Record
from brierly.model.shapes import Notices, ReportJson
from brierly.operations.combine import extremized, pool
from brierly.predictions.advice import advise
from brierly.predictions.document import KNOWN_FIELDS, parse
from brierly.predictions.questions import FileProblem, Forecast, Outcome, Question, parse_moment, read_questions
from brierly.predictions.settings import PresetArgument, Settings, SettingsArgument, resolve_settings
from brierly.reading.platforms.predictions import as_source
from brierly.reading.reader import read_source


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


class CheckJson(TypedDict):
    valid: Annotated[bool, "False when any problem is an error."]
    problems: list[FileProblem]
    questions: list[QuestionJson]
    scores: Annotated[ReportJson | None, "The report on what has resolved; null when nothing can be scored."]
    notices: Notices


@checked
def check_predictions_md(
    text: Annotated[str, "The whole PREDICTIONS.md file."],
    today: Annotated[str | None, "YYYY-MM-DD, to judge what is overdue or stale. By default, the local date."] = None,
    preset: PresetArgument = "core",
    settings: SettingsArgument = None,
) -> CheckJson:
    """Check a PREDICTIONS.md file: every problem by line, each question's latest and pooled forecast, and the scores.

    >>> check_predictions_md("# Will it rain?")["valid"]
    False
    """
    return check_text(text, resolve_settings(preset, settings), calendar_date(today, "today")).to_dict()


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

    def record(self, options: ReadOptions) -> Record:
        return read_source(as_source(self.questions, self.errors), options)

    def analysis(self) -> Analysis | None:
        if not self.has_resolved_forecasts:
            return None
        try:
            options = SelectOptions(**self.settings.score_options)
            return Analysis(self.record(ReadOptions()), options, self.settings.ranking)
        except NothingToScore:
            return None

    def describe(self, question: Question) -> QuestionJson:
        settings, latest = self.settings, question.latest()
        chances = [one.probability for one in latest]
        pooled = (
            pool(chances, [1.0] * len(chances), settings["extremize"], settings["disagreement_threshold"], [])
            if latest
            else None
        )
        combined = None
        if pooled and len(latest) >= settings["min_forecasters"]:
            plain = {"mean": pooled["mean"], "median": pooled["median"]}.get(settings["pool_method"])
            combined = pooled["combined"] if plain is None else extremized(plain, settings["extremize"])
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

    def to_dict(self) -> CheckJson:
        analysis = self.analysis()
        return {
            "valid": not self.errors,
            "problems": self.problems,
            "questions": [self.describe(question) for question in self.questions],
            "scores": analysis.to_dict() if analysis else None,
            "notices": self.settings.notices,
        }


def check_text(text: str, settings: Settings, today: date) -> Checked:
    document = parse(text)
    questions, problems = read_questions(document)
    problems += advise(document, questions, settings, today)
    return Checked(questions, sorted(problems, key=lambda problem: problem["line"]), settings)


def calendar_date(text: str | None, name: str) -> date:
    """The local date when none is given."""
    if text is None:
        return date.today()
    if (moment := parse_moment(text)) is None:
        raise BrierlyError(
            "bad-date", f"{name} is {quoted(text)}, which is not a date.", "Write a real one as YYYY-MM-DD."
        )
    return moment.date()


def _forecast_json(forecast: Forecast) -> ForecastJson:
    return {
        "forecaster": forecast.forecaster,
        "probability": forecast.probability,
        "date": forecast.moment.date().isoformat(),
        "reason": forecast.reason or None,
        "line": forecast.line,
    }
