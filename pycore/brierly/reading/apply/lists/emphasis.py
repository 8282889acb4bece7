"""A list with no outcome words, in which the style of a line says what happened."""

from collections.abc import Collection, Sequence
from itertools import product

from brierly.base.errors import BrierlyError
from brierly.base.phrases import listing, quoted
from brierly.base.remarks import MOST_ANSWERS, Answer
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.lists.lines import Line

# What each style may mean, the most usual first. A line that has several styles has the first of them.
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


def styles_of(lines: Sequence[Line], meaningful: Collection[str] = ()) -> list[str]:
    """Return each line's style, among those that tell the lines apart or are known to have a meaning."""
    telling = [
        style for style in _MEANINGS if style in meaningful or len({style in line.styles for line in lines}) == 2
    ]
    return [next((style for style in telling if style in line.styles), "plain") for line in lines]


def meanings_in(emphasis: Sequence[str]) -> dict[str, str]:
    """Return the outcome of each style, from words such as `struck=no`."""
    return dict(word.lower().partition("=")[::2] for word in emphasis)


def require_meanings(styles: Sequence[str], meanings: dict[str, str]) -> None:
    """Raise a question unless each of these styles has a meaning, since that differs from blog to blog."""
    for style, meaning in meanings.items():
        if style not in _MEANINGS or said(meaning) == Said.UNREADABLE:
            remedy = f"Write it like struck=no, with {listing(list(_MEANINGS), 'or')} and an outcome."
            raise BrierlyError("bad-argument", f"{quoted(f'{style}={meaning}')} gives no style a meaning.", remedy)
    used = [style for style in _MEANINGS if style in styles]
    if meanings.keys() >= set(used):
        return
    cause = f"The list has no outcomes in words, but its lines are {listing(used, 'or')}. What does that mean?"
    raise BrierlyError("emphasis", cause, answers=_readings(used))


def _readings(styles: list[str]) -> list[Answer]:
    """Return the answers to offer, the most usual meanings first."""

    def unusualness(way: tuple[str, ...]) -> int:
        # Plain lines take whatever meaning is left, so they do not count.
        pairs = zip(styles, way, strict=True)
        return sum(_MEANINGS[style].index(meaning) for style, meaning in pairs if style != "plain")

    ways = [way for way in product(*(_MEANINGS[style] for style in styles)) if {"yes", "no"} <= set(way)]
    ways.sort(key=unusualness)
    answers = [_answer(styles, way, {}) for way in ways]
    as_calls = [{"yes": "right", "no": "wrong"}.get(meaning, meaning) for meaning in ways[0]]
    no_meaning = Answer("Nothing has resolved yet", {"emphasis": [f"{style}=open" for style in styles]})
    return [answers[0], _answer(styles, as_calls, {"right_means": "call"}), *answers[1 : MOST_ANSWERS - 2], no_meaning]


def _answer(styles: list[str], meanings: Sequence[str], further: dict[str, str]) -> Answer:
    pairs = list(zip(styles, meanings, strict=True))
    label = ", ".join(f"{style} {_IN_WORDS[meaning]}" for style, meaning in pairs).capitalize()
    return Answer(label, {"emphasis": [f"{style}={meaning}" for style, meaning in pairs], **further})
