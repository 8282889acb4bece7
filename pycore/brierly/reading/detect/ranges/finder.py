"""The roles of the columns of a table that holds ranges, in any of their forms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from brierly.base.errors import which_column
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.model.roles import RANGE_ROLES
from brierly.reading.apply.labels import question_from, with_made_columns
from brierly.reading.apply.lists.ranges import ends_in_cell
from brierly.reading.apply.ranges.quantile_rows import only_quantiles
from brierly.reading.detect.ranges import contents, quantile_rows
from brierly.reading.detect.ranges.columns import (
    best_guesses,
    headed_range_columns,
    named_range_columns,
    owners_of_ranges,
)
from brierly.reading.detect.roles.finder import find_roles
from brierly.reading.detect.roles.known import RESERVED, Roles
from brierly.reading.detect.roles.rules import Candidate, candidates, headed_probability, is_free_text
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import MadeColumn
from brierly.reading.vocabulary.header_words import CHANCE
from brierly.reading.vocabulary.range_headers import Headed
from brierly.reading.vocabulary.range_signs import RANGE

_WORDS_OF_A_PRICE_HISTORY = ("open", "close", "volume", "bid", "ask")
_ROLES_OF_PROBABILITIES = ("probability", "market", "pick", "option", "side", "count", "hits")
_MIN_SHARE_OF_RANGES_IN_CELLS = 0.5


@dataclass(frozen=True)
class FoundRanges:
    """The table with any columns that were `made`, and its roles. `forecast_key` is that of a `TableRecipe`."""

    table: Table
    roles: Roles
    made: tuple[MadeColumn, ...] = ()
    forecast_key: tuple[str, ...] = ()


def find_ranges(
    table: Table, known: Roles, options: ReadOptions, remarks: Remarks, is_certain: bool
) -> FoundRanges | None:
    """Return the roles of a table of ranges, or None if it is not certain and more likely holds probabilities."""
    is_named = any(known.columns.get(role) for role in ("low", "high", "quantile"))
    if not is_named and (known.columns.get("probability") or options.yes is not None):
        return None
    if is_named and known.columns.get("probability") and not known.columns.get("level"):
        known = _with(known, level=known.columns["probability"][:1])
    known = replace(known, columns={role: held for role, held in known.columns.items() if role != "probability"})
    found = _with_a_row_for_each_quantile(table, known) or _with_a_row_for_each_forecast(table, known)
    if found is None:
        return None
    free = _free(found.table, found.roles)
    outcomes = [] if "outcome" in known.columns else _likeliest_outcomes(free)
    if not (is_named or is_certain) and _holds_probabilities(found, free, outcomes):
        return None
    roles = _with(found.roles, outcome=known.columns.get("outcome", [one.index for one in outcomes[:1]]))
    if len(outcomes) > 1:
        asked = which_column("outcome", [one.name for one in outcomes])
        tied = [*roles.columns.get(RESERVED, ()), *(one.index for one in outcomes)]
        roles = replace(_with(roles, outcome=[], **{RESERVED: tied}), open_choices=[asked])
    return _with_labels(replace(found, roles=_about_the_outcome(found.table, roles)), remarks)


def _with(roles: Roles, **columns: Sequence[int]) -> Roles:
    return replace(roles, columns={**roles.columns, **columns})


def _free(table: Table, roles: Roles) -> list[Candidate]:
    taken = {index for indexes in roles.columns.values() for index in indexes}
    return [column for column in candidates(table) if column.index not in taken]


def _with_a_row_for_each_quantile(table: Table, known: Roles) -> FoundRanges | None:
    held = known.columns
    if held.get("low") or held.get("high") or len(held.get("quantile", [0])) != 1 or not held.get("level", [0]):
        return None
    if types := quantile_rows.type_column(_free(table, known), table):
        table, known = only_quantiles(table, types.name, Remarks()), _with(known, output_type=[types.index])
    for role, find in (("level", quantile_rows.level_column), ("quantile", quantile_rows.value_column)):
        if role not in held:
            if (column := find(_free(table, known))) is None:
                return None
            known = _with(known, **{role: [column.index]})
    return FoundRanges(table, known)


def _with_a_row_for_each_forecast(table: Table, known: Roles) -> FoundRanges | None:
    made: tuple[MadeColumn, ...] = ()
    if any(known.columns.get(role) for role in ("low", "high", "quantile")):
        known = _with_the_other_end(table, known)
        found = named_range_columns(table, known)
    else:
        found = headed_range_columns(table, _free(table, known), known) if table.has_header else []
        if not found and "low" not in known.columns and (made := _ends_of_cells(_free(table, known))):
            sources = [table.places[one.of[0]] for one in made]
            table, known = (
                with_made_columns(table, made),
                _with(known, **{RESERVED: [*known.columns.get(RESERVED, ()), *sources]}),
            )
            found = headed_range_columns(table, candidates(table)[-len(made) :], known)
        if not found:
            return None
        known = _with(known, **_by_role(found))
    if "median" not in known.columns:
        known = _with(known, median=[one.index for one in best_guesses(table, _free(table, known), found)])
    if "level" not in known.columns and any(one.role == "low" and one.level is None for one in found):
        known = _with(known, level=[one.index for one in _free(table, known) if contents.holds_levels(one)][:1])
    return FoundRanges(table, known, made)


def _by_role(found: Sequence[Headed]) -> dict[str, list[int]]:
    return {role: [one.index for one in found if one.role == role] for role in dict.fromkeys(one.role for one in found)}


def _with_the_other_end(table: Table, known: Roles) -> Roles:
    """Where the user has named one end of the range, the other is the one that is headed so."""
    lacking = [role for role in ("low", "high") if role not in known.columns]
    if len(lacking) != 1:
        return known
    headed = _by_role(headed_range_columns(table, candidates(table), Roles({"quantile": []})))
    free = {column.index for column in _free(table, known)}
    return _with(known, **{lacking[0]: [index for index in headed.get(lacking[0], ()) if index in free]})


def _ends_of_cells(free: Sequence[Candidate]) -> tuple[MadeColumn, ...]:
    """Return the two ends of each column that is headed as a range and has cells such as `200–400`."""
    held = [
        one for one in free if one.has_word(*RANGE) and one.content.share(ends_in_cell) > _MIN_SHARE_OF_RANGES_IN_CELLS
    ]
    return tuple(
        made
        for one in held
        for made in (
            MadeColumn(name=f"{one.name}, low end", how="low-end", of=(one.name,)),
            MadeColumn(name=f"{one.name}, high end", how="high-end", of=(one.name,)),
        )
    )


def _likeliest_outcomes(free: Sequence[Candidate]) -> list[Candidate]:
    ratings = [(contents.rating_as_the_outcome(one), bool(one.content.filled)) for one in free]
    best = max((rating for rating in ratings if rating[0]), key=lambda rating: rating[::-1], default=None)
    return [one for one, rating in zip(free, ratings, strict=True) if rating == best]


def _holds_probabilities(found: FoundRanges, free: Sequence[Candidate], outcomes: Sequence[Candidate]) -> bool:
    """Return whether the low and the high are only notes beside probabilities, as temperatures or prices are."""
    columns = candidates(found.table)
    held = {role: [columns[at] for at in found.roles.columns.get(role, ())] for role in (*RANGE_ROLES, "outcome")}
    if any(one.has_word(*CHANCE) and headed_probability(one) and not contents.holds_levels(one) for one in free):
        return True
    if any(
        one.has_word(*_WORDS_OF_A_PRICE_HISTORY) and one.content.numbers and not one.content.is_dates for one in free
    ):
        return True
    if any(map(contents.holds_amounts, [*outcomes, *held["outcome"]])):
        return False
    if any(one.content.filled for one in held["outcome"]):
        return True
    ends = [one for role in RANGE_ROLES for one in held[role]]
    could_be_probabilities = all(one.content.is_within_one or one.has_word(*CHANCE) for one in ends)
    return any(
        one.content.is_only_outcomes
        or (one.suggests("outcome") and one.content.is_text and not one.has_word("target", "event", "label"))
        for one in free
    ) or (could_be_probabilities and any(map(headed_probability, [*free, *held["median"]])))


def _about_the_outcome(table: Table, roles: Roles) -> Roles:
    """Beside `wind_actual`, the ranges in `temp_low` and `temp_high` are of something else."""
    outcome, found = roles.one("outcome"), named_range_columns(table, roles)
    words = set() if outcome is None else set(candidates(table)[outcome].heading.words)
    about_it = [one for one in found if one.owner and set(one.owner.casefold().split()) <= words]
    if not about_it or len({one.owner for one in found}) < 2:
        return roles
    return _with(roles, **{role: [] for role in RANGE_ROLES} | _by_role(about_it))


def _with_labels(found: FoundRanges, remarks: Remarks) -> FoundRanges:
    """Return it with the roles that any kind of question has, and with a question made of labels where it needs one."""
    table, settled = found.table, found.roles
    has_a_row_each = settled.one("level") is not None and not settled.columns.get("low")
    roles = _with(settled, **{role: [] for role in _ROLES_OF_PROBABILITIES})
    if len(owners_of_ranges(table, roles)) > 1:
        roles = _with(roles, forecaster=[])
    written = quantile_rows.date_of_writing(_free(table, roles))
    if written and "date" not in roles.columns:
        roles = _with(roles, date=[written.index])
    if has_a_row_each and "question" not in roles.columns:
        roles = _with(roles, question=[])
    roles = replace(find_roles(table, roles, remarks), open_choices=settled.open_choices)
    of_values = (*RANGE_ROLES, "level", "output_type", "outcome", "status", "weight", "resolution_date", RESERVED)
    values = {index for role in of_values for index in roles.columns.get(role, ())}
    labels = [one for one in candidates(table) if one.index not in values and one.content.filled]
    key: list[Candidate] = []
    if (level := roles.one("level")) is not None and has_a_row_each:
        labels = key = quantile_rows.forecast_key(table, labels, level)
    else:
        labels = [one for one in labels if not is_free_text(one) and (one.content.is_text or _names_something(one))]
    found = replace(found, roles=roles, forecast_key=tuple(one.name for one in key))
    needs_a_question = has_a_row_each or roles.one("forecaster") is not None
    if roles.one("question") is not None or "question" in settled.columns or not needs_a_question:
        return found
    labels = [one for one in labels if one.index != roles.one("forecaster")]
    written = next((one for one in labels if written and one.index == written.index), None)
    return _with_a_question(found, quantile_rows.parts_of_the_question(labels, written))


def _names_something(column: Candidate) -> bool:
    return column.content.is_dates or column.has_word("id", "location", "horizon", "year", "week", "month", "hour")


def _with_a_question(found: FoundRanges, parts: Sequence[Candidate]) -> FoundRanges:
    if not parts:
        return found
    if len(parts) == 1 and found.roles.role_of(parts[0].index) is None:
        return replace(found, roles=_with(found.roles, question=[parts[0].index]))
    made = question_from(tuple(one.name for one in parts), found.table)
    roles = _with(found.roles, question=[len(found.table.names)])
    return replace(found, table=with_made_columns(found.table, [made]), roles=roles, made=(*found.made, made))
