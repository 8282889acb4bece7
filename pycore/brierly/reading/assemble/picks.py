"""Outcomes set against a column of picks: the probability is for the pick."""

from dataclasses import replace

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.notation.outcome_words import RIGHT_OR_WRONG, WON_OR_LOST, Said, outcome_word
from brierly.reading.apply.outcomes import Outcomes, label_of, meanings_of, read_outcomes
from brierly.reading.thresholds import CLEARLY_MOST, PICKS_THAT_ALL_MISS
from brierly.reading.vocabulary.header_words import heading, means_being_right


def picks_never_match(column: Column, picks: Column) -> bool:
    """As with picks of teams and outcomes of "hit" and "miss"."""
    decided = column.counts[meanings_of(column) == Said.UNREADABLE].sum()
    return bool(decided >= PICKS_THAT_ALL_MISS) and not _shares_a_value(column, picks)


def read_against_picks(
    column: Column, name: str, picks: Column, pick_name: str, yes: str | None, remarks: Remarks
) -> Outcomes:
    """A forecast comes true when the outcome equals the pick, unless the outcome already says right or wrong."""
    shares_a_value = _shares_a_value(column, picks)
    says_if_right = f"Each probability is for the pick in {quoted(pick_name)}, and {quoted(name)} says if it came true."
    if not shares_a_value and yes is not None:
        remarks.notice("pick", says_if_right)
        judgements = read_outcomes(column, name, yes, False, remarks)
        return replace(judgements, events=np.full(len(column.codes), -1))
    meanings, pick_meanings = meanings_of(column), meanings_of(picks)
    picks_are_yes_or_no = _mostly_yes_or_no(picks, pick_meanings)
    words = {outcome_word(text) for text, meaning in zip(column.texts, meanings, strict=True) if meaning <= Said.YES}
    judged = bool(words) and words <= (RIGHT_OR_WRONG | WON_OR_LOST | {"w", "l"}) - {
        outcome_word(text) for text in picks.texts
    }
    judged |= means_being_right(name) or (picks_are_yes_or_no and heading(name).parts in (("won",), ("win",)))
    if _mostly_yes_or_no(column, meanings) and (judged or not (picks_are_yes_or_no or shares_a_value)):
        remarks.notice("pick", says_if_right)
        return Outcomes(meanings.take(column.codes), np.full(len(column.codes), -1))

    numbers: dict[str, int] = {}
    event, pick = (
        np.array([numbers.setdefault(label_of(text), len(numbers)) for text in source.texts], np.intp)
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
    meanings = meanings_of(picks)
    stray = meanings > Said.YES if _mostly_yes_or_no(picks, meanings) else picks.starts == picks.ends
    return np.flatnonzero(stray.take(picks.codes))


def _shares_a_value(column: Column, picks: Column) -> bool:
    return not {label_of(text) for text in picks.texts if text}.isdisjoint(map(label_of, column.texts))


def _mostly_yes_or_no(column: Column, meanings: Ints) -> bool:
    """Picks of 1, X and 2 are not yes and no, though many are 1."""
    yes, no, other = (int(column.counts[meanings == kind].sum()) for kind in (Said.YES, Said.NO, Said.UNREADABLE))
    return yes + no > 0 and other <= ((1 - CLEARLY_MOST) * (yes + no) if yes and no else 0)
