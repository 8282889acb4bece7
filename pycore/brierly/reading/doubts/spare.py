"""A column that was not used, or a name that was passed over, explains the data."""

import numpy as np

from brierly.base.phrases import counted, quoted
from brierly.base.remarks import Answer
from brierly.model.arrays import Ints
from brierly.model.record import Rows
from brierly.reading.detect.roles import evidence, rules
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.doubts.case import Case
from brierly.reading.doubts.rivals import as_market
from brierly.reading.thresholds import FEW_LINES, HALF, NEARLY_ALL, TOO_RARE
from brierly.reading.vocabulary.header_words import MARKET_NAMES, hints_at_a_market, name_parts


def find_explanations(case: Case, forecasts: Rows) -> None:
    if answers := pick_answers(case):
        name = quoted(answers[0].options["pick"])
        text = f"Every probability is at least 50%, and {name} holds the same values as the outcome."
        case.remarks.doubt(
            "spare-pick", f"{text} Is each probability for that pick?", answers, "No, it is the chance of yes"
        )
    if case.is_open("question") and (forecasts.question is None or len(forecasts.series()[1]) == len(forecasts)):
        _an_id(case)
    if case.is_open("market"):
        _a_market_column(case)


def pick_answers(case: Case) -> list[Answer]:
    own, outcomes = case.holders("probability"), case.holders("outcome")
    if not case.is_open("pick") or case.holders("pick") or len(own) != 1 or not outcomes:
        return []
    if not own[0].content.never_under_half or own[0].has_word("yes"):
        return []
    happened = evidence.outcomes_in(case.table, outcomes[0].index)
    picks = [
        column
        for column in case.spare
        if rules.could_be_picks(column, outcomes[0])
        and len(column.content.counts) > 1
        and not column.content.is_row_numbers
        and (column.content.is_text or column.content.is_only_outcomes)
        and (column.content.is_text or not np.array_equal(evidence.outcomes_in(case.table, column.index), happened))
    ]
    return [Answer(f"Yes, for the pick in {column.name}", {"pick": column.name}) for column in picks]


def _an_id(case: Case) -> None:
    headed = [column for column in case.holders("question") if column.suggests("question")]
    if headed or not case.holders("outcome"):
        return
    events = evidence.events_in(case.table, case.holders("outcome")[0].index)
    ids = [column for column in case.spare if _repeats_by_outcome(case, column, events)]
    if ids:
        count = counted(case.table.column(ids[0].index).size, "value")
        text = (
            f"Each row was taken as a question of its own, but {quoted(ids[0].name)} has {count} with one outcome each."
        )
        answers = [Answer(f"Yes, {column.name} is the question", {"question": column.name}) for column in ids]
        case.remarks.doubt("spare-id", f"{text} Does it name the question?", answers, "No")


def _repeats_by_outcome(case: Case, column: Candidate, events: Ints) -> bool:
    content, cells = column.content, case.table.sample.column(column.index)
    # With two values it is the outcome in other words; a fraction or an amount is no id.
    if len(content.counts) < FEW_LINES or not (content.is_text or content.is_whole_numbers):
        return False
    if content.is_whole_numbers and column.heading.is_derived and not column.has_word("id", "number", "no", "nr"):
        return False
    return evidence.chance_of_one_outcome_each(cells.codes, np.where(cells.blank, -1, events)) < TOO_RARE


def _a_market_column(case: Case) -> None:
    own = case.holders("probability")
    columns = [*(own if len(own) > 1 and case.is_open("probability") else []), *case.spare]
    markets = [
        column
        for column in columns
        if hints_at_a_market(column.name)
        and column.content.probabilities >= NEARLY_ALL
        and not (column.content.is_only_outcomes or column.heading.is_derived)
        and (column in own or not column.content.is_whole_numbers or not MARKET_NAMES.isdisjoint(column.heading.words))
    ]
    answers = [as_market(case, column, [one for one in own if one is not column]) for column in markets]
    if len(markets) > 1 and (rest := [column.name for column in own if column not in markets]):
        every = [column.name for column in [*case.holders("market"), *markets]]
        named = {"probability": rest} if case.is_open("probability") else {}
        answers.insert(0, Answer("They are all markets", {**named, "market": every}))
    if not markets and not case.holders("market"):
        markets = [
            one for one in case.spare if one.heading.words == {"no", "price"} and one.content.probabilities > HALF
        ]
        answers = [Answer("Yes, the price of no", {"market": [one.name], "flip_market": [one.name]}) for one in markets]
    if markets:
        use = "scored as a forecaster" if markets[0] in own else "not used"
        text = f"{quoted(markets[0].name)} has the name of a market, but was {use}. Does it hold a market’s prices?"
        case.remarks.doubt("market-column", text, answers, "No")


def find_market_forecaster(case: Case, forecasts: Rows) -> None:
    people = forecasts.forecaster.texts if forecasts.forecaster and case.holders("forecaster") else []
    likely = [name for name in people if name.lower() in MARKET_NAMES or MARKET_NAMES.intersection(name_parts(name))]
    if not likely or len(likely) == len(people) or forecasts.question is None or case.roles.market_forecasters:
        return
    columns = [column.name for column in case.holders("market")]
    answers = [Answer(f"{name} is a market", {"market": [*columns, name]}) for name in likely]
    if len(likely) > 1:
        answers.insert(0, Answer("They are all markets", {"market": [*columns, *likely]}))
    text = f"{quoted(likely[0])} was scored as a forecaster. Is it a market, to compare the others with?"
    case.remarks.doubt("market-forecaster", text, answers, "No", is_notice=True)
