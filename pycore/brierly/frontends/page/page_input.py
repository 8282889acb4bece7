"""Input as the page reads it."""

from dataclasses import replace

import brierly.reading.detecting  # noqa: F401  # Loaded with the page, it is ready before the first score.
from brierly.model.options import ReadOptions
from brierly.model.record import Record
from brierly.model.roles import NO_COLUMN
from brierly.operations.analyse import Input
from brierly.reading.refusals import UnsettledColumns


class PageInput(Input):
    """A list with nothing that could be an outcome is not refused, since its rows can be resolved here."""

    def _read(self, options: ReadOptions) -> Record:
        try:
            return super()._read(options)
        except UnsettledColumns as error:
            if error.code != "no-outcome" or error.choices:
                raise
            return super()._read(replace(options, columns={**options.columns, "outcome": [NO_COLUMN]}))
