"""The lines of a text by which its layout is judged."""

import re
from collections.abc import Sequence
from zlib import crc32

from brierly.reading.apply.lists.lines import MAX_LINE_LENGTH
from brierly.reading.formats.quoting import QUOTED_CELL

# Up to this many bytes, a text may have been typed, and each of its lines has a say in how it is read.
MAX_TYPED_BYTES = 300_000
_LINES_OF_THE_TOP = 60
_BYTES_OF_THE_TOP = 65_536
SAMPLE_LINES = 120
_MULTILINE_CELL = re.compile(rf"(?:^|(?<=[,;\t])){QUOTED_CELL}(?=[,;\t]|$)", re.M)


def first_lines(text: bytes) -> list[str]:
    """Return the first lines that hold something, among which a header would stand."""
    top = _with_cells_on_one_line(text.lstrip(b"\n")[:_BYTES_OF_THE_TOP].decode(errors="ignore"))
    most_read = 10 * _LINES_OF_THE_TOP
    return _filled(top.split("\n", most_read)[:most_read])[:_LINES_OF_THE_TOP]


def all_lines(text: bytes) -> list[str]:
    """Return the lines that hold something."""
    return _filled(_with_cells_on_one_line(text.decode(errors="ignore")).split("\n"))


def sample_of(lines: Sequence[str]) -> list[str]:
    """Return a fair sample of the lines, which is the same in whatever order they stand."""
    if len(lines) <= SAMPLE_LINES:
        return list(lines)
    shuffled = sorted(lines, key=lambda line: crc32(line.encode()))
    return [shuffled[at * len(lines) // SAMPLE_LINES] for at in range(SAMPLE_LINES)]


def scattered_lines(text: bytes) -> list[str]:
    """Return lines from evenly spaced places in a text that is too large to be cut into lines for a first look."""
    lines = []
    for start in range(0, len(text), len(text) // SAMPLE_LINES + 1):
        pieces = text[start : start + 2 * MAX_LINE_LENGTH].split(b"\n", 2)
        if len(pieces) == 3:
            lines.append(pieces[1].decode(errors="ignore"))
    return _filled(lines) or first_lines(text)


def _with_cells_on_one_line(text: str) -> str:
    return _MULTILINE_CELL.sub(lambda cell: cell[0].replace("\n", " "), text) if '"' in text else text


def _filled(lines: list[str]) -> list[str]:
    return [line[:MAX_LINE_LENGTH] for line in lines if line.strip(" \t,;|")]
