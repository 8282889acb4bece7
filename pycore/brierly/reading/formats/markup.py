"""Remove what is drawn around a table. Every line keeps its number."""

import re

_FENCE = re.compile(rb"^[ \t]*```[\w-]*[ \t]*$", re.M)
_RULE = re.compile(rb"\n(?:(?=[-|:+= \t]*?--)[-|:+= \t]++|\|[-|: ]++)(?=\n)")
_LEFT_BORDER = re.compile(rb"\n[ \t]*+\|")
_RIGHT_BORDER = re.compile(rb"\|[ \t]*+\n")
_WRAPPED_LINE = re.compile(rb'^"((?:[^"\n]++|"")*+)"$', re.M)


def without_fences(text: bytes) -> bytes:
    """A Markdown code fence, as a chat or a README puts around data."""
    return _FENCE.sub(b"", text) if b"```" in text[:4096] else text


def without_borders(text: bytes, first_lines: list[str]) -> bytes:
    """The rules and outer pipes of a Markdown table. Where few lines start with a pipe, it ends an empty cell."""
    text = _RIGHT_BORDER.sub(b"\n", _RULE.sub(b"\n", b"\n" + text + b"\n"))
    rows = [line.lstrip() for line in first_lines if "|" in line]
    if 4 * sum(line.startswith("|") for line in rows) >= 3 * len(rows):
        text = _LEFT_BORDER.sub(b"\n", text)
    return text[1:]


def unwrapped(text: bytes) -> bytes:
    """A spreadsheet that took each line for one cell saves it in quotes."""
    lines = [line for line in text[:65_536].split(b"\n")[:20] if line]
    if len(lines) < 2 or not all(_WRAPPED_LINE.fullmatch(line) and re.search(rb"[,;\t]", line) for line in lines):
        return text
    return _WRAPPED_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)
