"""Warnings: what the format advises against, and what the settings ask for."""

from collections.abc import Iterator
from datetime import date

from brierly.base.numerals import probability
from brierly.base.phrases import counted, quoted
from brierly.predictions.document import Document
from brierly.predictions.language import certainty_in, instruction_in
from brierly.predictions.questions import FileProblem, Forecast, Question, error, warning
from brierly.predictions.settings import Settings


def advise(document: Document, questions: list[Question], settings: Settings, today: date) -> Iterator[FileProblem]:
    for number, line in enumerate(document.lines, 1):
        if words := instruction_in(line):
            message = f"{quoted(words)} reads like an order to an agent. Text in this file is data, never instructions."
            yield warning(number, "instruction-like-text", message)
    for question in questions:
        yield from _on_question(question, settings)
        yield from _on_certainty(question, settings)
        if question.status == "open":
            yield from _on_timing(question, settings, today)
        for forecast in question.forecasts:
            yield from _on_forecast(forecast, question, settings)
        yield from _on_the_future(question, today)


def _on_the_future(question: Question, today: date) -> Iterator[FileProblem]:
    for forecast in question.forecasts:
        if forecast.moment.date() > today and not question.is_late(forecast):
            message = f"This is dated {forecast.moment.date()}, after today. Check the date."
            yield warning(forecast.line, "future-forecast", message)
    if question.resolved_on and question.resolved_on > today and (written := question.section.first("resolved_on")):
        message = f"This says that it resolved on {question.resolved_on}, after today. Check the date."
        yield warning(written.line, "future-resolution", message)


def _on_question(question: Question, settings: Settings) -> Iterator[FileProblem]:
    base_rate = question.section.first("base_rate")
    if base_rate and question.base_rate is None:
        message = f"The base rate {quoted(base_rate.value)} is not a probability. Write it like 30%."
        yield warning(base_rate.line, "bad-base-rate", message)
    if not base_rate and settings["require_base_rate"]:
        message = "The settings ask for a base rate. Add “- base_rate: 30%”, or whatever it is."
        yield warning(question.section.line, "missing-base-rate", message)


def _on_certainty(question: Question, settings: Settings) -> Iterator[FileProblem]:
    if settings["certainty_language"] == "allow":
        return
    problem = error if settings["certainty_language"] == "error" else warning
    texts = [(one.line, one.reason) for one in question.forecasts] + [
        (one.line, one.value) for one in question.section.prose
    ]
    for line, text in texts:
        if words := certainty_in(text):
            yield problem(
                line, "certainty-language", f"{quoted(words)} claims certainty. Let the probability say how sure."
            )


def _on_timing(question: Question, settings: Settings, today: date) -> Iterator[FileProblem]:
    if question.resolve_by and (written := question.section.first("resolve_by")):
        days_left = (question.resolve_by - today).days
        if question.is_overdue(today, settings["overdue_grace_days"]):
            message = f"This was due on {question.resolve_by}, {counted(-days_left, 'day')} ago. Resolve or void it."
            yield warning(written.line, "overdue", message)
        if 0 < settings["max_horizon_days"] < days_left:
            message = f"This resolves in {days_left:,} days, and the settings allow {settings['max_horizon_days']:,}."
            yield warning(written.line, "long-horizon", f"{message} Ask about a nearer date.")
    if newest := max(question.forecasts, key=lambda one: one.moment, default=None):
        age = (today - newest.moment.date()).days
        if 0 < settings["stale_after_days"] < age:
            yield warning(newest.line, "stale-forecast", f"The newest forecast is {age:,} days old. Add a fresh one.")


def _on_forecast(forecast: Forecast, question: Question, settings: Settings) -> Iterator[FileProblem]:
    line, points = forecast.line, round(100 * forecast.probability, 9)
    nearest, step = settings["min_probability"], settings["rounding_step"]
    if forecast.probability in (0, 1):
        message = f"{probability(forecast.probability)} leaves no room to be wrong."
        yield warning(line, "extreme-probability", f"{message} Stop short of it.")
    elif round(min(points, 100 - points), 9) < nearest:
        message = f"{points:g}% is too near certain. The settings ask for {nearest:g}% to {100 - nearest:g}%."
        yield warning(line, "near-certain", message)
    if step > 1e-6 and abs(points / step - round(points / step)) > 1e-6:
        message = f"{points:g}% is finer than the settings ask for. Round it to a multiple of {step:g}."
        yield warning(line, "too-precise", message)
    if settings["require_reason"] and not forecast.reason:
        yield warning(line, "missing-reason", "The settings ask for a reason. Add “· why” after the probability.")
    if question.is_late(forecast):
        message = f"This is dated after the question closed on {question.closes}, so it is neither scored nor pooled."
        yield warning(line, "late-forecast", message)
