"""The PREDICTIONS.md workspace's requests."""

from dataclasses import replace
from typing import Any

from brierly.base.arguments import arguments_of, check_all
from brierly.frontends.page.scoring import Calculator
from brierly.model.options import ReadOptions
from brierly.model.record import Record
from brierly.predictions.check import Checked, calendar_date, check_text
from brierly.predictions.edit import EDITS, Editor, empty_file
from brierly.predictions.encoding import decode
from brierly.predictions.settings import resolve_settings
from brierly.views.markup import View, render

_FIRST_QUESTIONS = 30
_MOST_QUESTIONS = 2000


class Workspace(Calculator):
    """A calculator whose input is always a PREDICTIONS.md file, under the page's settings."""

    def __init__(self) -> None:
        super().__init__()
        self._checked = Checked([], [], self._settings)
        self._asked: object = None

    def check(self, request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
        self._receive(request, data)
        checked, view = self._checked, View(**request.get("view", {}))
        open_first = sorted(checked.questions, key=lambda question: question.status != "open")
        shown = open_first[: _MOST_QUESTIONS if view.all_questions else _FIRST_QUESTIONS]
        context = {"checked": checked, "view": view, "display": self._settings["display_format"]}
        scores = self.score(request, None) if checked.has_resolved_forecasts else {"result": "", "filters": ""}
        return {
            "problems": render("file_problems", **context),
            "questions": render("questions", questions=[checked.describe(question) for question in shown], **context),
            "result": scores["result"],
            "filters": scores["filters"],
        }

    def _receive(self, request: dict[str, Any], data: bytes | None) -> None:
        asked = (self._data if data is None else data, request["settings"], request["today"])
        if asked != self._asked:
            settings = resolve_settings(request["settings"]["preset"], request["settings"]["changes"])
            self._checked = check_text(asked[0].decode(), settings, calendar_date(request["today"], "today"))
            self._asked, self._settings = asked, settings
            super()._receive(request, asked[0])

    def _read(self, options: ReadOptions) -> Record:
        return replace(self._checked.record(options), repeats=self._settings["repeats"])


def open_file(_request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
    return {"text": decode(data or b"")[0]}


def edit(request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
    """`fields` are a form's, in which empty means not given."""
    today = calendar_date(request["today"], "today")
    if request["edit"] == "start":
        return {"text": empty_file(today), "line": 1}
    make = EDITS[request["edit"]]
    given = check_all(arguments_of(make), {name: value or None for name, value in request["fields"].items()})
    edited = make(Editor((data or b"").decode(), today), **given)
    return {"text": edited.text, "line": edited.line}
