"""Telling a PREDICTIONS.md file from other text, without loading its parser."""

import re

_TELLING_BYTES = 16_384
_SIGNS = re.compile(
    r"\A\s*---[ \t]*\r?\n(?:.*\n){0,30}?predictions[ \t]*:"
    r"|^[-*+] resolve(?:s|_by):|^## Forecasts\s+[-*+] \d{4}-\d\d-\d\d",
    re.I | re.M,
)


def is_predictions(text: bytes) -> bool:
    return _SIGNS.search(text[:_TELLING_BYTES].decode(errors="ignore")) is not None
