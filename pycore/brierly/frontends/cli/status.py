"""`brierly status`."""

import argparse
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from brierly.base import jsontext
from brierly.base.limits import PREDICTIONS_BYTES
from brierly.base.numerals import points
from brierly.base.phrases import counted, one_line
from brierly.frontends.cli.parsing import Commands, add_json_flag, read_input
from brierly.frontends.cli.settings import DEFAULT_FILE, add_settings_flags, chosen_settings
from brierly.frontends.cli.streams import say, warn
from brierly.predictions.check import Checked, QuestionJson, check_text
from brierly.predictions.encoding import decode
from brierly.predictions.questions import calendar_date
from brierly.views.chances import shown_as


class OpenQuestion(QuestionJson):
    days_left: int | None
    overdue: bool


def add_commands(commands: Commands) -> None:
    summary = "List the open questions, soonest first: the latest forecasts, their pool, and what is overdue."
    parser = commands.add_parser("status", help=summary, description=summary)
    parser.add_argument("file", nargs="?", default=str(DEFAULT_FILE), metavar="FILE", help=f"Default: {DEFAULT_FILE}.")
    parser.add_argument("--today", metavar="DATE", help="The date from which to judge what is overdue.")
    add_settings_flags(parser)
    add_json_flag(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    today = calendar_date(arguments.today, "--today")
    text, _ = decode(read_input(arguments.file, PREDICTIONS_BYTES))
    checked = check_text(text, chosen_settings(arguments, Path(arguments.file)), today)
    questions = _open_questions(checked, today)
    if arguments.json:
        say(jsontext.dumps({"valid": not checked.errors, "questions": questions}))
    else:
        lines = [_in_short(questions), *(line for one in questions for line in _lines(one, checked))]
        say("".join(f"{one_line(line)}\n" for line in lines))
        if checked.errors:
            errors = counted(len(checked.errors), "error")
            warn(f"brierly: The file has {errors}, so this list may lack something. Run `brierly check`.\n")
    return int(bool(checked.errors))


def _open_questions(checked: Checked, today: date) -> list[OpenQuestion]:
    found: list[OpenQuestion] = []
    for question in sorted(checked.questions, key=lambda one: one.resolve_by or date.max):
        if question.status == "open":
            days_left = (question.resolve_by - today).days if question.resolve_by else None
            is_overdue = question.is_overdue(today, checked.settings["overdue_grace_days"])
            found.append({**checked.describe(question), "days_left": days_left, "overdue": is_overdue})
    return found


def _in_short(questions: list[OpenQuestion]) -> str:
    counts = {
        "overdue": sum(one["overdue"] for one in questions),
        "with a disagreement": sum(one["disagreement"] for one in questions),
    }
    remarks = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    return counted(len(questions), "open question") + (f": {remarks}." if remarks else ".")


def _lines(question: OpenQuestion, checked: Checked) -> Iterator[str]:
    display, latest = checked.settings["display_format"], question["latest"]
    yield from ("", f"{question['title']} [{question['id']}]", f"  {_when_due(question)}")
    if not latest:
        yield "  No forecast yet."
    elif question["combined"] is None:
        yield f"  Not pooled: that takes {counted(checked.settings['min_forecasters'], 'forecaster')}."
    elif len(latest) > 1:
        yield f"  Pooled: {shown_as(question['combined'], display)}."
    if question["disagreement"]:
        yield f"  The forecasters disagree, by {points(question['spread_points'] or 0)}."
    for one in latest:
        cells = [one["date"], one["forecaster"], shown_as(one["probability"], display), one["reason"]]
        yield f"  - {' · '.join(filter(None, cells))}"


def _when_due(question: OpenQuestion) -> str:
    if (days := question["days_left"]) is None:
        return "It has no date to resolve by."
    if days < 0:
        opening = "Overdue: it was" if question["overdue"] else "It was"
        return f"{opening} due on {question['resolve_by']}, {counted(-days, 'day')} ago."
    return f"Due on {question['resolve_by']}, {'in ' + counted(days, 'day') if days else 'today'}."
