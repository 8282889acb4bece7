"""Remove what is drawn around a table, and what varies unseen. Every line keeps its number."""

import re

from brierly.reading.formats.quoting import QUOTED_CELL
from brierly.reading.thresholds import CLEARLY_MOST

_ODD_SPACES = {"\u00a0": b" ", "\u202f": b" ", "\u2009": b" ", "\u2007": b" ", "\u200b": b"", "\ufeff": b""}
_FENCE = re.compile(rb"^[ \t]*```[\w-]*[ \t]*$", re.M)
_RULE = re.compile(rb"\n(?:(?=[-|:+= \t]*?--)[-|:+= \t]++|\|[-|: ]++)(?=\n)")
_LEFT_BORDER = re.compile(rb"\n[ \t]*+\|")
_RIGHT_BORDER = re.compile(rb"\|[ \t]*+\n")
_WRAPPED_LINE = re.compile(QUOTED_CELL.encode())


def tidy(text: bytes) -> bytes:
    """One kind of line end and one kind of space. Lines keep their numbers."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not text.isascii():
        for space, plain in _ODD_SPACES.items():
            # Looking for one byte is much quicker than for several.
            if space.encode()[0] in text:
                text = text.replace(space.encode(), plain)
    return text.removesuffix(b"\x1a")


def without_fences(text: bytes) -> bytes:
    """A Markdown code fence, as a chat or a README puts around data."""
    return _FENCE.sub(b"", text) if b"```" in text[:4096] else text


def without_borders(text: bytes, first_lines: list[str]) -> bytes:
    """The rules and outer pipes of a Markdown table. Where few lines start with a pipe, it ends an empty cell."""
    text = _RIGHT_BORDER.sub(b"\n", _RULE.sub(b"\n", b"\n" + text + b"\n"))
    rows = [line.lstrip() for line in first_lines if "|" in line]
    if sum(line.startswith("|") for line in rows) >= CLEARLY_MOST * len(rows):
        text = _LEFT_BORDER.sub(b"\n", text)
    return text[1:]


def unwrapped(text: bytes) -> bytes:
    """A spreadsheet that took each line for one cell saves it in quotes."""
    lines = [line for line in text[:65_536].split(b"\n")[:20] if line]
    if len(lines) < 2 or not all(_WRAPPED_LINE.fullmatch(line) and re.search(rb"[,;\t]", line) for line in lines):
        return text
    cells = ((line, _WRAPPED_LINE.fullmatch(line)) for line in text.split(b"\n"))
    return b"\n".join(cell[1].replace(b'""', b'"') if cell else line for line, cell in cells)
