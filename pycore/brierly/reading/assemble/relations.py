"""How an outcome bears on a forecast: as it stands, or set against a pick, a side or the options."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Floats, Ints, highest, renumber
from brierly.model.column import Column
from brierly.notation.outcome_words import Said
from brierly.reading.apply.outcomes import label_of, meanings_of
from brierly.reading.apply.parts import Outcomes, Parts
from brierly.reading.assemble.winners import not_an_option, same_names, winners_of
from brierly.reading.recipe.types import OptionsRecipe, TableRecipe

# An event is 0 for no, 1 for yes, or one of these.
UNKNOWN_EVENT, NAMED_EVENT = -1, 2


@dataclass(frozen=True, eq=False)
class Judged:
    """Whether each row's forecast came true, as a `Said`, and what happened whatever was forecast.

    `event_name` names each `NAMED_EVENT`. `winner` is the index of the option that happened, or −1. `why_not` gives the
    cause and the remedy for an unreadable outcome where it is more than "not yes or no". `stands_for` marks the
    unreadable rows that get a problem, where one stands for several. `amount` is the outcome of a range.
    """

    said: Ints
    event: Ints
    event_name: Column | None = None
    winner: Ints | None = None
    why_not: Callable[[int], str | None] = lambda _row: None
    stands_for: Bools | None = None
    amount: Floats | None = None


def judge(parts: Parts, outcomes: Outcomes, recipe: TableRecipe, remarks: Remarks) -> Judged:
    """Return what the outcomes mean for this table's forecasts, by the relation that its recipe states."""
    entries = parts.entries
    if recipe.options is not None:
        return _among_options(parts, outcomes, recipe.options)
    if entries.option is not None and entries.forecast is not None:
        if recipe.outcomes.says == "winner":
            return _option_rows_by_name(entries.option, entries.forecast, parts.questions.key, outcomes)
        return _option_rows_by_marks(entries.option, entries.forecast, outcomes)
    if entries.pick is not None:
        return _against_picks(parts, entries.pick, outcomes, recipe, remarks)
    is_turned = np.zeros(len(parts), np.bool_)
    if entries.side is not None:
        is_turned = entries.side == 0
        text = f"{quoted(parts.headers['outcome'])} says whether the trade won, so it was turned round"
        remarks.notice("trade-sides", f"{text} where {quoted(parts.headers['side'])} is on no.")
    elif recipe.outcomes.says == "call-was-right" and parts.forecasts is not None:
        # Under 50%, "I was right" is the opposite of "it happened".
        is_turned = parts.forecasts.probability[: len(parts)] < 0.5
    return as_stated(outcomes.said, is_turned)


def as_stated(said: Ints, is_turned: Bools | None = None) -> Judged:
    """Return yes and no as they stand, or the other way round on the rows that are turned."""
    if is_turned is not None and is_turned.any():
        said = np.where(is_turned & (said <= Said.YES), 1 - said, said)
    return Judged(said, _yes_or_no(said))


def one_by_one(said: Ints, option: Column | None) -> Judged:
    """Return yes and no as they stand. One option's yes or no is not what happened to the whole question."""
    events = _yes_or_no(said)
    return Judged(said, events if option is None else np.where(option.blank, events, np.int8(UNKNOWN_EVENT)))


def _yes_or_no(said: Ints) -> Ints:
    return np.where(said <= Said.YES, said, np.int8(UNKNOWN_EVENT))


def _against_picks(parts: Parts, picks: Column, outcomes: Outcomes, recipe: TableRecipe, remarks: Remarks) -> Judged:
    """A forecast comes true when the outcome equals the pick, unless the outcome already says right or wrong."""
    name, opening = (
        quoted(parts.headers["outcome"]),
        f"Each probability is for the pick in {quoted(parts.headers['pick'])}",
    )
    if recipe.outcomes.says == "pick-came-true":
        remarks.notice("pick", f"{opening}, and {name} says if it came true.")
        return Judged(outcomes.said, np.full(len(parts), UNKNOWN_EVENT, np.int8))
    remarks.notice("pick", f"{opening}, and comes true when {name} equals it.")
    happened = Column.from_texts(map(label_of, outcomes.label.texts), outcomes.label.codes)
    numbers = {label: number for number, label in enumerate(happened.texts) if label}
    picked = np.array([numbers.get(label_of(text), -1) for text in picks.texts], np.intp).take(picks.codes)
    # A draw is an outcome like any other where someone picked it.
    is_decided = (outcomes.said <= Said.YES) | ((outcomes.said == Said.VOID) & np.isin(happened.codes, picked))
    if not recipe.outcomes.yes_no_picks:
        is_decided |= outcomes.said == Said.UNREADABLE
    if is_decided.any() and not (picked >= 0).any():
        text = f"No value of {name} equals any pick, so every pick counts as wrong."
        remarks.notice("no-pick-matches", f"{text} Check that both columns spell them alike.")
    said = np.where(is_decided, happened.codes == picked, outcomes.said)
    return Judged(said, np.where(is_decided, NAMED_EVENT, UNKNOWN_EVENT), happened)


def unusable_picks(picks: Column, are_yes_or_no: bool) -> Bools:
    """Return the rows with no pick, or with a stray word among picks of yes and no."""
    return (meanings_of(picks) > Said.YES).take(picks.codes) if are_yes_or_no else picks.blank


def _among_options(parts: Parts, outcomes: Outcomes, recipe: OptionsRecipe) -> Judged:
    """Each row is a whole forecast. It says yes when one of its offered options happened."""
    options, offered = parts.entries.options, parts.entries.offered
    assert options is not None and offered is not None
    rows, has_options = np.arange(len(parts)), options.has_options
    winner = winners_of(outcomes.label, options, parts.entries.teams, recipe)
    is_named = has_options & (winner >= 0)
    has_won = is_named & offered[rows, winner]
    said = outcomes.said.copy()
    said[is_named | (has_options & (said <= Said.YES))] = Said.UNREADABLE
    said[has_won] = Said.YES

    def why_not(row: int) -> str | None:
        return not_an_option(options.of_row(row, np.flatnonzero(offered[row]))) if has_options[row] else None

    event_name = options.names.take(rows * options.width + winner.clip(0))
    return Judged(said, np.where(has_won, NAMED_EVENT, _yes_or_no(said)), event_name, winner, why_not)


def _option_rows_by_marks(option: Column, forecast: Ints, outcomes: Outcomes) -> Judged:
    """Each option's row says yes or no. Beside one yes, an empty cell is a no."""
    said = outcomes.said.copy()
    has_one_winner = (np.bincount(forecast, said == Said.YES) == 1)[forecast]
    said[has_one_winner & ~option.blank & outcomes.label.blank] = Said.NO
    winner = highest(forecast, np.where(said == Said.YES, option.codes, -1))[forecast]
    return _of_option_rows(option, forecast, said, np.where(has_one_winner, winner, -1), lambda _row: None)


def _option_rows_by_name(option: Column, forecast: Ints, questions: Column | None, outcomes: Outcomes) -> Judged:
    """The outcome is the winner's name, which may stand on one row of the forecast alone."""
    own, named = same_names(option, outcomes.label, {})
    winner = np.where(outcomes.label.blank, highest(forecast, named)[forecast], named)
    is_option = ~option.blank
    question = (forecast if questions is None else questions.codes).astype(np.int64) << 32
    is_on_the_question = (winner >= 0) & np.isin(question | winner.clip(0), (question | own.clip(0))[is_option])
    said = outcomes.said.copy()
    said[is_option & ((said <= Said.YES) | (winner >= 0))] = Said.UNREADABLE
    said = np.where(is_on_the_question & is_option, own == winner, said)

    def why_not(row: int) -> str | None:
        return not_an_option(option.take(forecast == forecast[row]).texts) if is_option[row] else None

    return _of_option_rows(option, forecast, said, np.where(is_on_the_question, winner, -1), why_not)


def _of_option_rows(
    option: Column, forecast: Ints, said: Ints, winner: Ints, why_not: Callable[[int], str | None]
) -> Judged:
    """`winner` holds a value of `option`, or −1. It is the event, so that one title with two winners is told apart."""
    event = np.where(option.blank, _yes_or_no(said), np.where(winner >= 0, NAMED_EVENT, UNKNOWN_EVENT))
    unreadable = np.flatnonzero(said == Said.UNREADABLE)
    stands_for = np.zeros(len(said), np.bool_)
    stands_for[unreadable[renumber(forecast[unreadable])[1]]] = True
    event_name = Column.from_texts(option.texts, winner.clip(0))
    return Judged(said, event, event_name, why_not=why_not, stands_for=stands_for)
