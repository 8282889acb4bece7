"""Remove what is drawn around a table, and what varies unseen. Every line keeps its number."""

import re

from brierly.reading.formats.quoting import QUOTED_CELL

_ODD_SPACES = {"\u00a0": b" ", "\u202f": b" ", "\u2009": b" ", "\u2007": b" ", "\u200b": b"", "\ufeff": b""}
_FENCE = re.compile(rb"^[ \t]*```[\w-]*[ \t]*$", re.M)
_RULE = re.compile(rb"\n(?:(?=[-|:+= \t]*?--)[-|:+= \t]++|\|[-|: ]++)(?=\n)")
_LEFT_BORDER = re.compile(rb"\n[ \t]*+\|")
_RIGHT_BORDER = re.compile(rb"\|[ \t]*+\n")
WRAPPED_LINE = re.compile(QUOTED_CELL.encode())


def tidy(text: bytes) -> bytes:
    """Return the text with plain line ends and plain spaces."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not text.isascii():
        for space, plain in _ODD_SPACES.items():
            # Looking for one byte is much quicker than for several.
            if space.encode()[0] in text:
                text = text.replace(space.encode(), plain)
    return text.removesuffix(b"\x1a")


def without_fences(text: bytes) -> bytes:
    """Return the text without the Markdown code fence that a chat or a README puts around data."""
    return _FENCE.sub(b"", text) if b"```" in text[:4096] else text


def without_borders(text: bytes, has_left_border: bool) -> bytes:
    """Return a Markdown table without its rules and outer pipes. With no left border, a first pipe ends a cell."""
    text = _RIGHT_BORDER.sub(b"\n", _RULE.sub(b"\n", b"\n" + text + b"\n"))
    if has_left_border:
        text = _LEFT_BORDER.sub(b"\n", text)
    return text[1:]


def unwrapped(text: bytes) -> bytes:
    """Return the text without the quotes that a spreadsheet puts around a line that it took for one cell."""
    cells = ((line, WRAPPED_LINE.fullmatch(line)) for line in text.split(b"\n"))
    return b"\n".join(cell[1].replace(b'""', b'"') if cell else line for line, cell in cells)
