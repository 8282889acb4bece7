"""A file's bytes as text that encodes back to the very same bytes."""

from brierly.base import limits
from brierly.base.decoding import encoding_of, require_text
from brierly.base.errors import BrierlyError
from brierly.base.phrases import quoted


def decode(data: bytes) -> tuple[str, str]:
    """The text, with its byte-order mark and line ends as they are, and its encoding."""
    limits.check_size(len(data), limits.PREDICTIONS_BYTES, "The PREDICTIONS.md file")
    found, order = encoding_of(data), "le" if data.startswith(b"\xff") else "be"
    exact = {"ascii": "utf-8", "utf-8-sig": "utf-8", "utf-16": f"utf-16-{order}", "utf-32": f"utf-32-{order}"}
    encoding = exact.get(found, found)
    try:
        require_text((text := data.decode(encoding)).encode())
        return text, encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BrierlyError("bad-encoding", "A character is damaged.", "Save the file as UTF-8.", line=line) from None


def encode(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        cause = f"The file is in {encoding}, which cannot hold {quoted(text[error.start])}."
        raise BrierlyError("bad-encoding", cause, "Save the file as UTF-8, or leave the character out.") from None
