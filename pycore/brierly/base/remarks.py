"""What is said about the input beside a result: notices, doubts, and problems with single cells."""

import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NotRequired, TypedDict

from brierly.base.phrases import flag

MOST_PROBLEMS = 1000
MOST_ANSWERS = 12
OptionValue = list[str] | list[int] | str | bool | int


class AnswerJson(TypedDict):
    label: str
    args: Annotated[list[str], "The words to add to `brierly score`."]
    options: Annotated[dict[str, Any], "The same as options. A list is added to any that was given."]


class NoticeJson(TypedDict):
    code: Annotated[str, "A stable name for the kind of notice."]
    message: str
    answers: NotRequired[Annotated[list[AnswerJson], "Other readings."]]


class Problem(TypedDict):
    file: Annotated[str | None, "The file's name, if it has one."]
    line: Annotated[int, "The line in the input, from 1."]
    message: str


Notices = Annotated[list[NoticeJson], "How the input was read, where that was not plain."]


@dataclass(frozen=True)
class Answer:
    """A reading, and the options that give it: a button in the page, flags on the command line."""

    label: str
    options: Mapping[str, OptionValue]

    @property
    def args(self) -> list[str]:
        words = []
        for option, given in self.options.items():
            for value in given if isinstance(given, list) else [given]:
                if value is True:
                    words.append(flag(option))
                elif str(value).startswith("-"):
                    words.append(f"{flag(option)}={value}")
                else:
                    words += [flag(option), str(value)]
        return words

    def values_of(self, option: str) -> list[object]:
        """Return what this answer gives for an option, as a list even if it is one value or none."""
        given = self.options.get(option, [])
        return [*given] if isinstance(given, list) else [given]

    def with_flags(self) -> str:
        return f"{self.label}: {shlex.join(self.args)}"

    def to_dict(self) -> AnswerJson:
        return {"label": self.label, "args": self.args, "options": dict(self.options)}


@dataclass(frozen=True)
class Notice:
    """A doubt is a second reading that would change the figures. Some doubts are listed among the notices too.

    A routine notice tells of the usual method, and needs nothing from the user, so the page folds it away.
    """

    code: str
    text: str
    answers: Sequence[Answer] = ()
    is_doubt: bool = False
    is_notice: bool = True
    is_routine: bool = False

    def to_dict(self) -> NoticeJson:
        return {"code": self.code, "message": self.text, "answers": [answer.to_dict() for answer in self.answers]}


@dataclass
class Remarks:
    """The log that the steps of reading and selecting write to."""

    notices: list[Notice] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    problem_count: int = 0

    def notice(self, code: str, text: str, *answers: Answer, is_routine: bool = False) -> None:
        self.notices.append(Notice(code, text, answers, is_routine=is_routine))

    def doubt(self, code: str, text: str, answers: Sequence[Answer], keep: str, is_notice: bool = False) -> None:
        """`text` ends in a question. `keep` labels the last answer, which confirms the present reading."""
        offered = [*answers[: MOST_ANSWERS - 1], Answer(keep, {"accept": [code]})]
        self.notices.append(Notice(code, text, offered, is_doubt=True, is_notice=is_notice))

    def open_doubts(self, accepted: Collection[str]) -> list[Notice]:
        return [notice for notice in self.notices if notice.is_doubt and notice.code not in accepted]

    def report(self, count: int, earliest: Iterable[tuple[str | None, int, str]]) -> None:
        """Count this many problems, and keep the file, the line and the message of the earliest."""
        listed = list(earliest)
        # One bad answer is met again by each file of forecasts that is joined to it.
        known = {(one["file"], one["line"], one["message"]) for one in self.problems if one["file"]} if listed else ()
        new = [problem for problem in listed if problem not in known]
        self.problem_count += count - (len(listed) - len(new))
        self.problems += [{"file": file, "line": line, "message": message} for file, line, message in new]
        self.problems.sort(key=lambda problem: (problem["file"] or "", problem["line"]))
        del self.problems[MOST_PROBLEMS:]

    def copy(self) -> "Remarks":
        return Remarks(list(self.notices), list(self.problems), self.problem_count)
