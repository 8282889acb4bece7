"""Telling a PREDICTIONS.md file from other input."""

import re

from brierly.base.errors import BrierlyError
from brierly.reading.formats.decoding import to_utf8

_TELLING_BYTES = 16_384
_SIGNS = re.compile(
    r"\A\s*---[ \t]*\r?\n(?:.*\n){0,30}?predictions[ \t]*:"
    r"|^[-*+] resolve(?:s|_by):|^## Forecasts\s+[-*+] \d{4}-\d\d-\d\d",
    re.I | re.M,
)


def is_predictions(data: bytes) -> bool:
    try:
        return _SIGNS.search(to_utf8(data[:_TELLING_BYTES])[0].decode()) is not None
    except BrierlyError:
        return False
