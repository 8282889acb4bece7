"""Checking a PREDICTIONS.md file, as an operation."""

from contextlib import suppress
from typing import Annotated, TypedDict

from brierly.analysis.selection.select import NothingToScore
from brierly.base.arguments import checked
from brierly.base.remarks import Notices
from brierly.model.shapes import ReportJson
from brierly.operations.analyse import analyse
from brierly.predictions.check import Checked, QuestionJson, check_text
from brierly.predictions.questions import FileProblem, calendar_date
from brierly.predictions.settings import PresetArgument, SettingsArgument, resolve_settings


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
    previous: Annotated[str | None, "An earlier version of the file, to find forecasts that were rewritten."] = None,
) -> CheckJson:
    """Check a PREDICTIONS.md file: every problem by line, each question's latest and pooled forecast, and the scores.

    >>> check_predictions_md("# Will it rain?")["valid"]
    False
    """
    earlier = [] if previous is None else [previous]
    return check_json(check_text(text, resolve_settings(preset, settings), calendar_date(today, "today"), earlier))


def check_json(file: Checked) -> CheckJson:
    scores = None
    if file.has_resolved_forecasts:
        with suppress(NothingToScore):
            scores = analyse(file, {}).to_dict()
    return {
        "valid": not file.errors,
        "problems": file.problems,
        "questions": [file.describe(question) for question in file.questions],
        "scores": scores,
        "notices": file.settings.notices,
    }
