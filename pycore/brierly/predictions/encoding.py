"""A file's bytes as text that encodes back to the very same bytes."""

import codecs

from brierly.base import limits
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted
from brierly.reading.formats.decoding import to_utf8

_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def decode(data: bytes) -> tuple[str, str]:
    """The text, with its byte-order mark and line ends as they are, and its encoding."""
    limits.check_size(len(data), limits.PREDICTIONS_BYTES, "The PREDICTIONS.md file")
    _, found = to_utf8(data)
    encoding = _MARKS.get(data[:2]) or ("cp1252" if found == "Windows-1252" else "utf-8")
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BrierlyError("bad-encoding", "A character is damaged.", "Save the file as UTF-8.", line=line) from None


def encode(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        cause = f"The file is in {encoding}, which cannot hold {quoted(text[error.start])}."
        raise BrierlyError("bad-encoding", cause, "Save the file as UTF-8, or leave the character out.") from None
