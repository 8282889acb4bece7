"""A table of forecasts with the columns that the tables of answers add to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from brierly.base.errors import BrierlyError
from brierly.base.phrases import folded
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.outcome_words import Said, said
from brierly.reading.detect.files.keys import KeyColumn, Link, find_link, key_columns
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.formats.table import Origins, Table

FILE = "File"
_OF_A_QUESTION = ("outcome", "status", "resolution_date", "group", "cluster", "weight", "market")
_VALUES = ("market", "status", "weight", "pick")
# A price that stands beside the answer under such a word was taken once the answer was known.
_AFTER_THE_FACT = ("last", "final", "settlement", "settled", "resolved", "resolution")


@dataclass
class Answered:
    """`roles` are those that the join has settled. `links` holds each table of answers that met the forecasts."""

    piece: Piece
    table: Table
    roles: dict[str, list[int]] = field(default_factory=dict)
    links: dict[Piece, Link] = field(default_factory=dict)
    has_answer: Bools | None = None


def with_file_column(piece: Piece) -> Table:
    return piece.table.with_columns({FILE: Column.of_one(piece.stem, len(piece.table.grid))})


def keys_of(piece: Piece, table: Table, excluded: Sequence[Candidate] = ()) -> list[KeyColumn]:
    held = [
        *excluded,
        *piece.probabilities,
        *piece.outcomes,
        *(piece.holders("option") if piece.plan.spread else ()),
        *(column for role in _VALUES for column in piece.holders(role)),
    ]
    # Ids at the start of a row may pass for percents.
    values = {
        column.index for column in held if column.heading.roles or column.index or not column.content.is_whole_numbers
    }
    return key_columns(table, values)


def answer(piece: Piece, answers: Sequence[Piece], aliases: Mapping[str, str]) -> Answered:
    """A table may only meet the forecasts through another, as answers by title do through a list of ids and titles."""
    count = len(piece.table.grid)
    own_file = Column.of_one(piece.name, count)
    origins = piece.table.origins or Origins(own_file, piece.table.grid.lines, np.zeros(count, np.bool_))
    found = Answered(piece, replace(with_file_column(piece), file=own_file, origins=origins))
    is_a_pick = piece.plan.spread and piece.plan.spread.may_be_picks and any(one.has_outcomes for one in answers)
    has_its_own = piece.is_sure_of("outcome") and piece.table.has_header and not is_a_pick
    if answers and has_its_own and len(outcomes := piece.outcomes) == 1:
        found.roles["outcome"] = [outcomes[0].index]
    waiting = list(answers)
    for _ in ("directly", "through another"):
        for other in list(waiting):
            own = keys_of(piece, found.table)
            named = [key for key in own if key.column.name in piece.own_options.columns.get("question", ())]
            theirs = keys_of(other, with_file_column(other))
            link = find_link(named, theirs, aliases, True) or find_link(
                _without_files(own, theirs), theirs, aliases, True
            )
            if link and not _is_about_people(link, piece):
                waiting.remove(other)
                _join(found, other, link)
    return found


def _is_about_people(link: Link, forecasts: Piece) -> bool:
    """A list of entrants shares their names, and answers nothing."""
    people = {column.index for column in forecasts.holders("forecaster")}
    return bool(forecasts.holders("question")) and all(key.column.index in people for key in link.own_columns)


def _without_files(own: list[KeyColumn], theirs: list[KeyColumn]) -> list[KeyColumn]:
    """Two files of one name, in different formats, say nothing by that."""
    return [key for key in own if not (key.column.name == FILE and theirs and key.distinct == theirs[-1].distinct)]


def _join(found: Answered, other: Piece, link: Link) -> None:
    found.links[other] = link
    if open_outcome := [choice for choice in other.roles.open_choices if choice.option == "outcome"]:
        cause = "More than one column could hold the answers."
        raise BrierlyError("ambiguous", cause, choices=open_outcome).in_file(other.name)
    outcome = other.roles.one("outcome")
    said_there = _said_in(other.table.column(outcome)) if outcome is not None else None
    rows, dissent = _rows_by_key(link, said_there, other.table.sound)
    rows, dissent = (np.append(each, -1)[link.partners] for each in (rows, dissent))
    if outcome is not None:
        _add_outcomes(found, other, outcome, rows, dissent)
    for role in _OF_A_QUESTION[1:]:
        if role == "market" or not found.piece.holders(role):
            for at, column in enumerate(
                filter(_is_known_in_time, other.markets if role == "market" else other.holders(role))
            ):
                # Two files may both head their columns "home", "draw" and "away".
                is_taken = other.holds_only_odds and any(
                    found.piece.table.find(one.name) is not None for one in other.markets
                )
                name = f"{other.stem} {column.name}" if is_taken and role == "market" else column.name
                _add(found, role, at, name, other.table.column(column.index).picked(rows))
    _add_names(found, other, link, rows)


def _is_known_in_time(column: Candidate) -> bool:
    return not (column.suggests("market") and column.has_word(*_AFTER_THE_FACT))


def _said_in(column: Column) -> Column:
    """Each answer in one spelling, and empty where it is still open."""
    words = {Said.NO: "no", Said.YES: "yes", Said.VOID: "void", Said.UNRESOLVED: ""}
    return Column.from_texts((words.get(said(text), folded(text)) for text in column.texts), column.codes)


def _rows_by_key(link: Link, answers: Column | None, sound: Bools) -> tuple[Ints, Ints]:
    """For each key, the first row that answers it or else its first row; and a row that contradicts that one, or −1."""
    keys = link.other.codes
    rows, dissent = np.full(len(link.other.values), -1), np.full(len(link.other.values), -1)
    decided = sound if answers is None else sound & ~answers.blank
    for some in (sound, decided):
        last_first = np.flatnonzero(some)[::-1]
        rows[keys[last_first]] = last_first
    if answers is not None:
        differing = np.flatnonzero(decided & (answers.codes != answers.codes[rows[keys]]))[::-1]
        dissent[keys[differing]] = differing
    return rows, dissent


def _add_outcomes(found: Answered, other: Piece, index: int, rows: Ints, dissent: Ints) -> None:
    outcomes, origins = other.table.column(index).picked(rows), found.table.origins
    assert origins is not None
    is_new, is_contradicted = rows >= 0, dissent >= 0
    found.has_answer = is_new if found.has_answer is None else found.has_answer | is_new
    if "outcome" in found.roles:
        before, now = (_said_in(column) for column in (found.table.column(found.roles["outcome"][0]), outcomes))
        both = Column.stacked([before, now]).codes.reshape(2, -1)
        is_contradicted |= ~before.blank & ~now.blank & (both[0] != both[1])
        found.has_answer |= ~before.blank
        is_new = is_new & before.blank
    is_theirs = is_new | is_contradicted
    lines = other.table.grid.lines[np.where(dissent >= 0, dissent, rows)]
    origins = Origins(
        origins.file.filled_from(Column.of_one(other.name, len(rows)), is_theirs),
        np.where(is_theirs, lines, origins.line),
        origins.is_contradicted | is_contradicted,
    )
    found.table = replace(found.table, origins=origins)
    name = other.table.names[index]
    _add(found, "outcome", 0, name if found.table.find(name) is None else f"{name} in {other.name}", outcomes, is_new)


def _add(found: Answered, role: str, place: int, name: str, cells: Column, rows: Bools | None = None) -> None:
    """A second table of answers fills the gaps that the first left."""
    table, held = found.table, found.roles.setdefault(role, [])
    if place < len(held):
        before = table.column(held[place])
        cells = before.filled_from(cells, before.blank if rows is None else rows)
        found.table = replace(table, made={**table.made, held[place]: cells})
    else:
        held.append(len(table.names))
        found.table = table.with_columns({name: cells})


def _add_names(found: Answered, other: Piece, link: Link, rows: Ints) -> None:
    """Titles for ids, lists of options, and whatever else a further table could be joined on."""
    for column in other.columns:
        is_a_name = column.content.is_text and column.suggests("question")
        is_new = column.index not in link.other_indexes and found.table.find(column.name) is None
        if is_new and (is_a_name or (found.piece.plan.spread and column.suggests("option"))):
            if is_a_name and not any(key.column.content.is_text and " " in key.cells.at(0) for key in link.own_columns):
                found.roles.setdefault("title", [len(found.table.names)])
            found.table = found.table.with_columns({column.name: other.table.column(column.index).picked(rows)})
