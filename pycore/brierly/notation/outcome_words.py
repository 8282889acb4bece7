"""What the text of one cell says about an outcome."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from brierly.notation.spellings import normalize


class Said(IntEnum):
    NO = 0
    YES = 1
    UNRESOLVED = 2
    VOID = 3
    UNREADABLE = 4


RIGHT_OR_WRONG = {"right", "wrong", "correct", "incorrect"}
WON_OR_LOST = {"won", "lost", "win", "loss", "lose"}
_DRAWS = {"tie", "tied", "draw", "push", "d", "t"}
TICKS = {"✓", "✔", "☑", "✅"}
_WORDS = {
    Said.YES: "yes y yep yup yeah true t won win right correct happened occurred ✓ ✔ ☑ ✅ "
    "ja wahr oui vrai sí si sì verdadero vero sim verdadeiro waar sant sann sand sandt kyllä tosi já",
    Said.NO: "no n nope nah false f lost loss lose wrong incorrect ✗ ✘ ✕ ✖ × ❌ "
    "nein falsch non faux falso não nao nee neen onwaar nej nei falskt falsk usann usant ei epätosi",
    Said.UNRESOLVED: "? open pending tbd tba na n/a #n/a nan null none unresolved - —",
    Said.VOID: "void voided ambiguous annulled cancel cancelled canceled tie tied draw push",
}
_MEANINGS = {word: said for said, words in _WORDS.items() for word in words.split()} | {"": Said.UNRESOLVED}
_PATTERNS = [
    (Said.YES, r"(it )?(came true|did happen|happened)|it did"),
    (Said.NO, r"(it )?((did ?n[o'’]?t|not|never) (happen(ed)?|occur(red)?|(come |came )?true|win)|did ?n[o'’]?t)"),
    (Said.UNRESOLVED, r"not yet|(not (yet )?|un)(resolved|known|decided)|too early"),
    (Said.YES, r"1([.,]0+)?(e\+?00?)?"),
    (Said.NO, r"0([.,]0+)?(e\+?00?)?"),
    (Said.VOID, r"0?[.,]50*|5([.,]0+)?e-0?1"),
]
_FAMILIES = {
    "yes": {"yes", "no"},
    "true": {"true", "false"},
    "right": RIGHT_OR_WRONG,
    "won": WON_OR_LOST,
    "mark": TICKS | set("✗✘✕✖×❌x"),
    "letter": set("yntfwl"),
}
_OPPOSITES = [
    pair.split("/")
    for pair in [
        "yes/no",
        "1/0",
        "true/false",
        "y/n",
        "t/f",
        "w/l",
        "won/lost",
        "right/wrong",
        "correct/incorrect",
        "✓/✗",
        "✅/❌",
        "wahr/falsch",
        "oui/non",
        "vrai/faux",
        "verdadero/falso",
        "sim/não",
        "waar/onwaar",
    ]
] + [["happened", "didn't happen"]]
_LONGEST = 24
_FEW_VALUES = 20


def outcome_word(text: str) -> str:
    """The cell without what never changes its meaning: case, a closing stop, an emoji's style marker."""
    word = normalize(text).replace("\ufe0f", "")
    return word.rstrip(".!") if word[:1].isalpha() else word


def said(value: object) -> Said:
    if isinstance(value, str):
        return _said(value) if len(value) <= _LONGEST else Said.UNREADABLE
    meanings: dict[object, Said] = {0: Said.NO, 1: Said.YES, 0.5: Said.VOID}
    return Said.UNRESOLVED if value != value else meanings.get(value, Said.UNREADABLE)


@lru_cache(maxsize=8192)
def _said(text: str) -> Said:
    word = outcome_word(text)
    if word in _MEANINGS:
        return _MEANINGS[word]
    return next((meaning for meaning, pattern in _PATTERNS if re.fullmatch(pattern, word)), Said.UNREADABLE)


def is_yes_or_no(text: str) -> bool:
    return said(text) <= Said.YES


def said_together(values: Sequence[object]) -> list[Said]:
    """Some letters mean something only among the other values of their column: `L` beside `W`, `x` beside a tick."""
    meanings = list(map(said, values))
    if len(values) > _FEW_VALUES:
        return meanings
    words = [outcome_word(value) if isinstance(value, str) else "" for value in values]
    decided = {
        word for word, meaning in zip(words, meanings, strict=True) if meaning not in (Said.UNRESOLVED, Said.VOID)
    }
    here = {"x": Said.NO} if decided & TICKS else {}
    if decided & {"w", "l"} and (decided <= {"w", "l"} or decided - {"d", "t"} == {"w", "l"}):
        here = {"w": Said.YES, "l": Said.NO, "d": Said.VOID, "t": Said.VOID}
    return [here.get(word, meaning) for word, meaning in zip(words, meanings, strict=True)]


def in_the_manner_of(text: str, happened: bool) -> str | None:
    """Yes or no as someone who wrote this outcome would write it."""
    word = next((pair[not happened] for pair in _OPPOSITES if outcome_word(text) in pair), None)
    return word and (word.upper() if text.isupper() else word.capitalize() if text[0].isupper() else word)


def is_draw(text: str) -> bool:
    """Among the values that are void: a draw, as opposed to a question that was called off."""
    word = outcome_word(text)
    return word in _DRAWS or (said(word) == Said.VOID and not word.isalpha())


def family(text: str) -> str:
    """Outcomes that one person would write side by side, such as `won` and `lost`, share a family."""
    word = outcome_word(text)
    named = next((name for name, words in _FAMILIES.items() if word in words), None)
    return named or ("digit" if word[:1].isdigit() else "event" if "happen" in word or " " in word else "other")
