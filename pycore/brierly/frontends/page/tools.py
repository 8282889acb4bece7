"""The small tools' requests: a form's text fields become an operation's arguments."""

import re
from typing import Any

from brierly.base.arguments import Argument, Hint, arguments_of
from brierly.base.errors import BrierlyError
from brierly.frontends.tool_views import TOOL_VIEWS
from brierly.notation.spellings import is_number
from brierly.notation.values import number_from_text
from brierly.operations.table import OPERATIONS
from brierly.predictions.edit import EDITS
from brierly.views.markup import render


def run_tool(request: dict[str, Any], _data: bytes | None) -> dict[str, Any]:
    operation = OPERATIONS[request["name"]]
    try:
        result = operation(_arguments(operation.arguments, request["fields"]))
    except BrierlyError as error:
        return {"result": render("refusal", error=error, selection=None, has_options=False)}
    view = TOOL_VIEWS[operation.name](result, request["display"])
    return {"result": render("tool", tool=view, notices=result["notices"])}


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
        return [_arguments(arguments_of(hint.item.kinds[0]), row) for row in rows]
    if not field.strip():
        return None
    if item := hint.item:
        return [_value(word, item) for word in _items(field)]
    return number_from_text(field.strip()) if hint.kinds == (float,) else field.strip()


def _items(text: str) -> list[str]:
    """Split at commas and spaces, except those inside one value, as in `0,7` and `1 in 200`."""
    for separator in (r"[;\n]|,\s", r"\s+(?![%¢])", ","):
        parts = [part.strip() for part in re.split(separator, text.strip(" ,;")) if part.strip()]
        if len(parts) > 1 and (separator.startswith("[") or not is_number(text)):
            return [item for part in parts for item in _items(part)]
    return [text.strip(" ,;\n")]
