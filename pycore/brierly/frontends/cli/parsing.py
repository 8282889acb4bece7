"""Flags made from described arguments, and usage mistakes as ordinary errors."""

import argparse
import re
import sys
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from brierly.base import limits
from brierly.base.arguments import Argument, Hint
from brierly.base.errors import BrierlyError
from brierly.base.phrases import flag, quoted
from brierly.frontends.files import read_path, read_stream
from brierly.notation.values import from_text, from_texts


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a similar flag is added.
        super().__init__(allow_abbrev=False, **settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise BrierlyError("usage", f"{message[0].upper()}{message[1:]}.", f"See `{self.prog} --help`.")


if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[Parser]
else:
    Commands = Any


def add_flags(parser: Parser, arguments: Iterable[Argument]) -> None:
    for argument in arguments:
        hint = argument.hint.item or argument.hint
        settings: dict[str, Any] = {"help": help_of(argument), "default": None, "required": argument.required}
        if hint.types == (bool,):
            settings["action"] = "store_true"
        else:
            is_number = hint.types in ((int,), (float,))
            settings["type"] = partial(_number, hint) if is_number and not hint.label else str
            if argument.hint.item:
                settings |= {"action": "extend", "nargs": "+"} if is_number else {"action": "append"}
            settings["choices"] = hint.choices or None
            settings["metavar"] = None if hint.choices else "N" if is_number else argument.hint.placeholder
        parser.add_argument(flag(argument.name), **settings)


def add_positionals(parser: Parser, arguments: Iterable[Argument]) -> None:
    for argument in arguments:
        settings: dict[str, Any] = {"nargs": "+"} if argument.hint.item else {}
        settings |= {"choices": argument.hint.choices} if argument.hint.choices else {"metavar": argument.name.upper()}
        parser.add_argument(argument.name, help=help_of(argument), **settings)


def add_json_flag(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")


def help_of(argument: Argument) -> str:
    return argument.hint.description.replace("%", "%%")


def given_flags(parsed: argparse.Namespace, arguments: Iterable[Argument]) -> dict[str, Any]:
    return {
        one.name: _as_typed(value, one.hint) for one in arguments if (value := getattr(parsed, one.name)) is not None
    }


def _as_typed(value: Any, hint: Hint) -> Any:
    """A number with a label may be typed in several ways, and is refused under that label."""
    if (hint.item or hint).types != (float,) or not (hint.item or hint).label:
        return value
    return from_texts(value, hint.item) if hint.item else from_text(value, hint)


def read_input(name: str, limit: int = limits.NATIVE_BYTES) -> bytes:
    if name == "-" and sys.stdin is None:
        raise BrierlyError("unreadable-file", "Standard input is closed.", "Pipe the input in, or name a file.")
    return read_stream(sys.stdin.buffer, limit) if name == "-" else read_path(Path(name), limit)


def wants_json(words: list[str]) -> bool:
    """Judged from the raw words, so that it holds when they do not parse."""
    return (
        words[:1] == ["call"]
        or "--json" in words
        or "--format=json" in words
        or ("--format", "json") in pairwise(words)
    )


def _number(hint: Hint, text: str) -> object:
    if isinstance(number := from_text(text, hint), str):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number")
    return number
