"""Tables with a column for each option, in the shapes in which they meet other tables."""

from dataclasses import replace

import numpy as np

from brierly.model.column import Column
from brierly.notation.outcome_words import Said
from brierly.reading.apply.labels import side_by_side
from brierly.reading.apply.option_cells import cells_of
from brierly.reading.apply.outcomes import meanings_of
from brierly.reading.detect.options.column_sets import goal_columns, is_flags
from brierly.reading.detect.options.fit import read_quietly
from brierly.reading.detect.options.spread import Spread
from brierly.reading.detect.roles.rules import candidates
from brierly.reading.formats.table import Table
from brierly.reading.source import Source
from brierly.reading.thresholds import FEW_LINES


def with_the_marked_option(table: Table) -> Table | None:
    """A competition's solution has a 1 under the option that happened, and nothing else but its ids."""
    columns = candidates(table)
    marks = [one.index for one in columns if one.content.filled and is_flags(one)]
    if not table.has_header or len(marks) < FEW_LINES or len(columns) - len(marks) != 1:
        return None
    hits = np.column_stack([meanings_of(table.column(at)).take(table.column(at).codes) == Said.YES for at in marks])
    if (hits.sum(axis=1) != 1).any() or (
        key := next(one for one in columns if one.index not in marks)
    ).content.has_fractions:
        return None
    winners = Column.from_texts([table.names[at] for at in marks], hits.argmax(axis=1))
    return Table.of_columns([key.name, "Outcome"], [table.column(key.index), winners], table.grid.lines, table.form)


def with_the_final_score(table: Table) -> Table | None:
    """A list of results that gives the goals, and neither a winner nor a probability."""
    columns = candidates(table)
    if any(one.suggests("outcome") or one.content.has_fractions for one in columns) or not (
        goals := goal_columns(columns)
    ):
        return None
    scores = side_by_side(table.column(goals[0].index), table.column(goals[1].index), "-")
    scores = Column.from_texts((text.replace(".0", "") for text in scores.texts), scores.codes)
    settled = {"probability": [], "outcome": [len(columns)]}
    return replace(table.with_columns({f"{goals[0].name} and {goals[1].name}": scores}), settled=settled)


def as_prices_of_options(table: Table, spread: Spread) -> Source:
    """A row for each option, with a column of prices for each set. A cell that is no price stays as it is."""
    cells, held = cells_of(table, spread), {index for one in spread.sets for index in one.columns}
    kept = [index for index in range(len(table.names)) if index not in held and index != spread.listed_in]
    rest = Table.of_columns([table.names[at] for at in kept], [*map(table.column, kept)], table.grid.lines, table.form)
    long = replace(rest, broken=table.broken, notices=table.notices).on_rows(
        np.arange(len(table.grid)).repeat(cells.width)
    )
    prices = {}
    for one, values in zip(spread.sets, cells.values, strict=True):
        read = read_quietly(values, one.name, one.scale)
        name = f"{one.name} price" if len(spread.sets) > 1 else "Price"
        prices[name] = Column.from_values(read.values).filled_from(values, read.invalid)
    return Source(long.with_columns({"Option": cells.options, **prices}))
