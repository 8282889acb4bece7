"""What is said about the input beside a result: notices, and problems with single cells."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from brierly.base.phrases import flag, one_line
from brierly.model.arrays import Ints
from brierly.model.shapes import NoticeJson, Problem

MOST_PROBLEMS = 1000


@dataclass(frozen=True)
class Offer:
    """Another reading, one option away: a button in the page, a flag elsewhere."""

    label: str
    option: str
    value: str | bool


@dataclass(frozen=True)
class Notice:
    code: str
    text: str
    offer: Offer | None = None

    def to_dict(self) -> NoticeJson:
        message = self.text
        if self.offer:
            value = "" if self.offer.value is True else " " + shlex.quote(one_line(str(self.offer.value)))
            message += f" {self.offer.label}: {flag(self.offer.option)}{value}"
        return {"code": self.code, "message": message}


@dataclass
class Remarks:
    notices: list[Notice] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    problem_count: int = 0

    def notice(self, code: str, text: str, offer: Offer | None = None) -> None:
        self.notices.append(Notice(code, text, offer))

    def report(self, rows: Ints, lines: Ints, explain: Callable[[int], str]) -> None:
        """Count a problem for each row, and keep the earliest in words."""
        self.problem_count += len(rows)
        earliest = rows[np.argsort(lines[rows], kind="stable")[:MOST_PROBLEMS]]
        self.problems += [{"line": int(lines[row]), "message": explain(row)} for row in earliest.tolist()]
        self.problems.sort(key=lambda problem: problem["line"])
        del self.problems[MOST_PROBLEMS:]

    def copy(self) -> "Remarks":
        return Remarks(list(self.notices), list(self.problems), self.problem_count)
