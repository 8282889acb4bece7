"""A column of outcomes: yes and no, values of the user's own, or amounts to hold against a threshold."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brierly.base.errors import BrierlyError, Choice
from brierly.base.phrases import folded, names, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.arrays import Ints
from brierly.model.column import Column
from brierly.notation.matches import PLAIN_SCORES, side_by_score
from brierly.notation.outcome_words import Said, is_draw, outcome_word, said, said_together
from brierly.notation.spellings import is_number, normalize
from brierly.reading.thresholds import A_FEW, FEW_LINES, FEW_VALUES

# Stands for the empty cell where an outcome is named.
BLANK = "(blank)"
_AMOUNT = r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?)(?: ?[a-z°%]{1,4})?"
_THRESHOLD = re.compile(rf"(>=|<=|>|<|≥|≤) ?{_AMOUNT}")
_TESTS = {">": operator.gt, ">=": operator.ge, "≥": operator.ge, "<": operator.lt, "<=": operator.le, "≤": operator.le}


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`meanings` is a `Said` a row. `events` numbers what happened, whatever was picked; −1 when unknown."""

    meanings: Ints
    events: Ints
    remedy: str = "Write yes or no (or 1 or 0), or leave it empty until the question resolves."


def read_outcomes(column: Column, name: str, yes: str | None, others_no: bool, remarks: Remarks) -> Outcomes:
    meanings, remedy = meanings_of(column), Outcomes.remedy
    if not (meanings <= Said.YES).any():
        remedy = "Write yes or no, or say which value means yes, or which column holds picks."
    if yes is not None and yes not in column.texts and (threshold := _THRESHOLD.fullmatch(normalize(yes))):
        amounts = np.array([_amount(text) for text in column.texts])
        known = ~np.isnan(amounts)
        meanings[meanings <= Said.YES] = Said.UNREADABLE
        meanings[known] = _TESTS[threshold[1]](amounts[known], float(threshold[2].replace(",", ".")))
        remarks.notice("yes-value", f"In {quoted(name)}, an amount {yes} means yes, and any other amount means no.")
        remedy = "Write the amount as a number, or leave it empty."
    elif yes is not None:
        remedy = _name_the_values(column, name, meanings, yes, others_no, remarks)
    if others_no:
        _count_the_rest_as_no(column, meanings)
        remarks.notice("others-no", f"In {quoted(name)}, whatever is not yes, open or void counts as no.")
    by_row = meanings.take(column.codes)
    return Outcomes(by_row, np.where(by_row <= Said.YES, by_row, np.int8(-1)), remedy)


def _name_the_values(column: Column, name: str, meanings: Ints, yes: str, others_no: bool, remarks: Remarks) -> str:
    """Marks yes and the commonest other value in `meanings`, and gives the remedy for any third."""
    values, wanted = own_values(column), label_of("" if yes == BLANK else yes)
    others = [value for value in values if label_of(value) != wanted]
    if len(values) > 1 and wanted not in map(label_of, column.texts):
        cause = f"No outcome in {quoted(name)} is {quoted(yes)}."
        raise BrierlyError("unknown-value", cause, f"The value that means yes must be {names(values, 'or')}.")
    meanings[meanings <= Said.YES] = Said.UNREADABLE
    meanings[[label_of(text) in map(label_of, others[:1]) for text in column.texts]] = Said.NO
    meanings[[label_of(text) == wanted for text in column.texts]] = Said.YES
    no = f" and {quoted(others[0])} means no." if others else "."
    remarks.notice("yes-value", f"In {quoted(name)}, {quoted(yes)} means yes{no}")
    if len(others) > 1 and not others_no:
        text = f"{quoted(name)} also holds {names(others[1:])}, which was left out. Does every other value mean no?"
        remarks.doubt("third-value", text, [Answer("Yes", {"others_no": True})], "No, leave it out")
    return f"Write {quoted(yes)} for yes or {quoted(others[0] if others else 'no')} for no."


def _count_the_rest_as_no(column: Column, meanings: Ints) -> None:
    """A blank is a no only where nothing else is: beside wins and losses, it is a match still to come."""
    words = [outcome_word(text) for text in column.texts]
    meanings[(meanings == Said.UNREADABLE) | ((meanings == Said.VOID) & np.array(list(map(is_draw, words))))] = Said.NO
    if not (meanings == Said.NO).any():
        meanings[(meanings == Said.UNRESOLVED) & np.isin(words, ["", "-", "—"])] = Said.NO


def which_means_yes(column: Column, name: str) -> Choice | None:
    """The question to ask when the outcomes are two values of the user's own, such as D and R, or 1 and 2."""
    if column.size > FEW_VALUES:
        return None
    values, is_foreign = own_values(column), meanings_of(column) == Said.UNREADABLE
    foreign = {label_of(text) for text, unknown in zip(column.texts, is_foreign, strict=True) if unknown}
    # A lone T beside H is tails, not true.
    letters = all(len(value) == 1 and value.isalpha() for value in values)
    codes = all(map(is_number, values)) and column.counts[is_foreign].sum() >= max(2, A_FEW * len(column.codes))
    if len(values) != 2 or len(foreign) < (1 if letters or codes else 2) or (any(map(is_number, values)) and not codes):
        return None
    return Choice("yes", f"Which value of {quoted(name)} means yes?", values)


def other_readings(column: Column) -> list[Answer]:
    """Ways to make outcomes of a column that holds amounts, one mark beside blanks, or several values."""
    if holds_amounts(column):
        amounts = np.array([_amount(text) for text in column.texts])
        cuts = [0, *(cut for cut in (0.2, 1) if (amounts % 1 > 0).any() and np.nanmin(amounts) == 0)]
        cuts = [cut for cut in cuts if np.nanmin(amounts) <= cut] or [float(np.nanmedian(amounts))]
        return [*as_places(column), *(Answer(f"Yes means over {cut:g}", {"yes": f">{cut:g}"}) for cut in cuts)]
    values = own_values(column) if column.size <= FEW_VALUES else []
    if (meanings_of(column) <= Said.YES).any() or any(map(is_number, values)) or len(values) > FEW_LINES + 1:
        return []
    if any(len(value.split()) > FEW_LINES for value in values):
        return []
    return [Answer(f"{value} means yes, and the rest no", {"yes": value, "others_no": True}) for value in values]


def as_places(column: Column) -> list[Answer]:
    """The ways to make outcomes of finishing places, if the column could hold them. A “DNF” is a no too."""
    places = {amount for text in column.texts[:1000] if not np.isnan(amount := _amount(text))}
    if not {1, 2, 3} <= places or min(places) < 1 or any(place % 1 for place in places):
        return []
    tests = {"first place": "<=1"} | ({"the first three places": "<=3"} if max(places) > 3 else {})
    return [Answer(f"Yes means {name}", {"yes": test, "others_no": True}) for name, test in tests.items()]


def holds_amounts(column: Column) -> bool:
    """Rainfall in millimetres has its zeros and ones, which would pass for outcomes."""
    codes = np.flatnonzero(meanings_of(column) == Said.UNREADABLE)
    amounts = [code for code in codes[:1000].tolist() if not np.isnan(_amount(column.texts[code]))]
    share = column.counts[codes].sum() * len(amounts) / max(1, len(codes[:1000])) / len(column.codes)
    return len(amounts) >= 2 and bool(share >= A_FEW or (len(amounts) > FEW_LINES and share >= A_FEW / 4))


def _amount(text: str) -> float:
    match = re.fullmatch(_AMOUNT, normalize(text)) if len(text) < 40 else None
    is_code = match is not None and re.fullmatch(r"-999+(\.[09]*)?", match[1]) is not None
    return float(match[1].replace(",", ".")) if match and not is_code else np.nan


def meanings_of(column: Column) -> Ints:
    return np.array(said_together(column.values), np.int8)


def label_of(text: str) -> str:
    """What equal values share: `Yes` and `1` are one value, and so are `r` and `R`."""
    meaning = said(text)
    return f"\0{meaning}" if meaning <= Said.YES else outcome_word(text)


def own_values(column: Column) -> list[str]:
    """The decided outcomes, most frequent first, each in one spelling."""
    values: dict[str, str] = {}
    for code in np.argsort(-column.counts, kind="stable").tolist():
        if said(text := column.texts[code]) not in (Said.UNRESOLVED, Said.VOID):
            values.setdefault(label_of(text), text)
    return list(values.values())


def as_meant(column: Column, means: Sequence[str]) -> Column:
    """With each value that the user has explained in its place. One score stands for all with the same winner."""

    def key(value: str) -> str:
        side = side_by_score(value.strip())
        return folded(value) or BLANK if side is None else PLAIN_SCORES[side]

    meant = {}
    for words in means:
        value, sign, outcome = words.partition("=")
        if not sign:
            raise BrierlyError(
                "bad-argument", f"{quoted(words)} does not say what a value means.", "Write it like 0=draw."
            )
        meant[key(value)] = outcome.strip()
    return Column.from_texts((meant.get(key(text), text) for text in column.texts), column.codes)
