"""Tables that have the same columns, as one table. Their cells are moved in bulk, and none is decoded."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brierly.base.phrases import names as listed
from brierly.base.remarks import Notice
from brierly.model.column import Column
from brierly.model.options import for_files
from brierly.reading.formats.grid import Grid
from brierly.reading.formats.table import Broken, Table


def about_files(notice: Notice, files: Sequence[str]) -> Notice:
    """Return the notice under the names of these files, with answers that apply to them alone."""
    answers = [for_files(answer, files) for answer in notice.answers]
    return replace(notice, text=f"{listed(files)}: {notice.text}", answers=answers)


def stacked_tables(tables: Sequence[Table], names: Sequence[str], stems: Sequence[str]) -> Table:
    """Return one table with the rows of all, each knowing its file. Every notice starts with its file's name."""
    counts = [len(table.grid) for table in tables]
    which = np.arange(len(tables)).repeat(counts)
    notices = [
        about_files(notice, [name]) for name, table in zip(names, tables, strict=True) for notice in table.notices
    ]
    # A platform's table may have been made of several files, and then names them itself.
    file = tables[0].file or Column.from_texts(names, which)
    whole = replace(tables[0], file=file, stem=Column.from_texts(stems, which), notices=notices)
    if len(tables) == 1:
        return whole
    made = {index for table in tables for index in table.made}
    return replace(
        whole,
        grid=_stacked_grids([table.grid for table in tables]),
        made={index: Column.stacked([table.column(index) for table in tables]) for index in made},
        broken=_stacked_flaws(tables, counts),
    )


def _stacked_grids(grids: Sequence[Grid]) -> Grid:
    bytes_before = np.cumsum([0, *(len(grid.buffer) for grid in grids[:-1])])
    cell_counts = [len(grid.starts) for grid in grids]
    cells_before = np.cumsum([0, *cell_counts[:-1]])
    shift = bytes_before.repeat(cell_counts)
    return Grid(
        b"".join(grid.buffer for grid in grids),
        np.concatenate([grid.starts for grid in grids]) + shift,
        np.concatenate([grid.ends for grid in grids]) + shift,
        np.concatenate([grid.first for grid in grids]) + cells_before.repeat([len(grid) for grid in grids]),
        np.concatenate([grid.width for grid in grids]),
        np.concatenate([grid.lines for grid in grids]),
    )


def _stacked_flaws(tables: Sequence[Table], counts: Sequence[int]) -> Broken:
    starts = np.cumsum([0, *counts])

    def why(row: int) -> str:
        which = int(np.searchsorted(starts, row, "right")) - 1
        return tables[which].broken.why(row - int(starts[which]))

    return Broken(np.concatenate([table.broken.rows + starts[at] for at, table in enumerate(tables)]), why)
