"""Edits to a PREDICTIONS.md text. Each changes only the lines concerned and `updated`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import chain, count
from typing import Annotated, Literal

from brierly.base.errors import BrierlyError
from brierly.base.phrases import names, quoted
from brierly.model.options import Day
from brierly.model.roles import Probability
from brierly.notation.spellings import Form, spelling
from brierly.notation.values import probabilities_of
from brierly.predictions.check import check_text
from brierly.predictions.document import SEPARATORS, Document, Text, parse
from brierly.predictions.questions import (
    FORMAT_VERSION,
    FileProblem,
    Question,
    calendar_date,
    read_questions,
    slug,
    version_problems,
    warning,
)
from brierly.predictions.settings import Settings

QuestionId = Annotated[str, "The question's id."]
_BULLET = re.compile(r"[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+")
_LONGEST_ID = 48


@dataclass(frozen=True)
class Edited:
    """`before` and `after` hold the front matter and the question alone, on their own lines."""

    text: str
    id: str
    line: int
    before: Document
    after: Document
    remarks: Sequence[FileProblem] = ()

    def new_problems(self, settings: Settings, today: date) -> list[FileProblem]:
        """What the edit brought about, and what is said of its line."""
        old = Counter((one["code"], one["message"]) for one in check_text(self.before, settings, today).problems)
        found = list(self.remarks)
        for one in check_text(self.after, settings, today).problems:
            old[one["code"], one["message"]] -= 1
            found += [one] if old[one["code"], one["message"]] < 0 or one["line"] == self.line else []
        return found


def empty_file(today: date) -> str:
    return f"---\npredictions: {FORMAT_VERSION}\nupdated: {today}\n---\n"


class Editor:
    """Makes one edit. Text from the user is put on one line, behind a prefix, so it can start nothing of its own."""

    def __init__(self, text: str, today: date) -> None:
        self._today = today
        self._document = parse(text if text.strip("\ufeff \t\r\n") else empty_file(today))
        for problem in version_problems(self._document):
            raise BrierlyError(problem["code"], problem["message"], line=problem["line"])
        self._questions, problems = read_questions(self._document)
        if conflict := next((one for one in problems if one["code"] == "conflict-markers"), None):
            raise BrierlyError(conflict["code"], conflict["message"], line=conflict["line"])
        self._lines = list(self._document.lines)
        self._line_end = _line_end(self._lines[0])

    def new(
        self,
        title: Annotated[str, "The question, with a yes/no answer."],
        resolves: Annotated[str, "The rule that decides it, such as: yes if the council's minutes record a vote."],
        resolve_by: Annotated[Day, "The date by which it is decided (YYYY-MM-DD)."],
        id: Annotated[str | None, "A short name for it. Made from the title by default."] = None,
        base_rate: Annotated[Probability | None, "How often such things happen."] = None,
        tags: Annotated[str | None, "Tags, with commas between them."] = None,
    ) -> Edited:
        """Add a question."""
        title, taken = _required(title, "title"), {question.id for question in self._questions}
        id = _one_line(id or "") or _free_id(title, taken)
        if id in taken:
            raise BrierlyError("duplicate-id", f"The id {quoted(id)} is taken.", "Choose another, or leave it out.")
        fields = {
            "id": id,
            "resolves": _required(resolves, "rule for resolving"),
            "resolve_by": calendar_date(resolve_by, "resolve_by").isoformat(),
            "status": "open",
            "base_rate": "" if base_rate is None else _as_percent(base_rate, "The base rate"),
            "tags": _one_line(tags or ""),
        }
        heading = "# " + re.sub(r"(?<!\S)#(?=#*$)", r"\\#", title)
        gap = [""] if self._lines[-1].strip() else []
        items = [f"- {name}: {value}" for name, value in fields.items() if value]
        self._insert_after(len(self._lines), [*gap, heading, "", *items, "", "## Forecasts"])
        return self._finish(id, lambda question: question.section.line)

    def forecast(
        self,
        id: QuestionId,
        probability: Probability,
        who: Annotated[str, "The forecaster, such as person or agent:news."],
        reason: Annotated[str | None, "Why, in a few words."] = None,
        date: Annotated[Day | None, "When it was made (YYYY-MM-DD, and HH:MM if you like). Today by default."] = None,
    ) -> Edited:
        """Add a forecast to an open question."""
        question, who = self._open_question(id), _required(who, "forecaster")
        if set(who) & set(SEPARATORS):
            raise BrierlyError("bad-forecaster", f"The name {quoted(who)} holds a separator.", "Leave out ·, | and •.")
        calendar_date(date, "The date")
        cells = [
            _one_line(date or str(self._today)),
            who,
            _as_percent(probability, "The probability"),
            _one_line(reason or ""),
        ]
        section, item = question.section, " · ".join(filter(None, cells))
        if section.forecasts:
            last = section.forecasts[-1]
            siblings = (text for text in section.forecasts if text.last_line == last.last_line)
            self._insert_after(last.last_line, [self._bullet(next(siblings)) + item])
        elif section.forecasts_heading:
            self._insert_block(section.forecasts_heading, [f"- {item}"])
        else:
            self._insert_block(section.head_ends, ["## Forecasts", "", f"- {item}"])
        expected = len(question.forecasts) + 1
        edited = self._finish(id, lambda after: after.forecasts[-1].line if len(after.forecasts) == expected else None)
        if spelling(str(probability)) != (Form.BARE, 1):
            return edited
        return replace(
            edited, remarks=[warning(edited.line, "bare-one", "1 was read as 100%. For one in a hundred, write 1%.")]
        )

    def resolve(
        self,
        id: QuestionId,
        outcome: Annotated[Literal["yes", "no", "void"], "What happened; void if the question no longer applies."],
        date: Annotated[Day | None, "When it resolved (YYYY-MM-DD). Today by default."] = None,
    ) -> Edited:
        """Resolve or void an open question."""
        section = self._open_question(id).section
        status = "void" if outcome == "void" else "resolved"
        fields = {"status": status} | ({} if outcome == "void" else {"outcome": outcome})
        fields["resolved_on"] = calendar_date(date or str(self._today), "The date").isoformat()
        for name in fields.keys() & section.fields.keys():
            for text in section.fields[name]:
                self._set_value(text.line, fields[name])
        written = [text for texts in section.fields.values() for text in texts]
        missing = [f"{name}: {value}" for name, value in fields.items() if name not in section.fields]
        if written:
            anchor = section.first("status") or max(written, key=lambda text: text.line)
            first = min((text for text in written if text.last_line == anchor.last_line), key=lambda text: text.line)
            self._insert_after(anchor.last_line, [self._bullet(first) + item for item in missing])
        else:
            self._insert_block(section.head_ends, [f"- {item}" for item in missing])
        return self._finish(id, lambda after: after.section.line if after.status == status else None)

    def reopen(self, id: QuestionId) -> Edited:
        """Open a resolved or void question again."""
        question = self._question(id)
        if question.status == "open":
            raise BrierlyError("open-question", f"{quoted(id)} is open already.", line=question.section.line)
        fields = question.section.fields
        for text in fields["status"]:
            self._set_value(text.line, "open")
        for text in sorted([*fields.get("outcome", ()), *fields.get("resolved_on", ())], key=lambda one: -one.line):
            if text.last_line == text.line:
                del self._lines[text.line - 1]
            else:
                self._set_value(text.line, "")
        return self._finish(id, lambda after: after.section.line if after.status == "open" else None)

    def _open_question(self, id: str) -> Question:
        if (question := self._question(id)).status != "open":
            cause = f"{quoted(id)} is {question.status}, and a closed question takes no change."
            raise BrierlyError("closed-question", cause, "Reopen it first.", line=question.section.line)
        return question

    def _question(self, id: str) -> Question:
        matches = [question for question in self._questions if question.id == id]
        if not matches:
            ids = [question.id for question in self._questions if question.status == "open"]
            remedy = f"The open ones are {names(ids)}." if ids else "Add the question first."
            raise BrierlyError("unknown-question", f"No question has the id {quoted(id)}.", remedy)
        line = matches[-1].section.line
        if len(matches) > 1:
            raise BrierlyError(
                "duplicate-id", f"Two questions have the id {quoted(id)}.", "Rename one first.", line=line
            )
        if matches[0].status is None:
            cause = f"The status or outcome of {quoted(id)} has an error."
            raise BrierlyError("bad-status", cause, "Check the file and correct that first.", line=line)
        return matches[0]

    def _bullet(self, like: Text) -> str:
        return match[0] if (match := _BULLET.match(self._lines[like.line - 1])) else "- "

    def _set_value(self, line: int, value: str) -> None:
        old = self._lines[line - 1]
        self._lines[line - 1] = re.sub(r":(\*\*)?[^\r\n]*?(?=(?: #[^\r\n]*)?[\r\n]*$)", rf":\1 {value}", old, count=1)

    def _insert_block(self, line: int, block: list[str]) -> None:
        runs_on = line < len(self._lines) and bool(self._lines[line].strip())
        self._insert_after(line, ["", *block, ""] if runs_on else ["", *block])

    def _insert_after(self, line: int, new: list[str]) -> None:
        if new and not _line_end(self._lines[line - 1]):
            self._lines[line - 1] += self._line_end
        self._lines[line:line] = [text + _line_end(self._lines[line - 1]) for text in new]

    def _finish(self, id: str, line_of_change: Callable[[Question], int | None]) -> Edited:
        """Stamp the date, and read the result back: an unclosed fence, for one, would have swallowed the edit."""
        front_matter = self._document.front_matter
        if "updated" in front_matter:
            self._set_value(front_matter["updated"].line, str(self._today))
        else:
            self._insert_after(front_matter["predictions"].line, [f"updated: {self._today}"])
        old, sections = self._document.lines, self._document.sections
        at = next((at for at, one in enumerate(self._questions) if one.id == id), len(sections))
        # A new question is read with the one before it, whose end might swallow it. The next heading must survive.
        first = sections[min(at, len(sections) - 1)].line if sections else self._document.front_matter_ends + 1
        last = sections[at + 1].line if at + 1 < len(sections) else len(old)
        stamp = int("updated" not in front_matter)
        before = _part_of(old, self._document.front_matter_ends, first, last)
        after = _part_of(
            self._lines, self._document.front_matter_ends + stamp, first + stamp, last + len(self._lines) - len(old)
        )
        questions, _ = read_questions(after)
        ids = [question.id for question in questions]
        is_whole = id in ids and len(questions) == len(before.sections) + (at == len(sections))
        if not is_whole or (line := line_of_change(questions[ids.index(id)])) is None:
            cause = "The edit would not be read back, so nothing was changed."
            remedy = "Look for a code fence, comment or HTML block that is never closed."
            raise BrierlyError("hidden-text", cause, remedy, line=next(iter(self._document.hiding), None))
        return Edited("".join(self._lines), id, line, before, after)


EDITS: dict[str, Callable[..., Edited]] = {
    "new": Editor.new,
    "forecast": Editor.forecast,
    "resolve": Editor.resolve,
    "reopen": Editor.reopen,
}


def _part_of(lines: list[str], front_matter_ends: int, first: int, last: int) -> Document:
    gap = "\r\n" * (first - 1 - front_matter_ends)
    return parse("".join([*lines[:front_matter_ends], gap, *lines[first - 1 : last]]))


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def _one_line(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def _required(text: str, name: str) -> str:
    if not (line := _one_line(text)):
        raise BrierlyError("missing-argument", f"The {name} is empty.", "Write one.")
    return line


def _as_percent(value: float | str, place: str) -> str:
    """Written with its % sign, so that the file never holds a bare number that could be read two ways."""
    percent = Decimal(f"{probabilities_of([value], [place], [])[0]:.12g}").scaleb(2)
    return f"{percent:f}%" if percent > 1e-20 or not percent else f"{percent:e}%"


def _free_id(title: str, taken: set[str]) -> str:
    whole = slug(title)
    stem = whole if len(whole) <= _LONGEST_ID else whole[: _LONGEST_ID + 1].rsplit("-", 1)[0]
    return next(id for id in chain([stem], (f"{stem}-{number}" for number in count(2))) if id not in taken)
