"""Quoted cells. One fills its cell; a quote anywhere else, as in `5" of rain`, is an ordinary character."""

import re

import numpy as np
from numpy.typing import NDArray

from brierly.model.arrays import Ints

QUOTED_CELL = r'"((?:[^"]++|"")*+)"'
_QUOTES_AT_A_TIME = 1 << 14
_QUOTES_MATCHED = 1 << 9


def delimited(line: str, separator: str) -> list[str]:
    """The cells of one line."""
    if separator == " " or '"' not in line:
        return [cell.strip() for cell in line.split(None if separator == " " else separator)]
    cells = re.findall(rf" *(?:{QUOTED_CELL} *|([^{separator}]*))[{separator}]", line + separator)
    return [(bare or inner.replace('""', '"')).strip() for inner, bare in cells]


def quoted_spans(buffer: bytes, quotes: Ints, separator: str) -> tuple[Ints, Ints]:
    """Where quoted cells open and close, given the place of every quote."""
    data = np.frombuffer(buffer, np.uint8)
    parts, at = [], 0
    # Regular stretches are paired in bulk. The pattern takes over at a stray quote, until quotes pair up again.
    while at < len(quotes):
        stretch = quotes[at : at + _QUOTES_AT_A_TIME]
        opens, closes = _leading_pairs(data, stretch, separator)
        if not len(opens):
            opens, closes = _matched_pairs(buffer, stretch[:_QUOTES_MATCHED], separator)
            at += _QUOTES_MATCHED
        parts.append((opens, closes))
        if len(closes):
            at = max(at, int(np.searchsorted(quotes, closes[-1], "right")))
    return np.concatenate([opens for opens, _ in parts]), np.concatenate([closes for _, closes in parts])


def _leading_pairs(data: NDArray[np.uint8], quotes: Ints, separator: str) -> tuple[Ints, Ints]:
    """The quoted cells up to the first that does not both start and end at a separator."""
    is_edge = np.zeros(256, np.bool_)
    is_edge[[0, ord("\n"), ord(separator)]] = True
    opens, closes = quotes[: len(quotes) // 2 * 2 : 2], quotes[1::2]
    if len(doubled := np.flatnonzero(opens[1:] == closes[:-1] + 1)):
        opens, closes = np.delete(opens, doubled + 1), np.delete(closes, doubled)
    regular = is_edge.take(data.take(opens - 1)) & is_edge.take(data.take(closes + 1))
    count = len(opens) if regular.all() else regular.argmin()
    return opens[:count], closes[:count]


def _matched_pairs(buffer: bytes, quotes: Ints, separator: str) -> tuple[Ints, Ints]:
    """The quoted cells that open at these quotes, with spaces allowed around them."""
    edge = f"[{separator}\n]"
    after_edge = "|".join(f"(?<={edge}{' ' * spaces})" for spaces in range(4))
    cell = re.compile(f"(?:{after_edge}|^){QUOTED_CELL}(?= *{edge})".encode())
    spans, done = [], 0
    for quote in quotes.tolist():
        if quote >= done and (match := cell.match(buffer, quote)):
            done = match.end()
            spans.append((quote, done - 1))
    opens, closes = np.array(spans, quotes.dtype).reshape(-1, 2).T
    return opens, closes
