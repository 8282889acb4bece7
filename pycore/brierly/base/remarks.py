"""What is said about the input beside a result: notices, and problems with single cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NotRequired, TypedDict

from brierly.base.phrases import flag

MOST_PROBLEMS = 1000


class AnswerJson(TypedDict):
    label: str
    args: Annotated[list[str], "The words to add to `brierly score`."]


class NoticeJson(TypedDict):
    code: Annotated[str, "A stable name for the kind of notice."]
    message: str
    answers: NotRequired[Annotated[list[AnswerJson], "Other readings."]]


class Problem(TypedDict):
    line: Annotated[int, "The line in the input, from 1."]
    message: str


Notices = Annotated[list[NoticeJson], "How the input was read, where that was not plain."]


@dataclass(frozen=True)
class Answer:
    """A reading, and the options that give it: a button in the page, flags on the command line."""

    label: str
    options: Mapping[str, str | bool]

    @property
    def args(self) -> list[str]:
        words = []
        for option, value in self.options.items():
            words += [flag(option), value] if isinstance(value, str) else [flag(option)]
        return words

    def to_dict(self) -> AnswerJson:
        return {"label": self.label, "args": self.args}


@dataclass(frozen=True)
class Notice:
    code: str
    text: str
    answers: Sequence[Answer] = ()

    def to_dict(self) -> NoticeJson:
        return {"code": self.code, "message": self.text, "answers": [answer.to_dict() for answer in self.answers]}


@dataclass
class Remarks:
    """The log that the steps of reading and selecting write to."""

    notices: list[Notice] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    problem_count: int = 0

    def notice(self, code: str, text: str, *answers: Answer) -> None:
        self.notices.append(Notice(code, text, answers))

    def report(self, count: int, earliest: Iterable[tuple[int, str]]) -> None:
        """Count this many problems, and keep the line and the message of the earliest."""
        self.problem_count += count
        self.problems += [{"line": line, "message": message} for line, message in earliest]
        self.problems.sort(key=lambda problem: problem["line"])
        del self.problems[MOST_PROBLEMS:]

    def copy(self) -> "Remarks":
        return Remarks(list(self.notices), list(self.problems), self.problem_count)
