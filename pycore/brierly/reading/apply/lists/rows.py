"""One line of a typed list as the cells of a row."""

import re
from dataclasses import dataclass, field, replace

from brierly.notation.outcome_words import Said, family, said
from brierly.notation.spellings import Form, spelling
from brierly.reading.apply.lists.items import PLACEMENTS, Item
from brierly.reading.apply.lists.pattern import Pattern
from brierly.reading.apply.lists.tokens import Line, Token
from brierly.reading.apply.lists.typed_line import LONGEST
from brierly.reading.apply.lists.wording import is_within_the_wording, may_end_the_label, stands_alone, with_its_hedge

_AROUND_A_LABEL = ' \t,;:|([-–—=>→·@~≈/#"'
_FILLER = ("chance", "likely", "sure", "confident", "confidence", "probability")


@dataclass(frozen=True)
class Row:
    number: int
    line: Line
    label: str = ""
    probability: str = ""
    outcome: str = ""
    prices: dict[str, str] = field(default_factory=dict)
    oddity: str = ""
    flaw: str = ""
    pick: str = ""
    tail: str = ""
    """The first words after the values, where the label stands before them."""


def read_row(number: int, line: Line, pattern: Pattern) -> Row | None:
    """None for a heading or prose."""
    if len(line.text) > LONGEST:
        return Row(number, line, flaw="is too long for one forecast. Put each forecast on a line of its own.")
    item, tokens = pattern.item(line)
    if item is None or (not item.outcome and pattern.is_explicit and not item.probability.is_explicit):
        return _without_probability(number, line, tokens, pattern)
    if not item.outcome and pattern.has_bullets and not line.has_bullet:
        return None
    return _from_item(number, line, item, tokens, pattern)


def _without_probability(number: int, line: Line, tokens: list[Token], pattern: Pattern) -> Row | None:
    ends = [token for token in tokens[-1:] if token.is_outcome and said(token.text) <= Said.YES]
    if not ends or pattern.family not in (None, family(ends[0].text)) or ends[0].is_number:
        return Row(number, line, line.text) if pattern.has_bullets and line.has_bullet else None
    label, _, value = line.text[: ends[0].start].rstrip(" \t,;:").rpartition(" ")
    if any(map(str.isdigit, value)) or (label and spelling(value)[0] == Form.MISSING):
        return Row(number, line, label.strip(_AROUND_A_LABEL), value, ends[0].text)
    return Row(number, line, line.text, flaw="has an outcome but no probability. Write it like “Rain 70% yes”.")


def _from_item(number: int, line: Line, item: Item, tokens: list[Token], pattern: Pattern) -> Row:
    own, prices, oddity = item.probability, item.prices, ""
    if item.second and pattern.has_pairs:
        prices = [("", item.second), *prices]
    elif item.second:
        own = own if pattern.starts_with_number or item.second.bracket else item.second
        oddity = "second-probability"
    elif pattern.is_explicit and not own.is_explicit and own.text not in ("0", "100") and spelling(own.text)[1] > 1:
        oddity = "bare-number"
    elif _has_another_forecast(item, tokens):
        oddity = "second-probability"
    elif is_within_the_wording(tokens, tokens.index(own), pattern.ends_labels):
        oddity = "part-of-the-wording"
    unnamed = [price.text for name, price in prices if not name]
    by_market = {str(place): price for place, price in enumerate(unnamed)}
    by_market |= {name: price.text for name, price in prices if name}
    values = [own, *filter(None, [item.outcome]), *(price for _, price in prices)]
    label, tail = _label_and_tail(line.text, values)
    outcome = with_its_hedge(tokens, item.outcome) if item.outcome else ""
    if label and _is_within_a_sentence(own, tokens, values):
        ends = [token.start for token in values if token.start > own.start]
        label, tail = line.text[: min(ends, default=None)].strip(_AROUND_A_LABEL), ""
    elif not item.outcome and label and pattern.placement is PLACEMENTS[0]:
        outcome = tail if any(token.start >= own.end and token.word not in _FILLER for token in tokens) else ""
    row = Row(number, line, label or tail, own.text, outcome, by_market, oddity)
    if item.outcome and item.pick and pattern.has_picks:
        # What was picked is said before what happened.
        pick, result = sorted((item.pick, item.outcome), key=lambda token: token.start)
        row = replace(
            row,
            label=line.text[: min(pick.start, own.start)].strip(_AROUND_A_LABEL),
            outcome=result.text,
            pick=pick.text,
        )
    elif pattern.has_picks:
        row = replace(row, outcome="", pick=outcome or next((token.text for token in tokens if token.is_outcome), ""))
    if not item.outcome and pattern.has_outcomes and _hides_an_outcome(tokens, pattern):
        flaw = "seems to hold an outcome, but not where the other lines do. Write it like them."
        return row if outcome else replace(row, flaw=flaw)
    return replace(row, tail=tail) if label and tail else row


def _has_another_forecast(item: Item, tokens: list[Token]) -> bool:
    """An earlier number that stands as a probability does, as in "Above 100: 60% yes, above 150: 25% no"."""
    earlier = range(tokens.index(item.probability))
    return any(tokens[at].text.endswith("%") and stands_alone(tokens, at) for at in earlier)


def _is_within_a_sentence(own: Token, tokens: list[Token], values: list[Token]) -> bool:
    """As in "There is a 20% chance of a recession", where the label is all of it."""
    after = [token for token in tokens if token.start >= own.end and token not in values][:3]
    is_run_on = not any(token.is_set_off for token in [own, *after])
    return len(after) == 3 and after[0].word in _FILLER and is_run_on


def _label_and_tail(text: str, values: list[Token]) -> tuple[str, str]:
    """What stands before the first value, and the first words after it."""
    values = sorted(values, key=lambda token: token.start)
    edges = [0, *(edge for token in values for edge in (token.start, token.end)), len(text)]
    pieces = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    later = (piece.lstrip(")]").strip(_AROUND_A_LABEL) for piece in pieces[1:] if re.search(r"\w", piece))
    tail = next(later, "")
    return pieces[0].strip(_AROUND_A_LABEL), tail.removesuffix(")") if "(" not in tail else tail


def _hides_an_outcome(tokens: list[Token], pattern: Pattern) -> bool:
    follows_the_number = pattern.placement is PLACEMENTS[0] and pattern.starts_with_number
    found = (placement(tokens, True) for placement in PLACEMENTS[0 if follows_the_number else 1 : 3])
    outcomes = (places[1] for places in found if places and not may_end_the_label(tokens, places[1]))
    return any(family(tokens[at].text) in (pattern.family, "yes") for at in outcomes)
