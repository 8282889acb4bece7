"""What a document's sections mean: questions and forecasts, with the errors that stop them from being read."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, time
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Literal, TypedDict

from brierly.base.errors import BrierlyError
from brierly.base.phrases import folded, quoted
from brierly.notation.values import probability_or_none
from brierly.predictions.document import KNOWN_FIELDS, SEPARATORS, Document, Section, Text
from brierly.predictions.slips import Slip

Status = Literal["open", "resolved", "void"]
Outcome = Literal["yes", "no"]
FORMAT_VERSION = "1"
FORECAST_FORM = "Write it as “- 2026-03-01 · who · 60% · reason”."
_NEAR_A_FIELD = 0.82
_STATUSES: dict[str, Status] = {"open": "open", "resolved": "resolved", "void": "void"}
_OUTCOMES: dict[str, Outcome] = {"yes": "yes", "no": "no"}
# A time zone is accepted and not applied: dates are calendar dates.
_MOMENT = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:Z|UTC|[-+]\d\d:?\d\d)?)?", re.ASCII
)
_probability = lru_cache(maxsize=4096)(probability_or_none)


class FileProblem(TypedDict):
    line: int
    severity: Annotated[Literal["error", "warning"], "An error makes the file invalid."]
    code: str
    message: str


@dataclass(frozen=True)
class Forecast:
    """`moment` is `written_moment`, except that one with no time comes after those above it on the same day."""

    line: int
    moment: datetime
    written_moment: datetime
    forecaster: str
    probability: float
    reason: str


@dataclass
class Question:
    """`status` is None when it cannot be trusted, and then none of the forecasts is scored."""

    section: Section
    id: str
    status: Status | None
    outcome: Outcome | None
    resolve_by: date | None
    resolved_on: date | None
    forecasts: list[Forecast] = field(default_factory=list)
    unreadable: list[FileProblem] = field(default_factory=list)

    @property
    def closes(self) -> date | None:
        return min(filter(None, [self.resolve_by, self.resolved_on]), default=None)

    @property
    def tags(self) -> list[str]:
        return list(filter(None, (tag.strip() for tag in self.written("tags").strip("[]").split(","))))

    @property
    def base_rate(self) -> float | None:
        """The probability that the field starts with; a remark may follow it."""
        return _probability(re.split(r" [-–—(]|[,;] ", self.written("base_rate"))[0].lstrip("~≈"))

    def written(self, name: str) -> str:
        return text.value if (text := self.section.first(name)) else ""

    def is_late(self, forecast: Forecast) -> bool:
        return self.closes is not None and forecast.moment.date() > self.closes

    def is_overdue(self, today: date, grace_days: int) -> bool:
        return self.status == "open" and self.resolve_by is not None and (today - self.resolve_by).days > grace_days

    def latest(self) -> list[Forecast]:
        """Each forecaster's newest forecast that is not late; file order breaks ties."""
        in_time = sorted((one for one in self.forecasts if not self.is_late(one)), key=lambda one: one.moment)
        return list({one.forecaster: one for one in in_time}.values())


def parse_moment(text: str) -> datetime | None:
    if not (match := _MOMENT.fullmatch(text.strip())):
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups())
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None


def calendar_date(text: str | None, name: str) -> date:
    """The local date when none is given."""
    if text is None:
        return date.today()
    if (moment := parse_moment(text)) is None:
        raise BrierlyError(
            "bad-date", f"{name} is {quoted(text)}, which is not a date.", "Write a real one as YYYY-MM-DD."
        )
    return moment.date()


def slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower())) or "question"


def error(line: int, code: str, message: str) -> FileProblem:
    return {"line": line, "severity": "error", "code": code, "message": message}


def warning(line: int, code: str, message: str) -> FileProblem:
    return {"line": line, "severity": "warning", "code": code, "message": message}


def read_questions(document: Document) -> tuple[list[Question], list[FileProblem]]:
    problems = version_problems(document)
    _date(document.front_matter.get("updated"), "updated", problems)
    spellings: dict[str, str] = {}
    questions = [_question(section, spellings, problems) for section in document.sections]
    first_with_id: dict[str, Question] = {}
    for question in questions:
        if (first := first_with_id.setdefault(question.id, question)) is not question:
            line = (question.section.first("id") or question.section).line
            message = f"The id {quoted(question.id)} is taken by the question on line {first.section.line}."
            problems.append(error(line, "duplicate-id", f"{message} Give this one another."))
    message = "This opens a fence, a comment or HTML that hides the lines after it. Close it, or add a blank line."
    problems += [warning(line, "hidden-text", message) for line in document.hiding]
    return questions, [*problems, *map(_on_a_slip, document.slips)]


def _on_a_slip(slip: Slip) -> FileProblem:
    if slip.kind == "question":
        message = "Another question seems to start here, but only a title behind “# ” starts one, so none of it counts."
        remedy = "Give it such a title. If it is part of the question above, join it to that one’s fields or forecasts."
        return error(slip.line, "misplaced-question", f"{message} {remedy}")
    if slip.kind == "conflict":
        message = "Git left a conflict here. Keep every forecast from both sides, and the later date of an update."
        return error(slip.line, "conflict-markers", f"{message} Then delete the lines of <<<<<<<, ======= and >>>>>>>.")
    if slip.kind == "sub-heading":
        message = (
            "The forecasts below this count for the question above. If it is another question, start it with “# ”."
        )
        return warning(slip.line, "bad-heading", f"{message} If not, shorten it to a word or two.")
    if slip.kind == "heading":
        return warning(slip.line, "bad-heading", f"This is not read as a heading. Write “## {slip.name.capitalize()}”.")
    if slip.kind == "forecast":
        message = (
            "This looks like a forecast, but does not count here. Make it an item under a question’s “## Forecasts”."
        )
        return warning(slip.line, "misplaced-forecast", f"{message} {FORECAST_FORM}")
    message = f"This looks like the field {slip.name}, but does not count here."
    problem = error if slip.name in ("status", "outcome") and not slip.is_in_notes else warning
    return problem(
        slip.line, "misplaced-field", f"{message} Write it as “- {slip.name}: …” in the list under the question."
    )


def version_problems(document: Document) -> list[FileProblem]:
    version = document.front_matter.get("predictions")
    if version is None or not version.value:
        message = "The file does not say its version. Start it with the three lines “---”, “predictions: 1” and “---”."
        return [error(1, "missing-version", message)]
    if version.value not in (FORMAT_VERSION, "1.0"):
        message = f"The version is {quoted(version.value)}, and this Brierly reads version 1. Update one or the other."
        return [error(version.line, "unsupported-version", message)]
    return []


def _question(section: Section, spellings: dict[str, str], problems: list[FileProblem]) -> Question:
    if not section.first("resolves"):
        message = f"{quoted(section.title)} does not say how it resolves. Add “- resolves: yes if …”."
        problems.append(error(section.line, "missing-resolves", message))
    if not section.first("resolve_by"):
        message = f"{quoted(section.title)} has no date to resolve by. Add “- resolve_by: YYYY-MM-DD”."
        problems.append(error(section.line, "missing-resolve-by", message))
    for name in KNOWN_FIELDS:
        for again in section.fields.get(name, [])[1:]:
            problems.append(warning(again.line, "duplicate-field", f"{name} is given twice. Keep one."))
    for name in section.fields.keys() - set(KNOWN_FIELDS):
        for meant in get_close_matches(name, set(KNOWN_FIELDS) - section.fields.keys(), 1, _NEAR_A_FIELD):
            message = f"{quoted(name)} is no field of the format, and does not count. Is it meant to be {meant}?"
            problems.append(warning(section.fields[name][0].line, "unknown-field", message))
    given_id = section.first("id")
    question = Question(
        section,
        given_id.value if given_id else slug(section.title),
        *_status(section, problems),
        _date(section.first("resolve_by"), "resolve_by", problems),
        _date(section.first("resolved_on"), "resolved_on", problems),
    )
    _read_forecasts(question, spellings)
    problems += question.unreadable
    return question


def _status(section: Section, problems: list[FileProblem]) -> tuple[Status | None, Outcome | None]:
    written = section.first("status") or Text("open", section.line, section.line)
    status, given = _STATUSES.get(written.value.lower()), section.first("outcome")
    outcome = _OUTCOMES.get(given.value.lower()) if given else None
    conflicts = [
        name
        for name in ("status", "outcome")
        if len({t.value.lower() for t in section.fields.get(name, ())} - {""}) > 1
    ]
    if conflicts:
        problem = error(written.line, "bad-status", f"The {conflicts[0]} is given twice, and the two differ. Keep one.")
    elif status is None:
        problem = error(
            written.line, "bad-status", f"The status {quoted(written.value)} is not open, resolved or void."
        )
    elif status == "open" and given:
        message = "An open question has no outcome. Write “- status: resolved”, or remove the outcome."
        problem = error(given.line, "bad-status", message)
    elif status == "resolved" and outcome is None:
        cause = (
            f"The outcome {quoted(given.value)} is not yes or no."
            if given
            else "A resolved question needs its outcome."
        )
        problem = error(
            (given or written).line, "missing-outcome", f"{cause} Write “- outcome: yes” or “- outcome: no”."
        )
    else:
        return status, outcome if status == "resolved" else None
    problems.append(problem)
    return None, None


def _date(text: Text | None, name: str, problems: list[FileProblem]) -> date | None:
    moment = parse_moment(text.value) if text else None
    if text and moment is None:
        message = f"{name} is {quoted(text.value)}, which is not a date. Write a real one as YYYY-MM-DD."
        problems.append(error(text.line, "bad-date", message))
    return moment and moment.date()


def _read_forecasts(question: Question, spellings: dict[str, str]) -> None:
    """Letter case does not tell two forecasters apart. `spellings` holds the first in the file of each name."""
    newest_that_day: dict[tuple[str, date], datetime] = {}
    for text in question.section.forecasts:
        cells = [cell.strip() for cell in re.split(f"[{SEPARATORS}]", text.value, maxsplit=3)]
        when, who, chance, reason = [*cells, "", "", ""][:4]
        moment, probability = parse_moment(when), _probability(chance[:100])
        if moment is None:
            cause = f"{quoted(when)} is not a date."
        elif not who or (len(cells) == 2 and _probability(who[:100]) is not None):
            cause = "The forecast does not say who made it."
        elif probability is None:
            cause = f"{quoted(chance)} is not a probability." if chance else "The forecast has no probability."
        else:
            who, written = spellings.setdefault(folded(who), who), moment
            day = (who, moment.date())
            moment = newest_that_day.get(day, moment) if moment.time() == time() else moment
            newest_that_day[day] = max(moment, newest_that_day.get(day, moment))
            question.forecasts.append(Forecast(text.line, moment, written, who, probability, reason))
            continue
        question.unreadable.append(error(text.line, "bad-forecast", f"{cause} {FORECAST_FORM}"))
    message = "This looks like a forecast, but is not a list item under “## Forecasts”. Move it there."
    question.unreadable += [error(text.line, "bad-forecast", message) for text in question.section.strays]
