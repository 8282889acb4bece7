"""The one error that bad input raises, whichever front end it came through."""

from collections.abc import Sequence
from dataclasses import dataclass

from brierly.base.phrases import flag, listing, quoted


@dataclass(frozen=True)
class Choice:
    """Something only the user can settle: the option that answers it, and the values worth offering."""

    option: str
    prompt: str
    candidates: Sequence[str]

    def __str__(self) -> str:
        names = listing([quoted(name) for name in self.candidates], "or", most=12)
        return f"{self.prompt} Give {flag(self.option)} with {names}."


class BrierlyError(ValueError):
    """Input that gives no result. `code` is stable; `str(error)` says where, which value, why and what to do."""

    def __init__(
        self, code: str, cause: str, remedy: str = "", *, line: int | None = None, choices: Sequence[Choice] = ()
    ) -> None:
        self.code = code
        self.cause = cause
        self.remedy = remedy
        self.line = line
        self.choices = choices
        place = f"Line {line}:" if line else ""
        super().__init__(" ".join(filter(None, [place, cause, remedy, *map(str, choices)])))

    def to_dict(self) -> dict[str, dict[str, str]]:
        """The error as every JSON interface gives it."""
        return {"error": {"code": self.code, "message": str(self)}}
