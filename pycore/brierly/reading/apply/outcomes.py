"""A table's outcomes: yes and no, values of the user's own, amounts, a match's goals, or a mark for each option."""

import operator
import re
from collections.abc import Sequence

import numpy as np

from brierly.base.phrases import folded, quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.matches import PLAIN_SCORES, side_by_score
from brierly.notation.numbers import spell_column
from brierly.notation.outcome_words import Said, is_draw, outcome_word, said, said_together
from brierly.notation.spellings import normalize
from brierly.reading.apply.parts import Outcomes
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import OutcomeRecipe

# Stands for the empty cell where an outcome is named.
BLANK = "(blank)"
USUAL_REMEDY = "Write yes or no (or 1 or 0), or leave it empty until the question resolves."
_AMOUNT = r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?)(?: ?[a-z°%]{1,4})?"
_THRESHOLD = re.compile(rf"(>=|<=|>|<|≥|≤) ?{_AMOUNT}")
_COMPARISON = re.compile(r"(>=|<=|>|<|≥|≤) ?(.+)")
_TESTS = {">": operator.gt, ">=": operator.ge, "≥": operator.ge, "<": operator.lt, "<=": operator.le, "≤": operator.le}


def read_outcomes(table: Table, names: Sequence[str], rule: OutcomeRecipe, remarks: Remarks) -> Outcomes:
    """Return what the columns with these names say happened. Goals and marks give the name of the winner."""
    columns, is_refused = [table.cells(name) for name in names], np.zeros(len(table.grid), np.bool_)
    if rule.goals or rule.marks:
        label, is_refused = winners_by_goals(columns) if rule.goals else winners_by_marks(columns, rule.marks)
        table.report(np.flatnonzero(is_refused & table.sound), lambda row: _why_no_winner(columns, row, rule), remarks)
        label = winning_teams(label, [table.cells(name) for name in rule.teams]) if rule.teams else label
    else:
        label = columns[0] if rule.minus is None else differences(columns[0], table.cells(rule.minus))
    label = as_meant(label, rule.means) if rule.means else label
    amounts = None
    if rule.amounts and rule.yes is None:
        from brierly.reading.apply.ranges.outcomes import read_measured  # Not needed without ranges.

        (meanings, amounts), remedy = read_measured(label, rule.decimal_comma), USUAL_REMEDY
    else:
        meanings, remedy = meanings_under(label, names[0], rule, remarks)
    return Outcomes(
        said=meanings.take(label.codes),
        label=label,
        is_refused=is_refused,
        line=table.grid.lines if table.answer_line is None else np.full(len(table.grid), table.answer_line),
        file=table.file,
        header=names[0] if table.has_header and table.answer_line is None else "",
        remedy=remedy,
        amounts=amounts and amounts.take(label.codes),
    )


def meanings_under(column: Column, name: str, rule: OutcomeRecipe, remarks: Remarks) -> tuple[Ints, str]:
    """Return a `Said` for each distinct value, and the remedy for one that is unreadable."""
    meanings, remedy = meanings_of(column), USUAL_REMEDY
    if not (meanings <= Said.YES).any():
        remedy = "Write yes or no, or say which value means yes, or which column holds picks."
    if rule.yes is not None and is_a_threshold(rule.yes, column):
        _mark_amounts(column, meanings, rule.yes)
        test = threshold_in_words(rule)
        remarks.notice("yes-value", f"In {quoted(name)}, an amount {test} means yes, and any other amount means no.")
        remedy = "Write the amount as a number, or leave it empty."
    elif rule.yes is not None:
        no = _mark_named_values(column, meanings, rule.yes, rule.no)
        ending = "." if no is None else f" and {quoted(no)} means no."
        remarks.notice("yes-value", f"In {quoted(name)}, {quoted(rule.yes)} means yes{ending}")
        remedy = f"Write {quoted(rule.yes)} for yes or {quoted(no or 'no')} for no."
    if rule.others_no:
        _mark_the_rest_as_no(column, meanings)
        remarks.notice("others-no", f"In {quoted(name)}, whatever is not yes, open or void counts as no.")
    return meanings, remedy


def is_a_threshold(yes: str, column: Column | None = None) -> bool:
    """Return whether `yes` tests an amount, as `>0.2` does, and is not itself a value in the column."""
    return _THRESHOLD.fullmatch(normalize(yes)) is not None and (column is None or yes not in column.texts)


def compared_with(yes: str | None, table: Table) -> OutcomeRecipe | None:
    """Return the rule for a `yes` such as `>away_score`, which tests an amount against another column's, or None."""
    comparison = _COMPARISON.fullmatch(yes or "")
    if comparison is None or is_a_threshold(comparison[0]) or (index := table.find(comparison[2])) is None:
        return None
    return OutcomeRecipe(yes=f"{comparison[1]}0", minus=table.names[index])


def threshold_in_words(rule: OutcomeRecipe) -> str:
    """Return the test of an amount as the user gave it, such as `>0.2` or `> “away_score”`."""
    assert rule.yes is not None
    return rule.yes if rule.minus is None else f"{rule.yes.removesuffix('0')} {quoted(rule.minus)}"


def differences(amounts: Column, others: Column) -> Column:
    """Return each amount less the other. A row that lacks one of them keeps the cell that is no amount."""
    first, second = (np.array(list(map(amount_in, one.texts))).take(one.codes) for one in (amounts, others))
    distinct, codes = np.unique(np.nan_to_num(first - second), return_inverse=True)
    found = Column.from_texts((f"{difference:+.15g}" for difference in distinct), codes)
    return found.filled_from(others, np.isnan(second)).filled_from(amounts, np.isnan(first))


def _mark_amounts(column: Column, meanings: Ints, test: str) -> None:
    threshold = _THRESHOLD.fullmatch(normalize(test))
    assert threshold is not None
    amounts = np.array([amount_in(text) for text in column.texts])
    known = ~np.isnan(amounts)
    meanings[meanings <= Said.YES] = Said.UNREADABLE
    meanings[known] = _TESTS[threshold[1]](amounts[known], float(threshold[2].replace(",", ".")))


def _mark_named_values(column: Column, meanings: Ints, yes: str, no: str | None) -> str | None:
    """Mark the two values in `meanings`, and return the one for no. If none is named, it is the only other one."""
    others = values_besides(column, yes)
    if no is None and len(others) == 1:
        [no] = others
    labels = np.array([label_of(text) for text in column.texts], object)
    meanings[meanings <= Said.YES] = Said.UNREADABLE
    if no is not None:
        meanings[labels == label_of(no)] = Said.NO
    meanings[labels == label_of("" if yes == BLANK else yes)] = Said.YES
    return no


def _mark_the_rest_as_no(column: Column, meanings: Ints) -> None:
    """A blank is a no only where nothing else is: beside wins and losses, it is a match still to come."""
    words = [outcome_word(text) for text in column.texts]
    is_a_draw = (meanings == Said.VOID) & np.array([is_draw(word) for word in words], np.bool_)
    meanings[(meanings == Said.UNREADABLE) | is_a_draw] = Said.NO
    if not (meanings == Said.NO).any():
        meanings[(meanings == Said.UNRESOLVED) & np.isin(words, ["", "-", "—"])] = Said.NO


def winners_by_goals(columns: Sequence[Column]) -> tuple[Column, Bools]:
    """Return the result of each match from two columns of goals, and the rows that hold something but no score.

    A result is named by the plainest score that gives it, so that it can be matched as a written score is.
    """
    first, second = (spell_column(goals)[1].take(goals.codes) for goals in columns)
    is_score = (np.minimum(first, second) >= 0) & (first == first.round()) & (second == second.round())
    results = Column.from_texts(PLAIN_SCORES, 1 - (first > second) + (first < second))
    is_stated = says_something(columns[0]) | says_something(columns[1])
    return results.filled_from(columns[0], ~is_score), is_stated & ~is_score


def winning_teams(results: Column, teams: Sequence[Column]) -> Column:
    """Return the results that `winners_by_goals` gives, each as the name of the team that won or as a draw."""
    for score, name in zip(PLAIN_SCORES, (teams[0], Column.of_one("draw", len(results.codes)), teams[1]), strict=True):
        results = results.filled_from(name, results.where(score.__eq__))
    return results


def winners_by_marks(columns: Sequence[Column], options: Sequence[str]) -> tuple[Column, Bools]:
    """Return the option that is marked on each row, and the rows that are neither open, void nor marked once."""
    marks = np.column_stack([meanings_of(column).take(column.codes) for column in columns])
    hits, worst = (marks == Said.YES).sum(axis=1), marks.max(axis=1)
    is_marked_once = (hits == 1) & (worst <= Said.UNRESOLVED)
    is_open_or_void = (hits == 0) & ((worst == Said.UNRESOLVED) | (worst == Said.VOID))
    place = np.where(is_marked_once, (marks == Said.YES).argmax(axis=1), len(options) + (worst == Said.VOID))
    return Column.from_texts([*options, "", "void"], place), ~is_marked_once & ~is_open_or_void


def _why_no_winner(columns: Sequence[Column], row: int, rule: OutcomeRecipe) -> str:
    cells = quoted(", ".join(column.at(row) for column in columns))
    if rule.goals:
        return f"The goals {cells} are no score. Write a whole number for each side, or leave both empty."
    return f"The outcomes {cells} do not mark exactly one option. Write 1 for the one that happened, and 0."


def as_meant(column: Column, means: Sequence[tuple[str, str]]) -> Column:
    """Return the column with each explained value replaced. One score stands for all that have the same winner."""

    def key(value: str) -> str:
        side = side_by_score(value.strip())
        return (folded(value) or BLANK) if side is None else PLAIN_SCORES[side]

    meant = {key(value): outcome for value, outcome in means}
    return Column.from_texts((meant.get(key(text), text) for text in column.texts), column.codes)


def amount_in(text: str) -> float:
    """Return the number in a cell such as `3.2 mm`, or NaN for other text and for a code such as −999."""
    match = re.fullmatch(_AMOUNT, normalize(text)) if len(text) < 40 else None
    if match is None or re.fullmatch(r"-999+(\.[09]*)?", match[1]):
        return np.nan
    return float(match[1].replace(",", "."))


def meanings_of(column: Column) -> Ints:
    """Return a `Said` for each distinct value, by the usual words for outcomes."""
    return np.array(said_together(column.values), np.int8)


def says_something(column: Column) -> Bools:
    """Return the rows that are neither open nor void."""
    return column.where(lambda text: said(text) not in (Said.UNRESOLVED, Said.VOID))


def label_of(text: str) -> str:
    """Return what equal outcomes share: `Yes` and `1` are one value, and so are `r` and `R`."""
    meaning = said(text)
    return f"\1{meaning}" if meaning <= Said.YES else outcome_word(text)


def decided_values(column: Column) -> list[str]:
    """Return the outcomes that are neither open nor void, most frequent first, each in one spelling."""
    values: dict[str, str] = {}
    for code in np.argsort(-column.counts, kind="stable").tolist():
        if said(text := column.texts[code]) not in (Said.UNRESOLVED, Said.VOID):
            values.setdefault(label_of(text), text)
    return list(values.values())


def values_besides(column: Column, yes: str) -> list[str]:
    """Return the decided values other than the one that means yes, most frequent first."""
    wanted = label_of("" if yes == BLANK else yes)
    return [value for value in decided_values(column) if label_of(value) != wanted]
