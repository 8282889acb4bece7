"""The PREDICTIONS.md workspace's requests."""

from base64 import b64encode
from typing import Any, TypedDict

from brierly.base.arguments import arguments_of, check_all
from brierly.base.phrases import counted
from brierly.frontends.page.scoring import Calculator, TextReply
from brierly.predictions.check import Checked, check_text
from brierly.predictions.edit import EDITS, Editor, empty_file
from brierly.predictions.encoding import decode, encode
from brierly.predictions.questions import calendar_date
from brierly.predictions.settings import resolve_settings
from brierly.views.formats import Format
from brierly.views.markup import render
from brierly.views.view import View

_FIRST_QUESTIONS = 30
_MOST_QUESTIONS = 2000

# What the forms ask about before they make an edit.
_LIKELY_SLIPS = ("late-forecast", "future-forecast", "future-resolution", "bare-one")


class WorkspaceReply(TypedDict):
    problems: str
    questions: str
    result: str
    filters: str


class EditReply(TextReply):
    line: int
    id: str
    cautions: list[str]


class OpenedReply(TextReply):
    encoding: str


class BytesReply(TypedDict):
    base64: str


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
        # The question that was just edited is in sight, wherever it stands.
        listed[:0] = [one for one in open_first[len(listed) :] if one.id == shown.edited][:1]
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


def open_file(data: bytes) -> OpenedReply:
    text, encoding = decode(data)
    return {"text": text, "encoding": encoding}


def save_file(data: bytes, encoding: str) -> BytesReply:
    return {"base64": b64encode(encode(data.decode(), encoding)).decode()}


def edit(data: bytes, edit: str, today: str, fields: dict[str, str]) -> EditReply:
    """`fields` are a form's, in which empty means not given."""
    day = calendar_date(today, "today")
    if edit == "start":
        return {"text": empty_file(day), "line": 1, "id": "", "cautions": []}
    given = check_all(arguments_of(EDITS[edit]), {name: value or None for name, value in fields.items()})
    edited = EDITS[edit](Editor(data.decode(), day), **given)
    problems = [one for one in edited.new_problems(resolve_settings(), day) if one["code"] in _LIKELY_SLIPS]
    if edit == "resolve" and (late := sum(one["code"] == "late-forecast" for one in problems)):
        cautions = [f"That is before {counted(late, 'forecast')} on it, which would then not count."]
    else:
        cautions = [one["message"] for one in problems]
    if edit == "forecast" and "date" not in given and any(one["code"] == "late-forecast" for one in problems):
        cautions.append("If you made it earlier, give that date above.")
    return {"text": edited.text, "line": edited.line, "id": edited.id, "cautions": cautions}
