"""JSON as every front end writes and reads it."""

import json
from typing import Any

from brierly.errors import BrierlyError


def dumps(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def loads_object(text: str | bytes, what: str) -> dict[str, Any]:
    remedy = 'Give one JSON object, such as {"name": "value"}.'
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise BrierlyError("bad-json", f"{what} is not JSON: {error.msg}.", remedy, line=error.lineno) from None
    except (ValueError, RecursionError):
        raise BrierlyError("bad-json", f"{what} is not readable JSON in UTF-8.", remedy) from None
    if not isinstance(value, dict):
        raise BrierlyError("bad-json", f"{what} is not a JSON object.", remedy)
    return value
