"""Small pieces of English that messages are made from."""

import heapq
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import SupportsInt


def quoted(value: object, longest: int = 60) -> str:
    """The user's value on one line, cut short, with control characters made harmless."""
    text = str(value)
    return "“" + one_line(text[: longest - 1] + "…" if len(text) > longest else text) + "”"


def one_line(text: str) -> str:
    """Joiners stay, since Persian, Hindi and emoji are written with them."""
    return text if text.isprintable() else re.sub(r"\s", " ", without_controls(text))


def without_controls(text: str) -> str:
    """What could steer a terminal or reorder the text around it becomes a space. Tabs and line ends stay."""
    return re.sub(r"[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)", " ", text)


def listing(items: Sequence[str], joiner: str = "and", most: int = 8) -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} {joiner} {len(items) - most:,} more"
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def names(items: Sequence[str], joiner: str = "and") -> str:
    return listing([quoted(item) for item in items], joiner)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def on_lines(lines: Iterable[SupportsInt], most: int = 8) -> str:
    """`line 3`, or `lines 3, 5 and 8`."""
    distinct = set(map(int, lines))
    shown = [str(line) for line in heapq.nsmallest(most, distinct)]
    if len(distinct) > most:
        shown.append(f"{len(distinct) - most:,} more")
    return f"line{'' if len(distinct) == 1 else 's'} {listing(shown, most=most + 1)}"


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text.replace("ø", "o")) if not unicodedata.combining(c))


def folded(text: str) -> str:
    """Letter case and spacing never tell two names apart, and nor does a spreadsheet's `.0` on a whole number."""
    text = " ".join(text.casefold().split())
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def megabytes(size: int) -> str:
    return f"{size / 1e9:g} GB" if size >= 1e9 else f"{size / 1e6:g} MB"
