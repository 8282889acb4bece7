"""One line in the plain form, read on its own: any separator, and perhaps a bullet or a label in front."""

import re
from dataclasses import dataclass

from brierly.notation.outcome_words import Said, is_yes_or_no, said
from brierly.notation.spellings import Form, is_number, spelling
from brierly.reading.formats.quoting import delimited

DELIMITERS = "\t;|,"
LONGEST = 4000
_BULLET = re.compile(r"(?:[-*+•‣◦·–—]|\d{1,4}[.)]|\[[ xX]\]) +(?=\S+[\s,;]+\S)(?:\[[ xX]\] +)?")
_TOKEN = re.compile(
    r"\d+ (?:in|out of) \d+(?:,\d{3}\b)*|(?<![\d.,])\d+,\d+(?![\d.])(?!,\d)(?: ?[%¢])?|[\d.]+ [%¢]|[^\s,;|()]+", re.I
)
_TOKEN_BETWEEN_COMMAS = re.compile(r"[^\s,;|()]+")
# A decimal comma between separating commas, as in "Rain,0,7,1": its whole part must not pass for a label.
_SPLIT_NUMBER = re.compile(r"(?:^|,) ?\d{1,2},\d+ ?%?,")
_CONNECTIVES = {"-", "–", "—", "->", "→", "=>", "=", ":", "·", "@"}


@dataclass(frozen=True)
class TypedLine:
    """`values` are probability, outcome and markets. `fits` is whether the first two were found as such."""

    lead: list[str]
    values: list[str]
    separator: str
    fits: bool = True


def own_separator(line: str) -> str:
    return next((mark for mark in DELIMITERS if mark in line), " ")


def read_line(line: str, prefer: int = 0) -> TypedLine:
    """`prefer` is the cell in which the other lines hold their probability."""
    line = line.strip(" ")
    if len(line) > LONGEST:
        return TypedLine([], [line], " ", fits=False)
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    line = re.sub(r"(?<=\S) +# .*", "", line) if "#" in line and is_number(re.split(r"[\s,;]", line)[0]) else line
    for separator in DELIMITERS:
        if separator in line and not (separator == "," and has_spaced_decimal_comma(line)):
            cells = delimited(line, separator)
            if (at := _anchor_in_cells(cells, prefer)) is not None:
                is_split_number = at not in (0, prefer) and _SPLIT_NUMBER.search(line) is not None
                return TypedLine(cells[:at], cells[at:], separator, fits=not is_split_number)
    if _SPLIT_NUMBER.search(line):
        return TypedLine([], delimited(line, ","), ",", fits=False)
    return _read_words(line, _TOKEN) or _read_words(line, _TOKEN_BETWEEN_COMMAS) or _best_effort(line)


def has_spaced_decimal_comma(line: str) -> bool:
    """As in `0,7 1`, where the comma separates nothing."""
    match = re.search(r"(?:^| )\d+,\d+(?: ?%)? +([^\s,]+)(?: |$)", line)
    return match is not None and said(match[1]) != Said.UNREADABLE


def _anchor_in_cells(cells: list[str], prefer: int) -> int | None:
    fitting = [at for at in range(len(cells) - 1) if is_number(cells[at]) and said(cells[at + 1]) != Said.UNREADABLE]
    fitting = [at for at in fitting if not _is_outcome_and_market(cells, at)]
    if prefer in fitting:
        return prefer
    # A number in front of the pair would be a slip or a decimal comma, not a label.
    if prefer == 0 and is_number(cells[0]):
        return None
    return max(fitting, key=lambda at: (is_yes_or_no(cells[at + 1]), is_explicit(cells[at])), default=None)


def _is_outcome_and_market(cells: list[str], at: int) -> bool:
    """In "Rain 70%, 1, 0.5" the last two cells are no certain forecast that ended in a tie."""
    if not at or not is_yes_or_no(cells[at]) or not is_explicit(cells[at + 1]):
        return False
    return any(map(is_explicit, _TOKEN.findall(cells[at - 1])[-1:]))


def _read_words(line: str, token: re.Pattern[str]) -> TypedLine | None:
    words = _words(line, token)
    texts = [word[0] for word in words]
    trailing = len(texts)
    while trailing and spelling(texts[trailing - 1])[0] != Form.UNREADABLE:
        trailing -= 1
    fitting = [
        at
        for at in range(max(0, trailing - 2), len(texts) - 1)
        if spelling(texts[at])[0] != Form.UNREADABLE and said(texts[at + 1]) != Said.UNREADABLE
    ]
    if not fitting:
        return _label_last(line, words)
    at = max(fitting, key=lambda at: (at == 0, is_yes_or_no(texts[at + 1]), is_explicit(texts[at]), at))
    # In "0.7 2 1" the first word is the probability and the second a slip, not a label and a probability.
    if at and all(map(is_number, texts[:at])) and is_explicit(texts[0]):
        return None
    return _labelled(line, words, at, fits=True)


def _label_last(line: str, words: list[re.Match[str]]) -> TypedLine | None:
    """As in "70% yes Rain" or "70% yes (rain)". Words that run on, as in "70% no idea", are no label."""
    texts = [word[0] for word in words]
    if len(texts) < 3 or not is_explicit(texts[0]) or not is_yes_or_no(texts[1]) or is_number(texts[2]):
        return None
    label = line[words[1].end() :].lstrip(" ")
    if label[0].islower():
        return TypedLine([], [texts[0], line[words[1].start() :]], " ", fits=False)
    return TypedLine([line[words[2].start() :].strip("#) ")], texts[:2], " ")


def _best_effort(line: str) -> TypedLine:
    """The likeliest split of a line that is unresolved or invalid, so that the message names the right value."""
    separator = " " if has_spaced_decimal_comma(line) else own_separator(line)
    cells = delimited(line, separator)
    if separator != " " and (is_number(cells[0]) or " " not in cells[0]) and not any(map(is_explicit, cells[1:2])):
        return TypedLine([], cells, separator, fits=False)
    words = _words(line, _TOKEN)
    texts = [word[0] for word in words]
    at = 0
    if texts and not all(map(is_number, texts[:2] if len(texts) > 3 else texts[:1])):
        places = [len(texts) - back for back in (3, 1, 2) if back <= len(texts)]
        explicit = [at for at in places if is_explicit(texts[at]) and (at != len(texts) - 3 or is_number(texts[-1]))]
        at = explicit[0] if explicit else max(0, len(texts) - 2)
        if not explicit and not any(is_number(text) or is_yes_or_no(text) for text in texts[at:]):
            return TypedLine([], [line], " ", fits=False)
    return _labelled(line, words, at, fits=False)


def _words(line: str, token: re.Pattern[str]) -> list[re.Match[str]]:
    words = list(token.finditer(line))
    if len(words) <= 2 or (len(words) == 3 and is_number(words[0][0]) and is_number(words[2][0])):
        return words
    return [word for word in words if word[0] not in _CONNECTIVES]


def _labelled(line: str, words: list[re.Match[str]], at: int, fits: bool) -> TypedLine:
    label = line[: words[at].start()].rstrip(" \t,;:|(-–—=>→·@") if at else ""
    if len(label) > 1 and label[0] == label[-1] == '"':
        label = label[1:-1]
    return TypedLine([label] if label else [], [word[0] for word in words[at:]] or [line], " ", fits)


def is_explicit(text: str) -> bool:
    """Spelled as only a probability would be, unlike the 3 in "top 3"."""
    form, number = spelling(text)
    return form > Form.BARE or (form == Form.BARE and 0 < number < 1)
