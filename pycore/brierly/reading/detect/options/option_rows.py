"""Whether a table has a row for each option, and which of its rows are one forecast."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from brierly.base.phrases import folded
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, highest, renumber, tally, turns
from brierly.model.options import ReadOptions
from brierly.notation.outcome_words import Said
from brierly.reading.apply.labels import as_a_grid, filled_down, side_by_side
from brierly.reading.apply.outcomes import meanings_of, read_outcomes
from brierly.reading.assemble.winners import same_names
from brierly.reading.detect.options.fit import Fit, best_fit
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate, candidates, is_free_text
from brierly.reading.detect.wide import WIDE
from brierly.reading.formats.table import Table
from brierly.reading.thresholds import A_THIRD, CLEARLY_MOST, FEW_LINES, FEW_OPTIONS, HALF
from brierly.reading.vocabulary.header_words import FIRM, sides_between

_VALUES = ("probability", "market", "outcome", "status", "weight", "date", "time", "resolution_date")


def forecast_numbers(table: Table, roles: Roles) -> Ints:
    """Rows of one question, forecaster and date are one forecast, until an option comes round again."""

    def keyed(key: Ints, *held: str) -> Ints:
        for index in (index for role in held for index in roles.columns.get(role, ())):
            key = renumber(key, table.column(index).codes)[0]
        return key

    option = table.column(roles.columns["option"][0])
    key = keyed(np.zeros(len(option.codes), np.int32), "question", "forecaster")
    dated = keyed(key, "date", "time")
    # A log may stamp each option with a moment of its own.
    key = dated if 2 * (tally(dated)[dated] > 1)[~option.blank].sum() >= (~option.blank).sum() else key
    series, firsts = renumber(key, option.codes)
    key = key if len(firsts) == len(key) else renumber(key, turns(series))[0]
    return renumber(key, option.blank * np.arange(1, len(key) + 1))[0] if option.blank.any() else key


def names_winners(table: Table, roles: Roles, forecast: Ints) -> bool:
    """Whether the outcome is the winner's name, and not a yes or a no for each row."""
    option, outcome = (table.column(roles.columns[role][0]) for role in ("option", "outcome"))
    if roles.yes is not None and folded(roles.yes) not in map(folded, option.texts):
        return False
    said, given = same_names(option, outcome, {})[1], ~outcome.blank & ~option.blank
    is_steady = (said == highest(forecast, said)[forecast]) & (said >= 0)
    is_flags = (meanings_of(outcome).take(outcome.codes) <= Said.YES)[given].sum() >= HALF * given.sum()
    return not is_flags or bool(is_steady[given].sum() >= CLEARLY_MOST * given.sum() > 0)


def find_option_rows(table: Table, settled: Roles, guessed: Roles, options: ReadOptions) -> tuple[Table, Roles] | None:
    """What is settled, with the option and the question that make the probabilities add up and one option happen.

    The table comes back with the column of questions, if that had to be made.
    """
    if settled.columns.get("option") == [] or settled.columns.get("pick") or guessed.one("probability") is None:
        return None
    roles = _as_options(table, settled, guessed, options)
    best, fewest = (table, roles), math.inf if roles is None else _with_several_winners(table, roles)
    for made, held in _made_questions(table, settled, guessed, roles) if fewest else ():
        roles = _as_options(made, replace(settled, columns={**settled.columns, **held}), guessed, options)
        if roles and (count := _with_several_winners(made, roles)) < fewest:
            best, fewest = (made, replace(roles, columns={**roles.columns, **held})), count
    table, roles = best
    if roles is None:
        return (
            (table, replace(settled, columns={**settled.columns, "pick": []})) if "option" in settled.columns else None
        )
    found = {role: held for role, held in roles.columns.items() if role in ("option", "question", "pick")}
    found |= {"title": roles.columns["title"]} if len(roles.columns.get("title", ())) > 1 else {}
    return table, replace(settled, columns={**settled.columns, **found})


def find_a_grid(table: Table, settled: Roles, options: ReadOptions) -> tuple[Table, Roles] | None:
    """As `find_option_rows`, for a form that has a column for each option of each question."""
    title = settled.one("question")
    if table.form != WIDE or "option" in options.columns or title is None or settled.one("outcome") is None:
        return None
    questions, rows = as_a_grid(table.column(title))
    if rows.blank.all():
        return None
    held = {"question": [len(table.names)], "option": [len(table.names) + 1], "title": [len(table.names), title]}
    table = table.with_columns({"Whole question": questions, "Option": rows})
    roles = replace(settled, columns={**settled.columns, **held})
    return (table, roles) if _is_a_choice(table, roles, options, is_headed=False) else None


def _as_options(table: Table, settled: Roles, guessed: Roles, options: ReadOptions) -> Roles | None:
    for question, option in _pairs(table, settled, guessed, candidates(table)):
        found = {"option": [option.index], "question": [question.index] if question else [], "pick": []}
        rest = {
            role: [at for at in held if at not in (*found["option"], *found["question"])]
            for role, held in guessed.columns.items()
        }
        is_headed = option.suggests("option") or "option" in settled.columns
        if _is_a_choice(table, roles := Roles(rest | found, yes=guessed.yes), options, is_headed):
            return roles
    return None


def _with_several_winners(table: Table, roles: Roles) -> int:
    """How many times a question is won again, by another option. Its column then does not tell all questions apart."""
    if roles.one("outcome") is None or (question := roles.one("question")) is None:
        return 0
    hits = _hits(table, roles, names_winners(table, roles, forecast_numbers(table, roles)))[0]
    asked, won = (table.column(index).codes[hits] for index in (question, roles.columns["option"][0]))
    return len(renumber(asked, won)[1]) - len(renumber(asked)[1])


def _made_questions(
    table: Table, settled: Roles, guessed: Roles, found: Roles | None
) -> Iterator[tuple[Table, dict[str, list[int]]]]:
    """A question may be named only on the first of its rows, or by two neighbouring columns together."""
    labels = [one for one in _labels(candidates(table), settled, guessed) if not one.suggests("forecaster")]
    parts = [one for one in labels if not one.suggests("option") and one.index != (found and found.one("option"))]
    parts = parts[:FEW_OPTIONS] if len(labels) > 1 else []
    for one in parts:
        if table.sample.column(one.index).blank.mean() >= HALF and settled.one("question") in (None, one.index):
            made = {**table.made, one.index: filled_down(table.column(one.index))}
            yield replace(table, made=made), {"question": [one.index]}
    if "question" not in settled.columns and (found or any(one.suggests("option") for one in labels)):
        for one, other in pairwise(parts):
            between, at = " v " if sides_between(one.name, other.name) < 0 else " ", len(table.names)
            both = side_by_side(table.column(one.index), table.column(other.index), between)
            name = f"{one.name} {between.strip() or 'and'} {other.name}"
            yield table.with_columns({name: both}), {"question": [at], "title": [at, one.index, other.index]}


def fit_of(table: Table, index: int, forecast: Ints, options: ReadOptions, is_market: bool = False) -> Fit:
    scale = options.market_scale if is_market else options.scale
    return best_fit(table.column(index), table.names[index], forecast, scale)


def _labels(columns: Sequence[Candidate], settled: Roles, guessed: Roles) -> list[Candidate]:
    values = {index for role in _VALUES for index in guessed.columns.get(role, ())}
    values |= {index for role, held in settled.columns.items() if role not in ("question", "option") for index in held}
    return [
        one
        for one in columns
        if one.index not in values and one.firmness("forecaster") < FIRM and not is_free_text(one)
        if one.content.is_text
        or one.suggests("option", "question")
        or (one.content.is_whole_numbers and not one.content.is_only_outcomes)
    ]


def _pairs(
    table: Table, settled: Roles, guessed: Roles, columns: Sequence[Candidate]
) -> Iterator[tuple[Candidate | None, Candidate]]:
    labels = _labels(columns, settled, guessed)

    def likeliest(role: str, possible: list[Candidate]) -> list[Candidate]:
        if role in settled.columns:
            return [columns[index] for index in settled.columns[role]]
        return sorted(
            possible, key=lambda one: (-one.firmness(role), one.suggests("forecaster"), not one.content.is_text)
        )[:FEW_OPTIONS]

    asked = guessed.one("question")
    named = [one for one in labels if one.suggests("option") or not (one.index == asked and one.suggests("question"))]
    if not (offered := likeliest("option", [one for one in named if len(one.content.counts) > 1])):
        return
    for question in likeliest("question", [one for one in labels if not one.suggests("option")]):
        if any(one is not question for one in offered) and _could_hold_options(table, guessed, question):
            yield from ((question, option) for option in offered if option is not question)
    if "question" not in settled.columns:
        yield from ((None, option) for option in offered if option.suggests("option") or "option" in settled.columns)


def _could_hold_options(table: Table, roles: Roles, question: Candidate) -> bool:
    """A quick look: its rows repeat, and where they say yes or no, most have both."""
    codes = table.column(question.index).codes
    is_repeated = tally(codes) > 1
    if (outcome := roles.one("outcome")) is None or not table.profiles[outcome].is_only_outcomes:
        return bool(is_repeated.any())
    meanings = meanings_of(table.column(outcome)).take(table.column(outcome).codes)
    hits, others = (np.bincount(codes, rows) > 0 for rows in (meanings == Said.YES, meanings != Said.YES))
    return bool((hits & others).sum() >= max(1, HALF * (is_repeated & hits).sum()))


def _is_a_choice(table: Table, roles: Roles, options: ReadOptions, is_headed: bool) -> bool:
    forecast = forecast_numbers(table, roles)
    is_grouped = tally(forecast)[forecast] > 1
    if not is_grouped.any() or (not is_headed and is_grouped.mean() < A_THIRD):
        return False
    is_named, share = False, 1.0
    if roles.one("outcome") is not None:
        is_named = names_winners(table, roles, forecast)
        hits, is_decided = _hits(table, roles, is_named)
        decided = np.bincount(forecast, is_decided & is_grouped) > 0
        share = (np.bincount(forecast, hits)[decided] == 1).mean() if decided.any() else 1.0
    fit = fit_of(table, roles.columns["probability"][0], forecast, options)
    if is_headed or (is_named and hits.any()):
        return min(share, fit.share) >= HALF
    return min(share, fit.share) >= CLEARLY_MOST and fit.count >= FEW_LINES


def _hits(table: Table, roles: Roles, is_named: bool) -> tuple[Bools, Bools]:
    """The rows that happened, and those that have an outcome."""
    option, outcome = (table.column(roles.columns[role][0]) for role in ("option", "outcome"))
    name = table.names[roles.columns["outcome"][0]]
    meanings = read_outcomes(outcome, name, None if is_named else roles.yes, False, Remarks()).meanings
    is_decided = (meanings <= Said.YES) | (meanings == Said.UNREADABLE)
    return np.equal(*same_names(option, outcome, {})) if is_named else meanings == Said.YES, is_decided
