"""JSON as every front end writes and reads it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from brierly.base.errors import BrierlyError

_STRING = re.compile(rb'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_UNESCAPED_CONTROL = re.compile(r"[\x7f-\x9f]")
_PIECE_BYTES = 1 << 20
_DEEPEST = 200
_LONGEST_INDENTED = 500_000


def dumps(value: object) -> str:
    """Indented while it is short enough for a person to read, since indenting is several times slower."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    text = text if len(text) > _LONGEST_INDENTED else json.dumps(value, indent=2, ensure_ascii=False)
    return _UNESCAPED_CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text) + "\n"


def loads_object(text: str | bytes, what: str) -> dict[str, Any]:
    remedy = 'Give one JSON object, such as {"name": "value"}.'
    refuse_deep_nesting(text.encode(errors="replace") if isinstance(text, str) else text)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        flaw = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BrierlyError("bad-json", f"{what} is not JSON: {flaw}.", remedy, line=error.lineno) from None
    except (ValueError, RecursionError):
        raise BrierlyError("bad-json", f"{what} is not readable JSON in UTF-8.", remedy) from None
    if not isinstance(value, dict):
        raise BrierlyError("bad-json", f"{what} is not a JSON object.", remedy)
    return value


def refuse_deep_nesting(data: bytes) -> None:
    """Counted before parsing: in WebAssembly, too deep a recursion ends the interpreter with no exception."""
    depth = 0
    for bracket in _brackets(data):
        depth = depth + 1 if bracket in b"[{" else max(0, depth - 1)
        if depth > _DEEPEST:
            raise BrierlyError("bad-json", "The JSON is nested too deeply.", "Give it flat, with a few levels at most.")


def _brackets(data: bytes) -> Iterator[int]:
    """Outside strings. A few lines are taken at a time, since cutting the strings out takes many times their size."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _PIECE_BYTES) + 1 or len(data)
        yield from _STRING.sub(b"", data[start:end]).translate(None, _NOT_BRACKETS)
        start = end
