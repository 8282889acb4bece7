"""What each table holds: forecasts, answers or prices."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import cast, get_args

from brierly.base.errors import BrierlyError, known_name
from brierly.base.phrases import folded, listing, quoted
from brierly.model.options import Kind
from brierly.notation.spellings import spelling
from brierly.reading.detect.files.keys import aliases_in
from brierly.reading.detect.files.options import as_prices_of_options, with_the_final_score, with_the_marked_option
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.detect.wide import from_a_row_of_answers, lengthened, question_columns, with_its_key_row
from brierly.reading.source import Source
from brierly.reading.thresholds import CLEARLY_MOST, HALF, NEARLY_ALL
from brierly.reading.vocabulary.header_words import FIRM

_OF_A_PRICE = ("close", "last", "mid", "bid", "ask", "open", "high", "low", "quote")


def with_kinds(pieces: Sequence[Piece], given: Sequence[str]) -> list[Piece]:
    asked = _asked(pieces, given)
    pieces = [
        replace(piece, kind=asked.get(piece.name, piece.kind) if len(piece.table.grid) else "unused")
        for piece in pieces
    ]
    pieces = [_by_content(_keyed(piece)) for piece in pieces]
    names = {piece: _names_in(piece) for piece in pieces if piece.kind != "unused"}
    wide = _wide_ones(names)
    long = [piece for piece in pieces if piece not in wide]
    lacking_outcomes = any(piece.probabilities and not piece.has_outcomes for piece in long) or bool(wide)
    kinds: dict[Piece, Kind] = {piece: piece.kind or _kind_of(piece, lacking_outcomes, names) for piece in long}
    has_forecasts = "forecasts" in kinds.values() or any(not _looks_like_prices(piece, False) for piece in wide)
    done = {piece: replace(piece, kind=kind) for piece, kind in kinds.items()}
    for piece, kind in kinds.items():
        if kind == "prices" and piece.plan.spread and any(one == "forecasts" for one in kinds.values()):
            done[piece] = replace(piece, kind=kind, source=as_prices_of_options(piece.table, piece.plan.spread))
    for piece, questions in wide.items():
        kind = piece.kind or ("prices" if _looks_like_prices(piece, has_forecasts) else "forecasts")
        done[piece] = replace(piece, kind=kind, source=lengthened(piece.table, questions, kind == "forecasts"))
    return _with_forecasts([done[piece] for piece in pieces], asked)


def _asked(pieces: Sequence[Piece], given: Sequence[str]) -> dict[str, Kind]:
    asked = {}
    for words in given:
        name, _, kind = words.rpartition("=")
        if kind not in get_args(Kind):
            remedy = f"Write it like {pieces[0].name}=answers, with {listing(get_args(Kind), 'or')}."
            raise BrierlyError("bad-argument", f"{quoted(words)} does not say what a file holds.", remedy)
        asked[known_name(name, [piece.name for piece in pieces], "kind", "file")] = cast(Kind, kind)
    return asked


def _keyed(piece: Piece) -> Piece:
    is_open = piece.kind in (None, "forecasts") and not piece.source.roles.columns
    source = with_its_key_row(piece.table, piece.name) if is_open else None
    return replace(piece, source=source, kind="forecasts") if source else piece


def _by_content(piece: Piece) -> Piece:
    """A competition's submission and its solution have the same header, such as `id,target`."""
    table = piece.table
    if piece.source.roles.columns or table.settled or piece.own_options.columns.keys() & {"probability", "outcome"}:
        return piece
    if answers := from_a_row_of_answers(table) or with_the_marked_option(table):
        return replace(piece, source=Source(answers))
    if piece.plan.spread:
        return piece
    if not piece.is_sure_of("probability") and (results := with_the_final_score(table)):
        return replace(piece, source=Source(results))
    real = [column for column in piece.probabilities if not column.content.is_only_outcomes]
    outcomes = piece.holders("outcome")
    if not real and len(outcomes) == 1 and outcomes[0].content.has_fractions and _is_fractions(outcomes[0]):
        settled = {"probability": [outcomes[0].index]}
    elif not real and len(piece.probabilities) == 1 and not any(column.content.outcomes for column in outcomes):
        settled = {"outcome": [piece.probabilities[0].index]}
    else:
        return piece
    return replace(piece, source=Source(replace(table, settled=settled)))


def _is_fractions(column: Candidate) -> bool:
    return (
        column.content.outcomes < CLEARLY_MOST
        and column.content.share(lambda text: 0 <= spelling(text)[1] <= 1) >= NEARLY_ALL
    )


def _wide_ones(held: Mapping[Piece, set[str]]) -> dict[Piece, list[int]]:
    """Those whose headers are values in another table, with the columns of their questions."""
    wide = {}
    for piece in held:
        if piece.kind == "answers" or piece.source.roles.columns or not piece.table.has_header or piece.plan.spread:
            continue
        named = [
            column.index
            for column in piece.columns
            if _is_elsewhere(column.name, piece, held) and not column.content.is_text and not column.content.is_dates
        ]
        is_unusual = any(not piece.columns[index].heading.roles for index in named)
        if named and (len(named) > 1 or is_unusual) and not _names_its_questions(piece, held):
            wide[piece] = question_columns(piece.table, named)
    return wide


def _is_elsewhere(name: str, piece: Piece, held: Mapping[Piece, set[str]]) -> bool:
    value = folded(name)
    return any(value in names for other, names in held.items() if other is not piece)


def _names_in(piece: Piece) -> set[str]:
    aliases = aliases_in(piece.options.match)
    return {
        aliases.get(name, name)
        for column in piece.columns
        if (column.content.is_text or column.suggests("question")) and column.firmness("forecaster") < FIRM
        for name in map(folded, piece.table.column(column.index).texts)
    }


def _names_its_questions(piece: Piece, held: Mapping[Piece, set[str]]) -> bool:
    return any(
        column.content.share(lambda text: _is_elsewhere(text, piece, held)) >= HALF
        for column in piece.holders("question")
        if column.suggests("question")
    )


def _looks_like_prices(wide: Piece, has_forecasts: bool) -> bool:
    has_people = any(column.content.is_text for column in wide.columns)
    return bool(wide.dates) and not has_people and (has_forecasts or wide.has_a_market_s_name)


def _kind_of(piece: Piece, others_lack_outcomes: bool, held: Mapping[Piece, set[str]]) -> Kind:
    own = piece.probabilities
    if not own:
        return "answers"
    if piece.source.roles.columns:
        return "forecasts"
    if piece.holds_only_odds and any(other.probabilities and not other.holds_only_odds for other in held):
        return "prices" if piece.dates and not piece.has_outcomes else "answers"
    if piece.has_outcomes:
        is_sure = piece.is_sure_of("probability") or piece.plan.spread is not None
        is_headed = is_sure and any(not column.content.is_only_outcomes for column in own)
        is_numbering = not piece.table.has_header and all(column.content.is_row_numbers for column in own)
        return "answers" if (others_lack_outcomes and not is_headed) or is_numbering else "forecasts"
    if all(column.suggests("market") for column in own):
        return "prices"
    is_named = piece.has_a_market_s_name and not piece.holders("market") and not piece.holders("forecaster")
    is_a_series = bool(piece.dates) and not piece.holders("forecaster") and not piece.holders("market")
    has_bare_times = not piece.holders("date") and not own[0].suggests("probability")
    is_a_download = has_bare_times or own[0].has_word(*_OF_A_PRICE) or _is_elsewhere(piece.stem, piece, held)
    return "prices" if is_named or (is_a_series and is_a_download) else "forecasts"


def _with_forecasts(pieces: list[Piece], asked: Collection[str]) -> list[Piece]:
    """With no other forecasts, it is the markets that are to be scored."""
    if any(piece.kind == "forecasts" for piece in pieces):
        return pieces
    return [
        replace(piece, kind="forecasts") if piece.kind == "prices" and piece.name not in asked else piece
        for piece in pieces
    ]
