"""Files of forecasts that would get the same recipe, so that hundreds of them are looked at once."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from brierly.base.remarks import Remarks
from brierly.notation.dates import read_dates
from brierly.notation.numbers import spell_column
from brierly.notation.spellings import Form, spelling
from brierly.reading.detect.files.answer_shapes import Winners, in_its_likeliest_shape, what_scores_must_name
from brierly.reading.detect.files.piece import Piece, names_prices
from brierly.reading.detect.scales import detect_scale, point_out_the_scale
from brierly.reading.detect.wide import with_its_key_row
from brierly.reading.formats.stacking import stacked_tables
from brierly.reading.formats.table import Table
from brierly.reading.recipe.layout import Layout
from brierly.reading.vocabulary.header_words import heading
from brierly.reading.vocabulary.range_signs import may_head_ranges

# A file whose numbers are all this low may hold marks, and must not hide among files of percents.
_HIGHEST_MARK = 10


def with_their_files(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces with the file of each row, and as one piece wherever they are alike.

    Files are alike when they share a header that names the probability, and each on its own gets the same scale for
    it, the same order for its dates, and no doubt about either.
    """
    groups: dict[Hashable, list[Piece]] = {}
    headers = Counter(piece.layout for piece in pieces)
    for piece in pieces:
        likeness = _likeness(piece) if headers[piece.layout] > 1 else None
        groups.setdefault(piece if likeness is None else likeness, []).append(piece)
    found: dict[Piece, list[Piece]] = {}
    for group in groups.values():
        whole = _as_one(group)
        is_one = len(group) == 1 or _holds_plain_forecasts(whole)
        found |= {whole: group} if is_one else {_as_one([one]): [one] for one in group}
    for first, *others in _misleading_siblings(list(found), headers):
        found[first] = [*found[first], *(one for other in others for one in found.pop(other))]
    return [whole if len(whole.files) >= len(group) else _as_one(group) for whole, group in found.items()]


def with_answers_stacked(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces with files of answers under one header as one, since a week's results alone hide their key."""
    groups: dict[Hashable, list[Piece]] = {}
    for piece in pieces:
        is_plain = piece.holds == "answers" and piece.table.has_header and not _is_singled_out(piece)
        is_plain = is_plain and not (any(piece.source.roles.values()) or piece.answers_in_header or piece.markets)
        likeness = (piece.layout, _own_options(piece), *piece.table.names)
        groups.setdefault(likeness if is_plain else piece, []).append(piece)
    return [
        group[0] if len(group) == 1 else _restacked(group, what_scores_must_name(pieces)) for group in groups.values()
    ]


def _restacked(group: Sequence[Piece], wanted: Winners) -> Piece:
    """Return pieces as one, though each has the file of its rows already."""
    names, stems = tuple(one.files[0] for one in group), [one.stem for one in group]
    tables = [replace(one.source.table, file=None, notices=()) for one in group]
    notices = [notice for one in group for notice in one.source.table.notices]
    source = replace(group[0].source, table=replace(stacked_tables(tables, names, stems), notices=notices))
    whole = replace(group[0], files=names, source=source, winner_columns=None)
    return in_its_likeliest_shape(whole, wanted)


def _misleading_siblings(pieces: Sequence[Piece], headers: Mapping[Layout, int]) -> Iterator[list[Piece]]:
    """Yield files of fractions under one header, where one has so many 0 and 1 that alone it would pass for answers.

    With no answers under another header it does hold them, as a competition's solution beside a submission does.
    """
    siblings: dict[Hashable, list[Piece]] = {}
    for piece in pieces:
        if headers[piece.layout] > 1 and not _must_stand_alone(piece):
            siblings.setdefault((piece.layout, _own_options(piece), *piece.table.names), []).append(piece)
    groups = [group for group in siblings.values() if len(group) > 1]
    if not groups or not any(headers[one.layout] == 1 and one.has_outcomes and not one.probabilities for one in pieces):
        return
    for group in groups:
        graded = {column.index for one in group for column in one.probabilities if column.content.has_fractions}
        in_range = [one for one in group if not any(one.columns[at].content.share(_is_above_one) for at in graded)]
        if len(in_range) > 1 and any(column.index in graded for one in in_range for column in one.holders("outcome")):
            yield in_range


def _is_above_one(text: str) -> bool:
    return spelling(text)[1] > 1


def _as_one(group: Sequence[Piece]) -> Piece:
    if group[0].source.is_a_download:
        return group[0]  # Its rows know their files already.
    names, stems = tuple(one.files[0] for one in group), [one.stem for one in group]
    table = stacked_tables([one.source.table for one in group], names, stems)
    return replace(group[0], files=names, source=replace(group[0].source, table=table))


def _likeness(piece: Piece) -> Hashable | None:
    """Return what alike files have in common, or None for a file that must be looked at on its own."""
    table = piece.source.table
    if _must_stand_alone(piece):
        return None
    signs: list[Hashable] = [piece.layout, tuple(table.names), table.form, _own_options(piece)]
    if not _probability_columns(piece):
        return tuple(signs) if may_head_ranges(table.names) else None
    for index, name in enumerate(table.names):
        roles = heading(name).roles
        if index in _probability_columns(piece) or "market" in roles:
            if (scale := _scale_of(table, index)) is None:
                return None
            signs.append(scale)
        elif "outcome" in roles:
            signs.append(bool(table.grid.first_bytes(index).any()))
        elif roles.keys() & {"date", "resolution_date"} and b"/" in table.grid.buffer:
            signs.append(read_dates(table.column(index)).evident_order)
    return tuple(signs)


def _must_stand_alone(piece: Piece) -> bool:
    """Return whether the user, the file's name or its form says more about it than its header does."""
    table = piece.source.table
    is_plain = table.has_header and len(table.grid) and not (piece.holds or piece.source.roles)
    return _is_singled_out(piece) or not is_plain or names_prices(piece.stem)


def _is_singled_out(piece: Piece) -> bool:
    return any(words.startswith(f"{piece.name}=") for words in piece.options.kind)


def _own_options(piece: Piece) -> tuple[str, ...]:
    """Return what the user has said of this file alone. Files of which the same was said may still be alike."""
    start = f"{piece.name}:"
    return tuple(words.removeprefix(start) for words in piece.options.in_file if words.startswith(start))


def _probability_columns(piece: Piece) -> list[int]:
    table, named = piece.source.table, piece.options.columns.get("probability")
    if named:
        return [index for name in named if (index := table.find(name)) is not None]
    return [index for index, name in enumerate(table.names) if "probability" in heading(name).roles]


def _scale_of(table: Table, index: int) -> Hashable | None:
    column, remarks = table.column(index), Remarks()
    found = detect_scale([column], table.names[index], "probability", "auto")
    point_out_the_scale(column, table.grid.lines, found, remarks)
    if any(notice.code != "header-scale" for notice in remarks.notices):
        return None
    forms, numbers = spell_column(column)
    return found, bool((numbers[forms == Form.BARE] > _HIGHEST_MARK).any())


def _holds_plain_forecasts(whole: Piece) -> bool:
    """Return whether the stacked files hold forecasts in the very columns whose scales were compared."""
    if whole.plan.holds_ranges:
        return True
    held = [column.index for column in whole.probabilities]
    is_compared = bool(held) and set(held) <= set(_probability_columns(whole))
    markets_are_compared = all(column.suggests("market") for column in whole.holders("market"))
    return (
        is_compared
        and markets_are_compared
        and whole.plan.whole_rows is None
        and with_its_key_row(whole.source) is None
    )
