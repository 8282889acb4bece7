"""Refusals that carry what was made of the input so far, so that a front end can show it."""

from collections.abc import Callable, Sequence
from typing import Any

from brierly.base.errors import BrierlyError, Choice, as_keyword
from brierly.base.remarks import MOST_ANSWERS, Answer
from brierly.model.record import FileReading, Reading


class UnsettledColumns(BrierlyError):
    """The cells were read, but the roles of their columns are open.

    The `likelier` answers come before those that the choices make. Each of them settles every choice.
    """

    reading: Reading

    def __init__(
        self,
        code: str,
        cause: str,
        remedy: str = "",
        *,
        choices: Sequence[Choice] = (),
        answers: Sequence[Answer] = (),
        likelier: Sequence[Answer] = (),
    ) -> None:
        super().__init__(code, cause, remedy, choices=choices, answers=[*likelier, *answers])
        self.likelier = likelier

    def to_dict(self, name_option: Callable[[str], str] = as_keyword) -> dict[str, Any]:
        worded, first = super().to_dict(name_option), [answer.to_dict() for answer in self.likelier]
        others = [answer for answer in worded["error"]["answers"] if answer not in first]
        return {"error": {**worded["error"], "answers": [*first, *others][:MOST_ANSWERS]}}


class Unjoined(BrierlyError):
    """The files were read, but could not be joined. `files` says what each was taken for."""

    files: Sequence[FileReading] = ()
