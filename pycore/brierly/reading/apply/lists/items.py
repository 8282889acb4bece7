"""What one line of a typed list says, given where the list keeps its outcomes."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

from brierly.notation.outcome_words import WON_OR_LOST, Said, family, said
from brierly.reading.apply.lists.tokens import Token, words_in
from brierly.reading.apply.lists.wording import is_amount, may_end_the_label, stands_alone
from brierly.reading.vocabulary.header_words import MARKET_NAMES

_BEFORE_A_PRICE = words_in("at was is had has said says gave price priced odds of the")
_BEFORE_AN_OUTCOME = words_in(
    "chance likely sure confident confidence probability result outcome resolved resolution actual answer it was as and"
)
_NOT_KNOWING = words_in("idea clue result outcome answer news word decision data resolution")
# Unlike "win" or "right", these are seldom part of a label.
_PLAIN_FAMILIES = ("yes", "true", "mark", "event")


@dataclass(frozen=True)
class Item:
    """`second` is a rival probability right after the first, and `pick` a second yes or no beside the probability.

    `prices` are by market, with "" for an unnamed one.
    """

    probability: Token
    outcome: Token | None = None
    second: Token | None = None
    prices: list[tuple[str, Token]] = field(default_factory=list)
    pick: Token | None = None


# The places of the probability and the outcome. With `loose`, nothing but a space need set the outcome off.
Placement = Callable[[list[Token], bool], tuple[int, int] | None]


def take_prices(tokens: list[Token], usual: Collection[str] | None) -> tuple[list[Token], list[tuple[str, Token]]]:
    """The line without its named prices and its notes in brackets, and those prices.

    "Housing market 30% no" has none: a name counts only if it is usual in the list, or stands apart from the label.
    """
    kept: list[Token] = []
    prices = []
    for at, token in enumerate(tokens):
        name = _market_before(kept) if token.is_number else None
        if name is not None:
            follows_own = any(other.is_explicit for other in kept[:name])
            has_own = follows_own or any(
                other.is_explicit or (other.is_number and not token.is_explicit) for other in [*kept, *tokens[at + 1 :]]
            )
            if (
                (token.bracket and kept[name].bracket)
                or follows_own
                or (has_own if usual is None else kept[name].word in usual)
            ):
                prices.append((kept[name].text, replace(token, start=kept[name].start)))
                del kept[name:]
                continue
        kept.append(token)
    sizes = [token.bracket for token in kept]
    telling = {one.bracket for one in kept if one.is_number or (one.is_outcome and sizes.count(one.bracket) <= 2)}
    return [token for token in kept if not token.bracket or token.bracket in telling], prices


def _market_before(tokens: list[Token]) -> int | None:
    for at in range(len(tokens) - 1, max(-1, len(tokens) - 4), -1):
        if tokens[at].word in MARKET_NAMES:
            return at
        if tokens[at].word not in _BEFORE_A_PRICE:
            break
    return None


def _outcome_next(tokens: list[Token], loose: bool) -> tuple[int, int] | None:
    """`Rain 70% yes`, read from the right."""

    def rank(places: tuple[int, int]) -> tuple[bool, ...]:
        number, outcome = (tokens[at] for at in places)
        return not outcome.is_number, said(outcome.text) <= Said.YES, number.is_explicit

    return max(reversed(list(_adjacent_pairs(tokens, loose))), key=rank, default=None)


def _adjacent_pairs(tokens: list[Token], loose: bool) -> Iterator[tuple[int, int]]:
    for at, token in enumerate(tokens[:-1]):
        if not token.is_number:
            continue
        later = (place for place in range(at + 1, len(tokens)) if tokens[place].word not in _BEFORE_AN_OUTCOME)
        place = next(later, None)
        if place is None or not tokens[place].is_outcome or _runs_on(tokens, place, loose):
            continue
        # In "top 3 win 70%" the probability is still to come.
        is_last = not any(other.is_explicit for other in tokens[place + 1 :])
        if is_last or token.is_explicit or tokens[place].is_number or family(tokens[place].text) in _PLAIN_FAMILIES:
            yield at, place


def _runs_on(tokens: list[Token], at: int, loose: bool) -> bool:
    """Whether what looks like an outcome starts a phrase, as in "no idea"."""
    outcome, following = tokens[at], tokens[at + 1 : at + 2]
    if not following or following[0].is_set_off:
        return False
    starts_a_sentence = "." in outcome.gap and outcome.text.istitle()
    if following[0].is_number:
        is_a_count = any(not token.is_set_off for token in tokens[at + 2 : at + 3])
        return starts_a_sentence and outcome.word in WON_OR_LOST and is_a_count
    is_plain, goes_on = family(outcome.text) in _PLAIN_FAMILIES, following[0].text[0].islower()
    # After a probability that starts the line comes the label, as in "90% No US recession".
    may_start_the_label = at == 1 and outcome.text.istitle() and (len(outcome.text) > 1 or goes_on)
    if following[0].word in _NOT_KNOWING:
        return True
    if loose and not (goes_on and (starts_a_sentence or (may_start_the_label and not is_plain))):
        return False
    return may_start_the_label or not is_plain or (outcome.word == "no" and (goes_on or at == 1))


def _outcome_later(tokens: list[Token], loose: bool) -> tuple[int, int] | None:
    """`70% Rain - yes`."""
    for at in reversed(range(1, len(tokens))):
        is_last = at == len(tokens) - 1
        stands_alone = tokens[at].is_set_off and (is_last or tokens[at + 1].is_set_off)
        if tokens[at].is_outcome and (stands_alone or (is_last and _is_plain(tokens, at, loose))):
            number = likeliest_number(tokens[:at])
            leads = tokens[0].is_number and (tokens[0].is_explicit or len(tokens[0].text) <= 2)
            if (
                leads
                and number
                and (tokens[0].is_explicit or not tokens[number].is_explicit or is_amount(tokens, number))
            ):
                number = 0
            return None if number is None else (number, at)
    return None


def _outcome_before(tokens: list[Token], loose: bool) -> tuple[int, int] | None:
    """`Rain - yes - 70%`."""
    for at in reversed(range(len(tokens) - 1)):
        if tokens[at].is_outcome and tokens[at + 1].is_number and _is_apart_from_the_label(tokens, at, loose):
            # In "45%. Won 10 of the last 12", the probability has been given already.
            is_given = not tokens[at + 1].is_explicit and any(
                tokens[one].is_explicit and stands_alone(tokens, one) for one in range(at)
            )
            return None if is_given and not tokens[at + 1].is_set_off else (at + 1, at)
    return None


def _is_apart_from_the_label(tokens: list[Token], at: int, loose: bool) -> bool:
    return tokens[at].is_set_off or _is_plain(tokens, at, loose)


def _outcome_first(tokens: list[Token], loose: bool) -> tuple[int, int] | None:
    """`✓ Rain 70%`."""
    if len(tokens) < 2 or not tokens[0].is_outcome or not (tokens[1].is_set_off or _is_plain(tokens, 0, loose)):
        return None
    if not tokens[1].is_set_off and tokens[0].text.istitle() and len(tokens[0].text) > 1 and tokens[1].text.islower():
        return None  # A sentence such as "No rain in May".
    number = likeliest_number(tokens[1:])
    return None if number is None else (number + 1, 0)


def _is_plain(tokens: list[Token], at: int, loose: bool) -> bool:
    kind = family(tokens[at].text)
    if at and tokens[at - 1].word.endswith(("not", "n't", "n’t", "never")):
        return False
    if not loose and may_end_the_label(tokens, at):
        return False
    is_in_capitals = tokens[at].text.isupper() and len(tokens[at].text) > 1
    if kind in ("mark", "event") and tokens[at].word != "x":
        return True
    return loose and (kind in _PLAIN_FAMILIES or is_in_capitals or tokens[at].word in ("won", "lost", "right", "wrong"))


# Where two fit as many lines, the earlier stands.
PLACEMENTS: list[Placement] = [_outcome_next, _outcome_later, _outcome_before, _outcome_first]


def likeliest_number(tokens: list[Token]) -> int | None:
    """Written as a probability, no amount, and standing alone: the last of the best, unless one starts the line."""
    numbers = [at for at, token in enumerate(tokens) if token.is_number]
    if numbers[:1] == [0] and tokens[0].is_explicit and not any(tokens[at].is_set_off for at in numbers[1:]):
        return 0
    if numbers[-2:] == [len(tokens) - 2, len(tokens) - 1] and is_amount(tokens, numbers[-2]) and ":" in tokens[-1].gap:
        return numbers[-1]  # As in "Inflation above 3%: 60".

    def rank(at: int) -> tuple[int, ...]:
        return tokens[at].is_explicit, not is_amount(tokens, at), stands_alone(tokens, at), at

    return max(numbers, key=rank, default=None)


def item_at(tokens: list[Token], number: int, outcome: int | None) -> Item:
    """With a rival probability beside the one found, and the unnamed prices that follow the outcome."""
    prices: list[tuple[str, Token]] = []
    if outcome is not None and outcome > number:
        for token in tokens[outcome + 1 :]:
            if not token.is_number:
                # Numbers that lead into words start a note, as in "yes, 3 days late".
                prices = prices if token.is_set_off else prices[:-1]
                break
            prices.append(("", token))
    near = (number - 1, number + 1, number - 2, number + 2, number - 3)
    rivals = (at for at in near if 0 <= at < len(tokens) and at != outcome and _are_rivals(tokens, at, number, outcome))
    first, *second = sorted([number, *list(rivals)[:1]])
    item = Item(tokens[first], None, tokens[second[0]] if second else None, prices)
    if outcome is None:
        return item
    # In "✓ (didn't happen)", the tick says that the call was right.
    if family(tokens[outcome].text) == "mark" and any(
        token.is_outcome and family(token.text) == "event" for token in tokens[outcome + 1 : outcome + 2]
    ):
        outcome += 1
    beside = [at for at in (outcome + 1, first - 1) if outcome > number and 0 <= at < len(tokens)]
    if first - 1 in beside and (
        may_end_the_label(tokens, first - 1) or not _is_apart_from_the_label(tokens, first - 1, True)
    ):
        beside.remove(first - 1)
    other = next((at for at in beside if tokens[at].is_outcome and family(tokens[at].text) in ("yes", "true")), None)
    return replace(item, outcome=tokens[outcome], pick=None if other is None else tokens[other])


def _are_rivals(tokens: list[Token], one: int, other: int, outcome: int | None) -> bool:
    first, last = sorted((one, other))
    if not tokens[one].is_explicit or is_amount(tokens, first) or (outcome is not None and first < outcome < last):
        return False
    if last - first > 2 and not tokens[last].bracket:
        return False
    # A colon or a question mark right after a number ends the label.
    return not is_amount(tokens, last) and not {":", "?"} & set(tokens[first + 1].gap)
