"""The PREDICTIONS.md workspace's requests."""

from typing import Any, TypedDict

from brierly.base.arguments import arguments_of, check_all
from brierly.frontends.page.scoring import Calculator, TextReply
from brierly.predictions.check import Checked, check_text
from brierly.predictions.edit import EDITS, Editor, empty_file
from brierly.predictions.encoding import decode
from brierly.predictions.questions import calendar_date
from brierly.predictions.settings import resolve_settings
from brierly.views.formats import Format
from brierly.views.markup import render
from brierly.views.view import View

_FIRST_QUESTIONS = 30
_MOST_QUESTIONS = 2000


class WorkspaceReply(TypedDict):
    problems: str
    questions: str
    result: str
    filters: str


class EditReply(TextReply):
    line: int


class ChosenSettings(TypedDict):
    preset: str
    changes: dict[str, Any]


class Workspace:
    """Every request brings the whole text, which is checked again only when something has changed."""

    def __init__(self) -> None:
        self._calculator = Calculator()
        self._checked = Checked([], [], resolve_settings())
        self._asked: object = None

    def check(
        self, data: bytes, settings: ChosenSettings, today: str, options: dict[str, Any], view: dict[str, Any]
    ) -> WorkspaceReply:
        checked, shown = self._receive(data, settings, today), View(**view)
        open_first = sorted(checked.questions, key=lambda question: question.status != "open")
        listed = open_first[: _MOST_QUESTIONS if shown.all_questions else _FIRST_QUESTIONS]
        context = {"checked": checked, "view": shown, "display": checked.settings["display_format"]}
        scores = self._calculator.score(None, options, view) if checked.has_resolved_forecasts else None
        return {
            "problems": render("file_problems", **context),
            "questions": render("questions", questions=list(map(checked.describe, listed)), **context),
            "result": scores["result"] if scores else "",
            "filters": scores["filters"] if scores else "",
        }

    def export(
        self,
        data: bytes,
        settings: ChosenSettings,
        today: str,
        options: dict[str, Any],
        format: Format,
        view: dict[str, Any],
    ) -> TextReply:
        self._receive(data, settings, today)
        return self._calculator.export(None, options, format, view)

    def _receive(self, data: bytes, settings: ChosenSettings, today: str) -> Checked:
        if (data, settings, today) != self._asked:
            self._checked = check_text(data.decode(), resolve_settings(**settings), calendar_date(today, "today"))
            self._asked = (data, settings, today)
            self._calculator.replace_input(self._checked, len(data))
        return self._checked


def open_file(data: bytes) -> TextReply:
    return {"text": decode(data)[0]}


def edit(data: bytes, edit: str, today: str, fields: dict[str, str]) -> EditReply:
    """`fields` are a form's, in which empty means not given."""
    day = calendar_date(today, "today")
    if edit == "start":
        return {"text": empty_file(day), "line": 1}
    given = check_all(arguments_of(EDITS[edit]), {name: value or None for name, value in fields.items()})
    edited = EDITS[edit](Editor(data.decode(), day), **given)
    return {"text": edited.text, "line": edited.line}
