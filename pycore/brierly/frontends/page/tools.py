"""The requests of the small tools and the settings: a form's text fields become an operation's arguments."""

import re
from typing import Any, TypedDict

from brierly.base.arguments import Argument, Hint, arguments_of
from brierly.base.errors import BrierlyError
from brierly.frontends.tool_views import TOOL_VIEWS
from brierly.notation.spellings import is_number
from brierly.notation.values import from_text, from_texts
from brierly.operations.skill import BuiltSettings, built
from brierly.operations.table import OPERATIONS
from brierly.predictions.catalog import Value
from brierly.predictions.edit import EDITS
from brierly.predictions.settings import resolve_settings, settings_from_file
from brierly.views.markup import render


class ToolReply(TypedDict):
    result: str


class SettingsReply(BuiltSettings):
    changes: dict[str, Value]
    file: str


def run_tool(_data: None, name: str, fields: dict[str, Any], display: str) -> ToolReply:
    operation = OPERATIONS[name]
    try:
        result = operation(_arguments(operation.arguments, fields))
    except BrierlyError as error:
        return {"result": render("refusal", error=error, selection=None, options={})}
    return {"result": render("tool", tool=TOOL_VIEWS[name](result, display), notices=result["notices"])}


def build_settings(data: bytes | None, preset: str = "core", changes: dict[str, Any] | None = None) -> SettingsReply:
    """From the form's preset and changes, or from the bytes of a settings file."""
    settings = resolve_settings(preset, changes) if data is None else settings_from_file(data)
    return {**built(settings), "changes": settings.changes, "file": settings.as_file()}


def described_arguments() -> dict[str, dict[str, Argument]]:
    """For building the forms."""
    every = {name: one.arguments for name, one in OPERATIONS.items()} | {n: arguments_of(e) for n, e in EDITS.items()}
    return {name: {argument.name: argument for argument in arguments} for name, arguments in every.items()}


def _arguments(arguments: tuple[Argument, ...], fields: dict[str, Any]) -> dict[str, Any]:
    return {one.name: _value(fields[one.name], one.hint) for one in arguments if one.name in fields}


def _value(field: str | list[dict[str, str]], hint: Hint) -> Any:
    if isinstance(field, list):
        assert hint.item is not None
        rows = (row for row in field if any(text.strip() for name, text in row.items() if name != "label"))
        return [_arguments(arguments_of(hint.item.types[0]), row) for row in rows]
    if not field.strip():
        return None
    if item := hint.item:
        return from_texts(_items(field), item)
    return from_text(field.strip(), hint)


def _items(text: str) -> list[str]:
    """Split at commas and spaces, except those inside one value, as in `0,7` and `1 in 200`.

    A comma before a space stays on its value, as on the command line, since it shows what commas do in this list.
    """
    text = text.strip(" ,;\n")
    for separator in (r"[;\n]|(?<=,)\s", r"\s+(?![%¢])"):
        parts = [part.strip() for part in re.split(separator, text) if part.strip(" ,")]
        if len(parts) > 1 and (separator.startswith("[") or not is_number(text)):
            return [item for part in parts for item in _with_its_comma(_items(part), part)]
    return [text]


def _with_its_comma(items: list[str], part: str) -> list[str]:
    return [*items[:-1], items[-1] + ","] if part.endswith(",") else items
