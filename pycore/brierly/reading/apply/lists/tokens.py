"""One typed line as numbers, outcomes and words, with its bullet and its emphasis set aside."""

import re
from dataclasses import dataclass, replace
from functools import cache

from brierly.notation.outcome_words import Said, said
from brierly.notation.spellings import plain_characters
from brierly.reading.apply.lists.typed_line import is_explicit

COMMENT = re.compile(r"\s*#(?!\d)")
_BULLET = re.compile(r"\s*(?:>\s+)?(?:[-*+•‣◦·–—]|\d{1,4}[.)]|\(\d{1,4}\))\s+")
_CHECKBOX = re.compile(r"\s*\[([ xX])\]\s+")
# In order of strength: a line that is both struck and bold is struck.
STYLES = {
    "struck": re.compile(r"~~|</?(?:s|del|strike)>|\u0336"),
    "bold": re.compile(r"\*\*|__|</?(?:b|strong)>"),
    "italic": re.compile(r"(?<![\w*])[*_](?=\w.*[*_](?!\w))|(?<=\S)[*_](?![\w*])|</?(?:i|em)>"),
}
_PHRASE = (
    r"(?:did ?n[o'’]?t|not|never) (?:yet )?(?:happen(?:ed)?|occur(?:red)?|(?:come )?true|win|yet|resolved|known)"
    r"|came true|did happen|did not$|it did(?: ?n[o'’]?t)?(?=[.!]?$)|too early|n/a"
)


@dataclass(slots=True)
class Token:
    """`gap` is the punctuation and space before it, and `bracket` numbers the brackets that it stands in, or is 0."""

    text: str
    start: int
    end: int
    gap: str
    is_number: bool
    bracket: int

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def is_outcome(self) -> bool:
        return said(self.text) != Said.UNREADABLE or self.word in ("w", "l", "x")

    @property
    def is_explicit(self) -> bool:
        """Written as only a probability would be. A range such as 60-70% is one too, to be refused later."""
        return self.is_number and (self.text.endswith("%") or is_explicit(self.text))

    @property
    def is_set_off(self) -> bool:
        """Whether more than a space stands before it."""
        return self.gap not in ("", " ") or self.start == 0


@dataclass(frozen=True)
class Line:
    text: str
    has_bullet: bool
    styles: frozenset[str]


def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


def undressed(text: str) -> Line:
    styles, has_bullet = set(), False
    for _ in ("a bullet before the emphasis", "or inside it"):
        if not has_bullet and (bullet := _BULLET.match(text)):
            text, has_bullet = text[bullet.end() :], True
        if box := _CHECKBOX.match(text):
            text, has_bullet = text[box.end() :], True
            styles.update(["ticked"] if box[1] != " " else [])
        if not re.search("[~*_<\u0336]", text):
            break
        for style, marks in STYLES.items():
            bare, count = marks.subn("", text)
            if count > 1:
                text = bare
                styles.add(style)
    return Line(plain_characters(text.strip()), has_bullet, frozenset(styles))


def tokens_of(text: str, decimal_commas: bool = True) -> list[Token]:
    tokens: list[Token] = []
    end, bracket, brackets = 0, 0, 0
    for match in _pattern(decimal_commas).finditer(text):
        gap = text[end : match.start()]
        if gap != " ":
            opens, closes = (max(map(gap.rfind, marks)) for marks in ("([", ")]"))
            brackets += opens > closes
            bracket = brackets if opens > closes else 0 if closes > opens else bracket
        end = match.end()
        if gap == "-" and match[0][0].isalnum() and _may_start_a_compound(tokens) and not is_explicit(match[0]):
            tokens[-1] = replace(tokens[-1], text=text[tokens[-1].start : end], end=end)
        else:
            tokens.append(Token(match[0], match.start(), end, gap, match["number"] is not None, bracket))
    return tokens


def _may_start_a_compound(tokens: list[Token]) -> bool:
    """As in "No-deal" and "Right-wing", but not in "Rain-yes-70" or "Rain 70% yes-it poured"."""
    if not tokens or tokens[-1].gap == "-" or (len(tokens) > 2 and tokens[-2].is_explicit):
        return False
    return tokens[-1].text.isalpha() and tokens[-1].is_outcome


@cache
def _pattern(decimal_commas: bool) -> re.Pattern[str]:
    digits = r"(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?"
    if decimal_commas:
        digits = rf"(?:(?<![\d.,])\d+,\d+(?![.,]?\d)|{digits})"
    unit = r"(?: ?(?:%|¢|(?:percent|per cent|pct|cents?)\b)|c\b)"
    number = (
        r"\d+ (?:in|out of) \d+(?:,\d{3}\b)*(?![\d%])"
        rf"|(?:(?<![-=])[<>≤≥] ?|[$€£]|(?<![\w%)-])[-+])?(?>{digits})"
        rf"(?:%?(?:-| to ){digits}{unit}|{unit}|(?:[:/]\d+)?(?!\w))"
    )
    date = r"\d+(?:[-/.]\d+){2}(?:T[-+\d:.]+Z?)?|\d\d?:\d\d\b(?::[-+\d:.]+)?"
    word = rf"(?:{_PHRASE})\b|[^\W_]+(?:['’][^\W_]+)*|[✓✔☑✅✗✘✕✖×❌]|(?<=[\s,;:%])\?"
    return re.compile(rf"{date}|(?P<number>{number})|{word}", re.I)
