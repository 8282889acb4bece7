"""The steps from several tables to one record."""

from collections.abc import Sequence
from dataclasses import replace

from brierly.base.phrases import names, quoted
from brierly.base.remarks import Answer, Remarks
from brierly.model.options import ReadOptions
from brierly.model.record import FileReading, Record
from brierly.reading.detect.files.answers import FILE, Answered, answer
from brierly.reading.detect.files.histories import link_prices, price_columns, read_histories
from brierly.reading.detect.files.keys import KeyColumn, Link, aliases_in, key_columns
from brierly.reading.detect.files.kinds import with_kinds
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.files.stacked import stack
from brierly.reading.detect.files.unmatched import matching, ways_to_pair
from brierly.reading.detect.wide import WIDE
from brierly.reading.doubts.refusals import Unjoined, UnsettledColumns
from brierly.reading.formats.table import Table
from brierly.reading.reader import read_table, with_flips


def read_pieces(pieces: Sequence[Piece], options: ReadOptions, remarks: Remarks) -> Record:
    pieces = with_kinds(pieces, options.kind)
    try:
        return _read(pieces, options, remarks)
    except (UnsettledColumns, Unjoined) as error:
        files = [FileReading(piece.name, piece.kind or "unused") for piece in pieces]
        if isinstance(error, Unjoined):
            error.files = files
        else:
            error.reading = replace(error.reading, files=files)
        raise


def _read(pieces: Sequence[Piece], options: ReadOptions, remarks: Remarks) -> Record:
    forecasts, answers, prices = ([p for p in pieces if p.kind == kind] for kind in ("forecasts", "answers", "prices"))
    if not forecasts:
        ways = [Answer(f"{piece.name} holds the forecasts", {"kind": [f"{piece.name}=forecasts"]}) for piece in pieces]
        raise Unjoined(
            "no-forecasts", f"No forecasts were found in {names([p.name for p in pieces], 'or')}.", answers=ways
        )
    aliases = aliases_in(options.match)
    # One person's file may hold the outcomes for everyone's.
    complete = [piece for piece in forecasts if piece.has_outcomes]
    parts = [answer(piece, answers or ([] if piece.has_outcomes else complete), aliases) for piece in forecasts]
    _require_answers(parts, answers)
    joined = {other: link for part in parts for other, link in part.links.items() if other in answers}
    for piece in joined:
        remarks.take_in(_remarks_on(piece), piece.name)
    source = stack(parts, remarks)
    record, as_read = read_table(source, _for_the_forecasts(options, source.table, prices))
    table, questions, option = as_read()

    own_keys = _question_keys(record, table)
    priced = (
        [found for piece in prices if (found := link_prices(piece, own_keys, aliases))] if questions is not None else []
    )
    if option is not None:
        # A price is that of one option, and means nothing for a whole question.
        priced = [
            one
            for one in priced
            if any(key.cells.in_one_spelling().texts == option.texts for key in one.link.own_columns)
        ]
    remarks = record.remarks
    histories = read_histories(priced, questions, option, remarks) if questions is not None else {}
    histories = {name + " (prices)" * (name in record.markets): history for name, history in histories.items()}
    if histories and record.has_picks:
        remarks.notice("prices-of-picks", "Each price was taken as that of the pick, and not of yes.")
    joined |= {one.piece: one.link for one in priced}
    _point_out_unused([piece for piece in [*answers, *prices] if piece not in joined], remarks)
    files = [
        FileReading(
            piece.name, piece.kind or "unused", _key_of(piece, joined[piece]), _unused_in(piece, joined[piece], table)
        )
        if piece in joined
        else FileReading(piece.name, "forecasts" if piece in forecasts else "unused")
        for piece in pieces
    ]
    # The column of file names was not in any file, so it is not among those left unused.
    columns = [one for one in record.reading.columns if one.role or one.name != FILE or len(forecasts) > 1]
    columns = [replace(one, first_cells=()) if one.name == FILE else one for one in columns]
    reading = replace(record.reading, columns=columns, files=files, matching=matching(parts, priced, remarks))
    return with_flips(replace(record, reading=reading, histories=histories), options)


def _key_of(piece: Piece, link: Link) -> list[str]:
    """The names of a wide sheet's questions stand in its header, and in no column."""
    return [] if piece.table.form == WIDE else [key.column.name for key in link.other_columns]


def _unused_in(piece: Piece, link: Link, joined: Table) -> list[str]:
    used = [*price_columns(piece), *piece.dates] if piece.kind == "prices" else piece.holders("outcome")
    return [
        column.name
        for column in piece.columns
        if column.content.filled
        and column not in used
        and column.index not in link.other_indexes
        and (piece.kind == "prices" or column.name not in joined.names)
    ]


def _require_answers(parts: Sequence[Answered], answers: Sequence[Piece]) -> None:
    """Rows are never paired by their order, which nothing could check."""
    keys = [piece for piece in answers if piece.has_outcomes]
    if keys and not any(part.has_answer is not None or part.piece.has_outcomes for part in parts):
        files = [*(piece.name for piece in keys), *(part.piece.name for part in parts)]
        cause = f"{names(files)} have no question in common."
        remedy = "Give each question the same name or id in both, in a column or as a header."
        has_headers = all(part.table.has_header for part in parts)
        ways = [] if has_headers else [Answer("The first line of each file is its header", {"header_row": 1})]
        raise Unjoined("no-key", cause, remedy, answers=[*ways, *ways_to_pair(parts[0].piece, keys[0])])


def _remarks_on(answers: Piece) -> Remarks:
    table, remarks = answers.table, Remarks(list(answers.table.notices))
    table.report(table.broken.rows, table.broken.why, remarks)
    return remarks


def _for_the_forecasts(options: ReadOptions, table: Table, prices: Sequence[Piece]) -> ReadOptions:
    """Without the columns that the user named in a table of prices."""
    theirs = {column.name.casefold() for piece in prices for column in price_columns(piece)}
    markets = [
        name
        for name in options.columns.get("market", ())
        if table.find(name) is not None or name.casefold() not in theirs
    ]
    columns = {**options.columns, "market": markets}
    return replace(options, columns={role: named for role, named in columns.items() if named})


def _question_keys(record: Record, table: Table) -> list[KeyColumn]:
    values = ("probability", "market", "outcome", "status", "weight", "pick", "forecaster", "date", "resolution_date")
    return key_columns(table, [at for at, column in enumerate(record.reading.columns) if column.role in values])


def _point_out_unused(pieces: Sequence[Piece], remarks: Remarks) -> None:
    for piece in pieces:
        text = f"{quoted(piece.name)} was not used: it names no question that was forecast."
        ways = [Answer("It holds forecasts", {"kind": [f"{piece.name}=forecasts"]})] if piece.probabilities else []
        remarks.notice("unused-file", text, *ways)
