"""A PREDICTIONS.md file as it is written: what stands on which line. Lines count from 1."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from brierly.base import limits
from brierly.predictions.slips import Slip, conflicts, misheaded_questions, titles_among_forecasts, uncounted

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

SEPARATORS = "·|•"
KNOWN_FIELDS = ("id", "resolves", "resolve_by", "status", "outcome", "base_rate", "tags", "resolved_on")
LOOKS_LIKE_A_FORECAST = re.compile(rf"[-*+> \t]{{0,12}}\d{{4}}-\d\d?-\d\d?[^{SEPARATORS}]{{0,20}}[{SEPARATORS}]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NESTING = re.compile(r"(?:[ \t>]|[-*+](?=[ \t])|\d{1,9}[.)](?=[ \t]))*+")
# In columns of indent and bullets.
_DEEPEST = 40
_FIELD = re.compile(r"[*`]{0,2}([A-Za-z][\w -]{0,40}?)[*`]{0,2} ?:(?:\*\*)?(.*)")


@dataclass(frozen=True)
class Text:
    """Some text, the line it starts on, and the last line of the list item that holds it."""

    value: str
    line: int
    last_line: int


@dataclass
class Section:
    """Everything under one `#` heading. `head_ends` is the last line before its first `##`."""

    title: str
    line: int
    head_ends: int = 0
    fields: dict[str, list[Text]] = field(default_factory=dict)
    forecasts: list[Text] = field(default_factory=list)
    forecasts_heading: int | None = None
    # Looks like a forecast, but is not an item under `## Forecasts`.
    strays: list[Text] = field(default_factory=list)
    prose: list[Text] = field(default_factory=list)

    def counted(self) -> list[Text]:
        return [*(text for texts in self.fields.values() for text in texts), *self.forecasts, *self.strays]

    def in_full(self, name: str) -> str:
        """Return a field's value with the sub-bullets and further paragraphs of its item, or nothing."""
        if (text := self.first(name)) is None:
            return ""
        below = (one.value for one in self.prose if text.line < one.line <= text.last_line)
        return " ".join(" ".join([text.value, *below]).split())

    def first(self, name: str) -> Text | None:
        """The field, unless it is absent or empty."""
        return next((text for text in self.fields.get(name, ()) if text.value), None)


@dataclass
class Document:
    """`lines` keep their line ends, so joining them gives the text back."""

    lines: list[str]
    front_matter: dict[str, Text] = field(default_factory=dict)
    front_matter_ends: int = 0
    sections: list[Section] = field(default_factory=list)
    # Lines that open a fence, a comment or HTML which hides what may be meant as a question.
    hiding: list[int] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)


def parse(text: str) -> Document:
    size = len(text) if text.isascii() else len(text.encode(errors="replace"))
    limits.check_size(size, limits.PREDICTIONS_BYTES, "The PREDICTIONS.md file")
    document = Document(_LINE.findall(text))
    bare = [line.rstrip("\r\n") for line in document.lines]
    bare[:1] = [line.removeprefix("\ufeff") for line in bare[:1]]
    conflict_lines = _blank_the_conflict_markers(bare)
    _read_front_matter(document, bare)
    body = [""] * document.front_matter_ends + list(map(_within_depth, bare[document.front_matter_ends :]))
    tokens = _markdown().parse("\n".join(body) + "\n")
    starts = [token.map[0] + 1 for token in tokens if token.map and token.tag == "h1" and token.level == 0]
    if misheaded := list(misheaded_questions(_in_sight(body, tokens), set(starts))):
        # Whatever stands under such a heading belongs to no question above it.
        for line in misheaded:
            end = starts[at] - 1 if (at := bisect(starts, line)) < len(starts) else len(body)
            if body[line - 1]:
                body[line - 1 : end] = [""] * (end - line + 1)
        tokens = _markdown().parse("\n".join(body) + "\n")
    _BodyReader(document, [*bare[: document.front_matter_ends], *body[document.front_matter_ends :]]).read(tokens)
    counted = {text.line for section in document.sections for text in section.counted()}
    document.slips = [Slip("conflict", line) for line in conflict_lines]
    document.slips += [Slip("question", line) for line in misheaded]
    in_sight = _in_sight(body, tokens)
    document.slips += uncounted(in_sight, set(starts), counted)
    for section in document.sections:
        document.slips += titles_among_forecasts(in_sight, [text.line for text in section.forecasts])
    return document


def _blank_the_conflict_markers(lines: list[str]) -> list[int]:
    """Blank git's markers, and return the first line of each conflict. In a fence or a comment they are examples."""
    if not any(conflicts(lines)):
        return []
    found = list(conflicts(_in_sight(lines, _markdown().parse("\n".join(map(_within_depth, lines)) + "\n"))))
    for markers in found:
        for line in markers:
            lines[line - 1] = ""
    return [markers[0] for markers in found]


@cache
def _markdown() -> "MarkdownIt":
    """Blocks only. An underline makes no heading, since only `#` starts a question."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 4 * _DEEPEST}).disable(
        ["inline", "text_join", "reference", "lheading"]
    )


def _within_depth(line: str) -> str:
    """The parser passes over all that follows a list or a quotation nested past its limit."""
    marks = match[0] if (match := _NESTING.match(line)) else ""
    if len(marks.expandtabs(4)) <= _DEEPEST:
        return line
    return (" " * (_DEEPEST - 2) if marks[0] in " \t" else "") + "- " * bool(marks.strip()) + line[len(marks) :]


def _in_sight(lines: list[str], tokens: list["Token"]) -> list[str]:
    """Without fences and comments, which are meant to be passed over."""
    lines = lines.copy()
    for token in tokens:
        if token.map and (
            token.type == "fence" or (token.type == "html_block" and token.content.lstrip().startswith("<!--"))
        ):
            start, end = token.map[0], min(token.map[1], len(lines))
            lines[start:end] = [""] * (end - start)
    return lines


def _read_front_matter(document: Document, lines: list[str]) -> None:
    start = next((index for index, line in enumerate(lines) if line.strip()), None)
    if start is None or lines[start].strip() != "---":
        return
    end = next((index for index in range(start + 1, len(lines)) if lines[index].strip() in ("---", "...")), None)
    if end is None or any(re.match(r"[-*+] +resolve", line) for line in lines[start:end]):
        return
    document.front_matter_ends = end + 1
    for number, line in enumerate(lines[start + 1 : end], start + 2):
        name, colon, value = line.partition(":")
        if colon:
            value = value.split(" #")[0].strip().strip("\"'")
            document.front_matter.setdefault(name.rstrip().lower(), Text(value, number, number))


class _BodyReader:
    def __init__(self, document: Document, lines: list[str]) -> None:
        self.document, self.lines = document, lines
        self.section = Section("", 0)
        self.part = "head"
        self.part_level = 1

    def read(self, tokens: list["Token"]) -> None:
        item_ends = 0
        for index, token in enumerate(tokens):
            if token.map is None:
                continue
            start, end = token.map
            if token.type == "heading_open" and token.level == 0:
                self._heading(int(token.tag[1]), tokens[index + 1].content, start + 1)
            elif token.type == "list_item_open" and token.level == 1:
                item_ends = self.last_filled_line(end)
                if tokens[index + 1].type != "paragraph_open" and self.part == "forecasts":
                    self.section.forecasts.append(Text(self.lines[start].strip(" \t-*+"), start + 1, item_ends))
            elif token.type == "paragraph_open":
                is_item = index > 0 and tokens[index - 1].type == "list_item_open" and start < item_ends
                content = tokens[index + 1].content
                if is_item:
                    self._item(content, start + 1, item_ends, is_nested=token.level > 2)
                else:
                    self._prose(content, start + 1)
            elif token.type in ("fence", "html_block", "code_block"):
                self._unread(token, start, end)
        self._close_head(len(self.lines))

    def last_filled_line(self, line: int) -> int:
        line = min(line, len(self.lines))
        while line > 1 and not self.lines[line - 1].strip():
            line -= 1
        return line

    def _close_head(self, line: int) -> None:
        self.section.head_ends = self.section.head_ends or self.last_filled_line(line)

    def _heading(self, level: int, text: str, line: int) -> None:
        self._close_head(line - 1)
        name = text.lower().rstrip(":")
        if level == 1:
            self.section, self.part = Section(text.replace("\\#", "#"), line), "head"
            self.document.sections.append(self.section)
        elif name in ("forecasts", "forecast") and (self.part != "notes" or level <= self.part_level):
            self.part, self.part_level = "forecasts", level
            self.section.forecasts_heading = line
        elif name == "notes" or level <= max(2, self.part_level):
            self.part, self.part_level = "notes" if name == "notes" else "other", level
        if level == 1:
            self.part_level = 1

    def _item(self, content: str, line: int, last_line: int, is_nested: bool) -> None:
        if self.part == "forecasts":
            for text in _forecasts_in(content, line, last_line):
                if is_nested and not LOOKS_LIKE_A_FORECAST.match(text.value):
                    self.section.prose.append(text)
                else:
                    self.section.forecasts.append(text)
            return None
        first, *rest = content.split("\n")
        match = _FIELD.fullmatch(first) if self.part == "head" else None
        name = re.sub("[ -]", "_", match[1].lower()) if match else ""
        if not match or (is_nested and name not in KNOWN_FIELDS):
            return self._prose(content, line)
        # Only a rule runs on to further lines; after any other field they are prose.
        value = " ".join([match[2], *rest] if name == "resolves" or name not in KNOWN_FIELDS else [match[2]])
        self.section.fields.setdefault(name, []).append(Text(" ".join(value.split()), line, last_line))
        return self._note_strays("\n".join(rest), line + 1)

    def _prose(self, content: str, line: int) -> None:
        self.section.prose += [Text(text, number, number) for number, text in enumerate(content.split("\n"), line)]
        self._note_strays(content, line)

    def _note_strays(self, content: str, line: int) -> None:
        if self.part != "notes":
            numbered = enumerate(content.split("\n"), line)
            self.section.strays += [Text(text, at, at) for at, text in numbered if LOOKS_LIKE_A_FORECAST.match(text)]

    def _unread(self, token: "Token", start: int, end: int) -> None:
        """A closed fence or comment is meant to be passed over. Anything else may hide forecasts by accident."""
        last = self.lines[min(end, len(self.lines)) - 1].strip()
        is_comment = token.content.lstrip().startswith("<!--")
        if token.type == "fence":
            if end - start < 2 or not last.lstrip("> ").startswith(token.markup):
                self.document.hiding.append(start + 1)
        elif is_comment:
            if "-->" not in token.content:
                self.document.hiding.append(start + 1)
        else:
            self._note_strays(token.content, start + 1)
            if token.type == "html_block" and "\n#" in token.content:
                self.document.hiding.append(start + 1)


def _forecasts_in(content: str, line: int, last_line: int) -> Iterator[Text]:
    """An item's lines are one forecast, unless one of them starts another without its bullet."""
    lines = content.split("\n")
    starts = [index for index, text in enumerate(lines) if index == 0 or LOOKS_LIKE_A_FORECAST.match(text)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield Text(" ".join(" ".join(lines[start:end]).split()), line + start, last_line)
