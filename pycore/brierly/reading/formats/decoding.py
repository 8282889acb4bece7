"""Bytes in any usual encoding to UTF-8 with plain line ends and spaces."""

import codecs
import re

from brierly.base.errors import BrierlyError

_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF87a": "a GIF image",
    b"GIF89a": "a GIF image",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format 3": "an SQLite database",
    b"{\\rtf": "a rich-text (RTF) document",
}
_MARKS = [
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
]
_ODD_SPACES = {"\u00a0": b" ", "\u202f": b" ", "\u2009": b" ", "\u2007": b" ", "\u200b": b"", "\ufeff": b""}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_WEB_PAGE = re.compile(rb"\s*<(!doctype html|html|\?xml)", re.IGNORECASE)


def not_data(kind: str) -> BrierlyError:
    remedy = "Save the forecasts as CSV or as a workbook (xlsx, xls, ods), or paste them as text."
    return BrierlyError("not-data", f"This is {kind}, not a table of forecasts.", remedy)


def to_utf8(data: bytes) -> tuple[bytes, str]:
    """The text as UTF-8 with no byte-order mark, and the name of the encoding it came in."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise not_data(kind)
    data, encoding = _transcode(data)
    if b"\0" in data:
        data = data.rstrip(b"\0")
    if len(_CONTROL.findall(data, 0, 4096)) > min(8, len(data) // 16):
        raise not_data("a binary file")
    if b"\0" in data:
        if data.count(0) > 8 + len(data) // 1000:
            raise not_data("a binary file")
        data = data.replace(b"\0", "�".encode())
    if _WEB_PAGE.match(data, 0, 4096):
        raise not_data("a web page or an XML file")
    return data, encoding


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


def _transcode(data: bytes) -> tuple[bytes, str]:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace").encode(), wide[:6]
    data = data.removeprefix(codecs.BOM_UTF8)
    if data.isascii():
        return data, "UTF-8"
    try:
        data.decode()
    except UnicodeDecodeError:
        mostly_utf8 = data.decode(errors="ignore")
        stray_bytes = len(data) - len(mostly_utf8.encode())
        if len(data) - len(mostly_utf8) > 2 * stray_bytes:
            return data.decode(errors="replace").encode(), "UTF-8 with damaged characters"
        return data.decode("cp1252", "replace").encode(), "Windows-1252"
    return data, "UTF-8"


def _wide_encoding(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    # With no mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:2000:2], data[1:2000:2]
    for zeros, letters, name in ((odd, even, "UTF-16-LE"), (even, odd, "UTF-16-BE")):
        if zeros.count(0) > 0.6 * len(zeros) and letters.count(0) < 0.05 * len(letters):
            return name
    return None
