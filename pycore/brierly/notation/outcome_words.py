"""What the text of one cell says about an outcome."""

import re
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
_WORDS = {
    Said.YES: "yes y true t won win right correct happened ✓ ✔ ☑ ✅ "
    "ja wahr oui vrai sí si sì verdadero vero sim verdadeiro waar sant sann sand sandt kyllä tosi já",
    Said.NO: "no n false f lost loss lose wrong incorrect ✗ ✘ ✕ ✖ × ❌ "
    "nein falsch non faux falso não nao nee neen onwaar nej nei falskt falsk usann usant ei epätosi",
    Said.UNRESOLVED: "? open pending tbd tba na n/a #n/a nan null none unresolved - —",
    Said.VOID: "void voided ambiguous annulled cancel cancelled canceled tie tied draw push",
}
_MEANINGS = {word: said for said, words in _WORDS.items() for word in words.split()} | {"": Said.UNRESOLVED}
_NUMBERS = [
    (Said.YES, r"1([.,]0+)?(e\+?00?)?"),
    (Said.NO, r"0([.,]0+)?(e\+?00?)?"),
    (Said.VOID, r"0?[.,]50*|5([.,]0+)?e-0?1"),
]
_LONGEST = 24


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
    return next((meaning for meaning, pattern in _NUMBERS if re.fullmatch(pattern, word)), Said.UNREADABLE)


def is_yes_or_no(text: str) -> bool:
    return said(text) <= Said.YES
