"""Whether a table has a row for each option, and which of its rows are one forecast."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from brierly.base.phrases import folded
from brierly.base.remarks import Remarks
from brierly.model.arrays import Bools, Ints, highest, renumber, tally
from brierly.model.column import Column
from brierly.model.options import ReadOptions
from brierly.notation.outcome_words import Said
from brierly.reading.apply.labels import split_at_brackets, with_made_columns
from brierly.reading.apply.melt import WIDE
from brierly.reading.apply.option_rows import forecast_numbers
from brierly.reading.apply.outcomes import meanings_of, meanings_under
from brierly.reading.assemble.winners import same_names
from brierly.reading.detect.options.fit import Fit, best_fit
from brierly.reading.detect.outcomes import values_of_yes_and_no
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.profile import profile_of
from brierly.reading.detect.roles.rules import Candidate, candidates, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import MadeColumn
from brierly.reading.thresholds import A_THIRD, CLEARLY_MOST, FEW_LINES, FEW_OPTIONS, HALF
from brierly.reading.vocabulary.header_words import FIRM, sides_between

_MAX_SHARE_GROUPED_BY_CHANCE = 0.5
_VALUES = ("probability", "market", "outcome", "status", "weight", "date", "time", "resolution_date")


@dataclass(frozen=True)
class OptionRows:
    """The known roles with the option and the question among them, and the table with any columns made for those."""

    table: Table
    roles: Roles
    made: tuple[MadeColumn, ...] = ()


def forecasts_in(table: Table, roles: Roles) -> Ints:
    """Return a number for each row, which the rows of one forecast share."""

    def held(*some: str) -> list[Column]:
        return [table.column(index) for role in some for index in roles.columns.get(role, ())]

    return forecast_numbers(held("option")[0], held("question", "forecaster"), held("date", "time"))


def names_winners(table: Table, roles: Roles, forecast: Ints) -> bool:
    """Whether the outcome is the winner's name, and not a yes or a no for each row."""
    option, outcome = (table.column(roles.columns[role][0]) for role in ("option", "outcome"))
    if roles.yes is not None and folded(roles.yes) not in map(folded, option.texts):
        return False
    said, given = same_names(option, outcome, {})[1], ~outcome.blank & ~option.blank
    is_steady = (said == highest(forecast, said)[forecast]) & (said >= 0)
    is_flags = (meanings_of(outcome).take(outcome.codes) <= Said.YES)[given].sum() >= HALF * given.sum()
    return not is_flags or bool(is_steady[given].sum() >= CLEARLY_MOST * given.sum() > 0)


def find_option_rows(table: Table, known: Roles, guessed: Roles, options: ReadOptions) -> OptionRows | None:
    """Return the option and the question that make the probabilities add up and one option happen."""
    if known.columns.get("option") == [] or known.columns.get("pick") or guessed.one("probability") is None:
        return None
    roles = _as_options(table, known, guessed, options)
    best = OptionRows(table, roles) if roles else None
    fewest = math.inf if roles is None else _with_several_winners(table, roles)
    for made, held in _made_questions(table, known, guessed, roles) if fewest else ():
        wider = with_made_columns(table, [made])
        roles = _as_options(wider, replace(known, columns={**known.columns, **held}), guessed, options)
        if roles and (count := _with_several_winners(wider, roles)) < fewest:
            best, fewest = OptionRows(wider, replace(roles, columns={**roles.columns, **held}), (made,)), count
    if best is None:
        is_named = "option" in known.columns
        return OptionRows(table, replace(known, columns={**known.columns, "pick": []})) if is_named else None
    found = {role: held for role, held in best.roles.columns.items() if role in ("option", "question", "pick")}
    if len(best.roles.columns.get("title", ())) > 1:
        found["title"] = best.roles.columns["title"]
    return replace(best, roles=replace(known, columns={**known.columns, **found}))


def find_a_grid(table: Table, known: Roles, options: ReadOptions) -> OptionRows | None:
    """Return the same for a form that has a column for each option of each question, headed `Who wins? [Elm]`."""
    title = known.one("question")
    if table.form != WIDE or "option" in options.columns or title is None or known.one("outcome") is None:
        return None
    if split_at_brackets(table.column(title))[1].blank.all():
        return None
    question, option = len(table.names), len(table.names) + 1
    made = (
        MadeColumn(name=table.unused_name("Whole question"), how="before-brackets", of=(table.names[title],)),
        MadeColumn(name=table.unused_name("Option"), how="in-brackets", of=(table.names[title],)),
    )
    table = with_made_columns(table, made)
    roles = replace(
        known, columns={**known.columns, "question": [question], "option": [option], "title": [question, title]}
    )
    return OptionRows(table, roles, made) if _has_options(table, roles, options, is_headed=False) else None


def _as_options(table: Table, known: Roles, guessed: Roles, options: ReadOptions) -> Roles | None:
    for question, option in _pairs(table, known, guessed, candidates(table)):
        found = {"option": [option.index], "question": [question.index] if question else [], "pick": []}
        rest = {
            role: [at for at in held if at not in (*found["option"], *found["question"])]
            for role, held in guessed.columns.items()
        }
        is_headed = option.suggests("option") or "option" in known.columns
        if _has_options(table, roles := Roles(rest | found, yes=guessed.yes), options, is_headed):
            return roles
    return None


def _with_several_winners(table: Table, roles: Roles) -> int:
    """How many times a question is won again, by another option. Its column then does not tell all questions apart."""
    if roles.one("outcome") is None or (question := roles.one("question")) is None:
        return 0
    hits = _hits(table, roles, names_winners(table, roles, forecasts_in(table, roles)))[0]
    asked, won = (table.column(index).codes[hits] for index in (question, roles.columns["option"][0]))
    return len(renumber(asked, won)[1]) - len(renumber(asked)[1])


def _made_questions(
    table: Table, known: Roles, guessed: Roles, found: Roles | None
) -> Iterator[tuple[MadeColumn, dict[str, list[int]]]]:
    """A question may be named only on the first of its rows, or by two neighbouring columns together."""
    labels = [one for one in _labels(candidates(table), known, guessed) if not one.suggests("forecaster")]
    parts = [one for one in labels if not one.suggests("option") and one.index != (found and found.one("option"))]
    parts = parts[:FEW_OPTIONS] if len(labels) > 1 else []
    for one in parts:
        if table.sample.column(one.index).blank.mean() >= HALF and known.one("question") in (None, one.index):
            yield MadeColumn(name=one.name, how="filled-down", of=(one.name,)), {"question": [one.index]}
    if "question" not in known.columns and (found or any(one.suggests("option") for one in labels)):
        for one, other in pairwise(parts):
            between, at = " v " if sides_between(one.name, other.name) < 0 else " ", len(table.names)
            name = table.unused_name(f"{one.name} {between.strip() or 'and'} {other.name}")
            made = MadeColumn(name=name, how="joined", of=(one.name, other.name), between=between)
            yield made, {"question": [at], "title": [at, one.index, other.index]}


def fit_of(table: Table, index: int, forecast: Ints, options: ReadOptions, is_market: bool = False) -> Fit:
    scale = options.market_scale if is_market else options.scale
    return best_fit(table.column(index), table.names[index], forecast, scale)


def _labels(columns: Sequence[Candidate], known: Roles, guessed: Roles) -> list[Candidate]:
    values = {index for role in _VALUES for index in guessed.columns.get(role, ())}
    values |= {index for role, held in known.columns.items() if role not in ("question", "option") for index in held}
    return [
        one
        for one in columns
        if one.index not in values and one.firmness("forecaster") < FIRM and not is_free_text(one)
        if one.content.is_text
        or one.suggests("option", "question")
        or (one.content.is_whole_numbers and not one.content.is_only_outcomes)
    ]


def _pairs(
    table: Table, known: Roles, guessed: Roles, columns: Sequence[Candidate]
) -> Iterator[tuple[Candidate | None, Candidate]]:
    labels = _labels(columns, known, guessed)

    def likeliest(role: str, possible: list[Candidate]) -> list[Candidate]:
        if role in known.columns:
            return [columns[index] for index in known.columns[role]]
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
    if "question" not in known.columns:
        yield from ((None, option) for option in offered if option.suggests("option") or "option" in known.columns)


def _could_hold_options(table: Table, roles: Roles, question: Candidate) -> bool:
    """A quick look: its rows repeat, and where they say yes or no, most have both."""
    codes = table.column(question.index).codes
    is_repeated = tally(codes) > 1
    if (outcome := roles.one("outcome")) is None or not profile_of(table, outcome).is_only_outcomes:
        return bool(is_repeated.any())
    meanings = meanings_of(table.column(outcome)).take(table.column(outcome).codes)
    hits, others = (np.bincount(codes, rows) > 0 for rows in (meanings == Said.YES, meanings != Said.YES))
    return bool((hits & others).sum() >= max(1, HALF * (is_repeated & hits).sum()))


def _has_options(table: Table, roles: Roles, options: ReadOptions, is_headed: bool) -> bool:
    forecast = forecasts_in(table, roles)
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
    # Neighbours that add up by chance, as one call and one put may, leave most of the named rows with no partner.
    has_an_option = ~table.column(roles.columns["option"][0]).blank
    if "option" not in options.columns and is_grouped[has_an_option].mean() <= _MAX_SHARE_GROUPED_BY_CHANCE:
        return False
    if is_headed or (is_named and hits.any()):
        return min(share, fit.share) >= HALF
    return min(share, fit.share) >= CLEARLY_MOST and fit.count >= FEW_LINES


def _hits(table: Table, roles: Roles, is_named: bool) -> tuple[Bools, Bools]:
    """The rows that happened, and those that have an outcome."""
    option, outcome = (table.column(roles.columns[role][0]) for role in ("option", "outcome"))
    name = table.names[roles.columns["outcome"][0]]
    rule = values_of_yes_and_no(outcome, name, None if is_named else roles.yes, False, Remarks())
    meanings = meanings_under(outcome, name, rule, Remarks())[0].take(outcome.codes)
    is_decided = (meanings <= Said.YES) | (meanings == Said.UNREADABLE)
    return np.equal(*same_names(option, outcome, {})) if is_named else meanings == Said.YES, is_decided
