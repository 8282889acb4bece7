"""A role was given on a weak or partial header word, or on content alone, and another column fits it as well."""

import numpy as np

from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer
from brierly.model.arrays import Floats, correlation, known
from brierly.model.roles import NO_COLUMN
from brierly.notation.outcome_words import family
from brierly.reading.detect.roles import evidence, relations, rules
from brierly.reading.detect.roles.evidence import outcomes_in, probabilities_in
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.doubts.case import Case
from brierly.reading.thresholds import AGREEMENT, ENOUGH_ROWS, FEW_COLUMNS, HALF, NEARLY_ALL
from brierly.reading.vocabulary.header_words import hints_at_a_market, means_being_right


def find_rivals(case: Case) -> None:
    if case.is_open("outcome") and case.table.has_header:
        _for_the_outcome(case)
    if case.is_open("probability"):
        if len(case.holders("probability")) > 1:
            _among_the_forecasters(case)
        if case.table.has_header and len(case.holders("probability")) <= FEW_COLUMNS:
            _for_the_probability(case)
    if case.is_open("pick") and case.holders("pick") and case.holders("outcome"):
        _against_the_pick(case)


def _for_the_outcome(case: Case) -> None:
    for chosen in case.holders("outcome"):
        outcomes = outcomes_in(case.table, chosen.index)
        # A header over one value throughout is as weak as none.
        is_firm = chosen.heading.says_only("outcome") and len(chosen.content.counts) != 1
        rivals = [
            column
            for column in ([] if is_firm else case.spare)
            if column.content.is_only_outcomes
            and len(column.content.counts) > 1
            and not column.suggests("probability", "market", "pick")
            and not np.array_equal(outcomes_in(case.table, column.index), outcomes, equal_nan=True)
        ]
        if rivals:
            text = f"{quoted(chosen.name)} was taken as the outcome, but there are yes and no in {_named(rivals)} too."
            answers = [Answer(column.name, {"outcome": column.name}) for column in rivals]
            case.remarks.doubt("rival-outcome", f"{text} Which says what happened?", answers, chosen.name)


def _for_the_probability(case: Case) -> None:
    chosen = case.holders("probability")
    if any(one.heading.says_only("probability") and not one.content.is_only_outcomes for one in chosen):
        return
    rivals = [column for column in case.spare if all(_could_be_forecasts(case, column, one) for one in chosen)]
    if rivals:
        everyone = [column.name for column in sorted([*chosen, *rivals], key=lambda column: column.index)]
        answers = [Answer("All of them, as forecasters", {"probability": everyone})]
        answers += [Answer(f"Only {column.name}", {"probability": [column.name]}) for column in rivals]
        if case.is_open("market"):
            answers += [as_market(case, column, chosen) for column in rivals]
            answers += [as_market(case, column, rivals) for column in chosen]
        text = f"Only {_named(chosen)} counted, but there are probabilities in {_named(rivals)} too."
        keep = f"Only {', '.join(one.name for one in chosen)}"
        case.remarks.doubt("rival-probability", f"{text} Which are the forecasts?", answers, keep)


def _could_be_forecasts(case: Case, column: Candidate, chosen: Candidate) -> bool:
    if (
        column.content.probabilities < NEARLY_ALL
        or not rules.unheaded_probability(column)
        or hints_at_a_market(column.name)
    ):
        return False
    values, own = (probabilities_in(case.table, one.index) for one in (column, chosen))
    # Goals, stakes and ages are whole numbers too, but stay low, or have nothing to do with the forecasts.
    if column.content.is_whole_numbers and chosen.suggests("probability"):
        return bool(np.nanmax(values) >= HALF) and correlation(values, own) > HALF
    if column.content.is_whole_numbers and np.nanmax(values) < HALF:
        return False
    is_a_score = any(
        evidence.is_a_score_of(values, own, outcomes_in(case.table, y.index)) for y in case.holders("outcome")
    )
    return not is_a_score and not relations.are_complements(case.table, column, chosen)


def _among_the_forecasters(case: Case) -> None:
    """A few columns under headers that say nothing are forecasters only if they go together as forecasts do."""
    columns = case.holders("probability")
    if len(columns) > FEW_COLUMNS:
        return
    values = {column: probabilities_in(case.table, column.index) for column in columns}
    is_mine = [column for column in columns if column.has_word("my", "mine", "me", "our", "own", "model")]
    odd = []
    for column in columns:
        pairs = [known(values[column], values[other]) for other in columns if other is not column]
        judged = [pair for pair in pairs if len(pair[0]) >= ENOUGH_ROWS and np.ptp(pair[0]) and np.ptp(pair[1])]
        if judged and not any(_agree(*pair) for pair in judged):
            odd.append(column)
    has_market_names = any(hints_at_a_market(column.name) for column in columns)
    if not odd and (has_market_names or len(columns) > 2 or (case.table.has_header and len(is_mine) != 1)):
        return
    answers = [Answer(f"Only {column.name}", {"probability": [column.name]}) for column in columns]
    if 1 < len(rest := [column for column in columns if column not in odd]) < len(columns):
        answers.insert(0, Answer(f"Only {_named(rest)}", {"probability": [column.name for column in rest]}))
    if case.is_open("market"):
        markets = [as_market(case, column, [c for c in columns if c is not column]) for column in reversed(columns)]
        answers = answers + markets if odd else markets + answers
    text = f"{_named(columns)} were scored as one forecaster each. Are they all forecasts to score?"
    case.remarks.doubt("rival-forecasters", text, answers, "Yes")


def _agree(one: Floats, other: Floats) -> bool:
    low, high = sorted([one.mean(), other.mean()])
    return bool(correlation(one, other) >= AGREEMENT and low >= HALF * high)


def _against_the_pick(case: Case) -> None:
    [pick], [outcome], own = case.holders("pick"), case.holders("outcome"), case.holders("probability")[0]
    if not (pick.content.is_only_outcomes and outcome.content.is_only_outcomes) or means_being_right(outcome.name):
        return
    picked, happened = ({family(text) for text in column.content.counts} for column in (pick, outcome))
    if not own.content.never_under_half:
        text = f"Each probability was read as the chance of the pick in {quoted(pick.name)}, yet some are under 50%."
        label = "It is the chance of yes"
    elif picked != happened and not happened & {"right", "won"} and not outcome.has_word("won", "win"):
        text = f"{quoted(outcome.name)} was read as what happened, and compared with the pick in {quoted(pick.name)}."
        label = "It says whether the pick came true"
    else:
        return
    case.remarks.doubt("pick-or-event", f"{text} Is that right?", [Answer(label, {"pick": NO_COLUMN})], "Yes")


def as_market(case: Case, column: Candidate, own: list[Candidate]) -> Answer:
    markets = [*(market.name for market in case.holders("market")), column.name]
    named = {"probability": [one.name for one in own]} if case.is_open("probability") else {}
    return Answer(f"{column.name} is a market", {**named, "market": markets})


def _named(columns: list[Candidate]) -> str:
    return names([column.name for column in columns])
