"""Tables of prices, hung on the questions of a record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from brierly.base.errors import DAY_OR_MONTH, BrierlyError
from brierly.base.phrases import quoted
from brierly.base.remarks import Remarks
from brierly.model.arrays import Floats, Ints
from brierly.model.column import Column
from brierly.model.parts import Dates, History
from brierly.notation.probabilities import why_not_a_probability
from brierly.reading.apply.dates import read_date_columns
from brierly.reading.apply.probabilities import read_probabilities
from brierly.reading.detect.files.answers import FILE, keys_of, with_file_column
from brierly.reading.detect.files.keys import KeyColumn, Link, find_link
from brierly.reading.detect.files.piece import Piece
from brierly.reading.detect.roles.known import Roles
from brierly.reading.detect.roles.rules import Candidate
from brierly.reading.thresholds import FEW_VALUES, NEARLY_ALL
from brierly.reading.vocabulary.header_words import MARKET_NAMES, VENUES, name_parts


@dataclass(frozen=True, eq=False)
class Prices:
    piece: Piece
    link: Link

    @property
    def is_named_for_its_question(self) -> bool:
        return any(key.column.name == FILE for key in self.link.other_columns)


def link_prices(piece: Piece, own: list[KeyColumn], aliases: Mapping[str, str]) -> Prices | None:
    theirs = keys_of(piece, with_file_column(piece), [*piece.dates, *piece.holders("time")])
    link = find_link(own, [key for key in theirs if not key.column.content.is_dates], aliases, False)
    return Prices(piece, link) if link and price_columns(piece) else None


def price_columns(piece: Piece) -> list[Candidate]:
    if "market" in piece.own_options.columns and (named := piece.holders("market")):
        return named
    columns = [*piece.holders("probability"), *piece.holders("market")]
    headed = piece.markets or [column for column in columns if column.has_word("close", "last", "mid")][:1]
    # Beside the price of yes, that of no says the same again.
    return [column for column in headed if "no" not in name_parts(column.name)] or headed or columns[:1]


def read_histories(
    tables: Sequence[Prices], questions: Ints, options: Column | None, remarks: Remarks
) -> dict[str, History]:
    """Each row of the forecasts has a whole question, and perhaps an option. Files that name one market are stacked."""
    parts: dict[str, list[History]] = {}
    for prices in tables:
        own = Remarks(list(prices.piece.table.notices))
        for name, history in _read(prices, tables, questions, options, own):
            parts.setdefault(name, []).append(history)
        remarks.take_in(own, prices.piece.name)
    return {name: _stacked(histories) for name, histories in parts.items()}


def _stacked(parts: list[History]) -> History:
    seconds, whole_day = (
        np.concatenate([p.date.seconds for p in parts]),
        np.concatenate([p.date.whole_day for p in parts]),
    )
    price, question = np.concatenate([p.price for p in parts]), np.concatenate([p.question for p in parts])
    options = [p.option for p in parts if p.option is not None]
    return History(price, question, Dates(seconds, whole_day), Column.stacked(options) if options else None)


def _read(
    prices: Prices, everyone: Sequence[Prices], questions: Ints, options: Column | None, remarks: Remarks
) -> Iterator[tuple[str, History]]:
    piece, link = prices.piece, prices.link
    table, columns = piece.table, price_columns(piece)
    row_of_key = np.full(len(link.own.values) + 1, -1)
    row_of_key[link.own.codes] = np.arange(len(questions))
    rows, dates = row_of_key[link.own_partners], _dates(piece, remarks)
    question, option = np.append(questions, -1)[rows], options and options.picked(rows)
    table.report(table.broken.rows, table.broken.why, remarks)
    venues = _venues(prices)
    for column in columns:
        history = History(_values(piece, column, remarks), question, dates, option)
        usable = (question >= 0) & ~np.isnan(history.price) & table.sound
        if venues is None or len(columns) > 1:
            yield _market_name(prices, column, len(columns) > 1, everyone), history.take(usable)
        else:
            yield from (
                (name, history.take(usable & (venues.codes == at))) for at, name in enumerate(venues.texts) if name
            )


def _dates(piece: Piece, remarks: Remarks) -> Dates:
    roles = Roles({"date": [column.index for column in piece.dates], "time": piece.roles.columns.get("time", ())})
    dates, other_way = read_date_columns(piece.table, roles, piece.options.date_order, remarks)
    if other_way:
        cause = "Dates such as 01/02/2026 could have the day or the month first."
        raise BrierlyError("ambiguous-dates", cause, choices=[DAY_OR_MONTH]).in_file(piece.name)
    count = len(piece.table.grid)
    return dates.get("date") or Dates(np.full(count, np.nan), np.zeros(count, np.bool_))


def _values(piece: Piece, column: Candidate, remarks: Remarks) -> Floats:
    cells, lines = piece.table.column(column.index), piece.table.grid.lines
    read = read_probabilities(cells, column.name, lines, piece.options.market_scale, "market_scale", remarks)

    def why(row: int) -> str:
        return f"The market price {quoted(cells.at(row))} {why_not_a_probability(cells.at(row), read.scale)}"

    piece.table.report(np.flatnonzero(read.invalid & piece.table.sound), why, remarks)
    return read.values


def _venues(prices: Prices) -> Column | None:
    """A column that says whose price each row is."""
    for column in prices.piece.columns:
        content = column.content
        is_headed = column.has_word("venue", "platform", "exchange", "source", "bookmaker", "site")
        is_named = content.share(lambda text: not MARKET_NAMES.isdisjoint(name_parts(text))) >= NEARLY_ALL
        is_free = (
            column.index not in prices.link.other_indexes and content.is_text and len(content.counts) <= FEW_VALUES
        )
        if is_free and (is_headed or (is_named and content.distinct_share < 1 and not column.suggests("question"))):
            return prices.piece.table.column(column.index)
    return None


def _market_name(prices: Prices, column: Candidate, is_one_of_several: bool, everyone: Sequence[Prices]) -> str:
    if is_one_of_several or VENUES & column.heading.words:
        return column.name
    if prices.is_named_for_its_question:
        return "Market"
    venues = VENUES.intersection(name_parts(prices.piece.stem))
    is_shared = sum(bool(venues & {*name_parts(other.piece.stem)}) for other in everyone) > 1
    return min(venues) if is_shared else prices.piece.stem
