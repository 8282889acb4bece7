"""A table of forecasts as it looks with the answers beside it. Its roles are found in this view, and never read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from brierly.base.errors import BrierlyError
from brierly.base.phrases import folded
from brierly.model.arrays import Bools, Ints
from brierly.model.column import Column
from brierly.notation.outcome_words import Said, said
from brierly.reading.apply.labels import question_from, split_at_brackets, with_made_columns
from brierly.reading.apply.outcomes import meanings_of
from brierly.reading.applying import ROW_NUMBERS
from brierly.reading.assemble.keys import Matches
from brierly.reading.detect.files.fixtures import either_way, fixture_column, teams_among
from brierly.reading.detect.files.key_columns import ColumnPair, KeyColumn, key_columns
from brierly.reading.detect.files.keys import KeySearch
from brierly.reading.detect.files.named_keys import named_pairing
from brierly.reading.detect.files.pairing import Pairing
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.roles.known import RESERVED
from brierly.reading.detect.roles.rules import Candidate, candidates
from brierly.reading.formats.table import Table
from brierly.reading.recipe.types import ROW_KEY, MadeColumn
from brierly.reading.source import Source

# What a table of answers may say about a question, besides its outcome.
_ROLES_OF_A_QUESTION = ("status", "resolution_date", "group", "cluster", "weight", "market")
_ROLES_THAT_ARE_NO_KEY = ("market", "status", "weight")
# A price that stands beside the answer under such a word was taken once the answer was known.
_WORDS_OF_HINDSIGHT = ("last", "final", "settlement", "settled", "resolved", "resolution")


@dataclass(eq=False)
class View:
    """`roles` are those that the joins have settled, and `pairings` holds each table that met the forecasts.

    `lenders` gives, for each column that other tables fill, those tables and its name there. `searches` holds
    the search behind each pairing that is not by the order of the rows.
    """

    piece: Piece
    table: Table
    roles: dict[str, list[int]] = field(default_factory=dict)
    pairings: dict[Piece, Pairing] = field(default_factory=dict)
    searches: dict[Piece, KeySearch] = field(default_factory=dict)
    lenders: dict[int, list[tuple[Piece, str]]] = field(default_factory=dict)
    made: list[MadeColumn] = field(default_factory=list)
    made_for: dict[Piece, tuple[MadeColumn, ...]] = field(default_factory=dict)

    @property
    def has_answers(self) -> bool:
        return any(other.plan.roles.one("outcome") is not None for other in self.pairings)

    @property
    def file_index(self) -> int:
        return self.table.places[self.piece.file_column.name]

    def key_table_of(self, other: Piece) -> Table:
        """Return another table with the columns that are made for it to be joined on."""
        return with_made_columns(with_file_column(other), self.made_for.get(other, ()))

    def as_source(self) -> Source:
        """Return the view with every role that is known. The file's name gets none by guessing."""
        source, roles = self.piece.seen, dict(self.roles)
        if "market" in roles:
            roles["market"] = [*(column.index for column in self.piece.holders("market")), *roles["market"]]
        reserved = [*source.roles.get(RESERVED, ()), self.file_index]
        source = replace(
            source,
            holds_ranges=self.piece.plan.holds_ranges,
            joined_on=[key.name for one in self.pairings.values() for key in one.own],
        )
        return replace(source, table=self.table, roles={**source.roles, **roles, RESERVED: reserved})


def with_file_column(piece: Piece) -> Table:
    return with_made_columns(piece.table, [piece.file_column])


def possible_keys(piece: Piece, table: Table, excluded: Sequence[Candidate] = ()) -> list[KeyColumn]:
    """Return the columns of a piece's table, or of a view of it, that could be part of a key."""
    held = [*excluded, *piece.probabilities, *piece.outcomes]
    if piece.source.is_a_download:
        held += [*piece.holders("date"), *piece.holders("resolution_date"), *piece.holders("forecaster")]
    held += [column for role in _ROLES_THAT_ARE_NO_KEY for column in piece.holders(role)]
    # The pick may be one of the teams, as when the probability is that of a home win.
    held += [column for column in piece.holders("pick") if not KeyColumn(column, table.column(column.index)).side]
    if piece.plan.whole_rows:
        held += piece.holders("option")
    # Ids may pass for percents: at the start of a row, or anywhere in a table that holds no forecasts.
    may_be_ids = (one for one in held if one.content.is_whole_numbers and not one.heading.roles)
    ids = {one.index for one in may_be_ids if one.index == 0 or piece.holds in ("answers", "prices")}
    values = {one.index for one in held} - ids
    if piece.plan.holds_ranges or piece.source.roles.get("probability") == []:
        values |= {one.index for one in (*piece.probabilities, *piece.outcomes) if one.content.numbers}
    keys = key_columns(table, values, piece.options.date_order)
    if piece.source.is_a_download:
        return [replace(key, is_a_markets_id=key.name in ("ticker", "slug", "id")) for key in keys]
    return keys


def view_of(piece: Piece, answers: Sequence[Piece], matches: Matches) -> View:
    """Return the forecasts beside each table of answers that meets them, directly or through another such table."""
    view = View(piece, with_file_column(piece), made=[piece.file_column])
    if piece.melt:
        _part_questions_from_options(view, answers)
    if answers and _has_its_own_outcomes(piece, answers):
        view.roles["outcome"] = [piece.outcomes[0].index]
    if piece.options.row_order and (key := next((one for one in answers if one.has_outcomes), None)):
        _join_by_row_order(view, key)
    for _ in ("directly", "through another"):
        for other in [one for one in answers if one not in view.pairings]:
            search = _search_between(view, other, matches)
            named = named_pairing(view.table, view.key_table_of(other), (piece.options, other.options), matches)
            if (pairing := named or search.best) and (named or not _is_about_people(pairing, piece)):
                view.searches[other] = search
                _join(view, other, pairing)
    if "outcome" not in view.roles and not piece.has_outcomes and not piece.source.is_described:
        _borrow_possible_outcomes(view)
    _settle_the_question(view)
    return view


def _part_questions_from_options(view: View, answers: Sequence[Piece]) -> None:
    """A form heads an option `Cup [Elm]`, and its key may name only the question and the winner."""
    table, title = view.table, view.piece.source.roles["question"][0]
    questions, options = split_at_brackets(table.column(title))
    if options.blank.all() or "option" in view.piece.options.columns:
        return
    named = set[str]().union(*(key.distinct for other in answers for key in possible_keys(other, other.table)))
    if named.isdisjoint(map(folded, questions.take(~options.blank).texts)):
        return
    made = [
        MadeColumn(name=table.unused_name("Whole question"), how="before-brackets", of=(table.names[title],)),
        MadeColumn(name=table.unused_name("Option"), how="in-brackets", of=(table.names[title],)),
    ]
    question = len(table.names)
    view.table, view.made = with_made_columns(table, made), [*view.made, *made]
    view.roles |= {"question": [question], "option": [question + 1], "title": [question, title]}


def _has_its_own_outcomes(piece: Piece, answers: Sequence[Piece]) -> bool:
    """Beside a key, a column that always names the favourite is the user's own call."""
    whole_rows = piece.plan.whole_rows
    is_a_pick = whole_rows is not None and whole_rows.may_be_picks and any(one.has_outcomes for one in answers)
    return piece.is_sure_of("outcome") and piece.table.has_header and len(piece.outcomes) == 1 and not is_a_pick


def _search_between(view: View, other: Piece, matches: Matches) -> KeySearch:
    piece = view.piece
    own, theirs = possible_keys(piece, view.table), possible_keys(other, with_file_column(other))
    if fixture := fixture_column(own, theirs, other.table):
        view.made_for[other] = (fixture,)
        theirs = possible_keys(other, view.key_table_of(other))
    # Two files of one name, in different formats, say nothing by that.
    if piece.stem.casefold() == other.stem.casefold():
        own = [key for key in own if key.column.index != view.file_index]
    if "option" in view.roles:
        own = [key for key in own if key.column.index in view.roles["question"]]
    search = KeySearch(own, theirs, matches, days_apart=max(piece.options.days_apart, other.options.days_apart))
    named = replace(search, own=[key for key in own if key.name in piece.own_options.columns.get("question", ())])
    return named if named.own and named.best else _with_teams_either_way(view, other, search) or search


def _with_teams_either_way(view: View, other: Piece, search: KeySearch) -> KeySearch | None:
    """Return a search in which the order of the teams does not count, if the winner is named and that meets more."""
    own, winner = teams_among(search.own), next((one for one in other.outcomes if one.content.is_text), None)
    if not own or winner is None or winner.content.words.isdisjoint(own[0].column.content.words):
        return None
    losers = [key.name for key in search.other if key.column.has_word("loser", "lost", "losing")]
    theirs = [key.name for key in teams_among(search.other)] or [winner.name, *losers[:1]]
    if len(theirs) < 2:
        return None
    made, their_made = either_way([key.name for key in own], view.table), either_way(theirs, other.table)
    table, their_table = with_made_columns(view.table, [made]), with_made_columns(with_file_column(other), [their_made])
    found = replace(
        search,
        own=[key for key in possible_keys(view.piece, table) if key.name not in made.of and not key.side],
        other=[key for key in possible_keys(other, their_table) if key.name not in theirs and not key.side],
    )
    if found.best is None or found.best.met_count <= (search.best.met_count if search.best and not losers else 0):
        return None
    if made.name not in (key.name for key in found.best.own):
        return None
    view.table, view.made, view.made_for[other] = table, [*view.made, made], (their_made,)
    return found


def _is_about_people(pairing: Pairing, forecasts: Piece) -> bool:
    """A list of entrants shares their names, and answers nothing."""
    people = {column.index for column in forecasts.holders("forecaster")}
    return bool(forecasts.holders("question")) and all(key.column.index in people for key in pairing.own)


def _join_by_row_order(view: View, other: Piece) -> None:
    view.table = with_made_columns(view.table, [ROW_NUMBERS])
    tables = (view.table, with_made_columns(other.table, [ROW_NUMBERS]))
    own, theirs = (KeyColumn(candidates(table)[table.places[ROW_KEY]], table.cells(ROW_KEY)) for table in tables)
    _join(view, other, Pairing((ColumnPair(own, theirs),)))


def _join(view: View, other: Piece, pairing: Pairing) -> None:
    view.pairings[other] = pairing
    if open_outcome := [choice for choice in other.plan.roles.open_choices if choice.option == "outcome"]:
        cause = "More than one column could hold the answers."
        raise BrierlyError("ambiguous", cause, choices=open_outcome).in_file(other.name)
    outcome, is_sound = other.plan.roles.one("outcome"), other.table.sound
    is_decided = is_sound if outcome is None else is_sound & ~_is_open(other.table.column(outcome))
    rows = pairing.link.for_each_forecast(pairing.link.first_rows(is_sound, is_decided))
    if outcome is not None:
        name = other.table.names[outcome]
        shown = name if view.table.find(name) is None else f"{name} in {other.name}"
        if _contradicts_a_weak_outcome(view, other.table.column(outcome).picked(rows)):
            del view.roles["outcome"]
        _borrow(view, "outcome", 0, shown, (other, name), rows)
    for role in _ROLES_OF_A_QUESTION:
        if role == "status" and other.holders(role) and (own := view.piece.holders(role)):
            view.roles.setdefault(role, [own[0].index])
            _borrow_role(view, other, role, rows)
        elif role == "market" or not view.piece.holders(role):
            _borrow_role(view, other, role, rows)
    _borrow_labels(view, other, pairing, rows)


def _contradicts_a_weak_outcome(view: View, answers: Column) -> bool:
    """A key beats a column of the forecasts that is not plainly headed as their outcome, such as “Answer”."""
    piece = view.piece
    if not piece.outcomes or piece.has_plain_outcomes or "outcome" in piece.own_options.columns:
        return False
    column = piece.outcomes[0]
    if view.roles.get("outcome") != [column.index] or column.index in view.lenders:
        return False
    own, theirs = (meanings_of(cells).take(cells.codes) for cells in (view.table.column(column.index), answers))
    return bool(((own != theirs) & (own != Said.UNRESOLVED) & (theirs != Said.UNRESOLVED)).any())


def _is_open(outcomes: Column) -> Bools:
    return outcomes.where(lambda text: said(text) == Said.UNRESOLVED)


def _borrow_role(view: View, other: Piece, role: str, rows: Ints) -> None:
    # A column headed "market" may name the questions.
    held = [one for one in other.markets if not one.content.is_text] if role == "market" else other.holders(role)
    # Two files may both head their columns "home", "draw" and "away".
    needs_its_file = (
        role == "market" and other.holds_only_odds and any(view.piece.table.find(one.name) is not None for one in held)
    )
    in_time = [one for one in held if not (one.suggests("market") and one.has_word(*_WORDS_OF_HINDSIGHT))]
    for place, column in enumerate(in_time):
        name = f"{other.stem} {column.name}" if needs_its_file else column.name
        _borrow(view, role, place, name, (other, column.name), rows)


def _borrow(view: View, role: str, place: int, name: str, lender: tuple[Piece, str], rows: Ints) -> None:
    """A second table of answers fills the gaps that the first left."""
    held, cells = view.roles.setdefault(role, []), lender[0].table.cells(lender[1]).picked(rows)
    if place < len(held):
        before = view.table.column(held[place])
        is_a_gap = _is_open(before) if role == "outcome" else before.blank
        view.table = view.table.with_column_replaced(held[place], before.filled_from(cells, is_a_gap))
    else:
        held.append(len(view.table.names))
        view.table = view.table.with_columns({name: cells})
    view.lenders.setdefault(held[place], []).append(lender)


def _borrow_labels(view: View, other: Piece, pairing: Pairing, rows: Ints) -> None:
    """Borrow titles for ids, lists of options, and the columns that the user names."""
    options, lent = view.piece.options, {name for each in view.lenders.values() for one, name in each if one is other}
    asked = {name.casefold() for given in options.columns.values() for name in given}
    asked |= {condition.partition("=")[0].strip().casefold() for condition in options.where}
    asked.add((other.options.yes or "").lstrip("<>=≤≥ ").casefold())
    has_titles = any(key.column.content.is_text and " " in key.cells.at(0) for key in pairing.own)
    for column in other.columns:
        is_a_title = column.content.is_text and column.suggests("question")
        if other.source.is_a_download:
            is_a_title = column.index in other.source.roles.get("title", ())
        is_a_list = view.piece.plan.whole_rows is not None and column.suggests("option")
        is_asked = column.name.casefold() in asked and column.name not in lent
        is_new = (is_asked or column.index not in pairing.other_indexes) and view.table.find(column.name) is None
        if is_new and (is_a_title or is_a_list or is_asked):
            index = len(view.table.names)
            if is_a_title and not has_titles:
                view.roles.setdefault("title", [index])
            view.lenders[index] = [(other, column.name)]
            view.table = view.table.with_columns({column.name: other.table.column(column.index).picked(rows)})


def _borrow_possible_outcomes(view: View) -> None:
    """Where no table has a plain outcome, its amounts and words stand beside the forecasts, to be asked about."""
    if "outcome" in view.piece.options.columns or not view.piece.is_sure_of("probability"):
        return
    for other, pairing in view.pairings.items():
        lent = {name for each in view.lenders.values() for one, name in each if one is other}
        for column in other.columns:
            is_free = column.index not in pairing.other_indexes and column.name not in lent
            if is_free and view.table.find(column.name) is None and not column.content.is_dates:
                view.lenders[len(view.table.names)] = [(other, column.name)]
                cells = other.table.column(column.index).picked(pairing.rows)
                view.table = view.table.with_columns({column.name: cells})


def _settle_the_question(view: View) -> None:
    """The question is what the answers were joined on, less the option."""
    pairing = next((pairing for other, pairing in view.pairings.items() if other.has_outcomes), None)
    if pairing is None or (view.piece.source.is_described and not view.piece.source.is_a_download):
        return
    options = [column.index for role in ("option", "output_type") for column in view.piece.holders(role)]
    keys = [key.column for key in pairing.own if key.column.index not in options] or [key.column for key in pairing.own]
    if len(keys) == 1 and not keys[0].content.is_dates:
        view.roles["question"] = [keys[0].index]
        return
    # A date stays free to be the date of the forecast too.
    view.made.append(question_from(tuple(key.name for key in keys), view.table))
    view.roles["question"] = [len(view.table.names)]
    view.table = with_made_columns(view.table, view.made[-1:])
