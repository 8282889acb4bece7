"""What the lines of a typed list have in common, and each line as read by that."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from brierly.notation.outcome_words import Said, family, said
from brierly.reading.apply.lists.items import PLACEMENTS, Item, Placement, item_at, likeliest_number, take_prices
from brierly.reading.apply.lists.tokens import Line, Token, tokens_of
from brierly.reading.apply.lists.wording import ends_a_clause, may_end_the_label, stands_alone
from brierly.reading.thresholds import A_THIRD, FEW_LINES, HALF, NEARLY_ALL

# Unlike 0,1, which may be a certain forecast that missed.
_ONLY_A_DECIMAL = re.compile(r"0,(?![01]$)\d+")


@dataclass(frozen=True)
class Pattern:
    placement: Placement = PLACEMENTS[0]
    is_loose: bool = False
    markets: frozenset[str] = frozenset()
    has_bullets: bool = False
    has_decimal_commas: bool = False
    has_outcomes: bool = False
    # Nearly all outcomes are of this family, if any.
    family: str | None = None
    is_explicit: bool = False
    has_pairs: bool = False
    has_picks: bool = False
    starts_with_number: bool = False
    # Most probabilities follow a colon, a dash or a bracket.
    ends_labels: bool = False

    def item(self, line: Line) -> tuple[Item | None, list[Token]]:
        """What the line says, and its words. An outcome that is clearly set off may stand in another place."""
        ways = [(self.placement, self.is_loose), *((other, False) for other in PLACEMENTS if self.has_outcomes)]
        # A comma between digits is a decimal comma, unless the line reads only without it and no other has one.
        splits = [take_prices(tokens_of(line.text), self.markets)]
        if not self.has_decimal_commas and any("," in token.text for token in splits[0][0]):
            splits.append(take_prices(tokens_of(line.text, decimal_commas=False), self.markets))
        for placement, loose in ways:
            for tokens, prices in splits:
                if places := placement(tokens, loose):
                    item = item_at(tokens, *places)
                    # Beside a named price, a whole number after the outcome is part of a note.
                    unnamed = [price for price in item.prices if not (prices and price[1].text.isdigit())]
                    return replace(item, prices=[*unnamed, *prices]), tokens
        tokens, prices = splits[0]
        number = 0 if self.starts_with_number and tokens and tokens[0].is_number else likeliest_number(tokens)
        return None if number is None else replace(item_at(tokens, number, None), prices=prices), tokens


def find_pattern(lines: Sequence[Line]) -> Pattern:
    """The placement of the outcome is the one that finds an outcome on the most lines."""
    split = [take_prices(tokens_of(line.text), None) for line in lines]
    numbered = [line for line, (tokens, _) in zip(lines, split, strict=True) if any(one.is_number for one in tokens)]
    names = Counter(name.lower() for _, prices in split for name, _ in prices)
    markets = frozenset(name for name, count in names.items() if count >= A_THIRD * len(numbered))
    start = Pattern(
        markets=markets,
        has_bullets=_most(line.has_bullet for line in numbered),
        has_decimal_commas=any(_ONLY_A_DECIMAL.fullmatch(token.text) for tokens, _ in split for token in tokens),
    )
    fits: dict[Pattern, int] = {}
    for placement in PLACEMENTS:
        for loose in (False, True):
            pattern = replace(start, placement=placement, is_loose=loose)
            found = _outcomes(pattern, numbered)
            # With only spaces to go by, "No rain 70%" must not pass for an outcome and a label.
            is_convincing = not loose or (len(found) >= HALF * len(numbered) and _has_opposites(pattern, numbered))
            fits[pattern] = len(found) if is_convincing else 0
            if fits[pattern] == len(numbered):
                return _described(pattern, numbered)
    leads = _most(tokens[0].is_explicit for tokens, _ in split if tokens)

    def rank(one: Pattern) -> tuple[int, bool, int]:
        """In a tie, "95% - A Windows 12 - yes" has its probability where the open lines do."""
        is_tied = leads and fits[one] == max(fits.values())
        return (
            fits[one],
            not one.is_loose,
            is_tied and sum(not item.probability.start for item in _items(one, numbered)),
        )

    return _described(max(fits, key=rank), numbered)


def _outcomes(pattern: Pattern, lines: Sequence[Line]) -> dict[int, tuple[Token, list[Token]]]:
    """For each line that has one, its outcome and all its words."""
    items = enumerate(map(pattern.item, lines))
    return {at: (item.outcome, tokens) for at, (item, tokens) in items if item and item.outcome}


def _has_opposites(loose: Pattern, lines: Sequence[Line]) -> bool:
    """Whether an outcome that only this pattern finds is the yes to a no of the list, or the no to a yes."""
    found, anyway = _outcomes(loose, lines), _outcomes(replace(loose, is_loose=False), lines)
    words = [outcome.text for outcome, _ in found.values()]
    yes, no = ({family(word) for word in words if said(word) == meaning} for meaning in (Said.YES, Said.NO))
    # A word that may end its label counts only where hardly a line is without one.
    is_wording = ends_a_clause if len(found) >= max(FEW_LINES, NEARLY_ALL * len(lines)) else may_end_the_label
    return any(
        at not in anyway and family(outcome.text) in yes & no and not is_wording(tokens, tokens.index(outcome))
        for at, (outcome, tokens) in found.items()
    )


def _described(pattern: Pattern, lines: Sequence[Line]) -> Pattern:
    items = _items(pattern, lines)
    decided = [item for item in items if item.outcome]
    families = Counter(
        family(one.outcome.text) for one in decided if one.outcome and said(one.outcome.text) <= Said.YES
    )
    usual = [name for name, count in families.items() if count >= max(FEW_LINES, NEARLY_ALL * (families.total() - 1))]
    return replace(
        pattern,
        has_outcomes=bool(decided),
        family=usual[0] if usual else None,
        is_explicit=_most(item.probability.is_explicit for item in decided or items),
        has_pairs=_most(item.second is not None for item in decided or items),
        has_picks=_most(item.pick is not None for item in decided),
        starts_with_number=_most(item.probability.start == 0 for item in decided or items),
        ends_labels=_most(
            stands_alone(tokens, tokens.index(item.probability)) for item, tokens in map(pattern.item, lines) if item
        ),
    )


def _items(pattern: Pattern, lines: Sequence[Line]) -> list[Item]:
    return [item for line in lines if (item := pattern.item(line)[0])]


def _most(facts: Iterable[bool]) -> bool:
    counts = Counter(facts)
    return counts[True] > counts[False]
