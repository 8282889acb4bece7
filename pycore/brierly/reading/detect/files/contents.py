"""What each of several tables holds: forecasts, answers or prices."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast, get_args

from brierly.base.errors import BrierlyError, known_name
from brierly.base.phrases import folded, listing, quoted
from brierly.model.arrays import renumber
from brierly.model.column import Column
from brierly.model.options import Contents
from brierly.reading.apply.labels import split_at_brackets
from brierly.reading.assemble.key_values import Comparison, key_values
from brierly.reading.assemble.keys import aliases_of
from brierly.reading.assemble.unmatched import nearest_names
from brierly.reading.detect.files.answer_shapes import in_its_likeliest_shape, what_scores_must_name
from brierly.reading.detect.files.keys import KeySearch
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.files.views import possible_keys
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.detect.wide import as_melted, question_columns, with_its_key_row
from brierly.reading.file_options import matches_in
from brierly.reading.vocabulary.header_words import FIRM

_WORDS_OF_A_PRICE = ("close", "last", "mid", "bid", "ask", "open", "high", "low", "quote")
_WORDS_OF_A_COUNT = ("vote", "votes", "share", "shares", "seats")
_MIN_SHARE_OF_QUESTIONS_ELSEWHERE = 0.5
_MIN_LIKENESS_OF_A_MISSPELT_HEADER = 0.65


def with_their_contents(pieces: Sequence[Piece], given: Sequence[str]) -> list[Piece]:
    """Return the pieces, each with what it holds and in the shape for that. `given` has words like `a.csv=prices`."""
    asked = _asked(pieces, given)
    pieces = [_with_a_key_row(_as_asked(piece, asked)) for piece in pieces]
    wanted = what_scores_must_name(pieces)
    pieces = [piece if piece.source.is_a_download else in_its_likeliest_shape(piece, wanted) for piece in pieces]
    names = _Names([piece for piece in pieces if piece.holds != "unused"])
    wide = {piece: questions for piece in names.pieces if (questions := _questions_in_the_header(piece, names))}
    long = [piece for piece in pieces if piece not in wide]
    lacks_outcomes = bool(wide) or any(piece.probabilities and not piece.has_outcomes for piece in long)
    done = {piece: piece.holding(piece.holds or _contents_of(piece, lacks_outcomes, names)) for piece in long}
    has_forecasts = any(piece.holds == "forecasts" for piece in done.values())
    has_forecasts |= any(not _looks_like_prices(piece, has_forecasts=False) for piece in wide)
    for piece, questions in wide.items():
        holds = piece.holds or ("prices" if _looks_like_prices(piece, has_forecasts) else "forecasts")
        melt, source = as_melted(piece.table, questions, are_people=holds == "forecasts")
        done[piece] = replace(piece, holds=holds, source=source, melt=melt)
    return _with_forecasts([done[piece] for piece in pieces], asked)


def _asked(pieces: Sequence[Piece], given: Sequence[str]) -> dict[str, Contents]:
    asked = {}
    for words in given:
        name, _, holds = words.rpartition("=")
        if holds not in get_args(Contents):
            remedy = f"Write it like {pieces[0].files[0]}=answers, with {listing(get_args(Contents), 'or')}."
            raise BrierlyError("bad-argument", f"{quoted(words)} does not say what a file holds.", remedy)
        asked[known_name(name, [file for piece in pieces for file in piece.files], "kind", "file")] = cast(
            Contents, holds
        )
    return asked


def _as_asked(piece: Piece, asked: dict[str, Contents]) -> Piece:
    if not len(piece.table.grid):
        return piece.holding("unused")
    if piece.source.is_a_download:
        return piece
    if len(piece.files) > 1:
        return piece.holding("forecasts")
    return piece.holding(asked[piece.name]) if piece.name in asked else piece


def _with_a_key_row(piece: Piece) -> Piece:
    found = with_its_key_row(piece.source) if piece.holds in (None, "forecasts") else None
    return replace(piece, melt=found[0], source=found[1], holds="forecasts") if found else piece


class _Names:
    """The names that stand in each table's columns of labels, to tell what another table's words refer to."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces

    @cached_property
    def _holders(self) -> dict[str, list[Piece]]:
        """For each name, up to two of the pieces that hold it: enough to know whether another one does."""
        holders: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            for name in _names_in(piece):
                if len(held := holders.setdefault(name, [])) < 2:
                    held.append(piece)
        return holders

    def is_elsewhere(self, name: str, piece: Piece) -> bool:
        return any(other is not piece for other in self._holders.get(folded(name), ()))

    def near_others(self, headers: Sequence[str], piece: Piece) -> Collection[str]:
        """Return those of a sheet's headers that are much like a name in another table which the sheet lacks."""
        own = set(map(folded, piece.table.names))
        spare = (
            [name for name in self._holders if name not in own and self.is_elsewhere(name, piece)] if headers else []
        )
        return nearest_names(headers, sorted(spare), _MIN_LIKENESS_OF_A_MISSPELT_HEADER).keys()


def _names_in(piece: Piece) -> set[str]:
    names: set[str] = set()
    for column in piece.columns:
        is_a_label = column.content.is_text or column.suggests("question")
        # The names of winners head the columns of options, and not those of questions.
        if is_a_label and column.firmness("forecaster") < FIRM and not _names_winners(column, piece):
            names.update(key_values(piece.table.column(column.index), Comparison()))
    aliases = aliases_of(matches_in(piece.options.match))
    return {aliases.get(name, name) for name in names} if aliases else names


def _names_winners(column: Candidate, piece: Piece) -> bool:
    return not column.suggests("question") and any(one.index == column.index for one in piece.holders("outcome"))


def _questions_in_the_header(piece: Piece, names: _Names) -> list[int]:
    """Return the columns of a wide sheet's questions, if its headers are values in another table."""
    if piece.holds == "answers" or piece.source.is_described or not piece.table.has_header or piece.plan.holds_ranges:
        return []
    numeric = [column for column in piece.columns if not column.content.is_text and not column.content.is_dates]
    # One header that names a role is no question, whatever another table holds.
    if len(piece.files) > 1 or (len(numeric) == 1 and numeric[0].heading.roles):
        return []
    titles = split_at_brackets(Column.from_texts(piece.table.names))[0]
    named = [
        column
        for column in numeric
        if names.is_elsewhere(column.name, piece) or names.is_elsewhere(titles.at(column.index), piece)
    ]
    if not named or (len(named) == 1 and named[0].heading.roles) or _names_its_questions(piece, names):
        return []
    unnamed = [column for column in numeric if column not in named and column.content.probabilities]
    misspelt = names.near_others([column.name for column in unnamed], piece)
    return question_columns(
        piece.table, [column.index for column in numeric if column in named or column.name in misspelt]
    )


def _names_its_questions(piece: Piece, names: _Names) -> bool:
    """Columns that add up may be options that another table lists, so there any label may be the question."""
    if piece.plan.whole_rows:
        labels = [column for column in piece.columns if column.content.is_text or column.suggests("question")]
    else:
        labels = [column for column in piece.holders("question") if column.suggests("question")]
    return any(
        column.content.share(lambda text: names.is_elsewhere(text, piece)) >= _MIN_SHARE_OF_QUESTIONS_ELSEWHERE
        for column in labels
    )


def _looks_like_prices(wide: Piece, has_forecasts: bool) -> bool:
    has_people = any(column.content.is_text for column in wide.columns)
    return bool(wide.dates) and not has_people and (has_forecasts or wide.is_named_as_a_market)


def _contents_of(piece: Piece, others_lack_outcomes: bool, names: _Names) -> Contents:
    if not piece.probabilities:
        return "answers"
    if piece.source.is_described or piece.plan.holds_ranges or "probability" in piece.own_options.columns:
        return "forecasts"
    if piece.holds_only_odds and any(other.probabilities and not other.holds_only_odds for other in names.pieces):
        return "prices" if piece.dates and not piece.has_outcomes else "answers"
    if _has_a_flag_for_an_outcome(piece, names.pieces) and _is_a_price_history(piece, names):
        return "prices"
    if piece.has_outcomes:
        is_wanted = others_lack_outcomes or any(_may_need(other, piece) for other in names.pieces)
        return "answers" if _is_an_answer_key(piece, is_wanted) else "forecasts"
    if _holds_measurements(piece, names.pieces):
        return "answers"
    return "prices" if _is_a_price_history(piece, names) else "forecasts"


def _has_a_flag_for_an_outcome(piece: Piece, everyone: Sequence[Piece]) -> bool:
    """Return whether its outcomes are only some column of yes and no, while another table heads its own as such."""
    if not piece.has_outcomes or piece.is_sure_of("outcome") or not piece.dates:
        return False
    return any(other.has_outcomes and other.is_sure_of("outcome") for other in everyone)


def _may_need(forecasts: Piece, key: Piece) -> bool:
    """Return whether headed forecasts have only a guessed outcome, and meet a table that has another."""
    if forecasts is key or not forecasts.is_sure_of("probability") or forecasts.has_plain_outcomes:
        return False
    if any(forecasts.table.find(column.name) is not None for column in key.outcomes):
        return False
    return KeySearch(possible_keys(forecasts, forecasts.table), possible_keys(key, key.table), ()).best is not None


def _holds_measurements(piece: Piece, everyone: Sequence[Piece]) -> bool:
    """Numbers under no header for a probability or a price, where no table has outcomes, may say what happened."""
    if piece.is_sure_of("probability") or piece.markets or piece.is_named_as_a_market or piece.plan.whole_rows:
        return False
    if any(column.has_word(*_WORDS_OF_A_PRICE) for column in piece.probabilities):
        return False
    has_forecasts = any(one.probabilities and one.is_sure_of("probability") for one in everyone)
    return has_forecasts and not any(one.has_outcomes for one in everyone)


def _is_an_answer_key(piece: Piece, others_lack_outcomes: bool) -> bool:
    """The table has outcomes, and numbers that could be probabilities."""
    own = piece.probabilities
    if not piece.table.has_header and all(column.content.is_row_numbers for column in own):
        return True
    # The shares of a vote add up, as the chances of the candidates would.
    are_shares = all(column.has_word(*_WORDS_OF_A_COUNT) for column in own)
    is_sure = piece.is_sure_of("probability") or (piece.plan.whole_rows is not None and not are_shares)
    has_forecasts = is_sure and any(not column.content.is_only_outcomes for column in own)
    # The user has named the probabilities, and they are in another file.
    is_named_elsewhere = "probability" in piece.options.columns and "outcome" in piece.own_options.columns
    return is_named_elsewhere or (others_lack_outcomes and not has_forecasts)


def _is_a_price_history(piece: Piece, names: _Names) -> bool:
    """The table has numbers that could be probabilities, and no outcomes."""
    own = piece.probabilities
    if all(column.suggests("market") for column in own):
        return True
    could_be_ids = all(column.content.is_whole_numbers and column.content.distinct_share == 1 for column in own)
    if piece.holders("market") and piece.is_named_as_a_market and could_be_ids and not piece.is_sure_of("probability"):
        return True
    if piece.holders("market") or _has_forecasters(piece):
        return False
    if piece.is_named_as_a_market:
        return True
    if not piece.dates:
        return False
    has_bare_times = not piece.holders("date") and not own[0].suggests("probability")
    return has_bare_times or own[0].has_word(*_WORDS_OF_A_PRICE) or names.is_elsewhere(piece.bare_stem, piece)


def _has_forecasters(piece: Piece) -> bool:
    """In a market's dated file, a header such as `state_name` names the questions, unless it tells their rows apart."""
    people, questions = piece.holders("forecaster"), piece.holders("question")
    if not people or people[0].firmness("forecaster") == FIRM or not (piece.is_named_as_a_market and piece.dates):
        return bool(people)
    if not questions:
        return False
    person, question = (piece.table.sample.column(held[0].index).codes for held in (people, questions))
    return len(renumber(question, person)[1]) > len(renumber(question)[1])


def _with_forecasts(pieces: list[Piece], asked: Collection[str]) -> list[Piece]:
    """With no other forecasts, it is the markets that are to be scored."""
    if any(piece.holds == "forecasts" for piece in pieces):
        return pieces
    return [one.holding("forecasts") if one.holds == "prices" and one.files[0] not in asked else one for one in pieces]
