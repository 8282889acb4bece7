"""A column of outcomes: yes and no, two other values, or the winner to set against a pick."""

from dataclasses import dataclass, replace

import numpy as np

from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import names, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.notation.outcome_words import RIGHT_OR_WRONG, WON_OR_LOST, Said, outcome_word, said
from brierly.notation.spellings import is_number
from brierly.reading.columns.header_words import means_being_right
from brierly.reading.thresholds import CLEARLY_MOST, FEW_VALUES, PICKS_THAT_ALL_MISS


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`meanings` is a `Said` a row. `events` numbers what happened, whatever was picked; −1 when unknown."""

    meanings: Ints
    events: Ints
    remedy: str = "Write yes or no (or 1 or 0), or leave it empty until the question resolves."


def read_outcomes(column: Column, name: str, yes: str | None, remarks: Remarks) -> Outcomes:
    meanings = _meanings(column)
    remedy = Outcomes.remedy
    if not (meanings <= Said.YES).any():
        remedy = "Write yes or no, or say which value means yes, or which column holds picks."
    if yes is not None:
        spelled = list(_values_by_frequency(column).values())
        no = _the_other_value(spelled, name, yes)
        meanings[meanings <= Said.YES] = Said.UNREADABLE
        for meaning, value in ((Said.NO, no), (Said.YES, yes)):
            if value is not None:
                meanings[[_label(text) == _label(value) for text in column.texts]] = meaning
        text = f"In {quoted(name)}, {quoted(yes)} means yes" + (f" and {quoted(no)} means no." if no else ".")
        remarks.notice("yes-value", text)
        remedy = f"Write {quoted(yes)} for yes or {quoted(no or 'no')} for no."
    by_row = meanings.take(column.codes)
    return Outcomes(by_row, np.where(by_row <= Said.YES, by_row, np.int8(-1)), remedy)


def which_means_yes(column: Column, name: str) -> Choice | None:
    """The question to ask when the outcomes are two values of the user's own, such as D and R."""
    if column.size > FEW_VALUES:
        return None
    values = list(_values_by_frequency(column).values())
    foreign = [value for value in values if said(value) == Said.UNREADABLE]
    # A lone T beside H is tails, not true.
    letters = all(len(value) == 1 and value.isalpha() for value in values)
    if len(values) != 2 or len(foreign) < (1 if letters else 2) or any(map(is_number, values)):
        return None
    return Choice("yes", f"Which value of {quoted(name)} means yes?", values)


def picks_never_match(column: Column, picks: Column) -> bool:
    """As with picks of teams and outcomes of "hit" and "miss"."""
    decided = column.counts[_meanings(column) == Said.UNREADABLE].sum()
    return bool(decided >= PICKS_THAT_ALL_MISS) and not _shares_a_value(column, picks) and not _is_w_or_l(column)


def read_against_picks(
    column: Column, name: str, picks: Column, pick_name: str, yes: str | None, remarks: Remarks
) -> Outcomes:
    """A forecast comes true when the outcome equals the pick, unless the outcome already says right or wrong."""
    shares_a_value = _shares_a_value(column, picks)
    says_if_right = f"Each probability is for the pick in {quoted(pick_name)}, and {quoted(name)} says if it came true."
    if not shares_a_value and (yes is not None or _is_w_or_l(column)):
        remarks.notice("pick", says_if_right)
        judgements = read_outcomes(column, name, yes or "W", remarks)
        return replace(judgements, events=np.full(len(column.codes), -1))
    meanings, pick_meanings = _meanings(column), _meanings(picks)
    picks_are_yes_or_no = _mostly_yes_or_no(picks, pick_meanings)
    words = {outcome_word(text) for text, meaning in zip(column.texts, meanings, strict=True) if meaning <= Said.YES}
    judged = bool(words) and words <= (RIGHT_OR_WRONG | WON_OR_LOST) - {outcome_word(text) for text in picks.texts}
    if _mostly_yes_or_no(column, meanings) and (
        judged or means_being_right(name) or not (picks_are_yes_or_no or shares_a_value)
    ):
        remarks.notice("pick", says_if_right)
        return Outcomes(meanings.take(column.codes), np.full(len(column.codes), -1))

    numbers: dict[str, int] = {}
    event, pick = (
        np.array([numbers.setdefault(_label(text), len(numbers)) for text in source.texts], np.intp)
        for source in (column, picks)
    )
    # A draw is an outcome like any other where someone picked it.
    decided = (meanings <= Said.YES) | ((meanings == Said.VOID) & np.isin(event, pick))
    if not picks_are_yes_or_no:
        decided |= meanings == Said.UNREADABLE
    came_true = event.take(column.codes) == pick.take(picks.codes)
    by_row = np.where(decided.take(column.codes), came_true, meanings.take(column.codes))
    text = f"Each probability is for the pick in {quoted(pick_name)}, and comes true when {quoted(name)} equals it."
    remarks.notice("pick", text)
    if not shares_a_value and decided.any():
        text = f"No value of {quoted(name)} equals any pick, so every pick counts as wrong."
        remarks.notice("no-pick-matches", f"{text} Check that both columns spell them alike.")
    return Outcomes(by_row, np.where(decided, event, -1).take(column.codes))


def unusable_picks(picks: Column) -> Ints:
    """Rows with no pick, or with a stray word among picks of yes and no."""
    meanings = _meanings(picks)
    stray = meanings > Said.YES if _mostly_yes_or_no(picks, meanings) else picks.starts == picks.ends
    return np.flatnonzero(stray.take(picks.codes))


def _shares_a_value(column: Column, picks: Column) -> bool:
    return not {_label(text) for text in picks.texts if text}.isdisjoint(map(_label, column.texts))


def _is_w_or_l(column: Column) -> bool:
    return column.size <= FEW_VALUES and {"w"} <= _values_by_frequency(column).keys() <= {"w", "l"}


def _meanings(column: Column) -> Ints:
    return np.array(list(map(said, column.values)), np.int8)


def _mostly_yes_or_no(column: Column, meanings: Ints) -> bool:
    """Picks of 1, X and 2 are not yes and no, though many are 1."""
    yes, no, other = (int(column.counts[meanings == kind].sum()) for kind in (Said.YES, Said.NO, Said.UNREADABLE))
    return yes + no > 0 and other <= ((1 - CLEARLY_MOST) * (yes + no) if yes and no else 0)


def _label(text: str) -> str:
    """What equal values share: `Yes` and `1` are one value, and so are `r` and `R`."""
    meaning = said(text)
    return f"\0{meaning}" if meaning <= Said.YES else outcome_word(text)


def _values_by_frequency(column: Column) -> dict[str, str]:
    """The decided outcomes, most frequent first, each under its label."""
    values: dict[str, str] = {}
    for code in np.argsort(-column.counts, kind="stable").tolist():
        if said(text := column.texts[code]) not in (Said.UNRESOLVED, Said.VOID):
            values.setdefault(_label(text), text)
    return values


def _the_other_value(values: list[str], name: str, yes: str) -> str | None:
    others = [value for value in values if _label(value) != _label(yes)]
    if len(others) == len(values) > 1:
        cause = f"No outcome in {quoted(name)} is {quoted(yes)}."
        raise BrierlyError("unknown-value", cause, f"The value that means yes must be {names(values, 'or')}.")
    return others[0] if others else None
