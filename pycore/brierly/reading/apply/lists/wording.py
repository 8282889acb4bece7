"""Whether a number, or a word such as "no", is part of what a prediction says and not one of its values."""

from brierly.notation.outcome_words import family
from brierly.reading.apply.lists.tokens import Token, words_in

# A number after one of these belongs to the label, as in "inflation above 3%".
_COMPARING = words_in("above below than least exceeds exceed reaches reach hits")
_BEFORE_AN_AMOUNT = _COMPARING | words_in(
    "over under most by to from of hit tops top up down within between and past beats gains rises falls grows "
    "drops gets"
)
_WITHIN_A_REMARK = _BEFORE_AN_AMOUNT | words_in("is are was were at only got now still")
_HEDGES = words_in("not quite almost nearly half partly partially mostly probably maybe likely arguably technically")
# What looks like an outcome after one of these is part of the label, as in "votes no" or "turns out true".
_WITHIN_A_CLAUSE = words_in("will shall would does do can may might to say says vote votes")
_BEFORE_A_VERDICT = words_in("be is are out it prove proves")
_ENDS_A_LABEL = frozenset(":?(-–—")


def is_amount(tokens: list[Token], at: int) -> bool:
    is_compared = tokens[at].text[0] in "<>≤≥$€£+-"
    return at > 0 and not tokens[at].is_set_off and (tokens[at - 1].word in _BEFORE_AN_AMOUNT or is_compared)


def stands_alone(tokens: list[Token], at: int) -> bool:
    """Whether a number follows the end of a label, and starts no phrase."""
    following = tokens[at + 1 : at + 2]
    is_last = not following or following[0].is_set_off or following[0].is_outcome
    return is_last and not _ENDS_A_LABEL.isdisjoint(tokens[at].gap)


def is_within_the_wording(tokens: list[Token], at: int, others_stand_alone: bool) -> bool:
    """As in "Inflation stays below 5%", with no other number to be the probability."""
    words = _WITHIN_A_REMARK if others_stand_alone else _COMPARING
    return at > 0 and not tokens[at].is_set_off and tokens[at - 1].word in words


def may_end_the_label(tokens: list[Token], at: int) -> bool:
    """Such a word is an outcome only in a list that has its outcomes there."""
    token, following = tokens[at], tokens[at + 1 : at + 2]
    is_before_the_number = any(one.is_number and not _ENDS_A_LABEL.isdisjoint(one.gap) for one in following)
    return ends_a_clause(tokens, at) or (is_before_the_number and token.text.islower() and not token.is_set_off)


def ends_a_clause(tokens: list[Token], at: int) -> bool:
    token = tokens[at]
    before = tokens[at - 1].text if at and token.text.islower() and not token.is_set_off else ""
    return before in _WITHIN_A_CLAUSE or (
        before in _BEFORE_A_VERDICT and family(token.text) in ("true", "right", "won")
    )


def with_its_hedge(tokens: list[Token], outcome: Token) -> str:
    """ "Not quite right" and "almost happened" are not a yes."""
    start = end = tokens.index(outcome)
    while start and not tokens[start].is_set_off and tokens[start - 1].word in _HEDGES:
        start -= 1
    # In "70% likely yes", the word belongs to the probability.
    start += start < end and tokens[start].word == "likely"
    return " ".join(token.text for token in tokens[start : end + 1])
