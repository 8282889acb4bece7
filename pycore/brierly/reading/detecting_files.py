"""Several files with no recipe, or the sheets of one that complete each other, to their record."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from brierly.base.errors import BrierlyError
from brierly.base.remarks import Remarks
from brierly.model.options import ReadOptions
from brierly.model.record import Record
from brierly.reading.describe import Opened
from brierly.reading.detect.files.alike import with_answers_stacked, with_their_files
from brierly.reading.detect.files.contents import with_their_contents
from brierly.reading.detect.files.fitting_options import with_fitting_options
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.files.pieces import pieces_of
from brierly.reading.detect.files.proposal import as_taken, propose_for_several
from brierly.reading.detect.files.shared_names import with_bare_names
from brierly.reading.detect.proposal import propose_for_one
from brierly.reading.detect.quotes import with_one_price_for_each_book, with_prices_of_no_turned
from brierly.reading.detect.sheets import Tables, as_sheets, survey
from brierly.reading.doubts.examine import examine_plan
from brierly.reading.formats.naming import NamedPage
from brierly.reading.proposals import read_as_proposed
from brierly.reading.recipe.types import TableRecipe
from brierly.reading.refusals import Unjoined, UnsettledColumns


def read_files(
    pages: Sequence[NamedPage], tables: Tables, options: ReadOptions, by_name: Mapping[str, ReadOptions]
) -> Record:
    """Return the record of several files. `by_name` holds the options for each page."""
    remarks = Remarks()
    pieces = pieces_of(pages, tables, by_name, remarks)
    if len(pieces) == 1 and pieces[0].source.made_of.keys() == {page.file for page in pages}:
        [export] = pieces
        bare, opened = TableRecipe(files=export.files, layout=export.layout), Opened(fixed_files=export.source.made_of)
        return read_as_proposed(propose_for_one(export.source, bare, options, opened, examine_plan), remarks)
    return _read(pieces, _classified(with_fitting_options(with_their_files(pieces)), options), options, remarks)


def read_sheets_together(
    pages: Sequence[NamedPage], tables: Tables, options: ReadOptions, by_name: Mapping[str, ReadOptions]
) -> Record | None:
    """Return the record of one file's sheets, or None where they do not complete each other.

    A sheet that is a whole record may gain prices, but is never refused for the others' sake.
    """
    remarks = Remarks()
    given = pieces_of(pages, tables, by_name, remarks)
    pieces = _classified(with_their_files(given), options)
    if options.kind:
        return _read(given, pieces, options, remarks)
    forecasts = [piece for piece in pieces if piece.holds == "forecasts"]
    holders = survey(as_sheets({page.name: page for page in pages}, tables))[0]
    is_whole = any(name in holders for piece in forecasts if piece.has_outcomes for name in piece.files)
    is_one_sheet = sum(len(piece.files) for piece in forecasts) == 1
    gains_prices = is_one_sheet and any(piece.holds == "prices" for piece in pieces)
    gains_answers = not is_whole and any(piece.holds == "answers" and piece.has_outcomes for piece in pieces)
    if forecasts and (gains_prices or gains_answers):
        with suppress(BrierlyError if is_whole else Unjoined):
            record = _read(given, pieces, options, remarks)
            return record if any(one.holds in ("answers", "prices") for one in record.reading.files) else None
    return None


def _classified(pieces: Sequence[Piece], options: ReadOptions) -> list[Piece]:
    """Return the pieces with what each holds."""
    pieces = [_with_one_price(piece) for piece in with_bare_names(pieces)]
    if any(piece.plan.holds_ranges for piece in pieces if piece.holds != "unused" and not piece.source.platform):
        from brierly.reading.detect.files.measurements import with_measurements  # Not needed without ranges.

        pieces = with_measurements(pieces)
    pieces = with_their_contents(pieces, options.kind)
    if not any(piece.source.is_a_download for piece in pieces):
        return pieces
    from brierly.reading.detect.files.downloads import with_contracts_settled  # Not needed for other files.

    return with_contracts_settled(pieces)


def _with_one_price(piece: Piece) -> Piece:
    if piece.source.roles or not piece.table.has_header:
        return piece
    source = with_prices_of_no_turned(with_one_price_for_each_book(piece.source, piece.options), piece.options)
    return piece if source is piece.source else replace(piece, source=source)


def _read(given: Sequence[Piece], pieces: Sequence[Piece], options: ReadOptions, remarks: Remarks) -> Record:
    """`given` holds the pieces in the order in which they were opened, before those that are alike became one."""
    opened = Opened(names=[name for piece in given for name in piece.files])
    try:
        proposal = propose_for_several(with_answers_stacked(pieces), options, opened, examine_plan, remarks)
        return read_as_proposed(proposal, remarks)
    except Unjoined as error:
        error.files = as_taken(pieces)
        raise
    except UnsettledColumns as error:
        error.reading = replace(error.reading, files=as_taken(pieces))
        raise
