"""What found no partner in another file, and the nearest name for it."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from brierly.base.phrases import counted, folded, names, quoted
from brierly.base.remarks import MOST_ANSWERS, Answer, Remarks
from brierly.model.arrays import Bools, each_once
from brierly.model.record import Matching
from brierly.reading.assemble.keys import Keys, Link

_MOST_LISTED = 1000
# Comparing names takes the square of their length, for each pair.
_MOST_COMPARED, _LONGEST_COMPARED = 100, 120
# A name is offered as another's partner from this likeness on, as difflib measures it.
_MIN_LIKENESS_TO_SUGGEST = 0.6
_MIN_PAIRS_TO_OFFER_TOGETHER = 4


def matching(
    asked: Sequence[tuple[Keys, Bools]], answers: Sequence[Link], prices: Sequence[Link], remarks: Remarks
) -> Matching:
    """Return how the files met, and give a notice of what did not.

    `asked` holds the keys of each table of forecasts, with the rows that found an answer.
    """
    labels: dict[str, str] = {}
    answered: set[str] = set()
    for keys, has_answer in asked:
        labels |= keys.labels_by_value
        answered |= {keys.values[number] for number in each_once(keys.codes[has_answer]).tolist()}
    lonely = [label for value, label in labels.items() if value not in answered]
    spare_answers, spare_prices = _unused_keys(answers), _unused_keys(prices)
    if lonely:
        text = f"No answer was found for {counted(len(lonely), 'question')}, still open for now: {names(lonely)}."
        remarks.notice("no-answer", text, *suggestions(lonely, spare_answers))
    if spare_answers:
        text = f"No forecast was found for {counted(len(spare_answers), 'answered question')}: {names(spare_answers)}."
        remarks.notice("spare-answers", text)
    if spare_prices:
        unpriced = _unused_keys([Link(link.other, link.own) for link in prices])
        text = f"No forecast was found for {counted(len(spare_prices), 'priced question')}: {names(spare_prices)}."
        remarks.notice("spare-prices", text, *suggestions(unpriced, spare_prices))
    listed = (each[:_MOST_LISTED] for each in (lonely, spare_answers, spare_prices))
    return Matching(len(labels), len(labels) - len(lonely) if labels else None, *listed)


def _unused_keys(links: Sequence[Link]) -> list[str]:
    """Return the other tables' keys that no table of forecasts has."""
    used = {value for keys in {link.own for link in links} for value in keys.values}
    theirs = dict.fromkeys(link.other for link in links)
    return list(
        {value: label for keys in theirs for value, label in keys.labels_by_value.items() if value not in used}.values()
    )


def suggestions(own: Sequence[str], others: Sequence[str]) -> list[Answer]:
    """Return the answers that pair these names with their nearest among the others.

    A date or a number is offered no partner, since the one that looks most like it is another question.
    """
    worded = [name for name in own[:_MOST_LISTED] if any(map(str.isalpha, name))]
    return pairing_answers(nearest_names(worded, others, _MIN_LIKENESS_TO_SUGGEST), _MIN_PAIRS_TO_OFFER_TOGETHER)


def nearest_names(own: Sequence[str], others: Sequence[str], least_likeness: float) -> dict[str, str]:
    """Return the nearest of the others for each name that has one so like it."""
    spelled = {folded(name)[:_LONGEST_COMPARED]: name for name in others[:_MOST_COMPARED]}
    return {
        name: spelled[near]
        for name in own[:_MOST_COMPARED]
        for near in get_close_matches(folded(name)[:_LONGEST_COMPARED], spelled, 1, least_likeness)
    }


def pairing_answers(pairs: Mapping[str, str], fewest_together: int) -> list[Answer]:
    """Return an answer for each pair of names, after one for all of them where none is wanted twice."""
    matches = [f"{name}={near}" for name, near in pairs.items()]
    answers = [
        Answer(f"{quoted(name, 40)} is {quoted(near, 40)}", {"match": [match]})
        for (name, near), match in zip(pairs.items(), matches, strict=True)
    ]
    if len(pairs) >= fewest_together and len(set(pairs.values())) == len(pairs):
        answers.insert(0, Answer(f"Pair {len(pairs)} names with their nearest", {"match": matches}))
    return answers[:MOST_ANSWERS]
