"""A list with no outcome words, in which the style of a line says what happened."""

from collections.abc import Sequence
from itertools import product

from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.base.remarks import MOST_ANSWERS, Answer
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.lists.tokens import Line

# What each style may mean, the most usual first.
_MEANINGS = {
    "struck": ("no", "yes", "open"),
    "ticked": ("yes", "no"),
    "bold": ("yes", "no", "open"),
    "italic": ("open", "no", "yes"),
    "plain": ("yes", "no", "open"),
}
_IN_WORDS = {
    "yes": "happened",
    "no": "did not happen",
    "open": "is still open",
    "right": "was right",
    "wrong": "was wrong",
}


def styles_of(lines: Sequence[Line]) -> list[str]:
    """Each line's strongest style, among those that tell the lines apart."""
    telling = [style for style in _MEANINGS if len({style in line.styles for line in lines}) == 2]
    return [next((style for style in telling if style in line.styles), "plain") for line in lines]


def outcomes_by_style(styles: Sequence[str], given: Sequence[str]) -> dict[str, str]:
    """`given` holds words such as `struck=no`. Blogs differ, so the user is asked unless every style is in it."""
    meanings = dict(word.lower().partition("=")[::2] for word in given)
    for style, meaning in meanings.items():
        if style not in _MEANINGS or said(meaning) == Said.UNREADABLE:
            remedy = f"Write it like struck=no, with {listing(list(_MEANINGS), 'or')} and an outcome."
            raise BrierlyError("bad-argument", f"{quoted(f'{style}={meaning}')} gives no style a meaning.", remedy)
    used = [style for style in _MEANINGS if style in styles]
    if meanings.keys() >= set(used):
        return meanings
    cause = f"The list has no outcomes in words, but its lines are {listing(used, 'or')}. What does that mean?"
    raise BrierlyError("emphasis", cause, answers=_readings(used))


def _readings(styles: list[str]) -> list[Answer]:
    ways = [way for way in product(*(_MEANINGS[style] for style in styles)) if {"yes", "no"} <= set(way)]
    # Plain lines take whatever meaning is left, so they do not count.
    ways.sort(key=lambda way: sum(_MEANINGS[s].index(m) for s, m in zip(styles, way, strict=True) if s != "plain"))
    answers = [_answer(styles, way, {}) for way in ways]
    as_calls = [{"yes": "right", "no": "wrong"}.get(meaning, meaning) for meaning in ways[0]]
    no_meaning = Answer("Nothing has resolved yet", {"emphasis": [f"{style}=open" for style in styles]})
    return [answers[0], _answer(styles, as_calls, {"right_means": "call"}), *answers[1 : MOST_ANSWERS - 2], no_meaning]


def _answer(styles: list[str], meanings: Sequence[str], further: dict[str, str]) -> Answer:
    pairs = list(zip(styles, meanings, strict=True))
    label = ", ".join(f"{style} {_IN_WORDS[meaning]}" for style, meaning in pairs).capitalize()
    return Answer(label, {"emphasis": [f"{style}={meaning}" for style, meaning in pairs], **further})
